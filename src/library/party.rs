//! A party, and what each of its characters can do about a threat.

use super::writeup::Writeup;
use crate::error::{Error, Result};
use crate::party::{Allowed, Roster};
use crate::rulebook::Rulebook;
use crate::study::Cell;
use crate::study::options::PartyOptions;
use crate::view;
use crate::view::options::{describe_choice_reason, threat_name};

impl Roster {
    /// Reads a table or stat blocks from the text of a file called `name`. It may use the names of
    /// `rules`, as well as those of the built-in games.
    pub fn parse(name: &str, text: &str, rules: Option<&Rulebook>) -> Result<Roster, Error> {
        Ok(Roster::read_text(name, text, as_slice(rules))?)
    }

    /// As [`Roster::parse`], from the bytes of a text file, or of an .xlsx, .ods or .xls workbook.
    pub fn from_bytes(name: &str, bytes: &[u8], rules: Option<&Rulebook>) -> Result<Roster, Error> {
        Ok(Roster::read_bytes(name, bytes, as_slice(rules))?)
    }

    /// What was guessed in it, and what was ignored.
    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }

    /// Near misses, and whatever else may have been meant otherwise than it was read.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

fn as_slice(rules: Option<&Rulebook>) -> &[Rulebook] {
    match rules {
        Some(rulebook) => std::slice::from_ref(rulebook),
        None => &[],
    }
}

/// One action of one character, against one power.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Prospect {
    /// The character's name, or `(together)` for the party as a team.
    pub character: String,
    /// The power and its level, or else what sort of thing is faced.
    pub against: String,
    /// The action's id, or `None` for a character whom the rules don't cover.
    pub action: Option<String>,
    /// Whether the rules allow it.
    pub allowed: Allowed,
    /// Why, in words.
    pub reason: String,
    /// The odds at each spend that can be paid for, against each strength asked about.
    pub cells: Vec<Cell>,
}

/// The answer to a [`Threat`](crate::Threat).
#[derive(Clone, Debug)]
pub struct Briefing {
    prospects: Vec<Prospect>,
    writeup: Writeup,
}

impl Briefing {
    pub(super) fn new(options: &PartyOptions) -> Briefing {
        let mut prospects = Vec::new();
        for (threat, party) in &options.threats {
            for member in party {
                for choice in &member.choices {
                    let cells = choice
                        .cells
                        .iter()
                        .map(|&index| options.cells[index].clone());
                    prospects.push(Prospect {
                        character: member.character.name.clone(),
                        against: threat_name(threat),
                        action: choice.action.map(|action| action.id.clone()),
                        allowed: choice.verdict.allowed(),
                        reason: describe_choice_reason(choice),
                        cells: cells.collect(),
                    });
                }
            }
        }
        let document = view::options::document(options, false);
        Briefing {
            prospects,
            writeup: Writeup::new(document, &options.basis),
        }
    }

    /// For each power in turn, the best placed character first, and their best action first.
    pub fn prospects(&self) -> &[Prospect] {
        &self.prospects
    }

    /// The answer as Markdown or a chart, with its explanation and assumptions.
    pub fn writeup(&self) -> &Writeup {
        &self.writeup
    }
}
