//! Answers to command lines, as the page shows, copies and saves them.

mod nearby;
mod preview;
mod reply;
mod requests;
mod single_case;
#[cfg(test)]
mod tests;
mod throw;

pub use requests::{AnswerHandler, AnswerRequest, AnswerResponse};
