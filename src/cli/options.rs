//! `options`: who on a roster can answer a threat.

use std::path::{Path, PathBuf};

use clap::Command;

use super::console::{self, Status};
use super::delivery::{Delivery, output_flags};
use super::flags::*;
use super::{disk, question};
use crate::engine::Engine;
use crate::error::Result;
use crate::party::Roster;
use crate::question::{Input, Part, Threat};
use crate::rulebook::Rulebook;
use crate::study::options::Options;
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
            "How do the rest fare against each of the Warlock's powers?",
            "options --roster party.csv --caster Warlock --spell 2",
        ),
        (
            "In Scarterra, who can free an ally of a charm?",
            "options --roster party.csv --effect Charm:3:harmful:mental --target ally",
        ),
    ];
    let flag = |&part: &Part| match part {
        Part::Number(Input::Level) => question::single_flag(Input::Level)
            .help("The power's level, where --against gives none"),
        Part::With => part_flag(part)
            .help("A modifier for everyone's roll, such as for-other or harder=2. Repeatable"),
        _ => part_flag(part),
    };
    described("options", "Who in the party can counter this, with what odds", &examples)
        .arg(path_flag("roster", "FILE", "The party, as a CSV or .xlsx file").required(true))
        .args(Threat::PARTS.iter().map(flag))
        .args(rules_flags())
        .args(engine_flags(Engine::Exact))
        .args(output_flags())
        .arg(explain_flag())
}

/// Reads a roster, and tells what was guessed and what was ignored.
pub fn read_roster(path: &Path, books: &[Rulebook]) -> Result<Roster> {
    let roster = Roster::open(&path.display().to_string(), &disk::bytes(path)?, books)?;
    roster.note.iter().for_each(|note| console::say(&format!("note: {note}")));
    roster.warnings.iter().for_each(|warning| console::warn(warning));
    Ok(roster)
}

pub fn run(flags: &Flags) -> Result<Status> {
    let mut threat = Threat::default();
    flags.give(Threat::PARTS, |part, text| threat.take(part, text))?;
    let book = flags.rulebook(|| Ok(Rulebook::default_against(&threat)))?;
    let roster = read_roster(&flags.need::<PathBuf>("roster")?, std::slice::from_ref(&book))?;
    let (runner, delivery) = (flags.runner(Engine::Exact)?, Delivery::open(flags, "options")?);
    let options = Options::against(&book, &roster, &threat, &runner, flags.is_set("explain"))?;
    delivery.deliver(
        view::options::records(&options),
        || view::options::document(&options, flags.is_set("explain")),
        &options.basis,
    )?;
    Ok(Status::Answered)
}
