//! Charts of tables, as SVG or PNG.

mod bars;
mod canvas;
mod heatmap;
mod lines;
mod picture;
mod plot;

pub use plot::{Chart, Form, MOST_LINES};
