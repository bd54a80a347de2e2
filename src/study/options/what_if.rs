//! Finding what would change the advice that a party is given: Willpower, teamwork or a ruling.

use std::ptr;

use super::choice::CharacterChoices;
use super::party_options::PartyOptions;
use super::resolved_threat::ResolvedThreat;
use super::team::{PartyWhatIf, Teamwork};
use super::together::TeamSearch;
use super::unanswered::{UnansweredOptions, allowance_among};
use crate::engine::{Engine, Runner};
use crate::mechanic::Resource;
use crate::party::Character;
use crate::question::ModifierUse;
use crate::rulebook::{Trace, WILLPOWER_POINT};
use crate::stats::Estimate;
use crate::study::recommendation::Recommendation;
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
        demote_ordinary_dice(self.rulebook, &mut basis);
        let mut what_ifs = Vec::new();
        for (threat, party) in &self.threats {
            let Some(recommendation) = self.recommend(threat, party) else {
                what_ifs.push(PartyWhatIf::default());
                continue;
            };
            let mut weigher = AdviceWeigher {
                options: self,
                threat,
                party,
                advised: self.figure_to_weigh(threat, party, &recommendation),
                exact,
                max_moves: MAX_UNASKED_MOVES / self.threats.len(),
            };
            let (_, cell) = recommendation.best;
            what_ifs.push(weigher.what_if(cell.number(&recommendation.metric)));
            if self.threats.len() == 1 {
                // What Willpower would do is already among the what-ifs.
                weigher.advised.may_spend_willpower = false;
                weigher.advised.weigh(self.rulebook, exact, &mut basis);
            }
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
        recommendation: &Recommendation<'o, &'a Character>,
    ) -> FigureToWeigh<'o> {
        let (character, cell) = recommendation.best;
        let character = self
            .team_of(party, cell)
            .map_or(character, |team| team.lead);
        let mut awareness_pool = None;
        if self.counts_noticing(cell) {
            awareness_pool = character.number("awareness");
        }
        let points = character.points_in_hand(self.rulebook);
        FigureToWeigh {
            metric: recommendation.metric.clone(),
            situation: &cell.context.situation,
            inputs: threat.inputs_as_asked(cell),
            points,
            may_spend_willpower: points.available(Resource::Willpower) > Some(0),
            awareness_pool,
        }
    }
}

/// Weighs the advice against one threat.
struct AdviceWeigher<'o, 'a> {
    options: &'o PartyOptions<'a>,
    threat: &'o ResolvedThreat<'a>,
    party: &'o [CharacterChoices<'a>],
    advised: FigureToWeigh<'o>,
    exact: &'o Runner,
    /// The most moves that are spent on each thing that it finds.
    max_moves: usize,
}

impl<'a> AdviceWeigher<'_, 'a> {
    fn what_if(&self, advised_chance: Option<f64>) -> PartyWhatIf<'a> {
        let rulebook = self.options.rulebook;
        let mut what_if = PartyWhatIf {
            teamwork: self.teamwork(),
            ..PartyWhatIf::default()
        };
        match self
            .advised
            .with_willpower(rulebook, self.exact, self.max_moves)
        {
            // The advised plan may already need the Willpower, as its spend.
            Some(chance) if chance.value < advised_chance => {
                let other = self.best_with_willpower();
                what_if.other_plan_with_willpower =
                    other.filter(|(_, chance)| chance.value > advised_chance);
            }
            chance => what_if.with_willpower = chance,
        }
        what_if
    }

    /// Chooses the character, action and spend again, with a point of Willpower on each roll. It
    /// does so for the advised case alone, and gives `None` if that would take long.
    fn best_with_willpower(&self) -> Option<(&'a Character, Estimate)> {
        let mut threat = self.threat.clone();
        threat.is_together = false;
        for input in threat.swept_strengths() {
            let value = self.advised.inputs[input]?;
            threat.question.axes.insert(input, vec![value]);
        }
        let modifiers = &mut threat.question.situation.modifiers;
        modifiers.push(ModifierUse::once(WILLPOWER_POINT));
        let members = self.party.iter().filter(|member| !member.is_team());
        let characters: Vec<&Character> = members.map(|member| member.character).collect();

        let rulebook = self.options.rulebook;
        let allowance = Some(allowance_among(1));
        let unanswered = UnansweredOptions::build(
            rulebook,
            &characters,
            vec![threat],
            Trace::disabled(),
            allowance,
        )
        .ok()?;
        if unanswered.cells.size() > self.max_moves {
            return None;
        }
        let options = PartyOptions::answer(unanswered, self.exact).ok()?;
        let (threat, party) = &options.threats[0];
        let metric = &self.advised.metric;
        if self.threat.is_together {
            let case = threat.question.cell(0);
            let mut search = TeamSearch::new(&options, threat, party);
            if !search.fits_within(case, self.max_moves) {
                return None;
            }
            if let Some(best) = search.best(case, self.exact, &mut Trace::disabled()).ok()? {
                return Some((best.choice.team?.lead, best.cell.estimate(metric)?));
            }
        }
        let (character, cell) = options.recommend_by(threat, party, Some(metric))?.best;
        Some((character, cell.estimate(metric)?))
    }

    /// Works out the best team for the advised case.
    fn teamwork(&self) -> Option<Teamwork<'a>> {
        if self.threat.is_together || !self.threat.allows_helpers() {
            return None;
        }
        let case = self.advised.inputs;
        let mut search = TeamSearch::new(self.options, self.threat, self.party);
        if !search.fits_within(case, self.max_moves) {
            return Some(Teamwork::NotWorkedOut);
        }
        let best = search
            .best(case, self.exact, &mut Trace::disabled())
            .ok()??;
        let team = best.choice.team?;
        if team.helpers.is_empty() {
            return Some(Teamwork::NobodyCanHelp);
        }
        Some(Teamwork::Chance {
            lead: team.lead,
            chance: best.cell.estimate(&self.advised.metric)?,
        })
    }
}
