//! One step of play: casting a spell, making a roll, or starting a round.

mod cast;
mod counter;
mod remove;
mod round;

use super::aim::RollAim;
use super::bearer::TurnStatus;
use super::choice::{RollChoice, RollResult};
use super::context::{Participant, SceneContext};
use super::event::SceneEvent;
use super::objection::Objection;
use super::offer::RollOffer;
use super::state::{MAX_BEARERS, Scene};
use crate::dice::Outcome;
use crate::error::{Result, bad_input};
use crate::mechanic::Cost;
use crate::party::{CharacterRecord, points_column, set_points};
use crate::question::Kind;
use crate::rulebook::Trace;

/// No roll comes to more than this, so a larger number is a slip.
const MAX_SUCCESSES: u16 = 1000;

/// A step as it is made. It goes through whatever the rules have against it, and lists that, so the
/// caller must drop its results unless the GM overrules them. So it must after an error.
pub struct SceneStep<'a> {
    /// The scene before the step.
    context: SceneContext<'a>,
    /// The scene after it.
    pub scene: Scene,
    /// The roster's sheets as they are stored, in its order. Points are paid from them.
    pub records: Vec<CharacterRecord>,
    pub events: Vec<SceneEvent>,
    /// Each is with the name of whom it is about.
    pub objections: Vec<(String, Objection)>,
}

impl<'a> SceneStep<'a> {
    pub fn new(context: SceneContext<'a>, records: &[CharacterRecord]) -> SceneStep<'a> {
        SceneStep {
            context,
            scene: context.scene.clone(),
            records: records.to_vec(),
            events: Vec::new(),
            objections: Vec::new(),
        }
    }

    /// Applies a roll that was made at the table, and pays for it.
    pub fn roll(&mut self, aim: &RollAim, choice: &RollChoice, result: RollResult) -> Result<()> {
        let offer = self.context.offer_for(aim, choice)?;
        let roller = self.context.participant(&choice.who)?;
        // A party that was listed without being in the scene joins it whole, if there is room.
        let mut joining = self.context.participants();
        if joining.len() > MAX_BEARERS {
            joining = vec![roller];
        }
        for participant in joining {
            self.scene.join(participant.name, participant.ally);
        }
        self.object(roller.name, offer.objections.clone());
        self.events.push(SceneEvent::Rolls {
            who: roller.name.into(),
            kind: offer.kind(),
            action_label: offer.action.label.clone(),
            subject: self.name_subject(aim)?,
            result,
        });
        let Some(outcome) = result.outcome() else {
            if *aim != RollAim::Counter {
                bad_input!("Only a spell that is being cast can go unnoticed.");
            }
            return self.end_try_at_counter(roller.name);
        };
        if outcome.successes() > MAX_SUCCESSES {
            bad_input!("A roll has {MAX_SUCCESSES} successes at most. Enter it again.");
        }
        if offer.knows_dice() && !is_possible(&offer, result) {
            self.object(roller.name, vec![Objection::ImpossibleResult]);
        }
        if offer.uses_action() {
            self.scene.bearer_mut(roller.name)?.turn.status = TurnStatus::Acted;
        }

        match aim {
            RollAim::Counter => self.counter(roller, &offer, outcome),
            RollAim::Hinder { spell } => self.hinder(roller, &offer, outcome, spell),
            RollAim::Remove { bearer, effect } if offer.choice.unweaves => {
                self.unweave(roller, &offer, outcome, bearer, effect)
            }
            RollAim::Remove { bearer, effect } => {
                self.dispel(roller, &offer, outcome, bearer, effect)
            }
            RollAim::Suppress { bearer, item } => {
                self.suppress(roller, &offer, outcome, bearer, item)
            }
            RollAim::FreeHold { .. } => self.free_hold(roller, &offer, outcome),
        }
    }

    fn name_subject(&self, aim: &RollAim) -> Result<String> {
        Ok(match aim {
            RollAim::Counter => self.scene.pending_spell()?.spell.effect.name.clone(),
            RollAim::Hinder { spell } => spell.spell.effect.name.clone(),
            RollAim::Remove { bearer, effect } => format!("{effect} on {bearer}"),
            RollAim::Suppress { bearer, item } => format!("{bearer}'s {item}"),
            RollAim::FreeHold { .. } => String::new(),
        })
    }

    fn object(&mut self, who: &str, objections: Vec<Objection>) {
        for objection in objections {
            self.objections.push((who.into(), objection));
        }
    }

    fn suppress(
        &mut self,
        roller: Participant,
        offer: &RollOffer,
        outcome: Outcome,
        bearer: &str,
        item: &str,
    ) -> Result<()> {
        let rules = offer.action.stated_rules_for(Kind::Suppress);
        let rules = rules.and_then(|rules| rules.suppress_rules());
        let rules = rules.expect("the action was listed as one that suppresses");
        let rounds = rules
            .rate(&mut Trace::disabled())
            .turns(outcome.successes());
        let bearer = self.scene.bearer_mut(bearer)?;
        let index = bearer.item_index(item)?;
        let item = &mut bearer.items[index];
        if rounds > item.inert_rounds {
            item.inert_rounds = rounds;
            let item = item.name.clone();
            self.events.push(SceneEvent::Suppresses { item, rounds });
        } else {
            self.events.push(SceneEvent::ChangesNothing);
        }
        self.pay_in_round(roller, offer.terms.cost)
    }

    /// Pays a cost that counts towards the limit which generation puts on a round.
    fn pay_in_round(&mut self, payer: Participant, cost: Cost) -> Result<()> {
        self.count_towards_round(payer, cost)?;
        self.pay(payer, cost);
        Ok(())
    }

    fn count_towards_round(&mut self, payer: Participant, cost: Cost) -> Result<()> {
        if let Some(rules) = &self.context.book.generation {
            let points = cost.points(*rules.resource.peek());
            let turn = &mut self.scene.bearer_mut(payer.name)?.turn;
            turn.spent = turn
                .spent
                .saturating_add(points.try_into().unwrap_or(u16::MAX));
        }
        Ok(())
    }

    /// Takes a cost from the points that a sheet gives, down to 0. A step pays once at most.
    fn pay(&mut self, payer: Participant, mut cost: Cost) {
        let characters = &self.context.roster.characters;
        if let Some(character) = payer.character
            && let Some(index) = characters
                .iter()
                .position(|other| std::ptr::eq(other, character))
        {
            let in_hand = character.points_in_hand(self.context.book);
            for resource in cost.resources() {
                if let Some(held) = in_hand.available(resource)
                    && cost.points(resource) > 0
                {
                    let paid = cost.points(resource).min(held);
                    cost = cost.with(resource, paid);
                    let column = points_column(resource);
                    set_points(&mut self.records[index], character, column, held - paid);
                }
            }
        }
        if cost.total() > 0 {
            let who = payer.name.into();
            self.events.push(SceneEvent::Pays { who, cost });
        }
    }
}

fn is_possible(offer: &RollOffer, result: RollResult) -> bool {
    let chances = offer.terms.rolled.roll.distribution();
    let rank = result.outcome().map_or(0, Outcome::rank);
    let count = match result {
        RollResult::AtLeast(_) => usize::MAX,
        _ => 1,
    };
    let mut chances = chances.iter().skip(rank).take(count);
    chances.any(|&chance| chance > 0.0)
}
