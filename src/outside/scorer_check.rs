//! Compares an outside scoring function with ours.

use std::fmt;

use super::Program;
use super::process::Process;
use super::scorer_mistakes::{Answer, Mistake, known_mistakes};
use crate::game::{Code, Rules};
use crate::support::text::{counted, grouped, quoted};
use crate::support::{Progress, Random, Result, ensure};

/// A board with more pairs than this is sampled.
const MOST_PAIRS: u128 = 3_000_000;
const USUAL_SAMPLE: u64 = 1_000_000;
/// Pairs are sent this many at a time, since waiting for each answer would take most of the time.
const BATCH: usize = 2048;

/// What [`Program::check_scorer`] found. It displays as a few sentences.
#[derive(Debug, Clone)]
pub struct ScorerReport {
    rules: Rules,
    is_sample: bool,
    pairs: u64,
    wrong: u64,
    wrong_without_repeats: u64,
    simplest: Option<(Code, Code, Answer)>,
    mistake: Option<String>,
}

impl ScorerReport {
    /// The pairs of codes that were scored.
    pub fn pairs(&self) -> u64 {
        self.pairs
    }

    /// Those that the program got wrong.
    pub fn wrong(&self) -> u64 {
        self.wrong
    }

    /// The known mistake that gives every one of the program's answers.
    pub fn mistake(&self) -> Option<&str> {
        self.mistake.as_deref()
    }

    fn record(&mut self, guess: Code, secret: Code, answer: Answer) {
        self.pairs += 1;
        if answer != Answer::of(self.rules.feedback(), guess, secret) {
            self.wrong += 1;
            self.wrong_without_repeats += u64::from(!guess.has_repeats());
            let intricacy =
                |guess: Code, secret: Code| ((guess.color_set() | secret.color_set()).count_ones(), guess, secret);
            if self.simplest.as_ref().is_none_or(|&(g, s, _)| intricacy(guess, secret) < intricacy(g, s)) {
                self.simplest = Some((guess, secret, answer));
            }
        }
    }
}

impl fmt::Display for ScorerReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rules, pairs) = (&self.rules, counted(self.pairs, if self.is_sample { "sampled pair" } else { "pair" }));
        let Some((guess, secret, answer)) = &self.simplest else {
            return writeln!(f, "Right on all {pairs} under {rules}.");
        };
        let share = 100.0 * self.wrong as f64 / self.pairs as f64;
        let decimals = (1.0 - share.log10()).ceil().max(2.0) as usize;
        writeln!(f, "Wrong on {} of {pairs} ({share:.decimals$}%) under {rules}.", grouped(self.wrong))?;
        if self.wrong_without_repeats == 0 {
            writeln!(f, "It is wrong only where the guess repeats a color.")?;
        }
        let (right, [guess, secret]) =
            (Answer::of(rules.feedback(), *guess, *secret), [guess, secret].map(|&c| rules.format(c)));
        writeln!(f, "Simplest failure: guess {guess}, secret {secret}. It says {answer}, and the answer is {right}.")?;
        match &self.mistake {
            Some(mistake) => writeln!(f, "The mistake: {mistake}."),
            None => writeln!(f, "No known mistake explains every answer."),
        }
    }
}

impl Program {
    /// Has it score every pair of a guess and a secret; or `sample` seeded pairs, as on any large board.
    ///
    /// A program that breaks the protocol is an error of the kind [`Failed`](crate::ErrorKind::Failed).
    pub fn check_scorer(
        &self,
        rules: &Rules,
        sample: Option<u64>,
        seed: u64,
        progress: &Progress,
    ) -> Result<ScorerReport> {
        ensure!(sample != Some(0), "a sample of 0 has no pairs; sample at least 1");
        let all = rules.guess_count().saturating_mul(rules.secret_count());
        let sample = sample
            .or((all > MOST_PAIRS).then_some(USUAL_SAMPLE))
            .filter(|&sample| u128::from(sample) < all || rules.check_size().is_err());
        let (guesses, secrets, mut random) = (rules.guess_space(), rules.secret_space(), Random::new(seed));
        let count = sample.unwrap_or(all as u64);
        let mut pairs = (0..count).map(|index| match (sample, secrets.count() as u64) {
            (Some(_), _) => (guesses.random(&mut random), secrets.random(&mut random)),
            (None, width) => (guesses.code((index / width) as u32), secrets.code((index % width) as u32)),
        });
        progress.begin_stage(format!("scoring under {rules}"), 0.0, 1.0);
        progress.expect_steps(count);

        let (mut process, mut mistakes): (_, Vec<Mistake>) = (Process::start(self)?, known_mistakes(rules.feedback()));
        let mut report = ScorerReport {
            rules: rules.clone(),
            is_sample: sample.is_some(),
            pairs: 0,
            wrong: 0,
            wrong_without_repeats: 0,
            simplest: None,
            mistake: None,
        };
        while report.pairs < count {
            // One pair first, so that a program that does not flush is found out at once.
            let batch: Vec<(Code, Code)> = pairs.by_ref().take(if report.pairs == 0 { 1 } else { BATCH }).collect();
            let question =
                |&(guess, secret): &(Code, Code)| format!("{} {}\n", rules.format(guess), rules.format(secret));
            let place =
                |index: usize| format!("on {}", quoted(question(&batch[index.min(batch.len() - 1)]).trim_end()));
            let mut lines = Vec::new();
            let asked = process.ask(&batch.iter().map(question).collect::<String>(), batch.len(), &mut lines);
            asked.map_err(|error| error.at(place(lines.len())))?;
            for (index, (&(guess, secret), line)) in batch.iter().zip(&lines).enumerate() {
                let Some(answer) = Answer::parse(line) else {
                    let example = Answer::of(rules.feedback(), guess, guess);
                    return Err(process
                        .blame(&format!("answered {}; write replies like `{example}`", quoted(line)))
                        .at(place(index)));
                };
                mistakes.retain(|(_, answer_of)| answer_of(guess, secret) == answer);
                report.record(guess, secret, answer);
            }
            progress.advance(batch.len() as u64);
        }
        report.mistake = mistakes.into_iter().next().filter(|_| report.wrong > 0).map(|(words, _)| words);
        Ok(report)
    }
}
