//! Depth-first branch and bound over sets of candidates.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::journal::Journal;
use super::memory::{Finding, IMPOSSIBLE, Key, Memory};
use super::parts::{Part, Parts};
use super::ranking::Ranking;
use super::space::{Space, least_total};
use super::survey::SMALL;
use crate::engine::{Known, Symmetry};
use crate::game::Move;
use crate::support::{Progress, Result, locked, mix};

/// The number of candidates from which threads share a position's guesses.
const SHARED_FROM: usize = 64;
/// The largest set whose bound is raised by looking one move ahead. Beyond it such a bound is too loose to pay.
const LARGEST_RAISED: usize = 250;

pub(super) struct Solver<'a> {
    pub space: &'a Space<'a>,
    pub width: Option<u32>,
    pub memory: Memory,
    pub journal: Option<Journal>,
    pub progress: &'a Progress,
    /// What was known before the search's first position.
    pub known: Known<'a>,
}

/// A set of candidates, and how play came to it.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub set: &'a [u32],
    pub key: Key,
    /// `u32::MAX` if there is no limit.
    pub guesses_left: u32,
    /// That of a set that holds this one.
    pub branching: u32,
    pub moves: &'a [Move],
    /// Whether the position before had symmetry between pegs. It seldom comes back once it is gone.
    pub may_move_pegs: bool,
}

impl<'a> Task<'a> {
    pub fn below(&self, parts: &'a Parts, part: &Part) -> Self {
        let guesses_left = if self.guesses_left == u32::MAX { u32::MAX } else { self.guesses_left.saturating_sub(1) };
        Task { set: parts.members(part), key: part.key, guesses_left, ..*self }
    }

    pub fn moves_to(&self, space: &Space, guess: u32, part: &Part) -> Vec<Move> {
        [self.moves, &[Move { guess: space.guesses[guess as usize], reply: space.rules.reply_ids().reply(part.reply) }]]
            .concat()
    }

    /// No game needs more guesses than there are candidates, so a higher limit is as none.
    fn memory_key(&self) -> Key {
        let is_limited = (self.guesses_left as usize) < self.set.len();
        let limit_key =
            || Key::from(mix(3, self.guesses_left.into())) << 64 | Key::from(mix(4, self.guesses_left.into()));
        if is_limited { self.key.wrapping_add(limit_key()) } else { self.key }
    }
}

/// The best guess so far at one position, and the guesses still to try.
struct Race<'a> {
    ranking: Ranking<'a>,
    started: usize,
    /// Totals from here up are of no interest.
    limit: u64,
    /// The guess that set the limit, after its place in the order.
    best: Option<(usize, u32)>,
}

