//! Strategies and heuristics from outside the crate.

use mastermind_lab::*;

use crate::common::*;

struct FromFn<F>(F);

impl<F: Fn(&Position) -> Result<Code> + Send + Sync> Strategy for FromFn<F> {
    fn guess(&self, position: &Position) -> Result<Code> {
        self.0(position)
    }
}

fn own(guess: impl Fn(&Position) -> Result<Code> + Send + Sync + 'static) -> Entrant {
    Entrant::new("own", FromFn(guess))
}

/// The failure of an entrant beside which `knuth` still finishes.
fn failure_of(entrant: Entrant) -> String {
    let results = Tournament::new().with_entrant(entrant).with_entrant(crate::common::entrant("knuth")).run().unwrap();
    assert_eq!(results.outcomes()[1].summary().unwrap().total, 5801);
    assert_eq!(results.outcomes()[0].summary(), None);
    results.outcomes()[0].failure().unwrap().to_owned()
}

#[test]
fn a_heuristic_without_bounds_plays_as_its_built_in_twin() {
    let squares = |partition: &Partition| partition.sizes().map(|size| size * size).sum::<u64>();
    for rules_text in ["4x7", "4x6:feedback=wordle", "4x5:feedback=black-only"] {
        let own = Entrant::new("squares", Greedy::new(squares)).tree(&rules(rules_text), 1).unwrap();
        assert_eq!(own, tree(rules_text, "expected-size"));
    }
}

#[test]
fn costs_do_not_wrap_at_32_bits() {
    // With p pegs, the part with k exact holds C(p, k) * 7^(p - k) codes.
    for (rules_text, guess, expected) in [("5x8", "11111", 438_601_500_u64), ("6x8", "111111", 25_355_077_980)] {
        let report_cost = own(move |position| {
            let guess = position.rules().parse_guess(guess)?;
            Err(Error::failed(position.cost(&SumOverParts::new(|size| size * size), guess)?.to_string()))
        });
        assert_contains(report_cost.tree(&rules(rules_text), 1).unwrap_err(), &format!(": {expected}"));
    }
}

#[test]
fn an_illegal_code_fails_alone_with_its_place() {
    let foreign = rules("5x8").parse_guess("12345").unwrap();
    let entrant = own(move |position| Ok(if position.turn() == 2 { foreign } else { position.candidates()[0] }));
    assert_eq!(failure_of(entrant), "after 1111=0,0: played `12345`, which is not a legal guess under 4x6");
}

#[test]
fn a_strategy_that_never_finishes_fails_alone() {
    let failure = failure_of(own(|position| position.rules().parse_guess("1122")));
    assert!(failure.starts_with("after 1122=0,0: never finishes: 100 guesses in a row ruled nothing out"), "{failure}");
}

#[test]
fn a_panic_fails_alone() {
    assert_eq!(failure_of(own(|_| panic!("out of ideas"))), "at the first guess: panicked: out of ideas");
}

#[test]
fn ninety_nine_idle_guesses_are_allowed() {
    let dawdler = own(|position| {
        let last = position.history().last().filter(|_| position.history().len() % 100 != 0);
        Ok(last.map_or(position.candidates()[0], |played| played.guess))
    });
    assert_eq!(dawdler.tree(&rules("1x3"), 1).unwrap().total(), 1 + 101 + 201);
}

#[test]
fn undeclared_chance_gets_trials_all_the_same() {
    let entrant = own(|position| Ok(*position.random().choose(position.candidates()).unwrap()));
    let summary = only_outcome(&Tournament::new().with_entrant(entrant).with_trials(4)).summary().unwrap();
    assert_eq!((summary.trials, summary.basis), (4, Basis::Estimate));
}

#[test]
fn a_partition_holds_every_candidate_once() {
    let checking = own(|position| {
        let guess = position.candidates()[0];
        let parts = position.partition(guess)?;
        assert_eq!(parts.iter().map(|(_, codes)| codes.len()).sum::<usize>(), position.candidates().len());
        assert!(parts.iter().all(|(reply, codes)| codes.iter().all(|&c| position.rules().score(guess, c) == *reply)));
        Ok(guess)
    });
    assert_eq!(checking.tree(&Rules::default(), 1).unwrap().total(), 7471);
}

