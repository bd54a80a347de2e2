//! Writes the manual's page of recipes from the gallery's own, and checks that the committed one matches.

use std::path::Path;
use std::{env, fs};

use indexmap::IndexMap;

use super::effect::RecipeTrial;
use super::recipe::Recipe;
use crate::engine::{Engine, Progress, Runner, Settings};
use crate::rulebook::Rulebook;
use crate::text::file::NO_FILES;

const MANUAL_PAGE: &str = "docs/recipes.md";
const UPDATE_COMMAND: &str = "UPDATE_SNAPSHOTS=1 cargo test --lib recipes";
/// A recipe is shown in the first of these that it changes.
const GAMES: [&str; 3] = ["modern-nights", "scarterra", "v20"];

const INTRODUCTION: &str = r#"These are the common house rules that the page offers under **Design**. To use one on the command line, save its lines
as a file and name the file with `--rules`. Under each recipe is a question, with a figure of its answer before and after the change.

One file can hold several recipes. To give a rule of the dice to one action alone, put `action.NAME.` before its key.
This file makes everyone's 10s explode, and gives rote actions to mages:

```toml
# house.toml
extends = "modern-nights"
dice.again = 10
action.mage.dice.reroll = "failures"
```

```sh
spellodds counter --pool 6 --spell 3 --rules house.toml
spellodds compare modern-nights house.toml   # all that it changes
```
"#;

fn write_entry(recipe: &Recipe, runner: &Runner) -> String {
    for name in GAMES {
        let before = Rulebook::find_built_in(name).unwrap();
        let settings = recipe.settings_for(before, before, None, "");
        if settings.is_empty() {
            continue;
        }
        // The figure comes from the very text that the reader will copy.
        let file = format!("extends = \"{name}\"\n{}\n", settings.join("\n"));
        let after = Rulebook::from_text(Path::new("recipe.toml"), &file, NO_FILES).unwrap();
        let trial = RecipeTrial {
            recipe,
            before,
            after: &after,
            only_for: None,
            runner,
        };
        let Some(effect) = trial.effect().unwrap() else {
            continue;
        };
        return format!(
            "\n### {}\n\n{}\n\n```toml\n{file}```\n\n`{}`: “{}” goes from {} to {}.\n",
            recipe.title, recipe.about, effect.line, effect.label, effect.before, effect.after,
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
