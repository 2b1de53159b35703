//! Lowers the total of a tree by searching its smaller positions again, and prints the new tree.
//!
//! `cargo run --release --example polish_tree -- RULES FILE MOST_CANDIDATES [WIDTH]`

use std::collections::HashMap;
use std::sync::Mutex;

use mastermind_lab::{
    Code, Entrant, Error, Move, Position, Result, SearchOptions, Strategy, Tree, TreeFile, TreeFormat,
};

struct Polished {
    tree: Tree,
    most_candidates: usize,
    options: SearchOptions,
    /// By the moves that lead to them.
    better_subtrees: Mutex<HashMap<Vec<Move>, Tree>>,
}

impl Polished {
    /// The guess of a subtree that was found on the way here.
    fn better_guess(&self, history: &[Move]) -> Option<Code> {
        let subtrees = self.better_subtrees.lock().ok()?;
        (0..=history.len()).find_map(|length| subtrees.get(&history[..length]))?.guess_after(history)
    }

    /// Searches the first position of a game that is small enough. A search that finds nothing lower fails.
    fn look_for_better(&self, position: &Position) -> Option<()> {
        let history = position.history();
        let (node, before) = (self.tree.node_after(history)?, self.tree.node_after(history.split_last()?.1)?);
        (node.secrets() <= self.most_candidates && before.secrets() > self.most_candidates).then_some(())?;
        let subtree = position.search(&self.options.clone().with_total_under(node.total())).ok()?;
        self.better_subtrees.lock().ok()?.insert(history.to_vec(), subtree);
        Some(())
    }
}

impl Strategy for Polished {
    fn guess(&self, position: &Position) -> Result<Code> {
        if self.better_guess(position.history()).is_none() {
            self.look_for_better(position);
        }
        self.better_guess(position.history()).map_or_else(|| self.tree.guess(position), Ok)
    }
}

fn main() -> Result<()> {
    let usage = || Error::input("usage: polish_tree RULES FILE MOST_CANDIDATES [WIDTH]");
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [rules, file, most, width @ ..] = &arguments[..] else { return Err(usage()) };
    let (rules, most_candidates) = (rules.parse()?, most.parse().map_err(|_| usage())?);
    let options = match width {
        [] => SearchOptions::new(),
        [width] => SearchOptions::new().with_width(width.parse().map_err(|_| usage())?),
        _ => return Err(usage()),
    };
    let (tree, _) = TreeFile::read(file)?.verify(&rules)?;
    let polished = Polished { tree, most_candidates, options, better_subtrees: Mutex::default() };
    let tree = Entrant::new("polished", polished).tree(&rules, 1)?;
    tree.write(TreeFormat::Braces, &mut std::io::stdout()).map_err(|cause| Error::failed(cause.to_string()))
}
