//! Turns the text of an experiment into rule sets and entrants.

use super::Experiment;
use crate::game::{PriorFormat, Rules, WordList};
use crate::outside::{Bot, OutsidePlayer, Program};
use crate::strategy::{Entrant, Method, Opener, Recipe};
use crate::support::options::{items, parse_items};
use crate::support::text::quoted;
use crate::support::{Progress, Result, bail, ensure};
use crate::tree::TreeFile;

impl Experiment {
    /// Gives it words that no file holds, in place of any that it names.
    #[must_use]
    pub fn with_word_list(self, words: WordList) -> Self {
        let words_hash = Some(words.content_hash().to_owned());
        Self { words: None, guess_words: None, words_hash, saved_words: Some(words), ..self }
    }

    /// Its rule sets, with ranges spelt out, and word lists and any prior read. Notes on how they were read go to `progress`.
    pub fn rule_sets(&self, progress: &Progress) -> Result<Vec<Rules>> {
        let words = self.word_list(progress)?;
        let default = [if words.is_some() { "words" } else { "classic" }.to_owned()];
        let texts = if self.rules.is_empty() { &default[..] } else { &self.rules };
        let rule_sets = parse_items(texts, |text| Rules::parse_sweep(text, words.as_ref()))?.concat();
        let plays_words = rule_sets.iter().any(|rules| rules.words().is_some());
        ensure!(
            words.is_none() || plays_words,
            ["rules", "words"],
            "no rule set uses the word list; add the rule set `words`, or drop the list"
        );
        if self.words_hash.is_none() && rule_sets.iter().any(Rules::assumes_feedback) {
            let others = "for Wordle's marks, give the rules `wordle`; for Jotto's count, `words:feedback=total-only`";
            progress.notify(format!("the words get `standard` feedback, exact and misplaced counts; {others}"));
        }
        rule_sets.into_iter().map(|rules| self.with_its_prior(rules, progress)).collect()
    }

    fn with_its_prior(&self, rules: Rules, progress: &Progress) -> Result<Rules> {
        let saved = self.prior_hash.as_ref().map(|_| self.saved_priors.restore(&rules)).transpose()?.flatten();
        let format = PriorFormat { weight: self.prior_weight.clone(), decimal: self.prior_decimal };
        match (saved, &self.prior) {
            (Some(rules), _) => Ok(rules),
            (None, Some(path)) => {
                let (rules, notes) = rules.with_prior_file_as(path, &format)?;
                notes.into_iter().for_each(|note| progress.notify(note));
                Ok(rules)
            }
            (None, None) if format == PriorFormat::default() => Ok(rules),
            (None, None) => bail!(["prior"], "there is a way to read a prior, but no file of one; give the file"),
        }
    }

    /// The strategies, programs and trees that it names, in that order.
    pub fn entrants(&self) -> Result<Vec<Entrant>> {
        let program = |command| self.move_time.into_iter().try_fold(Program::parse(command)?, Program::with_time_limit);
        let player = |entry| {
            let (name, command) = named(entry, "mine=python3 player.py")?;
            Ok(Entrant::player(name, OutsidePlayer::new(program(command)?)))
        };
        let bot = |entry| {
            let (name, command) = named(entry, "mine=python3 bot.py")?;
            let bot = Bot::new(program(command)?);
            Ok(Entrant::from_recipe(name.to_owned(), Recipe::new(bot, Method::Asks)))
        };
        let tree = |entry: &String| {
            let (name, path) = named(entry, "mine=tree.json")?;
            Ok(Entrant::from_recipe(name.to_owned(), Recipe::new(TreeFile::read(path)?, Method::Picks)))
        };
        let built_in = parse_items(&self.strategies, str::parse)?.into_iter().map(Ok);
        let programs =
            self.bots.iter().map(String::as_str).map(bot).chain(self.players.iter().map(String::as_str).map(player));
        built_in.chain(programs).chain(self.trees.iter().map(tree)).collect()
    }

    /// The definition of the strategy or program that it enters under this name. It stands in for the fingerprint
    /// that a run of format 1 or 2 lacks.
    pub(crate) fn definition_of(&self, name: &str) -> Option<String> {
        let without_trees = Self { trees: Vec::new(), ..self.clone() };
        without_trees.entrants().ok()?.into_iter().find(|entrant| entrant.name() == name)?.definition()
    }

    /// Whether it enters an outside program under this name.
    pub(crate) fn has_bot(&self, name: &str) -> bool {
        self.bots.iter().any(|entry| named(entry, "").is_ok_and(|(own, _)| own == name))
    }

    /// The built-in strategy that it enters under this name, without reading any file.
    pub(crate) fn built_in(&self, name: &str) -> Option<Entrant> {
        let as_one_of_each = name.parse::<Entrant>().ok()?.with_opener(Opener::Each);
        let mut listed = items(&self.strategies).filter_map(|text| text.parse::<Entrant>().ok());
        listed.find(|entrant| [name, as_one_of_each.name()].contains(&entrant.name()))
    }

    fn word_list(&self, progress: &Progress) -> Result<Option<WordList>> {
        if self.saved_words.as_ref().is_some_and(|words| Some(words.content_hash()) == self.words_hash.as_deref()) {
            return Ok(self.saved_words.clone());
        }
        let Some(path) = &self.words else {
            ensure!(
                self.guess_words.is_none(),
                ["words"],
                "there are words to guess but no secrets; give a list of those too"
            );
            ensure!(
                self.pegs.is_none(),
                "`pegs` picks the words of one length; for a board, write rules such as `5x8`"
            );
            return Ok(None);
        };
        let (words, dropped) = WordList::read(path, self.guess_words.as_deref(), self.pegs)?;
        dropped.notes().iter().for_each(|note| progress.notify(note.clone()));
        if dropped.count() > 0 {
            progress.notify(format!("{}: {dropped}", path.display()));
        }
        ensure!(
            self.words_hash.as_ref().is_none_or(|hash| hash == words.content_hash()),
            "the words in {} are not those of the saved run; restore them, or remove `words_hash`",
            path.display()
        );
        Ok(Some(words))
    }
}

fn named<'a>(entry: &'a str, example: &str) -> Result<(&'a str, &'a str)> {
    let Some((name, value)) = entry.split_once('=') else {
        bail!("{} has no name; write it like `{example}`", quoted(entry))
    };
    Ok((name.trim(), value.trim()))
}