#[test]
fn a_term_that_is_not_convex_plays_as_the_same_closure_does() {
    let terms: [fn(u64) -> u64; 3] = [|size| u64::from(size.ilog2()) + 1, |size| size.min(10), |size| size.isqrt()];
    for term in terms {
        let closure = move |partition: &Partition| partition.sizes().map(term).sum::<u64>();
        let both: [Box<dyn Heuristic>; 2] = [Box::new(SumOverParts::new(term)), Box::new(closure)];
        let [summed, plain] = both.map(|heuristic| {
            let strategy = Greedy::new(heuristic).with_choice(Choice::new().with_pool(Pool::Consistent));
            Entrant::new("own", strategy).tree(&Rules::default(), 1).unwrap()
        });
        assert_eq!(summed, plain);
    }
}

#[test]
fn a_term_that_is_convex_only_for_small_parts_plays_as_the_same_closure_does() {
    let terms: [fn(u64) -> u64; 2] =
        [|size| size.min(9000).pow(2), |size| if size < 9000 { size * size } else { size }];
    for (term, board) in terms.into_iter().flat_map(|term| ["5x8", "6x6", "5x10"].map(|board| (term, board))) {
        let closure = move |partition: &Partition| partition.sizes().map(term).sum::<u64>();
        let both: [&dyn Heuristic; 2] = [&SumOverParts::new(term), &closure];
        let clues = Clues::new(&rules(board)).unwrap();
        let [summed, plain] = both.map(|cost| clues.at_position(1, |start| start.best_guess(cost, Choice::new())));
        assert_eq!(summed, plain, "{board}");
    }
}

/// The costs are 1 plus a tiny multiple of the expected size, so each ties with its neighbours and not with all.
#[test]
fn under_a_prior_the_first_guess_that_ties_with_the_lowest_cost_wins() {
    const TOLERANCE: f64 = 1e-11;
    let board = rules("4x6");
    let secrets = board.secrets().unwrap();
    let mut random = Random::new(1);
    let weights = Vec::from_iter(secrets.iter().map(|&secret| (secret, f64::from(1 + random.below(1000)))));
    let mut clues = Clues::new(&board.with_prior(weights).unwrap()).unwrap();
    clues.add("1122 1 0").unwrap();
    let sizes = Vec::from_iter(secrets.iter().map(|&guess| clues.outlook(guess).unwrap().expected));
    let least = sizes.iter().copied().fold(f64::INFINITY, f64::min);

    for width in [0.5, 1.0, 2.0, 3.0, 5.0, 8.0, 13.0, 21.0, 34.0] {
        let formula = Formula::sum(move |part| part.share() * (1.0 + part.size() * TOLERANCE / width));
        let expected = secrets[sizes.iter().position(|&size| size <= least + width).unwrap()];
        let choice = Choice::new().with_ties(Ties::Lowest);
        let check = |position: &Position| {
            assert_eq!(position.best_guess(&formula, choice)?, expected, "{width}");
            assert_eq!(position.best_guess_plainly(&formula, choice)?, expected, "{width}");
            position.best_guesses(&formula, choice, usize::MAX)
        };
        let ranked = clues.at_position(1, check).unwrap();
        let tied = secrets.iter().zip(&sizes).filter(|&(_, &size)| size <= least + width).map(|(&guess, _)| guess);
        assert!(tied.zip(ranked).all(|(tied, (ranked, _))| tied == ranked), "{width}");
    }
}

