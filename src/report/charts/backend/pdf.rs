//! A back end for vector PDF, which plotters lacks. The file has one page, and embeds the glyphs that it uses.

use std::collections::BTreeMap;
use std::convert::Infallible;

use pdf_writer::types::{CidFontType, FontFlags, LineJoinStyle, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str};
use plotters_backend::text_anchor::HPos;
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind, FontStyle,
    FontTransform,
};
use subsetter::GlyphRemapper;

use super::lettering::{BASELINE, EMS_A_SIZE};
use super::{Drawing, Exported, UNITS_A_POINT};
use crate::report::charts::typeface::{Glyph, Typeface};
use crate::support::text::content_hash;

/// The names of the regular and the bold font.
const FONT_NAMES: [&str; 2] = ["DejaVuSans", "DejaVuSans-Bold"];
/// It says that text refers to glyphs by their numbers.
const BY_NUMBER: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// PDF measures glyphs in thousandths of an em.
const AN_EM: f64 = 1000.0;

type Written = Result<(), DrawingErrorKind<Infallible>>;

impl Drawing {
    pub fn to_pdf(&self) -> Exported<Vec<u8>> {
        let mut backend = PdfBackend::new(self.size);
        for shape in &self.shapes {
            shape.draw_on(&mut backend)?;
        }
        backend.finish()
    }
}

struct PdfBackend {
    size: (u32, u32),
    content: Content,
    /// Those of the regular and of the bold font.
    subsets: [Subset; 2],
}

/// The glyphs of a font that a page uses.
struct Subset {
    numbers: GlyphRemapper,
    /// By their numbers in the subset.
    glyphs: BTreeMap<u16, Glyph>,
}

impl PdfBackend {
    fn new(size: (u32, u32)) -> Self {
        let (mut content, scale) = (Content::new(), (1.0 / UNITS_A_POINT) as f32);
        // Plotters' y runs downward, and PDF's upward.
        content
            .transform([scale, 0.0, 0.0, -scale, 0.0, size.1 as f32 * scale])
            .set_line_join(LineJoinStyle::RoundJoin);
        Self {
            size,
            content,
            subsets: [(); 2].map(|()| Subset { numbers: GlyphRemapper::new(), glyphs: BTreeMap::new() }),
        }
    }

    fn set_fill(&mut self, color: BackendColor) -> &mut Content {
        let [red, green, blue] = shares(color);
        self.content.set_fill_rgb(red, green, blue)
    }

    fn trace(&mut self, points: impl IntoIterator<Item = BackendCoord>) -> &mut Content {
        for (index, (x, y)) in points.into_iter().enumerate() {
            match index {
                0 => self.content.move_to(x as f32, y as f32),
                _ => self.content.line_to(x as f32, y as f32),
            };
        }
        &mut self.content
    }

    fn finish(self) -> Exported<Vec<u8>> {
        let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
        // pdfLaTeX includes no later version without a warning.
        pdf.set_version(1, 5);
        let mut fonts = Vec::new();
        for (weight, subset) in self.subsets.iter().enumerate().filter(|(_, subset)| !subset.glyphs.is_empty()) {
            fonts.push((Name(FONT_NAMES[weight].as_bytes()), subset.embed(weight == 1, &mut pdf, &mut next)?));
        }
        let [catalog, pages, page, content] = [(); 4].map(|()| next.bump());
        let [width, height] = [self.size.0, self.size.1].map(|units| (f64::from(units) / UNITS_A_POINT) as f32);
        pdf.catalog(catalog).pages(pages);
        pdf.pages(pages).kids([page]).count(1);
        pdf.page(page)
            .parent(pages)
            .media_box(Rect::new(0.0, 0.0, width, height))
            .contents(content)
            .resources()
            .fonts()
            .pairs(fonts);
        pdf.stream(content, &deflated(&self.content.finish())).filter(Filter::FlateDecode);
        Ok(pdf.finish())
    }
}

impl Subset {
    /// Writes the font with only these glyphs, and returns the reference to it.
    fn embed(&self, is_bold: bool, pdf: &mut Pdf, next: &mut Ref) -> Exported<Ref> {
        let (typeface, [font, glyph_font, descriptor, file, characters]) =
            (Typeface::of(is_bold), [(); 5].map(|()| next.bump()));
        let name = format!("{}+{}", self.tag(), FONT_NAMES[usize::from(is_bold)]);
        let name = Name(name.as_bytes());
        pdf.type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyph_font)
            .to_unicode(characters);

