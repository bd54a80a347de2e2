//! What one dispel does to everyone whom it reaches. Advice and real rolls both go by this.

use super::bearer::Bearer;
use super::context::SceneContext;
use super::effect::SceneEffect;
use crate::dice::Outcome;
use crate::error::Result;
use crate::mechanic::StripRule;
use crate::question::Kind;
use crate::rulebook::keys::StripReach;
use crate::rulebook::{Action, ActionRules, StripRules, Trace};

/// The effects that one cast can touch.
pub struct DispelReach<'a> {
    rule: StripRule,
    /// Those of one bearer lie side by side.
    pub effects: Vec<ReachedEffect<'a>>,
}

#[derive(Clone, Copy)]
pub struct ReachedEffect<'a> {
    pub bearer: &'a Bearer,
    pub effect: &'a SceneEffect,
    pub strength: u16,
}

pub fn strip_rules_of(action: &Action) -> Option<&StripRules> {
    let rules = action.stated_rules_for(Kind::Strip);
    rules.and_then(ActionRules::strip_rules)
}

/// Tells whether an action is a purge, which is for one kind of magic. A dispel that covers a place
/// cannot choose, even where it wears effects down.
pub fn touches_one_effect(action: &Action) -> bool {
    strip_rules_of(action)
        .is_some_and(|rules| *rules.wears_down.peek() && *rules.reaches.peek() != StripReach::Place)
}

impl<'a> SceneContext<'a> {
    /// Finds what an action touches when it is aimed at an effect. It must be one that strips.
    pub(super) fn dispel_reach(
        &self,
        action: &Action,
        bearer_name: &str,
        effect_name: &str,
    ) -> Result<DispelReach<'a>> {
        let rules = strip_rules_of(action).expect("the action was listed as one that strips");
        let target = self.scene.bearer(bearer_name)?;
        let aimed_at = target.effect(effect_name)?;
        let reaches_place = *rules.reaches.peek() == StripReach::Place;
        let is_purge = touches_one_effect(action);

        let mut effects = Vec::new();
        for bearer in &self.scene.bearers {
            let is_bystander = reaches_place && target.shares_place_with(bearer);
            if bearer.name != target.name && !is_bystander {
                continue;
            }
            for effect in &bearer.effects {
                // The effect that is aimed at is of the wrong sort only if the GM has allowed that.
                let is_aimed_at = std::ptr::eq(effect, aimed_at);
                let is_covered = rules.removes.peek().covers(effect.harmful, effect.mental);
                if (is_aimed_at || (is_covered && !is_purge))
                    && let Some(strength) = effect.successes(self.book)?
                {
                    effects.push(ReachedEffect {
                        bearer,
                        effect,
                        strength,
                    });
                }
            }
        }
        let rule = self.book.strip.rule(rules, &mut Trace::disabled());
        Ok(DispelReach { rule, effects })
    }
}

fn index_of(effects: &[ReachedEffect], effect: &SceneEffect) -> Option<usize> {
    let mut effects = effects.iter();
    effects.position(|reached| std::ptr::eq(reached.effect, effect))
}

impl<'a> DispelReach<'a> {
    fn by_bearer(&self) -> impl Iterator<Item = &[ReachedEffect<'a>]> {
        self.effects
            .chunk_by(|one, next| std::ptr::eq(one.bearer, next.bearer))
    }

    /// Gives what is left of each effect after a cast. Each bearer meets the whole roll.
    pub fn strengths_after(&self, successes: u16) -> Vec<u16> {
        let mut all_left = Vec::with_capacity(self.effects.len());
        for effects in self.by_bearer() {
            let start = all_left.len();
            all_left.extend(effects.iter().map(|reached| reached.strength));
            self.rule.apply(successes, &mut all_left[start..]);
        }
        all_left
    }

    /// Gives the fewest successes that remove an effect, unless some larger number would not.
    pub fn successes_to_remove(&self, effect: &SceneEffect) -> Option<u16> {
        let bears_effect = |effects: &&[ReachedEffect]| index_of(effects, effect).is_some();
        let effects = self.by_bearer().find(bears_effect)?;
        let index = index_of(effects, effect)?;
        let strengths: Vec<u16> = effects.iter().map(|reached| reached.strength).collect();
        if !self.rule.shares_successes() {
            return Some(strengths[index]);
        }
        let removes = |successes: &u16| {
            let mut left = strengths.clone();
            self.rule.apply(*successes, &mut left);
            left[index] == 0
        };
        let enough = strengths.iter().sum();
        let fewest = (1..=enough).find(removes)?;
        (fewest..=enough)
            .all(|count| removes(&count))
            .then_some(fewest)
    }

    /// Gives the successes beyond which a cast of up to `max_successes` changes nothing more.
    pub fn useful_successes(&self, max_successes: u16) -> u16 {
        let at_best = self.strengths_after(max_successes);
        let mut useful = max_successes;
        while useful > 1 && self.strengths_after(useful - 1) == at_best {
            useful -= 1;
        }
        useful
    }

    /// Gives each effect's chance to be removed by a roll whose outcomes have these chances.
    pub fn chances_of_loss(&self, chances_by_rank: &[f64]) -> Vec<f64> {
        let mut chances = vec![0.0; self.effects.len()];
        for (rank, chance) in chances_by_rank.iter().enumerate() {
            let successes = Outcome::from_rank(rank).successes();
            for (total, left) in chances.iter_mut().zip(self.strengths_after(successes)) {
                if left == 0 {
                    *total += chance;
                }
            }
        }
        chances
    }
}
