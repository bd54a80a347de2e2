//! The goal of `solve`, such as `stopped>=75%`: reading it, checking it, and testing a figure against it.

use std::fmt;
use std::str::FromStr;

use crate::error::{Diagnostic, Result, bad_input};
use crate::mechanic::Metric;
use crate::question::{Flag, InputError, Kind, MetricName, Question};
use crate::stats::Estimate;
use crate::text::numbers::parse_decimal;
use crate::text::phrase::excerpt;

/// Exact figures carry rounding, which must not make "at least 50%" miss a true 50%.
pub const ROUNDING_TOLERANCE: f64 = 1e-12;

/// A bound that one figure must meet.
#[derive(Clone, Debug)]
pub struct Goal {
    /// If this is `None`, the goal is about the question's main figure.
    pub metric_name: Option<MetricName>,
    /// Whether the figure must be above the target, and not below it.
    pub is_floor: bool,
    /// Whether a figure that equals the target misses the goal.
    pub is_strict: bool,
    pub target: f64,
    /// The goal as it is shown.
    text: String,
}

impl FromStr for Goal {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Goal> {
        let mut normalized = text.replace('≥', ">=").replace('≤', "<=");
        if parse_decimal(&normalized).is_ok() {
            normalized.insert_str(0, ">=");
        }
        let Some(sign_index) = normalized.rfind(['<', '>']) else {
            bad_input!(
                "\"{}\" is not a goal. Write a chance such as 50%, or METRIC>=X or METRIC<=X in quotes, as in \"stopped>=75%\"",
                excerpt(text)
            )
        };
        let (name, comparison) = normalized.split_at(sign_index);
        let (sign, after_sign) = comparison.split_at(1);
        let number = after_sign.strip_prefix('=').unwrap_or(after_sign);
        let target = parse_decimal(number).map_err(Diagnostic::input)?;
        let metric_name = if name.trim().is_empty() {
            None
        } else {
            Some(name.parse()?)
        };
        // A goal with no name keeps its sign, since a name will be put in front of it.
        let shown = if metric_name.is_some() {
            text
        } else {
            &normalized
        };
        Ok(Goal {
            metric_name,
            is_floor: sign == ">",
            is_strict: !after_sign.starts_with('='),
            target,
            text: shown.trim().into(),
        })
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

pub fn goal_error(message: String) -> Diagnostic {
    InputError::BadValue(Flag::Goal, message).into()
}

impl Goal {
    /// Gives the goal and the name of its metric, which is the question's main one if it named none.
    pub(super) fn for_question(&self, question: &Question) -> Result<(Goal, MetricName)> {
        let situation = &question.situation;
        let name = match situation.kind {
            Kind::Roll | Kind::Suppress => {
                format!("at_least[{}]", situation.thresholds.first().unwrap_or(&1))
            }
            Kind::Strip if self.metric_name.is_none() && !question.strips_given_effects() => {
                return Err(InputError::Needs(Flag::Goal, Flag::Effect).into());
            }
            Kind::Strip => "clean".into(),
            Kind::Counter => "stopped".into(),
            Kind::Unweave | Kind::Extended => "success".into(),
            Kind::Contest => "win".into(),
        };
        self.with_default_name(&name)
    }

    /// Gives the goal and the name of its metric, which is `name` if it named none.
    pub(super) fn with_default_name(&self, name: &str) -> Result<(Goal, MetricName)> {
        if let Some(name) = &self.metric_name {
            return Ok((self.clone(), name.clone()));
        }
        let goal = Goal {
            text: format!("{name}{self}"),
            ..self.clone()
        };
        Ok((goal, name.parse()?))
    }

    /// Refuses a target that makes no sense for the metric, or that every figure meets.
    pub(super) fn check_against(&self, metric: &Metric, name: &MetricName) -> Result<()> {
        if metric.is_chance() {
            return self.check_as_chance(name).map_err(goal_error);
        }
        let can_be_negative = *metric == Metric::MeanMargin;
        if !can_be_negative && self.is_floor && self.is_met_by(0.0) {
            let message = format!("no figure could miss {self}. Give a target above 0");
            return Err(goal_error(message));
        }
        Ok(())
    }

    fn check_as_chance(&self, name: &MetricName) -> Result<(), String> {
        let lacks_percent_sign = !self.text.ends_with('%') && (1.0..100.0).contains(&self.target);
        let percent = if lacks_percent_sign { self.target } else { 1.0 };
        let sign = if self.is_floor { '>' } else { '<' };
        let equals = if self.is_strict { "" } else { "=" };
        let hint = format!("For {percent}%, write \"{name}{sign}{equals}{percent}%\"");
        if !(0.0..=1.0).contains(&self.target) {
            return Err(format!(
                "{name} is a chance, so give it from 0% to 100%, or from 0 to 1. {hint}"
            ));
        }
        if self.is_met_by(0.0) && self.is_met_by(1.0) {
            return Err(format!("no chance could miss {self}. {hint}"));
        }
        // Whoever means "short of certain" can write 100%.
        if !self.is_floor && lacks_percent_sign {
            return Err(format!(
                "{self} means under 100%, which only a certainty misses. {hint}"
            ));
        }
        Ok(())
    }

    /// Gives the comparison in words.
    pub fn relation(&self) -> &'static str {
        match (self.is_floor, self.is_strict) {
            (true, false) => "at least",
            (true, true) => "over",
            (false, false) => "at most",
            (false, true) => "under",
        }
    }

    /// Gives how far past the target a value is. It is negative if the value falls short.
    pub(super) fn margin(&self, value: f64) -> f64 {
        if self.is_floor {
            value - self.target
        } else {
            self.target - value
        }
    }

    pub(super) fn is_met_by_estimate(&self, estimate: Estimate) -> bool {
        // A chance that only rounds to 100%, or to 0%, is not a certainty.
        let extreme = if self.is_floor { 1.0 } else { 0.0 };
        let demands_certainty = estimate.is_chance && self.target == extreme;
        let is_met = estimate.value.is_some_and(|value| self.is_met_by(value));
        is_met && (estimate.is_certain || !demands_certainty)
    }

    fn is_met_by(&self, value: f64) -> bool {
        // Rounding is relative, so that a chance which is merely tiny does not pass for "never".
        let tolerance = ROUNDING_TOLERANCE * self.target.abs();
        if self.is_strict {
            self.margin(value) > tolerance
        } else {
            self.margin(value) >= -tolerance
        }
    }
}
