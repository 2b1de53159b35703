use super::histogram::per_trial;
use super::ranking_notes::notes_on;
use super::{Table, discretion};
use crate::results::{Contest, Outcome, Summary};
use crate::strategy::Basis;
use crate::support::text::{counted, grouped, percentage, rounded};

impl Outcome {
    /// What a table says in place of its figures.
    pub(super) fn verdict(&self) -> &'static str {
        match self {
            _ if self.is_impossible() => "impossible",
            _ if self.is_incomplete() => "incomplete",
            _ => "failed",
        }
    }
}

impl Contest<'_> {
    /// The entrants from best to worst, and then any that failed, with a note on why.
    pub fn ranking_table(&self) -> Table {
        let (ranking, rules) = (self.ranking(), self.rules());
        let column = |cell: &dyn Fn(&Summary) -> String| ranking.iter().map(|(_, s)| cell(s)).collect::<Vec<_>>();
        let ranks = self.ranks();
        let total = |s: &Summary| match s.trials {
            1 => s.total.to_string(),
            trials => format!("≈{:.0}", s.total as f64 / trials as f64),
        };
        let margin = |s: &Summary| s.ci95.map(|(_, high)| format!("±{:.4}", high - s.mean)).unwrap_or_default();
        let baseline = self.baseline();
        let gap = |s: &Summary| {
            // A lower mean can be bought with lost games, so it is no match for one without them.
            let baseline = baseline.filter(|(_, best)| best.lost + s.lost == 0);
            baseline.map(|(_, best)| format!("{:+.2}%", 100.0 * (s.mean / best.mean - 1.0))).unwrap_or_default()
        };
        let basis = |(outcome, summary): &(&Outcome, Summary)| match summary.basis {
            Basis::Exact if outcome.provenance.untested_for_chance => "untested".to_owned(),
            basis => basis.to_string(),
        };
        let has_players = ranking.iter().any(|(outcome, _)| outcome.is_player());
        let of_players = |count: fn(&Summary) -> Option<u64>| {
            column(&|s| s.inconsistent.and(count(s)).map(|count| per_trial(count, s.trials)).unwrap_or_default())
        };
        let solved_range = |s: &Summary| {
            s.solved_ci95.map(|(low, high)| format!("{}–{}%", percentage(low), percentage(high))).unwrap_or_default()
        };
        let if_finished = |s: &Summary, cell: String| if s.max > 0 { cell } else { String::new() };
        let lost = |s: &Summary| match s.inconsistent.is_some() || rules.limit().is_some() {
            true => per_trial(s.lost, s.trials),
            false => String::new(),
        };
        let failures = || self.outcomes().iter().filter_map(|outcome| Some((outcome, outcome.failure()?)));
        let mut table = Table::new(self.heading()).with_figures("rank", ranks).with_text(
            "strategy",
            ranking.iter().map(|(outcome, _)| outcome.name()).chain(failures().map(|(outcome, _)| outcome.name())),
        );
        if has_players {
            table = table
                .with_figures("solved", column(&|s| format!("{}%", percentage(s.solved))))
                .with_figures("solved CI", column(&solved_range))
                .with_figures("lost", column(&lost))
                .with_figures("illegal", of_players(|s| Some(s.illegal)))
                .with_figures("inconsistent", of_players(|s| s.inconsistent));
        } else if rules.limit().is_some() {
            table = table.with_figures("lost", column(&lost));
        }
        table = table
            .with_figures("mean", column(&|s| rounded(s.mean, 4)))
            .with_figures("95% CI", column(&margin))
            .with_figures("total", column(&|s| if_finished(s, total(s))))
            .with_figures("gap", column(&gap))
            .with_figures("worst", column(&|s| if_finished(s, s.max.to_string())))
            .with_figures("at worst", column(&|s| if_finished(s, per_trial(s.at_max, s.trials))))
            .with_text("opener", column(&|s| s.opener.map(|opener| rules.format(opener)).unwrap_or_default()))
            .with_text(
                "basis",
                ranking.iter().map(basis).chain(failures().map(|(outcome, _)| outcome.verdict().into())),
            );
        table
            .embolden(1, |row| ranking.get(row).is_some_and(|(one, _)| Some(one.name()) == self.results().highlight()));
        let table = notes_on(self, &ranking).into_iter().fold(table, Table::with_note);
        let note = |(outcome, cause): (&Outcome, &str)| {
            let (name, cause) = (outcome.name(), discretion::cause(cause, self.results().sources()));
            match outcome {
                _ if outcome.is_impossible() => format!("Proven for {name}: {cause}"),
                _ if outcome.is_incomplete() => format!("{name} is {cause}"),
                _ => format!("{name} failed: {cause}"),
            }
        };
        failures().map(note).fold(table, Table::with_note)
    }

    /// The rules, and how many secrets were played.
    pub(super) fn heading(&self) -> String {
        let (rules, all) = (self.rules(), counted(self.rules().secret_count(), "secret"));
        let all = if rules.has_prior() { all + " under a prior" } else { all };
        match self.outcomes().iter().find_map(|outcome| Some(outcome.measurements()?.secrets())) {
            Some(played) if u128::from(played) < rules.secret_count() => {
                format!("{rules}, a sample of {} of the {all}", grouped(played))
            }
            _ => format!("{rules}, {all}"),
        }
    }
}
