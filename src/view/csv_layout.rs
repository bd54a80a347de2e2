//! The columns and rows of a question's CSV, which has one row for each cell and metric.

use indexmap::IndexSet;

use crate::error::Audience;
use crate::question::{Flag, Input, Kind, Question, Situation};
use crate::render::{RecordField, Records};
use crate::stats::{Estimate, Figure};
use crate::study::Cell;
use crate::text::keyword_enum::{Word, words};

/// The most columns that say which cell a row is of, apart from those of its inputs.
const MAX_OTHER_CELL_COLUMNS: usize = 13;

pub fn column_names(columns: &[&str]) -> Vec<String> {
    columns.iter().map(|column| column.to_string()).collect()
}

/// Gives the `ci_low` and `ci_high` fields.
#[inline]
pub fn interval_fields(estimate: Option<Estimate>) -> [RecordField<'static>; 2] {
    let (low, high) = estimate.and_then(|estimate| estimate.interval).unzip();
    [low.into(), high.into()]
}

/// Gives the `trials` and `seed` fields, which an exact figure leaves empty.
#[inline]
pub fn trials_and_seed_fields(trials: Option<u64>, seed: u64) -> [RecordField<'static>; 2] {
    match trials {
        Some(trials) => [RecordField::Whole(trials), RecordField::Whole(seed)],
        None => [RecordField::Empty, RecordField::Empty],
    }
}

/// Puts a list in one field, with semicolons between its items.
fn list_field(items: &[impl ToString]) -> RecordField<'static> {
    let texts: Vec<String> = items.iter().map(ToString::to_string).collect();
    texts.join("; ").into()
}

words! {
    /// A column for a part of the situation, which is there only when that part is used.
    enum OptionalCsvColumn {
        CasterWith = "caster_with",
        RivalWith = "rival_with",
        Helper = "helper",
        Wounds = "wounds",
        Within = "within",
    }
}

impl OptionalCsvColumn {
    fn is_used_by(self, situation: &Situation) -> bool {
        let has_opponent_modifiers = !situation.opponent_modifiers.is_empty();
        let (opponent_flag, _) = situation.kind.opponent_flags();
        match self {
            OptionalCsvColumn::CasterWith => {
                has_opponent_modifiers && opponent_flag == Flag::CasterWith
            }
            OptionalCsvColumn::RivalWith => {
                has_opponent_modifiers && opponent_flag == Flag::RivalWith
            }
            OptionalCsvColumn::Helper => !situation.helpers.is_empty(),
            OptionalCsvColumn::Wounds => situation.wounds > 0,
            OptionalCsvColumn::Within => situation.time_limit.is_some(),
        }
    }

    fn field(self, situation: &Situation) -> RecordField<'static> {
        match self {
            OptionalCsvColumn::CasterWith | OptionalCsvColumn::RivalWith => {
                list_field(&situation.opponent_modifiers)
            }
            OptionalCsvColumn::Helper => list_field(&situation.helpers),
            OptionalCsvColumn::Wounds => RecordField::Whole(situation.wounds.into()),
            OptionalCsvColumn::Within => list_field(situation.time_limit.as_slice()),
        }
    }
}

/// The columns of a CSV for some kinds of question.
///
/// Each row starts with the fields that say which cell it is of, and ends with one figure. Most
/// columns follow from the kinds alone. Those of rarer inputs are there only if they were given.
#[derive(Clone)]
pub struct CsvLayout {
    inputs: IndexSet<Input>,
    has_effects: bool,
    has_item: bool,
    optional_columns: IndexSet<OptionalCsvColumn>,
    /// The seed that is written beside each simulated figure.
    pub seed: u64,
}

impl CsvLayout {
    /// The columns that end each row.
    pub const FIGURE_COLUMNS: [&str; 9] = [
        "metric", "of", "value", "ci_low", "ci_high", "trials", "seed", "exact", "note",
    ];

    /// Starts with the columns that these kinds of question always have.
    pub fn new(kinds: &[Kind], seed: u64) -> CsvLayout {
        let takes_flag = |flag| kinds.iter().any(|kind| kind.flags().contains(&flag));
        CsvLayout {
            inputs: kinds.iter().flat_map(|kind| kind.columns()).collect(),
            has_effects: takes_flag(Flag::Effect),
            has_item: takes_flag(Flag::Item),
            optional_columns: IndexSet::new(),
            seed,
        }
    }

    /// Adds a column for each rarer input that is given, and each rarer part of the situation.
    #[must_use]
    pub fn with_columns_for(
        mut self,
        situation: &Situation,
        is_given: impl Fn(Input) -> bool,
    ) -> CsvLayout {
        for input in situation.kind.inputs() {
            if is_given(input) {
                self.inputs.insert(input);
            }
        }
        for &column in OptionalCsvColumn::ALL {
            if column.is_used_by(situation) {
                self.optional_columns.insert(column);
            }
        }
        self
    }

