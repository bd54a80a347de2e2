//! `solve`: the number that meets a goal.

use std::path::{Path, PathBuf};

use super::context::RunContext;
use super::line::CommandLine;
use super::name::CommandName;
use super::output::{FiguresOutput, Status};
use super::question::QuestionCommand;
use crate::error::{Diagnostic, Result};
use crate::question::{Flag, Input, InputError, Threat};
use crate::study::options::PartySolution;
use crate::study::sensitivity::what_if::demote_ordinary_dice;
use crate::study::solve::{Goal, SOLVABLE_INPUTS, Solution};
use crate::text::keyword_enum::Word;
use crate::text::names::same_name;
use crate::view;
use crate::view::folded_answer::FoldedAnswer;

pub struct SolveCommand {
    unknown: Input,
    goal: Goal,
    subject: SolveSubject,
}

/// What the goal is about.
enum SolveSubject {
    Question(QuestionCommand),
    Party {
        threat: Threat,
        roster: Option<PathBuf>,
    },
}

impl SolveCommand {
    pub fn parse(line: &CommandLine) -> Result<SolveCommand> {
        let unknown = parse_unknown(line.args.require(Flag::For)?)?;
        let goal = line.args.require(Flag::Goal)?.parse();
        Ok(SolveCommand {
            unknown,
            goal: goal.map_err(|error: Diagnostic| error.at(Flag::Goal))?,
            subject: if line.subject() == CommandName::Options {
                parse_party(line, unknown)?
            } else {
                SolveSubject::Question(QuestionCommand::parse(line)?)
            },
        })
    }

    pub fn run(&self, context: &mut RunContext) -> Result<FiguresOutput> {
        match &self.subject {
            SolveSubject::Question(question) => self.run_for_question(question, context),
            SolveSubject::Party { threat, roster } => {
                self.run_for_party(threat, roster.as_deref(), context)
            }
        }
    }

    fn run_for_party(
        &self,
        threat: &Threat,
        roster: Option<&Path>,
        context: &mut RunContext,
    ) -> Result<FiguresOutput> {
        let rules = &threat.question.rules;
        let rulebook = rules.for_threat(context.world, threat)?;
        context.check_rulebook(&rulebook, rules);
        let roster = context.require_roster(roster, std::slice::from_ref(&rulebook))?;
        let runner = context.runner()?;
        context.sink.open("solve")?;
        let explains = context.records_reasons();
        let mut solution =
            PartySolution::find(&rulebook, &roster, threat, &self.goal, &runner, explains)?;
        if context.wants.document {
            solution.weigh(&runner);
        }
        context.write_records(view::options::records(&solution.options))?;
        let mut figures = context.figures(&solution.options.basis, || {
            view::options::solution_document(&solution, context.explain)
        });
        if context.wants.summary {
            figures.summary = Some(FoldedAnswer::of_party_solution(&solution));
        }
        figures.status = Status::met_if(solution.found.is_met);
        Ok(figures)
    }

    fn run_for_question(
        &self,
        question: &QuestionCommand,
        context: &mut RunContext,
    ) -> Result<FiguresOutput> {
        let rulebook = question.rulebook(context)?;
        let runner = context.runner()?;
        context.sink.open("solve")?;
        let mut solution = Solution::find(
            &rulebook,
            &question.question,
            self.unknown,
            &self.goal,
            &runner,
            context.records_reasons(),
        )?;
        if context.wants.document {
            demote_ordinary_dice(&rulebook, &mut solution.answer.basis);
        }
        context.write_records(view::solve::records(&solution))?;
        let mut figures =
            context.figures(&solution.answer.basis, || view::solve::document(&solution));
        figures.status = Status::met_if(!solution.is_met.contains(&false));
        Ok(figures)
    }
}

fn parse_party(line: &CommandLine, unknown: Input) -> Result<SolveSubject> {
    for flag in [Flag::Threats, Input::Spend.into()] {
        if line.args.has(flag) {
            let reason = "solve is about one threat, and this is for a list of them. Leave it out";
            return Err(InputError::BadValue(flag, reason.into()).into());
        }
    }
    if unknown != Input::Spell {
        let reason = "each character brings their own dice, points and Willpower, so for a party \
                      only the spell's successes can be found. Choose spell";
        return Err(InputError::BadValue(Flag::For, reason.into()).into());
    }
    // Whatever else `options` takes makes it a question about more than one spell or rulebook.
    for flag in CommandName::Options.syntax().subject_flags {
        if line.args.has(flag) && flag != Flag::Roster && !Threat::FLAGS.contains(&flag) {
            let reason = "the search is for one spell, under one set of rules. Leave this out";
            return Err(InputError::BadValue(flag, reason.into()).into());
        }
    }
    Ok(SolveSubject::Party {
        threat: Threat::from_args(&line.args)?,
        roster: line.args.path(Flag::Roster)?,
    })
}

/// Finds the number that `--for` names, by its flag's name or any alias.
fn parse_unknown(typed: &str) -> Result<Input, InputError> {
    for input in SOLVABLE_INPUTS {
        let is_alias = Flag::Number(input)
            .aliases()
            .iter()
            .any(|alias| same_name(alias, typed));
        if is_alias || same_name(input.word(), typed) {
            return Ok(input);
        }
    }
    Err(InputError::Unknown {
        flag: Flag::For,
        typed: typed.into(),
        known: SOLVABLE_INPUTS.map(|input| input.word().into()).into(),
    })
}
