//! The rules of the dice for one roll: the rulebook's, overridden in turn by those of the action,
//! a specialty and each modifier.

use super::book::Rulebook;
use super::dice_keys::{DiceKeys, is_worse_again, is_worse_ten};
use super::explanation::ResolvedRoll;
use super::trace::Trace;
use super::traced_value::TracedValue;
use crate::dice::{AboveMax, BelowOneDie, BotchRule, DiceRules, RerollRule, Roll, WillpowerRule};

/// The largest pool that is rolled, apart from the dice that a Willpower point adds.
pub const MAX_DICE: i32 = 200;

/// A roll with every change summed, before the rules of the dice put bounds on it.
#[derive(Clone, Copy, Default)]
pub struct RollTotals {
    pub pool: i32,
    pub base_difficulty: i32,
    pub difficulty_change: i32,
    pub has_willpower_point: bool,
    /// The successes that modifiers and the spend add.
    pub added_successes: u16,
}

/// The tables of dice keys that apply to one roll. For each key, the last that states it wins.
#[derive(Clone)]
pub struct DiceLayers<'a> {
    book: &'a Rulebook,
    action: Option<&'a DiceKeys>,
    has_specialty: bool,
    /// These are in the order in which the question gave the modifiers.
    modifiers: Vec<&'a DiceKeys>,
}

