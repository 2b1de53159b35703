//! Computed results against figures from elsewhere.

use crate::common::*;

/// The figures come from an independent brute-force program, and those for 6x6 from github.com/mikemag/Mastermind.
#[test]
fn every_reference_total_is_met_exactly() {
    for line in include_str!("../data/totals.csv").lines().skip(1) {
        let [rules, strategy, total, max, distribution] = line.split(',').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let tree = tree(rules, strategy);
        let measured: Vec<String> = tree.distribution().iter().map(u64::to_string).collect();
        assert_eq!((tree.total().to_string(), measured.len().to_string()), (total.into(), max.into()), "{line}");
        assert!(distribution.is_empty() || distribution == measured.join(" "), "{line}");
    }
}

/// The named ones are published, and an independent brute-force program gives all of them.
#[test]
fn the_literature_and_formulas_meet_their_totals() {
    for (strategy, total, worst) in [
        ("leximax", 5778, 5),
        ("larmouth", 5719, 6),
        ("weighted-entropy", 5646, 5),
        ("staged-entropy", 5636, 6),
        ("sum(n^3)", 5725, 5),
        ("sum(n*sqrt(n))", 5681, 6),
        ("sum(n^2*(8-exact)-turn*win)", 5715, 5),
        ("max(n*(4+misplaced))", 6097, 6),
    ] {
        let tree = tree("4x6", strategy);
        assert_eq!((tree.total(), tree.distribution().len()), (total, worst), "{strategy}");
    }
}

#[test]
fn a_shortlist_of_all_finds_the_best_opener_of_all() {
    for (strategy, total, opener) in
        [("first-consistent", 6021, "5463"), ("knuth", 5777, "1426"), ("most-parts", 5658, "1126")]
    {
        let tree = tree("4x6", &format!("{strategy}:opener=best:shortlist=all"));
        assert_eq!((tree.total(), tree.rules().format(tree.root().guess())), (total, opener.into()), "{strategy}");
    }
}

#[test]
fn a_shortlist_holds_the_openers_of_lowest_cost() {
    let each = tournament("4x6", "knuth:opener=each:shortlist=3:name=k").run().unwrap();
    let names: Vec<&str> = each.outcomes().iter().map(|outcome| outcome.name()).collect();
    assert_eq!(names, ["k:opener=1122", "k:opener=1133", "k:opener=1144"]);
}

#[test]
fn an_opener_that_is_shortlisted_and_also_named_plays_once() {
    for opener in ["RRGG", "rrgg"] {
        let each = tournament("4x6:symbols=RGBYOP", "knuth:opener=each:shortlist=2");
        let results = each.with_entrant(entrant(&format!("knuth:opener={opener}"))).run().unwrap();
        let names: Vec<&str> = results.outcomes().iter().map(|outcome| outcome.name()).collect();
        assert_eq!(names, ["knuth:opener=RRBB", &format!("knuth:opener={opener}")]);
    }
}

/// As Goddard and arfst23 give them.
#[test]
fn the_least_worst_cases_are_the_published_ones() {
    for (board, worst) in [("3x3", 4), ("4x4", 4), ("4x5", 5), ("4x6", 5), ("4x7", 6)] {
        let least = tree(board, "optimal:depth=least");
        assert_eq!(least.distribution().len(), worst, "{board}");
        assert_eq!(least.total(), tree(board, &format!("optimal:depth={worst}")).total(), "{board}");
    }
}

#[test]
fn knuth_plays_the_published_games() {
    for (rules_text, expected) in [
        ("4x6", "1122 1344 3526 1462 3632"),
        ("4x6", "1122 1213 1221"),
        ("4x6", "1122 2344 1335 2343 2354"),
        ("4x6", "1122 1223 1114 1125 1126"),
        ("4x6:symbols=0-5", "0011 2234 5535 4545 5445"),
    ] {
        let rules = rules(rules_text);
        let secret = rules.parse_secret(expected.rsplit(' ').next().unwrap()).unwrap();
        let game = entrant("knuth").game(&rules, secret, 1).unwrap();
        assert_eq!(game.iter().map(|played| rules.format(played.guess)).collect::<Vec<_>>().join(" "), expected);
    }
}

#[test]
fn the_lowest_code_tie_rule_stays_within_five() {
    let tree = tree("4x6", "knuth:ties=lowest");
    assert_eq!((tree.total(), tree.distribution().len()), (6169, 5));
}

#[test]
fn equal_entropies_tie_exactly() {
    let tree = tree("4x6", "entropy");
    let game = tree.game(tree.rules().parse_secret("1243").unwrap()).unwrap();
    assert_eq!(tree.rules().format_history(&game[..1]), "1234=2,2");
    assert_eq!(tree.rules().format(game[1].guess), "1124");
}

#[test]
fn the_best_opener_is_the_best_of_each() {
    let each = tournament("4x6", "entropy:opener=each").run().unwrap();
    let names: Vec<&str> = each.outcomes().iter().map(|outcome| outcome.name()).collect();
    assert_eq!(names, ["1111", "1112", "1122", "1123", "1234"].map(|code| format!("entropy:opener={code}")));
    let lowest = each.outcomes().iter().map(|outcome| outcome.summary().unwrap().total).min().unwrap();
    assert_eq!((lowest, tree("4x6", "entropy:opener=best").total()), (5680, 5680));
}

#[test]
fn games_over_the_limit_are_played_out_and_counted() {
    let summary = only_outcome(&tournament("4x6:limit=6", "first-consistent")).summary().unwrap();
    assert_eq!((summary.total, summary.over_limit, summary.max, summary.at_max), (7471, 196 + 49 + 6, 9, 6));
}

#[test]
fn hardest_secrets_share_ranks_and_ignore_random_entrants() {
    let results = tournament("4x6", "knuth").with_entrant(entrant("random-consistent")).with_trials(5).run().unwrap();
    let difficulty = results.contests().next().unwrap().difficulty().unwrap();
    let standing = |code| difficulty.of(rules("4x6").parse_secret(code).unwrap()).map(|s| (s.mean, s.rank, s.tied));
    assert_eq!(standing("2354"), Some((5.0, 1, 694)));
    assert_eq!(standing("1221"), Some((3.0, 694 + 533 + 1, 62)));
    assert!(difficulty.hardest_first().step_by(50).all(|standing| difficulty.of(standing.secret) == Some(standing)));
    let patterns: Vec<String> =
        difficulty.by_pattern().iter().map(|row| format!("{} {}", row.pattern, row.secrets)).collect();
    assert_eq!(patterns, ["aaaa 6", "aaab 120", "aabb 90", "aabc 720", "abcd 360"]);
}
