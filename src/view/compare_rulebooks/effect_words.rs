//! Puts the effects of a change of rules into plain sentences, a table and a chart.

use super::effects::{EffectDirection, OddsEffect};
use crate::mechanic::Metric;
use crate::question::{Input, Kind};
use crate::render::chart::{Chart, ChartKind};
use crate::render::{Table, TableCell, number};
use crate::text::phrase::{format_count, format_dice, format_list, format_successes};
use crate::view::compare::SIDE_NAMES;
use crate::view::phrases::{describe_activity, metric_label};
use crate::view::rule_changes::{PLAIN_DICE_LABEL, describe_sample_details};

/// Chances that differ by less than this get a decimal, since whole percents would misstate it.
const MIN_CHANGE_IN_WHOLE_PERCENTS: f64 = 0.03;

impl OddsEffect<'_> {
    /// Says who does what more or less, with the figures and the case that they are of.
    pub fn describe(&self) -> String {
        self.describe_with_figures(&self.describe_case()) + &self.describe_other_actions()
    }

    /// Says the same of one action alone, and leaves out what every typical roll is up against.
    pub fn describe_for_a_glance(&self) -> String {
        if self.finding.is_typical {
            let pool_and_spend = self.describe_pool_and_spend().join(", ");
            self.describe_with_figures(&format!("a typical case, with {pool_and_spend}"))
        } else {
            self.describe_with_figures(&self.describe_case())
        }
    }

    fn describe_with_figures(&self, case: &str) -> String {
        let trend = self.describe_trend();
        if self.direction == EffectDirection::New {
            return format!("{trend} ({case}).");
        }
        let [before, after] = self.figures().map(|figure| figure.text());
        format!("{trend}, {before} before and {after} after ({case}).")
    }

    /// Says who does what more or less, with no figures. It names the case only if the trend is false without it.
    pub fn describe_briefly(&self) -> String {
        let mut text = self.describe_trend();
        if !self.finding.is_typical {
            text += &format!(" ({})", self.describe_case());
        } else if !self.is_general {
            text += &format!(" ({})", self.describe_pool_and_spend().join(", "));
        }
        format!("{text}.{}", self.describe_other_actions())
    }

    /// Gives, for example, "Mage: a counter stops the spell more often".
    fn describe_trend(&self) -> String {
        let who = format_list(self.named_actions(), "and");
        let attempt = name_attempt(self.finding.sample.situation.kind);
        let is_gain = self.direction == EffectDirection::Gain;
        let rises = is_gain != self.metric.is_lower_better();
        let trend = if self.direction == EffectDirection::New {
            let [_, after] = self.figures();
            format!("{} {} of the time", self.describe_event(), after.text())
        } else if !self.metric.is_chance() {
            describe_average_trend(self.metric, rises)
        } else if rises {
            format!("{} more often", self.describe_event())
        } else {
            format!("{} less often", self.describe_event())
        };
        format!("{who}: {attempt} {trend}")
    }

    /// Says what the attempt does when the metric's event happens, as in "stops the spell".
    fn describe_event(&self) -> String {
        let label = metric_label(self.metric, &self.finding.sample.situation);
        match self.metric {
            Metric::Stopped | Metric::StoppedIfCast => "stops the spell".into(),
            Metric::Reflected => "turns the spell on its caster".into(),
            Metric::Untouched => "leaves the spell untouched".into(),
            Metric::Fizzled => "ends with the spell fizzling".into(),
            Metric::Unaware => "ends with the spell unnoticed".into(),
            Metric::Botch | Metric::BotchIfRolled => "botches".into(),
            Metric::Botched => "ends in a botch".into(),
            Metric::Success | Metric::Reached | Metric::AtLeast(1) => "succeeds".into(),
            Metric::SuccessBy(roll) | Metric::ReachedBy(roll) => format!("succeeds by roll {roll}"),
            Metric::AtLeast(count) => format!("scores {} or more", format_successes(*count)),
            Metric::TurnsAtLeast(count) => {
                format!("lasts {} or more", format_count(*count, "turn", "turns"))
            }
            Metric::Win => "is won".into(),
            Metric::Lose => "is lost".into(),
            // The labels of these begin with a verb.
            Metric::Tier(_)
            | Metric::Stripped(..)
            | Metric::Clean
            | Metric::Collateral
            | Metric::Backfire
            | Metric::OutOfRolls
            | Metric::OutOfResources => label.to_lowercase(),
            _ => format!("ends in “{label}”"),
        }
    }

    /// Gives the actions that a sentence opens with: a pair that has the same figures, or else one.
    fn named_actions(&self) -> Vec<&str> {
        let count = if self.moved_actions.len() == 2 { 2 } else { 1 };
        self.actions.iter().copied().take(count).collect()
    }

    fn describe_other_actions(&self) -> String {
        let named = self.named_actions();
        let mut others: Vec<&str> = self.moved_actions.iter().copied().collect();
        others.retain(|label| !named.contains(label));
        let others = match others[..] {
            [] => return String::new(),
            [PLAIN_DICE_LABEL] => PLAIN_DICE_LABEL.to_lowercase(),
            [label] => label.into(),
            _ => format!("{} other actions", others.len()),
        };
        if self.direction == EffectDirection::New {
            format!(" The same goes for {others}.")
        } else {
            format!(" The trend is the same for {others}.")
        }
    }

    fn describe_pool_and_spend(&self) -> Vec<String> {
        let [base, variant] = &self.pair().sides;
        let mut phrases = vec![match &self.finding.dots {
            Some((_, dots)) => format!("{} dots in each trait", dots[self.pair_index]),
            None => format_dice(variant.inputs[Input::Pool].unwrap_or(0)),
        }];
        let old_spend = base.inputs[Input::Spend].unwrap_or(0);
        let new_spend = variant.inputs[Input::Spend].unwrap_or(0);
        let is_late = variant
            .terms
            .is_some_and(|terms| terms.late_spend.is_offered());
        let spending = if is_late {
            "spending up to"
        } else {
            "spending"
        };
        if old_spend != new_spend && base.odds.is_ok() {
            phrases.push(format!("{spending} {new_spend} in place of {old_spend}"));
        } else if new_spend > 0 {
            phrases.push(format!("{spending} {new_spend}"));
        }
        phrases
    }

    /// Gives, for example, "6 dice, spending 3, against a 3-success spell".
    fn describe_case(&self) -> String {
        let [_, variant] = &self.pair().sides;
        let mut phrases = self.describe_pool_and_spend();
        let label_modifier = |id: &str| {
            let mut labels = variant.context.modifier_labels.iter();
            let found = labels.find(|(known, _)| known == id);
            found.map_or(id, |(_, label)| label).to_owned()
        };
        phrases.extend(describe_sample_details(
            &self.finding.sample,
            &label_modifier,
        ));
        phrases.join(", ")
    }

    /// Gives the figures before and after, with no more digits than it takes to tell them apart.
    fn figures(&self) -> [TableCell; 2] {
        let pair = self.pair();
        let change = pair.change(self.metric).and_then(|change| change.value);
        let is_slight = change.is_some_and(|change| change.abs() < MIN_CHANGE_IN_WHOLE_PERCENTS);
        pair.sides.each_ref().map(|cell| {
            let Some(estimate) = cell.estimate(self.metric) else {
                return TableCell::Refused;
            };
            let value = estimate.value.unwrap_or(0.0);
            if !self.metric.is_chance() {
                TableCell::Short(number::format_plain(number::rounded(value, 2)))
            } else if estimate.is_certain && value == 0.0 {
                TableCell::Short("0%".into())
            } else if is_slight {
                TableCell::Figure(estimate)
            } else {
                TableCell::Rough(estimate)
            }
        })
    }

    /// Names the figure and its roll in one label, since a phone has no room for two columns of words.
    fn row_labels(&self) -> Vec<String> {
        let situation = &self.finding.sample.situation;
        let activity = match self.finding.action_label {
            Some(_) => describe_activity(situation, self.actions[0]),
            None => describe_activity(situation, ""),
        };
        let figure = metric_label(self.metric, situation);
        vec![format!("{figure}: {activity} ({})", self.describe_case())]
    }
}

