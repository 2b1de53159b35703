//! Why no secret fits, and what would.

use std::fmt;

use rayon::prelude::*;

use super::clue::Clue;
use super::{Clues, Outlook};
use crate::game::{Code, Feedback, Reply, Rules, Split};
use crate::support::text::{counted, joined};
use crate::support::{Progress, Result};

/// The likely causes of clues that no secret fits. It displays as a few lines of advice.
///
/// ```
/// use mastermind_lab::{Clues, Rules};
///
/// let mut clues = Clues::new(&Rules::default())?;
/// clues.add_text("1111 2 0\n1122 0 0")?;
/// let contradiction = clues.contradiction().unwrap();
/// assert_eq!(contradiction.repairs.iter().map(|repair| repair.row).collect::<Vec<_>>(), [1, 2]);
/// # Ok::<(), mastermind_lab::Error>(())
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Contradiction {
    rules: Rules,
    readings: Vec<String>,
    /// The rows, from 1, that no secret fits even alone.
    pub impossible_rows: Vec<usize>,
    /// The rows that could each be the only slip.
    pub repairs: Vec<Repair>,
    /// A guess to play on with: the best at telling apart the secrets of all the repairs, if there are any. Where
    /// they are thousands of words, it is the best of a shortlist.
    pub next_guess: Option<Outlook>,
    /// The secrets that fit if every reply has its two numbers swapped.
    pub if_swapped: usize,
    /// The other kinds of feedback under which some secrets fit, and how many.
    pub other_feedback: Vec<(Feedback, usize)>,
    /// The words that fit every clue and may be guessed, but that the list of secrets lacks.
    pub unlisted: Vec<Code>,
}

/// What is left if one row is the slip.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repair {
    /// The row, from 1.
    pub row: usize,
    /// The secrets that fit all the other rows.
    pub candidates: Vec<Code>,
    /// The same secrets, by the reply that the row would have had. Empty if its guess has unknown pegs.
    pub by_reply: Vec<(Reply, Vec<Code>)>,
}

impl Clues {
    /// If no secret fits the clues, what may have gone wrong.
    pub fn contradiction(&self) -> Option<Contradiction> {
        // Only cancelling can make it fail, and nobody else has this handle.
        self.candidates().is_empty().then(|| self.explain(&Progress::new()).ok())?
    }

    /// The same for a caller that watches or cancels the work, which takes a while on a large board.
    pub fn contradiction_with_progress(&self, progress: &Progress) -> Result<Option<Contradiction>> {
        self.try_candidates()?.is_empty().then(|| self.explain(progress)).transpose()
    }

    fn explain(&self, progress: &Progress) -> Result<Contradiction> {
        let (rules, filters) = (&self.rules, self.filters());
        progress.begin_stage("no secret fits; looking for the slip".to_owned(), 0.0, 0.3);
        let only_misfit = |secret: Code| {
            let mut misfits = (0..filters.len()).filter(|&row| !filters[row](secret));
            misfits.next().filter(|_| misfits.next().is_none()).map(|row| (row, secret))
        };
        let mut near_misses: Vec<(usize, Code)> =
            self.secrets_until_cancelled(progress).filter_map(only_misfit).collect();
        let is_impossible = |row: &usize| !self.secrets_until_cancelled(progress).any(&filters[row - 1]);
        let impossible_rows = (1..=self.len()).filter(is_impossible).collect();
        let mut unlisted = if rules.words().is_some() { rules.guess_space().to_vec() } else { Vec::new() };
        unlisted.retain(|&word| filters.iter().all(|fits| fits(word)));
        progress.check()?;

        progress.begin_stage("no secret fits; trying other readings".to_owned(), 0.3, 0.2);
        let (if_swapped, other_feedback) = (self.count_if_swapped(progress), self.counts_by_other_feedback(progress));
        progress.check()?;

        progress.begin_stage("no secret fits; choosing a guess to play on with".to_owned(), 0.5, 0.5);
        let secrets = Vec::from_iter(near_misses.iter().map(|&(_, secret)| secret));
        let next_guess = (!secrets.is_empty()).then(|| self.guess_despite_a_slip(&secrets, progress)).transpose()?;
        drop(secrets);
        progress.check()?;

        near_misses.sort_by_key(|&(row, _)| row);
        let repair =
            |misses: &[(usize, Code)]| self.repair(misses[0].0, misses.iter().map(|&(_, secret)| secret).collect());
        Ok(Contradiction {
            rules: rules.clone(),
            readings: self.readings(),
            impossible_rows,
            repairs: near_misses.chunk_by(|a, b| a.0 == b.0).map(repair).collect(),
            next_guess,
            if_swapped,
            unlisted,
            other_feedback,
        })
    }

    /// It leaves secrets out once the work is cancelled, so the caller must check for that afterwards.
    fn secrets_until_cancelled(&self, progress: &Progress) -> impl ParallelIterator<Item = Code> {
        progress.call_back();
        self.secrets().filter(|_| !progress.is_cancelled())
    }

