//! The answer of `--best-tactics`: the finalists in words, and the winner as a file would have it.

use super::verdict::scoring;
use crate::fight::{Deed, Entry, Plans, Race, members};
use crate::mechanic::strip::Target;
use crate::render::chart::{Chart, Form};
use crate::render::{Document, Field, Records, Slot, Table, number};
use crate::text::phrase::{capitalised, counted, grouped, list};
use crate::view::footer::caption;
use crate::view::tidy::{interval, names};

fn tactic_in_words(plans: &Plans, entry: &Entry) -> String {
    let (tactic, encounter) = (&entry.tactics[0], &plans.encounter);
    let texts = |key: &str| entry.node.list_of(key, |item| item.text()).unwrap_or_default();
    let mut words = match &tactic.deed {
        Deed::Cast { spell, .. } => format!("cast {}", encounter.spells[*spell].name),
        Deed::Strip(tool, Target::Ally) => format!("cleanse with {}", tool.label),
        Deed::Strip(tool, _) => format!("strip with {}", tool.label),
        Deed::Hold(tool) => format!("hold {}", tool.label),
        Deed::React(tool) => format!("react with {}", tool.label),
        Deed::Unweave(tool) => format!("unweave with {}", tool.label),
        Deed::Suppress(tool) => format!("suppress with {}", tool.label),
    };
    let only = members(tactic.only)
        .filter(|_| tactic.tool().is_some() && entry.node.get("spell").is_some());
    let others = [
        ("on", list(texts("on"), "and")),
        ("against", list(only.filter_map(|spell| Some(&encounter.spells.get(spell)?.name)), "or")),
        ("and", list(texts("with"), "and")),
    ];
    for (lead, names) in others.iter().filter(|(_, names)| !names.is_empty()) {
        words += &format!(" {lead} {names}");
    }
    let numbers =
        [("spend", entry.spend, 0), ("least", tactic.least, 1), ("reserve", tactic.reserve, 0)];
    let numbers: Vec<String> = numbers
        .iter()
        .filter(|(_, own, usual)| own != usual)
        .map(|(key, own, _)| format!("{key} {own}"))
        .collect();
    if numbers.is_empty() { words } else { format!("{words} ({})", numbers.join(", ")) }
}

pub fn plan_in_words(plans: &Plans, plan: usize) -> String {
    let each: Vec<String> =
        plans.entries_of(plan).map(|entry| tactic_in_words(plans, entry)).collect();
    if each.is_empty() { "do nothing".into() } else { each.join(", then ") }
}

/// How much was searched, and at what cost.
pub fn effort(plans: &Plans, race: &Race) -> String {
    let (leasts, spends) = plans.grain;
    let spends = match spends {
        Some(true) => "every spend allowed",
        Some(false) => "no spend and the most",
        None => "the present spends",
    };
    let leasts = list(leasts.iter().map(u16::to_string).chain(["as it is".into()]), "or");
    format!(
        "{} were raced: every order and subset, with {spends}, and `least` {leasts}. That took \
         {}, where equal effort would take {}. The finalists were measured on fresh dice",
        counted(plans.all.len() as u64, "candidate", "candidates"),
        counted(race.fights, "fight", "fights"),
        grouped(race.equal_effort),
    )
}

pub fn document(plans: &Plans, race: &Race) -> Document {
    let (encounter, best) = (&plans.encounter, &race.finalists[0]);
    let who = &encounter.combatants[plans.who];
    let (name, side, wins) = (&who.name, encounter.side_name(who.side), number::figure(&best.wins));
    let present = race
        .finalists
        .iter()
        .find(|own| own.plan == 0)
        .map(|own| number::figure(&own.wins))
        .unwrap_or_default();
    let mut document = Document::titled(match best.plan {
        0 => format!(
            "{name}'s present tactics are as good as any found: with them, {side} won {wins} of \
             fights."
        ),
        plan => format!(
            "{name} should {}: {side} then won {wins} of fights, up from {present}.",
            plan_in_words(plans, plan)
        ),
    });
    document.text(&encounter.title);
    let mut table =
        Table::new("", &["Rank"], &["Tactics, in order", &format!("{side} wins"), "Change", ""]);
    let mut bars = Table::new(format!("Fights won by {side}"), &[""], &[""]);
    for (own, rank) in race.finalists.iter().zip(1..) {
        let marks =
            [(own.plan == 0, "present"), (own.is_tied, "tied")].into_iter().filter(|(is, _)| *is);
        let (words, marks) = (
            capitalised(&plan_in_words(plans, own.plan)),
            list(marks.map(|(_, mark)| mark), "and"),
        );
        let change = if own.plan == 0 { Slot::BLANK } else { Slot::Change(own.gain) };
        bars.rows.push((vec![format!("{rank}. {words}")], vec![Slot::Figure(own.wins)]));
        table.rows.push((
            vec![format!("{rank}")],
            vec![Slot::Prose(words), Slot::Figure(own.wins), change, Slot::Prose(marks)],
        ));
    }
    document.table(table);
    let subtitle = format!("{}: the tactics of {name}", encounter.title);
    document.chart("best-tactics", Chart::new(Form::Bars, &bars, &subtitle, &caption(&race.basis)));
    let written = plans
        .entries_of(best.plan)
        .filter(|_| best.plan != 0)
        .map(|entry| format!("{},", entry.node.value));
    document.list(&format!("As {name}'s `tactics` in the file:"), written);
    document.note(scoring(encounter));
    document
}

pub fn records<'a>(plans: &'a Plans, race: &'a Race) -> Records<'a> {
    let rows = race.finalists.iter().zip(1..).map(|(own, rank)| {
        let [low, high] = interval(Some(own.wins));
        let tied = if own.is_tied { "true" } else { "false" };
        vec![
            Field::Whole(rank),
            plan_in_words(plans, own.plan).into(),
            own.wins.value.into(),
            low,
            high,
            Field::Whole(race.trials),
            tied.into(),
        ]
    });
    Records {
        columns: names(&["rank", "tactics", "value", "ci_low", "ci_high", "trials", "tied"]),
        rows: Box::new(rows),
    }
}
