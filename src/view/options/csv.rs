//! The CSV of `options`: every action of every character, allowed or not.

use super::team::describe_choice_reason;
use super::threat::threat_name;
use crate::party::Character;
use crate::question::{Input, Kind};
use crate::render::{RecordField, Records};
use crate::study::options::{ActionChoice, PartyOptions, ResolvedThreat};
use crate::text::keyword_enum::Word;
use crate::text::phrase::format_list;
use crate::view::csv_layout::{CsvLayout, column_names};
use crate::view::eligibility::{describe_remark, describe_timing};

/// The columns that start each row. After them come `cost` and a question's own columns.
const CHOICE_COLUMNS: [&str; 8] = [
    "character",
    "against",
    "action",
    "allowed",
    "reason",
    "timing",
    "needs_awareness",
    "notices",
];

/// The index of `action` among a question's own columns. It is taken out of those, since the
/// columns that start the row already have it.
pub const ACTION_COLUMN: usize = 2;

/// Makes a layout with the columns that any of these cells need.
pub fn shared_csv_layout(all_options: &[PartyOptions]) -> CsvLayout {
    let threats = all_options.iter().flat_map(|options| &options.threats);
    let kinds: Vec<Kind> = threats.map(|(threat, _)| threat.kind()).collect();
    let mut layout = CsvLayout::new(&kinds, all_options[0].basis.settings.seed);
    for cell in all_options.iter().flat_map(|options| &options.cells) {
        let is_of_caster = |input| {
            matches!(input, Input::CasterPool | Input::CasterDifficulty)
                && cell.inputs[input].is_some()
        };
        layout = layout.with_columns_for(&cell.context.situation, is_of_caster);
    }
    layout
}

pub fn records<'a>(options: &'a PartyOptions) -> Records<'a> {
    records_of_all(std::slice::from_ref(options))
}

/// Gives the rows for the same party under each of several rulebooks, one after another.
pub fn records_of_all<'a>(all_options: &'a [PartyOptions]) -> Records<'a> {
    let layout = shared_csv_layout(all_options);
    let mut question_columns = layout.columns();
    question_columns.remove(ACTION_COLUMN);
    let mut columns = column_names(&CHOICE_COLUMNS);
    columns.push("cost".into());
    columns.extend(question_columns);

    let column_count = columns.len();
    let rows = list_choices(all_options)
        .into_iter()
        .flat_map(move |listed| {
            let mut rows = listed.figure_rows(&layout);
            if rows.is_empty() {
                rows.push(listed.row_without_figures(column_count));
            }
            rows
        });
    Records {
        columns,
        rows: Box::new(rows),
    }
}

/// One action of one character against one threat.
#[derive(Clone, Copy)]
struct ListedChoice<'a> {
    options: &'a PartyOptions<'a>,
    threat: &'a ResolvedThreat<'a>,
    character: &'a Character,
    choice: &'a ActionChoice<'a>,
}

fn list_choices<'a>(all_options: &'a [PartyOptions]) -> Vec<ListedChoice<'a>> {
    let mut listed = Vec::new();
    for options in all_options {
        for (threat, party) in &options.threats {
            for member in party {
                for choice in &member.choices {
                    listed.push(ListedChoice {
                        options,
                        threat,
                        character: member.character,
                        choice,
                    });
                }
            }
        }
    }
    listed
}

impl<'a> ListedChoice<'a> {
    /// Gives the fields for [`CHOICE_COLUMNS`].
    fn choice_fields(&self) -> Vec<RecordField<'a>> {
        let choice = self.choice;
        let (awareness_condition, notice_chance) = choice.awareness.unwrap_or_default();
        vec![
            self.character.name.as_str().into(),
            threat_name(self.threat).into(),
            choice.action.map_or("", |action| &action.id).into(),
            choice.verdict.allowed().word().into(),
            describe_choice_reason(choice).into(),
            choice.timing.map_or("", describe_timing).into(),
            awareness_condition.into(),
            notice_chance.into(),
        ]
    }

    /// Gives a row for each figure of each of the choice's cells.
    fn figure_rows(&self, layout: &CsvLayout) -> Vec<Vec<RecordField<'a>>> {
        let choice_fields = self.choice_fields();
        let mut rows = Vec::new();
        for cell_index in self.choice.all_cells() {
            let cell = &self.options.cells[cell_index];
            let note = self.note_on_cell(cell_index);
            for mut question_fields in layout.rows(cell) {
                question_fields.remove(ACTION_COLUMN);
                // The last field is the note, which the choice's own note replaces.
                question_fields.pop();
                let mut row = choice_fields.clone();
                row.push(cell.cost().to_string().into());
                row.extend(question_fields);
                row.push(note.clone().into());
                rows.push(row);
            }
        }
        rows
    }

    fn note_on_cell(&self, cell_index: usize) -> String {
        if let Some(team) = &self.choice.team {
            team.lead.name.clone()
        } else if self.choice.cells_with_unknown_points.contains(&cell_index) {
            let resources = format_list(&self.choice.unknown_resources, "or");
            format!("not advised, as the roster doesn't give the {resources} for it")
        } else {
            self.remark()
        }
    }

    fn remark(&self) -> String {
        self.choice.remark.map(describe_remark).unwrap_or_default()
    }

    /// Gives the one row of a choice that has no odds.
    fn row_without_figures(&self, column_count: usize) -> Vec<RecordField<'a>> {
        let mut row = self.choice_fields();
        let cost = RecordField::Empty;
        row.push(cost);
        // The `rules` and `set` columns tell such rows apart only when the rules are varied.
        let rulebook = self.options.rulebook;
        if !rulebook.varied.is_empty() {
            row.push(rulebook.name.as_str().into());
            row.push(rulebook.overrides.join("; ").into());
        }
        row.resize(column_count - 1, RecordField::Empty);
        row.push(self.remark().into());
        row
    }
}
