use mastermind_lab::{Clues, Progress, Rules, TreeFile, TreeFormat, WordList};

use crate::common::*;

fn secrets(rules: &Rules) -> Vec<String> {
    rules.secrets().unwrap().into_iter().map(|code| rules.format(code)).collect()
}

#[test]
fn accented_letters_are_their_own_however_they_are_encoded() {
    let rules = word_rules("words", "ano\naño\nAN\u{303}O\naoo\nças\ncas\nmaß", "");
    assert_eq!(secrets(&rules), ["ANO", "AÑO", "AOO", "CAS", "ÇAS", "MAß"]);
    assert_eq!(
        rules.score(rules.parse_guess("an\u{303}o").unwrap(), rules.parse_secret("ANO").unwrap()).to_string(),
        "2,0"
    );
}

#[test]
fn a_letter_that_composes_only_as_a_capital_reads_back() {
    let rules = word_rules("words", "ı\u{330}i", "");
    assert_eq!(rules.parse_secret(&secrets(&rules)[0]), Ok(rules.secrets().unwrap()[0]));
}

#[test]
fn dropped_entries_are_counted_by_reason() {
    let dictionary = "apple\nApple\napple's\nbe\ncrane # a bird\nstone\nx-ray\nwindow\n";
    let (words, dropped) = WordList::parse(dictionary, "", Some(5)).unwrap();
    assert_eq!(
        dropped.to_string(),
        "5 entries dropped: 2 of another length, 2 not all letters (such as `apple's`), 1 repeated"
    );
    assert_eq!(words.content_hash(), WordList::parse("stone,crane,APPLE", "crane", None).unwrap().0.content_hash());
    let mixed = WordList::parse(dictionary, "", None).unwrap_err();
    assert_contains(&mixed, "such as 5");
    assert_eq!(mixed.settings(), ["pegs"]);
}

#[test]
fn words_work_with_every_feedback_kind_strategy_and_format() {
    for (kind, repeats) in FEEDBACK_KINDS.into_iter().zip(["yes", "no", "guesses"].into_iter().cycle()) {
        let rules =
            word_rules(&format!("words:feedback={kind}:repeats={repeats}"), "bat cat hat mat tat rat pit", "chm zzz");
        let [greedy, optimal] = ["knuth", "optimal"].map(|strategy| entrant(strategy).tree(&rules, 1).unwrap());
        assert_eq!(optimal.games().len(), if repeats == "yes" { 7 } else { 6 });
        assert!(optimal.total() <= greedy.total());
        crate::trees::assert_round_trips(&optimal);
    }
}

#[test]
fn a_clue_may_use_a_word_that_is_not_listed() {
    let mut clues = Clues::new(&word_rules("words:feedback=wordle", "bat cat hat pit", "")).unwrap();
    clues.add_text("Word Reply\nfat BGG\nca? B??").unwrap();
    assert_eq!(clues.readings()[0], "FAT: BGG (not in the word lists)");
    assert_eq!(clues.candidates().unwrap().len(), 2);
}

#[test]
fn folded_accents_play_as_plain_letters_and_keep_their_spelling() {
    let rules = word_rules("wordle:accents=fold", "limón melón salón señor senor árbol", "arbol açaís");
    assert_eq!((rules.secret_count(), rules.guess_count()), (6, 7));
    assert_eq!(rules.parse_guess("ACAIS"), rules.parse_guess("ac\u{327}aís"));
    let mut clues = Clues::new(&rules).unwrap();
    clues.add("salon BBGGG").unwrap();
    assert_eq!(
        (spelled(&rules, clues.candidates().unwrap()), &clues.readings()[0][..]),
        ("MELÓN".into(), "SALÓN: BBGGG")
    );
    crate::trees::assert_round_trips(&entrant("knuth").tree(&rules, 1).unwrap());
    assert_contains("4x6:accents=fold".parse::<Rules>().unwrap_err(), "only words");
}

