//! Whether a character may use an action, and why. The views put the reason into words.

use crate::error::Diagnostic;
use crate::mechanic::strip::Removes;
use crate::rulebook::Prohibition;
use crate::rulebook::keys::Trait;
use crate::text::keyword_enum::words;

words! {
    /// Whether the rules let a character use an action. The best comes first.
    #[non_exhaustive]
    pub enum Allowed {
        /// They may.
        Yes = "yes",
        /// The rules leave it to the GM.
        GmCall = "gm-call",
        /// They may not.
        No = "no",
    }
}

/// Something that an action requires and a character lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MissingRequirement {
    /// A trait, with the rating that is needed.
    Trait(Trait),
    /// A dot in any one of these traits.
    DotInAny(Vec<String>),
    /// Either a purchase, given with its price in xp, or any one of these Numina.
    Purchase(Option<(String, u16)>, Vec<String>),
}

/// Why a character may use an action, may not, or must ask the GM.
#[derive(Clone, Debug)]
pub enum EligibilityReason {
    /// The character has these traits, which are all that the action requires.
    MeetsRequirements(Vec<Trait>),
    /// The rulebook has a doubt, which it puts in these words.
    Caveat(String),
    /// None of the action's rules is about the power of this name.
    PowerNotCovered(String),
    /// The rules don't list what it takes to match the power of this name, at this level.
    RequirementsNotListed(String, u16),
    /// The action raises the difficulty of a roll, and the power is not rolled.
    NothingToHinder,
    /// The rulebook has no actions for the character's splat.
    NoRulesFor { book: String, splat: String },
    /// The character lacks these traits, without which the action is not theirs at all.
    NotLearnt(Vec<Trait>),
    /// The character lacks what the action requires against this power, or with these modifiers.
    Lacks(Vec<MissingRequirement>),
    /// A rule bars the action against this power, whoever tries it.
    Prohibited(Prohibition),
    /// The action removes only effects of another sort than the one asked about.
    RemovesOnly(Removes),
    /// The pool, which is made of these traits, comes to no dice.
    NoDice(Vec<String>),
    /// The character has no Willpower, and unweaving needs at least 1.
    NoWillpower,
    /// The rulebook refuses the question, as it does when the character cannot pay.
    Refused(Diagnostic),
}

/// The answer to whether one character may use one action.
#[derive(Clone, Debug)]
pub struct EligibilityVerdict {
    pub reason: EligibilityReason,
    /// Whether the character rolls only half their pool against this power.
    pub has_half_dice: bool,
    /// Whether a counter against this power leaves the character's action for the round unused.
    pub is_free: bool,
    /// Whom the character can guard, where that is limited: "someone touched".
    pub can_guard: Option<String>,
    /// Whether the power is left to the GM, though the character could not use the action against
    /// any power that the rules do cover.
    pub is_unlearnt: bool,
}

impl EligibilityVerdict {
    pub fn allowed(&self) -> Allowed {
        match self.reason {
            EligibilityReason::MeetsRequirements(_) => Allowed::Yes,
            EligibilityReason::Caveat(_)
            | EligibilityReason::NothingToHinder
            | EligibilityReason::PowerNotCovered(_)
            | EligibilityReason::RequirementsNotListed(..)
            | EligibilityReason::NoRulesFor { .. } => Allowed::GmCall,
            EligibilityReason::NotLearnt(_)
            | EligibilityReason::Lacks(_)
            | EligibilityReason::Prohibited(_)
            | EligibilityReason::RemovesOnly(_)
            | EligibilityReason::NoDice(_)
            | EligibilityReason::NoWillpower
            | EligibilityReason::Refused(_) => Allowed::No,
        }
    }
}

impl From<EligibilityReason> for EligibilityVerdict {
    fn from(reason: EligibilityReason) -> EligibilityVerdict {
        EligibilityVerdict {
            reason,
            has_half_dice: false,
            is_free: false,
            can_guard: None,
            is_unlearnt: false,
        }
    }
}
