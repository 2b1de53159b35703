use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Position, Strategy};
use crate::engine::{Choice, Heuristic, Query, Ties};
use crate::game::Code;
use crate::support::Result;

/// The strategy that always plays a [`Heuristic`]'s best guess.
///
/// ```
/// use mastermind_lab::{Choice, Entrant, Greedy, LargestPart, Pool, Rules};
///
/// let strategy = Greedy::new(LargestPart).with_choice(Choice::new().with_pool(Pool::Consistent));
/// assert_eq!(Entrant::new("careful", strategy).tree(&Rules::default(), 1)?.total(), 5828);
/// # Ok::<(), mastermind_lab::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Greedy<H> {
    heuristic: H,
    heuristic_id: u64,
    choice: Choice,
}

impl<H: Heuristic> Greedy<H> {
    /// Considers every legal guess; a tie goes to one that can still win, then to the lowest code.
    pub fn new(heuristic: H) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self { heuristic, heuristic_id: NEXT_ID.fetch_add(1, Relaxed), choice: Choice::new() }
    }

    /// Sets which guesses are considered, and how ties are broken.
    #[must_use]
    pub fn with_choice(self, choice: Choice) -> Self {
        Self { choice, ..self }
    }
}

impl<H: Heuristic> Strategy for Greedy<H> {
    fn guess(&self, position: &Position) -> Result<Code> {
        Query { heuristic_id: Some(self.heuristic_id), ..position.query(&self.heuristic, self.choice) }.best_guess()
    }

    fn is_random(&self) -> bool {
        self.choice.ties == Ties::Random
    }
}
