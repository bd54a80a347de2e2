//! The engine's entry point, which hands each of the page's requests to the code that answers it.

use super::answer::AnswerHandler;
use super::protocol::{PageProblem, PageReply, PageRequest, ProblemReply, RequestEnvelope};
use super::world::PageWorld;
use crate::engine::{Engine, Progress, Runner, Settings};
use crate::error::{Audience, Diagnostic, Error, Result};

/// The engine of the odds page. It changes with the page's script, and is no part of the library's promise.
pub struct PageApi {
    world: PageWorld,
    answers: AnswerHandler,
}

impl PageApi {
    /// `on_progress` is told the share of any long work that is done.
    pub fn new(on_progress: impl Fn(f64) + Send + Sync + 'static) -> Result<PageApi, Error> {
        let settings = Settings {
            audience: Audience::Page,
            ..Settings::default().engine(Engine::Exact).threads(1)
        };
        let exact = Runner::new(settings, Progress::with_listener(on_progress))?;
        Ok(PageApi {
            world: PageWorld::new(exact),
            answers: AnswerHandler::default(),
        })
    }

    /// Answers one request, with `{"op": …, "done": …}` or `{"problem": …}`.
    pub fn serve(&mut self, request: &str) -> String {
        let json = match self.parse_and_answer(request) {
            Ok(reply) => serde_json::to_string(&reply),
            Err(error) => serde_json::to_string(&ProblemReply {
                problem: PageProblem::new(&error),
            }),
        };
        json.expect("every reply can be written as JSON")
    }

    fn parse_and_answer(&mut self, request: &str) -> Result<PageReply> {
        let envelope: RequestEnvelope = serde_json::from_str(request).map_err(|cause| {
            Diagnostic::input(format!(
                "The page sent what its engine cannot read: {cause}."
            ))
        })?;
        self.world.state = envelope.state;
        self.answer(envelope.request)
    }

    fn answer(&mut self, request: PageRequest) -> Result<PageReply> {
        let world = &mut self.world;
        let reply = match request {
            PageRequest::Game(request) => PageReply::Game(request.handle(world)?),
            PageRequest::Answer(request) => PageReply::Answer(self.answers.handle(request, world)?),
            PageRequest::Party(request) => PageReply::Party(Box::new(request.handle(world)?)),
            PageRequest::Scene(request) => PageReply::Scene(request.handle(world)?),
            PageRequest::Print(request) => PageReply::Print(request.handle(world)?),
            PageRequest::Design(request) => PageReply::Design(request.handle(world)?),
        };
        Ok(reply)
    }
}
