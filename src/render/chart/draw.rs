//! Lays out a whole chart: as a file with its title and caption, or as a drawing for a page.

use super::canvas::{Canvas, Hotspot, TextAlign, TextStyle};
use super::definition::Chart;
use super::figures::{ChartFigures, ChartKind};
use super::font::{SMALL_TEXT_SIZE, TEXT_SIZE};
use super::paint::Paint;
use super::{bars, heatmap, lines, scatter};

const FILE_WIDTH: f64 = 780.0;
const FILE_MARGIN: f64 = 16.0;
/// A page's drawing keeps only its strokes clear of the edge, as the page has margins of its own.
const PAGE_MARGIN: f64 = 1.0;
/// A drawing for a box that is narrower or wider than these is laid out as if it were not.
const MIN_PAGE_WIDTH: u32 = 180;
const MAX_PAGE_WIDTH: u32 = 1200;

const TITLE: TextStyle = TextStyle::new(18.0, Paint::Ink, TextAlign::Left);
const SUBTITLE: TextStyle = TextStyle::new(13.0, Paint::Faint, TextAlign::Left);
const CAPTION: TextStyle = TextStyle::new(SMALL_TEXT_SIZE, Paint::Faint, TextAlign::Left);
const NOTICE: TextStyle = TextStyle::new(TEXT_SIZE, Paint::Ink, TextAlign::Left);

/// A chart's figures, laid out for one width in a page.
#[derive(serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PageDrawing {
    /// An `svg` element, whose font and colours come from the page's style sheet.
    pub svg: String,
    /// The width that it was laid out for, in the same pixels as its hotspots.
    pub width: u32,
    pub hotspots: Vec<Hotspot>,
}

impl Chart {
    /// Gives the text of an SVG file.
    pub fn svg(&self) -> String {
        self.draw_file().svg_file()
    }

    #[cfg(feature = "cli")]
    pub fn png(&self) -> Vec<u8> {
        self.draw_file().png()
    }

    /// Gives the characters that a PNG would show as boxes, once each.
    #[cfg(feature = "cli")]
    pub fn missing_glyphs(&self) -> String {
        self.draw_file().missing_glyphs()
    }

    fn draw_file(&self) -> Canvas {
        let mut canvas = Canvas::new(FILE_WIDTH, FILE_MARGIN);
        canvas.paragraph(&self.title, TITLE);
        canvas.paragraph(&self.subtitle, SUBTITLE);
        canvas.bottom += 10.0;
        self.figures().draw(&mut canvas);
        canvas.bottom += 10.0;
        canvas.paragraph(&self.caption, CAPTION);
        canvas
    }
}

impl ChartFigures {
    /// Lays the figures out for a box in a page that is `width` pixels wide.
    pub fn draw_for_page(&self, width: u32) -> PageDrawing {
        let width = width.clamp(MIN_PAGE_WIDTH, MAX_PAGE_WIDTH);
        let mut canvas = Canvas::new(width.into(), PAGE_MARGIN);
        self.draw(&mut canvas);
        PageDrawing {
            svg: canvas.svg_for_page(),
            width,
            hotspots: canvas.hotspots,
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        if self.cells().all(|cell| cell.value().is_none()) {
            canvas.paragraph("There is no figure to draw.", NOTICE);
            return;
        }
        match self.kind {
            ChartKind::Lines => lines::draw(self, canvas),
            ChartKind::Heatmap => heatmap::draw(self, canvas),
            ChartKind::Scatter => scatter::draw(self, canvas),
            ChartKind::Bars => bars::draw(self, 1, canvas),
            ChartKind::GroupedBars => bars::draw(self, self.columns.len(), canvas),
        }
    }
}