        let widths = self.numbers.remapped_gids().map(|id| (typeface.width_of(ttf_parser::GlyphId(id)) * AN_EM) as f32);
        pdf.cid_font(glyph_font)
            .subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(BY_NUMBER)
            .font_descriptor(descriptor)
            .cid_to_gid_map_predefined(Name(b"Identity"))
            .widths()
            .consecutive(0, widths);

        let (face, bounds) = (&typeface.face, typeface.face.global_bounding_box());
        let measure = |units: i16| f32::from(units) * AN_EM as f32 / f32::from(face.units_per_em());
        pdf.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(measure(bounds.x_min), measure(bounds.y_min), measure(bounds.x_max), measure(bounds.y_max)))
            .italic_angle(0.0)
            .ascent(measure(face.ascender()))
            .descent(measure(face.descender()))
            .cap_height(measure(face.capital_height().unwrap_or(face.ascender())))
            .stem_v(if is_bold { 165.0 } else { 95.0 })
            .font_file2(file);
        let subset = subsetter::subset(typeface.file, 0, &self.numbers)?;
        pdf.stream(file, &deflated(&subset)).filter(Filter::FlateDecode).pair(Name(b"Length1"), subset.len() as i32);

        // This map lets a reader search and copy the text. Glyph 0 stands for every character that the font lacks.
        let mut map = UnicodeCmap::new(Name(b"Custom"), BY_NUMBER);
        self.glyphs.range(1..).for_each(|(&number, glyph)| map.pair(number, glyph.character));
        pdf.cmap(characters, &map.finish());
        Ok(font)
    }

    /// The six capitals by which PDF tells the subsets of a font apart, as it must when an article includes two charts.
    fn tag(&self) -> String {
        let hash = content_hash(&String::from_iter(self.glyphs.values().map(|glyph| glyph.character)));
        hash.bytes().rev().take(6).map(|digit| char::from(b'A' + digit % 26)).collect()
    }
}

impl DrawingBackend for PdfBackend {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Written {
        Ok(())
    }

    fn present(&mut self) -> Written {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, color: BackendColor) -> Written {
        self.draw_rect((x, y), (x + 1, y + 1), &color, true)
    }

    fn draw_rect<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S, fill: bool) -> Written {
        let corners = [from, (to.0, from.1), to, (from.0, to.1), from];
        if fill { self.fill_polygon(corners, style) } else { self.draw_path(corners, style) }
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Written {
        let [red, green, blue] = shares(style.color());
        self.content.set_stroke_rgb(red, green, blue).set_line_width(style.stroke_width() as f32);
        self.trace(path).stroke();
        Ok(())
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Written {
        self.set_fill(style.color());
        self.trace(corners).fill_nonzero();
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, (x, y): BackendCoord) -> Written {
        let (is_bold, em) = (matches!(style.style(), FontStyle::Bold), style.size() / EMS_A_SIZE);
        let (typeface, weight) = (Typeface::of(is_bold), usize::from(is_bold));
        let glyphs = typeface.set(text);
        let width = em * glyphs.iter().map(|glyph| glyph.advance).sum::<f64>();
        let back = match style.anchor().h_pos {
            HPos::Left => 0.0,
            HPos::Center => width as f32 / 2.0,
            HPos::Right => width as f32,
        };
        let (x, y, down) = (x as f32, y as f32, (BASELINE * em) as f32);
        let matrix = match style.transform() {
            FontTransform::Rotate270 => [0.0, -1.0, -1.0, 0.0, x + down, y + back],
            _ => [1.0, 0.0, 0.0, -1.0, x - back, y + down],
        };
        self.set_fill(style.color())
            .begin_text()
            .set_font(Name(FONT_NAMES[weight].as_bytes()), em as f32)
            .set_text_matrix(matrix);
        {
            let (subset, mut shown) = (&mut self.subsets[weight], self.content.show_positioned());
            let mut items = shown.items();
            for glyph in glyphs {
                let number = subset.numbers.remap(glyph.id.0);
                subset.glyphs.insert(number, glyph);
                items.show(Str(&number.to_be_bytes()));
                let kerning = (AN_EM * (typeface.width_of(glyph.id) - glyph.advance)).round();
                if kerning != 0.0 {
                    items.adjust(kerning as f32);
                }
            }
        }
        self.content.end_text();
        Ok(())
    }
}

/// The red, green and blue of a color, each from 0 to 1.
fn shares(color: BackendColor) -> [f32; 3] {
    <[u8; 3]>::from(color.rgb).map(|channel| f32::from(channel) / 255.0)
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6)
}
