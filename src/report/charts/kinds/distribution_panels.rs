//! The distributions with a panel of bars for each entrant, which has room for every count at any width.

use plotters::style::text_anchor::HPos;

use super::distribution::{caption, extent, in_forms, mean_in_words, tables};
use super::subject::Subject;
use crate::report::charts::parts::style::{INK, MUTED};
use crate::report::charts::parts::{Axis, Frame, Gutters, Heights, Panels, Picture, Plot};
use crate::report::histogram::{Count, Histogram, MOST_BINS, peak};

pub(super) fn draw(subject: &Subject, frame: &Frame) -> Picture {
    let (font, histogram) = (frame.font, Histogram::of(&subject.contest, MOST_BINS));
    let (labels, counts) = (histogram.labels(), histogram.counts());
    let draw_bars = |plot: &mut Plot, entrant: usize| {
        plot.upright_line(0.0, font.hairline(MUTED))?;
        // Even a single secret gets a bar that can be seen.
        let shortest = 0.15 / plot.ems()[0];
        for (bin, Count { games, text }) in (0..).map(f64::from).zip(&counts[entrant]) {
            let length = if *games > 0.0 { extent(*games, peak(&counts), frame).max(shortest) } else { 0.0 };
            plot.rectangle([(0.0, bin - 0.38), (length, bin + 0.38)], subject.series[entrant].color)?;
            plot.label(text, (length, bin), [0.3, 0.0], font.style(INK, HPos::Left))?;
        }
        Ok(())
    };
    let (rows, left) = (labels.len() as f64, font.widest(&labels) + 0.6 * font.size);
    let right = font.widest(counts.iter().flatten().map(|count| &count.text)) + 0.4 * font.size;
    let panels = Panels {
        all: &subject.series,
        most_lines: 3,
        remarks: subject.entrants.iter().map(mean_in_words).collect(),
        x: Axis::bare(0.0..1.0),
        y: Axis { range: rows - 0.5..-0.5, spacing: 0.0, ..Axis::of_categories("", labels) },
        gutters: Gutters { left, right, ..Gutters::default() },
    };
    let (lines, least) = (panels.lines(frame), rows * font.line());
    let heights = Heights { least, natural: least * if lines == 1 { 1.6 } else { 1.15 } };
    let caption = frame.remark(&caption(subject, "Rows are guesses, and bars are secrets", frame), 2, HPos::Left);
    // Panels that are far apart cannot be compared, so more than two lines of them give way to the table.
    let panels = (lines <= 2).then(|| caption.above(panels.form(frame, heights, draw_bars), 0.0));
    in_forms(subject, frame, &Vec::from_iter(panels.into_iter().chain(tables(subject, frame))))
}
