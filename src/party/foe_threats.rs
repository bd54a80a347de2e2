//! The list of threats that the sheets of a roster's foes make.

use indexmap::IndexMap;

use super::character::Character;
use super::character_sheet::CharacterSheet;
use super::roster::Roster;
use crate::error::{Result, bad_input};
use crate::question::{
    Input, Kind, ListedThreat, MAX_THREATS, TOO_MANY_THREATS, ThreatList, ThreatOrigin,
    ThreatStrength,
};
use crate::rulebook::{CASTING_POOL, ColumnRole, Rulebook, Trace};
use crate::text::keyword_enum::Word;
use crate::text::names::MAX_NAME_CHARS;
use crate::text::phrase::excerpt;

/// A caster whose sheet gives no pool rolls their dots in the power and this many dice more.
const DICE_BESIDES_DOTS: u16 = 3;

impl Roster {
    /// Lists each power of each foe at its highest level, or each foe's spell in a game that lists
    /// no powers. A threat weighs 1 for each foe who has it.
    pub(crate) fn threats_of_foes(&self, book: &Rulebook, trace: &mut Trace) -> Result<ThreatList> {
        let mut list = ThreatList::new(ThreatOrigin::Foes);
        let mut threats = IndexMap::<String, ListedThreat>::new();
        let mut has_guessed_dice = false;
        for foe in self.characters.iter().filter(|character| character.is_foe) {
            let own_dice = casting_dice(foe, book, trace);
            let mut uses = Vec::new();
            for (power, level) in foe.powers(book, trace) {
                let strength = if *power.scales.read(trace) {
                    ThreatStrength::Implied
                } else {
                    has_guessed_dice |= own_dice.is_none();
                    ThreatStrength::Dice(own_dice.unwrap_or(level + DICE_BESIDES_DOTS))
                };
                uses.push((format!("{} {level}", power.name), strength));
            }
            if book.powers.is_empty()
                && let Some(dice) = own_dice
            {
                let name: String = foe.name.chars().take(MAX_NAME_CHARS / 2).collect();
                uses.push((format!("{name}'s spell"), ThreatStrength::Dice(dice)));
            }
            for (power, strength) in uses {
                let threat = ListedThreat {
                    power,
                    weight: 0.0,
                    strength,
                    is_standing: false,
                    imbued: None,
                    place: format!("the sheet of {}", excerpt(&foe.name)),
                };
                let label = threat.label(&threat.power);
                threats.entry(label).or_insert(threat).weight += 1.0;
            }
        }

        if threats.is_empty() {
            let lack = if book.powers.is_empty() {
                "a casting pool"
            } else {
                "a power that these rules list"
            };
            bad_input!(
                "no foe has {lack}, so their sheets make no threats. Add a foe who has one."
            );
        }
        if threats.len() > MAX_THREATS {
            bad_input!("the foes have too many powers: {TOO_MANY_THREATS}");
        }
        if has_guessed_dice {
            list.notes.push(format!(
                "A foe with no Arete and no pool is taken to roll their dots in the power, and \
                 {DICE_BESIDES_DOTS} dice more."
            ));
        }
        list.threats = threats.into_values().collect();
        Ok(list)
    }
}

/// Gives the dice that a foe casts with, if their sheet says.
fn casting_dice(foe: &Character, book: &Rulebook, trace: &mut Trace) -> Option<u16> {
    let mut dice = foe
        .number(CASTING_POOL)
        .or_else(|| foe.number(ColumnRole::Arete.word()));
    if dice.is_none() {
        let sheet = CharacterSheet::new(book, foe, trace);
        for action in sheet.candidate_actions(Kind::Counter, trace) {
            if !action.access.casting_pool(trace).is_empty() {
                dice = dice.max(sheet.dice_pool(action, false, trace).ok());
            }
        }
    }
    dice.filter(|dice| Input::CasterPool.range().contains(dice))
}
