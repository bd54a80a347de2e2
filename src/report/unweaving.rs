//! The exhibits on unweaving: by successes needed, Willpower and spend, with the time and the cost.

use super::cell_lookup::{
    cells_with, describe_spend, describe_typical_range, quote_figure, quote_figure_at, verb_for,
};
use super::example_questions::{
    TYPICAL_POOL, example_spends, least_and_greatest_spends, question_for,
    spend_and_modifier_variants,
};
use super::exhibit::{Exhibit, ExhibitTable};
use super::metric_tables::{column_heading, table_by_action};
use crate::error::Result;
use crate::mechanic::Metric;
use crate::question::{Input, Kind, Question};
use crate::render::chart::ChartKind;
use crate::render::{Table, TableCell, number};
use crate::rulebook::{Action, Rulebook};
use crate::study::Cell;
use crate::text::phrase::format_dice;
use crate::view::grid::metric_table_cell;
use crate::view::phrases::{describe_cells, describe_price_with_suffix};

const TYPICAL_WILLPOWER: u16 = 6;

pub fn exhibits(book: &Rulebook) -> Result<Vec<Exhibit>> {
    let Some(default_action) = book.peek_default_action(Kind::Unweave) else {
        return Ok(Vec::new());
    };
    let by_willpower = typical_question(default_action)
        .input(Input::Willpower, [3, 5, 7, 10])
        .input(Input::Spell, 1..=12);
    let by_spend = typical_question(default_action)
        .input(
            Input::Spend,
            example_spends(book, Some(default_action), Kind::Unweave),
        )
        .input(Input::Spell, [2, 3, 5, 8, 12]);
    let mut by_action = Vec::new();
    for action in book.actions_for(Kind::Unweave) {
        let question = typical_question(action)
            .input(Input::Spell, [4])
            .input(Input::Level, [1, 3, 5]);
        let spends = least_and_greatest_spends(book, action, Kind::Unweave);
        by_action.extend(spend_and_modifier_variants(
            book, action, &question, &spends,
        ));
    }
    Ok(vec![
        Exhibit::in_words_of(book, "unweave", willpower_tables)
            .with_questions(book, &[by_willpower])?,
        Exhibit::in_words_of(book, "unweave-spend", spend_tables)
            .with_questions(book, &[by_spend])?,
        Exhibit::in_words_of(book, "unweavers", action_tables).with_questions(book, &by_action)?,
    ])
}

fn typical_question(action: &Action) -> Question {
    question_for(action, Kind::Unweave)
        .input(Input::Pool, [TYPICAL_POOL])
        .input(Input::Willpower, [TYPICAL_WILLPOWER])
}

/// Tabulates the cells that the rules allow, with the successes needed down the side.
fn table_by_need(
    title: &str,
    cells: &[Cell],
    across: Input,
    figure: fn(&Cell) -> TableCell,
) -> Table {
    let allowed = cells.iter().filter(|cell| cell.odds.is_ok());
    let entries = allowed.map(|cell| {
        let needed = metric_table_cell(cell, &Metric::Needed).text();
        (vec![needed], column_heading(cell, across), figure(cell))
    });
    Table::pivot(title, &["Successes needed"], entries)
}

fn success_chance(cell: &Cell) -> TableCell {
    metric_table_cell(cell, &Metric::Success)
}

fn willpower_tables(book: &Rulebook, cells: &[Cell]) -> Vec<ExhibitTable> {
    let chance_with = |willpower| {
        let inputs = [(Input::Spell, 5), (Input::Willpower, willpower)];
        quote_figure_at(cells, &inputs, &Metric::Success)
    };
    let verb = verb_for(book, Kind::Unweave);
    let sentence = format!(
        "For {} with {}, the chance to {verb} a level 1 spell of 5 successes is {} with \
         Willpower 3, and {} with Willpower 10.",
        cells[0].context.action_label,
        format_dice(TYPICAL_POOL),
        chance_with(3),
        chance_with(10)
    );
    let title = format!("Chance to {verb}, by Willpower");
    let table = table_by_need(&title, cells, Input::Willpower, success_chance);
    let subtitle = describe_cells(cells.iter());
    vec![ExhibitTable::new("success", table, sentence).with_chart(ChartKind::Lines, subtitle)]
}

