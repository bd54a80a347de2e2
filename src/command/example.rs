//! `example`: starter files that work as they are.

use super::raw_args::RawArgs;
use crate::error::{Diagnostic, Result};
use crate::fight::EXAMPLE_FIGHTS;
use crate::question::Flag;
use crate::text::keyword_enum::{Word, words};

words! {
    pub enum Starter {
        HouseRules = "house-rules",
        NewGame = "new-game",
        Roster = "roster",
        StatBlock = "stat-block",
        Threats = "threats",
        Prices = "prices",
        Claims = "claims",
        Targets = "targets",
        Encounter = "encounter",
        ModernEncounter = "modern-encounter",
    }
}

impl Starter {
    pub fn from_args(args: &RawArgs) -> Result<Starter> {
        Starter::parse(args.require(Flag::Starter)?, "starter").map_err(Diagnostic::input)
    }

    pub fn text(self) -> &'static str {
        match self {
            Starter::HouseRules => include_str!("starters/house-rules.toml"),
            Starter::NewGame => include_str!("starters/new-game.toml"),
            Starter::Roster => include_str!("starters/roster.csv"),
            Starter::StatBlock => include_str!("starters/stat-block.txt"),
            Starter::Threats => include_str!("starters/threats.csv"),
            Starter::Prices => include_str!("starters/prices.toml"),
            Starter::Claims => include_str!("starters/claims.toml"),
            Starter::Targets => include_str!("starters/targets.toml"),
            Starter::Encounter => EXAMPLE_FIGHTS[0].1,
            Starter::ModernEncounter => EXAMPLE_FIGHTS[1].1,
        }
    }
}
