//! Strategies that play by draws, through the library.

use mastermind_lab::{BuiltIn, Clues, Code, Entrant, Position, Remaining, Result, Strategy, Tournament};

use crate::common::*;

#[test]
fn every_strategy_that_needs_no_list_wins_on_a_large_board() {
    let names = BuiltIn::ALL.iter().map(BuiltIn::name).chain(["sum(n^2):pool=consistent", "max(n):ties=random"]);
    for name in names {
        let is_a_heuristic = !name.ends_with("-consistent") && !["genetic", "optimal"].contains(&name);
        let run = tournament("7x14", &format!("{name}{}", if is_a_heuristic { ":draws=300:effort=200" } else { "" }));
        match (run.with_sample(3).run(), name) {
            (Err(refusal), "optimal" | "first-consistent") => assert_contains(refusal, "needs a list of the codes"),
            (Err(refusal), "weighted-entropy" | "staged-entropy") => assert_contains(refusal, "give `weights="),
            (results, _) => {
                let summary = results.unwrap().outcomes()[0].summary().unwrap();
                assert_eq!((summary.secrets, summary.trials, summary.lost), (3, 1, 0), "{name}");
                assert!((5.0..11.0).contains(&summary.mean), "{name}: {}", summary.mean);
            }
        }
    }
}

#[test]
fn a_game_is_the_same_alone_and_on_any_number_of_threads() {
    // The last of them can be listed, but has so many codes that its candidates are drawn all the same.
    let boards =
        ["8x12", "9x13:repeats=no", "8x14:repeats=guesses", "9x8:feedback=black-only", "5x64", "7x11:repeats=no"];
    for board in boards {
        let strategy = "entropy:draws=200:effort=100";
        let games = |threads| {
            let outcome = only_outcome(&tournament(board, strategy).with_sample(3).with_seed(5).with_threads(threads));
            Vec::from_iter(outcome.transcripts().iter().map(|game| (game.secret, Vec::from_iter(game.moves()))))
        };
        let on_one = games(1);
        assert_eq!((on_one.len(), &on_one), (3, &games(3)), "{board}");
        let (secret, moves) = &on_one[0];
        assert_eq!(&entrant(strategy).game(&rules(board), *secret, 5).unwrap(), moves, "{board}");
    }
}

#[test]
fn draws_come_close_to_exact_entropy() {
    let exact = only_outcome(&tournament("5x8", "entropy").with_sample(1500)).summary().unwrap();
    let by_draws = only_outcome(&tournament("5x8", "entropy:draws=2000").with_sample(1500)).summary().unwrap();
    assert!((by_draws.mean - exact.mean).abs() < 0.07, "{} against {}", by_draws.mean, exact.mean);
    assert_eq!(by_draws.basis.to_string(), "estimate");
}

#[test]
fn draws_work_under_every_kind_of_feedback_and_on_words() {
    let boards = FEEDBACK_KINDS.map(|kind| rules(&format!("3x4:feedback={kind}")));
    for rules in boards.into_iter().chain([word_rules("wordle:hard=yes:limit=none", WORDS, "")]) {
        let run = Tournament::new().with_rules(rules.clone()).with_entrant(entrant("entropy:draws=5:effort=20"));
        let outcome = only_outcome(&run);
        assert_eq!(
            outcome.summary().map(|summary| summary.secrets.into()),
            Some(rules.secret_count()),
            "{:?}",
            outcome.failure()
        );
    }
}

#[test]
fn options_that_would_not_be_heeded_are_refused() {
    let refusal = |board, strategy| tournament(board, strategy).run().unwrap_err();
    assert_contains(refusal("4x6", "entropy:effort=5"), "add `draws=N`");
    assert_contains(refusal("8x12", "entropy:opener=best"), "needs a list of the codes");
    assert_contains(refusal("8x12:feedback=wordle", "entropy"), "`standard` or `black-only` feedback");
    let with_a_prior = rules("3x3").with_prior_text("111,5\n123,1").unwrap().0;
    assert_contains(entrant("entropy:draws=5").tree(&with_a_prior, 1).unwrap_err(), "would ignore the prior");
}

/// Plays the first candidate that it is shown, and reports the turn as its cost.
struct Counting;

