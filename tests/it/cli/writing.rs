//! A full disk, a kill or a second writer leaves a folder with one whole run.

use mastermind_lab::{ChartOptions, Results};

use super::*;
use crate::common::assert_contains;

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_earlier_run_whole() {
    let sandbox = Sandbox::new();
    sandbox.output("tournament -r 2x3 -s knuth --out o");
    let before = (sandbox.csv_files("o"), sandbox.read("o/run.json"));
    // A limit on the size of files fails writes as a full disk does.
    let ran = Ran::of(sandbox.command_after("trap '' XFSZ; ulimit -f 80", "tournament -s knuth --out o --force"), "");
    assert_contains(&ran.stderr, "has room");
    assert_eq!((ran.code, (sandbox.csv_files("o"), sandbox.read("o/run.json"))), (Some(2), before));
}

/// Lays the folder out as a kill would leave it, after each number of files has been moved.
#[test]
fn a_kill_among_the_renames_is_mended_by_the_next_command() {
    let sandbox = Sandbox::new();
    sandbox.output("tournament -r 2x3 -s knuth,entropy --out old");
    sandbox.output("tournament -r 2x4 -s knuth --out new");
    let copy = |from: &str, name: &str, to: String| {
        sandbox.write(&to, fs::read(sandbox.path(&format!("{from}/{name}"))).unwrap());
    };
    let new_files: Vec<String> = sandbox.list("new").into_iter().filter(|name| name != "run.json").collect();
    for moved in 0..=new_files.len() {
        let folder = format!("killed-{moved}");
        sandbox.write(&format!("{folder}/notes.txt"), "mine");
        for name in sandbox.list("old") {
            let place = if name == "run.json" && moved > 0 { ".incoming/earlier-run.json" } else { &name };
            copy("old", &name, format!("{folder}/{place}"));
        }
        copy("new", "run.json", format!("{folder}/.incoming/run.json"));
        for (number, name) in new_files.iter().enumerate() {
            copy("new", name, format!("{folder}/{}{name}", if number < moved { "" } else { ".incoming/" }));
        }
        match moved % 3 {
            0 => {
                let before = sandbox.list(&folder);
                assert_eq!(Results::read(sandbox.path(&folder)).unwrap().outcomes().len(), 1);
                assert_eq!(sandbox.list(&folder), before, "reading moves no file");
                sandbox.output(&format!("report {folder}"));
            }
            1 => _ = sandbox.output(&format!("tournament -r 2x4 -s knuth --out {folder} --resume")),
            _ => assert_contains(sandbox.run(&format!("report old --out {folder}")).exits(2).stderr, "`--force`"),
        }
        fs::remove_file(sandbox.path(&format!("{folder}/notes.txt"))).unwrap();
        assert_eq!(
            (sandbox.list(&folder), sandbox.csv_files(&folder)),
            (sandbox.list("new"), sandbox.csv_files("new"))
        );
    }
}

