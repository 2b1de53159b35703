//! What a run found, in two or three sentences.

use super::ranking_notes::listed;
use crate::results::{Contest, Optimum, Outcome, Results};
use crate::strategy::Basis;
use crate::support::text::{counted, percentage};

impl Results {
    /// What the run found, in two or three plain sentences. They may be reworded in a later release.
    pub fn findings(&self) -> Vec<String> {
        findings(self)
    }
}

fn findings(results: &Results) -> Vec<String> {
    let contests: Vec<Contest> = results.contests().filter(|contest| !contest.ranking().is_empty()).collect();
    let found = match &contests[..] {
        [] => vec![Some("No entrant finished.".to_owned())],
        [contest] => vec![winner(contest), comparison(contest), worst_case(contest)],
        _ => vec![most_wins(results, &contests), comparison_across(results, &contests), range(&contests)],
    };
    let unfinished = unfinished(results);
    let mut found: Vec<String> =
        found.into_iter().flatten().take(3 - unfinished.iter().len()).chain(unfinished).collect();
    if let Some(first) = found.first_mut().filter(|_| !results.settings().charts.only.is_empty()) {
        *first = first.replacen("Under", "Of the entrants shown, under", usize::from(first.starts_with("Under")));
    }
    found
}

/// The entrants that share the first rank.
fn winners<'a>(contest: &Contest<'a>) -> Vec<&'a str> {
    let ranking = contest.ranking();
    ranking
        .iter()
        .take_while(|(_, summary)| summary.standing() == ranking[0].1.standing())
        .map(|(one, _)| one.name())
        .collect()
}

fn winner(contest: &Contest) -> Option<String> {
    let (ranking, names) = (contest.ranking(), winners(contest));
    let (mean, heading) = (ranking.first()?.1.mean, contest.heading());
    if ranking[0].1.lost > 0 {
        let (solved, solves) =
            (percentage(ranking[0].1.solved), if names.len() == 1 { "solves" } else { "each solve" });
        let most = if names.len() < ranking.len() { "the most: " } else { "" };
        return Some(format!("Under {heading}, {} {solves} {most}{solved}% of the games.", listed(&names)?));
    }
    let is_optimal =
        |(one, own): &(&Outcome, _)| one.provenance.optimum == Some(Optimum::Overall) && *own == Basis::Proven;
    let remark = match ranking[0].1.basis {
        _ if ranking[..names.len()].iter().any(|(one, own)| is_optimal(&(one, own.basis))) => {
            ", which is the proven optimum"
        }
        Basis::Estimate => ", by estimate",
        Basis::Suspect => ", which is suspect",
        _ => "",
    };
    let needs = match (names.len(), ranking.len()) {
        (1, 1) => "needs",
        (1, _) => "needs the fewest guesses:",
        _ => "tie for the fewest guesses:",
    };
    let unit = if ranking.len() == 1 { " guesses" } else { "" };
    Some(format!("Under {heading}, {} {needs} {mean:.4}{unit} on average{remark}.", listed(&names)?))
}

/// The highlighted entrant, or else the best other one, against the baseline or the best.
fn comparison(contest: &Contest) -> Option<String> {
    let (ranking, baseline) = (contest.ranking(), contest.yardstick()?);
    let others = || ranking.iter().filter(|(one, _)| one.name() != baseline.name());
    let highlighted = others().find(|(one, _)| Some(one.name()) == contest.results().highlight());
    let (one, own) = highlighted
        .or_else(|| others().find(|(_, own)| Some(own.standing()) != baseline.summary().map(|s| s.standing())))?;
    let rank = ranking.partition_point(|(_, other)| other.standing() < own.standing()) + 1;
    if own.basis == Basis::Suspect {
        return Some(format!("The result of {} is suspect: it is better than luck allows.", one.name()));
    }
    if own.lost > 0 || baseline.summary()?.lost > 0 {
        let solved = percentage(own.solved);
        return Some(format!("At rank {rank} of {}, {} solves {solved}% of the games.", ranking.len(), one.name()));
    }
    let (gap, interval) = one.gap_to(baseline);
    let margin = interval.map(|(_, high)| format!(" ±{:.4}", high - gap)).unwrap_or_default();
    let doubt =
        if interval.is_some_and(|(low, high)| low <= 0.0 && high >= 0.0) { ", which may be chance" } else { "" };
    let than = match gap {
        0.0 => "as many guesses as".to_owned(),
        _ => format!("{:.4}{margin} guesses {} than", gap.abs(), if gap < 0.0 { "fewer" } else { "more" }),
    };
    Some(format!("At rank {rank} of {}, {} needs {than} {}{doubt}.", ranking.len(), one.name(), baseline.name()))
}

