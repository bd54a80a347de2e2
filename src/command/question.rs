//! The questions, such as `roll` and `counter`: one cell, or a sweep of many.

use super::chart_flags::{ChartFlags, charted_metric};
use super::context::RunContext;
use super::line::CommandLine;
use super::metric_selection::{MetricSelection, metrics_to_work_out};
use super::name::CommandName;
use super::output::FiguresOutput;
use super::raw_args::RawArgs;
use super::sink::{Wants, send_rows};
use super::world::World;
use crate::engine::{Engine, Runner};
use crate::error::{Audience, Result, bad_input};
use crate::mechanic::Metric;
use crate::question::RulesChoice;
use crate::question::{Flag, Kind, MetricName, Question};
use crate::rulebook::{Note, Rulebook};
use crate::study::{Answer, Sweep, WantedMetrics, headline_metric_among};
use crate::text::keyword_enum::Word;
use crate::text::names::describe_unknown;
use crate::view;
use crate::view::answer::FigureDetail;
use crate::view::csv_layout::CsvLayout;
use crate::view::folded_answer::FoldedAnswer;
use crate::view::headline::can_have_headline;

/// A sweep of no more cells than this also works out the figures for the endings in its headline.
const MAX_CELLS_WITH_ENDINGS: usize = 500;

pub struct QuestionCommand {
    pub question: Question,
    pub chart: ChartFlags,
}

impl QuestionCommand {
    /// Reads the question that a line asks, whether it begins the line or is nested in a study.
    pub fn parse(line: &CommandLine) -> Result<QuestionCommand> {
        let subject = line.subject();
        let CommandName::Question(kind) = subject else {
            bad_input!(
                "{}",
                describe_unknown("question", subject.word(), Kind::words())
            );
        };
        let mut question = Question::from_args(kind, &line.args)?.with_only_from(&line.args)?;
        let chart = ChartFlags::parse(&line.args)?;
        if let Some(metric) = &chart.metric {
            question = question.with_threshold_for(metric);
        }
        Ok(QuestionCommand { question, chart })
    }

    /// Chooses the rulebook, and warns of its keys that have no effect.
    pub fn rulebook(&self, context: &mut RunContext) -> Result<Rulebook> {
        let rulebook = self
            .question
            .rules
            .for_question(context.world, &self.question.situation)?;
        context.check_rulebook(&rulebook, &self.question.rules);
        Ok(rulebook)
    }

    fn plan<'a>(
        &self,
        rulebook: &'a Rulebook,
        runner: &Runner,
        context: &RunContext,
    ) -> Result<Sweep<'a>> {
        let explains = context.records_reasons();
        if context.wants.document || context.wants.holds_rows {
            return Sweep::plan(rulebook, &self.question, runner, explains);
        }
        let names: Vec<&MetricName> = self
            .question
            .only
            .iter()
            .chain(&self.chart.metric)
            .collect();
        Sweep::plan_for_streaming(rulebook, &self.question, runner, explains, &names)
    }

    pub fn run(&self, context: &mut RunContext) -> Result<FiguresOutput> {
        let rulebook = self.rulebook(context)?;
        let runner = context.runner()?;
        let mut sweep = self.plan(&rulebook, &runner, context)?;
        let other_game_note = other_game_note(&rulebook, &self.question, context.world)?;

        let known = &sweep.summary.metrics;
        let selection = MetricSelection::new(&self.question, &self.chart, known)?;
        let chart_axis = self.chart.chart_axis(&sweep.swept, &mut sweep.basis)?;
        let shown = match &selection.picked {
            Some(picked) => picked.clone(),
            None => view::answer::default_metrics(&sweep.situation, known, sweep.swept.len()),
        };
        let in_document = metrics_in_document(&sweep, &selection, &shown, context.wants);
        sweep.wanted = metrics_to_work_out(&self.question, context.wants, &in_document);

        let layout = CsvLayout::for_question(&self.question, runner.settings.seed);
        context.sink.open(self.question.situation.kind.word())?;
        context.check_figure_limit(
            sweep.cell_count,
            shown.len(),
            selection.count_in_rows(known),
        )?;
        context.start_rows(&layout.columns())?;
        let mut answer = sweep.run(&runner, |batch| {
            if context.wants.rows {
                for cell in batch.iter() {
                    send_rows(
                        context.sink,
                        &layout.cell_fields(cell),
                        layout.figure_rows(cell),
                    )?;
                }
            }
            if !context.wants.document {
                batch.clear();
            } else if context.wants.rows {
                for cell in batch {
                    cell.retain_figures(|metric| in_document.contains(metric));
                }
            }
            Ok(())
        })?;

        answer.basis.notes.extend(other_game_note);
        if context.wants.document {
            answer.weigh(&rulebook, &self.question, &runner);
        }
        let picked = selection.picked.as_deref();
        Ok(match &chart_axis {
            Some(axis) => context.figures(&answer.basis, || {
                let metric = charted_metric(picked, answer.cells.iter());
                view::axis_chart::document(&answer, axis, &metric)
            }),
            None => show_answer(answer, &selection, context),
        })
    }
}

