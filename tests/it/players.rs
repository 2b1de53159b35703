//! Players through the library.

use mastermind_lab::{
    Ending, Entrant, Error, ErrorKind, Game, Opener, Outcome, Player, Progress, Random, Result, Tournament,
};

use crate::common::*;

pub struct Playing<F>(pub F);

impl<F: Fn(&mut Game) -> Result<()> + Send + Sync> Player for Playing<F> {
    fn play(&self, game: &mut Game) -> Result<()> {
        self.0(game)
    }
}

/// Plays the candidate that `choose` picks by its index, given their number.
pub fn play_candidates(game: &mut Game, mut choose: impl FnMut(u32) -> u32) -> Result<()> {
    let (rules, mut candidates) = (game.rules(), game.rules().secrets()?);
    while !game.is_over() {
        let guess = candidates[choose(candidates.len() as u32) as usize];
        let reply = game.guess(guess)?;
        candidates.retain(|&secret| rules.score(guess, secret) == reply);
    }
    Ok(())
}

pub fn lowest() -> Entrant {
    Entrant::player("lowest", Playing(|game: &mut Game| play_candidates(game, |_| 0)))
}

/// It errs in every way, by its seed.
pub fn erratic(name: &str) -> Entrant {
    let play = |game: &mut Game| {
        let mut random = Random::new(game.seed());
        match random.below(6) {
            0 => return Err(Error::failed("no idea")),
            1 => drop(game.guess_text("=1+1")),
            2 => (0..game.guesses_left()).try_for_each(|_| game.guess(game.rules().secrets()?[0]).map(drop))?,
            _ => {}
        }
        play_candidates(game, |count| random.below(count))
    };
    Entrant::player(name, Playing(play))
}

fn outcome(rules_text: &str, player: impl Fn(&mut Game) -> Result<()> + Send + Sync + 'static) -> Outcome {
    only_outcome(
        &Tournament::new().with_rules(rules(rules_text)).with_entrant(Entrant::player("mine", Playing(player))),
    )
}

#[test]
fn a_twin_has_the_same_tree_under_every_feedback() {
    for feedback in FEEDBACK_KINDS {
        let text = format!("3x4:feedback={feedback}:limit=30");
        assert_eq!(lowest().tree(&rules(&text), 1).unwrap(), tree(&text, "first-consistent"));
    }
}

#[test]
fn a_panic_an_error_or_giving_up_loses_that_game_alone() {
    let outcome = outcome("1x5", |game| {
        for (turn, guess) in game.rules().secrets()?.into_iter().enumerate() {
            game.guess(guess)?;
            assert!(turn < 2, "tired");
        }
        Ok(())
    });
    let endings = Vec::from_iter(outcome.transcripts().iter().map(|game| (game.ending, game.cause.as_deref())));
    assert_eq!(endings[..3], [(Ending::Won, None); 3]);
    assert_eq!(endings[3..], [(Ending::Crash, Some("panicked: tired")); 2]);
    let summary = outcome.summary().unwrap();
    assert_eq!(
        (summary.total, summary.lost, summary.mean, summary.solved, summary.solved_ci95),
        (6, 2, 2.0, 0.6, None)
    );
    assert_eq!(outcome.difficulty().unwrap().hardest_first().map(|one| one.lost).collect::<Vec<_>>(), [1, 1, 0, 0, 0]);
}

#[test]
fn a_guess_that_breaks_a_hint_is_illegal_and_one_that_cannot_win_is_inconsistent() {
    let outcome = outcome("2x2:feedback=wordle:hard=yes:limit=3", |game| {
        ["11", "22", "22"].into_iter().for_each(|text| drop(game.guess_text(text)));
        Ok(())
    });
    let slips = outcome.transcripts().iter().map(|game| (game.attempts.len(), game.illegal(), game.ending));
    assert!(slips.eq([(1, 0, Ending::Won), (3, 2, Ending::Limit), (3, 2, Ending::Limit), (2, 0, Ending::Won)]));
    let stubborn = self::outcome("2x2:limit=3", |game| (0..3).try_for_each(|_| game.guess_text("11").map(drop)));
    assert_eq!(stubborn.summary().unwrap().inconsistent, Some(6));
}

