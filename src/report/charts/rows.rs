//! A column of names, with a row beside each. It suits any number of entrants, and needs no legend.

use super::axis::Axis;
use super::canvas::{Align, Area, Canvas, Paint, Stroke};
use super::font::Font;
use super::frame::{Form, Frame};
use super::series::{Estimate, Series};

/// What stands before a name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bullet {
    None,
    Marker,
    Number,
}

#[derive(Clone)]
pub(super) struct Rows<'a> {
    labels: Vec<(Series<'a>, Vec<String>)>,
    bullet: Bullet,
    indent: f64,
    font: Font,
    /// That of the names.
    pub width: f64,
    /// The lines that a name may take. At 1, the form is to be as compact as it can.
    pub most_lines: usize,
}

impl<'a> Rows<'a> {
    /// The names on ever fewer lines.
    pub fn each(frame: &Frame, all: &[Series<'a>], bullet: Bullet) -> [Self; 3] {
        /// Of the chart's width.
        const MOST_SHARE: f64 = 0.4;
        let (font, names) = (frame.font, Vec::from_iter(all.iter().map(|series| series.name)));
        let indent = match bullet {
            Bullet::None => 0.0,
            Bullet::Marker => 1.2 * font.size,
            Bullet::Number => font.width(&format!("{} ", all.len())),
        };
        [3, 2, 1].map(|most_lines| {
            let font_of = |series: &Series| font.bold_if(series.is_highlighted);
            let lines =
                |one: &Series| font_of(one).wrap_name(one.name, &names, MOST_SHARE * frame.width - indent, most_lines);
            let labels: Vec<_> = all.iter().map(|series| (*series, lines(series))).collect();
            let widest = labels.iter().map(|(series, lines)| font_of(series).widest(lines)).fold(0.0, f64::max);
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

    /// Writes the names down the left of `area`, and returns the row beside each.
    pub fn draw(&self, canvas: &mut Canvas, mut area: Area) -> Vec<Area> {
        let height = |lines: &[String]| lines.len().max(1) as f64 * self.font.line();
        let spare = area.height() - self.labels.iter().map(|(_, lines)| height(lines)).sum::<f64>();
        let draw_one = |(number, (series, lines)): (usize, &(Series, Vec<String>))| {
            let mut row = area.cut_top(height(lines) + spare / self.labels.len() as f64);
            if series.is_highlighted {
                canvas.rectangle(row, Paint::Band);
            }
            let mut name = row.cut_left(self.width);
            let bullet = name.cut_left(self.indent).inset(self.font.width(" "), 0.0);
            match self.bullet {
                Bullet::None => {}
                Bullet::Marker => series.marker(canvas, bullet.middle()),
                Bullet::Number => canvas.lines(&[number.to_string()], bullet, Align::Right, self.font, Paint::Muted),
            }
            canvas.lines(lines, name, Align::Left, self.font.bold_if(series.is_highlighted), Paint::Ink);
            row
        };
        (1..).zip(&self.labels).map(draw_one).collect()
    }
}

/// A marker on each entrant's row, with some text at the row's end.
pub(super) fn dot_plots<'a>(frame: &Frame, axis: &Axis, dots: &[(Series<'a>, Estimate, String)]) -> [Form<'a>; 3] {
    let (font, all) = (frame.font, Vec::from_iter(dots.iter().map(|dot| dot.0)));
    Rows::each(frame, &all, Bullet::None).map(|rows| {
        let (axis, dots) = (axis.clone(), dots.to_vec());
        let title = font.wrap(&axis.title, frame.width, rows.most_lines + 1);
        let below = Axis::label_height(font) + title.len() as f64 * font.line();
        Form::new(rows.least() + below, rows.natural() + below, move |canvas, mut area| {
            canvas.lines(&title, area.cut_bottom(title.len() as f64 * font.line()), Align::Center, font, Paint::Muted);
            area.cut_bottom(Axis::label_height(font));
            let right = area.right - font.widest(dots.iter().map(|dot| &dot.2)) - 0.7 * font.size;
            let (strips, plot) = (rows.draw(canvas, area), Area { left: area.left + rows.width, right, ..area });
            axis.draw_below(canvas, plot, Some(area.left..area.right));
            let zero = Some(axis.x(0.0, plot)).filter(|x| (plot.left..=plot.right).contains(x));
            zero.into_iter()
                .for_each(|x| canvas.line(&[(x, plot.top), (x, plot.bottom)], canvas.hairline(Paint::Muted)));
            for ((series, estimate, text), strip) in dots.iter().zip(strips) {
                let at = |value| (axis.x(value, plot), strip.middle().1);
                // Beside an interval, a stem would be read as a part of it.
                if estimate.1.is_none() {
                    let stem = Stroke { width: font.size / 9.0, ..canvas.hairline(series.color) };
                    canvas.line(&[(zero.unwrap_or(plot.left), strip.middle().1), at(estimate.0)], stem);
                }
                series.estimate(canvas, *estimate, at);
                canvas.text(text, (area.right, strip.middle().1), Align::Right, font, Paint::Ink);
            }
        })
    })
}
