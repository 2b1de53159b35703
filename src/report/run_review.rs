//! The review of a run, for people and for programs.

use serde_json::{Value, json};

use super::Table;
use super::chart_export::{ChartFiles, Sink};
use super::game_review::{LIMITED, marked};
use super::ranking_notes::on_the_choice;
use crate::results::{Contest, EntrantReview, Regrets, RunReview, TurnReview};
use crate::strategy::Basis;
use crate::support::Result;

/// Later turns share the last column.
const MOST_COLUMNS: usize = 12;
pub(crate) const REGRET_FILE: &str = "regret.csv";

/// Some entrants' regrets in columns that they all share.
pub(super) struct ByTurn {
    pub headers: Vec<String>,
    /// For each entrant, as far as its games went.
    pub rows: Vec<Vec<(f64, Basis)>>,
}

impl ByTurn {
    pub fn of(entrants: &[&Regrets], most_columns: usize) -> Self {
        let longest = entrants.iter().map(|entrant| entrant.turns.len()).max().unwrap_or(0);
        let columns = longest.min(most_columns);
        let header =
            |turn: usize| if turn == columns && columns < longest { format!("{turn}+") } else { turn.to_string() };
        let row = |entrant: &&Regrets| {
            let (single, rest) = entrant.turns.split_at(entrant.turns.len().min(columns.saturating_sub(1)));
            single.chunks(1).chain(Some(rest).filter(|rest| !rest.is_empty())).map(Regrets::sum_of).collect()
        };
        Self { headers: (1..=columns).map(header).collect(), rows: entrants.iter().map(row).collect() }
    }
}

impl RunReview {
    /// For each rule set, a table of entrants by turns.
    pub fn tables(&self) -> Vec<Table> {
        self.results.contests().filter_map(|contest| self.table(&contest)).collect()
    }

    fn table(&self, contest: &Contest) -> Option<Table> {
        let entrants = Some(self.under(contest.rules())).filter(|entrants| !entrants.is_empty())?;
        let regrets = Vec::from_iter(entrants.iter().copied().map(Regrets::of));
        let ByTurn { headers, rows } = ByTurn::of(&Vec::from_iter(&regrets), MOST_COLUMNS);
        let table = Table::new(format!("Regret by turn: {}", contest.heading()))
            .with_text(
                "strategy",
                entrants.iter().zip(contest.ranking()).map(|(own, (_, s))| own.name.clone() + &s.losses()),
            )
            .with_figures("all", entrants.iter().map(|entrant| marked(entrant.regret(), entrant.basis(), 4)));
        let table = headers.iter().enumerate().fold(table, |table, (column, header)| {
            let cell = |row: &Vec<(f64, Basis)>| row.get(column).map(|&(regret, basis)| marked(regret, basis, 3));
            table.with_figures(header, rows.iter().map(|row| cell(row).unwrap_or_default()))
        });
        let (ranking, is_limited) = (contest.ranking(), entrants.iter().any(|entrant| entrant.basis() != Basis::Exact));
        let has_unkept_trials =
            ranking.iter().zip(&entrants).any(|((_, own), entrant)| entrant.games < own.secrets * own.trials);
        let notes = [
            (
                true,
                "Regret is the guesses that a move adds. Each figure is a mean over all games, so the turns add up.",
            ),
            (is_limited, LIMITED),
            (ranking.iter().any(|(_, own)| own.illegal > 0), "An illegal guess has a regret of 1."),
            (
                ranking.iter().any(|(_, own)| own.unfinished > 0),
                "Each turn that a lost game left unplayed has a regret of 1.",
            ),
            (ranking.len() < contest.outcomes().len(), "Entrants that failed are left out."),
            (has_unkept_trials, "Of a random strategy's trials, the run kept only the first."),
        ];
        let notes = notes.into_iter().filter(|&(holds, _)| holds).map(|(_, note)| note.to_owned());
        Some(notes.chain(on_the_choice(&self.results)).fold(table, Table::with_note))
    }

    /// `regret.csv`: a row for each rule set, entrant and turn.
    pub fn to_csv(&self) -> String {
        let rows =
            self.entrants().iter().flat_map(|entrant| (0..entrant.turns.len()).map(|turn| fields(entrant, turn)));
        Table::of_records(rows).to_csv()
    }

    /// An object with the `entrants`, each with its summed `regret` and the same rows as its `turns`.
    pub fn to_json(&self) -> String {
        let entrant = |own: &EntrantReview| {
            let turns = Value::from_iter(
                (0..own.turns.len()).map(|turn| Value::from_iter(fields(own, turn).into_iter().skip(2))),
            );
            let (rules, regret, basis) = (own.rules.to_string(), own.regret(), own.basis());
            json!({"rules": rules, "strategy": own.name, "games": own.games, "regret": regret, "basis": basis, "turns": turns})
        };
        format!("{:#}\n", json!({"entrants": Value::from_iter(self.entrants().iter().map(entrant))}))
    }

    /// Gives every file to `sink`, and returns their names. `earlier` are the files that the folder's run has so far.
    pub(crate) fn render(&self, earlier: &[String], sink: &Sink) -> Result<Vec<String>> {
        sink(REGRET_FILE, self.to_csv().as_bytes())?;
        let mut names = ChartFiles { results: &self.results, earlier, sink }.of_review(&self.shown_regrets())?;
        names.push(REGRET_FILE.to_owned());
        Ok(names)
    }
}

fn fields(entrant: &EntrantReview, turn: usize) -> [(&'static str, Value); 10] {
    let TurnReview { moves, regret, share, best, consistent, bits, basis } = entrant.turns[turn];
    [
        ("rules", json!(entrant.rules.to_string())),
        ("strategy", json!(entrant.name)),
        ("turn", json!(turn + 1)),
        ("moves", json!(moves)),
        ("regret", json!(regret)),
        ("regret_per_move", json!(regret / share)),
        ("best", json!(best)),
        ("consistent", json!(consistent)),
        ("bits", json!(bits)),
        ("basis", json!(basis)),
    ]
}
