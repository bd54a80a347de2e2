//! The requests that the page's script sends as JSON, and the reply to each.
//!
//! The script's types, in `web/src/protocol.generated.ts`, are made from these. After a change to
//! any type that they reach, run `UPDATE_SNAPSHOTS=1 cargo test --lib typescript`.

use serde::{Deserialize, Serialize};

use super::answer::{AnswerRequest, AnswerResponse};
use super::game::{GameRequest, GameResponse};
use super::party::{PartyRequest, PartyResponse};
use super::print::{PrintRequest, PrintResponse};
use super::scene::{SceneRequest, SceneResponse};
use super::workbench::{DesignRequest, DesignResponse};
use super::world::BrowserState;
use crate::error::{Audience, Diagnostic, ErrorKind};
use crate::text::phrase::capitalised;
use crate::view::errors::unfinished_input;

/// One message from the script. The fields of both parts lie side by side in one JSON object.
#[derive(Deserialize)]
pub struct RequestEnvelope {
    #[serde(flatten)]
    pub state: BrowserState,
    #[serde(flatten)]
    pub request: PageRequest,
}

/// What the script asks the engine to do. Each part of the page lists its own requests.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum PageRequest {
    Game(GameRequest),
    Answer(AnswerRequest),
    Party(PartyRequest),
    Scene(Box<SceneRequest>),
    Print(PrintRequest),
    Design(DesignRequest),
}

/// The reply to a request that succeeded, which is written as `{"op": …, "done": …}`.
///
/// Each reply has the `op` of the request that it answers, and the script pairs them by that.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum PageReply {
    Game(GameResponse),
    Answer(AnswerResponse),
    Party(Box<PartyResponse>),
    Scene(SceneResponse),
    Print(PrintResponse),
    Design(DesignResponse),
}

/// The reply to a request that failed.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ProblemReply {
    pub problem: PageProblem,
}

/// Why a request has no answer.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PageProblem {
    kind: ProblemKind,
    /// The message for the user, in whole sentences.
    message: String,
}

/// What sort of problem it is, which decides how the page shows it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum ProblemKind {
    /// The rules forbid what was asked.
    Refused,
    /// A field that the question needs is still empty.
    Incomplete,
    /// Anything else is amiss.
    Invalid,
}

impl PageProblem {
    pub fn new(error: &Diagnostic) -> PageProblem {
        let kind = match error.kind() {
            ErrorKind::Forbidden => ProblemKind::Refused,
            _ if unfinished_input(error).is_some() => ProblemKind::Incomplete,
            _ => ProblemKind::Invalid,
        };
        let mut message = start_sentence(error.message(Audience::Page));
        if !message.ends_with(['.', '?']) {
            message.push('.');
        }
        PageProblem { kind, message }
    }
}

/// Gives a message a capital letter, unless it begins with a file's name.
fn start_sentence(message: String) -> String {
    let first_word = message.split(' ').next().unwrap_or_default();
    if first_word.contains('.') {
        message
    } else {
        capitalised(&message)
    }
}
