//! Actions, such as a spell that dispels, and their rules for each question.

use super::action_access::ActionAccess;
use super::dice_keys::DiceKeys;
use super::key_reader::{KeyPrecedence, KeyReader};
use super::keys::{DIFFICULTY_OVER_LEVEL, KeyOwner, PoolCap, StripReach};
use super::modifier::ModifierOverride;
use super::refusal::Refusal;
use super::trace::Trace;
use super::traced_value::TracedValue;
use crate::error::Result;
use crate::mechanic::strip::Removes;
use crate::mechanic::{Cost, Resource, SuccessSharing, TurnRate};
use crate::question::Kind;
use crate::text::keyword_enum::Word;
use crate::text::names::same_name;

/// Whether a question can be answered only by an action, and not by plain dice.
pub(super) fn needs_action(kind: Kind) -> bool {
    match kind {
        Kind::Strip | Kind::Counter | Kind::Suppress | Kind::Unweave => true,
        Kind::Roll | Kind::Contest | Kind::Extended => false,
    }
}

/// How an action answers one question, as in `[action.NAME.counter]`.
#[derive(Clone, Debug)]
pub struct ActionRules {
    pub kind: Kind,
    /// The base difficulty, if it is not that of the dice.
    pub difficulty: TracedValue<Option<u16>>,
    pub difficulty_change: TracedValue<i32>,
    /// Whether the opposed power's level is added to the base difficulty.
    pub add_level: TracedValue<bool>,
    pub max_spend: TracedValue<Option<u16>>,
    /// The cost that the table states. [`Action::cost`] gives the cost in force.
    cost: TracedValue<Option<Cost>>,
    pub question_rules: QuestionRules,
}

/// The keys that only one question has.
#[derive(Clone, Debug)]
pub enum QuestionRules {
    Roll,
    Strip(StripRules),
    Counter(CounterRules),
    Suppress(SuppressRules),
    Unweave,
}

/// How an action strips standing effects.
#[derive(Clone, Debug)]
pub struct StripRules {
    pub removes: TracedValue<Removes>,
    /// Whether successes that are too few to remove an effect still weaken it.
    pub wears_down: TracedValue<bool>,
    /// How effects share its successes, if that is not as `[strip]` says.
    pub sharing: TracedValue<Option<SuccessSharing>>,
    pub reaches: TracedValue<StripReach>,
}

/// How an action counters a spell.
#[derive(Clone, Debug)]
pub struct CounterRules {
    /// Whether it can be used without being declared.
    pub reactive: TracedValue<bool>,
    /// Whether, once declared, it can catch a spell earlier in the round.
    pub catches_earlier: TracedValue<bool>,
    /// The rulebook's words for when the counterer must first notice the spell.
    pub awareness: TracedValue<Option<String>>,
    /// Whether its successes raise the caster's difficulty, and do not meet the spell.
    pub raises_difficulty: TracedValue<bool>,
    pub cost_per_success: TracedValue<Cost>,
}

/// How long an action suppresses a magic item for.
#[derive(Clone, Debug)]
pub struct SuppressRules {
    turns: TracedValue<u16>,
    per_successes: TracedValue<u16>,
}

impl SuppressRules {
    pub fn rate(&self, trace: &mut Trace) -> TurnRate {
        TurnRate {
            turns: *self.turns.read(trace),
            per_successes: *self.per_successes.read(trace),
        }
    }
}

impl CounterRules {
    /// What each step costs, if the action raises the caster's difficulty.
    pub fn hindering_cost(&self, trace: &mut Trace) -> Option<Cost> {
        if *self.raises_difficulty.read(trace) {
            Some(*self.cost_per_success.read(trace))
        } else {
            None
        }
    }

    /// The rulebook's words for when the spell must first be noticed, if it ever must.
    pub fn awareness_condition(&self, trace: &mut Trace) -> Option<&str> {
        // An action that hinders the caster comes before there is any spell to notice.
        if self.hindering_cost(trace).is_some() {
            return None;
        }
        self.awareness.read(trace).as_deref()
    }
}

impl QuestionRules {
    fn read(kind: Kind, reader: &KeyReader) -> Result<QuestionRules> {
        Ok(match kind {
            Kind::Roll | Kind::Contest | Kind::Extended => QuestionRules::Roll,
            Kind::Strip => QuestionRules::Strip(StripRules {
                removes: reader.setting("removes")?,
                wears_down: reader.setting("wears-down")?,
                sharing: reader.setting("successes")?,
                reaches: reader.setting("reaches")?,
            }),
            Kind::Counter => QuestionRules::Counter(CounterRules {
                reactive: reader.setting("reactive")?,
                catches_earlier: reader.setting("catches-earlier")?,
                awareness: reader.setting("awareness")?,
                raises_difficulty: reader.setting("raises-difficulty")?,
                cost_per_success: reader.setting("cost-per-success")?,
            }),
            Kind::Suppress => QuestionRules::Suppress(SuppressRules {
                turns: reader.setting("turns")?,
                per_successes: reader.setting("per-successes")?,
            }),
            Kind::Unweave => QuestionRules::Unweave,
        })
    }
}

