//! Says why each character can or cannot meet a threat: in a few lines, or in a full table.

use indexmap::IndexMap;

use super::figures::{noticing_suffix, rounded_table_cell};
use crate::party::{Allowed, EligibilityReason};
use crate::render::{Table, TableCell};
use crate::rulebook::{CounterTiming, Prohibition, Refusal};
use crate::study::options::{ActionChoice, CharacterChoices, PartyOptions, ResolvedThreat};
use crate::text::keyword_enum::Word;
use crate::text::phrase::format_list;
use crate::view::eligibility::{
    describe_choice, describe_eligibility_mid_sentence, describe_guarding, describe_remark,
};
use crate::view::grid::format_rough_chance;
use crate::view::phrases::describe_payment;

/// What a brief line about a character is about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum ReasonTopic {
    Timing,
    /// Whom the character can guard.
    Reach,
    UnknownPoints,
    NoOdds,
    GmCall,
    NotAllowed,
}

impl ReasonTopic {
    /// Puts the names of some characters and what is said of them all in a sentence.
    pub fn sentence(self, names: &[&str], text: &str) -> String {
        let has_singular_verb = text.starts_with("needs ") || text.starts_with("has ");
        let text = if names.len() > 1 && has_singular_verb {
            format!("each {text}")
        } else {
            text.to_owned()
        };
        let names = format_list(names, "and");
        match self {
            ReasonTopic::Timing | ReasonTopic::Reach => format!("{names} {text}."),
            ReasonTopic::UnknownPoints => format!("For {names}, the roster gives no {text}."),
            ReasonTopic::NoOdds => format!("No odds for {names}: {text}."),
            ReasonTopic::GmCall => format!("GM's call for {names}: {text}."),
            ReasonTopic::NotAllowed => format!("{names} can't: {text}."),
        }
    }

    /// Lines are sorted by this. Those that tie keep the order of the party.
    fn sort_order(self) -> u8 {
        match self {
            ReasonTopic::Timing | ReasonTopic::Reach => 0,
            ReasonTopic::UnknownPoints | ReasonTopic::NoOdds => 1,
            ReasonTopic::GmCall => 2,
            ReasonTopic::NotAllowed => 3,
        }
    }
}

/// Lists what must be known beside the odds, and the reason for each no.
///
/// Characters of whom the same is said share a line.
pub fn brief_reasons(
    options: &PartyOptions,
    threat: &ResolvedThreat,
    party: &[CharacterChoices],
) -> Vec<String> {
    let mut names_by_reason = IndexMap::<(ReasonTopic, String), Vec<&str>>::new();
    for member in party.iter().filter(|member| !member.is_team()) {
        for reason in character_reasons(options, threat, &member.choices) {
            names_by_reason
                .entry(reason)
                .or_default()
                .push(&member.character.name);
        }
    }
    names_by_reason.sort_by_key(|(topic, _), _| topic.sort_order());

    let mut lines = Vec::new();
    if let Some(noticing) = describe_who_must_notice(party) {
        lines.push(noticing);
    }
    for ((topic, text), names) in names_by_reason {
        lines.push(topic.sentence(&names, &text));
    }
    lines
}

/// Gives a character's best choice, unless even that is not allowed.
fn best_usable_choice<'c, 'a>(choices: &'c [ActionChoice<'a>]) -> Option<&'c ActionChoice<'a>> {
    choices
        .first()
        .filter(|best| best.verdict.allowed() != Allowed::No)
}

fn character_reasons(
    options: &PartyOptions,
    threat: &ResolvedThreat,
    choices: &[ActionChoice],
) -> Vec<(ReasonTopic, String)> {
    let Some(best) = best_usable_choice(choices) else {
        return vec![(ReasonTopic::NotAllowed, explain_no(choices))];
    };
    let mut reasons = Vec::new();
    if best.verdict.allowed() == Allowed::GmCall {
        let text = match best.verdict.reason {
            EligibilityReason::NoRulesFor { .. } => "these rules don't cover their splat".into(),
            _ => describe_eligibility_mid_sentence(&best.verdict),
        };
        reasons.push((ReasonTopic::GmCall, text));
    }
    if let Some(text) = describe_when_to_counter(best, choices) {
        reasons.push((ReasonTopic::Timing, text));
    }
    if let Some(text) = describe_guarding(&best.verdict) {
        reasons.push((ReasonTopic::Reach, text));
    }
    if let Some(text) = describe_unknown_resources(options, threat, best) {
        reasons.push((ReasonTopic::UnknownPoints, text));
    }
    if let Some(remark) = best.remark {
        reasons.push((ReasonTopic::NoOdds, describe_remark(remark)));
    }
    reasons
}

