//! Turns a formula into [`Terms`]: whole numbers that never fall as a part grows.
//!
//! Every guess divides the same candidates, so adding the same amount for each candidate changes no choice. That lifts
//! any sum until no term falls: for `-sqrt(n)`, which is -1, -1.41, -1.73..., adding `n` gives 0, 0.59, 1.27... What
//! the winning part has over an ordinary one becomes a surcharge on the guess, so that it loosens no bound.
//!
//! Terms are then counted in a unit that is 2^-58 of the largest possible cost.

use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::choice::Comparison;
use super::part::{Counts, Part, RealTerm, Situation, is_usable};
use crate::engine::cost::{Fold, LowerBounds, Terms};
use crate::game::{Feedback, Reply, ReplyId, ReplyIds, Rules};
use crate::support::Progress;

/// A position whose table would have more terms does without one, and without its bounds.
const MOST_TERMS: usize = 1 << 22;
/// The number of terms that a formula keeps for later positions.
const MOST_KEPT: usize = 1 << 21;

/// A formula in one kind of position.
pub(crate) struct Table {
    /// `None` where the formula ranks guesses just as `LargestPart` does.
    pub terms: Option<Terms>,
    pub comparison: Comparison,
    pub scale: Scale,
    /// The smallest term that is not 0; or infinity, if no term was rounded.
    pub finest_term: f64,
}

/// A way to count real costs in whole units.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    /// A power of two, so that dividing by it is exact. No cost is larger.
    pub range: f64,
}

/// The positions that a table holds for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    replies: (Feedback, usize),
    largest_part: usize,
    turn: Option<usize>,
    candidates: Option<usize>,
}

/// The tables of one formula, which its positions share.
#[derive(Default)]
pub(crate) struct Tables(RwLock<Kept>);

#[derive(Default)]
struct Kept {
    /// `None` stands for positions in which the formula has no table.
    tables: FxHashMap<Key, Option<Arc<Table>>>,
    /// The number of terms in all of them.
    terms: usize,
}

/// A formula's own terms. Each row starts at a part of one candidate.
struct Values {
    fold: Fold,
    ids: ReplyIds,
    /// One row, or one for each of [`replies_of_rows`]. The row of the winning reply, and of any that cannot occur, is empty.
    rows: Vec<Vec<f64>>,
    win: f64,
}

/// The position that a table is wanted for.
pub(crate) struct Request<'a> {
    pub rules: &'a Rules,
    pub turn: usize,
    pub candidates: usize,
    pub progress: &'a Progress,
}

impl Tables {
    /// A formula's table for one position. There is none if it would be too large, or would hold a term that is not usable.
    pub fn get(&self, fold: Fold, term: &RealTerm, request: Request) -> Option<Arc<Table>> {
        let Request { rules, turn, candidates, progress } = request;
        // Positions of about one size share a table, unless the term tells them apart.
        let largest_part = candidates.next_power_of_two().max(16).min(rules.secret_count() as usize);
        let key = |turn, candidates| Key { replies: (rules.feedback(), rules.pegs()), largest_part, turn, candidates };
        let (turn, candidates) = (Some(turn), Some(candidates));
        let keys = [key(None, None), key(None, candidates), key(turn, None), key(turn, candidates)];
        let kept = self.0.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(table) = keys.iter().find_map(|key| kept.tables.get(key)) {
            return table.clone();
        }
        drop(kept);

        let situation = Situation::new(rules.reply_ids(), request.turn, request.candidates);
        let values = Values::of(fold, term, &situation, largest_part, progress);
        progress.check().ok()?;
        let size = 1 + values.iter().flat_map(|values| &values.rows).map(Vec::len).sum::<usize>();
        let table = values.and_then(Values::into_table).map(Arc::new);

        let mut kept = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if kept.terms + size > MOST_KEPT {
            *kept = Kept::default();
        }
        let turn = turn.filter(|_| situation.asked_for_turn.get());
        let candidates = candidates.filter(|_| situation.asked_for_candidates.get());
        kept.tables.insert(key(turn, candidates), table.clone());
        kept.terms += size;
        table
    }
}

impl Values {
    fn of(
        fold: Fold,
        term: &RealTerm,
        situation: &Situation,
        largest_part: usize,
        progress: &Progress,
    ) -> Option<Self> {
        let ids = situation.ids;
        let largest = || if situation.asked_for_candidates.get() { situation.candidates } else { largest_part };
        let term = |reply: Counts, size: usize| term(&Part { size, reply, share: None, situation });
        let row = |reply: Counts| -> Option<Vec<f64>> {
            progress.check().ok()?;
            let terms = (1..).take_while(|&size| size <= largest()).map(|size| term(reply, size));
            terms.map(|term| is_usable(term).then_some(term)).collect()
        };
        let first = (largest_part <= MOST_TERMS).then(|| row((0, 0)))??;
        let by_reply = situation.asked_for_reply.get();
        let win = Some(term((ids.pegs, 0), 1)).filter(|&term| is_usable(term))?;
        let mut rows = vec![first];
        if by_reply || (fold == Fold::Max && win != rows[0][0]) {
            let classes = replies_of_rows(ids);
            (classes.len() * largest_part + ids.count() <= MOST_TERMS).then_some(())?;
            for &reply in &classes[1..] {
                rows.push(if ids.may_occur(reply) && reply.0 < ids.pegs { row(reply)? } else { Vec::new() });
            }
        }
        rows.iter_mut().for_each(|row| row.truncate(largest()));
        Some(Self { fold, ids, rows, win })
    }

