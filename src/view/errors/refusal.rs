//! The rules that forbid a question, in words.

use crate::error::{Audience, Cause, ErrorKind};
use crate::question::{Input, Kind};
use crate::rulebook::{Prohibition, Refusal};
use crate::text::phrase::{capitalised, format_count, format_list};

pub const COUNTS_SUCCESSES: &str = "these rules, a difficulty is the number of successes needed";

/// It begins as it would in the middle of a sentence.
pub fn prohibition(rule: &Prohibition) -> String {
    match rule {
        Prohibition::Never {
            words: Some(words), ..
        } => words.clone(),
        Prohibition::Never { action, power, .. } => {
            format!("{action} can never be used against {power}")
        }
        Prohibition::NoUnweaving { action, power } => format!("{action} cannot unweave {power}"),
    }
}

/// Gives the words that follow "can". In the terminal `strip` is a command, but the page has no
/// such word.
fn describe_ability(kind: Kind, audience: Audience) -> &'static str {
    match (kind, audience) {
        (Kind::Strip, Audience::Page) => "remove a spell that is already in place",
        _ => kind.info().verb_phrase,
    }
}

fn describe_refusal(rule: &Refusal, audience: Audience) -> String {
    match rule {
        Refusal::OnlyDice { book, kind } => {
            let fix = audience.choose(
                "A house-rules file gets a game's actions from a line such as extends = \"modern-nights\"",
                "Choose a game's rules, or start yours from one",
            );
            format!(
                "{book} holds only dice, and no action that can {}. {fix}",
                describe_ability(*kind, audience)
            )
        }
        Refusal::NoCapableAction { book, kind } => {
            format!(
                "No action of {book} can {}",
                describe_ability(*kind, audience)
            )
        }
        Refusal::NoSuchAction { book, action } => format!("{book} has no action {action}"),
        Refusal::NoSuchModifier { book, modifier } => format!("{book} has no modifier {modifier}"),
        Refusal::ActionCannot {
            words: Some(words), ..
        } => words.clone(),
        Refusal::ActionCannot { action, kind, .. } => {
            format!("{action} cannot {}", describe_ability(*kind, audience))
        }
        Refusal::ModifierNotAllowed {
            modifier,
            actions,
            questions,
        } => {
            let mut scope = vec![format_list(actions, "and"), format_list(questions, "and")];
            scope.retain(|names| !names.is_empty());
            format!(
                "{modifier} applies only to {}",
                scope.join(", and only to ")
            )
        }
        Refusal::Prohibited(rule) => capitalised(&prohibition(rule)),
        Refusal::FixedTarget {
            modifier: Some(modifier),
        } => format!(
            "Under {COUNTS_SUCCESSES}, and {modifier} would move the number on which a die hits. \
             Ask for more or fewer successes or dice instead"
        ),
        Refusal::FixedTarget { modifier: None } if audience == Audience::Page => format!(
            "Under {COUNTS_SUCCESSES}, so spending cannot lower it. Spend nothing, or make a \
             house rule under Design"
        ),
        Refusal::FixedTarget { modifier: None } => format!(
            "Under {COUNTS_SUCCESSES}, and a spend would move the number on which a die hits. \
             For a spend that buys dice, set `spend.lowers-by` to 0 and `spend.adds-dice` to 1"
        ),
        Refusal::Overspend {
            action,
            max: most,
            resource,
            against,
        } => {
            let against = against.as_ref().map(|power| format!(" against {power}"));
            let limit = match (action.as_deref().unwrap_or("A roll"), most, resource) {
                (who, 0, _) => format!("{who} cannot spend to lower the difficulty"),
                (who, most, Some(resource)) => {
                    format!("{who} can spend at most {most} {resource} on a roll")
                }
                (who, &most, None) => {
                    format!(
                        "{who} can spend at most {}",
                        format_count(most, "point", "points")
                    )
                }
            };
            limit + &against.unwrap_or_default()
        }
        Refusal::Generation {
            generation,
            limit,
            points,
            resource,
        } => {
            format!(
                "Generation {generation} can spend only {limit} {resource} a turn, and this takes \
                 {points}"
            )
        }
        Refusal::ModifierTooOften {
            modifier,
            max: most,
        } => {
            format!(
                "{modifier} applies at most {}",
                format_count(*most, "time", "times")
            )
        }
        Refusal::HungerWithHelpers => {
            "Helpers cannot add to a roll with Hunger, whose criticals are one roller's own".into()
        }
        Refusal::NoHelpers {
            action,
            kind: Kind::Counter | Kind::Roll | Kind::Extended,
        } => {
            format!("{action} raises a caster's difficulty, and its successes add to nobody else's")
        }
        Refusal::NoHelpers { action, .. } if audience == Audience::Page => {
            format!("Nobody can help with {action}: each caster rolls alone")
        }
        Refusal::NoHelpers { action, kind } => {
            format!("Helpers cannot add to {action}: to {kind}, each caster rolls alone")
        }
        Refusal::Immune(item) => format!("A {item} item is immune: it cannot be suppressed"),
        Refusal::NoFallback { book } => format!("{book} has no Wits roll for a held action"),
        Refusal::NeedsCaster if audience == Audience::Page => {
            "This only works on a caster who has yet to roll. How many dice do they have?".into()
        }
        Refusal::NeedsCaster => format!(
            "This raises a caster's difficulty, so it needs a rolled caster: give {}",
            audience.name(Input::CasterPool)
        ),
        Refusal::TooFewPoints {
            resource,
            needs,
            holds,
        } => {
            format!("Needs {needs} {resource}, with {holds} in hand")
        }
        Refusal::Sacrifice {
            resource,
            needs,
            holds,
        } => {
            format!("A budget of {holds} {resource} does not cover the sacrifice of {needs}")
        }
        Refusal::NothingToFinish => "Under these rules points are spent after the roll, and only \
                                     to stop a spell or reach a total. This roll does neither, so \
                                     spend nothing on it"
            .into(),
        Refusal::LateSpendByHelper => "Under these rules points are spent once the whole team has \
                                       rolled, and only by its lead. Give the helper no spend"
            .into(),
        Refusal::WearsDownOnlyOne { action } => {
            let fix = audience.choose(
                "Give it another `strip.successes` of its own",
                "Give it another way to share its successes, under Design",
            );
            format!(
                "{action} wears effects down, but under these rules it may only remove one effect \
                 outright. {fix}"
            )
        }
        Refusal::ExclusiveModifiers([first, second]) => {
            format!("The modifiers {first} and {second} cannot go together. Leave one of them out")
        }
        Refusal::MustBeHeld { action } => {
            let fix = audience.choose("write do = \"hold\"", "choose a tactic that holds it");
            format!("{action} must be declared and held: {fix}")
        }
    }
}

impl Cause for Refusal {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Forbidden
    }

    fn describe(&self, audience: Audience) -> String {
        describe_refusal(self, audience)
    }
}
