//! Setting the cards as a page.

use maud::{Markup, html};

use super::panel::{Dealer, Panel};
use crate::engine::Runner;
use crate::error::Result;
use crate::mechanic::Resource;
use crate::party::{Character, Roster};
use crate::render::SIGNATURE;
use crate::rulebook::{Basis, Rulebook, Trace};
use crate::text::phrase::list;
use crate::text::words::Word;
use crate::view::footer::{caption, rulings};

pub fn page(games: &[Rulebook], roster: &Roster, exact: &Runner) -> Result<String> {
    let mut dealers: Vec<Dealer> =
        games.iter().map(|book| Dealer { book, exact, trace: Trace::new(false) }).collect();
    let mut cards = Vec::new();
    for character in &roster.characters {
        let has_a_game = games.iter().any(|book| character.plays(book));
        let (mut panels, mut titles) = (Vec::new(), Vec::new());
        for dealer in
            dealers.iter_mut().filter(|dealer| !has_a_game || character.plays(dealer.book))
        {
            titles.push(&*dealer.book.title);
            for action in dealer.book.actions.iter() {
                panels.extend(dealer.panel(character, action)?);
            }
        }
        cards.push(card(character, &list(titles, "and"), has_a_game, &panels));
    }
    let mut basis = Basis::new(&exact.settings);
    for Dealer { book, trace, .. } in &dealers {
        basis.rests_on(book, trace);
    }
    let small_print = [vec![caption(&basis)], rulings(&basis)].concat().join(" ");
    let body = html! {
        main {
            h1 { "Character cards" }
            div.cards { @for card in &cards { (card) } }
            footer { (small_print) " " (SIGNATURE) "." }
        }
    };
    Ok(crate::render::html::page("Character cards", crate::report::screen::STYLE, body))
}

fn card(character: &Character, rules: &str, has_a_game: bool, panels: &[Panel]) -> Markup {
    let purse = character.purse();
    let held = Resource::ALL
        .iter()
        .filter_map(|&resource| Some(format!("{} {resource}", purse.holds(resource)?)));
    let held = list(held, "and");
    let has_odds = panels.iter().any(|panel| !panel.tables.is_empty());
    html! {
        section.card {
            h2 { (character.name) " (" (character.splat) ")" }
            p {
                @if has_a_game { (rules) ". " } @else {
                    "GM's call: there are no rules for " (character.splat) " characters in " (rules) ". "
                }
                @if !held.is_empty() { "In hand: " (held) ". " }
                @if has_odds { "Chances in %; 3+ is at least 3 successes." }
            }
            @for panel in panels {
                h3 { (panel.label) }
                div.halves { @for table in &panel.tables { (crate::render::html::table(table)) } }
                p {
                    @for ((lead, words), kinds) in &panel.lines {
                        b { (lead) @if (1..panel.uses).contains(&kinds.len()) { " (to " (list(kinds, "or")) ")" } ": " }
                        (words) ". "
                    }
                }
            }
            @if panels.is_empty() && has_a_game {
                p { "Nothing on the roster lets this character counter or dispel." }
            }
        }
    }
}
