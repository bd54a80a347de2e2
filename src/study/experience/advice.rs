//! Each character's next buys, ranked, and their best set for a sum.

use indexmap::IndexSet;

use super::best_set::best_spending;
use super::gains::GainTable;
use crate::engine::{Progress, Runner};
use crate::error::{Result, bad_input};
use crate::rulebook::Rulebook;
use crate::study::coverage::{CHANCE_TOLERANCE, CoverageContext, CoverageSetting};
use crate::study::progress_parts::runner_for_part;
use crate::study::recommendation::to_billionths;
use crate::text::names::{describe_unknown, same_name};

/// The largest sum that a best set is found for.
pub const MAX_XP: u16 = 100;

/// What stands for the best set where a buy is named.
pub const BEST_SET: &str = "(best set)";

/// The most characters times threats that buys are worked out for.
const MAX_PAIRS: usize = 50_000;

/// The parts of one character's work, in about the proportions of the time that they take.
const WORK_OF_COVERAGE: f64 = 1.0;
const WORK_OF_NEXT_BUYS: f64 = 4.0;
const WORK_OF_BEST_SET: f64 = 15.0;

/// What is asked about each character's buys.
#[derive(Clone, Debug, Default)]
pub struct BuyRequest {
    /// The sum to find the best set for.
    pub budget: Option<u16>,
    /// The one buy that is wanted: its name, its trait's name or [`BEST_SET`].
    pub only: Option<String>,
}

impl BuyRequest {
    pub fn wants_only_best_set(&self) -> bool {
        let is_best_set = |name: &String| same_name(name.trim_matches(['(', ')']), "best set");
        self.only.as_ref().is_some_and(is_best_set)
    }
}

/// One more dot of a trait, or a purchase.
#[derive(Clone, Debug)]
pub struct NextBuy {
    /// As in "Occult 4".
    pub name: String,
    /// The kind of trait that it is priced as.
    pub kind: String,
    /// It is `None` if the rules give no price.
    pub xp: Option<u32>,
    /// The rise in the buyer's coverage.
    pub gain: f64,
}

impl NextBuy {
    /// It is `None` for a buy that has no price, or is free.
    pub fn gain_per_xp(&self) -> Option<f64> {
        let xp = self.xp.filter(|&xp| xp > 0)?;
        Some(self.gain / f64::from(xp))
    }

    /// The best buy has the greatest rank. What is free comes first, and what has no price last.
    pub(super) fn rank(&self) -> (bool, Option<i64>, i64) {
        let rate = match self.xp {
            Some(0) => Some(i64::MAX),
            _ => self.gain_per_xp().map(to_billionths),
        };
        (self.gain > 0.0, rate, to_billionths(self.gain))
    }
}

/// The best set of buys for a sum.
#[derive(Clone, Debug)]
pub struct ChosenBuys {
    /// The name and the price of each dot and purchase.
    pub buys: Vec<(String, u32)>,
    pub xp: u32,
    pub gain: f64,
}

pub struct BuyerAdvice {
    /// Their coverage before they buy anything.
    pub coverage: f64,
    /// The best comes first.
    pub buys: Vec<NextBuy>,
    pub best_set: Option<ChosenBuys>,
}

impl BuyerAdvice {
    pub fn useful_buys(&self) -> impl Iterator<Item = &NextBuy> {
        self.buys.iter().filter(|buy| buy.gain > 0.0)
    }
}

/// What each of some characters should buy.
pub struct XpAdvice<'a> {
    pub context: CoverageContext<'a>,
    pub request: BuyRequest,
    /// One for each of the context's characters.
    pub buyers: Vec<BuyerAdvice>,
    /// The name of every buy that is open to anyone, whether or not it was asked for.
    open_buys: IndexSet<String>,
}

