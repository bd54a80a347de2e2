//! Each character's best odds under each rulebook, side by side.

use indexmap::{IndexMap, IndexSet};

use crate::error::Result;
use crate::mechanic::Metric;
use crate::party::Allowed;
use crate::question::MetricName;
use crate::render::chart::{Chart, ChartKind};
use crate::render::{Document, Table, TableCell};
use crate::rulebook::Rulebook;
use crate::study::Cell;
use crate::study::compare::{CellPair, distinct_titles};
use crate::study::options::{
    BestChoice, CharacterChoices, OptionsByRulebook, PartyOptions, ResolvedThreat,
};
use crate::study::recommendation::deciding_metric;
use crate::text::phrase::format_list;
use crate::view::compare::{SIDE_NAMES, change_table_cell, format_before_and_after};
use crate::view::footer::source_caption;
use crate::view::grid::metric_table_cell;
use crate::view::options::threat::{describe_threat, party_cells, threat_name};
use crate::view::phrases::{describe_payment, input_heading};

/// Finds the metric that `--metric` names. It gives `None` if none is named, or nobody has odds.
pub fn chosen_metric(
    by_rulebook: &OptionsByRulebook,
    name: Option<MetricName>,
) -> Result<Option<Metric>> {
    let Some(name) = name else {
        return Ok(None);
    };
    let cells = by_rulebook
        .options
        .iter()
        .flat_map(|options| &options.cells);
    let known: IndexSet<Metric> = cells
        .flat_map(Cell::figures)
        .map(|figure| figure.metric.clone())
        .collect();
    if known.is_empty() {
        return Ok(None);
    }
    let metric = name.select_one(&known).map_err(MetricName::error)?;
    Ok(Some(metric))
}

/// The party against one threat under one rulebook, which makes one column of a table.
struct RulebookColumn<'a> {
    heading: &'a str,
    options: &'a PartyOptions<'a>,
    threat: &'a ResolvedThreat<'a>,
    party: &'a [CharacterChoices<'a>],
    /// Each character's best choice at each strength of the threat.
    best_choices: Vec<BestChoice<'a>>,
}

/// Shows a table and a chart for each threat.
///
/// With `has_base`, the first rulebook is the one that the others are changes of. `picked` is the
/// metric that `--metric` chose.
pub fn document(
    by_rulebook: &OptionsByRulebook,
    has_base: bool,
    picked: Option<&Metric>,
) -> Document {
    let all_options = &by_rulebook.options;
    let last_rulebook = all_options[all_options.len() - 1].rulebook;
    let last_caption = last_rulebook.caption();
    let is_together = all_options[0]
        .threats
        .iter()
        .any(|(threat, _)| threat.is_together);
    let mut document = if has_base {
        let [before, after] = distinct_titles([all_options[0].rulebook, last_rulebook]);
        Document::titled(format!("From {before} to {after}"))
    } else if is_together {
        Document::titled(format!("The party together under {last_caption}"))
    } else {
        Document::titled(format!("Each character under {last_caption}"))
    };

    let [base_name, variant_name] = SIDE_NAMES;
    let mut headings = Vec::new();
    for (index, options) in all_options.iter().enumerate() {
        let side_name = if has_base && index == 0 {
            base_name
        } else {
            variant_name
        };
        headings.push(rulebook_heading(options.rulebook, side_name));
    }

    let caption = source_caption(&by_rulebook.basis);
    for (index, columns) in columns_by_threat(all_options, &headings)
        .values()
        .enumerate()
    {
        let chart_name = if index == 0 {
            "options".into()
        } else {
            format!("options-{}", index + 1)
        };
        add_threat_section(&mut document, columns, picked, &chart_name, &caption);
    }
    document.add_note(if is_together {
        "Each figure is of the best lead, with everyone else who can helping, once the spell is \
         noticed. The CSV also gives each character alone."
    } else {
        "Each figure is of the best action and spend that the character may use and that the \
         roster shows points for, once the spell is noticed; n/a is none. The CSV gives every \
         action and spend."
    });
    document
}

/// Names a rulebook by the values of its varied keys, or by `side_name` if none is varied.
fn rulebook_heading(rulebook: &Rulebook, side_name: &str) -> String {
    if rulebook.varied.is_empty() {
        return side_name.into();
    }
    let mut values = Vec::new();
    for (vary, value_index) in &rulebook.varied {
        values.push(format!("{} {}", vary.name(), vary.values[*value_index]));
    }
    values.join(", ")
}

/// Gathers, under each threat's name, a column for each rulebook that has that threat.
fn columns_by_threat<'a>(
    all_options: &'a [PartyOptions],
    headings: &'a [String],
) -> IndexMap<String, Vec<RulebookColumn<'a>>> {
    let mut by_threat = IndexMap::<String, Vec<RulebookColumn>>::new();
    for (options, heading) in all_options.iter().zip(headings) {
        for (threat, party) in &options.threats {
            let best_choices = options.best_choices(threat, party, u16::MAX);
            let column = RulebookColumn {
                heading,
                options,
                threat,
                party,
                best_choices,
            };
            by_threat
                .entry(threat_name(threat))
                .or_default()
                .push(column);
        }
    }
    by_threat
}

