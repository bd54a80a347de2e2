//! Says what the rules have against a step of play.

use indexmap::{IndexMap, IndexSet};

use crate::error::Result;
use crate::question::Kind;
use crate::scene::{AimedAction, Objection, RollAim, SceneContext, SheetOffers};
use crate::text::phrase::format_list;
use crate::view::eligibility::{describe_eligibility_mid_sentence, describe_remark};
use crate::view::options::{ReasonTopic, explain_no};

/// Gives a sentence that starts with the name of whom it is about.
pub fn describe_objection(who: &str, objection: &Objection) -> String {
    match objection {
        Objection::Ineligible(verdict) => {
            let reason = describe_eligibility_mid_sentence(verdict);
            format!("{who} can't: {}.", reason.trim_end_matches('.'))
        }
        Objection::NotTheirAction(action) => format!("{who}'s splat has no \"{action}\"."),
        Objection::HasActed => format!("{who} has acted this round."),
        Objection::IsHolding => format!("{who} is holding their action for a counter."),
        Objection::FreedForAnotherUse => {
            format!("{who}'s Wits roll freed their action for something else.")
        }
        Objection::NotHolding => format!("{who} must declare this and hold, and has not."),
        Objection::HasTriedToCounter => format!("{who} has had a try at this spell."),
        Objection::BotchEndedDispels => format!("{who} has botched, which ended these dispels."),
        Objection::HasFailedToUnweave => format!("{who} has already failed to unweave it."),
        Objection::OverRoundLimit {
            resource,
            spent: 0,
            limit,
        } => format!("{who} may spend {limit} {resource} in a round."),
        Objection::OverRoundLimit {
            resource,
            spent,
            limit,
        } => format!("{who} may spend {limit} {resource} in a round, and has spent {spent}."),
        Objection::ImpossibleResult => format!(
            "{who}'s dice cannot come to that. Enter what is left once any 1s have cancelled."
        ),
        Objection::HoldIsUnused => format!("{who} still holds a counter, and gets a Wits roll."),
    }
}

/// Gives the one warning that a step gets, with all that the rules have against it.
pub fn warn_of_objections(objections: &[(String, Objection)]) -> String {
    let mut sentences = Vec::new();
    for (who, objection) in objections {
        sentences.push(describe_objection(who, objection));
    }
    sentences.join(" ")
}

/// Says why each of some sheets gives no roll. Those of whom the same is said share a sentence.
pub fn explain_why_not(unable: Vec<(&str, SheetOffers)>) -> Vec<String> {
    let mut names_by_reason = IndexMap::<(ReasonTopic, String), Vec<&str>>::new();
    for (name, by_sheet) in unable {
        let reason = find_reason(by_sheet);
        names_by_reason.entry(reason).or_default().push(name);
    }
    let mut sentences = Vec::new();
    for ((topic, text), names) in names_by_reason {
        sentences.push(topic.sentence(&names, text.trim_end_matches('.')));
    }
    sentences
}

/// Says why nobody at all is listed for an aim, and what would change that. `actions` are those
/// that could serve it.
pub fn explain_no_roller(
    context: &SceneContext,
    aim: &RollAim,
    actions: &[AimedAction],
) -> Result<Option<String>> {
    let book = context.book;
    if actions.is_empty() {
        let can_unweave = book.actions_for(Kind::Unweave).next().is_some();
        if can_unweave && matches!(aim, RollAim::Remove { .. }) {
            return Ok(Some(
                "To unweave it, correct it and say which power it is.".into(),
            ));
        }
        return Ok(Some(format!("{} has no roll for this.", book.title)));
    }
    let interested = context.interested_in(aim)?;
    if interested.iter().any(|who| who.character.is_some()) {
        return Ok(None);
    }
    let splats: IndexSet<&String> = actions
        .iter()
        .flat_map(|aimed| aimed.action.access.splats.peek())
        .collect();
    let mut text = String::from("Nobody who would want to has a sheet.");
    if !splats.is_empty() {
        let splats = format_list(splats, "or");
        text += &format!(" For the odds, add a character who is {splats}.");
    }
    Ok(Some(text))
}

fn find_reason(by_sheet: SheetOffers) -> (ReasonTopic, String) {
    // A sheet may allow a roll against the bearer that would not touch this effect.
    for offer in &by_sheet.offers {
        if let Some(Objection::Ineligible(verdict)) = offer.objections.first() {
            let reason = describe_eligibility_mid_sentence(verdict);
            return (ReasonTopic::NotAllowed, reason);
        }
    }
    let verdicts = by_sheet.verdicts.into_iter();
    let choices: Vec<_> = verdicts.map(|(_, choice)| choice).collect();
    match choices.iter().find_map(|choice| choice.remark) {
        Some(remark) => (ReasonTopic::NoOdds, describe_remark(remark)),
        None => (ReasonTopic::NotAllowed, explain_no(&choices)),
    }
}
