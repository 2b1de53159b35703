//! Converts a chart to PNG and PDF, with the font that the program carries.

use std::io::Write;
use std::sync::Arc;

use krilla_svg::SurfaceExt;
use resvg::{tiny_skia, usvg};

use super::font::font_files;
use super::frame::{Design, Frame};
use crate::experiment::PIXELS_AN_INCH;
use crate::report::figures::Sink;
use crate::support::{Error, Result};

const POINTS_A_PIXEL: f32 = 72.0 / PIXELS_AN_INCH as f32;
/// A large PNG is drawn in bands of about this many pixels, since whole it could take a quarter of a gigabyte.
const PIXELS_A_BAND: u32 = 1 << 22;
const NO_AREA: &str = "the chart has no area";

type Converted<T> = std::result::Result<T, Box<dyn std::error::Error>>;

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
#[derive(Debug, Clone)]
pub struct Chart {
    name: &'static str,
    svg: String,
    /// Those of its PNG.
    dots_an_inch: f32,
}

pub(in crate::report) fn file_names(prefix: &str, name: &str) -> [String; 3] {
    ["svg", "png", "pdf"].map(|extension| format!("{prefix}{name}.{extension}"))
}

impl Chart {
    pub(super) fn draw(name: &'static str, design: &Design, frame: &Frame) -> Option<Self> {
        Some(Self { name, svg: frame.draw(design)?, dots_an_inch: frame.dots_an_inch() })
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
        self.converted(|drawing| to_png(drawing, self.dots_an_inch))
    }

    /// The chart as the bytes of a PDF file, with its font.
    pub fn to_pdf(&self) -> Result<Vec<u8>> {
        self.converted(to_pdf)
    }

    fn converted<T>(&self, convert: impl FnOnce(&usvg::Tree) -> Converted<T>) -> Result<T> {
        let mut options = usvg::Options::default();
        for file in font_files() {
            options.fontdb_mut().load_font_source(usvg::fontdb::Source::Binary(Arc::new(file)));
        }
        let converted =
            usvg::Tree::from_str(&self.svg, &options).map_err(Box::from).and_then(|drawing| convert(&drawing));
        converted.map_err(|cause| Error::failed(format!("cannot draw the {} chart: {cause}", self.name)))
    }

    /// Gives it to `sink` in every format, and returns the files' names.
    pub(in crate::report) fn export(&self, prefix: &str, sink: &Sink) -> Result<Vec<String>> {
        let (png, pdf) = self.converted(|drawing| Ok((to_png(drawing, self.dots_an_inch)?, to_pdf(drawing)?)))?;
        let names = file_names(prefix, self.name);
        names.iter().zip([self.svg.as_bytes(), &png, &pdf]).try_for_each(|(name, content)| sink(name, content))?;
        Ok(names.into())
    }
}

fn to_png(drawing: &usvg::Tree, dots_an_inch: f32) -> Converted<Vec<u8>> {
    const METRES_AN_INCH: f32 = 0.0254;
    let scale = dots_an_inch / PIXELS_AN_INCH as f32;
    let size = drawing.size().scale_by(scale).ok_or(NO_AREA)?.to_int_size();
    let (mut png, rows_a_band) = (Vec::new(), (PIXELS_A_BAND / size.width()).max(1));
    let mut encoder = png::Encoder::new(&mut png, size.width(), size.height());
    encoder.set_color(png::ColorType::Rgba);
    // Rounded up, so that a check for 300 dots does not find 299.99.
    let dots = (dots_an_inch / METRES_AN_INCH).ceil() as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: dots, yppu: dots, unit: png::Unit::Meter }));
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer()?;
    for top in (0..size.height()).step_by(rows_a_band as usize) {
        let mut band = tiny_skia::Pixmap::new(size.width(), rows_a_band.min(size.height() - top)).ok_or(NO_AREA)?;
        // Opaque, so that the premultiplied pixels are also PNG's plain ones.
        band.fill(tiny_skia::Color::WHITE);
        let place = tiny_skia::Transform::from_scale(scale, scale).post_translate(0.0, -(top as f32));
        resvg::render(drawing, place, &mut band.as_mut());
        rows.write_all(band.data())?;
    }
    rows.finish()?;
    writer.finish()?;
    Ok(png)
}

fn to_pdf(drawing: &usvg::Tree) -> Converted<Vec<u8>> {
    let (width, height) = (drawing.size().width(), drawing.size().height());
    let size = krilla::geom::Size::from_wh(width * POINTS_A_PIXEL, height * POINTS_A_PIXEL).ok_or(NO_AREA)?;
    // The version that pdfTeX writes, and so includes without a warning.
    let configuration =
        krilla::configure::ConfigurationBuilder::new().with_version(krilla::configure::PdfVersion::Pdf15).finish();
    let configuration = configuration.map_err(|cause| format!("{cause:?}"))?;
    let mut document = krilla::Document::new_with(krilla::SerializeSettings { configuration, ..Default::default() });
    let mut page = document.start_page_with(krilla::page::PageSettings::new(size));
    let mut surface = page.surface();
    surface.draw_svg(drawing, size, krilla_svg::SvgSettings::default()).ok_or(NO_AREA)?;
    surface.finish();
    page.finish();
    Ok(document.finish().map_err(|cause| format!("{cause:?}"))?)
}
