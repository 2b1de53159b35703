//! A search within one depth, from its first position.

use crate::game::{Hints, Move};
use crate::proof::Subproblem;
use crate::search::request::{ProvenRows, Search};
use crate::search::solver::Solver;
use crate::search::space::Node;
use crate::search::table::Branching;
use crate::support::text::counted;
use crate::support::{Error, ErrorKind, Result};

#[derive(Clone, Copy)]
pub(crate) struct Attempt<'a> {
    pub search: &'a Search<'a>,
    pub solver: &'a Solver<'a>,
    /// The solver for which every secret counts once. Without a prior, that is `solver` itself.
    pub unweighted: &'a Solver<'a>,
    pub rows: &'a ProvenRows<'a>,
    /// The most guesses that a game may take. It comes from the search's `depth`, or from the rules' `limit`.
    pub depth: Option<u32>,
}

impl Attempt<'_> {
    /// The node of a set that these moves have left.
    pub fn node<'b>(&self, set: &'b [u32], hints: &'b Hints, moves: &'b [Move]) -> Node<'b> {
        let (space, known) = (self.solver.space, self.search.known);
        let played = (known.partial_clues.len() + moves.len()) as u32;
        let guesses_left = self.depth.map_or(u32::MAX, |depth| depth.saturating_sub(played));
        let may_move_pegs = moves.len() <= known.moves.len() + 1;
        let branching = Branching::of_parts(space.rules.reply_ids().most_parts());
        Node { set, hints, key: space.key_of(set, hints), guesses_left, branching, moves, may_move_pegs }
    }

    /// The subproblem of the position that these moves have led to, or that of one `guess` there.
    pub fn subproblem(&self, moves: &[Move], guess: Option<u32>) -> Subproblem {
        let guess = guess.map(|guess| self.solver.space.guesses[guess as usize]);
        Subproblem { depth: self.depth, history: moves.to_vec(), guess }
    }

    /// Whether its depth is the rules' `limit`. The options have a limit only if it is below their own depth.
    pub fn is_at_the_limit(&self) -> bool {
        self.depth.is_some() && self.depth == self.search.options.limit
    }

    /// Why the search was stopped, if it was. Every value from then on is unfinished.
    pub fn check(&self) -> Result<()> {
        self.search.progress.check().and_then(|()| self.rows.check())
    }

    /// The error for an attempt that finds no tree. If it was to rank openers, `openers_found` of them did have one.
    pub fn impossible(&self, openers_found: usize) -> Error {
        let setting = if self.is_at_the_limit() { "limit" } else { "depth" };
        let (guesses, options) = (counted(self.depth.unwrap_or(u32::MAX), "guess"), self.search.options);
        let goal = match (options.under, self.search.known.turn() - 1) {
            (Some(total), _) if self.depth.is_some() => format!("totals less than {total} within {guesses}"),
            (Some(total), _) => format!("totals less than {total}"),
            (None, 0) => format!("breaks every secret within {guesses}"),
            (None, played) => {
                format!("breaks every secret that is left within {guesses} in all, counting the {played} played")
            }
        };
        let settings = match (options.under, self.depth) {
            (Some(_), Some(_)) => format!("`under` or `{setting}`"),
            (Some(_), None) => "`under`".to_owned(),
            (None, _) => format!("`{setting}`"),
        };
        match options.width {
            width if openers_found > 0 => {
                let kind = if width.is_none() { ErrorKind::Impossible } else { ErrorKind::Failed };
                let openers = counted(openers_found, "distinct opener");
                match options.under.is_some() || self.depth.is_some() {
                    true => Error::new(kind, format!("beyond the best {openers}, none {goal}")),
                    false => Error::new(kind, format!("these options leave only {openers}; lower `rank`")),
                }
            }
            None => {
                Error::new(ErrorKind::Impossible, format!("no strategy with these options {goal}; raise {settings}"))
            }
            Some(width) => {
                Error::failed(format!("width {width} finds no strategy that {goal}; raise `width` or {settings}"))
            }
        }
    }
}