fn worst_case(contest: &Contest) -> Option<String> {
    let ranking = contest.ranking();
    let without_losses = || ranking.iter().filter(|(_, summary)| summary.lost == 0);
    let shortest = without_losses().map(|(_, summary)| summary.max).min()?;
    let names: Vec<&str> =
        without_losses().filter(|(_, summary)| summary.max == shortest).map(|(one, _)| one.name()).collect();
    let guesses = counted(shortest, "guess");
    Some(match names.len() == ranking.len() {
        true => format!("No game took more than {guesses}."),
        false => format!("The shortest worst case is {guesses}, by {}.", listed(&names)?),
    })
}

fn most_wins(results: &Results, contests: &[Contest]) -> Option<String> {
    let (all, by_contest) = (results.ranking_overall(), Vec::from_iter(contests.iter().map(winners)));
    let wins = |name: &&str| by_contest.iter().filter(|winners| winners.contains(name)).count();
    let most = all.iter().map(wins).max().filter(|_| all.len() > 1)?;
    let names: Vec<&str> = all.iter().copied().filter(|name| wins(name) == most).collect();
    let share = if most == contests.len() { "each".to_owned() } else { most.to_string() };
    let best = if results.has_losses() { "the first rank" } else { "the lowest mean" };
    let has = if names.len() == 1 { "has" } else { "each have" };
    Some(format!(
        "Under {share} of the {} rule sets{}, {} {has} {best} or a share in it.",
        contests.len(),
        results.on_samples().unwrap_or_default(),
        listed(&names)?
    ))
}

/// The highlighted entrant, or else the best overall, against the baseline or the best other one.
fn comparison_across(results: &Results, contests: &[Contest]) -> Option<String> {
    let (all, asked_for) = (results.ranking_overall(), results.settings().charts.baseline.as_deref());
    let ours = results.highlight().into_iter().chain(all.iter().copied()).find(|&name| Some(name) != asked_for)?;
    let theirs = asked_for.or(all.iter().copied().find(|&name| name != ours))?;
    let gap = |contest: &Contest| {
        let named = |name| contest.ranking().into_iter().find(|(one, own)| one.name() == name && own.lost == 0);
        Some(named(ours)?.0.gap_to(named(theirs)?.0))
    };
    let (gaps, intervals): (Vec<f64>, Vec<_>) = contests.iter().filter_map(gap).unzip();
    let doubt = match intervals.iter().flatten().filter(|&&(low, high)| low <= 0.0 && high >= 0.0).count() {
        0 => String::new(),
        unclear => format!("; under {unclear}, the gap may be chance"),
    };
    let (ahead, behind) =
        (gaps.iter().filter(|&&gap| gap < 0.0).count(), gaps.iter().filter(|&&gap| gap > 0.0).count());
    let average = gaps.iter().copied().reduce(|a, b| a + b)? / gaps.len() as f64;
    Some(format!(
        "Against {theirs}, {ours} is ahead under {ahead} and behind under {behind}, and needs {:.4} guesses {} on average{doubt}.",
        average.abs(),
        if average < 0.0 { "fewer" } else { "more" }
    ))
}

fn range(contests: &[Contest]) -> Option<String> {
    let mut best: Vec<_> = contests
        .iter()
        .filter_map(|contest| {
            Some((contest.ranking().first().filter(|best| best.1.lost == 0)?.1.mean, contest.rules()))
        })
        .collect();
    best.sort_by(|a, b| a.0.total_cmp(&b.0));
    let ((low, easiest), (high, hardest)) = (best.first()?, best.last()?);
    let (is_alone, span) =
        (contests.iter().all(|c| c.ranking().len() == 1), format!("from {low:.4} guesses under {easiest}"));
    let whose = if contests[0].results().settings().charts.only.is_empty() { "The" } else { "Their" };
    Some(format!("{whose} {}mean runs {span} to {high:.4} under {hardest}.", if is_alone { "" } else { "lowest " }))
}

fn unfinished(results: &Results) -> Option<String> {
    let names = |holds: fn(&Outcome) -> bool| {
        let has = |name: &&str| results.outcomes().iter().any(|one| holds(one) && one.name() == *name);
        listed(&Vec::from_iter(results.ranking_overall().into_iter().filter(has)))
    };
    let some = if results.contests().nth(1).is_some() { " under at least one rule set" } else { "" };
    let causes = match (names(Outcome::has_failed), names(Outcome::is_impossible)) {
        (Some(failed), Some(proven)) => format!("{failed} did not finish, and {proven} proved impossible"),
        (Some(failed), None) => format!("{failed} did not finish"),
        (None, proven) => format!("{} proved impossible", proven?),
    };
    Some(format!("Not every entrant has a result: {causes}{some}."))
}