fn name_attempt(kind: Kind) -> &'static str {
    match kind {
        Kind::Roll => "a roll",
        Kind::Contest => "a contest",
        Kind::Extended => "an extended roll",
        Kind::Strip => "a dispel",
        Kind::Counter => "a counter",
        Kind::Suppress => "a suppression",
        Kind::Unweave => "an unweaving",
    }
}

fn describe_average_trend(metric: &Metric, rises: bool) -> String {
    let pick = |higher: &'static str, lower: &'static str| if rises { higher } else { lower };
    let trend = match metric {
        Metric::MeanCost(resource) => format!("costs {} {resource}", pick("more", "less")),
        Metric::MeanTime(unit) => format!("takes {} {unit}", pick("more", "fewer")),
        Metric::MeanRolls => format!("takes {} rolls", pick("more", "fewer")),
        Metric::MeanCasts => format!("takes {} casts", pick("more", "fewer")),
        Metric::MeanTurns => format!("lasts {} turns", pick("more", "fewer")),
        Metric::MeanSeconds => format!("lasts {} seconds", pick("more", "fewer")),
        Metric::Needed => format!("needs {} successes", pick("more", "fewer")),
        Metric::Mean | Metric::MeanOnSuccess => {
            format!("scores {} successes", pick("more", "fewer"))
        }
        Metric::MeanRemaining => format!("leaves the spell {}", pick("stronger", "weaker")),
        Metric::MeanStrengthLeft(_, name) => {
            format!("leaves {name} {}", pick("stronger", "weaker"))
        }
        _ => return format!("{} “{}”", pick("raises", "lowers"), metric.label()),
    };
    trend + " on average"
}

/// Gives each effect a row, with its figures before and after.
pub fn effects_table(effects: &[&OddsEffect]) -> Table {
    let mut table = Table::new("", &["Figure"], &SIDE_NAMES);
    for effect in effects {
        table
            .rows
            .push((effect.row_labels(), effect.figures().into()));
    }
    table
}

/// Draws each effect as a bar before and a bar after.
///
/// Averages are drawn only where no chance has moved, since the two cannot share a scale.
pub fn effects_chart(effects: &[&OddsEffect], subtitle: &str, caption: &str) -> Option<Chart> {
    let has_chances = effects.iter().any(|effect| effect.metric.is_chance());
    let mut table = Table::new("The largest changes", &[""], &SIDE_NAMES);
    for effect in effects {
        if effect.metric.is_chance() != has_chances {
            continue;
        }
        let mut bars = effect.figures();
        for (bar, cell) in bars.iter_mut().zip(&effect.pair().sides) {
            // A figure that was put as bare text has no length to draw.
            if let (TableCell::Short(_), Some(estimate)) = (&bar, cell.estimate(effect.metric)) {
                *bar = TableCell::Figure(estimate);
            }
        }
        table.rows.push((effect.row_labels(), bars.into()));
    }
    if table.rows.is_empty() {
        return None;
    }
    let chart = Chart::new(ChartKind::GroupedBars, &table, subtitle, caption);
    Some(chart.with_value_label(if has_chances { "Chance" } else { "Average" }))
}
