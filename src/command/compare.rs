//! `compare`: two rulebooks, on one question, on a party, on a fight, or on all that differs.

use std::path::PathBuf;

use super::chart_flags::charted_metric;
use super::choose_rules::open_unchanged_rulebook;
use super::context::RunContext;
use super::encounter::open_fight;
use super::fight_comparison::FightComparison;
use super::line::CommandLine;
use super::metric_selection::{MetricSelection, metrics_to_work_out};
use super::name::CommandName;
use super::options::OptionsCommand;
use super::output::FiguresOutput;
use super::output_flags::Format;
use super::question::QuestionCommand;
use super::raw_args::RawArgs;
use super::sink::{Notice, send_rows};
use super::threats::ThreatsCommand;
use crate::engine::Engine;
use crate::error::{Diagnostic, Result};
use crate::question::{Flag, InputError, RulesChoice, Vary};
use crate::rulebook::Rulebook;
use crate::study::WantedMetrics;
use crate::study::compare::Comparison;
use crate::study::rulebook_survey::RulebookSurvey;
use crate::text::keyword_enum::Word;
use crate::view;
use crate::view::compare_rulebooks::PatchNote;
use crate::view::csv_layout::CsvLayout;
use crate::view::folded_answer::FoldedAnswer;
use crate::view::footer::note_lines;

pub struct CompareCommand {
    base: String,
    variant: String,
    /// The `--set`s, which change the variant alone.
    overrides: Vec<String>,
    subject: ComparedSubject,
    is_patch_note: bool,
    /// The `--title`, for which a patch note leaves room.
    title: String,
}

/// What the two rulebooks are compared on.
enum ComparedSubject {
    Everything,
    Question(Box<QuestionCommand>),
    Party(Box<OptionsCommand>),
    Threats(Box<ThreatsCommand>),
    Fight(PathBuf, Vec<Vary>),
}

impl CompareCommand {
    pub fn parse(line: &CommandLine) -> Result<CompareCommand> {
        let args = &line.args;
        check_patch_note_flags(args)?;
        let question_flags = [Flag::Axis, Flag::Lines, Flag::Only];
        let sweep_flags = [
            Flag::Axis,
            Flag::Lines,
            Flag::Metric,
            Flag::Only,
            Flag::Explain,
        ];
        let subject = match line.nested {
            Some(CommandName::Question(_)) => {
                ComparedSubject::Question(QuestionCommand::parse(line)?.into())
            }
            Some(CommandName::Options) if ThreatsCommand::is_about_a_list(args) => {
                refuse_without_question(args, &question_flags)?;
                ComparedSubject::Threats(ThreatsCommand::parse_options(args)?.into())
            }
            Some(CommandName::Xp) => {
                refuse_without_question(args, &question_flags)?;
                ComparedSubject::Threats(ThreatsCommand::parse_xp(args)?.into())
            }
            Some(CommandName::Options) => {
                refuse_without_question(args, &question_flags)?;
                ComparedSubject::Party(OptionsCommand::parse(args)?.into())
            }
            Some(CommandName::Encounter) => {
                refuse_without_question(args, &sweep_flags)?;
                ComparedSubject::Fight(args.require(Flag::File)?.into(), args.varied_keys()?)
            }
            _ => {
                refuse_without_question(args, &sweep_flags)?;
                ComparedSubject::Everything
            }
        };
        Ok(CompareCommand {
            base: args.require(Flag::Base)?.into(),
            variant: args.require(Flag::Rules)?.into(),
            overrides: RulesChoice::parse(args).overrides,
            subject,
            is_patch_note: args.has(Flag::PatchNote),
            title: args.get(Flag::Title).unwrap_or_default().into(),
        })
    }

    pub fn run(&self, context: &mut RunContext) -> Result<FiguresOutput> {
        let world = context.world;
        let base = open_unchanged_rulebook(world, &self.base)?;
        let variant = world.with_overrides(world.rulebook(&self.variant)?, &self.overrides)?;
        if context.wants.file_warnings {
            context.warn_of_unused_keys(&base);
        }
        // A survey is where a designer looks for what a file did, so it always tells what did nothing.
        let is_survey = matches!(self.subject, ComparedSubject::Everything);
        if context.wants.file_warnings || is_survey || !self.overrides.is_empty() {
            context.warn_of_unused_keys(&variant);
        }

        let rulebooks = [&base, &variant];
        let figures = match &self.subject {
            ComparedSubject::Everything => return self.compare_everything(rulebooks, context),
            ComparedSubject::Question(command) => compare_question(rulebooks, command, context)?,
            ComparedSubject::Party(command) => {
                command.run_side_by_side(Some(&base), &variant, context)?
            }
            ComparedSubject::Threats(command) => command.compare(&base, &variant, context)?,
            ComparedSubject::Fight(path, vary) => {
                let file = open_fight(world, path)?;
                FightComparison::of_rulebooks(&file, rulebooks)?.run(vary, context)?
            }
        };
        if self.is_patch_note {
            self.shorten_to_patch_note(&figures, rulebooks, context)
        } else {
            Ok(figures)
        }
    }

