//! The chart and the table of the odds around one case: with more or fewer dice, against more or less.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::reply::render_in_page;
use super::single_case::SingleCase;
use crate::command::CommandLine;
use crate::page::world::PageWorld;
use crate::question::{Axis, Input};
use crate::render::{Block, Document};
use crate::rulebook::Trace;
use crate::study::{Cell, WantedMetrics};
use crate::view;
use crate::view::headline::headline_figure;

/// How many pools are shown, and how many values of the other number.
const POOL_COUNT: u16 = 10;
const COLUMN_COUNT: u16 = 5;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NearbyOdds {
    /// The chart and the table, each as HTML.
    chart: String,
    table: String,
    /// The row and the column of the table's figures at which the case itself is, counted from 0.
    own_place: (u16, u16),
}

impl NearbyOdds {
    /// Gives `None` unless the line asks about one case, whose neighbours are quick to work out.
    pub fn of(line: &CommandLine, world: &PageWorld) -> Option<NearbyOdds> {
        let case = SingleCase::of(line, world)?;
        let own_answer = case.own_answer(world)?;
        let cell = own_answer.cells.first()?;
        let metric = headline_figure(cell)?.metric;

        let pool = cell.inputs[Input::Pool]?;
        let pools = values_around(pool, POOL_COUNT, Input::Pool.range());
        let mut own_place = (pool - pools.start(), 0);
        let mut question = case.question.clone().input(Input::Pool, pools);
        if let Some((input, value, values)) = column_values(&case, cell) {
            own_place.1 = value - values.start();
            question = question.input(input, values);
        }

        let wanted = WantedMetrics::only([metric.clone()]);
        let answer = case.answer_quickly(&question, wanted, world)?;
        let document = view::axis_chart::document(&answer, &Axis::Number(Input::Pool), &metric);
        // A table that came straight after its chart would be folded away.
        let render_only = |is_wanted: fn(&Block) -> bool| {
            let blocks = document.0.iter().filter(|block| is_wanted(block));
            render_in_page(&Document(blocks.cloned().collect())).into_string()
        };
        Some(NearbyOdds {
            chart: render_only(|block| matches!(block, Block::Chart(..))),
            table: render_only(|block| matches!(block, Block::Table(_) | Block::Note(_))),
            own_place,
        })
    }
}

/// Chooses the number that runs across the table. It gives the case's own value of it, and all to show.
fn column_values(case: &SingleCase, cell: &Cell) -> Option<(Input, u16, RangeInclusive<u16>)> {
    let rulebook = &case.rulebook;
    let situation = &cell.context.situation;
    for &input in situation.kind.info().nearby_inputs {
        let Some(value) = cell.inputs[input] else {
            continue;
        };
        let allowed = match input {
            Input::Spend => 0..=rulebook.max_spend_in(situation, 0, &mut Trace::disabled()),
            Input::Difficulty if rulebook.difficulty_means_successes() => continue,
            Input::Difficulty => {
                let highest = *rulebook.dice.plain.max_difficulty.peek();
                *input.range().start()..=highest.into()
            }
            _ => input.range(),
        };
        if allowed.start() < allowed.end() {
            return Some((input, value, values_around(value, COLUMN_COUNT, allowed)));
        }
    }
    None
}

/// Gives up to `count` of the `allowed` values, with `value` among them and as near the middle as can be.
fn values_around(value: u16, count: u16, allowed: RangeInclusive<u16>) -> RangeInclusive<u16> {
    let lowest = value.min(*allowed.start());
    let highest = value.max(*allowed.end());
    let centred_start = value.saturating_sub(count / 2).max(lowest);
    let end = highest.min(centred_start + count - 1);
    let start = (end + 1).saturating_sub(count).max(lowest);
    start..=end
}
