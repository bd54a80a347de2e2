//! Bar ladders and tornadoes, with the number beside each bar.

use super::canvas::{Align, Canvas, FAINT, INK, MARGIN, PALETTE, RIGHT};
use super::plot::Chart;

const ROW: f64 = 27.0;
const WIDEST_LABEL: f64 = 380.0;
/// Room for the number at the end of the longest bar.
const NUMBER: f64 = 76.0;

pub fn draw(chart: &Chart, canvas: &mut Canvas) {
    let labels = chart.row_labels();
    let label_width = canvas.widest(&labels, 14.0).min(WIDEST_LABEL);
    let slots: Vec<_> = chart.table.rows.iter().map(|(_, slots)| &slots[0]).collect();
    let values = slots.iter().filter_map(|slot| slot.value());
    let (low, high) =
        values.fold((0.0, 1e-9), |(low, high), value| (value.min(low), value.max(high)));
    let left = MARGIN + label_width + 10.0 + if low < 0.0 { NUMBER } else { 0.0 };
    let x = |value: f64| left + (value - low) / (high - low) * (RIGHT - NUMBER - left);

    let top = canvas.bottom;
    for (row, (label, slot)) in labels.iter().zip(slots).enumerate() {
        let (y, value) = (top + (row as f64 + 0.5) * ROW, slot.value().unwrap_or(0.0));
        canvas.label((MARGIN + label_width, y), label, 14.0, label_width, Align::Right);
        canvas.block((x(0.0), y - 9.0), (x(value), y + 9.0), PALETTE[usize::from(value < 0.0)]);
        let (gap, align) = if value < 0.0 { (-6.0, Align::Right) } else { (6.0, Align::Left) };
        canvas.text((x(value) + gap, y), &slot.text(), 14.0, INK, align);
    }
    let base = top + labels.len() as f64 * ROW;
    canvas.line(vec![(x(0.0), top), (x(0.0), base)], FAINT, 1.0);
    canvas.label(
        ((left + RIGHT - NUMBER) / 2.0, base + 16.0),
        &chart.measure,
        14.0,
        RIGHT - left,
        Align::Centre,
    );
    canvas.bottom = base + 28.0;
}