impl Solver<'_> {
    /// The lowest total and its guess, if that total is under `limit`. Otherwise a lower bound of at least `limit`.
    pub fn solve(&self, task: Task, limit: u64) -> Finding {
        let known = self.recall(&task);
        if known.guess.is_some() || known.total >= limit {
            return known;
        }
        let (size, most) = (task.set.len(), task.set.len() as u64 * u64::from(task.guesses_left));
        let symmetry = self.symmetry(&task);
        let ranking = Ranking::new(self.space, task.set, &symmetry, known.branching, task.guesses_left, self.width);
        let (branching, floor) = (ranking.branching, ranking.floor.max(known.total));
        let task = Task { branching, may_move_pegs: symmetry.moves_pegs(), ..task };
        let race = Mutex::new(Race { ranking, started: 0, limit: limit.min(most + 1), best: None });
        // The first guess alone, so that the others start with a good limit.
        let is_shared = size >= SHARED_FROM && rayon::current_num_threads() > 1;
        self.run_race(&task, &race, floor, if is_shared { 1 } else { usize::MAX });
        if is_shared {
            (0..rayon::current_num_threads())
                .into_par_iter()
                .for_each(|_| self.run_race(&task, &race, floor, usize::MAX));
        }
        let Race { limit, best, .. } = race.into_inner().unwrap_or_else(PoisonError::into_inner);
        let total = match best {
            Some(_) => limit,
            None if limit.max(floor) > most => IMPOSSIBLE,
            None => limit.max(floor).min(IMPOSSIBLE),
        };
        let finding = Finding { total, guess: best.map(|(_, guess)| guess), branching, is_surveyed: true };
        self.memory.put(task.memory_key(), size, finding);
        if let Some(journal) =
            self.journal.as_ref().filter(|_| size > SMALL && task.moves.len() <= self.known.moves.len() + 2)
        {
            journal.add(task.memory_key(), size, finding);
        }
        finding
    }

    fn run_race(&self, task: &Task, race: &Mutex<Race>, floor: u64, most_guesses: usize) {
        let (mut parts, mut findings) = (Parts::default(), Vec::new());
        for _ in 0..most_guesses {
            let (guess, place, limit) = {
                let race = &mut *locked(race);
                let next = if race.limit > floor { race.ranking.next(race.limit, &mut parts) } else { None };
                let Some(guess) = next else { return };
                race.started += 1;
                (guess, race.started, race.limit)
            };
            if task.set.len() >= SHARED_FROM && task.moves.len() == self.known.moves.len() + 1 {
                self.progress.set_fine_detail(format!("guess {place} for {} candidates", task.set.len()));
            }
            let total = self.total_of(task, guess, &parts, &mut findings, limit, &|_, _| {});
            if total < limit {
                let mut race = locked(race);
                // A tie goes to the earlier guess, whichever thread finishes first.
                if race.best.is_none_or(|(best_place, _)| (total, place) < (race.limit, best_place)) {
                    (race.limit, race.best) = (total, Some((place, guess)));
                }
            }
        }
    }

    /// The total after `guess` if it is under `limit`, and otherwise some number from `limit` up.
    ///
    /// All the parts' bounds are raised by cheap means before any part is solved: most guesses lose on the way.
    /// `solved` is told of each part that is done.
    pub fn total_of(
        &self,
        task: &Task,
        guess: u32,
        parts: &Parts,
        findings: &mut Vec<(Part, Finding)>,
        limit: u64,
        solved: &dyn Fn(&Part, u64),
    ) -> u64 {
        let mut total = task.set.len() as u64;
        findings.clear();
        for part in &parts.list {
            let finding = self.plain_finding(&task.below(parts, part));
            total += finding.total;
            findings.extend(finding.guess.is_none().then_some((*part, finding)));
        }
        findings.sort_unstable_by_key(|(part, _)| (part.size, part.reply));
        for look_ahead in [false, true] {
            for (part, finding) in findings.iter_mut().rev().filter(|(_, finding)| finding.guess.is_none()) {
                if total >= limit {
                    return total;
                }
                let below = task.below(parts, part);
                let better = if look_ahead { self.raise(&below, *finding) } else { self.recall(&below) };
                total = total - finding.total + better.total;
                *finding = better;
            }
        }
        // With no limit to pass from part to part, they can be solved side by side.
        if task.set.len() >= SHARED_FROM && self.is_quick(task.set.len()) && limit >= IMPOSSIBLE {
            let solve = |(part, _): &(Part, Finding)| {
                self.solve(Task { moves: &task.moves_to(self.space, guess, part), ..task.below(parts, part) }, limit);
            };
            findings.par_iter().rev().with_max_len(1).for_each(solve);
        }
        // Small parts first, so that the costliest search has the tightest limit.
        for (part, finding) in findings {
            if total >= limit {
                break;
            }
            if finding.guess.is_none() {
                let moves = task.moves_to(self.space, guess, part);
                total -= finding.total;
                *finding = self.solve(
                    Task { moves: &moves, ..task.below(parts, part) },
                    if limit >= IMPOSSIBLE { limit } else { limit - total },
                );
                total += finding.total;
            }
            solved(part, finding.total);
        }
        total
    }

    pub fn check_journal(&self) -> Result<()> {
        self.journal.as_ref().map_or(Ok(()), Journal::check)
    }

    /// Whether a search among so many codes is over too soon for its progress to matter.
    pub fn is_quick(&self, codes: usize) -> bool {
        // With fewer kinds of reply than four pegs have, even a small board is slow.
        codes <= 1500 && self.space.win >= 14
    }

    /// What follows from a set's size alone.
    #[inline]
    fn plain_finding(&self, task: &Task) -> Finding {
        let total = least_total(task.set.len(), task.branching, task.guesses_left);
        let is_settled = task.set.len() <= 2 && total < IMPOSSIBLE;
        Finding {
            total,
            guess: is_settled.then(|| self.space.as_guess[task.set[0] as usize]),
            branching: task.branching,
            is_surveyed: false,
        }
    }

    /// What is known without scanning the guesses.
    fn recall(&self, task: &Task) -> Finding {
        /// Smaller sets are settled sooner than they are looked up.
        const REMEMBERED_FROM: usize = 9;
        let mut known = self.plain_finding(task);
        if known.guess.is_some() || known.total >= IMPOSSIBLE {
            return known;
        }
        let size = task.set.len();
        let remembered = || self.memory.get(task.memory_key());
        let early = if size >= REMEMBERED_FROM { remembered() } else { None };
        if early.is_none() && size <= SMALL.min(task.branching as usize + 2) {
            known = self.by_candidates(task, known);
        }
        match early.or_else(|| if size < REMEMBERED_FROM && known.guess.is_none() { remembered() } else { None }) {
            Some(finding) => Finding { total: finding.total.max(known.total), ..finding },
            None => known,
        }
    }

    /// A candidate that tells the others apart gives `2n - 1`. Failing that nothing beats `2n`, which a candidate gives
    /// if it leaves one pair.
    fn by_candidates(&self, task: &Task, known: Finding) -> Finding {
        let (twice, mut with_a_pair) = (2 * task.set.len() as u64, None);
        for guess in task.set.iter().map(|&secret| self.space.as_guess[secret as usize]) {
            match self.space.collisions(guess, task.set) {
                0 => return Finding { total: twice - 1, guess: Some(guess), ..known },
                1 if task.guesses_left >= 3 => with_a_pair = with_a_pair.or(Some(guess)),
                _ => {}
            }
        }
        Finding { total: twice.max(known.total), guess: with_a_pair, ..known }
    }

    /// Looks one move ahead, unless that has been done.
    fn raise(&self, task: &Task, known: Finding) -> Finding {
        let largest = if self.width.is_some() { SMALL } else { LARGEST_RAISED };
        if known.is_surveyed || task.set.len() > largest || known.total >= IMPOSSIBLE {
            return known;
        }
        let (total, branching) = self.space.one_move_bound(task.set);
        let branching = branching.min(known.branching);
        let total = total.max(known.total).max(least_total(task.set.len(), branching, task.guesses_left));
        let finding = Finding { total, guess: None, branching, is_surveyed: true };
        self.memory.put(task.memory_key(), task.set.len(), finding);
        finding
    }

    pub fn symmetry(&self, task: &Task) -> Symmetry<'_> {
        let known = Known { moves: task.moves, ..self.known };
        let symmetry = Symmetry::of_colors(self.space.rules, known, &self.space.codes(task.set));
        if task.may_move_pegs { symmetry.with_pegs(known) } else { symmetry }
    }
}
