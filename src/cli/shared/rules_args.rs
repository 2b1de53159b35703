//! The flags that say which game is played.

use std::path::PathBuf;

use anyhow::{Result, bail};
use mastermind_lab::{DecimalMark, Experiment, PriorFormat, Rules};

use crate::shared::args::{replace, replace_all};
use crate::shared::terminal::{tell_note, with_progress};

#[derive(clap::Args)]
pub struct RulesArgs {
    #[command(flatten)]
    board: BoardArgs,
    /// How likely each secret is: a table of codes and weights in CSV or JSON, such as a word,count list
    #[arg(long, value_name = "FILE", help_heading = "Rules")]
    prior: Option<PathBuf>,
    /// The prior's weight, as a formula over its column names: FreqCount, 1/rank, 10^zipf
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true, help_heading = "Rules")]
    prior_weight: Option<String>,
    /// What marks decimals in the prior, where a number such as 8.000 has two readings: point or comma
    #[arg(long, value_name = "MARK", help_heading = "Rules")]
    prior_decimal: Option<DecimalMark>,
}

/// The rules without a prior.
#[derive(clap::Args)]
pub struct BoardArgs {
    /// PEGSxCOLORS or a preset, then any :KEY=VALUE options; see `list` [default: classic]
    #[arg(short, long, value_name = "BOARD", value_delimiter = ',', help_heading = "Rules")]
    rules: Vec<String>,
    /// Pegs on the board, or the length of the words to take from a list
    #[arg(long, value_name = "N", help_heading = "Rules")]
    pegs: Option<usize>,
    /// Colors on the board
    #[arg(long, alias = "colours", value_name = "N", conflicts_with_all = ["rules", "words"], help_heading = "Rules")]
    colors: Option<usize>,
    /// The secrets of `-r words` or `-r wordle`: a list of words or numbers
    #[arg(long, value_name = "FILE", help_heading = "Rules")]
    words: Option<PathBuf>,
    /// Further words that may be guessed
    #[arg(long, value_name = "FILE", help_heading = "Rules")]
    guess_words: Option<PathBuf>,
}

impl RulesArgs {
    /// Overrides those of the experiment's settings that were given.
    pub fn apply(&self, experiment: &mut Experiment) -> Result<()> {
        if self.names_a_prior() {
            experiment.prior_hash = None;
        }
        replace(&mut experiment.prior, &self.prior);
        replace(&mut experiment.prior_weight, &self.prior_weight);
        replace(&mut experiment.prior_decimal, &self.prior_decimal);
        self.board.apply(experiment)
    }

    pub fn is_given(&self) -> bool {
        self.board.is_given() || self.names_a_prior()
    }

    fn names_a_prior(&self) -> bool {
        self.prior.is_some() || self.prior_weight.is_some() || self.prior_decimal.is_some()
    }

    pub fn one(&self) -> Result<Rules> {
        self.with_the_prior(self.board.one()?)
    }

    /// The rules that were given, or else `own`.
    pub fn one_or(&self, own: Option<Rules>) -> Result<Rules> {
        own.filter(|_| !self.board.is_given()).map_or_else(|| self.one(), |own| self.with_the_prior(own))
    }

    fn with_the_prior(&self, rules: Rules) -> Result<Rules> {
        let Some(path) = &self.prior else {
            if self.names_a_prior() {
                bail!("`--prior-weight` and `--prior-decimal` say how to read a prior; give its file with `--prior`");
            }
            return Ok(rules);
        };
        let mut format = PriorFormat::default();
        (format.weight, format.decimal) = (self.prior_weight.clone(), self.prior_decimal);
        let (rules, notes) = rules.with_prior_file_as(path, &format)?;
        notes.iter().for_each(|note| tell_note(note));
        Ok(rules)
    }
}

impl BoardArgs {
    fn apply(&self, experiment: &mut Experiment) -> Result<()> {
        if self.words.is_some() || self.guess_words.is_some() || self.pegs.is_some() {
            experiment.words_hash = None;
        }
        replace(&mut experiment.words, &self.words);
        replace(&mut experiment.guess_words, &self.guess_words);
        replace_all(&mut experiment.rules, &self.rules);
        if experiment.words.is_some() {
            replace(&mut experiment.pegs, &self.pegs);
        } else if self.pegs.is_some() || self.colors.is_some() {
            if !self.rules.is_empty() {
                bail!("`--pegs` and `--rules` both give the board; use one, such as `-r 5x8:repeats=no`");
            }
            experiment.rules = vec![format!("{}x{}", self.pegs.unwrap_or(4), self.colors.unwrap_or(6))];
        }
        Ok(())
    }

    fn is_given(&self) -> bool {
        !self.rules.is_empty()
            || self.pegs.is_some()
            || self.colors.is_some()
            || self.words.is_some()
            || self.guess_words.is_some()
    }

    fn all(&self) -> Result<Vec<Rules>> {
        let mut experiment = Experiment::default();
        self.apply(&mut experiment)?;
        Ok(with_progress(|progress| experiment.rule_sets(progress))?)
    }

    pub fn one(&self) -> Result<Rules> {
        match <[Rules; 1]>::try_from(self.all()?) {
            Ok([rules]) => Ok(rules),
            Err(all) => bail!("this command plays one rule set, and got {}; give one", all.len()),
        }
    }
}
