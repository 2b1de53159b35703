//! Flags that several commands share.

use std::num::NonZeroUsize;

use anyhow::Result;
use mastermind_lab::{ChartOptions, ChartSize, Entrant, Experiment, Output, Program, Results};

/// Who plays, and how much.
#[derive(clap::Args)]
pub struct EntrantArgs {
    /// A strategy or a formula such as "sum(n^2)", then any :KEY=VALUE options; see `list` [default: random-consistent,
    /// knuth, entropy, expected-size, most-parts]
    #[arg(short, long, value_name = "NAME", help_heading = "Entrants")]
    strategy: Vec<String>,
    #[command(flatten)]
    outside: OutsideArgs,
    /// Games of a player, or copies of a bot, that run at once; it may exceed the cores [default: one for each thread]
    #[arg(long, value_name = "N", help_heading = "Entrants")]
    jobs: Option<usize>,
    /// The seed of all chance [default: 1 for strategies' chance, and the secret seed for the rest]
    #[arg(long, value_name = "N", help_heading = "Chance and samples")]
    seed: Option<u64>,
    /// The key to the sample and to players' games, which no entrant must know [default: a new one, where an entrant
    /// could foresee its secrets]
    #[arg(long, value_name = "TEXT", help_heading = "Chance and samples")]
    secret_seed: Option<String>,
    /// Trials for each random strategy [default: 100 to 1000; 1 for a player]
    #[arg(long, value_name = "N", help_heading = "Chance and samples")]
    trials: Option<u32>,
    /// Play a seeded sample of the secrets, the same for every entrant
    #[arg(long, value_name = "N", help_heading = "Chance and samples")]
    sample: Option<u32>,
    /// Megabytes that `optimal` may use, which changes no result [default: 2048]
    #[arg(long, value_name = "MB", help_heading = "Entrants")]
    memory: Option<u32>,
}

impl EntrantArgs {
    pub fn apply(&self, experiment: &mut Experiment) {
        replace_all(&mut experiment.strategies, &self.strategy);
        self.outside.apply(experiment);
        replace(&mut experiment.jobs, &self.jobs);
        replace(&mut experiment.seed, &self.seed);
        replace(&mut experiment.secret_seed, &self.secret_seed);
        replace(&mut experiment.trials, &self.trials);
        replace(&mut experiment.memory, &self.memory);
        replace(&mut experiment.sample, &self.sample);
    }
}

/// Entrants that are not built in.
#[derive(clap::Args)]
pub struct OutsideArgs {
    /// Enter an outside program that answers positions; it runs with your rights
    #[arg(long, value_name = "NAME=COMMAND", help_heading = "Entrants")]
    bot: Vec<String>,
    /// Enter an outside program that plays one game each time that it is started; it runs with your rights
    #[arg(long, value_name = "NAME=COMMAND", help_heading = "Entrants")]
    player: Vec<String>,
    /// Seconds that an outside program has for each move [default: 10]
    #[arg(long, value_name = "SECONDS", help_heading = "Entrants")]
    move_time: Option<f64>,
    /// Enter a decision-tree file
    #[arg(long, value_name = "NAME=FILE", help_heading = "Entrants")]
    tree: Vec<String>,
}

impl OutsideArgs {
    fn apply(&self, experiment: &mut Experiment) {
        replace_all(&mut experiment.bots, &self.bot);
        replace_all(&mut experiment.players, &self.player);
        replace(&mut experiment.move_time, &self.move_time);
        replace_all(&mut experiment.trees, &self.tree);
    }

    /// These entrants after `strategies`, or `knuth` if there are none.
    pub fn entrants_or_knuth(&self, strategies: &[String]) -> Result<Vec<Entrant>> {
        let mut experiment = Experiment::default();
        experiment.strategies = strategies.to_vec();
        self.apply(&mut experiment);
        let entrants = experiment.entrants()?;
        Ok(if entrants.is_empty() { vec!["knuth".parse()?] } else { entrants })
    }
}

