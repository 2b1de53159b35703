//! Turns the text of an experiment into rule sets and entrants.

use crate::game::{Rules, WordList};
use crate::outside::{Bot, Program};
use crate::results::Experiment;
use crate::strategy::Entrant;
use crate::support::text::quoted;
use crate::support::{Progress, Result, bail, ensure};
use crate::tree::TreeFile;

impl Experiment {
    /// Its rule sets, with ranges spelt out and word lists read. The count of dropped words goes to `progress`.
    pub fn rule_sets(&self, progress: &Progress) -> Result<Vec<Rules>> {
        let words = self.word_list(progress)?;
        let default = [if words.is_some() { "words" } else { "classic" }.to_owned()];
        let texts = if self.rules.is_empty() { &default[..] } else { &self.rules };
        let sweeps: Result<Vec<_>> = items(texts).map(|text| Rules::parse_sweep(text, words.as_ref())).collect();
        let rule_sets = sweeps?.concat();
        let plays_words = rule_sets.iter().any(|rules| rules.words().is_some());
        ensure!(words.is_none() || plays_words, "no rule set uses the word list; add `-r words`, or drop `--words`");
        Ok(rule_sets)
    }

    /// The strategies, programs and trees that it names, in that order.
    pub fn entrants(&self) -> Result<Vec<Entrant>> {
        let bot = |entry: &String| {
            let (name, command) = named(entry, "mine=python3 bot.py")?;
            let program = Program::parse(command)?;
            let bot = Bot::new(self.move_time.into_iter().try_fold(program, Program::with_time_limit)?);
            Ok(Entrant::new(name, if self.trials.is_some() { bot.probing_for_chance() } else { bot }))
        };
        let tree = |entry: &String| {
            let (name, path) = named(entry, "mine=tree.json")?;
            Ok(Entrant::new(name, TreeFile::read(path)?))
        };
        let built_in = items(&self.strategies).map(str::parse);
        built_in.chain(self.bots.iter().map(bot)).chain(self.trees.iter().map(tree)).collect()
    }

    fn word_list(&self, progress: &Progress) -> Result<Option<WordList>> {
        if self.saved_words.as_ref().is_some_and(|words| Some(words.content_hash()) == self.words_hash.as_deref()) {
            return Ok(self.saved_words.clone());
        }
        let Some(path) = &self.words else {
            ensure!(self.guess_words.is_none(), "there are words to guess but no secrets; give those with `--words`");
            ensure!(
                self.pegs.is_none(),
                "`pegs` picks the words of one length; for a board, write rules such as `5x8`"
            );
            return Ok(None);
        };
        let (words, dropped) = WordList::read(path, self.guess_words.as_deref(), self.pegs)?;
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

/// Each text may list several values, separated by commas.
fn items(texts: &[String]) -> impl Iterator<Item = &str> {
    texts.iter().flat_map(|text| text.split(','))
}
