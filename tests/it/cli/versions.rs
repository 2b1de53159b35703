//! A run never mixes two versions of an entrant.

use super::outside::program;
use super::*;
use crate::common::assert_contains;

/// They open alike, and total 5696 and 5681.
const FORMULAS: [&str; 2] = ["sum(n^2):opener=1123", "sum(n^1.5):opener=1123"];

impl Sandbox {
    fn write_tree(&self, strategy: &str) {
        self.write("t.json", self.output(&format!("tree -s '{strategy}'")));
    }

    /// Writes the script `run.sh`, which the commands of these tests name.
    fn write_script(&self, way: &str) {
        self.write("run.sh", format!("exec {}", program(way)));
    }

    /// The same, with the way in a script that `run.sh` brings in through another.
    fn write_import(&self, way: &str) {
        self.write("run.sh", ". ./lib/first.sh");
        self.write("lib/first.sh", ". ./lib/way.sh");
        self.write("lib/way.sh", format!("exec {}", program(way)));
    }

    /// The same, with the way in a file of data, which only its play can show.
    fn write_data(&self, way: &str) {
        self.write("run.sh", format!("exec {} $(cat data)", program("")));
        self.write("data", way);
    }
}

type Change = fn(&Sandbox, &str);

/// Each way to change a program, with the words that name the change.
const CHANGES: [(Change, &str); 3] = [
    (Sandbox::write_script, "the file `run.sh`"),
    (Sandbox::write_import, "the file `lib/way.sh`"),
    (Sandbox::write_data, "the guesses that it makes"),
];

#[test]
fn shards_of_two_trees_are_not_merged_until_both_have_played_one() {
    let (sandbox, run) = (Sandbox::new(), "tournament -s knuth --tree t=t.json --resume");
    for (shard, formula) in (1..).zip(FORMULAS) {
        sandbox.write_tree(formula);
        sandbox.output(&format!("{run} --shard {shard}/2 --out s{shard}"));
    }
    assert_contains(sandbox.run("merge s1 s2 --out m").exits(2).stderr, "two versions of `t`");
    assert_contains(sandbox.run(&format!("{run} --shard 1/2 --out s1")).exits(0).stderr, "t has changed");
    assert_contains(sandbox.output("merge s1 s2 --out m --format csv"), "4x6,t,1296,1,5681,");
}

#[test]
fn shards_of_two_programs_are_not_merged() {
    for (kind, ways) in [("bot", ["logging", "last"]), ("player", ["player", "player-last"])] {
        for (change, difference) in CHANGES {
            let sandbox = Sandbox::new();
            for (shard, way) in (1..).zip(ways) {
                change(&sandbox, way);
                sandbox.output(&format!(
                    "tournament -r 3x4 -s knuth --{kind} 'mine=sh run.sh' --shard {shard}/2 --out s{shard}"
                ));
            }
            let refusal = sandbox.run("merge s1 s2 --out m").exits(2).stderr;
            assert_contains(refusal, &format!("two versions of `mine`, which differ in {difference}"));
        }
    }
}

#[test]
fn resuming_plays_a_changed_tree_or_formula_afresh() {
    let sandbox = Sandbox::new();
    for (name, entry) in [("t", "--tree t=t.json"), ("mine", "-s 'FORMULA:name=mine'")] {
        for (formula, total) in FORMULAS.into_iter().zip([5696, 5681]) {
            sandbox.write_tree(formula);
            let entry = entry.replace("FORMULA", formula);
            let ran = sandbox.run(&format!("tournament -s knuth {entry} --out {name} --resume --format csv")).exits(0);
            assert_contains(&ran.stdout, &format!("4x6,{name},1296,1,{total},"));
            assert_eq!(ran.stderr.contains(&format!("resuming: {name} has changed")), total == 5681);
        }
    }
    sandbox.write_tree("knuth");
    assert_contains(
        sandbox.run("tournament --config t/run.json --summary-only").exits(0).stderr,
        "warning: t has changed",
    );
}

#[test]
fn resuming_plays_a_changed_bot_afresh_whether_or_not_it_had_finished() {
    let of_last = Sandbox::new().last_row(&format!("-r 3x4 --summary-only --bot \"b={}\"", program("last")), 0);
    for (change, difference) in CHANGES {
        for (first_way, exit_code) in [("logging", 0), ("slow 50", 1)] {
            let (sandbox, run) =
                (Sandbox::new(), "tournament -r 3x4 -s knuth --jobs 1 --bot 'b=sh run.sh' --out o --resume");
            change(&sandbox, first_way);
            sandbox.run(run).exits(exit_code);
            change(&sandbox, "last");
            assert_contains(sandbox.run(run).exits(0).stderr, &format!("b has changed in {difference}"));
            assert_contains(sandbox.read("o/summary.csv"), &format!("3x4,b,64,1,{},", of_last["total"]));
            assert_contains(sandbox.read("o/summary.csv"), ",444,exact,");
            assert_contains(sandbox.run(run).exits(0).stderr, "is finished already");
        }
    }
}

