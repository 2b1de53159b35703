//! Charts, one to a file here. Each is drawn once, as SVG, and converted to the other formats.

mod axis;
mod canvas;
mod distribution;
mod export;
mod series;
mod solved;

use crate::results::{ChartOptions, Contest};
use crate::support::Result;
pub(super) use canvas::Chart;

/// Draws a chart, or nothing where the results give it nothing to show.
type Draw = fn(&Contest, &ChartOptions) -> Result<Option<Chart>>;

const OF_A_CONTEST: &[Draw] = &[distribution::draw, solved::draw];

pub(super) fn of_contest(contest: &Contest, options: &ChartOptions) -> Result<Vec<Chart>> {
    if contest.ranking().is_empty() {
        return Ok(Vec::new());
    }
    OF_A_CONTEST.iter().filter_map(|draw| draw(contest, options).transpose()).collect()
}
