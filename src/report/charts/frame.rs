//! Fits a chart to the size that was asked for.
//!
//! A chart offers several forms, from the richest to the most compact, each with the height that its measured text
//! needs. The first that fits is drawn. Every chart's last form takes one line for each entrant and a few more, whatever
//! the results, so the least size is known before any play. All lengths are in [units](UNITS_A_PIXEL).

use std::cell::RefCell;
use std::rc::Rc;

use plotters::style::RGBColor;

use super::area::{Area, Drawn, Layout, whole};
use super::backend::{Drawing, Exported, Recorder, UNITS_A_PIXEL, UNITS_A_POINT};
use super::font::Font;
use super::notes::Notes;
use super::style::{INK, MUTED, PAPER};
use crate::experiment::{ChartOptions, ChartSize};
use crate::results::MOST_SHOWN;
use crate::support::text::{counted, printable};
use crate::support::{Result, ensure};

/// Where no height is given, a chart still fits a page with its caption: this is 8 inches.
const TALLEST: f64 = 8.0 * 72.0 * UNITS_A_POINT;
/// The lines that a compact form may take besides its rows, and the rows that it may take however few the entrants.
const SPARE_LINES: f64 = 3.8;
const LEAST_ROWS: usize = 5;

pub(super) struct Frame {
    size: ChartSize,
    /// Inside the margins.
    pub width: f64,
    margin: f64,
    pub font: Font,
    heading: Font,
    title: Option<String>,
    pub log_axis: bool,
}

/// One way to draw a chart between its heading and its notes.
pub(super) struct Form<'a> {
    least: f64,
    /// The height that it takes if none is given.
    natural: f64,
    draw: Box<dyn Fn(Area) -> Drawn + 'a>,
    /// Whether it has no markers, so that the notes on them do not apply.
    is_a_table: bool,
}

/// What a chart shows, and its forms.
pub(super) struct Design<'a> {
    pub description: String,
    pub notes: Notes,
    pub forms: Vec<Form<'a>>,
}

/// How much is written around a form.
#[derive(Clone, Copy, PartialEq)]
enum Wording {
    Full,
    /// The heading is small, and long texts are cut.
    Brief,
    /// The same, and the only note is of the entrants that are missing or suspect.
    Least,
}

/// The lines above and below a form.
struct Surround {
    heading: Vec<(Vec<String>, Font, RGBColor)>,
    notes: Vec<String>,
    /// The room that they take with the margins.
    above: f64,
    below: f64,
}

impl Frame {
    pub fn new(options: &ChartOptions) -> Self {
        let size = options.size_or_default();
        let (text, heading, unit, margin) = match (size.is_for_print(), size.width()) {
            (true, ..450.0) => (7.05, 8.5, UNITS_A_POINT, 3.0),
            (true, _) => (8.0, 9.0, UNITS_A_POINT, 3.0),
            (false, ..500.0) => (11.0, 13.0, UNITS_A_PIXEL, 4.0),
            (false, ..750.0) => (12.0, 15.0, UNITS_A_PIXEL, 10.0),
            (false, _) => (13.0, 17.0, UNITS_A_PIXEL, 12.0),
        };
        let [font, heading] = [text, heading].map(|size| Font { size: size * unit, is_bold: false });
        let (width, margin) = (size.width() * UNITS_A_PIXEL, margin * UNITS_A_PIXEL);
        let (title, log_axis) = (options.title.as_deref().map(printable), options.log_axis);
        Self { size, width: width - 2.0 * margin, margin, font, heading, title, log_axis }
    }

    pub fn is_for_print(&self) -> bool {
        self.size.is_for_print()
    }

    /// Whether the chart is a figure with a caption of its author's, and so has no heading.
    pub fn has_a_caption(&self) -> bool {
        self.title.as_deref() == Some("")
    }

    /// Refuses a height that the charts of so many entrants cannot have.
    pub fn check(&self, entrants: usize) -> Result<()> {
        let entrants = entrants.min(MOST_SHOWN);
        let rows = (entrants.max(LEAST_ROWS) as f64 + SPARE_LINES) * self.font.line();
        let around = self.surround(&"m".repeat(1000), &Notes::default(), Wording::Least, true);
        let least = (around.height() + rows) / UNITS_A_PIXEL;
        ensure!(
            self.size.height().is_none_or(|height| height >= least),
            ["size"],
            "the charts of {} cannot be read at {}; make them at least {}, give only a width, or show fewer entrants",
            counted(entrants, "entrant"),
            self.size,
            self.size.with_height(least)
        );
        Ok(())
    }

