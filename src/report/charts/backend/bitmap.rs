//! A drawing as PNG, through plotters' bitmap back end.
//!
//! That back end barely smooths its edges. So the chart is drawn at three times its size, and each pixel of the PNG is
//! the mean of nine samples. This is done a band of rows at a time, since all the samples could take gigabytes.

use std::io::Write;
use std::ops::Range;

use plotters::backend::BitMapBackend;

use super::recorder::{Drawing, Exported, Kind, Shape};
use super::units::UNITS_AN_INCH;

/// The samples along each side of a pixel.
const SAMPLES: usize = 3;
const CHANNELS: usize = 3;
const BYTES_A_BAND: usize = 6 << 20;
const METRES_AN_INCH: f64 = 0.0254;

impl Drawing {
    pub fn to_png(&self) -> Exported<Vec<u8>> {
        let dots_an_inch = if self.is_for_print { 300.0 } else { 192.0 };
        let scale = dots_an_inch / UNITS_AN_INCH;
        let [width, height] = [self.size.0, self.size.1].map(|units| (f64::from(units) * scale).round() as usize);
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        // Most rows of a chart repeat the row above.
        encoder.set_filter(png::Filter::Up);
        // This is rounded up, so that a check for 300 dots does not find 299.99.
        let dots = (dots_an_inch / METRES_AN_INCH).ceil() as u32;
        encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: dots, yppu: dots, unit: png::Unit::Meter }));
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer()?;

        let shapes: Vec<Shape> =
            self.shapes.iter().flat_map(|shape| shape.scaled(scale * SAMPLES as f64).in_pieces()).collect();
        let bytes_a_row = width * SAMPLES * SAMPLES * CHANNELS;
        let rows_a_band = (BYTES_A_BAND / bytes_a_row).max(1);
        let (mut band, mut pixels) = (Vec::new(), vec![0; width * CHANNELS]);
        for top in (0..height).step_by(rows_a_band) {
            let rows = rows_a_band.min(height - top);
            band.clear();
            band.resize(rows * bytes_a_row, u8::MAX);
            draw_band(&shapes, &mut band, width * SAMPLES, (top * SAMPLES) as i32..((top + rows) * SAMPLES) as i32)?;
            let mut above: &[u8] = &[];
            for samples in band.chunks(bytes_a_row) {
                if samples != above {
                    average(samples, &mut pixels);
                }
                stream.write_all(&pixels)?;
                above = samples;
            }
        }
        stream.finish()?;
        writer.finish()?;
        Ok(png)
    }
}

fn draw_band(shapes: &[Shape], band: &mut [u8], width: usize, rows: Range<i32>) -> Exported<()> {
    let mut backend = BitMapBackend::with_buffer(band, (width as u32, rows.len() as u32));
    for shape in shapes.iter().filter(|shape| shape.may_touch(&rows)) {
        let points = shape.points.iter().map(|&(x, y)| (x, y - rows.start)).collect();
        Shape { points, ..shape.clone() }.draw_on(&mut backend)?;
    }
    Ok(())
}

/// Fills one row of pixels from its rows of samples.
fn average(samples: &[u8], pixels: &mut [u8]) {
    const COUNT: u16 = (SAMPLES * SAMPLES) as u16;
    let mut columns = vec![0_u16; samples.len() / SAMPLES];
    for row in samples.chunks(columns.len()) {
        columns.iter_mut().zip(row).for_each(|(sum, &sample)| *sum += u16::from(sample));
    }
    for (pixel, columns) in pixels.chunks_exact_mut(CHANNELS).zip(columns.chunks_exact(SAMPLES * CHANNELS)) {
        for (channel, value) in pixel.iter_mut().enumerate() {
            let sum: u16 = (0..SAMPLES).map(|column| columns[column * CHANNELS + channel]).sum();
            *value = ((sum + COUNT / 2) / COUNT) as u8;
        }
    }
}

impl Shape {
    fn scaled(&self, scale: f64) -> Self {
        let scaled = |units: i32| (f64::from(units) * scale).round() as i32;
        let mut shape = self.clone();
        shape.points.iter_mut().for_each(|point| *point = (scaled(point.0), scaled(point.1)));
        match &mut shape.kind {
            Kind::Line(width) => *width = scaled(*width as i32) as u32,
            Kind::Text(_, lettering) => lettering.font.size *= scale,
            Kind::Rectangle | Kind::Polygon => {}
        }
        shape
    }

    /// A line as one shape for each segment, since the back end draws spikes at sharp corners. A level or upright
    /// segment becomes a rectangle, which the back end fills far sooner.
    fn in_pieces(self) -> Vec<Self> {
        let Kind::Line(width) = self.kind else { return vec![self] };
        let (before, after) = (width as i32 / 2, width.div_ceil(2) as i32);
        let piece = |ends: &[(i32, i32)]| {
            let ((x0, y0), (x1, y1)) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
            let (kind, points) = match (x0 == x1, y0 == y1) {
                (true, _) => (Kind::Rectangle, vec![(x0 - before, y0), (x1 + after, y1)]),
                (_, true) => (Kind::Rectangle, vec![(x0, y0 - before), (x1, y1 + after)]),
                _ => (Kind::Line(width), ends.to_vec()),
            };
            Self { kind, points, color: self.color }
        };
        self.points.windows(2).map(piece).collect()
    }

    fn may_touch(&self, rows: &Range<i32>) -> bool {
        let reach = match &self.kind {
            Kind::Line(width) => *width as i32,
            Kind::Text(text, lettering) if lettering.is_upright => lettering.font.width(text) as i32,
            Kind::Text(_, lettering) => lettering.font.line() as i32,
            Kind::Rectangle | Kind::Polygon => 1,
        };
        self.points.iter().any(|point| point.1 + reach >= rows.start)
            && self.points.iter().any(|point| point.1 - reach < rows.end)
    }
}
