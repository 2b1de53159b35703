//! The flags that say how charts and tables look.

use mastermind_lab::{ChartOptions, ChartSize, Result, Results};

use super::values::{replace, replace_all};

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
