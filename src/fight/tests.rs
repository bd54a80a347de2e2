//! What must hold in every fight, checked on the events of many.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use proptest::prelude::*;

use super::EXAMPLE_FIGHTS;
use super::bit_set::{contains, first_member, singleton};
use super::encounter::Encounter;
use super::event::{FightEvent, FightEventKind};
use super::play::FightState;
use super::read::EncounterFile;
use super::tactic::TacticKind;
use crate::engine::tests::{fits_distribution, seeded_config};
use crate::mechanic::Points;
use crate::text::file::NO_FILES;

/// The text that comes before each number that [`varied_example`] replaces.
const VARIED_KEYS: [&str; 7] = [
    "\nmana = ",
    "\nvitae = ",
    "\nquintessence = ",
    "\nwillpower = ",
    "pool = ",
    "reserve = ",
    "duration = ",
];

const HOUSE_RULES: &[&str] = &[
    "dice.again=9",
    "dice.difficulty=4",
    "unweave.spend-per=attempt",
    "unweave.on-botch=reset",
    "dice.reroll=failures",
    "retry.difficulty-change=1",
    "dice.roll-twice=best",
    "strip.successes=strongest-first",
    "counter={ on-botch = 'strengthen', reflect-margin = 1 }",
    "spend={ when = 'after', lowers-by = 0, adds-successes = 1 }",
];

/// Sets up an example fight under a house rule, with its pools, points, reserves and durations
/// replaced by `numbers`, which are used over and over.
fn varied_example(example: usize, numbers: &[u32], house_rule: &str) -> Encounter {
    let mut numbers = numbers.iter().cycle();
    let mut text = EXAMPLE_FIGHTS[example].1.to_owned();
    for key in VARIED_KEYS {
        let mut pieces = text.split(key);
        let mut changed = pieces.next().unwrap().to_owned();
        for piece in pieces {
            let after_number = piece.trim_start_matches(|c: char| c.is_ascii_digit());
            changed += &format!("{key}{}{after_number}", numbers.next().unwrap());
        }
        text = changed;
    }
    let file = EncounterFile::parse(Path::new("fight.toml"), &text).unwrap();
    let book = file.rulebook(NO_FILES).unwrap().set(&[house_rule]).unwrap();
    file.set_up(&book).unwrap()
}

proptest! {
    #![proptest_config(seeded_config(60))]

    #[test]
    fn nobody_overspends_acts_twice_or_removes_what_they_may_not(
        example in 0..EXAMPLE_FIGHTS.len(),
        numbers in proptest::collection::vec(1..=12u32, 30),
        house_rule in proptest::sample::select(HOUSE_RULES),
        seed in any::<u64>(),
    ) {
        let encounter = varied_example(example, &numbers, house_rule);
        for trial in 0..30 {
            let (events, _) = encounter.log_trial(seed, trial);
            assert_nobody_overspends(&encounter, &events);
            assert_nobody_acts_twice(&events);
            assert_removals_are_allowed(&encounter, &events);
        }
    }
}

fn assert_nobody_overspends(encounter: &Encounter, events: &[FightEvent]) {
    let mut in_hand: Vec<Points> = encounter
        .combatants
        .iter()
        .map(|combatant| combatant.starting_points)
        .collect();
    for event in events {
        let FightEventKind::Pays { cost, left } = event.kind else {
            continue;
        };
        let before = in_hand[event.actor];
        for resource in encounter.book.resources.iter() {
            assert!(cost.get(resource) <= before.get(resource));
        }
        let after = Points::from_fn(encounter.book.resources, |resource| {
            before.get(resource) - cost.get(resource)
        });
        assert_eq!(after, left);
        in_hand[event.actor] = after;
    }
}

fn assert_nobody_acts_twice(events: &[FightEvent]) {
    let mut acted = BTreeSet::new();
    let mut released = BTreeSet::new();
    for event in events {
        let turn = (event.round, event.actor);
        match event.kind {
            FightEventKind::Acts { .. } => assert!(acted.insert(turn)),
            FightEventKind::ReleasesHeldAction { .. } => {
                assert!(acted.contains(&turn));
                assert!(released.insert(turn));
            }
            _ => {}
        }
    }
    assert!(!acted.is_empty());
}

/// Checks that each effect which is reduced was within reach of the last tactic that was used.
fn assert_removals_are_allowed(encounter: &Encounter, events: &[FightEvent]) {
    let mut last_action = None;
    for event in events {
        match event.kind {
            FightEventKind::Acts { tactic, on }
            | FightEventKind::ReleasesHeldAction { tactic, on } => {
                last_action = Some((event.actor, tactic, on));
            }
            FightEventKind::ReducesEffect { bearer, spell, .. } => {
                let (actor, tactic, targets) = last_action.unwrap();
                assert_eq!(actor, event.actor);
                let is_only_target = targets == singleton(bearer);
                let is_allowed = match &encounter.combatants[actor].tactics[tactic].kind {
                    // The one Purification in these fights takes only hexes, from one subject.
                    TacticKind::Strip(action, _) if action.label == "Purification 5" => {
                        is_only_target && contains(encounter.hexes, spell)
                    }
                    TacticKind::Strip(..) => {
                        let aimed_at = &encounter.combatants[first_member(targets)];
                        contains(aimed_at.same_place, bearer)
                    }
                    TacticKind::Unweave(_) => {
                        is_only_target && encounter.spells[spell].name == "Ward"
                    }
                    _ => false,
                };
                assert!(is_allowed);
            }
            _ => {}
        }
    }
}

#[test]
fn every_order_of_a_shuffled_round_is_as_likely() {
    let encounter = varied_example(0, &[1], "dice.difficulty=6");
    let mut fight = FightState::new(&encounter, 1);
    let mut times_seen = BTreeMap::new();
    for trial in 0..36_000 {
        fight.play_trial(trial);
        let order: [usize; 6] = std::array::from_fn(|position| fight.combatant_at(position));
        for (position, &who) in order.iter().enumerate() {
            assert_eq!(fight.positions_of(singleton(who)), singleton(position));
        }
        *times_seen.entry(order).or_insert(0) += 1;
    }
    assert_eq!(times_seen.len(), 720);
    let counts: Vec<_> = times_seen.into_values().collect();
    assert!(fits_distribution(&counts, &[1.0 / 720.0; 720]));
}

#[test]
fn a_trial_allocates_nothing() {
    for example in 0..EXAMPLE_FIGHTS.len() {
        let encounter = varied_example(example, &[9, 6, 12], "dice.again=10");
        let mut fight = FightState::new(&encounter, 1);
        let allocations = allocation_counter::measure(|| {
            for trial in 0..500 {
                fight.play_trial(trial);
            }
        });
        assert_eq!(allocations.count_total, 0);
    }
}