#[test]
fn the_games_of_a_changed_player_are_discarded_only_on_request() {
    for (change, difference) in CHANGES {
        let (sandbox, run) = (Sandbox::new(), "tournament -r 3x4 -s knuth --player 'mine=sh run.sh' --out o --resume");
        change(&sandbox, "player");
        sandbox.output(run);
        let games = sandbox.read("o/transcripts.jsonl");
        change(&sandbox, "player-last");
        let refusal = sandbox.run(run).exits(2).stderr;
        assert_contains(&refusal, &format!("`mine` has changed in {difference} since it played 64 games"));
        assert_contains(&refusal, "`--afresh`");
        assert_eq!(sandbox.read("o/transcripts.jsonl"), games);
        assert_contains(sandbox.output(&format!("{run} --afresh mine --format csv")), ",444,exact,");
        assert_contains(sandbox.run(&format!("{run} --afresh mine")).exits(0).stderr, "is finished already");
        assert_contains(sandbox.run(&format!("{run} --afresh other")).exits(2).stderr, "no entrant is named `other`");
    }
}

#[test]
fn a_player_that_is_edited_while_it_plays_is_stopped() {
    let sandbox = Sandbox::new();
    let script =
        format!("echo >> count; [ $(wc -l < count) = 5 ] && echo '# edited' >> run.sh; exec {}\n", program("player"));
    sandbox.write("run.sh", &script);
    let flags = "-r 3x4 --jobs 1 --player 'mine=/bin/sh run.sh' --out o --resume";
    assert_contains(&sandbox.last_row(flags, 1)["status"], "`run.sh` changed while it played");
    assert_eq!(sandbox.json_lines("o/transcripts.jsonl").len(), 4);
    sandbox.write("run.sh", &script);
    assert_eq!(sandbox.last_row(flags, 0)["basis"], "exact");
}

#[test]
fn a_player_whose_import_is_edited_while_it_plays_is_stopped() {
    let sandbox = Sandbox::new();
    sandbox.write_import("player");
    sandbox.write("run.sh", "echo >> count; [ $(wc -l < count) = 5 ] && echo >> lib/way.sh; . ./lib/first.sh");
    let flags = "-r 3x4 --jobs 1 --player 'mine=sh run.sh' --out o --resume";
    assert_contains(&sandbox.last_row(flags, 1)["status"], "`lib/way.sh` changed while it played");
    // A program may generate some of its own code.
    fs::remove_file(sandbox.path("count")).unwrap();
    assert_eq!(sandbox.last_row(&format!("{flags} --writes lib/way.sh"), 0)["basis"], "exact");
}

#[test]
fn an_edited_import_shows_where_play_cannot() {
    let (sandbox, run) = (Sandbox::new(), "tournament -s knuth --trials 2 --bot 'b=sh run.sh' --resume");
    sandbox.write_import("unseeded");
    sandbox.output(&format!("{run} -r 2x3 --out a"));
    sandbox.write_import("last");
    sandbox.output(&format!("{run} -r 2x4 --out b"));
    let difference = "in the file `lib/way.sh`";
    assert_contains(sandbox.run("report a b --out ab").exits(2).stderr, difference);
    assert_contains(sandbox.run(&format!("{run} -r 2x3 --out a")).exits(0).stderr, difference);
}

