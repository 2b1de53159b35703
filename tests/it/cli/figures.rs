//! Tables, charts and the page, as they go into a paper.

use super::*;
use crate::common::assert_contains;

#[test]
fn ours_against_the_classics_is_one_command() {
    let sandbox = Sandbox::new();
    sandbox.output("tournament -s 'sum(max(n,1)^3):opener=1123',knuth,entropy,most-parts --out o");
    let before = sandbox.csv_files("o");
    let flags =
        "--only 'Ours, d=1' --only entropy --rename 'sum(max(n,1)^3):opener=1123=Ours, d=1' --highlight 'Ours, d=1'";
    let printed = sandbox.output(&format!("report o {flags} --baseline knuth --format markdown"));
    assert_contains(&printed, "| 2 | **Ours, d=1** | 4.4174 | 5725 | -1.31% |");
    assert_eq!(printed, sandbox.read("o/ranking.md"));
    assert_contains(sandbox.read("o/report.html"), "At rank 2 of 3, Ours, d=1 needs 0.0586 guesses fewer than knuth.");
    assert_contains(sandbox.read("o/gap.svg"), "−0.0586");
    assert!(!sandbox.read("o/solved.svg").contains("most-parts") && sandbox.csv_files("o") == before);

    assert_eq!(sandbox.output("report o --format markdown"), printed);
    assert_contains(sandbox.output("report o --only all --rename '' --highlight '' --baseline ''"), "most-parts");
}

#[test]
fn options_that_cannot_be_met_are_refused_before_any_play() {
    let sandbox = Sandbox::new();
    for (flags, expected) in [
        ("--only knut", "no entrant is named `knut`; use one of `entropy`, "),
        ("--baseline optimal", "(see `--baseline`)"),
        ("--rename knuth", "write `OLD=NEW`"),
        ("--rename knuth=entropy", "two entrants would be called `entropy`"),
        ("--size 3.3", "or a unit, as in `3.3in`"),
        ("--size 2cm", "a chart cannot be 2 cm wide; use 6.4 to"),
        ("--size 3pt", "is no size"),
        ("--size 84x30mm", "5 entrants cannot be read at 84x30mm; make them at least 84x"),
    ] {
        assert_contains(sandbox.run(&format!("tournament -r 7x7 --out o {flags}")).exits(2).stderr, expected);
        assert!(sandbox.list(".").is_empty());
    }
}

