//! The metrics of an encounter: the figures that it reports, and where the tally counts each.

use indexmap::IndexSet;

use super::bit_set::{BitSet, contains};
use super::encounter::{Combatant, Encounter};
use super::event::SpellFate;
use super::spell::{Casting, SCORE_UNITS_PER_POINT, Spell, SpellKind};
use super::tactic::{Tactic, TacticKind};
use super::tally::{CombatantCount, TallyLayout};
use crate::mechanic::Resource;
use crate::question::MetricName;
use crate::text::keyword_enum::Word;
use crate::text::names::{describe_unknown, same_name};
use crate::text::phrase::format_list;

/// The most alternatives that an error about an ambiguous metric lists.
const MAX_LISTED_CHOICES: usize = 12;

/// What a metric is about, which decides the table that shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FightTopic {
    Spell,
    Combatant,
    Uptime,
    Verdict,
}

/// What a metric measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FightMetricKind {
    /// The mean casts of a spell in a fight.
    Casts,
    /// The share of a spell's casts that end this way.
    Fate(SpellFate),
    /// The share of a spell's casts that are stopped and also turned on their caster.
    Reflected,
    /// The mean of one of a combatant's counts.
    Count(CombatantCount),
    /// The mean points that a combatant spends.
    Spent(Resource),
    /// The chance that a combatant ends with too few points to use.
    RunsDry(Resource),
    /// The chance that an effect stands, or an item works, at the end of this round.
    Uptime(usize),
    /// The mean score of this side.
    Score(usize),
    /// The chance that this side wins.
    Wins(usize),
    Draw,
}

impl FightMetricKind {
    pub fn topic(self) -> FightTopic {
        match self {
            Self::Casts | Self::Fate(_) | Self::Reflected => FightTopic::Spell,
            Self::Count(_) | Self::Spent(_) | Self::RunsDry(_) => FightTopic::Combatant,
            Self::Uptime(_) => FightTopic::Uptime,
            Self::Score(_) | Self::Wins(_) | Self::Draw => FightTopic::Verdict,
        }
    }

    /// Whether it is a chance from 0 to 1, and not a mean.
    pub fn is_chance(self) -> bool {
        match self {
            Self::Fate(_)
            | Self::Reflected
            | Self::RunsDry(_)
            | Self::Uptime(_)
            | Self::Wins(_)
            | Self::Draw => true,
            Self::Casts | Self::Count(_) | Self::Spent(_) | Self::Score(_) => false,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Casts => "mean_casts",
            Self::Fate(fate) => fate.word(),
            Self::Reflected => "reflected",
            Self::Count(count) => count.word(),
            Self::Spent(_) => "mean_cost",
            Self::RunsDry(_) => "runs_dry",
            Self::Uptime(_) => "uptime",
            Self::Score(_) => "score",
            Self::Wins(_) => "wins",
            Self::Draw => "draw",
        }
    }

    fn qualifier(self, encounter: &Encounter) -> String {
        match self {
            Self::Casts | Self::Fate(_) | Self::Reflected | Self::Count(_) | Self::Draw => {
                String::new()
            }
            Self::Spent(resource) | Self::RunsDry(resource) => resource.word().into(),
            Self::Uptime(round) => round.to_string(),
            Self::Score(side) | Self::Wins(side) => encounter.side_name(side),
        }
    }
}

/// One figure of an encounter. Its value is one count of the tally divided by another.
#[derive(Clone, Debug)]
pub struct FightMetric {
    pub kind: FightMetricKind,
    /// The `metric` column of a CSV file, as in `mean_cost`.
    pub name: &'static str,
    /// The `of` column, which holds the resource, round or side. It may be empty.
    pub qualifier: String,
    /// The name of the combatant that it is about.
    pub combatant: Option<String>,
    /// The name of the spell or item that it is about.
    pub spell: Option<String>,
    /// The index in the tally of what is counted.
    pub(super) numerator: usize,
    /// The index in the tally of the fights or casts that it is counted over.
    pub(super) denominator: usize,
    /// No single fight or cast adds more than this to the figure.
    pub(super) max_contribution: f64,
}

/// One of the things by which a claim picks out a metric.
struct MetricSelector<'a> {
    /// What an error calls it.
    noun: &'static str,
    /// How an error tells the user to supply it.
    how_to_add: &'static str,
    /// What the claim gives for it.
    given: Option<&'a str>,
    value_of: fn(&FightMetric) -> Option<&str>,
}