    pub fn for_question(question: &Question, seed: u64) -> CsvLayout {
        let situation = &question.situation;
        CsvLayout::new(&[situation.kind], seed)
            .with_columns_for(situation, |input| question.has(input))
    }

    /// Makes the layout for cells that all answer one question. There must be at least one.
    pub fn for_cells<'a>(cells: impl IntoIterator<Item = &'a Cell>, seed: u64) -> CsvLayout {
        let first = cells.into_iter().next().expect("every answer has a cell");
        let situation = &first.context.situation;
        CsvLayout::new(&[situation.kind], seed)
            .with_columns_for(situation, |input| first.inputs[input].is_some())
    }

    /// Gives the columns that say which cell a row is of.
    pub fn cell_columns(&self) -> Vec<String> {
        let mut columns = column_names(&["rules", "set", "action", "with"]);
        for input in &self.inputs {
            columns.push(input.word().replace('-', "_"));
        }
        if self.has_effects {
            columns.push("effect".into());
            columns.push("target".into());
        }
        if self.has_item {
            columns.push("item".into());
        }
        for column in &self.optional_columns {
            columns.push(column.to_string());
        }
        columns.push("effective_difficulty".into());
        columns
    }

    /// Gives a cell's fields for [`CsvLayout::cell_columns`].
    pub fn cell_fields<'a>(&self, cell: &'a Cell) -> Vec<RecordField<'a>> {
        let context = &cell.context;
        let situation = &context.situation;
        let mut fields = Vec::with_capacity(self.inputs.len() + MAX_OTHER_CELL_COLUMNS);
        fields.push(context.rulebook_name.as_str().into());
        fields.push(context.overrides.as_str().into());
        fields.push(situation.action.as_deref().unwrap_or_default().into());
        fields.push(list_field(&situation.modifiers));
        for &input in &self.inputs {
            fields.push(RecordField::whole(cell.inputs[input]));
        }

        // Every situation has a target and an item, but each means something to only one kind.
        let field_for_kind = |kind: Kind, word: &'static str| {
            if situation.kind == kind {
                word.into()
            } else {
                RecordField::Empty
            }
        };
        if self.has_effects {
            fields.push(list_field(&situation.effects));
            fields.push(field_for_kind(Kind::Strip, situation.target.word()));
        }
        if self.has_item {
            fields.push(field_for_kind(Kind::Suppress, situation.item.word()));
        }
        for column in &self.optional_columns {
            fields.push(column.field(situation));
        }
        fields.push(RecordField::whole(cell.difficulty()));
        fields
    }

    /// Gives what follows [`CsvLayout::cell_fields`] in each of a cell's rows.
    ///
    /// A forbidden cell has one row, which says why. An allowed cell has one for each figure.
    pub fn figure_rows<'a>(&self, cell: &'a Cell) -> Vec<[RecordField<'a>; 9]> {
        if let Some(refusal) = cell.diagnostic() {
            return vec![CsvLayout::not_allowed_fields(
                refusal.message(Audience::Terminal),
            )];
        }
        let mut rows = Vec::with_capacity(cell.figures().len());
        for figure in cell.figures() {
            rows.push(self.figure_fields(cell, figure));
        }
        rows
    }

    #[inline]
    fn figure_fields<'a>(&self, cell: &'a Cell, figure: &'a Figure) -> [RecordField<'a>; 9] {
        let [ci_low, ci_high] = interval_fields(Some(figure.estimate));
        let [trials, seed] = trials_and_seed_fields(cell.trials(), self.seed);
        [
            figure.metric.name().into(),
            RecordField::Text(figure.metric.qualifier()),
            figure.estimate.value.into(),
            ci_low,
            ci_high,
            trials,
            seed,
            figure.exact.into(),
            RecordField::Empty,
        ]
    }

    /// Gives the `N` fields from `metric` to `note`, for a cell that the rules forbid.
    pub fn not_allowed_fields<'a, const N: usize>(note: String) -> [RecordField<'a>; N] {
        let mut fields = [const { RecordField::Empty }; N];
        fields[0] = "not_allowed".into();
        fields[N - 1] = note.into();
        fields
    }

    pub fn columns(&self) -> Vec<String> {
        let mut columns = self.cell_columns();
        columns.extend(column_names(&CsvLayout::FIGURE_COLUMNS));
        columns
    }

    /// Gives all of a cell's rows, in full.
    pub fn rows<'a>(&self, cell: &'a Cell) -> Vec<Vec<RecordField<'a>>> {
        let cell_fields = self.cell_fields(cell);
        self.figure_rows(cell)
            .into_iter()
            .map(|figure_fields| [cell_fields.as_slice(), &figure_fields].concat())
            .collect()
    }

    pub fn records(self, cells: &[Cell]) -> Records<'_> {
        Records {
            columns: self.columns(),
            rows: Box::new(cells.iter().flat_map(move |cell| self.rows(cell))),
        }
    }
}