    /// Below the least size the chart grows, since by now the games are played.
    pub fn draw(&self, design: &Design) -> Exported<Drawing> {
        let given = self.size.height().map(|pixels| pixels * UNITS_A_PIXEL);
        let room = given.unwrap_or(TALLEST);
        let surround =
            |wording, form: &Form| self.surround(&design.description, &design.notes, wording, form.is_a_table);
        let fitting = [Wording::Full, Wording::Brief, Wording::Least].into_iter().find_map(|wording| {
            let mut surrounded = design.forms.iter().map(|form| (surround(wording, form), form));
            surrounded.find(|(around, form)| around.height() + form.least <= room)
        });
        let most_compact = || design.forms.last().map(|form| (surround(Wording::Least, form), form));
        let (around, form) = fitting.or_else(most_compact).ok_or("it has nothing to show")?;
        let natural = ((around.height() + form.natural) / UNITS_A_PIXEL).ceil() * UNITS_A_PIXEL;
        let height = given.unwrap_or(natural.min(room)).max(around.height() + form.least);

        let recorder = Rc::new(RefCell::new(Recorder::new(self.width + 2.0 * self.margin, height)));
        let page = Area::from(&recorder);
        page.fill(&PAPER)?;
        let mut area = page.margin(0, 0, whole(self.margin), whole(self.margin));
        let (mut above, mut below) = (area.cut_top(around.above), area.cut_bottom(around.below));
        above.cut_top(self.margin);
        for (lines, font, color) in &around.heading {
            above.caption(lines, *font, *color)?;
        }
        (form.draw)(area)?;
        below.cut_top(below.height() - self.margin - self.font.height(&around.notes));
        below.caption(&around.notes, self.font, MUTED)?;
        Ok(std::mem::take(&mut recorder.borrow_mut().0))
    }

    /// A title goes above the description, and an empty one leaves both to a caption.
    fn surround(&self, description: &str, notes: &Notes, wording: Wording, is_a_table: bool) -> Surround {
        let is_full = wording == Wording::Full;
        let text = |text: &str, font: Font, most, color| (font.wrap(text, self.width, most), font, color);
        let description = |font, color| text(description, font, if is_full { 4 } else { 2 }, color);
        let heading = match self.title.as_deref() {
            Some("") => Vec::new(),
            Some(title) => {
                vec![text(title, self.heading, if is_full { 3 } else { 1 }, INK), description(self.font, MUTED)]
            }
            None => vec![description(if is_full { self.heading } else { self.font }, INK)],
        };
        let wrapped = |note: &String| self.font.wrap(note, self.width, if is_full { 4 } else { 2 });
        let on_markers = notes.on_markers.iter().filter(|_| !is_a_table);
        let notes: Vec<String> = match wording {
            Wording::Least => wrapped(&notes.missing.join(" ")),
            _ => notes.missing.iter().chain(&notes.others).chain(on_markers).flat_map(wrapped).collect(),
        };
        let with_gaps = |height: f64| self.margin + if height > 0.0 { height + 0.5 * self.font.size } else { 0.0 };
        let above = with_gaps(heading.iter().map(|(lines, font, _)| font.height(lines)).sum());
        Surround { above, below: with_gaps(self.font.height(&notes)), heading, notes }
    }
}

impl Surround {
    fn height(&self) -> f64 {
        self.above + self.below
    }
}

impl<'a> Form<'a> {
    pub fn new(least: f64, natural: f64, draw: impl Fn(Area) -> Drawn + 'a) -> Self {
        Self { least, natural: natural.max(least), draw: Box::new(draw), is_a_table: false }
    }

    pub fn marked_as_a_table(self) -> Self {
        Self { is_a_table: true, ..self }
    }

    pub fn blank(height: f64) -> Self {
        Self::new(height, height, |_| Ok(()))
    }

    /// The two in one, this above `lower`. Room to spare is shared as they would like it.
    pub fn above(self, lower: Self, gap: f64) -> Self {
        let (least, natural) = (self.least + gap + lower.least, self.natural + gap + lower.natural);
        Self::new(least, natural, move |mut area| {
            let share = (self.natural - self.least) / (natural - least).max(1e-9);
            (self.draw)(area.cut_top(self.least + (area.height() - least) * share))?;
            area.cut_top(gap);
            (lower.draw)(area)
        })
    }
}
