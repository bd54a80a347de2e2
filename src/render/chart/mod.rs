//! Draws tables as charts, in SVG or PNG.
//!
//! A [`Chart`] is laid out for a width, as shapes on a canvas. The same shapes then make a file of
//! either format, or a drawing that takes its font and colours from the page that it is in.

mod bars;
mod canvas;
mod definition;
mod draw;
mod figures;
mod font;
mod heatmap;
mod legend;
mod lines;
mod paint;
#[cfg(feature = "cli")]
mod png;
mod scatter;
mod svg;
#[cfg(test)]
mod tests;

pub use definition::{Chart, MAX_LINES};
pub use draw::PageDrawing;
pub use figures::{ChartFigures, ChartKind};
