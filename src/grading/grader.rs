//! Grades the guesses of one position, by the cheapest means that is exact, or else by playouts.

use web_time::Instant;

use super::{Grade, ReviewOptions, playouts};
use crate::engine::{Board, Known, times_its_log};
use crate::game::{Code, Rules, Split, units_in};
use crate::search::{Budget, Search, SearchOptions, Totals};
use crate::strategy::{Basis, RunContext};
use crate::support::options::time_to_search;
use crate::support::{ErrorKind, Progress, Result};

/// So few candidates are searched in full, even when the time is up.
const ALWAYS_EXACT: usize = 12;

pub(crate) struct Grader {
    pub(super) board: Board,
    budget: Budget,
    deadline: Instant,
    pub(super) progress: Progress,
}

impl Grader {
    /// Its time starts now.
    pub fn new(rules: &Rules, options: &ReviewOptions) -> Result<Self> {
        let ReviewOptions { seconds, ref progress } = *options;
        let time = time_to_search(seconds)?;
        let (board, secrets) = (Board::new(rules)?, rules.secret_count() as u64);
        let bytes = Budget::memory_for_lists(rules, secrets) + Board::memory_to_scan(rules, secrets);
        rules.require_memory(bytes, "a review under")?;
        let (budget, deadline) = (Budget::new(None, bytes), Instant::now() + time);
        Ok(Self { board, budget, deadline, progress: progress.clone() })
    }

    /// A grade for each of `guesses`, which are legal there. There is at least one.
    pub fn grade(&self, known: Known, candidates: &[Code], guesses: &[Code]) -> Result<Vec<Grade>> {
        self.progress.check()?;
        let sizes = |&guess: &Code| {
            Vec::from_iter(Split::new(self.board.rules(), guess, candidates).parts().map(|(_, part)| part.len()))
        };
        let (sizes, can_win): (Vec<Vec<usize>>, Vec<bool>) =
            guesses.iter().map(|guess| (sizes(guess), candidates.binary_search(guess).is_ok())).unzip();
        let (rules, weights) = (self.board.rules(), self.board.rules().weights_among(candidates));
        let exact = match weights.is_none().then(|| in_closed_form(candidates, &sizes, &can_win)).flatten() {
            None => self.by_search(known, candidates, guesses)?,
            totals => totals,
        };
        let basis = if exact.is_some() { Basis::Exact } else { Basis::Estimate };
        let Totals { of_guesses, better } = exact.map_or_else(|| self.by_playouts(known, candidates, guesses), Ok)?;

        let played = guesses.iter().copied().zip(of_guesses.iter().copied());
        let (best, lowest) = played.clone().chain(better).min_by_key(|&(_, total)| total).unwrap_or((candidates[0], 0));
        let all = units_in(weights, candidates);
        let grade = |((guess, total), is_consistent): ((Code, u64), bool)| Grade {
            is_consistent,
            bits: rules.chances_of_parts(guess, candidates).into_iter().fold(0.0, |bits, p| bits - times_its_log(p)),
            best: if total == lowest { guess } else { best },
            regret: (total - lowest) as f64 / all as f64,
            basis,
        };
        Ok(played.zip(can_win).map(grade).collect())
    }

    /// Nothing if the time runs out, or surely would.
    fn by_search(&self, known: Known, candidates: &[Code], guesses: &[Code]) -> Result<Option<Totals>> {
        let deadline = Some(self.deadline).filter(|_| candidates.len() > ALWAYS_EXACT);
        let (options, progress) = (&SearchOptions::new(), &self.progress.for_a_step(deadline));
        let search = Search::new(&self.board, (known, candidates), options, &self.budget, progress);
        if deadline.is_some_and(|deadline| Instant::now() >= deadline) || search.is_hopeless() {
            return Ok(None);
        }
        match search.totals(guesses) {
            Err(error) if error.kind() == ErrorKind::Cancelled => self.progress.check().map(|()| None),
            totals => totals.map(Some),
        }
    }

    fn by_playouts(&self, known: Known, candidates: &[Code], guesses: &[Code]) -> Result<Totals> {
        let progress = self.progress.for_a_step(None);
        playouts::totals(&RunContext::new(&self.board, 1, &progress).position(known, candidates), guesses)
    }
}

/// Most positions need no search: one or two candidates total `2n - 1`, and no set of `n` totals less.
fn in_closed_form(candidates: &[Code], sizes: &[Vec<usize>], can_win: &[bool]) -> Option<Totals> {
    let least = |size: usize| 2 * size as u64 - 1;
    let total = |(sizes, &can_win): (&Vec<usize>, &bool)| {
        let after: Option<u64> = sizes.iter().map(|&size| (size <= 2).then(|| least(size))).sum();
        Some(candidates.len() as u64 + after? - u64::from(can_win))
    };
    let (of_guesses, floor) =
        (sizes.iter().zip(can_win).map(total).collect::<Option<Vec<_>>>()?, least(candidates.len()));
    let better = (!of_guesses.contains(&floor)).then_some((candidates[0], floor));
    (better.is_none() || candidates.len() <= 2).then_some(Totals { of_guesses, better })
}
