//! One figure of every entrant across the rule sets of a run, and the forms that can show it.

use super::axis::{Axis, padded};
use super::canvas::{Align, Area, Canvas, Paint};
use super::frame::{Form, Frame};
use super::heat_table::{Cell, HeatTable};
use super::plot::{Plot, plot, usual_heights};
use super::series::{Estimate, Series, back_to_front};
use crate::game::Rules;
use crate::report::sweep_table::short_names;
use crate::results::{Contest, Outcome, Results, Summary};

/// An entrant's figure under each rule set that it finished.
type Curve<'a> = (Series<'a>, Vec<Option<Estimate>>);

#[derive(Clone)]
pub(super) struct Across<'a> {
    rule_sets: Vec<&'a Rules>,
    /// The best first.
    curves: Vec<Curve<'a>>,
}

impl<'a> Across<'a> {
    /// `figure` gives that of an entrant that finished a contest.
    pub fn of(results: &'a Results, figure: impl Fn(&Contest, &Outcome, Summary) -> Option<Estimate>) -> Option<Self> {
        let all = results.series();
        let curve = |name: &str| {
            let under = |contest: Contest| {
                let outcome = contest.outcomes().iter().find(|outcome| outcome.name() == name)?;
                figure(&contest, outcome, outcome.summary().filter(|summary| summary.max > 0)?)
                    .filter(|(value, _)| !value.is_nan())
            };
            let figures: Vec<_> = results.contests().map(under).collect();
            figures.iter().any(Option::is_some).then_some((*all.iter().find(|series| series.name == name)?, figures))
        };
        let curves: Vec<Curve> = results.leading_overall().into_iter().filter_map(curve).collect();
        let across = Self { rule_sets: results.contests().map(|contest| contest.rules()).collect(), curves };
        (across.rule_sets.len() > 1 && across.estimates().next().is_some()).then_some(across)
    }

