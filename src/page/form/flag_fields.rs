//! The field of each flag that is neither a game number nor a modifier.

use super::convert_question::study_menu;
use super::field::{FormField, ON, QuickControl, Widget};
use super::metric_menu::metric_menu;
use super::offered::FormContext;
use super::opposed_spell::power_field;
use super::time_limit::time_limit_field;
use super::values::{FieldRow, is_text_list};
use crate::command::CommandName;
use crate::engine::Engine;
use crate::mechanic::Strength;
use crate::mechanic::strip::Target;
use crate::page::design_file::DesignFileKind;
use crate::page::world::PageWorld;
use crate::question::{Arity, Effect, Flag, Input, Item, Kind, Situation};
use crate::rulebook::EVERY_ACTION;
use crate::study::solve::SOLVABLE_INPUTS;
use crate::text::keyword_enum::Word;
use crate::text::phrase::format_successes;

/// The menu of an effect's strength goes up to so many successes.
const MAX_LISTED_SUCCESSES: u16 = 20;
const STARTING_EFFECT_STRENGTH: &str = "3";

impl FormContext<'_> {
    pub fn flag_field(&self, flag: Flag, world: &PageWorld) -> FormField {
        let field = match flag {
            Flag::Who if is_text_list(flag, &self.state.args) => team_field(world),
            _ if is_text_list(flag, &self.state.args) => text_list_field(flag),
            Flag::Action => self.action_field(),
            Flag::Against => power_field(self.state, self.rulebook),
            Flag::Target => target_field(),
            Flag::Item => self.item_field(),
            Flag::Within => time_limit_field(self.state.args.get(flag).unwrap_or_default()),
            Flag::Together => FormField::new(flag.name(), flag.label(), Widget::Switch)
                .with_control(QuickControl::Chip),
            Flag::Victim => {
                let menu = character_menu("Whoever counters it", world);
                FormField::new(flag.name(), flag.label(), menu).with_control(QuickControl::Menu)
            }
            Flag::Goal if self.state.is_for_party() => {
                FormField::new(flag.name(), "The party's chance", Widget::plain_text())
            }
            Flag::Effect => self.effects_field(),
            Flag::Threshold => self.threshold_field(),
            Flag::Engine => {
                FormField::new(flag.name(), flag.label(), Widget::choice_of::<Engine>())
                    .with_default(self.default_engine())
            }
            Flag::GoalBound => {
                let bounds = Widget::choice([(">=", "At least"), ("<=", "At most")]);
                FormField::new(flag.name(), "The figure must be", bounds).with_default(">=")
            }
            _ => FormField::new(flag.name(), flag.label(), self.widget_of(flag, world)),
        };
        field.found_by(format!("{} {}", flag.name(), flag.info().help))
    }

    fn widget_of(&self, flag: Flag, world: &PageWorld) -> Widget {
        let state = self.state;
        match flag {
            Flag::Rules | Flag::Base => self.rulebook_menu(world),
            Flag::Helper => Widget::Rows {
                columns: self.helper_columns(),
                add_label: "Add a helper",
            },
            Flag::Caster => character_menu("Nobody", world),
            Flag::Who => character_menu("The whole party", world),
            Flag::Study => {
                let studies = study_menu(state, self.rulebook).into_iter();
                Widget::choice(
                    studies.map(|(study, words)| (study.map_or("", CommandName::word), words)),
                )
            }
            Flag::For => {
                let taken = match state.kind() {
                    Some(kind) => kind.inputs(),
                    None => vec![Input::Spell],
                };
                let inputs = SOLVABLE_INPUTS
                    .into_iter()
                    .filter(|input| taken.contains(input));
                Widget::choice(inputs.map(|input| (input.word(), input.label())))
            }
            Flag::Metric => {
                let mut metrics =
                    metric_menu(state.kind(), &state.args, self.rulebook, &world.exact);
                metrics.insert(0, (String::new(), "The main one".into()));
                Widget::choice(metrics)
            }
            Flag::To => Widget::choice(self.able_actions()),
            Flag::ToPool => Widget::number(Input::Pool.range()),
            Flag::File | Flag::Versus => {
                let file_kind = if state.study == Some(CommandName::Encounter) {
                    DesignFileKind::Fight
                } else {
                    DesignFileKind::Claims
                };
                let files = world.state.files.of_kind(file_kind);
                Widget::choice(files.map(|file| (&file.name, &file.name)))
            }
            _ if flag.info().arity == Arity::Nothing => Widget::Switch,
            _ => Widget::plain_text(),
        }
    }

    fn kind_or_counter(&self) -> Kind {
        self.kind.unwrap_or(Kind::Counter)
    }

    /// Gives the engine that answers while none is chosen. The page is exact unless it is told
    /// how to roll a command that usually rolls.
    fn default_engine(&self) -> Engine {
        let line = self.state.to_line();
        let says_how_to_roll = [Flag::Trials, Flag::Precision, Flag::Seed]
            .iter()
            .any(|&flag| line.args.has(flag));
        if line.subject() == CommandName::Encounter {
            Engine::Simulate
        } else if says_how_to_roll {
            line.command.syntax().engine
        } else {
            Engine::Exact
        }
    }

    /// Lists the rulebooks that could answer.
    fn rulebook_menu(&self, world: &PageWorld) -> Widget {
        Widget::choice(world.rulebook_menu(|rulebook| match self.state.kind() {
            Some(kind) => rulebook.can_answer(&Situation::new(kind, None)),
            None => !self.state.asks() || !rulebook.actions.is_empty(),
        }))
    }

    /// Lists the id and label of each action that can be asked this question.
    fn able_actions(&self) -> Vec<(&str, &str)> {
        let kind = self.kind_or_counter();
        let actions = self.rulebook.actions.iter();
        let able = actions.filter(|action| action.rules_for(kind).is_some());
        able.map(|action| (action.id.as_str(), action.label.as_str()))
            .collect()
    }

    fn action_field(&self) -> FormField {
        let rulebook = self.rulebook;
        let kind = self.kind_or_counter();
        let default = rulebook.peek_default_action(kind);
        let mut actions = self.able_actions();
        if kind.rules_kind() == Kind::Roll && default.is_none() {
            actions.insert(0, ("", "Plain dice"));
        }
        if rulebook.action(EVERY_ACTION).is_none() {
            actions.push((EVERY_ACTION, "Compare them all"));
        }
        let menu = Widget::choice(actions);
        FormField::new(Flag::Action.name(), rulebook.action_field_label(), menu)
            .with_default(default.map_or("", |action| &action.id))
            .with_control(QuickControl::Menu)
    }

    fn item_field(&self) -> FormField {
        let field = |widget| FormField::new(Flag::Item.name(), "The item", widget);
        // Without tabs, naming an item is what makes the party's question one of suppressing.
        if self.state.is_for_party() && !self.is_for_answer() {
            let items = Item::words().into_iter().map(|word| (word, word));
            return field(Widget::choice([("", "None")].into_iter().chain(items)));
        }
        field(Widget::choice_of::<Item>())
            .with_default(Item::Permanent)
            .with_control(QuickControl::Segments)
    }

    fn threshold_field(&self) -> FormField {
        let name = Flag::Threshold.name();
        let label = match self.kind {
            Some(Kind::Roll) => "Successes needed",
            Some(Kind::Suppress) => "Turns needed",
            _ => return FormField::new(name, "Strengths to show", Widget::plain_text()),
        };
        FormField::new(name, label, Widget::number(Input::Spell.range())).with_default(1)
    }

    /// An effect is added as a buff or as a curse, so that no default decides which it is.
    fn effects_field(&self) -> FormField {
        let mut name = FormField::new("name", "Name", Widget::plain_text());
        name.placeholder = Some("Optional".into());
        let mut columns = vec![
            name,
            FormField::new("strength", "Cast with", strength_menu()),
            curse_or_buff_field(),
        ];
        if self.is_mental_asked() {
            columns.push(FormField::new("mental", "Mental", Widget::Switch));
        }
        let rows = Widget::Rows {
            columns,
            add_label: "Add an effect",
        };
        let new_row = |label: &str, harmful: &str| {
            let values = [("strength", STARTING_EFFECT_STRENGTH), ("harmful", harmful)];
            let row: FieldRow = values.map(|(name, text)| (name.into(), text.into())).into();
            (label.to_owned(), row)
        };
        let mut field = FormField::new(Flag::Effect.name(), "Effects in place", rows);
        field.new_rows = Some(vec![new_row("Add a buff", ""), new_row("Add a curse", ON)]);
        field
    }

    /// Tells whether it can matter that an effect is mental, or one is already said to be.
    fn is_mental_asked(&self) -> bool {
        let mut effects = self.state.args.all(Flag::Effect).flat_map(Effect::parse);
        if effects.any(|effect| effect.mental) {
            return true;
        }
        let actions = if self.is_for_answer() {
            self.possible_actions()
        } else {
            self.rulebook.actions.iter().collect()
        };
        let mut all_rules = actions
            .into_iter()
            .filter_map(|action| action.stated_rules_for(Kind::Strip)?.strip_rules());
        all_rules.any(|rules| {
            let removes = rules.removes.peek();
            removes.covers(true, true) != removes.covers(true, false)
        })
    }

    fn helper_columns(&self) -> Vec<FormField> {
        let number = |input: Input| {
            FormField::new(input.word(), input.label(), Widget::number(input.range()))
        };
        let mut columns = Vec::new();
        let mut actions = self.able_actions();
        let has_actions = !actions.is_empty();
        // A helper that the line already has may use any column.
        let is_any_detailed = self
            .state
            .args
            .all(Flag::Helper)
            .any(|text| text.contains(':'));
        if has_actions || is_any_detailed {
            actions.insert(0, ("", "The same"));
            columns.push(FormField::new(
                "action",
                "Helper's action",
                Widget::choice(actions),
            ));
        }
        columns.push(number(Input::Pool).with_default(4));
        if has_actions || is_any_detailed || self.max_spend() > 0 {
            columns.push(number(Input::Spend).with_default(0));
        }
        columns
    }
}