impl<'a> DiceLayers<'a> {
    pub fn new(
        book: &'a Rulebook,
        action: Option<&'a DiceKeys>,
        has_specialty: bool,
        modifiers: Vec<&'a DiceKeys>,
    ) -> DiceLayers<'a> {
        DiceLayers {
            book,
            action,
            has_specialty,
            modifiers,
        }
    }

    /// The rulebook's own dice, with no action, specialty or modifier.
    pub fn plain(book: &'a Rulebook) -> DiceLayers<'a> {
        DiceLayers::new(book, None, false, Vec::new())
    }

    /// The tables that lie over the rulebook's own, the lowest first.
    fn layers(&self) -> impl DoubleEndedIterator<Item = &'a DiceKeys> {
        let specialty = self.has_specialty.then_some(&self.book.dice.specialty);
        let modifiers = self.modifiers.iter().copied();
        self.action.into_iter().chain(specialty).chain(modifiers)
    }

    /// Finds the setting in force for the key that `field` selects.
    pub fn setting<T>(&self, field: fn(&DiceKeys) -> &TracedValue<T>) -> &'a TracedValue<T> {
        for layer in self.layers().rev() {
            let setting = field(layer);
            if setting.key.overrides_general_table() {
                return setting;
            }
        }
        if self.has_specialty {
            field(&self.book.dice.specialty)
        } else {
            field(&self.book.dice.plain)
        }
    }

    /// As [`DiceLayers::setting`], for a key about 10s. A specialty that comes from a built-in
    /// rulebook gives way to an action whose 10s are better.
    fn setting_for_tens<T>(
        &self,
        field: fn(&DiceKeys) -> &TracedValue<T>,
        is_worse: fn(&T, &T) -> bool,
    ) -> &'a TracedValue<T> {
        let topmost = self.setting(field);
        let is_from_specialty = std::ptr::eq(topmost, field(&self.book.dice.specialty));
        if is_from_specialty
            && let Some(layer) = topmost.key.stated_layer()
            && layer <= self.book.origin.last_built_in_layer
            && let Some(of_action) = self.action.map(field)
            && of_action.key.overrides_general_table()
            && is_worse(topmost.peek(), of_action.peek())
        {
            return of_action;
        }
        topmost
    }

    /// Gives what each face from 2 to 9 is worth. Each layer changes only the faces that it names.
    fn face_values(&self, trace: &mut Trace) -> [i8; 8] {
        let mut values = [1; 8];
        set_face_values(&mut values, self.book.dice.plain.worth.read(trace));
        for layer in self.layers() {
            // A layer that names no face could be changed to name one, so it is read all the same.
            let names_faces = layer.worth.key.overrides_general_table();
            let faces = layer.worth.read_if(trace, |_| names_faces);
            if names_faces {
                set_face_values(&mut values, faces);
            }
        }
        values
    }

    /// Whether a pool of less than one die rolls a chance die.
    pub fn has_chance_die(&self, trace: &mut Trace) -> bool {
        *self.setting(|keys| &keys.below_one_die).read(trace) == BelowOneDie::ChanceDie
    }

    /// Gathers the rules for a roll whose difficulty, before any bound, is `difficulty`.
    ///
    /// A key is read only if it can affect this roll, so that the answer cites no other.
    fn dice_rules(&self, difficulty: i32, may_botch: bool, trace: &mut Trace) -> DiceRules {
        let again = self.setting_for_tens(|keys| &keys.again, is_worse_again);
        let again = *again.read(trace);
        let worth = self.face_values(trace);
        let reroll = *self.setting(|keys| &keys.reroll).read(trace);
        let mut reroll_limit = None;
        if reroll != RerollRule::Never {
            reroll_limit = *self.setting(|keys| &keys.reroll_limit).read(trace);
        }

        let other_faces_cancel = worth.iter().any(|&value| value < 0);
        let ones_can_remain =
            reroll != RerollRule::OnesUntilGone || reroll_limit.is_some() || again.is_some();
        let one_cancels = *self
            .setting(|keys| &keys.one_cancels)
            .read_if(trace, |_| ones_can_remain);
        let max_difficulty = *self
            .setting(|keys| &keys.max_difficulty)
            .read_if(trace, |&max| difficulty > max.into());
        let min_difficulty = *self
            .setting(|keys| &keys.min_difficulty)
            .read_if(trace, |&min| difficulty <= min.into());
        let ten_counts = self.setting_for_tens(|keys| &keys.ten_counts, is_worse_ten);
        let ten_counts = *ten_counts.read(trace);

        let mut rerolled_ones_cancel = true;
        if again.is_some() && (one_cancels > 0 || other_faces_cancel) {
            rerolled_ones_cancel = *self.setting(|keys| &keys.rerolled_ones_cancel).read(trace);
        }
        let pair_of_tens = *self.setting(|keys| &keys.pair_of_tens).read(trace);
        let mut tens_cancel_ones = false;
        if one_cancels > 0 {
            let setting = self.setting(|keys| &keys.tens_cancel_ones);
            tens_cancel_ones = *setting.read_if(trace, |_| ones_can_remain);
        }
        let mut botch = BotchRule::Never;
        if may_botch {
            let setting = self.setting(|keys| &keys.botch);
            botch = *setting.read_if(trace, |_| ones_can_remain || other_faces_cancel);
        }
        let mut above_max = AboveMax::Clamp;
        if difficulty > max_difficulty.into() {
            above_max = *self.setting(|keys| &keys.above_max).read(trace);
        }

        DiceRules {
            one_cancels,
            ten_counts,
            worth,
            again,
            rerolled_ones_cancel,
            pair_of_tens,
            tens_cancel_ones,
            reroll,
            reroll_limit,
            botch,
            // The bounds of two layers may cross, and then the maximum holds.
            min_difficulty: min_difficulty.min(max_difficulty),
            max_difficulty,
            above_max,
            roll_twice: *self.setting(|keys| &keys.roll_twice).read(trace),
        }
    }

    /// Cuts a change in difficulty down to the most that the rules allow either way.
    fn allowed_change(&self, change: i32, trace: &mut Trace) -> i32 {
        let max_change = self
            .setting(|keys| &keys.max_change)
            .read_if(trace, |max| max.is_some_and(|max| change.abs() > max));
        match *max_change {
            Some(max) => change.clamp(-max, max),
            None => change,
        }
    }

    /// Applies the rules of the dice to `totals`, and gives the roll that is made.
    pub fn roll(&self, totals: RollTotals, trace: &mut Trace) -> ResolvedRoll {
        let is_fixed_target = self.book.difficulty_means_successes();
        let mut willpower = None;
        if totals.has_willpower_point {
            willpower = Some(*self.setting(|keys| &keys.willpower).read(trace));
        }
        // The floor of one die comes last, after Willpower's dice too.
        let willpower_dice = willpower.map_or(0, WillpowerRule::extra_dice);
        let pool = totals.pool.min(MAX_DICE) + i32::from(willpower_dice);
        if pool < 1 && self.has_chance_die(trace) {
            let roll = Roll::chance_die();
            return ResolvedRoll {
                roll,
                unbounded_difficulty: roll.difficulty().into(),
                excess_change: 0,
                successes_lost: 0,
                is_chance_die: true,
                is_fixed_target,
            };
        }

        let allowed_change = self.allowed_change(totals.difficulty_change, trace);
        let difficulty = totals.base_difficulty + allowed_change;
        let may_botch = totals.added_successes == 0
            && willpower.is_none_or(|rule| rule == WillpowerRule::Reroll);
        let rules = self.dice_rules(difficulty, may_botch, trace);
        let mut roll = rules.roll(1, difficulty);
        let successes_lost = roll.scoring.net_adjustment.unsigned_abs() as u16;
        if let Some(willpower) = willpower {
            roll = willpower.spent_on(roll);
        }
        if totals.added_successes > 0 {
            let setting = self.setting(|keys| &keys.extra_successes_cancel);
            roll = roll.with_automatic_successes(totals.added_successes, *setting.read(trace));
        }
        roll.pool = pool.max(1) as u16;
        ResolvedRoll {
            roll,
            unbounded_difficulty: difficulty,
            excess_change: totals.difficulty_change - allowed_change,
            successes_lost,
            is_chance_die: false,
            is_fixed_target,
        }
    }
}

/// Writes the entries of a `worth` table into `values`, which starts at the face 2.
fn set_face_values(values: &mut [i8; 8], table: &[(Vec<u16>, i32)]) {
    for (faces, worth) in table {
        values[usize::from(faces[0] - 2)] = *worth as i8;
    }
}
