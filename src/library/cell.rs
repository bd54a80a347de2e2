//! The public methods that read the inputs and figures of a [`Cell`].

use crate::error::{Error, Result};
use crate::question::{Input, MetricName, ModifierUse};
use crate::render::number;
use crate::stats::Figure;
use crate::study::Cell;
use crate::text::names::{describe_unknown, same_name};

impl Cell {
    /// The number that this cell was given, or took by default.
    pub fn input(&self, input: Input) -> Option<u16> {
        self.inputs[input]
    }

    /// The id of its action, or `None` for plain dice.
    pub fn action(&self) -> Option<&str> {
        self.context.situation.action.as_deref()
    }

    /// How many times a modifier applies to its roll.
    pub fn times(&self, modifier: &str) -> u16 {
        self.context
            .situation
            .modifiers
            .iter()
            .find(|used| same_name(&used.id, modifier))
            .map_or(0, ModifierUse::count)
    }

    /// The value that `--vary` gave a rulebook key, as `--set` would write it.
    pub fn varied(&self, key: &str) -> Option<&str> {
        let (vary, value_index) = self
            .context
            .varied
            .iter()
            .find(|(vary, _)| same_name(&vary.key, key))?;
        Some(&vary.values[*value_index])
    }

    /// The difficulty actually rolled.
    pub fn effective_difficulty(&self) -> Option<u8> {
        self.difficulty()
    }

    /// Why the cell has no figures, if it has none.
    pub fn refusal(&self) -> Option<&Error> {
        let diagnostic = self.diagnostic()?;
        Some(self.public_error.get_or_init(|| diagnostic.clone().into()))
    }

    /// A figure by its name, such as `botch` or `at_least[3]`.
    pub fn value(&self, metric: &str) -> Option<f64> {
        self.find_figure(metric)?.estimate.value
    }

    /// As [`Cell::value`], telling apart why there is none.
    ///
    /// A cell that the rules forbid gives its [`Cell::refusal`], and a name that is none of this
    /// question's gives [`Error::Input`], with the nearest. `None` is a figure that is undefined.
    pub fn figure(&self, metric: &str) -> Result<Option<f64>, Error> {
        if let Some(refusal) = self.refusal() {
            return Err(refusal.clone());
        }
        let Some(figure) = self.find_figure(metric) else {
            let message = describe_unknown("metric", metric, self.metrics());
            return Err(Error::Input(message));
        };
        Ok(figure.estimate.value)
    }

    /// The name of each of its figures.
    pub fn metrics(&self) -> Vec<String> {
        self.figures()
            .iter()
            .map(|figure| figure.metric.key())
            .collect()
    }

    /// What a figure is, in the game's words: "Spell stopped".
    pub fn label(&self, metric: &str) -> Option<String> {
        Some(self.find_figure(metric)?.metric.label())
    }

    /// A figure as people read it, with no more digits than it supports: "42.0%".
    pub fn text(&self, metric: &str) -> Option<String> {
        Some(number::format_figure(&self.find_figure(metric)?.estimate))
    }

    /// The 95% interval of a simulated figure.
    pub fn interval(&self, metric: &str) -> Option<(f64, f64)> {
        self.find_figure(metric)?.estimate.interval
    }

    /// The exact value of a figure, unless the engine only simulated.
    pub fn exact(&self, metric: &str) -> Option<f64> {
        self.find_figure(metric)?.exact
    }

    fn find_figure(&self, metric: &str) -> Option<&Figure> {
        let qualifier = metric
            .parse::<MetricName>()
            .ok()?
            .qualifier
            .unwrap_or_default();
        self.figures().iter().find(|figure| {
            same_name(&figure.metric.key(), metric) && figure.metric.has_qualifier(&qualifier)
        })
    }
}
