//! Word lists in the layouts in which people publish them.

use mastermind_lab::{Rules, WordList};

use crate::common::*;

/// The words, and the notes on how they were read.
#[track_caller]
fn read(text: &str, length: Option<usize>) -> (String, String) {
    let (words, dropped) = WordList::parse(text, "", length).unwrap_or_else(|error| panic!("{text}: {error}"));
    let rules = Rules::parse_sweep("words", Some(&words)).unwrap().remove(0);
    (spelled(&rules, &rules.secrets().unwrap()), dropped.notes().join("\n"))
}

#[test]
fn every_layout_gives_the_same_words_without_a_warning() {
    for text in [
        "maple\ncedar\nbirch\naspen",
        "maple, cedar, birch, aspen",
        "maple cedar\nbirch aspen",
        "maple;cedar;birch;\naspen;;",
        "\"maple\",\"cedar\",\"birch\",\"aspen\"",
        "'maple',\n'cedar',\n'birch',\n'aspen',",
        "word\nmaple\ncedar\nbirch\naspen",
        "A short list of trees\nmaple\ncedar\nbirch\naspen",
        "A short list of trees\nmaple cedar\nbirch aspen",
        "maple, cedar\nbirch\naspen",
        "A: aspen, birch\nB: cedar, maple",
        "A  aspen birch\nC  cedar\nM  maple",
        "maple - cedar\nbirch - aspen",
        "Wordle #1 MAPLE\nWordle #2 CEDAR\nWordle #3 BIRCH\nWordle #4 ASPEN",
        "const words = \"maple cedar birch aspen\".split(\" \");",
        r#"{"word": {"0": "maple", "1": "cedar", "2": "birch", "3": "aspen"}}"#,
        "{\"word\":\"maple\",\"n\":1}\n{\"word\":\"cedar\"}\n{\"word\":\"birch\"}\n{\"word\":\"aspen\"}",
        "1. maple\n2. cedar\n3. birch\n4. aspen",
        "trees:\n  - maple\n  - cedar\n  - birch\n  - aspen",
        "const pool = [\n  'maple',\n  'cedar', // it's hardy\n  'birch',\n  'aspen',\n];",
        "import x from 'react';\n/* \"other\" */ export const WORDS: string[] = [`maple`, \"cedar\", 'birch', 'aspen']",
        "WORDS = ('maple', 'cedar', 'birch', 'aspen')  # trees\nprint('ready')",
        r#"["maple","cedar","birch","\u0061spen"]"#,
        r#"{"title": "trees", "words": ["maple", "cedar", "birch", "aspen"]}"#,
        r#"{"maple": 1, "cedar": 1, "birch": 1, "aspen": 1}"#,
        r#"[["maple", 4], ["cedar", 3], ["birch", 2], ["aspen", 1]]"#,
        r#"[{"hint":"sweet","word":"maple"},{"word":"cedar"},{"word":"birch"},{"word":"aspen","count":9}]"#,
        "word,count\nmaple,40\ncedar,31\nbirch,12\naspen,9",
        "maple 40\ncedar 31\nbirch 12\naspen 9",
        "Trees by count\nname;count;\nmaple;0,4;\ncedar;0,31;\nbirch;0,12;\naspen;0,09;",
        "rank\tfreqs\ttoken\n1\t40\tmaple\n2\t31\tcedar\n3\t12\tbirch\n4\t9\taspen",
        "word,is_answer\nmaple,True\ncedar,False\nbirch,True\naspen,False",
        "maple,FALSE\ncedar,FALSE\nbirch,FALSE\naspen,FALSE",
        "hint,word\nsweet,maple\nhardy,cedar\nwhite,birch\nshaky,aspen",
        "maple,\"sweet, shady\"\ncedar,\"hardy, and green\"\nbirch,white paper bark\naspen,shaky leaves",
        "MAPLE\ta shade tree [n -S]\nCEDAR\tan evergreen\nBIRCH\tto whip (as in \"birch\")\nASPEN\ta poplar",
        "MAPLE a shade tree\nCEDAR an evergreen of Asia and other lands\nBIRCH to whip\nASPEN a poplar that shakes a lot",
        "| word | count |\n|---|---|\n| maple | 40 |\n| cedar | 31 |\n| birch | 12 |\n| aspen | 9 |",
        "5\nmaple/SM\ncedar/S\tpo:noun\n\tabout other words\nbirch po:noun\nelm/S\naspen/MS",
    ] {
        for text in [text.to_owned(), format!("\u{feff}# mine\r\n\r\n{}\r\n", text.replace('\n', "\r\n"))] {
            let (words, notes) = read(&text, Some(5));
            assert_eq!(words, "ASPEN BIRCH CEDAR MAPLE", "{text}");
            assert!(!notes.contains("warning"), "{text}\n{notes}");
        }
    }
}

