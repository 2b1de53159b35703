//! Formulas as strategies, against their plain definition.

use mastermind_lab::{
    Choice, Clues, Code, Entrant, Formula, Greedy, Move, Position, Result, Rules, Strategy as Guesser,
};
use proptest::prelude::*;

use crate::common::*;

/// A part's size, the candidates, exact, misplaced, win and the turn.
type Inputs = [f64; 6];

#[derive(Debug, Clone)]
enum Term {
    Number(f64),
    Input(usize),
    Call(&'static str, Box<Self>),
    Pair(&'static str, Box<Self>, Box<Self>),
}

impl Term {
    fn text(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Input(index) => ["n", "N", "exact", "misplaced", "win", "turn"][*index].to_owned(),
            Self::Call(name, a) => format!("{name}(1+abs({}))", a.text()),
            Self::Pair(name @ ("min" | "max"), a, b) => format!("{name}({}, {})", a.text(), b.text()),
            Self::Pair(operator, a, b) => format!("({} {operator} {})", a.text(), b.text()),
        }
    }

    fn value(&self, inputs: &Inputs) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Input(index) => inputs[*index],
            Self::Call(name, a) => match (*name, 1.0 + a.value(inputs).abs()) {
                ("sqrt", a) => a.sqrt(),
                ("log2", a) => a.log2(),
                (_, a) => a.ln(),
            },
            Self::Pair(name, a, b) => match (*name, a.value(inputs), b.value(inputs)) {
                ("+", a, b) => a + b,
                ("-", a, b) => a - b,
                ("*", a, b) => a * b,
                ("min", a, b) => a.min(b),
                (_, a, b) => a.max(b),
            },
        }
    }
}

fn terms() -> impl Strategy<Value = Term> {
    let leaf = prop_oneof![
        3 => Just(Term::Input(0)),
        2 => (1..6_usize).prop_map(Term::Input),
        1 => (-8..20).prop_map(|quarters| Term::Number(f64::from(quarters) / 4.0)),
    ];
    leaf.prop_recursive(4, 12, 2, |inner| {
        let (calls, pairs) = (["sqrt", "log2", "ln"].to_vec(), ["+", "-", "*", "*", "min", "max"].to_vec());
        prop_oneof![
            1 => (prop::sample::select(calls), inner.clone()).prop_map(|(name, a)| Term::Call(name, a.into())),
            3 => (prop::sample::select(pairs), inner.clone(), inner).prop_map(|(name, a, b)| Term::Pair(name, a.into(), b.into())),
        ]
    })
}

/// The reply and the size of each part.
fn parts(position: &Position, guess: Code) -> Vec<(Move, usize)> {
    let mut parts: Vec<(Move, usize)> = Vec::new();
    for &secret in position.candidates() {
        let reply = position.rules().score(guess, secret);
        match parts.iter_mut().find(|(played, _)| played.reply == reply) {
            Some((_, size)) => *size += 1,
            None => parts.push((Move::new(guess, reply), 1)),
        }
    }
    parts
}

