//! The CSV of `options`: every action of every character, allowed or not.

use super::peril::peril_name;
use crate::question::Kind;
use crate::render::{Field, Records};
use crate::study::options::Options;
use crate::text::words::Word;
use crate::view::tidy::{Tidy, names};
use crate::view::verdict::{reason, remark, timing};

pub fn records<'a>(options: &'a Options) -> Records<'a> {
    let kinds: Vec<Kind> = options.perils.iter().map(|(peril, _)| peril.kind()).collect();
    let tidy = Tidy::new(&kinds, options.basis.settings.seed);
    let tidy =
        options.cells.iter().fold(tidy, |tidy, cell| tidy.showing(&cell.context.ask, |_| false));
    let mut columns = names(&[
        "character",
        "against",
        "action",
        "allowed",
        "reason",
        "timing",
        "needs_awareness",
        "notices",
        "cost",
    ]);
    let (own, action_at) = (columns.len(), 2);
    columns.extend(tidy.columns().into_iter().filter(|column| column != "action"));
    let width = columns.len();
    let choices = options.perils.iter().flat_map(|(peril, advice)| {
        advice.iter().flat_map(move |advice| {
            advice.choices.iter().map(move |choice| (peril, advice, choice))
        })
    });
    let rows = choices.flat_map(move |(peril, advice, choice)| {
        let (when, notices) = choice.awareness.unzip();
        let mut start: Vec<Field> = vec![(*advice.character.name).into(), peril_name(peril).into()];
        start.extend([
            choice.action.map_or("", |action| &action.id).into(),
            choice.verdict.allowed().word().into(),
            reason(&choice.verdict).into(),
            choice.timing.map_or("", timing).into(),
            when.unwrap_or_default().into(),
            notices.flatten().into(),
        ]);
        let mut rows = Vec::new();
        for cell in choice.cells.iter().map(|&index| &options.cells[index]) {
            for mut fields in tidy.rows(cell) {
                fields.remove(action_at);
                rows.push([start.clone(), vec![cell.cost().to_string().into()], fields].concat());
            }
        }
        if rows.is_empty() {
            rows.push([start, vec![Field::Empty; width - own + 1]].concat());
        }
        for note in rows.iter_mut().filter_map(|row| row.last_mut()) {
            *note = choice.remark.map(remark).unwrap_or_default().into();
        }
        rows
    });
    Records { columns, rows: Box::new(rows) }
}
