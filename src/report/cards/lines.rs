//! The words on a card about one action, which say what its tables cannot show.

use indexmap::IndexMap;

use super::power_groups::{POWER_LEVELS, PowerGroup};
use super::use_variants::UseVariant;
use crate::party::{Allowed, CharacterSheet, EligibilityReason};
use crate::question::Kind;
use crate::report::reminders::magic::{describe_awareness_roll, explain_timing};
use crate::report::sheet::{Reminder, join_sentences, verb_for};
use crate::rulebook::keys::{StripReach, describe_sharing};
use crate::rulebook::{Action, ActionRules, QuestionRules, Rulebook, Trace};
use crate::study::options::{ActionChoice, ChoiceRemark};
use crate::text::phrase::{capitalised, format_count, format_list};
use crate::view::eligibility::describe_eligibility_mid_sentence;
use crate::view::grid::format_rough_chance;

/// Says what a use does, or when. Gives `None` for a use whose table says it all.
pub fn describe_use(
    book: &Rulebook,
    choice: &ActionChoice,
    rules: &ActionRules,
    trace: &mut Trace,
) -> Option<String> {
    match &rules.question_rules {
        QuestionRules::Strip(strip) => {
            let effects = strip.removes.read(trace).describe();
            let mut text = format!("removes {effects}");
            if *strip.reaches.read(trace) == StripReach::Place {
                text += ", from everyone in the same place";
            }
            let rule = book.strip.rule(strip, trace);
            if rule.shares_successes() {
                text += &format!(". It {}", describe_sharing(rule.sharing));
            }
            if rule.wears_down {
                text += ". Successes that fall short still weaken an effect";
            }
            Some(text)
        }
        QuestionRules::Counter(_) => Some(explain_timing(choice.timing?).into()),
        QuestionRules::Suppress(suppress) => {
            let rate = suppress.rate(trace);
            let turns = format_count(rate.turns, "turn", "turns");
            Some(match rate.per_successes {
                1 => format!("shuts an item down for {turns} a success"),
                count => {
                    format!("shuts an item down for {turns} per {count} successes, rounded up")
                }
            })
        }
        QuestionRules::Unweave | QuestionRules::Roll => None,
    }
}

/// Names one variant of a use: "counter blood magic for someone else".
pub fn name_variant(book: &Rulebook, kind: Kind, variant: &UseVariant) -> String {
    verb_for(book, kind) + &variant.circumstances()
}

/// Says that the spell must be noticed first, and how likely that is.
pub fn awareness_line(
    book: &Rulebook,
    choice: &ActionChoice,
    trace: &mut Trace,
) -> Option<Reminder> {
    let (condition, notice_chance) = choice.awareness?;
    let roll = describe_awareness_roll(book, trace);
    let mut rules = vec![format!(
        "to {}, you first need {roll} {condition}",
        verb_for(book, Kind::Counter)
    )];
    if let Some(chance) = notice_chance {
        rules.push(format!("your chance is {}", format_rough_chance(chance)));
    }
    rules.push("the tables are for a spell that you have noticed".into());
    Some(Reminder::new("Noticing the spell", join_sentences(rules)))
}

/// Says how an action can be cast for less than its cost, if it can.
pub fn short_cast_line(
    action: &Action,
    rules: &ActionRules,
    trace: &mut Trace,
) -> Option<Reminder> {
    if !action.can_be_cast_short(rules, trace) {
        return None;
    }
    let change = action.when_short.read(trace).unwrap_or(0);
    let rule = format!("With some but too few, pay them all and cast at {change:+} difficulty.");
    Some(Reminder::new("Short of points", rule))
}

/// Says which number the sheet lacks, if a choice has no odds for that reason.
pub fn missing_number_line(choice: &ActionChoice) -> Option<Reminder> {
    let missing = match choice.remark? {
        ChoiceRemark::FillIn(name) => capitalised(name),
        ChoiceRemark::FillInPool(action) => {
            let traits = action.access.casting_pool(&mut Trace::disabled());
            format!("dice pool, or {}", traits.join(" + "))
        }
        ChoiceRemark::NeedsCaster | ChoiceRemark::NotRolled => return None,
    };
    let rule = format!("Put your {missing} on your sheet, and print this card again.");
    Some(Reminder::new("No odds yet", rule))
}

/// The groups of powers that an action works against, each with the uses that it holds for.
pub type PowersWithUses = IndexMap<(Allowed, String), Vec<Kind>>;

/// Makes a line of the powers that an action works against, and one of those left to the GM.
pub fn power_lines(book: &Rulebook, powers: &PowersWithUses, use_count: usize) -> Vec<Reminder> {
    let mut lines: Vec<Reminder> = Vec::new();
    for wanted in [Allowed::Yes, Allowed::GmCall] {
        for ((allowed, names), kinds) in powers {
            if *allowed != wanted {
                continue;
            }
            let mut name = match wanted {
                Allowed::Yes => "Works against".to_owned(),
                _ => "GM's call".to_owned(),
            };
            if kinds.len() < use_count {
                let verbs = kinds.iter().map(|&kind| verb_for(book, kind));
                let verbs = format_list(verbs, "or");
                name = match wanted {
                    Allowed::Yes => format!("Only to {verbs}"),
                    _ => format!("{name}, only to {verbs}"),
                };
            }
            let sentence = join_sentences([names]);
            match lines.iter_mut().find(|line| line.name == name) {
                Some(line) => line.rule += &format!(" {sentence}"),
                None => lines.push(Reminder::new(name, sentence)),
            }
        }
    }
    lines
}

/// Whether the rules leave every one of some groups to the GM.
pub fn are_all_gm_calls(groups: &[PowerGroup]) -> bool {
    let mut verdicts = groups.iter().map(|group| group.verdict.allowed);
    verdicts.all(|allowed| allowed == Allowed::GmCall)
}

/// Says what a character lacks for an action that is open to their splat.
pub fn describe_lack(sheet: &CharacterSheet, action: &Action, kind: Kind) -> Option<String> {
    let trace = &mut Trace::disabled();
    let mut lack_against = |power| {
        let verdict = sheet.check_eligibility(action, kind, power, &[], trace);
        let is_lack = matches!(
            verdict.reason,
            EligibilityReason::Lacks(_) | EligibilityReason::NotLearnt(_)
        );
        is_lack.then(|| describe_eligibility_mid_sentence(&verdict))
    };
    if let Some(lack) = lack_against(None) {
        return Some(join_sentences([lack]));
    }

    let mut powers_by_lack = IndexMap::<String, Vec<&str>>::new();
    for power in sheet.book.powers.all() {
        if let Some(lack) = lack_against(Some((power, *POWER_LEVELS.start()))) {
            powers_by_lack.entry(lack).or_default().push(&power.name);
        }
    }
    let (lack, powers) = powers_by_lack.first()?;
    if powers_by_lack.len() == 1 {
        return Some(join_sentences([lack]));
    }
    let power = powers[0];
    Some(format!(
        "What it takes depends on the power. Against {power}, it {lack}."
    ))
}
