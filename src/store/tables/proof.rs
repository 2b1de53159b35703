//! `proof.csv`: a row for each subproblem that a search's result rests on.

use std::io::{self, Write};

use super::cells::{cell, row_start};
use super::sheet::whole_number;
use crate::game::Rules;
use crate::proof::{Row, RowText};
use crate::results::Results;
use crate::support::Result;

pub(crate) const PROOF_FILE: &str = "proof.csv";
pub(super) const COLUMNS: [&str; 5] = ["history", "candidates", "bound", "basis", "depth"];

impl Results {
    pub(crate) fn has_a_proof(&self) -> bool {
        self.outcomes.iter().any(|outcome| !outcome.rows.proof.is_empty())
    }
}

pub(crate) fn write_proof(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "rules,strategy,{}", COLUMNS.join(","))?;
    for outcome in &results.outcomes {
        let start = row_start(outcome.rules(), outcome.name());
        for row in &outcome.rows.proof {
            let RowText { history, candidates, bound, basis, depth, .. } = row.to_text(outcome.rules());
            let [bound, depth] =
                [bound, depth.map(u64::from)].map(|number| number.map(|number| number.to_string()).unwrap_or_default());
            writeln!(out, "{start},{},{candidates},{bound},{basis},{depth}", cell(&history))?;
        }
    }
    Ok(())
}

pub(super) fn read_row(rules: &Rules, [history, candidates, bound, basis, depth]: [&str; 5]) -> Result<Row> {
    let number = |cell: &str| (!cell.is_empty()).then(|| whole_number(cell)).transpose();
    let depth = number(depth)?.map(|depth| u32::try_from(depth).unwrap_or(u32::MAX));
    let (history, basis) = (history.to_owned(), basis.to_owned());
    RowText { history, candidates: whole_number(candidates)?, bound: number(bound)?, basis, depth, best_guess: None }
        .parse(rules)
}
