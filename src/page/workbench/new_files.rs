//! What a new rulebook, file of claims or fight can start from, and its first text.

use super::entry_templates::toml_string;
use super::first_chart::first_chart_question;
use crate::command::{Starter, World, open_unchanged_rulebook};
use crate::error::{Result, bad_input};
use crate::fight::EXAMPLE_FIGHTS;
use crate::page::design_file::{DesignFile, DesignFileKind, TunableKey, file_name_from_title};
use crate::page::design_folder::DesignFolder;
use crate::page::world::PageWorld;
use crate::party::Roster;
use crate::rulebook::Rulebook;
use crate::study::fight_from_roster::{MAX_PARTY_COMBATANTS, fight_file_from_roster};
use crate::toml_tree::{TomlEditor, path_from_keys};

/// The starting point for a fight that is made from the party.
const PARTY_STARTING_POINT: &str = "the party";

/// The starting point for claims about the price of a purchase.
const PRICES_STARTING_POINT: &str = "fair prices";

/// The game that those claims are about.
const PRICES_GAME: &str = "modern-nights";

/// What the designer asked a new file to be.
pub struct NewFileOptions<'a> {
    pub kind: DesignFileKind,
    /// One of the names that [`list_starting_points`] gives.
    pub starting_point: &'a str,
    pub title: &'a str,
    /// The name of the rulebook that is being worked on, which a new fight uses if it suits.
    pub open_rules_name: Option<&'a str>,
}

/// Lists what a new file of one kind can start from, each by its name and its label.
pub fn list_starting_points(kind: DesignFileKind, world: &PageWorld) -> Vec<(String, String)> {
    let designed_rulebooks = world
        .state
        .files
        .of_kind(DesignFileKind::Rules)
        .map(|file| (file.name.clone(), file.name.clone()));
    let mut choices = Vec::new();
    match kind {
        DesignFileKind::Rules => {
            choices.extend(built_in_choices());
            choices.extend(designed_rulebooks);
        }
        DesignFileKind::Claims => {
            choices.extend(designed_rulebooks);
            choices.extend(built_in_choices());
            choices.push((
                PRICES_STARTING_POINT.into(),
                "Fair prices, for Modern Nights".into(),
            ));
        }
        DesignFileKind::Fight => {
            for game in games_with_example_fights(world) {
                if let Some(rulebook) = Rulebook::find_built_in(game) {
                    choices.push((game.into(), format!("The example for {}", rulebook.title)));
                }
            }
            if !world.state.party.is_empty() {
                choices.push((PARTY_STARTING_POINT.into(), "The party".into()));
            }
        }
    }
    choices
}

/// Lists the games whose example fight is offered: those that the table plays or the designer's
/// rulebooks change. If that is none of them, it is all.
fn games_with_example_fights(world: &PageWorld) -> Vec<&'static str> {
    let mut rulebooks = world.games_or_defaults();
    for file in world.state.files.of_kind(DesignFileKind::Rules) {
        rulebooks.extend(world.rulebook(&file.name));
    }
    let all_games = EXAMPLE_FIGHTS.map(|(game, _)| game);
    let mut games = all_games.to_vec();
    games.retain(|&game| {
        rulebooks
            .iter()
            .any(|rulebook| rulebook.origin.base == Some(game))
    });
    if games.is_empty() {
        all_games.into()
    } else {
        games
    }
}

/// Lists the name and title of each built-in rulebook, with the whole games first.
fn built_in_choices() -> Vec<(String, String)> {
    let is_game = |rulebook: &Rulebook| Rulebook::games().any(|game| game.name == rulebook.name);
    let other_rulebooks = Rulebook::all_built_in().filter(|rulebook| !is_game(rulebook));
    Rulebook::games()
        .chain(other_rulebooks)
        .map(|rulebook| (rulebook.name.clone(), rulebook.title.clone()))
        .collect()
}

/// Gives the new file, and after it any others that it needs.
pub fn create_file(
    options: &NewFileOptions,
    world: &PageWorld,
    warnings: &mut Vec<String>,
) -> Result<DesignFolder> {
    let name = world
        .state
        .files
        .free_name(&file_name_from_title(options.title));
    let text = match options.kind {
        DesignFileKind::Rules => return create_rulebook(name, options, world),
        DesignFileKind::Claims if options.starting_point == PRICES_STARTING_POINT => {
            return create_price_targets(name, options, world);
        }
        DesignFileKind::Claims => first_claims_text(options.starting_point, world)?,
        DesignFileKind::Fight if options.starting_point == PARTY_STARTING_POINT => {
            party_fight_text(options.open_rules_name, world, warnings)?
        }
        DesignFileKind::Fight => example_fight_text(options, world)?,
    };
    Ok(DesignFolder(vec![DesignFile::new(
        name,
        options.kind,
        text,
    )]))
}

