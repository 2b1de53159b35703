//! `--prior`, `equilibrium`, `static` and `play --adversary`.

use serde_json::{Value, json};

use super::*;
use crate::common::assert_contains;

fn with_a_prior() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("prior.csv", "code,weight\r\n111,1\r\n123,6\r\n321,2\r\n233,1\r\n444,10\r\n999,5\r\n");
    sandbox
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn a_run_stores_its_prior() {
    for sample in ["", "--sample 3"] {
        let sandbox = with_a_prior();
        let run = format!(
            "tournament -r 3x3..4 -s random-consistent,entropy,optimal:opener=123 --prior prior.csv --trials 3 {sample}"
        );
        assert_contains(
            sandbox.run(&format!("{run} --out whole")).exits(0).stderr,
            "2 codes are not secrets under 3x3",
        );
        (1..=2).for_each(|shard| drop(sandbox.output(&format!("{run} --shard {shard}/2 --out s{shard}"))));
        sandbox.write("prior.csv", "111 1");
        assert_contains(sandbox.run(&format!("{run} --out whole --resume")).exits(2).stderr, "their priors");
        sandbox.output(&format!("{run} --out other"));
        assert_contains(sandbox.run("report whole other --out both").exits(2).stderr, "different priors");
        fs::remove_file(sandbox.path("prior.csv")).unwrap();
        sandbox.output("merge s1 s2 --out merged");
        sandbox.output("report whole --out copy");
        sandbox.output("tournament --config whole/run.json --out again");
        for folder in ["merged", "copy", "again"] {
            assert_eq!(sandbox.csv_files(folder), sandbox.csv_files("whole"), "{folder}");
        }
        assert_eq!(parsed(&sandbox.read("whole/run.json"))["format_version"], 3);
    }
}

#[test]
fn solve_play_and_review_go_by_the_prior() {
    let (sandbox, flags) = (with_a_prior(), "-r 3x4 --prior prior.csv");
    let solved = parsed(&sandbox.output(&format!("solve {flags} -s entropy --clue '444 0 0' --format json")));
    assert_eq!((&solved["candidates"][0], &solved["candidates"][1]), (&json!("123"), &json!("321")));
    assert!((solved["chances"][0].as_f64().unwrap() - 0.6).abs() < 1e-12 && solved["suggestion"] == "123");
    assert_contains(sandbox.output(&format!("solve {flags} --clue '444 0 0'")), "123 (60.0%) 321 (20.0%)");
    let reviewed = parsed(&sandbox.output(&format!("review {flags} --clue '444 0 0' --format json")));
    assert_eq!([&reviewed["moves"][0]["bits_gained"], &reviewed["moves"][0]["regret"]], [1.0, 0.0]);
    sandbox.write("one.txt", "342 1");
    assert_contains(sandbox.run_with("play -r 3x4 --prior one.txt", "342\n").exits(0).stdout, "You won at the first");
    assert_contains(sandbox.output(&format!("hardest {flags} -s entropy")), "whatever its weight");
}

#[test]
fn the_equilibrium_writes_both_sides() {
    let (sandbox, command) =
        (Sandbox::new(), "equilibrium -r 2x3 --out mix.txt --trees t --chart mix.svg --format json");
    let found = parsed(&sandbox.output(command));
    assert_eq!(
        [&found["value"], &found["fraction"], &found["basis"]],
        [&json!(29.0 / 12.0), &json!("29/12"), &json!("proven")]
    );
    assert!(found["patterns"][0]["pattern"] == "aa" && found["patterns"][0]["share"].is_f64());
    assert_contains(sandbox.output("tournament -r 2x3 -s optimal --prior mix.txt --summary-only"), "2.4167");
    assert_contains(sandbox.output("verify t/tree-1.json --prior mix.txt"), "2.4167");
    assert_contains(sandbox.read("t/shares.csv"), "tree,share,fraction\ntree-1.json,");
    assert_contains(sandbox.read("mix.svg"), "29/12");
    assert_contains(sandbox.run(command).exits(2).stderr, "mix.txt exists");
    assert_contains(sandbox.run("equilibrium --out a.svg --chart a.svg").exits(2).stderr, "written twice");
}

#[test]
fn static_finds_a_set_or_checks_one() {
    let sandbox = Sandbox::new();
    let found = parsed(&sandbox.output("static -r 3x3 --seconds 600 --format json"));
    assert_eq!((found["guesses"].as_array().unwrap().len(), &found["basis"]), (3, &json!("proven")));
    assert_contains(sandbox.output("static --check 1221,2354,3311,4524,5656,6643"), "tell all 1296 secrets apart");
    assert_contains(sandbox.run("static --check '1221 2354 3311' 4524 5656").exits(1).stdout, "give the same");
    assert_contains(sandbox.run("static --check 1221,2357").exits(2).stderr, "`2357`");
}

#[test]
fn the_adversary_gives_in_only_when_it_must() {
    let printed = Sandbox::new().run_with("play -r 1x3 --adversary --plain", "2\n1\n3\n").exits(0).stdout;
    assert_contains(printed, "1) 0 0\n2) 0 0\n3) 1 0\nCorrect");
    assert_contains(Sandbox::new().run_with("play -r 1x3 --adversary", "2\n1\n3\n").exits(0).stdout, "How Knuth would");
}
