//! What one claim is about, found without its bounds, which may be half typed.

use super::entry_templates::toml_string;
use crate::command::claims::ClaimsFile;
use crate::page::world::PageWorld;
use crate::question::RulesChoice;
use crate::toml_tree::Node;

/// The keys that bound a claim's figure.
pub const BOUND_KEYS: [&str; 4] = ["at-least", "at-most", "about", "within"];

/// A claim as its form shows it.
pub struct ClaimSummary {
    /// The claim in words.
    pub text: String,
    /// Whether its bounds are chances, and so are typed in percents.
    pub is_in_percent: bool,
}

impl ClaimSummary {
    /// Reads one claim of a file by itself. It gives `None` if its question or figure has a mistake.
    pub fn of(claim: &Node, file_tree: &Node, world: &PageWorld) -> Option<ClaimSummary> {
        ClaimSummary::read_alone(claim, file_tree, world).or_else(|| {
            let mut unbounded = claim.clone();
            for key in BOUND_KEYS {
                unbounded.remove(key);
            }
            unbounded.overlay(Node::parse("", "at-least = 1").ok()?);
            ClaimSummary::read_alone(&unbounded, file_tree, world)
        })
    }

    fn read_alone(claim: &Node, file_tree: &Node, world: &PageWorld) -> Option<ClaimSummary> {
        let mut text = format!("claim = [{}]\n", claim.value);
        for key in ["rules", "roster"] {
            if let Ok(Some(name)) = file_tree.optional_text(key) {
                text += &format!("{key} = {}\n", toml_string(&name));
            }
        }
        let file = ClaimsFile::parse("claim.toml".as_ref(), &text).ok()?;
        let claims = file.read(&RulesChoice::default(), world, &world.exact);
        let claim = claims.ok()?.all.pop()?;
        Some(ClaimSummary {
            is_in_percent: claim.sides[0].is_chance && !claim.is_ratio(),
            text: claim.text,
        })
    }
}
