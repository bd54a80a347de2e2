//! Writing a fight's file in which a roster's characters are one side, against stand-in opponents.

use std::cmp::Reverse;

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, value};

use crate::fight::MAX_COMBATANTS;
use crate::party::{Allowed, Character, CharacterSheet, Roster};
use crate::question::Kind;
use crate::rulebook::{Action, Rulebook, Trace};

/// The most characters that are put in the fight, since each needs an opponent.
pub const MAX_PARTY_COMBATANTS: usize = MAX_COMBATANTS / 2;

/// The names of the two stand-in spells.
const INSTANT_SPELL: &str = "Bolt";
const HEX_SPELL: &str = "Curse";

/// Writes a fight of the roster's first characters against as many stand-in opponents.
/// `rulebook_name` is how the file is to name `rulebook`.
pub fn fight_file_from_roster(roster: &Roster, rulebook: &Rulebook, rulebook_name: &str) -> String {
    let characters = roster.characters.iter().take(MAX_PARTY_COMBATANTS);
    let party: ArrayOfTables = characters
        .map(|character| party_combatant(character, rulebook))
        .collect();
    let opponents: ArrayOfTables = (1..=party.len()).map(opponent).collect();

    let mut file = DocumentMut::new();
    file["format"] = value(1);
    file["title"] = value("The party's fight");
    file["rules"] = value(rulebook_name);
    file["rounds"] = value(6);
    file["order"] = value("shuffled");
    file["spell"] = Item::Table(stand_in_spells());
    let sides = [side("Party", party), side("Opponents", opponents)];
    file["side"] = Item::ArrayOfTables(sides.into_iter().collect());
    file.to_string()
}

fn stand_in_spells() -> Table {
    let mut instant = Table::new();
    instant
        .decor_mut()
        .set_prefix("\n# The spells and the opponents are stand-ins, to be changed.\n");
    instant["kind"] = value("instant");
    instant["pool"] = value(6);

    let mut hex = Table::new();
    hex["kind"] = value("hex");
    hex["pool"] = value(6);
    hex["duration"] = value(3);

    let mut spells = Table::new();
    spells.set_implicit(true);
    spells[INSTANT_SPELL] = Item::Table(instant);
    spells[HEX_SPELL] = Item::Table(hex);
    spells
}

fn side(name: &str, combatants: ArrayOfTables) -> Table {
    let mut side = Table::new();
    side["name"] = value(name);
    side["combatant"] = Item::ArrayOfTables(combatants);
    side
}

fn cast_tactic(spell: &str) -> InlineTable {
    InlineTable::from_iter([("do", "cast"), ("spell", spell)])
}

/// Makes the opponent with this number, counted from 1. They take turns to have each spell.
fn opponent(number: usize) -> Table {
    let spell = if number % 2 == 1 {
        HEX_SPELL
    } else {
        INSTANT_SPELL
    };
    let mut combatant = Table::new();
    combatant["name"] = value(format!("Opponent {number}"));
    combatant["tactics"] = value(Array::from_iter([cast_tactic(spell)]));
    combatant
}

/// An action that a character may use, with their pool for it.
#[derive(Clone, Copy)]
struct UsableAction<'a> {
    action: &'a Action,
    pool: u16,
    /// The most that they may spend on a roll. It is 0 if their points are unknown.
    max_spend: u16,
}

impl UsableAction<'_> {
    /// Tells whether it can counter without being held.
    fn is_reactive(&self) -> bool {
        self.action.is_reactive(&[], &mut Trace::disabled())
    }
}

/// Makes a combatant who counters and cleanses with their best actions, and otherwise casts a spell.
fn party_combatant(character: &Character, rulebook: &Rulebook) -> Table {
    let sheet = CharacterSheet::new(rulebook, character, &mut Trace::disabled());
    let strip = best_action(&sheet, Kind::Strip);
    // Holding a counter takes the whole turn, so someone who did would never cleanse.
    let counter = best_action(&sheet, Kind::Counter)
        .filter(|counter| counter.is_reactive() || strip.is_none());

    let mut combatant = Table::new();
    combatant["name"] = value(&character.name);
    for resource in rulebook.resources.iter() {
        if let Some(points) = character.points_in_hand(rulebook).available(resource) {
            combatant[resource.word()] = value(i64::from(points));
        }
    }
    for name in numbers_needed(rulebook, counter, strip) {
        if let Some(dots) = character.number(name)
            && dots > 0
        {
            combatant[name] = value(i64::from(dots));
        }
    }

    let mut uses = Vec::new();
    if let Some(counter) = counter {
        uses.push((
            if counter.is_reactive() {
                "react"
            } else {
                "hold"
            },
            counter,
        ));
    }
    if let Some(strip) = strip {
        uses.push(("cleanse", strip));
    }
    let mut pools = InlineTable::new();
    let mut tactics = Array::new();
    for (verb, usable) in uses {
        let id = &usable.action.id;
        pools.insert(id, i64::from(usable.pool).into());
        let mut tactic = InlineTable::from_iter([("do", verb), ("action", id)]);
        if usable.max_spend > 0 {
            tactic.insert("spend", i64::from(usable.max_spend).into());
        }
        tactics.push(tactic);
    }
    tactics.push(cast_tactic(INSTANT_SPELL));
    if !pools.is_empty() {
        combatant["actions"] = value(pools);
    }
    combatant["tactics"] = value(one_item_per_line(tactics));
    combatant
}

