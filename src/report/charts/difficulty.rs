//! Which secrets take the most guesses: a map of a board's, and for words their [neighbours](super::neighbours).

use super::axis::{Axis, Tick};
use super::canvas::{Align, Area, Paint};
use super::frame::{Design, Form, Frame};
use super::plot::plot;
use super::{Subject, neighbours};
use crate::game::{Code, Rules};
use crate::results::Difficulty;

const MOST_CELLS: usize = 2500;
const LONGEST_SIDE: usize = 100;

/// A ramp that darkens steadily, so that it reads the same in grey. White is left for cells without a secret.
const RAMP: [[u8; 3]; 7] =
    [[247, 235, 170], [190, 222, 160], [124, 198, 172], [66, 166, 184], [38, 124, 176], [34, 78, 150], [20, 34, 92]];

/// The first pegs of a secret pick its row, and the next ones its column. On a large board, a cell holds many.
#[derive(Clone, Copy)]
struct Grid<'a> {
    rules: &'a Rules,
    row_pegs: usize,
    column_pegs: usize,
}

pub(super) fn design<'a>(subject: &Subject<'a>, frame: &Frame) -> Option<Design<'a>> {
    let (contest, (_, best, summary)) = (subject.contest, subject.entrants.first()?);
    let deterministic: Vec<_> = contest.ranking().into_iter().filter(|(outcome, _)| outcome.is_pooled()).collect();
    let (whose, difficulty) = match deterministic[..] {
        [] => (best.name().to_owned(), best.difficulty()?),
        [(only, _)] => (only.name().to_owned(), only.difficulty()?),
        _ => (contest.pooled_entrants(), contest.difficulty()?),
    };
    let form = match contest.rules().words() {
        Some(_) => neighbours::form(contest.rules(), &difficulty, frame)?,
        None => Grid::of(contest.rules(), summary.secrets).map(&difficulty, frame)?,
    };
    Some(Design {
        description: format!("Difficulty of the secrets for {whose}: {}", contest.heading()),
        forms: vec![form],
    })
}

impl<'a> Grid<'a> {
    fn of(rules: &'a Rules, played: u64) -> Self {
        // A sample would leave a fine grid blank.
        let most_cells =
            if u128::from(played) < rules.secret_count() { MOST_CELLS.min(played as usize) } else { MOST_CELLS };
        let with_pegs = |pegs: usize| Self { rules, row_pegs: pegs / 2, column_pegs: pegs.div_ceil(2) };
        let fits = |grid: &Self| {
            grid.side(grid.column_pegs) <= LONGEST_SIDE && grid.side(grid.row_pegs + grid.column_pegs) <= most_cells
        };
        (1..=rules.pegs()).map(with_pegs).take_while(fits).last().unwrap_or_else(|| with_pegs(1))
    }

    fn map(self, difficulty: &Difficulty, frame: &Frame) -> Option<Form<'a>> {
        let means = self.means(difficulty);
        let mut sorted: Vec<f64> = means.iter().flatten().copied().collect();
        sorted.sort_by(f64::total_cmp);
        // The few secrets that are played early would take up half of the shades.
        let (low, high) = (*sorted.get(sorted.len() / 50)?, *sorted.last()?);
        let shade = move |mean: f64| (((mean - low) / (high - low) * RAMP.len() as f64) as usize).min(RAMP.len() - 1);
        let (rows, columns) = (self.side(self.row_pegs), self.side(self.column_pegs));
        let (title, ticks) = self.labels(self.row_pegs, self.column_pegs, frame);
        let x = Axis::labelled(title, -0.5..columns as f64 - 0.5, ticks);
        let (title, ticks) = self.labels(0, self.row_pegs, frame);
        let y = Axis::labelled(title, rows as f64 - 0.5..-0.5, ticks);
        let natural = (2.0 * frame.font.line() * rows as f64).min(0.7 * frame.width).min(520.0);
        let map = plot(frame, (x, y), (2.5, natural), move |canvas, plot| {
            canvas.rectangle(plot.area, Paint::Paper);
            for (row, cells) in (0..).map(f64::from).zip(means.chunks(columns)) {
                // Neighbours of one shade share a rectangle, which keeps the file small.
                let mut column = -0.5;
                for run in cells.chunk_by(|a, b| a.map(shade) == b.map(shade)) {
                    let (left, top) = plot.at((column, row - 0.5));
                    column += run.len() as f64;
                    let (right, bottom) = plot.at((column, row + 0.5));
                    // They overlap a little, or a seam would show.
                    let area = Area { left, top, right, bottom }.inset(-0.2, -0.2);
                    run[0].into_iter().for_each(|mean| canvas.rectangle(area, Paint::Fixed(RAMP[shade(mean)])));
                }
            }
        });
        Some(map.above(key(frame, low, high), 0.4 * frame.font.size))
    }

    fn side(&self, pegs: usize) -> usize {
        self.rules.colors().pow(pegs as u32)
    }

    fn means(&self, difficulty: &Difficulty) -> Vec<Option<f64>> {
        let pegs = self.row_pegs + self.column_pegs;
        let mut sums = vec![(0.0, 0.0); self.side(pegs)];
        for (secret, mean) in difficulty.means() {
            let cell =
                secret.pegs()[..pegs].iter().fold(0, |cell, &color| cell * self.rules.colors() + usize::from(color));
            sums[cell] = (sums[cell].0 + mean, sums[cell].1 + 1.0);
        }
        sums.into_iter().map(|(sum, count)| (count > 0.0).then(|| sum / count)).collect()
    }

    /// The title and ticks for `pegs` pegs after `earlier` ones: first where the leading peg changes, and then the rest.
    fn labels(&self, earlier: usize, pegs: usize, frame: &Frame) -> (String, Vec<Vec<Tick>>) {
        let digits =
            |index: usize| Code::from_fn(pegs, |peg| (index / self.side(pegs - 1 - peg) % self.rules.colors()) as u8);
        let label = |index: usize| frame.font.wrap(&self.rules.format(digits(index)), 0.3 * frame.width, 1).concat();
        let (leading, rest): (Vec<usize>, _) =
            (0..self.side(pegs)).partition(|index| index % self.side(pegs.max(1) - 1) == 0);
        let sets = leading.chunks(1).chain([&rest[..]]);
        let title = match pegs {
            0 => String::new(),
            1 => format!("Peg {}", earlier + 1),
            _ => format!("Pegs {} to {}", earlier + 1, earlier + pegs),
        };
        (title, sets.map(|set| set.iter().map(|&index| (index as f64, label(index))).collect()).collect())
    }
}

fn key<'a>(frame: &Frame, low: f64, high: f64) -> Form<'a> {
    let (font, before, after) = (frame.font, format!("Mean guesses: ≤ {low:.2}"), format!("{high:.2}"));
    Form::new(font.line(), font.line(), move |canvas, mut area| {
        let (gap, texts) = (0.4 * font.size, font.width(&before) + font.width(&after));
        let swatch = ((area.width() - texts - 2.0 * gap) / RAMP.len() as f64).min(2.0 * font.size);
        area.cut_left((area.width() - texts - 2.0 * gap - swatch * RAMP.len() as f64) / 2.0);
        canvas.lines(
            std::slice::from_ref(&before),
            area.cut_left(font.width(&before) + gap),
            Align::Left,
            font,
            Paint::Ink,
        );
        RAMP.into_iter().for_each(|shade| canvas.rectangle(area.cut_left(swatch), Paint::Fixed(shade)));
        canvas.text(&after, (area.left + gap, area.middle().1), Align::Left, font, Paint::Ink);
    })
}
