//! The answer of `sensitivity`: levers ranked, with a tornado chart.

use super::footer::caption;
use super::grid::slot;
use super::tidy::{Tidy, effort, interval, names};
use super::words::title;
use crate::render::chart::{Chart, Form};
use crate::render::{Document, Field, Records, Slot, Table};
use crate::study::sensitivity::Sensitivity;

pub fn document(study: &Sensitivity) -> Document {
    let Sensitivity { metric, base, levers, basis } = study;
    let heading = format!("What moves \"{}\" from {}", metric.label(), slot(base, metric).text());
    let subtitle = title([base].into_iter());
    let mut document = Document::titled(&heading);
    document.text(&subtitle);
    let mut table = Table::new("", &["Lever"], &["Change", "Becomes"]);
    table.rows.extend(levers.iter().map(|lever| {
        (vec![lever.name.clone()], vec![Slot::Change(lever.change), slot(&lever.cell, metric)])
    }));
    let tornado = Chart::new(
        Form::Bars,
        &Table { title: heading, ..table.clone() },
        &subtitle,
        &caption(basis),
    );
    document.chart(
        "sensitivity",
        tornado.measuring(if metric.is_chance() {
            "Change, in percentage points"
        } else {
            "Change"
        }),
    );
    document.table(table);
    document
}

pub fn records(study: &Sensitivity) -> Records<'_> {
    let Sensitivity { metric, base, levers, basis } = study;
    let tidy = Tidy::new(&[base.context.ask.kind], basis.settings.seed);
    let own = [
        "lever",
        "value",
        "difference",
        "ci_low",
        "ci_high",
        "base",
        "metric",
        "of",
        "trials",
        "seed",
    ];
    let columns = [names(&own), tidy.cell_columns()].concat();
    let rows = levers.iter().map(move |lever| {
        let mut row: Vec<Field> =
            vec![(*lever.name).into(), lever.cell.number(metric).into(), lever.change.value.into()];
        row.extend(interval(Some(lever.change)));
        row.extend([base.number(metric).into(), metric.name().into(), Field::Text(metric.of())]);
        row.extend(effort(lever.cell.trials(), tidy.seed));
        row.extend(tidy.cell_fields(&lever.cell));
        row
    });
    Records { columns, rows: Box::new(rows) }
}