#[test]
fn letter_case_follows_the_alphabet_of_the_list() {
    for (list, written, typed, meant) in [
        ("sınır,sinir,Irmak,İzmir", "IRMAK İZMİR SINIR SİNİR", "SINIR sinir i\u{307}zmir", "SINIR SİNİR İZMİR"),
        ("SINIR,SİNİR", "SINIR SİNİR", "sınır sinir", "SINIR SİNİR"),
        ("kırık,sınır", "kırık sınır", "SINIR", "sınır"),
        ("λογος,σωστα", "λογος σωστα", "ΛΟΓΟΣ Σωστα", "λογος σωστα"),
        ("ΛΟΓΟΣ,ΣΩΣΤΑ", "ΛΟΓΟΣ ΣΩΣΤΑ", "λογος", "ΛΟΓΟΣ"),
        ("light,India", "INDIA LIGHT", "LİGHT india", "LIGHT INDIA"),
    ] {
        for text in ["wordle", "wordle:accents=fold"] {
            let rules = word_rules(text, list, "");
            assert_eq!(secrets(&rules).join(" "), written);
            let codes = Vec::from_iter(typed.split(' ').map(|word| rules.parse_guess(word).unwrap()));
            assert_eq!(spelled(&rules, &codes), meant);
            let tree = entrant("knuth").tree(&rules, 1).unwrap();
            crate::trees::assert_round_trips(&tree);
            let indented = TreeFile::new("file", crate::trees::written(&tree, TreeFormat::Indented));
            assert_eq!(indented.verify(&rules).unwrap().0, tree);
        }
    }
}

#[test]
fn letters_that_are_alike_match_and_keep_their_spelling() {
    for (list, alike, [guess, secret], apart, together) in [
        ("מנורה,שולחן", "ך/כ+ם/מ+ן/נ+ף/פ+ץ/צ", ["מנורה", "שולחן"], "BBYBB", "BYYBB"),
        ("ёлка,енот", "ё/е", ["ЕНОТ", "ЁЛКА"], "BBBB", "GBBB"),
        ("λογος,σωστα", "ς/σ", ["σωστα", "λογος"], "BBBBB", "YBBBB"),
        ("sınır,kiriş", "ı/i", ["KİRİŞ", "SINIR"], "BBYBB", "BGYGB"),
    ] {
        for (text, reply) in [("wordle".to_owned(), apart), (format!("wordle:alike={alike}"), together)] {
            let rules = word_rules(&text, list, "");
            let mut clues = Clues::new(&rules).unwrap();
            clues.add(&format!("{guess} {reply}")).unwrap();
            assert_eq!(spelled(&rules, clues.candidates().unwrap()), secret, "{text}");
            assert_eq!(word_rules(&rules.to_string(), list, ""), rules);
        }
    }
    assert_eq!(secrets(&word_rules("words:alike=đ/d:accents=fold", "đàn,dan,dân,bạn", "")), ["BẠN", "DAN"]);
    let (words, _) = WordList::parse("cat", "", None).unwrap();
    for (text, cause) in [
        ("words:alike=ab/c", "`ab/c` is not two letters"),
        ("words:alike=a/b+a/c", "`A` cannot play as two letters"),
        ("words:alike=a/b+b/c", "`A` cannot play as `B`, which plays as `C`"),
        ("4x6:alike=1/2", "only words"),
    ] {
        assert_contains(Rules::parse_sweep(text, Some(&words)).unwrap_err(), cause);
    }
}

#[test]
fn a_total_tells_a_win_from_an_anagram() {
    let rules = word_rules("words:feedback=total-only", &format!("{WORDS} notes"), "");
    let left = |text| {
        let mut clues = Clues::new(&rules).unwrap();
        clues.add_text(text).unwrap();
        spelled(&rules, clues.candidates().unwrap())
    };
    assert_eq!(left("grand 2\nstone 2"), "MOUND NIGHT PLANT POUND");
    assert_eq!([left("stone 5"), left("stone WIN")], ["NOTES", "STONE"]);
    // Anagrams can only be tried in turn. The longest such game needs no more than half a thread's usual stack.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(1 << 20).build().unwrap();
    assert_eq!(pool.install(|| tree("6x6:repeats=no:feedback=total-only", "first-consistent").total()), 720 * 721 / 2);
    assert_contains(
        entrant("knuth").tree(&crate::common::rules("7x7:feedback=total-only"), 1).unwrap_err(),
        "5,040 secrets",
    );
}

#[test]
fn a_secret_that_the_list_lacks_is_looked_for_among_the_guesses() {
    let mut clues = Clues::new(&word_rules("wordle", WORDS, "stung stunk")).unwrap();
    clues.add("stone GGBGB").unwrap();
    assert_contains(
        clues.contradiction(&Progress::new()).unwrap().unwrap(),
        "may lack the secret. Among the further guesses, these fit: STUNG STUNK",
    );
}

#[test]
fn a_run_takes_one_word_list() {
    let [first, second] = [word_rules("words", "cat dog", ""), word_rules("words:feedback=wordle", "sea sun", "")];
    let run = mastermind_lab::Tournament::new().with_rules(first).with_rules(second).with_entrant(entrant("knuth"));
    assert_contains(run.run().unwrap_err(), "one word list at a time");
}
