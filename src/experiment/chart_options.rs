use serde::{Deserialize, Serialize};

use super::ChartSize;
use super::one_or_many::one_or_many;
use crate::support::{Error, Result, ensure};

/// In pixels.
const DEFAULT_WIDTH: u32 = 900;

/// How charts and tables are drawn, and whom they show. The CSV files always hold every entrant, under its own name.
///
/// ```
/// use mastermind_lab::{ChartOptions, Tournament};
///
/// let mut for_one_column = ChartOptions::default();
/// for_one_column.set_size("3.3in".parse()?);
/// for_one_column.title = Some(String::new());
/// for_one_column.baseline = Some("knuth".into());
/// let tournament = Tournament::new().with_charts(for_one_column);
/// # Ok::<(), mastermind_lab::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written")]
#[non_exhaustive]
pub struct ChartOptions {
    /// The charts among a run's files, by their names, or `all`, `default` or `none`. Empty means the default ones.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub charts: Vec<String>,
    /// Their formats, of `svg`, `png` and `pdf`. Empty means SVG and PNG, and at a size for print PDF too.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub chart_formats: Vec<String>,
    /// None means 900 pixels wide, and as tall as suits each chart.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<ChartSize>,
    /// Goes above each chart's own description. An empty one leaves both out, for a figure that has a caption.
    pub title: Option<String>,
    /// Whether counts of secrets go on a logarithmic scale, which shows the tails.
    pub log_axis: bool,
    /// The entrants to show, besides the highlighted one and the baseline. Empty, or `all`, means all of them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub only: Vec<String>,
    /// Other names for entrants, each as `OLD=NEW`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rename: Vec<String>,
    /// The entrant that stands out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub highlight: Option<String>,
    /// The entrant that gaps are measured to. None means the best in charts, and any search in the ranking.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<String>,
}

/// The options as a file has them, where the size may also be a `width` and a `height` in pixels.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table of options, such as `charts = \"all\"` under `[charts]`")]
struct Written {
    #[serde(deserialize_with = "one_or_many")]
    charts: Vec<String>,
    #[serde(deserialize_with = "one_or_many", alias = "chart-formats")]
    chart_formats: Vec<String>,
    size: Option<ChartSize>,
    width: Option<u32>,
    height: Option<u32>,
    title: Option<String>,
    #[serde(alias = "log-axis")]
    log_axis: bool,
    #[serde(deserialize_with = "one_or_many")]
    only: Vec<String>,
    #[serde(deserialize_with = "one_or_many")]
    rename: Vec<String>,
    highlight: Option<String>,
    baseline: Option<String>,
}

impl TryFrom<Written> for ChartOptions {
    type Error = Error;

    fn try_from(written: Written) -> Result<Self> {
        let Written { charts, chart_formats, size, width, height, title, log_axis, only, rename, highlight, baseline } =
            written;
        let in_pixels = width.or(height).map(|_| ChartSize::in_pixels(width.unwrap_or(DEFAULT_WIDTH), height));
        ensure!(
            size.is_none() || in_pixels.is_none(),
            "the charts have a `size` and also a `width` or `height`; give only the `size`"
        );
        Ok(Self { charts, chart_formats, size: size.or(in_pixels), title, log_axis, only, rename, highlight, baseline })
    }
}

impl ChartOptions {
    /// Replaces the size.
    pub fn set_size(&mut self, size: ChartSize) {
        self.size = Some(size);
    }

    pub(crate) fn size_or_default(&self) -> ChartSize {
        self.size.unwrap_or(ChartSize::in_pixels(DEFAULT_WIDTH, None))
    }

    /// Checks what does not depend on the entrants.
    pub(crate) fn check(&self) -> Result<()> {
        self.check_the_choice()?;
        self.size_or_default().check()
    }
}
