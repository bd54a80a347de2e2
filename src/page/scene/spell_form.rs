//! The form in which a spell is cast, and the spells that someone can cast at a tap.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::effect_form::{
    AIM, CAST, EffectForm, LEVEL, NAME, ORIGIN, POWER, RATING, ROUNDS, STRENGTH, UNROLLED,
    effect_values,
};
use super::form::{SceneForm, SceneValues, optional_text, scene_values, switch_value};
use crate::error::{Result, bad_input};
use crate::mechanic::Strength;
use crate::page::form::field::{QuickControl, Widget};
use crate::party::{Character, SheetLayout, points_column};
use crate::question::{Input, Kind};
use crate::rulebook::{Rulebook, Trace};
use crate::scene::{
    Bearer, MAX_ROUNDS, PendingSpell, RollAim, RollSetup, SceneContext, SceneSpell,
};
use crate::text::names::same_name;
use crate::text::phrase::{capitalised, format_dice};
use crate::view::scene::{describe_spell_settings, name_casting};

/// Its value is the name of a power on the caster's sheet, whose levels are then offered.
const SHEET_POWER: &str = "sheet-power";
const LASTS: &str = "lasts";
const DICE: &str = "dice";
// The values of `LASTS`, besides `ROUNDS`.
const UNTIL_ENDED: &str = "until-ended";
const INSTANT: &str = "instant";

/// The heading of the fields that are folded away. The fold shows what they are set to.
const SETTINGS: &str = "Settings";
const MAX_COST: u16 = 100;

/// A spell as the GM has given it so far.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SpellDraft {
    caster: String,
    targets: Vec<String>,
    values: SceneValues,
    /// The successes of the caster's roll, once they are known.
    successes: Option<u16>,
}

/// The form for a spell, with all else that is shown while it is filled in.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SpellSheet {
    form: SceneForm,
    /// Everyone whom it could be aimed at, with the other side first.
    targets: Vec<String>,
    /// What the folded fields are set to.
    settings: String,
    /// Whether it is cast by entering successes, and not by a single button.
    asks_successes: bool,
    /// What the caster rolls. It is empty unless their dice were given, or they were hindered.
    roll: String,
    can_throw: bool,
    hindering: Option<HinderingOffer>,
}

/// The way to a roll that makes the spell harder to cast.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HinderingOffer {
    label: String,
    aim: RollAim,
    /// Whether someone on the other side can make that roll now.
    is_open: bool,
}

/// Lists the spells that someone has cast, and then the other powers on their sheet.
pub fn known_spells(context: &SceneContext, caster: &Bearer) -> Vec<(String, SpellDraft)> {
    let mut values_by_label = IndexMap::new();
    let character = context.sheet_of(&caster.name);
    let sheet_spells = character.map(|character| sheet_spells(character, context.book));
    for (label, values) in sheet_spells.unwrap_or_default() {
        values_by_label.insert(label, values);
    }
    for spell in caster.spells.iter().rev() {
        let label = &spell.effect.name;
        let mut values = values_by_label.shift_remove(label).unwrap_or_default();
        values.extend(spell_values(spell));
        // The new targets decide whether it harms, and whether it covers an area.
        values.shift_remove(AIM);
        if values[ORIGIN] == CAST || values[ORIGIN] == Strength::Area.to_string() {
            values.shift_remove(ORIGIN);
        }
        values_by_label.shift_insert(0, label.clone(), values);
    }

    let mut spells = Vec::new();
    for (label, values) in values_by_label {
        let mut draft = SpellDraft::blank(caster);
        draft.values = values;
        // A power that is not rolled is most often used on oneself.
        if draft
            .form(context)
            .is_ok_and(|form| form.origin == UNROLLED)
        {
            draft.targets.push(caster.name.clone());
        }
        spells.push((label, draft));
    }
    spells
}

