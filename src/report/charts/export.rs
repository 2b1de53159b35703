//! Converts a chart to PNG and PDF, with the font that the program carries.

use std::io;
use std::sync::{Arc, LazyLock};

use krilla_svg::SurfaceExt;
use resvg::{tiny_skia, usvg};

use crate::support::Result;
use crate::support::files::Staging;

/// A chart of the usual width then prints six inches wide at 300 dots to the inch.
const PNG_SCALE: f32 = 2.0;
const POINTS_A_PIXEL: f32 = 72.0 / 96.0;

/// A finished chart.
pub(in crate::report) struct Chart {
    /// Its files' name, without an extension.
    pub(super) name: &'static str,
    pub(super) svg: String,
}

pub(super) fn file_names(prefix: &str, name: &str) -> [String; 3] {
    ["svg", "png", "pdf"].map(|extension| format!("{prefix}{name}.{extension}"))
}

impl Chart {
    pub fn svg(&self) -> &str {
        &self.svg
    }

    /// Writes it in every format, and returns the files' names.
    pub fn stage(&self, prefix: &str, staging: &Staging) -> Result<Vec<String>> {
        let [svg, png, pdf] = file_names(prefix, self.name);
        let drawing = LazyLock::new(|| self.parse());
        let drawing = || drawing.as_ref().map_err(|cause| io::Error::other(cause.to_string()));
        staging.write(&svg, |out| out.write_all(self.svg.as_bytes()))?;
        staging.write(&png, |out| out.write_all(&to_png(drawing()?)?))?;
        staging.write(&pdf, |out| out.write_all(&to_pdf(drawing()?)?))?;
        Ok(vec![svg, png, pdf])
    }

    fn parse(&self) -> std::result::Result<usvg::Tree, usvg::Error> {
        let mut options = usvg::Options::default();
        options.fontdb_mut().load_font_source(usvg::fontdb::Source::Binary(Arc::new(dejavu::sans::regular())));
        usvg::Tree::from_str(&self.svg, &options)
    }
}

fn no_area() -> io::Error {
    io::Error::other("the chart has no area")
}

fn to_png(drawing: &usvg::Tree) -> io::Result<Vec<u8>> {
    let size = drawing.size().to_int_size().scale_by(PNG_SCALE).ok_or_else(no_area)?;
    let mut pixels = tiny_skia::Pixmap::new(size.width(), size.height()).ok_or_else(no_area)?;
    resvg::render(drawing, tiny_skia::Transform::from_scale(PNG_SCALE, PNG_SCALE), &mut pixels.as_mut());
    pixels.encode_png().map_err(io::Error::other)
}

fn to_pdf(drawing: &usvg::Tree) -> io::Result<Vec<u8>> {
    let (width, height) = (drawing.size().width(), drawing.size().height());
    let size = krilla::geom::Size::from_wh(width * POINTS_A_PIXEL, height * POINTS_A_PIXEL).ok_or_else(no_area)?;
    // The version that pdfTeX writes, and so includes without a warning.
    let configuration =
        krilla::configure::ConfigurationBuilder::new().with_version(krilla::configure::PdfVersion::Pdf15).finish();
    let configuration = configuration.map_err(|cause| io::Error::other(format!("{cause:?}")))?;
    let mut document = krilla::Document::new_with(krilla::SerializeSettings { configuration, ..Default::default() });
    let mut page = document.start_page_with(krilla::page::PageSettings::new(size));
    let mut surface = page.surface();
    surface.draw_svg(drawing, size, krilla_svg::SvgSettings::default()).ok_or_else(no_area)?;
    surface.finish();
    page.finish();
    document.finish().map_err(|cause| io::Error::other(format!("{cause:?}")))
}
