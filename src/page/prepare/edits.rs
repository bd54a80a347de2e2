//! Every change that can be made to a game's list of threats. One that fails changes nothing.

use base64::prelude::*;
use serde::Deserialize;

use crate::error::{Diagnostic, Result, bad_input};
use crate::page::world::PageWorld;
use crate::party::{CharacterRecord, Roster, ThreatColumn, ThreatRecord};
use crate::question::{ListedThreat, MAX_THREATS, TOO_MANY_THREATS, ThreatList, ThreatOrigin};
use crate::rulebook::{Rulebook, Trace};
use crate::study::coverage::WeightedThreat;
use crate::text::keyword_enum::Word;
use crate::text::phrase::format_count;

const BACK_TO_USUAL: &str = "The usual threats of the rules stand in again.";

/// An `index` is a position in the list that is shown, which is the rulebook's while the game has
/// none. To change that one makes it the game's own.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "action", rename_all = "kebab-case")]
pub enum ThreatEdit {
    /// Replaces the list with that of a file, whose bytes are in base 64.
    Open {
        name: String,
        bytes: String,
    },
    /// Replaces the list with the powers of the foes.
    FromFoes,
    /// Replaces the list with one threat.
    Start {
        record: ThreatRecord,
    },
    /// Changes a threat or, with no index, adds one.
    Save {
        index: Option<usize>,
        record: ThreatRecord,
    },
    Remove {
        index: usize,
    },
    Clear,
}

/// Gives the game's own records, or else those of the rulebook's list.
pub fn shown_records(own: &[ThreatRecord], rulebook: &Rulebook) -> Vec<ThreatRecord> {
    if !own.is_empty() {
        return own.to_vec();
    }
    let usual = rulebook.stand_ins.threats.threats.iter();
    usual.map(ListedThreat::to_record).collect()
}

impl ThreatEdit {
    /// Changes `threats`, and gives a message that says what was done.
    pub fn apply(
        self,
        threats: &mut Vec<ThreatRecord>,
        party: &[CharacterRecord],
        world: &PageWorld,
    ) -> Result<String> {
        let rulebook = world.game_rulebook()?;
        let mut records = shown_records(threats, &rulebook);
        let no_longer_there = || Diagnostic::input("That threat is no longer there.");
        let message = match self {
            ThreatEdit::Open { name, bytes } => {
                let Ok(bytes) = BASE64_STANDARD.decode(bytes) else {
                    bad_input!("{name} did not arrive whole. Open it again.");
                };
                replace(
                    &mut records,
                    &ThreatList::read_bytes(&name, &bytes)?,
                    &rulebook,
                )?
            }
            ThreatEdit::FromFoes => {
                let roster = Roster::from_records(party, std::slice::from_ref(&rulebook))?;
                let list = roster.threats_of_foes(&rulebook, &mut Trace::disabled())?;
                replace(&mut records, &list, &rulebook)?
            }
            ThreatEdit::Start { record } => {
                let threat = read_form(record, &rulebook)?;
                records = vec![threat.to_record()];
                format!("Started a list with {}.", threat.power)
            }
            ThreatEdit::Save { index, record } => {
                let threat = read_form(record, &rulebook)?;
                match index {
                    Some(index) => {
                        *records.get_mut(index).ok_or_else(no_longer_there)? = threat.to_record()
                    }
                    None if records.len() >= MAX_THREATS => bad_input!("{TOO_MANY_THREATS}"),
                    None => records.push(threat.to_record()),
                }
                format!("The threats now have {}.", threat.label(&threat.power))
            }
            ThreatEdit::Remove { index } if index >= records.len() => return Err(no_longer_there()),
            ThreatEdit::Remove { index } => {
                let record = records.remove(index);
                let power = record.get(ThreatColumn::Power.word());
                let mut message =
                    format!("Removed {}.", power.map_or("the threat", String::as_str));
                if records.is_empty() {
                    message += &format!(" {BACK_TO_USUAL}");
                }
                message
            }
            ThreatEdit::Clear => {
                records.clear();
                BACK_TO_USUAL.into()
            }
        };
        *threats = records;
        Ok(message)
    }
}

fn replace(
    records: &mut Vec<ThreatRecord>,
    list: &ThreatList,
    rulebook: &Rulebook,
) -> Result<String> {
    WeightedThreat::resolve_all(rulebook, list, &[], &mut Trace::disabled())?;
    *records = list.threats.iter().map(ListedThreat::to_record).collect();
    let count = format_count(records.len() as u64, "threat", "threats");
    let mut sentences = vec![format!("The list now has {count}.")];
    sentences.extend_from_slice(&list.notes);
    Ok(sentences.join(" "))
}

/// Reads what was typed, and checks that the rules can make a question of it.
fn read_form(mut record: ThreatRecord, rulebook: &Rulebook) -> Result<ListedThreat> {
    // A checkbox has any text when it is ticked.
    if let Some(tick) = record.get_mut(ThreatColumn::Standing.word())
        && !tick.is_empty()
    {
        *tick = "yes".into();
    }
    let threat = ListedThreat::from_record(&record)?;
    if !threat.is_standing && threat.imbued > Some(0) {
        return Err(threat.error("imbued points count only for a threat that is already in place. Tick that, or clear them."));
    }
    let mut alone = ThreatList::new(ThreatOrigin::Table);
    alone.threats.push(ListedThreat {
        weight: 1.0,
        ..threat.clone()
    });
    WeightedThreat::resolve_all(rulebook, &alone, &[], &mut Trace::disabled())?;
    Ok(threat)
}
