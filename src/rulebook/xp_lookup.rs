//! Finding what a rulebook charges in experience for a trait.

use super::book::Rulebook;
use super::trace::Trace;
use super::xp_prices::XpKind;

impl Rulebook {
    /// Finds the prices of a trait: by its name, or else by its kind of power.
    pub(crate) fn xp_kind_of(&self, name: &str, trace: &mut Trace) -> Option<&XpKind> {
        if let Some(kind) = self.xp.kind_listing(name, |kind| &kind.traits, trace) {
            return Some(kind);
        }
        let kind_of_power = self.powers.power(name, trace)?.kind.read(trace);
        self.xp
            .kind_listing(kind_of_power, |kind| &kind.kinds_of_power, trace)
    }

    /// Tells whether any purchase or dot has a price.
    pub(crate) fn has_xp_prices(&self) -> bool {
        self.powers.families().next().is_some() || self.xp.kinds.iter().any(XpKind::has_price)
    }

    /// Reads every price and limit, as asking about every sort of character would.
    pub(crate) fn trace_xp_prices(&self, trace: &mut Trace) {
        for kind in &self.xp.kinds {
            kind.price_after(0, trace);
            kind.price_after(1, trace);
            kind.most.read(trace);
            kind.never_above.read(trace);
            kind.traits.read(trace);
            kind.kinds_of_power
                .read_if(trace, |_| !self.powers.is_empty());
        }
    }
}
