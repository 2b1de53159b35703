//! A drawing as SVG, through plotters' SVG back end.

use plotters::backend::SVGBackend;

use super::recorder::{Drawing, Exported};
use super::units::{UNITS_A_PIXEL, UNITS_A_POINT};
use crate::report::table::escape::html;
use crate::support::text::printable;

impl Drawing {
    pub fn to_svg(&self) -> Exported<String> {
        let mut svg = String::new();
        let mut backend = SVGBackend::with_string(&mut svg, self.size);
        for shape in &self.shapes {
            shape.draw_on(&mut backend)?;
        }
        drop(backend);

        // The back end's first line gives the size in our fine units, so it is replaced by one with the true size.
        let (_, shapes) = svg.split_once('\n').ok_or("the SVG back end wrote nothing")?;
        let length = |units: u32| match self.is_for_print {
            true => format!("{:.2}pt", f64::from(units) / UNITS_A_POINT),
            false => (f64::from(units) / UNITS_A_PIXEL).to_string(),
        };
        let (width, height) = self.size;
        Ok(format!(
            "<svg width=\"{}\" height=\"{}\" viewBox=\"0 0 {width} {height}\" stroke-linejoin=\"round\" role=\"img\" \
             xmlns=\"http://www.w3.org/2000/svg\">\n<title>{}</title>\n{shapes}",
            length(width),
            length(height),
            html(&printable(&self.description))
        ))
    }
}
