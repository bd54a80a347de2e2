//! `options`: who on a roster can answer a threat.

use std::path::{Path, PathBuf};

use clap::Command;

use super::console::{self, Status};
use super::delivery::{Delivery, output_flags};
use super::flags::*;
use super::{disk, question};
use crate::engine::Engine;
use crate::error::Result;
use crate::party::roster::Roster;
use crate::question::{Input, Part, Threat};
use crate::rulebook::Rulebook;
use crate::study::options::{Options, Peril};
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
    let flag = |&part: &Part| match part {
        Part::Number(Input::Level) => question::single_flag(Input::Level)
            .help("The power's level, where --against gives none"),
        _ => part_flag(part),
    };
    described("options", "Who in the party can counter this, with what odds", &examples)
        .arg(path_flag("roster", "FILE", "The party, as a CSV file").required(true))
        .args(Threat::PARTS.iter().map(flag))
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
    let mut threat = Threat::default();
    flags.give(Threat::PARTS, |part, text| threat.take(part, text))?;
    let book = flags.rulebook(|| Rulebook::default_against(&threat))?;
    let roster = read_roster(&flags.need::<PathBuf>("roster")?, std::slice::from_ref(&book))?;
    let threats = Peril::each(&book, &roster, &threat)?;
    let (runner, delivery) = (flags.runner(Engine::Exact)?, Delivery::open(flags, "options")?);
    let options = Options::weigh(&book, &roster, threats, &runner, flags.is_set("explain"))?;
    delivery.deliver(
        view::options::records(&options),
        || view::options::document(&options),
        &options.basis,
    )?;
    Ok(Status::Answered)
}
