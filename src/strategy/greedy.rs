use super::{Position, Strategy};
use crate::engine::{Choice, Heuristic, Ties};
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
    choice: Choice,
}

impl<H: Heuristic> Greedy<H> {
    /// Considers every legal guess; a tie goes to one that can still win, then to the lowest code.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic, choice: Choice::new() }
    }

    /// Sets which guesses are considered, and how ties are broken.
    #[must_use]
    pub fn with_choice(self, choice: Choice) -> Self {
        Self { choice, ..self }
    }
}

impl<H: Heuristic> Strategy for Greedy<H> {
    fn guess(&self, position: &Position) -> Result<Code> {
        Ok(position.best_guess(&self.heuristic, self.choice))
    }

    fn is_random(&self) -> bool {
        self.choice.ties == Ties::Random
    }
}
