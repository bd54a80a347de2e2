//! Reminders of the rules for countering spells, removing effects and suppressing items.

use crate::mechanic::strip::StripBotch;
use crate::mechanic::{Cancelling, CounterBotch, Strength, SuccessSharing};
use crate::question::{Item, Kind};
use crate::report::sheet::{Reminder, format_short_list, join_sentences, read_sentence, verb_for};
use crate::rulebook::keys::UnrolledRule;
use crate::rulebook::{ActionRules, CounterTiming, Rulebook, Trace};
use crate::text::phrase::{capitalised, format_count, format_list, format_successes};

/// Recalls how many successes it takes to stop a spell, and a power that is not rolled.
pub fn stopping_reminders(book: &Rulebook, trace: &mut Trace) -> Vec<Reminder> {
    let rule = match book.counter.cancels.read(trace) {
        Cancelling::OneForOne => {
            "Score as many successes as it did. If you fall short, each of yours cancels one."
        }
        Cancelling::AllOrNothing => "Score as many successes as it did. Fewer do nothing.",
        Cancelling::MustExceed => "Score more successes than it did. A tie or less does nothing.",
    };
    let mut reminders = vec![Reminder::new("To stop a spell", rule)];
    if !book.powers.is_empty() {
        let rule = describe_stopping_unrolled(book, trace);
        reminders.push(Reminder::new("To stop a power with no roll", rule));
    }
    if book.counter.reflect_margin.peek().is_some() {
        let rule = read_sentence(&book.counter.reflect_margin, trace);
        reminders.push(Reminder::new("Reflecting", join_sentences([rule])));
    }
    if *book.counter.on_botch.peek() != CounterBotch::Nothing {
        let rule = read_sentence(&book.counter.on_botch, trace);
        reminders.push(Reminder::new("Botched counters", join_sentences([rule])));
    }
    reminders
}

/// Recalls that points are spent after the roll, if they are.
pub fn late_spend_reminder(book: &Rulebook, trace: &mut Trace) -> Option<Reminder> {
    if !book.spend.comes_after_roll() {
        return None;
    }
    let rules = [
        read_sentence(&book.spend.when, trace),
        read_sentence(&book.spend.adds_successes, trace),
    ];
    Some(Reminder::new("Spending", join_sentences(rules)))
}

/// Recalls how several effects share a dispel's successes, for each action that has a way of its
/// own and for the rest. It gives `None` if every effect always meets the whole roll.
pub fn sharing_reminder(book: &Rulebook, trace: &mut Trace) -> Option<Reminder> {
    let general = *book.strip.sharing.peek();
    let mut rules = Vec::new();
    if general != SuccessSharing::Each {
        rules.push(read_sentence(&book.strip.sharing, trace));
    }
    let all_rules = book.actions.iter().flat_map(|action| &action.rules);
    for strip in all_rules.filter_map(ActionRules::strip_rules) {
        if strip.sharing.peek().is_some_and(|own| own != general) {
            rules.push(read_sentence(&strip.sharing, trace));
        }
    }
    (!rules.is_empty()).then(|| Reminder::new("Several effects", join_sentences(rules)))
}

fn describe_stopping_unrolled(book: &Rulebook, trace: &mut Trace) -> String {
    let mut rule = "Each success takes a dot off its user, and it stops when they have fewer dots \
                    than its level."
        .to_owned();
    let scaling: Vec<&String> = book
        .powers
        .all()
        .filter(|power| *power.scales.peek())
        .map(|power| &power.name)
        .collect();
    if !scaling.is_empty() {
        let verb = if scaling.len() == 1 { "stops" } else { "stop" };
        let names = format_short_list(scaling, "and");
        rule += &format!(" But {names} {verb} only at 0 dots.");
    }
    if *book.counter.unrolled.read(trace) == UnrolledRule::AllOrNothing {
        rule += " If you fall short, they lose no dots.";
    }
    rule
}

