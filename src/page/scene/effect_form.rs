//! The questions about an effect, which are only those that the game and the effect's power need.

use super::form::{SceneForm, SceneValues, optional_text, scene_values, switch_value};
use crate::error::{Result, bad_input};
use crate::mechanic::Strength;
use crate::mechanic::strip::Removes;
use crate::page::form::field::Widget;
use crate::question::{Input, Kind};
use crate::rulebook::{ActionRules, OpposedMagic, Rulebook, Trace};
use crate::scene::{Bearer, MAX_ROUNDS, SceneEffect};

pub const POWER: &str = "power";
pub const NAME: &str = "name";
pub const LEVEL: &str = "level";
pub const ORIGIN: &str = "origin";
pub const STRENGTH: &str = "strength";
pub const RATING: &str = "rating";
const IMBUED: &str = "imbued";
pub const AIM: &str = "aim";
const MENTAL: &str = "mental";
pub const ROUNDS: &str = "rounds";

// The values of `ORIGIN`, besides the words for stored and area magic.
pub const CAST: &str = "cast";
pub const UNROLLED: &str = "unrolled";
// The values of `AIM`.
const HELPS: &str = "helps";
const HARMS: &str = "harms";

/// A form about an effect, or about the spell that leaves one.
pub struct EffectForm<'a> {
    pub form: SceneForm,
    pub book: &'a Rulebook,
    pub magic: Option<OpposedMagic<'a>>,
    /// How it was cast, which is not asked where there is only one way.
    pub origin: String,
}

