//! Shapes laid out once in pixels, then painted by plotters as SVG or as PNG.

use ab_glyph::{Font, FontRef, ScaleFont};
use std::sync::LazyLock;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::text::phrase::inert;

pub const WIDTH: f64 = 780.0;
pub const MARGIN: f64 = 16.0;
pub const INK: RGBColor = RGBColor(29, 33, 41);
pub const FAINT: RGBColor = RGBColor(89, 97, 110);
pub const GRID: RGBColor = RGBColor(222, 224, 228);

/// Okabe and Ito's colours, which survive colour blindness, ordered so that neighbours differ in grey.
pub const PALETTE: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 0, 0),
    RGBColor(86, 180, 233),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
];
/// The right edge of what may be drawn.
pub const RIGHT: f64 = WIDTH - MARGIN;

/// The embedded font is registered under the whole list, which an SVG viewer reads as fallbacks.
const FONT: &str = "DejaVu Sans, Verdana, sans-serif";

/// DejaVu Sans, less its outlines, which would add half a megabyte to the page. It has only the
/// tables OS/2, cmap, head, hhea, hmtx, kern and maxp.
const WIDTHS: &[u8] = include_bytes!("widths.ttf");

static FACE: LazyLock<FontRef> =
    LazyLock::new(|| FontRef::try_from_slice(WIDTHS).expect("the embedded font is valid"));

pub type Point = (f64, f64);

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

enum Shape {
    Text { at: Point, text: String, size: f64, colour: RGBColor, align: Align },
    Line { points: Vec<Point>, colour: RGBColor, width: f64 },
    Fill { points: Vec<Point>, colour: RGBColor },
}

pub struct Canvas {
    shapes: Vec<Shape>,
    /// How far down the picture has been filled.
    pub bottom: f64,
}

impl Canvas {
    pub fn new() -> Canvas {
        Canvas { shapes: Vec::new(), bottom: MARGIN }
    }

    /// Measured from the font itself, as plotters would ask a browser and so differ there.
    pub fn width_of(&self, text: &str, size: f64) -> f64 {
        let (font, mut previous) = (FACE.as_scaled(size as f32), None);
        let width = text.chars().map(|c| font.glyph_id(c)).fold(0.0, |width, glyph| {
            let kerning = previous.replace(glyph).map_or(0.0, |before| font.kern(before, glyph));
            width + font.h_advance(glyph) + kerning
        });
        width.floor().into()
    }

