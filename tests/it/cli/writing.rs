//! A full disk or a kill leaves a folder with one whole run.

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
    let script = r#"trap '' XFSZ; ulimit -f 80; exec "$0" tournament -s knuth --out o --force"#;
    let output = Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_mastermind")])
        .current_dir(sandbox.path("."))
        .output()
        .unwrap();
    assert_contains(String::from_utf8_lossy(&output.stderr), "has room");
    assert_eq!((output.status.code(), (sandbox.csv_files("o"), sandbox.read("o/run.json"))), (Some(2), before));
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
            0 => assert_eq!(Results::read(sandbox.path(&folder)).unwrap().outcomes().len(), 1),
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

    let mut charts = ChartOptions::default();
    charts.height = Some(u32::MAX);
    assert_contains(results.with_charts(charts).redraw(sandbox.path("a")).unwrap_err(), "use 300 to 4000");

    sandbox.write("b/run.json", other.replace(env!("CARGO_PKG_VERSION"), "0.0.1"));
    sandbox.output("report b --title Again");
    assert_contains(sandbox.read("b/run.json"), r#""program_version": "0.0.1""#);
}