    fn all(&self) -> impl Iterator<Item = f64> {
        self.rows.iter().flatten().copied().chain([self.win])
    }

    /// An upper bound on any cost, the amount that lifts it included.
    fn largest_cost(&self) -> f64 {
        let (largest_term, candidates) = (self.all().map(f64::abs).fold(0.0, f64::max), self.rows[0].len() as f64);
        if self.fold != Fold::Sum {
            return largest_term;
        }
        let (mut most_a_candidate, mut steepest_fall) = (0.0_f64, f64::MIN);
        for row in &self.rows {
            for ((size, &term), &before) in (1..).zip(row).zip([0.0].iter().chain(row)) {
                most_a_candidate = most_a_candidate.max(term.abs() / f64::from(size));
                steepest_fall = steepest_fall.max(before - term);
            }
        }
        let unlifted = (most_a_candidate * candidates).min(largest_term * self.ids.count() as f64);
        unlifted + steepest_fall.abs() * candidates + self.win.abs()
    }

    fn into_table(self) -> Option<Table> {
        const EXACT_WHOLE_NUMBERS: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
        let (scale, candidates) = (Scale::covering(self.largest_cost()), self.rows[0].len());
        let is_exact = scale.range <= EXACT_WHOLE_NUMBERS && self.all().all(|term| term == (term as i64) as f64);
        let smallest = || self.all().map(f64::abs).filter(|&term| term > 0.0).fold(f64::INFINITY, f64::min);
        let (tolerance, finest_term) =
            if is_exact { (0, f64::INFINITY) } else { (Scale::tolerance(candidates), smallest()) };
        if self.fold == Fold::Max && self.rows.len() == 1 && self.rows[0].is_sorted_by(|a, b| a < b) {
            return Some(Table { terms: None, comparison: Comparison::default(), scale, finest_term: f64::INFINITY });
        }
        let in_units = |row: &Vec<f64>| [0].into_iter().chain(row.iter().map(|&term| scale.units(term))).collect();
        let (mut rows, win): (Vec<Vec<i64>>, _) = (self.rows.iter().map(in_units).collect(), scale.units(self.win));
        let cheapest_single = rows.iter().filter_map(|row| row.get(1).copied()).min()?;
        let as_a_part = if self.fold == Fold::Sum { cheapest_single } else { win };
        if let [_, .., of_the_win] = &mut rows[..] {
            of_the_win.push(as_a_part);
        }
        let surcharges = [as_a_part - win, win - as_a_part].map(|surcharge| surcharge.max(0) as u64);
        let rows = lifted(self.fold, rows)?;
        let (bounds, row_of) = match &rows[..] {
            [row] => (LowerBounds::of_one_row(self.fold, row, None, self.ids.pegs), Vec::new()),
            _ => (LowerBounds::of_rows(self.fold, &rows, self.ids, candidates), rows_of_replies(self.ids)),
        };
        let comparison = Comparison { tolerance, surcharges, ..Comparison::default() };
        Some(Table { terms: Some(Terms::new(self.fold, rows, row_of, bounds)), comparison, scale, finest_term })
    }
}

/// Rows that start at 0 and never fall, and rank guesses alike. A maximum whose term falls has none.
fn lifted(fold: Fold, rows: Vec<Vec<i64>>) -> Option<Vec<Vec<u64>>> {
    let (a_candidate, a_part) = match fold {
        Fold::Sum => (rows.iter().flat_map(|row| row.windows(2)).map(|pair| pair[0] - pair[1]).max()?, 0),
        _ => (0, -rows.iter().flat_map(|row| &row[1..]).min()?),
    };
    let lift = |(size, term): (i64, i64)| if size == 0 { 0 } else { (term + a_candidate * size + a_part) as u64 };
    let lift_row = |row: Vec<i64>| Some(Vec::from_iter((0..).zip(row).map(lift))).filter(|row| row.is_sorted());
    rows.into_iter().map(lift_row).collect()
}

/// The reply of each row. They are numbered as replies that count pegs are, so the winning one is last.
fn replies_of_rows(ids: ReplyIds) -> Vec<Counts> {
    let ids = if ids.feedback.is_peg_by_peg() { ReplyIds { feedback: Feedback::Standard, ..ids } } else { ids };
    (0..=ids.win()).map(|id| ids.reply(id)).map(|reply| (reply.exact(), reply.misplaced())).collect()
}

fn rows_of_replies(ids: ReplyIds) -> Vec<u8> {
    let row = |id: ReplyId| match ids.reply(id) {
        marks if ids.feedback.is_peg_by_peg() => Reply::counts(marks.exact(), marks.misplaced()).id(),
        _ => id,
    };
    (0..=ids.win()).map(|id| row(id) as u8).collect()
}

impl Scale {
    const UNITS: f64 = (1_u64 << 58) as f64;

    pub fn covering(cost: f64) -> Self {
        const SMALLEST: f64 = 1e-280;
        Self { range: libm::ldexp(1.0, libm::frexp(cost.max(SMALLEST)).1) }
    }

    #[inline]
    pub fn units(self, cost: f64) -> i64 {
        (cost * (Self::UNITS / self.range)) as i64
    }

    /// The units by which two costs that are equal on paper may differ: some of the last bits of an `f64`, and one for
    /// each term that was rounded.
    pub fn tolerance(candidates: usize) -> u64 {
        (1 << 10) + 2 * candidates as u64
    }
}
