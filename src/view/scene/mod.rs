//! The words of the page's scene: who bears what, each roll that is on offer, and the log.

mod glance;
mod log;
mod objections;
mod offers;

pub use glance::{
    describe_effect, describe_item, describe_pending_spell, describe_spell_settings, describe_turn,
    name_casting,
};
pub use log::describe_events;
pub use objections::{describe_objection, explain_no_roller, explain_why_not, warn_of_objections};
pub use offers::{
    describe_chance, describe_losses, describe_offer_briefly, describe_offer_notes,
    describe_what_to_roll, title_of_aim,
};
