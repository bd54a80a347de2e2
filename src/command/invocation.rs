//! A checked command, and the one function that runs it.

use super::audit::AuditCommand;
use super::compare::CompareCommand;
use super::context::RunContext;
use super::encounter::EncounterCommand;
use super::engine_flags::EngineFlags;
use super::example::Starter;
use super::line::CommandLine;
use super::name::CommandName;
use super::options::OptionsCommand;
use super::output::Output;
use super::output_flags::OutputFlags;
use super::parity::ParityCommand;
use super::question::QuestionCommand;
use super::report::ReportCommand;
use super::rules::{self, CheckCommand, ShowCommand};
use super::sensitivity::SensitivityCommand;
use super::sink::Sink;
use super::solve::SolveCommand;
use super::threats::ThreatsCommand;
use super::throw::ThrowCommand;
use super::tune::TuneCommand;
use super::world::World;
use crate::engine::Engine;
use crate::error::Result;
use crate::question::Flag;
use crate::view::folded_answer::FoldedAnswer;

/// What is to be done, with every value checked as far as it can be without a rulebook.
pub enum Command {
    Report(ReportCommand),
    Question(QuestionCommand),
    Throw(ThrowCommand),
    Options(OptionsCommand),
    Threats(ThreatsCommand),
    Compare(CompareCommand),
    Solve(SolveCommand),
    Parity(ParityCommand),
    Sensitivity(SensitivityCommand),
    Audit(AuditCommand),
    Tune(TuneCommand),
    Encounter(EncounterCommand),
    ListRules,
    ShowRules(ShowCommand),
    CheckRules(CheckCommand),
    Example(Starter),
}

impl Command {
    fn parse(name: CommandName, line: &CommandLine) -> Result<Command> {
        let args = &line.args;
        Ok(match name {
            CommandName::Report => Command::Report(ReportCommand::parse(args)?),
            CommandName::Question(_) if args.has(Flag::Throw) => {
                Command::Throw(ThrowCommand::parse(line)?)
            }
            CommandName::Question(_) => Command::Question(QuestionCommand::parse(line)?),
            CommandName::Options if ThreatsCommand::is_about_a_list(args) => {
                Command::Threats(ThreatsCommand::parse_options(args)?)
            }
            CommandName::Xp => Command::Threats(ThreatsCommand::parse_xp(args)?),
            CommandName::Options => Command::Options(OptionsCommand::parse(args)?),
            CommandName::Compare => Command::Compare(CompareCommand::parse(line)?),
            CommandName::Solve => Command::Solve(SolveCommand::parse(line)?),
            CommandName::Parity => Command::Parity(ParityCommand::parse(args)?),
            CommandName::Sensitivity => Command::Sensitivity(SensitivityCommand::parse(line)?),
            CommandName::Audit => Command::Audit(AuditCommand::parse(args)?),
            CommandName::Tune => Command::Tune(TuneCommand::parse(args)?),
            CommandName::Encounter => Command::Encounter(EncounterCommand::parse(args)?),
            CommandName::Rules => {
                Command::parse(line.nested.unwrap_or(CommandName::RulesList), line)?
            }
            CommandName::RulesList => Command::ListRules,
            CommandName::RulesShow => Command::ShowRules(ShowCommand::parse(args)?),
            CommandName::RulesCheck => Command::CheckRules(CheckCommand::parse(args)?),
            CommandName::Example => Command::Example(Starter::from_args(args)?),
        })
    }

    fn run(&self, context: &mut RunContext) -> Result<Output> {
        Ok(match self {
            Command::Report(command) => command.run(context)?,
            Command::Question(command) => command.run(context)?.into(),
            Command::Throw(command) => command.run(context)?.into(),
            Command::Options(command) => command.run(context)?.into(),
            Command::Threats(command) => command.run(context)?.into(),
            Command::Compare(command) => command.run(context)?.into(),
            Command::Solve(command) => command.run(context)?.into(),
            Command::Parity(command) => command.run(context)?.into(),
            Command::Sensitivity(command) => command.run(context)?.into(),
            Command::Audit(command) => command.run(context)?.into(),
            Command::Tune(command) => command.run(context)?.into(),
            Command::Encounter(command) => command.run(context)?.into(),
            Command::ListRules => rules::list(),
            Command::ShowRules(command) => command.run(context)?,
            Command::CheckRules(command) => command.run(context)?,
            Command::Example(starter) => Output::Text(starter.text().into()),
        })
    }
}

/// A command, with how it is to be answered and shown.
pub struct Invocation {
    pub command: Command,
    pub output: OutputFlags,
    engine: EngineFlags,
    default_engine: Engine,
}

impl Invocation {
    pub fn parse(line: &CommandLine) -> Result<Invocation> {
        Ok(Invocation {
            command: Command::parse(line.command, line)?,
            output: OutputFlags::parse(&line.args)?,
            engine: EngineFlags::parse(&line.args)?,
            default_engine: line.command.syntax().engine,
        })
    }
}

/// Runs a command. Every line, in any shell, comes here.
pub fn run(invocation: &Invocation, world: &dyn World, sink: &mut dyn Sink) -> Result<Output> {
    let wants = sink.wants();
    let mut context = RunContext {
        world,
        sink,
        wants,
        engine_flags: &invocation.engine,
        default_engine: invocation.default_engine,
        explain: invocation.output.explain,
    };
    let mut output = invocation.command.run(&mut context)?;
    if let Output::Figures(figures) = &mut output {
        if wants.summary && figures.summary.is_none() {
            figures.summary = Some(FoldedAnswer::of_document(&figures.document));
        }
        if let Some(title) = &invocation.output.title {
            figures.document.retitle(title);
            if let Some(summary) = &mut figures.summary {
                summary.retitle(title);
            }
        }
    }
    Ok(output)
}