#[test]
fn a_run_that_stored_too_small_a_size_still_opens() {
    let sandbox = Sandbox::new();
    sandbox.output("tournament -r 3x3 -s knuth:opener=each:shortlist=all --out o");
    sandbox.write("o/run.json", sandbox.read("o/run.json").replace(r#""height": null"#, r#""height": 300"#));
    sandbox.output("report o");
    sandbox.run("report o --size 900x300").exits(2);
}

#[test]
fn a_png_states_its_resolution() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", "rules = '2x3'\nstrategies = 'knuth'\n[charts]\nsize = '84x60 mm'\ntitle = 'Mine'");
    sandbox.output("tournament --config a.toml --out o");
    let file = std::io::Cursor::new(fs::read(sandbox.path("o/solved.png")).unwrap());
    let png = png::Decoder::new(file).read_info().unwrap().info().clone();
    assert_eq!((png.width, png.height, png.pixel_dims.unwrap().xppu), (992, 709, 11812));
    assert!(["Mine", "Secrets solved within"].iter().all(|text| sandbox.read("o/solved.svg").contains(text)));
}

#[test]
fn a_sweep_has_one_table_with_the_best_in_bold() {
    let sandbox = Sandbox::new();
    let printed = sandbox.output("tournament -r 4x5..6 -s knuth,most-parts --out o --format latex");
    assert_contains(&printed, "strategy & 4x5 & 4x6 \\\\\n\\midrule\nmost-parts & \\textbf{");
    assert_contains(&printed, " & 4.4761 \\\\\n");
    assert_eq!(printed, sandbox.read("o/ranking.tex"));
    assert_contains(sandbox.read("o/ranking.md"), " | **4.3735** |");
    assert_contains(sandbox.read("o/4x6/ranking.tex"), "5801");
    assert_contains(sandbox.read("o/report.html"), "Under each of the 2 rule sets, most-parts has the lowest mean");
}

#[test]
fn findings_and_charts_say_what_they_rest_on() {
    let sandbox = Sandbox::new();
    sandbox.output("tournament -r 4x4..5 --sample 30 -s knuth,entropy,most-parts --only knuth,entropy --out o");
    for (file, expected) in [
        ("report.html", "Of the entrants shown, under "),
        ("report.html", "the gap may be chance."),
        ("ranking.tex", "on samples of 30 secrets"),
        ("ranking.tex", "Only some of the run's entrants"),
        ("sweep.svg", "Longest game seen"),
    ] {
        assert_contains(sandbox.read(&format!("o/{file}")), expected);
    }
    let failed = sandbox.run("tournament -r 3x3 -s knuth,optimal:depth=1 --baseline optimal:depth=1 --out f");
    assert_contains(failed.exits(1).stdout, "There are no gaps, since the baseline");
}

#[test]
fn the_hardest_secrets_lead_with_patterns_and_renaming_does_as_the_note_says() {
    let (printed, renamed) = (Sandbox::new().output("hardest"), Sandbox::new().output("hardest -r 4x6:symbols=654321"));
    assert!(printed.starts_with("Mean guesses by the pattern"), "{printed}");
    assert_contains(printed, "6122 would be 1655");
    assert_contains(squeezed(&renamed), " 1 1655 aabc ");
}

#[cfg(unix)]
#[test]
fn the_page_keeps_paths_and_source_lines_to_itself() {
    let sandbox = Sandbox::new();
    sandbox.write("private/bot.sh", "echo 'my_secret_sauce(1)' >&2; exit 3");
    let folder = sandbox.path("private").display().to_string();
    let ran = sandbox.run(&format!("tournament -r 3x3 -s knuth --bot 'b=sh {folder}/bot.sh' --out o")).exits(1);
    assert_contains(ran.stderr, "my_secret_sauce");
    for file in ["o/report.html", "o/ranking.md", "o/ranking.tex"].map(|name| sandbox.read(name)) {
        assert!(file.contains("b failed") && !file.contains("sauce") && !file.contains("private"), "{file}");
    }
    assert_contains(sandbox.read("o/report.html"), r#"<tr><td class="figure unfinished">failed</td>"#);
}

#[cfg(unix)]
#[test]
#[ignore = "needs pdfLaTeX and pdftotext"]
fn the_example_article_is_set_with_no_overfull_box() {
    let (sandbox, mut make) =
        (Sandbox::new(), Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/paper/make.sh")));
    make.arg(sandbox.path("paper")).env("MASTERMIND", env!("CARGO_BIN_EXE_mastermind"));
    Ran::of(make, "").exits(0);
    assert!(!sandbox.read("paper/article.log").contains("Warning"));
}

#[test]
#[ignore = "needs pdfLaTeX and pdftotext"]
fn any_table_fits_its_line_and_prints_its_text() {
    let sandbox = Sandbox::new();
    let names = r#"-s 'knuth:name=αΩ---"é"🙂ж' -s 'sum(n^2*(8-exact)-turn*win+misplaced/N):pool=consistent'"#;
    sandbox.output("tournament -s optimal,random-consistent,first-consistent --trials 9 --out a");
    sandbox.output(&format!("tournament -r 2x2..15:limit=3 {names} --out b"));
    // Without graphicx nothing can be scaled, so these fit by their own widths.
    for (options, packages) in [("", "booktabs"), ("twocolumn", "booktabs,graphicx")] {
        let tables = r"\input{a/ranking}\par\input{b/ranking}\par\input{b/2x9-limit-3/ranking}";
        let tables = if options.is_empty() { tables.replace(r"\input{b/ranking}\par", "") } else { tables.into() };
        sandbox.write("t.tex", format!(r"\documentclass[{options}]{{article}}\usepackage{{{packages}}}\begin{{document}}{tables}\end{{document}}"));
        let mut set = Command::new("sh");
        set.args(["-c", "pdflatex -halt-on-error t.tex && pdftotext t.pdf"]).current_dir(sandbox.path("."));
        let log = Ran::of(set, "").exits(0).stdout;
        assert!(!log.contains("Overfull"), "{log}");
        assert_contains(sandbox.read("t.txt").replace(' ', ""), "---\"");
        assert_contains(sandbox.read("t.txt"), "U+1F642");
    }
}

#[test]
fn each_band_of_a_wide_ranking_has_the_names() {
    let table = mastermind_lab::Table::new("").with_figures("rank", [1]).with_text("strategy", ["ann"]);
    let latex = (1..=13).fold(table, |table, column| table.with_figures(column, [column])).to_latex();
    assert_contains(&latex, "1 & ann & 1 & 2 &");
    assert_contains(&latex, "1 & ann & 8 & 9 &");
}
