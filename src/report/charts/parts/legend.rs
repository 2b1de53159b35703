//! A legend in columns. It goes below a plot, where it covers no data.

use plotters::chart::SeriesLabelPosition;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::area::{Area, Drawn, Layout, whole};
use super::axis::Axis;
use super::form::{Form, Heights};
use super::frame::Frame;
use super::plot::{Element, Gutters, Plot};
use super::series::{Sample, Series};
use super::style::INK;
use crate::report::charts::backend::Font;

/// Plotters sets the entries of a legend this many ems apart.
const ROW: f64 = 1.25;

/// A series, and its label.
type Entry<'a> = (Series<'a>, String);

impl<'a> Form<'a> {
    /// Adds a legend of `all` below. Each name is followed by its remark, if there are `remarks`.
    pub fn with_legend(self, frame: &Frame, all: &[Series<'a>], remarks: &[String], sample: Sample) -> Self {
        let (font, indent) = (frame.font, sample.width(frame.font) + 0.4 * frame.font.size);
        let entry = |(index, &series): (usize, &Series<'a>)| {
            // A remark is left out where it would push out some of the name.
            let long = remarks.get(index).map(|remark| format!("{} ({remark})", series.name));
            let long = long.filter(|label| series.font(font).width(label) <= frame.width - indent);
            (series, long.unwrap_or_else(|| series.name_in_lines(all, font, frame.width - indent, 1).concat()))
        };
        let (entries, gap) = (Vec::from_iter(all.iter().enumerate().map(entry)), 1.5 * font.size);
        let width_of = move |column: &[Entry]| {
            indent + column.iter().map(|(series, label)| series.font(font).width(label)).fold(0.0, f64::max) + gap
        };
        let width_with = |rows: usize| entries.chunks(rows).map(width_of).sum::<f64>() - gap;
        let rows = (1..entries.len()).find(|&rows| width_with(rows) <= frame.width).unwrap_or(entries.len().max(1));
        let (width, height) = (width_with(rows), rows as f64 * ROW * font.size);
        let legend = Form::new(Heights::default().plus(height), move |mut area| {
            area.cut_left((area.width() - width) / 2.0);
            for entries in entries.chunks(rows) {
                let mut column = area.cut_left(width_of(entries));
                // One of plotters' legends has a single column and a single font, so ours is made of several.
                for alike in entries.chunk_by(|a, b| a.0.is_highlighted == b.0.is_highlighted) {
                    draw_entries(&column.cut_top(alike.len() as f64 * ROW * font.size), alike, font, sample)?;
                }
            }
            Ok(())
        });
        self.above(legend, 0.5 * font.size)
    }
}

fn draw_entries(area: &Area, entries: &[Entry], font: Font, sample: Sample) -> Drawn {
    let no_axis = Axis::bare(0.0..1.0);
    let mut chart = Plot::new(area, font, &no_axis, &no_axis, Gutters::default())?.chart;
    for (series, label) in entries {
        // Plotters keeps the closure, which therefore cannot borrow the name.
        let series = Series { name: "", ..*series };
        chart.draw_series(Vec::<Element>::new())?.label(label).legend(move |at| series.sample(at, sample, font));
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::Coordinate(0, whole(0.2 * font.size)))
        .margin(0)
        .legend_area_size(whole(sample.width(font) + 0.4 * font.size))
        .label_font(entries[0].0.font(font).style(INK, HPos::Left).pos(Pos::new(HPos::Left, VPos::Top)))
        .draw()
}