#[test]
fn redrawing_touches_only_its_own_run_and_keeps_the_version_that_played_it() {
    let sandbox = Sandbox::new();
    sandbox.output("tournament -r 2x3 -s knuth --out a");
    sandbox.output("tournament -r 2x3 -s entropy --out b");
    let (results, other) = (Results::read(sandbox.path("a")).unwrap(), sandbox.read("b/run.json"));
    assert_contains(results.redraw(sandbox.path("b")).unwrap_err(), "holds another run");
    assert_eq!(sandbox.read("b/run.json"), other);

    // A run that a kill left waiting to be moved in counts already.
    sandbox.output("report a --out c");
    sandbox.output("report b --out c/.incoming");
    assert_contains(results.redraw(sandbox.path("c")).unwrap_err(), "holds another run");
    assert_eq!(sandbox.csv_files("c"), sandbox.csv_files("b"));

    let charts: ChartOptions = serde_json::from_str(r#"{"height": 4294967295}"#).unwrap();
    assert_contains(results.with_charts(charts).redraw(sandbox.path("a")).unwrap_err(), "use 300 to 4000");

    sandbox.write("b/run.json", other.replace(env!("CARGO_PKG_VERSION"), "0.0.1"));
    sandbox.output("report b --title Again");
    assert_contains(sandbox.read("b/run.json"), r#""program_version": "0.0.1""#);
}

#[test]
fn a_second_writer_is_refused_whatever_its_command() {
    let sandbox = Sandbox::new();
    sandbox.output("tournament -r 2x3 -s knuth --out d");
    sandbox.output("tournament -r 2x4 -s knuth --shard 1/1 --out shard");
    sandbox.output("tournament -r 2x5 -s knuth --out other");
    let before = sandbox.csv_files("d");
    let long_run = sandbox.start("tournament -r 7x7 -s knuth:ties=random --threads 1 --out d --force");
    wait_until(|| sandbox.path("d/in-progress/plan.json").exists());
    for command in [
        "report d",
        "report other --out d --force",
        "merge shard --out d",
        "merge shard --out d --force",
        "tournament -r 2x2 --out d --force",
        "tournament -r 2x3 -s knuth --out d --resume",
    ] {
        assert_contains(sandbox.run(command).exits(2).stderr, "another run is writing to d");
    }
    sandbox.output("report d --out read-meanwhile");
    assert_eq!((sandbox.csv_files("d"), sandbox.csv_files("read-meanwhile")), (before.clone(), before));
    drop(long_run);
    sandbox.output("report d");
}

#[test]
fn writers_that_race_leave_one_whole_run() {
    let sandbox = Sandbox::new();
    sandbox.output("tournament -r 2x3 -s knuth --out d");
    let commands =
        ["report d", "tournament -r 2x4 -s knuth --out d --force", "tournament -r 3x2 -s entropy --out d --force"];
    std::thread::scope(|scope| {
        for command in commands {
            let sandbox = &sandbox;
            scope.spawn(move || {
                for ran in (0..8).map(|_| sandbox.run(command)).filter(|ran| ran.code != Some(0)) {
                    assert!(
                        ran.stderr.contains("another run") || ran.stderr.contains("being replaced"),
                        "{}",
                        ran.stderr
                    );
                }
            });
        }
    });
    let run: serde_json::Value = serde_json::from_str(&sandbox.read("d/run.json")).unwrap();
    assert_eq!(serde_json::json!(sandbox.list("d")), run["files"]);
    assert_eq!(sandbox.output("report d --format csv"), sandbox.read("d/summary.csv"));
}

#[test]
fn what_a_killed_writer_left_aside_is_cleared_by_the_next() {
    let sandbox = Sandbox::new();
    sandbox.output("tournament -r 2x3 -s knuth,entropy --out d");
    let whole = sandbox.list("d");
    let report = sandbox.start("report d --size 4000x4000");
    wait_until(|| sandbox.path("d/in-progress").exists() && sandbox.list("d/in-progress").len() == 2);
    drop(report);
    sandbox.write("d/in-progress/.staging-abc123/solved.svg", "half");
    sandbox.output("report d");
    assert_eq!(sandbox.list("d"), whole);
}

#[test]
fn text_that_xml_cannot_hold_does_not_stop_the_charts() {
    let sandbox = Sandbox::new();
    let rules = "-r 2x3:symbols=a\u{ffff}c";
    sandbox.write("t.json", sandbox.output(&format!("tree {rules}")));
    sandbox.output(&format!("tournament {rules} -s knuth --tree n\u{fffe}=t.json --title t\u{fffe} --out o"));
    assert!(!sandbox.read("o/distribution.svg").contains(['\u{fffe}', '\u{ffff}']));
    assert_contains(sandbox.read("o/summary.csv"), ",n\u{fffe},");
}

/// The standard library has no kind of error for the stand-in's refusal, as it has none for that of a share on macOS.
#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a C compiler"]
fn a_run_is_written_where_nothing_can_be_synced() {
    let sandbox = Sandbox::new();
    let refusal = r#"int fsync(int file) { creat("asked", 0600); errno = ENOTTY; return -1; }"#;
    sandbox.write("share.c", format!("#include <errno.h>\n#include <fcntl.h>\n{refusal}"));
    let mut compiler = Command::new("cc");
    compiler.args(["-shared", "-fPIC", "share.c", "-o", "share.so"]).current_dir(sandbox.path("."));
    Ran::of(compiler, "").exits(0);
    Ran::of(sandbox.command_after("export LD_PRELOAD=./share.so", "tournament -r 2x2 -s knuth --out o"), "").exits(0);
    assert!(sandbox.path("asked").exists() && sandbox.path("o/run.json").exists());
}
