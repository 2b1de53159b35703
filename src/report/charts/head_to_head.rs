//! Wins, ties and losses for each pair of entrants: a divided bar for each of a few pairs, and otherwise a matrix.

use plotters::style::RGBColor;
use plotters::style::text_anchor::HPos;

use super::Subject;
use super::area::{Drawn, Layout};
use super::axis::Axis;
use super::frame::{Design, Form, Frame};
use super::heat_table::{Cell, HeatTable};
use super::plot::{Gutters, Plot};
use super::rows::{Bullet, Rows};
use super::style::{INK, MUTED, ON_DARK, ON_LIGHT};
use crate::results::{Matchup, matchups_among};

const MOST_WITH_BARS: usize = 5;

/// Greys, since a color stands for one entrant. Each has the color of its text.
const SHARES: [(RGBColor, RGBColor); 3] =
    [(RGBColor(70, 70, 70), ON_DARK), (RGBColor(232, 232, 232), ON_LIGHT), (RGBColor(165, 165, 165), ON_LIGHT)];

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
    Some(Design { description, notes: subject.notes(frame), forms: bars.into_iter().chain(matrices).collect() })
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
    Form::new(height(2.5), height(2.9), move |mut area| {
        area.caption(&caption, font, MUTED)?;
        let (height, names) =
            (area.height() / pairs.len() as f64, Vec::from_iter(all.iter().map(|series| series.name)));
        for pair in &pairs {
            let mut row = area.cut_top(height);
            row.cut_top(0.14 * height);
            let strip = row.cut_top(font.line());
            for (name, align) in [(pair.entrant.name(), HPos::Left), (pair.opponent.name(), HPos::Right)] {
                let font = font.bold_if(all.iter().any(|series| series.look.is_highlighted && series.name == name));
                strip.write(&font.wrap_name(name, &names, 0.48 * strip.width(), 1), font, INK, align)?;
            }
            let counts = [pair.wins, pair.ties, pair.losses].map(|count| count as f64);
            let axes = (&Axis::bare(0.0..counts.iter().sum()), &Axis::bare(-1.0..1.0));
            draw_bar(&mut Plot::new(&row, font, axes, Gutters::default())?, counts)?;
        }
        Ok(())
    })
}

fn draw_bar(plot: &mut Plot, counts: [f64; 3]) -> Drawn {
    let ends = [0.0, counts[0], counts[0] + counts[1], counts.iter().sum()];
    for (index, (fill, _)) in SHARES.into_iter().enumerate() {
        plot.rectangle([(ends[index], -1.0), (ends[index + 1], 1.0)], fill)?;
    }
    let (font, a_secret) = (plot.font, plot.size().0 / ends[3]);
    let need = |count: f64| font.width(&count.to_string()) + 0.3 * font.size;
    for (index, (count, (_, ink))) in counts.into_iter().zip(SHARES).enumerate() {
        if need(count) <= count * a_secret {
            plot.label(
                &count.to_string(),
                (ends[index] + count / 2.0, 0.0),
                (0.0, 0.0),
                font.style(ink, HPos::Center),
            )?;
        } else if counts[1] * a_secret > 5.0 * need(counts[1]) {
            // A sliver has its count beside it, among the ties.
            let (edge, inward, align) =
                if index == 0 { (ends[1], 0.3, HPos::Left) } else { (ends[2], -0.3, HPos::Right) };
            plot.label(&count.to_string(), (edge, 0.0), (inward * font.size, 0.0), font.style(ON_LIGHT, align))?;
        }
    }
    Ok(())
}
