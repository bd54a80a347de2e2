//! The roll that is chosen: its odds, what each other choice would give, and the keys for its result.

use serde::Serialize;

use crate::dice::Outcome;
use crate::error::Result;
use crate::page::form::field::{FormField, Widget};
use crate::question::Input;
use crate::rulebook::Trace;
use crate::scene::{RollAim, RollChoice, RollOffer, RollResult, SceneContext};
use crate::text::names::same_name;
use crate::view::headline::whole_percent;
use crate::view::scene::{
    describe_chance, describe_losses, describe_objection, describe_offer_notes,
    describe_what_to_roll,
};

/// Higher counts of successes are rare, so they are typed.
const MAX_KEYED_SUCCESSES: u16 = 8;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RollCard {
    choice: RollChoice,
    /// Whether nobody else has a better roll.
    is_best: bool,
    /// The chance, rounded. It is empty while a number that it needs is unknown.
    chance: String,
    chance_of: String,
    /// The actions that the roller's sheet allows, if there is a choice of them.
    actions: Vec<RollTile>,
    /// The rulebook's other actions, each with its label.
    other_actions: Vec<(String, RollChoice)>,
    spends: Vec<RollTile>,
    modifiers: Vec<ModifierTile>,
    /// A field for each number that no sheet gives. Each is named as in `RollSetup`.
    numbers: Vec<FormField>,
    /// What to roll and pay, in runs of text that are bold or not.
    instructions: Vec<(String, bool)>,
    /// The other effects that it may remove, each with whether that would hurt.
    losses: Vec<(String, bool)>,
    notes: Vec<String>,
    /// What the rules have against it.
    objections: Vec<String>,
    keys: Vec<(String, RollResult)>,
    /// Whether more successes than the keys have would make a difference.
    asks_more: bool,
    can_throw: bool,
    /// Whether it goes on with an unweaving, which can be given up.
    is_under_way: bool,
}

/// Another way to make the roll, with the chance that it would have.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RollTile {
    label: String,
    chance: String,
    choice: RollChoice,
    is_chosen: bool,
    is_best: bool,
    /// Whether the rules have more against it than against the best of its row.
    is_barred: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ModifierTile {
    label: String,
    /// How many times it applies now.
    count: u16,
    /// The roll with it applied once more, and that roll's chance. There is none at its limit.
    more: Option<(RollChoice, String)>,
    /// The roll with it applied once less.
    less: Option<RollChoice>,
}

pub fn chance_text(offer: &RollOffer) -> String {
    offer.chance().map(whole_percent).unwrap_or_default()
}

impl RollCard {
    pub fn new(
        context: &SceneContext,
        aim: &RollAim,
        offer: &RollOffer,
        is_best: bool,
    ) -> Result<RollCard> {
        let who = &offer.choice.who;
        let needed = context.needed_successes(aim, offer)?;
        let useful = context.useful_successes(aim, offer)?;
        let objections = offer.objections.iter();
        let under_way = context.choice_under_way(aim, who);
        let mut card = RollCard {
            choice: offer.choice.clone(),
            is_best,
            chance: chance_text(offer),
            chance_of: describe_chance(offer),
            actions: Vec::new(),
            other_actions: Vec::new(),
            spends: spend_tiles(context, aim, offer)?,
            modifiers: modifier_tiles(context, aim, offer),
            numbers: number_fields(offer),
            instructions: describe_what_to_roll(offer, needed).runs,
            losses: describe_losses(offer),
            notes: describe_offer_notes(offer, context.book),
            objections: objections
                .map(|objection| describe_objection(who, objection))
                .collect(),
            keys: result_keys(offer, useful),
            asks_more: useful.min(offer.terms.rolled.roll.max_successes()) > MAX_KEYED_SUCCESSES,
            can_throw: offer.knows_dice(),
            is_under_way: offer.choice.unweaves && under_way.is_some_and(|choice| choice.unweaves),
        };
        card.add_actions(context, aim, offer)?;
        Ok(card)
    }

    fn add_actions(
        &mut self,
        context: &SceneContext,
        aim: &RollAim,
        chosen: &RollOffer,
    ) -> Result<()> {
        let choice = &chosen.choice;
        let roller = context.participant(&choice.who)?;
        let actions = context.actions_for(aim)?;
        let by_sheet = context.sheet_offers(aim, roller, &actions, &choice.setup)?;
        let mut offers = Vec::new();
        for aimed in actions {
            let mut allowed = by_sheet
                .offers
                .iter()
                .filter(|offer| offer.is_allowed_by_sheet());
            if aimed.is_chosen_in(choice) {
                offers.push(chosen.clone());
            } else if let Some(best) = allowed.find(|offer| aimed.is_chosen_in(&offer.choice)) {
                offers.push(best.clone());
            } else {
                let other = aimed.chosen_by(roller.name, 0, &choice.setup);
                self.other_actions.push((aimed.action.label.clone(), other));
            }
        }
        // An action's name tells what is cast, and which rules the GM has picked for someone.
        let needs_naming = offers.len() > 1 || chosen.is_named_spell() || chosen.basis.asks_dice;
        if needs_naming {
            self.actions = tiles_of(&offers, choice, |offer| offer.action.label.clone());
        }
        Ok(())
    }
}