impl<'a> XpAdvice<'a> {
    /// `runs` is how many rulebooks the same is asked of, which share the limit on the work.
    pub fn evaluate(
        rulebook: &'a Rulebook,
        setting: &CoverageSetting,
        request: &BuyRequest,
        runner: &Runner,
        runs: usize,
    ) -> Result<XpAdvice<'a>> {
        if request.budget > Some(MAX_XP) {
            bad_input!("the limit for a best set is {MAX_XP} xp. Ask about less.");
        }
        if request.budget.is_some() && !rulebook.has_xp_prices() {
            bad_input!(
                "{} gives no prices in experience, so there is no best set for a sum. Leave the \
                 sum out to see the gains, or add prices in house rules, as in xp.ability.per-dot = 2.",
                rulebook.title
            );
        }
        let (context, mut evaluator) = setting.start(rulebook, runner, MAX_PAIRS / runs)?;
        let mut advice = XpAdvice {
            context,
            request: request.clone(),
            buyers: Vec::new(),
            open_buys: IndexSet::new(),
        };
        let mut work_for_each = WORK_OF_COVERAGE + WORK_OF_NEXT_BUYS;
        if request.budget.is_some() {
            work_for_each += WORK_OF_BEST_SET;
        }
        let character_count = advice.context.characters.len();
        runner
            .progress
            .start(character_count as f64 * work_for_each);
        let progress_of = |work: f64| runner_for_part(runner, work).progress;
        for index in 0..character_count {
            let progress = progress_of(WORK_OF_COVERAGE);
            progress.start(evaluator.threats.len() as f64);
            let figures = evaluator.figures(&advice.context.characters[index], &progress);
            advice.context.note_lacks(index, &figures);
            let weighted = evaluator.threats.iter().zip(&figures);
            let coverage = weighted.fold(0.0, |sum, (threat, figure)| {
                sum + threat.share * figure.chance
            });

            let mut table = GainTable::new(&mut evaluator, &advice.context.characters[index]);
            let buys = advice.next_buys(&mut table, &progress_of(WORK_OF_NEXT_BUYS));
            let mut best_set = None;
            if let Some(budget) = request.budget {
                let progress = progress_of(WORK_OF_BEST_SET);
                best_set = Some(best_set_for(&mut table, budget, &progress)?);
            }
            advice.buyers.push(BuyerAdvice {
                coverage,
                buys,
                best_set,
            });
        }
        runner.progress.finish();
        advice.context.finish(evaluator);
        Ok(advice)
    }

    fn next_buys(&mut self, table: &mut GainTable, progress: &Progress) -> Vec<NextBuy> {
        let ratings = table.buyable.ratings();
        let mut buys = Vec::new();
        progress.start(ratings.len() as f64);
        for (index, &rating) in ratings.iter().enumerate() {
            progress.advance(1.0);
            let buyable = &table.buyable.traits[index];
            let trace = table.evaluator.trace();
            let is_at_ceiling = buyable
                .ceiling
                .is_some_and(|ceiling| rating >= ratings[ceiling]);
            if is_at_ceiling || rating >= buyable.limit(trace) {
                continue;
            }
            let name = buyable.name_at(rating + 1);
            self.open_buys.insert(name.clone());
            let is_named = |only: &String| same_name(only, &name) || same_name(only, &buyable.name);
            if !self.request.only.as_ref().is_none_or(is_named) {
                continue;
            }
            buys.push(NextBuy {
                name,
                kind: buyable.kind_name().into(),
                xp: buyable.price_after(rating, trace),
                gain: without_rounding_error(table.gain_of_next_dot(index, &ratings)),
            });
        }
        buys.sort_by_cached_key(|buy| std::cmp::Reverse(buy.rank()));
        buys
    }

    /// Says why the one buy that was asked for is nobody's, if it is.
    pub fn describe_unknown_buy(&self) -> Option<String> {
        let only = self.request.only.as_ref()?;
        if self.request.wants_only_best_set() {
            let lacks_sum = self.request.budget.is_none();
            return lacks_sum.then(|| "the best set is for a sum. Give one, as in --xp 20".into());
        }
        let is_unknown = self.buyers.iter().all(|buyer| buyer.buys.is_empty());
        is_unknown.then(|| {
            format!(
                "for these characters, {}",
                describe_unknown("next buy", only, &self.open_buys)
            )
        })
    }
}

fn best_set_for(table: &mut GainTable, budget: u16, progress: &Progress) -> Result<ChosenBuys> {
    let mut spending = best_spending(table, budget.into(), progress)?;
    // A ceiling must be bought before the dots that it makes room for.
    spending
        .raises
        .sort_by_key(|&(index, _)| (table.buyable.traits[index].ceiling.is_some(), index));

    let present = table.buyable.ratings();
    let mut raised = present.clone();
    let mut buys = Vec::new();
    for &(index, rating) in &spending.raises {
        raised[index] = rating;
        let buyable = &table.buyable.traits[index];
        for before in present[index]..rating {
            let price = buyable.price_after(before, table.evaluator.trace());
            buys.push((buyable.name_at(before + 1), price.unwrap_or(0)));
        }
    }
    let mut gain = 0.0;
    for group_index in 0..table.groups.len() {
        gain += table.covered(group_index, &raised) - table.covered(group_index, &present);
    }
    Ok(ChosenBuys {
        buys,
        xp: spending.xp,
        gain: without_rounding_error(gain),
    })
}

fn without_rounding_error(gain: f64) -> f64 {
    if gain.abs() < CHANCE_TOLERANCE {
        0.0
    } else {
        gain
    }
}
