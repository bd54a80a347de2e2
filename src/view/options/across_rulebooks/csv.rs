//! The CSV that compares every action and spend of every character between rulebooks.

use indexmap::IndexMap;

use crate::party::{Allowed, Character};
use crate::question::Input;
use crate::render::{RecordField, Records};
use crate::rulebook::Rulebook;
use crate::study::Cell;
use crate::study::compare::CellPair;
use crate::study::options::{ActionChoice, OptionsByRulebook, PartyOptions, ResolvedThreat};
use crate::text::keyword_enum::Word;
use crate::view::compare::{self, FIGURE_COLUMN_COUNT};
use crate::view::csv_layout::{CsvLayout, column_names};
use crate::view::eligibility::{describe_eligibility, describe_remark};
use crate::view::options::csv::{ACTION_COLUMN, shared_csv_layout};
use crate::view::options::threat::threat_name;

/// The columns that start each row. Those of a comparison follow them.
const ACTION_COLUMNS: [&str; 5] = ["character", "against", "action", "base_allowed", "allowed"];

/// The indexes of the two sides, in each array that has an entry for both.
const BASE: usize = 0;
const VARIANT: usize = 1;

/// Compares the first rulebook with each of the others.
pub fn comparison_records<'a>(by_rulebook: &'a OptionsByRulebook) -> Records<'a> {
    let layout = shared_csv_layout(&by_rulebook.options);
    let mut comparison_columns = compare::csv_columns(&layout);
    comparison_columns.remove(ACTION_COLUMN);
    let mut columns = column_names(&ACTION_COLUMNS);
    columns.extend(comparison_columns);

    let column_count = columns.len();
    let base = &by_rulebook.options[0];
    let variants = &by_rulebook.options[1..];
    let actions = variants
        .iter()
        .flat_map(move |variant| match_actions(base, variant));
    let rows = actions.flat_map(move |action| {
        let mut rows = action.figure_rows(&layout);
        if rows.is_empty() {
            rows.push(action.row_without_figures(column_count));
        }
        rows
    });
    Records {
        columns,
        rows: Box::new(rows),
    }
}

/// One action of one character against one threat, as the base and a variant have it.
#[derive(Clone)]
struct MatchedAction<'a> {
    character: &'a Character,
    threat_name: String,
    action_id: &'a str,
    rulebooks: [&'a Rulebook; 2],
    choices: [Option<&'a ActionChoice<'a>>; 2],
    /// The cells of both sides, by the index of the threat's strength and by the spend.
    cells: IndexMap<(usize, Option<u16>), [Option<&'a Cell>; 2]>,
}

/// Pairs up the actions of two rulebooks. An action that only one of them has is listed too.
fn match_actions<'a>(base: &'a PartyOptions, variant: &'a PartyOptions) -> Vec<MatchedAction<'a>> {
    let mut actions = IndexMap::new();
    for (side, options) in [(BASE, base), (VARIANT, variant)] {
        for (threat, party) in &options.threats {
            let threat_name = threat_name(threat);
            for member in party {
                for choice in &member.choices {
                    // The best teams are compared, whichever action and spend each is led with.
                    let action_id = match choice.action {
                        Some(action) if !member.is_team() => &action.id,
                        _ => "",
                    };
                    // Two characters may share a name, so the key holds the character's address.
                    let address = std::ptr::from_ref(member.character);
                    let key = (threat_name.clone(), address, action_id);
                    let action = actions.entry(key).or_insert_with(|| MatchedAction {
                        character: member.character,
                        threat_name: threat_name.clone(),
                        action_id,
                        rulebooks: [base.rulebook, variant.rulebook],
                        choices: [None, None],
                        cells: IndexMap::new(),
                    });
                    action.set_side(side, options, threat, choice);
                }
            }
        }
    }
    actions.into_values().collect()
}

impl<'a> MatchedAction<'a> {
    fn set_side(
        &mut self,
        side: usize,
        options: &'a PartyOptions,
        threat: &ResolvedThreat,
        choice: &'a ActionChoice,
    ) {
        self.choices[side] = Some(choice);
        let cases = options.cells_by_case(threat, choice.all_cells());
        for (case_index, cell_indexes) in cases.into_iter().enumerate() {
            for cell_index in cell_indexes {
                let cell = &options.cells[cell_index];
                let key = match choice.team {
                    Some(_) => (case_index, None),
                    None => (case_index, cell.inputs[Input::Spend]),
                };
                self.cells.entry(key).or_default()[side] = Some(cell);
            }
        }
    }

    /// Gives the fields for [`ACTION_COLUMNS`].
    fn action_fields(&self) -> Vec<RecordField<'a>> {
        vec![
            self.character.name.as_str().into(),
            self.threat_name.clone().into(),
            self.action_id.into(),
            self.allowed(BASE).word().into(),
            self.allowed(VARIANT).word().into(),
        ]
    }

    fn allowed(&self, side: usize) -> Allowed {
        match self.choices[side] {
            Some(choice) => choice.verdict.allowed(),
            None => Allowed::No,
        }
    }

    /// Gives the rows of a comparison for each strength and spend that either side has.
    fn figure_rows(&self, layout: &CsvLayout) -> Vec<Vec<RecordField<'a>>> {
        let action_fields = self.action_fields();
        let mut rows = Vec::new();
        for cells in self.cells.values() {
            let sides = match *cells {
                [Some(base), Some(variant)] => [base.clone(), variant.clone()],
                [Some(base), None] => [base.clone(), self.forbidden_copy(base, VARIANT)],
                [None, Some(variant)] => [self.forbidden_copy(variant, BASE), variant.clone()],
                [None, None] => continue,
            };
            let pair = CellPair::from_independent(sides);
            for mut comparison_fields in compare::csv_rows(layout, &pair) {
                comparison_fields.remove(ACTION_COLUMN);
                let mut row = action_fields.clone();
                for field in comparison_fields {
                    row.push(field.into_owned());
                }
                rows.push(row);
            }
        }
        rows
    }

    /// Makes a stand-in for a cell that one side lacks, which says why it does.
    fn forbidden_copy(&self, cell: &Cell, side: usize) -> Cell {
        cell.forbidden_under(self.rulebooks[side], self.explain_missing_cell(side))
    }

    /// Gives the one row of an action that has odds on neither side.
    fn row_without_figures(&self, column_count: usize) -> Vec<RecordField<'a>> {
        let variant = self.rulebooks[VARIANT];
        let mut row = self.action_fields();
        row.push(variant.name.as_str().into());
        row.push(variant.overrides.join("; ").into());
        row.resize(column_count - FIGURE_COLUMN_COUNT, RecordField::Empty);
        let note = format!(
            "base: {}; variant: {}",
            self.explain_missing_cell(BASE),
            self.explain_missing_cell(VARIANT)
        );
        row.extend(CsvLayout::not_allowed_fields::<FIGURE_COLUMN_COUNT>(note));
        row
    }

    /// Says why one side has no cell where the other may have one.
    fn explain_missing_cell(&self, side: usize) -> String {
        let Some(choice) = self.choices[side] else {
            return format!(
                "{} gives this character no such action",
                self.rulebooks[side].name
            );
        };
        if choice.verdict.allowed() == Allowed::No {
            describe_eligibility(&choice.verdict)
        } else if !choice.cells.is_empty() {
            "This spend is more than is allowed, or than the points in hand pay for".into()
        } else if let Some(remark) = choice.remark {
            describe_remark(remark)
        } else {
            describe_eligibility(&choice.verdict)
        }
    }
}