#[test]
fn only_games_that_agree_on_every_secret_are_exact() {
    let basis = |tournament: Tournament| {
        only_outcome(&tournament.with_rules(rules("3x4"))).summary().unwrap().basis.to_string()
    };
    assert_eq!(basis(Tournament::new().with_entrant(lowest())), "exact");
    assert_eq!(basis(Tournament::new().with_entrant(lowest()).with_sample(63)), "estimate");
    assert_eq!(basis(Tournament::new().with_entrant(erratic("dice"))), "estimate");
    assert_eq!(erratic("dice").tree(&rules("3x4"), 1).unwrap_err().kind(), ErrorKind::Failed);
}

#[test]
fn the_intervals_of_a_player_cover_its_true_figures() {
    let tournament = Tournament::new().with_rules(rules("3x4")).with_entrant(erratic("dice")).with_jobs(1);
    let truth = only_outcome(&tournament.clone().with_trials(400).with_seed(0)).summary().unwrap();
    let summaries = Vec::from_iter(
        (1..=200).map(|seed| only_outcome(&tournament.clone().with_sample(30).with_seed(seed)).summary().unwrap()),
    );
    let covers =
        |interval: Option<(f64, f64)>, value: f64| interval.is_some_and(|(low, high)| (low..=high).contains(&value));
    assert!(summaries.iter().filter(|own| covers(own.ci95, truth.mean)).count() >= 180);
    assert!(summaries.iter().filter(|own| covers(own.solved_ci95, truth.solved)).count() >= 180);
}

#[test]
fn a_cancelled_game_is_no_loss_and_a_player_takes_no_opener() {
    let progress = Progress::new();
    let handle = progress.clone();
    let cancelling = Playing(move |game: &mut Game| {
        handle.cancel();
        play_candidates(game, |_| 0)
    });
    let run = Tournament::new().with_entrant(Entrant::player("mine", cancelling)).with_progress(&progress).run();
    assert_eq!(run.unwrap_err().kind(), ErrorKind::Cancelled);
    assert_contains(lowest().with_opener(Opener::Best).tree(&rules("2x2"), 1).unwrap_err(), "chooses its own opener");
}

#[cfg(feature = "charts")]
#[test]
fn no_table_or_chart_shows_the_mean_of_no_games() {
    let hopeless = Entrant::player("hopeless", Playing(|_: &mut Game| Ok(())));
    for entrants in
        [vec![hopeless.clone()], vec![hopeless.clone(), erratic("dice")], vec![entrant("optimal"), hopeless]]
    {
        let tournament = Tournament::new().with_rules(rules("3x3")).with_rules(rules("3x4")).with_sample(6);
        let folder = tempfile::tempdir().unwrap();
        let tournament = entrants.into_iter().fold(tournament, Tournament::with_entrant);
        let results = tournament.with_output(mastermind_lab::Output::new(folder.path())).run().unwrap();
        results.review(&Default::default()).unwrap().write(folder.path()).unwrap();
        for name in ["report.html", "ranking.md", "summary.csv", "secrets.csv", "head_to_head.csv", "regret.csv"] {
            assert!(!std::fs::read_to_string(folder.path().join(name)).unwrap().contains("NaN"), "{name}");
        }
        assert_eq!(results.contests().next().unwrap().ranking().last().unwrap().0.name(), "hopeless");
    }
}

#[test]
fn a_game_of_a_player_alone_is_that_of_the_first_trial() {
    let play = |game: &mut Game| {
        let mut random = Random::new(game.seed());
        play_candidates(game, |count| random.below(count))
    };
    let (board, dice) = (rules("3x3"), Entrant::player("dice", Playing(play)));
    let outcome = only_outcome(&Tournament::new().with_rules(board.clone()).with_entrant(dice.clone()).with_seed(5));
    assert_eq!(outcome.transcripts().len(), 27);
    for game in outcome.transcripts() {
        assert_eq!(dice.game(&board, game.secret, 5).unwrap(), Vec::from_iter(game.moves()));
    }
}
