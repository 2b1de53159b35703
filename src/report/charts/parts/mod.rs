//! What charts are made of. Nothing here knows what a chart is about.
//!
//! A chart makes several [`Form`]s out of plots, rows, tables and legends, and its [`Frame`] draws the first that fits.
//! All lengths are in the back ends' units, unless they are said to be in ems or in lines.

mod area;
mod axis;
mod curve;
mod form;
mod frame;
mod heat_table;
mod legend;
mod matrix;
mod panels;
mod plot;
mod rows;
mod series;
pub(super) mod style;

pub(super) use area::{Drawn, Layout};
pub(super) use axis::{Axis, padded};
pub(super) use curve::{Curve, Estimate, curves};
pub(super) use form::{Form, Heights};
pub(super) use frame::{Frame, Notes, Picture};
pub(super) use heat_table::{Cell, HeatTable};
pub(super) use matrix::Matrix;
pub(super) use panels::Panels;
pub(super) use plot::{Gutters, Plot, plot};
pub(super) use rows::{Bullet, Dot, Rows};
pub(super) use series::{MOST_TOGETHER, Sample, Series};
