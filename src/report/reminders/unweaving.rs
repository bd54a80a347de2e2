//! Reminders of what an unweaving needs, and of the rolls, time and points that it takes.

use crate::dice::BotchRule;
use crate::mechanic::unweave::UnweaveBotch;
use crate::question::Kind;
use crate::report::example_questions::can_spend;
use crate::report::sheet::{Reminder, format_short_list, join_sentences, verb_for};
use crate::rulebook::keys::SpendPer;
use crate::rulebook::{Rulebook, Trace};
use crate::text::phrase::format_count;

pub fn unweaving_reminders(book: &Rulebook, trace: &mut Trace) -> Vec<Reminder> {
    let verb = verb_for(book, Kind::Unweave);
    let rule = join_sentences([describe_need(book, trace), describe_rolls(book, trace)]);
    let mut reminders = vec![
        Reminder::new(format!("To {verb}"), rule),
        Reminder::new("Each roll takes", describe_time_bands(book, trace) + "."),
    ];
    let costs = describe_costs(book, trace);
    if !costs.is_empty() {
        reminders.push(Reminder::new(
            format!("Paying to {verb}"),
            join_sentences(costs),
        ));
    }
    reminders
}

fn describe_need(book: &Rulebook, trace: &mut Trace) -> String {
    let for_level = match *book.unweave.levels_per_success.read(trace) {
        0 => String::new(),
        1 => ", plus its level".into(),
        2 => ", plus half its level, rounded down".into(),
        levels => format!(", plus 1 for every {levels} full levels"),
    };
    format!(
        "you need the successes that it scored (or, with no roll, that would stop it){for_level}"
    )
}

fn describe_rolls(book: &Rulebook, trace: &mut Trace) -> String {
    let rolls = "add up as many rolls as your Willpower";
    let mut all_dice = book.all_dice();
    if all_dice.all(|dice| *dice.botch.peek() == BotchRule::Never) {
        return rolls.into();
    }
    let botch = match book.unweave.on_botch.read(trace) {
        UnweaveBotch::End => "ends the attempt",
        UnweaveBotch::Reset => "loses your successes so far, but you roll on",
        UnweaveBotch::Ignore => "is only a failed roll",
    };
    format!("{rolls}. A botch {botch}")
}

fn describe_costs(book: &Rulebook, trace: &mut Trace) -> Vec<String> {
    let mut costs = Vec::new();
    let mut actions = book.actions_for(Kind::Unweave);
    let is_paid_first = !book.spend.comes_after_roll();
    if is_paid_first && actions.any(|action| can_spend(book, action, Kind::Unweave)) {
        let rule = match book.unweave.spend_per.read(trace) {
            SpendPer::Roll => "points that you spend help only one roll",
            SpendPer::Attempt => "points that you spend are paid once, and help every roll",
        };
        costs.push(rule.into());
    }
    let sacrifice = *book.unweave.sacrifice_per_point.read(trace);
    if sacrifice > 0 {
        let points = format_count(sacrifice, "point", "points");
        costs.push(format!(
            "finishing costs {points} for each point imbued in the effect"
        ));
    }
    costs
}

/// Says how long each roll takes, by the successes needed. The last band has no upper end.
fn describe_time_bands(book: &Rulebook, trace: &mut Trace) -> String {
    let bands = &book.unweave.bands;
    let mut phrases = Vec::new();
    for (index, band) in bands.iter().enumerate() {
        let unit = band.unit.read(trace);
        let duration = unit.format_duration(*band.takes.read(trace));
        let is_last = index + 1 == bands.len();
        phrases.push(match *band.up_to.read(trace) {
            Some(up_to) if !is_last && index == 0 => {
                let successes = format_count(up_to, "success", "successes");
                format!("{duration} if you need up to {successes}")
            }
            Some(up_to) if !is_last => format!("{duration} for up to {up_to}"),
            _ if index == 0 => duration,
            _ => format!("{duration} for more"),
        });
    }
    format_short_list(phrases, "and")
}
