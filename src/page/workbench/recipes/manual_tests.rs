//! Writes the manual's page of recipes from the gallery's own, and checks that the committed one matches.

use std::path::Path;
use std::{env, fs};

use indexmap::IndexMap;

use super::effect::RecipeTrial;
use super::recipe::Recipe;
use crate::engine::{Engine, Progress, Runner, Settings};
use crate::rulebook::Rulebook;

const MANUAL_PAGE: &str = "docs/recipes.md";
const UPDATE_COMMAND: &str = "UPDATE_SNAPSHOTS=1 cargo test --lib recipes";
/// A recipe is shown in the first of these that it changes.
const GAMES: [&str; 3] = ["modern-nights", "scarterra", "v20"];

const INTRODUCTION: &str = "\
These are the house rules that the page offers under **Design**, where each shows what it would do to your own game.
Here each is a whole file, with one figure that it moves and the question that gives that figure. They can be mixed.
[Rulebook keys](rulebooks.md) has the rest, and `compare` shows all that any of them changes.

To give a rule of the dice to one action alone, put `action.NAME.` before its key, as in
`action.mage.dice.reroll = \"failures\"`. The caster whom that mage counters then rolls as before.
";

fn write_entry(recipe: &Recipe, runner: &Runner) -> String {
    for name in GAMES {
        let before = Rulebook::find_built_in(name).unwrap();
        let settings = recipe.settings_for(before, before, None);
        if settings.is_empty() {
            continue;
        }
        let trial = RecipeTrial {
            recipe,
            before,
            after: &before.with_overrides(&settings).unwrap(),
            only_for: None,
            runner,
        };
        let Some(effect) = trial.effect().unwrap() else {
            continue;
        };
        let Recipe {
            id, title, about, ..
        } = recipe;
        return format!(
            "\n### {title}\n\n{about}\n\n\
             ```toml\n# {id}.toml\nextends = \"{name}\"\n{}\n```\n\n\
             {}. “{}” goes from {} to {}.\n\n\
             ```sh\nspellodds {} --rules {id}.toml\n```\n",
            settings.join("\n"),
            effect.case,
            effect.label,
            effect.before,
            effect.after,
            effect.line,
        );
    }
    panic!("{} changes none of {GAMES:?}", recipe.id);
}

fn write_page() -> String {
    let settings = Settings::default().engine(Engine::Exact).threads(1);
    let runner = Runner::new(settings, Progress::with_listener(|_| ())).unwrap();
    let mut entries_by_topic = IndexMap::<&str, String>::new();
    for recipe in Recipe::all() {
        let entries = entries_by_topic.entry(&recipe.topic).or_default();
        entries.push_str(&write_entry(recipe, &runner));
    }
    let mut page = format!(
        "<!-- Made from src/page/workbench/recipes/recipes.toml by `{UPDATE_COMMAND}`. -->\n\
         # Recipes\n\n{INTRODUCTION}"
    );
    for (topic, entries) in entries_by_topic {
        page += &format!("\n## {topic}\n{entries}");
    }
    page
}

#[test]
fn the_manual_has_the_recipes_of_the_gallery() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(MANUAL_PAGE);
    let page = write_page();
    if env::var_os("UPDATE_SNAPSHOTS").is_some() {
        fs::write(&path, &page).unwrap();
    }
    assert!(
        fs::read_to_string(&path).unwrap() == page,
        "{MANUAL_PAGE} is out of date. Run `{UPDATE_COMMAND}`."
    );
}
