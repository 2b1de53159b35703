//! Charts as a renderer lays them out.

use std::sync::{Arc, LazyLock};

use mastermind_lab::{Chart, ChartOptions, Results, Rules, Tournament, WordList};
use resvg::usvg;

use crate::common::*;
use crate::players::erratic;

/// Long names that differ only at their ends or in their middles, and one entrant with a long tail.
fn results(entrants: usize, rule_sets: &[Rules]) -> Results {
    let name = |number: usize| match number % 4 {
        0 => format!("a-strategy-with-a-very-long-name:pool=consistent:opener={number}"),
        1 => format!("sum(n^2*(8-exact)-turn*win+{number}*misplaced/N+max(n,3)*log2(n))"),
        2 => format!("WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW {number}"),
        _ => format!("k{number}"),
    };
    let strategy = |number: usize| match number {
        0 => "first-consistent".to_owned(),
        1 => "random-consistent".to_owned(),
        _ => format!("sum(n^{}):pool={}", 1.0 + number as f64 / 8.0, ["all", "consistent"][number % 2]),
    };
    let tournament = rule_sets.iter().cloned().fold(Tournament::new().with_trials(3), Tournament::with_rules);
    let enter = |all: Tournament, number| all.with_entrant(entrant(&strategy(number)).with_name(name(number)));
    (0..entrants).fold(tournament, enter).run().unwrap()
}

fn rule_sets(texts: &[&str]) -> Vec<Rules> {
    let words =
        Vec::from_iter((0..200_u8).map(|n| String::from_iter([n % 7, n % 11, n % 5].map(|k| char::from(b'a' + k)))));
    let (words, _) = WordList::parse(&words.join(" "), "", None).unwrap();
    texts
        .iter()
        .flat_map(|text| Rules::parse_sweep(text, text.starts_with("words").then_some(&words)).unwrap())
        .collect()
}

fn options(size: &str) -> ChartOptions {
    let mut options = ChartOptions::default();
    options.set_size(size.parse().unwrap());
    options
}

/// Those of the run, and of its first and last rule sets.
fn charts(results: &Results, options: &ChartOptions) -> Vec<Chart> {
    let contests = results.contests().take(1).chain(results.contests().skip(1).last());
    contests.flat_map(|contest| contest.charts(options).unwrap()).chain(results.charts(options).unwrap()).collect()
}

/// The size of a chart in pixels, and each text with its box and its size in points.
fn texts(chart: &Chart) -> (usvg::Size, Vec<(String, usvg::Rect, f32)>) {
    static FONTS: LazyLock<Arc<usvg::fontdb::Database>> = LazyLock::new(|| {
        let mut fonts = usvg::fontdb::Database::new();
        [dejavu::sans::regular(), dejavu::sans::bold()]
            .map(<[u8]>::to_vec)
            .into_iter()
            .for_each(|file| fonts.load_font_data(file));
        Arc::new(fonts)
    });
    fn collect(group: &usvg::Group, all: &mut Vec<(String, usvg::Rect, f32)>) {
        for node in group.children() {
            match node {
                usvg::Node::Group(group) => collect(group, all),
                usvg::Node::Text(text) => {
                    let (chunk, points_a_unit) = (&text.chunks()[0], 0.75 * text.abs_transform().sx);
                    all.push((
                        chunk.text().into(),
                        text.abs_bounding_box(),
                        chunk.spans()[0].font_size().get() * points_a_unit,
                    ));
                }
                _ => {}
            }
        }
    }
    let (tree, mut all) = (
        usvg::Tree::from_str(chart.svg(), &usvg::Options { fontdb: FONTS.clone(), ..Default::default() }).unwrap(),
        Vec::new(),
    );
    collect(tree.root(), &mut all);
    (tree.size(), all)
}

#[track_caller]
fn assert_legible(chart: &Chart, size: &str, case: &str) {
    let ((canvas, texts), case) = (texts(chart), format!("{} at {size}, {case}", chart.name()));
    assert!(texts.len() > 3, "{case}");
    for (index, (text, place, points)) in texts.iter().enumerate() {
        let is_inside = place.left() >= 0.0
            && place.top() >= 0.0
            && place.right() <= canvas.width()
            && place.bottom() <= canvas.height();
        assert!(is_inside, "`{text}` leaves the canvas: {case}");
        assert!(!size.ends_with("in") || (7.0..9.01).contains(points), "`{text}` has {points} points: {case}");
        for (other, other_place, _) in &texts[..index] {
            let shared = place.intersect(other_place).map_or(0.0, |shared| shared.width().min(shared.height()));
            assert!(shared < 0.1, "`{text}` overlaps `{other}`: {case}");
        }
    }
    let pixels = |side: &str| {
        side.trim_end_matches("in").parse::<f32>().unwrap() * if size.ends_with("in") { 96.0 } else { 1.0 }
    };
    let mut sides = size.split('x').map(pixels);
    assert!((sides.next().unwrap() - canvas.width()).abs() < 0.1, "{case}");
    assert!(
        sides.next().map_or(canvas.height() <= 8.01 * 96.0, |height| (height - canvas.height()).abs() < 0.1),
        "{case}"
    );
}

const SWEEPS: [&[&str]; 2] = [
    &["2x26:feedback=black-only", "words:feedback=wordle", "3x4:symbols=red+green+blue+yellow:limit=3"],
    &["2..3x2..9"],
];

#[test]
fn no_text_overlaps_or_leaves_the_canvas() {
    for (entrants, sweep) in [1, 5, 13, 24].into_iter().flat_map(|entrants| SWEEPS.map(|sweep| (entrants, sweep))) {
        let results = results(entrants, &rule_sets(sweep));
        for size in ["3.3in", "7in", "900", "336"] {
            let mut options = options(size);
            options.highlight = Some(results.outcomes()[entrants / 2].name().into());
            let charts = charts(&results, &options);
            assert_eq!(charts.len(), if entrants == 1 { 7 } else { 14 });
            charts.iter().for_each(|chart| assert_legible(chart, size, &format!("{entrants} under {sweep:?}")));
        }
    }
}

