//! The back ends of plotters that charts are drawn on.
//!
//! Plotters is generic over its back end, so drawing straight onto three of them would compile every chart three times.
//! A chart is therefore drawn once, on a [`Recorder`], and its [`Drawing`] is played back on the back end of each format.

mod bitmap;
mod lettering;
mod pdf;
mod recorder;
mod svg;

pub(super) use recorder::{Drawing, Recorder};

/// Plotters takes only whole coordinates, so charts are laid out in units of which this many make a CSS pixel.
pub(super) const UNITS_A_PIXEL: f64 = 10.0;
const UNITS_AN_INCH: f64 = UNITS_A_PIXEL * crate::experiment::PIXELS_AN_INCH;
pub(super) const UNITS_A_POINT: f64 = UNITS_AN_INCH / 72.0;

pub(super) type Exported<T> = Result<T, Box<dyn std::error::Error>>;
