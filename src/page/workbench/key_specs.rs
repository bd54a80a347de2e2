//! Looks up what the catalogues of keys say of any path in a file.

use crate::fight::keys::{COMBATANT_SPEC, FIGHT_SPEC, POINTS_IN_HAND};
use crate::page::design_file::DesignFileKind;
use crate::rulebook::keys::{KeyShape, KeySpec, ROOT, plain_key};
use crate::study::claims::keys::CLAIMS;
use crate::toml_tree::{Node, PathSegment, Value, path_keys};

/// Gives the catalogue of one kind of file.
pub fn root_spec(kind: DesignFileKind) -> &'static KeySpec {
    match kind {
        DesignFileKind::Rules => &ROOT,
        DesignFileKind::Claims => &CLAIMS,
        DesignFileKind::Fight => &FIGHT_SPEC,
    }
}

pub fn spec_at(root: &KeySpec, path: &[PathSegment]) -> Option<KeySpec> {
    let mut spec = *root;
    for segment in path {
        spec = child_spec(&spec, segment)?;
    }
    Some(spec)
}

/// Gives the spec of one key or item within another. It is made up where the catalogue has only a shape.
pub fn child_spec(parent: &KeySpec, segment: &PathSegment) -> Option<KeySpec> {
    let shape = match (parent.shape, segment) {
        (KeyShape::Table(_) | KeyShape::Switch(_), _) => {
            let mut children = parent.children();
            match children.find(|child| PathSegment::from(child.name) == *segment) {
                Some(child) => return Some(*child),
                // Any other key of a combatant is for a resource of the rulebook's own.
                None if is_combatant(parent) => POINTS_IN_HAND,
                None => return None,
            }
        }
        (KeyShape::Each(_, entry_spec), PathSegment::Key(_)) => return Some(*entry_spec),
        (KeyShape::List(item @ KeyShape::Table(_)), PathSegment::Index(_)) => *item,
        (
            KeyShape::ByName(entry) | KeyShape::ByGeneration(entry) | KeyShape::ByLevel(entry),
            PathSegment::Key(_),
        ) => *entry,
        (KeyShape::Cost, PathSegment::Key(_)) => KeyShape::Whole(0, 1000),
        (KeyShape::ByFace, PathSegment::Key(_)) => KeyShape::Whole(-3, 3),
        _ => return None,
    };
    Some(plain_key("", shape, ""))
}

pub fn is_combatant(spec: &KeySpec) -> bool {
    spec.child_names() == COMBATANT_SPEC.child_names()
}

/// Lists the keys that the catalogue has within a key, or else those that the file has in `node`.
pub fn child_segments(spec: &KeySpec, node: Option<&Node>) -> Vec<PathSegment> {
    match spec.shape {
        KeyShape::Table(_) | KeyShape::Switch(_) => spec
            .child_names()
            .into_iter()
            .map(PathSegment::from)
            .collect(),
        KeyShape::ByFace => (2..=9)
            .map(|face| PathSegment::Key(face.to_string()))
            .collect(),
        KeyShape::List(_) => {
            let item_count = match node {
                Some(list) if !list.is_off() => list.items().map_or(0, |items| items.len()),
                _ => 0,
            };
            (0..item_count).map(PathSegment::Index).collect()
        }
        _ => match node.map(Node::children) {
            Some(Ok(children)) => children.map(|child| child.key.as_str().into()).collect(),
            _ => Vec::new(),
        },
    }
}

/// Tells whether a key is shown as one field, and not as a group of them.
pub fn is_single_field(shape: KeyShape, node: Option<&Node>) -> bool {
    match shape {
        // This takes one value for all levels, or a table of them.
        KeyShape::ByLevel(_) => !node.is_some_and(|node| matches!(node.value, Value::Table(_))),
        KeyShape::List(KeyShape::Table(_))
        | KeyShape::Table(_)
        | KeyShape::Switch(_)
        | KeyShape::Each(..)
        | KeyShape::Cost
        | KeyShape::ByFace
        | KeyShape::ByName(_)
        | KeyShape::ByGeneration(_) => false,
        _ => true,
    }
}

/// Tells whether the file's author chooses the names of the keys within a table.
pub fn has_free_names(shape: KeyShape) -> bool {
    matches!(
        shape,
        KeyShape::Each(..) | KeyShape::ByName(_) | KeyShape::ByGeneration(_) | KeyShape::ByLevel(_)
    )
}

/// Tells whether a table makes a rule just by being there.
pub fn is_optional_rule(spec: &KeySpec) -> bool {
    spec.describe.is_some() && matches!(spec.shape, KeyShape::Table(_) | KeyShape::Switch(_))
}

/// Tells whether a rulebook's key only overrides the same key of a more general table.
pub fn overrides_general_key(path: &[PathSegment]) -> bool {
    match path_keys(path)[..] {
        ["dice", "specialty", key] => !["difficulty-change", "extra-dice"].contains(&key),
        [_, _, "dice", ..] | [_, _, "with", _, "difficulty-change" | "extra-dice"] => true,
        _ => false,
    }
}
