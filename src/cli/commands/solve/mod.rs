mod conversation;

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use mastermind_lab::{Advice, Clues, Code, Contradiction, Entrant, Figure, Outlook, RankedGuess, Rules};
use serde_json::{Value, json};

use crate::shared::advice::{
    contradiction_in, describe_advice, describe_candidates, describe_last, ranking_table, shown,
};
use crate::shared::args::at_least_one;
use crate::shared::clue_args::ClueArgs;
use crate::shared::rules_args::RulesArgs;
use crate::shared::terminal::{Verdict, with_progress};

const LISTED: usize = 24;

#[derive(clap::Args)]
#[command(after_help = "A clue is a guess, then its exact and misplaced pegs: `1122 1 0`, `1122 1A0B`, `1122 B`.\n\
                        ? is an unknown peg or count, and _ a hole. On a terminal with no clues, it asks for them.")]
pub struct Args {
    /// Clues, one a line; - is standard input, which is also read when no clue is given
    file: Option<PathBuf>,
    #[command(flatten)]
    clues: ClueArgs,
    #[command(flatten)]
    rules: RulesArgs,
    /// The strategy or formula that suggests the next guess [default: knuth; under a prior, a short search for the
    /// lowest weighted mean]
    #[arg(short, long, value_name = "NAME")]
    strategy: Option<String>,
    /// The seed of a random strategy
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    /// Rank the strategy's N best guesses
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    top: Option<NonZeroUsize>,
    /// List every secret that is left; json always does
    #[arg(long)]
    all: bool,
    /// What to print
    #[arg(long, default_value = "table", value_parser = ["table", "json"])]
    format: String,
}

/// What a strategy makes of some clues.
struct Counsel {
    strategy: String,
    advice: Advice,
    candidates: usize,
    /// If `--top` asks for them.
    ranked: Option<Vec<RankedGuess>>,
}

impl Counsel {
    fn describe(&self, rules: &Rules) -> String {
        let table = self.ranked.as_ref().map(|ranked| {
            let table = ranking_table(rules, &self.strategy, ranked);
            match ranked.first().is_some_and(|first| first.outlook.guess != self.advice.best.guess) {
                true => format!("\n\n{}", table.with_note("This order is the strategy's own, whatever its opener.")),
                false => format!("\n\n{table}"),
            }
        });
        describe_advice(rules, &self.advice, self.candidates) + table.unwrap_or_default().trim_end()
    }
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<Verdict> {
    let rules = args.rules.one()?;
    let entrant = args.strategy.as_deref().map_or_else(|| Entrant::adviser(&rules), str::parse)?;
    let advise = |clues: &Clues| {
        with_progress(|progress| {
            let entrant = entrant.clone().with_progress(progress);
            let ranked = args.top.map(|top| clues.rank(&entrant, args.seed, top.get())).transpose()?;
            let advice = clues.advise(&entrant, args.seed)?;
            Ok(Counsel { strategy: entrant.name().to_owned(), advice, candidates: clues.candidates().len(), ranked })
        })
    };
    let (clues, is_json) = (args.clues.read(&rules, args.file.as_deref())?, args.format == "json");
    if args.file.is_none() && !args.clues.has_clues() && io::stdin().is_terminal() && !is_json {
        return conversation::run(&rules, clues, args.clues.order.unwrap_or_default(), &advise, out);
    }
    let contradiction = contradiction_in(&clues)?;
    let advice = contradiction.is_none().then(|| advise(&clues)).transpose()?;
    if is_json {
        writeln!(out, "{:#}", to_json(&rules, &clues, advice.as_ref(), contradiction))?;
    } else {
        let listed = if args.all { usize::MAX } else { LISTED };
        write!(out, "{}", shown(&rules, describe(&rules, &clues, advice.as_ref(), contradiction, listed)))?;
    }
    Ok(Verdict::of(advice.is_some()))
}

fn describe(
    rules: &Rules,
    clues: &Clues,
    advice: Option<&Counsel>,
    contradiction: Option<Contradiction>,
    listed: usize,
) -> String {
    let readings =
        if clues.is_empty() { String::new() } else { format!("The clues, as read under {rules}:\n{clues}\n") };
    let Some(advice) = advice else {
        return readings + &contradiction.map(|contradiction| contradiction.to_string()).unwrap_or_default();
    };
    let next = match clues.candidates() {
        [secret] => describe_last(rules, *secret),
        _ => advice.describe(rules),
    };
    format!("{readings}{}\n{next}\n", describe_candidates(rules, clues, listed, "--all"))
}

fn to_json(rules: &Rules, clues: &Clues, counsel: Option<&Counsel>, contradiction: Option<Contradiction>) -> Value {
    let advice = counsel.map(|counsel| &counsel.advice);
    let codes = |codes: &[Code]| Value::from_iter(codes.iter().map(|&code| rules.format(code)));
    let outlook = |o: Outlook| json!({"guess": rules.format(o.guess), "worst": o.worst, "expected": o.expected});
    let figure = |f: &Figure| json!({"name": f.name, "value": f.value, "text": f.text});
    let judged = |judged: Outlook, by: &Option<Figure>| {
        let mut object = outlook(judged);
        (object["can_win"], object["figure"]) = (json!(judged.can_win), json!(by.as_ref().map(figure)));
        object
    };
    let top = |ranked: &Vec<RankedGuess>| Value::from_iter(ranked.iter().map(|one| judged(one.outlook, &one.figure)));
    let contradiction = contradiction.map(|found| {
        let repairs = found.repairs.iter().map(|repair| {
            let by_reply = repair.by_reply.iter().map(|(reply, secrets)| (reply.to_string(), codes(secrets)));
            json!({"row": repair.row, "candidates": codes(&repair.candidates), "by_reply": Value::from_iter(by_reply)})
        });
        json!({
            "impossible_rows": found.impossible_rows,
            "repairs": Value::from_iter(repairs),
            "next_guess": found.next_guess.map(outlook),
            "unlisted": codes(&found.unlisted),
            "if_swapped": found.if_swapped,
            "other_feedback": Value::from_iter(found.other_feedback.iter().map(|(kind, count)| (kind.to_string(), *count))),
        })
    });
    let (candidates, chances): (Vec<Code>, Vec<f64>) = clues.likeliest_first().into_iter().unzip();
    json!({
        "rules": rules.to_string(),
        "clues": clues.readings(),
        "remaining": clues.candidates().len(),
        "candidates": codes(&candidates),
        "chances": rules.has_prior().then_some(chances),
        "suggestion": advice.map(|advice| rules.format(advice.best.guess)),
        "worst": advice.map(|advice| advice.best.worst),
        "expected": advice.map(|advice| advice.best.expected),
        "can_win": advice.map(|advice| advice.best.can_win),
        "figure": advice.and_then(|advice| advice.figure.as_ref()).map(figure),
        "best_that_can_win": advice.and_then(|advice| Some(judged(advice.best_that_can_win?, &advice.figure_that_can_win))),
        "top": counsel.and_then(|counsel| counsel.ranked.as_ref()).map(top),
        "contradiction": contradiction,
    })
}
