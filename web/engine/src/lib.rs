//! What the page asks of the library. It carries values across as plain data, and holds no game logic.
//!
//! Every call takes all that it needs, so the page can end a worker at any time and start another. Only the
//! results of the last `compare` are kept, for their files and trees.

mod board;
mod catalog;
mod compare;
mod failure;
mod play;
mod progress;
mod rows;
mod solve;
mod tree;
mod words;
