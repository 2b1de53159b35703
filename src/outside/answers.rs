//! A slow program's answers on disk, so that resuming after a kill or a failure pays for none of them again.

use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::support::text::counted;
use crate::support::{LineLog, Progress, Result, locked};

/// Answers are saved once they have taken this long in all. A quicker program is better asked again, since it may
/// have been mended.
const WORTH_SAVING: Duration = Duration::from_millis(500);

pub(super) struct Answers {
    log: LineLog,
    /// By the line that asked for them.
    earlier: FxHashMap<String, String>,
    /// The lines that are held back, and the time still to pass before they are worth saving.
    unsaved: Mutex<(String, Duration)>,
}

impl Answers {
    pub fn open(path: &Path, progress: &Progress) -> Result<Self> {
        let (log, lines) = LineLog::open(path)?;
        let pairs = lines.lines().filter_map(|line| line.split_once('\t'));
        let earlier = FxHashMap::from_iter(pairs.map(|(question, answer)| (question.to_owned(), answer.to_owned())));
        if !earlier.is_empty() {
            let (count, remedy) =
                (counted(earlier.len(), "saved answer"), "if it now plays otherwise, replace the run");
            progress.notify(format!("resuming: {} goes on from {count}; {remedy}", progress.activity()));
        }
        let still_to_pass = if earlier.is_empty() { WORTH_SAVING } else { Duration::ZERO };
        Ok(Self { log, earlier, unsaved: Mutex::new((String::new(), still_to_pass)) })
    }

    pub fn earlier(&self, question: &str) -> Option<&str> {
        self.earlier.get(question).map(String::as_str)
    }

    pub fn add(&self, question: &str, answer: &str, time: Duration) -> Result<()> {
        let (lines, still_to_pass) = &mut *locked(&self.unsaved);
        lines.extend([question, "\t", answer, "\n"]);
        *still_to_pass = still_to_pass.saturating_sub(time);
        if still_to_pass.is_zero() { self.log.add(&std::mem::take(lines)) } else { Ok(()) }
    }
}
