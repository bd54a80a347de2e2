//! A fight's verdict at each value that is varied, and where the winner flips.

use super::figures::line_up;
use crate::fight::{Encounter, Verdict};
use crate::question::Vary;
use crate::render::chart::{Chart, Form};
use crate::render::{Document, Slot, Table};
use crate::rulebook::Basis;
use crate::text::phrase::{counted, list};
use crate::view::footer::caption;

const MOST_FLIPS: usize = 12;

/// Each change of winner along one key, with the others held still.
fn flips(vary: &[Vary], verdicts: &[Verdict], sides: &[String; 2]) -> Vec<String> {
    let mut found = Vec::new();
    for (key, own) in vary.iter().enumerate().rev() {
        let stride = Vary::count(&vary[key + 1..]);
        for start in (0..verdicts.len()).filter(|&index| Vary::places(vary, index)[key] == 0) {
            let line = (0..own.values.len())
                .filter_map(|place| Some((place, verdicts[start + place * stride].winner?)));
            let others = vary
                .iter()
                .zip(Vary::places(vary, start))
                .filter(|(other, _)| *other != own && other.values.len() > 1);
            let others = list(others.map(|(other, place)| other.setting(place)), "and");
            for pair in line.collect::<Vec<_>>().windows(2).filter(|pair| pair[0].1 != pair[1].1) {
                let [from, to] = [pair[0], pair[1]]
                    .map(|(place, side)| format!("{} at {}", sides[side], own.values[place]));
                let case =
                    if others.is_empty() { String::new() } else { format!(", with {others}") };
                found.push(format!("from {from} to {to} of {}{case}", own.key));
            }
        }
    }
    found
}

/// `first` is the first of the fights, and there is a verdict for each combination.
pub fn document(first: &Encounter, vary: &[Vary], verdicts: &[Verdict], basis: &Basis) -> Document {
    let sides = [0, 1].map(|side| first.side_name(side));
    let flips = flips(vary, verdicts, &sides);
    let winners =
        [0, 1].map(|side| verdicts.iter().filter(|verdict| verdict.winner == Some(side)).count());
    let mut document = Document::titled(match (&flips[..], winners) {
        ([flip], _) => format!("The winner flips {flip}."),
        ([_, ..], _) => {
            format!("The winner flips in {}.", counted(flips.len() as u64, "place", "places"))
        }
        (_, [0, 0]) => "No side is clearly ahead at any of these values.".into(),
        (_, [0, count] | [count, 0]) => {
            let when = if count == verdicts.len() {
                "at every value"
            } else {
                "wherever there is a clear winner"
            };
            format!(
                "The winner never flips: {} won more {when}.",
                sides[usize::from(winners[0] == 0)]
            )
        }
        _ => "The winner flips only when several values change at once.".into(),
    });
    document.text(format!("{}. {}.", first.title, line_up(first)));
    let several = flips.iter().filter(|_| flips.len() > 1).take(MOST_FLIPS);
    document
        .list(if flips.len() > MOST_FLIPS { "Among them:" } else { "It flips:" }, several.cloned());

    let keys: Vec<&str> = vary.iter().map(|vary| &*vary.key).collect();
    let values = |index: usize| {
        Vec::from_iter(
            vary.iter()
                .zip(Vary::places(vary, index))
                .map(|(vary, place)| vary.values[place].clone()),
        )
    };
    let [wins, scores] =
        ["wins", "score"].map(|what| sides.each_ref().map(|side| format!("{side} {what}")));
    let mut table =
        Table::new("", &keys, &[&wins[0], &wins[1], "Draws", &scores[0], &scores[1], "Winner"]);
    table.rows.extend(verdicts.iter().enumerate().map(
        |(index, Verdict { wins, draw, scores, winner })| {
            let figures = [wins[0], wins[1], *draw, scores[0], scores[1]].map(Slot::Figure);
            let winner = Slot::Prose(winner.map_or("too close".into(), |side| sides[side].clone()));
            (values(index), figures.into_iter().chain([winner]).collect())
        },
    ));
    // One key gives a line for each side. Several give a grid of the first side's wins.
    let (form, drawn) = match &keys[..] {
        [down @ .., last] if !down.is_empty() => {
            let slots = verdicts.iter().enumerate().map(|(index, verdict)| {
                let mut values = values(index);
                (
                    values.pop().map(|value| format!("{last} {value}")),
                    values,
                    Slot::Figure(verdict.wins[0]),
                )
            });
            let slots = slots.map(|(column, row, slot)| (row, column.unwrap_or_default(), slot));
            (Form::Heatmap, Table::pivot(format!("Fights won by {}", sides[0]), down, slots))
        }
        _ => {
            let is_number =
                vary.iter().flat_map(|vary| &vary.values).all(|value| value.parse::<f64>().is_ok());
            (
                if is_number { Form::Lines } else { Form::Groups },
                Table { title: "Fights won".into(), ..table.cut(usize::MAX, 3) },
            )
        }
    };
    document.table(table);
    document.chart("encounter", Chart::new(form, &drawn, &first.title, &caption(basis)));
    document
}
