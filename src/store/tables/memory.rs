//! What it takes to write or read a run, beyond keeping its measurements.

use crate::results::MOST_SHOWN;
use crate::support::memory::MEGABYTE;

/// About what drawing the charts takes, on two threads.
pub(crate) const MEMORY_FOR_CHARTS: u64 = 48 * MEGABYTE;

/// About the bytes that it takes to work out the tables and files of so many entrants, each with so many games.
pub(crate) fn memory_to_publish(games: u64, entrants: usize) -> u64 {
    /// An index of one tree's games, and the scores of two entrants.
    const BYTES_A_GAME: u64 = 56;
    // Head to head holds a mean for each secret and entrant.
    games * (BYTES_A_GAME + 8 * entrants.min(MOST_SHOWN) as u64)
}