#[test]
fn costs_that_all_overflow_fail_instead_of_tying() {
    let power = |exponent| Entrant::new("own", Greedy::new(SumOverParts::new(move |n| n.saturating_pow(exponent))));
    assert_eq!(power(7).tree(&Rules::default(), 1).unwrap().total(), 5734);
    assert_contains(failure_of(power(10)), "at the first guess: every guess costs `u64::MAX`");
    // This one is convex for small parts, and overflows only in the parts of a larger board.
    let steep = Greedy::new(SumOverParts::new(|size| size.saturating_pow(4).saturating_mul(1000)));
    assert_contains(Entrant::new("own", steep).tree(&rules("6x8"), 1).unwrap_err(), "every guess costs");
}

struct Preparing(fn(&Position) -> Result<Tree>);

impl Strategy for Preparing {
    fn guess(&self, _: &Position) -> Result<Code> {
        Err(Error::failed("it was not prepared"))
    }

    fn prepare(&self, start: &Position) -> Result<Option<Box<dyn Strategy + '_>>> {
        Ok(Some(Box::new(self.0(start)?)))
    }

    fn basis(&self) -> Basis {
        Basis::Proven
    }
}

#[test]
fn a_searched_tree_plays_from_any_position_and_keeps_its_makers_basis() {
    let boxed: Box<dyn Strategy> = Box::new(Preparing(|start| start.search(&SearchOptions::new())));
    let searching = Entrant::new("own", boxed);
    let summary = only_outcome(&Tournament::new().with_entrant(searching.clone())).summary().unwrap();
    assert_eq!((summary.total, summary.basis), (5625, Basis::Proven));
    let mut clues = Clues::new(&Rules::default()).unwrap();
    clues.add("1122 1 0").unwrap();
    assert_eq!(clues.advise(&searching, 1).unwrap(), clues.advise(&entrant("optimal"), 1).unwrap());
}

#[test]
fn any_error_in_preparing_fails_alone_and_reads_back() {
    let unreadable = Preparing(|start| Ok(TreeFile::read("no-such-file")?.verify(start.rules())?.0));
    assert_contains(failure_of(Entrant::new("own", unreadable)), "cannot read no-such-file");
    for strategy in [Preparing(|_| Err(Error::failed(""))), Preparing(|_| Err(Error::failed(" OK\n")))] {
        let folder = tempfile::tempdir().unwrap();
        let run = Tournament::new().with_entrant(Entrant::new("own", strategy)).with_output(Output::new(folder.path()));
        assert_eq!(only_outcome(&run).failure(), Results::read(folder.path()).unwrap().outcomes()[0].failure());
    }
}

#[test]
fn a_built_in_strategy_can_be_handed_positions() {
    let entropy = entrant("entropy").strategy();
    assert_eq!(own(move |position| entropy.guess(position)).tree(&Rules::default(), 1).unwrap().total(), 5722);
}

#[test]
fn a_built_in_name_follows_its_opener() {
    let renamed = |text, opener| entrant(text).with_opener(opener).name().to_owned();
    assert_eq!(renamed("knuth:opener=1122:ties=lowest", Opener::Code("1111".into())), "knuth:opener=1111:ties=lowest");
    assert_eq!(renamed("knuth:opener=1122", Opener::Own), "knuth");
    assert_eq!(renamed("knuth", Opener::Code("1,1,2,2".into())), "knuth:opener=1+1+2+2");
    let each =
        Tournament::new().with_rules(rules("2x3")).with_entrant(entrant("knuth:opener=11").with_opener(Opener::Each));
    let results = each.with_entrant(entrant("knuth").with_name("mine").with_opener(Opener::Best)).run().unwrap();
    let names: Vec<&str> = results.outcomes().iter().map(Outcome::name).collect();
    assert_eq!(names, ["knuth:opener=11", "knuth:opener=12", "mine"]);
}

#[test]
fn values_that_do_not_belong_are_refused() {
    let black_only = rules("4x6:feedback=black-only").parse_reply("1").unwrap();
    assert!(tree("4x6", "knuth").root().after(black_only).is_none());
    assert_contains(entrant("optimal").with_memory(0).tree(&rules("2x2"), 1).unwrap_err(), "at least 16 MB");
}
