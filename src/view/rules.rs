//! Rulebooks in brief: the list of them, what a file changes, and who rolls what.

use indexmap::IndexMap;

use super::changes::{change_in_words, idle_in_words, tell_reversals};
use crate::render::{Document, Slot, Table};
use crate::rulebook::{Action, Rulebook};
use crate::study::reversal::Reversal;
use crate::study::review::Idle;
use crate::text::phrase::{counted, list};

pub fn listed(books: impl Iterator<Item = &'static Rulebook>) -> Document {
    let mut document = Document::default();
    let mut table = Table::new("Built-in rulebooks, for --rules", &["Name"], &["What it is"]);
    let (mut actions, mut modifiers) =
        (Vec::new(), IndexMap::<String, (String, Vec<&String>)>::new());
    for book in books {
        table.rows.push((vec![book.name.clone()], vec![Slot::Prose(book.description.clone())]));
        actions.push(action_names(book));
        for modifier in book.modifiers.iter() {
            modifiers
                .entry(modifier.id.clone())
                .or_insert_with(|| (modifier.label.clone(), Vec::new()))
                .1
                .push(&book.name);
        }
    }
    let mut with = Table::new(
        "Modifiers, for --with, besides specialty and willpower-point",
        &["Name"],
        &["For", "In"],
    );
    with.rows.extend(modifiers.into_iter().map(|(id, (label, books))| {
        let books = if books.len() == table.rows.len() {
            "every rulebook".into()
        } else {
            list(books, "and")
        };
        (vec![id], vec![Slot::Prose(label), Slot::Prose(books)])
    }));
    [table].into_iter().chain(actions).chain([with]).for_each(|table| document.table(table));
    document
}

fn action_names(book: &Rulebook) -> Table {
    let row = |action: &Action| {
        let questions = list(action.uses.iter().map(|rule| rule.kind), "and");
        (vec![action.id.clone()], vec![Slot::Prose(action.label.clone()), Slot::Prose(questions)])
    };
    let table = Table::new(
        format!("Actions of {}, for --action", book.name),
        &["Name"],
        &["What it is", "Questions"],
    );
    Table { rows: book.actions.iter().map(row).collect(), ..table }
}

/// `reversals` are against the built-in rulebook that a user's file extends.
pub fn checked(book: &Rulebook, reversals: &[Reversal], idle: &[Idle]) -> Document {
    let mut document = Document::titled(format!(
        "{} is OK: {}, {} and {}.",
        book.caption(),
        counted(book.actions.len() as u64, "action", "actions"),
        counted(book.modifier_ids().count() as u64, "modifier", "modifiers"),
        counted(book.powers.all().count() as u64, "power", "powers"),
    ));
    if !book.description.is_empty() {
        document.text(&book.description);
    }
    if let Some(parent) = book.parent() {
        document.list(
            &format!("Changes to {}:", parent.name),
            parent.changes_to(book).iter().map(change_in_words),
        );
    } else if book.origin.base.is_none() {
        document.text(
            "It extends no built-in rulebook, so it has no actions but its own. To change a game, \
             add a line at the top such as extends = \"modern-nights\".",
        );
    }
    tell_reversals(&mut document, reversals);
    document.list("Warnings:", idle.iter().map(idle_in_words));
    document
}
