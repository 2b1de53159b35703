//! One table of strategies by rule sets.

use rustc_hash::FxHashMap;

use super::Table;
use super::ranking_notes::on_the_choice;
use crate::game::Rules;
use crate::results::{Contest, MOST_SHOWN, Outcome, Results, Summary};
use crate::strategy::Basis;
use crate::support::text::{counted, grouped, joined, percentage};

impl Summary {
    /// What must stand beside a mean, which tells nothing of lost games or of suspicion.
    pub(super) fn losses(&self) -> String {
        match self.basis {
            Basis::Suspect => " (suspect)".to_owned(),
            _ if self.lost > 0 => format!(" ({}% lost)", percentage(self.lost_share)),
            _ => String::new(),
        }
    }
}

impl Results {
    /// Each entrant's mean under each rule set, with the lowest in bold. A run of one rule set has no such table.
    pub fn sweep_table(&self) -> Option<Table> {
        let (contests, names) = (Vec::from_iter(self.contests()), self.ranking_overall());
        (contests.len() > 1).then_some(())?;
        let rule_sets: Vec<&Rules> = contests.iter().map(Contest::rules).collect();
        let shared = Some(shared_parts(&rule_sets)).filter(|parts| !parts.is_empty());
        let rules = shared.map(|parts| format!(" under {}", parts.join(":"))).unwrap_or_default();
        let title = format!("Mean guesses{rules}{}", self.on_samples().unwrap_or_default());
        let mut table = Table::new(title).with_text("strategy", &names);
        table.embolden(0, |row| Some(names[row]) == self.highlight());
        for (column, (contest, header)) in (1..).zip(contests.iter().zip(short_names(&rule_sets))) {
            let outcomes: FxHashMap<_, _> =
                contest.outcomes().iter().map(|one| (one.name(), (one, one.summary()))).collect();
            let cell = |name: &&str| match outcomes.get(name) {
                Some((_, Some(s))) if s.mean.is_nan() => "all lost".to_owned(),
                Some((_, Some(s))) => {
                    format!("{}{:.4}{}", if s.is_estimate() { "≈" } else { "" }, s.mean, s.losses())
                }
                Some((outcome, None)) => outcome.verdict().to_owned(),
                None => String::new(),
            };
            let (lowest, standing) =
                (contest.ranking().first().map(|(_, s)| s.standing()), |name| Some(outcomes.get(name)?.1?.standing()));
            table = table.with_figures(header, names.iter().map(cell));
            table.embolden(column, |row| lowest.is_some() && standing(&names[row]) == lowest);
        }
        let estimates = if self.has_estimates() { " A mean with ≈ is an estimate." } else { "" };
        let best = if self.has_losses() { "first rank" } else { "lowest mean" };
        let table = table.with_note(format!("The {best} of each column is marked.{estimates}"));
        Some(on_the_choice(self).into_iter().fold(table, Table::with_note))
    }

    /// Every entrant, by its share of games lost and then by its mean's average ratio to the best. Those that finished
    /// more rule sets come first.
    pub(super) fn ranking_overall(&self) -> Vec<&str> {
        let mut sums: FxHashMap<&str, (usize, f64, f64)> = FxHashMap::default();
        for ranking in self.contests().map(|contest| contest.ranking()) {
            for (one, own) in &ranking {
                let (finished, lost, ratios) = sums.entry(one.name()).or_default();
                let ratio = if own.mean.is_nan() { 0.0 } else { own.mean / ranking[0].1.mean };
                let lost_share = if own.basis == Basis::Suspect { 1.0 } else { own.lost_share };
                (*finished, *lost, *ratios) = (*finished + 1, *lost + lost_share, *ratios + ratio);
            }
        }
        let mut seen = rustc_hash::FxHashSet::default();
        let mut names: Vec<&str> =
            self.outcomes().iter().map(|one| one.name()).filter(|&name| seen.insert(name)).collect();
        names.sort_by(|a, b| {
            let [a, b] = [a, b].map(|name| sums.get(name).copied().unwrap_or_default());
            b.0.cmp(&a.0).then(a.1.total_cmp(&b.1)).then(a.2.total_cmp(&b.2))
        });
        names
    }

    /// The top of that order.
    #[cfg(feature = "charts")]
    pub(super) fn leading_overall(&self) -> Vec<&str> {
        let mut names = self.ranking_overall();
        self.keep_the_leading(&mut names, |name| name);
        names
    }

    /// What a chart's description must add: the rules that its labels leave out, and any entrants that it does.
    #[cfg_attr(not(feature = "charts"), expect(dead_code))]
    pub(super) fn sweep_scope(&self) -> String {
        let (shared, all) =
            (shared_parts(&Vec::from_iter(self.contests().map(|c| c.rules()))), self.ranking_overall().len());
        let rules = (!shared.is_empty()).then(|| format!(": {}", shared.join(":")));
        let best = (all > MOST_SHOWN).then(|| format!(", {MOST_SHOWN} of the {} strategies", grouped(all)));
        joined(rules.into_iter().chain(self.on_samples()).chain(best), "")
    }

    pub(super) fn has_losses(&self) -> bool {
        self.outcomes().iter().filter_map(Outcome::summary).any(|summary| summary.lost > 0)
    }

    pub(super) fn has_estimates(&self) -> bool {
        self.outcomes().iter().filter_map(|one| one.summary()).any(|summary| summary.is_estimate())
    }

    /// The words to add if some rule set was played on a sample.
    pub(super) fn on_samples(&self) -> Option<String> {
        let sample =
            |one: &Outcome| Some(one.summary()?.secrets).filter(|&size| u128::from(size) < one.rules().secret_count());
        self.outcomes().iter().find_map(sample).map(|size| format!(", on samples of {}", counted(size, "secret")))
    }
}

/// The board and the options that they all have.
fn shared_parts(rule_sets: &[&Rules]) -> Vec<String> {
    let mut texts = rule_sets.iter().map(|rules| rules.to_string());
    let mut shared: Vec<String> = texts.next().unwrap_or_default().split(':').map(String::from).collect();
    texts.for_each(|text| shared.retain(|part| text.split(':').any(|own| own == part)));
    shared
}

/// Each rule set by what sets it apart from the others.
pub(super) fn short_names(rule_sets: &[&Rules]) -> Vec<String> {
    let shared = shared_parts(rule_sets);
    let name = |rules: &&Rules| {
        let text = rules.to_string();
        let own = text.split(':').filter(|part| !shared.iter().any(|shared| shared == part));
        Some(joined(own.map(|part| part.trim_start_matches("feedback=")), ":")).filter(|name| !name.is_empty())
    };
    rule_sets.iter().map(|rules| name(rules).unwrap_or_else(|| "standard".to_owned())).collect()
}
