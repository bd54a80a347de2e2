//! Several people on one roll: each rolls their own dice, and their net successes add.

use super::machine::Machine;
use super::metric::Metric;
use super::state::state;
use crate::dice::{Outcome, Roll};
use crate::text::words::words;

words! {
    pub enum TeamBotch { Nothing = "nothing", Spoils = "spoils" }
}

state! {
    pub struct Tallying {
        /// How many of the team have rolled.
        place: u8,
        /// Whether the team botches, as far as they have.
        botched: bool,
        total: u16,
    }
}

/// Any question, with helpers who roll after the lead.
pub struct Team<M> {
    pub lead: M,
    pub helpers: Vec<Roll>,
    pub on_botch: TeamBotch,
}

impl<M: Machine> Machine for Team<M> {
    type At = (M::At, Tallying);

    fn start(&self) -> Self::At {
        (self.lead.start(), Tallying::default())
    }

    fn most_rolls(&self) -> usize {
        self.lead.most_rolls() * (1 + self.helpers.len())
    }

    fn roll(&self, (state, tally): Self::At) -> Option<Roll> {
        match tally.place.checked_sub(1) {
            None => self.lead.roll(state),
            Some(helper) => Some(self.helpers[usize::from(helper)]),
        }
    }

    fn after(&self, (state, tally): Self::At, outcome: Outcome) -> Self::At {
        let Some(enough) = self.lead.takes_help(state) else {
            return (self.lead.after(state, outcome), tally);
        };
        let (is_botch, total) =
            (outcome == Outcome::Botch, (tally.total + outcome.successes()).min(enough));
        let botched = match self.on_botch {
            TeamBotch::Nothing => {
                total == 0 && if tally.place == 0 { is_botch } else { tally.botched }
            }
            TeamBotch::Spoils => tally.botched || is_botch,
        };
        if usize::from(tally.place) < self.helpers.len() {
            return (
                state,
                Tallying {
                    place: tally.place + 1,
                    botched,
                    total: if botched { 0 } else { total },
                },
            );
        }
        (
            self.lead.after(state, if botched { Outcome::Botch } else { Outcome::Net(total) }),
            Tallying::default(),
        )
    }

    fn metrics(&self) -> Vec<Metric> {
        self.lead.metrics()
    }

    fn measure(&self, metric: &Metric, (ending, _): Self::At) -> Option<u32> {
        self.lead.measure(metric, ending)
    }

    fn size(&self) -> usize {
        let (mut totals, mut moves) = (1, 1);
        let enough = self.lead.takes_help(self.lead.start()).map_or(usize::MAX, usize::from);
        for helper in &self.helpers {
            totals = (totals + usize::from(helper.most())).min(enough);
            moves += totals;
        }
        self.lead.size() * moves
    }
}
