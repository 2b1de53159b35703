use serde_json::{Value, json};

use super::*;
use crate::common::assert_contains;

#[test]
fn a_game_is_read_as_solve_reads_it() {
    let sandbox = Sandbox::new();
    sandbox.write("game.csv", "guess;white;black\r\n111;0;0\r\n223;2;0\r\n");
    let printed = sandbox.output("review game.csv -r 3x4 --clue '234 0A3B' --seconds 600 --format json");
    let moves = &serde_json::from_str::<Value>(&printed).unwrap()["moves"];
    let fields = ["guess", "candidates", "consistent", "regret", "basis"].map(|key| moves[2][key].clone());
    assert_eq!(fields, [json!("234"), json!(3), json!(false), json!(1.0 / 3.0), json!("exact")]);
    assert!(moves[2]["bits"].is_f64() && moves[2]["best"].is_string());
    assert_contains(
        sandbox.run_with("review -r 3x4 --format csv", "111 0 0").exits(0).stdout,
        "\n1,111,\"0,0\",64,27,true,",
    );
    assert_contains(sandbox.run_with("review -r 3x4", "111 3 0\n111 0 0").exits(1).stderr, "row 1");
    assert_contains(sandbox.run("review game.csv -r 3x4 --out o").exits(2).stderr, "give a run's folder");
}

#[test]
fn the_files_of_a_review_stay_with_their_run_and_go_with_it() {
    let sandbox = Sandbox::new();
    sandbox.output("tournament -r 3x4 -s first-consistent,optimal --out o");
    let printed = sandbox.output("review o --seconds 600 --format csv");
    assert_eq!(printed, sandbox.read("o/regret.csv"));
    assert_contains(&printed, "3x4,first-consistent,1,64,0.421875,0.421875,0,64,");
    sandbox.output("report o --title Mine");
    let table = sandbox.output("review o --seconds 600 --only optimal --rename optimal=Best --out elsewhere");
    assert!(table.contains("Best") && !table.contains("first-consistent") && sandbox.path("o/regret.png").exists());
    assert_eq!(sandbox.read("elsewhere/regret.csv"), printed);
    assert_eq!(sandbox.list("elsewhere"), ["regret.csv", "regret.png", "regret.svg"]);
    assert_contains(sandbox.run("review o -r 4x6").exits(2).stderr, "its own rules");
    sandbox.output("tournament -r 3x3 -s knuth --out o --force");
    assert!(!sandbox.list("o").iter().any(|name| name.starts_with("regret")));
}

#[test]
fn play_ends_with_the_review() {
    let printed = Sandbox::new().run_with("play -r 3x4 --secret 342", "111\n223\n234\n342\n").exits(0).stdout;
    assert_contains(squeezed(&printed), "0.333 mistake");
}

#[test]
fn a_review_is_not_written_into_the_folder_of_another_run() {
    let sandbox = Sandbox::new();
    sandbox.output("tournament -r 2x3 -s knuth --out a");
    sandbox.output("tournament -r 2x2 -s knuth --out b");
    let before = sandbox.list("b");
    assert_contains(sandbox.run("review a --out b").exits(2).stderr, "holds another run");
    assert_eq!(sandbox.list("b"), before);
}
