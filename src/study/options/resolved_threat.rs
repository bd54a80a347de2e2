//! One thing that the party faces, as one rulebook understands it.

use std::borrow::Cow;
use std::ptr;

use crate::party::{Character, Roster};
use crate::question::{
    Flag, Input, InputError, Inputs, Kind, ModifierUse, Question, Situation, Threat,
};
use crate::rulebook::{Note, OpposedMagic, Rulebook, Trace};
use crate::study::cell::Cell;

/// The numbers that come from each character's sheet, and so cannot be part of a threat.
const CHARACTER_INPUTS: [Input; 5] = [
    Input::Pool,
    Input::Spend,
    Input::Willpower,
    Input::Generation,
    Input::Budget,
];

/// The numbers that describe the threat, and not the character who faces it.
pub(super) const STRENGTH_INPUTS: [Input; 6] = [
    Input::Spell,
    Input::Rating,
    Input::CasterPool,
    Input::CasterDifficulty,
    Input::Casts,
    Input::Imbued,
];

/// Each strength needs a search for the best lead, so a team faces no more than this many.
const MAX_CASES_TOGETHER: usize = 1000;

/// A spell, effect or item that the party faces, as a question to put to each of their actions.
#[derive(Clone)]
pub struct ResolvedThreat<'a> {
    /// The power that is faced, if one was named.
    pub magic: Option<OpposedMagic<'a>>,
    /// The question to ask of each action. It has no pool.
    pub question: Question,
    /// Whether the power was asked about as one that is not rolled, by giving a rating or the name
    /// of one use of it.
    pub is_asked_as_unrolled: bool,
    /// The id of the one action to consider. If it is `None`, all are considered.
    pub only_action: Option<&'a str>,
    /// The character at whom the spell is aimed, if one was named.
    pub victim: Option<&'a Character>,
    /// Whether the best team is worked out too.
    pub is_together: bool,
    /// The most that anyone spends on a roll, if that is less than the rules allow.
    pub max_spend: Option<u16>,
    /// The modifier for countering a spell that is aimed at someone else, if the rules have one.
    for_another: Option<ModifierUse>,
}

impl<'a> ResolvedThreat<'a> {
    /// Makes one for each power that the threat names, or a single one if it names none.
    pub fn resolve_all(
        rulebook: &'a Rulebook,
        roster: &'a Roster,
        threat: &Threat,
        trace: &mut Trace,
    ) -> Result<Vec<ResolvedThreat<'a>>, InputError> {
        check_question(&threat.question)?;
        let question = &threat.question;
        let mut all = Vec::new();
        for magic in find_named_magic(rulebook, roster, threat, trace)? {
            all.push(ResolvedThreat::new(rulebook, question, Some(magic), trace)?);
        }
        if all.is_empty() {
            let question = question_without_power(rulebook, roster, question)?;
            all.push(ResolvedThreat::new(rulebook, &question, None, trace)?);
        }