fn text_list_field(flag: Flag) -> FormField {
    let rows = Widget::Rows {
        columns: vec![FormField::new("text", flag.label(), Widget::plain_text())],
        add_label: "Add another",
    };
    FormField::new(flag.name(), flag.label(), rows)
}

/// Makes the list of those who take part. While it is empty, the whole party does.
fn team_field(world: &PageWorld) -> FormField {
    let records = world.state.party.iter();
    let names: Vec<&String> = records.filter_map(|record| record.get("name")).collect();
    let menu = Widget::choice(names.iter().map(|name| (name, name)));
    let first_name = names.first().map_or("", |name| name);
    let rows = Widget::Rows {
        columns: vec![FormField::new("text", "Character", menu).with_default(first_name)],
        add_label: "Name someone",
    };
    FormField::new(
        Flag::Who.name(),
        "Only these, and not the whole party",
        rows,
    )
}

/// Its value is that of a switch for whether the effect is harmful.
fn curse_or_buff_field() -> FormField {
    let sorts = Widget::choice([("", "Buff"), (ON, "Curse")]);
    FormField::new("harmful", "Buff or curse?", sorts).with_control(QuickControl::Segments)
}

fn target_field() -> FormField {
    let bearers = Widget::choice([(Target::Enemy, "An enemy"), (Target::Ally, "An ally")]);
    FormField::new(Flag::Target.name(), "They are on", bearers)
        .with_default(Target::Enemy)
        .with_control(QuickControl::Segments)
}

fn strength_menu() -> Widget {
    let mut strengths = vec![
        (Strength::Area, "An area spell".to_owned()),
        (Strength::Stored, "A potion, scroll or wand".to_owned()),
    ];
    for successes in 1..=MAX_LISTED_SUCCESSES {
        strengths.push((Strength::Cast(successes), format_successes(successes)));
    }
    Widget::choice(strengths)
}

/// Lists the party, after the words for choosing none of them.
fn character_menu(nobody: &str, world: &PageWorld) -> Widget {
    let mut choices = vec![("", nobody)];
    for record in &world.state.party {
        if let Some(name) = record.get("name") {
            choices.push((name, name));
        }
    }
    Widget::choice(choices)
}
