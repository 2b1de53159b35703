//! The secrets and the guesses of one search, with the tables that all its positions share.

use fearless_simd::{Level, dispatch};

use super::estimate::{estimate, shortfall};
use crate::engine::{Board, FastPath, Known, MostParts, Pool, Symmetry};
use crate::game::{Code, Hints, ReplyId, Rules, Weights};
use crate::search::replies::{BitCode, GuessesByHint, Playable, ReplyMatrix};
use crate::search::request::{Search, Work};
use crate::search::table::{Branching, Key, canonical_key, has_canonical_forms, key_from};
use crate::support::{Progress, mix};

/// A score fits in a byte if there are no more candidates than this, or no more kinds of reply.
const LARGEST_SCORED: usize = 250;

/// The secrets and guesses of a search, each known by its index.
pub(crate) struct Space<'a> {
    pub rules: &'a Rules,
    pub board: &'a Board,
    pub level: Level,
    /// Once it is cancelled, scans stop short, and nothing that the search finds may be kept.
    pub progress: &'a Progress,
    work: Option<&'a Work>,
    pub pool: Pool,
    /// The clues that came before the search's first position.
    pub known: Known<'a>,
    pub secrets: &'a [Code],
    /// The weight of each secret; empty if they all count alike.
    pub units: Vec<u64>,
    pub weights: Option<Weights<'a>>,
    /// Whether a relabeling that keeps the moves also keeps a set and its weights.
    pub is_symmetric: bool,
    /// The guesses ascend. Under the consistent pool, these are the secrets and the opener.
    pub guesses: Vec<Code>,
    pub opener: Option<u32>,
    /// For each secret, its index among the guesses.
    pub as_guess: Vec<u32>,
    /// A random key for each secret. Zobrist hashing: the key of a set is the sum of those of its members.
    keys: Vec<Key>,
    /// The legal guesses in hard mode. The consistent pool does not need them, since hints never forbid a candidate.
    by_hint: Option<GuessesByHint>,
    /// The bit codes of the guesses, and those of the secrets.
    bit_codes: Option<(Vec<BitCode>, Vec<BitCode>)>,
    has_canonical_keys: bool,
    pub matrix: Option<ReplyMatrix>,
    /// The memory that is set aside for the matrix.
    pub matrix_bytes: usize,
    /// Whether the engine looks ahead for the search, in place of a scan of every guess.
    pub uses_the_engine: bool,
    /// Whether the engine also lists the guesses of a small set by their scores.
    pub scores_by_multiset: bool,
    pub win: ReplyId,
    /// For each size of set, about what its total will be. This orders guesses, and proves nothing.
    pub estimates: Vec<u64>,
    /// For each size of set, about how far its bound falls short. This shares out work, and proves nothing either.
    pub shortfalls: Vec<f64>,
    /// The largest set whose bound is worth tightening by looking one move ahead.
    pub largest_looked_ahead: usize,
}

impl<'a> Space<'a> {
    /// The place of one of its guesses.
    pub fn index_of(&self, guess: Code) -> u32 {
        self.guesses.partition_point(|&other| other < guess) as u32
    }

