//! What one dispel's successes do to the effects on one bearer. Questions, fights and the scene
//! all apply them here.

use std::cmp::Reverse;

use crate::text::keyword_enum::words;

words! {
    /// How one roll's successes are shared among the effects on a bearer.
    #[derive(Default)]
    pub enum SuccessSharing {
        /// Each effect meets the whole roll.
        #[default]
        Each = "each",
        /// They are used up, on the weakest effect first.
        WeakestFirst = "weakest-first",
        /// They are used up, on the strongest effect first.
        StrongestFirst = "strongest-first",
        /// Only the strongest effect that they are enough for is removed.
        One = "one",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StripRule {
    pub sharing: SuccessSharing,
    /// Whether successes that are too few to remove an effect still lower its strength.
    pub wears_down: bool,
}

impl StripRule {
    /// Whether what becomes of one effect depends on the others.
    #[inline(always)]
    pub fn shares_successes(self) -> bool {
        self.sharing != SuccessSharing::Each
    }

    /// Gives what is left of an effect that has the successes to itself. A tie removes it.
    #[inline(always)]
    pub fn strength_left(self, strength: u16, successes: u16) -> u16 {
        if self.wears_down || successes >= strength {
            strength.saturating_sub(successes)
        } else {
            strength
        }
    }

    /// Applies one roll's successes to the strengths of one bearer's effects, in the order in which
    /// they were given. An effect that is gone, or that the action cannot remove, has a 0.
    pub fn apply(self, successes: u16, strengths: &mut [u16]) {
        if !self.shares_successes() {
            for strength in strengths {
                *strength = self.strength_left(*strength, successes);
            }
            return;
        }
        let mut unused = successes;
        while let Some(strength) = self.next_to_meet(unused, strengths) {
            let used = unused.min(*strength);
            *strength -= used;
            unused -= used;
            if self.sharing == SuccessSharing::One {
                break;
            }
        }
    }

    /// Finds the first effect in the rule's order to which the `unused` successes do anything.
    fn next_to_meet(self, unused: u16, strengths: &mut [u16]) -> Option<&mut u16> {
        let is_touched = |strength: &&mut u16| self.strength_left(**strength, unused) < **strength;
        let touched = strengths.iter_mut().filter(is_touched);
        // Of equal effects, `min_by_key` gives the first.
        if self.sharing == SuccessSharing::WeakestFirst {
            touched.min_by_key(|strength| **strength)
        } else {
            touched.min_by_key(|strength| Reverse(**strength))
        }
    }
}