/// Gives the chance of success by spend, if anything can be spent, and then the time and the cost.
fn spend_tables(book: &Rulebook, cells: &[Cell]) -> Vec<ExhibitTable> {
    let mut each_spend = cells_with(cells, &[(Input::Spell, 5)]);
    each_spend.retain(|cell| cell.odds.is_ok());
    let (Some(least_spent), Some(most_spent)) = (each_spend.first(), each_spend.last()) else {
        return Vec::new();
    };
    let spend = most_spent.inputs[Input::Spend].unwrap_or(0);
    let spent = describe_spend(book, most_spent, spend);
    let verb = verb_for(book, Kind::Unweave);

    let mut tables = Vec::new();
    if spend > 0 {
        let sentence = describe_effect_of_spend(&spent, least_spent, most_spent);
        let title = format!("Chance to {verb}, by points spent");
        let table = table_by_need(&title, cells, Input::Spend, success_chance);
        let subtitle = describe_cells(cells.iter());
        tables.push(
            ExhibitTable::new("success", table, sentence).with_chart(ChartKind::Heatmap, subtitle),
        );
    }

    let when = if spend > 0 {
        format!(", when spending {spent}")
    } else {
        String::new()
    };
    let sentence = format!(
        "Failures included, an attempt on 5 successes takes {} and costs {} on average{when}.",
        describe_mean_time(most_spent),
        describe_mean_cost(most_spent)
    );
    let table = table_by_need(
        &format!("Time and cost to {verb}"),
        cells,
        Input::Spend,
        time_and_cost,
    );
    tables.push(ExhibitTable::new("toll", table, sentence));
    tables
}

fn describe_effect_of_spend(spent: &str, least_spent: &Cell, most_spent: &Cell) -> String {
    let mut price = spent.to_owned();
    if let Some(terms) = &most_spent.terms {
        let whole_price = describe_price_with_suffix(terms, " a roll");
        if !whole_price.is_empty() {
            price = whole_price;
        }
    }
    let before = quote_figure(least_spent, &Metric::Success);
    let after = quote_figure(most_spent, &Metric::Success);
    let effect = if before == after {
        format!("leaves the chance at {after}")
    } else {
        format!("takes the chance from {before} to {after}")
    };
    format!("Against a level 1 spell of 5 successes, paying {price} {effect}.")
}

fn time_and_cost(cell: &Cell) -> TableCell {
    let time = describe_mean_time(cell);
    let cost = describe_mean_cost(cell);
    TableCell::Short(format!("{time}; {cost}"))
}

fn describe_mean_time(cell: &Cell) -> String {
    describe_means(cell, |metric| matches!(metric, Metric::MeanTime(_)))
}

fn describe_mean_cost(cell: &Cell) -> String {
    let cost = describe_means(cell, |metric| matches!(metric, Metric::MeanCost(_)));
    if cost.is_empty() || cell.cost().total() == 0 {
        "nothing".into()
    } else {
        cost
    }
}

/// Lists the wanted averages of a cell, each with its unit: "2.4 turns".
fn describe_means(cell: &Cell, is_wanted: fn(&Metric) -> bool) -> String {
    let mut means = Vec::new();
    for figure in cell.figures() {
        if is_wanted(&figure.metric)
            && let Some(mean) = figure.estimate.value
        {
            let unit = match figure.metric {
                Metric::MeanCost(resource) => resource.to_string(),
                _ => figure.metric.qualifier().into(),
            };
            means.push(format!("{} {unit}", number::format_fixed(mean, 1)));
        }
    }
    means.join(", ")
}

fn action_tables(book: &Rulebook, cells: &[Cell]) -> Vec<ExhibitTable> {
    let at_level_3: Vec<Cell> = cells_with(cells, &[(Input::Level, 3)])
        .into_iter()
        .cloned()
        .collect();
    let sentence = format!(
        "Against a level 3 spell, the chance {}.",
        describe_typical_range(book, &at_level_3, &Metric::Success)
    );
    let verb = verb_for(book, Kind::Unweave);
    let title = format!("Chance to {verb}, by who tries and the spell's level");
    let table = table_by_action(book, &title, cells, Input::Level, &Metric::Success);
    let subtitle = format!(
        "The chance to {verb} a 4-success spell, with {} and Willpower {TYPICAL_WILLPOWER}",
        format_dice(TYPICAL_POOL)
    );
    vec![ExhibitTable::new("success", table, sentence).with_chart(ChartKind::Heatmap, subtitle)]
}
