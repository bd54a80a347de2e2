//! Rulebooks in brief: the list of them, what a file changes, and who rolls what.

use crate::mechanic::strip::Removes;
use crate::question::{Ask, Input, Inputs, Kind};
use crate::render::{Document, Slot, Table};
use crate::rulebook::{Action, Rulebook, Trace, Use};
use crate::text::phrase::{capitalised, counted, list, successes};
use crate::text::words::Word;

pub fn listed(books: impl Iterator<Item = Rulebook>) -> Document {
    let mut document = Document::default();
    let mut table = Table::new("Built-in rulebooks, for --rules", &["Name"], &["What it is"]);
    let mut actions = Vec::new();
    for book in books {
        table.rows.push((vec![book.name.clone()], vec![Slot::Prose(book.description.clone())]));
        actions.push(action_names(&book));
    }
    [table].into_iter().chain(actions).for_each(|table| document.table(table));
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

/// `parent` is the built-in rulebook that a user's file extends.
pub fn checked(book: &Rulebook, parent: Option<&Rulebook>, is_built_in: bool) -> Document {
    let mut document = Document::titled(format!(
        "{} is OK: {}, {} and {}.",
        book.caption(),
        counted(book.actions.len() as u64, "action", "actions"),
        counted(book.modifier_ids().count() as u64, "modifier", "modifiers"),
        counted(book.powers.all().count() as u64, "power", "powers"),
    ));
    if let Some(parent) = parent {
        let changes = parent.changes_to(book).into_iter().map(|change| change.words + ".");
        document.list(&format!("Changes to {}:", parent.name), changes);
    } else if !is_built_in {
        document.text(
            "It extends no built-in rulebook, so it has no actions but its own. To change a game, \
             add a line at the top such as extends = \"modern-nights\".",
        );
    }
    document
}

/// An action's difficulty on a question, before modifiers and spend: "8", or "level + 3".
pub fn difficulty(book: &Rulebook, action: &Action, rule: &Use) -> String {
    let mut inputs = Inputs::of(&[(Input::Pool, 1)]);
    let plan =
        book.plan(&Ask::new(rule.kind, Some(&action.id)), &mut inputs, &mut Trace::default());
    match plan {
        Ok(plan) if rule.add_level => format!("level + {}", plan.unbounded(0) - 1),
        Ok(plan) => plan.roll(0).difficulty().to_string(),
        Err(_) => String::new(),
    }
}

/// What sets one use of an action apart, in a few words.
pub fn manner(action: &Action, rule: &Use) -> String {
    match rule.kind {
        Kind::Strip if rule.wears_down => "wears down".into(),
        Kind::Strip if rule.removes == Removes::Everything => "all".into(),
        Kind::Strip => rule.removes.word().replace('-', " "),
        Kind::Counter if rule.raises_difficulty => "cast first".into(),
        Kind::Counter => if action.is_reactive(&[]) { "reactive" } else { "held" }.into(),
        Kind::Suppress => format!(
            "{} per {}",
            counted(rule.rate.turns, "turn", "turns"),
            successes(rule.rate.per_successes)
        ),
        Kind::Roll | Kind::Unweave => String::new(),
    }
}

fn costs(action: &Action) -> String {
    let mut parts = indexmap::IndexSet::new();
    for rule in &action.uses {
        parts.extend((rule.cost.total() > 0).then(|| rule.cost.to_string()));
        parts.extend(
            (rule.cost_per_success.total() > 0)
                .then(|| format!("{} a success", rule.cost_per_success)),
        );
        let spends = action.spends.filter(|_| rule.max_spend > 0);
        parts.extend(spends.map(|resource| format!("may spend {} {resource}", rule.max_spend)));
    }
    Vec::from_iter(parts).join("; ")
}

/// Each action's pool, difficulties and cost. Actions that are only ever a plain roll are left out.
pub fn who_rolls_what(book: &Rulebook) -> Table {
    let kinds: Vec<Kind> = Kind::ALL[1..]
        .iter()
        .copied()
        .filter(|&kind| book.actions_for(kind).next().is_some())
        .collect();
    let actions = || {
        book.actions.iter().filter(|action| action.uses.iter().any(|rule| rule.kind != Kind::Roll))
    };
    let has_pools = actions().any(|action| action.access.pool != ["pool"]);
    let slots = actions().flat_map(|action| {
        let pool = has_pools.then(|| ("Pool".into(), action.access.pool_in_words()));
        let uses = kinds.iter().map(|&kind| {
            let told = action.use_for(kind).map(|rule| match manner(action, rule) {
                manner if manner.is_empty() => difficulty(book, action, rule),
                manner => format!("{}, {manner}", difficulty(book, action, rule)),
            });
            (capitalised(kind.word()), told.unwrap_or("–".into()))
        });
        let columns = pool.into_iter().chain(uses).chain([("Cost".into(), costs(action))]);
        columns.map(|(column, text)| (vec![action.label.clone()], column, Slot::Prose(text)))
    });
    Table::pivot("Who rolls what, at which difficulty", &["Action"], slots)
}
