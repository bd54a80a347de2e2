//! Coverage or buys as plain rows of figures, which is how claims and comparisons take them.

use super::coverage::{CoverageContext, CoverageSetting, PartyCoverage};
use super::experience::{BEST_SET, BuyRequest, XpAdvice};
use crate::engine::Runner;
use crate::error::Result;
use crate::question::MetricName;
use crate::rulebook::Rulebook;
use crate::text::keyword_enum::{Word, words};
use crate::text::names::describe_unknown;

/// What stands for the whole party where a character is named.
pub const WHOLE_PARTY: &str = "(party)";

words! {
    /// A figure about a list of threats.
    pub enum TableMetric {
        Coverage = "coverage",
        GmCalls = "gm_calls",
        Gain = "gain",
        GainPerXp = "gain_per_xp",
        Xp = "xp",
    }
}

impl TableMetric {
    pub const OF_COVERAGE: &[TableMetric] = &[TableMetric::Coverage, TableMetric::GmCalls];
    pub const OF_BUYS: &[TableMetric] =
        &[TableMetric::Gain, TableMetric::GainPerXp, TableMetric::Xp];

    /// Finds the one of `known` that has this name, or says why none has.
    pub fn select(name: &MetricName, known: &[TableMetric]) -> Result<TableMetric, String> {
        let typed = name.to_string();
        let found = known.iter().find(|metric| metric.word() == typed);
        found.copied().ok_or_else(|| {
            let words = known.iter().map(|metric| metric.word());
            format!(
                "for this question, {}",
                describe_unknown("metric", &typed, words)
            )
        })
    }

    pub fn label(self) -> &'static str {
        match self {
            TableMetric::Coverage => "Coverage",
            TableMetric::GmCalls => "GM's calls",
            TableMetric::Gain => "Gain",
            TableMetric::GainPerXp => "Gain for each xp",
            TableMetric::Xp => "Price in xp",
        }
    }
}

/// One figure of one character, or of the party.
pub struct TableFigure {
    /// The character's index among those asked about. It is `None` for the party.
    pub member: Option<usize>,
    /// It is empty for a figure that is about no buy.
    pub buy: String,
    pub xp: Option<u32>,
    /// The gain of that buy.
    pub gain: f64,
    pub metric: TableMetric,
    /// It is `None` for what needs a price, where there is none or it is 0.
    pub value: Option<f64>,
    pub note: String,
}

/// The answer to `options --threats`, or to `xp`.
pub enum TableStudy<'a> {
    Coverage(PartyCoverage<'a>),
    Buys(XpAdvice<'a>),
}

impl<'a> TableStudy<'a> {
    /// Works out the buys if they are asked for, and else the coverage. `runs` is how many
    /// rulebooks the same is asked of, which share the limit on the work.
    pub fn evaluate(
        rulebook: &'a Rulebook,
        setting: &CoverageSetting,
        buys: Option<&BuyRequest>,
        runner: &Runner,
        runs: usize,
    ) -> Result<TableStudy<'a>> {
        Ok(match buys {
            None => TableStudy::Coverage(PartyCoverage::evaluate(rulebook, setting, runner, runs)?),
            Some(request) => TableStudy::Buys(XpAdvice::evaluate(
                rulebook, setting, request, runner, runs,
            )?),
        })
    }

    pub fn context(&self) -> &CoverageContext<'a> {
        match self {
            TableStudy::Coverage(coverage) => &coverage.context,
            TableStudy::Buys(advice) => &advice.context,
        }
    }

    /// Says why the one buy that was asked for is nobody's, if it is.
    pub fn describe_unknown_buy(&self) -> Option<String> {
        match self {
            TableStudy::Coverage(_) => None,
            TableStudy::Buys(advice) => advice.describe_unknown_buy(),
        }
    }

    pub fn name_of(&self, member: Option<usize>) -> &str {
        member.map_or(WHOLE_PARTY, |index| &self.context().characters[index].name)
    }

    pub fn figures(&self) -> Vec<TableFigure> {
        match self {
            TableStudy::Coverage(coverage) => coverage_figures(coverage),
            TableStudy::Buys(advice) => buy_figures(advice),
        }
    }
}

fn coverage_figures(coverage: &PartyCoverage) -> Vec<TableFigure> {
    let mut figures = Vec::new();
    for member in (0..coverage.figures.len()).map(Some).chain([None]) {
        let shares = coverage.shares(member);
        for (&metric, value) in TableMetric::OF_COVERAGE
            .iter()
            .zip([shares.coverage, shares.gm_calls])
        {
            figures.push(TableFigure {
                member,
                buy: String::new(),
                xp: None,
                gain: 0.0,
                metric,
                value: Some(value),
                note: String::new(),
            });
        }
    }
    figures
}

fn buy_figures(advice: &XpAdvice) -> Vec<TableFigure> {
    let mut figures = Vec::new();
    for (index, buyer) in advice.buyers.iter().enumerate() {
        let mut add = |buy: &str, xp: Option<u32>, gain: f64, note: &str| {
            let price = xp.map(f64::from);
            let gain_per_xp = price.filter(|&price| price > 0.0).map(|price| gain / price);
            for (&metric, value) in
                TableMetric::OF_BUYS
                    .iter()
                    .zip([Some(gain), gain_per_xp, price])
            {
                figures.push(TableFigure {
                    member: Some(index),
                    buy: buy.into(),
                    xp,
                    gain,
                    metric,
                    value,
                    note: note.into(),
                });
            }
        };
        for buy in &buyer.buys {
            let note = if buy.xp.is_none() {
                "the rules give no price"
            } else {
                ""
            };
            add(&buy.name, buy.xp, buy.gain, note);
        }
        if let Some(set) = &buyer.best_set {
            let names: Vec<&str> = set.buys.iter().map(|(name, _)| name.as_str()).collect();
            add(BEST_SET, Some(set.xp), set.gain, &names.join("; "));
        }
    }
    figures
}
