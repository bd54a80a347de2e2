//! `options`: who on a roster can answer a threat.

use super::disk;
use std::path::{Path, PathBuf};

use clap::{ArgAction, Command};

use super::console::{self, Status};
use super::delivery::{Delivery, output_flags};
use super::flags::*;
use super::question;
use crate::engine::Engine;
use crate::error::{Result, bad_input};
use crate::party::roster::Roster;
use crate::question::{Effect, Input, Item, Kind};
use crate::rulebook::Rulebook;
use crate::study::options::{Options, Threat};
use crate::view;

pub fn command() -> Command {
    let examples = [
        ("Start a roster of your party", "example roster > party.csv"),
        (
            "She uses Dominate 3: who can stop it?",
            "options --roster party.csv --against \"Dominate 3\"",
        ),
        (
            "It scored 2 successes, and is aimed at a friend",
            "options --roster party.csv --against \"Forces 2\" --spell 2 --with for-other",
        ),
        (
            "The curse is already in place: who can unweave it?",
            "options --roster party.csv --against \"Fortune 3\" --standing",
        ),
        (
            "In Scarterra, who can free an ally of a charm?",
            "options --roster party.csv --effect Charm:3:harmful:mental --target ally",
        ),
    ];
    use Input::*;
    described("options", "Who in the party can counter this, with what odds", &examples)
        .args([
            path_flag("roster", "FILE", "The party, as a CSV file").required(true),
            flag(
                "against",
                "POWER LEVEL",
                "The power being used, as in \"Dominate 3\". Repeatable",
            )
            .action(ArgAction::Append),
            switch("standing", "The effect is already in place, so ask about unweaving"),
            question::with_flag(),
            question::effect_flag().conflicts_with("item"),
            question::target_flag(),
            question::item_flag(),
        ])
        .args(
            [Spell, Rating, CasterPool, CasterDifficulty, Imbued, Casts].map(question::input_flag),
        )
        .arg(question::single_flag(Level).help("The power's level, where --against gives none"))
        .args(rules_flags())
        .args(engine_flags(Engine::Exact))
        .args(output_flags())
        .arg(explain_flag())
}

/// Reads a roster, knowing the names of `books` and of both games, and tells of any others.
pub fn read_roster(path: &Path, books: &[Rulebook]) -> Result<Roster> {
    let games = Rulebook::games()?;
    let roster = Roster::parse(
        &path.display().to_string(),
        &disk::read(path)?,
        &books.iter().chain(&games).collect::<Vec<_>>(),
    )?;
    roster.warnings.iter().for_each(|warning| console::say(&format!("warning: {warning}")));
    Ok(roster)
}

pub fn run(flags: &Flags) -> Result<Status> {
    let against: Vec<String> = flags.all("against");
    // Naming a power means the game that lists powers.
    let book = flags.rulebook(|| {
        let mut games = Rulebook::games()?;
        let suits = games.iter().position(|book| book.powers.is_empty() == against.is_empty());
        Ok(games.swap_remove(suits.unwrap_or(0)))
    })?;
    let kind = match flags.is_set("standing") {
        _ if flags.get::<Effect>("effect").is_some() => Kind::Strip,
        _ if flags.get::<Item>("item").is_some() => Kind::Suppress,
        true if against.is_empty() && flags.get::<Vec<u16>>("spell").is_some() => bad_input!(
            "--standing with --spell needs --against, the power to unweave. For a Scarterra \
             effect, give --effect NAME:STRENGTH in place of both."
        ),
        true if against.is_empty() && book.powers.is_empty() => Kind::Strip,
        true => Kind::Unweave,
        false => Kind::Counter,
    };
    let question = question::read_as(kind, flags);
    let powers =
        against.iter().map(|power| Some(&**power)).chain(against.is_empty().then_some(None));
    let threats =
        powers.map(|power| Threat::new(&book, &question, power)).collect::<Result<_>>()?;

    let roster = read_roster(&flags.need::<PathBuf>("roster")?, std::slice::from_ref(&book))?;
    let is_about_a_power =
        matches!(kind, Kind::Counter | Kind::Unweave) || flags.is_set("standing");
    let needs_a_power =
        !book.powers.is_empty() || !roster.characters.iter().any(|who| who.plays(&book));
    if against.is_empty()
        && is_about_a_power
        && needs_a_power
        && flags.get::<Effect>("effect").is_none()
    {
        bad_input!("--against is needed: the power and its level, as in --against \"Dominate 3\"");
    }
    let (runner, delivery) = (flags.runner(Engine::Exact)?, Delivery::open(flags, "options")?);
    let options = Options::weigh(&book, &roster, threats, &runner, flags.is_set("explain"))?;
    delivery.deliver(
        view::options::records(&options),
        || view::options::document(&options),
        &options.basis,
    )?;
    Ok(Status::Answered)
}
