//! Every fast path must choose the guess that the plain reference chooses, at every instruction set of this processor.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::game::{Code, Feedback, Hints, Move, Rules, WordList};
use crate::support::{Progress, Random};

fn heuristics() -> Vec<Box<dyn Heuristic>> {
    let by_reply_and_turn = |partition: &Partition| -> u64 {
        let weight = |reply: crate::game::Reply| u64::from(reply.id()) % 5 + partition.turn() as u64;
        partition.parts().map(|(reply, size)| size * size * weight(reply)).sum()
    };
    vec![
        Box::new(LargestPart),
        Box::new(SumOverParts::new(|size| size * size)),
        Box::new(SumOverParts::new(|size| size - 1)),
        Box::new(SumOverParts::new(|size| ((size as f64).powf(1.3) * 1e9) as u64)),
        Box::new(SumOverParts::new(|size| size.isqrt() + size % 3)),
        Box::new(SumOverParts::new(|size| u64::from(size.ilog2()) + 1)),
        Box::new(SumOverParts::new(|size| size.min(10))),
        Box::new(by_reply_and_turn),
        Box::new(|partition: &Partition| u64::MAX - u64::from(partition.sizes().len() == 3)),
    ]
}

/// A sum or maximum whose term has some shape in the size, convex or not, and may depend on everything else.
fn random_formula(random: &mut Random) -> Formula {
    const SHAPES: [fn(f64) -> f64; 9] = [
        |n| n * n,
        |n| n * n.log2(),
        |n| n * n.sqrt(),
        |n| n,
        |n| -n.sqrt(),
        |n| n.min(6.0),
        |n| n * n + 9.0 * (n % 3.0),
        |n| 1.0 / n,
        |n| (n.min(600.0) / 2.0).exp(),
    ];
    let shape = *random.choose(&SHAPES).unwrap();
    let [by_exact, by_misplaced, by_turn, for_a_win, as_share] =
        [(); 5].map(|()| *random.choose(&[0.0, 0.0, 0.0, 0.0, 1.0, 0.37, -0.21, -3.0]).unwrap());
    // An input that has no weight is not asked for, so that tables are shared.
    let weigh = |weight: f64, input: &dyn Fn() -> usize| if weight == 0.0 { 0.0 } else { weight * input() as f64 };
    let term = move |part: &Part| {
        let weight = 2.0 + weigh(by_exact, &|| part.exact()) + weigh(by_misplaced, &|| part.misplaced());
        let size = if as_share > 0.0 { part.size() / part.candidates() } else { part.size() };
        weight * shape(size) + weigh(by_turn, &|| part.turn()) + weigh(for_a_win, &|| part.wins().into())
    };
    if random.below(3) == 0 { Formula::max(term) } else { Formula::sum(term) }
}