/// Gives the metrics that the answer's document reads, of which its tables show `shown`.
fn metrics_in_document(
    sweep: &Sweep,
    selection: &MetricSelection,
    shown: &[Metric],
    wants: Wants,
) -> WantedMetrics {
    let known = &sweep.summary.metrics;
    let mut metrics = shown.to_vec();
    if selection.only.is_some() {
        return WantedMetrics::only(metrics);
    }
    // The summary of one cell lists every figure, folded away.
    if wants.summary && sweep.cell_count == 1 {
        return WantedMetrics::All;
    }
    if can_have_headline(&sweep.swept) && sweep.cell_count <= MAX_CELLS_WITH_ENDINGS {
        let summaries = known
            .iter()
            .filter(|metric| !metric.is_part_of_distribution());
        metrics.extend(summaries.cloned());
    } else if selection.picked.is_none() {
        metrics.extend(headline_metric_among(known.iter(), &sweep.situation));
    }
    WantedMetrics::only(metrics)
}

/// Puts an answer in tables and words.
fn show_answer(
    mut answer: Answer,
    selection: &MetricSelection,
    context: &RunContext,
) -> FiguresOutput {
    let picked = selection.picked.as_deref();
    let is_in_terminal = context.wants.document && answer.basis.audience == Audience::Terminal;
    if is_in_terminal && answer.swept.len() > 1 && picked.is_none() {
        answer.basis.notes.insert(Note::OtherMetrics);
    }
    // Whoever says how the figures are to be rolled or checked wants to see their digits.
    let wants_digits = picked.is_some()
        || context.explain
        || answer.basis.settings.engine == Engine::Both
        || context
            .engine_flags
            .rolling_flags()
            .iter()
            .any(|&flag| flag != Flag::Seed);
    let detail = if selection.only.is_some() {
        FigureDetail::NoHeadline
    } else if wants_digits {
        FigureDetail::Full
    } else {
        FigureDetail::ForPlay
    };

    let mut figures = context.figures(&answer.basis, || {
        view::answer::document(&answer, picked, detail)
    });
    if let [cell] = answer.cells.as_slice()
        && context.wants.summary
    {
        figures.summary = Some(FoldedAnswer::of_cell(&figures.document, cell));
    }
    figures
}

/// Gives a note of the other game that could have answered, if nothing chose this one.
fn other_game_note(
    rulebook: &Rulebook,
    question: &Question,
    world: &dyn World,
) -> Result<Option<Note>> {
    // To name a power is to choose the game that has it. The page shows its choice in a menu.
    let is_chosen = question.rules.name.is_some()
        || question.against.is_some()
        || world.audience() == Audience::Page
        || world.rules_in_force()?.preferred.is_some();
    if is_chosen {
        return Ok(None);
    }
    Ok(rulebook.other_game_note(&question.situation))
}

impl Question {
    /// Makes a question of the flags in `args` that say what is asked and under which rules. It
    /// passes over the rest.
    pub(crate) fn from_args(kind: Kind, args: &RawArgs) -> Result<Question> {
        let own_flags = kind.flags();
        let mut question = Question::new(kind);
        question.rules = RulesChoice::parse(args);
        for (flag, value) in args.iter() {
            if own_flags.contains(&flag) {
                question.apply_flag(flag, value)?;
            }
        }
        Ok(question)
    }

    /// Parses a line that says what is asked and under which rules, but not how to answer.
    pub(crate) fn from_line(line: &str) -> Result<Question> {
        // Only the library's lines may have `--only`. A claim names its metric with a key instead.
        let mut line = CommandLine::parse(line)?;
        let args = line.args.clone();
        line.args.remove(Flag::Only);
        Question::from_command_line(&line)?.with_only_from(&args)
    }

    fn with_only_from(self, args: &RawArgs) -> Result<Question> {
        let Some(text) = args.get(Flag::Only) else {
            return Ok(self);
        };
        let names = MetricName::parse_list(text).map_err(|error| error.at(Flag::Only))?;
        Ok(self.with_only(names))
    }

    pub(crate) fn from_command_line(line: &CommandLine) -> Result<Question> {
        let CommandName::Question(kind) = line.command else {
            bad_input!(
                "{}",
                describe_unknown("question", line.command.word(), Kind::words())
            );
        };
        let mut allowed = kind.flags();
        allowed.extend([Flag::Rules, Flag::Set]);
        line.check_only(&allowed)?;

        Question::from_args(kind, &line.args)
    }

    /// Answers every cell with all the figures that it asks for, under the rules that its own line
    /// or `world` chooses.
    pub(crate) fn answer_in(&self, world: &dyn World, runner: &Runner) -> Result<Answer> {
        let rulebook = self.rules.for_question(world, &self.situation)?;
        let mut sweep = Sweep::plan(&rulebook, self, runner, true)?;
        sweep
            .basis
            .notes
            .extend(other_game_note(&rulebook, self, world)?);
        let only = self.only_metrics(&sweep.summary.metrics)?;
        if let Some(only) = &only {
            sweep.wanted = WantedMetrics::only(only.iter().cloned());
        }
        let mut answer = sweep.run(runner, |_| Ok(()))?;
        answer.only = only.map(Vec::from_iter);
        answer.weigh(&rulebook, self, runner);
        Ok(answer)
    }
}
