//! The forms for someone in the scene, for an item and for the round.

use super::form::{SceneForm, SceneValues, scene_values, switch_value};
use crate::error::Result;
use crate::page::form::field::Widget;
use crate::page::party::{PartyEditor, point_range, steppers};
use crate::party::{SheetLayout, set_points};
use crate::question::Item;
use crate::rulebook::keys::StripReach;
use crate::rulebook::{ActionRules, Rulebook};
use crate::scene::{Bearer, MAX_ROUNDS, Scene, SceneContext, SceneItem};
use crate::text::keyword_enum::Word;
use crate::text::phrase::{capitalised, sanitize_line};

const NAME: &str = "name";
const PLACE: &str = "place";
const ALLY: &str = "ally";
const SPENT: &str = "spent";
const HINDRANCE: &str = "hindrance";
const SORT: &str = "sort";
const INERT_ROUNDS: &str = "inert-rounds";
const ROUND: &str = "round";

const MAX_SPENT: u16 = 1000;
const MAX_HINDRANCE: u16 = 10;

/// Makes the form for someone in the scene or, with no bearer, for a newcomer.
pub fn bearer_form(
    context: &SceneContext,
    bearer: Option<&Bearer>,
    changes: &SceneValues,
) -> SceneForm {
    let book = context.book;
    let mut form = SceneForm::new(
        "Someone or something else".into(),
        SceneValues::new(),
        changes,
    );
    if let Some(bearer) = bearer {
        let values = scene_values([
            (NAME, bearer.name.clone()),
            (PLACE, bearer.place.clone()),
            (ALLY, switch_value(bearer.ally)),
        ]);
        form = SceneForm::new(format!("Correct {}", bearer.name), values, changes);
        form.removal = format!("Take {} out of the scene", bearer.name);
        ask_points(&mut form, context, bearer);
        if bearer.turn.hindrance > 0 {
            let label = "Added to the next spell's difficulty";
            form.ask_number(HINDRANCE, label, 0..=MAX_HINDRANCE, bearer.turn.hindrance);
        }
    }
    form.ask(NAME, "Name", Widget::plain_text(), "");
    if has_action_that_reaches_place(book) {
        let places = context.scene.bearers.iter().map(|other| &other.place);
        let widget = Widget::text(places.filter(|place| !place.is_empty()));
        form.ask(
            PLACE,
            "Place (one dispel reaches all who share it)",
            widget,
            "",
        );
    }
    form.ask_switch(ALLY, "On the party's side");
    form
}

fn ask_points(form: &mut SceneForm, context: &SceneContext, bearer: &Bearer) {
    let book = context.book;
    let character = context.sheet_of(&bearer.name);
    if let Some(character) = character {
        let layout = SheetLayout::new(book, character.splat_under(book));
        for stepper in steppers(character, &layout) {
            let range = point_range(character, stepper.column, book.resources);
            form.ask_number(stepper.column, &stepper.label, range, stepper.value);
        }
    }
    if let Some(rules) = &book.generation {
        let resource = rules.resource.peek();
        let has_resource = character.is_some_and(|sheet| sheet.number(resource.word()).is_some());
        if has_resource || bearer.turn.spent > 0 {
            let label = format!("{} spent this round", capitalised(&resource.to_string()));
            form.ask_number(SPENT, &label, 0..=MAX_SPENT, bearer.turn.spent);
        }
    }
}

fn has_action_that_reaches_place(book: &Rulebook) -> bool {
    let all_rules = book.actions.iter().flat_map(|action| &action.rules);
    let mut strip_rules = all_rules.filter_map(ActionRules::strip_rules);
    strip_rules.any(|rules| *rules.reaches.peek() == StripReach::Place)
}

/// Stores what a bearer's form holds, on their sheet too. It gives the line for the log.
pub fn save_bearer(
    editor: &mut PartyEditor,
    context: &SceneContext,
    old: Option<&Bearer>,
    form: &SceneForm,
) -> Result<String> {
    let name = sanitize_line(form.answer(NAME));
    let mut bearer = old.cloned().unwrap_or_default();
    if form.asks(PLACE) {
        bearer.place = sanitize_line(form.answer(PLACE));
    }
    bearer.ally = form.is_on(ALLY);
    bearer.turn.spent = form.optional_number(SPENT)?.unwrap_or(bearer.turn.spent);
    bearer.turn.hindrance = form.optional_number(HINDRANCE)?.unwrap_or(0);
    let Some(old) = old else {
        bearer.name = name.clone();
        editor.stored.scene.bearers.push(bearer);
        return Ok(format!("{name} joins the scene."));
    };

    *editor.stored.scene.bearer_mut(&old.name)? = bearer;
    if let Some(index) = editor.find_character(&old.name) {
        let character = &context.roster.characters[index];
        for field in &form.fields {
            let column = field.name.as_str();
            if ![SPENT, HINDRANCE].contains(&column)
                && let Some(points) = form.optional_number(column)?
                && points != character.number(column).unwrap_or(0)
            {
                set_points(
                    &mut editor.stored.party[index],
                    character,
                    column,
                    points.into(),
                );
            }
        }
        editor.rename_character(index, &name)?;
    }
    editor.stored.scene.rename(&old.name, &name);
    if name == old.name {
        return Ok(String::new());
    }
    Ok(format!("{} is now called {name}.", old.name))
}

pub fn item_form(bearer: &Bearer, item: Option<&SceneItem>, changes: &SceneValues) -> SceneForm {
    let title = format!("A magic item of {}", bearer.name);
    let mut form = SceneForm::new(title, SceneValues::new(), changes);
    if let Some(item) = item {
        let values = scene_values([(NAME, item.name.clone()), (SORT, item.sort.clone())]);
        form = SceneForm::new(format!("{}'s {}", bearer.name, item.name), values, changes);
        form.removal = format!("Remove {}", item.name);
    }
    form.ask(NAME, "What is it?", Widget::plain_text(), "");
    let sorts = [
        (Item::Permanent.word(), "Permanent"),
        (Item::Charged.word(), "Charged"),
        (Item::SingleUse.word(), "Single-use"),
    ];
    form.ask(
        SORT,
        "Of what sort?",
        Widget::choice(sorts),
        Item::Permanent.word(),
    );
    if let Some(item) = item {
        let label = "Rounds that it is still suppressed";
        form.ask_number(INERT_ROUNDS, label, 0..=MAX_ROUNDS, item.inert_rounds);
    }
    form
}

pub fn read_item(form: &SceneForm) -> Result<SceneItem> {
    Ok(SceneItem {
        name: sanitize_line(form.answer(NAME)),
        sort: form.answer(SORT).into(),
        inert_rounds: form.optional_number(INERT_ROUNDS)?.unwrap_or(0),
    })
}

pub fn round_form(scene: &Scene, changes: &SceneValues) -> SceneForm {
    let mut form = SceneForm::new("Correct the round".into(), SceneValues::new(), changes);
    let label = "Round (changing it here counts nothing down)";
    form.ask_number(ROUND, label, 1..=MAX_ROUNDS, scene.round());
    form
}

pub fn read_round(form: &SceneForm) -> Result<u16> {
    form.number(ROUND)
}
