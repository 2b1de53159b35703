//! A search within one depth, from its first position.

use crate::game::{Hints, Move};
use crate::proof::Subproblem;
use crate::search::request::{ProvenRows, Search};
use crate::search::solver::Solver;
use crate::search::space::Node;
use crate::support::text::counted;
use crate::support::{Error, ErrorKind, Result};

/// The most guesses that a game may take, and the setting that says so.
#[derive(Clone, Copy)]
pub(crate) struct MostGuesses {
    pub count: u32,
    pub set_by: Setting,
}

#[derive(Clone, Copy)]
pub(crate) enum Setting {
    /// The search's `depth`, which every tree must meet.
    Depth,
    /// The rules' `limit`, which gives way where no tree can meet it.
    Limit,
}

#[derive(Clone, Copy)]
pub(crate) struct Attempt<'a> {
    pub search: &'a Search<'a>,
    pub solver: &'a Solver<'a>,
    /// The solver for which every secret counts once. Without a prior, that is `solver` itself.
    pub unweighted: &'a Solver<'a>,
    pub rows: &'a ProvenRows<'a>,
    pub most_guesses: Option<MostGuesses>,
}

impl Attempt<'_> {
    /// The node of a set that these moves have left.
    pub fn node<'b>(&self, set: &'b [u32], hints: &'b Hints, moves: &'b [Move]) -> Node<'b> {
        let (space, known) = (self.solver.space, self.search.known);
        let played = (known.partial_clues.len() + moves.len()) as u32;
        let guesses_left = self.most_guesses.map_or(u32::MAX, |most| most.count.saturating_sub(played));
        let may_move_pegs = moves.len() <= known.moves.len() + 1;
        Node { set, hints, key: space.key_of(set, hints), guesses_left, branching: space.win, moves, may_move_pegs }
    }

    /// The subproblem of the position that these moves have led to.
    pub fn subproblem(&self, moves: &[Move]) -> Subproblem {
        Subproblem { depth: self.most_guesses.map(|most| most.count), history: moves.to_vec(), guess: None }
    }

    /// Why the search was stopped, if it was. Every value from then on is unfinished.
    pub fn check(&self) -> Result<()> {
        self.search.progress.check().and_then(|()| self.rows.check())
    }

    /// The error for an attempt that finds no tree, beyond those of so many better openers.
    pub fn impossible(&self, openers_found: usize) -> Error {
        let (count, setting) = match self.most_guesses {
            Some(MostGuesses { count, set_by: Setting::Limit }) => (count, "limit"),
            most => (most.map_or(u32::MAX, |most| most.count), "depth"),
        };
        let (guesses, options) = (counted(count, "guess"), self.search.options);
        let goal = match (options.under, self.search.known.turn() - 1) {
            (Some(total), _) if self.most_guesses.is_some() => format!("totals less than {total} within {guesses}"),
            (Some(total), _) => format!("totals less than {total}"),
            (None, 0) => format!("breaks every secret within {guesses}"),
            (None, played) => {
                format!("breaks every secret that is left within {guesses} in all, counting the {played} played")
            }
        };
        let settings = match (options.under, self.most_guesses) {
            (Some(_), Some(_)) => format!("`under` or `{setting}`"),
            (Some(_), None) => "`under`".to_owned(),
            (None, _) => format!("`{setting}`"),
        };
        match options.width {
            width if openers_found > 0 => {
                let kind = if width.is_none() { ErrorKind::Impossible } else { ErrorKind::Failed };
                let openers = counted(openers_found, "distinct opener");
                match options.under.is_some() || self.most_guesses.is_some() {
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
