//! A rulebook's dice, with and without a specialty.

use super::key::Key;
use super::keys::Owner;
use super::scope::{Precedence, Scope};
use super::setting::Setting;
use super::trace::Trace;
use super::working::Rolled;
use crate::dice::{AboveMax, BotchRule, DiceRules, Roll, WillpowerRule};
use crate::error::Result;
use crate::tree::Node;

#[derive(Clone, Debug)]
pub struct DiceKeys {
    pub one_cancels: Setting<u8>,
    pub ten_counts: Setting<u8>,
    pub again: Setting<Option<u8>>,
    pub rerolled_ones_cancel: Setting<bool>,
    pub botch: Setting<BotchRule>,
    pub min_difficulty: Setting<u8>,
    pub max_difficulty: Setting<u8>,
    pub above_max: Setting<AboveMax>,
    pub willpower: Setting<WillpowerRule>,
}

impl DiceKeys {
    /// `plain` is given for a specialty, with the last layer that is not the user's.
    fn read(scope: &Scope, plain: Option<(&DiceKeys, usize)>) -> Result<DiceKeys> {
        // An inherited specialty never makes a 10 worth less. One that the user states is obeyed.
        let yields = |node: &Node, is_worse: &dyn Fn(&DiceKeys) -> bool| {
            plain.is_some_and(|(plain, shipped)| node.layer <= shipped && is_worse(plain))
        };
        let never = u8::MAX;
        let keys = DiceKeys {
            one_cancels: scope.get("one-cancels")?,
            ten_counts: scope.get_unless("ten-counts", |node, own: &u8| {
                yields(node, &|plain| own < plain.ten_counts.peek())
            })?,
            again: scope.get_unless("again", |node, own: &Option<u8>| {
                yields(node, &|plain| own.unwrap_or(never) > plain.again.peek().unwrap_or(never))
            })?,
            rerolled_ones_cancel: scope.get("rerolled-ones-cancel")?,
            botch: scope.get("botch")?,
            min_difficulty: scope.get("min-difficulty")?,
            max_difficulty: scope.get("max-difficulty")?,
            above_max: scope.get("above-max")?,
            willpower: scope.get("willpower")?,
        };
        let (min, max) = (keys.min_difficulty.peek(), keys.max_difficulty.peek());
        if min > max {
            let stated = ["max-difficulty", "min-difficulty"]
                .into_iter()
                .filter_map(|key| scope.node.get(key));
            return Err(stated.max_by_key(|node| node.layer).unwrap_or(scope.node).error(
                format_args!("min-difficulty ({min}) must not be above max-difficulty ({max})"),
            ));
        }
        Ok(keys)
    }

    pub fn keys(&self) -> [&Key; 9] {
        let DiceKeys {
            one_cancels,
            ten_counts,
            again,
            rerolled_ones_cancel,
            botch,
            min_difficulty,
            max_difficulty,
            above_max,
            willpower,
        } = self;
        [
            &one_cancels.key,
            &ten_counts.key,
            &again.key,
            &rerolled_ones_cancel.key,
            &botch.key,
            &min_difficulty.key,
            &max_difficulty.key,
            &above_max.key,
            &willpower.key,
        ]
    }

    /// A key is read only if this roll can meet it.
    pub fn roll(
        &self,
        Summed { pool, asked, has_point, added }: Summed,
        trace: &mut Trace,
    ) -> Rolled {
        let (one_cancels, again) = (*self.one_cancels.read(trace), *self.again.read(trace));
        let max_difficulty = *self.max_difficulty.read_if(trace, |&max| asked > max.into());
        let rules = DiceRules {
            one_cancels,
            ten_counts: *self.ten_counts.read(trace),
            again,
            rerolled_ones_cancel: again.is_none()
                || one_cancels == 0
                || *self.rerolled_ones_cancel.read(trace),
            botch: if has_point || added.is_some() {
                BotchRule::Never
            } else {
                *self.botch.read(trace)
            },
            min_difficulty: *self.min_difficulty.read_if(trace, |&min| asked <= min.into()),
            max_difficulty,
            above_max: if asked > max_difficulty.into() {
                *self.above_max.read(trace)
            } else {
                AboveMax::Clamp
            },
        };
        let point = has_point.then(|| *self.willpower.read(trace));
        let roll = rules.roll(1, asked);
        let lost = roll.scoring.shift.unsigned_abs() as u16;
        let roll = point.map_or(roll, |point| point.spent_on(roll));
        let roll = added
            .map_or(roll, |(successes, can_be_cancelled)| roll.plus(successes, can_be_cancelled));
        // The floor of one die comes last, after Willpower's dice too.
        let pool =
            (pool.min(MOST_DICE) + i32::from(point.map_or(0, WillpowerRule::dice))).max(1) as u16;
        Rolled { roll: Roll { pool, ..roll }, asked, lost }
    }
}

const MOST_DICE: i32 = 200;

/// A roll with every change summed, before the dice's rules bound it.
#[derive(Clone, Copy, Default)]
pub struct Summed {
    pub pool: i32,
    pub asked: i32,
    pub has_point: bool,
    /// Successes from modifiers, and whether 1s can cancel them.
    pub added: Option<(u16, bool)>,
}

/// What a modifier does to a roll.
#[derive(Clone, Debug)]
pub struct Adjustment {
    pub difficulty: Setting<i32>,
    pub dice: Setting<i32>,
}

impl Adjustment {
    pub fn read(scope: &Scope) -> Result<Adjustment> {
        Ok(Adjustment {
            difficulty: scope.get("difficulty-change")?,
            dice: scope.get("extra-dice")?,
        })
    }
}

#[derive(Clone, Debug)]
pub struct DiceSection {
    pub difficulty: Setting<u16>,
    pub extra_successes_cancel: Setting<bool>,
    pub plain: DiceKeys,
    pub specialty: DiceKeys,
    pub specialty_adjustment: Adjustment,
}

impl DiceSection {
    pub fn read(root: &Scope, shipped: usize) -> Result<DiceSection> {
        let dice = root.table("dice")?.of(Owner::named("Dice"));
        let (difficulty, plain) = (dice.get("difficulty")?, DiceKeys::read(&dice, None)?);
        let (table, owner) = (dice.table("specialty")?, Owner::named("Specialty"));
        let faces = table.clone().of(Owner { lead: "with a specialty, ", ..owner.clone() });
        let adjusts = table.of(Owner { who: "a roll".into(), what: "a specialty".into(), ..owner });
        Ok(DiceSection {
            difficulty,
            extra_successes_cancel: dice.get("extra-successes-cancel")?,
            specialty: DiceKeys::read(
                &faces.over(&dice, Precedence::Particular),
                Some((&plain, shipped)),
            )?,
            specialty_adjustment: Adjustment::read(&adjusts)?,
            plain,
        })
    }
}
