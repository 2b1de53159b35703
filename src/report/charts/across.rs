//! One figure of every entrant across the rule sets of a run, and the forms that can show it.

use plotters::style::text_anchor::HPos;

use super::area::{Drawn, Layout};
use super::axis::{Axis, padded};
use super::frame::{Form, Frame};
use super::heat_table::{Cell, HeatTable};
use super::plot::{Gutters, Plot, plot, room_below, room_left, usual_heights};
use super::rows::lanes;
use super::series::{Along, Estimate, Series, back_to_front};
use super::style::{BAND, FAINT, INK, MUTED};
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

    /// Each entrant's name, with the figures that it has.
    pub fn by_entrant(&self) -> Vec<(&'a str, Vec<Estimate>)> {
        self.curves.iter().map(|(series, figures)| (series.name, figures.iter().flatten().copied().collect())).collect()
    }

    pub fn has_intervals(&self) -> bool {
        self.estimates().any(|estimate| estimate.1.is_some())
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
        let caption = if self.has_intervals() { caption + "; ≈ is an estimate" } else { caption };
        HeatTable { caption, headers: short_names(&self.rule_sets), cells: self.curves.iter().map(row).collect() }
    }

    /// All the entrants in one plot: as lines along the boards' sizes, or else in a row for each rule set.
    pub fn together(&self, frame: &Frame, values: Axis) -> Form<'a> {
        if !self.is_by_size() {
            let series = self.curves.iter().map(|(series, figures)| (series.look, figures.clone())).collect();
            return lanes(frame, &values, &short_names(&self.rule_sets), series);
        }
        let across = self.clone();
        let draw_curves = move |plot: &mut Plot| {
            back_to_front(&across.curves, |curve| curve.0.look).try_for_each(|curve| across.draw_curve(plot, curve))
        };
        plot(frame, (self.sizes(0.07), values), usual_heights(frame), Box::new(draw_curves))
    }

    /// A small plot for each entrant, with the others faint behind it.
    pub fn apart(&self, frame: &Frame, y: Axis) -> Form<'a> {
        let (across, x, font, count) = (self.clone(), self.sizes(0.18), frame.font, self.curves.len());
        let (gutter, gap) = (room_left(&y, font), 0.8 * font.size);
        let lines = count.div_ceil((((frame.width - gutter + gap) / (9.5 * font.size)) as usize).max(1));
        let (columns, all) = (count.div_ceil(lines), Vec::from_iter(self.curves.iter().map(|curve| curve.0.name)));
        let width = (frame.width - gutter + gap) / columns as f64 - gap;
        let name = |(one, _): &Curve| one.look.font(font).wrap_name(one.name, &all, width, 2);
        let names: Vec<Vec<String>> = self.curves.iter().map(name).collect();
        let heading_of =
            move |names: &[Vec<String>]| (names.iter().map(Vec::len).max().unwrap_or(0) as f64 + 0.7) * font.line();
        let (above, below) = (font.wrap(&y.title, frame.width, 3), font.wrap(&x.title, frame.width, 2));
        let headings: f64 = names.chunks(columns).map(heading_of).sum();
        let around = (above.len() + below.len()) as f64 * font.line() + headings + lines as f64 * room_below(font);
        let height = |a_plot: f64| around + lines as f64 * a_plot;
        let (x, y) = (x.titled(&[]), y.titled(&[]));
        Form::new(height(3.2 * font.line()), height((0.8 * width).min(8.0 * font.line())), move |mut area| {
            let height = (area.height() - around) / lines as f64 + room_below(font);
            area.caption(&above, font, MUTED)?;
            area.cut_bottom(font.height(&below)).write(&below, font, MUTED, HPos::Center)?;
            for (curves, names) in across.curves.chunks(columns).zip(names.chunks(columns)) {
                let mut line = area.cut_top(heading_of(names) + height);
                for (column, (curve, name)) in curves.iter().zip(names).enumerate() {
                    let left = if column == 0 { gutter } else { 0.0 };
                    let mut panel = line.cut_left(left + width);
                    line.cut_left(gap);
                    let mut heading = panel.cut_top(heading_of(names));
                    heading.cut_left(left);
                    heading.cut_bottom(0.3 * font.line());
                    heading.cut_bottom(font.height(name)).write(name, curve.0.look.font(font), INK, HPos::Left)?;
                    if curve.0.look.is_highlighted {
                        let mut data = panel.clone();
                        data.cut_left(left);
                        data.cut_top(height - room_below(font)).fill(&BAND)?;
                    }
                    let gutters = Gutters { left, below: room_below(font), ..Gutters::default() };
                    across.draw_panel(&mut Plot::new(&panel, font, (&x, &y), gutters)?, curve)?;
                }
            }
            Ok(())
        })
    }

    fn draw_panel(&self, plot: &mut Plot, curve: &Curve) -> Drawn {
        for stretch in self.curves.iter().flat_map(|other| self.stretches(other)) {
            for points in on_the_scale(plot, &stretch) {
                plot.line(points, plot.font.hairline(FAINT))?;
            }
        }
        self.draw_curve(plot, curve)
    }

    fn draw_curve(&self, plot: &mut Plot, curve: &Curve) -> Drawn {
        let look = curve.0.look;
        for stretch in self.stretches(curve) {
            on_the_scale(plot, &stretch).into_iter().try_for_each(|points| look.line(plot, points))?;
            stretch.into_iter().try_for_each(|(secrets, figure)| look.estimate(plot, figure, Along::Y, secrets))?;
        }
        Ok(())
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

    /// Boards by their number of secrets. The two ends are named first, and `margin` is the share of the
    /// axis that is added at each for their labels.
    fn sizes(&self, margin: f64) -> Axis {
        let board = |rules: &&Rules| (rules.secret_count() as f64, format!("{}x{}", rules.pegs(), rules.colors()));
        let mut boards: Vec<(f64, String)> = self.rule_sets.iter().map(board).collect();
        boards.sort_by(|a, b| a.0.total_cmp(&b.0));
        boards.rotate_right(1);
        let powers = padded(boards.iter().map(|board| libm::log10(board.0)), margin);
        let range = libm::exp10(powers.start)..libm::exp10(powers.end);
        Axis::labelled("Board, by its secrets (log scale)", range, boards).logarithmic()
    }
}

/// The parts of a line between its points that are off the scale.
fn on_the_scale(plot: &Plot, stretch: &[(f64, Estimate)]) -> Vec<Vec<(f64, f64)>> {
    let range = plot.chart.y_range();
    let parts = stretch.split(|(_, (value, _))| !range.contains(value));
    parts.map(|part| part.iter().map(|&(secrets, (value, _))| (secrets, value)).collect()).collect()
}