impl ActionRules {
    /// Reads the table for one question within the table of an action, if there is one.
    fn read(kind: Kind, action: &KeyReader, label: &str) -> Result<Option<ActionRules>> {
        let table = action.table(kind.word())?;
        if !table.exists() {
            return Ok(None);
        }
        let table = table.with_owner(KeyOwner {
            heading: format!("{label}, {kind}"),
            kind: Some(kind),
            ..KeyOwner::named(label)
        });
        table.list_existence();
        let reader = table.with_fallback(action, KeyPrecedence::LatestLayer);

        let add_level: TracedValue<bool> = reader.setting("add-level")?;
        let difficulty = if *add_level.peek() {
            reader.setting_with_spec(&DIFFICULTY_OVER_LEVEL)?
        } else {
            reader.setting("difficulty")?
        };
        Ok(Some(ActionRules {
            kind,
            difficulty,
            difficulty_change: reader.setting("difficulty-change")?,
            add_level,
            max_spend: reader.setting("max-spend")?,
            cost: reader.setting("cost")?,
            question_rules: QuestionRules::read(kind, &reader)?,
        }))
    }

    pub fn strip_rules(&self) -> Option<&StripRules> {
        match &self.question_rules {
            QuestionRules::Strip(rules) => Some(rules),
            _ => None,
        }
    }

    pub fn counter_rules(&self) -> Option<&CounterRules> {
        match &self.question_rules {
            QuestionRules::Counter(rules) => Some(rules),
            _ => None,
        }
    }

    pub fn suppress_rules(&self) -> Option<&SuppressRules> {
        match &self.question_rules {
            QuestionRules::Suppress(rules) => Some(rules),
            _ => None,
        }
    }

    /// This leaves no trace, so it is only for choosing what to ask.
    pub fn raises_caster_difficulty(&self) -> bool {
        self.counter_rules()
            .is_some_and(|rules| *rules.raises_difficulty.peek())
    }

    /// This leaves no trace, so it is only for choosing what to ask.
    pub fn wears_effects_down(&self) -> bool {
        self.strip_rules()
            .is_some_and(|rules| *rules.wears_down.peek())
    }
}

/// When a counter can be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CounterTiming {
    /// It hinders the caster, and so comes before the spell.
    BeforeTheCaster,
    /// It can be made at any time, without being declared.
    Unannounced,
    /// Once declared, it catches a spell anywhere in the round.
    DeclaredEarly,
    /// It catches only spells that come after the counterer's turn.
    Held,
}

/// Something that a character can do against magic, as in `[action.NAME]`.
#[derive(Clone, Debug)]
pub struct Action {
    pub id: String,
    pub label: String,
    /// The resource that it can spend on its rolls.
    pub spends: TracedValue<Option<Resource>>,
    /// An arcane spell's circle, which is its cost in quintessence.
    pub circle: TracedValue<Option<u32>>,
    /// The change in difficulty with which it can be cast for less than its cost.
    pub when_short: TracedValue<Option<i32>>,
    pub pool_cap: TracedValue<Option<PoolCap>>,
    /// Its own rules for the dice, if it has any.
    pub dice: Option<DiceKeys>,
    /// Its rules for each question that it has a table for. There is at least one.
    pub rules: Vec<ActionRules>,
    /// The rulebook's own words for each question that the action cannot answer.
    pub refusal_texts: Vec<(Kind, String)>,
    pub modifier_overrides: Vec<ModifierOverride>,
    pub access: ActionAccess,
}

impl Action {
    /// Reads one action. Its keys fall back on the rulebook's `modifiers` and `dice`.
    pub(super) fn read<'a>(
        reader: KeyReader<'a>,
        modifiers: &[KeyReader<'a>],
        dice: &KeyReader<'a>,
    ) -> Result<Action> {
        let label = reader.label()?;
        let reader = reader.with_owner(KeyOwner::named(&label));
        reader.list_existence();

        let refusal_table = reader.table("cannot")?;
        let mut rules = Vec::new();
        let mut refusal_texts = Vec::new();
        for &kind in Kind::WITH_OWN_RULES {
            if let Some(rules_for_kind) = ActionRules::read(kind, &reader, &label)? {
                rules.push(rules_for_kind);
            }
            if let Some(text) = refusal_table.value::<Option<String>>(kind.word())? {
                refusal_texts.push((kind, text));
            }
        }
        if rules.is_empty() {
            return Err(reader.node.error(format_args!(
                "this action does nothing. Add a table such as [{}.counter] or [{0}.strip], \
                 or take the action away with {} = false under [action]",
                reader.node.path, reader.node.key
            )));
        }

        let override_readers = reader.entries("with")?;
        Ok(Action {
            id: reader.name().into(),
            spends: reader.setting("spends")?,
            circle: reader.setting("circle")?,
            when_short: reader.setting("when-short")?,
            pool_cap: reader.setting("pool-cap")?,
            dice: DiceKeys::read_override(&reader, dice, &label)?,
            modifier_overrides: override_readers
                .into_iter()
                .map(|entry| ModifierOverride::read(entry, modifiers))
                .collect::<Result<_>>()?,
            access: ActionAccess::read(&reader)?,
            label,
            rules,
            refusal_texts,
        })
    }

