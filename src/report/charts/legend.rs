//! A legend in columns. It goes below a plot, where it covers no data.

use plotters::chart::SeriesLabelPosition;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::area::{Area, Drawn, Layout, whole};
use super::axis::Axis;
use super::font::Font;
use super::frame::{Form, Frame};
use super::plot::{Element, Gutters, Plot};
use super::series::{Look, Sample, Series};
use super::style::INK;

/// Plotters sets the entries of a legend this many ems apart.
const ROW: f64 = 1.25;

/// Each entry is a series, and some words to follow its name.
pub(super) fn legend<'a>(frame: &Frame, entries: &[(Series, String)], sample: Sample) -> Form<'a> {
    let (font, names) = (frame.font, Vec::from_iter(entries.iter().map(|(series, _)| series.name)));
    let indent = sample.width(font) + 0.4 * font.size;
    let entry = |(series, remark): &(Series, String)| {
        let (font, room) = (series.look.font(font), frame.width - indent);
        // A remark is left out where it would push out some of the name.
        let whole = format!("{}{remark}", series.name);
        (
            series.look,
            if font.width(&whole) <= room { whole } else { font.wrap_name(series.name, &names, room, 1).concat() },
        )
    };
    let entries: Vec<(Look, String)> = entries.iter().map(entry).collect();
    let gap = 1.5 * font.size;
    let width_of = move |column: &[(Look, String)]| {
        indent + column.iter().map(|(look, label)| look.font(font).width(label)).fold(0.0, f64::max)
    };
    let width_with = |rows: usize| entries.chunks(rows).map(|column| width_of(column) + gap).sum::<f64>() - gap;
    let rows = (1..entries.len()).find(|&rows| width_with(rows) <= frame.width).unwrap_or(entries.len().max(1));
    let (width, height) = (width_with(rows), rows as f64 * ROW * font.size);
    Form::new(height, height, move |mut area| {
        area.cut_left((area.width() - width) / 2.0);
        for entries in entries.chunks(rows) {
            let mut column = area.cut_left(width_of(entries) + gap);
            // One of plotters' legends has a single column and a single font, so ours is made of several.
            for alike in entries.chunk_by(|a, b| a.0.is_highlighted == b.0.is_highlighted) {
                draw_entries(&column.cut_top(alike.len() as f64 * ROW * font.size), alike, font, sample)?;
            }
        }
        Ok(())
    })
}

/// The same with names alone.
pub(super) fn legend_of_names<'a>(frame: &Frame, all: &[Series], sample: Sample) -> Form<'a> {
    legend(frame, &Vec::from_iter(all.iter().map(|&series| (series, String::new()))), sample)
}

fn draw_entries(area: &Area, entries: &[(Look, String)], font: Font, sample: Sample) -> Drawn {
    let no_axis = Axis::bare(0.0..1.0);
    let mut chart = Plot::new(area, font, (&no_axis, &no_axis), Gutters::default())?.chart;
    for &(look, ref label) in entries {
        chart.draw_series(Vec::<Element>::new())?.label(label).legend(move |at| look.sample(at, sample, font));
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::Coordinate(0, whole(0.2 * font.size)))
        .margin(0)
        .legend_area_size(whole(sample.width(font) + 0.4 * font.size))
        .label_font(entries[0].0.font(font).style(INK, HPos::Left).pos(Pos::new(HPos::Left, VPos::Top)))
        .draw()
}
