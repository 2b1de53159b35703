//! Bounds from looking at every guess of a set, one move deep. They are the same with a reply matrix as without.
//!
//! A guess's *score* is its number of parts, with a winning one counted twice. With `n` candidates its total is at least
//! `3n` less that score: every candidate pays for this guess, the first of each part for one more, and the others for two.
//! For example, if no guess makes more than 6 parts of 10 candidates, and none of those wins, they total at least 24.

use fearless_simd::{Simd, dispatch};

use super::by_size::least_total;
use crate::engine::simd::{LANES, Plane};
use crate::engine::{Columns, FastPath, Tally};
use crate::search::replies::{Highest, MOST_PAIRED, Playable, ReplyMatrix, Visit};
use crate::search::space::{Node, Space};
use crate::search::table::{Branching, IMPOSSIBLE};

/// Up to this size, a set's guesses are told apart well enough by their numbers of parts.
pub(crate) const SMALL: usize = 40;

/// The estimate of a part that cannot be solved in time. It is above every real one, and small enough to be added up for every part.
const IMPOSSIBLE_ESTIMATE: u64 = 1 << 38;

/// A guess with what its parts show. The lowest estimate is the most promising.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RatedGuess {
    pub estimate: u64,
    pub guess: u32,
    /// A lower bound on the total. Without a prior it is the size of the set plus `least_total` of each part.
    /// `SmallPartFilter` adds to exactly that sum, so the two must change together.
    pub bound: u64,
}

/// The rated guesses of a set.
pub(crate) struct Ratings {
    pub rated: Vec<RatedGuess>,
    /// The most parts that any guess made, apart from a winning one. It is at most what the node's branching allows.
    pub most_parts: u32,
}

/// What looking one move ahead shows of a set.
pub(crate) struct OneMoveBound {
    /// No guess has a lower total.
    pub total: u64,
    pub branching: Branching,
}

/// The score of each guess, in their order.
pub(crate) struct Scores {
    pub planes: Vec<Plane>,
    pub highest: u8,
    /// No guess makes more parts, apart from a winning one.
    pub most_parts: u32,
}

impl Scores {
    /// Those of the guesses that were scored that have this score.
    pub fn guesses_with(&self, score: u8, playable: &Playable) -> Vec<u32> {
        let mut guesses = Vec::new();
        for (block, plane) in self.planes.iter().enumerate() {
            if plane.0.iter().fold(false, |any, &other| any | (other == score)) {
                let lanes = (0..LANES).filter(|&lane| plane.0[lane] == score);
                guesses.extend(lanes.map(|lane| playable.at(block * LANES + lane)));
            }
        }
        guesses
    }
}

/// For each size of part of one set, its estimate and its bound.
pub(crate) struct PartTerms(Vec<(u64, u64)>);

impl PartTerms {
    pub fn new(space: &Space, node: &Node) -> Self {
        // Which guesses are listed must depend on the set alone, so impossibility is judged by the number of replies.
        let term = |part: usize| match least_total(part, Branching::of_parts(space.win), node.guesses_left - 1) {
            IMPOSSIBLE => (IMPOSSIBLE_ESTIMATE, 0),
            _ => (space.estimates[part], least_total(part, node.branching, node.guesses_left - 1)),
        };
        Self((0..=node.set.len()).map(term).collect())
    }

    #[inline]
    pub fn bound(&self, size: u32) -> u64 {
        self.0[size as usize].1
    }

    /// The rating of a guess whose parts have these sizes, unless it is of no use; and the number of its parts that do
    /// not win.
    #[inline(always)]
    pub fn rate(&self, guess: u32, sizes: impl Iterator<Item = u32>, wins: bool) -> (Option<RatedGuess>, u32) {
        let (estimate, bound, parts) = sizes.fold((0, 0_u64, 0), |(estimate, bound, parts), size| {
            let term = self.0[size as usize];
            (estimate + term.0, bound.saturating_add(term.1), parts + u32::from(size > 0))
        });
        let (won_estimate, won_bound) = if wins { self.0[1] } else { (0, 0) };
        let rating = || RatedGuess {
            estimate: estimate - won_estimate,
            guess,
            bound: self.0.len() as u64 - 1 + bound.min(IMPOSSIBLE) - won_bound,
        };
        ((parts > 1 && estimate < IMPOSSIBLE_ESTIMATE).then(rating), parts - u32::from(wins))
    }
}

