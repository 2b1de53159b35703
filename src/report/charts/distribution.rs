//! The guess-count distributions side by side, with every count written out: as bars for a few entrants, and as a table.

use std::ops::RangeInclusive;

use super::Subject;
use super::canvas::{Align, Area, Canvas, Paint};
use super::frame::{Design, Form, Frame};
use super::heat_table::{Cell, HeatTable};
use super::rows::{Bullet, Rows};
use super::series::Series;
use crate::report::histogram::{Bars, Histogram, LOST, per_trial};

/// The lengths of game that one column of the table gathers.
type Bin = RangeInclusive<usize>;

pub(super) fn design<'a>(subject: &Subject<'a>, frame: &Frame) -> Option<Design<'a>> {
    let tables = Rows::each(frame, &subject.series(), Bullet::None).map(|rows| {
        let longest = subject.longest_game();
        let width = longest.div_ceil(40);
        let mut bins: Vec<Bin> = (1..=longest).step_by(width).map(|first| first..=first + width - 1).collect();
        while bins.len() > 1 && !table(subject, &bins, frame).fits(frame, &rows) {
            merge_the_rarest(subject, &mut bins);
        }
        table(subject, &bins, frame).form(frame, rows)
    });
    let forms = panels(subject, frame).into_iter().chain(tables).collect();
    Some(Design { description: format!("Secrets by number of guesses: {}", subject.heading()), forms })
}

/// The length of a count's bar, or the depth of its shade, from 0 to 1.
fn extent(count: f64, peak: f64, is_log: bool) -> f64 {
    if is_log { libm::log1p(count) / libm::log1p(peak) } else { count / peak }
}

/// Each entrant's games in a bin, and its trials.
fn counts<'a>(subject: &'a Subject, bin: &'a Bin) -> impl Iterator<Item = (u64, u64)> {
    subject.entrants.iter().map(move |(_, outcome, summary)| {
        (outcome.distribution().iter().take(*bin.end()).skip(bin.start() - 1).sum(), summary.trials)
    })
}

fn a_trial((games, trials): (u64, u64)) -> f64 {
    games as f64 / trials as f64
}

/// Joins the two neighbours that hold the fewest games, so that the tails give way first.
fn merge_the_rarest(subject: &Subject, bins: &mut Vec<Bin>) {
    let joined = |index: usize| *bins[index - 1].start()..=*bins[index].end();
    let games = |&index: &usize| counts(subject, &joined(index)).map(a_trial).sum::<f64>();
    if let Some(index) = (1..bins.len()).min_by(|a, b| games(a).total_cmp(&games(b))) {
        bins[index - 1] = joined(index);
        bins.remove(index);
    }
}

fn table(subject: &Subject, bins: &[Bin], frame: &Frame) -> HeatTable {
    let header = |bin: &Bin| match (*bin.start(), subject.longest_game().min(*bin.end())) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}–{last}"),
    };
    let mut columns: Vec<Vec<(u64, u64)>> = bins.iter().map(|bin| counts(subject, bin).collect()).collect();
    let mut headers: Vec<String> = bins.iter().map(header).collect();
    if subject.entrants.iter().any(|(_, _, summary)| summary.unfinished > 0) {
        columns.push(subject.entrants.iter().map(|(_, _, summary)| (summary.unfinished, summary.trials)).collect());
        headers.push(LOST.to_owned());
    }
    let peak = columns.iter().flatten().copied().map(a_trial).fold(1.0, f64::max);
    let cell = |(games, trials): (u64, u64)| {
        let shade = extent(a_trial((games, trials)), peak, frame.log_axis);
        (games > 0).then(|| Cell { text: per_trial(games, trials), shade })
    };
    HeatTable {
        caption: caption(subject, "Columns are guesses, and cells are secrets", frame),
        headers,
        cells: (0..subject.entrants.len())
            .map(|row| columns.iter().map(|column| cell(column[row])).collect())
            .collect(),
    }
}

fn caption(subject: &Subject, opening: &str, frame: &Frame) -> String {
    let limit = subject.contest.rules().limit().map(|limit| format!("; over {limit} is a loss")).unwrap_or_default();
    let prior = if subject.contest.rules().has_prior() { ", whatever their weights" } else { "" };
    format!("{opening}{prior}{}{limit}", if frame.log_axis { " (log scale)" } else { "" })
}