/// Says when a counter can be made, in words that can follow "to counter,".
pub fn explain_timing(timing: CounterTiming) -> &'static str {
    match timing {
        CounterTiming::BeforeTheCaster => {
            "cast it before the caster rolls. Each success adds 1 to their difficulty. Against a \
             power with no roll, it is the GM's call"
        }
        CounterTiming::Unannounced => "you can abort to it, with no need to declare it first",
        CounterTiming::DeclaredEarly => {
            "declare it first. It can then catch a spell from earlier in the round"
        }
        CounterTiming::Held => "declare it, and hold your action until the spell comes",
    }
}

/// Names a kind of power: "Sphere", or "blood magic".
pub fn name_power_kind(kind: &str) -> String {
    if kind.contains(['-', ' ']) {
        kind.replace('-', " ")
    } else {
        capitalised(kind)
    }
}

/// Recalls the difficulty at which the caster of a countered spell rolls.
pub fn caster_reminder(book: &Rulebook, trace: &mut Trace) -> Option<Reminder> {
    let by_kind = book.counter.caster_level_plus.read(trace);
    if by_kind.is_empty() {
        return None;
    }
    let mut phrases = Vec::new();
    for same_number in by_kind.chunk_by(|(_, first), (_, second)| first == second) {
        let kinds = same_number.iter().map(|(kind, _)| name_power_kind(kind));
        let kinds = format_short_list(kinds, "or");
        phrases.push(format!("level + {} for any {kinds}", same_number[0].1));
    }
    let otherwise = book.difficulty_or_base(&book.counter.caster_difficulty, trace);
    let rule = format!("{}, and otherwise {otherwise}", phrases.join(", "));
    Some(Reminder::new("Caster's difficulty", join_sentences([rule])))
}

/// Describes the roll to notice a spell: "1 success on Awareness at difficulty 6".
pub fn describe_awareness_roll(book: &Rulebook, trace: &mut Trace) -> String {
    // The difficulty and the successes needed are the same for any pool.
    let check = book.awareness_check(1, trace);
    let needed = format_successes(check.needs);
    let difficulty = check.roll.difficulty();
    format!("{needed} on Awareness at difficulty {difficulty}")
}

/// Recalls how many successes it takes to remove each sort of standing effect.
pub fn stripping_reminder(book: &Rulebook, trace: &mut Trace) -> Reminder {
    let stored = book.strip.successes_to_strip(Strength::Stored, trace);
    let area = book.strip.successes_to_strip(Strength::Area, trace);
    let mut rules = vec![
        "score as many successes as it was cast with".to_owned(),
        format!("magic from a wand, potion or scroll takes {stored}"),
        format!("an area or multi-target spell takes {area}, to free one target"),
    ];
    if *book.strip.on_botch.peek() != StripBotch::Nothing {
        rules.push(read_sentence(&book.strip.on_botch, trace));
    }
    let name = format!("To {} an effect", verb_for(book, Kind::Strip));
    Reminder::new(name, join_sentences(rules))
}

/// Recalls how long a turn of suppression is, and which items are immune.
pub fn suppressing_reminder(book: &Rulebook, trace: &mut Trace) -> Reminder {
    let seconds = *book.suppress.seconds_per_turn.read(trace);
    let seconds = format_count(seconds, "second", "seconds");
    let mut rules = vec![format!("your successes buy turns of {seconds}, rounded up")];
    let immune = book.suppress.immune.read(trace);
    if !immune.is_empty() {
        let items = immune.iter().map(|item| match item {
            Item::Permanent => "permanent items",
            Item::Charged => "charged items (wands)",
            Item::SingleUse => "single-use items (potions and scrolls)",
        });
        rules.push(format!("{} are immune", format_list(items, "and")));
    }
    let name = format!("To {} an item", verb_for(book, Kind::Suppress));
    Reminder::new(name, join_sentences(rules))
}
