//! `audit`: checking a file of claims.

use super::disk;
use std::path::PathBuf;

use clap::Command;

use super::console::Status;
use super::delivery::{Delivery, output_flags};
use super::flags::*;
use super::question;
use crate::engine::Engine;
use crate::error::{Error, Result, bad_input};
use crate::study::audit::{Audit, ClaimReader, Request};
use crate::view;

pub fn command() -> Command {
    let examples = [
        ("Start a file of claims", "example claims > claims.toml"),
        ("Do they hold?", "audit claims.toml"),
        ("Would they hold if spending were capped at 2?", "audit claims.toml --set spend.max=2"),
    ];
    let [format, out, _] = output_flags();
    described(
        "audit",
        "Check a file of claims and balance targets; exits 1 if any fails",
        &examples,
    )
    .arg(file_argument("The claims"))
    .args(rules_flags())
    .args(engine_flags(Engine::Exact))
    .args([format, out])
}

/// Reads a claim's question as the command line would.
fn parse(line: &str) -> Result<Request> {
    let Some(words) = shlex::split(line) else { bad_input!("a quote is opened and never closed") };
    let questions =
        question::commands().map(|question| question.args(rules_flags()).disable_help_flag(true));
    let parser = Command::new("spellodds")
        .no_binary_name(true)
        .disable_help_flag(true)
        .disable_help_subcommand(true);
    let words = words.iter().skip_while(|word| *word == "spellodds");
    let matches = parser.subcommands(questions).try_get_matches_from(words).map_err(|mistake| {
        let told = mistake.render().to_string();
        let lines = told
            .trim_start_matches("error: ")
            .lines()
            .take_while(|line| !line.starts_with(['U', 'F']) || line.is_empty());
        Error::Input(
            lines.map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("; "),
        )
    })?;
    let flags = Flags::of("", &matches);
    Ok(Request {
        question: question::read(&flags)?,
        rules: flags.get("rules"),
        set: flags.all("set"),
    })
}

pub fn run(flags: &Flags) -> Result<Status> {
    let (rules, set) = (flags.get::<String>("rules"), flags.all("set"));
    let runner = flags.runner(Engine::Exact)?;
    let reader =
        ClaimReader { parse: &parse, rules: rules.as_deref(), set: &set, import: &disk::import };
    let path: PathBuf = flags.need("file")?;
    let claims = reader.read(&path, &disk::read(&path)?, &runner)?;
    let delivery = Delivery::open(flags, "audit")?;
    let audit = Audit::run(claims, &runner)?;
    delivery.deliver(
        view::audit::records(&audit),
        || view::audit::document(&audit),
        &audit.basis,
    )?;
    Ok(if audit.findings.iter().all(|finding| finding.holds) {
        Status::Answered
    } else {
        Status::Unmet
    })
}