        for resolved in &mut all {
            resolved.max_spend = threat.max_spend;
            if threat.is_together {
                resolved.face_together(rulebook, trace)?;
            }
            if let Some(name) = &threat.victim {
                let victim = roster.find_by_name(name, Flag::Victim)?[0];
                resolved.aim_at(victim, rulebook, trace)?;
            }
        }
        Ok(all)
    }

    fn face_together(&mut self, rulebook: &Rulebook, trace: &mut Trace) -> Result<(), InputError> {
        let refuse = |reason: String| Err(InputError::BadValue(Flag::Together, reason));
        if !self.allows_helpers() {
            let verb = rulebook.question_label(self.kind()).to_lowercase();
            return refuse(format!(
                "to {verb}, each caster rolls alone, and successes do not add up. Leave it out"
            ));
        }
        if self.question.cell_count() > MAX_CASES_TOGETHER {
            return refuse(
                "a team is tried against at most 1,000 strengths. Ask about fewer".into(),
            );
        }
        if self.kind() == Kind::Counter {
            rulebook.counter.for_another.read(trace);
        }
        self.is_together = true;
        Ok(())
    }

    fn aim_at(
        &mut self,
        victim: &'a Character,
        rulebook: &Rulebook,
        trace: &mut Trace,
    ) -> Result<(), InputError> {
        if self.kind() != Kind::Counter {
            let reason = "a victim matters only to countering a spell as it is cast. Leave it out";
            return Err(InputError::BadValue(Flag::Victim, reason.into()));
        }
        rulebook.counter.for_another.read(trace);
        self.victim = Some(victim);
        let Some(for_another) = &self.for_another else {
            trace.note(|| Note::Unused(Flag::Victim));
            return Ok(());
        };
        // The victim decides who counters for another, whatever else was said.
        let modifiers = &mut self.question.situation.modifiers;
        if let Some(index) = modifiers.iter().position(|used| used.id == for_another.id) {
            trace.note(|| Note::UnusedModifier(for_another.id.clone()));
            modifiers.remove(index);
        }
        Ok(())
    }

    /// Tells whether it is a question on which successes can add up.
    pub fn allows_helpers(&self) -> bool {
        !matches!(self.kind(), Kind::Strip | Kind::Suppress)
    }

    /// Tells whether the lead of a team is taken to be the victim, and that makes a difference.
    pub fn is_lead_the_victim(&self) -> bool {
        let asked = &self.question.situation.modifiers;
        let is_unasked = |modifier: &ModifierUse| asked.iter().all(|used| used.id != modifier.id);
        self.victim.is_none() && self.for_another.as_ref().is_some_and(is_unasked)
    }

    /// Gives the modifiers for a character's own attempt, alone or as the lead.
    pub(super) fn modifiers_of(&self, character: &Character) -> Cow<'_, [ModifierUse]> {
        let asked = self.question.situation.modifiers.as_slice();
        match self.victim {
            Some(_) => [asked, self.modifiers_of_helper(character)].concat().into(),
            None => asked.into(),
        }
    }

    /// Gives the modifiers for a character's roll as a helper, which the lead's do not reach.
    pub(super) fn modifiers_of_helper(&self, character: &Character) -> &[ModifierUse] {
        if self.victim.is_some_and(|victim| ptr::eq(victim, character)) {
            &[]
        } else {
            self.for_another.as_slice()
        }
    }

    /// Gives a cell's numbers without the difficulties that the rules filled in. A helper would
    /// otherwise take the lead's for their own.
    pub(super) fn inputs_as_asked(&self, cell: &Cell) -> Inputs {
        let mut inputs = cell.inputs;
        for input in Input::DIFFICULTIES {
            if !self.question.has(input) {
                inputs[input] = None;
            }
        }
        inputs
    }

    /// Resolves a question against some magic, or against none.
    pub fn new(
        rulebook: &'a Rulebook,
        question: &Question,
        magic: Option<OpposedMagic<'a>>,
        trace: &mut Trace,
    ) -> Result<ResolvedThreat<'a>, InputError> {
        let mut question = rulebook.interpret_difficulty(question.clone(), trace)?;
        let was_given_rating = question.has(Input::Rating);
        if let Some(magic) = &magic {
            question = magic.apply_to(&question, trace);
        }
        if question.given_strength_inputs().is_empty() {
            question = with_default_strength(question);
        }
        check_ratings_reach_level(&question)?;

        rulebook.take_caster_modifiers(&mut question.situation);
        let mut situation = rulebook.resolve_names(&question.situation, &[], trace)?;
        situation.action = None;
        rename_for_another_modifier(rulebook, &mut situation, trace);
        let is_asked_as_unrolled =
            was_given_rating || (question.has(Input::Rating) && !situation.scales);
        let mut for_another = None;
        if situation.kind == Kind::Counter
            && let Some(id) = rulebook.counter.for_another.peek()
            && let Some(modifier) = rulebook.modifier(id)
        {
            for_another = Some(ModifierUse::once(&modifier.id));
        }
        question.situation = situation;
        Ok(ResolvedThreat {
            magic,
            question: question.check_and_fill_defaults()?,
            is_asked_as_unrolled,
            only_action: None,
            victim: None,
            is_together: false,
            max_spend: None,
            for_another,
        })
    }

    /// Gives the power's level, which is 1 unless one was given.
    pub fn level(&self) -> u16 {
        let levels = self.question.axes.get(&Input::Level);
        levels.map_or(1, |levels| levels[0])
    }

    pub fn kind(&self) -> Kind {
        self.question.situation.kind
    }

    /// Tells whether a cell answers the question as it was asked. It does not if it had to be shown
    /// as a bare roll, as anti-magick is where there is no caster to hinder.
    pub(super) fn is_answered_by(&self, cell: &Cell) -> bool {
        cell.context.situation.is_bare_roll == self.question.situation.is_bare_roll
    }

    /// Lists the swept numbers that tell one strength of the threat from another. The number of
    /// casts is not one, since someone who can pay for fewer casts still faces the same threat.
    pub(super) fn swept_strengths(&self) -> Vec<Input> {
        let mut inputs = self.question.swept_inputs();
        inputs.retain(|&input| input != Input::Casts);
        inputs
    }
}

