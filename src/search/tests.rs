//! The search must find the total of a plain exhaustive search, and one tree at every instruction set of this processor
//! and without any one of its fast paths.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::bounds::least_total;
use super::table::Branching;
use super::{Budget, Record, Search, SearchOptions};
use crate::engine::{Board, FastPath, Known, Pool, Tuning};
use crate::game::{Code, Feedback, Move, Rules};
use crate::proof::{Bound, Checker, Subproblem, Terms};
use crate::support::{ErrorKind, Progress, Random, Result};
use crate::tree::{Shard, Tree};

fn try_search(rules: &Rules, options: &SearchOptions, tuning: Tuning, megabytes: u32) -> Result<Tree> {
    let mut board = Board::new(rules).unwrap();
    board.tuning = tuning;
    let (secrets, budget, progress) = (rules.secrets().unwrap(), Budget::new(Some(megabytes), 0), Progress::new());
    Search { is_alone: true, ..Search::new(&board, Known::default(), &secrets, options, &budget, &progress) }.run()
}

fn search(rules: &Rules, options: &SearchOptions, tuning: Tuning, megabytes: u32) -> Tree {
    try_search(rules, options, tuning, megabytes).unwrap()
}

/// The lowest total by trying every guess everywhere, with no bounds, symmetry or order. A set has a bit a secret.
struct Exhaustive {
    /// For each guess, the secret that it is, and the other secrets by their replies.
    guesses: Vec<(u128, Vec<u128>)>,
    pool: Pool,
    known: FxHashMap<(u128, u32), Option<u64>>,
}

impl Exhaustive {
    fn new(rules: &Rules, pool: Pool) -> Self {
        let secrets = rules.secrets().unwrap();
        let parts_of = |guess| {
            let mut parts = BTreeMap::new();
            secrets
                .iter()
                .enumerate()
                .for_each(|(bit, &code)| *parts.entry(rules.score(guess, code)).or_default() |= 1 << bit);
            (parts.remove(&rules.score(guess, guess)).unwrap_or(0), parts.into_values().collect())
        };
        Self {
            guesses: rules.guesses().unwrap().into_iter().map(parts_of).collect(),
            pool,
            known: FxHashMap::default(),
        }
    }

    fn total(&mut self, set: u128, depth: u32) -> Option<u64> {
        let key = (set, depth.min(set.count_ones()));
        if set == 0 || depth == 0 {
            return (set == 0).then_some(0);
        }
        if let Some(&total) = self.known.get(&key) {
            return total;
        }
        let total = (0..self.guesses.len()).filter_map(|guess| self.total_after(guess, set, depth)).min();
        self.known.insert(key, total);
        total
    }

    fn branching(&self, set: u128) -> Branching {
        self.guesses.iter().fold(Branching { parts: 0, score: 0 }, |most, (winner, others)| {
            let parts = others.iter().filter(|&part| part & set != 0).count() as u32;
            Branching { parts: most.parts.max(parts), score: most.score.max(parts + 2 * (winner & set).count_ones()) }
        })
    }

    fn of_subproblem(&mut self, rules: &Rules, Subproblem { depth, history, guess }: &Subproblem) -> Option<u64> {
        let fits = |secret: Code| history.iter().all(|played| rules.score(played.guess, secret) == played.reply);
        let set =
            rules.secrets().unwrap().into_iter().zip(0..).map(|(secret, bit)| u128::from(fits(secret)) << bit).sum();
        let depth = depth.map_or(u32::MAX, |depth| depth - history.len() as u32);
        match guess {
            Some(guess) => self.total_after(rules.guess_space().rank(*guess) as usize, set, depth),
            None => self.total(set, depth),
        }
    }

    fn total_after(&mut self, guess: usize, set: u128, depth: u32) -> Option<u64> {
        (self.pool == Pool::All || self.guesses[guess].0 & set != 0).then_some(())?;
        (0..self.guesses[guess].1.len()).try_fold(u64::from(set.count_ones()), |total, reply| {
            let part = self.guesses[guess].1[reply] & set;
            (part != set).then_some(())?;
            Some(total + self.total(part, depth - 1)?)
        })
    }
}

