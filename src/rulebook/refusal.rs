//! The rules that can forbid a question, as types. The views put them into words.

use crate::mechanic::Resource;
use crate::question::{Item, Kind};

/// A rule by which nobody can use an action against a power.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Prohibition {
    /// The action's rule says never. `words` are the rulebook's reason, while that is still true.
    Never {
        action: String,
        power: String,
        words: Option<String>,
    },
    /// The action may be used against the power, but cannot unweave it.
    NoUnweaving { action: String, power: String },
}

/// A rule that forbids what was asked. Actions are named by their labels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The rulebook has no actions at all.
    OnlyDice {
        book: String,
        kind: Kind,
    },
    /// None of the rulebook's actions can answer this kind of question.
    NoCapableAction {
        book: String,
        kind: Kind,
    },
    /// The action belongs to another rulebook.
    NoSuchAction {
        book: String,
        action: String,
    },
    /// The modifier belongs to another rulebook.
    NoSuchModifier {
        book: String,
        modifier: String,
    },
    /// The action cannot answer this kind of question. `words` are the rulebook's reason, if it
    /// gives one.
    ActionCannot {
        action: String,
        kind: Kind,
        words: Option<String>,
    },
    /// The modifier applies only to these actions and questions.
    ModifierNotAllowed {
        modifier: String,
        actions: Vec<String>,
        questions: Vec<Kind>,
    },
    /// The spend is above its limit.
    Overspend {
        action: Option<String>,
        max: u16,
        resource: Option<Resource>,
        /// The power, if the limit holds only against its kind.
        against: Option<String>,
    },
    Prohibited(Prohibition),
    /// A modifier, or else a spend, would change the number on which a die hits, which is fixed.
    FixedTarget {
        modifier: Option<String>,
    },
    /// The roll takes more points in one turn than the generation allows.
    Generation {
        generation: u16,
        limit: u32,
        points: u32,
        resource: Resource,
    },
    /// This sort of item cannot be suppressed.
    Immune(Item),
    /// The rulebook has no Wits roll that frees a held action.
    NoFallback {
        book: String,
    },
    /// The action raises a caster's difficulty, and the question gives no caster's pool.
    NeedsCaster,
    /// Helpers cannot add their successes to a roll with Hunger dice.
    HungerWithHelpers,
    /// The modifier is applied more times than it can be.
    ModifierTooOften {
        modifier: String,
        max: u16,
    },
    /// Successes cannot be added to this action's, on this question.
    NoHelpers {
        action: String,
        kind: Kind,
    },
    /// The points in hand don't cover what must be paid.
    TooFewPoints {
        resource: Resource,
        needs: u32,
        holds: u32,
    },
    /// The points in hand don't cover the sacrifice of an unweaving.
    Sacrifice {
        resource: Resource,
        needs: u32,
        holds: u32,
    },
    /// Points are spent after the roll, and this roll has no job that they could finish.
    NothingToFinish,
    /// Points are spent after the roll, and only the lead's can be.
    LateSpendByHelper,
    /// The action wears effects down, and may also remove only one effect outright.
    WearsDownOnlyOne {
        action: String,
    },
    /// No roll can have both of these modifiers.
    ExclusiveModifiers([String; 2]),
    /// The action cannot counter unless it is declared and held.
    MustBeHeld {
        action: String,
    },
}
