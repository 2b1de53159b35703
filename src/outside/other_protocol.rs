//! Recognises a bot that was checked as a player, and a player that was checked as a bot.

use std::time::Duration;

use super::bot::Copies;
use super::player::environment;
use super::process::Process;
use super::{BotReport, Program};
use crate::strategy::Position;

/// A program of the right kind stays silent, and is waited for no longer than this.
const PATIENCE: Duration = Duration::from_secs(2);

const IS_A_PLAYER: &str = "it looks like a player: it guesses unasked, and plays one game from its replies.\n\
    Test it with `check-player`, and enter it as a player.";
const IS_A_BOT: &str = "it looks like a bot: it waits for a line of rules, and answers each position.\n\
    Test it with `check-bot`, and enter it as a bot.";

impl BotReport {
    /// A player passes at most the first check of a bot.
    pub(super) fn unless_a_player(self, program: &Program, start: &Position) -> Self {
        let guesses_unasked = || {
            let hurried = Program { time_limit: program.time_limit.min(PATIENCE), ..program.clone() };
            let mut process = Process::start(&hurried, &environment(program, start.rules(), 1)).ok()?;
            let line = process.next_line(start.context.progress).ok()?.ok()?;
            start.rules().parse_guess(&line).ok()
        };
        // One that is too slow for that has mostly missed its variables.
        let is_a_player = |problem: &str| problem.contains("MASTERMIND_") || guesses_unasked().is_some();
        if self.checks_passed() <= 1 && self.problem().is_some_and(is_a_player) {
            self.with_problem(IS_A_PLAYER)
        } else {
            self
        }
    }

    /// A player that forgets to flush may also answer once, as it crashes. So it must answer twice alike.
    pub(super) fn unless_a_bot(self, program: &Program, start: &Position) -> Self {
        let answers_positions = || {
            let copy = Copies::of(program, start.rules());
            copy.ask(start).is_ok_and(|opener| copy.ask(start) == Ok(opener))
        };
        if self.checks_passed() == 0 && answers_positions() { self.with_problem(IS_A_BOT) } else { self }
    }
}
