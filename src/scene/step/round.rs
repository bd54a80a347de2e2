//! The end of a round: the Wits roll of an unused hold, and all that a new round counts down.

use super::SceneStep;
use crate::dice::Outcome;
use crate::error::Result;
use crate::scene::bearer::{Bearer, SceneTurn, TurnStatus};
use crate::scene::context::Participant;
use crate::scene::event::SceneEvent;
use crate::scene::objection::Objection;
use crate::scene::offer::RollOffer;

impl SceneStep<'_> {
    pub(super) fn free_hold(
        &mut self,
        roller: Participant,
        offer: &RollOffer,
        outcome: Outcome,
    ) -> Result<()> {
        let book = self.context.book;
        if outcome.successes() < *book.strip.fallback_needs.peek() {
            self.events.push(SceneEvent::LosesHold);
        } else {
            let dispel_action = book.strip.fallback.peek().as_ref();
            let dispel_action = dispel_action.and_then(|id| book.action(id));
            let to_dispel = dispel_action.is_some_and(|action| action.id == offer.action.id);
            self.scene.bearer_mut(roller.name)?.turn.status = if to_dispel {
                TurnStatus::FreedToDispel
            } else {
                TurnStatus::FreedToCast
            };
            self.events.push(SceneEvent::FreesHold { to_dispel });
        }
        self.pay_in_round(roller, offer.terms.cost)
    }

    /// Gives everyone their action back, and counts down durations and suppressions.
    pub fn next_round(&mut self) -> Result<()> {
        self.require_no_pending_spell()?;
        let context = self.context;
        for holder in context.holders_owed_a_roll() {
            self.object(holder, vec![Objection::HoldIsUnused]);
        }
        self.scene.past_rounds = self.scene.round();
        self.events
            .push(SceneEvent::StartsRound(self.scene.round()));
        for bearer in &mut self.scene.bearers {
            bearer.turn = next_turn(bearer.turn);
            count_down(bearer, &mut self.events);
        }
        Ok(())
    }
}

fn next_turn(last: SceneTurn) -> SceneTurn {
    let mut turn = SceneTurn::default();
    if last.busy_rounds > 0 {
        turn.status = TurnStatus::Acted;
        turn.busy_rounds = last.busy_rounds - 1;
    }
    turn
}

fn count_down(bearer: &mut Bearer, events: &mut Vec<SceneEvent>) {
    for effect in &mut bearer.effects {
        effect.rounds = effect.rounds.map(|rounds| rounds.saturating_sub(1));
    }
    while let Some(index) = bearer
        .effects
        .iter()
        .position(|effect| effect.rounds == Some(0))
    {
        let effect = bearer.remove_effect(index).name;
        let bearer = bearer.name.clone();
        events.push(SceneEvent::Expires { bearer, effect });
    }
    for item in &mut bearer.items {
        if item.inert_rounds == 1 {
            events.push(SceneEvent::ItemWorksAgain {
                bearer: bearer.name.clone(),
                item: item.name.clone(),
            });
        }
        item.inert_rounds = item.inert_rounds.saturating_sub(1);
    }
}
