//! Trees as lists of numbers, and the joining of shards' trees.

use super::{Entry, Tree};
use crate::game::Rules;

impl Tree {
    /// Each node as the rank of its guess, the reply that leads to it, whether it wins, and the number of its guess.
    pub(crate) fn to_numbers(&self) -> Vec<[u32; 4]> {
        self.root()
            .walk()
            .map(|(depth, entry)| [entry.guess, entry.reply(), entry.wins().into(), depth as u32])
            .collect()
    }

    /// The tree that has these numbers, if any does.
    pub(crate) fn from_numbers(rules: &Rules, nodes: &[[u32; 4]]) -> Option<Self> {
        let (mut entries, mut open): (Vec<Entry>, Vec<usize>) = (Vec::with_capacity(nodes.len()), Vec::new());
        for (index, &[guess, reply, wins, depth]) in nodes.iter().enumerate() {
            let is_placed = (1..=open.len() + 1).contains(&(depth as usize)) && (depth == 1) == (index == 0);
            if !is_placed || u128::from(guess) >= rules.guess_count() || reply > rules.reply_ids().win() {
                return None;
            }
            open.drain(depth as usize - 1..).for_each(|closed| entries[closed].size = (index - closed) as u32);
            open.push(index);
            entries.push(Entry::leaf(reply, guess, wins == 1));
        }
        open.into_iter().for_each(|closed| entries[closed].size = (nodes.len() - closed) as u32);
        (!entries.is_empty()).then(|| Self::new(rules.clone(), entries))
    }

    /// Joins trees that hold consecutive stretches of one tree's games. `None` if they disagree on a guess.
    pub(crate) fn stitch<'a>(rules: &Rules, stretches: impl Iterator<Item = &'a Self>) -> Option<Self> {
        // The way down to the last node so far is all that the next stretch can have in common with those before.
        let (mut nodes, mut last_path): (Vec<[u32; 4]>, Vec<usize>) = (Vec::new(), Vec::new());
        for [guess, reply, wins, depth] in stretches.flat_map(Self::to_numbers) {
            match last_path.get(depth as usize - 1).map(|&index| &mut nodes[index]) {
                Some(same) if same[1] == reply && same[0] != guess => return None,
                Some(same) if same[1] == reply => same[2] |= wins,
                _ => {
                    last_path.truncate(depth as usize - 1);
                    last_path.push(nodes.len());
                    nodes.push([guess, reply, wins, depth]);
                }
            }
        }
        Self::from_numbers(rules, &nodes)
    }
}
