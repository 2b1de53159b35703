//! Choices that change the speed of the engine and the search, and never their answers.
//!
//! Each fast path has a switch, so that its gain can be measured: `MASTERMIND_WITHOUT=bit-scan,memo` turns two off.
//! `scripts/benchmark.py --only gains` does that for each in turn, and `docs/reference/performance.md` has its table.
//! Tests vary the same choices, to reach every path on small boards.
//!
//! # Adding a fast path
//!
//! A bound for the search is a file in `search/bounds/`, whose `mod.rs` says where to call it. A bound for the engine goes
//! in `engine/cost/` if it bounds what a group of candidates costs. If it rules out single guesses, it is a filter in
//! `engine/multisets/`, like `lagrangian_filter.rs`. Build a filter in `MultisetSearch::run`, and pass it in
//! `KernelInputs`. Apply it in both `BitScan::filter_guesses` and `ByteScan::scan_multiset`, which lay out their guesses
//! differently. If it demands a least sum of one value for each peg, `ExactSumFilter` applies it in either kernel.
//!
//! Then add a variant to `FastPath` and a row to `FastPath::NAMES`. Guard the code with `tuning.uses`, and any threshold
//! with `tuning.pays`. The tests then run with it and without it, against the plain reference or an exhaustive search.
//! Give it a job in `GAINS` in `scripts/benchmark.py`. It stays if it saves a fifth of some job.

use std::sync::LazyLock;

use fearless_simd::Level;

use crate::support::Result;
use crate::support::options::choose;

const SWITCHES: &str = "MASTERMIND_WITHOUT";

/// A technique that only saves time. Each is explained in the file that is named beside it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FastPath {
    /// `engine/position/symmetry.rs`, as the engine uses it. Switching it off takes the symmetry between pegs along.
    Symmetry,
    /// `engine/position/symmetry.rs`
    PegSymmetry,
    /// `engine/multisets/steps.rs`
    Multisets,
    /// `engine/multisets/part_size_filter.rs`
    PartSizeFilter,
    /// `engine/multisets/bit_scan.rs`
    BitScan,
    /// `engine/multisets/exact_sum_filter.rs`, as minimax uses it. The Lagrangian filter uses it regardless.
    ExactSumFilter,
    /// `engine/multisets/lagrangian_filter.rs`
    LagrangianFilter,
    /// `engine/multisets/memo.rs`
    Memo,
    /// `engine/small/class_search.rs`
    GuessClasses,
    /// `engine/small/lowest_guesses.rs`
    LowestGuesses,
    /// `engine/weighted/filter.rs`
    WeightedFilter,
    /// `engine/weighted/lagrangian.rs`
    WeightedLagrangian,
    /// `engine/simd/unrolling.rs`
    Unrolling,
    /// `search/replies/matrix.rs`
    ReplyMatrix,
    /// `search/replies/bit_codes.rs`
    BitCodes,
    /// `search/bounds/look_ahead.rs`
    LookAhead,
    /// `engine/multisets/most_parts/scan.rs`
    MostParts,
    /// `engine/multisets/most_parts/subsets.rs`
    FullMatches,
    /// `search/measures/unweighted.rs`
    MultisetScores,
    /// `search/table/branching.rs`
    HighestScore,
    /// `search/bounds/small_part_filter.rs`
    SmallPartFilter,
    /// `search/table/canonical.rs`
    CanonicalKeys,
    /// `search/solver/branch_and_bound.rs`
    BoundSplitting,
    /// `search/solver/depth_test.rs`
    DepthTest,
    /// `search/root/openers.rs`
    GreedyShares,
    /// `search/space/codes.rs`
    LargeLookAhead,
    /// `search/replies/tally.rs`
    MatrixTally,
    /// `search/measures/weighted.rs`
    WeightLayers,
}

impl FastPath {
    pub const NAMES: &[(&str, Self)] = &[
        ("symmetry", Self::Symmetry),
        ("peg-symmetry", Self::PegSymmetry),
        ("multisets", Self::Multisets),
        ("part-size-filter", Self::PartSizeFilter),
        ("bit-scan", Self::BitScan),
        ("exact-sum-filter", Self::ExactSumFilter),
        ("lagrangian-filter", Self::LagrangianFilter),
        ("memo", Self::Memo),
        ("guess-classes", Self::GuessClasses),
        ("lowest-guesses", Self::LowestGuesses),
        ("weighted-filter", Self::WeightedFilter),
        ("weighted-lagrangian", Self::WeightedLagrangian),
        ("unrolling", Self::Unrolling),
        ("reply-matrix", Self::ReplyMatrix),
        ("bit-codes", Self::BitCodes),
        ("look-ahead", Self::LookAhead),
        ("most-parts", Self::MostParts),
        ("full-matches", Self::FullMatches),
        ("multiset-scores", Self::MultisetScores),
        ("highest-score", Self::HighestScore),
        ("small-part-filter", Self::SmallPartFilter),
        ("canonical-keys", Self::CanonicalKeys),
        ("bound-splitting", Self::BoundSplitting),
        ("depth-test", Self::DepthTest),
        ("greedy-shares", Self::GreedyShares),
        ("large-look-ahead", Self::LargeLookAhead),
        ("matrix-tally", Self::MatrixTally),
        ("weight-layers", Self::WeightLayers),
    ];
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Tuning {
    /// The instruction set of the vector code.
    pub level: Level,
    /// A bit for each fast path that is switched off.
    switched_off: u32,
    /// Whether a fast path waits for the size from which it was measured to pay.
    has_thresholds: bool,
}

impl Default for Tuning {
    /// Every fast path, at the best instruction set of this processor.
    fn default() -> Self {
        static BEST_LEVEL: LazyLock<Level> = LazyLock::new(Level::new);
        Self { level: *BEST_LEVEL, switched_off: 0, has_thresholds: true }
    }
}

impl Tuning {
    /// The default, without the fast paths that the environment switches off.
    pub fn from_environment() -> Result<Self> {
        let mut tuning = Self::default();
        for name in std::env::var(SWITCHES).unwrap_or_default().split_terminator(',') {
            tuning = tuning.without(choose("fast path", name, FastPath::NAMES).map_err(|error| error.at(SWITCHES))?);
        }
        Ok(tuning)
    }

    pub fn without(self, path: FastPath) -> Self {
        Self { switched_off: self.switched_off | 1 << path as u32, ..self }
    }

    #[inline(always)]
    pub fn uses(&self, path: FastPath) -> bool {
        self.switched_off >> path as u32 & 1 == 0
    }

    /// Whether some work is large enough for a technique that pays from the size `threshold` on.
    #[inline(always)]
    pub fn pays(&self, size: usize, threshold: usize) -> bool {
        size >= threshold || !self.has_thresholds
    }

    /// Whether work must reach its threshold. Tests do without, to reach every path on small boards.
    pub fn has_thresholds(&self) -> bool {
        self.has_thresholds
    }

    /// The name of the instruction set, such as `avx2`.
    pub fn level_name(&self) -> String {
        format!("{:?}", self.level).split('(').next().unwrap_or_default().to_lowercase()
    }
}

#[cfg(test)]
impl Tuning {
    /// The default, at each instruction set that this processor has.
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

    /// Takes the paths that are meant for large boards on small ones too.
    pub fn without_thresholds(self) -> Self {
        Self { has_thresholds: false, ..self }
    }
}
