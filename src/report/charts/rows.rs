//! A column of names, with a row beside each. It suits any number of entrants, and needs no legend.

use std::ops::Range;

use plotters::style::text_anchor::HPos;

use super::area::{Area, Drawn, Layout, whole};
use super::axis::Axis;
use super::font::Font;
use super::frame::{Form, Frame};
use super::plot::{Gutters, Plot, room_below};
use super::series::{Along, Estimate, Look, Sample, Series};
use super::style::{BAND, FAINT, GRID, INK, MUTED};

/// What stands before a name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bullet {
    None,
    Marker,
    Number,
}

#[derive(Clone)]
pub(super) struct Rows {
    labels: Vec<(Look, Vec<String>)>,
    bullet: Bullet,
    indent: f64,
    font: Font,
    /// That of the names.
    pub width: f64,
    /// The lines that a name may take. At 1, the form is to be as compact as it can.
    pub most_lines: usize,
}

/// Each row's stretch of the y axis, from its top to its bottom.
pub(super) type Stretches = Vec<Range<f64>>;

impl Rows {
    /// The names on ever fewer lines.
    pub fn each(frame: &Frame, all: &[Series], bullet: Bullet) -> [Self; 3] {
        /// Of the chart's width.
        const MOST_SHARE: f64 = 0.4;
        let (font, names) = (frame.font, Vec::from_iter(all.iter().map(|series| series.name)));
        let indent = match bullet {
            Bullet::None => 0.0,
            Bullet::Marker => 1.2 * font.size,
            Bullet::Number => font.width(&format!("{} ", all.len())),
        };
        [3, 2, 1].map(|most_lines| {
            let room = MOST_SHARE * frame.width - indent;
            let label = |one: &Series| (one.look, one.look.font(font).wrap_name(one.name, &names, room, most_lines));
            let labels: Vec<_> = all.iter().map(label).collect();
            let widest = labels.iter().map(|(look, lines)| look.font(font).widest(lines)).fold(0.0, f64::max);
            Self { labels, bullet, indent, font, width: indent + widest + 0.5 * font.size, most_lines }
        })
    }

    pub fn least(&self) -> f64 {
        // Names of several lines need a gap to be told apart.
        let lines: usize = self.labels.iter().map(|(_, lines)| lines.len().max(1)).sum();
        let gaps = if lines > self.labels.len() { 0.2 * self.labels.len() as f64 } else { 0.0 };
        (lines as f64 + gaps) * self.font.line()
    }

    pub fn natural(&self) -> f64 {
        self.least() + 0.45 * self.font.line() * self.labels.len() as f64
    }

    /// Writes the names down the left of `area`, and makes a plot beside them with `x` as its axis.
    pub fn plot(&self, area: &Area, x: &Axis, gutters: Gutters) -> Drawn<(Plot, Stretches)> {
        let mut rest = area.clone();
        rest.cut_top(gutters.above);
        rest.cut_bottom(gutters.below);
        let (whole_height, mut stretches) = (rest.height(), Vec::new());
        let height = |lines: &[String]| self.font.height(lines).max(self.font.line());
        let spare = whole_height - self.labels.iter().map(|(_, lines)| height(lines)).sum::<f64>();
        let mut bottom = 0.0;
        for (number, (look, lines)) in (1..).zip(&self.labels) {
            let top = whole_height - rest.height();
            bottom += height(lines) + spare / self.labels.len() as f64;
            self.draw_name(rest.cut_top(bottom - top), number, *look, lines)?;
            stretches.push(top..bottom);
        }
        let y = Axis::bare(whole_height..0.0);
        Ok((Plot::new(area, self.font, (x, &y), Gutters { left: self.width, ..gutters })?, stretches))
    }

    fn draw_name(&self, mut row: Area, number: usize, look: Look, lines: &[String]) -> Drawn {
        if look.is_highlighted {
            row.fill(&BAND)?;
        }
        let bullet = row.cut_left(self.indent);
        match self.bullet {
            Bullet::None => {}
            Bullet::Marker => {
                bullet.draw(&look.sample((0, whole(bullet.height() / 2.0)), Sample::Marker, self.font))?
            }
            Bullet::Number => bullet.margin(0, 0, 0, whole(self.font.width(" "))).write(
                &[number.to_string()],
                self.font,
                MUTED,
                HPos::Right,
            )?,
        }
        row.write(lines, look.font(self.font), INK, HPos::Left)
    }