impl FightMetric {
    /// Finds the one metric that a name, a combatant and a spell pick out. The error says what to
    /// add, change or leave out.
    pub fn find_index(
        metrics: &[FightMetric],
        metric_name: &MetricName,
        [combatant, spell]: [Option<String>; 2],
    ) -> Result<usize, String> {
        let selectors = [
            MetricSelector {
                noun: "metric",
                how_to_add: "",
                given: Some(&metric_name.name),
                value_of: |metric| Some(metric.name),
            },
            MetricSelector {
                noun: "combatant",
                how_to_add: "add `combatant`",
                given: combatant.as_deref(),
                value_of: |metric| metric.combatant.as_deref(),
            },
            MetricSelector {
                noun: "spell",
                how_to_add: "add `spell`",
                given: spell.as_deref(),
                value_of: |metric| metric.spell.as_deref(),
            },
            MetricSelector {
                noun: "name in brackets",
                how_to_add: "add in brackets",
                given: metric_name.qualifier.as_deref(),
                value_of: |metric| Some(metric.qualifier.as_str()).filter(|text| !text.is_empty()),
            },
        ];
        let mut candidates: Vec<usize> = (0..metrics.len()).collect();
        for selector in selectors {
            selector.narrow(&mut candidates, metrics, &metric_name.name)?;
        }
        Ok(candidates[0])
    }
}

impl MetricSelector<'_> {
    /// Keeps the candidates that match. It is an error if none does, or if nothing is given and
    /// the candidates differ in this respect.
    fn narrow(
        &self,
        candidates: &mut Vec<usize>,
        metrics: &[FightMetric],
        metric_name: &str,
    ) -> Result<(), String> {
        let value_at = |index: usize| (self.value_of)(&metrics[index]);
        let known: IndexSet<&str> = candidates
            .iter()
            .filter_map(|&index| value_at(index))
            .collect();
        let Some(given) = self.given else {
            if known.len() > 1 {
                let choices = format_list(known.iter().take(MAX_LISTED_CHOICES), "or");
                return Err(format!(
                    "say which you mean: {}, one of {choices}",
                    self.how_to_add
                ));
            }
            return Ok(());
        };
        if known.is_empty() {
            return Err(format!("{metric_name} has no {}. Leave it out", self.noun));
        }
        candidates.retain(|&index| value_at(index).is_some_and(|value| same_name(value, given)));
        if candidates.is_empty() {
            return Err(describe_unknown(self.noun, given, known));
        }
        Ok(())
    }
}

impl Encounter {
    /// Lists its metrics. Two rulebooks give the same list, unless just one of them reflects spells.
    pub fn metrics(&self) -> Vec<FightMetric> {
        let mut metrics = self.spell_metrics();
        for who in 0..self.combatants.len() {
            metrics.extend(self.combatant_metrics(who));
        }
        let layout = TallyLayout::new(self);
        for who in 0..self.combatants.len() {
            metrics.extend(self.uptime_metrics(who, layout));
        }
        metrics.extend([
            self.metric(FightMetricKind::Score(0), None, TallyLayout::score(0)),
            self.metric(FightMetricKind::Score(1), None, TallyLayout::score(1)),
            self.metric(FightMetricKind::Wins(0), None, TallyLayout::wins(0)),
            self.metric(FightMetricKind::Wins(1), None, TallyLayout::wins(1)),
            self.metric(FightMetricKind::Draw, None, TallyLayout::DRAWS),
        ]);
        metrics
    }

    /// Lists the casts and fates of each spell that some tactic casts.
    fn spell_metrics(&self) -> Vec<FightMetric> {
        let mut metrics = Vec::new();
        for (index, spell) in self.spells.iter().enumerate() {
            if self.possible_targets(index) == 0 {
                continue;
            }
            let casts = TallyLayout::casts(index);
            metrics.push(FightMetric {
                spell: Some(spell.name.clone()),
                ..self.metric(FightMetricKind::Casts, None, casts)
            });
            for &fate in SpellFate::ALL {
                metrics.push(FightMetric {
                    spell: Some(spell.name.clone()),
                    denominator: casts,
                    ..self.metric(
                        FightMetricKind::Fate(fate),
                        None,
                        TallyLayout::fate(index, fate),
                    )
                });
            }
            if self.may_be_reflected(index) {
                let reflections = TallyLayout::reflections(index);
                metrics.push(FightMetric {
                    spell: Some(spell.name.clone()),
                    denominator: casts,
                    ..self.metric(FightMetricKind::Reflected, None, reflections)
                });
            }
        }
        metrics
    }

    /// Lists a combatant's counts, and its spending of each resource that it has points of.
    fn combatant_metrics(&self, who: usize) -> Vec<FightMetric> {
        let combatant = &self.combatants[who];
        let metric = |kind, numerator| self.metric(kind, Some(combatant), numerator);
        let mut metrics = Vec::new();
        for &count in CombatantCount::ALL {
            metrics.push(metric(
                FightMetricKind::Count(count),
                TallyLayout::count(who, count),
            ));
        }
        for resource in self.book.resources.iter() {
            if combatant.stated_points.get(resource) > 0 {
                metrics.push(metric(
                    FightMetricKind::Spent(resource),
                    TallyLayout::spent(who, resource),
                ));
                metrics.push(metric(
                    FightMetricKind::RunsDry(resource),
                    TallyLayout::ran_dry(who, resource),
                ));
            }
        }
        metrics
    }