fn tiles_of(
    offers: &[RollOffer],
    chosen: &RollChoice,
    label: impl Fn(&RollOffer) -> String,
) -> Vec<RollTile> {
    let Some(best) = offers.iter().min_by_key(|offer| offer.rank()) else {
        return Vec::new();
    };
    let mut tiles = Vec::new();
    for offer in offers {
        tiles.push(RollTile {
            label: label(offer),
            chance: chance_text(offer),
            choice: offer.choice.clone(),
            is_chosen: offer.choice == *chosen,
            is_best: offers.len() > 1 && offer.choice == best.choice && best.chance().is_some(),
            is_barred: offer.objections.len() > best.objections.len(),
        });
    }
    tiles
}

fn spend_tiles(context: &SceneContext, aim: &RollAim, chosen: &RollOffer) -> Result<Vec<RollTile>> {
    let situation = &chosen.cell.context.situation;
    let max_spend = context
        .book
        .max_spend_in(situation, 0, &mut Trace::disabled());
    let is_fixed = context
        .lasting_spend(aim, &chosen.choice.who, chosen.kind())
        .is_some();
    if max_spend == 0 || is_fixed || !context.book.spend.buys_anything() {
        return Ok(Vec::new());
    }
    let mut offers = Vec::new();
    for spend in 0..=max_spend {
        let choice = RollChoice {
            spend,
            ..chosen.choice.clone()
        };
        offers.push(context.offer_for(aim, &choice)?);
    }
    Ok(tiles_of(&offers, &chosen.choice, |offer| {
        match (offer.choice.spend, offer.action.spends.peek()) {
            (0, Some(resource)) => format!("0 {resource}"),
            (spend, _) => spend.to_string(),
        }
    }))
}

/// Leaves out the modifiers that the scene applies by itself, and any that cannot join those chosen.
fn modifier_tiles(context: &SceneContext, aim: &RollAim, chosen: &RollOffer) -> Vec<ModifierTile> {
    let book = context.book;
    let setup = &chosen.choice.setup;
    let applied_ids = chosen.cell.context.situation.active_modifier_ids();
    let for_another = book
        .counter
        .for_another
        .peek()
        .as_deref()
        .unwrap_or_default();
    let with_count = |id: &str, count: u16| {
        let mut choice = chosen.choice.clone();
        choice.setup.set_modifier_count(id, count);
        choice
    };

    let mut tiles = Vec::new();
    for id in book.modifiers_for(Some(chosen.action), chosen.kind()) {
        let count = setup.modifier_count(id);
        let is_automatic = same_name(id, for_another)
            || book.modifiers_of_spells().any(|of_spell| of_spell.id == id)
            || (count == 0 && applied_ids.iter().any(|applied| applied == id));
        if is_automatic {
            continue;
        }
        let mut more = None;
        if count < book.max_modifier_count(id, &mut Trace::disabled())
            && let Ok(offer) = context.offer_for(aim, &with_count(id, count + 1))
        {
            more = Some((offer.choice.clone(), chance_text(&offer)));
        }
        if more.is_some() || count > 0 {
            tiles.push(ModifierTile {
                label: book.modifier_label(id),
                count,
                more,
                less: count.checked_sub(1).map(|fewer| with_count(id, fewer)),
            });
        }
    }
    tiles
}

fn number_fields(offer: &RollOffer) -> Vec<FormField> {
    let mut fields = Vec::new();
    if offer.basis.asks_dice {
        let widget = Widget::number(Input::Pool.range());
        fields.push(FormField::new("dice", "Dice, for the odds", widget));
    }
    if offer.basis.asks_willpower {
        let widget = Widget::number(Input::Willpower.range());
        fields.push(FormField::new("willpower", "Willpower", widget));
    }
    fields
}

/// Gives a key for each result that the dice can have, up to the successes that are of any use.
fn result_keys(offer: &RollOffer, useful: u16) -> Vec<(String, RollResult)> {
    let mut keys = Vec::new();
    if offer.noticing.is_some() {
        keys.push(("Missed it".into(), RollResult::Unnoticed));
    }
    let chances = offer.terms.rolled.roll.distribution();
    let is_possible = |outcome: Outcome| chances.get(outcome.rank()) > Some(&0.0);
    if is_possible(Outcome::Botch) {
        keys.push(("Botch".into(), RollResult::Botch));
    }
    let max_successes = offer.terms.rolled.roll.max_successes();
    for count in 0..=useful.min(MAX_KEYED_SUCCESSES) {
        if count == useful && count < max_successes {
            keys.push((format!("{count}+"), RollResult::AtLeast(count)));
        } else if is_possible(Outcome::Net(count)) {
            keys.push((count.to_string(), RollResult::Successes(count)));
        }
    }
    keys
}