    fn count_fitting(&self, progress: &Progress) -> usize {
        let filters = self.filters();
        self.secrets_until_cancelled(progress).filter(|&secret| filters.iter().all(|fits| fits(secret))).count()
    }

    fn count_if_swapped(&self, progress: &Progress) -> usize {
        if self.rules.feedback() == Feedback::TotalOnly {
            return 0;
        }
        let swap = |clue: &Clue| Clue { told: clue.told.swapped(), ..clue.clone() };
        Self::from_parts(self.rules.clone(), self.clues.iter().map(swap).collect()).count_fitting(progress)
    }

    /// The kinds of feedback that are written as the rules' own is and under which some secrets fit, with their number.
    fn counts_by_other_feedback(&self, progress: &Progress) -> Vec<(Feedback, usize)> {
        let own = self.rules.feedback();
        let is_akin = |kind: &Feedback| match own {
            Feedback::TotalOnly => false,
            _ if own.is_peg_by_peg() => kind.is_peg_by_peg(),
            _ => kind.has_two_counts(),
        };
        let count_under =
            |kind| (kind, Self::from_parts(self.rules.with_feedback(kind), self.clues.clone()).count_fitting(progress));
        let kinds = Feedback::NAMES.into_iter().map(|(_, kind)| kind).filter(|kind| is_akin(kind) && *kind != own);
        kinds.map(count_under).filter(|&(_, count)| count > 0).collect()
    }

    fn repair(&self, index: usize, candidates: Vec<Code>) -> Repair {
        let split = self.clues[index].known_guess().map(|guess| Split::new(&self.rules, guess, &candidates));
        let mut by_reply = split.unwrap_or_default().to_lists(&self.rules);
        by_reply.sort_by_key(|&(reply, _)| reply);
        Repair { row: index + 1, candidates, by_reply }
    }
}

impl Contradiction {
    /// `3 secrets: 1234 1243 2134`, with the codes only if they are few.
    fn secrets(&self, codes: &[Code]) -> String {
        const LISTED: usize = 6;
        let count = counted(codes.len(), "secret");
        if codes.len() > LISTED {
            count
        } else {
            format!("{count}: {}", joined(codes.iter().map(|&c| self.rules.format(c)), " "))
        }
    }
}

impl fmt::Display for Contradiction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_REPLIES: usize = 8;
        const MOST_WORDS: usize = 12;
        writeln!(f, "No secret fits all the clues.")?;
        let is_listed = self.rules.words().is_some();
        match &self.unlisted[..] {
            [] if is_listed => writeln!(f, "The word list may lack the secret.")?,
            [] => {}
            words => {
                let shown = joined(words.iter().take(MOST_WORDS).map(|&word| self.rules.format(word)), " ");
                let more = if words.len() > MOST_WORDS {
                    format!(" and {} more", words.len() - MOST_WORDS)
                } else {
                    String::new()
                };
                writeln!(f, "The word list may lack the secret. Among the further guesses, these fit: {shown}{more}")?;
            }
        }
        for row in &self.impossible_rows {
            let reading = self.readings.get(row.wrapping_sub(1)).map_or("", String::as_str);
            let fault = if is_listed { "fits no secret of the list" } else { "is impossible by itself" };
            writeln!(f, "Row {row} ({reading}) {fault}.")?;
        }
        if self.if_swapped > 0 {
            let secrets = counted(self.if_swapped, "secret");
            writeln!(f, "With the two numbers of every reply swapped, {secrets} would fit. Exact comes first.")?;
        }
        for (kind, count) in &self.other_feedback {
            writeln!(
                f,
                "Under `feedback={kind}`, {} would fit. Does your game score that way?",
                counted(count, "secret")
            )?;
        }
        if self.repairs.is_empty() {
            return writeln!(
                f,
                "No single row is to blame: two or more are wrong, or the rules are not {}.",
                self.rules
            );
        }
        writeln!(f, "If one row is a slip:")?;
        for Repair { row, candidates, by_reply } in &self.repairs {
            writeln!(f, "  without row {row}, {}", self.secrets(candidates))?;
            for (reply, codes) in by_reply.iter().filter(|_| by_reply.len() <= MOST_REPLIES) {
                writeln!(f, "    if its reply was {}, {}", reply.to_string().replace(',', " "), self.secrets(codes))?;
            }
        }
        let Some(Outlook { guess, worst, .. }) = self.next_guess else { return Ok(()) };
        let (guess, all) = (self.rules.format(guess), self.repairs.iter().map(|r| r.candidates.len()).sum::<usize>());
        match all {
            1 => writeln!(f, "Mend that row, or play {guess}."),
            _ => writeln!(
                f,
                "Mend the row if you can find it. If not, play {guess}: it leaves at most {worst} of these {all}."
            ),
        }
    }
}