/// Lists who must notice the spell first, with their chances, grouped by when that applies.
fn describe_who_must_notice(party: &[CharacterChoices]) -> Option<String> {
    let mut names_by_condition = IndexMap::<&str, Vec<String>>::new();
    for member in party {
        if let Some(best) = best_usable_choice(&member.choices)
            && let Some((condition, notice_chance)) = best.awareness
        {
            let mut name = member.character.name.clone();
            if let Some(chance) = notice_chance {
                name += &format!(" {}", format_rough_chance(chance));
            }
            names_by_condition.entry(condition).or_default().push(name);
        }
    }
    if names_by_condition.is_empty() {
        return None;
    }
    let groups: Vec<String> = names_by_condition
        .into_iter()
        .map(|(condition, names)| format!("{} ({condition})", names.join(", ")))
        .collect();
    Some(format!("Must notice it first: {}.", groups.join("; ")))
}

/// How far a choice that is not allowed is from being allowed, nearest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum DistanceFromAllowed {
    /// The character has the action, and is held back by this occasion or by an empty pool.
    CannotRollNow,
    /// The action does not work on this power or effect.
    WrongTarget,
    /// This many requirements are missing, where any number above 2 counts as 2.
    LacksRequirements(usize),
    OtherReason,
    /// The action cannot answer this kind of question at all.
    WrongQuestion,
}

impl DistanceFromAllowed {
    fn of(reason: &EligibilityReason) -> DistanceFromAllowed {
        match reason {
            EligibilityReason::Refused(error) => match error.cause() {
                Some(Refusal::ActionCannot { .. }) => DistanceFromAllowed::WrongQuestion,
                _ => DistanceFromAllowed::CannotRollNow,
            },
            EligibilityReason::NoDice(_) | EligibilityReason::NoWillpower => {
                DistanceFromAllowed::CannotRollNow
            }
            EligibilityReason::RemovesOnly(_)
            | EligibilityReason::Prohibited(Prohibition::NoUnweaving { .. }) => {
                DistanceFromAllowed::WrongTarget
            }
            EligibilityReason::Lacks(requirements) => {
                DistanceFromAllowed::LacksRequirements(requirements.len().min(2))
            }
            _ => DistanceFromAllowed::OtherReason,
        }
    }
}

/// Gives the reason against whichever of a character's choices is nearest to being allowed.
pub fn explain_no(choices: &[ActionChoice]) -> String {
    let verdicts = choices.iter().map(|choice| &choice.verdict);
    let Some(nearest) = verdicts.min_by_key(|verdict| DistanceFromAllowed::of(&verdict.reason))
    else {
        return "has no action for this".into();
    };
    match nearest.reason {
        EligibilityReason::NotLearnt(_) => "has learnt nothing that would do it".into(),
        _ => describe_eligibility_mid_sentence(nearest),
    }
}

fn action_label<'a>(choice: &ActionChoice<'a>) -> &'a str {
    choice.action.map_or("", |action| &action.label)
}

