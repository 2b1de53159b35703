//! Who is shown, under which name, and against whom.

use super::charts;
use super::ranking_notes::best_search;
use crate::experiment::ChartOptions;
use crate::results::{Contest, MOST_SHOWN, Outcome, Results, Summary};
use crate::support::Result;

/// Refuses options that name no entrant, or a size at which the charts of these entrants cannot be read.
pub(crate) fn check_charts(options: &ChartOptions, names: &[&str]) -> Result<()> {
    options.check()?;
    charts::check_size(options, options.select(names)?.shown.len())
}

impl Results {
    /// The results as its tables and charts show them: only the entrants that its [`ChartOptions`] choose, and under
    /// their new names.
    ///
    /// ```
    /// use mastermind_lab::{ChartOptions, Tournament};
    ///
    /// let mut options = ChartOptions::default();
    /// options.only = vec!["knuth,entropy".into()];
    /// options.rename = vec!["knuth=Knuth (1977)".into()];
    /// let shown = Tournament::new().with_default_entrants().with_trials(2).with_charts(options).run()?.shown()?;
    /// assert_eq!(shown.contests().next().unwrap().ranking_table().rows()[1][1], "Knuth (1977)");
    /// # Ok::<(), mastermind_lab::Error>(())
    /// ```
    pub fn shown(&self) -> Result<Self> {
        let (selection, mut shown) = (self.settings.charts.select(&self.names())?, self.clone());
        shown.outcomes.retain_mut(|outcome| {
            selection.shown.get(outcome.name()).map(|name| outcome.strategy.clone_from(name)).is_some()
        });
        Ok(shown.with_charts(selection.options))
    }

    /// Refuses [`ChartOptions`] that name no entrant, or a size at which its charts cannot be read. A tournament does
    /// so before it plays. Charts that are drawn in spite of that grow as tall as they need.
    pub fn check_charts(&self) -> Result<()> {
        check_charts(&self.settings.charts, &self.names())
    }

    pub(super) fn highlight(&self) -> Option<&str> {
        self.settings.charts.highlight.as_deref()
    }

    /// Cuts a list of entrants, best first, to what a chart has room for. The highlighted one and the baseline stay.
    pub(super) fn keep_the_leading<T>(&self, entrants: &mut Vec<T>, name: impl Fn(&T) -> &str) {
        let is_wanted =
            |entrant: &T| [self.highlight(), self.settings.charts.baseline.as_deref()].contains(&Some(name(entrant)));
        let mut room = MOST_SHOWN - entrants.iter().filter(|entrant| is_wanted(entrant)).count();
        entrants.retain(|entrant| is_wanted(entrant) || room.checked_sub(1).inspect(|&left| room = left).is_some());
    }
}

impl<'a> Contest<'a> {
    /// The top of the ranking.
    pub(super) fn leading(&self) -> Vec<(&'a Outcome, Summary)> {
        let mut ranking = self.ranking();
        self.results().keep_the_leading(&mut ranking, |(outcome, _)| outcome.name());
        ranking
    }

    /// The entrant that a ranking's gaps are measured to: the one that was asked for, or else any search.
    pub(super) fn baseline(&self) -> Option<(&'a Outcome, Summary)> {
        match &self.results().settings.charts.baseline {
            Some(name) => self.ranking().into_iter().find(|(outcome, _)| outcome.name() == name),
            None => best_search(&self.ranking()),
        }
    }

    /// The same for charts and findings: the one that was asked for, or else the best.
    pub(super) fn yardstick(&self) -> Option<&'a Outcome> {
        let is_asked_for = self.results().settings.charts.baseline.is_some();
        if is_asked_for { self.baseline() } else { self.ranking().first().copied() }.map(|(outcome, _)| outcome)
    }

    /// How far the mean of each [leading](Self::leading) entrant is above that of `baseline`, with any interval.
    #[cfg(feature = "charts")]
    pub(super) fn gaps_to(&self, baseline: &Outcome) -> Vec<(f64, Option<(f64, f64)>)> {
        self.leading().into_iter().map(|(outcome, _)| outcome.gap_to(baseline)).collect()
    }
}
