//! A line that asks about one case, which can be previewed, thrown, and set among its neighbours.

use crate::command::CommandLine;
use crate::error::ErrorKind;
use crate::page::world::PageWorld;
use crate::question::Question;
use crate::rulebook::{Rulebook, Trace};
use crate::study::{Answer, Sweep, WantedMetrics};

/// Extra work with more moves than this could keep the next answer waiting, so it is left undone.
const MAX_EXTRA_MOVES: usize = 3_000_000;

pub struct SingleCase {
    pub rulebook: Rulebook,
    pub question: Question,
}

impl SingleCase {
    /// Gives `None` for a study, a question to the party, a sweep, or a line with a mistake.
    pub fn of(line: &CommandLine, world: &PageWorld) -> Option<SingleCase> {
        let question = Question::from_args(line.command.question_kind()?, &line.args).ok()?;
        let rulebook = question
            .rules
            .for_question(world, &question.situation)
            .ok()?;
        let expanded = rulebook
            .expand(&question, &[], &mut Trace::disabled())
            .ok()?;
        let is_single = expanded.swept.is_empty() && question.vary.is_empty();
        is_single.then_some(SingleCase { rulebook, question })
    }

    pub fn is_forbidden(&self, world: &PageWorld) -> bool {
        let plan = Sweep::plan(&self.rulebook, &self.question, &world.exact, false);
        plan.is_err_and(|error| error.kind() == ErrorKind::Forbidden)
    }

    /// Answers the case itself exactly, unless that would take long.
    pub fn own_answer(&self, world: &PageWorld) -> Option<Answer> {
        self.answer_quickly(&self.question, WantedMetrics::All, world)
    }

    /// Answers `question` exactly under the same rules, unless that would take long.
    pub fn answer_quickly(
        &self,
        question: &Question,
        wanted: WantedMetrics,
        world: &PageWorld,
    ) -> Option<Answer> {
        let mut sweep = Sweep::plan(&self.rulebook, question, &world.exact, false).ok()?;
        if sweep.summary.size > MAX_EXTRA_MOVES {
            return None;
        }
        sweep.wanted = wanted;
        sweep.run(&world.exact, |_| Ok(())).ok()
    }
}