    fn compare_everything(
        &self,
        rulebooks: [&Rulebook; 2],
        context: &mut RunContext,
    ) -> Result<FiguresOutput> {
        let runner = context.runner()?;
        context.sink.open("compare")?;
        let survey = RulebookSurvey::run(rulebooks, &runner)?;
        context.write_records(view::compare_rulebooks::records(&survey))?;
        if self.is_patch_note {
            let note = PatchNote::new(&survey, None, &survey.basis, &self.title);
            return Ok(context.figures(&note.basis, || note.document));
        }
        let mut figures =
            context.figures(&survey.basis, || view::compare_rulebooks::document(&survey));
        if context.wants.summary {
            figures.summary = Some(FoldedAnswer::of_survey(&figures.document, &survey));
        }
        Ok(figures)
    }

    /// Writes a patch note whose table and chart are those of one comparison.
    fn shorten_to_patch_note(
        &self,
        figures: &FiguresOutput,
        rulebooks: [&Rulebook; 2],
        context: &mut RunContext,
    ) -> Result<FiguresOutput> {
        // The notes are for whoever asked, and a post has no room for them.
        for note in note_lines(&figures.basis) {
            context.sink.notify(Notice::Note(note));
        }
        let runner = context.quiet_runner()?;
        let exact = runner.with_engine(Engine::Exact, runner.settings.effort);
        let survey = RulebookSurvey::run(rulebooks, &exact)?;
        let note = PatchNote::new(
            &survey,
            Some(&figures.document),
            &figures.basis,
            &self.title,
        );
        Ok(context.figures(&note.basis, || note.document))
    }
}

/// Refuses what a patch note has no room for, and the formats that have no words.
fn check_patch_note_flags(args: &RawArgs) -> Result<()> {
    if !args.has(Flag::PatchNote) {
        return Ok(());
    }
    args.check_exclusive(&[Flag::PatchNote, Flag::Explain])?;
    args.check_exclusive(&[Flag::PatchNote, Flag::Vary])?;
    let format = args.parse(Flag::Format, |text| Format::parse(text, "format"))?;
    if let Some(format @ (Format::Csv | Format::Json)) = format {
        let reason = format!(
            "a patch note is words, which {format} cannot hold. Choose mediawiki, markdown or chat"
        );
        return Err(InputError::BadValue(Flag::Format, reason).into());
    }
    Ok(())
}

/// Refuses any of `flags`, which mean something only when one question is compared.
fn refuse_without_question(args: &RawArgs, flags: &[Flag]) -> Result<()> {
    let Some(&flag) = flags.iter().find(|&&flag| args.has(flag)) else {
        return Ok(());
    };
    Err(Diagnostic::input_for(|audience| {
        format!(
            "{} needs one question, such as roll or counter",
            audience.name(flag)
        )
    }))
}

fn compare_question(
    rulebooks: [&Rulebook; 2],
    command: &QuestionCommand,
    context: &mut RunContext,
) -> Result<FiguresOutput> {
    let runner = context.runner()?;
    let mut comparison = Comparison::plan(
        rulebooks,
        &command.question,
        &runner,
        context.records_reasons(),
    )?;
    let known = &comparison.summary.metrics;
    let selection = MetricSelection::new(&command.question, &command.chart, known)?;
    let chart_axis = command
        .chart
        .chart_axis(&comparison.swept, &mut comparison.basis)?;
    let shown = match &selection.picked {
        Some(picked) => picked.clone(),
        None => view::compare::default_compared_metrics(&comparison),
    };
    let in_document = WantedMetrics::only(shown.iter().cloned());
    comparison.wanted = metrics_to_work_out(&command.question, context.wants, &in_document);

    let layout = CsvLayout::for_question(&command.question, runner.settings.seed);
    context.sink.open("compare")?;
    // Each pair of cells holds three sets of figures: before, after and the difference.
    let figure_sets = comparison.summary.allowed_cells / 2 * 3;
    context.check_figure_limit(figure_sets, shown.len(), selection.count_in_rows(known))?;
    context.start_rows(&view::compare::csv_columns(&layout))?;
    comparison.run(&runner, |batch| {
        for pair in batch.iter_mut() {
            if context.wants.rows {
                send_rows(context.sink, &[], view::compare::csv_rows(&layout, pair))?;
                pair.retain_figures(|metric| in_document.contains(metric));
            }
        }
        if !context.wants.document {
            batch.clear();
        }
        Ok(())
    })?;

    let picked = selection.picked.as_deref();
    Ok(context.figures(&comparison.basis, || match &chart_axis {
        Some(axis) => {
            let cells = comparison.pairs.iter().flat_map(|pair| &pair.sides);
            view::axis_chart::comparison_document(&comparison, axis, &charted_metric(picked, cells))
        }
        None => view::compare::document(&comparison, picked),
    }))
}
