//! Tests of what must hold of the advice for any sheet, and of `options` beside a plain question.

use proptest::prelude::*;
use proptest::sample::select;

use super::choice::ActionChoice;
use super::party_options::PartyOptions;
use crate::engine::tests::seeded_config;
use crate::engine::{Engine, Progress, Runner, Settings};
use crate::mechanic::Resource;
use crate::party::{Allowed, Character, EligibilityReason, Roster};
use crate::question::{Input, Question, Threat};
use crate::rulebook::{Refusal, Rulebook, WILLPOWER_POINT};
use crate::study::Cell;

const HEADINGS: &str =
    "name,splat,wits,occult,arete,pool,willpower,mana,vitae,quintessence,traits\n";

/// Each splat, with traits that open every one of its actions against every power asked about.
const MASTERS: [(&str, &str); 5] = [
    (
        "Sorcerer",
        "Counterspell Mental Disciplines; Counterspell Metaphysical Disciplines; \
         Counterspell Pattern Magic",
    ),
    ("Vampire", "Thaumaturgy 5; Thaumaturgical Counterspelling 5"),
    ("Mage", "Prime 3; Forces 3; Mind 3; Matter 3; Life 3"),
    ("Arcane", "Dispel Magic; Greater Dispel Magic; Remove Curse"),
    ("Divine", "Purification 5; Protection 5"),
];

const POWERS: &[&str] = &[
    "Dominate 3",
    "Thaumaturgy 2",
    "Necromancy 4",
    "Forces 3",
    "Hellfire 1",
    "Presence 2, Forces 1",
    "Thaumaturgy 1, Life 2",
];

const HOUSE_RULES: &[&str] = &[
    "spend.max=3",
    "spend.max=5",
    "unweave.spend-per=attempt",
    "action.mage.counter.max-spend=2",
    "action.sorcerer.against.anything.cost.willpower=1",
    "action.sorcerer.against.anything.max-spend=1",
    "action.vampire.against.magic.unweave=false",
    "action.vampire.against.disciplines.never=false",
    "action.mage.against.spheres.never='mages cannot'",
    "action.vampire-countermagic.against.blood-magic.max-spend=2",
];

fn exact_runner() -> Runner {
    let settings = Settings::default().engine(Engine::Exact).threads(1);
    Runner::new(settings, Progress::default()).unwrap()
}

fn game(name: &str) -> &'static Rulebook {
    Rulebook::find_built_in(name).unwrap()
}

/// Makes a character of each splat, with the given Willpower, mana, vitae and quintessence.
fn roster(points: &[[&str; 4]]) -> Roster {
    let mut text = HEADINGS.to_owned();
    for ((splat, traits), points) in MASTERS.iter().zip(points) {
        text += &format!("{splat},{splat},3,3,3,6,{},{traits}\n", points.join(","));
    }
    Roster::read_text("party", &text, &[]).unwrap()
}

const STRENGTHS: &[&str] = &[
    "",
    "--spell 2",
    "--caster-pool 5",
    "--spell 4 --standing --imbued 1",
];

const SCARTERRA_THREATS: &[&str] = &[
    "--spell 2",
    "--item wand",
    "--effect Hex:3:harmful --target ally --casts 3",
];

/// A kind of question, and the flags that give the spell's strength.
const QUESTIONS: &[(&str, &str)] = &[
    ("counter", "--spell 2"),
    ("counter", "--caster-pool 5"),
    ("unweave", "--spell 4"),
];

/// Gives a rulebook, and the flags of a threat under it.
fn any_threat() -> impl Strategy<Value = (Rulebook, String)> {
    let parts = (select(HOUSE_RULES), select(POWERS), select(STRENGTHS));
    let modern_nights = parts.prop_map(|(rule, power, strength)| {
        let rulebook = game("modern-nights").with_overrides(&[rule]).unwrap();
        (rulebook, format!("--against '{power}' {strength}"))
    });
    let scarterra =
        select(SCARTERRA_THREATS).prop_map(|flags| (game("scarterra").clone(), flags.to_owned()));
    prop_oneof![3 => modern_nights, 1 => scarterra]
}

