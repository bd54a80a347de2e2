//! Finding what would change the advice that a party is given: Willpower, teamwork or a ruling.

use std::ptr;

use super::choice::CharacterChoices;
use super::party_options::PartyOptions;
use super::resolved_threat::ResolvedThreat;
use super::team::{PartyWhatIf, Teamwork};
use crate::engine::{Engine, Runner};
use crate::mechanic::{Metric, Resource};
use crate::party::Character;
use crate::question::ModifierUse;
use crate::rulebook::{Trace, WILLPOWER_POINT};
use crate::stats::Estimate;
use crate::study::sensitivity::what_if::{FigureToWeigh, demote_ordinary_dice};

/// The most moves that are spent on each thing that was not asked for, over all the threats.
pub(super) const MAX_UNASKED_MOVES: usize = 30_000_000;

impl<'a> PartyOptions<'a> {
    /// Finds what Willpower and teamwork would make of each recommendation. Against a single
    /// threat, it also leaves for the explanation each ruling that does not move the advice.
    pub fn weigh(&mut self, runner: &Runner) {
        let exact = &runner
            .without_progress()
            .with_engine(Engine::Exact, runner.settings.effort);
        let mut basis = self.basis.clone();
        let mut what_ifs = Vec::new();
        demote_ordinary_dice(self.rulebook, &mut basis);
        let max_moves = MAX_UNASKED_MOVES / self.threats.len().max(1);
        for (threat, party) in &self.threats {
            let mut what_if = PartyWhatIf::default();
            if let Some(mut figure) = self.figure_to_weigh(threat, party) {
                what_if.with_willpower = figure.with_willpower(self.rulebook, exact, max_moves);
                let advised = self.recommend(threat, party);
                let advised = advised.and_then(|found| found.best.1.number(&figure.metric));
                // The advised plan may already need the Willpower, as its spend.
                if what_if
                    .with_willpower
                    .take_if(|chance| chance.value < advised)
                    .is_some()
                {
                    let other = self.best_with_willpower(threat, party, &figure.metric, exact);
                    what_if.other_plan_with_willpower =
                        other.filter(|(_, chance)| chance.value > advised);
                }
                what_if.teamwork = self.teamwork(threat, party, &figure, exact, max_moves);
                if self.threats.len() == 1 {
                    // That is already in `what_if`.
                    figure.may_spend_willpower = false;
                    figure.weigh(self.rulebook, exact, &mut basis);
                }
            }
            what_ifs.push(what_if);
        }
        self.basis = basis;
        self.what_ifs = what_ifs;
    }

    /// Gives what [`PartyOptions::weigh`] found for one of the threats.
    pub fn what_if(&self, threat: &ResolvedThreat) -> Option<&PartyWhatIf<'a>> {
        let mut threats = self.threats.iter();
        let index = threats.position(|(listed, _)| ptr::addr_eq(listed, threat))?;
        self.what_ifs.get(index)
    }

    fn figure_to_weigh<'o>(
        &'o self,
        threat: &ResolvedThreat,
        party: &[CharacterChoices<'a>],
    ) -> Option<FigureToWeigh<'o>> {
        let recommendation = self.recommend(threat, party)?;
        let (character, cell) = recommendation.best;
        let character = self
            .team_of(party, cell)
            .map_or(character, |team| team.lead);
        let mut awareness_pool = None;
        if self.counts_noticing(cell) {
            awareness_pool = character.number("awareness");
        }
        let points = character.points_in_hand(self.rulebook);
        Some(FigureToWeigh {
            metric: recommendation.metric,
            situation: &cell.context.situation,
            inputs: threat.inputs_as_asked(cell),
            points,
            may_spend_willpower: points.available(Resource::Willpower) > Some(0),
            awareness_pool,
        })
    }

    /// Chooses the character, action and spend again, with a point of Willpower on each roll.
    fn best_with_willpower(
        &self,
        threat: &ResolvedThreat<'a>,
        party: &[CharacterChoices<'a>],
        metric: &Metric,
        exact: &Runner,
    ) -> Option<(&'a Character, Estimate)> {
        let mut threat = threat.clone();
        let modifiers = &mut threat.question.situation.modifiers;
        modifiers.push(ModifierUse::once(WILLPOWER_POINT));
        let members = party.iter().filter(|member| !member.is_team());
        let characters: Vec<&Character> = members.map(|member| member.character).collect();

        let trace = Trace::disabled();
        let options =
            PartyOptions::evaluate(self.rulebook, &characters, vec![threat], exact, trace).ok()?;
        let (threat, party) = &options.threats[0];
        let (character, cell) = options.recommend_by(threat, party, Some(metric))?.best;
        let team = options.team_of(party, cell);
        let character = team.map_or(character, |team| team.lead);
        Some((character, cell.estimate(metric)?))
    }

    /// Works out the best team for the case that `advised` is of.
    fn teamwork(
        &self,
        threat: &ResolvedThreat,
        party: &[CharacterChoices<'a>],
        advised: &FigureToWeigh,
        exact: &Runner,
        max_moves: usize,
    ) -> Option<Teamwork<'a>> {
        if threat.is_together || !threat.allows_helpers() {
            return None;
        }
        let candidates =
            self.team_candidates(threat, party, advised.inputs, &mut Trace::disabled());
        let Some(candidates) = candidates.ok().filter(|found| found.size() <= max_moves) else {
            return Some(Teamwork::NotWorkedOut);
        };
        let best = candidates.best(exact).ok()??;
        let team = best.choice.team?;
        if team.helpers.is_empty() {
            return Some(Teamwork::NobodyCanHelp);
        }
        Some(Teamwork::Chance {
            lead: team.lead,
            chance: best.cell.estimate(&advised.metric)?,
        })
    }
}
