//! Turning the rows of a list of threats into the questions that one rulebook asks of them.

use crate::error::{Result, bad_input};
use crate::mechanic::Strength;
use crate::mechanic::strip::Target;
use crate::mechanic::successes_to_stop;
use crate::question::{
    Effect, Input, InputError, Kind, ListedThreat, Question, ThreatList, ThreatStrength,
};
use crate::rulebook::{OpposedMagic, Rulebook, Trace};
use crate::study::options::ResolvedThreat;
use crate::text::numbers::{parse_rating, split_rating};

/// One threat of a list, as one rulebook understands it.
pub struct WeightedThreat<'a> {
    pub listed: ListedThreat,
    /// Its part of the list's whole weight, from 0 to 1.
    pub share: f64,
    /// The questions that could deal with it: a counter or, if it is standing, an unweaving or a
    /// strip, or both in a game that has both.
    pub forms: Vec<ResolvedThreat<'a>>,
}

impl<'a> WeightedThreat<'a> {
    /// Resolves a whole list, with `modifiers` on everyone's rolls. An error names the row.
    pub fn resolve_all(
        rulebook: &'a Rulebook,
        list: &ThreatList,
        modifiers: &[&str],
        trace: &mut Trace,
    ) -> Result<Vec<WeightedThreat<'a>>> {
        let Some(first) = list.threats.first() else {
            bad_input!(
                "{} has no list of threats of its own. Give one, or choose a game that has one.",
                rulebook.title
            );
        };
        let total_weight: f64 = list.threats.iter().map(|threat| threat.weight).sum();
        if total_weight == 0.0 {
            return Err(first.error("every weight is 0. Give some threat a weight above 0."));
        }
        let mut threats = Vec::with_capacity(list.threats.len());
        for listed in &list.threats {
            let forms = resolve_forms(rulebook, listed, modifiers, trace);
            threats.push(WeightedThreat {
                listed: listed.clone(),
                share: listed.weight / total_weight,
                forms: forms.map_err(|error| listed.error_of(error))?,
            });
        }
        Ok(threats)
    }
}

fn resolve_forms<'a>(
    rulebook: &'a Rulebook,
    listed: &ListedThreat,
    modifiers: &[&str],
    trace: &mut Trace,
) -> Result<Vec<ResolvedThreat<'a>>, InputError> {
    let mut magic: Option<OpposedMagic> = None;
    let mut base = Question::new(Kind::Counter);
    if rulebook.powers.is_empty() {
        base = with_level_in_name(base, &listed.power);
    } else {
        magic = Some(rulebook.powers.parse_magic(&listed.power, trace)?);
    }
    for modifier in modifiers {
        base = base.with(modifier);
    }
    let mut with_strength = base.clone();
    if let Some((input, value)) = listed.strength.as_input() {
        with_strength = with_strength.input(input, [value]);
    }

    let as_cast = ResolvedThreat::new(rulebook, &with_strength, magic.clone(), trace)?;
    if as_cast.question.given_strength_inputs().is_empty() {
        return Err(InputError::Missing(Input::Spell.into()));
    }
    if !listed.is_standing {
        return Ok(vec![as_cast]);
    }

    let can_strip = rulebook.actions_for(Kind::Strip).next().is_some();
    let can_unweave = rulebook.actions_for(Kind::Unweave).next().is_some();
    let mut questions = Vec::new();
    // With neither, the unweaving is still asked, so that each character is told why they cannot.
    if can_unweave || !can_strip {
        questions.push(unweaving(with_strength, listed));
    }
    if can_strip {
        questions.push(stripping(base, listed, &as_cast));
    }
    questions
        .iter()
        .map(|question| ResolvedThreat::new(rulebook, question, magic.clone(), trace))
        .collect()
}

/// In a game that lists no powers a threat may have any name, but a level after it still counts.
fn with_level_in_name(question: Question, name: &str) -> Question {
    let (_, rating) = split_rating(name);
    match rating.map(|rating| parse_rating(rating, &Input::Level.range())) {
        Some(Ok(level)) => question.input(Input::Level, [level]),
        _ => question,
    }
}

fn unweaving(mut question: Question, listed: &ListedThreat) -> Question {
    question.situation.kind = Kind::Unweave;
    match listed.imbued {
        Some(points) => question.input(Input::Imbued, [points]),
        None => question,
    }
}

/// Asks for one cast at a harmful effect on an ally. A power that is not rolled is as strong as the
/// successes that would have stopped it.
fn stripping(mut question: Question, listed: &ListedThreat, as_cast: &ResolvedThreat) -> Question {
    question.situation.kind = Kind::Strip;
    question = question.target(Target::Ally);
    let successes = match listed.strength {
        ThreatStrength::Dice(dice) => return question.input(Input::CasterPool, [dice]),
        ThreatStrength::Successes(successes) => successes,
        ThreatStrength::Dots(_) | ThreatStrength::Implied => {
            let level = as_cast.level();
            let rating = as_cast.question.cell(0)[Input::Rating].unwrap_or(level);
            if as_cast.question.situation.scales && rating == level {
                rating
            } else {
                successes_to_stop(level, rating)
            }
        }
    };
    question.effect(Effect {
        name: listed.power.clone(),
        strength: Strength::Cast(successes),
        harmful: true,
        mental: false,
    })
}
