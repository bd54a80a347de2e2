//! Draws line charts. Each line has a marker of its own, so that colour is never the only clue.

use super::canvas::{
    Canvas, ChartArea, Hotspot, HotspotReading, Point, TextAlign, TextStyle, text_height,
};
use super::figures::{ChartFigures, ChartUnit, value_range};
use super::font::{TEXT_SIZE, max_text_width, wrap_text};
use super::legend::{self, LINE_WIDTH, draw_marker};
use super::paint::Paint;
use crate::render::number::format_plain;

/// The plot's height is this share of the chart's width, within limits.
const HEIGHT_PER_WIDTH: f64 = 0.5;
const MIN_PLOT_HEIGHT: f64 = 190.0;
const MAX_PLOT_HEIGHT: f64 = 300.0;
/// The space between each side of the plot and the nearest point.
const PLOT_PADDING: f64 = 10.0;
/// The space between a tick's label and the plot, or the next label.
const LABEL_GAP: f64 = 6.0;
/// Where points are closer than this, only some of them have markers.
const MIN_MARKER_SPACING: f64 = 15.0;

const VALUE_LABEL: TextStyle = TextStyle::new(TEXT_SIZE, Paint::Faint, TextAlign::Left);
const VALUE_TICK: TextStyle = TextStyle::new(TEXT_SIZE, Paint::Faint, TextAlign::Right);
const ROW_TICK: TextStyle = TextStyle::new(TEXT_SIZE, Paint::Ink, TextAlign::Centre);
const ROWS_LABEL: TextStyle = TextStyle::new(TEXT_SIZE, Paint::Faint, TextAlign::Centre);

/// The rectangle in which the lines are drawn, and the values at its bottom and top.
struct PlotArea {
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
    low: f64,
    high: f64,
}

impl PlotArea {
    fn y(&self, value: f64) -> f64 {
        self.bottom - (value - self.low) / (self.high - self.low) * (self.bottom - self.top)
    }
}

/// Where one of the rows lies along the horizontal axis.
struct RowPosition {
    row: usize,
    x: f64,
}

pub fn draw(figures: &ChartFigures, canvas: &mut Canvas) {
    canvas.paragraph(&figures.value_label, VALUE_LABEL);
    let ticks = round_ticks(value_range(figures.cells()));
    let tick_labels: Vec<String> = ticks
        .iter()
        .map(|&tick| format_tick(tick, figures.unit))
        .collect();
    let tick_width = max_text_width(tick_labels.iter().map(String::as_str), TEXT_SIZE);
    let height = (HEIGHT_PER_WIDTH * canvas.inner_width()).clamp(MIN_PLOT_HEIGHT, MAX_PLOT_HEIGHT);
    let top = canvas.bottom + 12.0;
    let plot = PlotArea {
        left: canvas.left + tick_width + LABEL_GAP,
        right: canvas.right,
        top,
        bottom: top + height,
        low: ticks[0],
        high: ticks[ticks.len() - 1],
    };

    for (&tick, label) in ticks.iter().zip(&tick_labels) {
        draw_grid_line(tick, label, &plot, canvas);
    }
    let positions = row_positions(figures, &plot);
    // The first column is drawn last, so that it lies on top.
    for column in (0..figures.columns.len()).rev() {
        draw_line(figures, column, &positions, &plot, canvas);
    }
    add_hotspots(figures, &positions, &plot, canvas);

    canvas.bottom = plot.bottom + 9.0;
    draw_row_labels(figures, &positions, canvas);
    canvas.paragraph(&figures.rows_label, ROWS_LABEL);
    if legend::is_needed(figures) {
        canvas.bottom += 4.0;
        legend::draw(figures, canvas);
    }
}

/// Gives at least two evenly spaced round values, which take in the range.
pub fn round_ticks((low, high): (f64, f64)) -> Vec<f64> {
    // A value within this share of a step from a tick counts as lying on it.
    const TOLERANCE: f64 = 1e-5;
    let high = if high - low < 1e-9 { low + 0.01 } else { high };
    let step = tick_step(high - low);
    let first = (low / step + TOLERANCE).floor() as i64;
    let last = (high / step - TOLERANCE).ceil() as i64;
    (first..=last).map(|index| index as f64 * step).collect()
}

/// Gives the least step of 1, 2 or 5 times a power of ten that crosses `span` in six steps.
fn tick_step(span: f64) -> f64 {
    for power in -10..10 {
        for digit in [1.0, 2.0, 5.0] {
            let step = digit * 10f64.powi(power);
            if span / step <= 6.0 {
                return step;
            }
        }
    }
    span
}

pub fn format_tick(tick: f64, unit: ChartUnit) -> String {
    match unit {
        ChartUnit::Number => format_plain(tick),
        ChartUnit::Percent => format_plain(100.0 * tick) + "%",
        ChartUnit::Points => format_plain(100.0 * tick) + " pts",
    }
}

