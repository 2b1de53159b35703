//! Which files the charts of a run become.

use rayon::prelude::*;

use super::charts::{self, Chart};
use crate::experiment::{CHART_NAMES, ChartFormat, ChartOptions};
use crate::results::{Regrets, Results};
use crate::support::Result;

/// With more rule sets than this, the default charts for a screen are only those that compare them, and the page is
/// shorter.
pub(super) const MOST_IN_FULL: usize = 3;

/// Takes a file's name and its content.
pub(crate) type Sink<'a> = dyn Fn(&str, &[u8]) -> Result<()> + Sync + 'a;

/// Says of a chart's name whether it is to be drawn.
pub(super) type Wanted<'a> = dyn Fn(&str) -> bool + 'a;

pub(super) struct ChartFiles<'a> {
    /// As they are shown.
    pub results: &'a Results,
    /// The files that the run has so far. Unless the options say which charts and formats they want, those among these
    /// are drawn again, since a document may include them.
    pub earlier: &'a [String],
    pub sink: &'a Sink<'a>,
}

/// A chart, and the prefix of its files' names.
type Placed = (String, Chart);

impl ChartFiles<'_> {
    /// Gives the charts of the games to the sink, and returns the files' names.
    pub fn of_games(&self) -> Result<Vec<String>> {
        let (results, options) = (self.results, self.options());
        let overview = charts::of_run(results, options, &|name| options.chooses(name) || self.keeps("", name))?;
        let mut all: Vec<Placed> = overview.into_iter().map(|chart| (String::new(), chart)).collect();
        let has_many = results.contests().count() > MOST_IN_FULL && !options.size_or_default().is_for_print();
        for (contest, prefix) in results.contests().zip(subfolders(results)) {
            let is_chosen = |name: &str| if has_many { options.names(name) } else { options.chooses(name) };
            let charts = charts::of_contest(&contest, options, &|name| is_chosen(name) || self.keeps(&prefix, name))?;
            all.extend(charts.into_iter().map(|chart| (prefix.clone(), chart)));
        }
        self.export(&all)
    }

    /// The same for the charts of a review.
    pub fn of_review(&self, regrets: &[Regrets]) -> Result<Vec<String>> {
        let mut all: Vec<Placed> = Vec::new();
        for (contest, prefix) in self.results.contests().zip(subfolders(self.results)).filter(|_| !regrets.is_empty()) {
            all.extend(charts::of_review(&contest, regrets, self.options())?.map(|chart| (prefix, chart)));
        }
        self.export(&all)
    }

    fn options(&self) -> &ChartOptions {
        &self.results.settings.charts
    }

    fn keeps(&self, prefix: &str, name: &str) -> bool {
        let is_there = |format| self.earlier.contains(&file_name(prefix, name, format));
        self.options().charts.is_empty() && ChartFormat::ALL.into_iter().any(is_there)
    }

    fn export(&self, charts: &[Placed]) -> Result<Vec<String>> {
        let (options, mut files) = (self.options(), Vec::new());
        for (prefix, chart) in charts {
            for format in ChartFormat::ALL {
                let name = file_name(prefix, chart.name(), format);
                if options.chooses_format(format) || options.chart_formats.is_empty() && self.earlier.contains(&name) {
                    files.push((name, chart, format));
                }
            }
        }
        files.par_iter().try_for_each(|(name, chart, format)| (self.sink)(name, &chart.to_format(*format)?))?;
        Ok(files.into_iter().map(|(name, ..)| name).collect())
    }
}

/// The names that the charts of the games can have in a run's own folder.
pub(super) fn chart_file_names() -> impl Iterator<Item = String> {
    CHART_NAMES.into_iter().flat_map(|name| ChartFormat::ALL.map(|format| file_name("", name, format)))
}

fn file_name(prefix: &str, chart: &str, format: ChartFormat) -> String {
    format!("{prefix}{chart}.{}", format.extension())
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
