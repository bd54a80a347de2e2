//! A list of threats, how much of it a party covers, and what experience should buy.

use super::writeup::Writeup;
use crate::engine::Runner;
use crate::error::Error;
use crate::question::ThreatList;
use crate::study::coverage::PartyCoverage;
use crate::study::experience::XpAdvice;
use crate::view::threats::{buys_document, coverage_document, threat_label};

impl ThreatList {
    /// Reads the text of a file called `name`, which has the columns that `--threats` takes.
    pub fn parse(name: &str, text: &str) -> Result<ThreatList, Error> {
        ThreatList::from_bytes(name, text.as_bytes())
    }

    /// As [`ThreatList::parse`], from the bytes of a text file, or of an .xlsx, .ods or .xls workbook.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<ThreatList, Error> {
        Ok(ThreatList::read_bytes(name, bytes)?)
    }
}

/// How much of a list of threats a party stops. Each share is from 0 to 1.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Coverage {
    /// The party's coverage, which takes its best member for each threat.
    pub party: f64,
    /// The share of the list that is left to the GM, which counts as not stopped.
    pub gm_calls: f64,
    /// Each character's name and coverage, in the roster's order.
    pub characters: Vec<(String, f64)>,
    /// The threats that nobody has a chance against, the commonest first.
    pub gaps: Vec<String>,
    /// The answer as Markdown or a chart, with its assumptions.
    pub writeup: Writeup,
}

impl Coverage {
    pub(super) fn new(coverage: &PartyCoverage, runner: &Runner) -> Coverage {
        let context = &coverage.context;
        let mut characters = Vec::new();
        for (index, character) in context.characters.iter().enumerate() {
            characters.push((
                character.name.clone(),
                coverage.shares(Some(index)).coverage,
            ));
        }
        let gaps = coverage.gaps().into_iter();
        let shares = coverage.shares(None);
        let basis = context.basis(runner);
        Coverage {
            party: shares.coverage,
            gm_calls: shares.gm_calls,
            characters,
            gaps: gaps
                .map(|index| threat_label(&context.threats[index]))
                .collect(),
            writeup: Writeup::new(coverage_document(coverage, &basis), &basis),
        }
    }
}

/// One thing that a character could buy, or several that they would buy together.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Purchase {
    /// The buyer's name.
    pub character: String,
    /// Each dot or purchase, as in `Occult 4`.
    pub buys: Vec<String>,
    /// The whole price, or `None` if the rules give none.
    pub xp: Option<u32>,
    /// The rise in the buyer's own coverage.
    pub gain: f64,
}

/// What each character of a party should spend experience on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Experience {
    /// Each character's next buys in turn, with the most gain for each xp first.
    pub next_buys: Vec<Purchase>,
    /// Each character's best set, if a sum was given.
    pub best_sets: Vec<Purchase>,
    /// The answer as Markdown or a chart, with its assumptions.
    pub writeup: Writeup,
}

impl Experience {
    pub(super) fn new(advice: &XpAdvice, runner: &Runner) -> Experience {
        let mut next_buys = Vec::new();
        let mut best_sets = Vec::new();
        for (character, buyer) in advice.context.characters.iter().zip(&advice.buyers) {
            next_buys.extend(buyer.buys.iter().map(|buy| Purchase {
                character: character.name.clone(),
                buys: vec![buy.name.clone()],
                xp: buy.xp,
                gain: buy.gain,
            }));
            best_sets.extend(buyer.best_set.iter().map(|set| Purchase {
                character: character.name.clone(),
                buys: set.buys.iter().map(|(name, _)| name.clone()).collect(),
                xp: Some(set.xp),
                gain: set.gain,
            }));
        }
        let basis = advice.context.basis(runner);
        Experience {
            next_buys,
            best_sets,
            writeup: Writeup::new(buys_document(advice, &basis), &basis),
        }
    }
}
