use std::borrow::Cow;

use rayon::prelude::*;

use super::measurements::scores_of;
use super::statistics::{Draw, Uncertainty, weighted_mean};
use super::{Contest, Lengths, MOST_SHOWN, Measurements, Outcome, Summary};

/// How one entrant did against another, secret by secret.
///
/// Each game against a secret is compared with each of the opponent's games against it. With several trials, a secret
/// is therefore shared out among the wins, the ties and the losses, and each sum is rounded. A lost game is worse than
/// any that was won, and ties with another lost one.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Matchup<'a> {
    /// The entrant whose wins are counted.
    pub entrant: &'a Outcome,
    /// The other.
    pub opponent: &'a Outcome,
    /// The secrets on which it needed fewer guesses.
    pub wins: u64,
    /// Those on which it needed as many.
    pub ties: u64,
    /// Those on which it needed more.
    pub losses: u64,
    /// Its mean less the opponent's, over the secrets that both solved: negative is better. It is not a number if
    /// there are none. A prior weighs it, and not the counts.
    pub mean_difference: f64,
    /// The 95% confidence interval of that difference, where it is an estimate.
    pub ci95: Option<(f64, f64)>,
}

/// An entrant, and how it fared on each secret.
struct Side<'a> {
    outcome: &'a Outcome,
    measured: &'a Measurements,
    /// Not a number for a secret that it never solved.
    means: Vec<f64>,
    /// Nothing for a single trial, in which a secret's mean is the length of its game.
    lengths: Option<Cow<'a, Lengths>>,
    /// The trials that `lengths` covers.
    trials: u32,
    /// Only under a prior.
    draws: Option<Vec<Draw>>,
}

impl<'a> Contest<'a> {
    /// Each of the best 24 entrants against each other one, in ranking order.
    pub fn head_to_head(&self) -> Vec<Matchup<'a>> {
        matchups_among(&Vec::from_iter(self.ranking().into_iter().take(MOST_SHOWN).map(|(outcome, _)| outcome)))
    }
}

impl Outcome {
    /// How far its mean is above that of `baseline`, with any interval. Only secrets that both solved count.
    pub(crate) fn gap_to(&self, baseline: &Self) -> (f64, Option<(f64, f64)>) {
        let means = self.summary().zip(baseline.summary()).filter(|_| self.name() != baseline.name());
        let Some((own, other)) = means else { return (0.0, None) };
        let is_plain = |summary: Summary| summary.ci95.is_none() && summary.unfinished == 0;
        let paired = || Some(matchup(&side(self)?, &side(baseline)?));
        let paired = if is_plain(own) && is_plain(other) { None } else { paired() };
        paired.map_or((own.mean - other.mean, None), |paired| (paired.mean_difference, paired.ci95))
    }

    /// The chance that luck alone would put its mean so far below that of `other`, if the two were equally good.
    pub(super) fn chance_of_lead_over(&self, other: &Self) -> Option<f64> {
        let (difference, uncertainty) = difference(&side(self)?, &side(other)?);
        Some(uncertainty?.chance_of_at_most(difference))
    }
}

/// Each of them against each other one, in their order.
pub(crate) fn matchups_among<'a>(outcomes: &[&'a Outcome]) -> Vec<Matchup<'a>> {
    let sides: Vec<Side> = outcomes.iter().copied().filter(|_| outcomes.len() > 1).filter_map(side).collect();
    let pairs = (0..sides.len()).flat_map(|a| (0..sides.len()).filter(move |&b| b != a).map(move |b| (a, b)));
    pairs.collect::<Vec<_>>().into_par_iter().map(|(a, b)| matchup(&sides[a], &sides[b])).collect()
}

fn side(outcome: &Outcome) -> Option<Side<'_>> {
    let measured = outcome.measurements()?;
    let (scores, trials) = (measured.scores(), measured.trial_totals.len() as u64);
    let (lengths, trials_covered) = match &measured.lengths {
        Some(lengths) => (Some(Cow::Borrowed(lengths)), trials as usize),
        None if trials == 1 => (None, 1),
        // A run of format 1 or 2 has only the games of the trees that it kept.
        None => {
            let mut lengths = Lengths::default();
            measured.trees.iter().for_each(|tree| lengths.add_trial(&scores_of(tree)));
            (Some(Cow::Owned(lengths)), measured.trees.len())
        }
    };
    let means = scores.iter().map(|score| score.mean(trials)).collect();
    Some(Side { outcome, measured, means, lengths, trials: trials_covered as u32, draws: outcome.draws() })
}

