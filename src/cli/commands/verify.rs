//! `verify`: replays a tree file, and compares it with a strategy.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use mastermind_lab::{Entrant, Node, Table, Tournament, Tree, TreeFile, TreeFormat};

use crate::flags::RulesArgs;
use crate::shared::{Format, Verdict, summary, tell, with_progress};

#[derive(clap::Args)]
pub struct Args {
    /// A tree in the json, knuth, braces, paths or indented format; - is standard input
    file: PathBuf,
    #[command(flatten)]
    rules: RulesArgs,
    /// The file's format [default: the one that its content shows]
    #[arg(long, value_name = "FORMAT")]
    tree_format: Option<TreeFormat>,
    /// Show the first position where the tree and this strategy differ; exit 1 if there is one
    #[arg(long, value_name = "STRATEGY")]
    against: Option<String>,
    /// What to print; csv is a summary.csv
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<Verdict> {
    let against: Option<Entrant> = args.against.as_deref().map(str::parse).transpose()?;
    let file = args.tree_format.into_iter().fold(TreeFile::read(&args.file)?, TreeFile::with_format);
    let rules = args.rules.one_or(file.rules()?)?;
    let (tree, slips) = file.verify(&rules)?;
    slips.iter().for_each(|slip| tell(format_args!("warning: {slip}")));

    let name = name_of(args);
    let results = Tournament::new().with_rules(rules.clone()).with_entrant(Entrant::new(&name, tree.clone())).run()?;
    if args.format == Format::Table {
        writeln!(out, "The tree breaks every secret.\n")?;
        let tables = results.contests().flat_map(|contest| [vec![contest.ranking_table()], contest.histogram_tables()]);
        args.format.print_tables(tables.flatten().collect(), out)?;
    } else {
        summary::print(&results, args.format, out)?;
    }

    let Some(against) = against else { return Ok(Verdict::Held) };
    let other_name = against.name().to_owned();
    let other = with_progress(|progress| against.with_progress(progress).tree(&rules, 1))?;
    let (comparison, verdict) = compare([&name, &other_name], &tree, &other);
    args.format.remark(format_args!("\n{}", comparison.to_string().trim_end()), out)?;
    Ok(verdict)
}

/// The file's name, where that can name an entrant.
fn name_of(args: &Args) -> String {
    let name = args.file.file_name().unwrap_or_default().to_string_lossy().replace(char::is_control, " ");
    match name.trim() {
        "" | "-" | "all" => "tree".to_owned(),
        name => name.to_owned(),
    }
}

/// Describes the first position in which two trees differ. `names` are those of `tree` and of `other`.
fn compare(names: [&str; 2], tree: &Tree, other: &Tree) -> (Table, Verdict) {
    let Some(difference) = tree.first_difference(other) else {
        return (Table::new(format!("It agrees with {} at every guess.", names[1])), Verdict::Held);
    };
    let (rules, nodes, earlier) = (tree.rules(), [difference.ours, difference.theirs], difference.history.len());
    let place = match earlier {
        0 => "at the first guess".to_owned(),
        _ => format!("after {}", rules.format_history(&difference.history)),
    };
    let total = |node: &Node| node.total() + (earlier * node.secrets()) as u64;
    let largest_part = |node: &Node| node.branches().map(|(_, part)| part.secrets()).max().unwrap_or(1);
    let title = format!("It first differs from {} {place}, with {} candidates left", names[1], nodes[0].secrets());
    let table = Table::new(title)
        .with_text("strategy", names)
        .with_text("plays", nodes.iter().map(|node| rules.format(node.guess())))
        .with_text("can win", nodes.iter().map(|node| if node.wins() { "yes" } else { "no" }))
        .with_figures("parts", nodes.iter().map(|node| node.branches().count() + usize::from(node.wins())))
        .with_figures("largest part", nodes.iter().map(largest_part))
        .with_figures("total", nodes.iter().map(total))
        .with_figures("worst", nodes.iter().map(|node| earlier + node.distribution().len()))
        .with_note("The total and the worst case are those of these candidates' games.");
    (table, Verdict::Failed)
}
