//! Choices that change the engine's speed and never its answer. Tests vary them, so as to reach every path.

use std::sync::LazyLock;

use fearless_simd::Level;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Tuning {
    /// The instruction set of the vector code.
    pub level: Level,
    /// The number of guess-and-candidate pairs from which threads share one position.
    pub(super) shared_from_pairs: usize,
    /// The number of color mixes from which threads share the bounding of its families.
    pub(super) shared_from_mixes: usize,
    /// The candidates from which listing the guesses that differ up to moving pegs costs less than scoring the rest.
    pub(super) peg_symmetry_from: PegSymmetryFrom,
    /// The candidates from which the bit scan is quicker than the family scan.
    pub(super) bit_scan_from: BitScanFrom,
    /// The candidates from which families are bounded in bytes before they are bounded exactly.
    pub(super) coarse_floors_from: usize,
    /// The candidates from which a sum's guesses are bounded one by one.
    pub(super) convex_bound_from: usize,
    /// The pairs of a secret and a guess from which a search repays the tables that let the engine look ahead for it.
    pub look_ahead_from_pairs: usize,
    /// The most terms in a formula's table for one position. Beyond that it does without a table, and its bounds.
    pub(super) tabulated_terms: usize,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct BitScanFrom {
    pub minimax: usize,
    pub minimax_of_few_colors: usize,
    pub sum: usize,
}

/// The cheaper a kernel scores a guess, the later symmetry pays.
#[derive(Debug, Clone, Copy)]
pub(super) struct PegSymmetryFrom {
    pub list_scan: usize,
    pub families_without_bounds: usize,
    pub families_with_bounds: usize,
    /// The positions after the first guess share one list.
    pub families_at_second_turn: usize,
}

impl Default for Tuning {
    /// For this processor. The thresholds are measured ones.
    fn default() -> Self {
        static BEST_LEVEL: LazyLock<Level> = LazyLock::new(Level::new);
        Self {
            level: *BEST_LEVEL,
            shared_from_pairs: 1 << 24,
            shared_from_mixes: 1 << 10,
            peg_symmetry_from: PegSymmetryFrom {
                list_scan: 200,
                families_without_bounds: 500,
                families_with_bounds: 20_000,
                families_at_second_turn: 500,
            },
            bit_scan_from: BitScanFrom { minimax: 128, minimax_of_few_colors: 256, sum: 1024 },
            coarse_floors_from: 14,
            convex_bound_from: 24,
            look_ahead_from_pairs: 250_000,
            tabulated_terms: 1 << 22,
        }
    }
}

impl Tuning {
    /// Such as `avx2`.
    pub fn level_name(&self) -> String {
        format!("{:?}", self.level).split('(').next().unwrap_or_default().to_lowercase()
    }
}

#[cfg(test)]
impl Tuning {
    /// As it ships, at each instruction set that this processor has.
    pub fn at_every_level() -> Vec<Self> {
        let best = Self::default().level;
        let mut levels = vec![Level::baseline(), best];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        levels.extend([best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)].into_iter().flatten());
        let mut tunings: Vec<Self> = levels.into_iter().map(|level| Self { level, ..Self::default() }).collect();
        tunings.sort_by_key(Self::level_name);
        tunings.dedup_by_key(|tuning| tuning.level_name());
        tunings
    }

    /// Takes on small boards the paths that are meant for large ones.
    pub fn without_thresholds(self) -> Self {
        let peg_symmetry_from = PegSymmetryFrom {
            list_scan: 0,
            families_without_bounds: 0,
            families_with_bounds: 0,
            families_at_second_turn: 0,
        };
        Self {
            shared_from_pairs: 0,
            shared_from_mixes: 0,
            bit_scan_from: BitScanFrom { minimax: 0, minimax_of_few_colors: 0, sum: 0 },
            coarse_floors_from: 0,
            convex_bound_from: 0,
            look_ahead_from_pairs: 0,
            peg_symmetry_from,
            ..self
        }
    }

    /// Lists no guesses up to moving pegs, which leaves twins to the scans.
    pub(super) fn without_peg_symmetry(self) -> Self {
        let never = usize::MAX;
        let peg_symmetry_from = PegSymmetryFrom {
            list_scan: never,
            families_without_bounds: never,
            families_with_bounds: never,
            families_at_second_turn: never,
        };
        Self { peg_symmetry_from, ..self }
    }

    /// Leaves to the family scan the positions that the bit scan would take.
    pub(super) fn without_bit_scan(self) -> Self {
        let never = usize::MAX;
        Self { bit_scan_from: BitScanFrom { minimax: never, minimax_of_few_colors: never, sum: never }, ..self }
    }
}