/// Plays random guesses against a random secret, and compares the engine with the reference at every position.
fn check_game(rules: &Rules, seed: u64, choice: Choice, most_pairs: usize) {
    static HEURISTICS: std::sync::LazyLock<Vec<Box<dyn Heuristic>>> = std::sync::LazyLock::new(heuristics);
    let board_with = |tuning| {
        let mut board = Board::new(rules).unwrap();
        board.tuning = tuning;
        board
    };
    let tunings = Tuning::at_every_level().into_iter().flat_map(|tuning| [tuning, tuning.without_thresholds()]);
    let eager = Tuning::default().without_thresholds();
    // One fast path often hides another, so each game is also played without one that its seed picks.
    let (_, any_path) = FastPath::NAMES[seed as usize % FastPath::NAMES.len()];
    let tunings = tunings.chain([eager.without(FastPath::BitScan), eager.without(any_path)]);
    let (boards, progress, mut random) = (Vec::from_iter(tunings.map(board_with)), &Progress::new(), Random::new(seed));
    let (secret, guesses) = (rules.random_secret(&mut random), rules.guesses().unwrap());
    let (mut candidates, mut moves) = (rules.secrets().unwrap(), Vec::new());
    let formula = random_formula(&mut random);
    while candidates.len() > 1 && moves.len() < 8 {
        if candidates.len() * guesses.len() <= most_pairs {
            let index = random.below(HEURISTICS.len() as u32);
            let (heuristic, heuristic_id): (&dyn Heuristic, _) = match random.below(2) {
                0 => (&formula, None),
                _ => (&*HEURISTICS[index as usize], (!seed.is_multiple_of(4)).then_some(u64::MAX - u64::from(index))),
            };
            let known = Known { moves: &moves, partial_clues: &[] };
            let candidates = &candidates;
            let query = |board| Query {
                board,
                known,
                candidates,
                heuristic,
                heuristic_id,
                choice,
                comparison: Default::default(),
                seed,
                progress,
                meter: None,
            };
            let expected = query(&boards[0]).best_guess_plainly();
            for board in &boards {
                assert_eq!(query(board).best_guess(), expected, "{rules} {} {:?}", rules.place(&moves), board.tuning);
            }
            let any = query(random.choose(&boards).unwrap());
            let ranked = any.best_guesses(3).unwrap();
            assert_eq!(ranked.first().map(|&(guess, _)| guess), expected.ok(), "{rules} {}", rules.place(&moves));
            // The first guess of a formula may win a tie against a cost that was rounded one lower.
            assert!(ranked.windows(2).all(|pair| pair[0].1.saturating_sub(1) <= pair[1].1), "{ranked:?}");
            assert!(ranked.iter().all(|&(guess, cost)| any.cost_plainly(guess) == cost));
        }
        // Low codes use few colors, which leaves symmetry to get wrong.
        let among = if random.below(2) == 0 { guesses.len() } else { guesses.len().div_ceil(8) };
        let hints = Hints::of(rules, &moves);
        let legal: Vec<Code> = guesses[..among].iter().copied().filter(|&guess| hints.allow(guess)).collect();
        let guess: Code = *random.choose(&legal).unwrap_or(&candidates[0]);
        let reply = rules.score(guess, secret);
        candidates.retain(|&code| rules.score(guess, code) == reply);
        moves.push(Move { guess, reply });
    }
}

fn choices() -> impl Strategy<Value = Choice> {
    let pools = prop::sample::select(&[Pool::All, Pool::All, Pool::Consistent][..]);
    let ties = prop::sample::select(&[Ties::Consistent, Ties::Consistent, Ties::Lowest, Ties::Random][..]);
    (pools, ties).prop_map(|(pool, ties)| Choice::new().with_pool(pool).with_ties(ties))
}

fn feedback_kinds() -> impl Strategy<Value = Feedback> {
    prop::sample::select(Feedback::NAMES.map(|(_, kind)| kind).to_vec())
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded(800))]

    #[test]
    fn small_boards_match_the_reference(
        board in prop::sample::select(&["1x7", "2x9", "2x20", "3x3", "3x5", "3x8", "4x4", "4x5", "4x6", "5x3", "6x3", "7x2", "9x2"][..]),
        repeats in prop::sample::select(&["yes", "yes", "no", "guesses"][..]),
        feedback in feedback_kinds(), choice in choices(), seed: u64,
    ) {
        let rules = format!("{board}:repeats={repeats}").parse().or_else(|_| board.parse::<Rules>()).unwrap();
        check_game(&rules.with_feedback(feedback), seed, choice, 600_000);
    }

    #[test]
    fn word_lists_match_the_reference(
        words in prop::collection::vec("[a-f]{4}", 1..150), more in prop::collection::vec("[a-h]{4}", 0..100),
        feedback in feedback_kinds(), choice in choices(), seed: u64,
    ) {
        let (words, _) = WordList::parse(&words.join(" "), &more.join(" "), None).unwrap();
        check_game(&Rules::parse_sweep("words", Some(&words)).unwrap()[0].with_feedback(feedback), seed, choice, usize::MAX);
    }
}

