//! Two fights on the same dice: two files, or one file under two rulebooks.

use super::context::RunContext;
use super::output::FiguresOutput;
use super::sink::send_rows;
use crate::error::{Diagnostic, Result, bad_input};
use crate::fight::{Encounter, EncounterFile, FightSweep};
use crate::question::Vary;
use crate::rulebook::{AnswerBasis, Note, Rulebook, Trace};
use crate::study::compare::distinct_titles;
use crate::text::names::same_name;
use crate::text::phrase::format_list;
use crate::view::compare::SIDE_NAMES;
use crate::view::encounter::break_even::{BreakEvenStudy, ComparedWins};
use crate::view::encounter::{SweptKeys, two_fights};

/// Wherever two of anything come as an array, the fight before comes first.
pub struct FightComparison<'a> {
    files: [EncounterFile; 2],
    rulebooks: [&'a Rulebook; 2],
    /// Whether it is one file under two rulebooks.
    is_of_rules: bool,
    /// What was left out of either fight, so that its rules could play it.
    omissions: Vec<String>,
}

impl<'a> FightComparison<'a> {
    pub fn of_files(
        files: [EncounterFile; 2],
        rulebooks: [&'a Rulebook; 2],
    ) -> FightComparison<'a> {
        FightComparison {
            files,
            rulebooks,
            is_of_rules: false,
            omissions: Vec::new(),
        }
    }

    /// Where only one rulebook has an action, the fight goes without it under the other.
    pub fn of_rulebooks(
        file: &EncounterFile,
        rulebooks: [&'a Rulebook; 2],
    ) -> Result<FightComparison<'a>> {
        let mut comparison = FightComparison::of_files([file.clone(), file.clone()], rulebooks);
        comparison.is_of_rules = true;
        for (index, rulebook) in rulebooks.into_iter().enumerate() {
            let other = rulebooks[1 - index];
            let is_other_game = rulebook.origin.base != other.origin.base || !file.suits(other);
            if is_other_game && !file.suits(rulebook) {
                bad_input!(
                    "this fight is of another game than {}, which has none of its actions. Compare \
                     it under rules of its own game",
                    rulebook.title
                );
            }
            comparison.omit_what_rules_lack(file, index);
        }
        comparison.check_both_can_play()?;
        Ok(comparison)
    }

    fn omit_what_rules_lack(&mut self, file: &EncounterFile, index: usize) {
        // Points that these rules lack can pay for nothing under them.
        for resource in self.rulebooks[1 - index].resources.own() {
            if self.rulebooks[index]
                .resources
                .own()
                .all(|own| own != resource)
            {
                self.files[index].remove_points(resource);
            }
        }
        let mut labels = Vec::new();
        for name in file.action_names() {
            if self.rulebooks[index].action(name).is_none()
                && let Some(action) = self.rulebooks[1 - index].action(name)
            {
                self.files[index].remove_action(name);
                labels.push(&action.label);
            }
        }
        if !labels.is_empty() {
            self.omissions.push(format!(
                "{}, the rules have no {}, so those tactics are left out.",
                SIDE_NAMES[index],
                format_list(labels, "or")
            ));
        }
    }

    /// If only one of the rulebooks cannot play the fight, the fault is not the file's.
    fn check_both_can_play(&self) -> Result<()> {
        let [before, after] = [0, 1].map(|index| self.files[index].set_up(self.rulebooks[index]));
        let (index, error) = match (before, after) {
            (Ok(_), Ok(_)) => return Ok(()),
            (Err(_), Err(error)) => return Err(error),
            (Err(error), Ok(_)) => (0, error),
            (Ok(_), Err(error)) => (1, error),
        };
        let titles = distinct_titles(self.rulebooks);
        Err(Diagnostic::input_for(|audience| {
            format!(
                "the fight is sound under {}, but uses something that {} does not allow, so the \
                 two cannot be compared. Compare a copy of the fight that goes without it. The \
                 cause: {}",
                titles[1 - index],
                titles[index],
                error.without_location().message(audience)
            )
        }))
    }

    /// Plays both fights, at each value of any varied keys.
    pub fn run(&self, vary: &[Vary], context: &mut RunContext) -> Result<FiguresOutput> {
        let encounters = [
            self.files[0].set_up(self.rulebooks[0])?,
            self.files[1].set_up(self.rulebooks[1])?,
        ];
        if !vary.is_empty() {
            return self.find_break_even(&encounters, vary, context);
        }
        let runner = context.fight_runner(None)?;
        runner.settings.check_effort(2)?;
        context.sink.open(self.file_stem())?;
        let (results, basis) = Encounter::play_both(&encounters, &runner)?;
        context.write_records(two_fights::records(&encounters, &results))?;
        let subtitle = self.describe(&encounters);
        Ok(context.figures(&basis, || {
            two_fights::document(&encounters, &results, [&subtitle, self.file_stem()])
        }))
    }

