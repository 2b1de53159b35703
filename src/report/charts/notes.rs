//! What is written below a chart, so that it can be read alone.

use super::frame::Frame;
use crate::report::ranking_notes::listed;
use crate::results::{Contest, MOST_SHOWN, Outcome, Results, Summary};
use crate::strategy::Basis;
use crate::support::text::{grouped, percentage};

/// Each note gives its point before any names, since a long one loses its end.
#[derive(Clone, Default)]
pub(super) struct Notes {
    /// Which entrants the chart has no figure for, or none to be trusted. These are written however little room there is.
    pub missing: Vec<String>,
    pub others: Vec<String>,
    /// These are left out where the chart takes the form of a table.
    pub on_markers: Vec<String>,
}

impl Notes {
    pub fn of_contest(contest: &Contest, frame: &Frame) -> Self {
        let (ranking, shown) = (contest.ranking(), contest.leading());
        let mut notes = Self::of_outcomes(contest.outcomes(), "Not shown");
        let names = ranking.iter().map(|(outcome, _)| outcome.name());
        let cut: Vec<&str> = names.filter(|&name| shown.iter().all(|(outcome, _)| outcome.name() != name)).collect();
        notes.note_the_choice(contest.results(), &cut, frame);
        let share_lost = |(outcome, summary): &(&Outcome, Summary)| {
            (summary.lost > 0).then(|| format!("{} {}%", outcome.name(), percentage(summary.lost_share)))
        };
        let losers: Vec<String> = shown.iter().filter_map(share_lost).collect();
        notes.add_names("Games lost", losers.iter().map(String::as_str));
        notes
    }

    pub fn of_sweep(results: &Results, frame: &Frame) -> Self {
        let mut notes = Self::of_outcomes(results.outcomes(), "Not shown under some rule sets");
        let (mut cut, shown) = (results.ranking_overall(), results.leading_overall());
        cut.retain(|name| !shown.contains(name));
        notes.note_the_choice(results, &cut, frame);
        notes.add_names("Lost games under some rule sets", having(results.outcomes(), |summary| summary.lost > 0));
        notes
    }

    fn of_outcomes(outcomes: &[Outcome], not_shown: &str) -> Self {
        let mut notes = Self::default();
        for verdict in ["failed", "incomplete", "impossible"] {
            let stopped = outcomes.iter().filter(|outcome| outcome.failure().is_some() && outcome.verdict() == verdict);
            notes.missing.extend(sentence(&format!("{not_shown} ({verdict})"), stopped.map(Outcome::name)));
        }
        let suspects = having(outcomes, |summary| summary.basis == Basis::Suspect);
        notes.missing.extend(sentence("Suspect (better than luck allows)", suspects));
        notes
    }

    /// `cut` are the entrants that there is no room for.
    fn note_the_choice(&mut self, results: &Results, cut: &[&str], frame: &Frame) {
        self.add_names(&format!("Not shown (below the best {MOST_SHOWN})"), cut.iter().copied());
        // An author who picks the entrants and writes a caption can say so there.
        if !results.settings().charts.only.is_empty() && !frame.has_a_caption() {
            self.others.push("Only some of the run's entrants are shown.".to_owned());
        }
    }

    /// For a chart of means, which say nothing of lost games.
    pub fn on_means(mut self, outcomes: &[Outcome]) -> Self {
        self.missing.extend(sentence("No mean (finished no game)", having(outcomes, |summary| summary.mean.is_nan())));
        if having(outcomes, |summary| summary.unfinished > 0).next().is_some() {
            self.others.push("A mean leaves out the games that a player did not finish.".to_owned());
        }
        if having(outcomes, |summary| summary.over_limit > 0).next().is_some() {
            self.others.push("A mean counts a game over the limit at its full length.".to_owned());
        }
        self
    }

    /// For a chart of counts, which are not whole where there were several trials.
    pub fn on_counts(mut self, outcomes: &[Outcome]) -> Self {
        let mut trials: Vec<u64> =
            outcomes.iter().filter_map(|outcome| Some(outcome.summary()?.trials)).filter(|&n| n > 1).collect();
        trials.dedup();
        let number = if let [only] = trials[..] { grouped(only) } else { "several".to_owned() };
        self.add_names(
            &format!("Counts that are averages over {number} trials"),
            having(outcomes, |summary| summary.trials > 1),
        );
        self
    }

    pub fn on_markers(mut self, has_intervals: bool, off_the_scale: Option<String>) -> Self {
        self.on_markers.extend(has_intervals.then(|| "Whiskers show 95% intervals.".to_owned()));
        self.on_markers.extend(off_the_scale);
        self
    }

    pub fn with(mut self, note: Option<String>) -> Self {
        self.others.extend(note);
        self
    }

    fn add_names<'a>(&mut self, point: &str, names: impl Iterator<Item = &'a str>) {
        self.others.extend(sentence(point, names));
    }
}

/// Such as `Not shown (failed): a and b.`, if there are any names.
pub(super) fn sentence<'a>(point: &str, names: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut seen = rustc_hash::FxHashSet::default();
    Some(format!("{point}: {}.", listed(&Vec::from_iter(names.filter(|&name| seen.insert(name))))?))
}

fn having(outcomes: &[Outcome], holds: fn(&Summary) -> bool) -> impl Iterator<Item = &str> {
    outcomes.iter().filter(move |outcome| outcome.summary().as_ref().is_some_and(holds)).map(Outcome::name)
}
