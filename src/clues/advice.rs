use std::cmp::Reverse;

use super::Clues;
use crate::engine::{Board, Choice, Known, LargestPart, Pool};
use crate::game::{Code, Reply, Rules, Split};
use crate::search::Budget;
use crate::strategy::{Entrant, Figure, Position, RunContext};
use crate::support::faults::without_panic;
use crate::support::{Error, Meter, Progress, Result, bail};
use crate::tree::Shard;

/// What to play next.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The strategy's guess.
    pub best: Outlook,
    /// If that guess cannot be the secret, the best one that can.
    pub best_that_can_win: Option<Outlook>,
    /// The figure that the strategy judges its guess by, if that is not in the outlook.
    pub figure: Option<Figure>,
    /// The same for the best guess that can win.
    pub figure_that_can_win: Option<Figure>,
}

/// One of a strategy's best guesses.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct RankedGuess {
    /// The guess, and what it can leave.
    pub outlook: Outlook,
    /// The figure that the strategy judges it by, if that is not in the outlook.
    pub figure: Option<Figure>,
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
    /// The candidates left on average, weighted by any prior.
    pub expected: f64,
}

impl Outlook {
    pub(super) fn of(rules: &Rules, guess: Code, candidates: &[Code]) -> Self {
        let split = Split::new(rules, guess, candidates);
        let sizes = || split.parts().map(|(_, part)| part.len());
        let expected = match rules.weights_among(candidates) {
            Some(_) => sizes().zip(rules.chances_of_parts(guess, candidates)).map(|(size, p)| size as f64 * p).sum(),
            None => sizes().map(|size| (size as f64).powi(2)).sum::<f64>() / candidates.len() as f64,
        };
        Self { guess, can_win: candidates.binary_search(&guess).is_ok(), worst: sizes().max().unwrap_or(0), expected }
    }
}

impl Clues {
    /// What a guess can leave of the candidates. If the clues contradict each other, that is a failure.
    pub fn outlook(&self, guess: Code) -> Result<Outlook> {
        Ok(Outlook::of(&self.rules, self.rules.code(guess.pegs())?, self.some_candidates()?))
    }

    /// The candidates with the chance of each, the likeliest first. Without a prior they are equal, and ascend.
    pub fn likeliest_first(&self) -> Vec<(Code, f64)> {
        let mut all = Vec::from_iter(self.candidates().iter().copied().zip(self.rules.chances(self.candidates())));
        all.sort_by(|a, b| b.1.total_cmp(&a.1));
        all
    }

    /// What an [adversary](super::Codemaker::adversary) answers.
    pub(super) fn adversary_reply(&self, guess: Code) -> Result<Reply> {
        let (rules, guess) = (&self.rules, self.rules.code(guess.pegs())?);
        let candidates = self.some_candidates()?;
        let (split, weights) = (Split::new(rules, guess, candidates), rules.weights_among(candidates));
        let appeal = |&(reply, part): &(_, &[Code])| {
            let weight = weights.map(|weights| weights.units_of_all(part));
            (part != [guess], weight, part.len(), Reverse(reply))
        };
        let (reply, _) = split.parts().max_by_key(appeal).unwrap_or_default();
        Ok(rules.reply_ids().reply(reply))
    }

    /// Asks an entrant for the next guess. If the clues contradict each other, that is a failure.
    pub fn advise(&self, entrant: &Entrant, seed: u64) -> Result<Advice> {
        const STEPS: u64 = 1 << 20;
        let ask = |position: &Position| -> Result<(Outlook, Option<Figure>)> {
            let (prepared, progress) = (entrant.prepare(position, Shard::WHOLE)?, position.context.progress);
            progress.expect_steps(STEPS);
            let guess = prepared.guess(&Position { meter: Some(&Meter::new(progress, STEPS)), ..*position })?;
            let figure = if position.candidates().len() > 1 { prepared.figure(position, guess)? } else { None };
            Ok((self.outlook(guess)?, figure))
        };
        self.as_entrant(entrant, seed, |position| {
            let (best, figure) = ask(position)?;
            // A strategy that does not use the engine cannot be held to the candidates, so minimax speaks for it.
            let by_minimax = || -> Result<_> {
                Ok((self.outlook(position.best_guess(&LargestPart, Choice::new().with_pool(Pool::Consistent))?)?, None))
            };
            let can_win =
                || ask(&Position { must_be_able_to_win: true, ..*position }).ok().filter(|(other, _)| other.can_win);
            let (best_that_can_win, other) =
                (!best.can_win).then(|| can_win().map_or_else(by_minimax, Ok)).transpose()?.unzip();
            Ok(Advice { best, best_that_can_win, figure, figure_that_can_win: other.flatten() })
        })
    }