    /// The rows above a titled axis. `right` is kept free beside them, and they take the least and the natural height
    /// that are given, if their names take less.
    fn form<'a>(
        self,
        frame: &Frame,
        axis: &Axis,
        right: f64,
        (least, natural): (f64, f64),
        draw_data: DrawRows<'a>,
    ) -> Form<'a> {
        let font = frame.font;
        // The title is centred on the whole chart, since the data may have less than half of its width.
        let (title, axis) = (font.wrap(&axis.title, frame.width, self.most_lines + 1), axis.titled(&[]));
        let below = room_below(font) + font.height(&title);
        Form::new(self.least().max(least) + below, self.natural().max(natural) + below, move |mut area| {
            area.cut_bottom(font.height(&title)).write(&title, font, MUTED, HPos::Center)?;
            let (mut plot, stretches) =
                self.plot(&area, &axis, Gutters { right, below: room_below(font), ..Gutters::default() })?;
            draw_data(&mut plot, stretches)
        })
    }
}

type DrawRows<'a> = Box<dyn Fn(&mut Plot, Stretches) -> Drawn + 'a>;

/// A marker on each entrant's row, with some text at the row's end.
pub(super) fn dot_plots<'a>(frame: &Frame, axis: &Axis, dots: &[(Series, Estimate, String)]) -> [Form<'a>; 3] {
    let (font, all) = (frame.font, Vec::from_iter(dots.iter().map(|dot| dot.0)));
    let right = font.widest(dots.iter().map(|dot| &dot.2)) + 0.9 * font.size;
    Rows::each(frame, &all, Bullet::None).map(|rows| {
        let dots = Vec::from_iter(dots.iter().map(|(series, estimate, text)| (series.look, *estimate, text.clone())));
        let Range { start, end } = axis.range;
        let draw_data = move |plot: &mut Plot, stretches: Stretches| {
            plot.upright_line(0.0, font.hairline(MUTED))?;
            for ((look, estimate, text), row) in dots.iter().zip(stretches) {
                let y = row.start.midpoint(row.end);
                // The guide is pale and crosses the whole row, so that it cannot be taken for an interval.
                plot.line(vec![(start, y), (end, y)], font.hairline(GRID))?;
                look.estimate(plot, *estimate, Along::X, y)?;
                plot.label(text, (end, y), (right, 0.0), font.style(INK, HPos::Right))?;
            }
            Ok(())
        };
        rows.form(frame, axis, right, (0.0, 0.0), Box::new(draw_data))
    })
}

/// A row for each of `names`, in which each series has a marker for its value, if it has one there.
pub(super) fn lanes<'a>(
    frame: &Frame,
    axis: &Axis,
    names: &[String],
    series: Vec<(Look, Vec<Option<Estimate>>)>,
) -> Form<'a> {
    let font = frame.font;
    let [_, _, rows] = Rows::each(frame, &Vec::from_iter(names.iter().map(|name| Series::plain(name))), Bullet::None);
    let height = |a_lane: f64| names.len() as f64 * (0.8 + a_lane * series.len() as f64).max(1.2) * font.line();
    let (heights, Range { start, end }) = ((height(0.2), height(0.4)), axis.range.clone());
    let draw_data = move |plot: &mut Plot, stretches: Stretches| {
        for (index, row) in stretches.into_iter().enumerate() {
            plot.line(vec![(start, row.start), (end, row.start)], font.hairline(FAINT))?;
            for (lane, (look, values)) in series.iter().enumerate() {
                // Within its row a marker's height means nothing, so each series has a lane.
                let share = 0.15 + 0.7 * (lane as f64 + 0.5) / series.len() as f64;
                if let Some(estimate) = values[index] {
                    look.estimate(plot, estimate, Along::X, row.start + share * (row.end - row.start))?;
                }
            }
        }
        Ok(())
    };
    rows.form(frame, axis, 0.5 * font.size, heights, Box::new(draw_data))
}
