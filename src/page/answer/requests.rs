//! The requests that concern one question: its form, its answer and its exports.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::nearby::NearbyOdds;
use super::preview::Preview;
use super::reply::{ExportFormat, Reply};
use super::throw::ThrowReply;
use crate::command::{CommandLine, CommandName, Wants, World};
use crate::error::Result;
use crate::page::design_folder::DesignFolder;
use crate::page::form::values::FormValues;
use crate::page::form::{Form, FormHandler, FormPurpose, FormSource, HoldingForm};
use crate::page::run_line::PageAnswer;
use crate::page::world::PageWorld;
use crate::question::Flag;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "op", rename_all = "kebab-case")]
pub enum AnswerRequest {
    /// Gives the form of a question, which is quick however long its answer takes.
    Form {
        source: FormSource,
        #[serde(default)]
        #[cfg_attr(test, ts(as = "Option<FormPurpose>", optional))]
        purpose: FormPurpose,
    },
    /// Gives the form that asks how strong an effect must be to hold against the party.
    HoldingForm { values: FormValues },
    /// Runs a command line, and gives its answer to show.
    Answer { line: String },
    /// Gives the figure that the answer would lead with after an edit of the form.
    Preview {
        source: FormSource,
        /// The line that is answered now, to tell whether the edit is for the better.
        line: String,
    },
    /// Gives a chart and a table of the odds around a line's one case.
    Nearby { line: String },
    /// Throws the dice of a line's one case.
    Throw { line: String, seed: String },
    /// Runs a command line, and gives its answer as the text of a file.
    Export {
        line: String,
        format: ExportFormat,
        /// The index of the one table or chart that is wanted.
        #[cfg_attr(test, ts(optional))]
        item_index: Option<usize>,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "op", content = "done", rename_all = "kebab-case")]
pub enum AnswerResponse {
    Form(Box<Form>),
    HoldingForm(Option<Box<HoldingForm>>),
    Answer(Box<Reply>),
    Preview(Option<Preview>),
    Nearby(Option<NearbyOdds>),
    Throw(ThrowReply),
    Export(String),
}

#[derive(Default)]
pub struct AnswerHandler {
    last_fight: Option<PlayedFight>,
}

/// A fight is kept, so that saving its figures need not play it again.
struct PlayedFight {
    line: CommandLine,
    files: DesignFolder,
    answer: Rc<PageAnswer>,
}

impl AnswerHandler {
    pub fn handle(&mut self, request: AnswerRequest, world: &PageWorld) -> Result<AnswerResponse> {
        let response = match request {
            AnswerRequest::Form { source, purpose } => {
                AnswerResponse::Form(Box::new(FormHandler { world, purpose }.form(source)?))
            }
            AnswerRequest::HoldingForm { values } => {
                let game = world.rules_in_force()?.for_threat(true);
                AnswerResponse::HoldingForm(HoldingForm::new(&values, &game).map(Box::new))
            }
            AnswerRequest::Answer { line } => {
                let line = CommandLine::parse(&line)?;
                let answer = self.run_to_show(&line, world)?;
                AnswerResponse::Answer(Box::new(answer.reply(&line, world)))
            }
            AnswerRequest::Preview { source, line } => {
                AnswerResponse::Preview(Preview::of(source, &CommandLine::parse(&line)?, world))
            }
            AnswerRequest::Nearby { line } => {
                AnswerResponse::Nearby(NearbyOdds::of(&CommandLine::parse(&line)?, world))
            }
            AnswerRequest::Throw { line, seed } => {
                AnswerResponse::Throw(ThrowReply::of(CommandLine::parse(&line)?, &seed, world)?)
            }
            AnswerRequest::Export {
                line,
                format,
                item_index,
            } => {
                let answer = self.run_to_export(&CommandLine::parse(&line)?, format, world)?;
                AnswerResponse::Export(answer.export(format, item_index)?)
            }
        };
        Ok(response)
    }

    fn run_to_show(&mut self, line: &CommandLine, world: &PageWorld) -> Result<Rc<PageAnswer>> {
        let is_fight = line.subject() == CommandName::Encounter;
        let wants = Wants {
            rows: is_fight,
            document: true,
            summary: true,
            reasons: true,
            ..Wants::default()
        };
        let answer = Rc::new(PageAnswer::run(line, world, wants)?);
        if is_fight && !line.args.has(Flag::Log) {
            self.last_fight = Some(PlayedFight {
                line: line.clone(),
                files: world.state.files.clone(),
                answer: answer.clone(),
            });
        }
        Ok(answer)
    }

    fn run_to_export(
        &self,
        line: &CommandLine,
        format: ExportFormat,
        world: &PageWorld,
    ) -> Result<Rc<PageAnswer>> {
        if let Some(fight) = &self.last_fight
            && fight.line == *line
            && fight.files == world.state.files
        {
            return Ok(fight.answer.clone());
        }
        let is_csv = format == ExportFormat::Csv;
        let wants = Wants {
            rows: is_csv,
            document: !is_csv,
            ..Wants::default()
        };
        Ok(Rc::new(PageAnswer::run(line, world, wants)?))
    }
}
