//! Puts a form's fields in order, and decides which of them show without a tap.

use indexmap::IndexSet;

use super::field::{FormField, Widget};
use super::offered::{FormContext, FormPurpose};
use super::opposed_spell::{is_strength, strength_field};
use crate::command::CommandName;
use crate::page::world::PageWorld;
use crate::question::{Flag, Input, Kind};
use crate::text::keyword_enum::Word;

// The headings of the fields that are a tap away.
const IN_VIEW: &str = "";
const MODIFIERS: &str = "Modifiers";
const DETAILS: &str = "Details";
const CHART: &str = "Your own chart";
const RULES_AND_DICE: &str = "For designers";
const SECTION_ORDER: [&str; 5] = [IN_VIEW, MODIFIERS, DETAILS, CHART, RULES_AND_DICE];

const CHART_FIELDS: [Flag; 3] = [Flag::Axis, Flag::Lines, Flag::Metric];

impl FormContext<'_> {
    pub fn fields(&self, world: &PageWorld) -> Vec<FormField> {
        // A file's text and the list of rulebooks have nothing to fill in.
        if matches!(
            self.state.study,
            Some(CommandName::Rules | CommandName::Example)
        ) {
            return Vec::new();
        }
        let main_flags = self.main_flags();
        let taken = self.state.flags();
        let mut flags: IndexSet<Flag> = main_flags.iter().copied().collect();
        flags.extend(taken.iter().filter(|&&flag| !CHART_FIELDS.contains(&flag)));
        flags.extend(CHART_FIELDS);

        let mut fields = Vec::new();
        for flag in flags {
            let is_taken = flag == Flag::Study || taken.contains(&flag);
            let is_main = main_flags.contains(&flag);
            let is_given = self.state.args.has(flag) && !self.is_shown_elsewhere(flag);
            if is_given || (is_taken && self.offers(flag, is_main)) {
                let section = if is_main {
                    IN_VIEW
                } else {
                    self.section_of(flag)
                };
                fields.extend(self.fields_for(flag, section, world));
            }
        }
        fields.sort_by_key(|field| {
            SECTION_ORDER
                .iter()
                .position(|section| *section == field.section)
        });
        self.fill_axis_menus(&mut fields);
        fields
    }

    /// A banner names other rules, and a tab says that the party faces an effect already in place.
    /// For a party, the menu of studies says what is to be found.
    fn is_shown_elsewhere(&self, flag: Flag) -> bool {
        if flag == Flag::For && self.state.solves_for_party() {
            return self.state.args.get(flag) == Some(Input::Spell.word());
        }
        self.is_for_answer() && self.state.asks() && matches!(flag, Flag::Rules | Flag::Standing)
    }

    /// Lists the fields that are shown without a tap, in order.
    fn main_flags(&self) -> Vec<Flag> {
        let mut flags = self.main_flags_of_study().to_vec();
        flags.push(Flag::Rules);
        if self.purpose == FormPurpose::Chart {
            flags.extend(CHART_FIELDS);
        }
        let Some(kind) = self.kind else {
            return flags;
        };
        if self.state.is_for_party() && !self.is_for_answer() {
            flags.extend([Flag::Standing, Flag::Effect]);
        }
        for &flag in kind.info().main_fields {
            flags.push(flag);
            if flag == Flag::Against {
                flags.push(Flag::Caster);
            }
        }
        if self.state.is_for_party() {
            flags.extend([Flag::Victim, Flag::Together]);
            if self.state.args.has(Flag::Together) {
                flags.push(Flag::Who);
            }
        }
        if kind.rules_kind() == Kind::Roll && !self.possible_actions().is_empty() {
            flags.extend([Flag::Action, Input::Spend.into()]);
        }
        flags
    }

    fn main_flags_of_study(&self) -> &'static [Flag] {
        match self.state.study {
            // For a party, there is only one number to find and one figure to meet.
            Some(CommandName::Solve) if self.state.is_for_party() => {
                &[Flag::Study, Flag::GoalBound, Flag::Goal]
            }
            Some(CommandName::Solve) => &[
                Flag::Study,
                Flag::For,
                Flag::Metric,
                Flag::GoalBound,
                Flag::Goal,
            ],
            Some(CommandName::Sensitivity) => &[Flag::Study, Flag::Metric],
            Some(CommandName::Parity) => &[Flag::Study, Flag::To, Flag::ToPool],
            Some(CommandName::Compare) if self.state.asks() => &[Flag::Study, Flag::Base],
            Some(CommandName::Compare) => &[Flag::Base],
            Some(CommandName::Audit) => &[Flag::File],
            Some(CommandName::Tune) => &[Flag::File, Flag::Vary],
            Some(CommandName::Encounter) => &[
                Flag::File,
                Flag::Base,
                Flag::Versus,
                Flag::Log,
                Flag::BestTactics,
            ],
            _ => &[],
        }
    }

    fn section_of(&self, flag: Flag) -> &'static str {
        match flag {
            Flag::Axis | Flag::Lines | Flag::Metric => CHART,
            Flag::Set | Flag::Vary | Flag::Roster => RULES_AND_DICE,
            _ if self.is_of_question(flag) => DETAILS,
            _ => RULES_AND_DICE,
        }
    }

    fn fields_for(&self, flag: Flag, section: &'static str, world: &PageWorld) -> Vec<FormField> {
        match flag {
            Flag::With | Flag::CasterWith | Flag::RivalWith => self.placed_modifier_fields(flag),
            Flag::Number(input) if self.state.args.get(Flag::For) == Some(input.word()) => {
                let label = format!("Try only these: {}", input.label().to_lowercase());
                vec![FormField::new(flag.name(), label, Widget::plain_text()).folded_under(DETAILS)]
            }
            Flag::Number(input) => {
                let mut fields = Vec::new();
                if let Some(kind) = self.kind
                    && kind != Kind::Strip
                    && is_strength(input)
                    && input == self.state.strength_input(self.rulebook)
                {
                    fields.push(strength_field(kind).folded_under(section));
                }
                fields.push(self.number_field(input).folded_under(section));
                fields
            }
            _ => vec![self.flag_field(flag, world).folded_under(section)],
        }
    }

    /// The roller's usual modifiers are in view. The rest, and the other side's, are a tap away.
    fn placed_modifier_fields(&self, flag: Flag) -> Vec<FormField> {
        let mut fields = Vec::new();
        for (id, field) in self.modifier_fields(flag) {
            let is_usual = flag == Flag::With && !self.rulebook.is_rarely_used_modifier(id);
            let section = if is_usual && self.is_for_answer() {
                IN_VIEW
            } else {
                MODIFIERS
            };
            fields.push(field.folded_under(section));
        }
        fields
    }

    /// Makes the fields of `--axis` and `--lines` menus of the other fields that can be swept.
    fn fill_axis_menus(&self, fields: &mut [FormField]) {
        let mut choices = vec![(String::new(), "Not chosen".to_owned())];
        for field in fields.iter() {
            let is_threshold = field.name == Flag::Threshold.name()
                || (self.rulebook.difficulty_means_successes()
                    && field.name == Input::Difficulty.word());
            let is_number = matches!(field.widget, Widget::Number { .. }) && !is_threshold;
            let is_varied_rule = field.name == Flag::Vary.name() && self.state.args.has(Flag::Vary);
            if is_number || is_varied_rule || field.name == Flag::Action.name() {
                choices.push((field.name.clone(), field.label.clone()));
            }
        }
        for field in fields {
            if field.name == Flag::Axis.name() || field.name == Flag::Lines.name() {
                field.widget = Widget::choice(choices.clone());
            }
        }
    }
}
