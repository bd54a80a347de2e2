//! Working out one roster's options against one threat under each of several rulebooks.

use super::party_options::PartyOptions;
use crate::engine::Runner;
use crate::error::Result;
use crate::party::Roster;
use crate::question::Threat;
use crate::rulebook::{AnswerBasis, Note, Rulebook};
use crate::study::progress_parts::runner_for_part;

/// The most rulebooks that one roster is put to, since each result is kept until all are shown.
pub const MAX_RULEBOOKS_PER_ROSTER: usize = 100;

/// A roster's options under each of some rulebooks, and what they all rest on.
pub struct OptionsByRulebook<'a> {
    pub options: Vec<PartyOptions<'a>>,
    pub basis: AnswerBasis,
}

impl<'a> OptionsByRulebook<'a> {
    pub fn evaluate(
        rulebooks: &'a [Rulebook],
        roster: &'a Roster,
        threat: &Threat,
        runner: &Runner,
    ) -> Result<OptionsByRulebook<'a>> {
        let mut all_options = Vec::new();
        let mut basis = AnswerBasis::new(&runner.settings);
        let count = rulebooks.len();
        runner.progress.start(count as f64);
        for rulebook in rulebooks {
            let part = runner_for_part(runner, 1.0);
            let options =
                PartyOptions::for_one_of_several(rulebook, roster, threat, &part, false, count)?;
            basis.add_trace(rulebook, &options.trace);
            basis.count_cells(&options.cells);
            basis.notes.extend(options.basis.notes.iter().cloned());
            all_options.push(options);
        }
        runner.progress.finish();
        basis.notes.retain(|note| holds_for_all(note, &all_options));
        Ok(OptionsByRulebook {
            options: all_options,
            basis,
        })
    }
}

/// Tells whether a note is true of the rulebooks together. What any of them uses is not unused.
fn holds_for_all(note: &Note, all_options: &[PartyOptions]) -> bool {
    let has_note = |options: &PartyOptions| options.basis.notes.contains(note);
    match note {
        Note::Unused(_) | Note::UnusedModifier(_) => all_options.iter().all(has_note),
        Note::UnusedOverride(..) => all_options
            .iter()
            .all(|options| options.rulebook.overrides.is_empty() || has_note(options)),
        _ => true,
    }
}