impl Space<'_> {
    /// The matrix, if it can count the parts of all these guesses reply by reply.
    pub fn whole_matrix(&self, playable: &Playable) -> Option<&ReplyMatrix> {
        self.matrix.as_ref().filter(|matrix| matrix.has_few_replies() && matches!(playable, Playable::All(_)))
    }

    /// The matrix, if it gives a reply sooner than the pegs do. Counts of pegs are found 32 at a time, and marks are not.
    fn matrix_to_tally(&self) -> Option<&ReplyMatrix> {
        self.matrix
            .as_ref()
            .filter(|_| self.rules.feedback().is_peg_by_peg() && self.board.tuning.uses(FastPath::MatrixTally))
    }

    /// Scores the guesses in their order, at least until one reaches `enough`. None may make more than 253 parts.
    pub fn scores(&self, set: &[u32], playable: &Playable, enough: u8) -> Scores {
        let size = set.len() as u32;
        let mut planes = vec![Plane::default(); playable.len().div_ceil(2 * LANES) * 2];
        let by_matrix = match (self.whole_matrix(playable), &self.matrix) {
            (Some(matrix), _) => Some(matrix.score(set, enough, &mut planes)),
            (_, Some(matrix)) if set.len() <= MOST_PAIRED => {
                Some(matrix.score_by_pairs(set, playable, enough, &mut planes))
            }
            _ => self.matrix_to_tally().map(|matrix| matrix.score_by_marking(set, playable, &mut planes)),
        };
        if let Some(Highest { score: highest, most_parts }) = by_matrix {
            return Scores { planes, highest, most_parts: most_parts.map_or(size, u32::from) };
        }
        let (mut scores, mut place) = (Scores { planes, highest: 0, most_parts: 0 }, 0);
        self.visit_partitions(set, playable, &mut |_, sizes, wins| {
            let score = sizes.len() as u8 + u8::from(wins);
            scores.planes[place / LANES].0[place % LANES] = score;
            scores.highest = scores.highest.max(score);
            scores.most_parts =
                if score >= enough { size } else { scores.most_parts.max(sizes.len() as u32 - u32::from(wins)) };
            place += 1;
            score < enough
        });
        scores
    }

    /// The bound by the highest score. Scoring ends at the first guess that reaches `enough`.
    pub fn bound_by_scores(&self, node: &Node, enough: u8) -> OneMoveBound {
        let Scores { highest, most_parts, .. } = self.scores(node.set, &self.playable(node.set, node.hints), enough);
        let branching = self.branching(most_parts, highest.into());
        OneMoveBound { total: 3 * node.set.len() as u64 - u64::from(highest), branching }
    }

    /// Rates the guesses that split the set and are not plainly impossible.
    pub fn rate(&self, node: &Node, playable: &Playable) -> Ratings {
        let (terms, mut ratings) = (PartTerms::new(self, node), Ratings { rated: Vec::new(), most_parts: 0 });
        let mut add = |(rating, parts): (Option<RatedGuess>, u32)| {
            ratings.rated.extend(rating);
            ratings.most_parts = ratings.most_parts.max(parts);
        };
        match self.whole_matrix(playable) {
            Some(matrix) => matrix.visit_histograms(node.set, self.progress, &mut |block, histograms| {
                let rows = &histograms[..=self.win as usize];
                for lane in 0..LANES {
                    let wins = rows[self.win as usize][lane] > 0;
                    add(terms.rate((block * LANES + lane) as u32, rows.iter().map(|row| row[lane]), wins));
                }
            }),
            None => self.visit_partitions(node.set, playable, &mut |guess, sizes, wins| {
                add(terms.rate(guess, sizes.iter().copied(), wins));
                true
            }),
        }
        ratings
    }

    /// Calls `visit` with each guess, the sizes of all its parts and whether it can win, while it returns true.
    fn visit_partitions(&self, set: &[u32], guesses: &Playable, visit: &mut Visit) {
        if let Some(matrix) = self.matrix_to_tally() {
            let visit = &mut |guess, sizes: &[u32], wins| visit(guess, sizes, wins) && !self.progress.is_cancelled();
            return matrix.visit_partitions(set, guesses, visit);
        }
        let mut columns = Columns::default();
        columns.load(self.rules, &self.codes(set));
        dispatch!(self.level, simd => self.visit_with(simd, &columns, guesses, visit));
    }

    #[inline(always)]
    fn visit_with<S: Simd>(&self, simd: S, columns: &Columns, guesses: &Playable, visit: &mut Visit) {
        let mut tally = Tally::default();
        tally.prepare(self.rules, columns);
        let mut sizes = Vec::new();
        for guess in guesses.iter() {
            tally.count_all(simd, columns, &self.guesses[guess as usize]);
            sizes.clear();
            sizes.extend(tally.parts().map(|(_, size)| size));
            if !visit(guess, &sizes, tally.size_of(self.win) > 0) || self.progress.is_cancelled() {
                return;
            }
            tally.clear();
        }
    }
}
