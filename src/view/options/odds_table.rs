//! The table of a party's odds, with as many rows and columns as fit on a screen.

use indexmap::IndexSet;

use super::figures::{
    WITH_NOTICING, describe_cost_briefly, rounded_table_cell, short_metric_heading,
};
use super::odds_rows::{OddsRow, drop_rows_to_fit, odds_rows};
use super::team::team_table;
use crate::mechanic::{Metric, Strength};
use crate::question::{Input, Kind, Situation};
use crate::render::{Table, TableCell};
use crate::study::Cell;
use crate::study::options::{CharacterChoices, PartyOptions, ResolvedThreat};
use crate::study::recommendation::deciding_metric;
use crate::text::phrase::format_list;
use crate::view::answer::possible_metrics;
use crate::view::grid::{dice_table_cell, difficulty_table_cell, format_input, time_table_cell};
use crate::view::phrases::{format_mean_time, metric_heading, strip_heading_aliases};

/// The width that a table is cut down to, in characters.
const MAX_WIDTH: usize = 100;
/// The spaces between two columns.
const COLUMN_GAP: usize = 2;
/// The level of detail at which every column is shown. Level 0 has only the essential ones.
const FULL_DETAIL: u8 = 4;

/// Builds the main table of odds, and a second for any rows that answer another sort of question:
/// bare rolls among full questions, or the reverse. A team's table comes before them. Any may be empty.
///
/// With `max_rows`, rows and columns are dropped to fit a screen. The rows that hold the
/// `recommended` cells are always kept.
pub fn odds_tables(
    options: &PartyOptions,
    threat: &ResolvedThreat,
    party: &[CharacterChoices],
    recommended: &[&Cell],
    max_rows: Option<usize>,
) -> Vec<Table> {
    let mut rows = odds_rows(options, party, recommended);
    let is_main = |row: &OddsRow| {
        row.cells[0].context.situation.is_bare_roll == threat.question.situation.is_bare_roll
    };
    if let Some(max_rows) = max_rows {
        // A second table takes more lines than its rows are worth, so it is kept only for the
        // characters who have no row in the main one.
        let in_main_table: IndexSet<usize> = rows
            .iter()
            .filter(|row| is_main(row))
            .map(|row| row.character_index)
            .collect();
        rows.retain(|row| is_main(row) || !in_main_table.contains(&row.character_index));
        drop_rows_to_fit(&mut rows, max_rows);
    }
    let (main_rows, second_rows): (Vec<OddsRow>, Vec<OddsRow>) =
        rows.into_iter().partition(is_main);
    let must_fit = max_rows.is_some();
    let mut tables = vec![
        odds_table(&main_rows, &threat.question.swept_inputs(), must_fit),
        odds_table(&second_rows, &[], must_fit),
    ];
    if let [team, ..] = party
        && team.is_team()
    {
        let title = &mut tables[0].title;
        *title = format!("Each alone. {title}")
            .trim_end_matches([' ', '.'])
            .into();
        tables.insert(0, team_table(options, threat, team));
    }
    tables
}

/// Builds the most detailed table that is narrow enough, or the least detailed if none is.
fn odds_table(rows: &[OddsRow], swept: &[Input], must_fit: bool) -> Table {
    let Some(first_row) = rows.first() else {
        return Table::default();
    };
    let builder = OddsTableBuilder {
        rows,
        swept,
        situation: &first_row.cells[0].context.situation,
        main_metric: deciding_metric(rows.iter().flat_map(|row| row.cells.iter().copied())),
        counts_noticing: rows.iter().any(|row| row.cell_with_noticing.is_some()),
    };
    let mut detail = FULL_DETAIL;
    let mut table = builder.build(detail);
    while must_fit && detail > 0 && is_too_wide(&table) {
        detail -= 1;
        table = builder.build(detail);
    }
    table
}

fn is_too_wide(table: &Table) -> bool {
    let widths = table.column_widths();
    let gaps = COLUMN_GAP * widths.len().saturating_sub(1);
    widths.iter().sum::<usize>() + gaps > MAX_WIDTH
}

