//! The rows of the table of odds, each with a priority for when they do not all fit.

use crate::party::Allowed;
use crate::question::Input;
use crate::study::Cell;
use crate::study::options::{ActionChoice, CharacterChoices, PartyOptions};

/// How much a row matters, from most to least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum OddsRowPriority {
    /// A recommended row, or a character's best action at its top spend. It is never dropped.
    Essential,
    BestActionAtLowestSpend,
    OtherActionAtTopSpend,
    /// The best action at a middle spend, or another action at its lowest.
    Minor,
    OtherActionAtMiddleSpend,
}

impl OddsRowPriority {
    /// The priorities that can be dropped, in the order in which they are.
    const DROP_ORDER: [OddsRowPriority; 4] = [
        OddsRowPriority::OtherActionAtMiddleSpend,
        OddsRowPriority::Minor,
        OddsRowPriority::OtherActionAtTopSpend,
        OddsRowPriority::BestActionAtLowestSpend,
    ];

    fn of(is_best_action: bool, spend_index: usize, top_spend_index: usize) -> OddsRowPriority {
        let is_top_spend = spend_index == top_spend_index;
        let is_lowest_spend = spend_index == 0;
        if is_best_action && is_top_spend {
            OddsRowPriority::Essential
        } else if is_best_action && is_lowest_spend {
            OddsRowPriority::BestActionAtLowestSpend
        } else if is_top_spend {
            OddsRowPriority::OtherActionAtTopSpend
        } else if is_best_action || is_lowest_spend {
            OddsRowPriority::Minor
        } else {
            OddsRowPriority::OtherActionAtMiddleSpend
        }
    }
}

/// One action of one character at one spend.
pub struct OddsRow<'a> {
    /// The character's index in the party, since two characters may share a name.
    pub character_index: usize,
    pub character_name: &'a str,
    pub is_gm_call: bool,
    /// There is a cell for each strength of the threat that was asked about, and at least one.
    pub cells: Vec<&'a Cell>,
    /// The first cell with the roll to notice the spell counted, where that applies.
    pub cell_with_noticing: Option<&'a Cell>,
    /// Whether the spell must be noticed, and the roster gives no pool for that.
    pub lacks_awareness: bool,
    priority: OddsRowPriority,
}

impl OddsRow<'_> {
    /// Tells whether it is recommended, or is a character's best action at its top spend.
    pub fn is_essential(&self) -> bool {
        self.priority == OddsRowPriority::Essential
    }
}

/// Lists every row, less those of actions that an earlier action of the same character outdoes.
pub fn odds_rows<'a>(
    options: &'a PartyOptions,
    party: &'a [CharacterChoices],
    recommended: &[&Cell],
) -> Vec<OddsRow<'a>> {
    let mut rows = Vec::new();
    for (character_index, member) in party.iter().enumerate() {
        if member.is_team() {
            continue;
        }
        for (action_rank, choice) in shown_choices(options, &member.choices)
            .into_iter()
            .enumerate()
        {
            let cells_by_spend = group_by_spend(options, choice);
            let top_spend_index = top_spend_index(&cells_by_spend);
            for (spend_index, cell_indexes) in cells_by_spend.into_iter().enumerate() {
                let priority = if is_recommended(options, choice, cell_indexes, recommended) {
                    OddsRowPriority::Essential
                } else {
                    OddsRowPriority::of(action_rank == 0, spend_index, top_spend_index)
                };
                let cell_with_noticing = if choice.notice_chance().is_some() {
                    Some(options.judged_cell(choice, cell_indexes[0]))
                } else {
                    None
                };
                rows.push(OddsRow {
                    character_index,
                    character_name: &member.character.name,
                    is_gm_call: choice.verdict.allowed() == Allowed::GmCall,
                    cells: cell_indexes
                        .iter()
                        .map(|&index| &options.cells[index])
                        .collect(),
                    cell_with_noticing,
                    lacks_awareness: matches!(choice.awareness, Some((_, None))),
                    priority,
                });
            }
        }
    }
    rows
}

/// Drops rows, one whole priority at a time, until they fit or only the essential ones are left.
pub fn drop_rows_to_fit(rows: &mut Vec<OddsRow>, max_rows: usize) {
    for priority in OddsRowPriority::DROP_ORDER {
        if rows.len() > max_rows {
            rows.retain(|row| row.priority != priority);
        }
    }
}

fn shown_choices<'c, 'a>(
    options: &PartyOptions,
    choices: &'c [ActionChoice<'a>],
) -> Vec<&'c ActionChoice<'a>> {
    let mut shown = Vec::new();
    for (index, choice) in choices.iter().enumerate() {
        if !choice.cells.is_empty() && !options.is_outdone(choice, &choices[..index]) {
            shown.push(choice);
        }
    }
    shown
}

/// Splits a choice's cell indexes into a run for each spend.
fn group_by_spend<'c>(options: &PartyOptions, choice: &'c ActionChoice) -> Vec<&'c [usize]> {
    let spend_of = |index: usize| options.cells[index].inputs[Input::Spend];
    choice
        .cells
        .chunk_by(|&a, &b| spend_of(a) == spend_of(b))
        .collect()
}

/// Finds the greatest spend that has as many cells as the lowest. A greater one may be allowed
/// against only some strengths.
fn top_spend_index(cells_by_spend: &[&[usize]]) -> usize {
    cells_by_spend
        .iter()
        .rposition(|cells| cells.len() == cells_by_spend[0].len())
        .unwrap_or(0)
}

fn is_recommended(
    options: &PartyOptions,
    choice: &ActionChoice,
    cell_indexes: &[usize],
    recommended: &[&Cell],
) -> bool {
    cell_indexes.iter().any(|&index| {
        let judged_cell = options.judged_cell(choice, index);
        recommended
            .iter()
            .any(|&cell| std::ptr::eq(cell, judged_cell))
    })
}