impl<'a> EffectForm<'a> {
    /// Makes the form for a stored effect or a new one, once `changes` have been typed into it.
    pub fn for_effect(
        book: &'a Rulebook,
        bearer: &Bearer,
        stored: Option<&SceneEffect>,
        changes: &SceneValues,
    ) -> EffectForm<'a> {
        let name = stored.map_or("An effect", |effect| &effect.name);
        let title = format!("{name} on {}", bearer.name);
        let values = stored.map(effect_values).unwrap_or_default();
        let mut asking = EffectForm::about_power(book, SceneForm::new(title, values, changes));
        asking.ask_origin(CAST);
        if asking.origin == CAST {
            let label = "How many successes was it cast with?";
            asking
                .form
                .ask_number(STRENGTH, label, Input::Spell.range(), "");
        }
        asking.ask_imbued();
        // What is on one of the party is taken for a curse, and what is on a foe for a buff.
        asking.ask_aim(
            &format!("Does it help or harm {}?", bearer.name),
            bearer.ally,
        );
        let label = "Rounds left, if it runs out";
        asking.form.ask_number(ROUNDS, label, 1..=MAX_ROUNDS, "");
        asking.ask_other_name();
        if let Some(effect) = stored {
            asking.ask_progress(effect);
            asking.form.removal = format!("End {}", effect.name);
        }
        asking
    }

    /// Starts a form with the power or, in a game that lists none, with the name.
    pub fn about_power(book: &'a Rulebook, mut form: SceneForm) -> EffectForm<'a> {
        form.reset_by_power = vec![ORIGIN, STRENGTH, LEVEL, RATING, IMBUED];
        let mut magic = None;
        if book.powers.is_empty() {
            let power = form.text(POWER).to_owned();
            form.ask(NAME, "What is it called?", Widget::plain_text(), power);
        } else {
            form.ask(POWER, "Which power is it?", Widget::power_names([book]), "");
            let parsed = book
                .powers
                .parse_magic(form.text(POWER), &mut Trace::disabled());
            magic = parsed.ok();
        }
        if magic.as_ref().is_some_and(|magic| magic.level().is_none()) {
            form.ask_number(LEVEL, "What level is it?", Input::Level.range(), "");
        }
        EffectForm {
            form,
            book,
            magic,
            origin: CAST.into(),
        }
    }

    /// Asks how it was cast, where that may vary. `usual_if_rolled` holds unless the power has no roll.
    pub fn ask_origin(&mut self, usual_if_rolled: &str) {
        let magic = self.magic.as_ref();
        let scales = magic.is_some_and(|magic| *magic.powers[0].scales.peek());
        let named_use = magic.and_then(|magic| magic.named_use);
        let is_rolled = !scales && named_use.is_none_or(|named_use| *named_use.is_rolled.peek());
        let can_be_dispelled = is_rolled && self.book.actions_for(Kind::Strip).next().is_some();
        let mut origins = vec![
            (CAST.to_owned(), "With a roll", is_rolled),
            (UNROLLED.to_owned(), "With no roll", magic.is_some()),
            (
                Strength::Stored.to_string(),
                "Wand or potion",
                can_be_dispelled,
            ),
            (Strength::Area.to_string(), "Over an area", can_be_dispelled),
        ];
        let form = &mut self.form;
        origins.retain(|(origin, _, is_possible)| *is_possible || origin == form.text(ORIGIN));

        self.origin = if is_rolled { usual_if_rolled } else { UNROLLED }.into();
        if origins.len() > 1 {
            let choices = origins
                .into_iter()
                .map(|(origin, label, _)| (origin, label));
            form.ask(
                ORIGIN,
                "How was it cast?",
                Widget::choice(choices),
                &self.origin,
            );
            self.origin = form.answer(ORIGIN).into();
        }
        if self.origin == UNROLLED
            && let Some(magic) = magic
            && (!scales || !form.text(RATING).is_empty())
        {
            let level = magic.level().map(|level| level.to_string());
            let level = level.unwrap_or_else(|| form.text(LEVEL).into());
            let label = format!("How many dots of {} has its user?", magic.powers[0].name);
            form.ask_number(RATING, &label, Input::Rating.range(), level);
        }
    }

    pub fn ask_imbued(&mut self) {
        let book = self.book;
        let has_sacrifice = book.actions_for(Kind::Unweave).next().is_some()
            && *book.unweave.sacrifice_per_point.peek() > 0;
        if has_sacrifice && let Some(magic) = &self.magic {
            let usual = magic
                .named_use
                .map_or(0, |named_use| *named_use.imbued.peek());
            let label = "How many points are imbued in it?";
            self.form
                .ask_number(IMBUED, label, Input::Imbued.range(), usual);
        }
    }

    pub fn ask_aim(&mut self, label: &str, usually_harms: bool) {
        let choices = Widget::choice([(HELPS, "It helps"), (HARMS, "It harms")]);
        let usual = if usually_harms { HARMS } else { HELPS };
        self.form.ask(AIM, label, choices, usual);

        let all_rules = self.book.actions.iter().flat_map(|action| &action.rules);
        let mut strip_rules = all_rules.filter_map(ActionRules::strip_rules);
        if strip_rules.any(|rules| {
            matches!(
                rules.removes.peek(),
                Removes::Mental | Removes::MentalAndHarmful
            )
        }) {
            self.form.ask_switch(MENTAL, "It works on the mind");
        }
    }

    pub fn ask_other_name(&mut self) {
        if !self.form.asks(NAME) {
            let label = "Another name for it, if you like";
            self.form.ask(NAME, label, Widget::plain_text(), "");
        }
    }

    fn ask_progress(&mut self, effect: &SceneEffect) {
        let max_rolls = *Input::Willpower.range().end() - 1;
        for unweaving in &effect.undoings {
            let who = &unweaving.who;
            let [done, rolled] = progress_fields(who);
            let label = format!("{who}'s successes so far");
            self.form
                .ask_number(&done, &label, Input::Done.range(), unweaving.done);
            let label = format!("{who}'s rolls so far");
            self.form
                .ask_number(&rolled, &label, 0..=max_rolls, unweaving.rolled);
        }
    }

    /// Makes the effect that the form describes. What it doesn't ask is kept from `stored`.
    /// `successes` are those that it was cast with, if it was cast with a roll.
    pub fn to_effect(&self, stored: Option<&SceneEffect>, successes: u16) -> Result<SceneEffect> {
        let form = &self.form;
        let mut effect = stored.cloned().unwrap_or_default();
        if form.asks(POWER) {
            self.read_power(&mut effect)?;
        }
        effect.name = match form.answer(NAME) {
            "" => effect.power.clone(),
            name => name.into(),
        };
        if effect.name.is_empty() {
            let fix = if form.asks(POWER) {
                "Name its power."
            } else {
                "Give it a name."
            };
            bad_input!("{fix}");
        }
        effect.strength = match self.origin.as_str() {
            CAST => successes.to_string(),
            UNROLLED => String::new(),
            origin => origin.into(),
        };
        effect.harmful = form.answer(AIM) == HARMS;
        if form.asks(MENTAL) {
            effect.mental = form.is_on(MENTAL);
        }
        effect.rounds = form.optional_number(ROUNDS)?;
        self.read_progress(&mut effect)?;
        Ok(effect)
    }

    fn read_power(&self, effect: &mut SceneEffect) -> Result<()> {
        let form = &self.form;
        let mut power = form.answer(POWER).to_owned();
        if form.asks(LEVEL) {
            power += &format!(" {}", form.number(LEVEL)?);
        }
        if power != effect.power {
            // These were against the old power.
            effect.undoings.clear();
            effect.failed_unweavers.clear();
        }
        effect.power = power;
        effect.rating = optional_text(form.optional_number(RATING)?);
        effect.imbued = optional_text(form.optional_number(IMBUED)?);
        let level = effect.level(self.book)?;
        if effect.user_rating(self.book)? < level {
            bad_input!("Its user needs {level} dots for a power of level {level}. Give more dots.");
        }
        Ok(())
    }

    fn read_progress(&self, effect: &mut SceneEffect) -> Result<()> {
        for unweaving in &mut effect.undoings {
            let [done, rolled] = progress_fields(&unweaving.who);
            unweaving.done = self.form.number(&done)?;
            unweaving.rolled = self.form.number(&rolled)?;
        }
        Ok(())
    }
}

/// Names the fields for the successes and the rolls of someone's unweaving.
fn progress_fields(who: &str) -> [String; 2] {
    [format!("done:{who}"), format!("rolled:{who}")]
}

pub fn effect_values(effect: &SceneEffect) -> SceneValues {
    let dispellable = effect.dispellable_effect().ok().flatten();
    let (origin, strength) = match dispellable.map(|dispellable| dispellable.strength) {
        None => (UNROLLED.to_owned(), String::new()),
        Some(Strength::Cast(successes)) => (CAST.to_owned(), successes.to_string()),
        Some(other) => (other.to_string(), String::new()),
    };
    let mut values = scene_values([
        (POWER, effect.power.clone()),
        (NAME, effect.name.clone()),
        (ORIGIN, origin),
        (STRENGTH, strength),
        (RATING, effect.rating.clone()),
        (IMBUED, effect.imbued.clone()),
        (AIM, if effect.harmful { HARMS } else { HELPS }.into()),
        (MENTAL, switch_value(effect.mental)),
        (ROUNDS, optional_text(effect.rounds)),
    ]);
    // An effect that goes by its power's name follows a change of power.
    if effect.name == effect.power {
        values.shift_remove(NAME);
    }
    values
}
