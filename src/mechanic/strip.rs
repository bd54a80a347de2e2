//! Stripping standing effects from their bearer, over one cast or several.

use super::cost::Cost;
use super::metric::{Metric, Strength};
use super::paying::{PaidRoll, total_paid};
use super::preliminary_roll::PreliminaryRoll;
use super::retry::Retries;
use super::roller::Roller;
use super::state::{NextRoll, state};
use super::state_machine::StateMachine;
use super::strength_table::StrengthTable;
use super::strip_rule::StripRule;
use crate::dice::{Outcome, Roll};
use crate::text::keyword_enum::words;

words! {
    /// Whose effects are being stripped.
    #[non_exhaustive]
    pub enum Target {
        /// The aim is to remove what helps them.
        Enemy = "enemy",
        /// The aim is to remove what harms them.
        Ally = "ally",
    }
}

impl Target {
    /// Whether the aim is to remove an effect that is harmful, or one that is not.
    pub(crate) fn wants_gone(self, harmful: bool) -> bool {
        harmful == (self == Target::Ally)
    }

    /// Whether removing effects, given as harmful or not, did only the opposite of what was meant.
    pub(crate) fn backfires(self, mut removed: impl Iterator<Item = bool> + Clone) -> bool {
        let removed_any = removed.clone().next().is_some();
        removed_any && !removed.any(|harmful| self.wants_gone(harmful))
    }
}

words! {
    /// Which effects an action can remove.
    pub enum Removes {
        Everything = "everything",
        Harmful = "harmful",
        Helpful = "helpful",
        Mental = "mental",
        MentalAndHarmful = "mental-and-harmful",
    }
}

words! {
    /// What a botched cast does, besides failing.
    #[derive(Default)]
    pub enum StripBotch {
        #[default]
        Nothing = "nothing",
        /// No more casts may be made.
        End = "end",
        /// Every effect that is left gains 1 strength.
        Strengthen = "strengthen",
    }
}

impl Removes {
    /// Whether an effect of this sort can be removed.
    pub fn covers(self, harmful: bool, mental: bool) -> bool {
        match self {
            Removes::Everything => true,
            Removes::Harmful => harmful,
            Removes::Helpful => !harmful,
            Removes::Mental => mental,
            Removes::MentalAndHarmful => mental && harmful,
        }
    }

    pub fn describe(self) -> &'static str {
        match self {
            Removes::Everything => "every effect",
            Removes::Harmful => "only harmful effects",
            Removes::Helpful => "only helpful effects",
            Removes::Mental => "only mental effects",
            Removes::MentalAndHarmful => "only effects that are both mental and harmful",
        }
    }
}

/// An effect on the bearer.
pub struct StandingEffect {
    /// The metric that reports the chance of stripping it.
    pub metric: Metric,
    pub strength: u16,
    pub harmful: bool,
    /// Whether the action can remove it at all.
    pub is_removable: bool,
}

state! {
    pub struct StripState {
        stage: NextRoll,
        botched: bool,
        casts: u16,
        /// The strength up to which every removable effect is gone. Where the effects share the
        /// successes, it is instead the number of their strengths in the [`StrengthTable`].
        progress: u16,
        /// What botches have added to each removable effect that is left, less what has been worn
        /// off again.
        strength_gained: u8,
        /// What botches have added to each effect that the action cannot remove, if a metric asks.
        unremovable_gain: u8,
        retries: u8,
    }
}

/// One or more casts against all the effects on one bearer.
pub struct Strip {
    /// The casts that can be paid for: fewer than `casts` if the points run out.
    pub paid_rolls: Vec<PaidRoll>,
    /// The most casts that are wanted.
    pub casts: u16,
    /// The resources that a cast draws on.
    pub cost: Cost,
    pub rule: StripRule,
    /// It is needed only where several effects share the successes. Otherwise they fall in order
    /// of strength, and one number tells which are gone.
    pub table: Option<StrengthTable>,
    pub on_botch: StripBotch,
    pub retries: Retries,
    /// The Wits roll before each cast of a held action.
    pub wits_roll: Option<PreliminaryRoll>,
    pub effects: Vec<StandingEffect>,
    /// It is `None` when the effects are only tiers of strength, which help nobody and so cannot
    /// backfire.
    pub target: Option<Target>,
}

