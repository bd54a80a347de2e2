//! Reminders of how the dice are rolled and counted.

use crate::dice::{AboveMax, BotchRule};
use crate::mechanic::Cost;
use crate::mechanic::team::TeamStyle;
use crate::report::sheet::{Reminder, join_sentences, read_sentence};
use crate::rulebook::keys::KeyOwner;
use crate::rulebook::{Action, DiceKeys, DiceLayers, RollAdjustment, RollTotals, Rulebook, Trace};
use crate::text::phrase::format_dice;

/// Recalls the plain dice and specialties.
pub fn dice_reminders(book: &Rulebook, trace: &mut Trace) -> Vec<Reminder> {
    let mut reminders = vec![Reminder::new(
        "Dice",
        join_sentences(describe_plain_dice(book, trace)),
    )];
    let specialty = describe_specialty(book, trace);
    if !specialty.is_empty() {
        reminders.push(Reminder::new("Specialty", join_sentences(specialty)));
    }
    reminders
}

/// Recalls the rules for helpers and for several rolls, where they are not the usual ones.
pub fn several_roll_reminders(book: &Rulebook, trace: &mut Trace) -> Vec<Reminder> {
    let mut reminders = Vec::new();
    if *book.teamwork.style.peek() != TeamStyle::AddSuccesses {
        let rule = read_sentence(&book.teamwork.style, trace);
        reminders.push(Reminder::new("Helpers", join_sentences([rule])));
    }
    reminders.extend(retry_reminder(book, trace));
    let is_dice_with_botches =
        book.actions.is_empty() && *book.dice.plain.botch.peek() != BotchRule::Never;
    if is_dice_with_botches || book.is_house_rule(&book.extended_botch.key) {
        let rule = book.extended_botch.key.sentence();
        reminders.push(Reminder::new("Extended rolls", join_sentences([rule])));
    }
    reminders
}

pub fn retry_reminder(book: &Rulebook, trace: &mut Trace) -> Option<Reminder> {
    book.retry.rule(trace)?;
    let rules = [
        book.retry.change.key.sentence(),
        book.retry.after.key.sentence(),
    ];
    Some(Reminder::new("Retries", join_sentences(rules)))
}

fn describe_plain_dice(book: &Rulebook, trace: &mut Trace) -> Vec<String> {
    // Every key is named here, with no `..`, so that the compiler asks what to say of a new one.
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
    } = &book.dice.plain;

    let mut rules = vec![read_sentence(one_cancels, trace)];
    if *ten_counts.read(trace) > 1 {
        rules.push(ten_counts.key.sentence());
    }
    if again.read(trace).is_some() {
        rules.push(again.key.sentence());
        let has_negative_face = worth.peek().iter().any(|(_, successes)| *successes < 0);
        if *one_cancels.peek() > 0 || has_negative_face {
            rules.push(read_sentence(rerolled_ones_cancel, trace));
        }
    }
    if *extra_successes_cancel.peek() {
        rules.push(extra_successes_cancel.key.sentence());
    }
    // These are stated only where the rulebook departs from their defaults.
    let rare_keys = [
        &worth.key,
        &pair_of_tens.key,
        &tens_cancel_ones.key,
        &reroll.key,
        &reroll_limit.key,
        &roll_twice.key,
        &max_change.key,
        &below_one_die.key,
    ];
    for key in rare_keys {
        if key.value != key.spec.default_value() {
            rules.push(key.sentence());
        }
    }
    rules.push(read_sentence(botch, trace));

    if book.difficulty_means_successes() {
        rules.push(read_sentence(&book.dice.difficulty_means, trace));
    }
    if hits_on_fixed_face(book) {
        rules.push(format!("a die hits on {} or more", difficulty.read(trace)));
    } else {
        let min = min_difficulty.read(trace);
        let max = max_difficulty.read(trace);
        rules.push(format!("difficulty runs from {min} to {max}"));
    }
    if *above_max.peek() == AboveMax::Threshold {
        rules.push(read_sentence(above_max, trace));
    }
    rules.push(read_sentence(willpower, trace));
    rules
}

/// Whether the face that a die must show is the same on every roll of the game.
pub fn hits_on_fixed_face(book: &Rulebook) -> bool {
    book.difficulty_means_successes()
        || (book.actions.is_empty() && book.report_examples.has_fixed_difficulty)
}

fn describe_specialty(book: &Rulebook, trace: &mut Trace) -> Vec<String> {
    // Resolving any roll with a specialty records in the trace the keys that such rolls read.
    let any_roll = RollTotals {
        pool: 1,
        base_difficulty: 6,
        ..RollTotals::default()
    };
    DiceLayers::new(book, None, true, Vec::new()).roll(any_roll, trace);

    let mut rules = describe_differences(&book.dice.specialty, &book.dice.plain);
    rules.extend(describe_adjustment(
        &book.dice.specialty_adjustment,
        Cost::default(),
        trace,
    ));
    rules
}

/// Says how an action's dice differ from the plain ones, if they do.
pub fn describe_own_dice(book: &Rulebook, action: &Action) -> Option<String> {
    let differences = describe_differences(action.dice.as_ref()?, &book.dice.plain);
    (!differences.is_empty()).then(|| join_sentences(differences))
}

/// Gives the rules in which some dice differ from the plain ones.
pub(super) fn describe_differences(dice: &DiceKeys, plain: &DiceKeys) -> Vec<String> {
    let mut rules = Vec::new();
    for (key, plain_key) in dice.keys().into_iter().zip(plain.keys()) {
        if key.value != plain_key.value
            && let Some(rule) = key.spec.sentence(&KeyOwner::default(), &key.value)
        {
            rules.push(rule);
        }
    }
    rules
}

/// Gives a phrase for each of the difficulty, the pool and the cost that an adjustment changes.
pub(super) fn describe_adjustment(
    adjustment: &RollAdjustment,
    cost: Cost,
    trace: &mut Trace,
) -> Vec<String> {
    let mut phrases = Vec::new();
    let difficulty_change = *adjustment.difficulty.read(trace);
    if difficulty_change != 0 {
        phrases.push(format!("{difficulty_change:+} difficulty"));
    }
    let extra_dice = *adjustment.dice.read(trace);
    if extra_dice != 0 {
        let sign = if extra_dice < 0 { '-' } else { '+' };
        phrases.push(format!("{sign}{}", format_dice(extra_dice.unsigned_abs())));
    }
    if cost.total() > 0 {
        phrases.push(format!("costs {cost}"));
    }
    phrases
}
