//! The CSV of `options --threats` and of `xp`, and of a comparison of either.

use super::side_by_side::align_figures;
use super::words::listed_name;
use crate::engine::Runner;
use crate::error::Result;
use crate::party::Character;
use crate::question::Kind;
use crate::render::{RecordField, Records};
use crate::rulebook::{Rulebook, Trace};
use crate::study::coverage::PartyCoverage;
use crate::study::options::{PartyOptions, ResolvedThreat};
use crate::study::table_study::{TableMetric, TableStudy, WHOLE_PARTY};
use crate::text::keyword_enum::Word;
use crate::view::csv_layout::column_names;
use crate::view::options;

const BUY_COLUMNS: [&str; 8] = [
    "character",
    "buy",
    "xp",
    "metric",
    "value",
    "note",
    "rules",
    "set",
];

const COMPARISON_COLUMNS: [&str; 10] = [
    "character",
    "against",
    "buy",
    "rules",
    "set",
    "base_rules",
    "metric",
    "base",
    "variant",
    "difference",
];

/// What stands for the whole list where a threat is named.
const WHOLE_LIST: &str = "(all)";

/// A row as the fields that it fills, each with the name of its column.
type NamedFields = Vec<(&'static str, RecordField<'static>)>;

type OwnedRow = Vec<RecordField<'static>>;

fn text(text: &str) -> RecordField<'static> {
    text.to_owned().into()
}

/// Puts fields in their columns, over what the row has there.
fn fill(row: &mut OwnedRow, columns: &[String], fields: NamedFields) {
    row.resize(columns.len(), RecordField::Empty);
    for (name, field) in fields {
        if let Some(index) = columns.iter().position(|column| column == name) {
            row[index] = field;
        }
    }
}

fn row_under(rulebook: &Rulebook, columns: &[String], mut fields: NamedFields) -> OwnedRow {
    fields.push(("rules", text(&rulebook.name)));
    fields.push(("set", rulebook.overrides.join("; ").into()));
    let mut row = Vec::new();
    fill(&mut row, columns, fields);
    row
}

/// Gives the rows of each study in turn. `runner` must be exact, and its progress follows the rows.
pub fn study_records<'a>(studies: &'a [TableStudy], runner: &'a Runner) -> Result<Records<'a>> {
    let columns = match studies[0] {
        TableStudy::Coverage(_) => coverage_columns(studies, runner)?,
        TableStudy::Buys(_) => column_names(&BUY_COLUMNS),
    };
    let own_columns = columns.clone();
    if let TableStudy::Coverage(_) = studies[0] {
        let threat_counts = studies.iter().map(|study| study.context().threats.len());
        runner.progress.start(threat_counts.sum::<usize>() as f64);
    }
    let rows = studies.iter().flat_map(move |study| {
        let columns = own_columns.clone();
        let totals = total_rows(study, &columns);
        let coverage = match study {
            TableStudy::Coverage(coverage) => Some(coverage),
            TableStudy::Buys(_) => None,
        };
        // The rows of each threat are made as they are written, so a long list needs little memory.
        let threat_count = coverage.map_or(0, |coverage| coverage.context.threats.len());
        let by_threat = (0..threat_count)
            .filter_map(move |index| Some(threat_rows(coverage?, index, &columns, runner)));
        by_threat.flatten().chain(totals)
    });
    Ok(Records {
        columns,
        rows: Box::new(rows.map(|row| row as Vec<RecordField<'a>>)),
    })
}

/// Gives the rows of a study's own figures. A price has a column, and so needs no row.
fn total_rows(study: &TableStudy, columns: &[String]) -> Vec<OwnedRow> {
    let mut rows = Vec::new();
    for figure in study.figures() {
        if figure.metric == TableMetric::Xp {
            continue;
        }
        let fields = vec![
            ("character", text(study.name_of(figure.member))),
            ("against", WHOLE_LIST.into()),
            ("buy", figure.buy.into()),
            ("xp", RecordField::whole(figure.xp)),
            ("metric", figure.metric.word().into()),
            ("value", figure.value.into()),
            ("exact", figure.value.into()),
            ("note", figure.note.into()),
        ];
        rows.push(row_under(study.context().rulebook, columns, fields));
    }
    rows
}

/// Answers some forms of threats as `options` does.
fn options_against<'a>(
    coverage: &'a PartyCoverage,
    forms: Vec<ResolvedThreat<'a>>,
    runner: &Runner,
) -> Result<PartyOptions<'a>> {
    let context = &coverage.context;
    let characters: Vec<&Character> = context.characters.iter().collect();
    PartyOptions::evaluate(
        context.rulebook,
        &characters,
        forms,
        &runner.without_progress(),
        Trace::disabled(),
    )
}

