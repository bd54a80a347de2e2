//! Measuring one figure: of a question's cells, of a roster's characters, or of a fight.

use std::sync::{Arc, OnceLock};

use super::table_measurement::TableMeasurement;
use crate::engine::{Engine, Runner};
use crate::error::{Diagnostic, Result};
use crate::fight::{Encounter, FightResults};
use crate::mechanic::Metric;
use crate::party::Roster;
use crate::question::{Question, Threat};
use crate::rulebook::{AnswerBasis, MAX_VARIANTS, Rulebook, RulebookVariants, Trace};
use crate::stats::Estimate;
use crate::study::batches::{answer_batch, batches};
use crate::study::cell::{Cell, PreparedCell, certain_zero};
use crate::study::options::PartyOptions;
use crate::study::sweep::prepare_cells;
use crate::study::table_study::TableStudy;

/// A fight, which is played once however many claims are about it.
pub struct SharedFight {
    pub encounter: Encounter,
    pub results: OnceLock<FightResults>,
}

impl SharedFight {
    /// Gives one of the fight's figures. A fight is always simulated, whatever the runner's engine.
    fn estimate(
        &self,
        metric_index: usize,
        runner: &Runner,
        basis: &mut AnswerBasis,
    ) -> Result<Estimate> {
        let runner = runner.with_engine(Engine::Simulate, runner.settings.effort);
        let trials = Encounter::trial_count(&runner)?;
        let results = self
            .results
            .get_or_init(|| self.encounter.play(trials, &runner));
        basis.add_trials(trials);
        Ok(results.estimate(&results.metrics[metric_index]))
    }
}

/// Where a measurement's figures come from.
#[derive(Clone)]
pub enum MeasurementSource {
    /// One metric of each cell of a question.
    Question(Question, Metric),
    /// One metric of each character's best choice that spends no more than `max_spend`.
    Party {
        threat: Threat,
        roster: Arc<Roster>,
        metric: Metric,
        max_spend: u16,
    },
    /// Coverage of a list of threats, or what a buy adds to it.
    Table(TableMeasurement),
    /// A fight, with the index of one of its metrics.
    Fight(Arc<SharedFight>, usize),
    /// A fight that cannot be played, with the rule that forbids it.
    ForbiddenFight(Diagnostic),
}

/// One figure that a claim needs, with the rules under which to find it.
#[derive(Clone)]
pub struct Measurement {
    pub rulebook: Arc<Rulebook>,
    /// If the question goes by the file's rulebook, this has its own `--set`, which may be empty.
    /// It is `None` if the question names a rulebook of its own, and for a fight.
    pub own_overrides: Option<Vec<String>>,
    pub source: MeasurementSource,
    /// Whether the figure is divided by the points spent.
    pub is_per_point: bool,
}

/// What a measurement finds in one cell.
#[derive(Clone, Copy, Debug)]
pub enum MeasuredValue {
    Figure(Estimate),
    /// The cell has no such figure, and so does not count for or against the claim.
    Absent,
    /// The rules forbid the cell.
    Refused,
}

/// A measured value, with what is needed to say where it came from.
pub struct MeasuredCell {
    pub value: MeasuredValue,
    /// The name of the character, in a claim about a party.
    pub character: Option<String>,
    /// Whose figure it is, and of which buy, in a claim about a list of threats.
    pub subject: Option<String>,
    /// The cell, without its figures.
    pub cell: Option<Cell>,
    /// The rule that forbids the whole question, where there is no cell to carry that.
    pub forbidden: Option<Diagnostic>,
}

impl MeasuredCell {
    fn new(value: MeasuredValue) -> MeasuredCell {
        MeasuredCell {
            value,
            character: None,
            subject: None,
            cell: None,
            forbidden: None,
        }
    }

    pub fn forbidden_by(rule: Diagnostic) -> MeasuredCell {
        MeasuredCell {
            forbidden: Some(rule),
            ..MeasuredCell::new(MeasuredValue::Refused)
        }
    }

    /// Gives the reason why there is no figure, if the rules forbid it.
    pub fn refusal(&self) -> Option<&Diagnostic> {
        match &self.forbidden {
            Some(rule) => Some(rule),
            None => self.cell.as_ref()?.diagnostic(),
        }
    }
}

impl Measurement {
    /// Measures under `rulebook`, in place of the measurement's own. A fight keeps its own. A question
    /// that the rules forbid is no error: it gives one refused cell.
    pub fn measure(
        &self,
        rulebook: &Rulebook,
        runner: &Runner,
        trace: &mut Trace,
        basis: &mut AnswerBasis,
    ) -> Result<Vec<MeasuredCell>> {
        match self.measure_source(rulebook, runner, trace, basis) {
            Err(diagnostic) if diagnostic.is_refusal() => Ok(vec![MeasuredCell::forbidden_by(
                diagnostic.without_location(),
            )]),
            result => result,
        }
    }

