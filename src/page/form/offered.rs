//! Decides which fields a form offers: only those that could take effect under its rules.

use serde::Deserialize;

use super::opposed_spell::is_strength;
use super::probe::QuestionProbe;
use super::state::FormState;
use crate::command::CommandName;
use crate::question::{Flag, Input, Kind};
use crate::rulebook::{Action, Modifier, Rulebook, Trace};

/// What a question is being put together for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum FormPurpose {
    #[default]
    Answer,
    /// A chart that is pinned to a rulebook.
    Chart,
    Claim,
}

/// A form's question under its rules.
pub struct FormContext<'a> {
    pub rulebook: &'a Rulebook,
    pub state: &'a FormState,
    pub purpose: FormPurpose,
    /// The kind of its question, whoever that is put to.
    pub kind: Option<Kind>,
    pub probe: QuestionProbe,
}

impl<'a> FormContext<'a> {
    pub fn new(
        state: &'a FormState,
        rulebook: &'a Rulebook,
        purpose: FormPurpose,
    ) -> FormContext<'a> {
        FormContext {
            rulebook,
            state,
            purpose,
            kind: state.asked_kind(rulebook),
            probe: QuestionProbe::new(state, rulebook),
        }
    }

    pub fn is_for_answer(&self) -> bool {
        self.purpose == FormPurpose::Answer
    }

    /// Lists the actions that may make the roll: the chosen one, or all that can. Plain dice have none.
    pub fn possible_actions(&self) -> Vec<&'a Action> {
        if !self.is_about_several_actions() {
            return self.state.action(self.rulebook).into_iter().collect();
        }
        let kind = self.kind.unwrap_or(Kind::Roll);
        let actions = self.rulebook.actions.iter();
        actions
            .filter(|action| action.rules_for(kind).is_some())
            .collect()
    }

    fn is_about_several_actions(&self) -> bool {
        let state = self.state;
        let names_several = state.args.has(Flag::Action) && state.action(self.rulebook).is_none();
        names_several || state.is_for_party()
    }

    /// Tells whether a flag says what is asked, and not how to answer.
    pub fn is_of_question(&self, flag: Flag) -> bool {
        self.state
            .subject
            .is_some_and(|subject| subject.syntax().subject_flags.contains(&flag))
    }

    /// Tells whether a flag that has no value could count for anything. `is_main` tells whether
    /// the form's question or study lists it among its main fields.
    pub fn offers(&self, flag: Flag, is_main: bool) -> bool {
        let state = self.state;
        match flag {
            Flag::Metric | Flag::Effect | Flag::Caster | Flag::Number(Input::CasterPool)
                if state.solves_for_party() =>
            {
                false
            }
            Flag::Axis | Flag::Lines | Flag::Metric => self.purpose != FormPurpose::Claim,
            Flag::Set | Flag::Engine | Flag::Trials | Flag::Seed => self.is_for_answer(),
            // The Fights view has its own buttons for these.
            Flag::Base | Flag::Versus | Flag::Log | Flag::BestTactics
                if state.study == Some(CommandName::Encounter) =>
            {
                false
            }
            Flag::Vary => is_main || state.kind().is_some(),
            Flag::Rules | Flag::Roster => false,
            // A list of threats has a card of its own, under Prepare.
            Flag::Threats | Flag::Number(Input::Spend) if state.is_for_party() => false,
            _ if self.is_of_question(flag) => self.can_take_effect(flag),
            _ => is_main && self.is_for_answer(),
        }
    }

    /// Tells whether one of the question's own flags could change its answer.
    pub fn can_take_effect(&self, flag: Flag) -> bool {
        let rulebook = self.rulebook;
        let args = &self.state.args;
        let Some(kind) = self.kind else {
            return true;
        };
        // Without tabs, these flags are what turns the party's question into another.
        let chooses_threat = self.state.is_for_party() && !self.is_for_answer();
        let asks = |kind: Kind| rulebook.magic_questions().contains(&kind);
        let has_effect = args.has(Flag::Effect) || args.has(Input::CasterPool.into());
        match flag {
            Flag::Standing => chooses_threat && asks(Kind::Unweave),
            Flag::Effect if chooses_threat => asks(Kind::Strip),
            Flag::Item if chooses_threat => asks(Kind::Suppress),
            Flag::Who => true,
            Flag::Victim => kind == Kind::Counter && rulebook.counter.for_another.peek().is_some(),
            Flag::Together => matches!(kind, Kind::Counter | Kind::Unweave),
            Flag::Caster => kind.flags().contains(&Flag::Against) && !rulebook.powers.is_empty(),
            _ if !kind.flags().contains(&flag) => false,
            Flag::Against => !rulebook.powers.is_empty(),
            Flag::Action => !rulebook.actions.is_empty(),
            Flag::Helper => !matches!(kind, Kind::Strip | Kind::Suppress),
            Flag::CasterWith => args.has(Input::CasterPool.into()),
            Flag::Target => has_effect || self.state.solves_for_party(),
            Flag::Threshold if kind == Kind::Roll => !rulebook.difficulty_means_successes(),
            Flag::Threshold => !has_effect,
            Flag::Number(input) => self.is_input_used(input, kind),
            _ => true,
        }
    }

    fn is_input_used(&self, input: Input, kind: Kind) -> bool {
        let rulebook = self.rulebook;
        let state = self.state;
        let counts_successes = rulebook.difficulty_means_successes();
        let is_read = self.probe.reads(input);
        match input {
            // In a game with unweaving, the party's line would be taken as that question.
            Input::CasterPool if kind == Kind::Strip => {
                !state.is_for_party() || !rulebook.magic_questions().contains(&Kind::Unweave)
            }
            _ if is_strength(input) => input == state.strength_input(rulebook),
            Input::Pool | Input::Needed | Input::Rolls | Input::RivalPool => true,
            Input::Difficulty => !counts_successes || kind == Kind::Roll,
            Input::RivalDifficulty => !counts_successes,
            Input::CasterDifficulty => {
                !counts_successes && state.args.has(Input::CasterPool.into())
            }
            Input::Spend => self.max_spend() > 0,
            Input::Level => self.needs_level(kind),
            Input::Hunger => rulebook.report_examples.has_hunger,
            Input::Done | Input::Rolled | Input::Failed
                if state.args.has(Input::CasterPool.into()) =>
            {
                false
            }
            Input::Failed => *rulebook.retry.change.peek() > 0,
            Input::HeldWits => rulebook.strip.fallback.peek().is_some(),
            Input::Imbued => *rulebook.unweave.sacrifice_per_point.peek() > 0,
            Input::Awareness => self.must_notice(),
            Input::Generation => is_read == Some(true) || self.spends_limited_resource(),
            _ => is_read != Some(false),
        }
    }

    /// Gives the most that one roll may spend.
    pub fn max_spend(&self) -> u16 {
        let rulebook = self.rulebook;
        let actions = self.possible_actions();
        if actions.is_empty() && !rulebook.shows_spending() {
            return 0;
        }
        let kind = self.kind.unwrap_or(Kind::Roll);
        let limit_of = |action| rulebook.max_spend(action, kind, 0, &mut Trace::disabled());
        let of_actions = actions.into_iter().map(Some).map(limit_of).max();
        let limit = self.probe.max_spend.or(of_actions);
        limit.unwrap_or_else(|| limit_of(None))
    }

    /// Tells whether the power's level matters, and is not in its name.
    fn needs_level(&self, kind: Kind) -> bool {
        let state = self.state;
        if let Some(magic) = state.power(self.rulebook) {
            return magic.level().is_none();
        }
        if state.args.has(Flag::Against) || state.args.has(Flag::Caster) {
            return false;
        }
        let usually_matters = kind == Kind::Unweave;
        self.probe.reads(Input::Level).unwrap_or(usually_matters)
    }

    fn must_notice(&self) -> bool {
        let trace = &mut Trace::disabled();
        let mut actions = self.possible_actions().into_iter();
        actions.any(|action| {
            self.rulebook
                .awareness_condition(action, &[], trace)
                .is_some()
        })
    }

    fn spends_limited_resource(&self) -> bool {
        let Some(generation) = &self.rulebook.generation else {
            return false;
        };
        let limited = Some(*generation.resource.peek());
        let mut actions = self.possible_actions().into_iter();
        actions.any(|action| *action.spends.peek() == limited)
    }

    /// Lists the modifiers that could change the answer, for the roll that `flag` is about.
    pub fn offered_modifiers(&self, flag: Flag) -> Vec<&'a str> {
        let rulebook = self.rulebook;
        let kind = self.kind.unwrap_or(Kind::Roll);
        let actions = self.possible_actions();
        if flag != Flag::With {
            return rulebook.modifiers_for(None, Kind::Roll);
        }
        let mut allowed = Vec::new();
        for &action in &actions {
            allowed.extend(rulebook.modifiers_for(Some(action), kind));
        }
        if actions.is_empty() {
            allowed = rulebook.modifiers_for(None, kind);
        }
        let is_idle = |id: &str| {
            rulebook
                .modifier(id)
                .is_some_and(|found| self.is_idle(found))
        };
        let ids = rulebook.modifier_ids();
        ids.filter(|id| allowed.contains(id) && !is_idle(id))
            .collect()
    }

    /// Tells whether a modifier only affects rolls that this question doesn't have.
    fn is_idle(&self, modifier: &Modifier) -> bool {
        let args = &self.state.args;
        let actions = self.possible_actions();
        let changes_own_roll = *modifier.adjustment.difficulty.peek() != 0
            || *modifier.adjustment.dice.peek() != 0
            || *modifier.successes.peek() > 0
            || modifier.cost.peek().total() > 0
            || modifier.dice.is_some()
            || actions
                .iter()
                .any(|action| action.modifier_override(&modifier.id).is_some());
        let is_for_another =
            self.rulebook.counter.for_another.peek().as_ref() == Some(&modifier.id);
        if is_for_another && args.has(Flag::Victim) {
            return true;
        }
        let is_party_counter = self.state.is_for_party() && self.kind == Some(Kind::Counter);
        let has_awareness_roll = args.has(Input::Awareness.into()) || is_party_counter;
        let spares_a_roll = has_awareness_roll && !modifier.spares_awareness.peek().is_empty();
        let has_caster_roll = args.has(Input::CasterPool.into()) && args.has(Flag::Against);
        let hinders_caster =
            has_caster_roll && !modifier.caster_difficulty_change.peek().is_empty();
        !(changes_own_roll || spares_a_roll || hinders_caster)
    }
}
