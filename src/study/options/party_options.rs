//! Answering every character's choices against some threats, and putting the best first.

use std::cmp::Reverse;
use std::ptr;

use rustc_hash::{FxHashMap, FxHashSet};

use super::choice::{ActionChoice, CharacterChoices};
use super::merit::{Merit, RoundedMerit};
use super::resolved_threat::ResolvedThreat;
use super::team::{PartyTeam, PartyWhatIf};
use super::unanswered::{
    ChoicesByThreat, UnansweredOptions, allowance_among, check_size, check_size_under_several,
};
use crate::engine::Runner;
use crate::error::Result;
use crate::mechanic::Metric;
use crate::party::{Allowed, Character, Roster};
use crate::question::{Axis, Flag, Input, Threat};
use crate::rulebook::{AnswerBasis, CellContext, CheckPurpose, Rulebook, Trace, WorkingStep};
use crate::study::cell::{Cell, CellBuilder};
use crate::study::progress_parts::runner_for_part;
use crate::study::recommendation::{Recommendation, deciding_metric, keep_middle_case, recommend};

/// What each character of a party can do about some threats, with the odds.
pub struct PartyOptions<'a> {
    pub rulebook: &'a Rulebook,
    /// The character whose powers are the threats, if they were named in that way.
    pub caster: Option<&'a Character>,
    /// Each threat with every character's choices. The best placed character comes first, after
    /// the team if the party works together.
    pub threats: ChoicesByThreat<'a>,
    /// The cells of all the choices, which refer to them by index.
    pub cells: Vec<Cell>,
    /// Cells with the chance to notice the spell counted in.
    cells_after_noticing: Vec<Cell>,
    /// The index of each of those, by the index of its own cell and the bits of that chance.
    indices_after_noticing: FxHashMap<(usize, u64), usize>,
    /// What would change the advice against each threat. It is empty until that is weighed.
    pub(super) what_ifs: Vec<PartyWhatIf<'a>>,
    pub basis: AnswerBasis,
    pub trace: Trace,
}

/// The place of a choice in the order. The least is the best, and earlier fields count first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ChoiceRank {
    has_no_action: bool,
    allowed: Allowed,
    answers_another_question: bool,
    /// The merit of its best cell. A choice with no cells comes last.
    merit: Reverse<Option<RoundedMerit>>,
    must_be_declared: bool,
    /// The cost of its first cell, which spends nothing optional.
    base_cost: Option<u32>,
}

