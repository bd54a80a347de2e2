//! Choosing the action and the spend with which each character would best help a lead.

use std::cmp::Reverse;
use std::ptr;

use rustc_hash::FxHashMap;

use super::choice::{ActionChoice, CharacterChoices};
use super::choice_builder::best_verdict;
use super::resolved_threat::ResolvedThreat;
use super::team::{PartyHelper, PartyTeam, WhyNotHelping};
use crate::dice::{Outcome, Roll};
use crate::error::Result;
use crate::mechanic::TimeUnit;
use crate::mechanic::team::TeamStyle;
use crate::party::{Allowed, Character, CharacterSheet, EligibilityReason};
use crate::question::{Helper, HelperSheet, Input, Inputs, Kind, MAX_HELPERS};
use crate::rulebook::{AttemptTerms, CellContext, ColumnRole, Rulebook, Trace};
use crate::study::recommendation::to_billionths;
use crate::text::keyword_enum::Word;

/// The rolls that a lead may make, on each of which a helper must be able to pay.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RollsToHelp {
    count: u16,
    /// Whether they take minutes or hours, however strong the effect turns out to be.
    are_slow: bool,
}

impl RollsToHelp {
    pub fn of(terms: &AttemptTerms) -> RollsToHelp {
        let is_slow = |(_, unit)| unit != TimeUnit::Turns;
        RollsToHelp {
            count: terms.max_rolls.unwrap_or(1),
            are_slow: terms.time_per_roll.is_some_and(is_slow)
                && terms.time_per_roll_if_strongest.is_none_or(is_slow),
        }
    }
}

/// Everyone who could help on some rolls, and those who could try alone but cannot help.
#[derive(Default)]
pub struct AvailableHelpers<'a> {
    /// The best comes first, and equals are in the roster's order.
    able: Vec<PartyHelper<'a>>,
    unable: Vec<(&'a Character, WhyNotHelping)>,
}

impl<'a> AvailableHelpers<'a> {
    /// Gives a character's place among the best helpers, if they are one of those.
    pub fn place_of(&self, character: &Character) -> Option<usize> {
        let mut best = self.able.iter().take(MAX_HELPERS);
        best.position(|helper| ptr::eq(helper.character, character))
    }

    fn able_besides(&self, lead: &Character) -> impl Iterator<Item = &PartyHelper<'a>> {
        let able = self.able.iter();
        able.filter(move |helper| !ptr::eq(helper.character, lead))
    }

    /// Gives a lead the best of the other characters as helpers.
    pub fn helpers_of(&self, lead: &Character) -> impl Iterator<Item = &PartyHelper<'a>> {
        self.able_besides(lead).take(MAX_HELPERS)
    }

    pub fn team_led_by(&self, lead: &'a Character) -> PartyTeam<'a> {
        let mut left_out = self.unable.clone();
        left_out.retain(|(character, _)| !ptr::eq(*character, lead));
        for helper in self.able_besides(lead).skip(MAX_HELPERS) {
            left_out.push((helper.character, WhyNotHelping::NoRoom));
        }
        PartyTeam {
            lead,
            helpers: self.helpers_of(lead).cloned().collect(),
            left_out,
        }
    }
}

/// Finds helpers against one case of a threat.
pub struct HelperFinder<'f> {
    pub rulebook: &'f Rulebook,
    pub threat: &'f ResolvedThreat<'f>,
    pub case: Inputs,
    pub rolls: RollsToHelp,
}

