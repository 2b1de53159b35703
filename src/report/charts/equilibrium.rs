//! How far the codemaker's best mix is from an even one, pattern by pattern.

use super::Chart;
use super::axis::{Axis, padded};
use super::frame::{Design, Frame};
use super::notes::Notes;
use super::rows::dot_plots;
use super::series::Series;
use crate::equilibrium::Equilibrium;
use crate::experiment::ChartOptions;
use crate::support::Result;

impl Equilibrium {
    /// The codemaker's mix as a chart. Of the options, the size and the title apply.
    pub fn chart(&self, options: &ChartOptions) -> Result<Chart> {
        options.check()?;
        let dots = Vec::from_iter(self.patterns.iter().map(|one| {
            let ratio = self.against_even(one);
            (Series::plain(&one.pattern), (ratio, None), format!("{ratio:.3}"))
        }));
        let range = padded(dots.iter().map(|dot| dot.1.0).chain([0.0]), 0.03);
        let axis = Axis::linear("Chance of each secret, where an even mix has 1", range, 0.1);
        let description = format!("The codemaker's best mix under {}: {}", self.rules, self.value_in_words());
        let frame = &Frame::new(options);
        let forms = dot_plots(frame, &axis, &dots).into();
        Chart::draw("equilibrium", &Design { description, notes: Notes::default(), forms }, frame)
    }
}