    fn measure_source(
        &self,
        rulebook: &Rulebook,
        runner: &Runner,
        trace: &mut Trace,
        basis: &mut AnswerBasis,
    ) -> Result<Vec<MeasuredCell>> {
        match &self.source {
            MeasurementSource::Question(question, metric) => {
                self.measure_question(question, metric, rulebook, runner, trace, basis)
            }
            MeasurementSource::Party {
                threat,
                roster,
                metric,
                max_spend,
            } => {
                let options = PartyOptions::against(rulebook, roster, threat, runner, false)?;
                basis.count_cells(&options.cells);
                let cells = self.measure_party(&options, metric, *max_spend);
                *trace = options.trace;
                Ok(cells)
            }
            MeasurementSource::Table(table) => {
                let study =
                    TableStudy::evaluate(rulebook, &table.setting, table.buys.as_ref(), runner, 1)?;
                trace.clone_from(&study.context().trace);
                let cells =
                    table
                        .pick(&study)
                        .into_iter()
                        .map(|(subject, estimate)| MeasuredCell {
                            subject: Some(subject),
                            ..MeasuredCell::new(
                                estimate.map_or(MeasuredValue::Absent, MeasuredValue::Figure),
                            )
                        });
                Ok(cells.collect())
            }
            MeasurementSource::Fight(fight, metric_index) => {
                let estimate = fight.estimate(*metric_index, runner, basis)?;
                Ok(vec![MeasuredCell::new(MeasuredValue::Figure(estimate))])
            }
            MeasurementSource::ForbiddenFight(rule) => {
                Ok(vec![MeasuredCell::forbidden_by(rule.clone())])
            }
        }
    }

    fn measure_question(
        &self,
        question: &Question,
        metric: &Metric,
        rulebook: &Rulebook,
        runner: &Runner,
        trace: &mut Trace,
        basis: &mut AnswerBasis,
    ) -> Result<Vec<MeasuredCell>> {
        let is_wanted = |listed: &Metric| {
            listed == metric || (self.is_per_point && matches!(listed, Metric::MeanCost(_)))
        };
        let mut measured = Vec::new();
        for variant in RulebookVariants::new(rulebook, &question.vary, MAX_VARIANTS)?.iter() {
            let variant = variant?;
            let expanded = variant.expand(question, &[], trace)?;
            let prepared = prepare_cells(variant, expanded, |builder, inputs| {
                builder.prepare(inputs, trace)
            });
            for batch in batches(prepared, PreparedCell::size) {
                let cells = answer_batch(runner, batch, &is_wanted)?;
                basis.count_cells(&cells);
                measured.extend(
                    cells
                        .into_iter()
                        .map(|cell| self.measure_cell(cell, metric)),
                );
            }
        }
        Ok(measured)
    }

    fn measure_party(
        &self,
        options: &PartyOptions,
        metric: &Metric,
        max_spend: u16,
    ) -> Vec<MeasuredCell> {
        let mut measured = Vec::new();
        for (threat, party) in &options.threats {
            // With several threats, a character's name alone would not tell the cells apart.
            let power = threat.magic.as_ref().and_then(|magic| magic.powers.first());
            let against = match power {
                Some(power) if options.threats.len() > 1 => format!(" against {}", power.name),
                _ => String::new(),
            };
            for choice in options.best_choices(threat, party, max_spend) {
                let mut measured_cell = match choice.best {
                    Some((_, cell)) => self.measure_cell(cell.clone(), metric),
                    // Someone with no way to do it makes no roll, and spends no point.
                    None if self.is_per_point => MeasuredCell::new(MeasuredValue::Absent),
                    None => MeasuredCell::new(MeasuredValue::Figure(certain_zero(metric))),
                };
                measured_cell.character = Some(format!("{}{against}", choice.character.name));
                measured.push(measured_cell);
            }
        }
        measured
    }

    fn measure_cell(&self, mut cell: Cell, metric: &Metric) -> MeasuredCell {
        let value = self.value_in(&cell, metric);
        cell.retain_figures(|_| false);
        MeasuredCell {
            cell: Some(cell),
            ..MeasuredCell::new(value)
        }
    }

    fn value_in(&self, cell: &Cell, metric: &Metric) -> MeasuredValue {
        if cell.diagnostic().is_some() {
            return MeasuredValue::Refused;
        }
        let Some(estimate) = cell.estimate(metric) else {
            return MeasuredValue::Absent;
        };
        if !self.is_per_point {
            return MeasuredValue::Figure(estimate);
        }
        let points = cell.mean_points_spent();
        if points <= 0.0 {
            return MeasuredValue::Absent;
        }
        MeasuredValue::Figure(Estimate {
            value: estimate.value.map(|value| value / points),
            interval: estimate
                .interval
                .map(|(low, high)| (low / points, high / points)),
            is_certain: false,
            ..estimate
        })
    }
}