/// Compares the search with the exhaustive one at each depth, with no total to beat and with the two tightest.
fn check_against_exhaustive(rules: &Rules, pool: Pool, depths: &[Option<u32>], tunings: &[Tuning]) {
    let mut exhaustive = Exhaustive::new(rules, pool);
    for &depth in depths {
        let expected = exhaustive.total(u128::MAX >> (128 - rules.secret_count()), depth.unwrap_or(u32::MAX));
        let options = depth.into_iter().fold(SearchOptions::new().with_pool(pool), SearchOptions::with_depth);
        for &tuning in tunings {
            let total = |options: &SearchOptions| match try_search(rules, options, tuning, 64) {
                Ok(tree) => {
                    assert!(depth.is_none_or(|depth| tree.distribution().len() <= depth as usize));
                    Some(tree.total())
                }
                Err(error) => {
                    assert_eq!(error.kind(), ErrorKind::Impossible, "{error}");
                    None
                }
            };
            assert_eq!(total(&options), expected, "{rules} {options:?} {tuning:?}");
            if let Some(optimum) = expected {
                let under = [optimum + 1, optimum].map(|under| total(&options.clone().with_total_under(under)));
                assert_eq!(under, [expected, None], "{rules} {options:?} {tuning:?}");
            }
        }
    }
}

#[test]
fn it_agrees_with_plain_exhaustive_search() {
    let tunings = [Tuning::default()];
    let depths = [None, Some(5), Some(4), Some(3), Some(2), Some(1)];
    for board in ["1x4", "2x3", "2x5", "3x3", "4x2", "5x2", "3x4:repeats=no", "3x4:repeats=guesses", "3x4", "6x2"] {
        for (_, kind) in Feedback::NAMES {
            let rules = board.parse::<Rules>().unwrap().with_feedback(kind);
            for pool in [Pool::All, Pool::Consistent] {
                check_against_exhaustive(&rules, pool, &depths, &tunings);
            }
        }
    }
}

/// The solver bounds a part by the branching of any set that holds it, so the subsets here are of every size.
#[test]
fn the_branching_of_a_set_bounds_the_totals_of_its_subsets() {
    let (mut random, mut raised_by_the_score) = (Random::new(1), 0);
    for board in ["2x5", "3x3", "4x2", "3x4:repeats=no", "3x4:repeats=guesses"] {
        for (_, kind) in Feedback::NAMES {
            let rules = board.parse::<Rules>().unwrap().with_feedback(kind);
            let (mut exhaustive, all) = (Exhaustive::new(&rules, Pool::All), u128::MAX >> (128 - rules.secret_count()));
            assert!(exhaustive.branching(all).parts <= rules.reply_ids().most_parts(), "{rules}");
            for _ in 0..20 {
                let mut subset = all & u128::from(random.below(u32::MAX));
                let branching = exhaustive.branching(subset);
                while subset != 0 {
                    let size = subset.count_ones() as usize;
                    for depth in [2, 3, u32::MAX] {
                        let total = exhaustive.total(subset, depth).unwrap_or(u64::MAX);
                        assert!(least_total(size, branching, depth) <= total, "{rules} {subset:b} {depth}");
                    }
                    let [with, without] =
                        [branching, Branching::of_parts(branching.parts)].map(|own| least_total(size, own, u32::MAX));
                    raised_by_the_score += u32::from(with > without);
                    subset &= subset - 1;
                }
            }
        }
    }
    assert!(raised_by_the_score > 100);
    assert_eq!(Rules::default().reply_ids().most_parts(), 13);
}

/// The engine and the filter by small parts rule out guesses only from 41 candidates on, and only under a cutoff. A total
/// to beat gives the first position one.
/// These boards also have positions that threads share, and parts that are tightened.
#[test]
fn so_does_every_fast_path() {
    let eager = Tuning::default().without_thresholds();
    let without_each = Vec::from_iter(FastPath::NAMES.iter().map(|&(_, path)| eager.without(path)));
    for rules in ["4x3", "2x9", "3x4", "4x3:feedback=presence", "3x5:repeats=no"] {
        let tunings = [&[eager][..], &without_each].concat();
        check_against_exhaustive(&rules.parse().unwrap(), Pool::All, &[None, Some(5), Some(4)], &tunings);
    }
}

