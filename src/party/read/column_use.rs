//! What a column is read as, in the terms in which a GM sees it and corrects it.

use super::column::{ColumnContent, RosterColumn};
use crate::party::lexicon::{AmountKind, Lexicon};
use crate::rulebook::{ColumnRole, Rulebook};
use crate::text::keyword_enum::Word;

/// What is made of the cells of a column, or of a stat block's lines with one label.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ColumnUse {
    Ignored,
    /// For points, these are the ones in hand.
    Role(ColumnRole),
    /// The most points that can be held.
    Maximum(ColumnRole),
    /// The points that have been used up.
    Spent(ColumnRole),
    /// Whichever points the character's splat uses.
    SplatPoints,
    /// The rating of this trait, or a tick for it.
    Trait(String),
    /// Only that whoever has it filled in is of this splat, as under "Clan".
    SignOfSplat(String),
}

impl ColumnUse {
    /// Gives the text by which a menu names it.
    pub fn key(&self) -> String {
        match self {
            ColumnUse::Ignored => "ignored".into(),
            ColumnUse::Role(role) => role.word().into(),
            ColumnUse::Maximum(role) => format!("max:{role}"),
            ColumnUse::Spent(role) => format!("spent:{role}"),
            ColumnUse::SplatPoints => "points".into(),
            ColumnUse::Trait(name) => format!("trait:{name}"),
            ColumnUse::SignOfSplat(splat) => format!("sign:{splat}"),
        }
    }

    /// Reads the key of a use that can be chosen. Only a heading can be a sign of a splat.
    pub fn from_key(key: &str, books: &[Rulebook]) -> Option<ColumnUse> {
        let roles = ColumnRole::all_with(books.iter().map(|book| book.resources));
        let role_of = |word: &str| roles.iter().copied().find(|role| role.word() == word);
        match key.split_once(':') {
            Some(("max", word)) => role_of(word).map(ColumnUse::Maximum),
            Some(("spent", word)) => role_of(word).map(ColumnUse::Spent),
            Some(("trait", name)) => Some(ColumnUse::Trait(name.into())),
            Some(_) => None,
            None if key == "ignored" => Some(ColumnUse::Ignored),
            None if key == "points" => Some(ColumnUse::SplatPoints),
            None => role_of(key).map(ColumnUse::Role),
        }
    }

    /// Says what the reader makes of a column. A trait's short name is looked up among `splats`.
    pub(super) fn of(column: &RosterColumn, splats: &[String], lexicon: &mut Lexicon) -> ColumnUse {
        let heading = &column.heading;
        match column.content {
            ColumnContent::Role(role) => ColumnUse::of_role(role, column.amount),
            ColumnContent::SplatPoints => ColumnUse::SplatPoints,
            ColumnContent::TraitRating | ColumnContent::PurchaseTick => {
                for splat in splats {
                    let name_match = if column.content == ColumnContent::PurchaseTick {
                        lexicon.match_purchase(splat, heading)
                    } else {
                        lexicon.match_trait(splat, heading)
                    };
                    if let Some(name) = name_match.accepted_name() {
                        return ColumnUse::Trait(name.into());
                    }
                }
                ColumnUse::Ignored
            }
            ColumnContent::Ignored => match lexicon.implied_splat(heading) {
                Some(splat) => ColumnUse::SignOfSplat(splat),
                None => ColumnUse::Ignored,
            },
        }
    }

    fn of_role(role: ColumnRole, amount: AmountKind) -> ColumnUse {
        let is_willpower = matches!(role, ColumnRole::Willpower | ColumnRole::WillpowerPoints);
        match amount {
            AmountKind::Spent if is_willpower => ColumnUse::Spent(ColumnRole::WillpowerPoints),
            AmountKind::Maximum if is_willpower => ColumnUse::Role(ColumnRole::Willpower),
            AmountKind::Spent if role.is_points() => ColumnUse::Spent(role),
            AmountKind::Maximum if role.is_points() => ColumnUse::Maximum(role),
            _ => ColumnUse::Role(role),
        }
    }

    /// Makes a column that is read in this way, whatever its heading says.
    pub(super) fn to_column(&self, heading: &str) -> RosterColumn {
        let with_amount = |role: ColumnRole, amount: AmountKind| RosterColumn {
            amount,
            ..RosterColumn::with_role(heading, role)
        };
        let column = match self {
            ColumnUse::Ignored | ColumnUse::SignOfSplat(_) => RosterColumn::ignored(heading),
            ColumnUse::Role(role @ ColumnRole::Awareness) => with_amount(*role, AmountKind::Pool),
            ColumnUse::Role(role) if role.is_points() => with_amount(*role, AmountKind::Current),
            ColumnUse::Role(role) => RosterColumn::with_role(heading, *role),
            ColumnUse::Maximum(role) => with_amount(*role, AmountKind::Maximum),
            ColumnUse::Spent(role) => with_amount(*role, AmountKind::Spent),
            ColumnUse::SplatPoints => RosterColumn::new(heading, ColumnContent::SplatPoints),
            ColumnUse::Trait(name) => RosterColumn::new(name, ColumnContent::TraitRating),
        };
        RosterColumn {
            is_exact: true,
            is_chosen: true,
            ..column
        }
    }

    /// Whether a table may well have several columns of this use.
    pub(super) fn may_repeat(&self) -> bool {
        match self {
            ColumnUse::Ignored | ColumnUse::SignOfSplat(_) => true,
            ColumnUse::Role(role) => role.is_list() || *role == ColumnRole::Dots,
            _ => false,
        }
    }
}