fn sheet_spells(character: &Character, book: &Rulebook) -> Vec<(String, SceneValues)> {
    let mut spells = Vec::new();
    for (power, dots) in character.powers(book, &mut Trace::disabled()) {
        let label = format!("{} {dots}", power.name);
        let mut values = scene_values([(POWER, label.clone()), (SHEET_POWER, power.name.clone())]);
        if !power.scales.peek() {
            values.insert(RATING.into(), dots.to_string());
        }
        spells.push((label, values));
        for named_use in book.powers.named_uses() {
            let is_known = named_use.level.peek().is_some_and(|level| level <= dots);
            if is_known && same_name(named_use.power.peek(), &power.name) {
                let values = [(POWER, named_use.name.clone()), (RATING, dots.to_string())];
                spells.push((named_use.name.clone(), scene_values(values)));
            }
        }
    }
    spells
}

fn spell_values(spell: &SceneSpell) -> SceneValues {
    let mut values = effect_values(&spell.effect);
    values.shift_remove(STRENGTH);
    let lasts = match spell.effect.rounds {
        _ if spell.is_instant => INSTANT,
        Some(_) => ROUNDS,
        None => UNTIL_ENDED,
    };
    values.insert(LASTS.into(), lasts.into());
    values.insert(DICE.into(), optional_text(spell.dice));
    for id in &spell.modifiers {
        values.insert(modifier_field(id), switch_value(true));
    }
    for (resource, points) in &spell.cost {
        values.insert(cost_field(resource), points.to_string());
    }
    values
}

fn modifier_field(id: &str) -> String {
    format!("with:{id}")
}

fn cost_field(resource: &str) -> String {
    format!("cost:{resource}")
}

impl SpellDraft {
    pub fn blank(caster: &Bearer) -> SpellDraft {
        SpellDraft {
            caster: caster.name.clone(),
            targets: Vec::new(),
            values: SceneValues::new(),
            successes: None,
        }
    }

    /// Gives a spell as it was cast, so that it can be corrected.
    pub fn of(pending: &PendingSpell) -> SpellDraft {
        SpellDraft {
            caster: pending.caster.clone(),
            targets: pending.targets.clone(),
            values: spell_values(&pending.spell),
            successes: Some(pending.first_strength),
        }
    }