/// All that one table of odds is built from, at any level of detail.
struct OddsTableBuilder<'a> {
    rows: &'a [OddsRow<'a>],
    /// The inputs of the threat that have several values. With any, the columns are their values,
    /// and with none the columns are metrics.
    swept: &'a [Input],
    /// The situation of the first row.
    situation: &'a Situation,
    /// The chance by which the rows are judged.
    main_metric: Option<Metric>,
    /// Whether any row has a chance to notice the spell.
    counts_noticing: bool,
}

impl OddsTableBuilder<'_> {
    fn build(&self, detail: u8) -> Table {
        let metrics = self.metrics_at(detail);
        let mut entries = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            let mut labels = row_labels(row, self.rows[..index].last());
            // Rows may read alike, so a number keeps them apart until the table is built.
            labels.push(index.to_string());
            for (column, table_cell) in self.row_columns(row, &metrics) {
                entries.push((labels.clone(), column, table_cell));
            }
        }

        let cost_heading = if self.situation.kind == Kind::Unweave {
            "Cost a roll"
        } else {
            "Cost"
        };
        let mut table = Table::pivot(
            self.title(),
            &["Character", "Action", cost_heading],
            entries,
        );
        for (labels, _) in &mut table.rows {
            labels.pop();
        }
        table.key_rows = (0..self.rows.len())
            .filter(|&index| self.rows[index].is_essential())
            .collect();
        table.aliases = strip_heading_aliases(self.situation);
        if !self.swept.is_empty() {
            table.mark_blanks_refused();
        }
        table
    }

    /// Gives the metric that fills the table, where its columns are the values of swept inputs.
    fn swept_metric(&self) -> Option<&Metric> {
        if self.swept.is_empty() {
            None
        } else {
            self.main_metric.as_ref()
        }
    }

    fn title(&self) -> String {
        let mut title = if self.situation.is_bare_roll {
            "Chance of at least so many successes".into()
        } else if let Some(metric) = self.swept_metric() {
            let inputs = self.swept.iter().map(|input| input.label().to_lowercase());
            format!(
                "{}, by {}",
                metric_heading(metric),
                format_list(inputs, "and")
            )
        } else if self.situation.kind == Kind::Strip {
            "Chance to remove each".into()
        } else {
            String::new()
        };
        if self.counts_noticing && !self.swept.is_empty() {
            title += ", once it is noticed";
        }
        title
    }

    /// Finds the metrics that any row needs at this detail. Such a column is filled in for all.
    fn metrics_at(&self, detail: u8) -> IndexSet<Metric> {
        let mut metrics = IndexSet::new();
        for cell in self.rows.iter().flat_map(|row| &row.cells) {
            for figure in cell.figures() {
                let min_detail = min_detail_for(cell, &figure.metric);
                let is_needed = min_detail.is_some_and(|min_detail| min_detail <= detail);
                if is_needed && !self.is_impossible_for_all(&figure.metric) {
                    metrics.insert(figure.metric.clone());
                }
            }
        }
        metrics
    }

    /// Tells whether a column would hold only dashes. The main chance and each effect's stay.
    fn is_impossible_for_all(&self, metric: &Metric) -> bool {
        if self.main_metric.as_ref() == Some(metric) {
            return false;
        }
        let mut cells = self.rows.iter().flat_map(|row| &row.cells);
        cells.all(|cell| possible_metrics(cell, std::slice::from_ref(metric)).is_empty())
    }

    /// Gives the heading and the contents of each column of one row.
    fn row_columns(&self, row: &OddsRow, metrics: &IndexSet<Metric>) -> Vec<(String, TableCell)> {
        let first_cell = row.cells[0];
        let mut columns = vec![
            ("Dice".into(), dice_table_cell(first_cell)),
            ("Diff".into(), difficulty_table_cell(first_cell)),
        ];
        for cell in &row.cells {
            if let Some(metric) = self.swept_metric() {
                let values: Vec<String> = self
                    .swept
                    .iter()
                    .map(|&input| format_input(cell, input))
                    .collect();
                columns.push((values.join(", "), rounded_table_cell(cell, metric)));
            } else {
                columns.extend(metric_columns(cell, metrics));
            }
        }
        if self.counts_noticing
            && self.swept.is_empty()
            && let Some(metric) = &self.main_metric
        {
            insert_noticing_column(&mut columns, row, metric);
        }
        columns
    }
}

