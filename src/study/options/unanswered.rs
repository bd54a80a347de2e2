//! A party's choices before their odds are worked out, and the limits on how many there may be.

use super::cell_store::{CellAllowance, CellStore};
use super::choice::CharacterChoices;
use super::choice_builder::ChoiceBuilder;
use super::resolved_threat::ResolvedThreat;
use crate::error::{Result, bad_input};
use crate::party::{Character, CharacterSheet, Roster};
use crate::question::MAX_CELLS;
use crate::rulebook::{Rulebook, Trace};
use crate::text::phrase::format_thousands;

/// All the cells of an answer are kept until it is shown. At these limits they take about a gigabyte.
const MAX_CHOICES: usize = 500_000;
const MAX_FIGURES: usize = 5_000_000;

/// Gives each rulebook's equal share of the limits, for an answer that compares this many.
pub fn allowance_among(rulebook_count: usize) -> CellAllowance {
    CellAllowance {
        uses: MAX_CHOICES / rulebook_count,
        figures: MAX_FIGURES / rulebook_count,
    }
}

/// Each threat with every character's choices.
pub type ChoicesByThreat<'a> = Vec<(ResolvedThreat<'a>, Vec<CharacterChoices<'a>>)>;

/// A party's choices before their odds are worked out.
pub struct UnansweredOptions<'a> {
    pub rulebook: &'a Rulebook,
    pub threats: ChoicesByThreat<'a>,
    pub cells: CellStore<'a>,
    pub trace: Trace,
}

impl<'a> UnansweredOptions<'a> {
    /// Builds the choices. It refuses them as soon as their cells have passed `allowance`.
    pub fn build(
        rulebook: &'a Rulebook,
        characters: &[&'a Character],
        threats: Vec<ResolvedThreat<'a>>,
        mut trace: Trace,
        allowance: Option<CellAllowance>,
    ) -> Result<UnansweredOptions<'a>> {
        let sheets: Vec<CharacterSheet> = characters
            .iter()
            .map(|character| CharacterSheet::new(rulebook, character, &mut trace))
            .collect();
        let mut builder = ChoiceBuilder::new(rulebook, trace, allowance);
        let mut choices_by_threat = Vec::new();
        for threat in threats {
            let mut party = Vec::with_capacity(sheets.len());
            for sheet in &sheets {
                party.push(CharacterChoices {
                    character: sheet.character,
                    choices: builder.build_choices(sheet, &threat),
                });
                if builder.cells.is_over_limit() {
                    let choices = format_thousands(MAX_CHOICES as u64);
                    let figures = format_thousands(MAX_FIGURES as u64);
                    bad_input!(
                        "the limit is {choices} choices of character, action, spend and strength, \
                         with {figures} figures. Ask about fewer characters, powers, strengths or \
                         rulebooks."
                    );
                }
            }
            choices_by_threat.push((threat, party));
        }
        Ok(UnansweredOptions {
            rulebook,
            threats: choices_by_threat,
            cells: builder.cells,
            trace: builder.trace,
        })
    }
}

/// Refuses too many threats for a whole roster, before anything is built.
pub fn check_size(threats: &[ResolvedThreat], roster: &Roster) -> Result<()> {
    let mut case_count: usize = 0;
    for threat in threats {
        case_count = case_count.saturating_add(threat.question.cell_count());
    }
    if case_count.saturating_mul(roster.characters.len()) > MAX_CELLS {
        bad_input!(
            "characters times powers times strengths is over the limit of 200,000. Ask about fewer."
        );
    }
    Ok(())
}

/// Does as [`check_size`] for the characters who are asked about, under several rulebooks.
pub fn check_size_under_several(
    threats: &[ResolvedThreat],
    character_count: usize,
    rulebook_count: usize,
) -> Result<()> {
    let mut case_count = 0;
    for threat in threats {
        let row_count = character_count + usize::from(threat.is_together);
        case_count += threat.question.cell_count() * row_count;
    }
    if case_count * rulebook_count > MAX_CELLS {
        bad_input!(
            "characters times powers times strengths times rulebooks is over the limit of 200,000. Ask about fewer."
        );
    }
    Ok(())
}
