//! Finding the best lead for the party together, with everyone else who can helping.

use std::ptr;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::choice::{ActionChoice, CharacterChoices};
use super::helpers::{AvailableHelpers, HelperFinder, RollsToHelp};
use super::party_options::PartyOptions;
use super::resolved_threat::{ResolvedThreat, STRENGTH_INPUTS, only_inputs};
use super::team::TOGETHER;
use crate::engine::Runner;
use crate::error::{Diagnostic, ErrorKind, Result};
use crate::party::{Character, EligibilityReason};
use crate::question::{Input, Inputs};
use crate::rulebook::{CellContext, Trace};
use crate::study::batches::{answer_all, batches};
use crate::study::cell::{Cell, CellBuilder, PreparedCell};
use crate::study::progress_parts::runner_for_part;
use crate::study::recommendation::can_decide_for_team;
use crate::study::recommendation::{deciding_metric, recommend};

/// An action and a spend that a character plainly may use alone, and so could lead with.
#[derive(Clone, Copy)]
struct WayToLead<'s, 'a> {
    lead: &'a Character,
    choice: &'s ActionChoice<'a>,
    /// The cell of the attempt that they would make alone.
    alone: &'s Cell,
}

/// One way in which the party could go about one case of a threat.
struct TeamCandidate<'s, 'a> {
    way: WayToLead<'s, 'a>,
    available: Rc<AvailableHelpers<'a>>,
}

pub struct BestTeam<'a> {
    /// It has its team, and no cell yet.
    pub choice: ActionChoice<'a>,
    pub cell: Cell,
}

/// Finds the best team against any case of one threat.
pub struct TeamSearch<'s, 'a> {
    options: &'s PartyOptions<'a>,
    threat: &'s ResolvedThreat<'s>,
    /// They are in the roster's order, and so are the ways of each case.
    members: Vec<&'s CharacterChoices<'a>>,
    swept_strengths: Vec<Input>,
    ways_by_case: FxHashMap<Inputs, Vec<WayToLead<'s, 'a>>>,
    /// Who can help, by the lead's rolls and by the numbers of a case that are not its strength.
    helpers: FxHashMap<(RollsToHelp, Inputs), Rc<AvailableHelpers<'a>>>,
    /// The first rule that forbade a lead to be helped.
    refusal: Option<Diagnostic>,
}

impl<'s, 'a> TeamSearch<'s, 'a> {
    pub fn new(
        options: &'s PartyOptions<'a>,
        threat: &'s ResolvedThreat<'s>,
        party: &'s [CharacterChoices<'a>],
    ) -> TeamSearch<'s, 'a> {
        // The characters all lie in the roster's one list, so their addresses are in its order.
        let mut members: Vec<&CharacterChoices> = party.iter().collect();
        members.sort_by_key(|member| ptr::from_ref(member.character));

        let swept_strengths = threat.swept_strengths();
        let mut ways_by_case = FxHashMap::<Inputs, Vec<WayToLead>>::default();
        for member in &members {
            for choice in member.choices.iter().filter(|choice| choice.can_lead()) {
                let cells = choice.cells.iter().map(|&index| &options.cells[index]);
                for alone in cells.filter(|cell| threat.is_answered_by(cell)) {
                    let case = only_inputs(alone.inputs, &swept_strengths);
                    ways_by_case.entry(case).or_default().push(WayToLead {
                        lead: member.character,
                        choice,
                        alone,
                    });
                }
            }
        }
        TeamSearch {
            options,
            threat,
            members,
            swept_strengths,
            ways_by_case,
            helpers: FxHashMap::default(),
            refusal: None,
        }
    }

    /// Tells whether all the teams against one case can be worked out in so many moves.
    pub fn fits_within(&mut self, case: Inputs, max_moves: usize) -> bool {
        let trace = &mut Trace::disabled();
        let mut moves: usize = 0;
        for candidate in self.candidates(case, trace) {
            let cell = self.prepare(&candidate, trace);
            moves = moves.saturating_add(cell.size());
            if moves > max_moves || cell.resolved.is_err_and(|error| !error.is_refusal()) {
                return false;
            }
        }
        true
    }

    /// Works out every team against one case, and gives the best. Of equal chances that is the
    /// cheapest, and then the first.
    pub fn best(
        &mut self,
        case: Inputs,
        runner: &Runner,
        trace: &mut Trace,
    ) -> Result<Option<BestTeam<'a>>> {
        let candidates = self.candidates(case, trace);
        runner.settings.check_effort(candidates.len())?;
        // The best is worked out once more, with all its figures.
        runner.progress.start(candidates.len() as f64 + 1.0);

        // Only the best so far is kept from one batch to the next.
        let mut best = None;
        let mut first_refusal = None;
        let prepared = candidates
            .iter()
            .map(|candidate| (candidate, self.prepare(candidate, trace)));
        for batch in batches(prepared, |(_, cell)| cell.size()) {
            let (teams, cells): (Vec<_>, Vec<_>) = batch.into_iter().unzip();
            let part = runner_for_part(runner, teams.len() as f64);
            let mut rivals = Vec::from_iter(best);
            for (team, cell) in teams.into_iter().zip(answer_to_compare(&part, cells)?) {
                match cell.diagnostic() {
                    None => rivals.push((team, cell)),
                    Some(error) if !error.is_refusal() => return Err(error.clone()),
                    Some(refusal) => first_refusal = first_refusal.or(Some(refusal.clone())),
                }
            }
            best = pick_best(rivals);
        }
        self.refusal = self.refusal.take().or(first_refusal);

        let mut found = None;
        if let Some((candidate, _)) = best {
            found = Some(self.answer_in_full(candidate, &runner_for_part(runner, 1.0))?);
        }
        runner.progress.finish();
        Ok(found)
    }

    fn answer_in_full(
        &self,
        candidate: &TeamCandidate<'s, 'a>,
        runner: &Runner,
    ) -> Result<BestTeam<'a>> {
        let WayToLead { lead, choice, .. } = candidate.way;
        let prepared = self.prepare(candidate, &mut Trace::disabled());
        Ok(BestTeam {
            choice: ActionChoice {
                timing: choice.timing,
                team: Some(candidate.available.team_led_by(lead)),
                ..ActionChoice::without_odds(choice.action, choice.verdict.clone())
            },
            cell: answer_all(runner, vec![prepared])?.remove(0),
        })
    }

    /// Lists the teams against one case. Of those that make the very same attempt, it keeps the first.
    fn candidates(&mut self, case: Inputs, trace: &mut Trace) -> Vec<TeamCandidate<'s, 'a>> {
        let ways = self
            .ways_by_case
            .get(&only_inputs(case, &self.swept_strengths));
        // A helper's roll is the same whatever the strength of the threat.
        let mut case_for_helpers = case;
        for input in STRENGTH_INPUTS {
            case_for_helpers[input] = None;
        }

        let mut attempts = FxHashSet::default();
        let mut candidates = Vec::new();
        for &way in ways.into_iter().flatten() {
            let Some(terms) = &way.alone.terms else {
                continue;
            };
            let finder = HelperFinder {
                rulebook: self.options.rulebook,
                threat: self.threat,
                case: case_for_helpers,
                rolls: RollsToHelp::of(terms),
            };
            let available = self
                .helpers
                .entry((finder.rolls, finder.case))
                .or_insert_with(|| Rc::new(finder.find(&self.members, trace)));
            // Leads who would not have been helpers themselves all get the same ones.
            let attempt = (ptr::from_ref(way.alone), available.place_of(way.lead));
            if attempts.insert(attempt) {
                let available = available.clone();
                candidates.push(TeamCandidate { way, available });
            }
        }
        candidates
    }

    fn prepare(&self, candidate: &TeamCandidate, trace: &mut Trace) -> PreparedCell {
        let rulebook = self.options.rulebook;
        let WayToLead { lead, alone, .. } = candidate.way;
        let helpers = candidate.available.helpers_of(lead);
        let mut situation = alone.context.situation.clone();
        situation.helpers = helpers.map(|one| one.helper.clone()).collect();
        CellBuilder::from_canonical(rulebook, situation).prepare_in_context(CellContext {
            points: lead.points_in_hand(rulebook),
            is_for_character: true,
            ..CellContext::new(self.threat.inputs_as_asked(alone), trace)
        })
    }
}

