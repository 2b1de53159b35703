//! Which guesses of a position to score, and with which kernel. The thresholds are measured ones.

use super::prepared::Scan;
use crate::engine::cost::Fold;
use crate::engine::heuristic::{Pool, Ties};
use crate::engine::layout::CandidateBits;
use crate::engine::position::{Query, Symmetry};
use crate::engine::tuning::FastPath;
use crate::game::Code;

pub(crate) struct Plan<'a> {
    pub kernel: Kernel,
    pub symmetry: Symmetry<'a>,
    pub guesses: Guesses,
}

/// The guesses to score.
pub(crate) enum Guesses {
    /// All that the symmetry keeps, which are too many to list.
    Unlisted,
    /// These, which ascend.
    Listed(Vec<Code>),
    /// All that the symmetry keeps. The board lists them once for all the positions after the same opener.
    SharedWithSiblings,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kernel {
    /// One guess against 32 candidates at a time.
    List,
    /// 32 guesses of a multiset against one candidate at a time.
    Bytes,
    /// One guess of a multiset against 256 candidates at a time.
    Bits,
}

impl<'a> Plan<'a> {
    pub fn new(scan: &Scan<'a>) -> Self {
        let (query, kernel) = (scan.query, kernel_for(scan));
        let (symmetry, hints) = (symmetry_for(scan, kernel), query.known.hints(scan.rules));
        let guesses = match query.choice.pool {
            Pool::Consistent => {
                Guesses::Listed(query.candidates.iter().copied().filter(|&code| symmetry.keeps(code)).collect())
            }
            Pool::All if !hints.is_empty() => Guesses::Listed(symmetry.guesses_within(&hints, query.progress)),
            Pool::All if !symmetry.moves_pegs() => Guesses::Unlisted,
            Pool::All if kernel != Kernel::List && query.known.turn() == 2 => Guesses::SharedWithSiblings,
            Pool::All => Guesses::Listed(symmetry.guesses(query.progress)),
        };
        Self { kernel, symmetry, guesses }
    }
}

fn kernel_for(scan: &Scan) -> Kernel {
    let Scan { rules, tuning, terms, .. } = *scan;
    // Anagrams are rare, so multisets of words pay only through their bounds.
    let has_multisets = rules.feedback().counts_exact_pegs() && (rules.words().is_none() || terms.is_some());
    if !has_multisets || !tuning.uses(FastPath::Multisets) {
        return Kernel::List;
    }
    let bits_pay_from = match terms.map(|terms| terms.fold) {
        // With few colors, exact counts do not bunch near 0, and their sums rule out little.
        Some(Fold::LargestPart) if rules.pegs() >= 2 * rules.colors() => 256,
        Some(Fold::LargestPart) => 128,
        Some(Fold::Sum) => 1024,
        Some(Fold::Max) | None => return Kernel::Bytes,
    };
    let pays = tuning.uses(FastPath::BitScan) && tuning.pays(scan.query.candidates.len(), bits_pay_from);
    if pays && CandidateBits::suit(rules) { Kernel::Bits } else { Kernel::Bytes }
}

/// Symmetry between colors is nearly free. That between pegs means listing the guesses, which pays the later, the more
/// cheaply the kernel scores one.
fn symmetry_for<'a>(scan: &Scan<'a>, kernel: Kernel) -> Symmetry<'a> {
    let (Scan { rules, tuning, terms, .. }, Query { known, candidates, choice, .. }) = (scan, *scan.query);
    // Under random ties, mirror images must each have their chance of being drawn.
    if choice.ties == Ties::Random || !tuning.uses(FastPath::Symmetry) {
        return Symmetry::none(rules);
    }
    let pegs_pay = match kernel {
        // Moving pegs moves their marks, which a heuristic without bounds may read.
        Kernel::List if terms.is_none() => false,
        _ if known.moves.is_empty() => true,
        Kernel::List => tuning.pays(candidates.len(), 200),
        _ if known.turn() == 2 || terms.is_none() => tuning.pays(candidates.len(), 500),
        // Below this, the scans drop most mirror images themselves, by twins. Tests keep this threshold, to reach that.
        _ => candidates.len() >= 20_000,
    };
    let of_colors = Symmetry::of_colors(rules, known, candidates);
    if pegs_pay && tuning.uses(FastPath::PegSymmetry) { of_colors.with_pegs(known) } else { of_colors }
}