/// Names the numbers of a sheet, other than points and pools, that a fight reads for these actions.
fn numbers_needed(
    rulebook: &Rulebook,
    counter: Option<UsableAction>,
    strip: Option<UsableAction>,
) -> Vec<&'static str> {
    let mut names = Vec::new();
    if let Some(counter) = counter
        && rulebook
            .awareness_condition(counter.action, &[], &mut Trace::disabled())
            .is_some()
    {
        names.push("awareness");
    }
    if let Some(generation_rules) = &rulebook.generation {
        let limited_resource = Some(*generation_rules.resource.peek());
        let mut actions = [counter, strip].into_iter().flatten();
        if actions.any(|usable| *usable.action.spends.peek() == limited_resource) {
            names.push("generation");
        }
    }
    let holds_counter = counter.is_some_and(|counter| !counter.is_reactive());
    if holds_counter && rulebook.strip.fallback.peek().is_some() {
        names.push("wits");
    }
    names
}

fn one_item_per_line(mut array: Array) -> Array {
    for item in array.iter_mut() {
        item.decor_mut().set_prefix("\n    ");
    }
    array.set_trailing_comma(true);
    array.set_trailing("\n");
    array
}

/// Finds the first of the actions with the most dice that the character may use against anything.
fn best_action<'a>(sheet: &CharacterSheet<'a>, kind: Kind) -> Option<UsableAction<'a>> {
    let actions = sheet.candidate_actions(kind, &mut Trace::disabled());
    actions
        .into_iter()
        .filter_map(|action| usable_action(sheet, action, kind))
        .min_by_key(|usable| Reverse(usable.pool))
}

fn usable_action<'a>(
    sheet: &CharacterSheet<'a>,
    action: &'a Action,
    kind: Kind,
) -> Option<UsableAction<'a>> {
    if action.stated_rules_for(kind)?.raises_caster_difficulty() {
        return None;
    }
    let is_allowed_against = |power| {
        let verdict = sheet.check_eligibility(action, kind, power, &[], &mut Trace::disabled());
        verdict.allowed() == Allowed::Yes
    };
    let mut powers = sheet.book.powers.all().peekable();
    let is_allowed = if powers.peek().is_none() {
        is_allowed_against(None)
    } else {
        powers.any(|power| is_allowed_against(Some((power, 1))))
    };
    let pool = sheet
        .dice_pool(action, false, &mut Trace::disabled())
        .ok()?;
    if is_allowed && pool > 0 {
        Some(UsableAction {
            action,
            pool,
            max_spend: max_spend(sheet, action, kind),
        })
    } else {
        None
    }
}

/// Gives the rulebook's limit on the spend. The fight itself keeps to the points and the generation.
fn max_spend(sheet: &CharacterSheet, action: &Action, kind: Kind) -> u16 {
    let points = sheet.character.points_in_hand(sheet.book);
    if let Some(resource) = *action.spends.peek()
        && points.available(resource).is_none()
    {
        return 0;
    }
    sheet
        .book
        .max_spend(Some(action), kind, 0, &mut Trace::disabled())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn those_whose_points_are_known_spend_what_the_rules_allow() {
        let text = "name,splat,wits,occult,generation,mana,vitae,traits\n\
            Witch,Sorcerer,3,3,,5,,Counterspell Pattern Magic\n\
            Stranger,Sorcerer,3,3,,,,Counterspell Pattern Magic\n\
            Warlock,Vampire,3,3,12,,8,Thaumaturgy 3";
        let roster = Roster::read_text("party", text, &[]).unwrap();
        let rulebook = Rulebook::find_built_in("modern-nights").unwrap();
        let tactics_under = |rulebook: &Rulebook| {
            let file = fight_file_from_roster(&roster, rulebook, "modern-nights");
            let counters = file.lines().filter(|line| line.contains("react"));
            counters
                .map(|line| line.trim().to_owned())
                .collect::<Vec<_>>()
        };
        assert_eq!(
            tactics_under(rulebook),
            [
                r#"{ do = "react", action = "sorcerer", spend = 3 },"#,
                r#"{ do = "react", action = "sorcerer" },"#,
                r#"{ do = "react", action = "vampire", spend = 3 },"#,
            ]
        );
        let stingy = rulebook
            .with_overrides(&["spend.max=1".to_owned()])
            .unwrap();
        assert!(tactics_under(&stingy)[0].contains("spend = 1"));
    }

    #[test]
    fn a_character_and_an_opponent_are_laid_out_as_a_person_would_write_them() {
        let text = "name,splat,arete,quintessence,traits\n\"Bo \"\"B\"\" Ek\",Mage,3,4,Forces 3";
        let roster = Roster::read_text("party", text, &[]).unwrap();
        let rulebook = Rulebook::find_built_in("modern-nights").unwrap();
        let expected = r#"format = 1
title = "The party's fight"
rules = "modern-nights"
rounds = 6
order = "shuffled"

# The spells and the opponents are stand-ins, to be changed.
[spell.Bolt]
kind = "instant"
pool = 6

[spell.Curse]
kind = "hex"
pool = 6
duration = 3

[[side]]
name = "Party"

[[side.combatant]]
name = 'Bo "B" Ek'
quintessence = 4
actions = { mage = 3 }
tactics = [
    { do = "react", action = "mage" },
    { do = "cast", spell = "Bolt" },
]

[[side]]
name = "Opponents"

[[side.combatant]]
name = "Opponent 1"
tactics = [{ do = "cast", spell = "Curse" }]
"#;
        assert_eq!(
            fight_file_from_roster(&roster, rulebook, "modern-nights"),
            expected
        );
    }
}
