//! Which guesses of a position to score, and with which kernel.

use super::candidate_bits::CandidateBits;
use super::terms::Fold;
use super::{Pool, Query, Symmetry, Ties};
use crate::game::Code;

pub(super) struct Plan<'a> {
    pub kernel: Kernel,
    pub symmetry: Symmetry<'a>,
    pub guesses: Guesses,
}

/// The guesses to score.
pub(super) enum Guesses {
    /// All that the symmetry keeps, which are too many to list.
    Unlisted,
    /// Ascending.
    Listed(Vec<Code>),
    /// All that the symmetry keeps, whose families the board lists once for the positions after the same opener.
    SharedWithSiblings,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kernel {
    /// One guess against 32 candidates at a time.
    List,
    /// 32 guesses of a family against one candidate at a time.
    Family,
    /// One guess of a family against 256 candidates at a time.
    Bits,
}

impl<'a> Plan<'a> {
    pub fn for_query(query: &'a Query) -> Self {
        let (rules, has_bounds) = (query.board.rules(), query.terms().is_some());
        // Anagrams are rare, so families of words pay only through their bounds.
        let has_families = rules.feedback().counts_exact_pegs() && (rules.words().is_none() || has_bounds);
        let kernel = match has_families {
            true if suits_bits(query) => Kernel::Bits,
            true => Kernel::Family,
            false => Kernel::List,
        };
        let (symmetry, hints) = (symmetry_for(query, kernel, has_bounds), query.known.hints(rules));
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

fn suits_bits(query: &Query) -> bool {
    let (rules, thresholds) = (query.board.rules(), query.board.tuning.bit_scan_from);
    let pays_from = match query.terms().map(|terms| terms.fold) {
        // With few colors, exact counts do not bunch near 0, and their sums rule out little.
        Some(Fold::LargestPart) if rules.pegs() >= 2 * rules.colors() => thresholds.minimax_of_few_colors,
        Some(Fold::LargestPart) => thresholds.minimax,
        Some(Fold::Sum) => thresholds.sum,
        Some(Fold::Max) | None => return false,
    };
    query.candidates.len() >= pays_from && CandidateBits::suit(rules)
}

fn symmetry_for<'a>(query: &'a Query, kernel: Kernel, has_bounds: bool) -> Symmetry<'a> {
    let (rules, thresholds) = (query.board.rules(), query.board.tuning.peg_symmetry_from);
    // Mirror images must each have their chance of being drawn.
    if query.choice.ties == Ties::Random {
        return Symmetry::none(rules);
    }
    let of_colors = Symmetry::of_colors(rules, query.known, query.candidates);
    let pays_from = match (kernel, has_bounds) {
        // Moving pegs moves their marks, which such a heuristic may read.
        (Kernel::List, false) => return of_colors,
        _ if query.known.moves.is_empty() => 0,
        (Kernel::List, true) => thresholds.list_scan,
        _ if query.known.turn() == 2 => thresholds.families_at_second_turn,
        (_, false) => thresholds.families_without_bounds,
        (_, true) => thresholds.families_with_bounds,
    };
    if query.candidates.len() >= pays_from { of_colors.with_pegs(query.known) } else { of_colors }
}
