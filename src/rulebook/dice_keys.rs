//! The keys of the dice: a rulebook's, and what a specialty, an action or a modifier changes.

use super::key_in_force::Key;
use super::key_reader::{KeyPrecedence, KeyReader};
use super::keys::{DifficultyMeans, KeyOwner};
use super::traced_value::TracedValue;
use crate::dice::{AboveMax, BelowOneDie, BotchRule, RerollRule, RollTwice, WillpowerRule};
use crate::error::Result;
use crate::toml_tree::Node;

/// One table of dice keys. The catalogue in `keys/dice.rs` says what each key means.
#[derive(Clone, Debug)]
pub struct DiceKeys {
    pub difficulty: TracedValue<u16>,
    pub extra_successes_cancel: TracedValue<bool>,
    pub one_cancels: TracedValue<u8>,
    pub ten_counts: TracedValue<u8>,
    /// The lowest face that adds a die, if any does.
    pub again: TracedValue<Option<u8>>,
    pub rerolled_ones_cancel: TracedValue<bool>,
    pub botch: TracedValue<BotchRule>,
    pub min_difficulty: TracedValue<u8>,
    pub max_difficulty: TracedValue<u8>,
    pub above_max: TracedValue<AboveMax>,
    pub willpower: TracedValue<WillpowerRule>,
    /// Each entry has one face, and the successes that it is worth.
    pub worth: TracedValue<Vec<(Vec<u16>, i32)>>,
    pub pair_of_tens: TracedValue<u8>,
    pub tens_cancel_ones: TracedValue<bool>,
    pub reroll: TracedValue<RerollRule>,
    pub reroll_limit: TracedValue<Option<u8>>,
    pub roll_twice: TracedValue<RollTwice>,
    pub max_change: TracedValue<Option<i32>>,
    pub below_one_die: TracedValue<BelowOneDie>,
}

/// Whether the first value of `ten-counts` makes a 10 worth less than the second does.
pub(super) fn is_worse_ten(first: &u8, second: &u8) -> bool {
    first < second
}

/// Whether the first value of `again` adds a die on fewer faces than the second does.
pub(super) fn is_worse_again(first: &Option<u8>, second: &Option<u8>) -> bool {
    let never = u8::MAX;
    first.unwrap_or(never) > second.unwrap_or(never)
}

/// What the table of a specialty is read against.
#[derive(Clone, Copy)]
struct SpecialtyBase<'a> {
    plain: &'a DiceKeys,
    last_built_in_layer: usize,
}

impl DiceKeys {
    /// Reads one table. `specialty_base` is given only for `[dice.specialty]`.
    fn read(reader: &KeyReader, specialty_base: Option<SpecialtyBase>) -> Result<DiceKeys> {
        // A specialty from a built-in rulebook never makes a 10 worth less than the plain dice do.
        // One that the user states is obeyed.
        let plain_if_built_in = |node: &Node| {
            let base = specialty_base?;
            (node.layer <= base.last_built_in_layer).then_some(base.plain)
        };
        let keys = DiceKeys {
            // A specialty cannot state these two.
            difficulty: match specialty_base {
                Some(base) => base.plain.difficulty.clone(),
                None => reader.setting("difficulty")?,
            },
            extra_successes_cancel: match specialty_base {
                Some(base) => base.plain.extra_successes_cancel.clone(),
                None => reader.setting("extra-successes-cancel")?,
            },
            one_cancels: reader.setting("one-cancels")?,
            ten_counts: reader.setting_unless("ten-counts", |node, value| {
                plain_if_built_in(node)
                    .is_some_and(|plain| is_worse_ten(value, plain.ten_counts.peek()))
            })?,
            again: reader.setting_unless("again", |node, value| {
                plain_if_built_in(node)
                    .is_some_and(|plain| is_worse_again(value, plain.again.peek()))
            })?,
            rerolled_ones_cancel: reader.setting("rerolled-ones-cancel")?,
            botch: reader.setting("botch")?,
            min_difficulty: reader.setting("min-difficulty")?,
            max_difficulty: reader.setting("max-difficulty")?,
            above_max: reader.setting("above-max")?,
            willpower: reader.setting("willpower")?,
            worth: reader.setting("worth")?,
            pair_of_tens: reader.setting("pair-of-tens")?,
            tens_cancel_ones: reader.setting("tens-cancel-ones")?,
            reroll: reader.setting("reroll")?,
            reroll_limit: reader.setting("reroll-limit")?,
            roll_twice: reader.setting("roll-twice")?,
            max_change: reader.setting("max-change")?,
            below_one_die: reader.setting("below-one-die")?,
        };
        keys.check_bounds(reader.node)?;
        Ok(keys)
    }

