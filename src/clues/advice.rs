use super::Clues;
use super::clue::Clue;
use crate::engine::{Board, Choice, Known, LargestPart, Pool};
use crate::game::{Code, Rules, Split};
use crate::strategy::{Entrant, Position, Setting};
use crate::support::{Error, Progress, Result};

/// What to play next.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The strategy's guess.
    pub best: Outlook,
    /// If that guess cannot be the secret, the best one that can.
    pub best_that_can_win: Option<Outlook>,
}

/// What a guess can leave.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Outlook {
    /// The guess.
    pub guess: Code,
    /// Whether it can be the secret.
    pub can_win: bool,
    /// The most candidates that any reply leaves.
    pub worst: usize,
    /// The candidates left on average.
    pub expected: f64,
}

impl Outlook {
    fn of(rules: &Rules, guess: Code, candidates: &[Code]) -> Self {
        let split = Split::new(rules, guess, candidates);
        let sizes = || split.parts().map(|(_, part)| part.len());
        Self {
            guess,
            can_win: candidates.binary_search(&guess).is_ok(),
            worst: sizes().max().unwrap_or(0),
            expected: sizes().map(|size| (size as f64).powi(2)).sum::<f64>() / candidates.len() as f64,
        }
    }
}

impl Clues {
    /// The minimax guess among `near_misses`, which ascend and each fit all the clues but one.
    pub(super) fn guess_despite_a_slip(&self, near_misses: &[Code]) -> Option<Outlook> {
        let board = Board::new(&self.rules).ok().filter(|_| !near_misses.is_empty())?;
        // No row can be trusted as a move, but a symmetry must still keep them all.
        let partial_clues: Vec<_> = self.clues.iter().map(Clue::as_row).collect();
        let setting = Setting::new(&board, 0, &Progress::new());
        let position = setting.position(Known { moves: &[], partial_clues: &partial_clues }, near_misses);
        let guess = position.best_guess(&LargestPart, Choice::new()).ok()?;
        Some(Outlook::of(&self.rules, guess, near_misses))
    }

    /// Asks an entrant for the next guess. If the clues contradict each other, that is a failure.
    pub fn advise(&self, entrant: &Entrant, seed: u64) -> Result<Advice> {
        let (rules, candidates) = (&self.rules, self.candidates());
        entrant.check(rules)?;
        let &witness = candidates.first().ok_or_else(|| Error::failed("no secret fits the clues; mend one"))?;
        let (mut moves, mut partial_clues) = (Vec::new(), Vec::new());
        for clue in &self.clues {
            match clue.as_move(rules, witness) {
                Some(played) => moves.push(played),
                None => partial_clues.push(clue.as_row()),
            }
        }
        let board = Board::new(rules)?;
        let setting = entrant.setting(&board, seed);
        let position = setting.position(Known { moves: &moves, partial_clues: &partial_clues }, candidates);
        let outlook = |guess: Code| Outlook::of(rules, guess, candidates);
        let ask = |position: &Position| entrant.ready(position)?.guess(position).map(outlook);
        let best = ask(&position)?;
        // A strategy that does not use the engine cannot be held to the candidates, so minimax speaks for it.
        let by_minimax = || position.best_guess(&LargestPart, Choice::new().with_pool(Pool::Consistent)).map(outlook);
        let can_win = || ask(&Position { must_be_able_to_win: true, ..position }).ok().filter(|other| other.can_win);
        let best_that_can_win = (!best.can_win).then(|| can_win().map_or_else(by_minimax, Ok)).transpose()?;
        Ok(Advice { best, best_that_can_win })
    }
}
