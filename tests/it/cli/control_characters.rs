//! Users' text, paths and programs' output cannot steer a terminal.

use super::*;

/// Clears the screen in two ways, goes back over the line, and reverses the direction of writing in two ways.
const STEERING: &str = "\u{1b}[2J\u{9b}2J\r\u{202e}\u{2067}";
/// A name may hold these, since they are no control characters to Unicode.
const REVERSING: &str = "\u{202e}\u{2067}";

#[test]
fn no_command_prints_them_as_they_are() {
    let sandbox = Sandbox::new();
    sandbox.write("crashes", format!("echo 11; read reply; echo 'a{STEERING}b' >&2; exit 3"));
    sandbox.write("babbles", format!("while :; do echo 'a{STEERING}b'; read reply || exit; done"));
    sandbox.write(&format!("clues{STEERING}"), format!("# a\n11{STEERING} 1 0\n"));
    sandbox.write(&format!("tree{STEERING}"), sandbox.output("tree -r 2x2"));
    let named = format!("-r 2x2 -s 'knuth:name=a{REVERSING}b'");
    for arguments in [
        format!("tournament {named} --out 'run{STEERING}'"),
        format!("tournament {named} --out 'run{STEERING}'"),
        format!("tournament {named} --out 'run{STEERING}' --resume --format markdown"),
        format!("tournament {named} --out 'shard{STEERING}' --shard 1/2"),
        format!("tournament -r 2x2 -s knuth --player 'a{REVERSING}b=sh crashes' --summary-only"),
        format!("tournament -r 2x2 -s knuth --bot 'a{REVERSING}b=sh crashes' --summary-only"),
        format!("tournament --seed 'a{REVERSING}{STEERING}b'"),
        format!("tournament --config 'missing{STEERING}.toml'"),
        format!("report 'run{STEERING}'"),
        format!("review 'run{STEERING}'"),
        format!("merge 'shard{STEERING}' 'shard{STEERING}' --out merged"),
        format!("hardest {named}"),
        format!("trace {named} 12"),
        format!("solve {named} -c '11 ? ?' --top 2"),
        format!("solve -r 2x2 'clues{STEERING}'"),
        format!("verify 'tree{STEERING}'"),
        "check-player -r 2x2 -- sh crashes".to_owned(),
        "check-player -r 2x2 -- sh babbles".to_owned(),
        "check-bot -r 2x2 -- sh babbles".to_owned(),
        "check-scorer -r 2x2 -- sh babbles".to_owned(),
    ] {
        let Ran { stdout, stderr, .. } = sandbox.run(&arguments);
        let shown = stdout + &stderr;
        assert!(!shown.contains(|c: char| STEERING.contains(c) && !c.is_ascii_graphic()), "{arguments:?}: {shown:?}");
        assert!(shown.contains("202e}"), "{arguments:?} does not show the text at all: {shown}");
    }
}

#[test]
fn a_pipe_gets_data_exactly() {
    let arguments = format!("tournament -r 2x2 -s 'knuth:name=a{REVERSING}b' --out run --format csv");
    let sandbox = Sandbox::new();
    let printed = sandbox.output(&arguments);
    assert!(printed.contains(REVERSING) && printed == sandbox.read("run/summary.csv"));
}