impl<'a> PartyOptions<'a> {
    /// Works out a roster's options against a threat. If `explains` is set, the basis keeps the
    /// working of the recommended choices.
    pub fn against(
        rulebook: &'a Rulebook,
        roster: &'a Roster,
        threat: &Threat,
        runner: &Runner,
        explains: bool,
    ) -> Result<PartyOptions<'a>> {
        PartyOptions::for_one_of_several(rulebook, roster, threat, runner, explains, 1)
    }

    /// Does as [`PartyOptions::against`], for one of so many rulebooks, which share its limits.
    pub(super) fn for_one_of_several(
        rulebook: &'a Rulebook,
        roster: &'a Roster,
        threat: &Threat,
        runner: &Runner,
        explains: bool,
        rulebook_count: usize,
    ) -> Result<PartyOptions<'a>> {
        let mut trace = Trace::new(explains);
        let threats = ResolvedThreat::resolve_all(rulebook, roster, threat, &mut trace)?;
        check_size(&threats, roster)?;
        let characters = roster.characters_facing(threat)?;
        if rulebook_count > 1 {
            check_size_under_several(&threats, characters.len(), rulebook_count)?;
        }
        let allowance = Some(allowance_among(rulebook_count));
        let unanswered =
            UnansweredOptions::build(rulebook, &characters, threats, trace, allowance)?;
        let mut options = PartyOptions::answer(unanswered, runner)?;
        if let Some(name) = &threat.caster {
            options.caster = Some(roster.find_by_name(name, Flag::Caster)?[0]);
        }
        options.basis.add_trace(rulebook, &options.trace);
        options.focus_basis_on_recommendations();
        // Where nobody can roll, no flag is used, and to say so would not help.
        if !options.cells.is_empty() {
            // In a game without unweaving, a standing effect has become one to strip.
            let mut question = threat.question.clone();
            question.situation.kind = options.threats[0].0.kind();
            options.trace.note_unused(&question);
            let notes = options.trace.notes.iter().cloned();
            options.basis.notes.extend(notes);
        }
        options
            .basis
            .note_unused_overrides(rulebook, &options.trace);
        Ok(options)
    }

    /// Works out and ranks the characters' choices against each threat.
    ///
    /// What the rules are asked is added to `trace`, which the result holds. The basis cites no
    /// rulings, so that a caller can pass one trace through several calls and cite it at the end.
    pub fn evaluate(
        rulebook: &'a Rulebook,
        characters: &[&'a Character],
        threats: Vec<ResolvedThreat<'a>>,
        runner: &Runner,
        trace: Trace,
    ) -> Result<PartyOptions<'a>> {
        let unanswered = UnansweredOptions::build(rulebook, characters, threats, trace, None)?;
        PartyOptions::answer(unanswered, runner)
    }

    /// In the progress, all the characters alone count as much as the teams against one case.
    pub(super) fn answer(
        unanswered: UnansweredOptions<'a>,
        runner: &Runner,
    ) -> Result<PartyOptions<'a>> {
        let mut team_case_count = 0;
        for (threat, _) in &unanswered.threats {
            if threat.is_together {
                team_case_count += threat.question.cell_count();
            }
        }
        runner.progress.start(1.0 + team_case_count as f64);
        let cells = unanswered.cells.answer(&runner_for_part(runner, 1.0))?;

        let mut basis = AnswerBasis::new(&runner.settings);
        basis.count_cells(&cells);
        let mut options = PartyOptions {
            rulebook: unanswered.rulebook,
            caster: None,
            threats: Vec::new(),
            cells,
            cells_after_noticing: Vec::new(),
            indices_after_noticing: FxHashMap::default(),
            what_ifs: Vec::new(),
            basis,
            trace: unanswered.trace,
        };
        for (threat, mut party) in unanswered.threats {
            for choice in party.iter().flat_map(|member| &member.choices) {
                options.add_cells_after_noticing(choice);
            }
            options.sort_best_first(&threat, &mut party);
            if threat.is_together {
                let team = options.evaluate_together(&threat, &party, runner)?;
                party.insert(0, team);
            }
            options.threats.push((threat, party));
        }
        runner.progress.finish();
        Ok(options)
    }

    fn add_cells_after_noticing(&mut self, choice: &ActionChoice) {
        let Some(chance) = choice.notice_chance() else {
            return;
        };
        let cells = &mut self.cells_after_noticing;
        for index in choice.all_cells() {
            let entry = self.indices_after_noticing.entry((index, chance.to_bits()));
            entry.or_insert_with(|| {
                cells.push(self.cells[index].after_noticing(chance));
                cells.len() - 1
            });
        }
    }

    /// Gives one of a choice's cells as it is judged: with the chance to notice the spell counted
    /// in, where that applies.
    pub fn judged_cell(&self, choice: &ActionChoice, index: usize) -> &Cell {
        match choice.notice_chance() {
            Some(chance) => {
                let key = (index, chance.to_bits());
                &self.cells_after_noticing[self.indices_after_noticing[&key]]
            }
            None => &self.cells[index],
        }
    }

    /// Gives [`PartyOptions::judged_cell`] for each cell that the character can surely pay for.
    pub(super) fn judged_cells(&self, choice: &ActionChoice) -> impl Iterator<Item = &Cell> {
        choice
            .cells
            .iter()
            .map(|&index| self.judged_cell(choice, index))
    }

    /// Tells whether a cell from [`PartyOptions::judged_cell`] has the chance to notice counted in.
    pub fn counts_noticing(&self, cell: &Cell) -> bool {
        let addresses = self.cells_after_noticing.as_ptr_range();
        addresses.contains(&ptr::from_ref(cell))
    }

    /// Sorts each character's choices, and then the characters by their best choices.
    fn sort_best_first(&self, threat: &ResolvedThreat, party: &mut [CharacterChoices]) {
        let rank = |choice: &ActionChoice| self.rank(threat, choice);
        for member in party.iter_mut() {
            member.choices.sort_by_cached_key(rank);
        }
        party.sort_by_cached_key(|member| member.choices.first().map(rank));
    }

    fn rank(&self, threat: &ResolvedThreat, choice: &ActionChoice) -> ChoiceRank {
        let merits = self
            .judged_cells(choice)
            .map(|cell| Merit::of(cell).rounded());
        let first_cell = choice.cells.first().map(|&index| &self.cells[index]);
        ChoiceRank {
            has_no_action: choice.action.is_none(),
            allowed: choice.verdict.allowed(),
            answers_another_question: first_cell.is_some_and(|cell| !threat.is_answered_by(cell)),
            merit: Reverse(merits.max()),
            must_be_declared: choice.must_be_declared(),
            base_cost: first_cell.map(|cell| cell.cost().total()),
        }
    }

    /// Recommends a choice against one threat. Only choices that are plainly allowed count, and
    /// they are compared at the middle one of the threat's strengths.
    pub fn recommend(
        &self,
        threat: &ResolvedThreat,
        party: &[CharacterChoices<'a>],
    ) -> Option<Recommendation<'_, &'a Character>> {
        self.recommend_by(threat, party, None)
    }

    /// Does as [`PartyOptions::recommend`], but compares the choices by `metric` if that is given.
    pub fn recommend_by(
        &self,
        threat: &ResolvedThreat,
        party: &[CharacterChoices<'a>],
        metric: Option<&Metric>,
    ) -> Option<Recommendation<'_, &'a Character>> {
        let mut candidates = Vec::new();
        let mut declared_cells = FxHashSet::default();
        let advised = match party {
            [team, ..] if team.is_team() && team.choices[0].can_lead() => &party[..1],
            _ => party,
        };
        for member in advised {
            for choice in &member.choices {
                if choice.verdict.allowed() != Allowed::Yes {
                    continue;
                }
                for cell in self.judged_cells(choice) {
                    candidates.push((member.character, cell));
                    if choice.must_be_declared() {
                        declared_cells.insert(ptr::from_ref(cell));
                    }
                }
            }
        }
        let candidates = keep_comparable(threat, candidates);
        let metric = match metric {
            Some(metric) => metric.clone(),
            None => deciding_metric(candidates.iter().map(|(_, cell)| *cell))?,
        };
        recommend(&candidates, metric, |cell| {
            declared_cells.contains(&ptr::from_ref(cell))
        })
    }

    /// Gives the team whose cell this is, or `None` for one character's own cell.
    pub fn team_of<'c>(
        &self,
        party: &'c [CharacterChoices<'a>],
        cell: &Cell,
    ) -> Option<&'c PartyTeam<'a>> {
        let (choice, _) = self.source_of(party.first()?, cell)?;
        choice.team.as_ref()
    }

    /// Finds the choice of `member` that a judged cell belongs to. It also gives that cell as it is
    /// once the spell has been noticed.
    pub fn source_of<'c>(
        &self,
        member: &'c CharacterChoices<'a>,
        judged_cell: &Cell,
    ) -> Option<(&'c ActionChoice<'a>, &Cell)> {
        for choice in &member.choices {
            for &index in &choice.cells {
                if ptr::eq(self.judged_cell(choice, index), judged_cell) {
                    return Some((choice, &self.cells[index]));
                }
            }
        }
        None
    }

    /// Finds the best that a choice could do, if the points that the sheet does not give were there.
    pub fn best_with_unknown_points(
        &self,
        threat: &ResolvedThreat,
        choice: &ActionChoice,
    ) -> Option<Recommendation<'_, ()>> {
        let candidates = choice
            .cells_with_unknown_points
            .iter()
            .map(|&index| ((), self.judged_cell(choice, index)))
            .collect();
        let candidates = keep_comparable(threat, candidates);
        let metric = deciding_metric(candidates.iter().map(|(_, cell)| *cell))?;
        recommend(&candidates, metric, |_| false)
    }

    /// Leaves for `--explain` the rulings that the recommended choices do not rest on, and keeps
    /// only those choices' working. It does nothing if some threat has no recommendation.
    fn focus_basis_on_recommendations(&mut self) {
        let rulebook = self.rulebook;
        let mut rulings_trace = Trace::new(false);
        let mut working_trace = Trace::new(self.basis.explains);
        for (threat, party) in &self.threats {
            let Some(recommendation) = self.recommend(threat, party) else {
                return;
            };
            let (character, cell) = recommendation.best;
            let team = self.team_of(party, cell);
            let character = team.map_or(character, |team| team.lead);
            let given = match team {
                Some(_) => threat.inputs_as_asked(cell),
                None => cell.inputs,
            };
            let builder = CellBuilder {
                rulebook,
                context: cell.context.clone(),
            };

            // Numbers that were filled in from the rules are left out, so that those rules are read.
            let mut inputs = given;
            inputs[Input::CasterDifficulty] = threat.question.cell(0)[Input::CasterDifficulty];
            inputs[Input::Generation] = None;
            builder.prepare(inputs, &mut rulings_trace);

            working_trace.explain(|| {
                WorkingStep::CharacterAndAction(
                    character.name.clone(),
                    cell.context.action_label.clone(),
                )
            });
            builder.prepare_in_context(CellContext {
                points: character.points_in_hand(builder.rulebook),
                is_for_character: true,
                ..CellContext::new(given, &mut working_trace)
            });
            if self.counts_noticing(cell) {
                let pool = character.number("awareness").unwrap_or(0);
                let check = rulebook.awareness_check(pool, &mut rulings_trace);
                working_trace.explain(|| WorkingStep::Check(CheckPurpose::Awareness, check));
            }
        }
        self.basis
            .demote_minor_assumptions(rulebook, &rulings_trace);
        self.basis.cite(rulebook).working = working_trace.working.unwrap_or_default();
    }
}

/// Keeps the cells that answer the question as it was asked, at the middle one of its strengths.
fn keep_comparable<'a, T: Clone>(
    threat: &ResolvedThreat,
    mut candidates: Vec<(T, &'a Cell)>,
) -> Vec<(T, &'a Cell)> {
    candidates.retain(|(_, cell)| threat.is_answered_by(cell));
    let axes: Vec<Axis> = threat
        .swept_strengths()
        .into_iter()
        .map(Axis::Number)
        .collect();
    keep_middle_case(candidates, &axes)
}