    /// Rejects a lowest difficulty above the highest, and points at the one that was written last.
    fn check_bounds(&self, table: &Node) -> Result<()> {
        let min = self.min_difficulty.peek();
        let max = self.max_difficulty.peek();
        if min <= max {
            return Ok(());
        }
        let stated = ["max-difficulty", "min-difficulty"]
            .into_iter()
            .filter_map(|key| table.get(key));
        let latest = stated.max_by_key(|node| node.layer).unwrap_or(table);
        Err(latest.error(format_args!(
            "min-difficulty ({min}) must not be above max-difficulty ({max})"
        )))
    }

    /// Reads the `dice` table of the action or modifier that `parent` reads, if it has one.
    ///
    /// `general` reads the rulebook's `[dice]`, and `label` names the action or modifier.
    pub(super) fn read_override<'a>(
        parent: &KeyReader<'a>,
        general: &KeyReader<'a>,
        label: &str,
    ) -> Result<Option<DiceKeys>> {
        let table = parent.table("dice")?;
        if !table.exists() {
            return Ok(None);
        }
        let owner = KeyOwner {
            heading: format!("Dice for {label}"),
            prefix: format!("for {label}, "),
            ..KeyOwner::default()
        };
        let reader = table
            .with_owner(owner)
            .with_fallback(general, KeyPrecedence::MostSpecific);
        Ok(Some(DiceKeys::read(&reader, None)?))
    }

    /// Lists every key of the table.
    pub fn keys(&self) -> [&Key; 19] {
        // There is no `..`, so that the compiler finds a new key that is missed here.
        let DiceKeys {
            difficulty,
            extra_successes_cancel,
            one_cancels,
            ten_counts,
            again,
            rerolled_ones_cancel,
            botch,
            min_difficulty,
            max_difficulty,
            above_max,
            willpower,
            worth,
            pair_of_tens,
            tens_cancel_ones,
            reroll,
            reroll_limit,
            roll_twice,
            max_change,
            below_one_die,
        } = self;
        [
            &difficulty.key,
            &extra_successes_cancel.key,
            &one_cancels.key,
            &ten_counts.key,
            &again.key,
            &rerolled_ones_cancel.key,
            &botch.key,
            &min_difficulty.key,
            &max_difficulty.key,
            &above_max.key,
            &willpower.key,
            &worth.key,
            &pair_of_tens.key,
            &tens_cancel_ones.key,
            &reroll.key,
            &reroll_limit.key,
            &roll_twice.key,
            &max_change.key,
            &below_one_die.key,
        ]
    }
}

/// What a modifier or a specialty adds to a roll's difficulty and to its pool.
#[derive(Clone, Debug)]
pub struct RollAdjustment {
    pub difficulty: TracedValue<i32>,
    pub dice: TracedValue<i32>,
}

impl RollAdjustment {
    pub(super) fn read(reader: &KeyReader) -> Result<RollAdjustment> {
        Ok(RollAdjustment {
            difficulty: reader.setting("difficulty-change")?,
            dice: reader.setting("extra-dice")?,
        })
    }
}

/// A rulebook's `[dice]` table, with `[dice.specialty]`.
#[derive(Clone, Debug)]
pub struct DiceSection {
    pub plain: DiceKeys,
    pub specialty: DiceKeys,
    pub specialty_adjustment: RollAdjustment,
    pub difficulty_means: TracedValue<DifficultyMeans>,
}

impl DiceSection {
    /// Opens `[dice]`, which every other table of dice keys falls back on.
    pub(super) fn reader<'a>(root: &KeyReader<'a>) -> Result<KeyReader<'a>> {
        Ok(root.table("dice")?.with_owner(KeyOwner::named("Dice")))
    }

    pub(super) fn read(root: &KeyReader, last_built_in_layer: usize) -> Result<DiceSection> {
        let dice = DiceSection::reader(root)?;
        let plain = DiceKeys::read(&dice, None)?;

        // The two sorts of key in a specialty's table are worded differently.
        let specialty_table = dice.table("specialty")?;
        let keys_reader = specialty_table
            .clone()
            .with_owner(KeyOwner {
                prefix: "with a specialty, ".into(),
                ..KeyOwner::named("Specialty")
            })
            .with_fallback(&dice, KeyPrecedence::MostSpecific);
        let adjustment_reader = specialty_table.with_owner(KeyOwner {
            subject: "a roll".into(),
            topic: "a specialty".into(),
            ..KeyOwner::named("Specialty")
        });

        let base = SpecialtyBase {
            plain: &plain,
            last_built_in_layer,
        };
        Ok(DiceSection {
            specialty: DiceKeys::read(&keys_reader, Some(base))?,
            specialty_adjustment: RollAdjustment::read(&adjustment_reader)?,
            difficulty_means: dice.setting("difficulty-means")?,
            plain,
        })
    }
}
