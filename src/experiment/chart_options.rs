use serde::{Deserialize, Serialize};

use super::ChartSize;
use super::settings::one_or_many;
use crate::support::{Result, ensure};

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
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ChartOptions {
    /// In CSS pixels, 96 to the inch. None means 900.
    pub width: Option<u32>,
    /// In the same pixels. None means what suits each chart.
    pub height: Option<u32>,
    /// Both of those in any unit, in their place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<ChartSize>,
    /// Goes above each chart's own description. An empty one leaves both out, for a figure that has a caption.
    pub title: Option<String>,
    /// Whether counts of secrets go on a logarithmic scale, which shows the tails.
    #[serde(alias = "log-axis")]
    pub log_axis: bool,
    /// The entrants to show, besides the highlighted one and the baseline. Empty, or `all`, means all of them.
    #[serde(deserialize_with = "one_or_many", skip_serializing_if = "Vec::is_empty")]
    pub only: Vec<String>,
    /// Other names for entrants, each as `OLD=NEW`.
    #[serde(deserialize_with = "one_or_many", skip_serializing_if = "Vec::is_empty")]
    pub rename: Vec<String>,
    /// The entrant that stands out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub highlight: Option<String>,
    /// The entrant that gaps are measured to. None means the best in charts, and any search in the ranking.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<String>,
}

impl ChartOptions {
    /// Replaces the size, however it was given.
    pub fn set_size(&mut self, size: ChartSize) {
        (self.width, self.height, self.size) = (None, None, Some(size));
    }

    pub(crate) fn size_or_default(&self) -> ChartSize {
        self.size.unwrap_or(ChartSize::in_pixels(self.width.unwrap_or(900), self.height))
    }

    /// Checks what does not depend on the entrants.
    pub(crate) fn check(&self) -> Result<()> {
        let is_given_twice = self.size.is_some() && self.width.or(self.height).is_some();
        ensure!(!is_given_twice, "the charts have a `size` and also a `width` or `height`; give only the `size`");
        self.size_or_default().check()
    }
}