#[test]
fn other_files_in_its_folder_are_no_part_of_a_program() {
    let (sandbox, run) = (Sandbox::new(), "tournament -r 2x3 -s knuth --player 'mine=sh run.sh' --out o --resume");
    sandbox.write("run.sh", format!("# Not like other.sh\necho other $$ > ./game.log; exec {}", program("player")));
    for text in ["before", "after"] {
        sandbox.write("other.sh", text);
        sandbox.write("game.log", text);
        assert_eq!(sandbox.run(run).exits(0).stderr.contains("is finished already"), text == "after");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_package_that_python_runs_is_known_by_its_modules() {
    let (sandbox, run) = (Sandbox::new(), "tournament -r 1x2 --player 'mine=python3 -B -m pkg' --out o --resume");
    sandbox.write("pkg/__main__.py", "from .moves import ALL\nfor guess in ALL: print(guess, flush=True); input()");
    sandbox.write("pkg/moves.py", "ALL = [1, 2]");
    sandbox.output(run);
    sandbox.write("pkg/moves.py", "ALL = [1, 2, 2]");
    assert_contains(sandbox.run(run).exits(2).stderr, "`mine` has changed in the file `pkg/moves.py`");
}

#[test]
#[ignore = "needs python3"]
fn so_is_a_script_by_the_folders_that_it_adds_to_its_path() {
    let (sandbox, run) =
        (Sandbox::new(), "tournament -r 1x2 --player 'mine=python3 -B class/ann/p.py' --out o --resume");
    let path = "import os, sys\nsys.path.append(os.path.join(os.path.dirname(__file__), '..', 'common'))";
    sandbox.write(
        "class/ann/p.py",
        format!("{path}\nimport moves\nfor guess in moves.ALL: print(guess, flush=True); input()"),
    );
    sandbox.write("class/common/moves.py", "ALL = [1, 2]");
    sandbox.output(run);
    sandbox.write("class/common/moves.py", "ALL = [1, 2, 2]");
    assert_contains(sandbox.run(run).exits(2).stderr, "common/moves.py`");
}

/// Format 2 recorded no files, so its player is known by its command and its play.
#[test]
fn a_run_of_format_2_resumes_with_a_player_that_imports() {
    let (sandbox, run) = (Sandbox::new(), "tournament -r 2x3 -s knuth --player 'mine=sh run.sh' --seed 1 --out o");
    sandbox.write_import("player");
    sandbox.output(run);
    let mut recorded: serde_json::Value = serde_json::from_str(&sandbox.read("o/run.json")).unwrap();
    recorded["format_version"] = 2.into();
    for pair in recorded["timings"].as_array_mut().unwrap() {
        pair.as_object_mut().unwrap().remove("fingerprint").unwrap();
    }
    sandbox.write("o/run.json", recorded.to_string());
    assert_contains(sandbox.run(&format!("{run} --resume")).exits(0).stderr, "is finished already");
}

#[test]
fn a_player_that_has_begun_to_use_chance_is_another_version() {
    let (sandbox, run) = (Sandbox::new(), "tournament -r 3x4 -s knuth --player 'mine=sh run.sh' --resume");
    sandbox.write_data("player");
    sandbox.output(&format!("{run} --shard 1/2 --out s1"));
    sandbox.output(&format!("{run} --out whole"));
    sandbox.write_data("player-random");
    sandbox.output(&format!("{run} --shard 2/2 --out s2"));
    assert_contains(sandbox.run("merge s1 s2 --out m").exits(2).stderr, "two versions of `mine`");
    assert_contains(sandbox.run(&format!("{run} --out whole")).exits(2).stderr, "`mine` has changed");
    sandbox.output(&format!("{run} --shard 1/2 --out s1 --afresh mine"));
    sandbox.output("merge s1 s2 --out m");
}

#[test]
fn a_log_that_a_command_names_is_no_part_of_the_program() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "run.sh",
        format!("echo >> count; [ $(wc -l < count) -gt 5 ] && echo >> $1; exec {}", program("player")),
    );
    sandbox.write("log", "");
    for shard in [1, 2, 1] {
        sandbox.output(&format!(
            "tournament -r 3x4 -s knuth --player 'mine=sh run.sh log' --shard {shard}/2 --out s{shard} --resume"
        ));
    }
    sandbox.output("merge s1 s2 --out m");
}

#[test]
fn a_line_added_to_a_named_file_is_an_edit() {
    for (kind, way, edited_at) in [("player", "player", 5), ("bot", "last", 3)] {
        let sandbox = Sandbox::new();
        let edit = format!("echo >> count; [ $(wc -l < count) = {edited_at} ] && echo more >> $1");
        sandbox.write("run.sh", format!("{edit}; exec {}", program(way)));
        sandbox.write("log_of_prompts.txt", "Guess well.\n");
        let flags = format!("-r 3x4 --jobs 1 --{kind} 'mine=sh run.sh log_of_prompts.txt' --out o --resume");
        assert_contains(&sandbox.last_row(&flags, 1)["status"], "`log_of_prompts.txt` changed while it played");
        // The same goes for a cache that the program adds to now and then, until the user says what it is.
        fs::remove_file(sandbox.path("count")).unwrap();
        assert_eq!(sandbox.last_row(&format!("{flags} --writes ./log_of_prompts.txt"), 0)["basis"], "exact");
    }
}