#[derive(clap::Args)]
pub struct ChartArgs {
    /// The charts to draw: distribution, gap, distribution_panels, solved, head_to_head, difficulty, speed, sweep,
    /// sweep_gap; or all, default or none [default: distribution, gap, sweep, sweep_gap]
    #[arg(long, value_name = "NAMES", help_heading = "Charts and tables")]
    charts: Vec<String>,
    /// Their formats: svg, png, pdf; or all or default [default: svg and png, and pdf at a size for print]
    #[arg(long, value_name = "FORMATS", help_heading = "Charts and tables")]
    chart_formats: Vec<String>,
    /// The charts' size in pixels, or for print in in, cm or mm, such as 3.3in [default: 900, and as tall as each needs]
    #[arg(long, value_name = "WIDTH[xHEIGHT]", help_heading = "Charts and tables")]
    size: Option<ChartSize>,
    /// The title of the charts and the page; an empty one leaves the charts without any
    #[arg(long, value_name = "TEXT", help_heading = "Charts and tables")]
    title: Option<String>,
    /// Put counts of secrets on a logarithmic scale
    #[arg(long, alias = "log", help_heading = "Charts and tables")]
    log_axis: bool,
    /// Show only these entrants in tables and charts, or `all`; the CSV files keep every one
    #[arg(long, value_name = "NAMES", help_heading = "Charts and tables")]
    only: Vec<String>,
    /// Show an entrant under another name
    #[arg(long, value_name = "OLD=NEW", help_heading = "Charts and tables")]
    rename: Vec<String>,
    /// Make this entrant stand out
    #[arg(long, value_name = "NAME", help_heading = "Charts and tables")]
    highlight: Option<String>,
    /// Measure gaps to this entrant [default: the best in charts, and any search in the ranking]
    #[arg(long, value_name = "NAME", help_heading = "Charts and tables")]
    baseline: Option<String>,
}

impl ChartArgs {
    pub fn apply(&self, charts: &mut ChartOptions) {
        if let Some(size) = self.size {
            charts.set_size(size);
        }
        replace_all(&mut charts.charts, &self.charts);
        replace_all(&mut charts.chart_formats, &self.chart_formats);
        replace(&mut charts.title, &self.title);
        charts.log_axis |= self.log_axis;
        replace_all(&mut charts.only, &self.only);
        replace_all(&mut charts.rename, &self.rename);
        replace(&mut charts.highlight, &self.highlight);
        replace(&mut charts.baseline, &self.baseline);
    }

    /// Saved results, with these flags over their own chart options.
    pub fn applied_to(&self, results: Results) -> Result<Results> {
        let mut charts = results.settings().charts.clone();
        self.apply(&mut charts);
        let results = results.with_charts(charts);
        // A size that was stored with the run is no reason to refuse it.
        if self.size.is_some() {
            results.check_charts()?;
        }
        Ok(results)
    }
}

pub fn at_least_one(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "give a whole number from 1 up")
}

pub fn output(output: Output, force: bool) -> Output {
    if force { output.overwriting() } else { output }
}

/// A program to check.
#[derive(clap::Args)]
pub struct ProgramArgs {
    /// Seconds that it has for each answer
    #[arg(long, value_name = "SECONDS", default_value = "10")]
    move_time: f64,
    /// The program and its arguments; it runs with your rights
    #[arg(last = true, required = true)]
    command: Vec<String>,
}

impl ProgramArgs {
    pub fn program(&self) -> Result<Program> {
        let program = match &self.command[..] {
            // Quoted whole, as `--bot` takes it.
            [command] if !std::path::Path::new(command).exists() => Program::parse(command),
            words => Program::new(words),
        };
        Ok(program?.with_time_limit(self.move_time)?)
    }
}

pub fn replace<T: Clone>(setting: &mut Option<T>, flag: &Option<T>) {
    if flag.is_some() {
        setting.clone_from(flag);
    }
}

pub fn replace_all(setting: &mut Vec<String>, flags: &[String]) {
    if !flags.is_empty() {
        *setting = flags.to_vec();
    }
}
