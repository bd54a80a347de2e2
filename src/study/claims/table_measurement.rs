//! Measuring coverage, or the gains and prices of buys, for a claim.

use crate::stats::Estimate;
use crate::study::coverage::CoverageSetting;
use crate::study::experience::{BEST_SET, BuyRequest};
use crate::study::table_study::{TableFigure, TableMetric, TableStudy};

/// One metric about a list of threats.
#[derive(Clone)]
pub struct TableMeasurement {
    pub setting: CoverageSetting,
    /// What `xp` asks for. It is `None` for coverage.
    pub buys: Option<BuyRequest>,
    pub metric: TableMetric,
    /// Whether the figure is the party's, and not each character's.
    pub is_of_party: bool,
}

impl TableMeasurement {
    /// Picks the figures that the claim is about, each with the words for whose it is. A character
    /// who has no such buy gives `None`, so that two sides still pair off by character.
    pub fn pick(&self, study: &TableStudy) -> Vec<(String, Option<Estimate>)> {
        let wants_one_buy = self
            .buys
            .as_ref()
            .is_some_and(|request| request.only.is_some());
        let wants_best_set = self
            .buys
            .as_ref()
            .is_some_and(BuyRequest::wants_only_best_set);
        let mut figures = study.figures();
        figures.retain(|figure| {
            figure.metric == self.metric
                && figure.member.is_none() == self.is_of_party
                && (figure.buy == BEST_SET) == wants_best_set
        });
        let measured = |figure: &TableFigure| {
            let mut subject = study.name_of(figure.member).to_owned();
            if !figure.buy.is_empty() {
                subject += &format!(" buying {}", figure.buy);
            }
            (subject, self.estimate(figure))
        };
        if !wants_one_buy {
            return figures.iter().map(measured).collect();
        }
        let members = 0..study.context().characters.len();
        let figure_of = |index| figures.iter().find(|figure| figure.member == Some(index));
        members
            .map(|index| figure_of(index).map(measured).unwrap_or_default())
            .collect()
    }

    fn estimate(&self, figure: &TableFigure) -> Option<Estimate> {
        // A gain that is free is beyond any bound, so it must not pass for having no figure.
        let is_free_gain = figure.xp == Some(0) && figure.gain > 0.0;
        if figure.value.is_none() && !is_free_gain {
            return None;
        }
        let is_price = self.metric == TableMetric::Xp;
        Some(Estimate {
            value: figure.value,
            interval: None,
            is_chance: !is_price,
            is_certain: is_price,
        })
    }
}