/// A panel of bars for each entrant, if they take no more than two lines.
fn panels<'a>(subject: &Subject<'a>, frame: &Frame) -> Option<Form<'a>> {
    let (font, histogram, all) = (frame.font, Histogram::of(&subject.contest), subject.series());
    let gutter = font.widest(&histogram.labels) + 0.6 * font.size;
    let lines = all.len().div_ceil((((frame.width - gutter) / (10.0 * font.size)) as usize).max(1));
    let (columns, names) = (all.len().div_ceil(lines), Vec::from_iter(all.iter().map(|series| series.name)));
    let (width, is_log) = ((frame.width - gutter) / columns as f64, frame.log_axis);
    let name = |one: &Series| font.bold_if(one.is_highlighted).wrap_name(one.name, &names, width - 0.6 * font.size, 3);
    let names: Vec<Vec<String>> = all.iter().map(name).collect();
    let heading = (names.iter().map(Vec::len).max()? as f64 + 1.7) * font.line();
    let caption = font.wrap(&caption(subject, "Rows are guesses, and bars are secrets", frame), frame.width, 2);
    let height = |row: f64| {
        caption.len() as f64 * font.line()
            + lines as f64 * (heading + row * font.line() * histogram.labels.len() as f64)
    };
    let form = Form::new(height(1.0), height(if lines == 1 { 1.6 } else { 1.15 }), move |canvas, mut area| {
        canvas.caption(&caption, &mut area, font, Paint::Muted);
        let (height, mut entrants) = (area.height() / lines as f64, all.iter().zip(&names).zip(&histogram.entrants));
        for mut line in (0..lines).map(|_| area.cut_top(height)) {
            let mut labels = Area { top: line.top + heading, ..line.cut_left(gutter) }.inset(0.6 * font.size, 0.0);
            let row = labels.height() / histogram.labels.len() as f64;
            histogram
                .labels
                .chunks(1)
                .for_each(|label| canvas.lines(label, labels.cut_top(row), Align::Right, font, Paint::Ink));
            for ((series, name), bars) in entrants.by_ref().take(columns) {
                let mut panel = line.cut_left(width);
                panel.cut_top(heading - (name.len() as f64 + 1.2) * font.line());
                canvas.caption(name, &mut panel, font.bold_if(series.is_highlighted), Paint::Ink);
                let about = if bars.summary.is_estimate() { "≈" } else { "" };
                let mean = if !bars.summary.mean.is_nan() {
                    format!(
                        "{} {about}{:.3}",
                        if bars.outcome.rules().has_prior() { "weighted" } else { "mean" },
                        bars.summary.mean
                    )
                } else {
                    "no mean".to_owned()
                };
                canvas.caption(&[mean], &mut panel, font, Paint::Muted);
                panel.cut_top(0.2 * font.line());
                draw_bars(canvas, panel, &histogram, (*series, bars), is_log);
            }
        }
    });
    (lines <= 2).then_some(form)
}

fn draw_bars(
    canvas: &mut Canvas,
    mut area: Area,
    histogram: &Histogram,
    (series, bars): (Series, &Bars),
    is_log: bool,
) {
    let (font, row) = (canvas.font, area.height() / histogram.labels.len() as f64);
    let texts = histogram.entrants.iter().flat_map(Bars::rows).map(|(_, text)| text);
    let longest = area.width() - font.widest(texts) - 1.1 * font.size;
    canvas.line(&[(area.left, area.top), (area.left, area.bottom)], canvas.hairline(Paint::Muted));
    for (count, text) in bars.rows() {
        // Even a single secret gets a bar that can be seen.
        let length =
            if count > 0.0 { (longest * extent(count, histogram.peak, is_log)).max(0.15 * font.size) } else { 0.0 };
        let bar = area.cut_top(row).cut_left(length).inset(0.0, 0.12 * row);
        canvas.rectangle(bar, series.color);
        canvas.text(&text, (bar.right + 0.3 * font.size, bar.middle().1), Align::Left, font, Paint::Ink);
    }
}
