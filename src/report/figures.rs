//! Everything that is drawn from results: charts, typeset tables and the report page.

use rayon::prelude::*;

use super::charts::{self, Chart};
use super::{Table, page};
use crate::results::Results;
use crate::support::Result;
use crate::support::files::Staging;

pub(super) const PAGE_FILE: &str = "report.html";

type Render = fn(&Table) -> String;
const TABLE_FILES: [(&str, Render); 2] = [("ranking.md", Table::to_markdown), ("ranking.tex", Table::to_latex)];

/// The names that tables and charts can have in a run's own folder.
pub(super) fn names() -> impl Iterator<Item = String> {
    TABLE_FILES.into_iter().map(|(name, _)| name.to_owned()).chain(charts::file_names())
}

/// Returns the names of the files.
pub(super) fn stage_figures(results: &Results, staging: &Staging) -> Result<Vec<String>> {
    let options = &results.settings.charts;
    options.check()?;
    let overview = charts::of_run(results, options)?;
    let of_contests: Vec<Vec<Chart>> =
        results.contests().map(|c| charts::of_contest(&c, options)).collect::<Result<_>>()?;
    let prefixes = subfolders(results);
    let placed = prefixes.iter().map(String::as_str).zip(&of_contests).chain([("", &overview)]);
    let charts: Vec<(&str, &Chart)> =
        placed.flat_map(|(prefix, charts)| charts.iter().map(move |chart| (prefix, chart))).collect();
    let mut names =
        charts.par_iter().map(|(prefix, chart)| chart.stage(prefix, staging)).collect::<Result<Vec<_>>>()?.concat();

    let rankings: Vec<Table> = results.contests().map(|contest| contest.ranking_table()).collect();
    for (name, render) in TABLE_FILES {
        staging
            .write(name, |out| out.write_all(rankings.iter().map(render).collect::<Vec<_>>().join("\n").as_bytes()))?;
        names.push(name.to_owned());
    }
    let page = page::render(results, &overview, &of_contests)?;
    staging.write(PAGE_FILE, |out| out.write_all(page.as_bytes()))?;
    names.push(PAGE_FILE.to_owned());
    Ok(names)
}

/// For each rule set, the prefix of its files' names: its own subfolder, if there are several.
fn subfolders(results: &Results) -> Vec<String> {
    const LONGEST: usize = 80;
    let mut taken: Vec<String> = Vec::new();
    for contest in results.contests() {
        let safe = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' };
        let name: String = contest.rules().to_string().chars().map(safe).take(LONGEST).collect();
        let numbered = (2..).map(|number| format!("{name}-{number}/"));
        taken.extend([format!("{name}/")].into_iter().chain(numbered).find(|prefix| !taken.contains(prefix)));
    }
    if taken.len() == 1 { vec![String::new()] } else { taken }
}
