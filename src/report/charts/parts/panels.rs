//! A small plot for each entrant, all with the same axes, in as many lines as it takes.

use plotters::style::text_anchor::HPos;

use super::area::{Drawn, Layout};
use super::axis::Axis;
use super::form::{Form, Heights};
use super::frame::Frame;
use super::plot::{Gutters, Plot};
use super::series::Series;
use super::style::{BAND, INK, MUTED};

/// The ems between two panels, and the least that a panel takes with that gap.
const GAP: f64 = 0.8;
const NARROWEST: f64 = 10.0;

pub struct Panels<'a> {
    pub all: &'a [Series<'a>],
    /// The lines that a name may take.
    pub most_lines: usize,
    /// A line to go below each name, or else none at all.
    pub remarks: Vec<String>,
    pub x: Axis,
    pub y: Axis,
    /// Only the first panel of a line has the gutter on the left, and so the labels of the y axis.
    pub gutters: Gutters,
}

impl<'a> Panels<'a> {
    pub fn lines(&self, frame: &Frame) -> usize {
        let most_columns = ((frame.width - self.gutters.left) / frame.font.size + GAP) / NARROWEST;
        self.all.len().div_ceil((most_columns as usize).max(1))
    }

    /// The `heights` are those of the data in one panel, and `data` draws that of the entrant at an index.
    pub fn form(self, frame: &Frame, heights: Heights, data: impl Fn(&mut Plot, usize) -> Drawn + 'a) -> Form<'a> {
        let (font, gutters, lines) = (frame.font, self.gutters, self.lines(frame));
        let (columns, gap) = (self.all.len().div_ceil(lines), GAP * font.size);
        let width = (frame.width - gutters.left + gap) / columns as f64 - gap;
        let names =
            Vec::from_iter(self.all.iter().map(|one| one.name_in_lines(self.all, font, width, self.most_lines)));
        let remark = if self.remarks.is_empty() { 0.0 } else { font.line() };
        let heading_of = move |names: &[Vec<String>]| {
            (names.iter().map(Vec::len).max().unwrap_or(0) as f64 + 0.7) * font.line() + remark
        };
        let around: f64 = names.chunks(columns).map(|names| heading_of(names) + gutters.below).sum();
        let heights = Heights { least: lines as f64 * heights.least, natural: lines as f64 * heights.natural };
        Form::new(heights.plus(around), move |mut area| {
            let height = (area.height() - around) / lines as f64;
            for (first, names) in (0..).step_by(columns).zip(names.chunks(columns)) {
                let mut headings = area.cut_top(heading_of(names));
                let mut line = area.cut_top(height + gutters.below);
                headings.cut_left(gutters.left);
                headings.cut_bottom(0.25 * font.line());
                for (index, name) in (first..).zip(names) {
                    let (series, mut heading) = (self.all[index], headings.cut_left(width + gap));
                    let remark_line = self.remarks.get(index..=index).unwrap_or_default();
                    heading.cut_bottom(remark).write(remark_line, font, MUTED, HPos::Left)?;
                    heading.cut_bottom(font.height(name)).write(name, series.font(font), INK, HPos::Left)?;
                    let left = if index == first { gutters.left } else { 0.0 };
                    let panel = line.cut_left(left + width);
                    line.cut_left(gap);
                    if series.is_highlighted {
                        panel.margin(0, gutters.below, left, 0).fill(&BAND)?;
                    }
                    data(&mut Plot::new(&panel, font, &self.x, &self.y, Gutters { left, ..gutters })?, index)?;
                }
            }
            Ok(())
        })
    }
}
