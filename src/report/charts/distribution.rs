//! How many secrets take each number of guesses: as bars side by side for a few entrants, and as a table.

use std::ops::RangeInclusive;

use plotters::style::FontTransform;
use plotters::style::text_anchor::HPos;

use super::area::Drawn;
use super::axis::Axis;
use super::frame::{Design, Form, Frame};
use super::heat_table::{Cell, HeatTable};
use super::legend::legend;
use super::notes::Notes;
use super::plot::{Plot, plot, usual_heights};
use super::rows::{Bullet, Rows};
use super::series::{Look, Sample, Series};
use super::style::INK;
use super::{MOST_LINES, Subject};
use crate::report::histogram::{Bars, Histogram, LOST, MOST_ROWS, per_trial};
use crate::results::{Outcome, Summary};

/// The share of the room for one number of guesses that its bars fill.
const FILLED: f64 = 0.9;

/// The lengths of game that one column of the table gathers.
type Bin = RangeInclusive<usize>;

pub(super) fn design<'a>(subject: &Subject<'a>, frame: &Frame) -> Option<Design<'a>> {
    let histogram = Histogram::of(&subject.contest, MOST_ROWS);
    // This errs on the narrow side, as the labels of the y axis are not yet known.
    let a_bar =
        FILLED * (frame.width - 5.5 * frame.font.size) / (histogram.labels.len() * subject.entrants.len()) as f64;
    let mut forms = Vec::new();
    if subject.entrants.len() <= MOST_LINES && a_bar >= 0.3 * frame.font.size {
        let has_room_for_counts = a_bar >= 1.17 * frame.font.size;
        let bars = || bars(subject, &histogram, frame, has_room_for_counts.then_some(a_bar));
        if !has_room_for_counts && !frame.is_for_print() {
            forms.extend(tables(subject, frame).map(|table| bars().above(table, frame.font.size)));
        }
        forms.push(bars());
    }
    forms.extend(tables(subject, frame));
    Some(Design { description: description(subject), notes: notes(subject, frame), forms })
}

pub(super) fn description(subject: &Subject) -> String {
    format!("Secrets by number of guesses: {}", subject.heading())
}

pub(super) fn notes(subject: &Subject, frame: &Frame) -> Notes {
    subject.notes(frame).on_counts(subject.contest.outcomes()).on_means(subject.contest.outcomes())
}

/// Such as `mean 4.476`.
pub(super) fn mean_in_words(outcome: &Outcome, summary: &Summary) -> String {
    if summary.mean.is_nan() {
        return "no mean".to_owned();
    }
    let (kind, about) =
        (if outcome.rules().has_prior() { "weighted" } else { "mean" }, if summary.is_estimate() { "≈" } else { "" });
    format!("{kind} {about}{:.3}", summary.mean)
}

