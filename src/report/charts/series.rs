//! How one entrant is told from another: by color, and again by marker and dashes for print in grey.

use std::f64::consts::TAU;

use super::canvas::{Align, Canvas, Paint, Point, Stroke};
use super::frame::{Form, Frame};
use crate::results::{Contest, Outcome, Results, Summary};

/// Okabe and Ito's palette for color-blind readers, without its pale yellow.
const COLORS: [Paint; 7] = [
    Paint::Fixed([213, 94, 0]),
    Paint::Fixed([0, 114, 178]),
    Paint::Fixed([0, 158, 115]),
    Paint::Fixed([230, 159, 0]),
    Paint::Fixed([204, 121, 167]),
    Paint::Fixed([86, 180, 233]),
    Paint::Muted,
];

/// Each marker's corners, the share of a turn to its first one, and how far out they lie by turns.
const MARKERS: [(u32, f64, [f64; 2]); 6] = [
    (16, 0.0, [0.95; 2]),
    (4, 0.125, [1.2; 2]),
    (3, 0.75, [1.3; 2]),
    (4, 0.0, [1.25; 2]),
    (3, 0.25, [1.3; 2]),
    (8, 0.125, [1.45, 0.5]),
];

const DASHES: [&[f64]; 4] = [&[], &[4.0, 2.0], &[1.0, 1.6], &[5.0, 1.6, 1.0, 1.6]];

/// An entrant as all the charts of a report show it.
#[derive(Clone, Copy)]
pub(super) struct Series<'a> {
    pub name: &'a str,
    pub is_highlighted: bool,
    pub color: Paint,
    place: usize,
}

/// A value, with its 95% interval if it is an estimate.
pub(super) type Estimate = (f64, Option<(f64, f64)>);

impl Results {
    /// Every entrant that some chart shows, in the order in which they were given. A highlighted one is first, and has
    /// the strongest color to itself.
    pub(super) fn series(&self) -> Vec<Series<'_>> {
        let mut shown: Vec<&str> =
            self.contests().flat_map(|c| c.leading()).map(|(outcome, _)| outcome.name()).collect();
        shown.extend(self.leading_overall());
        let mut names: Vec<&str> = Vec::new();
        for name in self.highlight().into_iter().chain(self.outcomes().iter().map(Outcome::name)) {
            if shown.contains(&name) && !names.contains(&name) {
                names.push(name);
            }
        }
        let reserved = usize::from(self.highlight().is_some());
        let series = |(place, name): (usize, _)| {
            let color = place.checked_sub(reserved).map_or(0, |rest| reserved + rest % (COLORS.len() - reserved));
            Series { name, is_highlighted: self.highlight() == Some(name), color: COLORS[color], place }
        };
        names.into_iter().enumerate().map(series).collect()
    }
}

impl<'a> Contest<'a> {
    /// The entrants that its charts show, best first, each with its series from `all`.
    pub(super) fn charted(&self, all: &[Series<'a>]) -> Vec<(Series<'a>, &'a Outcome, Summary)> {
        let with_series = |(outcome, summary): (&'a Outcome, Summary)| {
            Some((*all.iter().find(|series| series.name == outcome.name())?, outcome, summary))
        };
        self.leading().into_iter().filter_map(with_series).collect()
    }
}

impl<'a> Series<'a> {
    /// One of several that its name alone tells apart.
    pub fn plain(name: &'a str) -> Self {
        Self { name, is_highlighted: false, color: COLORS[1], place: 0 }
    }

    pub fn line(self, canvas: &mut Canvas, points: &[Point]) {
        let width = canvas.font.size * if self.is_highlighted { 0.22 } else { 0.12 };
        canvas.line(points, Stroke { paint: self.color, width, dashes: DASHES[self.place % DASHES.len()] });
    }

    /// A marker with any error bar. `at` gives the place of a value.
    pub fn estimate(self, canvas: &mut Canvas, (value, interval): Estimate, at: impl Fn(f64) -> Point) {
        if let Some((low, high)) = interval {
            let (ends, stroke) =
                ([at(low), at(high)], Stroke { width: canvas.font.size / 11.0, ..canvas.hairline(self.color) });
            // The caps reach past the marker, which may hide a short bar.
            let cap = 0.48 * canvas.font.size;
            let (across, down) = if at(value + 1.0).0 == at(value).0 { (cap, 0.0) } else { (0.0, cap) };
            canvas.line(&ends, stroke);
            ends.into_iter().for_each(|(x, y)| canvas.line(&[(x - across, y - down), (x + across, y + down)], stroke));
        }
        self.marker(canvas, at(value));
    }

    pub fn marker(self, canvas: &mut Canvas, (x, y): Point) {
        // Each round of the markers is shifted, so that one does not come with the same color again.
        let (corners, first, reaches) = MARKERS[(self.place + 2 * (self.place / MARKERS.len())) % MARKERS.len()];
        let corner = |index: u32| {
            let (down, across) = libm::sincos(TAU * (first + f64::from(index) / f64::from(corners)));
            let reach = 0.27 * canvas.font.size * reaches[index as usize % 2];
            (x + across * reach, y + down * reach)
        };
        let fill = if self.place / MARKERS.len() % 2 == 1 { Paint::Paper } else { self.color };
        let outline = Stroke { paint: self.color, width: canvas.font.size / 10.0, dashes: &[] };
        canvas.polygon(&Vec::from_iter((0..corners).map(corner)), fill, outline);
    }
}

/// The order to draw in: the first on top, and a highlighted one above that.
pub(super) fn back_to_front<'a, T>(items: &[T], series: impl Fn(&T) -> Series<'a>) -> Vec<&T> {
    let mut items: Vec<&T> = items.iter().rev().collect();
    items.sort_by_key(|item| series(item).is_highlighted);
    items
}

/// Names in columns, to go below a plot, where they cover no data.
pub(super) fn legend<'a>(frame: &Frame, all: Vec<Series<'a>>, has_lines: bool) -> Form<'a> {
    let (font, names) = (frame.font, Vec::from_iter(all.iter().map(|series| series.name)));
    let (sample, row) = (font.size * if has_lines { 3.0 } else { 1.2 }, 1.1 * font.line());
    let font_of = move |series: &Series| font.bold_if(series.is_highlighted);
    let label = |series: &Series| font_of(series).wrap_name(series.name, &names, frame.width - sample, 1).concat();
    let labels: Vec<String> = all.iter().map(label).collect();
    let widest = all.iter().zip(&labels).map(|(series, label)| font_of(series).width(label)).fold(0.0, f64::max);
    let column = sample + widest + font.size;
    let rows = all.len().div_ceil((((frame.width + font.size) / column) as usize).max(1));
    let height = rows as f64 * row;
    Form::new(height, height, move |canvas, area| {
        let indent = (area.width() + font.size - all.len().div_ceil(rows) as f64 * column) / 2.0;
        for (place, (series, label)) in all.iter().zip(&labels).enumerate() {
            let (x, y) =
                (area.left + indent + (place / rows) as f64 * column, area.top + ((place % rows) as f64 + 0.5) * row);
            let end = x + sample - 0.4 * font.size;
            if has_lines {
                series.line(canvas, &[(x, y), (end, y)]);
            }
            series.marker(canvas, (x.midpoint(end), y));
            canvas.text(label, (x + sample, y), Align::Left, font_of(series), Paint::Ink);
        }
    })
}