/// Says when a character must act. It gives `None` where all their counters can be unannounced.
fn describe_when_to_counter(best: &ActionChoice, choices: &[ActionChoice]) -> Option<String> {
    // `Allowed` is ordered from yes to no, so these are as surely allowed as the best one.
    let usable = choices
        .iter()
        .filter(|choice| choice.verdict.allowed() <= best.verdict.allowed());
    let unannounced = usable
        .clone()
        .filter(|choice| choice.timing == Some(CounterTiming::Unannounced));
    let declared = usable.filter(|choice| choice.must_be_declared());
    let unannounced = format_list(unannounced.map(action_label), "or");
    let declared = format_list(declared.map(action_label), "or");
    if !unannounced.is_empty() && !declared.is_empty() {
        return Some(format!(
            "can counter unannounced with {unannounced}, but with {declared} only by declaring \
             it first"
        ));
    }
    let duty = match best.timing? {
        CounterTiming::Unannounced => return None,
        CounterTiming::BeforeTheCaster => "must cast it before the attacker acts",
        CounterTiming::DeclaredEarly => "must declare it, and can catch a spell cast earlier",
        CounterTiming::Held => "must declare it, and hold their action",
    };
    Some(duty.into())
}

/// Names the points that the roster doesn't give, and says what spending them would do.
fn describe_unknown_resources(
    options: &PartyOptions,
    threat: &ResolvedThreat,
    choice: &ActionChoice,
) -> Option<String> {
    let unknown = &choice.unknown_resources;
    if unknown.is_empty() {
        return None;
    }
    let first_cell = &options.cells[*choice.cells.first()?];
    let cost = first_cell.terms?.min_points_needed();

    let mut text = format_list(unknown, "or");
    if unknown.iter().any(|&resource| cost.points(resource) > 0) {
        text += ", so assume there is enough";
    } else {
        text += ", so none is spent";
    }
    if let Some(with_points) = options.best_with_unknown_points(threat, choice) {
        let (_, cell) = with_points.best;
        let chance = rounded_table_cell(cell, &with_points.metric).text_for_sentence();
        text += &format!(". It would be {chance} {}", describe_payment(cell));
        text += &noticing_suffix(options, cell);
    }
    Some(text)
}

/// Builds the table of `--explain`, with the reason for every action of every character.
pub fn reasons_table(party: &[CharacterChoices]) -> Table {
    let mut table = Table::new("Why", &["Character", "Can?"], &["Reason"]);
    for member in party.iter().filter(|member| !member.is_team()) {
        let groups = group_actions_by_reason(&member.choices);
        for (index, ((allowed, reason), actions)) in groups.iter().enumerate() {
            let name = if index == 0 {
                member.character.name.clone()
            } else {
                String::new()
            };
            let names_actions = groups.len() > 1 && *actions != [""];
            let text = if names_actions {
                format!("{}: {reason}", actions.join(", "))
            } else {
                reason.clone()
            };
            let labels = vec![name, describe_allowed(*allowed).into()];
            table.rows.push((labels, vec![TableCell::Prose(text)]));
        }
    }
    table
}

/// Maps each verdict and its reason to the labels of the actions that get it. A reason that is
/// about no single action has one empty label.
fn group_actions_by_reason<'a>(
    choices: &[ActionChoice<'a>],
) -> IndexMap<(Allowed, String), Vec<&'a str>> {
    let mut groups = IndexMap::<_, Vec<&str>>::new();
    let mut unlearnt = Vec::new();
    for choice in choices {
        if is_simply_unlearnt(choice) {
            unlearnt.push(action_label(choice));
        } else {
            let key = (choice.verdict.allowed(), describe_choice(choice));
            groups.entry(key).or_default().push(action_label(choice));
        }
    }
    // Spells that someone simply hasn't learnt would bury the answer, so they share a row.
    if !unlearnt.is_empty() {
        let reason = format!("Has not learnt {}.", format_list(unlearnt, "or"));
        groups.insert((Allowed::No, reason), vec![""]);
    }
    groups
}

/// Tells whether all that the character lacks is the action's own spell.
fn is_simply_unlearnt(choice: &ActionChoice) -> bool {
    let EligibilityReason::NotLearnt(missing) = &choice.verdict.reason else {
        return false;
    };
    missing.len() == 1 && missing[0].to_string() == action_label(choice)
}

/// Gives "yes", "no" or "GM's call".
pub fn describe_allowed(allowed: Allowed) -> &'static str {
    if allowed == Allowed::GmCall {
        "GM's call"
    } else {
        allowed.word()
    }
}
