//! Shares out plotters' drawing areas by the measured size of text.

use std::convert::Infallible;

use plotters::coord::Shift;
use plotters::drawing::{DrawingArea, DrawingAreaErrorKind};
use plotters::style::RGBColor;
use plotters::style::text_anchor::HPos;

use crate::report::charts::backend::{Font, Recorder};

pub type Area = DrawingArea<Recorder, Shift>;
pub type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<Infallible>>;

/// Each `cut_` method takes a strip off one side of an area, and returns the strip.
pub trait Layout: Sized {
    fn width(&self) -> f64;
    fn height(&self) -> f64;
    fn cut_top(&mut self, height: f64) -> Self;
    fn cut_bottom(&mut self, height: f64) -> Self;
    fn cut_left(&mut self, width: f64) -> Self;
    /// Writes some lines, centred on its height.
    fn write(&self, lines: &[String], font: Font, color: RGBColor, align: HPos) -> Drawn;
}

impl Layout for Area {
    fn width(&self) -> f64 {
        self.dim_in_pixel().0.into()
    }

    fn height(&self) -> f64 {
        self.dim_in_pixel().1.into()
    }

    fn cut_top(&mut self, height: f64) -> Self {
        let (strip, rest) = self.split_vertically(whole(height.clamp(0.0, self.height())));
        *self = rest;
        strip
    }

    fn cut_bottom(&mut self, height: f64) -> Self {
        let rest = self.cut_top(self.height() - height);
        std::mem::replace(self, rest)
    }

    fn cut_left(&mut self, width: f64) -> Self {
        let (strip, rest) = self.split_horizontally(whole(width.clamp(0.0, self.width())));
        *self = rest;
        strip
    }

    fn write(&self, lines: &[String], font: Font, color: RGBColor, align: HPos) -> Drawn {
        let x = match align {
            HPos::Left => 0.0,
            HPos::Center => self.width() / 2.0,
            HPos::Right => self.width(),
        };
        self.draw_text(&lines.join("\n"), &font.style(color, align), (whole(x), whole(self.height() / 2.0)))
    }
}

/// A length as plotters takes it.
pub fn whole(length: f64) -> i32 {
    length.round() as i32
}
