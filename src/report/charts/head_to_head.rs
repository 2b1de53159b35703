//! Wins, ties and losses for each pair of entrants: a divided bar for each of a few pairs, and otherwise a matrix.

use super::Subject;
use super::canvas::{Align, Area, Canvas, Paint};
use super::frame::{Design, Form, Frame};
use super::heat_table::{Cell, HeatTable};
use super::rows::{Bullet, Rows};
use crate::results::{Matchup, matchups_among};

const MOST_WITH_BARS: usize = 5;

/// Greys, since a color stands for one entrant. Each has the color of its text.
const SHARES: [([u8; 3], [u8; 3]); 3] = [([70; 3], [255; 3]), ([232; 3], [0; 3]), ([165; 3], [0; 3])];

pub(super) fn design<'a>(subject: &Subject<'a>, frame: &Frame) -> Option<Design<'a>> {
    let (count, outcomes) = (subject.entrants.len(), Vec::from_iter(subject.entrants.iter().map(|entrant| entrant.1)));
    (count > 1).then_some(())?;
    let matchups = matchups_among(&outcomes);
    let rows = || matchups.chunks(count - 1).enumerate();
    let cells = |(place, row): (usize, &[Matchup])| {
        let mut cells: Vec<_> = row.iter().map(cell).collect();
        cells.insert(place, None);
        cells
    };
    let matrix = HeatTable {
        caption: "Secrets that the row wins from the column, in % of those not tied".to_owned(),
        headers: (1..=count).map(|number| number.to_string()).collect(),
        cells: rows().map(cells).collect(),
    };
    let pairs = || rows().flat_map(|(place, row)| &row[place..]).copied().collect();
    let bars = (count <= MOST_WITH_BARS).then(|| bars(subject, frame, pairs()));
    let matrices = Rows::each(frame, &subject.series(), Bullet::Number).map(|rows| {
        let mut matrix = matrix.clone();
        if (frame.width - rows.width) / (count as f64) < 1.4 * frame.font.size {
            matrix.caption = "The row wins more secrets than the column if blue, and fewer if dashed".to_owned();
            matrix.cells.iter_mut().flatten().flatten().for_each(|cell| cell.text += " %");
        }
        matrix.form(frame, rows)
    });
    let trials = if outcomes.iter().any(|one| one.is_random()) { ", averaged over any trials" } else { "" };
    let prior = if subject.contest.rules().has_prior() { ", whatever their weights" } else { "" };
    let description = format!("Head to head, secret by secret{prior}{trials}: {}", subject.heading());
    Some(Design { description, forms: bars.into_iter().chain(matrices).collect() })
}

fn cell(matchup: &Matchup) -> Option<Cell> {
    let decided = matchup.wins + matchup.losses;
    let share = if decided == 0 { 0.5 } else { matchup.wins as f64 / decided as f64 };
    // Good strategies win close to half, so the shades are spent there.
    let shade = (2.0 * share - 1.0).abs().sqrt().copysign(share - 0.5);
    Some(Cell { text: if decided == 0 { "=".to_owned() } else { format!("{:.0}", 100.0 * share) }, shade })
}

fn bars<'a>(subject: &Subject<'a>, frame: &Frame, pairs: Vec<Matchup<'a>>) -> Form<'a> {
    let (font, all) = (frame.font, subject.series());
    let caption = font.wrap("Secrets that each side solves in fewer guesses, with the ties between", frame.width, 2);
    let height = |row: f64| (caption.len() as f64 + row * pairs.len() as f64) * font.line();
    Form::new(height(2.5), height(2.9), move |canvas, mut area| {
        canvas.caption(&caption, &mut area, font, Paint::Muted);
        let (height, names) =
            (area.height() / pairs.len() as f64, Vec::from_iter(all.iter().map(|series| series.name)));
        for pair in &pairs {
            let mut row = area.cut_top(height);
            row.cut_top(0.14 * height);
            let strip = row.cut_top(font.line());
            for (name, align) in [(pair.entrant.name(), Align::Left), (pair.opponent.name(), Align::Right)] {
                let font = font.bold_if(all.iter().any(|series| series.is_highlighted && series.name == name));
                canvas.lines(&font.wrap_name(name, &names, 0.48 * strip.width(), 1), strip, align, font, Paint::Ink);
            }
            draw_bar(canvas, row, [pair.wins, pair.ties, pair.losses]);
        }
    })
}

fn draw_bar(canvas: &mut Canvas, mut bar: Area, counts: [u64; 3]) {
    let (font, a_secret) = (canvas.font, bar.width() / counts.iter().sum::<u64>() as f64);
    let parts = counts.map(|count| bar.cut_left(count as f64 * a_secret));
    parts.iter().zip(SHARES).for_each(|(&part, (fill, _))| canvas.rectangle(part, Paint::Fixed(fill)));
    let (ties, need) =
        (parts[1].inset(0.3 * font.size, 0.0), |count: u64| font.width(&count.to_string()) + 0.3 * font.size);
    for (index, align) in [Align::Left, Align::Center, Align::Right].into_iter().enumerate() {
        let label = [counts[index].to_string()];
        if need(counts[index]) <= parts[index].width() {
            canvas.lines(&label, parts[index], Align::Center, font, Paint::Fixed(SHARES[index].1));
        } else if ties.width() > 5.0 * need(counts[1]) {
            // A sliver has its count beside it, among the ties.
            canvas.lines(&label, ties, align, font, Paint::Fixed(SHARES[1].1));
        }
    }
}
