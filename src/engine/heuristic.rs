use std::fmt;
use std::sync::{Arc, LazyLock};

use super::Formula;
use super::terms::{Term, Terms};
use super::weighing::Weighing;
use crate::game::{Reply, ReplyId, ReplyIds};

/// A cost for the way that a guess divides the candidates. The guess with the lowest cost is played.
///
/// The cost must depend on the partition alone: the engine skips guesses that divide the candidates alike, and may
/// ask about a partition that no guess makes.
///
/// Costs compare exactly, so scale a fraction up to a whole number. Use saturating arithmetic where one may not fit:
/// `u64::MAX` stands for an overflow, and a strategy whose every guess costs that much fails.
///
/// Any function from a [`Partition`] to a `u64` is a heuristic; a closure must name the type, as in
/// `|partition: &Partition| ...`. Where the cost is a sum or maximum over the parts, use a [`Formula`]: the engine then
/// rules out most guesses without scoring them. Only a formula can play by a prior.
///
/// ```
/// use mastermind_lab::{Heuristic, Partition};
///
/// /// Leave as few candidates as possible in doubt.
/// struct MostSingletons;
///
/// impl Heuristic for MostSingletons {
///     fn cost(&self, partition: &Partition) -> u64 {
///         partition.sizes().filter(|&size| size > 1).sum()
///     }
/// }
/// ```
pub trait Heuristic: Send + Sync {
    /// The cost of a guess that makes this partition.
    fn cost(&self, partition: &Partition) -> u64;

    /// What the engine can know of the cost. Only this crate can name the type.
    #[doc(hidden)]
    fn form(&self) -> Form<'_> {
        Form::Opaque
    }

    /// Its cost under a prior, if it heeds one. Only this crate can name the type.
    #[doc(hidden)]
    fn weighing(&self) -> Option<Weighing<'_>> {
        None
    }
}

#[derive(Clone, Copy)]
pub enum Form<'a> {
    /// It can only be asked about one partition after another.
    Opaque,
    /// These rank the guesses as it does, and have bounds.
    Terms(&'a Terms),
    /// It has other terms in each position.
    Formula(&'a Formula),
}

impl<F: Fn(&Partition) -> u64 + Send + Sync> Heuristic for F {
    fn cost(&self, partition: &Partition) -> u64 {
        self(partition)
    }
}

impl Heuristic for Box<dyn Heuristic + '_> {
    fn cost(&self, partition: &Partition) -> u64 {
        (**self).cost(partition)
    }

    fn form(&self) -> Form<'_> {
        (**self).form()
    }

    fn weighing(&self) -> Option<Weighing<'_>> {
        (**self).weighing()
    }
}

impl<H: Heuristic + ?Sized> Heuristic for Arc<H> {
    fn cost(&self, partition: &Partition) -> u64 {
        (**self).cost(partition)
    }

    fn form(&self) -> Form<'_> {
        (**self).form()
    }

    fn weighing(&self) -> Option<Weighing<'_>> {
        (**self).weighing()
    }
}

/// How a guess divides the candidates: one part for each reply that it can get, the winning reply included.
#[derive(Debug, Clone, Copy)]
pub struct Partition<'a> {
    pub(super) ids: ReplyIds,
    pub(super) turn: usize,
    /// Ascending by reply, with no empty part.
    pub(super) parts: &'a [(ReplyId, u32)],
    /// Each part's share of the weight; empty where all the candidates count alike.
    pub(super) shares: &'a [f64],
}

impl Partition<'_> {
    /// The number of candidates in each part. None is 0.
    #[inline]
    pub fn sizes(&self) -> impl ExactSizeIterator<Item = u64> + Clone {
        self.parts.iter().map(|&(_, size)| size.into())
    }

    /// Each part's reply and size.
    #[inline]
    pub fn parts(&self) -> impl ExactSizeIterator<Item = (Reply, u64)> + Clone {
        self.parts.iter().map(|&(id, size)| (self.ids.reply(id), size.into()))
    }

    /// The chance of each part.
    #[inline]
    pub(crate) fn shares(&self) -> impl Iterator<Item = f64> {
        let candidates = if self.shares.is_empty() { self.sizes().sum::<u64>() as f64 } else { 0.0 };
        let share = move |(part, size)| self.shares.get(part).copied().unwrap_or_else(|| size as f64 / candidates);
        self.sizes().enumerate().map(share)
    }

    /// Whether the guess is itself a candidate.
    #[inline]
    pub fn can_win(&self) -> bool {
        self.parts.last().is_some_and(|&(id, _)| id == self.ids.win())
    }

    /// The number of this guess in the game, from 1.
    #[inline]
    pub fn turn(&self) -> usize {
        self.turn
    }
}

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

/// A heuristic that adds up a whole number for each part, which depends on the part's size. A [`Formula`] can depend on
/// more.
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

    /// The same for a term that need not be checked in large positions, which spares a call for each candidate.
    ///
    /// The caller must show that it is convex, or else as nearly so as `floors.rs` allows.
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
