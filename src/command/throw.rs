//! A question with `--throw`, which is played once with real dice.

use super::context::RunContext;
use super::line::CommandLine;
use super::output::FiguresOutput;
use super::question::QuestionCommand;
use crate::engine::fresh_seed;
use crate::error::{Diagnostic, Result};
use crate::question::Flag;
use crate::study::throw::Throw;
use crate::view;

/// The flags that say how odds are worked out or drawn. A throw has no odds.
pub const ODDS_FLAGS: [Flag; 9] = [
    Flag::Engine,
    Flag::Trials,
    Flag::Precision,
    Flag::Threads,
    Flag::Chart,
    Flag::Metric,
    Flag::Only,
    Flag::Axis,
    Flag::Lines,
];

pub struct ThrowCommand(QuestionCommand);

impl ThrowCommand {
    pub fn parse(line: &CommandLine) -> Result<ThrowCommand> {
        if let Some(&flag) = ODDS_FLAGS.iter().find(|&&flag| line.args.has(flag)) {
            return Err(Diagnostic::input_for(|audience| {
                let name = audience.name(flag);
                let throw = audience.name(Flag::Throw);
                format!(
                    "{name} is for odds, and {throw} throws the dice once. Leave one of them out"
                )
            }));
        }
        Ok(ThrowCommand(QuestionCommand::parse(line)?))
    }

    pub fn run(&self, context: &mut RunContext) -> Result<FiguresOutput> {
        let ThrowCommand(asked) = self;
        let rulebook = asked.rulebook(context)?;
        let Some(seed) = context.engine_flags.seed.or_else(fresh_seed) else {
            return Err(Diagnostic::input_for(|audience| {
                let fix = audience.choose("Add --seed with a random number", "Tap “Roll it”");
                format!("these dice have no seed. {fix}")
            }));
        };
        let runner = context.quiet_runner()?;
        let explains = context.records_reasons();
        let throw = Throw::play(&rulebook, &asked.question, &runner, seed, explains)?;

        context.sink.open("throw")?;
        context.write_records(view::throw::records(&throw, &rulebook))?;
        let mut figures =
            context.figures(&throw.basis, || view::throw::document(&throw, &rulebook));
        if context.wants.summary {
            figures.summary = Some(view::throw::summary(&throw, &rulebook));
        }
        Ok(figures)
    }
}
