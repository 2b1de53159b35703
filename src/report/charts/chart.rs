//! A finished chart, and its files.

use std::fmt;

use super::backend::{Drawing, Exported};
use crate::experiment::ChartFormat;
use crate::support::{Error, Result};

/// A finished chart.
///
/// ```
/// use mastermind_lab::{ChartOptions, Tournament};
///
/// let results = Tournament::new().with_entrant("knuth".parse()?).run()?;
/// let charts = results.contests().next().unwrap().charts(&ChartOptions::default())?;
/// assert_eq!(charts[0].name(), "distribution");
/// assert!(charts[0].svg().starts_with("<svg"));
/// # Ok::<(), mastermind_lab::Error>(())
/// ```
#[derive(Clone)]
pub struct Chart {
    name: &'static str,
    drawing: Drawing,
    svg: String,
}

impl Chart {
    pub(super) fn new(name: &'static str, drawing: Exported<Drawing>) -> Result<Self> {
        let drawing = explained(name, drawing)?;
        Ok(Self { name, svg: explained(name, drawing.to_svg())?, drawing })
    }

    /// The name of its files in a run's folder, without an extension.
    pub fn name(&self) -> &str {
        self.name
    }

    /// The chart as SVG, with its text as text.
    pub fn svg(&self) -> &str {
        &self.svg
    }

    /// The chart as the bytes of a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        explained(self.name, self.drawing.to_png())
    }

    /// The chart as the bytes of a PDF file, with its font.
    pub fn to_pdf(&self) -> Result<Vec<u8>> {
        explained(self.name, self.drawing.to_pdf())
    }

    pub(in crate::report) fn to_format(&self, format: ChartFormat) -> Result<Vec<u8>> {
        match format {
            ChartFormat::Svg => Ok(self.svg.clone().into_bytes()),
            ChartFormat::Png => self.to_png(),
            ChartFormat::Pdf => self.to_pdf(),
        }
    }
}

impl fmt::Debug for Chart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chart").field("name", &self.name).finish_non_exhaustive()
    }
}

fn explained<T>(name: &str, drawn: Exported<T>) -> Result<T> {
    drawn.map_err(|cause| Error::failed(format!("cannot draw the {name} chart: {cause}")))
}
