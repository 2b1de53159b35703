//! A player cannot work out its secret, and a run can still be repeated and sharded.

use serde_json::Value;

use super::outside::program;
use super::players::player;
use super::*;
use crate::common::assert_contains;

impl Sandbox {
    /// Each game's seed and secret, a line each.
    fn seeds_and_secrets(&self, folder: &str) -> String {
        let line = |game: &Value| format!("{} {}\n", game["seed"], game["secret"].as_str().unwrap());
        self.json_lines(&format!("{folder}/transcripts.jsonl")).iter().map(line).collect()
    }

    /// Plays a run at home, gives the player its table, and plays another.
    fn row_with_a_table(&self, flags: &str) -> Value {
        self.last_row(&format!("{flags} --out home"), 0);
        self.write("table", self.seeds_and_secrets("home"));
        self.last_row(&format!("{flags} --out contest"), 0)
    }
}

#[test]
fn a_table_from_an_earlier_run_tells_no_secret() {
    let row = Sandbox::new().row_with_a_table(&format!("-r 3x4 {}", player("peek", "player-with-a-table")));
    assert_eq!(row["total"], Sandbox::new().last_row("-r 3x4 --summary-only", 0)["total"]);
}

#[test]
fn no_seed_comes_back_under_other_rules_or_for_another_player() {
    let sandbox = Sandbox::new();
    sandbox.last_row(&format!("-r 2x3,2x4 {} {} --out o", player("a", "player"), player("b", "player")), 0);
    let games = sandbox.seeds_and_secrets("o");
    assert_eq!(std::collections::HashSet::<&str>::from_iter(games.lines()).len(), 2 * (9 + 16));
}

#[test]
fn the_default_sample_cannot_be_learnt_by_heart() {
    let sandbox = Sandbox::new();
    sandbox.row_with_a_table(&format!("--sample 20 {}", player("rote", "player-by-heart")));
    let (table, secrets) = (sandbox.read("table"), sandbox.seeds_and_secrets("contest"));
    let is_known = |line: &&str| table.contains(&format!(" {}\n", &line[line.len() - 4..]));
    assert!(secrets.lines().filter(is_known).count() < 8);
}

#[test]
fn a_player_meets_its_sample_again_only_if_the_secret_seed_is_given() {
    let (sandbox, run) = (Sandbox::new(), "tournament -s knuth --sample 20 --player 'p=sh run.sh' --out o");
    sandbox.write("run.sh", format!("exec {}", program("player")));
    sandbox.output(run);
    sandbox.write("table", sandbox.seeds_and_secrets("o"));
    sandbox.write("run.sh", format!("exec {}", program("player-by-heart")));
    assert_contains(sandbox.run(&format!("{run} --resume --afresh p")).exits(2).stderr, "`--secret-seed`");
    assert_eq!(sandbox.seeds_and_secrets("o"), sandbox.read("table"));
    let recorded: Value = serde_json::from_str(&sandbox.read("o/run.json")).unwrap();
    let seed = recorded["settings"]["secret_seed"].as_str().unwrap();
    let ran = sandbox.run(&format!("{run} --resume --afresh p --secret-seed {seed}")).exits(0);
    assert_contains(ran.stderr, "p has changed");
}

#[test]
fn a_result_beyond_luck_is_suspect_and_ranks_last() {
    for (way, flags) in [("player-with-a-table", "-r 3x4"), ("player-by-heart", "--sample 20 -s optimal")] {
        let sandbox = Sandbox::new();
        let row = sandbox.row_with_a_table(&format!("{flags} --seed 1 {}", player("peek", way)));
        assert_eq!(row["basis"], "suspect");
        assert!(!sandbox.read("home/summary.csv").contains("suspect"));
        let ranking = squeezed(&sandbox.output("report contest"));
        assert_contains(&ranking, "Suspect, and so ranked last: peek.");
        assert!(!ranking.contains(" 1 peek ") && !ranking.contains("Only the luck"), "{ranking}");
        assert_contains(sandbox.read("contest/distribution.svg"), "Suspect (better than luck allows): peek.");
    }
}

