//! `encounter`: a whole fight, many times over or once in detail.

use super::disk;
use std::path::PathBuf;

use clap::Command;

use super::console::Status;
use super::delivery::{Delivery, output_flags};
use super::flags::*;
use crate::engine::{Engine, MOST_TRIALS};
use crate::error::Result;
use crate::fight::{Encounter, EncounterFile};
use crate::rulebook::Basis;
use crate::text::numbers::count;
use crate::view;

/// The command with only its file, as `compare` nests it.
pub fn blank() -> Command {
    let examples = [
        ("Start a fight of your own", "example encounter > fight.toml"),
        ("Play it 100,000 times", "encounter fight.toml --trials 100k"),
        ("Follow the seventh of those fights, roll by roll", "encounter fight.toml --log 7"),
    ];
    described("encounter", "Play a whole fight of buffs, hexes, dispels and counters", &examples)
        .arg(file_argument("The fight"))
}

pub fn command() -> Command {
    let log = flag("log", "N", "Tell fight number N round by round, with its dice")
        .value_parser(|text: &str| count(text, MOST_TRIALS))
        .conflicts_with("chart");
    blank().arg(log).args(rules_flags()).args(engine_flags(Engine::Simulate)).args(output_flags())
}

pub fn read(flags: &Flags) -> Result<EncounterFile> {
    let path: PathBuf = flags.need("file")?;
    EncounterFile::parse(&path, &disk::read(&path)?)
}

pub fn run(flags: &Flags) -> Result<Status> {
    let file = read(flags)?;
    let encounter = file.set_up(&flags.rulebook(|| file.rulebook(&disk::import))?)?;
    let runner = flags.runner(Engine::Simulate)?;
    Encounter::trials(&runner)?;
    if let Some(number) = flags.get("log") {
        let (seed, mut basis) = (runner.settings.seed, Basis::new(&runner.settings));
        basis.rests_on(&encounter.book, &encounter.trace);
        basis.checks_settings(&encounter.book, &encounter.trace);
        basis.trials = Some((1, 1));
        let records = view::log::records(&encounter, seed, number);
        let document = || view::log::document(&encounter, seed, number);
        Delivery::open(flags, "encounter-log")?.deliver(records, document, &basis)?;
    } else {
        let delivery = Delivery::open(flags, "encounter")?;
        let [outcomes] = Encounter::play_each([&encounter], &runner)?;
        let records = view::encounter::records(&encounter, &outcomes);
        delivery.deliver(
            records,
            || view::encounter::document(&encounter, &outcomes),
            &outcomes.basis,
        )?;
    }
    Ok(Status::Answered)
}