    /// Spends at most three quarters of `bytes` on a reply matrix.
    pub fn new(search: &Search<'a>, secrets: &'a [Code], weights: Option<Weights<'a>>, bytes: usize) -> Self {
        let Search { board, known, options, opener, progress, work, key_seed, .. } = *search;
        let (rules, pool) = (board.rules(), options.pool);
        let units = weights.map_or(Vec::new(), |weights| secrets.iter().map(|&secret| weights.units(secret)).collect());
        let is_symmetric = weights.is_none() || rules.is_symmetric();
        let mut guesses = if pool == Pool::Consistent { secrets.to_vec() } else { rules.guess_space().to_vec() };
        let opener = opener.map(|opener| {
            guesses.binary_search(&opener).unwrap_or_else(|place| {
                guesses.insert(place, opener);
                place
            }) as u32
        });
        let as_guess = secrets.iter().map(|secret| guesses.partition_point(|guess| guess < secret) as u32).collect();
        let key = |index: u64| key_from(|half| mix(mix(key_seed, 0), 2 * index + half));
        let keys = (0..secrets.len() as u64).map(key).collect();
        let bit_codes = BitCode::of_each(rules, &guesses)
            .zip(BitCode::of_each(rules, secrets))
            .filter(|_| board.tuning.uses(FastPath::BitCodes));
        let uses_the_engine = pool == Pool::All && is_symmetric && the_engine_pays(board, secrets.len());
        let scores_by_multiset = uses_the_engine && multiset_scores_pay(board);
        // Only a width or a prior then makes the search rate every guess of many positions.
        let needs_no_matrix = scores_by_multiset && bit_codes.is_some() && options.is_exhaustive() && weights.is_none();
        let matrix_bytes = ReplyMatrix::size(rules, secrets.len(), guesses.len())
            .filter(|&size| size <= bytes / 4 * 3 && !needs_no_matrix && board.tuning.uses(FastPath::ReplyMatrix));
        let matrix = matrix_bytes.and_then(|_| ReplyMatrix::new(board, secrets, &guesses, progress));
        let win = rules.reply_ids().win();
        let estimates = (0..=secrets.len()).map(|size| estimate(size, win)).collect();
        // Without the engine the bound goes by the number of parts, which says much of a large set only if they can be many.
        let looks_ahead_at_any_size = (uses_the_engine || (64..LARGEST_SCORED).contains(&(win as usize)))
            && board.tuning.uses(FastPath::LargeLookAhead);
        Self {
            rules,
            board,
            known,
            level: board.tuning.level,
            progress,
            work,
            pool,
            secrets,
            units,
            weights,
            is_symmetric,
            by_hint: (rules.is_hard() && pool == Pool::All).then(|| GuessesByHint::new(rules, &guesses)),
            bit_codes,
            // Under a width, a total depends on the order of the guesses, and so on the labels.
            has_canonical_keys: options.is_exhaustive()
                && has_canonical_forms(rules)
                && board.tuning.uses(FastPath::CanonicalKeys),
            guesses,
            opener,
            as_guess,
            keys,
            matrix,
            matrix_bytes: matrix_bytes.unwrap_or(0),
            uses_the_engine,
            scores_by_multiset,
            win,
            estimates,
            shortfalls: (0..=secrets.len()).map(|size| shortfall(size, win)).collect(),
            largest_looked_ahead: if looks_ahead_at_any_size { usize::MAX } else { LARGEST_SCORED },
        }
    }

    /// Whether the secrets differ in weight.
    pub fn is_weighted(&self) -> bool {
        !self.units.is_empty()
    }

    /// The branching of a set whose guesses make at most so many `parts`, and reach at most this `score`.
    #[inline]
    pub fn branching(&self, parts: u32, score: u32) -> Branching {
        let by_parts = Branching::of_parts(parts);
        if self.board.tuning.uses(FastPath::HighestScore) { by_parts.min(Branching { parts, score }) } else { by_parts }
    }

    /// Counts work against any cap, and cancels the search once that is passed.
    #[inline]
    pub fn spend(&self, units: usize) {
        if self.work.is_some_and(|work| !work.spend(units as u64)) {
            self.progress.cancel();
        }
    }

    /// The work of looking at every guess for a set of this size.
    #[inline]
    pub fn work_to_scan(&self, size: usize) -> usize {
        /// Under a prior each pair is looked up alone, and not in a vector.
        const WEIGHTED_PAIR: usize = 16;
        self.work_to_look_ahead(size)
            .max(self.guesses.len() * size * if self.is_weighted() { WEIGHTED_PAIR } else { 1 })
    }

    /// The work of looking one move ahead, in which weights play no part.
    #[inline]
    pub fn work_to_look_ahead(&self, size: usize) -> usize {
        /// With neither a matrix nor the engine, each pair is scored from its pegs.
        const SCORED_PAIR: usize = 64;
        self.guesses.len() * size * if self.matrix.is_some() || self.uses_the_engine { 1 } else { SCORED_PAIR }
    }

    #[inline(always)]
    fn reply(&self, guess: u32, secret: u32) -> ReplyId {
        match (&self.bit_codes, &self.matrix) {
            (Some((guesses, secrets)), _) => guesses[guess as usize].reply(secrets[secret as usize]),
            (_, Some(matrix)) => matrix.reply(guess, secret),
            _ => self.rules.score(self.guesses[guess as usize], self.secrets[secret as usize]).id(),
        }
    }

