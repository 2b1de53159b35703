//! Frequency lists, game logs and word lists as people publish them, given to the command line.

use serde_json::{Value, json};

use crate::cli::{Ran, Sandbox};
use crate::common::*;

const COLUMNS: &str = "Word\tFreqCount\tFilms\tFreqLower\n\
    sound\t8000\t1142\t3\nround\t1200\t172\t900\npound\t700\t102\t40\nmound\t100\t17\t2000\n";
const RANKS: &str = "word,position\nsound,1\nround,2\npound,3\nmound,4\n";
const LOGARITHMS: &str = "word,zipf\nsound,3.9031\nround,3.0792\npound,2.8451\nmound,2.0000\n";
const THOUSANDS: &str = "Wort;Anzahl\nsound;8.000\nround;1.200\npound;700\nmound;100\n";
const OBJECT: &str = r#"{"sound": 0.0008, "round": 0.00012, "pound": 7e-05, "mound": 1e-05}"#;
const SENSES: &str =
    "rank,lemma,pos,freq\n1,sound,n,3000\n2,sound,v,5000\n3,round,n,1200\n4,pound,n,700\n5,mound,n,100\n";

fn with_files(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("words", WORDS.replace(' ', "\n"));
    files.iter().for_each(|(name, text)| sandbox.write(name, text));
    sandbox
}

fn parsed(ran: Ran) -> Value {
    serde_json::from_str(&ran.exits(0).stdout).unwrap()
}

/// The clue leaves MOUND, POUND and SOUND.
fn solve_with(prior: &str, flags: &str) -> Ran {
    let solve = "solve -r wordle --words words --clue 'grand BBBGG' --format json --prior prior";
    with_files(&[("prior", prior)]).run(&format!("{solve} {flags}"))
}

#[track_caller]
fn chance_of_sound(prior: &str, flags: &str) -> String {
    let solved = parsed(solve_with(prior, flags));
    assert_eq!(solved["candidates"], json!(["SOUND", "POUND", "MOUND"]));
    format!("{:.3}", solved["chances"][0].as_f64().unwrap())
}

#[test]
fn columns_that_do_not_tell_the_weight_need_a_formula() {
    for (prior, columns, formula, chance) in [
        (COLUMNS, "`Word`, `FreqCount`, `Films`, `FreqLower`", "FreqCount", "0.909"),
        (RANKS, "`word`, `position`", "1/position", "0.632"),
        (LOGARITHMS, "`word`, `zipf`", "10^zipf", "0.909"),
    ] {
        let refusal = solve_with(prior, "").exits(2).stderr;
        assert_contains(&refusal, columns);
        assert_contains(&refusal, "`--prior-weight`");
        assert_eq!(chance_of_sound(prior, &format!("--prior-weight {formula}")), chance);
    }
    assert_contains(Sandbox::new().run("solve --prior-weight count").exits(2).stderr, "`--prior`");
    assert_contains(Sandbox::new().run("tournament --prior-weight count").exits(2).stderr, "`--prior`");
}

#[test]
fn a_point_that_may_mark_thousands_is_named() {
    for flags in ["", "--prior-weight Anzahl"] {
        let refusal = solve_with(THOUSANDS, flags).exits(2).stderr;
        assert_contains(&refusal, "line 2, `sound;8.000`");
        assert_contains(&refusal, "the point of `8.000` could mark decimals (8) or thousands (8000)");
        assert_contains(&refusal, "`--prior-decimal`");
    }
    assert_eq!(chance_of_sound(THOUSANDS, "--prior-weight Anzahl --prior-decimal comma"), "0.909");
}

#[test]
fn a_json_object_and_a_word_on_several_rows_have_one_reading() {
    assert_eq!([OBJECT, SENSES].map(|prior| chance_of_sound(prior, "")), ["0.909"; 2]);
    assert_contains(solve_with(SENSES, "").stderr, "the rows of one secret add up, such as those of `sound`");
}

