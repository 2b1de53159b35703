//! A table whose cells are shaded by their values: the compact form of most charts.

use std::ops::Range;

use plotters::style::RGBColor;
use plotters::style::text_anchor::HPos;

use super::area::Drawn;
use super::axis::Axis;
use super::form::Form;
use super::frame::Frame;
use super::plot::{Gutters, Plot};
use super::rows::{Bullet, Rows};
use super::series::Series;
use super::style::{ON_DARK, ON_LIGHT};
use crate::report::charts::backend::Font;

/// The ems that a column takes beyond its text.
const PADDING: f64 = 0.6;

pub struct Cell {
    pub text: String,
    /// From -1, deep orange, through 0, nearly white, to 1, deep blue.
    pub shade: f64,
}

pub struct HeatTable {
    /// What the columns and cells are, in about 80 characters.
    pub caption: String,
    pub headers: Vec<String>,
    /// A row for each entrant.
    pub cells: Vec<Vec<Option<Cell>>>,
}

impl HeatTable {
    /// The forms of a table, with the names on ever fewer lines. `table` makes it with a level of detail from 1 to
    /// `most`, such as its number of columns, and each form has the most that fits.
    pub fn forms<'a>(frame: &Frame, all: &[Series<'a>], most: usize, table: &dyn Fn(usize) -> Self) -> [Form<'a>; 3] {
        Rows::each(frame, all, Bullet::None).map(|rows| {
            let fitting = (2..=most).rev().map(table).find(|table| table.fits(frame, &rows));
            fitting.unwrap_or_else(|| table(1)).form(frame, rows)
        })
    }

    /// Whether all of its text fits beside the names.
    pub fn fits(&self, frame: &Frame, rows: &Rows) -> bool {
        self.needs(frame.font).iter().sum::<f64>() <= frame.width - rows.width
    }

    /// Where the width falls short, headers are shortened and then thinned out, and cells keep only their shade.
    pub fn form<'a>(self, frame: &Frame, rows: Rows<'a>) -> Form<'a> {
        let (font, room, count) = (frame.font, frame.width - rows.width, self.headers.len() as f64);
        let needs = self.needs(font);
        // The columns are equally wide, unless the text fits only if they are not.
        let spare = (room - needs.iter().sum::<f64>()) / count;
        let is_uneven = spare >= 0.0 && needs.iter().any(|&need| need > room / count);
        let widths = Vec::from_iter(needs.iter().map(|need| if is_uneven { need + spare } else { room / count }));
        let names: Vec<&str> = self.headers.iter().map(String::as_str).collect();
        let header = |(name, width): (&&str, &f64)| {
            font.wrap_name(name, &names, (width - PADDING * font.size).max(3.4 * font.size), rows.most_lines)
        };
        let headers: Vec<Vec<String>> = names.iter().zip(&widths).map(header).collect();
        let header_height = (headers.iter().map(Vec::len).max().unwrap_or(0) as f64 + 0.2) * font.line();
        // The last header is always shown, and may be wider than its column.
        let overhang =
            headers.last().zip(widths.last()).map_or(0.0, |(lines, width)| (font.widest(lines) - width) / 2.0);
        let gutters = Gutters { above: header_height, right: overhang.max(0.0), ..Gutters::default() };
        let (columns, axis) = columns(&headers, &widths, font);
        let draw_row = move |plot: &mut Plot, row: usize, stretch: Range<f64>| {
            let mut cells = columns.iter().zip(&self.cells[row]);
            cells.try_for_each(|(column, cell)| cell.as_ref().map_or(Ok(()), |cell| cell.draw(plot, column, &stretch)))
        };
        let caption = frame.remark(&self.caption, rows.most_lines + 1, HPos::Left);
        Form { is_a_table: true, ..caption.above(rows.form(axis, gutters, Box::new(draw_row)), 0.3 * font.line()) }
    }

    /// The width of each column's text.
    fn needs(&self, font: Font) -> Vec<f64> {
        let texts = |column: usize| self.cells.iter().filter_map(move |row| Some(&row.get(column)?.as_ref()?.text));
        let need = |(column, header): (usize, &String)| {
            font.widest(texts(column)).max(font.width(header)) + PADDING * font.size
        };
        self.headers.iter().enumerate().map(need).collect()
    }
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
    // Over columns too narrow for their cells' text, close numbers would read as one.
    let spacing = if widths.iter().all(|&width| width >= 1.3 * font.size) { 0.17 } else { 0.6 };
    (columns, Axis { has_grid: false, spacing, ..Axis::labelled("", 0.0..end, ticks) })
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
        if !self.text.is_empty() && font.width(&self.text) + 0.12 * font.size <= width {
            plot.label(&self.text, (x, y), [0.0; 2], font.style(ink, HPos::Center))
        } else if self.shade < 0.0 {
            // In grey, nothing else tells orange from blue.
            plot.rectangle(centred(0.4 * width, 0.1 * font.size), ink)
        } else {
            Ok(())
        }
    }
}