impl HelperFinder<'_> {
    /// `members` must be in the roster's order.
    pub fn find<'a>(
        &self,
        members: &[&CharacterChoices<'a>],
        trace: &mut Trace,
    ) -> AvailableHelpers<'a> {
        let mut helpers = AvailableHelpers::default();
        let mut means = MeanSuccesses::default();
        for member in members {
            match self.best_help(member, &mut means, trace) {
                Ok(helper) => helpers.able.push(helper),
                Err(Some(reason)) => helpers.unable.push((member.character, reason)),
                Err(None) => {}
            }
        }
        let able = &mut helpers.able;
        able.sort_by_cached_key(|helper| Reverse(means.of(helper)));
        helpers
    }

    /// An error has a reason only for a character who could try alone.
    fn best_help<'a>(
        &self,
        member: &CharacterChoices<'a>,
        means: &mut MeanSuccesses,
        trace: &mut Trace,
    ) -> Result<PartyHelper<'a>, Option<WhyNotHelping>> {
        let sheet = CharacterSheet::new(self.rulebook, member.character, trace);
        let mut ways = Vec::new();
        let mut first_reason = None;
        for choice in &member.choices {
            match self.ways_to_help(member.character, &sheet, choice, trace) {
                Ok(found) => ways.extend(found),
                Err(reason) if choice.can_lead() => first_reason = first_reason.or(Some(reason)),
                Err(_) => {}
            }
        }
        let best = ways.into_iter().min_by_key(|way| {
            let mean = Reverse(means.of(way));
            (mean, way.first_cost.total(), way.must_be_declared)
        });
        best.ok_or(first_reason)
    }

    /// Lists each spend with which a character can help by one action.
    fn ways_to_help<'a>(
        &self,
        character: &'a Character,
        sheet: &CharacterSheet,
        choice: &ActionChoice,
        trace: &mut Trace,
    ) -> Result<Vec<PartyHelper<'a>>, WhyNotHelping> {
        let Some(action) = choice.action else {
            return Ok(Vec::new());
        };
        let threat = self.threat;
        let asked = threat.modifiers_of_helper(character);
        let modifiers = sheet.applicable_modifiers(action, threat.kind(), asked, trace);
        let modifier_ids: Vec<String> = modifiers.iter().map(|used| used.id.clone()).collect();
        let (met_power, verdict) = best_verdict(sheet, action, threat, &modifier_ids, trace);
        if verdict.allowed() != Allowed::Yes {
            return Err(WhyNotHelping::NotAllowed(verdict));
        }
        let Ok(pool) = sheet.dice_pool(action, verdict.has_half_dice, trace) else {
            return Ok(Vec::new());
        };
        let mut helper = Helper {
            action: Some(action.id.clone()),
            pool,
            spend: 0,
            sheet: Some(HelperSheet {
                modifiers,
                wounds: character.number(ColumnRole::Wounds.word()).unwrap_or(0),
                willpower: character.number("willpower").filter(|&dots| dots > 0),
                met_power,
                points: character.points_in_hand(self.rulebook),
            }),
        };

        let mut ways = Vec::new();
        while helper.spend <= threat.max_spend.unwrap_or(u16::MAX) {
            match self.price_help(character, &helper, trace) {
                Ok(mut way) => {
                    way.must_be_declared = choice.must_be_declared();
                    ways.push(way);
                }
                Err(reason) if ways.is_empty() => return Err(reason),
                // Every spend has a limit, past which the rules refuse it.
                Err(_) => break,
            }
            helper.spend += 1;
        }
        Ok(ways)
    }

    /// Works out a helper's roll and cost, and fails unless they can make it every time.
    fn price_help<'a>(
        &self,
        character: &'a Character,
        helper: &Helper,
        trace: &mut Trace,
    ) -> Result<PartyHelper<'a>, WhyNotHelping> {
        let rulebook = self.rulebook;
        let lead = &self.threat.question.situation;
        let situation = rulebook.helper_situation(lead, helper, trace);
        let plan = rulebook
            .plan_help(&situation, helper, self.case, trace)
            .map_err(|refusal| {
                WhyNotHelping::NotAllowed(EligibilityReason::Refused(refusal).into())
            })?;

        let points = character.points_in_hand(self.rulebook);
        let payment = plan.price.payment_from(points);
        let mut later_cost = payment.cost;
        if lead.kind == Kind::Unweave && plan.unweaving_payments(trace).pays_once {
            later_cost = plan.price.payment(0, false).cost;
        }
        let later_rolls = self.rolls.count.saturating_sub(1);
        let total_cost = payment.cost + later_cost.times(later_rolls.into());

        let spend_resource = plan.price.spend_resource;
        let spends_unknown_points = helper.spend > 0
            && spend_resource.is_some_and(|resource| points.available(resource).is_none());
        let generation = Inputs::default().with(Input::Generation, character.number("generation"));
        let cell = &mut CellContext::new(generation, trace);
        // Only the lead can spend once the roll is seen.
        if spends_unknown_points
            || plan.price.late_spend().is_offered()
            || points.find_shortfall(total_cost).is_some()
            || rulebook
                .check_generation(payment.cost, self.rolls.are_slow, cell)
                .is_err()
        {
            return Err(WhyNotHelping::CannotPay);
        }

        let makes_a_roll = *rulebook.teamwork.style.read(trace) != TeamStyle::OneDie;
        Ok(PartyHelper {
            character,
            helper: helper.clone(),
            rolled: makes_a_roll.then(|| plan.roll(&payment, trace)),
            first_cost: payment.cost,
            later_cost,
            must_be_declared: false,
        })
    }
}

/// The average successes of each roll that has been met, in billionths.
#[derive(Default)]
struct MeanSuccesses(FxHashMap<Roll, i64>);

impl MeanSuccesses {
    /// Gives a helper's average over all rolls. It is 0 for one who makes no roll.
    fn of(&mut self, helper: &PartyHelper) -> i64 {
        let Some(rolled) = helper.rolled else {
            return 0;
        };
        *self.0.entry(rolled.roll).or_insert_with(|| {
            let mut mean = 0.0;
            for (rank, chance) in rolled.roll.distribution().into_iter().enumerate() {
                mean += chance * f64::from(Outcome::from_rank(rank).successes());
            }
            to_billionths(mean)
        })
    }
}