#[test]
fn the_formula_and_alike_are_settings_of_a_run() {
    let experiment = "rules = 'wordle:alike=m/p'\nwords = 'words'\nstrategies = 'entropy'\n\
        prior = 'ranks'\nprior_weight = '1/position'\nprior_decimal = 'point'";
    let sandbox = with_files(&[("ranks", RANKS), ("run.toml", experiment)]);
    let whole = sandbox.output("tournament --config run.toml --out whole --format csv");
    let settings = &serde_json::from_str::<Value>(&sandbox.read("whole/run.json")).unwrap()["settings"];
    assert_eq!([&settings["prior_weight"], &settings["prior_decimal"]], ["1/position", "point"]);
    assert_eq!(settings["rules"], json!(["words:limit=6:feedback=wordle:alike=M/P"]));

    sandbox.output("tournament --config run.toml --out whole --resume");
    let other = "tournament --config whole/run.json --prior-weight position";
    assert_contains(sandbox.run(&format!("{other} --out whole --resume")).exits(2).stderr, "their priors");
    for shard in 1..=2 {
        sandbox.output(&format!("tournament --config run.toml --shard {shard}/2 --out s{shard}"));
    }
    std::fs::remove_file(sandbox.path("ranks")).unwrap();
    sandbox.output("merge s1 s2 --out merged");
    for command in ["report merged", "tournament --config whole/run.json --out again"] {
        assert_eq!(sandbox.output(&format!("{command} --format csv")), whole, "{command}");
    }
}

#[test]
fn clues_may_be_json_lines_or_have_labels() {
    for clues in [
        "{\"guess\": \"1122\", \"black\": 1, \"white\": 0}\n{\"guess\": \"1344\", \"black\": 0, \"white\": 1}\n",
        "Guess 1: 1122 - 1 black, 0 white\nGuess 2: 1344 - 0 black, 1 white\n",
    ] {
        assert_eq!(parsed(with_files(&[("clues", clues)]).run("solve clues --format json"))["remaining"], 44);
    }
}

#[test]
fn a_shared_grid_may_have_each_word_after_its_squares() {
    let solved = with_files(&[("grid", "⬛⬛⬛🟩🟩 GRAND\n")]).run("solve -r wordle --words words grid --format json");
    assert_eq!(parsed(solved)["candidates"], json!(["MOUND", "POUND", "SOUND"]));
}

#[test]
fn each_alphabet_keeps_its_letters_in_a_saved_run() {
    let vowels = "aàáảãạăằắẳẵặâầấẩẫậeèéẻẽẹêềếểễệiìíỉĩịoòóỏõọôồốổỗộơờớởỡợuùúủũụưừứửữựyỳýỷỹỵ";
    let vietnamese = String::from_iter(vowels.chars().map(|vowel| format!("b{vowel}n\n")));
    for (list, rules, secrets, word) in [
        ("sınır\nsinir\nkırık\nkiriş\nçınar\n", "wordle", 5, "SİNİR"),
        ("שולחן\nמנורה\nעיתון\nספרים\n", "wordle:alike=ך/כ+ם/מ+ן/נ+ף/פ+ץ/צ", 4, "ספרים"),
        (&vietnamese, "wordle:accents=fold", 6, "BEN"),
    ] {
        let sandbox = with_files(&[("list", list)]);
        let played = sandbox.output(&format!("tournament -r {rules} --words list -s knuth --out o --format csv"));
        assert_contains(&played, &format!(",knuth,{secrets},"));
        assert_contains(sandbox.read("o/secrets.csv"), &format!(",{word},"));
        assert_eq!(sandbox.output("report o --format csv"), played);
    }
    let refusal = with_files(&[("list", &vietnamese)]).run("solve -r wordle --words list").exits(2).stderr;
    assert_contains(refusal, "74 different letters, and at most 64 can be played; add `:accents=fold`");
}

/// That release read `ı` and `i` as one letter, and `σ` and `ς` too. It saved the weight 9/8 as `1.125`.
#[test]
fn a_run_of_an_earlier_release_keeps_its_words_and_weights() {
    let (sandbox, run) = (Sandbox::new(), format!("{}/tests/data/v2/letters", env!("CARGO_MANIFEST_DIR")));
    let first_columns = |csv: &str| Vec::from_iter(csv.lines().map(|row| row.split(',').take(8).collect::<String>()));
    let saved = first_columns(&std::fs::read_to_string(format!("{run}/summary.csv")).unwrap());
    for command in [format!("report '{run}' --out copy"), format!("tournament --config '{run}/run.json' --out again")] {
        assert_eq!(first_columns(&sandbox.output(&format!("{command} --format csv"))), saved, "{command}");
    }
    let [old, new] = [std::fs::read_to_string(format!("{run}/run.json")).unwrap(), sandbox.read("again/run.json")]
        .map(|text| serde_json::from_str::<Value>(&text).unwrap());
    assert_eq!([&old["word_lists"], &old["priors"]], [&new["word_lists"], &new["priors"]]);
    for hash in ["words_hash", "prior_hash"] {
        assert_eq!(old["settings"][hash], new["settings"][hash]);
    }
}

