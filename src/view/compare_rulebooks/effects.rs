//! Boils a survey down to its distinct effects on the odds, and picks those that matter most.

use indexmap::IndexSet;

use crate::mechanic::Metric;
use crate::question::Kind;
use crate::study::compare::CellPair;
use crate::study::rulebook_survey::{RulebookSurvey, SurveyFinding, TYPICAL_PAIR, has_direction};
use crate::view::rule_changes::PLAIN_DICE_LABEL;

/// A chance that moves by less than this would not be felt at the table.
const MIN_CHANCE_CHANGE: f64 = 0.005;
/// A chance that moves by this much shows an effect well, even if another case moves further.
const PLAIN_CHANCE_CHANGE: f64 = 0.02;
const MIN_AVERAGE_CHANGE: f64 = 0.02;
/// Figures that differ by less than this are the same but for floating-point error.
const ROUNDING_ERROR: f64 = 1e-9;

/// What a change means to whoever makes the roll.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum EffectDirection {
    Gain,
    Loss,
    /// The roll could not be made before.
    New,
}

/// One way in which the odds have moved, with the case that shows it.
pub struct OddsEffect<'a> {
    pub finding: &'a SurveyFinding,
    /// The index of the case among the finding's pairs.
    pub pair_index: usize,
    pub metric: &'a Metric,
    pub direction: EffectDirection,
    /// Whether the typical roll shows it, and no pool or spend shows the opposite.
    pub is_general: bool,
    /// The labels of the actions that have just these figures.
    pub actions: IndexSet<&'a str>,
    /// The labels of all the actions that move in this way, by whatever amount.
    pub moved_actions: IndexSet<&'a str>,
    size: f64,
}

impl<'a> OddsEffect<'a> {
    pub fn pair(&self) -> &'a CellPair {
        &self.finding.pairs[self.pair_index]
    }

    /// Finds the case that shows how one metric of a finding moves in one direction, if it does.
    fn find(
        finding: &'a SurveyFinding,
        metric: &'a Metric,
        direction: EffectDirection,
    ) -> Option<OddsEffect<'a>> {
        let mut sizes = Vec::new();
        for pair in &finding.pairs {
            let is_knock_on = *metric != finding.metrics[0] && follows_from_rolls(pair, metric);
            sizes.push(if is_knock_on {
                0.0
            } else {
                movement(pair, metric, direction)
            });
        }
        let min_size = if metric.is_chance() {
            MIN_CHANCE_CHANGE
        } else {
            MIN_AVERAGE_CHANGE
        };
        let largest = sizes.iter().copied().fold(0.0, f64::max);
        if largest < min_size {
            return None;
        }
        // The largest change is often at an extreme, so the typical roll is told if it shows enough.
        let mut enough = largest / 2.0;
        if metric.is_chance() {
            enough = enough.min(PLAIN_CHANCE_CHANGE);
        }
        let is_typical_enough =
            direction == EffectDirection::New || sizes[TYPICAL_PAIR] >= enough.max(min_size);
        let pair_index = if is_typical_enough {
            TYPICAL_PAIR
        } else {
            let is_largest = |&size: &f64| size > largest - ROUNDING_ERROR;
            sizes.iter().position(is_largest)?
        };
        let has_exception = sizes.iter().any(|&size| size <= -min_size);
        let label = finding.action_label.as_deref().unwrap_or(PLAIN_DICE_LABEL);
        Some(OddsEffect {
            finding,
            pair_index,
            metric,
            direction,
            is_general: finding.is_typical && sizes[TYPICAL_PAIR] >= min_size && !has_exception,
            actions: IndexSet::from([label]),
            moved_actions: IndexSet::from([label]),
            size: sizes[pair_index],
        })
    }

    /// Names what sort of figure it is about. Every way of succeeding is one sort, and each risk
    /// and price is another.
    fn topic(&self) -> String {
        match self.metric {
            Metric::Botch | Metric::Botched | Metric::BotchIfRolled => "botch".into(),
            Metric::MeanTime(_) => "time".into(),
            metric if self.is_side_effect() => metric.key(),
            _ => String::new(),
        }
    }

    fn is_side_effect(&self) -> bool {
        self.metric.is_lower_better()
            || *self.metric == Metric::Reflected
            || *self.metric != self.finding.metrics[0]
    }

    /// Tells whether `smaller` would only say again what this says.
    fn covers(&self, smaller: &OddsEffect) -> bool {
        if self.direction != smaller.direction || self.topic() != smaller.topic() {
            return false;
        }
        if self.has_same_figures(smaller) {
            return true;
        }
        let has_same_cause = self.finding.causes == smaller.finding.causes
            && self.finding.sample.situation.kind == smaller.finding.sample.situation.kind;
        self.direction != EffectDirection::New && (self.is_side_effect() || has_same_cause)
    }

    /// Tells whether two effects are of the same case and figures, whatever their actions.
    fn has_same_figures(&self, other: &OddsEffect) -> bool {
        let mut sides = self.pair().sides.iter().zip(&other.pair().sides);
        self.metric == other.metric
            && sides.all(|(ours, theirs)| {
                let mut situation = theirs.context.situation.clone();
                situation.action.clone_from(&ours.context.situation.action);
                let our_figure = ours.number(self.metric).unwrap_or(0.0);
                let their_figure = theirs.number(self.metric).unwrap_or(0.0);
                situation == ours.context.situation
                    && ours.inputs == theirs.inputs
                    && (our_figure - their_figure).abs() < ROUNDING_ERROR
            })
    }

    /// Tells whether it ranks before `other`. A change in an average cannot be weighed against a
    /// change in a chance, so averages come later. Plain rolls follow magic, and what is new is last.
    fn outranks(&self, other: &OddsEffect) -> bool {
        let class = |effect: &OddsEffect| {
            let is_new = effect.direction == EffectDirection::New;
            let is_plain_roll = effect.finding.sample.situation.kind == Kind::Roll;
            (is_new, is_plain_roll, !effect.metric.is_chance())
        };
        if class(self) == class(other) {
            self.size > other.size + ROUNDING_ERROR
        } else {
            class(self) < class(other)
        }
    }
}

