//! The ranking under one rule set.

use super::ranking_notes::notes_on;
use crate::report::phrases::per_trial;
use crate::report::table::Table;
use crate::report::view::Ranked;
use crate::results::{Contest, Outcome, Summary};
use crate::strategy::Basis;
use crate::support::text::{percentage, rounded};

impl Contest<'_> {
    /// The entrants from best to worst, and then any that failed, with a note on why.
    pub fn ranking_table(&self) -> Table {
        let (ranking, rules, baseline) = (self.ranking(), self.rules(), self.baseline());
        let failed = || self.outcomes().iter().filter(|outcome| outcome.failure().is_some());
        let column = |cell: &dyn Fn(&Summary) -> Option<String>| {
            Vec::from_iter(ranking.iter().map(|(_, summary)| cell(summary).unwrap_or_default()))
        };
        let names = Vec::from_iter(ranking.iter().map(|ranked| ranked.0).chain(failed()).map(Outcome::name));
        let mut table = Table::new(self.heading())
            .with_figures("rank", self.ranks())
            .with_text("strategy", &names)
            .with_bold(&|row| row < ranking.len() && Some(names[row]) == self.results().highlight());

        // Only a player has a count of inconsistent guesses.
        let lost =
            column(&|s| (s.inconsistent.is_some() || rules.limit().is_some()).then(|| per_trial(s.lost, s.trials)));
        if ranking.iter().any(|(outcome, _)| outcome.is_player()) {
            let range = |(low, high): (f64, f64)| format!("{}–{}%", percentage(low), percentage(high));
            table = table
                .with_figures("solved", column(&|s| Some(format!("{}%", percentage(s.solved)))))
                .with_figures("solved CI", column(&|s| s.solved_ci95.map(range)))
                .with_figures("lost", lost)
                .with_figures("illegal", column(&|s| s.inconsistent.map(|_| per_trial(s.illegal, s.trials))))
                .with_figures("inconsistent", column(&|s| Some(per_trial(s.inconsistent?, s.trials))));
        } else if rules.limit().is_some() {
            table = table.with_figures("lost", lost);
        }
        table
            .with_figures("mean", column(&|s| Some(rounded(s.mean, 4))))
            .with_figures("95% CI", column(&|s| s.ci95.map(|(_, high)| format!("±{:.4}", high - s.mean))))
            .with_figures("total", column(&|s| (s.max > 0).then(|| total(s))))
            .with_figures("gap", column(&|s| gap(s, &baseline?.1)))
            .with_figures("worst", column(&|s| (s.max > 0).then(|| s.max.to_string())))
            .with_figures("at worst", column(&|s| (s.max > 0).then(|| per_trial(s.at_max, s.trials))))
            .with_text("opener", column(&|s| Some(rules.format(s.opener?))))
            .with_text("basis", ranking.iter().map(basis).chain(failed().map(|outcome| outcome.verdict().into())))
            .with_notes(notes_on(self, &ranking))
    }
}

fn total(summary: &Summary) -> String {
    match summary.trials {
        1 => summary.total.to_string(),
        trials => format!("≈{:.0}", summary.total as f64 / trials as f64),
    }
}

fn gap(own: &Summary, baseline: &Summary) -> Option<String> {
    own.gap_to(baseline).map(|gap| format!("{:+.2}%", 100.0 * gap))
}

fn basis((outcome, summary): &Ranked) -> String {
    let is_untested = summary.basis == Basis::Exact && outcome.provenance.untested_for_chance;
    if is_untested { "untested".to_owned() } else { summary.basis.to_string() }
}