/// The guess that plain floating point gives, where costs that agree to eleven digits of the largest term tie.
fn by_definition(position: &Position, is_sum: bool, term: &Term) -> Code {
    let (rules, candidates) = (position.rules(), position.candidates());
    let mut largest_term = 0.0_f64;
    let mut cost = |guess: Code| {
        let terms = parts(position, guess).into_iter().map(|(Move { reply, .. }, size)| {
            let wins = usize::from(reply.exact() == rules.pegs());
            let inputs = [size, candidates.len(), reply.exact(), reply.misplaced(), wins, position.turn()];
            term.value(&inputs.map(|input| input as f64))
        });
        let terms = terms.inspect(|term| largest_term = largest_term.max(term.abs()));
        if is_sum { terms.sum() } else { terms.fold(f64::MIN, f64::max) }
    };
    let costs: Vec<(f64, Code)> = rules.guesses().unwrap().into_iter().map(|guess| (cost(guess), guess)).collect();
    let lowest = costs.iter().map(|&(cost, _)| cost).fold(f64::MAX, f64::min);
    let tied = costs.into_iter().filter(|&(cost, _)| cost <= lowest + 1e-11 * largest_term.max(1.0));
    tied.map(|(_, guess)| guess).min_by_key(|guess| (!candidates.contains(guess), *guess)).unwrap()
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn random_formulas_choose_as_their_definition_does(
        term in terms(), is_sum: bool, feedback in prop::sample::select(&FEEDBACK_KINDS[..]),
        board in prop::sample::select(&["3x4", "4x3", "2x7", "4x4", "3x5:repeats=no"][..]),
        codes in prop::collection::vec(any::<prop::sample::Index>(), 4),
    ) {
        let text = format!("{}({})", if is_sum { "sum" } else { "max" }, term.text());
        let (formula, rules) = (text.parse::<Formula>().unwrap(), rules(&format!("{board}:feedback={feedback}")));
        let (secrets, mut clues) = (rules.secrets().unwrap(), Clues::new(&rules).unwrap());
        let secret = *codes[0].get(&secrets);
        for guess in codes[1..].iter().map(|index| *index.get(&secrets)) {
            if clues.candidates().unwrap().len() > 1 {
                let choose = |position: &Position| {
                    Ok((position.best_guess(&formula, Choice::new())?, by_definition(position, is_sum, &term)))
                };
                let (chosen, expected) = clues.at_position(1, choose).unwrap();
                prop_assert_eq!(chosen, expected, "{} under {} after {} clues", text, rules, clues.len());
            }
            clues.add_move(Move::new(guess, rules.score(guess, secret))).unwrap();
        }
    }
}

#[test]
fn the_classic_heuristics_as_formulas_give_the_same_trees() {
    let same = [
        ("sum(n*log2(n))", "entropy"),
        ("sum(n/N*ln(n/N))", "entropy"),
        ("sum(n^2)", "expected-size"),
        ("sum(n^2/N/1e9)", "expected-size"),
        ("max(n)", "knuth"),
        ("max(sqrt(n)-100)", "knuth"),
        ("sum(-1)", "most-parts"),
        ("sum(n*log2(n)-2*win)", "larmouth"),
    ];
    for (formula, built_in) in same {
        for rules in ["4x6", "5x8", "4x5:feedback=wordle"] {
            assert!(tree(rules, formula) == tree(rules, built_in), "{formula} under {rules}");
        }
    }
}

#[test]
fn a_steep_term_loses_no_precision() {
    // Either term is so steep that each part outweighs all smaller ones.
    assert!(tree("4x4", "sum(exp(2.5*n))") == tree("4x4", "leximax"));
    assert!(tree("3x4", "sum(1000^n)") == tree("3x4", "leximax"));
}

#[test]
fn operators_bind_as_on_paper() {
    let clues = Clues::new(&rules("1x2")).unwrap();
    for (term, expected) in [
        ("2+3*4", 14.0),
        ("-2^2", -4.0),
        ("2^3^2", 512.0),
        ("2^-n", 0.5),
        ("n*-3", -3.0),
        ("8/4/2 - 1 - 1", -1.0),
        ("max(1, N, .5e1) + MIN(exact, 7)", 6.0),
        ("abs(-sqrt(16)) * log2(8) + ln(exp(turn))", 13.0),
    ] {
        let advice = clues.advise(&entrant(&format!("max({term})")), 1).unwrap();
        assert_eq!(advice.best.figure.unwrap().value, Some(expected), "{term}");
    }
}