fn create_rulebook(
    name: String,
    options: &NewFileOptions,
    world: &PageWorld,
) -> Result<DesignFolder> {
    let base_name = options.starting_point;
    let text = format!("format = 1\nextends = {}\n", toml_string(base_name));
    let mut toml = TomlEditor::parse(&text)?;
    toml.set(&path_from_keys(&["title"]), options.title.trim().into())?;

    let base = open_unchanged_rulebook(world, base_name)?;
    let mut file = DesignFile::new(name, DesignFileKind::Rules, toml.into_text());
    file.pinned_questions.push(first_chart_question(&base));
    Ok(DesignFolder(vec![file]))
}

/// Makes the starter of fair prices, with the price that it is about already chosen for tuning.
fn create_price_targets(
    name: String,
    options: &NewFileOptions,
    world: &PageWorld,
) -> Result<DesignFolder> {
    let text = under_open_rules(Starter::Prices.text(), PRICES_GAME, options, world)?;
    let mut file = DesignFile::new(name, DesignFileKind::Claims, text);
    file.tunable_keys.push(TunableKey {
        key: "family.pattern.xp".into(),
        label: "The price of Counterspell Pattern Magic".into(),
        values: "3..24".into(),
    });
    Ok(DesignFolder(vec![file]))
}

fn first_claims_text(rules_name: &str, world: &PageWorld) -> Result<String> {
    let rulebook = open_unchanged_rulebook(world, rules_name)?;
    let action_flag = if rulebook.actions.is_empty() {
        ""
    } else {
        " --action all"
    };
    let rules = toml_string(rules_name);
    Ok(format!(
        "format = 1\n\
         rules = {rules}\n\
         \n\
         [[claim]]\n\
         question = \"roll{action_flag} --pool 3..10\"\n\
         metric = \"botch\"\n\
         at-most = \"8%\"\n"
    ))
}

/// Writes a fight for the party, under the rules that most of them can play. The open rulebook wins a tie.
fn party_fight_text(
    open_rules_name: Option<&str>,
    world: &PageWorld,
    warnings: &mut Vec<String>,
) -> Result<String> {
    let party =
        Roster::from_records(&world.state.party, &world.games_or_defaults())?.without_foes();
    if party.characters.is_empty() {
        bad_input!("Everyone under Party is a foe. Add the party there first.");
    }
    let mut candidates: Vec<(&str, Rulebook)> = Rulebook::games()
        .map(|game| (game.name.as_str(), game.clone()))
        .collect();
    if let Some(name) = open_rules_name
        && let Ok(rulebook) = world.rulebook(name)
    {
        candidates.push((name, rulebook));
    }
    let player_count = |rulebook: &Rulebook| {
        party
            .characters
            .iter()
            .filter(|character| character.is_playable_under(rulebook))
            .count()
    };
    let most_played = candidates
        .into_iter()
        .max_by_key(|(_, rulebook)| player_count(rulebook));
    let Some((rules_name, rulebook)) = most_played else {
        bad_input!("There are no rules for a fight.")
    };

    warnings.push(
        "The spells and the opponents are stand-ins. Each character has their best counter \
         or cleansing, against any spell."
            .into(),
    );
    if party.characters.len() > MAX_PARTY_COMBATANTS {
        warnings.push(format!(
            "Only the first {MAX_PARTY_COMBATANTS} characters are in it."
        ));
    }
    let roster = world
        .party(std::slice::from_ref(&rulebook))?
        .unwrap_or_default()
        .without_foes();
    Ok(fight_file_from_roster(&roster, &rulebook, rules_name))
}

/// Copies a game's example fight.
fn example_fight_text(options: &NewFileOptions, world: &PageWorld) -> Result<String> {
    let example = EXAMPLE_FIGHTS
        .into_iter()
        .find(|(game, _)| *game == options.starting_point);
    let Some((game, text)) = example else {
        bad_input!("There is no such example.")
    };
    under_open_rules(text, game, options, world)
}

/// Makes a file that is about `game` name the open rulebook instead, if that extends the game.
fn under_open_rules(
    text: &str,
    game: &str,
    options: &NewFileOptions,
    world: &PageWorld,
) -> Result<String> {
    let mut toml = TomlEditor::parse(text)?;
    if let Some(name) = options.open_rules_name
        && let Ok(rulebook) = world.rulebook(name)
        && rulebook.origin.base == Some(game)
    {
        toml.set(&path_from_keys(&["rules"]), name.into())?;
    }
    Ok(toml.into_text())
}