/// The first boards have 15, 21 and 28 kinds of reply, which take two, three and four vectors of bits; the last 81.
#[test]
fn every_instruction_set_finds_the_same_tree() {
    for (rules, published) in [
        ("4x4", Some(905)),
        ("5x3", Some(816)),
        ("6x2", Some(224)),
        ("3x6:repeats=guesses:feedback=presence", None),
        ("4x6:repeats=no", Some(1446)),
        ("4x3:feedback=wordle", None),
        ("4x4:feedback=wordle:hard=yes", None),
    ] {
        let (rules, options): (Rules, _) = (rules.parse().unwrap(), SearchOptions::new());
        let expected = search(&rules, &options, Tuning::default(), 2048);
        assert!(published.is_none_or(|total| total == expected.total()), "{rules}");
        for tuning in Tuning::at_every_level().into_iter().flat_map(|tuning| [tuning, tuning.without_thresholds()]) {
            for megabytes in [0, 2048] {
                assert_eq!(search(&rules, &options, tuning, megabytes), expected, "{rules} {tuning:?} {megabytes}");
            }
        }
    }
}

/// These have positions that are large enough for the filter by small parts, which runs only with the engine's help.
#[test]
fn looking_ahead_and_filtering_lose_no_guess() {
    for (rules, depth) in [("4x5", 5), ("5x4", 5), ("3x8", 6), ("4x5:feedback=presence", 6), ("4x7:repeats=no", 6)] {
        let (rules, unaided): (Rules, _) = (rules.parse().unwrap(), Tuning::default().without(FastPath::LookAhead));
        for options in [SearchOptions::new(), SearchOptions::new().with_depth(depth)] {
            let filtered = search(&rules, &options, Tuning::default().without_thresholds(), 2048);
            assert_eq!(filtered, search(&rules, &options, unaided, 2048), "{rules} {options:?}");
        }
    }
}

/// After one move, these boards have positions on both sides of what the depth allows, with parts that are large enough for
/// the engine to list their guesses.
#[test]
fn the_depth_test_rules_out_only_what_is_impossible() {
    let (options, budget, progress) = (SearchOptions::new().with_depth(5), Budget::new(Some(64), 0), Progress::new());
    let mut verdicts = Vec::new();
    for (rules, opener) in [("4x7", "1123"), ("4x7", "1122"), ("5x5", "11122"), ("3x9", "123")] {
        let rules: Rules = rules.parse().unwrap();
        let (guess, secrets) = (rules.parse_guess(opener).unwrap(), rules.secrets().unwrap());
        for reply in BTreeSet::from_iter(secrets.iter().map(|&secret| rules.score(guess, secret))) {
            let left = Vec::from_iter(secrets.iter().copied().filter(|&secret| rules.score(guess, secret) == reply));
            let known = Known { moves: &[Move { guess, reply }], ..Known::default() };
            let [tested, untested] =
                [Tuning::default(), Tuning::default().without(FastPath::DepthTest)].map(|tuning| {
                    let mut board = Board::new(&rules).unwrap();
                    board.tuning = tuning.without_thresholds();
                    let tree = Search::new(&board, known, &left, &options, &budget, &progress).run();
                    tree.map_err(|error| assert_eq!(error.kind(), ErrorKind::Impossible))
                });
            assert_eq!(tested, untested, "{rules} {opener}={reply}");
            verdicts.extend((left.len() > 200).then_some(tested.is_ok()));
        }
    }
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
}

/// The tree of a search that starts from a record, unless it is impossible.
fn search_with(record: &Record, rules: &Rules, options: &SearchOptions, shard: Option<Shard>) -> Option<Tree> {
    let mut board = Board::new(rules).unwrap();
    board.tuning = board.tuning.without_thresholds();
    let (secrets, budget, progress) = (rules.secrets().unwrap(), Budget::new(Some(32), 0), Progress::new());
    let search = Search::new(&board, Known::default(), &secrets, options, &budget, &progress);
    let search = Search { is_alone: true, record: Some(record), ..search };
    let Some(shard) = shard else {
        return search.run().inspect_err(|error| assert_eq!(error.kind(), ErrorKind::Impossible)).ok();
    };
    search.prove_share(shard).unwrap();
    None
}

