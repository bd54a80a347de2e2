//! Writes a canvas as SVG.
//!
//! The `plotters` crate is not used here, as it would link a browser's whole drawing interface into
//! the page's engine.

use maud::html;

use super::canvas::{Canvas, CanvasShape, ChartArea, Point, TextAlign, nearest_pixel};
use super::font::{FONT_FAMILY, TEXT_SIZE};
use super::paint::{Colour, Paint, WHITE};

/// How far a line's baseline lies below its middle, as a multiple of the font size.
const BASELINE_DROP: f64 = 0.35;

/// Where an SVG's colours come from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SvgColours {
    /// They are written in it, so that it looks the same in any viewer.
    Written,
    /// It has classes, which the page's style sheet colours for light or dark.
    Classes,
}

impl Canvas {
    /// Gives the text of an SVG file.
    pub fn svg_file(&self) -> String {
        let (width, height) = self.size(1.0);
        let usual_size = self.usual_text_size();
        let ink = format_colour(Paint::Ink.colour());
        let background = format_colour(WHITE);
        let mut svg = format!(
            "<svg {} font-family=\"{FONT_FAMILY}\" fill=\"{ink}\" \
             xmlns=\"http://www.w3.org/2000/svg\">\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"{background}\"/>\n",
            self.root_attributes(usual_size)
        );
        for shape in &self.shapes {
            svg += &render_shape(shape, SvgColours::Written, usual_size);
            svg.push('\n');
        }
        svg + "</svg>\n"
    }

    /// Gives an `svg` element for a page.
    pub fn svg_for_page(&self) -> String {
        let usual_size = self.usual_text_size();
        let mut svg = format!("<svg {}>", self.root_attributes(usual_size));
        for shape in &self.shapes {
            svg += &render_shape(shape, SvgColours::Classes, usual_size);
        }
        svg + "</svg>"
    }

    /// Gives the size of a grid's figures where they are most of the text, and else the normal size.
    fn usual_text_size(&self) -> f64 {
        let mut sizes = Vec::new();
        for shape in &self.shapes {
            if let CanvasShape::Text { size, .. } = shape {
                sizes.push(*size);
            }
        }
        // The middle of a chart's text is nearly always in its grid, where the most text is.
        let middle = sizes.get(sizes.len() / 2).copied().unwrap_or(TEXT_SIZE);
        let count = sizes.iter().filter(|&&size| size == middle).count();
        if 2 * count > sizes.len() {
            middle
        } else {
            TEXT_SIZE
        }
    }

    /// The size and alignment of most text are stated once, which keeps a page of charts small.
    fn root_attributes(&self, usual_size: f64) -> String {
        let (width, height) = self.size(1.0);
        format!(
            "width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-size=\"{usual_size}\" text-anchor=\"middle\""
        )
    }
}

fn render_shape(shape: &CanvasShape, colours: SvgColours, usual_size: f64) -> String {
    match shape {
        CanvasShape::Text {
            position: (x, y),
            text,
            size,
            paint,
            align,
        } => {
            let (x, y) = nearest_pixel((*x, y + BASELINE_DROP * size), 1.0);
            let mut attributes = match align {
                TextAlign::Left => String::from(" text-anchor=\"start\""),
                TextAlign::Centre => String::new(),
                TextAlign::Right => String::from(" text-anchor=\"end\""),
            };
            if *size != usual_size {
                attributes += &format!(" font-size=\"{size}\"");
            }
            if *paint != Paint::Ink {
                attributes += &paint_attributes("fill", *paint, colours);
            }
            let escaped = html! { (text) }.into_string();
            format!(r#"<text x="{x}" y="{y}"{attributes}>{escaped}</text>"#)
        }
        CanvasShape::Line {
            points,
            paint,
            width,
        } => format!(
            r#"<polyline fill="none"{} stroke-width="{width}" points="{}"/>"#,
            paint_attributes("stroke", *paint, colours),
            format_points(points)
        ),
        CanvasShape::Rectangle { area, paint } => format!(
            "<rect {}{}/>",
            area_attributes(area),
            paint_attributes("fill", *paint, colours)
        ),
        CanvasShape::Polygon { points, paint } => format!(
            r#"<polygon{} points="{}"/>"#,
            paint_attributes("fill", *paint, colours),
            format_points(points)
        ),
    }
}

/// Gives the attributes that paint a shape's `fill` or `stroke`, each after a space.
fn paint_attributes(property: &str, paint: Paint, colours: SvgColours) -> String {
    if colours == SvgColours::Written {
        return format!(" {property}=\"{}\"", format_colour(paint.colour()));
    }
    let mut attributes = format!(" class=\"{}\"", paint.class());
    if paint.opacity() < 1.0 {
        attributes += &format!(" opacity=\"{:.2}\"", paint.opacity());
    }
    attributes
}

fn area_attributes(area: &ChartArea) -> String {
    let (left, top) = nearest_pixel((area.left, area.top), 1.0);
    let (right, bottom) = nearest_pixel((area.right, area.bottom), 1.0);
    let width = right - left;
    let height = bottom - top;
    format!(r#"x="{left}" y="{top}" width="{width}" height="{height}""#)
}

fn format_colour(Colour(red, green, blue): Colour) -> String {
    format!("#{red:02X}{green:02X}{blue:02X}")
}

fn format_points(points: &[Point]) -> String {
    let pixels = points.iter().map(|&point| nearest_pixel(point, 1.0));
    pixels.map(|(x, y)| format!("{x},{y} ")).collect()
}
