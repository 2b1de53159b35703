//! The codemaker's best mix of secrets, against a codebreaker who knows it.
//!
//! This is a game of two players with opposite aims: one picks a secret, the other a tree, and the second pays the first
//! a guess at a time. Neither need tell apart two secrets of one pattern, since the codebreaker can rename the colors and
//! move the pegs at random before it starts. That leaves the codemaker a handful of choices, and the codebreaker
//! countless trees, of which few matter. So trees are added as they are needed:
//!
//! 1. Solve the small game with the trees so far (`matrix_game`). No codemaker gets more than its value.
//! 2. Search for a tree that does better against the codemaker's mix in that solution (`best_replies`).
//! 3. If there is one, add it and go back. If not, that mix gets the value from every codebreaker.

mod answer;
mod best_replies;
mod fraction;
mod matrix_game;
mod patterns;

pub use answer::{Equilibrium, PatternShare};
pub use fraction::Fraction;