#[test]
fn a_player_that_gives_up_games_to_win_them_later_is_suspect() {
    let row = Sandbox::new().last_row(&format!("-r 3x4 --jobs 4 --out o {}", player("again", "player-restarting")), 0);
    assert_eq!(row["basis"], "suspect");
}

#[test]
fn a_run_is_repeated_from_its_file_or_its_seed_and_keeps_its_key_out_of_the_report() {
    let (sandbox, run) =
        (Sandbox::new(), format!("tournament -s knuth --sample 12 {}", player("dice", "player-random")));
    sandbox.output(&format!("{run} --out first"));
    sandbox.output("tournament --config first/run.json --out again");
    assert_eq!(sandbox.seeds_and_secrets("again"), sandbox.seeds_and_secrets("first"));
    assert_eq!(sandbox.csv_files("again"), sandbox.csv_files("first"));
    let recorded: Value = serde_json::from_str(&sandbox.read("first/run.json")).unwrap();
    assert!(!sandbox.read("first/report.html").contains(recorded["settings"]["secret_seed"].as_str().unwrap()));
    for folder in ["a", "b"] {
        let ran = sandbox.run(&format!("{run} --seed 7 --out {folder}")).exits(0);
        assert_contains(ran.stderr, "an entrant that guesses the seed 7");
    }
    assert_eq!(sandbox.seeds_and_secrets("a"), sandbox.seeds_and_secrets("b"));
}

#[test]
fn shards_need_a_shared_seed_only_for_a_sample() {
    let (sandbox, run) =
        (Sandbox::new(), format!("tournament -r 3x4 -s random-consistent {}", player("dice", "player-random")));
    for shard in 1..=3 {
        sandbox.output(&format!("{run} --trials 2 --shard {shard}/3 --out s{shard}"));
    }
    sandbox.output("merge s1 s2 s3 --out merged");
    sandbox.output("tournament --config merged/run.json --out again");
    assert_eq!(sandbox.seeds_and_secrets("again"), sandbox.seeds_and_secrets("merged"));
    assert_eq!(sandbox.csv_files("again"), sandbox.csv_files("merged"));
    assert_contains(sandbox.run(&format!("{run} --sample 9 --shard 1/3 --out t")).exits(2).stderr, "`--secret-seed`");
}

#[test]
fn a_player_that_starts_afresh_meets_no_seed_again() {
    let (sandbox, run) = (Sandbox::new(), "tournament -r 1x20 --player 'p=sh player.sh' --out run --resume");
    // The file that it reads is no part of its code, so only its play shows the change.
    sandbox.write("player.sh", "for guess in $(cat \"$(echo order)\"); do echo $guess; read reply; done");
    let seeds_with = |order: &str, flags: &str| {
        sandbox.write("order", order);
        sandbox.output(&format!("{run} {flags}"));
        let seed = |line: &str| serde_json::from_str::<serde_json::Value>(line).unwrap()["seed"].as_u64().unwrap();
        Vec::from_iter(sandbox.read("run/transcripts.jsonl").lines().map(seed))
    };
    let first = seeds_with("A B C D E F G H I J K L M N O P Q R S T", "");
    let second = seeds_with("T S R Q P O N M L K J I H G F E D C B A", "--afresh p");
    assert!(first.len() == 20 && second.iter().all(|seed| !first.contains(seed)));
    sandbox.output("tournament --config run/run.json --out again");
    assert_contains(sandbox.read("again/transcripts.jsonl"), &format!("\"seed\":{},", second[0]));
}

#[test]
fn a_mended_program_does_not_meet_its_sample_again_unasked() {
    for (kind, way) in [("player", "player"), ("bot", "last")] {
        let sandbox = Sandbox::new();
        let run = format!("tournament -r 3x4 -s knuth --sample 20 --{kind} 'p=sh run.sh' --out o --resume");
        sandbox.write("run.sh", "exit 1");
        sandbox.run(&run).exits(1);
        sandbox.write("run.sh", format!("exec {}", program(way)));
        assert_contains(sandbox.run(&run).exits(2).stderr, "may have learnt this run's sample");
    }
}
