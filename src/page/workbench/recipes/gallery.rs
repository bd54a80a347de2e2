//! The gallery of recipes for one rulebook: those that suit it, each with what it would do.

use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};

use super::apply::{path_of, take_out};
use super::effect::{RecipeEffect, RecipeTrial};
use super::recipe::Recipe;
use crate::command::World;
use crate::error::{Audience, Result};
use crate::page::design_file::DesignFile;
use crate::page::workbench::base_rulebook::BaseRulebook;
use crate::page::workbench::file_editor::FileEditor;
use crate::page::workbench::name_lists::list_names;
use crate::page::workbench::search_query::SearchQuery;
use crate::page::world::PageWorld;
use crate::question::key_path;
use crate::rulebook::keys::NameKind;
use crate::rulebook::{Action, Rulebook};

/// The topic that the gallery opens on, whose recipes all belong to other topics too.
const POPULAR_TOPIC: &str = "Popular";
/// A search shows no more recipes than this, so that the rules which it finds stay in sight.
const MAX_FOUND_RECIPES: usize = 4;

/// Which recipes the user has in view.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct GalleryView {
    /// One of the gallery's topics. Any other text means the first.
    topic: String,
    /// If this has any words, they choose the recipes, whatever the topic.
    search: String,
    /// The one action that the recipes are for. It is empty if they are for the whole game.
    action: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RecipeGallery {
    /// The topics that have a recipe for these rules.
    topics: Vec<&'static str>,
    topic: &'static str,
    /// The name and label of each action to which a recipe can be limited.
    actions: Vec<(String, String)>,
    /// The one of those that the cards are for, or nothing.
    action: String,
    cards: Vec<RecipeCard>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RecipeCard {
    id: &'static str,
    title: &'static str,
    about: &'static str,
    status: RecipeStatus,
    effect: Option<RecipeEffect>,
    /// Why it can be neither applied nor taken out, if it cannot.
    note: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum RecipeStatus {
    Offered,
    /// The designer's file has it, so it can be taken out.
    Applied,
    /// It does not go with the rest of these rules.
    Blocked,
    /// These rules have it from their base, or have nothing that it would change.
    Needless,
}

/// A sound rulebook, to which recipes are fitted.
struct GalleryBuilder<'a> {
    file: &'a DesignFile,
    rulebook: &'a Rulebook,
    base: &'a Rulebook,
    only_for: Option<&'a Action>,
    world: &'a PageWorld,
}

impl RecipeGallery {
    /// It fails if the rulebook has a mistake.
    pub fn new(file: &DesignFile, view: &GalleryView, world: &PageWorld) -> Result<RecipeGallery> {
        let rulebook = &world.rulebook(&file.name)?;
        let builder = GalleryBuilder {
            file,
            rulebook,
            base: &BaseRulebook::of(file, world).rulebook,
            only_for: rulebook.action(&view.action),
            world,
        };
        let mut topics = IndexSet::from([POPULAR_TOPIC]);
        for recipe in Recipe::all() {
            if !builder.settings_of(recipe).is_empty() {
                topics.insert(recipe.topic.as_str());
            }
        }
        let topic = *topics.get(view.topic.as_str()).unwrap_or(&POPULAR_TOPIC);

        let query = SearchQuery::parse(&view.search);
        let mut cards = Vec::new();
        if query.is_empty() {
            for recipe in Recipe::all() {
                if recipe.topic == topic || (recipe.is_popular && topic == POPULAR_TOPIC) {
                    cards.push(builder.card(recipe));
                }
            }
            cards.retain(|card| card.status != RecipeStatus::Needless);
        } else {
            cards = builder.cards_found_by(&query);
        }
        let action = builder.only_for.map(|action| action.id.clone());
        Ok(RecipeGallery {
            topics: topics.into_iter().collect(),
            topic,
            actions: list_names(NameKind::Action, rulebook),
            action: action.unwrap_or_default(),
            cards,
        })
    }
}

/// Lists the recipes that match by their titles, then by their other names, and then by what they do.
fn find_recipes(query: &SearchQuery) -> Vec<&'static Recipe> {
    let mut found = IndexMap::new();
    for text_count in 1..=3 {
        for recipe in Recipe::all() {
            let texts = [recipe.title.as_str(), &recipe.search_words, &recipe.about];
            if query.matches(&texts[..text_count]) {
                found.insert(&recipe.id, recipe);
            }
        }
    }
    found.into_values().collect()
}