#[test]
fn a_syntax_error_points_at_its_place() {
    for (text, place, expected) in [
        ("sum(n^)", 7, "expected a number, a name or `(`"),
        ("sum(n**2)", 7, "a power is written `n^2`"),
        ("sum(2n)", 6, "a product is written `2*n`"),
        ("sum(log(n))", 5, "unknown name `log`"),
        ("sum((n)", 8, "a bracket is still open"),
        ("sum(n)/N", 7, "put the whole term inside it"),
        ("n^2", 1, "starts with `sum` or `max`"),
        ("sum(min(n))", 10, "two or more values"),
        ("sum(1e999)", 5, "too large"),
        ("sum(n²)", 6, "expected `)` or one of"),
    ] {
        let message = text.parse::<Entrant>().unwrap_err().to_string();
        assert_contains(&message, expected);
        assert!(message.ends_with(&format!("\n  {text}\n  {:>place$}", "^")), "{message}");
    }
}

#[test]
fn length_and_nesting_have_limits() {
    let parse = |term: String| format!("sum({term})").parse::<Formula>();
    let nested = |depth: usize| format!("{}n{}", "(".repeat(depth), ")".repeat(depth));
    for longest in
        [nested(31), "-".repeat(994) + "n", "n^".to_owned() + &"1^".repeat(496) + "n", "n+".repeat(497) + "n"]
    {
        let strategy = Greedy::new(parse(longest).unwrap());
        assert_eq!(Entrant::new("long", strategy).tree(&rules("2x2"), 1).unwrap().games().len(), 4);
    }
    assert_contains(parse(nested(32)).unwrap_err(), "more than 32 deep");
    assert_contains(parse("-".repeat(995) + "n").unwrap_err(), "shorten it to 1,000");
}

#[test]
fn a_term_of_no_use_fails_its_entrant_alone_and_names_the_part() {
    for (formula, expected) in [
        ("sum(1/(n-1))", "the term is infinite for the part of 1 candidate"),
        ("sum(sqrt(n-2))", "is not a number for the part of 1 candidate"),
        ("max(n^120)", "for the part of 625 candidates with the reply 0,0 to 1111"),
        ("sum(n^2/(3-turn))", "turn=3"),
    ] {
        let results = tournament("4x6", formula).with_entrant(entrant("knuth")).run().unwrap();
        assert_contains(results.outcomes()[0].failure().unwrap(), expected);
        assert_eq!(results.outcomes()[1].summary().unwrap().total, 5801);
    }
    // No guess on this board makes a part of 700.
    assert_eq!(tree("4x6", "sum(n^2 + 0/(n-700))").total(), 5696);
}

struct PlainLeximax;

impl Guesser for PlainLeximax {
    fn guess(&self, position: &Position) -> Result<Code> {
        let standing = |&guess: &Code| {
            let mut sizes: Vec<usize> = parts(position, guess).into_iter().map(|(_, size)| size).collect();
            sizes.sort_by(|a, b| b.cmp(a));
            (sizes, !position.candidates().contains(&guess), guess)
        };
        Ok(position.rules().guesses()?.into_iter().min_by_key(standing).unwrap())
    }
}

#[test]
fn leximax_compares_all_the_parts_in_order() {
    let boards = FEEDBACK_KINDS.map(|kind| format!("4x4:feedback={kind}"));
    for board in boards.iter().map(String::as_str).chain(["2x20", "3x8", "6x3", "4x6:repeats=no"]) {
        let plain = Entrant::new("plain", PlainLeximax).tree(&rules(board), 1).unwrap();
        assert!(tree(board, "leximax") == plain, "{board}");
    }
}

#[test]
fn weights_are_listed_by_exact_and_then_misplaced() {
    let weighted = tree("3x5", "weighted-entropy:weights=1+2+3+4+5+6+7+8+9");
    let formula = "sum((1 + misplaced + 4*min(exact,1) + 3*max(0,min(exact-1,1)) + win) * n/N * log2(n/N))";
    assert!(weighted == tree("3x5", formula));
    let refusal = |strategy: &str, board: &Rules| entrant(strategy).tree(board, 1).unwrap_err();
    assert_contains(refusal("staged-entropy", &rules("3x5")), "these 9 replies: 00 01 02 03 10 11 12 20 30");
    assert_contains(refusal("weighted-entropy:weights=1+2", &Rules::default()), "it has 2 weights");
}
