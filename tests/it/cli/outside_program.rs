//! An outside program that behaves, or misbehaves, in the way that its first argument names.
//!
//! The tests compile it on its own. It plays boards of one-character symbols, with repeats and standard feedback.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::process::{self, Command};
use std::{env, fs};

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match arguments[..] {
        ["random"] => play(|candidates, seed| seed % candidates),
        ["unseeded"] => play(|candidates, _| RandomState::new().hash_one(0) as usize % candidates),
        ["logging"] => {
            let log = fs::File::create(format!("asked-{}", process::id())).unwrap();
            play(|_, seed| writeln!(&log, "{seed}").map(|()| 0).unwrap());
        }
        ["crash"] => play(|candidates, _| if candidates > 3 { 0 } else { panic!("too few to choose from") }),
        ["silent"] => lines().for_each(drop),
        ["hang"] => {
            let mut child = Command::new("sleep").arg("600").spawn().unwrap();
            fs::write("pids.tmp", format!("{} {}", process::id(), child.id())).unwrap();
            fs::rename("pids.tmp", "pids").unwrap();
            child.wait().unwrap();
        }
        ["flood"] => flood(io::stdout()),
        ["flood-errors"] => flood(io::stderr()),
        ["say", answer] => lines().skip(1).for_each(|_| println!("{answer}")),
        ["rules"] => eprintln!("{}", lines().next().unwrap()),
        ["score"] => score_each(score),
        ["score-swapped"] => score_each(|guess, secret| (score(guess, secret).1, score(guess, secret).0)),
        ["score-twice"] => score_each(|guess, secret| (score(guess, secret).0, matches(guess, secret))),
        ["score-presence"] => score_each(|guess, secret| {
            let (exact, present) = (score(guess, secret).0, guess.matches(|color| secret.contains(color)).count());
            (exact, present - exact)
        }),
        _ => panic!("no such way"),
    }
}

fn lines() -> impl Iterator<Item = String> {
    io::stdin().lines().map(Result::unwrap)
}

fn flood(mut out: impl Write) {
    while out.write_all(&[b'1'; 5000]).is_ok() {}
}

fn matches(guess: &str, secret: &str) -> usize {
    let is_matched =
        |&(peg, color): &(usize, char)| guess[..peg].matches(color).count() < secret.matches(color).count();
    guess.char_indices().filter(is_matched).count()
}

fn score(guess: &str, secret: &str) -> (usize, usize) {
    let exact = guess.chars().zip(secret.chars()).filter(|(a, b)| a == b).count();
    (exact, matches(guess, secret) - exact)
}

fn score_each(score: fn(&str, &str) -> (usize, usize)) {
    for line in lines() {
        let (guess, secret) = line.split_once(' ').unwrap();
        let (exact, misplaced) = score(guess, secret);
        println!("{exact} {misplaced}");
    }
}

/// `choose` gets the number of candidates and the seed, and picks a candidate by its index.
fn play(choose: impl Fn(usize, usize) -> usize) {
    let rules = lines().next().unwrap();
    let value = |key| rules.split(' ').find_map(|field| field.strip_prefix(key)).unwrap();
    let mut codes = vec![String::new()];
    for _ in 0..value("pegs=").parse().unwrap() {
        codes = codes.iter().flat_map(|code| value("symbols=").chars().map(move |c| format!("{code}{c}"))).collect();
    }
    for line in lines() {
        let fields: Vec<&str> = line.split(' ').collect();
        let fits = |code: &&String| {
            fields[2..].iter().filter_map(|played| played.split_once('=')).all(|(guess, reply)| {
                let (exact, misplaced) = score(guess, code);
                reply == format!("{exact},{misplaced}")
            })
        };
        let candidates: Vec<&String> = codes.iter().filter(fits).collect();
        println!("{}", candidates[choose(candidates.len(), fields[1].parse().unwrap())]);
    }
}
