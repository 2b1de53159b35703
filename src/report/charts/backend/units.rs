//! Plotters takes only whole coordinates, so charts are laid out in units that are far finer than a pixel.

use crate::experiment::PIXELS_AN_INCH;

/// The pixel is that of CSS.
pub const UNITS_A_PIXEL: f64 = 10.0;
pub const UNITS_AN_INCH: f64 = UNITS_A_PIXEL * PIXELS_AN_INCH;
pub const UNITS_A_POINT: f64 = UNITS_AN_INCH / 72.0;
