//! Tests of coverage beside the engine's own figures, and of its progress.

use std::sync::{Arc, Mutex};

use super::chance_cache::ChanceCache;
use super::{CoverageSetting, CoverageTerms, ThreatSource};
use crate::engine::{Engine, Progress, Runner, Settings};
use crate::mechanic::Metric;
use crate::party::{CharacterSheet, Roster};
use crate::question::{Threat, ThreatList};
use crate::rulebook::{Rulebook, Trace};
use crate::study::answer_exactly;
use crate::study::experience::BuyRequest;
use crate::study::options::{ChoiceBuilder, ResolvedThreat};
use crate::study::table_study::TableStudy;

const PARTY: &str = include_str!("../../../tests/data/cases/coven.csv");

/// Between them they change all that an unweaving's rolls and its needed successes depend on.
const HOUSE_RULES: &[&[&str]] = &[
    &[],
    &["unweave.on-botch=reset"],
    &["unweave.on-botch=ignore", "unweave.spend-per=attempt"],
    &["retry.difficulty-change=1", "unweave.on-botch=reset"],
    &["dice.roll-twice=worst", "dice.ten-counts=2"],
    &[
        "spend.when=after",
        "spend.lowers-by=0",
        "spend.adds-successes=1",
    ],
];

fn modern_nights() -> &'static Rulebook {
    Rulebook::find_built_in("modern-nights").unwrap()
}

fn runner_with(progress: Progress) -> Runner {
    let settings = Settings::default().engine(Engine::Exact).threads(1);
    Runner::new(settings, progress).unwrap()
}

#[test]
fn the_chance_against_a_casters_dice_is_the_engines() {
    let roster = Roster::read_text("party", PARTY, &[]).unwrap();
    let runner = runner_with(Progress::default());
    let trace = &mut Trace::disabled();
    for house_rules in HOUSE_RULES {
        let rulebook = modern_nights().with_overrides(house_rules).unwrap();
        let mut builder = ChoiceBuilder::new(&rulebook, Trace::disabled(), None);
        for flags in [
            "'Ward 3' --caster-pool 1,7 --imbued 1",
            "'Mind 1' --caster-pool 4 --with willpower-point",
            "'Thaumaturgy 5' --caster-pool 11",
        ] {
            let threat =
                Threat::from_line(&format!("options --standing --against {flags}")).unwrap();
            let threats = ResolvedThreat::resolve_all(&rulebook, &roster, &threat, trace).unwrap();
            for character in &roster.characters {
                let sheet = CharacterSheet::new(&rulebook, character, trace);
                builder.build_choices(&sheet, &threats[0]);
            }
        }

        let cells = &mut builder.cells;
        let mut chances = ChanceCache::new(&runner);
        let mut uncertain_count = 0;
        for index in 0..cells.cell_count() {
            let chance = chances.of_cell(index, cells);
            let answered = answer_exactly(&runner, vec![cells.take(index)]);
            let expected = answered[0].number(&Metric::Success).unwrap_or(0.0);
            assert!(
                (chance - expected).abs() < 1e-13,
                "{house_rules:?}: {chance}, {expected}"
            );
            uncertain_count += usize::from(0.0 < expected && expected < 1.0);
        }
        assert!(uncertain_count >= 10, "{house_rules:?}");
    }
}

#[test]
fn progress_rises_in_small_steps_even_for_one_character() {
    let list = "power,dice\n".to_owned() + &"Mind 2,3\nHellfire 1,5\n".repeat(5);
    let setting = CoverageSetting {
        roster: Some(Roster::read_text("party", PARTY, &[]).unwrap().into()),
        who: vec!["Witch".into()],
        threats: ThreatSource::List(
            ThreatList::read_bytes("list", list.as_bytes())
                .unwrap()
                .into(),
        ),
        terms: CoverageTerms::default(),
    };
    let request = BuyRequest {
        budget: Some(30),
        only: None,
    };
    for buys in [None, Some(&request)] {
        let shares = Arc::new(Mutex::new(Vec::new()));
        let heard = shares.clone();
        let runner = runner_with(Progress::with_listener(move |share| {
            heard.lock().unwrap().push(share)
        }));
        TableStudy::evaluate(modern_nights(), &setting, buys, &runner, 1).unwrap();

        let shares = shares.lock().unwrap();
        assert_eq!([shares[0], shares[shares.len() - 1]], [0.0, 1.0]);
        for pair in shares.windows(2) {
            assert!((0.0..0.2).contains(&(pair[1] - pair[0])), "{shares:?}");
        }
    }
}