#[test]
fn a_saved_sheet_is_refused_where_it_has_two_readings() {
    let sandbox = Sandbox::new();
    let played = sandbox.output("tournament -s knuth --out o --format csv");
    let with_trial = |header: &str, row: &[u8]| {
        sandbox.write("o/trials.csv", [format!("rules;strategy;trial;total{header}\r\n").as_bytes(), row].concat());
        sandbox.run("report o --format csv")
    };
    for total in ["5801", "5.801", "5,801", "5801,000", "5.801,00", "5 801", "5.801E+03"] {
        assert_eq!(with_trial("", format!("4x6;knuth;1;{total}").as_bytes()).exits(0).stdout, played, "{total}");
    }
    for (header, row, cause) in [
        ("", &b"4x6;knuth;1.000;5801"[..], "row 2: the point of `1.000` could mark decimals (1) or thousands (1000)"),
        ("", b"4x6;knuth;1;5,000", "the comma of `5,000` could mark decimals (5) or thousands (5000)"),
        ("", b"4x6;knuth;1;5801\n;knuth;2;5801", "row 3: it has nothing under `rules`"),
        ("", b"4x6;kn\xfcth;1;5801", "row 2: the text is not in UTF-8"),
        (";Total", b"4x6;knuth;1;5801;7", "two columns are named `total`"),
    ] {
        assert_contains(with_trial(header, row).exits(2).stderr, cause);
    }
}

fn solve_words(list: &str, flags: &str) -> Ran {
    with_files(&[("list", list)]).run(&format!("solve -r wordle --words list --format json {flags}"))
}

fn solve_clues(clues: &str, flags: &str) -> Ran {
    with_files(&[("clues", clues)]).run(&format!("solve clues --format json {flags}"))
}

#[test]
fn a_word_that_could_head_a_column_is_an_entry_beside_a_number() {
    for list in [
        "which,9000\nwords,8741\ncould,8704",
        "1. which\n2. words\n3. could",
        "1) which\n2) words\n3) could",
        "   9000 which\n   8993 words\n   8992 could",
        "prime,12\nmaple,40\ncedar,3",
        "entry 500\nmaple 40\ncedar 3",
        "abbey\ta monastery\nentry\ta way in\ncedar\ta tree",
    ] {
        assert_eq!(parsed(solve_words(list, ""))["remaining"], 3, "{list}");
    }
}

