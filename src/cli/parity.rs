//! `parity`: the pool with which one action matches another.

use clap::{Arg, Command};

use super::console::Status;
use super::delivery::{Delivery, output_flags};
use super::flags::*;
use super::question;
use crate::engine::Engine;
use crate::error::Result;
use crate::question::{Input, Kind, Part};
use crate::rulebook::Rulebook;
use crate::study::parity::{Parity, Reference};
use crate::view;

pub fn command() -> Command {
    let examples = [
        ("How many dice make a vampire the equal of Arete 3?", "parity vampire --to mage:3"),
        ("And before the fix?", "parity vampire --to mage:3 --rules books-as-quoted"),
    ];
    described("parity", "The pool with which one action counters as well as another", &examples)
        .arg(
            Arg::new("action")
                .value_name("ACTION")
                .required(true)
                .help("The action whose pool is to be found"),
        )
        .arg(
            flag("to", "ACTION:POOL", "What it should match, as in mage:3")
                .required(true)
                .value_parser(str::parse::<Reference>),
        )
        .arg(part_flag(Part::Number(Input::Pool)).help("The pools to try [default: 1..100]"))
        .arg(
            part_flag(Part::Number(Input::Spend))
                .help("The spends to try [default: all that the action allows]"),
        )
        .args([Input::Level, Input::Generation, Input::Willpower].map(question::single_flag))
        .args(rules_flags())
        .args(engine_flags(Engine::Exact))
        .args(output_flags())
}

pub fn run(flags: &Flags) -> Result<Status> {
    let question = question::read_as(Kind::Roll, flags)?;
    let book = flags.rulebook(|| Ok(Rulebook::default_for(&question.ask)?))?;
    let (runner, delivery) = (flags.runner(Engine::Exact)?, Delivery::open(flags, "parity")?);
    let parity = Parity::find(&book, &question, &flags.need("to")?, &runner)?;
    delivery.deliver(
        view::parity::records(&parity),
        || view::parity::document(&parity),
        &parity.basis,
    )?;
    Ok(Status::Answered)
}
