//! The coverage of each character of a party, and of the party as a whole.

use super::evaluator::{CHANCE_TOLERANCE, ThreatFigure};
use super::setting::{CoverageContext, CoverageSetting};
use crate::engine::Runner;
use crate::error::Result;
use crate::party::Allowed;
use crate::question::MAX_CELLS;
use crate::rulebook::Rulebook;

/// How a list's whole weight is shared out. What is left over is tried and not stopped.
#[derive(Clone, Copy, Default)]
pub struct CoverageShares {
    pub coverage: f64,
    /// The share that is the GM's call, which counts as not stopped.
    pub gm_calls: f64,
    /// The share against which no action may be used.
    pub unanswered: f64,
}

/// Every character's figure for every threat of a list.
pub struct PartyCoverage<'a> {
    pub context: CoverageContext<'a>,
    /// By character, and then by threat.
    pub figures: Vec<Vec<ThreatFigure<'a>>>,
}

impl<'a> PartyCoverage<'a> {
    /// `runs` is how many rulebooks the same is asked of, which share the limit on the work.
    pub fn evaluate(
        rulebook: &'a Rulebook,
        setting: &CoverageSetting,
        runner: &Runner,
        runs: usize,
    ) -> Result<PartyCoverage<'a>> {
        let (mut context, mut evaluator) = setting.start(rulebook, runner, MAX_CELLS / runs)?;
        let mut figures = Vec::new();
        let pair_count = context.characters.len() * evaluator.threats.len();
        runner.progress.start(pair_count as f64);
        for index in 0..context.characters.len() {
            figures.push(evaluator.figures(&context.characters[index], &runner.progress));
            context.note_lacks(index, &figures[index]);
        }
        runner.progress.finish();
        context.finish(evaluator);
        Ok(PartyCoverage { context, figures })
    }

    /// Finds the index of the character who does best against a threat. Of equals it is the first.
    pub fn best_member(&self, threat_index: usize) -> usize {
        // Someone whom the rules do not know must not turn every gap into the GM's call.
        let standing = |figure: &ThreatFigure| (figure.action.is_none(), figure.allowed());
        let mut best = 0;
        for (index, figures) in self.figures.iter().enumerate() {
            let figure = &figures[threat_index];
            let rival = &self.figures[best][threat_index];
            if standing(figure) < standing(rival) || figure.chance > rival.chance + CHANCE_TOLERANCE
            {
                best = index;
            }
        }
        best
    }

    /// Gives the figure of the character at an index or, with none, that of the party's best.
    pub fn figure(&self, member: Option<usize>, threat_index: usize) -> &ThreatFigure<'a> {
        let member = member.unwrap_or_else(|| self.best_member(threat_index));
        &self.figures[member][threat_index]
    }

    /// Weighs the figures of the character at an index or, with none, those of the party.
    pub fn shares(&self, member: Option<usize>) -> CoverageShares {
        let mut shares = CoverageShares::default();
        for (index, threat) in self.context.threats.iter().enumerate() {
            let figure = self.figure(member, index);
            match figure.allowed() {
                Allowed::Yes => shares.coverage += threat.share * figure.chance,
                Allowed::GmCall => shares.gm_calls += threat.share,
                Allowed::No => shares.unanswered += threat.share,
            }
        }
        shares
    }

    /// Lists the indices of the threats that nobody has any chance against, the commonest first.
    pub fn gaps(&self) -> Vec<usize> {
        let threats = &self.context.threats;
        let mut gaps: Vec<usize> = (0..threats.len()).collect();
        gaps.retain(|&index| threats[index].share > 0.0 && self.figure(None, index).chance == 0.0);
        gaps.sort_by(|&a, &b| threats[b].share.total_cmp(&threats[a].share));
        gaps
    }
}