fn draw_grid_line(tick: f64, label: &str, plot: &PlotArea, canvas: &mut Canvas) {
    let y = plot.y(tick);
    let paint = if tick == 0.0 {
        Paint::Faint
    } else {
        Paint::Grid
    };
    canvas.line(vec![(plot.left, y), (plot.right, y)], paint, 1.0);
    canvas.text((plot.left - LABEL_GAP, y), label, VALUE_TICK);
}

/// Places the rows, and gives them from left to right.
///
/// If every label is a number they are spaced by value, so that a sweep of 2, 4, 10 isn't bent.
fn row_positions(figures: &ChartFigures, plot: &PlotArea) -> Vec<RowPosition> {
    let numbers: Option<Vec<f64>> = figures.row_labels().map(parse_finite).collect();
    let values = match numbers {
        Some(numbers) => numbers,
        None => (0..figures.rows.len()).map(|row| row as f64).collect(),
    };
    let mut rows: Vec<usize> = (0..values.len()).collect();
    rows.sort_by(|&a, &b| values[a].total_cmp(&values[b]));

    let least = values[rows[0]];
    let greatest = values[rows[rows.len() - 1]];
    let span = (greatest - least).max(1.0);
    let length = plot.right - plot.left - 2.0 * PLOT_PADDING;
    let position = |row: usize| RowPosition {
        row,
        x: plot.left + PLOT_PADDING + (values[row] - least) / span * length,
    };
    rows.into_iter().map(position).collect()
}

fn parse_finite(text: &str) -> Option<f64> {
    let number: f64 = text.parse().ok()?;
    number.is_finite().then_some(number)
}

/// Draws as many of the rows' labels as have room, below everything so far.
fn draw_row_labels(figures: &ChartFigures, positions: &[RowPosition], canvas: &mut Canvas) {
    let max_width = canvas.inner_width() / 3.0;
    // Every label is given the room of the widest, so that those shown are evenly spaced.
    let width = max_text_width(figures.row_labels(), TEXT_SIZE).min(max_width);
    let top = canvas.bottom;
    let mut next_free_x = f64::MIN;
    for &RowPosition { row, x } in positions {
        let x = x.clamp(canvas.left + width / 2.0, canvas.right - width / 2.0);
        if x < next_free_x {
            continue;
        }
        let lines = wrap_text(&figures.rows[row].label, TEXT_SIZE, width);
        canvas.text_lines((x, top), &lines, ROW_TICK);
        canvas.bottom = canvas.bottom.max(top + text_height(&lines, TEXT_SIZE));
        next_free_x = x + width + LABEL_GAP;
    }
}

/// Draws the line of one column, with a break wherever a cell has no value.
fn draw_line(
    figures: &ChartFigures,
    column: usize,
    positions: &[RowPosition],
    plot: &PlotArea,
    canvas: &mut Canvas,
) {
    let mut points: Vec<Option<Point>> = Vec::new();
    for &RowPosition { row, x } in positions {
        let value = figures.rows[row].cells[column].value();
        points.push(value.map(|value| (x, plot.y(value))));
    }
    for unbroken in points.split(Option::is_none) {
        let line: Vec<Point> = unbroken.iter().flatten().copied().collect();
        if line.len() > 1 {
            canvas.line(line.clone(), Paint::Series(column), LINE_WIDTH);
        }
        let mut next_free_x = f64::MIN;
        for (x, y) in line {
            if x >= next_free_x {
                draw_marker(column, (x, y), canvas);
                next_free_x = x + MIN_MARKER_SPACING;
            }
        }
    }
}

/// Gives each row an upright band of the plot, which tells the value of every line there.
fn add_hotspots(
    figures: &ChartFigures,
    positions: &[RowPosition],
    plot: &PlotArea,
    canvas: &mut Canvas,
) {
    let gaps = positions.windows(2).map(|pair| pair[1].x - pair[0].x);
    let half_width = gaps.fold(2.0 * PLOT_PADDING, f64::min) / 2.0;
    let has_legend = legend::is_needed(figures);
    for &RowPosition { row, x } in positions {
        let row = &figures.rows[row];
        let mut readings = Vec::new();
        for (column, cell) in row.cells.iter().enumerate() {
            let name = if has_legend {
                figures.column_heading(column)
            } else {
                figures.value_label.clone()
            };
            readings.push(HotspotReading {
                series: Some(Paint::Series(column).class()),
                name,
                text: cell.text().into(),
            });
        }
        let area = ChartArea {
            left: x - half_width,
            top: plot.top,
            right: x + half_width,
            bottom: plot.bottom,
        };
        canvas.hotspots.push(Hotspot {
            area,
            heading: figures.row_heading(row),
            readings,
        });
    }
}
