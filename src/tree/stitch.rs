//! Trees as lists of numbers, and the joining of shards' trees.

use super::decision_tree::{Entry, Tree};
use crate::game::{ReplyId, Rules};

/// A node as the rank of its guess, the reply that leads to it, whether it wins, and its depth from 1.
pub(crate) type NodeNumbers = [u32; 4];

/// A tree that is put together from its nodes' numbers, in order, before its rules are known.
#[derive(Default)]
pub(crate) struct Assembly {
    entries: Vec<Entry>,
    /// The entries on the way down to the last one.
    path: Vec<usize>,
}

impl Assembly {
    /// Adds a node, unless it has no place after those so far.
    pub fn push(&mut self, [guess, reply, wins, depth]: NodeNumbers) -> Option<()> {
        let is_placed = (1..=self.path.len() + 1).contains(&(depth as usize)) && (depth == 1) == self.path.is_empty();
        (is_placed && reply <= ReplyId::MAX / 2).then_some(())?;
        self.close_from(depth as usize - 1);
        self.path.push(self.entries.len());
        self.entries.push(Entry::leaf(reply, guess, wins == 1));
        Some(())
    }

    /// Gives back the room that it took for further nodes.
    pub fn shrink(&mut self) {
        self.entries.shrink_to_fit();
    }

    /// The tree, if there is one and it fits the rules.
    pub fn finish(mut self, rules: &Rules) -> Option<Tree> {
        self.close_from(0);
        let (guesses, win) = (rules.guess_count(), rules.reply_ids().win());
        let fits = self.entries.iter().all(|entry| u128::from(entry.guess) < guesses && entry.reply() <= win);
        (fits && !self.entries.is_empty()).then(|| Tree::new(rules.clone(), self.entries))
    }

    fn close_from(&mut self, level: usize) {
        let end = self.entries.len();
        self.path.drain(level..).for_each(|closed| self.entries[closed].size = (end - closed) as u32);
    }
}

impl Tree {
    pub(crate) fn numbers(&self) -> impl Iterator<Item = NodeNumbers> {
        self.root().walk().map(|(depth, entry)| [entry.guess, entry.reply(), entry.wins().into(), depth as u32])
    }

    /// Joins trees that hold consecutive stretches of one tree's games. `None` if they disagree on a guess.
    pub(crate) fn stitch(rules: &Rules, stretches: impl Iterator<Item = Self>) -> Option<Self> {
        // The way down to the last node so far is all that the next stretch can have in common with those before.
        let mut whole = Assembly::default();
        for stretch in stretches {
            for node @ [guess, reply, wins, depth] in stretch.numbers() {
                match whole.path.get(depth as usize - 1).map(|&index| &mut whole.entries[index]) {
                    Some(same) if same.reply() == reply && same.guess != guess => return None,
                    Some(same) if same.reply() == reply => *same = Entry::leaf(reply, guess, same.wins() || wins == 1),
                    _ => whole.push(node)?,
                }
            }
        }
        whole.finish(rules)
    }
}
