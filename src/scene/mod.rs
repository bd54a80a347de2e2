//! A fight in play: who bears which effects, what each of them could roll, and what a roll does.
//!
//! The page stores a [`Scene`]. A [`RollAim`] is something to roll for, such as countering the spell
//! that is being cast, and a [`SceneContext`] gives each roller's [`RollOffer`]s for it. A
//! [`SceneStep`] then makes one step of play, and lists the [`SceneEvent`]s that came of it.
//!
//! The stored types are JSON, so the names of their fields must not change.

mod aim;
mod bearer;
mod choice;
mod context;
mod effect;
mod event;
mod find_offers;
mod names;
mod objection;
mod offer;
mod offer_by_hand;
mod question;
mod reach;
mod spell;
mod state;
mod step;

pub use aim::RollAim;
pub use bearer::{Bearer, MAX_ROUNDS, SceneItem, TurnStatus};
pub use choice::{RollChoice, RollResult, RollSetup};
pub use context::{Participant, SceneContext};
pub use effect::SceneEffect;
pub use event::SceneEvent;
pub use find_offers::SheetOffers;
pub use objection::Objection;
pub use offer::RollOffer;
pub use question::AimedAction;
pub use spell::{PendingSpell, SceneSpell};
pub use state::Scene;
pub use step::SceneStep;

/// Tells serde to leave out a field that has its default, which keeps a stored scene small.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
