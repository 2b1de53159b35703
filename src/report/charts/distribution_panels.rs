//! The distributions with a panel of bars for each entrant, which has room for every count at any width.

use plotters::style::text_anchor::HPos;

use super::Subject;
use super::area::{Area, Drawn, Layout};
use super::axis::Axis;
use super::distribution::{caption, description, extent, mean_in_words, notes, tables};
use super::font::Font;
use super::frame::{Design, Form, Frame};
use super::plot::{Gutters, Plot};
use super::series::{Look, Series};
use super::style::{INK, MUTED};
use crate::report::histogram::{Bars, Histogram, MOST_ROWS};

pub(super) fn design<'a>(subject: &Subject<'a>, frame: &Frame) -> Option<Design<'a>> {
    let forms = panels(subject, frame).into_iter().chain(tables(subject, frame)).collect();
    Some(Design { description: description(subject), notes: notes(subject, frame), forms })
}

/// The panels, if they take no more than two lines.
fn panels<'a>(subject: &Subject<'a>, frame: &Frame) -> Option<Form<'a>> {
    let (font, histogram, all) = (frame.font, Histogram::of(&subject.contest, MOST_ROWS), subject.series());
    let gutter = font.widest(&histogram.labels) + 0.6 * font.size;
    let lines = all.len().div_ceil((((frame.width - gutter) / (10.0 * font.size)) as usize).max(1));
    let (columns, names) = (all.len().div_ceil(lines), Vec::from_iter(all.iter().map(|series| series.name)));
    let (width, is_log) = ((frame.width - gutter) / columns as f64, frame.log_axis);
    let name = |one: &Series| one.look.font(font).wrap_name(one.name, &names, width - 0.6 * font.size, 3);
    let names: Vec<Vec<String>> = all.iter().map(name).collect();
    let heading = (names.iter().map(Vec::len).max()? as f64 + 1.7) * font.line();
    let caption = font.wrap(&caption(subject, "Rows are guesses, and bars are secrets", frame), frame.width, 2);
    let height =
        |row: f64| font.height(&caption) + lines as f64 * (heading + row * font.line() * histogram.labels.len() as f64);
    let form = Form::new(height(1.0), height(if lines == 1 { 1.6 } else { 1.15 }), move |mut area| {
        area.caption(&caption, font, MUTED)?;
        let (height, mut entrants) = (area.height() / lines as f64, all.iter().zip(&names).zip(&histogram.entrants));
        for mut line in (0..lines).map(|_| area.cut_top(height)) {
            for (column, ((series, name), bars)) in entrants.by_ref().take(columns).enumerate() {
                let left = if column == 0 { gutter } else { 0.0 };
                let mut panel = line.cut_left(left + width);
                let mut above = panel.cut_top(heading);
                above.cut_left(left);
                above.cut_top(heading - font.height(name) - 1.2 * font.line());
                above.caption(name, series.look.font(font), INK)?;
                above.caption(&[mean_in_words(bars.outcome, &bars.summary)], font, MUTED)?;
                draw_bars(&panel, left, font, &histogram, (series.look, bars), is_log)?;
            }
        }
        Ok(())
    });
    (lines <= 2).then_some(form)
}

/// `left` is the room for the numbers of guesses, which only the first panel of a line has.
fn draw_bars(
    area: &Area,
    left: f64,
    font: Font,
    histogram: &Histogram,
    (look, bars): (Look, &Bars),
    is_log: bool,
) -> Drawn {
    let texts = histogram.entrants.iter().flat_map(Bars::rows).map(|(_, text)| text);
    let right = font.widest(texts) + 1.1 * font.size;
    let ticks = (0..).map(f64::from).zip(histogram.labels.iter().cloned()).collect();
    let mut y = Axis::labelled("", histogram.labels.len() as f64 - 0.5..-0.5, ticks);
    (y.has_grid, y.spacing) = (false, 0.0);
    let mut plot = Plot::new(area, font, (&Axis::bare(0.0..1.0), &y), Gutters { left, right, ..Gutters::default() })?;
    plot.upright_line(0.0, font.hairline(MUTED))?;
    // Even a single secret gets a bar that can be seen.
    let shortest = 0.15 * font.size / plot.size().0;
    for (row, (count, text)) in (0..).map(f64::from).zip(bars.rows()) {
        let length = if count > 0.0 { extent(count, histogram.peak, is_log).max(shortest) } else { 0.0 };
        plot.rectangle([(0.0, row - 0.38), (length, row + 0.38)], look.color)?;
        plot.label(&text, (length, row), (0.3 * font.size, 0.0), font.style(INK, HPos::Left))?;
    }
    Ok(())
}
