//! The wording of each note that can stand under an answer.

use std::fmt::Display;

use crate::dice::MAX_POOL_FOR_COUNTED_ONES;
use crate::error::Audience;
use crate::mechanic::Resource;
use crate::rulebook::Note;
use crate::text::phrase::{format_count, format_list};

/// Puts a note in words, without the final full stop.
pub fn describe_note(note: &Note, audience: Audience) -> String {
    match note {
        // What was assumed, because the question did not say.
        Note::NoGeneration(resource) => {
            format!("No generation was given, so {resource} per turn is unlimited")
        }
        Note::Uncapped(action) => format!(
            "{action} rolls no more dice than Willpower. None was given, so the whole pool is \
             rolled"
        ),
        Note::NoLevel(power) => format!("No level was given for {power}, so it is taken as 1"),
        Note::OtherGame(name) => {
            format!("No game was named. For the other one, add --rules {name}")
        }
        Note::TakenAsHelpful(effects) => {
            let effects = format_list(effects, "and");
            match audience {
                Audience::Terminal => format!(
                    "Taken as helpful, so you would want to keep {effects}. Add :harmful if not"
                ),
                Audience::Page => format!("A buff on an ally should stay, so spare {effects}"),
            }
        }
        Note::OnlyHarmsAnEnemy => audience
            .choose(
                "Taken to be on an enemy, so you would want harmful effects to stay. \
                 Add --target ally if not",
                "A curse on an enemy should stay, so there is nothing here to remove",
            )
            .into(),
        Note::OneKindOfMagic(action) => format!(
            "{action} wears down one kind of magic, so every effect given is taken to be of that \
             kind"
        ),
        Note::RetriesOnlyForLead => "Retries are taken to be harder only for the lead".into(),
        Note::SpendAlreadyPaid => {
            "The spend is paid once, so it is taken to have been paid with the first roll".into()
        }

        // What was given, and does less than the user may expect.
        Note::Unused(flag) => format!("{} changes nothing here", audience.name(*flag)),
        Note::UnusedModifier(id) => format!("The modifier {id} changes nothing here"),
        Note::UnusedOverride(flag, key) => {
            format!("{} {key} changes nothing here", audience.name(*flag))
        }
        Note::ModifierLeftOut(id) => {
            format!("The modifier {id} is left out where it doesn't apply")
        }
        Note::NamedTooOften(id, max_uses) => {
            let times = format_count(*max_uses, "time", "times");
            format!("The modifier {id} is named more often than it can apply, so it counts {times}")
        }
        Note::SpendBuysNothing => {
            "Under these rules, the points spent don't change the roll".into()
        }
        Note::LateSpendLeftOut => "Points that are spent after the roll are not counted here. \
                                   Give the spell's successes to see what they buy"
            .into(),
        Note::HelperIsOneDie => {
            "Under these rules each helper is one extra die, whatever their own pool or spend"
                .into()
        }
        Note::EffectsStay { effects, removes } => {
            let effects = format_list(effects, "and");
            format!(
                "An action that removes {} leaves {effects}",
                removes.describe()
            )
        }

        // Paying.
        Note::WillpowerRunsOut => "The Willpower in hand doesn't pay for a point on every roll, \
                                   so rolls go without once it runs short"
            .into(),
        Note::CastShort {
            action,
            resource,
            change,
        } => format!(
            "With too little {resource}, {action} takes all that is left and has {change:+} \
             difficulty"
        ),
        Note::CanPayFor { who, casts, action } => {
            let casts = format_count(*casts, "cast", "casts");
            format!("{who} can pay for only {casts} of {action}")
        }
        Note::CastsPaidFor(casts) => {
            let casts = format_count(*casts, "cast", "casts");
            format!("Casting stops when the points run out, which can be after {casts}")
        }
        Note::SpendIsFree(action) => {
            let lack = audience.choose("no resource under `spends`", "nothing to spend");
            format!("{action} pays nothing for its spend, as the rules give it {lack}")
        }

        // Fights.
        Note::UnusedInFight { owner, key } => {
            let key = format_key(key, audience);
            format!("The {key} of {owner} changes nothing in this fight")
        }
        Note::NoWits(who) => {
            let key = format_key("wits", audience);
            format!("{who} has no {key}, so cannot turn a held action to anything else")
        }
        Note::NoPoints(who, resource) => {
            let key = format_resource_key(*resource, audience);
            format!("{who} has no {key}, so casts no spell that costs any")
        }
        Note::UnknownPoints(who, resource) => {
            let key = format_resource_key(*resource, audience);
            format!(
                "The {key} of {who} is not given, so is taken to pay what a counter or dispel \
                 must cost, and nothing optional"
            )
        }

        // The limits of the working, and notes that bring their own words.
        Note::OnesUncounted => format!(
            "Under these dice, botches are listed by their 1s only for up to \
             {MAX_POOL_FOR_COUNTED_ONES} dice"
        ),
        Note::Narrowed(input) => {
            format!("The search tried only the {} given", audience.name(*input))
        }
        Note::OtherMetrics => {
            "--metric NAME shows another figure, and --format csv shows them all".into()
        }
        Note::Varied(value, rule) => format!("With {value}: {rule}"),
        Note::Text(text) => text.trim_end_matches('.').into(),
    }
}

/// A file names a resource by its word, and a form by its label.
fn format_resource_key(resource: Resource, audience: Audience) -> String {
    match audience {
        Audience::Terminal => format_key(resource.word(), audience),
        Audience::Page => resource.to_string(),
    }
}

/// Puts a file's key in backticks, unless the reader has seen only a form.
fn format_key(key: impl Display, audience: Audience) -> String {
    match audience {
        Audience::Terminal => format!("`{key}`"),
        Audience::Page => key.to_string(),
    }
}
