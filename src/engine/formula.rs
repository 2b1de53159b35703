use std::cell::Cell;
use std::fmt;
use std::sync::Arc;

use super::choice::OVERFLOW;
use super::heuristic::Form;
use super::tabulation::Tables;
use super::terms::Fold;
use super::weighing::Weighing;
use super::{Heuristic, Partition};
use crate::game::{ReplyId, ReplyIds};

/// A term beyond this counts as an overflow, which leaves room to add up any number of them.
pub(super) const LARGEST_TERM: f64 = 1e290;

/// A heuristic that is the sum, or the largest, of a real term for each part.
///
/// The term may depend on the part's size, reply and share of the weight, the turn and the number of candidates, and may
/// be negative. The engine tabulates it, and rules out guesses by whatever bounds hold for that table. Costs that differ
/// only by rounding tie. If some guess makes a part whose term is not finite, or is beyond 1e290, the strategy fails.
///
/// Under a prior there is no table, which is far slower; and of the tied guesses that can win, the heaviest is played.
///
/// ```
/// use mastermind_lab::{Entrant, Formula, Greedy, Rules};
///
/// let in_rust = Formula::sum(|part| part.size() * part.size().sqrt());
/// let as_text: Formula = "sum(n*sqrt(n))".parse()?;
/// for formula in [in_rust, as_text] {
///     assert_eq!(Entrant::new("mine", Greedy::new(formula)).tree(&Rules::default(), 1)?.total(), 5681);
/// }
/// # Ok::<(), mastermind_lab::Error>(())
/// ```
#[derive(Clone)]
pub struct Formula {
    pub(super) fold: Fold,
    term: Arc<dyn Fn(&Part) -> f64 + Send + Sync>,
    pub(super) tables: Arc<Tables>,
}

/// The candidates that give one reply to a guess, as a [`Formula`]'s term sees them.
#[derive(Debug)]
pub struct Part<'a> {
    pub(super) size: usize,
    pub(super) reply: Counts,
    /// `None` where all the candidates count alike.
    pub(super) share: Option<f64>,
    pub(super) situation: &'a Situation,
}

/// A reply's exact and misplaced pegs, which are all that a formula knows of it.
pub(super) type Counts = (usize, usize);

/// What the parts of one position share.
#[derive(Debug)]
pub(super) struct Situation {
    pub ids: ReplyIds,
    pub turn: usize,
    pub candidates: usize,
    /// A table holds wherever the inputs that its terms asked for are the same.
    pub asked_for_reply: Cell<bool>,
    pub asked_for_turn: Cell<bool>,
    pub asked_for_candidates: Cell<bool>,
}

impl Formula {
    /// The sum of `term` over the parts that are not empty.
    ///
    /// `term` must depend on its [`Part`] alone. It is also asked about parts that no guess makes.
    pub fn sum(term: impl Fn(&Part) -> f64 + Send + Sync + 'static) -> Self {
        Self { fold: Fold::Sum, term: Arc::new(term), tables: Arc::default() }
    }

    /// The largest of the same terms.
    pub fn max(term: impl Fn(&Part) -> f64 + Send + Sync + 'static) -> Self {
        Self { fold: Fold::Max, ..Self::sum(term) }
    }

    /// The cost of a guess that makes this partition, as the formula has it. [`Heuristic::cost`] only keeps its order.
    pub fn value(&self, partition: &Partition) -> f64 {
        // Ascending, so that the same terms under other replies round alike.
        let mut terms: Vec<f64> = self.terms(partition).collect();
        terms.sort_by(f64::total_cmp);
        self.fold(terms.into_iter())
    }

    #[inline]
    pub(super) fn term(&self, part: &Part) -> f64 {
        (self.term)(part)
    }