impl Strip {
    fn removable_strengths(&self) -> impl Iterator<Item = u16> {
        self.effects
            .iter()
            .filter(|effect| effect.is_removable)
            .map(|effect| effect.strength)
    }

    fn max_removable_strength(&self) -> u16 {
        self.removable_strengths().max().unwrap_or(0)
    }

    /// Decides whether another cast is made, and which roll it begins with.
    fn before_next_cast(&self, state: StripState) -> StripState {
        let are_all_gone = match &self.table {
            Some(table) => table
                .strengths(state.progress)
                .iter()
                .all(|&left| left == 0),
            None => state.progress >= self.max_removable_strength(),
        };
        let is_over = are_all_gone
            || usize::from(state.casts) == self.paid_rolls.len()
            || (state.botched && self.on_botch == StripBotch::End);
        let stage = if is_over {
            NextRoll::Done
        } else if self.wits_roll.is_some() {
            NextRoll::Preliminary
        } else {
            NextRoll::Action
        };
        StripState { stage, ..state }
    }

    fn has_unremovable_effect(&self) -> bool {
        self.effects.iter().any(|effect| !effect.is_removable)
    }

    /// Applies the outcome of one cast.
    fn after_cast(&self, state: StripState, outcome: Outcome) -> StripState {
        let mut next = state;
        next.casts += 1;
        next.retries = self.retries.count_after(state.retries, outcome);

        match &self.table {
            Some(table) => next.progress = table.after(state.progress, outcome),
            None => self.meet_each_effect(&mut next, outcome),
        }

        if outcome == Outcome::Botch {
            next.botched = true;
            // Only then does a metric ask, and otherwise it would just multiply the states.
            if self.on_botch == StripBotch::Strengthen
                && self.rule.wears_down
                && self.has_unremovable_effect()
            {
                next.unremovable_gain += 1;
            }
        }
        next
    }

    /// Sets a whole roll against each removable effect.
    #[inline]
    fn meet_each_effect(&self, state: &mut StripState, outcome: Outcome) {
        // Every effect gains alike, so what they have gained can be taken off the successes
        // instead.
        let absorbed = outcome.successes().min(state.strength_gained.into());
        let successes = outcome.successes() - absorbed;
        if self.rule.wears_down {
            state.progress = (state.progress + successes).min(self.max_removable_strength());
            state.strength_gained -= absorbed as u8;
        } else {
            for strength in self.removable_strengths() {
                if self.rule.strength_left(strength, successes) == 0 {
                    state.progress = state.progress.max(strength);
                }
            }
        }
        if outcome == Outcome::Botch && self.on_botch == StripBotch::Strengthen {
            state.strength_gained += 1;
        }
    }

    /// Whether the effect at `index` is gone.
    #[inline]
    fn is_gone(&self, index: usize, state: StripState) -> bool {
        let effect = &self.effects[index];
        effect.is_removable
            && match &self.table {
                Some(table) => table.strengths(state.progress)[index] == 0,
                None => effect.strength <= state.progress,
            }
    }

    /// Gives the strength of the effect at `index`, when casts wear effects down.
    #[inline]
    fn strength_in(&self, index: usize, state: StripState) -> u16 {
        let effect = &self.effects[index];
        if !effect.is_removable {
            effect.strength + u16::from(state.unremovable_gain)
        } else if let Some(table) = &self.table {
            table.strengths(state.progress)[index]
        } else if self.is_gone(index, state) {
            0
        } else {
            effect.strength - state.progress + u16::from(state.strength_gained)
        }
    }

    /// Gives, for each effect, whether it is harmful and whether it is gone.
    fn fates(&self, state: StripState) -> impl Iterator<Item = (bool, bool)> + Clone {
        let effects = self.effects.iter().enumerate();
        effects.map(move |(index, effect)| (effect.harmful, self.is_gone(index, state)))
    }
}

impl StateMachine for Strip {
    type State = StripState;

    fn start(&self) -> StripState {
        self.before_next_cast(StripState::default())
    }

    fn max_rolls(&self) -> usize {
        let rolls_per_cast = if self.wits_roll.is_some() { 2 } else { 1 };
        usize::from(self.casts) * rolls_per_cast
    }

