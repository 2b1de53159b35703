//! A tree as a file claims it to be.

use crate::game::{Code, Move, Reply, ReplyId, Rules};
use crate::support::Error;
use crate::support::text::quoted;

/// Nodes that refer to each other by index, the root first.
#[derive(Default)]
pub(crate) struct Draft {
    pub(super) nodes: Vec<DraftNode>,
    pub(super) warnings: Vec<String>,
    /// The first fault that reading alone revealed.
    pub(super) fault: Option<Error>,
    /// Whether each secret must end a game of its own, rather than just be played.
    pub(super) lists_games: bool,
}

#[derive(Clone, Default)]
pub(super) struct DraftNode {
    /// 0 where the format has no lines to point to.
    pub line: usize,
    /// `None` stands for the lower of at most two candidates.
    pub guess: Option<Code>,
    pub branches: Vec<(ReplyId, usize)>,
    /// The most candidates that a reply without a branch may leave.
    pub unwritten: usize,
    /// The number of candidates, which is checked and never used.
    pub count: Option<usize>,
    /// The line of the game that ends here.
    pub ended_on: Option<usize>,
    /// Why the guess is illegal, in a format that can only point to it by its history.
    pub illegal: Option<Box<str>>,
}

impl Draft {
    /// A draft to be filled by [`add_game`](Self::add_game).
    pub(crate) fn of_games() -> Self {
        Self { lists_games: true, ..Self::default() }
    }

    /// Adds a branch, or says why it cannot be one.
    pub(super) fn add_branch(&mut self, rules: &Rules, node: usize, reply: Reply, child: usize) -> Result<(), String> {
        let branches = &mut self.nodes[node].branches;
        if reply.id() == rules.reply_ids().win() {
            return Err(format!("the winning reply {reply} has a branch; leave it out"));
        }
        if branches.iter().any(|branch| branch.0 == reply.id()) {
            return Err(format!("the reply {reply} has two branches; keep one"));
        }
        branches.push((reply.id(), child));
        Ok(())
    }

    pub(super) fn add(&mut self, node: DraftNode) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// Notes a fault of the strategy. Reading goes on, since a file that is garbled is bad input instead.
    pub(super) fn blame(&mut self, line: usize, cause: impl ToString) {
        self.fault.get_or_insert_with(|| at_line(line, Error::failed(cause.to_string())));
    }

    /// Adds one game, whose last guess is its secret, to the games so far.
    pub(crate) fn add_game(&mut self, rules: &Rules, line: usize, path: &[Code]) {
        let Some(&secret) = path.last() else { return };
        let name = |code: Code| quoted(&rules.format(code));
        if !rules.secret_space().contains(secret) {
            return self.blame(line, format!("the game ends with {}, which cannot be the secret", name(secret)));
        }
        let new_node = |guess: Code| DraftNode { line, guess: Some(guess), ..DraftNode::default() };
        let (mut at, mut history) = (if self.nodes.is_empty() { self.add(new_node(path[0])) } else { 0 }, Vec::new());
        for (turn, &guess) in path.iter().enumerate() {
            let node = &self.nodes[at];
            if let Some(other) = node.guess.filter(|&other| other != guess) {
                let (place, guess, other, earlier) = (rules.place(&history), name(guess), name(other), node.line);
                let cause =
                    format!("{place} it plays {guess}, where line {earlier} plays {other}: it peeks at the secret");
                return self.blame(line, cause);
            }
            let Some(&next) = path.get(turn + 1) else { break };
            if guess == secret {
                return self.blame(line, format!("the game goes on after its secret {} was played", name(secret)));
            }
            let reply = rules.score(guess, secret);
            history.push(Move { guess, reply });
            let known = node.branches.iter().find(|branch| branch.0 == reply.id()).map(|branch| branch.1);
            at = known.unwrap_or_else(|| {
                let child = self.add(new_node(next));
                self.nodes[at].branches.push((reply.id(), child));
                child
            });
        }
        if let Some(earlier) = self.nodes[at].ended_on.replace(line) {
            self.blame(line, format!("line {earlier} already has the secret {}", name(secret)));
        }
    }
}

pub(super) fn at_line(line: usize, error: Error) -> Error {
    if line == 0 { error } else { error.at(format_args!("line {line}")) }
}
