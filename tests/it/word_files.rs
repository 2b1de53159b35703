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
fn every_layout_gives_the_same_words() {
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
        "A: aspen, birch\nB: cedar, maple",
        "maple, cedar\nbirch\naspen",
        "maple,FALSE\ncedar,FALSE\nbirch,FALSE\naspen,FALSE",
        "maple,cedar,elm,fir\nbirch,oak,yew,box\naspen,ash",
        "maple\ncedar\nSt. Louis\nbirch\naspen",
        "maple: 40\ncedar: 31\nbirch: 12\naspen: 9",
        "maple - cedar\nbirch - aspen",
        r#"{"word": {"0": "maple", "1": "cedar", "2": "birch", "3": "aspen"}}"#,
        "{\"word\":\"maple\",\"n\":1}\n{\"word\":\"cedar\"}\n{\"word\":\"birch\"}\n{\"word\":\"aspen\"}",
        "#1 MAPLE\n#2 CEDAR\n#3 BIRCH\n#4 ASPEN",
        "maple\ncedar\nbirch\nwhite oak\naspen",
        "maple,n/a\ncedar,31\nbirch,12\naspen,9",
        "Word\tPoS\tFREQcount\nmaple\tnoun\t9\n\"\t\t8\ncedar\tnoun\t7\nbirch\tverb\t5\naspen\tnoun\t3",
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
        "word gloss\nmaple arce\ncedar cedro\nbirch abedul\naspen chopo",
        "maple\ta tree (\"sweet\", \"shady\")\ncedar\ta tree\nbirch\ta tree\naspen\ta tree",
        "hint,word\nsweet,maple\nhardy,cedar\nwhite,birch\nshaky,aspen",
        "maple,\"sweet, shady\"\ncedar,\"hardy, and green\"\nbirch,white paper bark\naspen,shaky leaves",
        "MAPLE\ta shade tree [n -S]\nCEDAR\tan evergreen\nBIRCH\tto whip (as in \"birch\")\nASPEN\ta poplar",
        "| word | count |\n|---|---|\n| maple | 40 |\n| cedar | 31 |\n| birch | 12 |\n| aspen | 9 |",
        "5\nmaple/SM\ncedar/S\tpo:noun\n\tabout other words\nbirch po:noun\nelm/S\naspen/MS",
    ] {
        for text in [text.to_owned(), format!("\u{feff}# mine\r\n\r\n{}\r\n", text.replace('\n', "\r\n"))] {
            assert_eq!(read(&text, Some(5)).0, "ASPEN BIRCH CEDAR MAPLE", "{text}");
        }
    }
}

#[test]
fn a_row_with_two_readings_is_refused_if_its_words_could_be_played() {
    for (text, refusal) in [
        ("Words\nmaple\ncedar", "line 1, `Words` could be a title or part of the list; put `#` before a title"),
        ("Trees\nmaple\ncedar", "`Trees` could be a title"),
        ("trees\n=====\nmaple\ncedar", "`trees` could be a title"),
        ("Valid words\nmaple\ncedar", "`Valid words` could be a title"),
        ("zip,people\n10001,21102\n10002,81410", "add a header that calls one column `word`"),
        ("maple,arce\ncedar,cedro\nbirch,abedul", "line 1, `maple,arce` could be words of the list, or"),
        ("maple: a tree\ncedar: a conifer", "line 1, `maple: a tree` could be"),
        ("word,count\nmaple,4\ncedar,3\nTotal,7", "line 4, `Total,7` could be a sum"),
        ("maple=1\ncedar=2\nbirch\naspen=3", "most entries are not all letters, such as `maple=1`"),
        ("The maple is a tree of the north", "have other text among them"),
        ("MAPLE a shade tree\nCEDAR an evergreen\nBIRCH to whip", "could be"),
        ("const pool = [\n{word: 'maple'},\n{word: 'cedar'},\n]", "not all letters"),
    ] {
        assert_contains(WordList::parse(text, "", Some(5)).unwrap_err(), refusal);
    }
    assert_eq!(read("Word\nmaple\ncedar", None), ("CEDAR MAPLE".into(), "line 1, `Word` is left out".into()));
    assert_eq!(read("maple\nwords\ncedar", None), ("CEDAR MAPLE WORDS".into(), String::new()));
}

#[test]
fn what_cannot_be_one_list_is_refused() {
    for (text, cause) in [
        ("var a=['maple','cedar'],b=['birch','aspen']", "2 lists, which start with `maple` and `birch`"),
        ("['maple', 'cedar', 'bir", "cut short"),
        ("<li>maple</li>\n<li>cedar</li>", "not all letters, such as `<li>maple</li>`"),
        (r#"{"answers": ["maple"], "guesses": ["cedar"]}"#, "2 lists, such as `answers` and `guesses`"),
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
