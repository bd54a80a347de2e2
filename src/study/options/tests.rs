//! Tests that nobody is advised to spend more than they hold, however the dice fall.

use indexmap::IndexSet;

use super::choice_builder::ChoiceBuilder;
use super::resolved_threat::ResolvedThreat;
use crate::mechanic::{Mechanic, Metric, Resource};
use crate::party::{Character, CharacterSheet, Roster};
use crate::question::Threat;
use crate::rulebook::variations_for_tests::variations;
use crate::rulebook::{Rulebook, Trace};

const ROSTER: &str = include_str!("../../../tests/data/cases/party.csv");

/// Finds the most of a resource that any run of the dice spends.
fn max_spent(mechanic: &dyn Mechanic, resource: Resource) -> i64 {
    let mut max_spent = 0;
    let mut states = IndexSet::from([mechanic.start()]);
    for rolls_left in (0..=mechanic.max_rolls()).rev() {
        let mut next_states = IndexSet::new();
        for state in states {
            if rolls_left > 0
                && let Some(roll) = mechanic.roll(state)
            {
                let max_rank = usize::from(roll.max_successes().min(12)) + 1;
                next_states.extend((0..=max_rank).map(|rank| mechanic.after(state, rank)));
            } else {
                let spent = mechanic.measure(&Metric::MeanCost(resource), state);
                max_spent = max_spent.max(spent.unwrap_or(0));
            }
        }
        states = next_states;
    }
    max_spent
}

/// Gives threats that take many points to answer, each with and without a Willpower point.
fn costly_threats(rulebook: &Rulebook) -> Vec<String> {
    let threats = if rulebook.powers.is_empty() {
        ["--effect Ward:9 --casts 6", "--item charged"]
    } else {
        [
            "--against Forces --caster-pool 5",
            "--against Forces --standing --spell 9 --imbued 1",
        ]
    };
    let mut lines = Vec::new();
    for threat in threats {
        lines.push(format!("options {threat}"));
        lines.push(format!("options {threat} --with willpower-point"));
    }
    lines
}

/// Checks that a mechanic cannot overspend, and counts the resources that it can use up.
fn check_spending(mechanic: &dyn Mechanic, character: &Character, case: &str) -> usize {
    let mut emptied = 0;
    for resource in Resource::BUILT_IN {
        let Some(held) = character.number(resource.word()) else {
            continue;
        };
        let held = i64::from(held);
        let spent = max_spent(mechanic, resource);
        assert!(
            spent <= held,
            "{case}: {} spends {spent} {resource}",
            character.name
        );
        if spent > 0 && spent == held {
            emptied += 1;
        }
    }
    emptied
}

#[test]
fn no_run_of_the_dice_spends_more_than_is_in_hand() {
    let roster = Roster::read_text("party", ROSTER, &[]).unwrap();
    let trace = &mut Trace::disabled();
    let mut emptied = 0;
    for variation in variations(1, 5) {
        let mut rulebook = variation.book;
        if rulebook.action("anti-magick").is_some() {
            rulebook = rulebook
                .set(&["action.anti-magick.cost.quintessence=1"])
                .unwrap();
        }
        let mut builder = ChoiceBuilder::new(&rulebook, Trace::disabled(), None);
        for line in costly_threats(&rulebook) {
            let case = format!("{}, {line}", variation.setting);
            let threat = Threat::from_line(&line).unwrap();
            let threats = ResolvedThreat::resolve_all(&rulebook, &roster, &threat, trace).unwrap();
            for character in &roster.characters {
                let sheet = CharacterSheet::new(&rulebook, character, trace);
                let choices = builder.build_choices(&sheet, &threats[0]);
                for &index in choices.iter().flat_map(|choice| &choice.cells) {
                    if let Some(mechanic) = builder.cells.take(index).mechanic() {
                        emptied += check_spending(mechanic, character, &case);
                    }
                }
            }
        }
    }
    assert!(emptied > 100);
}