    /// An entrant's `count` best guesses, whatever its opener; or the one candidate, if only one is left.
    ///
    /// A strategy that [ranks](crate::Strategy::rank) no guesses is refused.
    ///
    /// ```
    /// use mastermind_lab::{Clues, Rules};
    ///
    /// let best = Clues::new(&Rules::default())?.rank(&"entropy".parse()?, 1, 3)?;
    /// assert_eq!(best[2].figure.as_ref().unwrap().to_string(), "bits: 3.057");
    /// # Ok::<(), mastermind_lab::Error>(())
    /// ```
    pub fn rank(&self, entrant: &Entrant, seed: u64, count: usize) -> Result<Vec<RankedGuess>> {
        let strategy = entrant.strategy();
        self.as_entrant(entrant, seed, |position| {
            let ranked = match *position.candidates() {
                [only] => Some(vec![only]),
                _ => without_panic(|| strategy.rank(position, count))?,
            };
            let Some(guesses) = ranked else {
                bail!("{} has no order of guesses; rank them by a heuristic, such as `entropy`", entrant.name());
            };
            let explain = |guess: Code| {
                let outlook = self.outlook(guess)?;
                let figure =
                    (position.candidates().len() > 1).then(|| without_panic(|| strategy.figure(position, guess)));
                Ok(RankedGuess { outlook, figure: figure.transpose()?.flatten() })
            };
            guesses.into_iter().take(count).map(explain).collect()
        })
    }

    /// Lends `ask` the position, if the entrant can play it and has the memory to.
    fn as_entrant<T>(&self, entrant: &Entrant, seed: u64, ask: impl FnOnce(&Position) -> Result<T>) -> Result<T> {
        let (board, count) = (Board::new(&self.rules)?, self.some_candidates()?.len() as u64);
        let bytes = entrant.memory_to_guess(&self.rules, count) + count * Self::BYTES_A_CANDIDATE;
        self.in_context(&entrant.context_alone(&board, seed, count.into(), bytes)?, ask)
    }

    /// Lends `ask` the position that the clues lead to. If they contradict each other, that is a failure.
    ///
    /// This is how to test a strategy in one position, or to ask the engine about it.
    ///
    /// ```
    /// use mastermind_lab::{Choice, Clues, LargestPart, Rules};
    ///
    /// let rules = Rules::default();
    /// let mut clues = Clues::new(&rules)?;
    /// clues.add("1122 1 0")?;
    /// let best = clues.at_position(1, |position| position.best_guesses(&LargestPart, Choice::new(), 3))?;
    /// assert_eq!((rules.format(best[0].0), best[0].1), ("1344".to_owned(), 44));
    /// # Ok::<(), mastermind_lab::Error>(())
    /// ```
    pub fn at_position<T>(&self, seed: u64, ask: impl FnOnce(&Position) -> Result<T>) -> Result<T> {
        let (board, progress) = (Board::new(&self.rules)?, Progress::new());
        self.in_context(&RunContext { budget: Budget::new(None, 0), ..RunContext::new(&board, seed, &progress) }, ask)
    }

    fn in_context<T>(&self, context: &RunContext, ask: impl FnOnce(&Position) -> Result<T>) -> Result<T> {
        self.with_known(|known, candidates| ask(&context.position(known, candidates)))
    }

    /// Lends `ask` the clues in the engine's terms, and the candidates.
    pub(super) fn with_known<T>(&self, ask: impl FnOnce(Known, &[Code]) -> Result<T>) -> Result<T> {
        let candidates = self.some_candidates()?;
        let (mut moves, mut partial_clues) = (Vec::new(), Vec::new());
        for clue in &self.clues {
            match clue.as_move(&self.rules, candidates[0]) {
                Some(played) => moves.push(played),
                None => partial_clues.push(clue.as_partial(&self.rules)),
            }
        }
        ask(Known { moves: &moves, partial_clues: &partial_clues }, candidates)
    }

    pub(super) fn some_candidates(&self) -> Result<&[Code]> {
        let candidates = self.try_candidates()?;
        if candidates.is_empty() { Err(Error::failed("no secret fits the clues; mend one")) } else { Ok(candidates) }
    }
}