    fn find_break_even(
        &self,
        encounters: &[Encounter; 2],
        vary: &[Vary],
        context: &mut RunContext,
    ) -> Result<FiguresOutput> {
        let Some(sides) = self.side_to_judge(encounters) else {
            bad_input!(
                "the two fights have no side of the same name, so neither can be better for it. \
                 Give one side the same name in both"
            );
        };
        let sweeps = FightSweep::pair(&self.files, self.rulebooks, vary, !self.is_of_rules)?;
        let runner = context.fight_runner(None)?;
        let fight_count = 2 * Vary::count_combinations(vary);
        runner.settings.check_effort(fight_count)?;
        let trials = Encounter::trial_count(&runner)?;
        context.sink.open(self.file_stem())?;
        context.start_rows(&two_fights::columns())?;

        runner.progress.start(trials as f64 * fight_count as f64);
        let mut wins = Vec::new();
        let mut basis = None;
        for (before, after) in sweeps[0].encounters().zip(sweeps[1].encounters()) {
            let pair = [before?, after?];
            let results = pair
                .each_ref()
                .map(|encounter| encounter.play(trials, &runner));
            if context.wants.rows {
                send_rows(context.sink, &[], two_fights::records(&pair, &results).rows)?;
            }
            wins.push(ComparedWins::new(&results, sides));
            let mut pair_basis = results[0].basis.clone();
            pair_basis
                .notes
                .extend(results[1].basis.notes.iter().cloned());
            pair_basis.merge_citations(results[1].basis.clone());
            merge_swept_basis(&mut basis, pair_basis);
        }
        runner.progress.finish();

        let mut basis = basis.expect("every varied key has at least one value");
        let keys = SweptKeys::new(vary, &sweeps.each_ref());
        note_varied_keys(&mut basis, &sweeps, &keys)?;
        let study = BreakEvenStudy {
            keys,
            side_name: encounters[1].side_name(sides[1]),
            wins,
        };
        let subtitle = self.describe(encounters);
        Ok(context.figures(&basis, || {
            study.document(&basis, [&subtitle, self.file_stem()])
        }))
    }

    /// Picks a side that both fights have, and gives its index in each. The side whose plan differs
    /// is the one that has the choice, so it comes first.
    fn side_to_judge(&self, [before, after]: &[Encounter; 2]) -> Option<[usize; 2]> {
        let mut shared = vec![[0, 0], [0, 1], [1, 0], [1, 1]];
        shared.retain(|&[old, new]| same_name(&before.side_name(old), &after.side_name(new)));
        let differs = |&&[old, new]: &&[usize; 2]| {
            self.files[0].side_text(old) != self.files[1].side_text(new)
        };
        shared.iter().find(differs).or(shared.first()).copied()
    }

    /// Gives what the answer's files are called.
    fn file_stem(&self) -> &'static str {
        if self.is_of_rules {
            "compare"
        } else {
            "encounter"
        }
    }

    /// Says which fight is Before and which is After.
    fn describe(&self, encounters: &[Encounter; 2]) -> String {
        let mut sentences = Vec::new();
        let [before, after] = if self.is_of_rules {
            sentences.push(format!("{}.", encounters[1].title));
            distinct_titles(self.rulebooks).map(|title| format!("under {title}"))
        } else if encounters[0].title == encounters[1].title {
            sentences.push(format!("{}.", encounters[1].title));
            self.files.each_ref().map(EncounterFile::file_name)
        } else {
            encounters
                .each_ref()
                .map(|encounter| format!("“{}”", encounter.title))
        };
        sentences.push(format!("Before is {before}, and After is {after}."));
        sentences.extend(self.omissions.iter().cloned());
        sentences.join(" ")
    }
}

/// Adds the basis of one more value of a sweep. A note is kept only if it is true at every value.
pub fn merge_swept_basis(merged: &mut Option<AnswerBasis>, next: AnswerBasis) {
    match merged {
        Some(merged) => {
            merged.notes.retain(|note| next.notes.contains(note));
            merged.merge_citations(next);
        }
        None => *merged = Some(next),
    }
}

/// Notes what the values of a rulebook's keys mean, and each key that only one fight varies.
fn note_varied_keys(
    basis: &mut AnswerBasis,
    sweeps: &[FightSweep; 2],
    keys: &SweptKeys,
) -> Result<()> {
    let mut trace = Trace::new(false);
    for (index, sweep) in sweeps.iter().enumerate() {
        sweep.note_varied_rules(&mut trace)?;
        for (key_index, label) in keys.labels.iter().enumerate() {
            if sweep.key_label(key_index).is_none() {
                let varied_fight = SIDE_NAMES[1 - index];
                trace
                    .note(|| Note::Text(format!("Only the “{varied_fight}” fight varies {label}")));
            }
        }
    }
    basis.notes.extend(trace.notes);
    Ok(())
}
