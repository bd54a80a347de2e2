//! Applying to a scene a roll that a player really made.

use super::bearers::{Bearer, Scene, SceneUnweaving};
use super::removal::{RemovalApproach, SceneContext};
use crate::dice::{Outcome, Roll};
use crate::error::{Result, bad_input};
use crate::mechanic::retry::RetryAfter;
use crate::mechanic::roll_by_roll::{UnweaveStatus, strength_after_botch};
use crate::mechanic::strip::StripBotch;
use crate::mechanic::unweave::{UnweaveState, advance};
use crate::mechanic::{Cost, Metric, Resource};
use crate::party::{Character, CharacterRecord, points_column, set_points};
use crate::question::{Input, Kind};
use crate::rulebook::{ActionRules, Rulebook, StripRules, Trace};
use crate::study::Cell;
use crate::text::phrase::{format_dice, format_successes};

/// One thing that came of a roll. Characters, bearers and effects are given by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RollConsequence {
    Pays {
        who: String,
        resource: Resource,
        points: u32,
        /// The points still in hand, if the roster counts them.
        left: Option<u32>,
    },
    /// An effect is worn down to the strength `left`, or removed if that is 0.
    ReducesEffect {
        bearer: String,
        effect: String,
        left: u16,
    },
    /// A botch has raised an effect to this strength.
    StrengthensEffect { effect: String, strength: u16 },
    /// An unweaving has `done` of the successes that it needs, and can go on.
    AdvancesUnweaving {
        done: u16,
        needed: u16,
        rolls_left: u16,
    },
    /// An unweaving is over, by a botch or for want of rolls.
    FailsUnweaving { is_botched: bool },
}

impl SceneContext<'_> {
    /// Returns the scene after a roll, and what came of the roll. `records` are the party's, and
    /// the cost is taken from the roller's.
    pub fn apply_roll(
        &self,
        approach: &RemovalApproach,
        outcome: Outcome,
        records: &mut [CharacterRecord],
    ) -> Result<(Scene, Vec<RollConsequence>)> {
        let goal = &approach.aim;
        let cell = self.odds_of(approach)?;
        let book = self.rulebook_for(goal)?;
        let (Some(terms), Some(action)) = (cell.terms, book.action(&approach.action)) else {
            unreachable!("an approach has odds")
        };
        check_possible(&terms.rolled.roll, outcome)?;

        let roller = &self.party.characters[approach.who];
        let mut roll = AppliedRoll {
            book,
            approach,
            roller,
            outcome,
            consequences: Vec::new(),
        };
        let mut scene = self.scene.clone();
        let mut cost = terms.cost;
        let strip_rules = action
            .stated_rules_for(Kind::Strip)
            .and_then(ActionRules::strip_rules);
        if let Some(rules) = strip_rules
            && !goal.unweaves
        {
            roll.strip(&mut scene.bearers[goal.bearer], rules)?;
            for bystander in self.bystanders(goal, &cell) {
                roll.strip(&mut scene.bearers[bystander], rules)?;
            }
            if outcome == Outcome::Botch {
                roll.apply_strip_botch(&mut scene.bearers[goal.bearer])?;
            }
        } else {
            let status = roll.unweave(&mut scene.bearers[goal.bearer], &cell);
            if status == UnweaveStatus::Succeeded {
                cost = cost + terms.sacrifice;
            }
        }
        roll.pay(cost, &mut records[approach.who]);
        Ok((scene, roll.consequences))
    }
}

/// Refuses an outcome that the dice cannot give.
fn check_possible(roll: &Roll, outcome: Outcome) -> Result<()> {
    let chances = roll.distribution();
    if chances
        .get(outcome.rank())
        .is_some_and(|&chance| chance != 0.0)
    {
        return Ok(());
    }
    let impossible = if outcome == Outcome::Botch {
        "botch".to_owned()
    } else {
        format!("come to {}", format_successes(outcome.successes()))
    };
    bad_input!(
        "This roll of {} cannot {impossible}. Enter what is left once any 1s have cancelled.",
        format_dice(roll.pool)
    )
}

/// A roll that is being applied, with what has come of it so far.
struct AppliedRoll<'a> {
    book: &'a Rulebook,
    approach: &'a RemovalApproach,
    roller: &'a Character,
    outcome: Outcome,
    consequences: Vec<RollConsequence>,
}