fn matchup<'a>(ours: &Side<'a>, theirs: &Side<'a>) -> Matchup<'a> {
    let (wins, losses) = (secrets_won(ours, theirs), secrets_won(theirs, ours));
    let ties = (ours.means.len() as u64).saturating_sub(wins + losses);
    let (mean_difference, uncertainty) = difference(ours, theirs);
    let ci95 = uncertainty.map(|uncertainty| uncertainty.around(mean_difference));
    Matchup { entrant: ours.outcome, opponent: theirs.outcome, wins, ties, losses, mean_difference, ci95 }
}

/// The pairs of games in which ours is the better, over the number of pairs that one secret has.
fn secrets_won(ours: &Side, theirs: &Side) -> u64 {
    let limit = ours.outcome.rules.limit().unwrap_or(u32::MAX);
    let pairs_won = |place: usize| -> u128 {
        let won = ours.finished_games(place).filter(|&(length, _)| length <= limit);
        let against_all = |(length, count): (u32, u32)| {
            let as_good = theirs.finished_games(place).filter(|&(other, _)| other <= length);
            let worse = theirs.trials.saturating_sub(as_good.map(|(_, count)| count).fold(0, u32::saturating_add));
            u128::from(count) * u128::from(worse)
        };
        won.map(against_all).sum()
    };
    let pairs_a_secret = u128::from(ours.trials) * u128::from(theirs.trials);
    let all: u128 = (0..ours.means.len()).map(pairs_won).sum();
    // A half is rounded down, so that the wins and the losses together never exceed the secrets.
    ((all + (pairs_a_secret - 1) / 2) / pairs_a_secret) as u64
}

fn difference(ours: &Side, theirs: &Side) -> (f64, Option<Uncertainty>) {
    let has_a_player = ours.outcome.is_player() || theirs.outcome.is_player();
    let (difference, sources) = if has_a_player { with_a_player(ours, theirs) } else { of_strategies(ours, theirs) };
    (difference, Uncertainty::of_all(sources))
}

/// A difference of means, and each source of doubt in it. A source that could not be measured is `None`.
type Difference = (f64, Vec<Option<Uncertainty>>);

impl Side<'_> {
    /// Each length of the finished games against the secret at this place, and how many games had it.
    fn finished_games(&self, place: usize) -> impl Iterator<Item = (u32, u32)> {
        let mean = self.means[place];
        let only_game = (self.lengths.is_none() && !mean.is_nan()).then_some((mean as u32, 1));
        let several = self.lengths.iter().flat_map(move |lengths| lengths.at(place));
        only_game.into_iter().chain(several.map(|games| (games.length, games.count)))
    }

    fn differences(&self, other: &Side) -> impl ExactSizeIterator<Item = f64> + Clone {
        self.means.iter().zip(&other.means).map(|(a, b)| a - b)
    }

    /// The doubt that comes from which secrets were played, if there is any; and if they `have_luck`, from their games.
    fn doubt_by_secret(&self, other: &Side, have_luck: bool) -> Option<Option<Uncertainty>> {
        if let Some(draws) = &self.draws {
            let is_in_doubt = have_luck || draws.iter().any(Draw::is_uncertain);
            return is_in_doubt.then(|| Uncertainty::of_draws(self.differences(other), draws, have_luck));
        }
        let drawn = if have_luck { 0.0 } else { self.means.len() as f64 / self.outcome.rules.secret_count() as f64 };
        let differences = || Vec::from_iter(self.differences(other).filter(|difference| !difference.is_nan()));
        (drawn < 1.0).then(|| Some(Uncertainty::of_sample(differences().into_iter())?.having_drawn(drawn)))
    }
}

fn of_strategies(our_side: &Side, their_side: &Side) -> Difference {
    let (ours, theirs) = (our_side.measured, their_side.measured);
    let mut sources = Vec::from_iter(our_side.doubt_by_secret(their_side, false));
    if ours.is_random && theirs.is_random && ours.trial_totals.len() == theirs.trial_totals.len() {
        // Trials with one number draw on the same chance, so they are compared in pairs.
        sources.push(Uncertainty::of_mean(ours.trial_means().zip(theirs.trial_means()).map(|(a, b)| a - b)));
    } else {
        sources.extend([ours, theirs].iter().filter(|side| side.is_random).map(|side| side.chance()));
    }
    (ours.mean() - theirs.mean(), sources)
}

/// A player's luck differs from game to game, so the spread between secrets already holds it.
fn with_a_player(ours: &Side, theirs: &Side) -> Difference {
    let random = || [ours, theirs].into_iter().filter(|side| side.measured.is_random);
    let by_secret = ours.doubt_by_secret(theirs, random().any(|side| side.outcome.is_player()));
    let by_trial = random().filter(|side| !side.outcome.is_player()).map(|side| side.measured.chance());
    let draws = ours.draws.clone().unwrap_or_else(|| vec![Draw { weight: 1.0, chance: 1.0 }; ours.means.len()]);
    (weighted_mean(ours.differences(theirs), &draws), by_secret.into_iter().chain(by_trial).collect())
}
