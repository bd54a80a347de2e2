//! The buys and the best set against brute force, which edits a roster's text and knows no scopes.

use std::sync::Arc;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::{BuyRequest, XpAdvice};
use crate::engine::{Engine, Progress, Runner, Settings};
use crate::party::Roster;
use crate::question::ThreatList;
use crate::rulebook::{Rulebook, Trace};
use crate::study::coverage::{CoverageEvaluator, CoverageSetting, CoverageTerms, ThreatSource};

const THREATS: [&str; 10] = [
    "Dominate 3,2,,,",
    "Celerity 2,,,,",
    "Forces 2,,3,,",
    "Hellfire 2,1,,,",
    "Obtenebration 4,1,,,",
    "Thaumaturgy 2,1,,,",
    "Necromancy 1,1,,,",
    "\"Mind 2, Forces 1\",2,,,",
    "Ward 2,2,,,yes",
    "Hellfire 2,1,,,yes",
];

const HOUSE_RULES: [&[&str]; 6] = [
    &[],
    &[
        "family.pattern.xp=9",
        "family.mental.xp=0",
        "xp.numina.new=4",
    ],
    &[
        "xp.sphere.new=3",
        "xp.arete.per-dot=2",
        "xp.sphere.per-dot=1",
    ],
    &[
        "xp.discipline.new=2",
        "xp.discipline.per-dot=2",
        "xp.attribute.per-dot=1",
    ],
    // At this difficulty more dice can do harm.
    &[
        "action.sorcerer.counter.difficulty=10",
        "action.vampire.spends='willpower'",
    ],
    &[
        "action.mage.pool-cap='willpower'",
        "action.sorcerer.pool=['Occult', 'Awareness']",
    ],
];

/// A column of a test's roster, which can be raised.
#[derive(Clone)]
struct TestTrait {
    name: &'static str,
    /// Its `[xp]` table, or the family that it is the purchase against.
    priced_as: &'static str,
    rating: u16,
}

struct BruteForce<'a> {
    rulebook: &'a Rulebook,
    evaluator: CoverageEvaluator<'a>,
    splat: &'static str,
    spent_willpower: u16,
    traits: Vec<TestTrait>,
}

impl BruteForce<'_> {
    fn roster(&self) -> Roster {
        let mut headings = "name,splat,mana,vitae,willpower spent".to_owned();
        let mut cells = format!("Someone,{},2,3,{}", self.splat, self.spent_willpower);
        for owned in &self.traits {
            headings += &format!(",{}", owned.name.replace("Awareness", "Awareness ability"));
            cells += &format!(",{}", owned.rating);
        }
        Roster::read_text("roster", &format!("{headings}\n{cells}"), &[]).unwrap()
    }

    fn coverage(&mut self) -> f64 {
        let figures = self
            .evaluator
            .figures(&self.roster().characters[0], &Progress::default());
        let weighted = self.evaluator.threats.iter().zip(figures);
        weighted
            .map(|(threat, figure)| threat.share * figure.chance)
            .sum()
    }

    /// Reads the price of a trait's next dot straight from the rulebook's TOML.
    fn price(&self, index: usize) -> Option<u32> {
        let TestTrait {
            name,
            priced_as,
            rating,
        } = self.traits[index];
        let number = |path: String| {
            self.rulebook
                .tree
                .get_dotted(&path)
                .unwrap()
                .number()
                .unwrap() as u32
        };
        if name.starts_with("Counterspell") {
            return (rating == 0).then(|| number(format!("family.{priced_as}.xp")));
        }
        let mut most = number(format!("xp.{priced_as}.most"));
        if priced_as == "sphere" {
            most = most.min(self.traits[0].rating.into());
        }
        match u32::from(rating) {
            rating if rating >= most => None,
            0 => Some(number(format!("xp.{priced_as}.new"))),
            rating => Some(rating * number(format!("xp.{priced_as}.per-dot"))),
        }
    }

    /// Lists the coverage and the price of every set of the traits from `first` on.
    fn every_set(&mut self, first: usize, spent: u32, budget: u32, sets: &mut Vec<(f64, u32)>) {
        sets.push((self.coverage(), spent));
        for index in first..self.traits.len() {
            if let Some(price) = self.price(index).filter(|price| spent + price <= budget) {
                self.traits[index].rating += 1;
                self.every_set(index, spent + price, budget, sets);
                self.traits[index].rating -= 1;
            }
        }
    }
}