/// Gives the points of each character for [`roster`]. Some are left blank.
fn any_points() -> impl Strategy<Value = [[&'static str; 4]; 5]> {
    let amount = select(&["", "", "0", "1", "2", "7"][..]);
    proptest::array::uniform5(proptest::array::uniform4(amount))
}

fn check_sheet_pays_for(character: &Character, cell: &Cell, rulebook: &Rulebook) {
    let needed = cell.terms.unwrap().min_points_needed();
    let situation = &cell.context.situation;
    let action = rulebook.action(situation.action.as_ref().unwrap()).unwrap();
    let case = format!("{} with {} pays {needed}", character.name, action.label);
    for resource in rulebook.resources.iter() {
        if let Some(held) = character.number(resource.word()) {
            assert!(needed.points(resource) <= held.into(), "{case}");
        } else if *action.spends.peek() == Some(resource) {
            assert_eq!(cell.inputs[Input::Spend], Some(0), "{case}");
        } else if resource == Resource::Willpower {
            let mut modifiers = situation.modifiers.iter();
            assert!(
                modifiers.all(|modifier| modifier.id != WILLPOWER_POINT),
                "{case}"
            );
        }
    }
}

/// Checks a choice at each spend against the plain question, which lacks only the character's flags.
fn check_agrees_with_question(
    options: &PartyOptions,
    choice: &ActionChoice,
    question: &str,
    runner: &Runner,
) {
    let cells: Vec<&Cell> = choice
        .cells
        .iter()
        .map(|&index| &options.cells[index])
        .collect();
    // Anti-magick is shown as a bare roll where there is no caster for it to hinder.
    if cells.iter().any(|cell| cell.context.situation.is_bare_roll) {
        return;
    }
    let action = &choice.action.unwrap().id;
    let pool = cells
        .first()
        .and_then(|cell| cell.inputs[Input::Pool])
        .unwrap_or(6);
    let is_choice_prohibited = matches!(choice.verdict.reason, EligibilityReason::Prohibited(_));
    for spend in 0..=6 {
        let line =
            format!("{question} --action {action} --pool {pool} --willpower 9 --spend {spend}");
        let answer = Question::from_line(&line)
            .unwrap()
            .answer_with(options.rulebook, runner);
        let is_question_prohibited = answer
            .as_ref()
            .is_err_and(|error| matches!(error.cause(), Some(Refusal::Prohibited(_))));
        assert_eq!(is_question_prohibited, is_choice_prohibited, "{line}");

        let advised = cells
            .iter()
            .find(|cell| cell.inputs[Input::Spend] == Some(spend));
        assert_eq!(answer.is_ok(), advised.is_some(), "{line}");
        if let (Ok(answer), Some(advised)) = (answer, advised) {
            assert_ne!(choice.verdict.allowed(), Allowed::No);
            assert_eq!(answer.cells[0].cost(), advised.cost(), "{line}");
            assert_eq!(answer.cells[0].figures(), advised.figures(), "{line}");
        }
    }
}

proptest! {
    #![proptest_config(seeded_config(150))]

    #[test]
    fn advice_never_spends_what_the_sheet_does_not_show(
        (rulebook, flags) in any_threat(),
        modifier in select(&["", "", "--with willpower-point"][..]),
        points in any_points(),
    ) {
        let roster = roster(&points);
        let runner = exact_runner();
        let threat = Threat::from_line(&format!("options {flags} {modifier}")).unwrap();
        let options = PartyOptions::against(&rulebook, &roster, &threat, &runner, false).unwrap();
        let (threat, party) = &options.threats[0];
        // Each character is advised alone, and then the whole party.
        for group in party.chunks(1).chain([party.as_slice()]) {
            let Some(recommendation) = options.recommend(threat, group) else {
                continue;
            };
            let (character, cell) = recommendation.best;
            check_sheet_pays_for(character, cell, &rulebook);
            if let Some((character, cell)) = recommendation.cheaper {
                check_sheet_pays_for(character, cell, &rulebook);
            }
        }
        for best_choice in options.best_choices(threat, party, u16::MAX) {
            if let Some((_, cell)) = best_choice.best {
                check_sheet_pays_for(best_choice.character, cell, &rulebook);
            }
        }
    }

    #[test]
    fn a_question_with_a_named_power_agrees_with_options(
        rule in select(HOUSE_RULES),
        power in select(POWERS),
        (kind, strength) in select(QUESTIONS),
        modifier in select(&["", "--with vulgar", "--with for-other"][..]),
    ) {
        let rulebook = game("modern-nights").with_overrides(&[rule]).unwrap();
        let roster = roster(&[["9", "99", "99", "99"]; 3]);
        let runner = exact_runner();
        let modifier = if kind == "unweave" { "" } else { modifier };
        let standing = if kind == "unweave" { "--standing" } else { "" };
        let flags = format!("--against '{power}' {strength} {modifier}");
        let threat = Threat::from_line(&format!("options {flags} {standing}")).unwrap();
        let options = PartyOptions::against(&rulebook, &roster, &threat, &runner, false).unwrap();
        let (_, party) = &options.threats[0];
        for choice in party.iter().flat_map(|member| &member.choices) {
            check_agrees_with_question(&options, choice, &format!("{kind} {flags}"), &runner);
        }
    }
}
