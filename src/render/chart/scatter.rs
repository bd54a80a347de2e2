//! Draws a point for each row, at the height of its first cell and as far along as its second.

use super::canvas::{Canvas, ChartArea, Hotspot, HotspotReading, Point, TextAlign, TextStyle};
use super::figures::{ChartFigures, ChartRow, ChartUnit, value_range};
use super::font::{TEXT_SIZE, line_height, max_text_width};
use super::legend::draw_marker;
use super::lines::{format_tick, round_ticks};
use super::paint::Paint;

const PLOT_HEIGHT: f64 = 300.0;
/// The space between a point or a tick and its label.
const LABEL_GAP: f64 = 7.0;
/// How far from a point a touch still finds it.
const REACH: f64 = 9.0;

const AXIS_LABEL: TextStyle = TextStyle::new(TEXT_SIZE, Paint::Faint, TextAlign::Left);
const SIDE_TICK: TextStyle = TextStyle::new(TEXT_SIZE, Paint::Faint, TextAlign::Right);
const BOTTOM_TEXT: TextStyle = TextStyle::new(TEXT_SIZE, Paint::Faint, TextAlign::Centre);
const POINT_LABEL: TextStyle = TextStyle::new(TEXT_SIZE, Paint::Ink, TextAlign::Left);

pub fn draw(figures: &ChartFigures, canvas: &mut Canvas) {
    canvas.paragraph(&figures.value_label, AXIS_LABEL);
    let ticks_of = |column: usize| {
        round_ticks(value_range(
            figures.rows.iter().map(|row| &row.cells[column]),
        ))
    };
    let y_ticks = ticks_of(0);
    let x_ticks = ticks_of(1);
    let y_labels: Vec<String> = y_ticks
        .iter()
        .map(|&tick| format_tick(tick, figures.unit))
        .collect();
    let plot = ChartArea {
        left: canvas.left
            + max_text_width(y_labels.iter().map(String::as_str), TEXT_SIZE)
            + LABEL_GAP,
        top: canvas.bottom + 12.0,
        right: canvas.right - 2.0 * LABEL_GAP,
        bottom: canvas.bottom + 12.0 + PLOT_HEIGHT,
    };
    let x_of = |value: f64| plot.left + share_along(value, &x_ticks) * (plot.right - plot.left);
    let y_of = |value: f64| plot.bottom - share_along(value, &y_ticks) * PLOT_HEIGHT;

    for (&tick, label) in y_ticks.iter().zip(&y_labels) {
        let y = y_of(tick);
        let paint = if tick == 0.0 {
            Paint::Faint
        } else {
            Paint::Grid
        };
        canvas.line(vec![(plot.left, y), (plot.right, y)], paint, 1.0);
        canvas.text((plot.left - LABEL_GAP, y), label, SIDE_TICK);
    }
    let tick_y = plot.bottom + line_height(TEXT_SIZE);
    for &tick in &x_ticks {
        canvas.text(
            (x_of(tick), tick_y),
            &format_tick(tick, ChartUnit::Number),
            BOTTOM_TEXT,
        );
    }

    let mut points = Vec::new();
    for row in &figures.rows {
        if let (Some(y), Some(x)) = (row.cells[0].value(), row.cells[1].value()) {
            points.push((row, (x_of(x), y_of(y))));
        }
    }
    draw_points(figures, &points, plot, canvas);
    canvas.bottom = tick_y + line_height(TEXT_SIZE) / 2.0;
    canvas.paragraph(&figures.columns[1], BOTTOM_TEXT);
}

fn share_along(value: f64, ticks: &[f64]) -> f64 {
    (value - ticks[0]) / (ticks[ticks.len() - 1] - ticks[0])
}

fn around((x, y): Point, reach: f64) -> ChartArea {
    ChartArea {
        left: x - reach,
        top: y - reach,
        right: x + reach,
        bottom: y + reach,
    }
}

fn overlap(a: &ChartArea, b: &ChartArea) -> bool {
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
}

/// Labels the earlier points first. One for whose label there is no room is named only on touch.
fn draw_points(
    figures: &ChartFigures,
    points: &[(&ChartRow, Point)],
    plot: ChartArea,
    canvas: &mut Canvas,
) {
    let mut taken: Vec<ChartArea> = points
        .iter()
        .map(|&(_, point)| around(point, 3.0))
        .collect();
    for &(row, (x, y)) in points {
        draw_marker(0, (x, y), canvas);
        let width = max_text_width([row.label.as_str()], TEXT_SIZE);
        let mut places = Vec::new();
        for drop in [0.0, -LABEL_GAP, LABEL_GAP] {
            places.extend(
                [x + LABEL_GAP, x - LABEL_GAP - width].map(|left| ChartArea {
                    left,
                    right: left + width,
                    ..around((x, y + drop), TEXT_SIZE / 2.0)
                }),
            );
        }
        let is_free = |place: &ChartArea| {
            let is_inside = place.left >= plot.left && place.right <= canvas.right;
            is_inside && !taken.iter().any(|other| overlap(place, other))
        };
        if let Some(place) = places.into_iter().find(is_free) {
            canvas.text(
                (place.left, place.top + TEXT_SIZE / 2.0),
                &row.label,
                POINT_LABEL,
            );
            taken.push(place);
        }

        // Points that lie on one another are read together.
        let area = around((x, y), REACH);
        let near = points
            .iter()
            .filter(|(_, other)| other.0 == x && (other.1 - y).abs() <= REACH);
        let readings = near.map(|(row, _)| HotspotReading {
            series: None,
            name: row.label.clone(),
            text: row.cells[0].text().into(),
        });
        canvas.hotspots.push(Hotspot {
            area,
            heading: format!("{}: {}", figures.columns[1], row.cells[1].text()),
            readings: readings.collect(),
        });
    }
}
