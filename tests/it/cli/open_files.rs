//! The system's limit on open files, against the programs that run at once.

use super::*;
use crate::common::assert_contains;

/// No game goes on until all 30 have begun, so all their pipes are open together.
const PLAYER: &str = "touch began/$$
while [ $(ls began | wc -l) -lt 30 ]; do sleep 0.2; done
for guess in 1 2 3 4 5 6; do echo $guess$guess; read reply; done
";
const RUN: &str = "tournament -r 2x6:limit=6 -s knuth --player 'mine=sh player' --jobs 30 --move-time 60 --out run";

fn run_after(limit: &str) -> (Sandbox, Ran) {
    let sandbox = Sandbox::new();
    sandbox.write("player", PLAYER);
    fs::create_dir(sandbox.path("began")).unwrap();
    let ran = Ran::of(sandbox.command_after(limit, RUN), "");
    (sandbox, ran)
}

#[test]
fn a_low_soft_limit_is_raised() {
    let (sandbox, ran) = run_after("ulimit -S -n 64");
    ran.exits(0);
    assert_eq!(sandbox.read("run/transcripts.jsonl").lines().count(), 36);
}

#[test]
fn a_low_hard_limit_is_refused_before_any_game() {
    let (sandbox, ran) = run_after("ulimit -n 64");
    let refusal = ran.exits(2).stderr;
    assert_contains(&refusal, "`ulimit -n` allows 64; run at most");
    assert_contains(&refusal, "(see `--jobs`)");
    assert!(sandbox.list("began").is_empty() && !sandbox.path("run").exists());
}