/// Gives some numbers without any but those of `kept`.
pub(super) fn only_inputs(inputs: Inputs, kept: &[Input]) -> Inputs {
    let mut chosen = Inputs::default();
    for &input in kept {
        chosen[input] = inputs[input];
    }
    chosen
}

/// Refuses what each character brings for themselves, and more than one level.
fn check_question(question: &Question) -> Result<(), InputError> {
    let not_for_a_threat =
        |flag| InputError::BadValue(flag, "each character brings their own. Leave it out".into());
    for input in CHARACTER_INPUTS {
        if question.has(input) {
            return Err(not_for_a_threat(Flag::Number(input)));
        }
    }
    if question.situation.action.is_some() {
        return Err(not_for_a_threat(Flag::Action));
    }
    let levels = question.axes.get(&Input::Level);
    if levels.is_some_and(|levels| levels.len() > 1) {
        return Err(InputError::Swept(Flag::Number(Input::Level)));
    }
    Ok(())
}

/// Lists the magic that `--against` names, and then the powers of any `--caster`.
fn find_named_magic<'a>(
    rulebook: &'a Rulebook,
    roster: &Roster,
    threat: &Threat,
    trace: &mut Trace,
) -> Result<Vec<OpposedMagic<'a>>, InputError> {
    let mut all_magic = Vec::new();
    for text in &threat.against {
        all_magic.push(rulebook.powers.parse_magic(text, trace)?);
    }
    if let Some(name) = &threat.caster {
        let caster = roster.find_by_name(name, Flag::Caster)?[0];
        let powers = caster.powers(rulebook, trace);
        if powers.is_empty() {
            let message = format!(
                "the roster gives {name} no power that {} lists. Add them, or name a power",
                rulebook.title
            );
            return Err(InputError::BadValue(Flag::Caster, message));
        }
        for (power, level) in powers {
            all_magic.push(OpposedMagic::of(power, level));
        }
    }
    Ok(all_magic)
}

/// Gives the question to ask when no power is named, or fails if it needs one.
fn question_without_power(
    rulebook: &Rulebook,
    roster: &Roster,
    question: &Question,
) -> Result<Question, InputError> {
    let mut characters = roster.characters.iter();
    let needs_a_power = !rulebook.powers.is_empty()
        || !characters.any(|character| character.is_playable_under(rulebook));
    let mut question = question.clone();
    match question.situation.kind {
        Kind::Unweave if question.has(Input::Spell) => return Err(InputError::UnnamedPower),
        Kind::Counter | Kind::Unweave if needs_a_power => {
            return Err(InputError::Missing(Flag::Against));
        }
        // In a game without unweaving, a standing effect is stripped.
        Kind::Unweave if rulebook.actions_for(Kind::Unweave).next().is_none() => {
            question.situation.kind = Kind::Strip;
        }
        Kind::Roll
        | Kind::Strip
        | Kind::Counter
        | Kind::Suppress
        | Kind::Unweave
        | Kind::Contest
        | Kind::Extended => {}
    }
    Ok(question)
}

/// With no strength given, a counter is asked as a bare roll, and an unweaving at several strengths.
fn with_default_strength(mut question: Question) -> Question {
    match question.situation.kind {
        Kind::Counter => question.situation.is_bare_roll = true,
        Kind::Unweave => question = question.input(Input::Spell, 1..=5),
        Kind::Roll | Kind::Strip | Kind::Suppress | Kind::Contest | Kind::Extended => {}
    }
    question
}

/// Refuses a rating that is too low for the level of the power that is used.
fn check_ratings_reach_level(question: &Question) -> Result<(), InputError> {
    if let Some(&[level]) = question.axes.get(&Input::Level).map(Vec::as_slice)
        && let Some(ratings) = question.axes.get(&Input::Rating)
        && let Some(&rating) = ratings.iter().min()
        && rating < level
    {
        return Err(InputError::RatingBelowLevel { rating, level });
    }
    Ok(())
}

/// House rules may have their own name for the modifier of countering on another's behalf. This
/// puts that name in place of a built-in game's.
fn rename_for_another_modifier(rulebook: &Rulebook, situation: &mut Situation, trace: &mut Trace) {
    let is_built_in_name = |id: &String| {
        Rulebook::games().any(|game| game.counter.for_another.peek().as_ref() == Some(id))
    };
    for modifier_use in &mut situation.modifiers {
        if rulebook.modifier(&modifier_use.id).is_none()
            && is_built_in_name(&modifier_use.id)
            && let Some(house_id) = rulebook.counter.for_another.read(trace)
            && let Some(modifier) = rulebook.modifier(house_id)
        {
            modifier_use.id = modifier.id.clone();
        }
    }
}
