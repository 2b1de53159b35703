//! A column of names, with a row beside each. It suits any number of entrants, and needs no legend.

use std::ops::Range;

use plotters::style::text_anchor::HPos;

use super::area::{Area, Drawn, Layout, whole};
use super::axis::Axis;
use super::curve::{Along, Estimate};
use super::form::{Form, Heights};
use super::frame::Frame;
use super::plot::{Gutters, Plot};
use super::series::{Sample, Series};
use super::style::{BAND, GRID, INK, MUTED};
use crate::report::charts::backend::Font;

/// What stands before a name.
#[derive(Clone, Copy)]
pub enum Bullet {
    None,
    Marker,
    Number,
}

pub struct Rows<'a> {
    names: Vec<(Series<'a>, Vec<String>)>,
    bullet: Bullet,
    indent: f64,
    font: Font,
    /// The width of the names.
    pub width: f64,
    /// The heights of all the rows together.
    pub heights: Heights,
    /// The lines that a name may take. At 1, the form is to be as compact as it can.
    pub most_lines: usize,
}

/// A function that draws one row. It is given the row's number from 0, and its stretch of the y axis from the top down.
pub type DrawRow<'a> = dyn Fn(&mut Plot, usize, Range<f64>) -> Drawn + 'a;

/// A marker on an entrant's row, with some text at the row's end.
pub struct Dot<'a> {
    pub series: Series<'a>,
    pub estimate: Estimate,
    pub text: String,
}

impl<'a> Rows<'a> {
    /// The names on ever fewer lines.
    pub fn each(frame: &Frame, all: &[Series<'a>], bullet: Bullet) -> [Self; 3] {
        [3, 2, 1].map(|most_lines| Self::new(frame, all, bullet, most_lines))
    }

    pub fn new(frame: &Frame, all: &[Series<'a>], bullet: Bullet, most_lines: usize) -> Self {
        let font = frame.font;
        let indent = match bullet {
            Bullet::None => 0.0,
            Bullet::Marker => 1.2 * font.size,
            Bullet::Number => font.width(&format!("{} ", all.len())),
        };
        let room = 0.4 * frame.width - indent;
        let names = Vec::from_iter(all.iter().map(|&one| (one, one.name_in_lines(all, font, room, most_lines))));
        let widest = names.iter().map(|(one, lines)| one.font(font).widest(lines)).fold(0.0, f64::max);
        let (rows, lines) = (all.len() as f64, names.iter().map(|(_, lines)| lines.len().max(1) as f64).sum::<f64>());
        // Names of several lines need a gap to be told apart.
        let least = (lines + if lines > rows { 0.2 * rows } else { 0.0 }) * font.line();
        let heights = Heights { least, natural: least + 0.45 * font.line() * rows };
        Self { names, bullet, indent, font, width: indent + widest + 0.5 * font.size, heights, most_lines }
    }

    /// The names down the left, and beside them a plot with `x` as its axis.
    pub fn form(self, x: Axis, gutters: Gutters, draw_row: Box<DrawRow<'a>>) -> Form<'a> {
        Form::new(self.heights.plus(gutters.above + gutters.below), move |area| {
            let mut rest = area.clone();
            rest.cut_top(gutters.above);
            rest.cut_bottom(gutters.below);
            let height_of = |lines: &[String]| self.font.height(lines).max(self.font.line());
            let (height, mut stretches, mut bottom) = (rest.height(), Vec::new(), 0.0);
            let spare = height - self.names.iter().map(|(_, lines)| height_of(lines)).sum::<f64>();
            for (number, (series, lines)) in (1..).zip(&self.names) {
                let top = height - rest.height();
                bottom += height_of(lines) + spare / self.names.len() as f64;
                self.draw_name(rest.cut_top(bottom - top), number, *series, lines)?;
                stretches.push(top..bottom);
            }
            let gutters = Gutters { left: self.width, ..gutters };
            let mut plot = Plot::new(&area, self.font, &x, &Axis::bare(height..0.0), gutters)?;
            stretches.into_iter().enumerate().try_for_each(|(row, stretch)| draw_row(&mut plot, row, stretch))
        })
    }

    /// The same above the labels and the title of the axis. The room on the `right` is kept free.
    pub fn above_an_axis(self, frame: &Frame, x: &Axis, right: f64, draw_row: Box<DrawRow<'a>>) -> Form<'a> {
        // The title is centred on the whole chart, since the data may have less than half of its width.
        let title = frame.remark(&x.title, self.most_lines + 1, HPos::Center);
        self.form(x.titled(&[]), Gutters { right, ..Gutters::labels_below(frame.font) }, draw_row).above(title, 0.0)
    }

    fn draw_name(&self, mut row: Area, number: usize, series: Series, lines: &[String]) -> Drawn {
        if series.is_highlighted {
            row.fill(&BAND)?;
        }
        let (font, mut bullet) = (self.font, row.cut_left(self.indent));
        match self.bullet {
            Bullet::None => {}
            Bullet::Marker => bullet.draw(&series.sample((0, whole(bullet.height() / 2.0)), Sample::Marker, font))?,
            Bullet::Number => {
                bullet.cut_left(self.indent - font.width(" ")).write(&[number.to_string()], font, MUTED, HPos::Right)?
            }
        }
        row.write(lines, series.font(font), INK, HPos::Left)
    }
}

impl Dot<'_> {
    /// A row for each dot, with the names on ever fewer lines.
    pub fn forms<'a>(dots: &'a [Dot], frame: &Frame, axis: &Axis) -> [Form<'a>; 3] {
        let (font, all) = (frame.font, Vec::from_iter(dots.iter().map(|dot| dot.series)));
        let right = font.widest(dots.iter().map(|dot| &dot.text)) + 0.9 * font.size;
        let Range { start, end } = axis.range;
        let draw_row = move |plot: &mut Plot, row: usize, stretch: Range<f64>| {
            if row == 0 {
                plot.upright_line(0.0, font.hairline(MUTED))?;
            }
            let (dot, y) = (&dots[row], stretch.start.midpoint(stretch.end));
            // The guide is pale and crosses the whole row, so that it cannot be taken for an interval.
            plot.line(vec![(start, y), (end, y)], font.hairline(GRID))?;
            dot.estimate.draw(plot, dot.series, Along::X, y)?;
            plot.label(&dot.text, (end, y), [right / font.size, 0.0], font.style(INK, HPos::Right))
        };
        Rows::each(frame, &all, Bullet::None).map(|rows| rows.above_an_axis(frame, axis, right, Box::new(draw_row)))
    }
}