/// Gives the columns that `options` has for these kinds of threat, and then those of a list.
fn coverage_columns(studies: &[TableStudy], runner: &Runner) -> Result<Vec<String>> {
    let mut samples = Vec::new();
    let mut kinds: Vec<Kind> = Vec::new();
    for study in studies {
        let TableStudy::Coverage(coverage) = study else {
            continue;
        };
        let threats = coverage.context.threats.iter().enumerate();
        for (index, form) in
            threats.flat_map(|(index, threat)| threat.forms.iter().map(move |form| (index, form)))
        {
            // The column of wounds is there only once someone wounded rolls.
            let mut members = coverage.context.characters.iter().zip(&coverage.figures);
            let shows_wounds = samples.len() == kinds.len()
                && members.any(|(character, figures)| {
                    character.number("wounds") > Some(0) && figures[index].chance > 0.0
                });
            let is_new_kind = !kinds.contains(&form.kind());
            if is_new_kind {
                kinds.push(form.kind());
            }
            if is_new_kind || shows_wounds {
                samples.push(options_against(coverage, vec![form.clone()], runner)?);
            }
        }
    }
    let mut columns = options::records_of_all(&samples).columns;
    columns.extend(column_names(&["threat", "weight"]));
    Ok(columns)
}

/// Gives the rows of `options` for one threat, and then each figure that counts towards coverage.
fn threat_rows(
    coverage: &PartyCoverage,
    index: usize,
    columns: &[String],
    runner: &Runner,
) -> Vec<OwnedRow> {
    let context = &coverage.context;
    let threat = &context.threats[index];
    let mut rows = Vec::new();
    let options = options_against(coverage, threat.forms.clone(), runner);
    let options = options.expect("the exact engine answers every cell");
    let records = options::records(&options);
    let places: Vec<Option<usize>> = records
        .columns
        .iter()
        .map(|name| columns.iter().position(|column| column == name))
        .collect();
    for fields in records.rows {
        let mut row = vec![RecordField::Empty; columns.len()];
        for (field, place) in fields.into_iter().zip(&places) {
            if let Some(place) = *place {
                row[place] = field.into_owned();
            }
        }
        rows.push(row);
    }

    for member in (0..context.characters.len()).map(Some).chain([None]) {
        let figure = coverage.figure(member, index);
        let mut fields = vec![
            (
                "character",
                text(member.map_or(WHOLE_PARTY, |member| &context.characters[member].name)),
            ),
            ("allowed", figure.allowed().word().into()),
            ("metric", "covered".into()),
            ("value", Some(figure.chance).into()),
            ("exact", Some(figure.chance).into()),
        ];
        if let Some(action) = figure.action
            && figure.chance > 0.0
        {
            fields.push(("action", text(&action.id)));
            fields.push(("spend", RecordField::Whole(figure.spend.into())));
            if member.is_none() {
                fields.push((
                    "note",
                    text(&context.characters[coverage.best_member(index)].name),
                ));
            }
        }
        rows.push(row_under(context.rulebook, columns, fields));
    }

    runner.progress.advance(1.0);

    let name = listed_name(threat);
    for row in &mut rows {
        let fields = vec![
            ("against", text(&name)),
            ("threat", RecordField::Whole(index as u64 + 1)),
            ("weight", Some(threat.listed.weight).into()),
        ];
        fill(row, columns, fields);
    }
    rows
}

/// Compares the first study with each of the others.
pub fn comparison_records(studies: &[TableStudy]) -> Records<'static> {
    let columns = column_names(&COMPARISON_COLUMNS);
    let base = &studies[0];
    let mut rows = Vec::new();
    for variant in &studies[1..] {
        for ((name, _, buy, metric), values) in align_figures(&[base, variant]) {
            let difference = values[0]
                .zip(values[1])
                .map(|(before, after)| after - before);
            let fields = vec![
                ("character", text(name)),
                ("against", WHOLE_LIST.into()),
                ("buy", buy.into()),
                ("base_rules", text(&base.context().rulebook.name)),
                ("metric", metric.word().into()),
                ("base", values[0].into()),
                ("variant", values[1].into()),
                ("difference", difference.into()),
            ];
            rows.push(row_under(variant.context().rulebook, &columns, fields));
        }
    }
    Records {
        columns,
        rows: Box::new(rows.into_iter()),
    }
}
