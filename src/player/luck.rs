//! Whether some games are too short to have been played without knowing the secrets.
//!
//! A guess wins against one secret, and divides the others among its other replies. The classic board has 13 of those,
//! so no strategy wins against more than 1 secret at once, 1 + 13 within two guesses, or 1 + 13 + 169 within three.
//! That is 14% of the 1,296, and to win 20 games of 20 within three guesses is therefore beyond luck.

use crate::game::Rules;
use crate::support::sort_by;

/// A result is beyond luck if honest play would reach it less often than this.
pub(crate) const BEYOND_LUCK: f64 = 1e-4;

/// `shares` are those of the games that were won at the first guess, at the second, and so on. The games were played
/// against this many `secrets`, drawn at random.
pub(crate) fn is_beyond_luck(rules: &Rules, shares: &[f64], secrets: f64) -> bool {
    let (other_replies, most_within) = (f64::from(rules.reply_ids().win()), share_of_likeliest(rules));
    let (mut won, mut winnable, mut winnable_next) = (0.0, 0.0, 1.0);
    shares.iter().any(|share| {
        (won, winnable) = (f64::min(won + share, 1.0), winnable + winnable_next);
        winnable_next *= other_replies;
        let most = most_within(winnable);
        // By Chernoff's bound, the chance of such an excess is at most exp(-secrets × divergence).
        won > most && secrets * divergence(won, most) > -libm::log(BEYOND_LUCK)
    })
}

/// A function from a count `n` to the chance that the secret is among the `n` likeliest.
fn share_of_likeliest(rules: &Rules) -> impl Fn(f64) -> f64 {
    let mut chances = rules.weights().map_or(Vec::new(), |_| rules.chances(&rules.secret_space().to_vec()));
    sort_by(&mut chances, |a, b| b.total_cmp(a));
    let all = rules.secret_count() as f64;
    move |count| if chances.is_empty() { count / all } else { chances.iter().take(count as usize).sum() }
}

/// The Kullback-Leibler divergence of one share from another.
fn divergence(seen: f64, expected: f64) -> f64 {
    let term = |seen: f64, expected: f64| if seen > 0.0 { seen * libm::log(seen / expected) } else { 0.0 };
    term(seen, expected) + term(1.0 - seen, 1.0 - expected)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_many_short_games_are_beyond_luck() {
        let (rules, within_three) = (Rules::default(), [0.0, 0.0, 1.0]);
        assert!(is_beyond_luck(&rules, &within_three, 20.0));
        assert!(!is_beyond_luck(&rules, &within_three, 4.0) && !is_beyond_luck(&rules, &[1.0], 1.0));
        // Under this prior, to win at once is what the best strategy mostly does.
        let favourite = rules.with_prior_text("1234,1000\n1111,1").unwrap().0;
        assert!(!is_beyond_luck(&favourite, &[1.0], 20.0));
    }
}
