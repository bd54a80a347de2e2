//! The tabs of a game's questions, and what each opens with.

use serde::Serialize;

use super::opposed_spell::STARTING_STRENGTH;
use super::state::FormState;
use crate::command::CommandName;
use crate::question::{Flag, Input, Item, Kind};
use crate::rulebook::Rulebook;
use crate::text::keyword_enum::Word;

/// The questions that need only dice. In a game of magic they share one tab.
const DICE_KINDS: [Kind; 3] = [Kind::Roll, Kind::Contest, Kind::Extended];
const DICE_TAB: &str = "dice";

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct QuestionTab {
    /// What the script remembers this tab's last question under. It differs under other rules.
    id: String,
    label: String,
    /// The line that it opens with the first time.
    line: String,
    is_open: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct QuestionTabs {
    main: Vec<QuestionTab>,
    /// The questions within the open tab, if it has several.
    inner: Vec<QuestionTab>,
}

impl QuestionTabs {
    /// `rules_name` is what each tab's line must say to stay under `rulebook`, if anything.
    pub fn new(state: &FormState, rulebook: &Rulebook, rules_name: Option<&str>) -> QuestionTabs {
        let open_kind = state.asked_kind(rulebook);
        let id_of = |word: &str| format!("{}/{word}", rules_name.unwrap_or_default());
        let tab = |kind: Kind| {
            let mut opened = if state.is_for_party() {
                FormState::opening_threat(kind, rulebook)
            } else {
                FormState::opening(kind, state.args.get(Input::Pool.into()))
            };
            if let Some(name) = rules_name {
                opened.args.push(Flag::Rules, name);
            }
            QuestionTab {
                id: id_of(kind.word()),
                label: tab_label(kind, rulebook),
                line: opened.to_line().to_string(),
                is_open: open_kind == Some(kind),
            }
        };

        let mut main: Vec<QuestionTab> = rulebook.magic_questions().into_iter().map(tab).collect();
        let mut inner = Vec::new();
        if state.is_for_party() {
            return QuestionTabs { main, inner };
        }
        if main.is_empty() {
            main.extend(DICE_KINDS.map(tab));
            return QuestionTabs { main, inner };
        }
        let is_dice_open = open_kind.is_some_and(|kind| DICE_KINDS.contains(&kind));
        main.push(QuestionTab {
            id: id_of(DICE_TAB),
            label: "Any roll".into(),
            is_open: is_dice_open,
            ..tab(Kind::Roll)
        });
        if is_dice_open {
            inner.extend(DICE_KINDS.map(tab));
        }
        QuestionTabs { main, inner }
    }
}

fn tab_label(kind: Kind, rulebook: &Rulebook) -> String {
    let label = rulebook.question_label(kind);
    // The bare word would be taken for the button that rolls the dice.
    if label == Kind::Roll.info().menu_label {
        return "One roll".into();
    }
    label
}

/// Gives the question that a game opens on.
pub fn first_question(rulebook: &Rulebook) -> Kind {
    let questions = rulebook.magic_questions();
    questions.first().copied().unwrap_or(Kind::Roll)
}

impl FormState {
    /// Gives what a question opens with, so that it has an answer. `dice` carry over from the last one.
    pub fn opening(kind: Kind, dice: Option<&str>) -> FormState {
        let mut state = FormState::new(CommandName::Question(kind));
        for &(input, starting_value) in kind.info().starting_values {
            match dice {
                Some(dice) if input == Input::Pool => state.args.push(input.into(), dice),
                _ => state.args.push(input.into(), starting_value.to_string()),
            }
        }
        state
    }

    /// Gives what a question to the party opens with.
    pub fn opening_threat(kind: Kind, rulebook: &Rulebook) -> FormState {
        let mut state = FormState::new(CommandName::Options);
        let args = &mut state.args;
        match kind {
            Kind::Strip => args.push(Flag::Effect, format!("spell:{STARTING_STRENGTH}")),
            Kind::Suppress => args.push(Flag::Item, Item::Permanent.word()),
            Kind::Counter | Kind::Unweave => {
                if let Some(power) = rulebook.example_power() {
                    args.push(Flag::Against, power);
                }
                args.push(Input::Spell.into(), STARTING_STRENGTH.to_string());
            }
            Kind::Roll | Kind::Contest | Kind::Extended => {}
        }
        if kind == Kind::Unweave {
            args.push(Flag::Standing, "");
        }
        state
    }
}
