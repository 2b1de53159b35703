//! The heuristics whose costs are whole numbers from a table, and so have bounds.

use std::fmt;
use std::sync::{Arc, LazyLock};

use super::definition::{Form, Heuristic};
use super::partition::Partition;
use super::tabulation::Table;
use crate::engine::cost::{Term, Terms};

/// The heuristic whose cost is the size of the largest part.
#[derive(Debug, Clone, Copy, Default)]
pub struct LargestPart;

impl Heuristic for LargestPart {
    fn cost(&self, partition: &Partition) -> u64 {
        partition.sizes().max().unwrap_or(0)
    }

    fn form(&self) -> Form<'_> {
        static LARGEST: LazyLock<Terms> = LazyLock::new(Terms::largest_part);
        Form::Terms(&LARGEST)
    }
}

/// A heuristic that adds up a whole number for each part, which depends on the part's size.
/// A [`Formula`](crate::Formula) can depend on more.
///
/// If the term is convex (each further candidate adds at least as much as the one before, starting from 0 for an
/// empty part), the engine prunes with it. That is checked, and a position with more candidates than the term is
/// convex for is scored in full.
///
/// ```
/// use mastermind_lab::{Entrant, Greedy, Rules, SumOverParts};
///
/// let squares = Greedy::new(SumOverParts::new(|size| size * size));
/// assert_eq!(Entrant::new("squares", squares).tree(&Rules::default(), 1)?.total(), 5696);
/// # Ok::<(), mastermind_lab::Error>(())
/// ```
#[derive(Clone)]
pub struct SumOverParts {
    term: Term,
    convex: Option<Terms>,
}

impl SumOverParts {
    /// The sum of `term(size)` over the parts. `term` is called at once for each size from 1 to 8,191, whatever the
    /// board, and later for each size up to that of any larger position.
    pub fn new(term: impl Fn(u64) -> u64 + Send + Sync + 'static) -> Self {
        let term: Term = Arc::new(term);
        Self { convex: Terms::convex_sum(term.clone()), term }
    }

    /// A sum whose term need not be checked in large positions, which spares a call for each candidate.
    ///
    /// The caller must show that it is convex, or else as nearly so as `cost/lower_bounds.rs` allows.
    pub(crate) fn proven_convex(term: impl Fn(u64) -> u64 + Send + Sync + 'static) -> Self {
        let Self { term, convex } = Self::new(term);
        Self { term, convex: convex.map(Terms::proven_convex) }
    }
}

impl Heuristic for SumOverParts {
    fn cost(&self, partition: &Partition) -> u64 {
        partition.sizes().map(&*self.term).fold(0, u64::saturating_add)
    }

    fn form(&self) -> Form<'_> {
        self.convex.as_ref().map_or(Form::Opaque, Form::Terms)
    }
}

impl fmt::Debug for SumOverParts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SumOverParts").field("is_convex", &self.convex.is_some()).finish_non_exhaustive()
    }
}

/// A formula's table ranks guesses as the formula does.
impl Heuristic for Table {
    fn cost(&self, partition: &Partition) -> u64 {
        match &self.terms {
            Some(terms) => terms.of(partition.parts.iter().copied()),
            None => LargestPart.cost(partition),
        }
    }

    fn form(&self) -> Form<'_> {
        self.terms.as_ref().map_or(LargestPart.form(), Form::Terms)
    }
}
