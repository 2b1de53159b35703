//! Experiment files, resuming, shards and reports.

use std::process::Stdio;

use super::*;
use crate::common::assert_contains;

impl Sandbox {
    pub fn csv_files(&self, folder: &str) -> Vec<String> {
        self.list(folder)
            .iter()
            .filter(|name| name.ends_with(".csv"))
            .map(|name| self.read(&format!("{folder}/{name}")))
            .collect()
    }

    fn kill_once_written(&self, arguments: &str, file: &str) {
        let mut child = self.command(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        wait_until(|| fs::metadata(self.path(file)).is_ok_and(|file| file.len() > 0));
        child.kill().unwrap();
        assert!(!child.wait().unwrap().success(), "it finished before it could be killed");
    }
}

#[test]
fn an_experiment_file_is_overridden_by_flags_and_run_json_repeats_it() {
    let sandbox = Sandbox::new();
    sandbox.write("study/words.txt", "bat cat hat pit tip");
    sandbox.write("study/a.toml", "\u{feff}rules = ['words']\r\nwords = 'words.txt'\r\nstrategies = 'random-consistent'\r\ntrials = 9\r\nseed = 4");
    assert_contains(
        sandbox.output("tournament --config study/a.toml --trials 3 --out a --format csv"),
        "words,random-consistent,5,3,",
    );
    fs::remove_dir_all(sandbox.path("study")).unwrap();
    sandbox.output("tournament --config a/run.json --out b");
    assert_eq!(sandbox.csv_files("a"), sandbox.csv_files("b"));
    assert_eq!(sandbox.output("report a --format csv"), sandbox.read("b/summary.csv"));

    sandbox.write("typo.toml", "seed = 1\n\nstrateges = ['knuth']");
    assert_contains(
        sandbox.run("tournament --config typo.toml").exits(2).stderr,
        "typo.toml: line 3: unknown field `strateges`",
    );
}

#[test]
fn ranges_sweep_boards() {
    let printed = Sandbox::new().output("tournament -r 2..3x2..3 -s knuth --summary-only --format csv");
    assert_eq!(printed.lines().skip(1).map(|row| &row[..3]).collect::<Vec<_>>(), ["2x2", "2x3", "3x2", "3x3"]);
}

#[test]
fn a_killed_run_keeps_its_finished_pairs_and_subtrees() {
    const RUN: &str = "tournament -r 4x8:repeats=no -s knuth,optimal,entropy:ties=random --trials 60";
    let sandbox = Sandbox::new();
    sandbox.kill_once_written(&format!("{RUN} --out a --threads 1"), "a/in-progress/search-1.log");
    assert_eq!(sandbox.list("a"), ["in-progress"]);
    assert_contains(sandbox.run(&format!("{RUN} --out a")).exits(2).stderr, "--resume");
    assert_contains(
        sandbox.run(&format!("{RUN} --out a --resume --seed 2")).exits(2).stderr,
        "differ in `seed` (1 and 2)",
    );
    // As a kill in the middle of a write would leave it.
    sandbox.write("a/in-progress/search-1.log", sandbox.read("a/in-progress/search-1.log") + "1f 2e 3");
    assert_contains(sandbox.run(&format!("{RUN} --out a --resume")).exits(0).stderr, " of 3 pairs are done");
    let unbroken = sandbox.output(&format!("{RUN} --out b --format csv"));
    assert_eq!((sandbox.csv_files("a"), sandbox.list("a")), (sandbox.csv_files("b"), sandbox.list("b")));
    assert_eq!(sandbox.output(&format!("{RUN} --out a --resume --format csv")), unbroken);
}

#[test]
fn merged_shards_give_the_bytes_of_the_whole_run() {
    for flags in ["-r 4x4,1x2 --all-trials", "-r 4x4 --sample 90 -s optimal:opener=1123"] {
        let (sandbox, run) = (Sandbox::new(), format!("tournament {flags} -s knuth,random-consistent --trials 4"));
        sandbox.output(&format!("{run} --out whole"));
        (1..=5).for_each(|shard| _ = sandbox.output(&format!("{run} --shard {shard}/5 --out s{shard}")));
        sandbox.output("merge s5 s1 s3 s2 s4 --out merged");
        assert_eq!(sandbox.csv_files("merged"), sandbox.csv_files("whole"));
    }
}

#[test]
fn merge_names_what_does_not_belong() {
    let sandbox = Sandbox::new();
    let run = |flags: &str| sandbox.run(&format!("tournament -r 4x5 {flags}"));
    for (shard, seed, folder) in [(1, 1, "a"), (2, 1, "b"), (3, 1, "c"), (3, 2, "d")] {
        run(&format!("-s optimal:opener=1123 --shard {shard}/3 --seed {seed} --out {folder}")).exits(0);
    }
    let refusal = |arguments: &str| sandbox.run(arguments).exits(2).stderr;
    assert_contains(refusal("merge a a c --out m"), "shard 1/3 is doubled (a, a), shard 2/3 is missing");
    assert_contains(refusal("merge a b d --out m"), "differ in `seed`");
    assert_contains(refusal("report a"), "with `merge` first");
    assert_contains(run("-s optimal --shard 1/3 --out e").exits(2).stderr, "give it an `opener`");
    assert_contains(run("--shard 1/3").exits(2).stderr, "`--out`");
    assert_eq!(
        sandbox.output("merge a b c --out m --format csv"),
        run("-s optimal:opener=1123 --summary-only --format csv").stdout
    );
}

#[test]
fn head_to_head_is_exact_unless_chance_plays() {
    let sandbox = Sandbox::new();
    sandbox.output("tournament -r 1x3 -s first-consistent,knuth:opener=3,random-consistent --trials 50 --out o");
    // The first takes 1, 2 and 3 guesses on the secrets 1, 2 and 3, and the second 2, 3 and 1.
    assert_contains(sandbox.read("o/head_to_head.csv"), "\n1x3,first-consistent,knuth:opener=3,2,0,1,0.000000,,\n");
    assert_contains(sandbox.read("o/head_to_head.csv"), "\n1x3,first-consistent,random-consistent,");
}

#[test]
fn report_reads_what_a_spreadsheet_saved_and_combines_runs() {
    let sandbox = Sandbox::new();
    let summary =
        sandbox.output("tournament -r 3x4:symbols=0-3 -s knuth,random-consistent --trials 3 --out a --format csv");
    let original = sandbox.csv_files("a");
    for name in sandbox.list("a").into_iter().filter(|name| name.ends_with(".csv")).map(|name| format!("a/{name}")) {
        let cell = |cell: &str| cell.parse::<u64>().map_or(cell.replace('.', ","), |number| number.to_string());
        let rows: Vec<String> =
            sandbox.read(&name).lines().map(|row| row.split(',').map(cell).collect::<Vec<_>>().join(";")).collect();
        sandbox.write(&name, format!("\u{feff}{}\r\n;;\r\n", rows.join("\r\n")));
    }
    assert_eq!(sandbox.output("report a --out b --format csv --title Mine --size 500x400 --log-axis"), summary);
    assert_eq!(sandbox.csv_files("b"), original);
    assert_contains(sandbox.read("b/distribution.svg"), "width=\"500\" height=\"400\"");

    sandbox.output("tournament -r 3x4:symbols=0-3 -s knuth,entropy --out c");
    assert_contains(sandbox.run("report a c").exits(2).stderr, "`--out`");
    assert_eq!(sandbox.output("report a c --out d --format csv").lines().count(), 4);
    sandbox.write("c/games.csv", sandbox.read("c/games.csv").lines().take(100).collect::<Vec<_>>().join("\n"));
    assert_contains(sandbox.run("report c").exits(2).stderr, "restore the files");
}

#[test]
fn names_and_symbols_stay_text_in_every_file() {
    let (sandbox, rules) = (Sandbox::new(), "-r '2x3:symbols=@<\"'");
    sandbox.write("t.json", sandbox.output(&format!("tree {rules}")));
    let summary =
        sandbox.output(&format!("tournament {rules} -s entropy --tree '+<b>a_|b&$=t.json' --out o --format csv"));
    assert_contains(&summary, ",'+<b>a_|b&$,9,");
    assert_contains(sandbox.read("o/games.csv"), ",'@@,");
    assert_contains(sandbox.read("o/ranking.md"), r"+\<b\>a\_\|b\&\$");
    assert_contains(sandbox.read("o/ranking.tex"), r"+\textless{}b\textgreater{}a\_\textbar{}b\&\$");
    assert!(["report.html", "solved.svg"].iter().all(|name| !sandbox.read(&format!("o/{name}")).contains("<b>")));
    assert_eq!(sandbox.output("report o --format csv"), summary);
}