#[test]
fn a_file_that_a_bot_writes_as_it_exits_is_no_part_of_it() {
    let (sandbox, run) = (Sandbox::new(), "tournament -r 2x3 -s knuth --bot 'b=sh run.sh notes.txt' --out o --resume");
    sandbox.write("run.sh", format!("{}; echo $$ >> $1", program("last")));
    sandbox.write("notes.txt", "From an earlier run.\n");
    assert_contains(sandbox.run(run).exits(0).stderr, "b is taken to write `notes.txt`");
    assert_contains(sandbox.run(run).exits(0).stderr, "is finished already");
}

#[test]
fn a_player_that_seldom_uses_chance_has_not_changed() {
    let sandbox = Sandbox::new();
    let run = format!(
        "tournament -s knuth --sample 16 --player \"p={}\" --out o --resume",
        program("player-tossing-at-the-end")
    );
    sandbox.output(&run);
    // An honest player is refused about once in a thousand times, so one refusal is allowed for.
    let refusals = (0..12).filter(|_| sandbox.run(&run).code != Some(0)).count();
    assert!(refusals <= 1, "{refusals}");
}

#[test]
fn two_long_commands_are_shown_from_where_they_differ() {
    let sandbox = Sandbox::new();
    sandbox.write("run.sh", format!("exec {}", program("player")));
    let flags = |limit| format!("-r 2x3 --player 'mine=sh run.sh {} max_tokens={limit}'", "an-argument ".repeat(6));
    sandbox.output(&format!("tournament {} --out a", flags(10)));
    sandbox.output(&format!("tournament {} --out b", flags(99).replace("2x3", "2x4")));
    let refusal = sandbox.run("report a b --out ab").exits(2).stderr;
    assert!(refusal.contains("max_tokens=10") && refusal.contains("max_tokens=99"), "{refusal}");
}

#[test]
fn a_report_does_not_show_two_strategies_of_one_name_as_one() {
    let sandbox = Sandbox::new();
    for (folder, flags) in [("a", "-r 3x4 -s 'sum(n^2)"), ("b", "-r 3x5 -s 'max(n)"), ("c", "-r 3x5 -s 'sum(n^2)")] {
        sandbox.output(&format!("tournament {flags}:name=mine' --out {folder}"));
    }
    assert_contains(sandbox.run("report a b --out ab").exits(2).stderr, "two versions of `mine`");
    sandbox.output("report a c --out ac");
}

#[test]
fn a_bot_that_uses_chance_is_never_exact() {
    let row = |flags: &str, way: &str| {
        let row = Sandbox::new().last_row(&format!("{flags} --jobs 1 --summary-only --bot \"b={}\"", program(way)), 0);
        assert_eq!(row["basis"], "estimate", "{row}");
        row
    };
    // Each trial starts the bot anew, and this board has the fewest trials that a default gives.
    assert_eq!(row("-r 3x6", "random")["trials"], 100);
    for way in ["unseeded", "random-at-the-end", "drawn-at-the-start", "from-the-clock"] {
        assert_eq!(row("-r 3x3 --trials 3", way)["trials"], 3);
    }
}

#[test]
fn shards_of_a_player_whose_data_changed_are_not_merged_until_one_starts_afresh() {
    let sandbox = Sandbox::new();
    // The file that it reads is no part of its code, and the two orders differ only in the last guesses.
    sandbox.write("player.sh", "for guess in $(cat \"$(echo order)\"); do echo $guess; read reply; done");
    let run = "tournament -r 1x4 -s knuth --player 'p=sh player.sh' --secret-seed key --resume";
    for (shard, order) in [(1, "1 2 3 4"), (2, "1 2 4 3")] {
        sandbox.write("order", order);
        sandbox.output(&format!("{run} --shard {shard}/2 --out s{shard}"));
    }
    assert_contains(sandbox.run("merge s1 s2 --out merged").exits(2).stderr, "two versions of `p`");

    sandbox.output(&format!("{run} --shard 1/2 --out s1 --afresh p"));
    sandbox.output("merge s1 s2 --out merged");
    sandbox.output("tournament --config merged/run.json --out again");
    let seeds = |run: &str| {
        let seed = |line: &str| serde_json::from_str::<serde_json::Value>(line).unwrap()["seed"].clone();
        Vec::from_iter(sandbox.read(&format!("{run}/transcripts.jsonl")).lines().map(seed))
    };
    assert_eq!(seeds("again"), seeds("merged"));
}
