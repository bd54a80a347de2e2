//! The fields of a question's game numbers, in the game's own words and with their defaults.

use std::ops::RangeInclusive;

use super::field::{FormField, QuickControl, Widget};
use super::offered::FormContext;
use crate::dice::BelowOneDie;
use crate::mechanic::Resource;
use crate::question::{Flag, Input, Kind};
use crate::rulebook::Trace;
use crate::text::keyword_enum::Word;
use crate::text::phrase::capitalised;

/// A spend with a higher limit than this has too many values for a button each.
const MAX_SPEND_ON_TILES: u16 = 10;

impl FormContext<'_> {
    pub fn number_field(&self, input: Input) -> FormField {
        let range = self.range_of(input);
        let min = *range.start();
        let max = *range.end();
        let widget = Widget::Number {
            min: min.into(),
            max: max.into(),
            start: input.typical_value().clamp(min, max).into(),
        };
        let mut field =
            FormField::new(input.word(), self.label_of(input), widget).found_by(format!(
                "{} {} {}",
                input.label(),
                input.help(),
                input.search_words()
            ));
        if let Some(default) = self.default_of(input) {
            field = field.with_default(default);
        }
        if input == Input::Spend && (1..=MAX_SPEND_ON_TILES).contains(&max) {
            field = field.with_control(QuickControl::Tiles);
        }
        field
    }

    fn is_difficulty_a_threshold(&self, input: Input) -> bool {
        input == Input::Difficulty && self.rulebook.difficulty_means_successes()
    }

    fn range_of(&self, input: Input) -> RangeInclusive<u16> {
        if input == Input::Spend && self.is_for_answer() && self.max_spend() > 0 {
            return 0..=self.max_spend();
        }
        let has_chance_die =
            *self.rulebook.dice.plain.below_one_die.peek() == BelowOneDie::ChanceDie;
        let allows_no_dice = has_chance_die && input != Input::Difficulty;
        if allows_no_dice || self.is_difficulty_a_threshold(input) {
            input.widest_range()
        } else {
            input.range()
        }
    }

    fn label_of(&self, input: Input) -> String {
        let own_words = match input {
            Input::Pool => self.pool_label(),
            Input::Spend => self
                .resource()
                .map(|resource| capitalised(&resource.to_string())),
            Input::Budget => {
                let resource = self.resource();
                resource.map(|resource| format!("{} in hand", capitalised(&resource.to_string())))
            }
            Input::Willpower => Some("Willpower rating".into()),
            Input::CasterPool if self.kind == Some(Kind::Strip) => {
                Some("Caster's dice, if its strength is unknown".into())
            }
            Input::Level => Some("Power's level".into()),
            Input::Imbued => Some("Points imbued".into()),
            Input::HeldWits => Some("Wits, if it was held".into()),
            _ if self.is_difficulty_a_threshold(input) => Some("Difficulty (successes)".into()),
            _ => None,
        };
        own_words.unwrap_or_else(|| input.label().into())
    }

    fn pool_label(&self) -> Option<String> {
        self.rulebook
            .pool_label(&self.state.action(self.rulebook)?.id)
    }

    /// Gives what the one chosen action spends, or else what it mostly costs.
    fn resource(&self) -> Option<Resource> {
        let action = self.state.action(self.rulebook)?;
        if let Some(resource) = action.spends.peek() {
            return Some(*resource);
        }
        let rules = action.rules_for(self.kind?)?;
        let cost = action.cost(rules, &mut Trace::disabled());
        cost.main_resource()
            .filter(|&resource| resource != Resource::Willpower)
    }

    /// Gives what a number is taken as while it is not given, if that is one number.
    fn default_of(&self, input: Input) -> Option<u16> {
        match input {
            Input::Spend | Input::Done | Input::Rolled | Input::Hunger => Some(0),
            Input::Casts | Input::Level => Some(1),
            _ if self.is_difficulty_a_threshold(input) => Some(1),
            _ if self.state.args.has(Flag::Number(input)) => None,
            Input::Imbued => self.probe.value_of(input).or(Some(0)),
            Input::WillpowerPoints => self.state.args.get(Input::Willpower.into())?.parse().ok(),
            Input::Rating if !self.state.takes_no_roll(self.rulebook) => None,
            Input::Difficulty
            | Input::CasterDifficulty
            | Input::RivalDifficulty
            | Input::Rating
            | Input::Failed => self.probe.value_of(input),
            _ => None,
        }
    }
}