/// Gives the character, the action and the cost. A name that would repeat the row above is blank.
fn row_labels(row: &OddsRow, row_above: Option<&OddsRow>) -> Vec<String> {
    let action_label = &row.cells[0].context.action_label;
    let mut name = row.character_name.to_owned();
    let mut action = action_label.clone();
    if row.is_gm_call {
        action += " (GM's call)";
    }
    if let Some(row_above) = row_above
        && row_above.character_index == row.character_index
    {
        name.clear();
        if row_above.cells[0].context.action_label == *action_label {
            action.clear();
        }
    }
    vec![name, action, describe_cost_briefly(row.cells[0])]
}

/// Gives a column for each of the `shown` metrics that a GM would want of this cell.
fn metric_columns(cell: &Cell, shown: &IndexSet<Metric>) -> Vec<(String, TableCell)> {
    let mut metrics: Vec<&Metric> = cell.figures().iter().map(|figure| &figure.metric).collect();
    metrics.retain(|&metric| shown.contains(metric) && min_detail_for(cell, metric).is_some());
    // A clean strip comes first and a botch last, and the others keep their order.
    metrics.sort_by_key(|metric| match metric {
        Metric::Clean => 0,
        Metric::Botch => 2,
        _ => 1,
    });

    let mut columns = Vec::new();
    for metric in metrics {
        let table_cell = match metric {
            Metric::MeanTime(_) => time_table_cell(cell),
            Metric::MeanClockTime => TableCell::Short(format_mean_time(cell).unwrap_or_default()),
            _ => rounded_table_cell(cell, metric),
        };
        columns.push((short_metric_heading(metric), table_cell));
    }
    columns
}

/// Puts the chance with noticing counted just after the same chance without it.
fn insert_noticing_column(columns: &mut Vec<(String, TableCell)>, row: &OddsRow, metric: &Metric) {
    let table_cell = if row.lacks_awareness {
        TableCell::Short("unknown".into())
    } else {
        rounded_table_cell(row.cell_with_noticing.unwrap_or(row.cells[0]), metric)
    };
    let heading = short_metric_heading(metric);
    let index = match columns.iter().position(|(column, _)| *column == heading) {
        Some(metric_index) => metric_index + 1,
        None => columns.len(),
    };
    columns.insert(index, (WITH_NOTICING.into(), table_cell));
}

/// Gives the lowest level of detail at which a cell's metric has a column, up to [`FULL_DETAIL`].
///
/// It gives `None` for a metric that a GM would not want in this table at all.
fn min_detail_for(cell: &Cell, metric: &Metric) -> Option<u8> {
    let situation = &cell.context.situation;
    match metric {
        Metric::AtLeast(count) | Metric::Tier(Strength::Cast(count)) => match count {
            1..=3 => Some(0),
            4 => Some(2),
            5 => Some(4),
            _ => None,
        },
        Metric::TurnsAtLeast(1..=3)
        | Metric::Stopped
        | Metric::Success
        | Metric::Stripped(..)
        | Metric::MeanTurns => Some(0),
        Metric::Clean if situation.effects.len() > 1 => Some(0),
        Metric::Fizzled if cell.inputs[Input::CasterPool].is_some() => {
            // For an action that cannot stop a spell, making it fizzle is the main chance.
            let can_stop = cell.estimate(&Metric::Stopped).is_some();
            if can_stop { Some(2) } else { Some(0) }
        }
        Metric::Reflected | Metric::Weakened | Metric::Botch | Metric::Botched => Some(1),
        Metric::Needed | Metric::MeanStrengthLeft(..) => Some(2),
        Metric::Collateral if has_effect_to_keep(situation) => Some(2),
        Metric::MeanTime(_) | Metric::MeanClockTime => Some(3),
        _ => None,
    }
}

fn has_effect_to_keep(situation: &Situation) -> bool {
    situation
        .effects
        .iter()
        .any(|effect| !situation.target.wants_gone(effect.harmful))
}