    /// The term of each part, in their order.
    pub(super) fn terms(&self, partition: &Partition) -> impl Iterator<Item = f64> {
        let situation = Situation::new(partition.ids, partition.turn, partition.sizes().sum::<u64>() as usize);
        partition.parts.iter().enumerate().map(move |(index, &(reply, size))| {
            let part = Part { share: partition.shares.get(index).copied(), ..situation.part(reply, size as usize) };
            match self.term(&part) {
                // As in `p*log2(p)`, which is meant as its limit.
                term if term.is_nan() && part.share == Some(0.0) => {
                    let near = self.term(&Part { share: Some(1e-300), ..part });
                    if near.abs() < 1e-100 { 0.0 } else { near }
                }
                term => term,
            }
        })
    }

    pub(super) fn is_sum(&self) -> bool {
        self.fold == Fold::Sum
    }

    /// NaN if a term is of no use.
    pub(super) fn fold(&self, terms: impl Iterator<Item = f64>) -> f64 {
        let combine = |a: f64, b: f64| if self.is_sum() || a.is_nan() || b.is_nan() { a + b } else { a.max(b) };
        terms.map(|term| if is_usable(term) { term } else { f64::NAN }).reduce(combine).unwrap_or(0.0)
    }
}

#[inline]
pub(super) fn is_usable(term: f64) -> bool {
    term.abs() <= LARGEST_TERM
}

impl Heuristic for Formula {
    fn cost(&self, partition: &Partition) -> u64 {
        const SIGN: u64 = 1 << 63;
        /// The low bits of a value, which rounding errors reach.
        const DROPPED: u32 = 14;
        let value = self.value(partition);
        let magnitude = (value.abs().to_bits() + (1 << (DROPPED - 1))) >> DROPPED;
        match value {
            _ if value.is_nan() => OVERFLOW,
            ..0.0 => SIGN - magnitude,
            _ => SIGN + magnitude,
        }
    }

    fn form(&self) -> Form<'_> {
        Form::Formula(self)
    }

    fn weighing(&self) -> Option<Weighing<'_>> {
        Some(Weighing::Formula(self))
    }
}

impl fmt::Debug for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Formula").field("fold", &self.fold).finish_non_exhaustive()
    }
}

impl Situation {
    pub fn new(ids: ReplyIds, turn: usize, candidates: usize) -> Self {
        let (asked_for_reply, asked_for_turn, asked_for_candidates) = Default::default();
        Self { ids, turn, candidates, asked_for_reply, asked_for_turn, asked_for_candidates }
    }

    #[inline]
    pub fn part(&self, reply: ReplyId, size: usize) -> Part<'_> {
        let reply = self.ids.reply(reply);
        Part { size, reply: (reply.exact(), reply.misplaced()), share: None, situation: self }
    }
}

impl Part<'_> {
    /// Its candidates: `n` in a formula's text.
    #[inline]
    pub fn size(&self) -> f64 {
        self.size as f64
    }

    /// The candidates of all the parts together: `N`.
    #[inline]
    pub fn candidates(&self) -> f64 {
        self.situation.asked_for_candidates.set(true);
        self.situation.candidates as f64
    }

    /// Its share of the candidates' weight: `p`. Without a prior, that is `n/N`.
    #[inline]
    pub fn share(&self) -> f64 {
        self.share.unwrap_or_else(|| self.size() / self.candidates())
    }

    /// The exact pegs of its reply.
    #[inline]
    pub fn exact(&self) -> usize {
        self.counts().0
    }

    /// The misplaced pegs of its reply; 0 where the feedback does not tell.
    #[inline]
    pub fn misplaced(&self) -> usize {
        self.counts().1
    }

    /// Whether it is the guess itself, which wins.
    #[inline]
    pub fn wins(&self) -> bool {
        self.reply.0 == self.situation.ids.pegs
    }

    /// The number of this guess in the game, from 1.
    #[inline]
    pub fn turn(&self) -> usize {
        self.situation.asked_for_turn.set(true);
        self.situation.turn
    }

    /// Its reply's place in [`ReplyIds::counts`].
    #[inline]
    pub(crate) fn reply_place(&self) -> usize {
        self.situation.ids.place_of_counts(self.counts())
    }

    #[inline]
    fn counts(&self) -> Counts {
        self.situation.asked_for_reply.set(true);
        self.reply
    }
}
