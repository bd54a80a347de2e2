//! Finding the best lead for the party together, with everyone else who can helping.

use std::ptr;

use rustc_hash::FxHashMap;

use super::choice::{ActionChoice, CharacterChoices};
use super::helpers::{AvailableHelpers, HelperFinder, RollsToHelp};
use super::party_options::PartyOptions;
use super::resolved_threat::ResolvedThreat;
use super::team::{PartyTeam, TOGETHER, WhyNotHelping};
use crate::engine::Runner;
use crate::error::{Diagnostic, ErrorKind, Result};
use crate::party::{Character, EligibilityReason};
use crate::question::{Inputs, MAX_HELPERS};
use crate::rulebook::{CellContext, Trace};
use crate::study::batches::answer_all;
use crate::study::cell::{Cell, CellBuilder, PreparedCell};
use crate::study::recommendation::{deciding_metric, recommend};

/// Every way in which the party could go about one case of a threat.
#[derive(Default)]
pub struct TeamCandidates<'a> {
    /// The leads are in the roster's order. Each choice has its team, and no cell yet.
    choices: Vec<ActionChoice<'a>>,
    cells: Vec<PreparedCell>,
    /// The first rule that forbade a lead to be helped.
    refusal: Option<Diagnostic>,
}

pub struct BestTeam<'a> {
    /// Its place among the candidates.
    pub index: usize,
    pub choice: ActionChoice<'a>,
    pub cell: Cell,
}

impl<'a> TeamCandidates<'a> {
    /// Drops every candidate but the one at `index`, if there is one there.
    pub fn keep_only(&mut self, index: usize) {
        if index < self.cells.len() {
            self.choices = vec![self.choices.swap_remove(index)];
            self.cells = vec![self.cells.swap_remove(index)];
        }
    }

    /// Estimates the work of answering them all, in moves of their graphs.
    pub fn size(&self) -> usize {
        let sizes = self.cells.iter().map(PreparedCell::size);
        sizes.fold(0, usize::saturating_add)
    }

    /// Works out every candidate, and gives the best. Of equal chances that is the
    /// cheapest, and then the first.
    pub fn best(mut self, runner: &Runner) -> Result<Option<BestTeam<'a>>> {
        let mut cells = answer_all(runner, self.cells)?;
        let numbered: Vec<(usize, &Cell)> = cells.iter().enumerate().collect();
        let metric = deciding_metric(cells.iter());
        let Some(found) = metric.and_then(|metric| recommend(&numbered, metric, |_| false)) else {
            return Ok(None);
        };
        let (index, _) = found.best;
        Ok(Some(BestTeam {
            index,
            choice: self.choices.swap_remove(index),
            cell: cells.swap_remove(index),
        }))
    }
}

impl<'a> PartyOptions<'a> {
    /// Works out the team's choices against a threat: the best one for each of its cases.
    pub(super) fn evaluate_together(
        &mut self,
        threat: &ResolvedThreat,
        party: &[CharacterChoices<'a>],
        runner: &Runner,
    ) -> Result<CharacterChoices<'a>> {
        let mut trace = std::mem::take(&mut self.trace);
        let mut choices = Vec::new();
        let mut refusal = None;
        for case in threat.question.cells() {
            let mut candidates = self.team_candidates(threat, party, case, &mut trace)?;
            refusal = refusal.or(candidates.refusal.take());
            if let Some(BestTeam {
                mut choice, cell, ..
            }) = candidates.best(runner)?
            {
                self.basis.count_cells([&cell]);
                choice.cells.push(self.cells.len());
                self.cells.push(cell);
                choices.push(choice);
            }
        }
        self.trace = trace;

        if choices.is_empty() {
            let nobody = || Diagnostic::new(ErrorKind::Forbidden, "Nobody has odds to lead with");
            let reason = EligibilityReason::Refused(refusal.unwrap_or_else(nobody));
            choices.push(ActionChoice::without_odds(None, reason));
        }
        Ok(CharacterChoices {
            character: &TOGETHER,
            choices,
        })
    }

    /// Tries each character as the lead, with each action and spend that they could use alone.
    pub(super) fn team_candidates(
        &self,
        threat: &ResolvedThreat,
        party: &[CharacterChoices<'a>],
        case: Inputs,
        trace: &mut Trace,
    ) -> Result<TeamCandidates<'a>> {
        // The characters all lie in the roster's one list, so their addresses are in its order.
        let mut members: Vec<&CharacterChoices> = party.iter().collect();
        members.sort_by_key(|member| ptr::from_ref(member.character));

        let mut helpers_by_rolls = FxHashMap::default();
        let mut candidates = TeamCandidates::default();
        for (lead, choice, alone) in self.ways_to_lead(threat, &members, case) {
            let Some(terms) = &alone.terms else {
                continue;
            };
            let finder = HelperFinder {
                rulebook: self.rulebook,
                threat,
                case,
                rolls: RollsToHelp::of(terms),
            };
            let available = helpers_by_rolls
                .entry(finder.rolls)
                .or_insert_with(|| finder.find(&members, trace));
            let team = form_team(lead, available);

            let mut situation = alone.context.situation.clone();
            situation.helpers = team.helpers.iter().map(|one| one.helper.clone()).collect();
            let builder = CellBuilder::from_canonical(self.rulebook, situation);
            let cell = builder.prepare_in_context(CellContext {
                points: lead.points_in_hand(self.rulebook),
                is_for_character: true,
                ..CellContext::new(threat.inputs_as_asked(alone), trace)
            });
            match cell.resolved {
                Ok(_) => {
                    candidates.cells.push(cell);
                    candidates.choices.push(ActionChoice {
                        timing: choice.timing,
                        team: Some(team),
                        ..ActionChoice::without_odds(choice.action, choice.verdict.clone())
                    });
                }
                Err(refusal) if refusal.is_refusal() => {
                    candidates.refusal.get_or_insert(refusal);
                }
                Err(error) => return Err(error),
            }
        }
        Ok(candidates)
    }

    /// Lists each cell of one case that a character plainly may attempt, with whose choice it is.
    fn ways_to_lead<'c>(
        &'c self,
        threat: &ResolvedThreat,
        members: &[&'c CharacterChoices<'a>],
        case: Inputs,
    ) -> Vec<(&'a Character, &'c ActionChoice<'a>, &'c Cell)> {
        let swept = threat.swept_strengths();
        let mut ways = Vec::new();
        for member in members {
            for choice in member.choices.iter().filter(|choice| choice.can_lead()) {
                for &index in &choice.cells {
                    let cell = &self.cells[index];
                    let is_of_case = swept.iter().all(|&input| cell.inputs[input] == case[input]);
                    if is_of_case && threat.is_answered_by(cell) {
                        ways.push((member.character, choice, cell));
                    }
                }
            }
        }
        ways
    }
}

/// Gives a lead the best of the other characters as helpers.
fn form_team<'a>(lead: &'a Character, available: &AvailableHelpers<'a>) -> PartyTeam<'a> {
    let mut team = PartyTeam {
        lead,
        helpers: Vec::new(),
        left_out: available.unable.clone(),
    };
    team.left_out
        .retain(|(character, _)| !ptr::eq(*character, lead));
    for helper in &available.able {
        if ptr::eq(helper.character, lead) {
            continue;
        }
        if team.helpers.len() < MAX_HELPERS {
            team.helpers.push(helper.clone());
        } else {
            team.left_out
                .push((helper.character, WhyNotHelping::NoRoom));
        }
    }
    team
}
