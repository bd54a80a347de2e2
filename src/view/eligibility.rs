//! Says whether a character may use an action, when, and why. `options` and the cards share this.

use super::errors::prohibition;
use super::grid::format_rough_chance;
use crate::error::Audience;
use crate::party::{Allowed, EligibilityReason, EligibilityVerdict, MissingRequirement};
use crate::rulebook::{CounterTiming, Refusal, Trace};
use crate::study::options::{ActionChoice, ChoiceRemark};
use crate::text::phrase::{capitalised, format_list};

/// Says all that there is to say of a choice but its odds, in sentences on one line.
pub fn describe_choice(choice: &ActionChoice) -> String {
    let mut phrases = vec![describe_eligibility(&choice.verdict)];
    // A counter that takes no action has nothing to abort.
    if let Some(timing) = choice.timing
        && !(choice.verdict.is_free && timing == CounterTiming::Unannounced)
    {
        phrases.push(describe_timing(timing).into());
    }
    if let Some(awareness) = describe_awareness(choice) {
        phrases.push(awareness);
    }
    if !choice.unknown_resources.is_empty() {
        let resources = format_list(&choice.unknown_resources, "or");
        phrases.push(format!("the roster doesn't give their {resources}"));
    }
    if let Some(remark) = choice.remark {
        phrases.push(describe_remark(remark));
    }
    let sentences: Vec<String> = phrases
        .iter()
        .map(|phrase| capitalised(phrase) + ".")
        .collect();
    sentences.join(" ")
}

/// Gives the reason for a verdict, with any limits on an action that is allowed.
pub fn describe_eligibility(verdict: &EligibilityVerdict) -> String {
    capitalised(&describe_eligibility_mid_sentence(verdict))
}

/// Does as [`describe_eligibility`], without making the first letter a capital.
pub fn describe_eligibility_mid_sentence(verdict: &EligibilityVerdict) -> String {
    let mut parts = vec![describe_reason(&verdict.reason)];
    if verdict.allowed() != Allowed::No {
        if verdict.has_half_dice {
            parts.push("half dice".into());
        }
        if verdict.is_free {
            parts.push("takes no action".into());
        }
        if let Some(guarding) = describe_guarding(verdict) {
            parts.push(guarding);
        }
    }
    parts.join("; ")
}

fn describe_reason(reason: &EligibilityReason) -> String {
    match reason {
        EligibilityReason::MeetsRequirements(traits) if traits.is_empty() => {
            "needs nothing more".into()
        }
        EligibilityReason::MeetsRequirements(traits) => {
            format!("has {}", format_list(traits, "and"))
        }
        EligibilityReason::Caveat(text) => text.clone(),
        EligibilityReason::PowerNotCovered(power) => {
            format!("the rules don't cover this against {power}")
        }
        EligibilityReason::RequirementsNotListed(power, level) => {
            format!("the rules list nothing that counters {power} {level}")
        }
        EligibilityReason::NothingToHinder => {
            "it raises the difficulty of a roll, and this power is not rolled".into()
        }
        EligibilityReason::NoRulesFor { book, splat } => {
            format!("there are no rules for {splat} characters in {book}")
        }
        EligibilityReason::NotLearnt(traits) => format!("needs {}", format_list(traits, "and")),
        EligibilityReason::Lacks(requirements) => {
            let requirements = requirements.iter().map(describe_requirement);
            format!("needs {}", format_list(requirements, "and"))
        }
        EligibilityReason::Prohibited(rule) => prohibition(rule),
        EligibilityReason::RemovesOnly(removes) => format!("removes {}", removes.describe()),
        EligibilityReason::NoDice(traits) => format!("has no dice from {}", traits.join(" + ")),
        EligibilityReason::NoWillpower => "needs at least 1 in Willpower".into(),
        EligibilityReason::Refused(error) => match error.cause() {
            Some(Refusal::TooFewPoints {
                resource,
                needs,
                holds,
            }) => {
                format!("needs {needs} {resource}, with {holds} in hand")
            }
            _ => error.message(Audience::Terminal),
        },
    }
}

fn describe_requirement(requirement: &MissingRequirement) -> String {
    match requirement {
        MissingRequirement::Trait(rating) => rating.to_string(),
        MissingRequirement::DotInAny(names) => format!("a dot in {}", format_list(names, "or")),
        MissingRequirement::Purchase(purchase, numina) => {
            let mut alternatives = Vec::new();
            if let Some((name, xp)) = purchase {
                alternatives.push(format!("{name}, {xp} xp"));
            }
            alternatives.extend(numina.iter().cloned());
            alternatives.join(", or ")
        }
    }
}

/// Says whom the character can guard with a counter, where the rules limit that.
pub fn describe_guarding(verdict: &EligibilityVerdict) -> Option<String> {
    let whom = verdict.can_guard.as_ref()?;
    Some(format!("can guard {whom}"))
}

pub fn describe_timing(timing: CounterTiming) -> &'static str {
    match timing {
        CounterTiming::BeforeTheCaster => "cast before the attacker acts",
        CounterTiming::Unannounced => "can abort into it",
        CounterTiming::DeclaredEarly => "must be declared, and can catch an earlier spell",
        CounterTiming::Held => "must be declared and held",
    }
}

/// Says when the spell must be noticed first, with the chance of that if it is known.
fn describe_awareness(choice: &ActionChoice) -> Option<String> {
    let (condition, notice_chance) = choice.awareness?;
    let mut text = format!("needs Awareness {condition}");
    if let Some(chance) = notice_chance {
        text += &format!(" (notices {})", format_rough_chance(chance));
    }
    Some(text)
}

/// Says why a choice that is allowed has no odds.
pub fn describe_remark(remark: ChoiceRemark) -> String {
    match remark {
        ChoiceRemark::NeedsCaster => "each success raises the difficulty of a rolled power; \
                                      give the caster's pool for its odds"
            .into(),
        ChoiceRemark::NotRolled => {
            "this power is not rolled, so what raising its difficulty does is the GM's call".into()
        }
        ChoiceRemark::FillIn(column) => format!("fill in {column} on the roster for the odds"),
        ChoiceRemark::FillInPool(action) => {
            let traits = action.access.casting_pool(&mut Trace::disabled());
            format!(
                "fill in pool on the roster for the odds, or else {}",
                traits.join(" + ")
            )
        }
    }
}