    /// Lists the uptime in each round of every effect that a combatant may bear, and of its items.
    fn uptime_metrics(&self, who: usize, layout: TallyLayout) -> Vec<FightMetric> {
        let combatant = &self.combatants[who];
        let mut metrics = Vec::new();
        let mut add_each_round = |name: &str, first_round: usize| {
            for round in 1..=self.rounds {
                let numerator = TallyLayout::FIRST_UPTIME + first_round + round - 1;
                metrics.push(FightMetric {
                    spell: Some(name.into()),
                    ..self.metric(FightMetricKind::Uptime(round), Some(combatant), numerator)
                });
            }
        };
        for (index, spell) in self.spells.iter().enumerate() {
            if self.may_bear(who, index) {
                add_each_round(&spell.name, layout.uptime(who, index, 1));
            }
        }
        for (index, (name, _)) in combatant.items.iter().enumerate() {
            add_each_round(name, layout.item_uptime(who, index, 1));
        }
        metrics
    }

    /// Makes a metric that is counted for each fight, and is about no spell.
    fn metric(
        &self,
        kind: FightMetricKind,
        combatant: Option<&Combatant>,
        numerator: usize,
    ) -> FightMetric {
        FightMetric {
            kind,
            name: kind.name(),
            qualifier: kind.qualifier(self),
            combatant: combatant.map(|combatant| combatant.name.clone()),
            spell: None,
            numerator,
            denominator: TallyLayout::FIGHTS,
            max_contribution: self.max_contribution(kind, combatant),
        }
    }

    fn max_contribution(&self, kind: FightMetricKind, combatant: Option<&Combatant>) -> f64 {
        let rounds = self.rounds as f64;
        let turns = rounds * self.combatants.len() as f64;
        match kind {
            FightMetricKind::Casts => turns,
            FightMetricKind::Count(_) => rounds,
            FightMetricKind::Spent(resource) => combatant.map_or(0.0, |combatant| {
                combatant.stated_points.get(resource) as f64
            }),
            FightMetricKind::Score(_) => {
                let best_spell = self.spells.iter().map(max_points_per_turn).reduce(f64::max);
                turns * best_spell.unwrap_or(0.0)
            }
            FightMetricKind::Fate(_)
            | FightMetricKind::Reflected
            | FightMetricKind::RunsDry(_)
            | FightMetricKind::Uptime(_)
            | FightMetricKind::Wins(_)
            | FightMetricKind::Draw => 1.0,
        }
    }

    /// Whether a combatant starts with a spell's effect, or some tactic could give it one.
    fn may_bear(&self, who: usize, spell: usize) -> bool {
        let starting_effects = &self.combatants[who].starting_effects;
        let starts_with_it = starting_effects.iter().any(|(borne, _)| *borne == spell);
        let is_lasting = self.spells[spell].kind != SpellKind::Instant;
        let casts_it = |tactic: &Tactic| matches!(tactic.kind, TacticKind::Cast { spell: cast, .. } if cast == spell);
        let may_rebound =
            self.may_be_reflected(spell) && self.combatants[who].tactics.iter().any(casts_it);
        is_lasting && (starts_with_it || may_rebound || contains(self.possible_targets(spell), who))
    }

    /// Whether the rules let a counter turn a spell on its caster.
    fn may_be_reflected(&self, spell: usize) -> bool {
        self.book.counter.reflect_margin.peek().is_some() && self.spells[spell].kind.is_hostile()
    }

    /// Finds everyone on whom any tactic casts a spell.
    fn possible_targets(&self, spell_index: usize) -> BitSet {
        let mut all_targets = 0;
        for tactic in self
            .combatants
            .iter()
            .flat_map(|combatant| &combatant.tactics)
        {
            if let TacticKind::Cast { spell, targets, .. } = tactic.kind
                && spell == spell_index
            {
                all_targets |= targets;
            }
        }
        all_targets
    }
}

/// Returns the most that an instant scores in one cast, or that an effect scores in one round.
fn max_points_per_turn(spell: &Spell) -> f64 {
    let times = match &spell.casting {
        _ if spell.kind != SpellKind::Instant => 1,
        Casting::Rolled(rolls) => rolls
            .iter()
            .flatten()
            .map(|roll| roll.pool)
            .max()
            .unwrap_or(0),
        Casting::Fixed(successes) => *successes,
        Casting::Never => 0,
    };
    f64::from(times) * spell.worth_or_default() as f64 / SCORE_UNITS_PER_POINT as f64
}
