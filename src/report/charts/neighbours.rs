//! The difficulty of words by their neighbours: the secrets that differ from them in one letter, as LIGHT does from MIGHT.
//!
//! Words leave most of a map of all codes blank. What makes one hard is a family that guesses can only rule out singly.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::axis::{Axis, padded};
use super::frame::{Form, Frame};
use super::plot::{Plot, plot, usual_heights};
use super::series::Series;
use crate::game::{Code, Rules};
use crate::results::Difficulty;

/// Each point stands for at least this share of the words, so that a lone word makes no peak.
const LEAST_SHARE: f64 = 0.02;

/// Some words: their number, and the sums of their neighbours and of their guesses.
type Sums = [f64; 3];

pub(super) fn form<'a>(rules: &Rules, difficulty: &Difficulty, frame: &Frame) -> Option<Form<'a>> {
    let points = points(&rules.secrets().ok()?, difficulty);
    let most = points.last()?.0.max(1.0);
    let x = Axis::linear("Other secrets that are one letter away", -0.04 * most..1.04 * most, 1.0);
    let y = Axis::linear("Mean guesses", padded(points.iter().map(|point| point.1), 0.1), 0.01);
    let look = Series::plain("").look;
    let draw_line = move |plot: &mut Plot| {
        look.line(plot, points.clone())?;
        look.markers(plot, &points)
    };
    Some(plot(frame, (x, y), (4.0, usual_heights(frame).1), Box::new(draw_line)))
}

/// The mean neighbours and mean guesses of words that have about as many neighbours.
fn points(secrets: &[Code], difficulty: &Difficulty) -> Vec<(f64, f64)> {
    let families = |word: Code| {
        (0..word.pegs().len()).map(move |open| {
            Code::from_fn(word.pegs().len(), |peg| if peg == open { u8::MAX } else { word.pegs()[peg] })
        })
    };
    let mut members: FxHashMap<Code, u32> = FxHashMap::default();
    secrets.iter().copied().flat_map(families).for_each(|family| *members.entry(family).or_default() += 1);
    let add = |to: &mut Sums, more: Sums| to.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
    let mut by_count: BTreeMap<u32, Sums> = BTreeMap::new();
    for (word, mean) in difficulty.means() {
        let neighbours = families(word).map(|family| members.get(&family).map_or(0, |count| count - 1)).sum();
        add(by_count.entry(neighbours).or_default(), [1.0, neighbours.into(), mean]);
    }
    let least = LEAST_SHARE * by_count.values().map(|sums| sums[0]).sum::<f64>();
    let mut pooled: Vec<Sums> = Vec::new();
    // From the top, where words are few.
    for sums in by_count.into_values().rev() {
        match pooled.last_mut().filter(|last| last[0] < least) {
            Some(last) => add(last, sums),
            None => pooled.push(sums),
        }
    }
    pooled.into_iter().rev().map(|[words, neighbours, guesses]| (neighbours / words, guesses / words)).collect()
}
