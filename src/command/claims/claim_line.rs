//! One line of a claim, with the keys of the file that errors about it point at.

use indexmap::IndexSet;

use crate::command::line::CommandLine;
use crate::error::{Diagnostic, Result};
use crate::mechanic::Metric;
use crate::question::{Flag, MetricName};
use crate::study::table_study::TableMetric;
use crate::toml_tree::Node;

/// A claim's `question` or `relative-to`, perhaps for one entry of its `order` or `each`.
#[derive(Clone, Copy)]
pub struct ClaimLine<'a> {
    pub claim: &'a Node,
    /// The key that holds the line.
    pub key: &'a Node,
    pub entry: Option<&'a Node>,
    pub metric_name: &'a MetricName,
}

impl ClaimLine<'_> {
    pub fn parse(&self) -> Result<CommandLine> {
        CommandLine::parse(&self.key.text()?).map_err(|error| error.at(self.key))
    }

    /// Gives the key that is to blame for a line which cannot be answered: its entry, if it has one.
    pub fn innermost_key(&self) -> &Node {
        self.entry.unwrap_or(self.key)
    }

    /// Finds the claim's metric among those that its question has.
    pub fn metric(&self, known: &IndexSet<Metric>) -> Result<Metric> {
        let key = self.claim.require("metric")?;
        let mut known = known.clone();
        if known.contains(&Metric::Stopped) {
            // Under rules that reflect nothing the chance is 0, which `tune` may change.
            known.insert(Metric::Reflected);
        }
        let metric = self.metric_name.select_one(&known);
        metric.map_err(|reason| key.error(format!("check the name: {reason}")))
    }

    /// Tells whether a line of `options` is about a whole list of threats.
    pub fn is_about_a_list(&self, parsed: &CommandLine) -> bool {
        parsed.args.has(Flag::Threats)
            || TableMetric::select(self.metric_name, TableMetric::OF_COVERAGE).is_ok()
    }

    pub fn is_per_point(&self) -> bool {
        self.claim.get("per").is_some()
    }

    /// Refuses any of `keys`, which are for a claim about something other than `subject`.
    pub fn refuse_keys(&self, keys: &[&str], subject: &str) -> Result<()> {
        match keys.iter().find_map(|key| self.claim.get(key)) {
            Some(key) => Err(key.error(format_args!(
                "this is not for a claim about {subject}. Leave it out"
            ))),
            None => Ok(()),
        }
    }
}

/// Makes the error for an entry that gives what the line already has.
pub fn given_twice_error(flag: Flag, entry: &Node) -> Diagnostic {
    let error = Diagnostic::input_for(|audience| {
        format!("the question has its own {}. Keep one", audience.name(flag))
    });
    error.at(entry)
}
