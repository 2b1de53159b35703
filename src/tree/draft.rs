//! A tree as a file claims it to be, and the replay that checks the claim.

use super::{Entry, MOST_IDLE_GUESSES, Tree};
use crate::game::{Code, Move, Reply, ReplyId, Rules, Split};
use crate::support::text::{counted, joined, quoted};
use crate::support::{Error, Result};

/// Further slips are counted but not described.
const MOST_WARNINGS: usize = 20;

/// Nodes that refer to each other by index, the root first.
#[derive(Default)]
pub(crate) struct Draft {
    pub(super) nodes: Vec<DraftNode>,
    pub(super) warnings: Vec<String>,
    /// The first fault that reading alone revealed.
    pub(super) fault: Option<Error>,
    /// Whether each secret must end a game of its own, rather than just be played.
    lists_games: bool,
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

    /// Plays `secrets`, which ascend, through the draft. Returns the tree that they reach, and the slips seen.
    pub(crate) fn replay(&self, rules: &Rules, secrets: &[Code]) -> Result<(Tree, Vec<String>)> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        let mut replay =
            Replay { draft: self, rules, warnings: self.warnings.clone(), entries: Vec::new(), history: Vec::new() };
        replay.visit(self.nodes.first().unwrap_or(&DraftNode::default()), 0, secrets)?;
        let (mut warnings, entries) = (replay.warnings, replay.entries);
        if warnings.len() > MOST_WARNINGS {
            let more = warnings.drain(MOST_WARNINGS..).count();
            warnings.push(format!("and {}", counted(more, "more slip")));
        }
        Ok((Tree::new(rules.clone(), entries), warnings))
    }
}

pub(super) fn at_line(line: usize, error: Error) -> Error {
    if line == 0 { error } else { error.at(format_args!("line {line}")) }
}

struct Replay<'a> {
    draft: &'a Draft,
    rules: &'a Rules,
    warnings: Vec<String>,
    entries: Vec<Entry>,
    history: Vec<Move>,
}

impl<'a> Replay<'a> {
    fn visit<'b>(&mut self, mut node: &'b DraftNode, mut reply: ReplyId, candidates: &[Code]) -> Result<()>
    where
        'a: 'b,
    {
        let (first_entry, moves, ids) = (self.entries.len(), self.history.len(), self.rules.reply_ids());
        // A loop, because recursion through idle guesses could go very deep.
        for idle in 0..MOST_IDLE_GUESSES {
            let guess = self.guess_of(node, candidates)?;
            let split = Split::new(self.rules, guess, candidates);
            let wins = !split.giving(ids.win()).is_empty();
            self.entries.push(Entry::leaf(reply, self.rules.guess_space().rank(guess), wins));
            self.check_branches(node, &split, wins, guess)?;
            let only_branch = split.parts().next().filter(|_| !wins && split.parts().len() == 1);
            if let Some((id, child)) = only_branch.and_then(|(id, _)| Some((id, self.child(node, id)?))) {
                self.history.push(Move { guess, reply: ids.reply(id) });
                (node, reply) = (child, id);
                continue;
            }
            for (id, part) in split.parts().filter(|&(id, _)| id != ids.win()) {
                self.history.push(Move { guess, reply: ids.reply(id) });
                self.visit_part(node, id, part)?;
                self.history.pop();
            }
            for index in first_entry..=first_entry + idle {
                self.entries[index].size = (self.entries.len() - index) as u32;
            }
            self.history.truncate(moves);
            return Ok(());
        }
        Err(self.fault(node, format!("{MOST_IDLE_GUESSES} guesses in a row rule nothing out")))
    }

    fn child(&self, node: &DraftNode, reply: ReplyId) -> Option<&'a DraftNode> {
        node.branches.iter().find(|branch| branch.0 == reply).map(|branch| &self.draft.nodes[branch.1])
    }

    fn visit_part(&mut self, parent: &DraftNode, reply: ReplyId, part: &[Code]) -> Result<()> {
        if let Some(child) = self.child(parent, reply) {
            return self.visit(child, reply, part);
        }
        match (parent.unwritten, part.len()) {
            (0, _) | (_, 3..) => return Err(self.missing(parent, part)),
            (1, 2) => self.warn(parent, "two candidates are left, so the guess lacks its `x`; taking the lower"),
            _ => {}
        }
        self.visit(&DraftNode { line: parent.line, unwritten: 1, ..DraftNode::default() }, reply, part)
    }

    fn guess_of(&mut self, node: &DraftNode, candidates: &[Code]) -> Result<Code> {
        if let Some(count) = node.count.filter(|&count| count != candidates.len()) {
            self.warn(
                node,
                &format!("the file counts {}, and there are {}", counted(count, "candidate"), candidates.len()),
            );
        }
        if let Some(cause) = &node.illegal {
            return Err(self.fault(node, format!("illegal guess: {cause}")));
        }
        match node.guess {
            Some(guess) => Ok(guess),
            None if candidates.len() <= 2 && node.unwritten > 0 => Ok(candidates[0]),
            None => Err(self.missing(node, candidates)),
        }
    }

    fn check_branches(&mut self, node: &DraftNode, split: &Split, wins: bool, guess: Code) -> Result<()> {
        if wins && self.draft.lists_games && node.ended_on.is_none() {
            return Err(self.missing(node, &[guess]));
        }
        for &(id, _) in node.branches.iter().filter(|&&(id, _)| split.giving(id).is_empty()) {
            let played = self.rules.format_history(&[Move { guess, reply: self.rules.reply_ids().reply(id) }]);
            self.warn(node, &format!("no secret gives {played}, so that branch is ignored"));
        }
        Ok(())
    }

    fn missing(&self, node: &DraftNode, secrets: &[Code]) -> Error {
        const LISTED: usize = 5;
        let codes = joined(secrets.iter().take(LISTED).map(|&secret| self.rules.format(secret)), " ");
        let more = if secrets.len() > LISTED { " ..." } else { "" };
        self.fault(node, format!("{} missing: {codes}{more}", counted(secrets.len(), "secret")))
    }

    fn fault(&self, node: &DraftNode, cause: String) -> Error {
        at_line(node.line, Error::failed(cause).at(self.rules.place(&self.history)))
    }

    fn warn(&mut self, node: &DraftNode, slip: &str) {
        let is_shown = self.warnings.len() < MOST_WARNINGS;
        self.warnings.push(if is_shown { self.fault(node, slip.to_owned()).to_string() } else { String::new() });
    }
}
