//! `solve` on a terminal: it suggests a guess, and the person types the reply.

use std::io::{self, Write};

use anyhow::Result;
use mastermind_lab::{Clues, Code, CountOrder, Error, Feedback, Rules};

use super::Counsel;
use crate::shared::advice::{contradiction_in, describe_candidates, describe_last, shown};
use crate::shared::errors::with_flags;
use crate::shared::keyboard::prompt;
use crate::shared::palette::with_colored_codes;
use crate::shared::terminal::Verdict;

const FEW: usize = 12;

type Advise<'a> = dyn Fn(&Clues) -> mastermind_lab::Result<Counsel> + 'a;

struct Conversation<'a> {
    rules: &'a Rules,
    clues: Clues,
    order: CountOrder,
    /// The clues before each change, for `undo`.
    earlier: Vec<Clues>,
    /// The guess that a bare reply belongs to. There is none if two or more clues must be wrong.
    guess: Option<Code>,
}

enum Next {
    Advise,
    Ask,
    Stop,
}

pub fn run(rules: &Rules, clues: Clues, order: CountOrder, advise: &Advise, out: &mut dyn Write) -> Result<Verdict> {
    let mut conversation = Conversation { rules, clues, order, earlier: Vec::new(), guess: None };
    conversation.clues.try_candidates()?;
    conversation.say(format_args!("Solving {rules}. {}", conversation.help()), out)?;
    let mut next = Next::Advise;
    loop {
        next = match next {
            Next::Advise => conversation.advise(advise, out)?,
            Next::Ask => conversation.ask(out)?,
            Next::Stop => return Ok(Verdict::of(!conversation.clues.candidates().is_empty())),
        };
    }
}

impl Conversation<'_> {
    fn say(&self, text: impl ToString, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", shown(self.rules, text))
    }

    fn help(&self) -> String {
        let reply = match self.rules.feedback() {
            Feedback::BlackOnly => "the number of exact pegs",
            Feedback::TotalOnly => "the number of pegs in common, or `win`",
            kind if kind.is_peg_by_peg() => "G (exact), Y (elsewhere) or B (absent) for each peg",
            _ if self.order == CountOrder::MisplacedFirst => "misplaced then exact, such as `0 1`",
            _ if self.order == CountOrder::ExactTotal => "exact, then exact and misplaced together, such as `1 3`",
            _ if self.order == CountOrder::TotalExact => "exact and misplaced together, then exact, such as `3 1`",
            _ => "exact then misplaced, such as `1 0`",
        };
        format!(
            "Type each reply: {reply}.\nYou can also type a guess of your own, `fix ROW REPLY`, `drop ROW`, `undo`, `list` or `quit`."
        )
    }

    fn advise(&mut self, advise: &Advise, out: &mut dyn Write) -> Result<Next> {
        write!(out, "\n{}", shown(self.rules, &self.clues))?;
        if let Some(contradiction) = contradiction_in(&self.clues)? {
            self.say(
                format_args!("{contradiction}To mend a row, type `fix ROW REPLY`; or `drop ROW`, or `undo`."),
                out,
            )?;
            self.guess = contradiction.next_guess.map(|outlook| outlook.guess);
            return Ok(Next::Ask);
        }
        let candidates = self.clues.candidates();
        if let [secret] = candidates[..] {
            self.say(format_args!("{} Press Enter to finish.", describe_last(self.rules, secret)), out)?;
            self.guess = Some(secret);
            return Ok(Next::Ask);
        }
        let counsel = advise(&self.clues)?;
        let listed = if candidates.len() <= FEW { FEW } else { 0 };
        self.say(describe_candidates(self.rules, &self.clues, listed, "list"), out)?;
        self.say(counsel.describe(self.rules), out)?;
        self.guess = Some(counsel.advice.best.guess);
        Ok(Next::Ask)
    }

    fn ask(&mut self, out: &mut dyn Write) -> Result<Next> {
        let question = self.guess.map_or("> ".to_owned(), |guess| format!("Reply to {}> ", self.rules.format(guess)));
        let Some(line) = prompt(&with_colored_codes(self.rules, &question), out)? else { return Ok(Next::Stop) };
        let is_solved = self.clues.candidates().len() == 1;
        let message = match line.to_lowercase().as_str() {
            "quit" | "exit" => return Ok(Next::Stop),
            "" if is_solved => return Ok(Next::Stop),
            "" | "help" | "fix" | "drop" => self.help(),
            "list" => describe_candidates(self.rules, &self.clues, usize::MAX, ""),
            "undo" if self.undo() => return Ok(Next::Advise),
            "undo" => "There is nothing to undo.".to_owned(),
            _ => match self.change(&line) {
                Ok(next) => return Ok(next),
                Err(error) => with_flags(&error),
            },
        };
        self.say(message, out)?;
        Ok(Next::Ask)
    }

    /// Tells whether there was a change to take back.
    fn undo(&mut self) -> bool {
        self.earlier.pop().map(|clues| self.clues = clues).is_some()
    }

    /// Obeys a line that may change the clues, and keeps the earlier ones if it does.
    fn change(&mut self, line: &str) -> mastermind_lab::Result<Next> {
        let before = self.clues.clone();
        let next = self.edit(line).unwrap_or_else(|| self.take(line))?;
        let is_added = self.clues.len() > before.len();
        if is_added && before.candidates().len() == 1 && self.clues.candidates().len() == 1 {
            return Ok(Next::Stop);
        }
        if matches!(next, Next::Advise) {
            self.earlier.push(before);
        }
        Ok(next)
    }

    /// Obeys `fix ROW REPLY` or `drop ROW`. `None` for any other line.
    fn edit(&mut self, line: &str) -> Option<mastermind_lab::Result<Next>> {
        let mut words = line.split_whitespace();
        let (command, row) = (words.next()?.to_lowercase(), words.next()?.parse().ok()?);
        let edited = match (command.as_str(), Vec::from_iter(words).join(" ")) {
            ("fix", reply) => self.clues.correct(row, &reply),
            ("drop", rest) if rest.is_empty() => {
                self.clues.remove(row).then_some(()).ok_or_else(|| Error::input("There is no such row."))
            }
            _ => return None,
        };
        Some(edited.map(|()| Next::Advise))
    }

    /// Reads a reply to the current guess, a whole clue, or a guess whose reply is to follow.
    fn take(&mut self, line: &str) -> mastermind_lab::Result<Next> {
        let as_reply = self.guess.map(|guess| self.clues.add(&format!("{} {line}", self.rules.format(guess))));
        if as_reply == Some(Ok(())) {
            return Ok(Next::Advise);
        }
        if let Ok(guess) = self.rules.parse_guess(line) {
            // Refuses a guess that hard mode forbids before its reply is asked for.
            self.clues.clone().add(&format!("{} ?", self.rules.format(guess)))?;
            self.guess = Some(guess);
            return Ok(Next::Ask);
        }
        // A line too short to be a clue was meant as a reply.
        let is_short = line.chars().filter(|c| !c.is_whitespace()).count() < self.rules.pegs();
        self.clues.add(line).or_else(|error| as_reply.filter(|_| is_short).unwrap_or(Err(error))).map(|()| Next::Advise)
    }
}
