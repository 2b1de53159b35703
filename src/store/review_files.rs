//! Writes the files of a review, and reads its regrets back.

use std::fs;
use std::path::Path;

use super::RunFolder;
use super::load::{StoredRun, run_file_text};
use super::sheet::read_rows;
use crate::report::{PAGE_FILE, REGRET_FILE, render_page};
use crate::results::{Regrets, Results, RunReview};
use crate::strategy::Basis;
use crate::support::shutdown::uninterrupted;
use crate::support::text::quoted;
use crate::support::{Error, Progress, Result, ensure, options};

impl RunReview {
    /// Writes `regret.csv` and the charts, in place of any earlier ones. In a run's folder they become files of that
    /// run, and go when it is replaced; and its `report.html` gains the charts.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<()> {
        let (path, progress) = (folder.as_ref(), Progress::new());
        self.results.settings.charts.check()?;
        let folder = RunFolder::lock(path)?;
        let staging = folder.stage(&progress)?;
        let run =
            run_file_text(path)?.map(|text| StoredRun::parse(path, Some(&text))).transpose()?.map(|stored| stored.run);
        let earlier = run.as_ref().map_or(&[][..], |run| &run.files);
        let names = self.render(earlier, &|name, content| staging.write(name, |out| out.write_all(content)))?;
        if let Some(mut run) = run {
            let has = |name| run.timings.iter().any(|timing| timing.strategy == name);
            ensure!(
                run.settings.first_difference(&self.results.settings).is_none()
                    && self.entrants().iter().all(|entrant| has(&*entrant.name)),
                "{} holds another run; write this review to a folder of its own",
                path.display()
            );
            if run.files.iter().any(|name| name == PAGE_FILE) {
                // The page keeps the run's own chart options, whichever this review was given.
                let page =
                    render_page(&Results::read(path)?, &Vec::from_iter(self.entrants().iter().map(Regrets::of)))?;
                staging.write(PAGE_FILE, |out| out.write_all(page.as_bytes()))?;
            }
            run.files.extend(names);
            run.files.sort_unstable();
            run.files.dedup();
            return folder.hand_over(&staging, &run);
        }
        names.iter().try_for_each(|name| {
            let target = path.join(name);
            let place = || {
                fs::create_dir_all(target.parent().unwrap_or(path))
                    .and_then(|()| fs::rename(staging.path().join(name), &target))
            };
            uninterrupted(place).map_err(|cause| Error::writing(&target, cause))
        })
    }
}

/// The regrets of the review that a run has, if it has one.
pub(super) fn read_regrets(stored: &StoredRun) -> Result<Vec<Regrets>> {
    let (path, mut all) = (stored.folder.join(REGRET_FILE), Vec::<Regrets>::new());
    if !stored.run.files.iter().any(|name| name == REGRET_FILE) || !path.exists() {
        return Ok(all);
    }
    let add_row = |[rules, name, turn, regret, basis]: [&str; 5]| {
        let place = all.iter().position(|own| own.rules == rules && own.name == name).unwrap_or(all.len());
        if place == all.len() {
            all.push(Regrets { rules: rules.to_owned(), name: name.to_owned(), turns: Vec::new() });
        }
        // A spreadsheet may have saved the file with decimal commas, or with its rows in another order.
        let number = regret.replace(',', ".").parse::<f64>().ok().filter(|number| number.is_finite());
        let turn_number = turn.parse::<u16>().ok().filter(|&turn| turn > 0).map(usize::from);
        let (number, turn) = number.zip(turn_number).ok_or_else(|| {
            Error::input(format!("{} is no regret at turn {}; review the run again", quoted(regret), quoted(turn)))
        })?;
        let turns = &mut all[place].turns;
        turns.resize(turns.len().max(turn), (0.0, Basis::Exact));
        turns[turn - 1] = (number, options::choose("basis", basis, &Basis::NAMES)?);
        Ok(())
    };
    read_rows(&stored.open(REGRET_FILE)?, &path, ["rules", "strategy", "turn", "regret", "basis"], add_row)?;
    Ok(all)
}
