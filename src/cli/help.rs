//! The program's own `--help`. It lists the commands in groups, which clap cannot do by itself.

use std::fmt::Write;

use clap::Command;

pub const WIDEST: usize = 100;

/// A command that is not named here is listed last.
const GROUPS: &[(&str, &[&str])] = &[
    ("Compare strategies", &["tournament", "report", "merge", "reproduce"]),
    ("Study a strategy", &["trace", "tree", "verify"]),
    ("Find the hardest secrets", &["hardest", "equilibrium", "static"]),
    ("Solve and play", &["solve", "play", "review"]),
    ("Test a program", &["check-bot", "check-player", "check-scorer"]),
];

pub fn with_grouped_commands(program: Command) -> Command {
    let header = *program.get_styles().get_header();
    let names = program.get_subcommands().map(Command::get_name);
    let others = Vec::from_iter(names.filter(|name| GROUPS.iter().all(|(_, group)| !group.contains(name))));
    let mut template = "{about-with-newline}\n{usage-heading} {usage}\n\n".to_owned();
    for (heading, group) in GROUPS.iter().copied().chain([("Other commands", &others[..])]) {
        let _ = writeln!(template, "{header}{heading}:{header:#}\n{}", listing(&program, group));
    }
    program.help_template(format!("{template}{header}Options:{header:#}\n{{options}}{{after-help}}"))
}

/// A line for each of these commands, wrapped to the terminal.
fn listing(program: &Command, names: &[&str]) -> String {
    let width = program.get_subcommands().map(|command| command.get_name().len()).max().unwrap_or(0);
    let literal = program.get_styles().get_literal();
    let columns = console::Term::stdout().size_checked().map_or(WIDEST, |(_, columns)| WIDEST.min(columns.into()));
    let indent = " ".repeat(width + 4);
    let line = |command: &Command| {
        let about = command.get_about().unwrap_or_default().to_string();
        let about = textwrap::wrap(&about, columns.saturating_sub(indent.len()).max(20)).join(&format!("\n{indent}"));
        format!("  {literal}{:width$}{literal:#}  {about}\n", command.get_name())
    };
    names.iter().filter_map(|name| program.find_subcommand(name)).map(line).collect()
}
