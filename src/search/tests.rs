//! The search must find one tree at every instruction set of this processor, with a reply matrix and without, and
//! with the engine's help and without.

use super::{Budget, Search, SearchOptions};
use crate::engine::{Board, Known, Tuning};
use crate::game::Rules;
use crate::support::Progress;
use crate::tree::Tree;

fn search(rules: &Rules, options: &SearchOptions, tuning: Tuning, megabytes: u32) -> Tree {
    let mut board = Board::new(rules).unwrap();
    board.tuning = tuning;
    let (secrets, budget, progress) = (rules.secrets().unwrap(), Budget::new(Some(megabytes), 0), Progress::new());
    Search { is_alone: true, ..Search::new(&board, (Known::default(), &secrets), options, &budget, &progress) }
        .run()
        .unwrap()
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

/// These have positions that are large enough for the sifter, which runs only with the engine's help.
#[test]
fn sifting_loses_no_guess() {
    for (rules, depth) in [("4x5", 5), ("5x4", 5), ("3x8", 6), ("4x5:feedback=presence", 6), ("4x7:repeats=no", 6)] {
        let (rules, mut unaided): (Rules, _) = (rules.parse().unwrap(), Tuning::default());
        unaided.look_ahead_from_pairs = usize::MAX;
        for options in [SearchOptions::new(), SearchOptions::new().with_depth(depth)] {
            let sifted = search(&rules, &options, Tuning::default().without_thresholds(), 2048);
            assert_eq!(sifted, search(&rules, &options, unaided, 2048), "{rules} {options:?}");
        }
    }
}

/// The two rule sets have the same codes, so only the rules themselves can keep their keys apart.
#[test]
fn a_journal_of_other_feedback_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (journal, options) = (folder.path().join("journal"), SearchOptions::new());
    for rules in ["3x4:feedback=black-only", "3x4"].map(|text| text.parse::<Rules>().unwrap()) {
        let (board, secrets) = (Board::new(&rules).unwrap(), rules.secrets().unwrap());
        let (budget, progress) = (Budget::new(Some(32), 0), Progress::new());
        let alone = Search {
            is_alone: true,
            ..Search::new(&board, (Known::default(), &secrets), &options, &budget, &progress)
        };
        assert_eq!(Search { journal: Some(&journal), ..alone }.run().unwrap(), alone.run().unwrap());
    }
}
