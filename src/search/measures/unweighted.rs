//! The plain total, in which every game counts once.

use fearless_simd::dispatch;

use crate::engine::{Pool, Symmetry};
use crate::game::Move;
use crate::search::bounds::{LookAhead, OneMoveBound, Ratings, SMALL, least_total};
use crate::search::solver::{ByScore, Guesses, Measure, Source, TABLE_FIRST_FROM};
use crate::search::space::{Node, Space};
use crate::search::table::{Branching, IMPOSSIBLE, Value};

pub(crate) struct Unweighted<'a> {
    space: &'a Space<'a>,
    look_ahead: Option<LookAhead<'a>>,
}

impl<'a> Unweighted<'a> {
    pub fn new(space: &'a Space) -> Self {
        Self { space, look_ahead: LookAhead::new(space) }
    }

    /// The guesses of a small set by their scores, and its branching. The engine need score only a few multisets for that.
    fn by_score<'b>(&'b self, node: &Node<'b>) -> (ByScore<'b>, Branching) {
        let (space, set) = (self.space, node.set);
        if let Some(look_ahead) = self.look_ahead.as_ref().filter(|_| space.scores_by_multiset) {
            let highest = node.branching.score.min(set.len() as u32 + 1) as u8;
            let list = Box::new(move |score| look_ahead.guesses_scoring(set, score));
            return (ByScore { highest, list }, node.branching);
        }
        let playable = space.playable(set, node.hints);
        let scores = space.scores(set, &playable, u8::MAX);
        let (highest, branching) = (scores.highest, space.branching(scores.most_parts, scores.highest.into()));
        (ByScore { highest, list: Box::new(move |score| scores.guesses_with(score, &playable)) }, branching)
    }
}

impl Measure for Unweighted<'_> {
    fn weight(&self, set: &[u32]) -> u64 {
        set.len() as u64
    }

    fn is_symmetric(&self) -> bool {
        true
    }

    fn bound_by_size(&self, node: &Node) -> Value {
        let total = least_total(node.set.len(), node.branching, node.guesses_left);
        let is_solved = node.set.len() <= 2 && total < IMPOSSIBLE;
        let guess = is_solved.then(|| self.space.as_guess[node.set[0] as usize]);
        Value { total, guess, branching: node.branching, has_looked_ahead: false }
    }

    /// A candidate that tells the others apart gives `2n - 1`. Failing that nothing beats `2n`, which a candidate gives
    /// if it leaves one pair.
    fn bound_by_candidates(&self, node: &Node, known: Value) -> Value {
        let (twice, mut with_a_pair) = (2 * node.set.len() as u64, None);
        if known.total > twice || node.set.len() > SMALL {
            return known;
        }
        dispatch!(self.space.level, _simd => {
            for &secret in node.set {
                let guess = self.space.as_guess[secret as usize];
                match self.space.collisions(guess, node.set) {
                    0 => return Value { total: twice - 1, guess: Some(guess), ..known },
                    1 if node.guesses_left >= 3 => with_a_pair = with_a_pair.or(Some(guess)),
                    _ => {}
                }
            }
            Value { total: twice.max(known.total), guess: with_a_pair, ..known }
        })
    }

    fn bound_by_one_move(&self, node: &Node, moves: &dyn Fn() -> Vec<Move>) -> OneMoveBound {
        // No guess scores more than a candidate that tells all the others apart. For the smallest sets, the solver has
        // already found that no candidate does.
        let highest_possible = match node.set.len() {
            size @ ..TABLE_FIRST_FROM => size as u8,
            size @ ..=SMALL => size as u8 + 1,
            _ => u8::MAX,
        };
        match &self.look_ahead {
            Some(look_ahead) => look_ahead.bound(node, moves),
            None => self.space.bound_by_scores(node, highest_possible),
        }
    }

    fn guesses<'a>(&'a self, node: &Node<'a>, symmetry: &Symmetry, cutoff: Option<u64>) -> Guesses<'a> {
        let (space, size) = (self.space, node.set.len());
        if size <= SMALL {
            let (by_score, branching) = self.by_score(node);
            let lower_bound = 3 * size as u64 - u64::from(by_score.highest);
            return Guesses { source: Source::Scored(by_score), branching, lower_bound };
        }
        if let Some(look_ahead) = self.look_ahead.as_ref().filter(|_| cutoff.is_some()) {
            return Guesses { source: Source::Filtered(look_ahead), branching: node.branching, lower_bound: 0 };
        }
        let mut playable = space.playable(node.set, node.hints);
        // Below the first moves, the matrix rates all the guesses sooner than the distinct ones are listed.
        let are_few = space.whole_matrix(&playable).is_none() || node.moves.len() <= 1;
        if space.pool == Pool::All && symmetry.moves_pegs() && are_few {
            playable = space.distinct_guesses(symmetry, node.hints);
        }
        let Ratings { rated, most_parts } = space.rate(node, &playable);
        let branching = node.branching.min(Branching::of_parts(most_parts));
        let lower_bound = rated.iter().map(|rating| rating.bound).fold(u64::MAX, u64::min);
        Guesses { source: Source::Rated(rated), branching, lower_bound }
    }
}
