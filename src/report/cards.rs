//! A printable card for each character: their actions, what they work against, and the odds.

use indexmap::IndexMap;
use maud::{Markup, html};

use super::screen::{STYLE, bare};
use crate::engine::Runner;
use crate::error::Result;
use crate::mechanic::Metric;
use crate::party::eligibility::{Allowed, Sheet};
use crate::party::roster::{Character, Roster};
use crate::question::{Input, Kind, Question};
use crate::render::{SIGNATURE, Slot, Table, html as page};
use crate::rulebook::{Action, Power, Rulebook};
use crate::study::Cell;
use crate::study::options::{Choice, Options, Peril};
use crate::text::phrase::{capitalised, list};
use crate::view::footer::assumptions;
use crate::view::grid::{rolled, value_of};
use crate::view::options::heading;
use crate::view::rules::{difficulty, manner};

const LEVELS: std::ops::RangeInclusive<u16> = 1..=5;

pub fn page(games: &[Rulebook], roster: &Roster, exact: &Runner) -> Result<String> {
    // Keyed by address, as two characters may share a name.
    let mut cards: IndexMap<*const Character, Vec<Markup>> =
        roster.characters.iter().map(|character| (&raw const *character, Vec::new())).collect();
    let mut small_print = Vec::new();
    for book in
        games.iter().filter(|book| roster.characters.iter().any(|character| character.plays(book)))
    {
        let threat =
            |level| Peril::new(book, &Question::new(Kind::Roll).input(Input::Level, [level]), None);
        let options =
            Options::weigh(book, roster, LEVELS.map(threat).collect::<Result<_>>()?, exact, false)?;
        small_print.extend(assumptions(&options.basis));
        // Each character's actions, each with its choice against every level.
        let mut choices = IndexMap::<(*const Character, &str), (&Character, Vec<&Choice>)>::new();
        for advice in options.threats.iter().flat_map(|(_, advice)| advice) {
            for choice in
                advice.choices.iter().filter(|choice| choice.verdict.allowed != Allowed::No)
            {
                if let Some(action) =
                    choice.action.filter(|action| !action.access.splats.is_empty())
                {
                    choices
                        .entry((advice.character, &action.id))
                        .or_insert((advice.character, Vec::new()))
                        .1
                        .push(choice);
                }
            }
        }
        for ((address, _), (character, by_level)) in choices {
            cards[&address].extend(panel(book, character, &by_level, &options.cells));
        }
    }
    let body = html! {
        main {
            h1 { "Character cards" }
            div.cards { @for (character, panels) in roster.characters.iter().zip(cards.values()) {
                section.card {
                    h2 { (character.name) " (" (character.splat) ")" }
                    @for panel in panels { (panel) }
                    @if panels.is_empty() { p { "Nothing on the roster lets this character counter or dispel." } }
                }
            } }
            footer {
                "Exact chances in % of at least so many successes. " (small_print.join(" ")) " " (SIGNATURE) "."
            }
        }
    };
    Ok(page::page("Character cards", STYLE, body))
}

/// One action of one character, unless it works against no power at all.
fn panel(
    book: &Rulebook,
    character: &Character,
    by_level: &[&Choice],
    cells: &[Cell],
) -> Option<Markup> {
    let action = by_level[0].action?;
    let against = opposed(book, character, action);
    if against.is_empty() && !action.access.routes.is_empty() {
        return None;
    }
    let follows_level = action.use_for(Kind::Roll)?.add_level;
    let shown: Vec<&Cell> = match follows_level {
        true => by_level.iter().filter_map(|choice| Some(&cells[*choice.cells.first()?])).collect(),
        false => by_level[0].cells.iter().map(|&index| &cells[index]).collect(),
    };
    let slots = shown.iter().flat_map(|&cell| {
        let row = match cell.cost.total() {
            _ if follows_level => format!("Level {}", value_of(cell, Input::Level)),
            0 => "–".into(),
            _ => cell.cost.to_string(),
        };
        let figures = (1..=5)
            .map(Metric::AtLeast)
            .chain([Metric::Botch])
            .map(|metric| (heading(&metric), bare(cell, &metric)));
        let roll = [
            ("Dice".into(), Slot::Short(value_of(cell, Input::Pool))),
            ("Diff".into(), rolled(cell)),
        ];
        roll.into_iter().chain(figures).map(move |(column, slot)| (vec![row.clone()], column, slot))
    });
    let table =
        Table::pivot(&action.label, &[if follows_level { "Against" } else { "Cost" }], slots);
    let uses = action.uses.iter().map(|rule| match (rule.kind, manner(action, rule)) {
        (Kind::Unweave, _) => format!("unweave at difficulty {}", difficulty(book, action, rule)),
        (kind, manner) if manner.is_empty() => kind.to_string(),
        (kind, manner) => format!("{kind} ({manner})"),
    });
    Some(html! {
        @if table.rows.is_empty() {
            p { b { (action.label) } ": needs " (action.access.pool_in_words()) " on the roster, for the odds." }
        } @else { (page::table(&table)) }
        p {
            @for told in uses { (capitalised(&told)) ". " }
            @if let Some(when) = action.use_for(Kind::Counter).and_then(|rule| rule.awareness.as_ref()) { "Needs Awareness " (when) ". " }
            @for (lead, powers) in &against { b { (lead) ": " } (powers.join(", ")) ". " }
        }
    })
}

/// The powers that a character's action can counter, under how it may.
fn opposed(
    book: &Rulebook,
    character: &Character,
    action: &Action,
) -> IndexMap<&'static str, Vec<String>> {
    let sheet = Sheet::new(book, &character.traits);
    let mut found = IndexMap::<&str, Vec<(&Power, String)>>::new();
    for power in book.powers.all().filter(|_| !action.access.routes.is_empty()) {
        let verdicts: Vec<_> = LEVELS
            .map(|level| sheet.judge(action, Kind::Counter, Some((power, level)), &[]))
            .collect();
        let levels: Vec<u16> = LEVELS
            .zip(&verdicts)
            .filter(|(_, verdict)| verdict.allowed == Allowed::Yes)
            .map(|(level, _)| level)
            .collect();
        let at = match levels[..] {
            [] => continue,
            _ if levels.len() == LEVELS.len() => String::new(),
            [first, .., last] if usize::from(last - first) + 1 == levels.len() => {
                format!(" {first} to {last}")
            }
            _ => format!(" {}", list(&levels, "and")),
        };
        let lead = if verdicts.iter().any(|verdict| verdict.has_half_dice) {
            "With half dice"
        } else {
            "Against"
        };
        found.entry(lead).or_default().push((power, at));
    }
    found.sort_keys();
    let in_brief = |powers: Vec<(&Power, String)>| {
        let is_whole = |kind: &str| {
            let covered =
                powers.iter().filter(|(power, at)| power.kind == kind && at.is_empty()).count();
            covered > 2 && covered == book.powers.all().filter(|power| power.kind == kind).count()
        };
        let names = powers.iter().map(|(power, at)| match is_whole(&power.kind) {
            true => format!("any {}", power.kind.replace('-', " ")),
            false => format!("{}{at}", power.name),
        });
        names.collect::<indexmap::IndexSet<_>>().into_iter().collect()
    };
    found.into_iter().map(|(lead, powers)| (lead, in_brief(powers))).collect()
}
