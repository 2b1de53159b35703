//! Everything that is drawn from results: charts, typeset tables and the report page.

use rayon::prelude::*;

use super::charts::{self, Chart};
use super::{Table, page};
use crate::results::Results;
use crate::support::Result;
use crate::support::text::joined;

const PAGE_FILE: &str = "report.html";

const MARKDOWN_FILE: &str = "ranking.md";
const LATEX_FILE: &str = "ranking.tex";

/// Takes a file's name and its content.
pub(crate) type Sink<'a> = dyn Fn(&str, &[u8]) -> Result<()> + Sync + 'a;

/// The names that these files can have in a run's own folder.
pub(crate) fn figure_names() -> impl Iterator<Item = String> {
    [MARKDOWN_FILE, LATEX_FILE, PAGE_FILE].into_iter().map(String::from).chain(charts::file_names())
}

/// Gives every file to `sink`, and returns their names.
pub(crate) fn render_figures(results: &Results, sink: &Sink) -> Result<Vec<String>> {
    let (results, options) = (&results.shown()?, &results.settings.charts);
    options.check()?;
    let overview = charts::of_run(results, options);
    let of_contests: Vec<Vec<Chart>> =
        results.contests().map(|c| charts::of_contest(&c, options, usize::MAX)).collect();
    let prefixes = subfolders(results);
    let placed = prefixes.iter().map(String::as_str).zip(&of_contests).chain([("", &overview)]);
    let charts: Vec<(&str, &Chart)> =
        placed.flat_map(|(prefix, charts)| charts.iter().map(move |chart| (prefix, chart))).collect();
    let mut names =
        charts.par_iter().map(|(prefix, chart)| chart.export(prefix, sink)).collect::<Result<Vec<_>>>()?.concat();

    let rankings: Vec<Table> = results.contests().map(|contest| contest.ranking_table()).collect();
    let mut texts = vec![(PAGE_FILE.to_owned(), page::render(results))];
    for (prefix, ranking) in prefixes.iter().zip(&rankings) {
        texts.push((format!("{prefix}{MARKDOWN_FILE}"), ranking.to_markdown()));
        texts.push((format!("{prefix}{LATEX_FILE}"), ranking.to_latex()));
    }
    if let Some(sweep) = results.sweep_table() {
        texts.push((
            MARKDOWN_FILE.to_owned(),
            joined([&sweep].into_iter().chain(&rankings).map(Table::to_markdown), "\n"),
        ));
        texts.push((LATEX_FILE.to_owned(), sweep.to_latex()));
    }
    for (name, text) in texts {
        sink(&name, text.as_bytes())?;
        names.push(name);
    }
    Ok(names)
}

/// For each rule set, the prefix of its files' names: its own subfolder, if there are several.
pub(super) fn subfolders(results: &Results) -> Vec<String> {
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
