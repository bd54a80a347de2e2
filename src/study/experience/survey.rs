//! The buys of several characters taken together, by which a designer judges the prices.

use std::cmp::Reverse;

use indexmap::IndexMap;

use super::advice::{NextBuy, XpAdvice};

/// A buy dominates if it gives this many times the gain for each xp of the middle useful buy.
pub const DOMINATING_FACTOR: f64 = 3.0;

/// One buy, with its average gain for the characters who could make it next.
pub struct SurveyedBuy {
    pub buy: NextBuy,
    pub buyer_count: usize,
}

/// The buys of one kind that have a price and add something.
pub struct SurveyedKind {
    pub name: String,
    pub mean_xp: f64,
    pub mean_gain: f64,
}

impl SurveyedKind {
    pub fn gain_per_xp(&self) -> f64 {
        self.mean_gain / self.mean_xp
    }
}

pub struct PriceSurvey {
    /// Those that add something on average, the best first.
    pub useful: Vec<SurveyedBuy>,
    /// Those that add nothing for anyone, the cheapest first.
    pub useless: Vec<NextBuy>,
    /// The most gain for each xp comes first.
    pub kinds: Vec<SurveyedKind>,
    /// The gain for each xp of the middle one of the useful buys that have a price.
    pub median_gain_per_xp: Option<f64>,
}

impl PriceSurvey {
    pub fn of(advice: &XpAdvice) -> PriceSurvey {
        let mut by_name = IndexMap::<&str, Vec<&NextBuy>>::new();
        let mut by_kind = IndexMap::<&str, Vec<&NextBuy>>::new();
        for buy in advice.buyers.iter().flat_map(|buyer| &buyer.buys) {
            by_name.entry(&buy.name).or_default().push(buy);
            if buy.gain > 0.0 && buy.xp > Some(0) {
                by_kind.entry(&buy.kind).or_default().push(buy);
            }
        }

        let mut useful = Vec::new();
        let mut useless = Vec::new();
        for buys in by_name.into_values() {
            let mut buy = buys[0].clone();
            buy.gain = mean_of(&buys, |buy| buy.gain);
            if buy.gain > 0.0 {
                let buyer_count = buys.len();
                useful.push(SurveyedBuy { buy, buyer_count });
            } else if buys.iter().all(|buy| buy.gain <= 0.0) {
                useless.push(buy);
            }
        }
        useful.sort_by_cached_key(|surveyed| Reverse(surveyed.buy.rank()));
        useless.sort_by_key(|buy| buy.xp);

        let mut kinds = Vec::new();
        for (name, buys) in by_kind {
            kinds.push(SurveyedKind {
                name: name.into(),
                mean_xp: mean_of(&buys, |buy| buy.xp.unwrap_or(0).into()),
                mean_gain: mean_of(&buys, |buy| buy.gain),
            });
        }
        kinds.sort_by(|a, b| b.gain_per_xp().total_cmp(&a.gain_per_xp()));

        let rates: Vec<f64> = useful
            .iter()
            .filter_map(|surveyed| surveyed.buy.gain_per_xp())
            .collect();
        PriceSurvey {
            median_gain_per_xp: rates.get(rates.len() / 2).copied(),
            useful,
            useless,
            kinds,
        }
    }

    /// Lists the buys that are free, or that give far more for their price than is usual.
    pub fn dominating(&self) -> impl Iterator<Item = &NextBuy> {
        let least_rate = self
            .median_gain_per_xp
            .map(|median| DOMINATING_FACTOR * median);
        let buys = self.useful.iter().map(|surveyed| &surveyed.buy);
        buys.filter(move |buy| {
            buy.xp == Some(0) || (least_rate.is_some() && buy.gain_per_xp() >= least_rate)
        })
    }
}

fn mean_of(buys: &[&NextBuy], value: fn(&NextBuy) -> f64) -> f64 {
    buys.iter().map(|buy| value(buy)).sum::<f64>() / buys.len() as f64
}
