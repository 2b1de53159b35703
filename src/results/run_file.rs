//! `run.json`: how a run was made.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Experiment, Results};
use crate::support::files::{self, MEGABYTE};
use crate::support::{Result, ensure};

pub(crate) const RUN_FILE: &str = "run.json";
const FORMAT_VERSION: u32 = 1;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct RunFile {
    pub format_version: u32,
    pub program_version: String,
    pub seed: u64,
    pub settings: Experiment,
    pub machine: Machine,
    pub timings: Vec<Timing>,
    /// The files that the program wrote, which it may therefore replace.
    pub files: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Machine {
    pub os: String,
    pub arch: String,
    pub processor: Option<String>,
    pub vectors: String,
    pub threads: usize,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Timing {
    pub rules: String,
    pub strategy: String,
    pub is_random: bool,
    pub seconds: f64,
}

impl Machine {
    pub fn current() -> Self {
        let processor = std::fs::read_to_string("/proc/cpuinfo").ok().and_then(|info| {
            Some(info.lines().find(|line| line.starts_with("model name"))?.split_once(':')?.1.trim().to_owned())
        });
        let level = format!("{:?}", crate::engine::lanes::level());
        Self {
            os: std::env::consts::OS.into(),
            arch: std::env::consts::ARCH.into(),
            processor,
            vectors: level.split('(').next().unwrap_or_default().to_lowercase(),
            threads: rayon::current_num_threads(),
        }
    }
}

impl RunFile {
    pub fn of(results: &Results, files: Vec<String>) -> Self {
        let timings = results.outcomes.iter().map(|outcome| Timing {
            rules: outcome.rules.to_string(),
            strategy: outcome.strategy.clone(),
            is_random: outcome.is_random(),
            seconds: (outcome.seconds * 1e6).round() / 1e6,
        });
        Self {
            format_version: FORMAT_VERSION,
            program_version: env!("CARGO_PKG_VERSION").into(),
            seed: results.settings.seed(),
            settings: results.settings.clone(),
            machine: results.machine.clone(),
            timings: timings.collect(),
            files,
        }
    }

    pub fn read(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format_version: u32,
        }
        let text = files::read_text(path, 256 * MEGABYTE)?;
        let Versioned { format_version } = serde_json::from_str(&text).map_err(|cause| files::damaged(path, cause))?;
        ensure!(
            format_version <= FORMAT_VERSION,
            "{} has format version {format_version}, and this program reads up to {FORMAT_VERSION}; upgrade it",
            path.display()
        );
        serde_json::from_str(&text).map_err(|cause| files::damaged(path, cause))
    }
}