#[test]
fn ranks_and_logarithms_without_a_header_need_a_formula() {
    for (prior, formula, chance) in [
        ("1. sound\n2. round\n3. pound\n4. mound", "1/column1", "0.632"),
        ("1. sound\n2. pound\n3. mound", "1/column1", "0.545"),
        ("mound,4\npound,3\nround,2\nsound,1", "1/column2", "0.632"),
        (r#"{"mound":4,"pound":3,"round":2,"sound":1}"#, "1/column2", "0.632"),
        ("1 sound\n2 round\n2 pound\n4 mound\n5 light", "1/column1", "0.571"),
        ("1\tsound\n2\tround\n3\tpound\n5\tmound\n6\tlight", "1/column1", "0.652"),
        ("a,9\nb,2\nc,5\nd,11\ne,7\nf,7\ng,10\nmound,4\npound,3\nsound,1", "1/column2", "0.632"),
        (r#"[["word","rank"],["sound",1],["pound",3],["mound",4]]"#, "1/rank", "0.632"),
        (r#"{"ranks":{"sound":1,"pound":30,"mound":400}}"#, "1/column2", "0.965"),
        ("#word,rank\nsound,1\npound,30\nmound,400", "1/column2", "0.965"),
        ("Word Rank\nsound\t1\npound\t30\nmound\t400", "1/column2", "0.965"),
        ("# word zipf\nsound 3.9031\npound 2.8451\nmound 2.0", "10^column2", "0.909"),
    ] {
        let refusal = solve_with(prior, "").exits(2).stderr;
        assert_contains(&refusal, "`--prior-weight`");
        assert_contains(&refusal, &format!("`{}`", formula.trim_start_matches(['1', '0', '/', '^'])));
        assert_eq!(chance_of_sound(prior, &format!("--prior-weight {formula}")), chance, "{prior}");
    }
}

#[test]
fn ordinary_weights_need_no_header() {
    for (prior, chance) in [
        ("pound,1\nsound,2", "0.667"),
        ("sound,3\npound,2\nmound,1", "0.500"),
        ("sound,5\nround,3\npound,2\nmound,1", "0.625"),
        ("# word,count\nsound,3\npound,2\nmound,1", "0.500"),
        ("      1 light\n      1 round\n      1 mound\n      2 pound\n      7 sound", "0.700"),
        (r#"[["word","count"],["sound",3],["pound",2],["mound",1]]"#, "0.500"),
        ("sound,3\nround 2,9\npound,2\nmound,1", "0.500"),
    ] {
        assert_eq!(chance_of_sound(prior, ""), chance, "{prior}");
    }
}

#[test]
fn a_row_of_a_prior_with_another_separator_is_refused() {
    for prior in [
        "word,count\nsound,8000\npound\t700\nmound,100",
        "word,count\nsound,8000\npound;700\nmound,100",
        "word,count\nsound,8000\npound;0,5\nmound,100",
        "light\t4\nsound\t8000\npound 700\nmound\t100",
        "word count\nsound 8000\npound,700\nmound 100",
    ] {
        let refusal = solve_with(prior, "").exits(2).stderr;
        assert_contains(&refusal, "line 3, `pound");
        assert_contains(&refusal, "use one separator");
    }
}

#[test]
fn a_number_sign_may_number_the_clues() {
    for clues in [
        "#1 1122 1 0\n#2 1344 0 1",
        "#1: 1122 1 0\n#2 - 1344 0 1",
        "#1,1122,1,0\nGuess #2 1 3 4 4 0 1",
        "1122 1 0\n#1 was luck\n#3526 1 2\n#3 5 2 6 1 0\n# 3: 3526 1 2\n1344 0 1",
    ] {
        assert_eq!(parsed(solve_clues(clues, ""))["remaining"], 44, "{clues}");
    }
    assert_contains(solve_clues("#1 1127 1 0\n#2 1344 0 1", "").exits(2).stderr, "line 1");
    let grid = solve_clues("#Wordle 900 3/6\n#1 ⬛⬛⬛🟩🟩 GRAND", "-r wordle --words words");
    assert_eq!(parsed(grid)["remaining"], 3);
}

#[test]
fn a_header_of_clues_may_have_digits_or_its_own_separator() {
    let plain = parsed(solve_clues("1122 1 0\n1344 0 1", ""));
    for clues in [
        "# guess, white (0-4), black (0-4)\n1122,0,1\n1344,1,0",
        "# guess white(0-4) black(0-4)\n1122 0 1\n1344 1 0",
        "guess,white (0-4),black (0-4)\n1122,0,1\n1344,1,0",
        "Guess (4 digits),White,Black\n1122,0,1\n1344,1,0",
        "Peg 1,Peg 2,Peg 3,Peg 4,White,Black\n1,1,2,2,0,1\n1,3,4,4,1,0",
        "guess, exact, misplaced\n1122 1 0\n1344 0 1",
        "# guess, black, white\n1122 1 0\n1344 0 1",
        "# guess, white, black\n1122 0 1\n1344 1 0",
    ] {
        assert_eq!(parsed(solve_clues(clues, ""))["candidates"], plain["candidates"], "{clues}");
    }
    assert_contains(solve_clues("guess: 1127, cows: 0, bulls: 1\n1344 0 1", "").exits(2).stderr, "line 1");
}

#[test]
fn a_definition_of_one_word_is_no_secret() {
    for list in ["abbey\ta monastery\nhappy\tmerry\nhazel\ta nut tree", "abbey\ta house\nhappy\tglad\nhazel\ta tree"] {
        assert_eq!(parsed(solve_words(list, ""))["candidates"], json!(["ABBEY", "HAPPY", "HAZEL"]), "{list}");
    }
    let mostly_words = solve_words("happy\tmerry\nabbey\ta monastery\nquick\trapid", "");
    assert_contains(mostly_words.exits(2).stderr, "calls one column `word`");
}

#[test]
fn joined_files_may_each_have_a_byte_order_mark() {
    assert_eq!(parsed(solve_words("maple\ncedar\n\u{feff}alder\naspen", ""))["remaining"], 4);
    for prior in [
        "word,count\nsound,8000\n\u{feff}pound,700\nmound,100",
        "[\"sound\", 8000]\n\u{feff}[\"pound\", 700]\n[\"mound\", 100]",
    ] {
        assert_eq!(chance_of_sound(prior, ""), "0.909", "{prior}");
    }
    assert_eq!(parsed(solve_clues("1122 1 0\n\u{feff}1344 0 1", ""))["remaining"], 44);
}

#[test]
fn a_turkish_name_leaves_a_list_english() {
    let solved = parsed(solve_words("light\nnight\nsight\nmight\nİzmir", "--clue 'LIGHT BGGGG'"));
    assert_eq!(solved["candidates"], json!(["MIGHT", "NIGHT", "SIGHT"]));
}
