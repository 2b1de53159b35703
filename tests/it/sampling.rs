//! Trials, samples and their intervals.

use mastermind_lab::{Basis, Random, Tournament};

use crate::common::*;

#[test]
fn the_random_numbers_are_pinned() {
    let mut random = Random::new(1);
    assert_eq!([(); 4].map(|()| random.below(1_000_000)), [811_612, 747_104, 100_150, 746_216]);
    assert_eq!(tree("4x6", "random-consistent").total(), 6113);
}

/// The share of 400 seeds whose interval holds `mean`.
fn coverage(tournament: &Tournament, mean: f64) -> f64 {
    let interval = |seed| only_outcome(&tournament.clone().with_seed(seed)).summary().unwrap().ci95.unwrap();
    (0..400).map(interval).filter(|&(low, high)| (low..=high).contains(&mean)).count() as f64 / 400.0
}

/// The means of `random-consistent` come from enumerating every game that it can play.
#[test]
fn intervals_cover_the_exact_mean_about_95_times_in_100() {
    let random = |rules, trials| tournament(rules, "random-consistent").with_trials(trials);
    for (tournament, mean) in [
        (random("3x4", 200), 3.366_974_9),
        (random("3x6", 100), 4.246_845_6),
        (random("4x4", 100), 3.749_416_1),
        (random("4x6", 40), 4.643_523_3),
        (random("4x6", 30).with_sample(100), 4.643_523_3),
        (tournament("4x6", "first-consistent").with_sample(700), 7471.0 / 1296.0),
    ] {
        let coverage = coverage(&tournament, mean);
        assert!((0.92..=0.98).contains(&coverage), "{coverage} for a mean of {mean}");
    }
}

#[test]
fn a_sample_is_the_same_for_every_entrant_and_plays_the_same_games() {
    let results = tournament("4x7", "knuth").with_entrant(entrant("entropy")).with_sample(30).run().unwrap();
    let mut samples = Vec::new();
    for outcome in results.outcomes() {
        let (summary, whole) = (outcome.summary().unwrap(), tree("4x7", outcome.name()));
        assert_eq!((summary.secrets, summary.basis, summary.ci95.is_some()), (30, Basis::Estimate, true));
        let secrets: Vec<_> = outcome.tree().unwrap().games().map(|game| *game.last().unwrap()).collect();
        assert!(secrets.iter().all(|&secret| outcome.tree().unwrap().game(secret) == whole.game(secret)));
        samples.push(secrets);
    }
    assert_eq!(samples[0], samples[1]);
}

#[test]
fn a_sample_of_everything_is_exact() {
    let summary = only_outcome(&tournament("4x6", "knuth").with_sample(5000)).summary().unwrap();
    assert_eq!((summary.total, summary.basis, summary.ci95), (5801, Basis::Exact, None));
}

#[test]
fn random_ties_are_uniform_over_symmetric_guesses() {
    let (rules, mut counts) = (rules("1x4"), [0; 4]);
    for seed in 0..400 {
        counts[usize::from(entrant("knuth:ties=random").tree(&rules, seed).unwrap().root().guess().pegs()[0])] += 1;
    }
    assert!(counts.iter().all(|count| (70..130).contains(count)), "{counts:?}");
}