fn add_threat_section(
    document: &mut Document,
    columns: &[RulebookColumn],
    picked: Option<&Metric>,
    chart_name: &str,
    caption: &str,
) {
    let last = &columns[columns.len() - 1];
    let description = describe_threat(last.options, last.threat, last.party);
    let is_bare_roll = last.threat.question.situation.is_bare_roll;
    let cells = columns
        .iter()
        .flat_map(|column| party_cells(column.options, column.party))
        .filter(|cell| cell.context.situation.is_bare_roll == is_bare_roll);
    let Some(metric) = picked.cloned().or_else(|| deciding_metric(cells)) else {
        document.add_text(format!("{description}: there are no odds to compare."));
        return;
    };

    let mut table = best_odds_table(last.threat, columns, &metric);
    let mut chart_table = table.clone();
    if let [base, variant] = columns
        && base.best_choices.len() == table.rows.len()
        && variant.best_choices.len() == table.rows.len()
    {
        add_change_columns(
            &mut table,
            &base.best_choices,
            &variant.best_choices,
            &metric,
        );
    }
    let names_without_odds = remove_rows_without_odds(&mut table, columns.len());
    remove_rows_without_odds(&mut chart_table, columns.len());

    document.add_text(&description);
    document.add_table(table);
    let chart = Chart::new(ChartKind::GroupedBars, &chart_table, &description, caption);
    document.add_chart(chart_name, chart);
    if !names_without_odds.is_empty() {
        let names = format_list(names_without_odds, "and");
        document.add_text(format!("No odds under any of these rules: {names}."));
    }
}

/// Builds a table with a row for each character and strength of the threat.
fn best_odds_table(threat: &ResolvedThreat, columns: &[RulebookColumn], metric: &Metric) -> Table {
    let swept = threat.question.swept_inputs();
    // Two characters may share a name, so a row's key holds the character's address too.
    let mut rows = IndexMap::new();
    for (column_index, column) in columns.iter().enumerate() {
        for best_choice in &column.best_choices {
            let mut labels = vec![best_choice.character.name.clone()];
            for &input in &swept {
                let heading = best_choice.case[input].map(|value| input_heading(input, value));
                labels.push(heading.unwrap_or_default());
            }
            let key = (std::ptr::from_ref(best_choice.character), labels);
            let row = rows
                .entry(key)
                .or_insert_with(|| vec![TableCell::BLANK; columns.len()]);
            row[column_index] = match best_choice.best {
                Some((_, cell)) => metric_table_cell(cell, metric),
                None => TableCell::Refused,
            };
        }
    }

    let mut label_headings = vec!["Character"];
    label_headings.extend(swept.iter().map(|input| input.label()));
    let headings: Vec<&str> = columns.iter().map(|column| column.heading).collect();
    let mut table = Table::new(metric.label(), &label_headings, &headings);
    for ((_, labels), row) in rows {
        table.rows.push((labels, row));
    }
    table
}

/// Removes the rows that are "n/a" under every rulebook, and gives their characters' names.
fn remove_rows_without_odds(table: &mut Table, rulebook_count: usize) -> IndexSet<String> {
    let mut names = IndexSet::new();
    for (labels, row) in std::mem::take(&mut table.rows) {
        let has_odds = row[..rulebook_count]
            .iter()
            .any(|figure| *figure != TableCell::Refused);
        if has_odds {
            table.rows.push((labels, row));
        } else {
            names.insert(labels[0].clone());
        }
    }
    names
}

/// Adds the change in each row's figure, and in the action and spend that give it.
///
/// `base` and `variant` each have one entry for every row, in the same order.
fn add_change_columns(
    table: &mut Table,
    base: &[BestChoice],
    variant: &[BestChoice],
    metric: &Metric,
) {
    table.columns.push("Change".into());
    table.columns.push("How".into());
    for (index, (_, row)) in table.rows.iter_mut().enumerate() {
        let before = &base[index];
        let after = &variant[index];
        if let Some((_, base_cell)) = before.best
            && let Some((_, variant_cell)) = after.best
        {
            let pair = CellPair::from_independent([base_cell.clone(), variant_cell.clone()]);
            row.push(change_table_cell(&pair, metric));
        } else {
            row.push(TableCell::BLANK);
        }
        let ways = format_before_and_after(describe_way(before), describe_way(after));
        row.push(TableCell::Prose(ways));
    }
}

/// Gives the action and the payment of a character's best choice.
fn describe_way(best_choice: &BestChoice) -> String {
    let Some((choice, cell)) = best_choice.best else {
        return "no way".into();
    };
    let mut text = format!("{} {}", cell.context.action_label, describe_payment(cell));
    if let Some(team) = &choice.team {
        text = format!("{} leads, as {text}", team.lead.name);
    }
    if choice.verdict.allowed() == Allowed::GmCall {
        text += " (GM's call)";
    }
    text
}