    /// The action's rules for a question, if it has a table for that very question.
    pub fn stated_rules_for(&self, kind: Kind) -> Option<&ActionRules> {
        self.rules.iter().find(|rules| rules.kind == kind)
    }

    /// The rules by which the action answers a question. Where it has none for a plain roll, that
    /// borrows its rules for `counter`, or else its first.
    pub fn rules_for(&self, kind: Kind) -> Option<&ActionRules> {
        let stated = self.stated_rules_for(kind.rules_kind());
        if stated.is_some() || needs_action(kind) {
            return stated;
        }
        self.stated_rules_for(Kind::Counter).or(self.rules.first())
    }

    /// This leaves no trace, so it is only for choosing what to ask.
    pub fn is_open_to_splat(&self, splat: &str) -> bool {
        let splats = self.access.splats.peek();
        splats.is_empty() || splats.iter().any(|name| same_name(name, splat))
    }

    /// The action's rules for countering, if it can counter.
    pub(super) fn counter_rules(&self) -> Option<&CounterRules> {
        self.stated_rules_for(Kind::Counter)?.counter_rules()
    }

    /// What each roll must pay: the action's own cost, or else its circle in quintessence.
    pub fn cost(&self, rules: &ActionRules, trace: &mut Trace) -> Cost {
        if let Some(cost) = rules.cost.read(trace) {
            return *cost;
        }
        match *self.circle.read(trace) {
            Some(circle) => Cost::of(Resource::Quintessence, circle),
            None => Cost::default(),
        }
    }

    /// Whether it can be cast with too few points. A cost that replaces a circle is paid in full.
    pub fn can_be_cast_short(&self, rules: &ActionRules, trace: &mut Trace) -> bool {
        let has_circle = self.circle.read_if(trace, |_| false).is_some();
        if has_circle && rules.cost.read(trace).is_some() {
            return false;
        }
        self.when_short.read_if(trace, |_| false).is_some()
    }

    /// Makes the refusal for a question that the action cannot answer.
    pub fn refusal(&self, kind: Kind) -> Refusal {
        Refusal::ActionCannot {
            action: self.label.clone(),
            kind,
            words: self.refusal_text(kind).map(String::from),
        }
    }

    /// The rulebook's own words for why the action cannot answer a question.
    pub(super) fn refusal_text(&self, kind: Kind) -> Option<&str> {
        let mut texts = self.refusal_texts.iter();
        let (_, text) = texts.find(|(refused, _)| *refused == kind)?;
        Some(text)
    }

    /// Lists every trait that it needs or rolls.
    pub fn trait_names(&self) -> Vec<String> {
        let access = &self.access;
        let mut names = Vec::new();
        for rule in &access.power_rules {
            if let Some(name) = rule.needs_at_level.peek() {
                names.push(name.clone());
            }
        }

        let mut needed = Vec::new();
        for rule in &access.power_rules {
            needed.extend(rule.needs.peek());
        }
        needed.extend(access.needs.peek());
        for modifier_override in &self.modifier_overrides {
            needed.extend(modifier_override.needs.peek());
            if let Some(granting) = modifier_override.granted_by.peek() {
                needed.push(granting);
            }
        }
        names.extend(needed.iter().map(|need| need.name.clone()));

        names.extend(access.pool_traits().into_iter().map(String::from));
        names
    }

    pub fn modifier_override(&self, modifier_id: &str) -> Option<&ModifierOverride> {
        self.modifier_overrides
            .iter()
            .find(|entry| entry.modifier == modifier_id)
    }

    /// When the action can counter with these modifiers, if it can counter at all.
    pub fn timing(&self, modifier_ids: &[String], trace: &mut Trace) -> Option<CounterTiming> {
        let rules = self.counter_rules()?;
        let timing = if rules.hindering_cost(trace).is_some() {
            CounterTiming::BeforeTheCaster
        } else if self.is_reactive(modifier_ids, trace) {
            CounterTiming::Unannounced
        } else if *rules.catches_earlier.read(trace) {
            CounterTiming::DeclaredEarly
        } else {
            CounterTiming::Held
        };
        Some(timing)
    }

    /// Whether the action can counter unannounced with these modifiers.
    pub fn is_reactive(&self, modifier_ids: &[String], trace: &mut Trace) -> bool {
        let Some(rules) = self.counter_rules() else {
            return false;
        };
        for id in modifier_ids {
            if let Some(modifier_override) = self.modifier_override(id)
                && let Some(is_reactive) = *modifier_override.reactive.read(trace)
            {
                return is_reactive;
            }
        }
        *rules.reactive.read(trace)
    }
}