#[test]
fn nor_does_it_with_lost_games_or_in_a_review() {
    for players in [2, 12] {
        let tournament = tournament("3x4", "knuth").with_rules(rules("3x5")).with_sample(40);
        let enter =
            |all: Tournament, number| all.with_entrant(erratic(&format!("a student's program, number {number}")));
        let results = (0..players).fold(tournament, enter).run().unwrap();
        for size in ["3.3in", "7in", "900", "336"] {
            let review = results.clone().with_charts(options(size)).review(&Default::default()).unwrap();
            assert_eq!(review.charts().len(), 2);
            let all = [charts(&results, &options(size)), review.charts()].concat();
            all.iter().for_each(|chart| assert_legible(chart, size, &format!("{players} players")));
        }
    }
}

#[test]
fn a_size_is_refused_with_the_least_that_works() {
    let for_words = (7, &["words:feedback=wordle"][..]);
    for (entrants, sweep) in [(2, SWEEPS[0]), for_words, (13, SWEEPS[0]), (24, SWEEPS[1])] {
        let results = results(entrants, &rule_sets(sweep));
        let long = "A title, ".repeat(30);
        for (size, title) in [("2.5x1in", None), ("3.3x1in", Some("")), ("7x1in", Some(&*long))] {
            let titled = |size: &str| {
                let mut options = options(size);
                options.title = title.map(String::from);
                options
            };
            let refusal = results.charts(&titled(size)).unwrap_err().to_string();
            let least = refusal.split("at least ").nth(1).unwrap().split(',').next().unwrap();
            charts(&results, &titled(least))
                .iter()
                .for_each(|chart| assert_legible(chart, least, &format!("{entrants} entrants")));
        }
    }
}

#[test]
fn shortened_names_stay_distinct() {
    let (results, mut options) = (results(24, &rule_sets(&["3x3"])), options("3.3x4.4in"));
    options.title = Some(String::new());
    let gap = charts(&results, &options).into_iter().find(|chart| chart.name() == "gap").unwrap();
    let names = texts(&gap).1.into_iter().filter(|(_, place, _)| place.left() < 3.5).map(|(text, ..)| text);
    assert_eq!(std::collections::BTreeSet::from_iter(names).len(), 24);
}

/// Each marker's outline, and the middle of its corners.
fn markers(chart: &Chart) -> Vec<(String, f64, f64)> {
    let marker = |line: &str| {
        let attribute = |name: &str| line.split(&format!(" {name}=\"")).nth(1).unwrap().split('"').next().unwrap();
        let corners: Vec<Vec<f64>> =
            attribute("points").split(' ').map(|xy| xy.split(',').map(|n| n.parse().unwrap()).collect()).collect();
        let middle = |axis: usize| corners.iter().map(|corner| corner[axis]).sum::<f64>() / corners.len() as f64;
        (format!("{} {}", attribute("stroke"), corners.len()), middle(0), middle(1))
    };
    chart.svg().lines().filter(|line| line.starts_with("<polygon")).map(marker).collect()
}

#[test]
fn an_entrant_keeps_its_look_and_its_true_place() {
    let strategies = ["first-consistent", "knuth", "entropy", "most-parts"];
    let tournament = rule_sets(&["3x3..6"]).into_iter().fold(Tournament::new(), Tournament::with_rules);
    let results = strategies.map(entrant).into_iter().fold(tournament, Tournament::with_entrant).run().unwrap();
    let charts = charts(&results, &ChartOptions::default());
    let look_beside = |chart: &Chart, name: &str| {
        let place = texts(chart).1.into_iter().find(|(text, ..)| text == name).unwrap().1;
        let level = markers(chart)
            .into_iter()
            .filter(|&(_, _, y)| (f64::from(place.top())..f64::from(place.bottom())).contains(&y));
        let distance = |x: f64| (x - f64::from(place.left())).abs();
        level.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1))).unwrap().0
    };
    for name in strategies {
        let with_markers =
            charts.iter().filter(|chart| ["gap", "solved", "speed", "sweep", "sweep_gap"].contains(&chart.name()));
        let mut looks: Vec<String> = with_markers.map(|chart| look_beside(chart, name)).collect();
        assert_eq!(looks.len(), 8);
        looks.dedup();
        assert_eq!(looks.len(), 1, "{name} {looks:?}");
    }
    let sweep = charts.iter().find(|chart| chart.name() == "sweep").unwrap();
    for board in ["3x3", "3x4", "3x5", "3x6"] {
        let label = texts(sweep).1.into_iter().find(|(text, ..)| text == board).unwrap().1;
        let at_the_tick =
            |marker: &&(String, f64, f64)| (marker.1 - f64::from(label.left().midpoint(label.right()))).abs() < 0.1;
        assert_eq!(markers(sweep).iter().filter(at_the_tick).count(), 4, "{board}");
    }
}

#[test]
fn a_lost_game_is_never_solved() {
    let results = results(8, &rule_sets(&["4x6:limit=4"]));
    let solved = charts(&results, &ChartOptions::default()).into_iter().find(|chart| chart.name() == "solved").unwrap();
    let texts: Vec<String> = texts(&solved).1.into_iter().map(|(text, ..)| text).collect();
    assert_contains(texts.join("|"), "the limit is 4|1|2|3|4|");
    assert!(!texts.contains(&"100".into()) && !texts.contains(&"5".into()), "{texts:?}");
}
