//! `audit`: checking a file of claims.

use std::path::PathBuf;

use clap::Command;

use super::console::Status;
use super::delivery::{Delivery, output_flags};
use super::disk;
use super::flags::*;
use crate::engine::Engine;
use crate::error::Result;
use crate::study::audit::Audit;
use crate::study::claims::ClaimReader;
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

pub fn run(flags: &Flags) -> Result<Status> {
    let (rules, set) = (flags.get::<String>("rules"), flags.all("set"));
    let runner = flags.runner(Engine::Exact)?;
    let reader = ClaimReader { rules: rules.as_deref(), set: &set, import: &disk::import };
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