#[test]
fn what_is_in_doubt_is_a_warning() {
    for (text, words, warning) in [
        ("Words\nmaple\ncedar", "CEDAR MAPLE", "line 1: `Words` is read as a title; if it belongs"),
        ("Trees\nmaple\ncedar", "CEDAR MAPLE TREES", "`Trees` is read as a word; if it is a title"),
        ("trees\n=====\nmaple\ncedar", "CEDAR MAPLE TREES", "`trees` is read as a word"),
        ("zip,people\n10001,21102\n10002,81410", "10001 10002", "column 1 is taken"),
        ("word,count\nmaple,4\ncedar,3\nTotal,7", "CEDAR MAPLE", "`Total`, is read as a spreadsheet's sum"),
        ("Valid words\nmaple\ncedar", "CEDAR MAPLE", "`Valid words` is read as a title"),
        ("maple\ncedar\nbirch\nand other trees", "BIRCH CEDAR MAPLE", "line 4: `and other trees` is not one word"),
        ("maple,arce\ncedar,cedro\nbirch,abedul", "BIRCH CEDAR MAPLE", "column 1 is taken"),
        ("maple=1\ncedar=2\nbirch\naspen=3", "BIRCH", "3 of the 4 entries are not all letters, such as `maple=1`"),
        ("The maple is a tree of the north", "MAPLE NORTH", "every word of a line such as"),
    ] {
        let (read, notes) = read(text, Some(5));
        assert_eq!(read, words, "{text}");
        assert!(notes.contains("warning: ") && notes.contains(warning), "{text}\n{notes}");
    }
    assert_eq!(read("words\nworld\nworry", None), ("WORDS WORLD WORRY".into(), String::new()));
}

#[test]
fn what_cannot_be_one_list_is_refused() {
    for (text, cause) in [
        ("var a=['maple','cedar'],b=['birch','aspen']", "2 lists, which start with `maple` and `birch`"),
        ("['maple', 'cedar', 'bir", "cut short"),
        ("<li>maple</li>\n<li>cedar</li>", "not all letters, such as `<li>maple</li>`"),
        ("1234\n123\n2345", "leading zeros"),
        ("word,count", "there are no words"),
        ("10,007\n10,009", "could separate thousands or columns"),
    ] {
        assert_contains(WordList::parse(text, "", None).unwrap_err(), cause);
    }
}

#[test]
fn numbers_are_codes_too() {
    for text in [
        "101\n103\n107\n109",
        "Some primes\n101 103\n107 109",
        "n,p\n1,101\n2,103\n3,107\n4,109",
        "[101, 103, 107, 109]",
    ] {
        assert_eq!(read(text, None).0, "101 103 107 109", "{text}");
    }
    let is_prime = |n: &u32| (2..=n.isqrt()).all(|divisor| !n.is_multiple_of(divisor));
    let primes: Vec<String> = (10_000..100_000).filter(is_prime).map(|prime| prime.to_string()).collect();
    assert_eq!(entrant("entropy").tree(&word_rules("wordle", &primes.join("\n"), ""), 1).unwrap().total(), 29071);
}

#[test]
fn source_code_whose_lists_are_all_empty_has_no_words() {
    assert!(mastermind_lab::WordList::parse(r#"["".split(), "".split()]"#, "", None).is_err());
}
