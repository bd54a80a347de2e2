//! "Roll it": one throw of a question's dice, to show and to copy.

use serde::Serialize;

use super::reply::render_in_page;
use crate::command::{CommandLine, ODDS_FLAGS, Output, Wants};
use crate::error::{Result, bad_input};
use crate::page::run_line::PageAnswer;
use crate::page::world::PageWorld;
use crate::question::Flag;
use crate::view::chat::chat_text;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ThrowReply {
    /// How it ended, as HTML.
    lead: String,
    /// The faces and their scores.
    html: String,
    /// It comes with the throw, since a browser may refuse a copy that is made after the tap.
    chat: String,
}

impl ThrowReply {
    pub fn of(mut line: CommandLine, seed: &str, world: &PageWorld) -> Result<ThrowReply> {
        line.args
            .retain(|flag| !ODDS_FLAGS.contains(&flag) && flag != Flag::Explain);
        line.args.set(Flag::Throw, "");
        line.args.set(Flag::Seed, seed);
        let wants = Wants {
            document: true,
            summary: true,
            ..Wants::default()
        };
        let Output::Figures(figures) = PageAnswer::run(&line, world, wants)?.output else {
            bad_input!("This has no dice to throw.");
        };
        let summary = figures.summary.as_ref().expect("a summary was asked for");
        Ok(ThrowReply {
            lead: render_in_page(&summary.opening()).into_string(),
            html: render_in_page(&summary.main).into_string(),
            chat: chat_text(&figures.document, &figures.basis),
        })
    }
}
