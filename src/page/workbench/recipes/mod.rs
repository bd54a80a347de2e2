//! Recipes: common house rules in gamers' words, each of which one tap applies to any game.
//!
//! They are data, in `recipes.toml`. The page's gallery and `docs/recipes.md` are both made from it.

mod apply;
mod earlier_number;
mod effect;
mod gallery;
#[cfg(test)]
mod manual_tests;
mod recipe;
#[cfg(test)]
mod tests;

pub use apply::RecipeChoice;
pub use gallery::{GalleryView, RecipeGallery};
