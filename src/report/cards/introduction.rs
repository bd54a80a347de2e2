//! The first lines of a card: what the character has to spend, or why they can do nothing.

use indexmap::{IndexMap, IndexSet};

use super::lines::describe_lack;
use super::panel::ActionPanel;
use crate::mechanic::Resource;
use crate::party::{Character, CharacterSheet};
use crate::report::sheet::{Reminder, SheetBlock, format_short_list, verb_for};
use crate::rulebook::{ColumnRole, Rulebook, Trace};
use crate::text::keyword_enum::Word;
use crate::text::phrase::{excerpt, format_dice, format_list, format_ordinal};

/// Says what the character has to spend, and what of that the odds rest on.
pub fn describe_means(sheet: &CharacterSheet, panels: &[ActionPanel], trace: &mut Trace) -> String {
    let character = sheet.character;
    let mut sentences = Vec::new();
    let points = describe_points_in_hand(character, sheet.book);
    if !points.is_empty() {
        sentences.push(format!("You have {points}."));
    }
    sentences.extend(describe_generation_limit(sheet, panels, trace));
    if let Some(wounds @ 1..) = character.number(ColumnRole::Wounds.word()) {
        let dice = format_dice(wounds);
        sentences.push(format!("Your wounds cost {dice}, which is counted below."));
    }

    let unknown = panels.iter().flat_map(|panel| &panel.unknown_resources);
    let unknown: IndexSet<&Resource> = unknown.collect();
    if !unknown.is_empty() {
        let resources = format_list(unknown, "or");
        sentences.push(format!(
            "Your sheet doesn't give your {resources}, so the odds assume that you have enough."
        ));
    }
    let unaffordable = panels.iter().filter(|panel| panel.is_unaffordable);
    let labels: Vec<&String> = unaffordable.map(|panel| &panel.label).collect();
    if !labels.is_empty() {
        let what = if labels.len() == panels.len() {
            "anything on this card".into()
        } else {
            format_short_list(labels, "or")
        };
        sentences.push(format!(
            "You cannot pay for {what} now: the odds are for when you can."
        ));
    }
    sentences.push("Chances are in %, and 3+ means 3 or more successes.".into());
    sentences.join(" ")
}

/// Lists the resources that the roster gives a number for: "3 mana and 8 vitae".
fn describe_points_in_hand(character: &Character, book: &Rulebook) -> String {
    let budget = character.points_in_hand(book);
    let mut amounts = Vec::new();
    for resource in book.resources.iter() {
        if let Some(points) = budget.available(resource) {
            amounts.push(format!("{points} {resource}"));
        }
    }
    format_list(amounts, "and")
}

/// Gives the most that can be spent in a turn, if the panels draw on what generation limits.
fn describe_generation_limit(
    sheet: &CharacterSheet,
    panels: &[ActionPanel],
    trace: &mut Trace,
) -> Option<String> {
    let section = sheet.book.generation.as_ref()?;
    let resource = *section.resource.peek();
    let uses = panels.iter().flat_map(|panel| &panel.odds);
    let mut costs = uses.flat_map(|odds| odds.rows()).map(|row| row.costs[0]);
    if !costs.any(|cost| cost.resources().any(|paid| paid == resource)) {
        return None;
    }
    let Some(generation) = sheet.character.number("generation") else {
        return Some(format!(
            "Your sheet gives no generation, so the tables put no limit on {resource} a turn."
        ));
    };
    let limit = section.limit(generation, true, trace).ok()?;
    let generation = format_ordinal(generation);
    let mut uses = panels.iter().flat_map(|panel| &panel.odds);
    let has_slow_rolls = uses.any(|odds| odds.is_unweaving());
    let exception = if has_slow_rolls && !*section.binds_slow_rolls.read(trace) {
        ", or more on a roll that takes minutes or hours"
    } else {
        ""
    };
    Some(format!(
        "At {generation} generation, you can spend {limit} {resource} a turn{exception}."
    ))
}

/// Says what a character with no odds cannot do, and what each action that they lack would take.
///
/// `games` names the rules that were looked in.
pub fn explain_having_no_odds(
    sheet: &CharacterSheet,
    panels: &[ActionPanel],
    games: &str,
) -> [SheetBlock; 2] {
    let book = sheet.book;
    let splat = excerpt(&sheet.character.splat);
    let verbs = describe_questions(book);
    let is_sure_of_nothing = panels.iter().all(|panel| panel.description.is_empty());
    let text = if book.actions.is_empty() {
        "This game has only dice, and no rules for magic. Your odds are on the GM screen.".into()
    } else if !sheet.character.is_playable_under(book) && panels.is_empty() {
        format!(
            "There are no rules for {splat} characters in {games}, so what you can do against magic is the GM's call."
        )
    } else if panels.is_empty() {
        format!("Nothing on your sheet lets you {verbs}.")
    } else if is_sure_of_nothing {
        format!("Nothing on your sheet lets you {verbs}, unless the GM allows it.")
    } else {
        String::new()
    };
    [
        SheetBlock::Text(text),
        SheetBlock::Lines(list_lacks(sheet, panels)),
    ]
}

/// Gives "counter or unweave", or whatever can be done in this game.
fn describe_questions(book: &Rulebook) -> String {
    let kinds = book.magic_questions().into_iter();
    format_list(kinds.map(|kind| verb_for(book, kind)), "or")
}

/// Says what the character lacks for each action of their splat. Those that lack the same are merged.
fn list_lacks(sheet: &CharacterSheet, panels: &[ActionPanel]) -> Vec<Reminder> {
    const MAX_LINES: usize = 16;
    let mut labels_by_lack = IndexMap::<String, IndexSet<&str>>::new();
    for kind in sheet.book.magic_questions() {
        for action in sheet.candidate_actions(kind, &mut Trace::disabled()) {
            let is_listed = labels_by_lack
                .values()
                .any(|labels| labels.contains(&*action.label));
            let is_usable = panels
                .iter()
                .any(|panel| panel.label == action.label && !panel.description.is_empty());
            if !is_listed
                && !is_usable
                && let Some(lack) = describe_lack(sheet, action, kind)
            {
                labels_by_lack
                    .entry(lack)
                    .or_default()
                    .insert(&action.label);
            }
        }
    }
    let mut lines = Vec::new();
    for (lack, labels) in labels_by_lack {
        lines.push(Reminder::new(format_short_list(labels, "or"), lack));
    }
    if lines.len() > MAX_LINES {
        let left_out = lines.split_off(MAX_LINES).len();
        lines.push(Reminder::new(
            "Others",
            format!("There is no room for {left_out} more."),
        ));
    }
    lines
}
