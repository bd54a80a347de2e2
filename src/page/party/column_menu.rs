//! The menu from which the GM says what a column of a roster holds.

use indexmap::IndexSet;

use super::trait_label::column_label;
use crate::party::{ColumnUse, SheetLayout, number_role, number_role_with, playable_splats};
use crate::rulebook::{ColumnRole, Rulebook};
use crate::text::keyword_enum::Word;

/// Some entries of the menu under a heading. Each is a use's key and its label.
pub type ColumnMenuGroup = (&'static str, Vec<(String, String)>);

/// Lists what a column can be under a game's rules. Only a table has a column of names.
pub fn column_menu(book: &Rulebook, is_table: bool) -> Vec<ColumnMenuGroup> {
    let mut numbers = IndexSet::new();
    let mut points = IndexSet::new();
    let mut powers = IndexSet::new();
    for splat in playable_splats(book) {
        let layout = SheetLayout::new(book, splat);
        numbers.extend(layout.numbers);
        points.extend(layout.points);
        powers.extend(
            layout
                .powers
                .into_keys()
                .chain(layout.spells)
                .chain(layout.purchases),
        );
    }
    if numbers.contains(ColumnRole::Awareness.word()) {
        let parts = [ColumnRole::Perception, ColumnRole::AwarenessAbility];
        numbers.extend(parts.map(|role| role.word().to_owned()));
    }
    if numbers.contains(ColumnRole::Generation.word()) {
        numbers.insert(ColumnRole::GenerationBackground.word().into());
    }
    powers.sort();

    let mut identity = vec![ColumnUse::Ignored];
    if is_table {
        identity.push(ColumnUse::Role(ColumnRole::Name));
    }
    identity.extend([ColumnRole::Splat, ColumnRole::Side, ColumnRole::Foe].map(ColumnUse::Role));
    let mut lists = vec![
        ColumnRole::Traits,
        ColumnRole::Purchases,
        ColumnRole::Backgrounds,
    ];
    if is_table {
        lists.push(ColumnRole::Dots);
    }
    let groups = [
        ("Who they are", identity),
        (
            "Traits",
            numbers.iter().map(|name| use_of_trait(name)).collect(),
        ),
        ("Points", uses_of_points(&points, book)),
        ("Lists", lists.into_iter().map(ColumnUse::Role).collect()),
        (
            "One power or spell",
            powers.iter().map(|name| use_of_trait(name)).collect(),
        ),
    ];

    let mut menu = Vec::new();
    for (heading, uses) in groups {
        if !uses.is_empty() {
            let entries = uses.iter().map(|entry| (entry.key(), describe_use(entry)));
            menu.push((heading, entries.collect()));
        }
    }
    menu
}

fn use_of_trait(name: &str) -> ColumnUse {
    match number_role(name) {
        Some(role) => ColumnUse::Role(role),
        None => ColumnUse::Trait(name.into()),
    }
}

fn uses_of_points(columns: &IndexSet<&str>, book: &Rulebook) -> Vec<ColumnUse> {
    let mut uses = Vec::new();
    for role in columns
        .iter()
        .filter_map(|column| number_role_with(column, book.resources))
    {
        uses.push(ColumnUse::Role(role));
        // The most Willpower is the rating, which is among the traits.
        if role != ColumnRole::WillpowerPoints {
            uses.push(ColumnUse::Maximum(role));
        }
        uses.push(ColumnUse::Spent(role));
    }
    uses.push(ColumnUse::SplatPoints);
    uses.push(ColumnUse::Role(ColumnRole::Wounds));
    uses
}

pub fn describe_use(read_as: &ColumnUse) -> String {
    match read_as {
        ColumnUse::Ignored => "Ignored".into(),
        ColumnUse::Role(role) => describe_role(*role),
        ColumnUse::Maximum(role) => format!("Maximum {role}"),
        ColumnUse::Spent(ColumnRole::WillpowerPoints) => "Willpower spent".into(),
        ColumnUse::Spent(role) => format!("{} spent", column_label(*role)),
        ColumnUse::SplatPoints => "Each splat's own points".into(),
        ColumnUse::Trait(name) => name.clone(),
        ColumnUse::SignOfSplat(splat) => format!("A sign of the splat {splat}"),
    }
}

fn describe_role(role: ColumnRole) -> String {
    let words = match role {
        ColumnRole::Name => "Name",
        ColumnRole::Splat => "Splat",
        ColumnRole::Side => "Party or foe",
        ColumnRole::Foe => "A tick for each foe",
        ColumnRole::Traits => "Powers and spells",
        ColumnRole::Purchases => "Counterspells bought",
        ColumnRole::Backgrounds => "Attributes, Abilities or Backgrounds",
        ColumnRole::Dots => "Dots for the list beside it",
        ColumnRole::AwarenessAbility => "Awareness, the Ability",
        ColumnRole::GenerationBackground => "Generation, the Background",
        ColumnRole::Mana
        | ColumnRole::Vitae
        | ColumnRole::Quintessence
        | ColumnRole::OwnPoints(_) => {
            return format!("{} in hand", column_label(role));
        }
        _ => return column_label(role),
    };
    words.into()
}