/// Lists each trait that could help a splat against [`THREATS`], with its lowest and highest start.
#[rustfmt::skip]
fn traits_of(splat: &str) -> Vec<(&'static str, &'static str, u16, u16)> {
    let mut traits = match splat {
        "Mage" => return vec![
            ("Arete", "arete", 1, 2), ("Willpower", "willpower", 1, 2), ("Forces", "sphere", 0, 1),
            ("Life", "sphere", 0, 1), ("Matter", "sphere", 0, 0), ("Mind", "sphere", 0, 1),
        ],
        "Vampire" => vec![
            ("Thaumaturgy", "discipline", 0, 1), ("Thaumaturgical Counterspelling", "discipline", 0, 1),
        ],
        _ => vec![
            ("Hellfire", "numina", 0, 0), ("Psychic Hypnosis", "numina", 0, 0),
            ("Counterspell Mental Disciplines", "mental", 0, 1), ("Counterspell Pattern Magic", "pattern", 0, 0),
            ("Counterspell Physical Disciplines", "physical", 0, 1), ("Counterspell Ephemeral Magic", "ephemeral", 0, 1),
            ("Counterspell Metaphysical Disciplines", "metaphysical", 0, 1),
        ],
    };
    traits.extend([
        ("Wits", "attribute", 1, 3), ("Occult", "ability", 0, 3), ("Willpower", "willpower", 3, 4),
        ("Perception", "attribute", 1, 3), ("Awareness", "ability", 0, 2),
    ]);
    traits
}

#[test]
fn the_buys_and_the_best_set_agree_with_brute_force() {
    let runner = Runner::new(
        Settings::default().engine(Engine::Exact),
        Progress::default(),
    )
    .unwrap();
    let mut random = SplitMix64::seed_from_u64(25);
    let mut between =
        |low: u16, high: u16| low + (random.next_u32() % u32::from(high - low + 1)) as u16;
    let mut sets_of_several = 0;
    for case in 0..36 {
        let game = Rulebook::find_built_in("modern-nights").unwrap();
        let rulebook = game
            .with_overrides(HOUSE_RULES[case / 3 % HOUSE_RULES.len()])
            .unwrap();
        let mut text = "power,successes,dice,dots,standing,weight\n".to_owned();
        for threat in THREATS {
            if between(0, 2) > 0 {
                text += &format!("{threat},{}\n", between(1, 5));
            }
        }
        let list = ThreatList::read_bytes("threats", text.as_bytes()).unwrap();
        let splat = ["Sorcerer", "Vampire", "Mage"][case % 3];
        let terms = CoverageTerms::default();
        let mut brute = BruteForce {
            rulebook: &rulebook,
            evaluator: CoverageEvaluator::new(&rulebook, &list, &terms, &runner, Trace::disabled())
                .unwrap(),
            splat,
            spent_willpower: if splat == "Mage" {
                0
            } else {
                between(0, 1) * 3
            },
            traits: Vec::new(),
        };
        for (name, priced_as, low, high) in traits_of(splat) {
            let rating = between(low, high);
            brute.traits.push(TestTrait {
                name,
                priced_as,
                rating,
            });
        }
        let budget = if splat == "Mage" {
            between(10, 32)
        } else {
            between(4, 14)
        };

        let setting = CoverageSetting {
            roster: Some(Arc::new(brute.roster())),
            who: Vec::new(),
            threats: ThreatSource::List(list.into()),
            terms,
        };
        let request = BuyRequest {
            budget: Some(budget),
            only: None,
        };
        let advice = XpAdvice::evaluate(&rulebook, &setting, &request, &runner, 1).unwrap();
        let buyer = &advice.buyers[0];
        let before = brute.coverage();

        for index in 0..brute.traits.len() {
            let Some(price) = brute.price(index) else {
                continue;
            };
            brute.traits[index].rating += 1;
            let gain = brute.coverage() - before;
            let TestTrait { name, rating, .. } = brute.traits[index];
            brute.traits[index].rating -= 1;
            match buyer
                .buys
                .iter()
                .find(|buy| buy.name == name || buy.name == format!("{name} {rating}"))
            {
                Some(buy) => {
                    assert!(
                        (buy.gain - gain).abs() < 1e-10,
                        "case {case}: {buy:?} gains {gain}"
                    );
                    assert_eq!(buy.xp, Some(price), "case {case}: {name}");
                }
                None => assert!(gain.abs() < 1e-10, "case {case}: {name} is left out"),
            }
        }

        let mut sets = Vec::new();
        brute.every_set(0, 0, budget.into(), &mut sets);
        let most = sets
            .iter()
            .fold(0.0, |most, &(coverage, _)| coverage.max(most));
        sets.retain(|&(coverage, _)| coverage > most - 1e-11);
        let best = buyer.best_set.as_ref().unwrap();
        assert!(
            (before + best.gain - most).abs() < 1e-10,
            "case {case}: {best:?}, not {most}"
        );
        assert_eq!(
            Some(best.xp),
            sets.iter().map(|&(_, xp)| xp).min(),
            "case {case}: {best:?}"
        );
        assert_eq!(best.xp, best.buys.iter().map(|(_, xp)| xp).sum::<u32>());
        sets_of_several += usize::from(best.buys.len() > 1);
    }
    assert!(
        sets_of_several > 18,
        "only {sets_of_several} sets had several buys"
    );
}
