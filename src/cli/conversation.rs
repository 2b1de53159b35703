//! `solve` on a terminal: it suggests a guess, and the person types the reply.

use std::io::Write;

use anyhow::Result;
use mastermind_lab::{Advice, Clues, Code, Feedback, Rules};

use crate::advice::{describe_advice, describe_candidates};
use crate::keyboard::prompt;
use crate::terminal::Verdict;

const FEW: usize = 12;

type Advise<'a> = dyn Fn(&Clues) -> mastermind_lab::Result<Advice> + 'a;

struct Conversation<'a> {
    rules: &'a Rules,
    clues: Clues,
    /// The guess that a bare reply belongs to. There is none while the clues contradict each other.
    guess: Option<Code>,
}

enum Next {
    Advise,
    Ask,
    Stop,
}

pub fn run(rules: &Rules, advise: &Advise, out: &mut dyn Write) -> Result<Verdict> {
    let mut conversation = Conversation { rules, clues: Clues::new(rules)?, guess: None };
    writeln!(out, "Solving {rules}. {}", conversation.help())?;
    let mut next = Next::Advise;
    loop {
        next = match next {
            Next::Advise => conversation.advise(advise, out)?,
            Next::Ask => conversation.ask(out)?,
            Next::Stop => return Ok(Verdict::of(conversation.guess.is_some())),
        };
    }
}

impl Conversation<'_> {
    fn help(&self) -> String {
        let reply = match self.rules.feedback() {
            Feedback::BlackOnly => "the number of exact pegs",
            kind if kind.is_peg_by_peg() => "G (exact), Y (elsewhere) or B (absent) for each peg",
            _ => "exact then misplaced, such as `1 0`",
        };
        format!(
            "Type each reply: {reply}.\nYou can also type a guess of your own, `undo`, `drop ROW`, `list` or `quit`."
        )
    }

    fn advise(&mut self, advise: &Advise, out: &mut dyn Write) -> Result<Next> {
        write!(out, "\n{}", self.clues)?;
        if let Some(contradiction) = self.clues.contradiction() {
            writeln!(out, "{contradiction}Type `undo`, or `drop ROW` and then the right clue.")?;
            self.guess = None;
            return Ok(Next::Ask);
        }
        let candidates = self.clues.candidates();
        if let [secret] = candidates[..] {
            writeln!(out, "The secret is {}. Press Enter to finish.", self.rules.format(secret))?;
            self.guess = Some(secret);
            return Ok(Next::Ask);
        }
        let advice = advise(&self.clues)?;
        let listed = if candidates.len() <= FEW { FEW } else { 0 };
        writeln!(
            out,
            "{}\n{}",
            describe_candidates(self.rules, candidates, listed, "list"),
            describe_advice(self.rules, &advice)
        )?;
        self.guess = Some(advice.best.guess);
        Ok(Next::Ask)
    }

    fn ask(&mut self, out: &mut dyn Write) -> Result<Next> {
        let question = self.guess.map_or("> ".to_owned(), |guess| format!("Reply to {}> ", self.rules.format(guess)));
        let Some(line) = prompt(&question, out)? else { return Ok(Next::Stop) };
        let is_solved = self.clues.candidates().len() == 1;
        let lower = line.to_lowercase();
        let row = lower.strip_prefix("drop ").and_then(|row| row.trim().parse().ok());
        let message = match lower.as_str() {
            "quit" | "exit" => return Ok(Next::Stop),
            "" if is_solved => return Ok(Next::Stop),
            "" | "help" => self.help(),
            "list" => describe_candidates(self.rules, self.clues.candidates(), usize::MAX, ""),
            "undo" if self.clues.remove(self.clues.len()) => return Ok(Next::Advise),
            "undo" => "There is nothing to undo.".to_owned(),
            _ if row.is_some_and(|row| self.clues.remove(row)) => return Ok(Next::Advise),
            _ if row.is_some() => "There is no such row.".to_owned(),
            _ => match self.take(&line) {
                Ok(Next::Advise) if is_solved && self.clues.candidates().len() == 1 => return Ok(Next::Stop),
                Ok(next) => return Ok(next),
                Err(error) => format!("{error}"),
            },
        };
        writeln!(out, "{message}")?;
        Ok(Next::Ask)
    }

    /// Reads a reply to the current guess, a whole clue, or a guess whose reply is to follow.
    fn take(&mut self, line: &str) -> mastermind_lab::Result<Next> {
        let as_reply = self.guess.map(|guess| self.clues.add(&format!("{} {line}", self.rules.format(guess))));
        if as_reply == Some(Ok(())) {
            return Ok(Next::Advise);
        }
        if let Ok(guess) = self.rules.parse_guess(line) {
            self.guess = Some(guess);
            return Ok(Next::Ask);
        }
        // A line too short to be a clue was meant as a reply.
        let is_short = line.chars().filter(|c| !c.is_whitespace()).count() < self.rules.pegs();
        self.clues.add(line).or_else(|error| as_reply.filter(|_| is_short).unwrap_or(Err(error))).map(|()| Next::Advise)
    }
}