impl<'a> PartyOptions<'a> {
    /// Works out the team's choices against a threat: the best one for each of its cases. Progress
    /// advances by 1 for each case.
    pub(super) fn evaluate_together(
        &mut self,
        threat: &ResolvedThreat,
        party: &[CharacterChoices<'a>],
        runner: &Runner,
    ) -> Result<CharacterChoices<'a>> {
        let mut trace = std::mem::take(&mut self.trace);
        let mut search = TeamSearch::new(self, threat, party);
        let mut teams = Vec::new();
        for case in threat.question.cells() {
            teams.extend(search.best(case, &runner_for_part(runner, 1.0), &mut trace)?);
        }
        let refusal = search.refusal;
        self.trace = trace;

        let mut choices = Vec::new();
        for BestTeam { mut choice, cell } in teams {
            self.basis.count_cells([&cell]);
            choice.cells.push(self.cells.len());
            self.cells.push(cell);
            choices.push(choice);
        }
        if choices.is_empty() {
            let nobody = || Diagnostic::new(ErrorKind::Forbidden, "Nobody has odds to lead with");
            let reason = EligibilityReason::Refused(refusal.unwrap_or_else(nobody));
            choices.push(ActionChoice::without_odds(None, reason));
        }
        Ok(CharacterChoices {
            character: &TOGETHER,
            choices,
        })
    }
}

/// Answers some teams with only the figures by which one is chosen, and reports progress.
fn answer_to_compare(runner: &Runner, cells: Vec<PreparedCell>) -> Result<Vec<Cell>> {
    let size: usize = cells.iter().map(PreparedCell::size).sum();
    runner.progress.start(size as f64);
    let mechanics: Vec<_> = cells.iter().filter_map(PreparedCell::mechanic).collect();
    let mut odds = runner.odds(&mechanics, &can_decide_for_team)?.into_iter();
    runner.progress.finish();
    Ok(cells
        .into_iter()
        .map(|cell| cell.into_cell(&mut odds))
        .collect())
}

/// Keeps the one of some tagged cells that would be recommended.
fn pick_best<T>(mut rivals: Vec<(T, Cell)>) -> Option<(T, Cell)> {
    let cells = rivals.iter().map(|(_, cell)| cell);
    let metric = deciding_metric(cells.clone())?;
    let numbered: Vec<(usize, &Cell)> = cells.enumerate().collect();
    let (index, _) = recommend(&numbered, metric, |_| false)?.best;
    Some(rivals.swap_remove(index))
}
