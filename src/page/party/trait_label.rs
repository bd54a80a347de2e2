//! What the page calls a trait or a column of a sheet.

use crate::mechanic::ResourceList;
use crate::party::number_role_with;
use crate::rulebook::ColumnRole;
use crate::text::keyword_enum::Word;
use crate::text::phrase::capitalised;

/// Gives the words for a column such as `pool`. Any other trait goes by its own name.
pub fn trait_label(name: &str) -> String {
    trait_label_with(name, ResourceList::default())
}

/// As [`trait_label`], for a name that may be that of a rulebook's own resource.
pub fn trait_label_with(name: &str, resources: ResourceList) -> String {
    match number_role_with(name, resources) {
        Some(role) => column_label(role),
        None => name.into(),
    }
}

pub fn column_label(role: ColumnRole) -> String {
    match role {
        ColumnRole::Pool => "Casting pool".into(),
        ColumnRole::Awareness => "Awareness pool".into(),
        ColumnRole::WillpowerPoints => "Willpower left".into(),
        ColumnRole::OwnPoints(resource) => capitalised(&resource.to_string()),
        _ => capitalised(role.word()),
    }
}
