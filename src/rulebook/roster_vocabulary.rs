//! The words that people use on a roster, for its columns and for splats.

use super::key_reader::KeyReader;
use super::keys::{FromKeyValue, KeyValue};
use crate::error::Result;
use crate::mechanic::{Resource, ResourceList};
use crate::text::keyword_enum::{Word, words};

words! {
    /// What a column of a roster holds.
    pub enum ColumnRole {
        Name = "name",
        Splat = "splat",
        Traits = "traits",
        Wits = "wits",
        Occult = "occult",
        Awareness = "awareness",
        Willpower = "willpower",
        Generation = "generation",
        Arete = "arete",
        Pool = "pool",
        Mana = "mana",
        Vitae = "vitae",
        Quintessence = "quintessence",
        WillpowerPoints = "willpower points",
        Wounds = "wounds",
        /// A list in which a family's name stands for the purchase against it.
        Purchases = "purchases",
        /// A list in which Generation is the Background, and Awareness the Ability.
        Backgrounds = "backgrounds",
        GenerationBackground = "generation background",
        AwarenessAbility = "awareness ability",
        Perception = "perception",
        /// The rating of the one trait in the column before it.
        Dots = "dots",
        /// Whether the character is of the party or a foe.
        Side = "side",
        /// A tick for each foe.
        Foe = "foe";
        /// The points in hand of a rulebook's own resource.
        OwnPoints(Resource)
    }
}

impl ColumnRole {
    /// Lists every role that a column can have under some rulebooks' resources.
    pub fn all_with(lists: impl IntoIterator<Item = ResourceList>) -> Vec<ColumnRole> {
        let own = lists.into_iter().flat_map(ResourceList::own);
        let fixed = ColumnRole::ALL.iter().copied();
        fixed.chain(own.map(ColumnRole::OwnPoints)).collect()
    }

    /// Whether its cells list traits.
    pub fn is_list(self) -> bool {
        matches!(
            self,
            ColumnRole::Traits | ColumnRole::Purchases | ColumnRole::Backgrounds
        )
    }

    /// Whether its cells give one of the character's own numbers.
    pub fn is_number(self) -> bool {
        !self.is_list()
            && !matches!(
                self,
                ColumnRole::Name
                    | ColumnRole::Splat
                    | ColumnRole::Dots
                    | ColumnRole::Side
                    | ColumnRole::Foe
            )
    }

    /// Whether it counts points in hand.
    pub fn is_points(self) -> bool {
        matches!(
            self,
            ColumnRole::Mana
                | ColumnRole::Vitae
                | ColumnRole::Quintessence
                | ColumnRole::WillpowerPoints
                | ColumnRole::OwnPoints(_)
        )
    }
}

/// A sort of character, such as a vampire or a mage, and how a roster shows it.
#[derive(Clone, Debug)]
pub struct Splat {
    pub name: String,
    pub also_called: Vec<String>,
    /// The kinds of power that it can have.
    pub has: Vec<String>,
    /// Headings, such as Clan, that show the splat on a sheet that doesn't state it.
    pub implied_by: Vec<String>,
    /// Other splats whose characters count as this one, unless they have one of `unless_has`.
    pub includes: Vec<String>,
    pub unless_has: Vec<String>,
}

impl Splat {
    fn read(reader: &KeyReader) -> Result<Splat> {
        Ok(Splat {
            name: reader.name().into(),
            also_called: reader.value("also-called")?,
            has: reader.value("has")?,
            implied_by: reader.value("implied-by")?,
            includes: reader.value("includes")?,
            unless_has: reader.value("unless-has")?,
        })
    }
}

/// The words of a rulebook's `[roster]` and `[splat]` tables.
#[derive(Clone, Debug, Default)]
pub struct RosterVocabulary {
    /// Each heading that a column may have, and what that column holds. The likeliest come first.
    pub headings: Vec<(String, ColumnRole)>,
    /// Words whose short forms are not to be taken for anything else.
    pub never_guessed: Vec<String>,
    pub splats: Vec<Splat>,
}

impl RosterVocabulary {
    pub(super) fn read(root: &KeyReader, resources: ResourceList) -> Result<RosterVocabulary> {
        let roster = root.table("roster")?;
        let headings_by_column: KeyValue = roster.value("heading")?;
        let mut headings = Vec::new();
        // These come first, so that a game's own "Blood" is not taken for vitae.
        for (resource, reader) in resources.own().zip(root.entries("resource")?) {
            let mut names = vec![resource.word().into(), resource.to_string()];
            names.extend(reader.value::<Vec<String>>("also-called")?);
            for name in names {
                headings.push((name, ColumnRole::OwnPoints(resource)));
            }
        }
        for (column, names) in headings_by_column.pairs() {
            let role = ColumnRole::parse(column, "column")
                .map_err(|message| roster.node.error(message))?;
            for heading in Vec::<String>::from_value(names) {
                headings.push((heading, role));
            }
        }
        let splat_readers = root.entries("splat")?;
        Ok(RosterVocabulary {
            headings,
            splats: splat_readers
                .iter()
                .map(Splat::read)
                .collect::<Result<_>>()?,
            never_guessed: roster.value("never-guessed")?,
        })
    }
}