    pub fn widest<'a>(&self, texts: impl IntoIterator<Item = &'a String>, size: f64) -> f64 {
        texts.into_iter().map(|text| self.width_of(text, size)).fold(0.0, f64::max)
    }

    /// Breaks text between words into at most `most` lines, ending in "…" if it is cut.
    pub fn wrap(&self, text: &str, size: f64, width: f64, most: usize) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in inert(text).split_whitespace() {
            let is_last = lines.len() == most;
            match lines.last_mut() {
                Some(line)
                    if is_last || self.width_of(&format!("{line} {word}"), size) <= width =>
                {
                    *line += &format!(" {word}")
                }
                _ => lines.push(word.into()),
            }
        }
        for line in lines.iter_mut().filter(|line| self.width_of(line, size) > width) {
            *line = line.chars().take(200).collect();
            while self.width_of(&format!("{line}…"), size) > width && line.pop().is_some() {}
            line.push('…');
        }
        lines
    }

    /// Adds wrapped text below everything so far.
    pub fn paragraph(&mut self, text: &str, size: f64, colour: RGBColor) {
        for line in self.wrap(text, size, WIDTH - 2.0 * MARGIN, 4) {
            self.text((MARGIN, self.bottom + 0.6 * size), &line, size, colour, Align::Left);
            self.bottom += 1.25 * size;
        }
    }

    /// One line of text, centred on `at` from top to bottom.
    pub fn text(&mut self, at: Point, text: &str, size: f64, colour: RGBColor, align: Align) {
        if !text.is_empty() {
            self.shapes.push(Shape::Text { at, text: inert(text), size, colour, align });
        }
    }

    /// Text cut short to fit `width`.
    pub fn label(&mut self, at: Point, text: &str, size: f64, width: f64, align: Align) {
        self.text(at, &self.wrap(text, size, width, 1).concat(), size, INK, align);
    }

    pub fn line(&mut self, points: Vec<Point>, colour: RGBColor, width: f64) {
        self.shapes.push(Shape::Line { points, colour, width });
    }

    pub fn fill(&mut self, points: Vec<Point>, colour: RGBColor) {
        self.shapes.push(Shape::Fill { points, colour });
    }

    pub fn block(&mut self, (left, top): Point, (right, bottom): Point, colour: RGBColor) {
        self.fill(vec![(left, top), (right, top), (right, bottom), (left, bottom)], colour);
    }

    /// The letters that the embedded font lacks.
    pub fn undrawable(&self) -> impl Iterator<Item = char> {
        let texts = self.shapes.iter().filter_map(|shape| {
            if let Shape::Text { text, .. } = shape { Some(text) } else { None }
        });
        texts.flat_map(|text| text.chars()).filter(|&letter| FACE.glyph_id(letter).0 == 0)
    }

    fn size(&self, scale: f64) -> (u32, u32) {
        ((WIDTH * scale) as u32, ((self.bottom + MARGIN / 2.0) * scale) as u32)
    }

    pub fn svg(&self) -> String {
        let mut svg = String::new();
        self.paint(SVGBackend::with_string(&mut svg, self.size(1.0)).into_drawing_area(), 1.0);
        // The library says the same on every shape, which would double the size of a page of charts.
        let font = format!(" font-family=\"{FONT}\"");
        let usual = [&*font, " opacity=\"1\"", " text-anchor=\"start\""];
        let svg = usual.into_iter().fold(svg, |svg, usual| svg.replace(usual, ""));
        let svg = svg.replacen(" xmlns=", &format!("{font} xmlns="), 1);
        let rounded = |rest: &str| {
            let (size, rest) = rest.split_once('"')?;
            Some(format!("{:.2}\"{rest}", size.parse::<f64>().ok()?))
        };
        let parts = svg.split(" font-size=\"").map(|part| rounded(part).unwrap_or(part.into()));
        parts.collect::<Vec<_>>().join(" font-size=\"")
    }

    #[cfg(feature = "cli")]
    pub fn png(&self) -> Vec<u8> {
        /// Bitmap text is clean only at twice the size.
        const PNG_SCALE: f64 = 2.0;
        let loaded =
            plotters::style::register_font(FONT, FontStyle::Normal, dejavu::sans::regular());
        assert!(loaded.is_ok(), "the embedded font is valid");
        let (width, height) = self.size(PNG_SCALE);
        let mut pixels = vec![0; 3 * width as usize * height as usize];
        self.paint(
            BitMapBackend::with_buffer(&mut pixels, (width, height)).into_drawing_area(),
            PNG_SCALE,
        );
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Rgb);
        let written =
            encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels));
        written.expect("encoding to memory cannot fail");
        file
    }

    fn paint<B: DrawingBackend>(&self, area: DrawingArea<B, Shift>, scale: f64) {
        let pixel = |&(x, y): &Point| ((x * scale).round() as i32, (y * scale).round() as i32);
        let pixels = |points: &[Point]| points.iter().map(pixel).collect::<Vec<_>>();
        let paint_shape = |shape: &Shape| match shape {
            Shape::Text { at, text, size, colour, align } => {
                let across = match align {
                    Align::Left => HPos::Left,
                    Align::Centre => HPos::Center,
                    Align::Right => HPos::Right,
                };
                let style = (FONT, size * scale)
                    .into_font()
                    .color(colour)
                    .pos(Pos::new(across, VPos::Center));
                area.draw_text(text, &style, pixel(at))
            }
            Shape::Line { points, colour, width } => area.draw(&PathElement::new(
                pixels(points),
                colour.stroke_width((width * scale) as u32),
            )),
            Shape::Fill { points, colour } => {
                area.draw(&Polygon::new(pixels(points), colour.filled()))
            }
        };
        let painted = area
            .fill(&WHITE)
            .and_then(|()| self.shapes.iter().try_for_each(paint_shape))
            .and_then(|()| area.present());
        painted.expect("drawing to memory cannot fail");
    }
}

#[cfg(test)]
#[cfg(feature = "cli")]
mod tests {
    use super::*;

    #[test]
    fn the_widths_are_those_of_the_font_that_is_drawn() {
        let [own, full] =
            [WIDTHS, dejavu::sans::regular()].map(|bytes| FontRef::try_from_slice(bytes).unwrap());
        assert!(full.codepoint_ids().count() > 5000);
        for (_, letter) in full.codepoint_ids() {
            let measure = |font: &FontRef| {
                let (scaled, glyph) = (font.as_scaled(14.0), font.glyph_id(letter));
                (scaled.h_advance(glyph), scaled.kern(font.glyph_id('T'), glyph))
            };
            assert_eq!(measure(&own), measure(&full), "{letter}");
        }
    }
}