impl AppliedRoll<'_> {
    /// Removes or wears down each of a bearer's effects that the action can touch. A purge touches
    /// only the effect that it is aimed at.
    fn strip(&mut self, bearer: &mut Bearer, rules: &StripRules) -> Result<()> {
        let aimed_at = self.approach.aim.effect;
        let mut kept = Vec::new();
        for (index, mut effect) in std::mem::take(&mut bearer.effects).into_iter().enumerate() {
            let is_removable = aimed_at.is_none_or(|aimed_at| aimed_at == index)
                && rules.removes.peek().covers(effect.harmful, effect.mental);
            let strength = match effect.successes(self.book)? {
                Some(strength) if is_removable => strength,
                _ => {
                    kept.push(effect);
                    continue;
                }
            };
            let rule = self.book.strip.rule(rules, &mut Trace::disabled());
            let left = rule.strength_left(strength, self.outcome.successes());
            if left < strength {
                effect.strength = left.to_string();
                self.consequences.push(RollConsequence::ReducesEffect {
                    bearer: bearer.name.clone(),
                    effect: effect.name.clone(),
                    left,
                });
            }
            if left > 0 {
                kept.push(effect);
            }
        }
        bearer.effects = kept;
        Ok(())
    }

    /// Applies `strip.on-botch` to the bearer at whom a botched dispel was aimed.
    fn apply_strip_botch(&mut self, bearer: &mut Bearer) -> Result<()> {
        match self.book.strip.on_botch.peek() {
            StripBotch::Strengthen => self.strengthen_effects(bearer),
            // The scene does not count casts, so it leaves the end of an attempt to the players.
            StripBotch::Nothing | StripBotch::End => Ok(()),
        }
    }

    fn strengthen_effects(&mut self, bearer: &mut Bearer) -> Result<()> {
        let max_strength = *Input::Spell.range().end();
        for effect in &mut bearer.effects {
            let Some(strength) = effect.successes(self.book)? else {
                continue;
            };
            let strength = strength_after_botch(strength).min(max_strength);
            effect.strength = strength.to_string();
            self.consequences.push(RollConsequence::StrengthensEffect {
                effect: effect.name.clone(),
                strength,
            });
        }
        Ok(())
    }

    /// Adds the roll to an unweaving, which it may start or end. `cell` holds the roll's odds.
    fn unweave(&mut self, bearer: &mut Bearer, cell: &Cell) -> UnweaveStatus {
        let goal = &self.approach.aim;
        let effect_index = goal.effect.unwrap_or(0);
        let unweavings = &mut bearer.effects[effect_index].undoings;
        let mut unweaving = match goal.undoing {
            Some(index) => unweavings.remove(index),
            None => self.fresh_unweaving(),
        };

        let needed = cell.number(&Metric::Needed).unwrap_or(1.0).round() as u16;
        let willpower = cell.inputs[Input::Willpower].unwrap_or(0);
        let before = UnweaveState {
            rolls: unweaving.rolled as u8,
            progress: unweaving.done,
            ..UnweaveState::default()
        };
        let after = advance(
            before,
            self.outcome,
            needed,
            *self.book.unweave.on_botch.peek(),
        );
        let status = UnweaveStatus::of(after, needed, willpower);

        let consequence = match status {
            UnweaveStatus::Succeeded => RollConsequence::ReducesEffect {
                bearer: bearer.name.clone(),
                effect: bearer.effects.remove(effect_index).name,
                left: 0,
            },
            UnweaveStatus::Botched => RollConsequence::FailsUnweaving { is_botched: true },
            UnweaveStatus::OutOfRolls => RollConsequence::FailsUnweaving { is_botched: false },
            UnweaveStatus::UnderWay { rolls_left } => {
                unweaving.done = after.progress;
                unweaving.rolled = after.rolls.into();
                unweaving.failed = self.failed_rolls(cell);
                unweavings.push(unweaving);
                RollConsequence::AdvancesUnweaving {
                    done: after.progress,
                    needed,
                    rolls_left,
                }
            }
        };
        self.consequences.push(consequence);
        status
    }

    fn fresh_unweaving(&self) -> SceneUnweaving {
        SceneUnweaving {
            who: self.roller.name.clone(),
            action: self.approach.action.clone(),
            spend: self.approach.spend,
            done: 0,
            rolled: 0,
            failed: None,
        }
    }

    /// Counts an unweaving's failed rolls, this one included, if the rules make retries harder.
    /// Rules that count every roll as a retry go by the number of rolls, and ignore this.
    fn failed_rolls(&self, cell: &Cell) -> Option<u16> {
        if *self.book.retry.change.peek() <= 0 {
            return None;
        }
        let earlier = cell.inputs[Input::Failed].unwrap_or(0);
        Some(earlier + u16::from(RetryAfter::Failure.counts(self.outcome)))
    }

    /// Takes a cost from the roller's points in hand, for each resource that the roster counts.
    fn pay(&mut self, cost: Cost, record: &mut CharacterRecord) {
        for resource in cost.resources() {
            let points = cost.points(resource);
            if points == 0 {
                continue;
            }
            let in_hand = self.roller.points_in_hand(self.book).available(resource);
            let left = in_hand.map(|in_hand| in_hand.saturating_sub(points));
            if let Some(left) = left {
                set_points(record, self.roller, points_column(resource), left);
            }
            self.consequences.push(RollConsequence::Pays {
                who: self.roller.name.clone(),
                resource,
                points,
                left,
            });
        }
    }
}
