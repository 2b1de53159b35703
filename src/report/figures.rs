//! Everything that is drawn from results: charts, typeset tables and the report page.

use super::chart_export::{ChartFiles, Sink, chart_file_names, subfolders};
use super::{Table, page};
use crate::results::{Regrets, Results};
use crate::support::Result;
use crate::support::text::joined;

pub(crate) const PAGE_FILE: &str = "report.html";

const MARKDOWN_FILE: &str = "ranking.md";
const LATEX_FILE: &str = "ranking.tex";

/// The names that these files can have in a run's own folder.
pub(crate) fn figure_names() -> impl Iterator<Item = String> {
    [MARKDOWN_FILE, LATEX_FILE, PAGE_FILE].into_iter().map(String::from).chain(chart_file_names())
}

/// The page alone, with the charts of any review.
pub(crate) fn render_page(results: &Results, regrets: &[Regrets]) -> Result<String> {
    page::render(&results.shown()?, &results.shown_regrets(regrets)?)
}

/// Gives every file to `sink`, and returns their names. `regrets` are those of any review of the run, and `earlier`
/// are the files that it has so far.
pub(crate) fn render_figures(
    results: &Results,
    regrets: &[Regrets],
    earlier: &[String],
    sink: &Sink,
) -> Result<Vec<String>> {
    results.settings.charts.check()?;
    let (regrets, results) = (results.shown_regrets(regrets)?, &results.shown()?);
    let charts = ChartFiles { results, earlier, sink };
    let mut names = [charts.of_games()?, charts.of_review(&regrets)?].concat();

    let prefixes = subfolders(results);
    let rankings: Vec<Table> = results.contests().map(|contest| contest.ranking_table()).collect();
    let mut texts = vec![(PAGE_FILE.to_owned(), page::render(results, &regrets)?)];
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