/// Tells whether an average cost or time may have moved only because more or fewer rolls are made.
fn follows_from_rolls(pair: &CellPair, metric: &Metric) -> bool {
    let [base, variant] = &pair.sides;
    let has_moved = |count: &Metric| {
        let change = pair.change(count).and_then(|change| change.value);
        change.is_some_and(|change| change.abs() > ROUNDING_ERROR)
    };
    matches!(metric, Metric::MeanCost(_) | Metric::MeanTime(_))
        && base.min_points_needed() == variant.min_points_needed()
        && [Metric::MeanRolls, Metric::MeanCasts].iter().any(has_moved)
}

/// Gives how far a metric moves in a direction. It is negative if the metric moves the other way.
fn movement(pair: &CellPair, metric: &Metric, direction: EffectDirection) -> f64 {
    let [base, variant] = &pair.sides;
    let rise = pair.change(metric).and_then(|change| change.value);
    let rise = rise.unwrap_or(0.0);
    let gain = if metric.is_lower_better() {
        -rise
    } else {
        rise
    };
    match direction {
        EffectDirection::Gain => gain,
        EffectDirection::Loss => -gain,
        EffectDirection::New if base.odds.is_err() => variant.number(metric).unwrap_or(0.0),
        EffectDirection::New => 0.0,
    }
}

/// Lists the effects that could be felt at the table, the largest first, and none twice.
pub fn distinct_effects(survey: &RulebookSurvey) -> Vec<OddsEffect<'_>> {
    let mut ranked: Vec<OddsEffect> = Vec::new();
    for finding in &survey.findings {
        let directions: &[EffectDirection] = if finding.is_new() {
            &[EffectDirection::New]
        } else {
            &[EffectDirection::Gain, EffectDirection::Loss]
        };
        for metric in finding
            .metrics
            .iter()
            .filter(|metric| has_direction(metric))
        {
            for &direction in directions {
                if let Some(effect) = OddsEffect::find(finding, metric, direction) {
                    let rank = ranked.partition_point(|earlier| !effect.outranks(earlier));
                    ranked.insert(rank, effect);
                }
            }
        }
    }

    let mut distinct: Vec<OddsEffect> = Vec::new();
    for effect in ranked {
        let Some(larger) = distinct.iter_mut().find(|larger| larger.covers(&effect)) else {
            distinct.push(effect);
            continue;
        };
        if larger.has_same_figures(&effect) {
            larger.actions.extend(&effect.actions);
            larger.is_general &= effect.is_general;
        }
        larger.moved_actions.extend(&effect.actions);
    }
    distinct
}

/// Picks up to `count` effects, and keeps their order. The first of each topic and of each changed
/// rule is picked before any other, so that one sweeping rule cannot crowd out the rest.
pub fn main_effects<'a, 'b>(
    effects: &'b [OddsEffect<'a>],
    count: usize,
) -> Vec<&'b OddsEffect<'a>> {
    let mut topics = IndexSet::new();
    let mut causes = IndexSet::new();
    let mut news = Vec::new();
    let mut rest = Vec::new();
    for (index, effect) in effects.iter().enumerate() {
        let mut is_news = topics.insert((effect.topic(), effect.direction));
        for &cause in &effect.finding.causes {
            is_news |= causes.insert(cause);
        }
        if is_news {
            news.push(index);
        } else {
            rest.push(index);
        }
    }
    news.append(&mut rest);
    news.truncate(count);
    news.sort_unstable();
    news.into_iter().map(|index| &effects[index]).collect()
}
