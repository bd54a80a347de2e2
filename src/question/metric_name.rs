//! A metric as the user names it: `botch`, `at_least` or `at_least[3]`.

use std::fmt;
use std::str::FromStr;

use indexmap::IndexSet;

use super::{Flag, InputError};
use crate::error::{Diagnostic, Result, bad_input};
use crate::mechanic::Metric;
use crate::text::names::{describe_unknown, normalize_name};
use crate::text::phrase::{excerpt, format_list};

/// The name of one metric, or of a family of them such as all the `at_least` figures.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MetricName {
    pub name: String,
    /// The text in square brackets. `None` picks the whole family.
    pub qualifier: Option<String>,
}

impl FromStr for MetricName {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<MetricName> {
        let mut name = text;
        let mut qualifier = None;
        if let Some((before, after)) = text.trim().split_once('[') {
            let Some(inside) = after.strip_suffix(']') else {
                bad_input!(
                    "\"{}\" lacks its closing ], as in at_least[3]",
                    excerpt(text)
                )
            };
            name = before;
            qualifier = Some(inside.trim().to_owned());
        }
        Ok(MetricName {
            name: name.trim().to_lowercase().replace(['-', ' '], "_"),
            qualifier,
        })
    }
}

impl fmt::Display for MetricName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        if let Some(qualifier) = &self.qualifier {
            write!(f, "[{qualifier}]")?;
        }
        Ok(())
    }
}

impl MetricName {
    /// Reads the names of `--only`. Commas separate them, except inside square brackets.
    pub fn parse_list(text: &str) -> Result<Vec<MetricName>> {
        let mut is_in_brackets = false;
        let parts = text.split(|character| {
            if matches!(character, '[' | ']') {
                is_in_brackets = character == '[';
            }
            character == ',' && !is_in_brackets
        });
        let mut names = Vec::new();
        for part in parts.filter(|part| !part.trim().is_empty()) {
            names.push(part.parse()?);
        }
        if names.is_empty() {
            bad_input!("name one or more metrics, as in botch,mean");
        }
        Ok(names)
    }

    /// Makes an error of the reason why a metric cannot be picked, located at `--metric`.
    pub fn error(reason: String) -> InputError {
        InputError::BadValue(Flag::Metric, reason)
    }

    pub fn matches(&self, metric: &Metric) -> bool {
        self.name == metric.name()
            && self
                .qualifier
                .as_ref()
                .is_none_or(|qualifier| metric.has_qualifier(qualifier))
    }

    /// Gives the `known` metrics that match, or else says why there are none.
    pub fn select(&self, known: &IndexSet<Metric>) -> Result<Vec<Metric>, String> {
        let picked: Vec<Metric> = known
            .iter()
            .filter(|metric| self.matches(metric))
            .cloned()
            .collect();
        if !picked.is_empty() {
            return Ok(picked);
        }
        let message = describe_unknown("metric", &self.to_string(), self.suggestions(known));
        Err(format!("for this question, {message}"))
    }

    /// Lists the members of the named family or, if there is no such family, all the families.
    fn suggestions(&self, known: &IndexSet<Metric>) -> IndexSet<String> {
        let family: IndexSet<String> = known
            .iter()
            .filter(|metric| normalize_name(metric.name()) == normalize_name(&self.name))
            .map(Metric::key)
            .collect();
        if family.is_empty() {
            return known.iter().map(|metric| metric.name().into()).collect();
        }
        family
    }

    /// As [`MetricName::select`], where exactly one metric is wanted.
    pub fn select_one(&self, known: &IndexSet<Metric>) -> Result<Metric, String> {
        match self.select(known)?.as_slice() {
            [metric] => Ok(metric.clone()),
            several => {
                let examples = format_list(several.iter().take(3).map(Metric::key), "or");
                Err(format!(
                    "say which {} you mean, such as {examples}",
                    self.name
                ))
            }
        }
    }
}
