//! Tables of the hardest secrets.

use super::Table;
use super::histogram::LOST;
use crate::game::Code;
use crate::results::{Contest, Difficulty, MOST_SHOWN, Outcome, PatternDifficulty, SecretStanding};
use crate::support::text::{counted, grouped, joined, rounded};

/// Only this many entrants get a column each.
const MOST_COLUMNS: usize = 8;

/// What the tables need to know of one entrant.
struct Findings<'a> {
    outcome: &'a Outcome,
    /// The first few of the secrets that tie for hardest.
    hardest: Vec<SecretStanding>,
    patterns: Vec<PatternDifficulty>,
}

impl<'a> Contest<'a> {
    /// The hardest secrets by pattern, for each entrant, and across the deterministic ones; `count` of each.
    pub fn hardest_tables(&self, count: usize) -> Vec<Table> {
        let findings = |(place, (outcome, _)): (usize, (&'a Outcome, _))| {
            let difficulty = outcome.difficulty()?;
            let hardest = difficulty.hardest(count.max(1));
            let patterns = if place < MOST_COLUMNS { difficulty.by_pattern() } else { Vec::new() };
            Some(Findings { outcome, hardest, patterns })
        };
        let findings: Vec<Findings> = self.leading().into_iter().enumerate().filter_map(findings).collect();
        if findings.is_empty() {
            return Vec::new();
        }
        let entrants = self.ranking().len();
        let for_each = self.for_each(&findings).noting_the_best(MOST_SHOWN, entrants);
        let by_pattern = by_pattern(&findings).noting_the_best(MOST_COLUMNS, entrants);
        let mut tables = Vec::from_iter([Some(for_each), self.across(count)].into_iter().flatten());
        if self.rules().has_prior() {
            tables.push(by_pattern.with_note("Within a pattern, every secret counts once, whatever its weight."));
        } else if self.rules().words().is_some() {
            tables.push(by_pattern);
        } else {
            tables.last_mut().into_iter().for_each(|last| last.notes.extend(self.on_renaming()));
            tables.insert(0, by_pattern);
        }
        tables
    }

    /// One short table of the hardest secrets and the hardest pattern, for the best few entrants.
    pub(super) fn hardest_in_brief(&self, entrants: usize, examples: usize) -> Option<Table> {
        let findings = |(outcome, _): (&'a Outcome, _)| {
            let difficulty = outcome.difficulty()?;
            Some(Findings { outcome, hardest: difficulty.hardest(examples), patterns: difficulty.by_pattern() })
        };
        let findings: Vec<Findings> = self.ranking().into_iter().take(entrants).filter_map(findings).collect();
        (!findings.is_empty()).then_some(())?;
        let mut table = self.for_each(&findings);
        if self.rules().words().is_none() {
            let hardest_pattern = |found: &Findings| {
                let solved = found.patterns.iter().filter(|row| !row.mean.is_nan());
                solved.max_by(|a, b| a.mean.total_cmp(&b.mean)).map(|row| row.pattern.clone()).unwrap_or_default()
            };
            table = table.with_text("hardest pattern", findings.iter().map(hardest_pattern));
            table.notes = vec!["Single codes are hard by luck or by the tie-break, so go by the patterns.".to_owned()];
        }
        Some(table.noting_the_best(entrants, self.ranking().len()))
    }

    /// Why no single code is hard in itself, with what the hardest one would be called if the colors were reversed.
    fn on_renaming(&self) -> Option<String> {
        let (rules, hardest) = (self.rules(), self.difficulty()?.hardest(1).first()?.secret);
        let colors = (rules.colors() - usize::from(rules.has_blank())) as u8;
        let reversed = |peg: usize| (colors - 1).checked_sub(hardest.pegs()[peg]).unwrap_or(colors);
        let renamed = Some(Code::from_fn(rules.pegs(), reversed)).filter(|&renamed| renamed != hardest);
        let example = renamed.map(|new| {
            format!(" With the colors in reverse order, {} would be {}.", rules.format(hardest), rules.format(new))
        });
        Some(format!(
            "Which codes are hardest depends on the colors' names, since ties go to the lowest code; the patterns do not.{}",
            example.unwrap_or_default()
        ))
    }

    /// Where each of `secrets` stands for each entrant, and across the deterministic ones. The notes give a verdict
    /// on each.
    pub fn standing_table(&self, secrets: &[Code]) -> Table {
        let mut rows =
            self.standings(|difficulty| secrets.iter().filter_map(|&secret| difficulty.of(secret)).collect());
        rows.sort_by_key(|(_, standing)| secrets.iter().position(|&secret| secret == standing.secret));
        self.verdicts_on(secrets).into_iter().fold(self.table_of_standings(&rows), Table::with_note)
    }

    /// The same for the `count` hardest secrets of each.
    pub fn hardest_standing_table(&self, count: usize) -> Table {
        self.table_of_standings(&self.standings(|difficulty| difficulty.hardest_first().take(count).collect()))
    }

    fn standings(&self, pick: impl Fn(&Difficulty) -> Vec<SecretStanding>) -> Vec<(&'a str, SecretStanding)> {
        let rows = |(name, difficulty)| pick(&difficulty).into_iter().map(move |standing| (name, standing));
        self.difficulties().flat_map(rows).collect()
    }

    fn table_of_standings(&self, rows: &[(&str, SecretStanding)]) -> Table {
        let standings = || rows.iter().map(|(_, standing)| standing);
        Table::new("Standing of secrets: rank 1 is hardest, and `all` pools the strategies that had no trials")
            .with_text("rules", standings().map(|_| self.rules()))
            .with_text("strategy", rows.iter().map(|(name, _)| name))
            .with_figures("rank", standings().map(|standing| standing.rank))
            .with_text("secret", standings().map(|standing| self.rules().format(standing.secret)))
            .with_text("pattern", standings().map(|standing| standing.secret.pattern()))
            .with_figures("mean", standings().map(|standing| rounded(standing.mean, 3)))
            .with_figures("max", standings().map(|standing| standing.max))
            .with_figures("tied", standings().map(|standing| standing.tied))
    }

    /// Each entrant's game against one of its hardest secrets, in the first trial.
    pub(super) fn hardest_games_table(&self) -> Table {
        let game = |(outcome, _): (&'a Outcome, _)| {
            let secret = outcome.difficulty()?.hardest(1).first()?.secret;
            let history = match outcome.transcripts().iter().find(|game| game.secret == secret) {
                Some(game) => game.history(self.rules()) + if game.is_won() { "" } else { " (lost)" },
                None => self.rules().format_history(&outcome.tree()?.game(secret)?),
            };
            Some((outcome.name(), self.rules().format(secret), history))
        };
        let games: Vec<_> = self.leading().into_iter().filter_map(game).collect();
        Table::new("A hardest game for each strategy")
            .with_text("strategy", games.iter().map(|game| game.0))
            .with_text("secret", games.iter().map(|game| &game.1))
            .with_text("guesses and replies", games.iter().map(|game| &game.2))
            .noting_the_best(MOST_SHOWN, self.ranking().len())
    }

    fn for_each(&self, findings: &[Findings]) -> Table {
        let examples = |found: &Findings| {
            let codes = joined(found.hardest.iter().map(|standing| self.rules().format(standing.secret)), " ");
            if found.hardest[0].tied > found.hardest.len() { codes + " ..." } else { codes }
        };
        let table = Table::new(format!("Hardest secrets for each strategy under {}", self.rules()))
            .with_text("strategy", findings.iter().map(|found| found.outcome.name()))
            .with_figures("guesses", findings.iter().map(|found| guesses(&found.hardest[0])))
            .with_figures("tied", findings.iter().map(|found| found.hardest[0].tied))
            .with_text("secrets", findings.iter().map(examples));
        match findings.iter().any(|found| found.outcome.is_random()) && self.rules().words().is_none() {
            true => table.with_note("A random strategy's hardest secret is partly luck: go by its patterns."),
            false => table,
        }
    }

    /// Whom the pooled difficulty covers, such as `4 deterministic strategies`.
    pub(super) fn pooled_entrants(&self) -> String {
        let pooled = || self.outcomes().iter().filter(|outcome| outcome.is_pooled());
        match pooled().any(|outcome| outcome.provenance.untested_for_chance) {
            true => format!("{} strategies that are taken to use no chance", pooled().count()),
            false => format!("{} deterministic strategies", pooled().count()),
        }
    }

    fn across(&self, count: usize) -> Option<Table> {
        let deterministic: Vec<&Outcome> =
            self.ranking().into_iter().map(|(outcome, _)| outcome).filter(|outcome| outcome.is_pooled()).collect();
        let hardest: Vec<SecretStanding> =
            (deterministic.len() > 1).then(|| self.difficulty())??.hardest_first().take(count).collect();
        let last = hardest.last()?;
        let table = Table::new(format!("Hardest secrets across the {}", self.pooled_entrants()))
            .with_figures("rank", hardest.iter().map(|standing| standing.rank))
            .with_text("secret", hardest.iter().map(|standing| self.rules().format(standing.secret)))
            .with_text("pattern", hardest.iter().map(|standing| standing.secret.pattern()))
            .with_figures("mean", hardest.iter().map(|standing| format!("{:.2}", standing.mean)));
        let table = deterministic.iter().take(MOST_COLUMNS).fold(table, |table, outcome| {
            let length = |standing: &SecretStanding| Some(outcome.tree()?.game(standing.secret)?.len());
            table.with_figures(outcome.name(), hardest.iter().filter_map(length))
        });
        let table = match deterministic.len() {
            ..=MOST_COLUMNS => table,
            all => table.with_note(format!(
                "The mean is over all {}; only the best {MOST_COLUMNS} have a column.",
                grouped(all)
            )),
        };
        Some(match last.rank + last.tied - 1 - hardest.len() {
            0 => table,
            more => table.with_note(format!("Rank {} has {}.", grouped(last.rank), counted(more, "more secret"))),
        })
    }
}

fn by_pattern(findings: &[Findings]) -> Table {
    let patterns = &findings[0].patterns;
    let table = Table::new("Mean guesses by the pattern of the secret")
        .with_text("pattern", patterns.iter().map(|row| &row.pattern))
        .with_figures("secrets", patterns.iter().map(|row| row.secrets));
    let table = (2..).zip(findings.iter().take(MOST_COLUMNS)).fold(table, |table, (column, found)| {
        let mut table = table.with_figures(found.outcome.name(), found.patterns.iter().map(|row| rounded(row.mean, 3)));
        let highest = found.patterns.iter().map(|row| row.mean).fold(0.0, f64::max);
        table.embolden(column, |row| found.patterns.get(row).is_some_and(|row| row.mean == highest));
        table
    });
    let has_losses = findings.iter().any(|found| found.hardest[0].lost > 0);
    table.with_note(format!(
        "Each strategy's hardest pattern is marked.{}",
        if has_losses { " Lost games are left out." } else { "" }
    ))
}

/// A single game's length as a whole number, and an average with decimals.
fn guesses(standing: &SecretStanding) -> String {
    match standing.total == standing.max as u64 {
        _ if standing.lost > 0 => LOST.to_owned(),
        true => standing.max.to_string(),
        false => format!("{:.2}", standing.mean),
    }
}