    /// Fills `replies` with that of each candidate.
    pub fn replies(&self, guess: u32, set: &[u32], replies: &mut Vec<ReplyId>) {
        replies.resize(set.len(), 0);
        // Bit codes need the instruction that counts bits, which not every processor has.
        dispatch!(self.level, _simd => for (reply, &secret) in replies.iter_mut().zip(set) {
            *reply = self.reply(guess, secret);
        });
    }

    /// How many candidates give a reply that an earlier one gave, counted up to 2.
    #[inline(always)]
    pub fn collisions(&self, guess: u32, set: &[u32]) -> u32 {
        let (mut seen, mut collisions) = (0_u64, 0);
        for (index, &secret) in set.iter().enumerate() {
            let reply = self.reply(guess, secret);
            let bit = 1 << (reply % u64::BITS);
            // With more replies than bits, a shared bit is only a hint.
            let is_shared =
                || self.win < u64::BITS || set[..index].iter().any(|&other| self.reply(guess, other) == reply);
            collisions += u32::from(seen & bit != 0 && is_shared());
            seen |= bit;
            if collisions == 2 {
                break;
            }
        }
        collisions
    }

    /// Whether hints can change the total of a set of this size. One or two candidates need no other guess.
    #[inline]
    pub fn hints_matter(&self, size: usize) -> bool {
        self.by_hint.is_some() && size > 2
    }

    /// The key of a position: the sum of its candidates' keys, and of one for its hints where they matter.
    #[inline]
    pub fn key_of(&self, set: &[u32], hints: &Hints) -> Key {
        let of_hints = || key_from(|half| hints.mix_into(1 + half));
        let start = if self.hints_matter(set.len()) { of_hints() } else { 0 };
        set.iter().fold(start, |key, &secret| key.wrapping_add(self.keys[secret as usize]))
    }

    /// A key that a set shares with the sets that are the same up to relabeling, if this search has such keys.
    pub fn canonical_key(&self, set: &[u32]) -> Option<Key> {
        self.has_canonical_keys
            .then(|| canonical_key(self.board, set.iter().map(|&secret| &self.secrets[secret as usize])))
    }

    /// The guesses that the pool and the hints allow for a set.
    pub fn playable(&self, set: &[u32], hints: &Hints) -> Playable {
        match (self.pool, &self.by_hint) {
            (Pool::Consistent, _) => {
                Playable::Listed(set.iter().map(|&secret| self.as_guess[secret as usize]).collect())
            }
            (Pool::All, Some(by_hint)) => by_hint.meeting(hints),
            (Pool::All, None) => Playable::All(self.guesses.len()),
        }
    }

    /// The legal guesses without those that mirror a lower one.
    pub fn distinct_guesses(&self, symmetry: &Symmetry, hints: &Hints) -> Playable {
        Playable::Listed(
            symmetry.guesses_within(hints, self.progress).into_iter().map(|code| self.index_of(code)).collect(),
        )
    }

    pub fn codes(&self, set: &[u32]) -> Vec<Code> {
        set.iter().map(|&secret| self.secrets[secret as usize]).collect()
    }
}

/// The engine needs multisets to rule out, and a board that is large enough to repay its tables.
fn the_engine_pays(board: &Board, secrets: usize) -> bool {
    const PAIRS: usize = 250_000;
    let (rules, tuning) = (board.rules(), board.tuning);
    let has_multisets = rules.feedback().has_two_counts() && rules.words().is_none();
    has_multisets
        && tuning.uses(FastPath::LookAhead)
        && tuning.pays(secrets.saturating_mul(rules.guess_count() as usize), PAIRS)
}

/// With fewer pegs, a multiset has too few guesses to fill a vector, and the matrix is quicker.
fn multiset_scores_pay(board: &Board) -> bool {
    const PEGS: usize = 4;
    board.tuning.uses(FastPath::MultisetScores)
        && board.tuning.pays(board.rules().pegs(), PEGS)
        && MostParts::suits(board)
}