impl Strategy for Counting {
    fn guess(&self, position: &Position) -> Result<Code> {
        position.add_cost(position.turn() as u64);
        let candidates = position.candidates();
        let fits = |code: &Code| position.history().iter().all(|m| position.rules().score(m.guess, *code) == m.reply);
        assert!(candidates.iter().all(fits) && candidates.len() as f64 == position.remaining().count().min(4000.0));
        Ok(candidates[0])
    }

    fn is_played_game_by_game(&self) -> bool {
        true
    }
}

#[test]
fn a_strategy_of_your_own_sees_draws_and_reports_its_cost() {
    for board in ["3x4", "7x14"] {
        let run = Tournament::new().with_rules(rules(board)).with_entrant(Entrant::new("mine", Counting));
        let outcome = only_outcome(&run.with_sample(4).with_seed(1));
        assert_eq!(outcome.failure(), None);
        let costs = outcome.transcripts().iter().map(|game| (1..=game.attempts.len() as u64).sum::<u64>());
        assert_eq!(outcome.summary().unwrap().cost, Some(costs.sum::<u64>() as f64 / 4.0));
    }
}

#[test]
fn a_strategy_that_never_finishes_fails_alone() {
    struct Stubborn;
    impl Strategy for Stubborn {
        fn guess(&self, position: &Position) -> Result<Code> {
            position.rules().code(&[0; 8])
        }
    }
    let run = Tournament::new().with_rules(rules("8x12")).with_entrant(Entrant::new("stubborn", Stubborn));
    assert_contains(only_outcome(&run.with_sample(2).with_seed(1)).failure().unwrap(), "never finishes");
}

#[test]
fn genetic_plays_only_candidates_and_is_near_its_published_mean() {
    let outcome = only_outcome(&tournament("4x6", "genetic").with_sample(300));
    let summary = outcome.summary().unwrap();
    assert!(outcome.transcripts().iter().all(|game| game.inconsistent(outcome.rules()) == 0));
    assert!(summary.ci95.is_some_and(|(low, high)| (low..high).contains(&4.39)), "{:?}", summary.ci95);
    assert!(summary.cost.is_some_and(|evaluations| evaluations > 150.0));
}

#[test]
fn clues_with_holes_and_unknowns_leave_what_they_leave_on_a_listed_board() {
    // The first clue rules out the eight colors that only the larger board has.
    let left = |board: &str, ruling_out: &[&str]| {
        let mut clues = Clues::new(&rules(board)).unwrap();
        let rest = ["AABBCCDD 2 4", "AB_DAB_D 3 2", "A?CDDCBA 2 4", "ABCDABCD ? 3", "DDAACCBB 1 ?"];
        ruling_out.iter().chain(&rest).for_each(|clue| clues.add(clue).unwrap());
        (
            clues.remaining().unwrap(),
            Vec::from_iter(clues.candidates().unwrap().iter().map(|&code| clues.rules().format(code))),
        )
    };
    let (remaining, listed) = left("8x4:symbols=A-D", &[]);
    assert_eq!(left("8x12", &["EFGHIJKL 0 0"]), (remaining, listed));
    assert!(matches!(remaining, Remaining::Exact(2..)));
}

#[test]
fn a_tight_clue_is_settled_although_some_of_it_is_unknown() {
    let remaining = |board: &str, text: &str| {
        let mut clues = Clues::new(&rules(board)).unwrap();
        clues.add_text(text).unwrap();
        clues.remaining().unwrap()
    };
    assert_eq!(remaining("8x12", "AAB?CCDD 1 2\nAAB?CCDD 5 2"), Remaining::Exact(0));
    // The unknown peg is exact, or else all the others are.
    assert_eq!(remaining("16x6:feedback=black-only", "111122223333444? 15"), Remaining::Exact(6 + 15 * 5 * 6));
    assert!(remaining("16x6", "1111222233334444 ? 16").count() > 1e5);
}

#[test]
fn many_trials_of_a_whole_board_narrow_the_interval_of_games_played_by_themselves() {
    let error =
        |trials| only_outcome(&tournament("3x3", "genetic").with_trials(trials)).summary().unwrap().standard_error;
    assert!(error(100).unwrap() < error(1).unwrap() / 5.0);
}