/// The bars with their legend. If they are to have their counts above them, `a_bar` gives the width of one.
fn bars<'a>(subject: &Subject<'a>, histogram: &Histogram, frame: &Frame, a_bar: Option<f64>) -> Form<'a> {
    let (font, rules) = (frame.font, subject.contest.rules());
    let entrants = subject.entrants.iter().zip(&histogram.entrants);
    let counts: Vec<(Look, Vec<(f64, String)>)> =
        entrants.map(|(entrant, bars)| (entrant.0.look, bars.rows().collect())).collect();

    let title = rules.limit().map_or("Guesses".to_owned(), |limit| format!("Guesses (over {limit} is a loss)"));
    let ticks = (0..).map(f64::from).zip(histogram.labels.iter().cloned()).collect();
    let mut x = Axis::labelled(title, -0.5..histogram.labels.len() as f64 - 0.5, ticks);
    x.has_grid = false;
    let title = if rules.has_prior() { "Secrets, whatever their weights" } else { "Secrets" };
    let y = if frame.log_axis {
        let positive = histogram.entrants.iter().flat_map(Bars::rows).map(|row| row.0).filter(|&count| count > 0.0);
        Axis::decades(&format!("{title} (log scale)"), positive.fold(1.0, f64::min) / 2.0..1.1 * histogram.peak)
    } else {
        Axis::linear(title, 0.0..1.02 * histogram.peak, 1.0)
    };

    let widest = font.widest(counts.iter().flat_map(|(_, rows)| rows).map(|row| &row.1));
    let (labels, headroom) = match a_bar {
        None => (Counts::None, 0.0),
        Some(width) if widest + 0.2 * font.size <= width => (Counts::Level, 0.6 * font.size),
        Some(_) => (Counts::Upright, (widest - 0.3 * font.size).max(0.0)),
    };
    let (least, natural) = usual_heights(frame);
    let bars = plot(frame, (x, y), (least, 0.85 * natural), Box::new(move |plot| draw_bars(plot, &counts, labels)));
    let entry = |(series, outcome, summary): &(Series<'a>, &Outcome, Summary)| {
        // Without its counts, a bar of one secret looks like one of ten, so the legend says where the tail ends.
        let longest =
            if a_bar.is_none() && summary.max > 0 { format!(", longest {}", summary.max) } else { String::new() };
        (*series, format!(" ({}{longest})", mean_in_words(outcome, summary)))
    };
    let entries = subject.entrants.iter().map(entry);
    Form::blank(headroom).above(bars, 0.0).above(legend(frame, &Vec::from_iter(entries), Sample::Bar), 0.5 * font.size)
}

/// How each bar's count is written above it.
#[derive(Clone, Copy)]
enum Counts {
    None,
    Level,
    Upright,
}

fn draw_bars(plot: &mut Plot, entrants: &[(Look, Vec<(f64, String)>)], labels: Counts) -> Drawn {
    let (font, width, range) = (plot.font, FILLED / entrants.len() as f64, plot.chart.y_range());
    // Even a single secret gets a bar that can be seen. On a log scale it has one already.
    let lowest = if range.start == 0.0 { range.end * 0.13 * font.size / plot.size().1 } else { 0.0 };
    for (place, (look, rows)) in (0..).map(f64::from).zip(entrants) {
        for (group, (count, text)) in (0..).map(f64::from).zip(rows).filter(|(_, row)| row.0 > 0.0) {
            let (middle, top) = (group - FILLED / 2.0 + (place + 0.5) * width, count.max(lowest));
            plot.rectangle([(middle - 0.45 * width, range.start), (middle + 0.45 * width, top)], look.color)?;
            match labels {
                Counts::None => {}
                Counts::Level => {
                    plot.label(text, (middle, top), (0.0, -0.65 * font.size), font.style(INK, HPos::Center))?
                }
                Counts::Upright => {
                    let style = font.style(INK, HPos::Left).transform(FontTransform::Rotate270);
                    plot.label(text, (middle, top), (0.0, -0.25 * font.size), style)?;
                }
            }
        }
    }
    Ok(())
}

/// A row of counts for each entrant.
pub(super) fn tables<'a>(subject: &Subject<'a>, frame: &Frame) -> [Form<'a>; 3] {
    Rows::each(frame, &subject.series(), Bullet::None).map(|rows| {
        let longest = subject.longest_game();
        let width = longest.div_ceil(40);
        let mut bins: Vec<Bin> = (1..=longest).step_by(width).map(|first| first..=first + width - 1).collect();
        while bins.len() > 1 && !table(subject, &bins, frame).fits(frame, &rows) {
            merge_the_rarest(subject, &mut bins);
        }
        table(subject, &bins, frame).form(frame, rows)
    })
}

/// The length of a count's bar, or the depth of its shade, from 0 to 1.
pub(super) fn extent(count: f64, peak: f64, is_log: bool) -> f64 {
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

pub(super) fn caption(subject: &Subject, opening: &str, frame: &Frame) -> String {
    let limit = subject.contest.rules().limit().map(|limit| format!("; over {limit} is a loss")).unwrap_or_default();
    let prior = if subject.contest.rules().has_prior() { ", whatever their weights" } else { "" };
    format!("{opening}{prior}{}{limit}", if frame.log_axis { " (log scale)" } else { "" })
}
