//! What both engines need of a question: its states, its rolls and its measures.

use super::metric::Metric;
use crate::dice::{Outcome, Roll};

/// Where an attempt stands. Each mechanic says what it keeps in each field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct State {
    pub stage: Stage,
    /// How many times the action has been rolled.
    pub rolls: u8,
    pub botched: bool,
    pub successes: u16,
    /// What the opposed spell is worth.
    pub spell: u16,
}

impl State {
    /// All the fields in one word, which is far quicker to compare and hash.
    pub fn packed(self) -> u64 {
        let State { stage, rolls, botched, successes, spell } = self;
        let small = u64::from(rolls) | (stage as u64) << 8 | u64::from(botched) << 16;
        small << 32 | u64::from(spell) << 16 | u64::from(successes)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    /// The action's own roll.
    #[default]
    Action,
    /// The opposing caster's roll.
    Caster,
    /// A Wits or Awareness roll that comes before the action's.
    Check,
    /// The check failed, so the action's roll does not count.
    Missed,
    Done,
}

/// A roll that must reach some successes before the action may be rolled.
#[derive(Clone, Copy, Debug)]
pub struct Check {
    pub roll: Roll,
    pub needs: u16,
}

impl Check {
    pub fn passes(&self, outcome: Outcome) -> bool {
        outcome.successes() >= self.needs
    }
}

pub trait Mechanic: Send + Sync {
    fn start(&self) -> State {
        State::default()
    }

    /// After this many rolls the attempt ends, wherever it stands.
    fn most_rolls(&self) -> usize;

    /// The roll that a state asks for, or `None` at an ending.
    fn roll(&self, state: State) -> Option<Roll>;

    fn after(&self, state: State, outcome: Outcome) -> State;

    fn metrics(&self) -> Vec<Metric>;

    /// What an ending counts for: 0 or 1 for a chance, `None` where the metric leaves it out.
    fn measure(&self, metric: &Metric, ending: State) -> Option<u32>;

    /// Roughly how many moves between states there are, to share out memory and judge time.
    fn size(&self) -> usize;
}
