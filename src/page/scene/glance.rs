//! The scene at a glance: who is in it, with their effects and points, and who could join it.

use serde::Serialize;

use super::spell_form::{SpellDraft, known_spells};
use crate::page::party::describe_points;
use crate::party::SheetLayout;
use crate::question::Kind;
use crate::scene::{Bearer, Participant, SceneContext, TurnStatus};
use crate::view::scene::{describe_effect, describe_item, describe_turn, name_casting};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SceneGlance {
    round: u16,
    bearers: Vec<BearerGlance>,
    /// The names of the foes who are not in the scene.
    absent_foes: Vec<String>,
    /// The same of the party.
    absent_party: Vec<String>,
    /// The title of the spell that is being cast, if one is.
    pending: Option<String>,
    /// The first of those who get a Wits roll before the round ends.
    holder_owed_a_roll: Option<String>,
    /// Whether the rules have counters, without which a spell is only noted as an effect.
    has_counters: bool,
    /// Whether the rules let an effect be dispelled or unwoven.
    has_removal: bool,
    has_suppression: bool,
    /// What the view says to someone who does not know what to do next.
    hint: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BearerGlance {
    name: String,
    ally: bool,
    place: String,
    status: TurnStatus,
    /// What they have done this round. It may be empty.
    turn: String,
    /// Their points in hand. It may be empty.
    points: String,
    effects: Vec<BorneThing>,
    items: Vec<BorneThing>,
    /// Each spell that they can cast at a tap, with its label.
    spells: Vec<(String, SpellDraft)>,
    /// The start of any other spell.
    other_spell: SpellDraft,
    has_sheet: bool,
}

/// An effect or an item.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BorneThing {
    name: String,
    detail: String,
    /// Whether it is an effect that harms its bearer, or an item that is suppressed.
    is_bad: bool,
}

impl SceneGlance {
    pub fn new(context: &SceneContext) -> SceneGlance {
        let scene = context.scene;
        let has_action = |kind: Kind| context.book.actions_for(kind).next().is_some();
        let pending = scene.pending.as_ref();
        let mut glance = SceneGlance {
            round: scene.round(),
            bearers: Vec::new(),
            absent_foes: Vec::new(),
            absent_party: Vec::new(),
            pending: pending.map(|pending| name_casting(&pending.caster, &pending.spell.effect)),
            holder_owed_a_roll: context
                .holders_owed_a_roll()
                .first()
                .map(|&name| name.into()),
            has_counters: has_action(Kind::Counter),
            has_removal: has_action(Kind::Strip) || has_action(Kind::Unweave),
            has_suppression: has_action(Kind::Suppress),
            hint: String::new(),
        };
        for (bearer, participant) in scene.bearers.iter().zip(context.participants()) {
            glance
                .bearers
                .push(BearerGlance::new(context, bearer, participant));
        }
        for character in &context.roster.characters {
            if scene.find(&character.name).is_some() {
                continue;
            }
            if character.is_foe {
                glance.absent_foes.push(character.name.clone());
            } else {
                glance.absent_party.push(character.name.clone());
            }
        }
        glance.hint = glance.choose_hint(&context.book.title);
        glance
    }

    fn choose_hint(&self, rules_title: &str) -> String {
        if self.bearers.is_empty() {
            return "Add whoever is in the fight. A name will do for a foe.".into();
        }
        let mut sentences = Vec::new();
        if self.has_counters {
            sentences.push("Tap a name to cast, hold or note an effect.".into());
        } else {
            sentences.push("Tap a name to note an effect.".into());
        }
        if self.has_removal {
            sentences.push("Tap an effect to undo it.".into());
        } else {
            sentences.push(format!(
                "{rules_title} has no way to undo a spell once it has landed."
            ));
        }
        sentences.join(" ")
    }
}

impl BearerGlance {
    fn new(context: &SceneContext, bearer: &Bearer, participant: Participant) -> BearerGlance {
        let book = context.book;
        let mut points = String::new();
        if let Some(character) = participant.character {
            let layout = SheetLayout::new(book, character.splat_under(book));
            points = describe_points(character, &layout);
        }
        let effects = bearer.effects.iter().map(|effect| BorneThing {
            name: effect.name.clone(),
            detail: describe_effect(effect, book),
            is_bad: effect.harmful,
        });
        let items = bearer.items.iter().map(|item| BorneThing {
            name: item.name.clone(),
            detail: describe_item(item),
            is_bad: item.inert_rounds > 0,
        });
        BearerGlance {
            name: bearer.name.clone(),
            ally: bearer.ally,
            place: bearer.place.clone(),
            status: bearer.turn.status,
            turn: describe_turn(context, participant),
            points,
            effects: effects.collect(),
            items: items.collect(),
            spells: known_spells(context, bearer),
            other_spell: SpellDraft::blank(bearer),
            has_sheet: participant.character.is_some(),
        }
    }
}
