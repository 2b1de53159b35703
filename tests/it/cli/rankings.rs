//! Rankings and suggestions follow the rules, and compare like with like.

use serde_json::Value;

use super::*;
use crate::common::assert_contains;

fn rows(csv: &str) -> Vec<Vec<&str>> {
    csv.lines().skip(1).map(|line| line.split(',').collect()).collect()
}

#[test]
fn head_to_head_compares_every_game_with_every_game() {
    let sandbox = Sandbox::new();
    sandbox.output("tournament -r 3x4 -s knuth,random-consistent --trials 50 --all-trials --out all");
    let games = sandbox.read("all/games.csv");
    let (of_knuth, of_random): (Vec<_>, Vec<_>) = rows(&games).into_iter().partition(|row| row[1] == "knuth");
    let count = |order| {
        let compared = |game: &Vec<&str>| of_knuth.iter().find(|own| own[3] == game[3]).unwrap()[4].cmp(game[4]);
        (of_random.iter().filter(|game| compared(game) == order).count() as f64 / 50.0).round().to_string()
    };
    let file = sandbox.read("all/head_to_head.csv");
    let row = rows(&file).into_iter().find(|row| row[1] == "knuth").unwrap();
    assert_eq!([row[3], row[5]], [count(std::cmp::Ordering::Less), count(std::cmp::Ordering::Greater)]);

    // The figures do not depend on the games that are kept, and survive the files.
    sandbox.output("tournament -r 3x4 -s knuth,random-consistent --trials 50 --out first");
    sandbox.output("report first --out copy");
    assert_eq!(sandbox.read("copy/head_to_head.csv"), file);
}

#[test]
fn random_play_loses_to_knuth_head_to_head() {
    let sandbox = Sandbox::new();
    sandbox.output("tournament -s knuth,random-consistent --out o");
    let file = sandbox.read("o/head_to_head.csv");
    let [wins, ties, losses] = [3, 4, 5].map(|column| rows(&file)[0][column].parse::<u32>().unwrap());
    assert!(wins > losses && ties > losses && wins + ties + losses == 1296, "{file}");
}

#[test]
fn a_game_over_the_limit_is_lost_and_the_optimum_loses_none() {
    let sandbox = Sandbox::new();
    let ranking = squeezed(&sandbox.output("tournament -r 4x6:limit=5 -s entropy,knuth,optimal --out o"));
    for row in ["1 optimal 0 4.3410 5626", "2 knuth 0 4.4761 5801", "3 entropy 12 4.4151 5722"] {
        assert_contains(&ranking, row);
    }
    let summary = sandbox.read("o/summary.csv");
    assert_eq!(Vec::from_iter(rows(&summary).iter().map(|row| row[15])), ["12", "0", "0"]);
}

#[test]
fn two_lost_games_tie_however_long_they_were() {
    let sandbox = Sandbox::new();
    sandbox.output("tournament -r 3x4:limit=1 -s knuth:opener=111,first-consistent --out o");
    assert_contains(sandbox.read("o/head_to_head.csv"), "first-consistent,0,64,0,");
}

#[test]
fn where_no_strategy_meets_the_limit_the_optimum_goes_by_the_total_and_says_so() {
    let ranking = squeezed(&Sandbox::new().output("tournament -r 3x4:limit=3 -s optimal --summary-only"));
    assert_contains(&ranking, " 206 ");
    assert_contains(&ranking, "optimal found no tree within the limit");
}

#[test]
fn the_best_opener_is_one_that_loses_no_game() {
    let printed = Sandbox::new().output("tournament -r 4x6:limit=5 -s knuth:opener=best --summary-only --format json");
    let rows: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!([&rows[0]["lost"], &rows[0]["max"]], [0, 5]);
}

#[test]
fn a_large_board_gets_enough_trials_for_its_interval() {
    let printed =
        Sandbox::new().output("tournament -r 5x10 --sample 2 -s random-consistent --summary-only --format json");
    assert!(serde_json::from_str::<Value>(&printed).unwrap()[0]["trials"].as_u64() >= Some(200));
}

#[test]
fn under_a_prior_the_suggestion_and_the_hint_have_the_lowest_weighted_mean() {
    let sandbox = Sandbox::new();
    sandbox.write("words.txt", "mound\npound\nsound\n");
    sandbox.write("prior.csv", "sound,8000\npound,700\nmound,100\n");
    let rules = "-r wordle --words words.txt --prior prior.csv";
    assert_contains(sandbox.output(&format!("solve {rules} --top 3")), "Next guess: SOUND.");
    assert_contains(sandbox.run_with(&format!("play {rules}"), "hint\n").exits(0).stdout, "Next guess: SOUND.");

    let weights: String = (0..64)
        .map(|rank| format!("{}{}{},{}\n", 1 + rank / 16, 1 + rank / 4 % 4, 1 + rank % 4, 1 + rank * rank % 37))
        .collect();
    sandbox.write("prior.csv", weights);
    let suggestion = |flags: &str| {
        let printed = sandbox.output(&format!("solve -r 3x4 --prior prior.csv --format json {flags}"));
        serde_json::from_str::<Value>(&printed).unwrap()["suggestion"].as_str().unwrap().to_owned()
    };
    let review = sandbox.output(&format!("review -r 3x4 --prior prior.csv -c '{} 0 1' --format json", suggestion("")));
    assert_eq!(serde_json::from_str::<Value>(&review).unwrap()["regret"], 0.0);
    assert_ne!(suggestion(""), suggestion("-s knuth"));
}

/// With one thread or with many, the work runs out at the same position.
/// A process that is paused stands for one on a slow machine: the clock runs on, and no work is done.
#[test]
#[cfg(unix)]
fn a_review_that_is_held_up_gives_the_same_figures() {
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process};

    let (sandbox, review) = (Sandbox::new(), "review -r 4x7 -c 1122=0,1 --seconds 1 --format csv");
    let mut child = sandbox.command(review).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        for (signal, milliseconds) in [(Signal::STOP, 60), (Signal::CONT, 10)] {
            kill_process(Pid::from_child(&child), signal).unwrap();
            std::thread::sleep(Duration::from_millis(milliseconds));
        }
    }
    let held_up = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(held_up, sandbox.output(review));
}

#[test]
fn a_review_that_runs_out_of_work_gives_the_same_figures_on_any_machine() {
    let sandbox = Sandbox::new();
    sandbox.output("tournament -s knuth,entropy --out o");
    let review =
        |threads| sandbox.output(&format!("review o --seconds 0.01 --summary-only --format csv --threads {threads}"));
    let alone = review(1);
    let is_exact = |turn: &str| rows(&alone).iter().any(|row| row[2] == turn && row[9] == "exact");
    assert!(!is_exact("1") && is_exact("3"), "{alone}");
    assert_eq!([review(2), review(7)], [alone.clone(), alone]);
}