impl GalleryBuilder<'_> {
    fn settings_of(&self, recipe: &Recipe) -> Vec<String> {
        recipe.settings_for(self.rulebook, self.base, self.only_for, &self.file.text)
    }

    /// The best match is kept even if it does not suit the game, to say why not. It then comes last.
    fn cards_found_by(&self, query: &SearchQuery) -> Vec<RecipeCard> {
        let mut cards = Vec::new();
        let mut needless = None;
        for (index, recipe) in find_recipes(query).into_iter().enumerate() {
            let card = self.card(recipe);
            if card.status != RecipeStatus::Needless {
                cards.push(card);
            } else if index == 0 {
                needless = Some(card);
            }
            if cards.len() == MAX_FOUND_RECIPES {
                break;
            }
        }
        cards.extend(needless);
        cards
    }

    fn card(&self, recipe: &'static Recipe) -> RecipeCard {
        let mut card = RecipeCard {
            id: &recipe.id,
            title: &recipe.title,
            about: &recipe.about,
            status: RecipeStatus::Needless,
            effect: None,
            note: String::new(),
        };
        if let Err(error) = self.fill_card(&mut card, recipe) {
            let reason = error.without_location().message(Audience::Page);
            card.status = RecipeStatus::Blocked;
            card.note = format!("It doesn't go with your other rules: {reason}.");
        }
        card
    }

    fn fill_card(&self, card: &mut RecipeCard, recipe: &Recipe) -> Result<()> {
        let settings = self.settings_of(recipe);
        let changed = self.rulebook.with_overrides(&settings)?;
        let is_in_force = |setting: &String| has_same_rule(self.rulebook, &changed, setting);
        if settings.is_empty() || !settings.iter().all(is_in_force) {
            if !settings.is_empty() {
                card.effect = self.trial(recipe, self.rulebook, &changed).effect()?;
            }
            match (&card.effect, self.only_for) {
                (Some(_), _) => card.status = RecipeStatus::Offered,
                (None, Some(action)) => {
                    card.note = format!("It would change nothing for {} alone.", action.label);
                }
                (None, None) => card.note = "It would change nothing in this game.".into(),
            }
            return Ok(());
        }

        let file_tree = self.file.parse_tree()?;
        let is_in_file = |setting: &String| file_tree.get_path(&path_of(setting)).is_some();
        if !settings.iter().any(is_in_file) {
            card.note = "These rules have it already.".into();
            return Ok(());
        }
        let mut editor = FileEditor::new(self.file, self.world);
        take_out(&mut editor, recipe, &settings, self.base)?;
        let Ok(without) = editor.parse_rulebook() else {
            card.note = "Another of your rules includes it.".into();
            return Ok(());
        };
        card.status = RecipeStatus::Applied;
        let effect = self.trial(recipe, &without, self.rulebook).effect();
        card.effect = effect.unwrap_or_default();
        Ok(())
    }

    fn trial<'a>(
        &'a self,
        recipe: &'a Recipe,
        before: &'a Rulebook,
        after: &'a Rulebook,
    ) -> RecipeTrial<'a> {
        RecipeTrial {
            recipe,
            before,
            after,
            only_for: self.only_for,
            runner: &self.world.exact,
        }
    }
}

/// Tells whether a rulebook has what a setting gave to `changed`. A whole table need only be there.
fn has_same_rule(rulebook: &Rulebook, changed: &Rulebook, setting: &str) -> bool {
    let path = key_path(setting);
    if let Some(value) = changed.value_at(&path) {
        return rulebook.value_at(&path) == Some(value);
    }
    let old = rulebook.tree.get_as_of(&path, usize::MAX);
    let new = changed.tree.get_as_of(&path, usize::MAX);
    let (Some(old), Some(new)) = (old, new) else {
        return false;
    };
    old.children().is_ok() || old.value.to_string() == new.value.to_string()
}