    pub fn series(&self) -> Vec<Series<'a>> {
        self.curves.iter().map(|curve| curve.0).collect()
    }

    pub fn estimates(&self) -> impl Iterator<Item = &Estimate> + Clone {
        self.curves.iter().flat_map(|curve| curve.1.iter().flatten())
    }

    /// Rule sets that differ in more than size lie on no common scale.
    pub fn is_by_size(&self) -> bool {
        let options_of = |rules: &Rules| rules.to_string().split_once(':').map(|(_, options)| options.to_owned());
        self.rule_sets.iter().all(|rules| options_of(rules) == options_of(self.rule_sets[0]) && rules.words().is_none())
    }

    pub fn table(&self, caption: String, cell: impl Fn(f64) -> Cell) -> HeatTable {
        let marked = |(value, interval): Estimate| {
            let cell = cell(value);
            if interval.is_some() { Cell { text: format!("≈{}", cell.text), ..cell } } else { cell }
        };
        let row = |curve: &Curve| curve.1.iter().map(|figure| figure.map(marked)).collect();
        HeatTable { caption, headers: short_names(&self.rule_sets), cells: self.curves.iter().map(row).collect() }
    }

    /// All the entrants in one plot: as lines along the boards' sizes, or else in a row for each rule set.
    pub fn together(&self, frame: &Frame, values: Axis) -> Form<'a> {
        let across = self.clone();
        if self.is_by_size() {
            return plot(frame, (self.sizes(), values), usual_heights(frame), move |canvas, plot| {
                back_to_front(&across.curves, |curve| curve.0)
                    .into_iter()
                    .for_each(|curve| across.draw_curve(canvas, plot, curve));
            });
        }
        let (font, names) = (frame.font, short_names(&self.rule_sets));
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let label = |name: &&str| font.wrap_name(name, &names, 0.35 * frame.width, 1).concat();
        let rows = Axis::of_rows(names.iter().map(label).collect());
        let lines = |a_lane: f64| names.len() as f64 * (0.8 + a_lane * self.curves.len() as f64).max(1.2);
        plot(frame, (values, rows), (lines(0.2), lines(0.4) * font.line()), move |canvas, plot| {
            for (lane, (series, figures)) in across.curves.iter().enumerate() {
                // Within its row a point's height means nothing, so each entrant has a lane.
                let shift = 0.7 * ((lane as f64 + 0.5) / across.curves.len() as f64 - 0.5);
                for (row, figure) in (0..).map(f64::from).zip(figures) {
                    figure
                        .iter()
                        .for_each(|&figure| series.estimate(canvas, figure, |value| plot.at((value, row + shift))));
                }
            }
        })
    }

    /// A small plot for each entrant, with the others faint behind it.
    pub fn apart(&self, frame: &Frame, y: Axis) -> Form<'a> {
        let (across, x, font, count) = (self.clone(), self.sizes(), frame.font, self.curves.len());
        let (gutter, gap) = (y.label_width(font), 0.8 * font.size);
        let lines = count.div_ceil((((frame.width - gutter + gap) / (9.5 * font.size)) as usize).max(1));
        let (columns, all) = (count.div_ceil(lines), Vec::from_iter(self.curves.iter().map(|curve| curve.0.name)));
        let width = (frame.width - gutter + gap) / columns as f64 - gap;
        let name = |(one, _): &Curve| font.bold_if(one.is_highlighted).wrap_name(one.name, &all, width, 2);
        let names: Vec<Vec<String>> = self.curves.iter().map(name).collect();
        let heading_of =
            move |names: &[Vec<String>]| (names.iter().map(Vec::len).max().unwrap_or(0) as f64 + 0.7) * font.line();
        let (above, below) = (font.wrap(&y.title, frame.width, 3), font.wrap(&x.title, frame.width, 2));
        let headings: f64 = names.chunks(columns).map(heading_of).sum();
        let around =
            (above.len() + below.len()) as f64 * font.line() + headings + lines as f64 * Axis::label_height(font);
        let height = |a_plot: f64| around + lines as f64 * a_plot;
        Form::new(height(3.2 * font.line()), height((0.8 * width).min(8.0 * font.line())), move |canvas, mut area| {
            let height = (area.height() - around) / lines as f64;
            canvas.caption(&above, &mut area, font, Paint::Muted);
            canvas.lines(&below, area.cut_bottom(below.len() as f64 * font.line()), Align::Center, font, Paint::Muted);
            area.cut_left(gutter);
            for (curves, names) in across.curves.chunks(columns).zip(names.chunks(columns)) {
                let mut line = area.cut_top(heading_of(names) + height);
                area.cut_top(Axis::label_height(font));
                for (column, (curve, name)) in curves.iter().zip(names).enumerate() {
                    let mut panel = line.cut_left(width);
                    line.cut_left(gap);
                    let plot = Plot { area: panel.cut_bottom(height), x: &x, y: &y };
                    panel.cut_bottom(0.3 * font.line());
                    let heading = panel.cut_bottom(name.len() as f64 * font.line());
                    canvas.lines(name, heading, Align::Left, font.bold_if(curve.0.is_highlighted), Paint::Ink);
                    across.draw_panel(canvas, &plot, curve, column == 0);
                }
            }
        })
    }

    fn draw_panel(&self, canvas: &mut Canvas, plot: &Plot, curve: &Curve, has_labels: bool) {
        let Area { left, right, .. } = plot.area;
        if curve.0.is_highlighted {
            canvas.rectangle(plot.area, Paint::Band);
        }
        plot.y.draw_left(canvas, plot.area, has_labels);
        plot.x.draw_below(canvas, plot.area, Some(left..right));
        for stretch in self.curves.iter().flat_map(|other| self.stretches(other)) {
            let points: Vec<_> = stretch.iter().map(|&(secrets, (value, _))| plot.at((secrets, value))).collect();
            canvas.line(&points, canvas.hairline(Paint::Faint));
        }
        self.draw_curve(canvas, plot, curve);
    }

    fn draw_curve(&self, canvas: &mut Canvas, plot: &Plot, curve: &Curve) {
        for stretch in self.stretches(curve) {
            curve
                .0
                .line(canvas, &Vec::from_iter(stretch.iter().map(|&(secrets, (value, _))| plot.at((secrets, value)))));
            stretch
                .into_iter()
                .for_each(|(secrets, figure)| curve.0.estimate(canvas, figure, |value| plot.at((secrets, value))));
        }
    }

    /// A curve's points by their boards' secrets. A line joins only boards that differ in one way.
    fn stretches(&self, (_, figures): &Curve) -> Vec<Vec<(f64, Estimate)>> {
        let pegs_vary_alone = self.rule_sets.iter().all(|rules| rules.colors() == self.rule_sets[0].colors());
        let mut points: Vec<_> =
            self.rule_sets.iter().zip(figures).filter_map(|(rules, figure)| Some((rules, (*figure)?))).collect();
        points.sort_by_key(|(rules, _)| (rules.pegs(), rules.colors()));
        let stretches = points.chunk_by(|a, b| pegs_vary_alone || a.0.pegs() == b.0.pegs());
        stretches
            .map(|points| points.iter().map(|(rules, figure)| (rules.secret_count() as f64, *figure)).collect())
            .collect()
    }

    /// Boards by their number of secrets. The two ends are named first.
    fn sizes(&self) -> Axis {
        let board = |rules: &&Rules| (rules.secret_count() as f64, format!("{}x{}", rules.pegs(), rules.colors()));
        let mut boards: Vec<(f64, String)> = self.rule_sets.iter().map(board).collect();
        boards.sort_by(|a, b| a.0.total_cmp(&b.0));
        boards.rotate_right(1);
        let powers = padded(boards.iter().map(|board| libm::log10(board.0)), 0.07);
        let (range, ticks) =
            (libm::exp10(powers.start)..libm::exp10(powers.end), boards.into_iter().map(|board| vec![board]));
        Axis::labelled("Board, by its secrets (log scale)", range, ticks.collect()).logarithmic()
    }
}