    fn form<'a>(&self, context: &SceneContext<'a>) -> Result<EffectForm<'a>> {
        let book = context.book;
        let caster = context.scene.bearer(&self.caster)?;
        let title = format!("{} casts a spell", caster.name);
        let form = SceneForm::new(title, SceneValues::new(), &self.values);
        let mut asking = EffectForm::about_power(book, form);
        offer_sheet_levels(&mut asking, context.sheet_of(&caster.name));
        if book.powers.is_empty() {
            let name_field = &mut asking.form.fields[0];
            name_field.default_value = unused_spell_name(context);
            name_field.placeholder = Some(name_field.default_value.clone());
        }

        let lasts = [
            (UNTIL_ENDED, "Until ended"),
            (ROUNDS, "Some rounds"),
            (INSTANT, "Instant"),
        ];
        let label = "How long does it last?";
        asking
            .form
            .ask(LASTS, label, Widget::choice(lasts), UNTIL_ENDED);
        if asking.form.answer(LASTS) == ROUNDS {
            let label = "Rounds, counting this one";
            asking.form.ask_number(ROUNDS, label, 1..=MAX_ROUNDS, 1);
        }
        let mut harms = self.targets.is_empty();
        for target in &self.targets {
            harms |= context.scene.bearer(target)?.ally != caster.ally;
        }
        asking.ask_aim("Does it help or harm?", harms);
        let is_area = self.targets.len() > 1 && book.actions_for(Kind::Strip).next().is_some();
        let area = Strength::Area.to_string();
        asking.ask_origin(if is_area { &area } else { CAST });
        ask_circumstances(&mut asking, context.sheet_of(&caster.name));
        asking.ask_imbued();
        asking.ask_other_name();

        let first_name = asking.form.fields[0].name.clone();
        for field in &mut asking.form.fields {
            if field.name != first_name && field.name != LEVEL {
                field.section = SETTINGS;
            }
        }
        Ok(asking)
    }

    /// Makes the spell. It is an error if something that it needs has not been given.
    pub fn to_pending(&self, context: &SceneContext) -> Result<PendingSpell> {
        let asking = self.form(context)?;
        if self.successes.is_none() && asks_successes(&asking) {
            bad_input!("Tap the successes that it was cast with.");
        }
        self.read(&asking)
    }

    /// Makes the spell as far as it has been given, with one success until they are known.
    fn read(&self, asking: &EffectForm) -> Result<PendingSpell> {
        let book = asking.book;
        let form = &asking.form;
        if form.asks(POWER) && form.answer(POWER).is_empty() {
            bad_input!("Name its power, which decides who can counter it.");
        }
        let successes = self.successes.unwrap_or(1);
        let max_successes = *Input::Spell.range().end();
        if successes > max_successes {
            bad_input!("A spell has {max_successes} successes at most. Enter it again.");
        }
        let mut spell = SceneSpell {
            effect: asking.to_effect(None, successes.max(1))?,
            is_instant: form.answer(LASTS) == INSTANT,
            dice: form.optional_number(DICE)?,
            ..SceneSpell::default()
        };
        for modifier in book.modifiers_of_spells() {
            if form.is_on(&modifier_field(&modifier.id)) {
                spell.modifiers.push(modifier.id.clone());
            }
        }
        for resource in book.resources.iter() {
            if let Some(points @ 1..) = form.optional_number(&cost_field(resource.word()))? {
                spell.cost.insert(resource.word().into(), points);
            }
        }

        let strength = match spell.effect.successes(book)? {
            _ if asks_successes(asking) => successes,
            Some(stored_strength) => stored_strength,
            None => spell.effect.user_rating(book)?,
        };
        Ok(PendingSpell {
            caster: self.caster.clone(),
            targets: self.targets.clone(),
            spell,
            first_strength: strength,
            strength,
            counterers: Vec::new(),
        })
    }
}

fn asks_successes(asking: &EffectForm) -> bool {
    asking.origin != UNROLLED && asking.origin != Strength::Stored.to_string()
}

/// Puts a button for each level in the place of the power's name, if it was tapped on a sheet.
fn offer_sheet_levels(asking: &mut EffectForm, character: Option<&Character>) {
    let Some(character) = character else { return };
    let form = &mut asking.form;
    for (power, dots) in character.powers(asking.book, &mut Trace::disabled()) {
        if power.name == form.text(SHEET_POWER) {
            let levels = (1..=dots).map(|level| (format!("{} {level}", power.name), level));
            let field = &mut form.fields[0];
            field.label = format!("Level of {}", power.name);
            field.widget = Widget::choice(levels);
            field.control = Some(QuickControl::Segments);
            // Another level of the same power is used in the same way.
            form.reset_by_power.clear();
        }
    }
}

fn ask_circumstances(asking: &mut EffectForm, character: Option<&Character>) {
    let book = asking.book;
    for modifier in book.modifiers_of_spells() {
        let label = book.modifier_label(&modifier.id);
        asking
            .form
            .ask_switch(&modifier_field(&modifier.id), &label);
    }
    if let Some(character) = character {
        let layout = SheetLayout::new(book, character.splat_under(book));
        let in_hand = character.points_in_hand(book);
        for resource in book.resources.iter() {
            let is_of_splat = layout.points.contains(&points_column(resource));
            if is_of_splat || in_hand.available(resource).is_some() {
                let label = format!("{} that it costs", capitalised(&resource.to_string()));
                let name = cost_field(resource.word());
                asking.form.ask_number(&name, &label, 0..=MAX_COST, 0);
            }
        }
    }
    if asks_successes(asking) {
        let label = "Caster's dice, to have them thrown";
        asking
            .form
            .ask_number(DICE, label, Input::CasterPool.range(), "");
    }
}

