use super::Tree;
use crate::game::Code;

/// An index of a tree's games, in ascending order of secret.
pub(crate) struct Games<'a> {
    tree: &'a Tree,
    /// For each entry but the root, the entry above it.
    parents: Vec<u32>,
    /// For each game, the rank of its secret and the entry where it ends.
    endings: Vec<(u32, u32)>,
}

impl<'a> Games<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let (mut parents, mut endings, mut path) = (Vec::with_capacity(tree.entries().len()), Vec::new(), Vec::new());
        for (index, (depth, entry)) in (0..).zip(tree.root().walk()) {
            path.truncate(depth - 1);
            parents.push(path.last().copied().unwrap_or(0));
            path.push(index);
            if entry.wins() {
                endings.push((entry.guess, index));
            }
        }
        endings.sort_unstable_by_key(|&(secret, _)| secret);
        Self { tree, parents, endings }
    }

    pub fn len(&self) -> usize {
        self.endings.len()
    }

    /// Replaces `path` with the guesses of a game.
    pub fn path_into(&self, game: usize, path: &mut Vec<Code>) {
        let space = self.tree.rules().guess_space();
        let upward =
            std::iter::successors(Some(self.endings[game].1), |&at| (at > 0).then(|| self.parents[at as usize]));
        path.clear();
        path.extend(upward.map(|at| space.code(self.tree.entries()[at as usize].guess)));
        path.reverse();
    }
}
