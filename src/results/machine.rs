use serde::{Deserialize, Serialize};

use crate::engine::lanes::level;

/// What a run's timings were taken on.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Machine {
    pub os: String,
    pub arch: String,
    pub processor: Option<String>,
    pub vectors: String,
    pub threads: usize,
}

impl Machine {
    pub fn current() -> Self {
        let processor = std::fs::read_to_string("/proc/cpuinfo").ok().and_then(|info| {
            Some(info.lines().find(|line| line.starts_with("model name"))?.split_once(':')?.1.trim().to_owned())
        });
        let level = format!("{:?}", level());
        Self {
            os: std::env::consts::OS.into(),
            arch: std::env::consts::ARCH.into(),
            processor,
            vectors: level.split('(').next().unwrap_or_default().to_lowercase(),
            threads: rayon::current_num_threads(),
        }
    }
}