    fn roll(&self, state: StripState) -> Option<Roll> {
        match state.stage {
            NextRoll::Preliminary => self.wits_roll.map(|wits_roll| wits_roll.roll),
            // A missed cast takes its place in the count of rolls, so no state need count tries.
            NextRoll::Action | NextRoll::Missed => Some(self.retries.roll(
                &self.paid_rolls,
                state.casts.into(),
                state.retries,
            )),
            _ => None,
        }
    }

    fn roller(&self, state: StripState) -> Roller {
        state.stage.into()
    }

    fn after(&self, state: StripState, outcome: Outcome) -> StripState {
        match (state.stage, self.wits_roll) {
            (NextRoll::Preliminary, Some(wits_roll)) if wits_roll.passes(outcome) => StripState {
                stage: NextRoll::Action,
                ..state
            },
            (NextRoll::Preliminary, _) => StripState {
                stage: NextRoll::Missed,
                ..state
            },
            (NextRoll::Missed, _) => self.before_next_cast(state),
            _ => self.before_next_cast(self.after_cast(state, outcome)),
        }
    }

    fn metrics(&self) -> Vec<Metric> {
        let mut metrics: Vec<_> = self
            .effects
            .iter()
            .map(|effect| effect.metric.clone())
            .collect();
        if self.target.is_some() {
            metrics.push(Metric::Backfire);
        }
        metrics.extend([Metric::Botch, Metric::MeanCasts]);
        metrics.extend(self.cost.resources().map(Metric::MeanCost));
        if self.target.is_some() {
            metrics.extend([Metric::Clean, Metric::Collateral]);
        }
        if self.rule.wears_down {
            for effect in &self.effects {
                if let Metric::Stripped(index, name) = &effect.metric {
                    metrics.push(Metric::MeanStrengthLeft(*index, name.clone()));
                }
            }
        }
        metrics
    }

    fn measure(&self, metric: &Metric, ending: StripState) -> Option<u32> {
        let mut fates = self.fates(ending);
        Some(match *metric {
            Metric::Stripped(index, _) => self.is_gone(index, ending).into(),
            Metric::Tier(Strength::Cast(strength)) => (strength <= ending.progress).into(),
            Metric::Tier(_) => {
                let index = self
                    .effects
                    .iter()
                    .position(|tier| tier.metric == *metric)?;
                self.is_gone(index, ending).into()
            }
            Metric::Backfire => {
                let removed = fates.filter_map(|(harmful, is_gone)| is_gone.then_some(harmful));
                self.target?.backfires(removed).into()
            }
            Metric::Clean => {
                let target = self.target?;
                let is_as_wanted = |(harmful, is_gone)| is_gone == target.wants_gone(harmful);
                fates.all(is_as_wanted).into()
            }
            Metric::Collateral => {
                let target = self.target?;
                let is_wrongly_gone = |(harmful, is_gone)| is_gone && !target.wants_gone(harmful);
                fates.any(is_wrongly_gone).into()
            }
            Metric::MeanStrengthLeft(index, _) => self.strength_in(index, ending).into(),
            Metric::Botch => ending.botched.into(),
            Metric::MeanCasts => ending.casts.into(),
            Metric::MeanCost(resource) => total_paid(&self.paid_rolls, ending.casts, resource),
            _ => return None,
        })
    }

    fn size(&self) -> usize {
        let cleared_values = if let Some(table) = &self.table {
            table.list_count()
        } else if self.rule.wears_down {
            self.max_removable_strength().into()
        } else {
            self.effects.len()
        };
        let max_successes = self
            .paid_rolls
            .first()
            .map_or(0, |paid| usize::from(paid.roll.max_successes()));
        let outcomes = max_successes.min(cleared_values) + 2;
        let gain_values = if self.on_botch == StripBotch::Strengthen {
            usize::from(self.casts)
        } else {
            1
        };
        let unremovable_gain_values = if self.rule.wears_down && self.has_unremovable_effect() {
            gain_values.div_ceil(3)
        } else {
            1
        };
        // A table's lists already hold what the removable effects gain.
        let removable_gain_values = if self.table.is_some() {
            1
        } else {
            gain_values.div_ceil(2)
        };
        let factors = [
            1 + 2 * cleared_values * (self.max_rolls() - 1),
            removable_gain_values,
            unremovable_gain_values,
            self.retries.distinct_counts(),
        ];
        factors.into_iter().fold(outcomes, usize::saturating_mul)
    }
}