/// With more pegs times colors than a byte can number, no position has a bit scan.
#[test]
fn long_words_match_the_reference() {
    for seed in 0..12 {
        let mut random = Random::new(seed);
        let mut word = || String::from_iter((0..11).map(|_| char::from(b'a' + random.below(26) as u8)));
        let (words, _) = WordList::parse(&Vec::from_iter((0..400).map(|_| word())).join(" "), "", None).unwrap();
        let rules = Rules::parse_sweep("words", Some(&words)).unwrap().remove(0);
        check_game(&rules.with_feedback(Feedback::Standard), seed, Choice::new(), usize::MAX);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn hard_mode_matches_the_reference(
        board in prop::sample::select(&["3x5", "4x4", "4x6:repeats=no", "4x5:repeats=guesses", "5x3", "7x2"][..]),
        feedback in prop::sample::select(&["wordle", "presence-marks"][..]), choice in choices(), seed: u64,
    ) {
        check_game(&format!("{board}:feedback={feedback}:hard=yes").parse().unwrap(), seed, choice, 600_000);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    /// These have groups too large for a byte, several blocks to a multiset, and replies wider than a byte.
    #[test]
    fn large_boards_match_the_reference(
        board in prop::sample::select(&["4x8", "5x5", "6x4", "7x3", "8x3", "6x6:repeats=no", "12x2", "16x2"][..]),
        feedback in feedback_kinds(), choice in choices(), seed: u64,
    ) {
        let rules = board.parse::<Rules>().unwrap().with_feedback(feedback);
        prop_assume!(rules.check_size().is_ok());
        check_game(&rules, seed, choice, 6_000_000);
    }
}

#[test]
fn minimax_plays_alike_by_every_kernel() {
    plays_as_it_does_without_bounds(&LargestPart);
}

#[test]
fn a_convex_sum_plays_alike_by_every_kernel() {
    plays_as_it_does_without_bounds(&SumOverParts::new(|size| size * size));
}

/// Bounds have kernels of their own, which the tests above seldom reach on a board that fills them.
fn plays_as_it_does_without_bounds(bounded: &dyn Heuristic) {
    let as_any_heuristic = &|partition: &Partition| bounded.cost(partition);
    for (seed, rules) in
        (0..).zip(["6x5", "7x4:feedback=presence", "9x3", "15x2", "6x4:feedback=black-only", "3x20", "6x7:repeats=no"])
    {
        let (rules, progress, mut random): (Rules, _, _) =
            (rules.parse().unwrap(), &Progress::new(), Random::new(seed));
        let (mut candidates, mut moves, secret) =
            (rules.secrets().unwrap(), Vec::new(), rules.random_secret(&mut random));
        while candidates.len() > 2 {
            let best = |tuning, heuristic: &dyn Heuristic| {
                let mut board = Board::new(&rules).unwrap();
                board.tuning = tuning;
                let (known, choice, comparison) =
                    (Known { moves: &moves, partial_clues: &[] }, Choice::new(), Default::default());
                Query {
                    board: &board,
                    known,
                    candidates: &candidates,
                    heuristic,
                    heuristic_id: None,
                    choice,
                    comparison,
                    seed,
                    progress,
                    meter: None,
                }
                .best_guess()
            };
            let expected = best(Tuning::default(), as_any_heuristic);
            for tuning in Tuning::at_every_level() {
                assert_eq!(best(tuning, bounded), expected, "{rules} {} {tuning:?}", rules.place(&moves));
            }
            let guess = rules.random_secret(&mut random);
            let reply = rules.score(guess, secret);
            candidates.retain(|&code| rules.score(guess, code) == reply);
            moves.push(Move { guess, reply });
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    /// Random games seldom leave many anagrams, or so many classes of guesses that they need a head and several chunks.
    #[test]
    fn positions_of_few_multisets_match_the_reference(
        board in prop::sample::select(&["3x9", "4x7", "5x5", "6x4", "5x6:repeats=guesses", "7x3", "8x3", "11x2", "15x2"][..]),
        feedback in prop::sample::select(&[Feedback::Standard, Feedback::Standard, Feedback::Presence, Feedback::BlackOnly][..]),
        ties in prop::sample::select(&[Ties::Consistent, Ties::Lowest][..]), sizes in prop::collection::vec(1..17_u32, 1..4), seed: u64,
    ) {
        let rules = board.parse::<Rules>().unwrap().with_feedback(feedback);
        let (secrets, progress, mut random) = (rules.secrets().unwrap(), &Progress::new(), Random::new(seed));
        let mut candidates = Vec::new();
        for size in sizes {
            let multiset = rules.random_secret(&mut random).sorted();
            let anagrams = Vec::from_iter(secrets.iter().copied().filter(|code| code.sorted() == multiset));
            candidates.extend(random.sample_of(&anagrams, size));
        }
        candidates.sort_unstable();
        candidates.dedup();
        let (clues, formula) = (pinning_clues(&rules), random_formula(&mut random));
        let heuristic: &dyn Heuristic = match random.below(4) {
            0 => &formula,
            1 => &SumOverParts::new(|size| size * size),
            _ => &LargestPart,
        };
        let (known, choice) = (Known { moves: &[], partial_clues: &clues }, Choice::new().with_ties(ties));
        let mut board = Board::new(&rules).unwrap();
        let expected = Query::new(&board, known, &candidates, heuristic, choice, progress).best_guess_plainly();
        for tuning in Tuning::at_every_level() {
            board.tuning = tuning;
            prop_assert_eq!(&Query::new(&board, known, &candidates, heuristic, choice, progress).best_guess(), &expected);
        }
    }
}

/// By the kind: few small weights, which tie; mostly zeros; a wide range; a range beyond single precision; and weights
/// that differ by less than the filter can see.
fn with_random_prior(rules: &Rules, kind: u32, random: &mut Random) -> Rules {
    let mut weight = || match kind {
        0 => f64::from(1 + random.below(3)),
        1 => f64::from(random.below(12).saturating_sub(8)),
        2 => 1.0 / f64::from(1 + random.below(1000)),
        3 => 0.1_f64.powi(random.below(50) as i32),
        _ => 1.0 + 1e-8 * f64::from(random.below(100)),
    };
    rules.with_prior(rules.secrets().unwrap().into_iter().map(|code| (code, weight()))).unwrap()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn positions_under_a_prior_match_the_reference(
        board in prop::sample::select(&["2x12", "3x11", "4x5", "4x6", "4x7:repeats=no", "4x6:repeats=guesses", "5x4", "6x3", "9x2"][..]),
        feedback in prop::sample::select(&[Feedback::Standard, Feedback::Standard, Feedback::Presence, Feedback::BlackOnly, Feedback::Wordle][..]),
        is_entropy: bool, kind in 0..5_u32, choice in choices(), seed: u64,
    ) {
        let (progress, mut random) = (&Progress::new(), Random::new(seed));
        let rules = with_random_prior(&board.parse::<Rules>().unwrap().with_feedback(feedback), kind, &mut random);
        let cost = if is_entropy { WeightedCost::Entropy } else { WeightedCost::ExpectedSize };
        let (heuristic, secret) = (&UnderAPrior(LargestPart, Some(cost)), rules.random_secret(&mut random));
        let (mut board, mut candidates, mut moves) = (Board::new(&rules).unwrap(), rules.secrets().unwrap(), Vec::new());
        while rules.weights_among(&candidates).is_some() {
            // The reference is slow at the start of a game, so only some games check that.
            if !moves.is_empty() || seed.is_multiple_of(8) {
                let mut ask = |tuning, how: fn(&Query) -> crate::Result<Code>| {
                    board.tuning = tuning;
                    let known = Known { moves: &moves, partial_clues: &[] };
                    how(&Query { seed, ..Query::new(&board, known, &candidates, heuristic, choice, progress) })
                };
                let (usual, expected) = (Tuning::default(), ask(Tuning::default(), |query| query.best_guess_plainly()));
                let others = [usual.without_thresholds(), usual.without(FastPath::WeightedFilter), usual.without(FastPath::WeightedLagrangian)];
                for tuning in Tuning::at_every_level().into_iter().chain(others) {
                    prop_assert_eq!(&ask(tuning, |query| query.best_guess()), &expected, "{} {:?}", rules.place(&moves), tuning);
                }
            }
            let guess = *random.choose(&candidates).unwrap();
            let reply = rules.score(guess, secret);
            candidates.retain(|&code| rules.score(guess, code) == reply);
            moves.push(Move { guess, reply });
        }
    }
}

/// With every color played and every peg pinned, no guess mirrors another but by absent colors.
fn pinning_clues(rules: &Rules) -> Vec<PartialClue> {
    let row = |color| (0..rules.pegs() as u8).map(|peg| (Some(color), peg)).collect();
    (0..rules.colors() as u8).map(|color| PartialClue { row: row(color), hints: Hints::NONE }).collect()
}

#[test]
fn a_position_shared_between_threads_matches_the_reference() {
    let threads = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for (seed, rules) in [(1, "4x8"), (2, "4x8:feedback=wordle")] {
        threads
            .install(|| check_game(&rules.parse().unwrap(), seed, Choice::new().with_ties(Ties::Random), usize::MAX));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    /// What a search asks of the engine, for sets that need not be positions.
    #[test]
    fn looking_ahead_matches_the_reference(
        board in prop::sample::select(&["1x5", "2x7", "3x6", "4x5", "4x6:repeats=no", "4x5:repeats=guesses", "5x4", "6x3", "7x2"][..]),
        feedback in prop::sample::select(&["standard", "presence"][..]),
        size in prop_oneof![5 => 3..80_u32, 1 => 80..256_u32], slack in 1..12_u64, seed: u64,
    ) {
        let rules: Rules = format!("{board}:feedback={feedback}").parse().unwrap();
        let (secrets, guesses, progress) = (rules.secrets().unwrap(), rules.guesses().unwrap(), &Progress::new());
        let candidates = &Random::new(seed).sample_of(&secrets[..secrets.len().div_ceil(1 + seed as usize % 3)], size);
        let set = Vec::from_iter(candidates.iter().map(|code| secrets.binary_search(code).unwrap() as u32));
        let (clues, heuristic) = (pinning_clues(&rules), &SumOverParts::new(|size| size * size - size));
        for tuning in Tuning::at_every_level() {
            let mut board = Board::new(&rules).unwrap();
            board.tuning = tuning;
            let (known, choice, comparison) = (Known { moves: &[], partial_clues: &clues }, Choice::new(), Default::default());
            let query = Query { board: &board, known, candidates, heuristic, heuristic_id: None, choice, comparison, seed, progress, meter: None };
            let wins = |guess: Code| candidates.contains(&guess);
            let cost = |guess: Code| query.cost_plainly(guess) + u64::from(!wins(guess));
            let least = guesses.iter().map(|&guess| cost(guess)).min().unwrap();
            prop_assert_eq!(query.least_cost(), Ok(least));
            let (symmetry, mut found) = (Symmetry::of_colors(&rules, known, candidates), query.guesses_under(least + slack).unwrap());
            found.retain(|&(guess, _)| symmetry.keeps(guess));
            found.sort_unstable();
            found.dedup();
            prop_assert_eq!(found, Vec::from_iter(guesses.iter().copied().filter(|&guess| symmetry.keeps(guess) && cost(guess) < least + slack).map(|guess| (guess, cost(guess)))));
            let minimax = Query { heuristic: &LargestPart, ..query };
            let largest = |guess: Code| minimax.with_partition(guess, |parts| parts.sizes().max().unwrap_or(0)) as u64;
            let most = guesses.iter().map(|&guess| largest(guess)).min().unwrap() + slack / 4;
            let listed = Vec::from_iter(minimax.guesses_under(most + 1).unwrap().into_iter().map(|(guess, _)| guess));
            prop_assert!(guesses.iter().all(|guess| largest(*guess) > most || !symmetry.keeps(*guess) || listed.contains(guess)));
            for for_a_win in [0, 2] {
                let parts = |&guess: &Code| query.with_partition(guess, |parts| parts.sizes().len()) as u8 + u8::from(wins(guess)) * for_a_win - u8::from(wins(guess));
                let (most_parts, most) = (MostParts::new(&board, &secrets).unwrap(), guesses.iter().map(parts).max().unwrap());
                prop_assert_eq!(most_parts.of(&set, for_a_win), most);
                for wanted in most.saturating_sub(3).max(2)..=most + 1 {
                    let mut listed = most_parts.guesses_making(&set, for_a_win, wanted);
                    listed.sort_unstable();
                    prop_assert_eq!(listed, Vec::from_iter(guesses.iter().copied().filter(|guess| parts(guess) == wanted)));
                }
            }
            let most_parts = MostParts::new(&board, &secrets).unwrap();
            let (mut scores, mut random) = (SubsetScores::new(&most_parts, &set, tuning), Random::new(seed));
            for size in [2, 6, 9, 12, 16, 24, 40] {
                let places = random.sample_of(&Vec::from_iter(0..set.len() as u32), size);
                let highest = most_parts.of(&Vec::from_iter(places.iter().map(|&place| set[place as usize])), 2);
                for enough in 0..highest + 2 {
                    prop_assert_eq!(scores.highest(&places, enough), highest.max(enough));
                }
            }
        }
    }
}

#[test]
fn symmetry_leaves_one_opener_for_each_pattern() {
    let rules = Rules::default();
    let symmetry = Symmetry::at_start(&rules);
    let openers: Vec<String> = symmetry.guesses(&Progress::new()).into_iter().map(|code| rules.format(code)).collect();
    assert_eq!(openers, ["1111", "1112", "1122", "1123", "1234"]);
}

#[test]
fn only_convex_terms_get_bounds() {
    let has_bounds: Vec<bool> =
        heuristics().iter().map(|heuristic| matches!(heuristic.form(), Form::Terms(_))).collect();
    assert_eq!(has_bounds, [true, true, true, true, false, false, false, false, false]);
}
