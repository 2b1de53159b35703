//! Experiment files, shards and reports.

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
    assert_contains(sandbox.read("o/head_to_head.csv"), "\n1x3,first-consistent,knuth:opener=3,2,0,1,0.000000,,,\n");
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
    assert_contains(sandbox.read("b/distribution.svg"), "<svg width=\"500\" height=\"400\"");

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
    assert!(["report.html", "distribution.svg"].iter().all(|name| !sandbox.read(&format!("o/{name}")).contains("<b>")));
    assert_eq!(sandbox.output("report o --format csv"), summary);
}

#[test]
fn games_are_read_in_any_order_and_must_be_those_of_one_strategy() {
    let sandbox = Sandbox::new();
    sandbox.output("tournament -r 3x3 -s knuth,random-consistent --trials 4 --all-trials --out a");
    let (original, games) = (sandbox.csv_files("a"), sandbox.read("a/games.csv"));
    let mut rows: Vec<&str> = games.lines().collect();
    rows[1..].sort_by_key(|row| row.split(',').nth(3));
    sandbox.write(
        "a/games.csv",
        format!("\u{feff}{}", rows.join("\n")).encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<u8>>(),
    );
    sandbox.output("report a --out b");
    assert_eq!(sandbox.csv_files("b"), original);

    let last_trial = games.find("3x3,random-consistent,4,").unwrap();
    for (damaged, expected) in [
        (games.replacen(",112 ", ",113 ", 1), "differ at the first guess"),
        (format!("{games}{}\n", rows[1]), "row 137: trial 1 has more games than were counted"),
        (games[..last_trial].to_owned(), "its games or its trials are missing"),
    ] {
        sandbox.write("a/games.csv", damaged);
        assert_contains(sandbox.run("report a").exits(2).stderr, expected);
    }
}