/// Gives "Spell A", or the first name of that form which nothing in the scene has.
fn unused_spell_name(context: &SceneContext) -> String {
    let mut taken = Vec::new();
    for bearer in &context.scene.bearers {
        taken.extend(bearer.effects.iter().map(|effect| &effect.name));
        taken.extend(bearer.spells.iter().map(|spell| &spell.effect.name));
    }
    let mut names = ('A'..='Z').map(|letter| format!("Spell {letter}"));
    let unused = names.find(|name| !taken.contains(&name));
    unused.unwrap_or_default()
}

impl SpellSheet {
    pub fn new(context: &SceneContext, draft: &SpellDraft) -> Result<SpellSheet> {
        let caster = context.scene.bearer(&draft.caster)?;
        let mut targets: Vec<&Bearer> = context.scene.bearers.iter().collect();
        targets.sort_by_key(|target| target.ally == caster.ally);
        let asking = draft.form(context)?;
        let pending = draft.read(&asking).ok();
        let mut sheet = SpellSheet {
            targets: targets.iter().map(|target| target.name.clone()).collect(),
            settings: "How it works".into(),
            asks_successes: asks_successes(&asking),
            roll: String::new(),
            can_throw: false,
            hindering: None,
            form: asking.form,
        };
        // What is wrong with an unfinished form is told when the spell is cast.
        let Some(pending) = pending else {
            return Ok(sheet);
        };
        let spell = &pending.spell;
        if sheet.form.asks(POWER) || !sheet.form.text(NAME).is_empty() {
            sheet.form.title = name_casting(&caster.name, &spell.effect);
        }
        sheet.settings = describe_spell_settings(spell, context.book);
        if sheet.asks_successes {
            sheet.roll = describe_caster_roll(spell, caster.turn.hindrance, context.book)?;
            sheet.can_throw = spell.dice.is_some();
            sheet.hindering = HinderingOffer::find(context, pending)?;
        }
        Ok(sheet)
    }
}

/// Gives the spell of a draft, so that its caster's dice can be thrown.
pub fn spell_before_roll(context: &SceneContext, draft: &SpellDraft) -> Result<PendingSpell> {
    draft.read(&draft.form(context)?)
}

fn describe_caster_roll(spell: &SceneSpell, hindrance: u16, book: &Rulebook) -> Result<String> {
    let difficulty = spell.caster_roll(hindrance, book)?.difficulty();
    let mut text = match spell.dice {
        Some(dice) => format!("Roll {} at difficulty {difficulty}", format_dice(dice)),
        None if hindrance > 0 => format!("Roll at difficulty {difficulty}"),
        None => return Ok(String::new()),
    };
    if hindrance > 0 {
        text += &format!(", which is {hindrance} more than usual");
    }
    Ok(text + ".")
}

impl HinderingOffer {
    fn find(context: &SceneContext, pending: PendingSpell) -> Result<Option<HinderingOffer>> {
        let spell = Box::new(pending);
        let aim = RollAim::Hinder { spell };
        let actions = context.actions_for(&aim)?;
        let Some(first) = actions.first() else {
            return Ok(None);
        };
        let mut label = format!("{} first", first.action.label);
        let mut is_open = false;
        for roller in context.interested_in(&aim)? {
            let by_sheet = context.sheet_offers(&aim, roller, &actions, &RollSetup::default())?;
            if let Some(best) = by_sheet.offers.first()
                && best.objections.is_empty()
            {
                label = format!("{} first, by {}", best.action.label, roller.name);
                is_open = true;
                break;
            }
        }
        Ok(Some(HinderingOffer {
            label,
            aim,
            is_open,
        }))
    }
}
