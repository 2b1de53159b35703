//! A table whose cells are shaded by their values: the compact form of most charts.

use std::ops::Range;

use plotters::style::RGBColor;
use plotters::style::text_anchor::HPos;

use super::area::{Drawn, Layout};
use super::axis::Axis;
use super::font::Font;
use super::frame::{Form, Frame};
use super::plot::{Gutters, Plot};
use super::rows::Rows;
use super::style::{MUTED, ON_DARK, ON_LIGHT};

#[derive(Clone)]
pub(super) struct Cell {
    pub text: String,
    /// From -1, deep orange, through 0, nearly white, to 1, deep blue.
    pub shade: f64,
}

#[derive(Clone)]
pub(super) struct HeatTable {
    /// What the columns and cells are, in about 80 characters.
    pub caption: String,
    pub headers: Vec<String>,
    /// A row for each entrant.
    pub cells: Vec<Vec<Option<Cell>>>,
}

impl HeatTable {
    /// Whether all of its text fits beside the names.
    pub fn fits(&self, frame: &Frame, rows: &Rows) -> bool {
        self.needs(frame.font).iter().sum::<f64>() <= frame.width - rows.width
    }

    /// Where the width falls short, headers are shortened and then thinned out, and cells keep only their shade.
    pub fn form<'a>(&self, frame: &Frame, rows: Rows) -> Form<'a> {
        let (font, room, count) = (frame.font, frame.width - rows.width, self.headers.len() as f64);
        let needs = self.needs(font);
        let widths: Vec<f64> = match (room - needs.iter().sum::<f64>()) / count {
            spare if spare >= 0.0 && needs.iter().any(|&need| need > room / count) => {
                needs.iter().map(|need| need + spare).collect()
            }
            _ => vec![room / count; needs.len()],
        };
        let names: Vec<&str> = self.headers.iter().map(String::as_str).collect();
        let header = |(name, width): (&&str, &f64)| {
            font.wrap_name(name, &names, (width - padding(font)).max(3.4 * font.size), rows.most_lines)
        };
        let headers: Vec<Vec<String>> = names.iter().zip(&widths).map(header).collect();
        let header_height = (headers.iter().map(Vec::len).max().unwrap_or(0) as f64 + 0.2) * font.line();
        // The last header is always shown, and may be wider than its column.
        let overhang =
            headers.last().zip(widths.last()).map_or(0.0, |(lines, width)| (font.widest(lines) - width) / 2.0);
        let gutters = Gutters { above: header_height, right: overhang.max(0.0), ..Gutters::default() };
        let (columns, axis) = columns(&headers, &widths, font);
        let caption = font.wrap(&self.caption, frame.width, rows.most_lines + 1);
        let (above, cells) = (font.height(&caption) + 0.3 * font.line() + header_height, self.cells.clone());
        Form::new(above + rows.least(), above + rows.natural(), move |mut area| {
            area.caption(&caption, font, MUTED)?;
            area.cut_top(0.3 * font.line());
            let (mut plot, stretches) = rows.plot(&area, &axis, gutters)?;
            for (row, cells) in stretches.iter().zip(&cells) {
                for (column, cell) in columns.iter().zip(cells) {
                    cell.iter().try_for_each(|cell| cell.draw(&mut plot, column, row))?;
                }
            }
            Ok(())
        })
        .marked_as_a_table()
    }

    /// The width of each column's text.
    fn needs(&self, font: Font) -> Vec<f64> {
        let texts = |column: usize| self.cells.iter().filter_map(move |row| Some(&row.get(column)?.as_ref()?.text));
        let need =
            |(column, header): (usize, &String)| font.widest(texts(column)).max(font.width(header)) + padding(font);
        self.headers.iter().enumerate().map(need).collect()
    }
}

fn padding(font: Font) -> f64 {
    0.6 * font.size
}

/// Each column's stretch of the x axis, and that axis. Of headers that would touch, the earlier one stays; but the last
/// always does.
fn columns(headers: &[Vec<String>], widths: &[f64], font: Font) -> (Vec<Range<f64>>, Axis) {
    let (mut columns, mut ticks, mut end) = (Vec::new(), Vec::new(), 0.0);
    for (lines, width) in headers.iter().zip(widths) {
        columns.push(end..end + width);
        ticks.push((end + width / 2.0, lines.join("\n")));
        end += width;
    }
    ticks.rotate_right(usize::from(!headers.is_empty()));
    let mut axis = Axis::labelled("", 0.0..end, ticks);
    axis.has_grid = false;
    // Over columns too narrow for their cells' text, close numbers would read as one.
    axis.spacing = if widths.iter().all(|&width| width >= 1.3 * font.size) { 0.17 } else { 0.6 };
    (columns, axis)
}

impl Cell {
    fn draw(&self, plot: &mut Plot, column: &Range<f64>, row: &Range<f64>) -> Drawn {
        const PALE: [f64; 3] = [243.0, 245.0, 247.0];
        let (font, depth, width) = (plot.font, self.shade.abs().min(1.0), column.end - column.start);
        let deep = if self.shade < 0.0 { [222.0, 115.0, 10.0] } else { [10.0, 78.0, 150.0] };
        let [red, green, blue] =
            [0, 1, 2].map(|channel| (PALE[channel] + (deep[channel] - PALE[channel]) * depth) as u8);
        let (x, y) = (column.start.midpoint(column.end), row.start.midpoint(row.end));
        let centred =
            |width: f64, height: f64| [(x - width / 2.0, y - height / 2.0), (x + width / 2.0, y + height / 2.0)];
        let seam = 0.08 * font.size;
        plot.rectangle(centred(width - seam.min(width / 4.0), row.end - row.start - seam), RGBColor(red, green, blue))?;
        let ink = if self.shade > 0.68 { ON_DARK } else { ON_LIGHT };
        if font.width(&self.text) + 0.12 * font.size <= width {
            plot.label(&self.text, (x, y), (0.0, 0.0), font.style(ink, HPos::Center))
        } else if self.shade < 0.0 {
            // In grey, nothing else tells orange from blue.
            plot.rectangle(centred(0.4 * width, 0.1 * font.size), ink)
        } else {
            Ok(())
        }
    }
}