/// Without thresholds every position is split, so the checker meets every kind of symmetry that the search uses.
#[test]
fn every_row_of_a_proof_holds_and_no_guess_is_left_out() {
    for board in ["2x5", "3x3", "4x2", "3x4:repeats=no", "3x4:repeats=guesses"] {
        for ((_, kind), (pool, depth)) in Feedback::NAMES.into_iter().flat_map(|kind| {
            [(Pool::All, None), (Pool::All, Some(4)), (Pool::Consistent, Some(5))].map(|options| (kind, options))
        }) {
            let (rules, record) = (board.parse::<Rules>().unwrap().with_feedback(kind), Record::default());
            let options = depth.into_iter().fold(SearchOptions::new().with_pool(pool), SearchOptions::with_depth);
            search_with(&record, &rules, &options, None);
            let (proof, progress) = (record.take_rows().proof, Progress::new());
            let terms = Terms { rules: &rules, openers: None, plays_candidates: pool == Pool::Consistent };
            assert!(!Checker::new(terms, &proof, &progress).unwrap().openers(depth).unwrap().is_empty());

            let mut exhaustive = Exhaustive::new(&rules, pool);
            for row in &proof {
                let total = exhaustive.of_subproblem(&rules, &row.subproblem).map_or(Bound::Impossible, Bound::Exactly);
                assert!(
                    row.bound == total || !row.bound.is_settled() && row.bound.least() <= total.least(),
                    "{rules} {row:?}"
                );
            }
        }
    }
}

#[test]
fn the_rows_of_shards_settle_the_search_and_give_its_own_proof() {
    let (rules, options): (Rules, _) = ("4x4".parse().unwrap(), SearchOptions::new());
    for options in [options.clone(), options.clone().with_least_depth(), options.with_total_under(890)] {
        let whole = Record::default();
        let (tree, mut proven) = (search_with(&whole, &rules, &options, None), Vec::new());
        for number in 1..=7 {
            let share = Record::default();
            search_with(&share, &rules, &options, Some(Shard { number, count: 7 }));
            proven.extend(share.take_rows().proven);
        }
        let merged = Record::new(None, proven.clone());
        assert_eq!(search_with(&merged, &rules, &options, None), tree);
        let (merged, whole) = (merged.take_rows(), whole.take_rows());
        assert_eq!(merged.proof, whole.proof);
        let of_guesses = || merged.proven.iter().filter(|row| row.subproblem.guess.is_some());
        assert!(10 * of_guesses().filter(|row| !proven.contains(row)).count() < of_guesses().count(), "{options:?}");
    }
}

#[test]
fn a_log_serves_only_a_search_with_its_rules_and_options_and_only_while_it_is_whole() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    // Tells whether the search had to add any row.
    let searches = |rules: &str, options: SearchOptions, total: u64| {
        let before = std::fs::read(&log).unwrap_or_default();
        let tree = search_with(&Record::new(Some(log.clone()), Vec::new()), &rules.parse().unwrap(), &options, None);
        assert_eq!(tree.map(|tree| tree.total()), Some(total));
        std::fs::read(&log).unwrap() != before
    };
    assert!(searches("3x4", SearchOptions::new(), 206));
    assert!(!searches("3x4", SearchOptions::new(), 206));
    assert!(searches("3x4", SearchOptions::new().with_width(1000), 206));
    let other: Rules = "3x4:feedback=presence".parse().unwrap();
    let total = search(&other, &SearchOptions::new(), Tuning::default(), 32).total();
    assert!(searches("3x4:feedback=presence", SearchOptions::new(), total));
    std::fs::write(&log, std::fs::read_to_string(&log).unwrap().replace("\"bound\":", "\"bound\":9")).unwrap();
    assert!(searches("3x4", SearchOptions::new(), 206));
}
