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
    assert_eq!(failure, "after 1122=0,0: never finishes: 100 guesses in a row ruled nothing out");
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
