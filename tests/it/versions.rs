//! Entrants that change, and what they may know, through the library.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use mastermind_lab::{Code, Entrant, Error, Game, Output, Position, Progress, Result, Results, Strategy, Tournament};

use crate::common::*;
use crate::players::{Playing, play_candidates};

/// On a board of one peg it tries the colors in order, unless its function has another guess. It is played game by game.
struct InOrder(fn(&Position) -> Option<Result<Code>>);

impl Strategy for InOrder {
    fn guess(&self, position: &Position) -> Result<Code> {
        self.0(position).unwrap_or(Ok(position.candidates()[0]))
    }

    fn is_played_game_by_game(&self) -> bool {
        true
    }
}

fn in_order(exception: fn(&Position) -> Option<Result<Code>>) -> Tournament {
    Tournament::new().with_rules(rules("1x64")).with_entrant(Entrant::new("mine", InOrder(exception)))
}

/// Of the 64 games, this changes only the two longest.
fn last_two_exchanged(position: &Position) -> Option<Result<Code>> {
    (position.candidates().len() == 2).then(|| Ok(position.candidates()[1]))
}

fn notices(run: Tournament) -> String {
    let progress = Progress::new();
    run.with_progress(&progress).run().unwrap();
    progress.take_notices().join("\n")
}

fn resumed(run: Tournament, folder: &Path) -> Tournament {
    let mut charts = mastermind_lab::ChartOptions::default();
    charts.charts = vec!["none".to_owned()];
    run.with_charts(charts).with_output(Output::new(folder).resuming())
}

#[test]
fn a_change_to_two_games_of_a_strategy_is_noticed_on_resuming() {
    let fails = |position: &Position| (position.candidates().len() == 2).then(|| Err(Error::failed("no idea")));
    for change in [last_two_exchanged, fails] {
        let folder = tempfile::tempdir().unwrap();
        let resume = |exception| notices(resumed(in_order(exception), folder.path()));
        resume(|_| None);
        assert_contains(resume(|_| None), "is finished already");
        assert_contains(resume(change), "mine has changed in the guesses that it makes");
    }
}

#[test]
fn a_small_change_to_a_strategy_is_noticed_in_shards() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["1", "2"].map(|name| folder.path().join(name));
    let play = |exception, shard: &str, folder: &Path| {
        let output = Output::new(folder).resuming().with_shard(shard.parse().unwrap());
        notices(in_order(exception).with_seed(1).with_output(output))
    };
    // This changes the eight longest games, none of which is among a player's test games.
    let changed = |position: &Position| (position.candidates().len() == 8).then(|| Ok(position.candidates()[1]));
    play(|_| None, "1/2", &first);
    play(changed, "2/2", &second);
    assert_contains(Results::merge(&[&first, &second]).unwrap_err(), "two versions of `mine`");
    assert_contains(play(changed, "1/2", &first), "mine has changed");
    Results::merge(&[&first, &second]).unwrap();
}

#[test]
fn a_changed_strategy_meets_the_default_sample_of_a_large_board_only_by_consent() {
    struct Failing;
    impl Strategy for Failing {
        fn guess(&self, _: &Position) -> Result<Code> {
            Err(Error::failed("no idea"))
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let version = |number: &str, secret_seed: Option<&str>| {
        let mut settings = mastermind_lab::front_end::Experiment::default();
        settings.secret_seed = secret_seed.map(str::to_owned);
        let entrants = vec![Entrant::new("mine", Failing).with_definition(number)];
        let run = Tournament::from_parts(&settings, vec![rules("8x12")], entrants, &Progress::new());
        resumed(run.unwrap(), folder.path())
    };
    version("1", Some("key")).run().unwrap();
    version("1", None).run().unwrap();
    assert_contains(version("2", None).run().unwrap_err(), "may have learnt this run's sample");
    assert_contains(notices(version("2", Some("key"))), "mine meets the sample that its earlier version met");
}

#[test]
fn a_small_seed_gets_a_warning_wherever_it_could_give_a_secret_away() {
    let warns = |run: Tournament, seed| notices(run.with_seed(seed)).contains("guesses the seed");
    let of_a_player = Tournament::new().with_rules(rules("2x2")).with_entrant(crate::players::lowest());
    assert!(warns(in_order(|_| None), 7) && warns(of_a_player, 7));
    assert!(!warns(in_order(|_| None), u64::MAX) && !warns(tournament("3x3", "genetic").with_sample(3), 7));
}

#[test]
fn a_player_whose_games_cannot_show_a_change_keeps_them_and_gets_a_warning() {
    let play = |game: &mut Game| play_candidates(game, |count| RandomState::new().hash_one(0) as u32 % count);
    let folder = tempfile::tempdir().unwrap();
    let run = Tournament::new().with_rules(rules("3x4")).with_entrant(Entrant::player("dice", Playing(play)));
    notices(resumed(run.clone(), folder.path()));
    let again = notices(resumed(run, folder.path()));
    assert_contains(&again, "warning: dice does not repeat its games");
    assert_contains(&again, "is finished already");
}
