//! Plays every secret through a draft, and trusts nothing else that it says.

use super::draft::{DraftNode, at_line};
use super::{Draft, Entry, MOST_IDLE_GUESSES, Tree};
use crate::game::{Code, Move, ReplyId, Rules, Split};
use crate::support::text::{counted, joined};
use crate::support::{Error, Result};

/// Further slips are counted but not described.
const MOST_WARNINGS: usize = 20;

impl Draft {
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
