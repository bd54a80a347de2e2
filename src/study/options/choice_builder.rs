//! Building a character's choices, with a prepared cell for each spend that they can pay for.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cell_store::{CellAllowance, CellKey, CellStore};
use super::choice::{ActionChoice, ChoiceRemark};
use super::resolved_threat::ResolvedThreat;
use super::sheet_inputs::{SheetInputs, read_sheet_inputs};
use crate::error::Result;
use crate::mechanic::{Cost, Resource};
use crate::party::{Allowed, Character, CharacterSheet, EligibilityReason, EligibilityVerdict};
use crate::question::{Input, Kind, Situation};
use crate::rulebook::{
    Action, ActionRules, CASTING_POOL, ColumnRole, Note, Rulebook, Trace, WILLPOWER_POINT,
    check_affordable,
};
use crate::text::keyword_enum::Word;

/// One character's use of one action against one threat.
struct CharacterAttempt<'a> {
    character: &'a Character,
    threat: &'a ResolvedThreat<'a>,
    situation: Situation,
    sheet_inputs: &'a SheetInputs<'a>,
}

/// Builds choices, and prepares each distinct cell once, however many characters share it.
pub struct ChoiceBuilder<'r> {
    rulebook: &'r Rulebook,
    pub trace: Trace,
    /// The cells of all the choices so far, which refer to them by index.
    pub cells: CellStore<'r>,
    notice_chances_by_pool: FxHashMap<u16, f64>,
}

impl<'r> ChoiceBuilder<'r> {
    /// Once the cells have used up `allowance`, it adds no more, and its choices are incomplete.
    pub fn new(
        rulebook: &'r Rulebook,
        trace: Trace,
        allowance: Option<CellAllowance>,
    ) -> ChoiceBuilder<'r> {
        ChoiceBuilder {
            rulebook,
            trace,
            cells: CellStore::new(rulebook, allowance),
            notice_chances_by_pool: FxHashMap::default(),
        }
    }

    /// Gives a choice for each action of the character's splat, including those they cannot use.
    pub fn build_choices<'a>(
        &mut self,
        sheet: &CharacterSheet<'a>,
        threat: &ResolvedThreat,
    ) -> Vec<ActionChoice<'a>> {
        let mut choices = Vec::new();
        for action in sheet.candidate_actions(threat.kind(), &mut self.trace) {
            if threat.only_action.is_some_and(|id| id != action.id) {
                continue;
            }
            choices.push(match self.build_choice(sheet, action, threat) {
                Ok(choice) => choice,
                Err(reason) => ActionChoice::without_odds(Some(action), reason),
            });
        }
        if !sheet.character.is_playable_under(self.rulebook) {
            let reason = EligibilityReason::NoRulesFor {
                book: self.rulebook.title.clone(),
                splat: sheet.character.splat.clone(),
            };
            choices.push(ActionChoice::without_odds(None, reason));
        }
        choices
    }

    /// Builds the choice of one action, or gives the reason why the character cannot use it.
    fn build_choice<'a>(
        &mut self,
        sheet: &CharacterSheet<'a>,
        action: &'a Action,
        threat: &ResolvedThreat,
    ) -> Result<ActionChoice<'a>, EligibilityReason> {
        let character = sheet.character;
        let kind = threat.kind();
        let asked = &threat.question.situation;
        let offered = threat.modifiers_of(character);
        let modifiers = sheet.applicable_modifiers(action, kind, &offered, &mut self.trace);
        let modifier_ids: Vec<String> = modifiers
            .iter()
            .filter(|modifier| modifier.count() > 0)
            .map(|modifier| modifier.id.clone())
            .collect();

        let (met_power, verdict) =
            best_verdict(sheet, action, threat, &modifier_ids, &mut self.trace);
        let rules = match action.rules_for(kind) {
            Some(rules) if verdict.allowed() != Allowed::No => rules,
            _ => return Err(verdict.reason),
        };
        let mut choice = ActionChoice::without_odds(Some(action), verdict);
        if choice.verdict.is_unlearnt {
            return Ok(choice);
        }
        if let Some(left_out) = asked
            .modifiers
            .iter()
            .find(|asked| !modifiers.contains(asked))
        {
            self.trace
                .note(|| Note::ModifierLeftOut(left_out.id.clone()));
        }
        check_removes_some_effect(rules, asked, &mut self.trace)?;

        let mut situation = Situation {
            action: Some(action.id.clone()),
            modifiers,
            wounds: character.number(ColumnRole::Wounds.word()).unwrap_or(0),
            met_power,
            ..asked.clone()
        };
        if kind == Kind::Counter
            && let Some(counter_rules) = rules.counter_rules()
        {
            choice.timing = action.timing(&modifier_ids, &mut self.trace);
            let hinders_caster = counter_rules.hindering_cost(&mut self.trace).is_some();
            if hinders_caster && !threat.question.has(Input::CasterPool) {
                situation.is_bare_roll = true;
                explain_missing_caster(&mut choice, threat);
            }
            choice.awareness = self.awareness(character, action, &modifier_ids);
        }

        let sheet_inputs = read_sheet_inputs(
            sheet,
            action,
            kind,
            choice.verdict.has_half_dice,
            &mut self.trace,
        )?;
        let attempt = CharacterAttempt {
            character,
            threat,
            situation,
            sheet_inputs: &sheet_inputs,
        };
        self.add_cells(&mut choice, attempt)
            .map_err(EligibilityReason::Refused)?;
        if let Some(missing) = sheet_inputs.missing {
            self.withhold_odds(&mut choice, action, missing);
        }
        Ok(choice)
    }

    /// Gives the value of [`ActionChoice::awareness`].
    fn awareness<'a>(
        &mut self,
        character: &Character,
        action: &'a Action,
        modifier_ids: &[String],
    ) -> Option<(&'a str, Option<f64>)> {
        let condition = self
            .rulebook
            .awareness_condition(action, modifier_ids, &mut self.trace)?;
        let Some(pool) = character.number("awareness") else {
            return Some((condition, None));
        };
        let chance = self.notice_chances_by_pool.entry(pool).or_insert_with(|| {
            self.rulebook
                .awareness_check(pool, &mut self.trace)
                .chance()
        });
        Some((condition, Some(*chance)))
    }

    /// Takes away odds that rest on a stand-in number, and says which number to fill in.
    fn withhold_odds<'a>(
        &mut self,
        choice: &mut ActionChoice<'a>,
        action: &'a Action,
        missing: &'a str,
    ) {
        let pool_has_traits = !action.access.casting_pool(&mut self.trace).is_empty();
        choice.remark = Some(if missing == CASTING_POOL && pool_has_traits {
            ChoiceRemark::FillInPool(action)
        } else {
            ChoiceRemark::FillIn(missing)
        });
        choice.cells.clear();
        choice.cells_with_unknown_points.clear();
        choice.unknown_resources.clear();
    }

    /// Gives a choice its cells. Points that the sheet does not give are taken to pay what is
    /// compulsory, and to buy nothing optional.
    fn add_cells(
        &mut self,
        choice: &mut ActionChoice,
        mut attempt: CharacterAttempt,
    ) -> Result<()> {
        let points = attempt.character.points_in_hand(self.rulebook);
        let is_unknown = |resource: Resource| points.available(resource).is_none();

        let mut indices = self.affordable_cells(&attempt)?;
        let mut with_unknown_willpower = Vec::new();
        if is_unknown(Resource::Willpower) && spends_willpower_point(&attempt.situation) {
            with_unknown_willpower = indices;
            let modifiers = &mut attempt.situation.modifiers;
            modifiers.retain(|modifier| modifier.id != WILLPOWER_POINT);
            indices = self.affordable_cells(&attempt)?;
        }

        // The first cell spends nothing, so its cost is what is compulsory.
        let compulsory = indices
            .first()
            .map(|&index| self.cost_of(index))
            .unwrap_or_default();
        for index in indices {
            let cost = self.cost_of(index);
            let buys_with_unknown_points = cost.resources().any(|resource| {
                is_unknown(resource) && cost.points(resource) > compulsory.points(resource)
            });
            if buys_with_unknown_points {
                choice.cells_with_unknown_points.push(index);
            } else {
                choice.cells.push(index);
            }
        }
        choice
            .cells_with_unknown_points
            .extend(with_unknown_willpower);

        for resource in self.rulebook.resources.iter() {
            if is_unknown(resource) && choice.all_cells().any(|index| self.needs(index, resource)) {
                choice.unknown_resources.push(resource);
            }
        }
        Ok(())
    }

    fn cost_of(&self, cell_index: usize) -> Cost {
        let terms = self.cells.terms(cell_index).as_ref();
        terms.map(|terms| terms.cost).unwrap_or_default()
    }

    /// Tells whether a cell needs any points of a resource.
    fn needs(&self, cell_index: usize, resource: Resource) -> bool {
        let terms = self.cells.terms(cell_index).as_ref();
        terms.is_ok_and(|terms| terms.min_points_needed().points(resource) > 0)
    }

    /// Gives the indices of the cells of each spend that the character can pay for. It fails if even
    /// a spend of 0 is refused.
    fn affordable_cells(&mut self, attempt: &CharacterAttempt) -> Result<Vec<usize>> {
        let situation = &attempt.situation;
        // A bare roll is the same against every strength.
        let max_cases = if situation.is_bare_roll {
            1
        } else {
            usize::MAX
        };
        let max_spend = self
            .rulebook
            .max_spend_in(situation, u16::MAX, &mut self.trace);
        let points = attempt.character.points_in_hand(self.rulebook);
        let max_spend = max_spend.min(attempt.threat.max_spend.unwrap_or(u16::MAX));
        let situation_index = self.cells.index_of_situation(situation);
        let mut indices = IndexSet::<usize, FxBuildHasher>::default();
        for spend in 0..=max_spend {
            let mut is_any_allowed = false;
            let mut first_refusal = None;
            for case in attempt.threat.question.cells().take(max_cases) {
                if self.cells.is_over_limit() {
                    return Ok(Vec::new());
                }
                let inputs = case
                    .with(Input::Pool, attempt.sheet_inputs.pool)
                    .with(Input::Willpower, attempt.sheet_inputs.willpower)
                    .with(Input::Generation, attempt.sheet_inputs.generation)
                    .with(Input::Spend, spend);
                let key = CellKey {
                    situation_index,
                    inputs,
                    points,
                };
                match self.find_or_prepare_cell(attempt, key) {
                    Ok(index) => {
                        is_any_allowed = true;
                        indices.insert(index);
                    }
                    Err(refusal) => first_refusal = first_refusal.or(Some(refusal)),
                }
            }
            if !is_any_allowed && let Some(refusal) = first_refusal {
                if spend == 0 {
                    return Err(refusal);
                }
                break;
            }
        }
        Ok(indices.into_iter().collect())
    }

    /// Gives the index of a cell whose first roll can be paid for as asked. A strip is cut to as
    /// many casts as the points pay for.
    fn find_or_prepare_cell(&mut self, attempt: &CharacterAttempt, key: CellKey) -> Result<usize> {
        let index = self.cells.find_or_add(key, &mut self.trace);
        let terms = self.cells.terms(index).as_ref().map_err(Clone::clone)?;
        check_affordable(key.points, terms.min_points_needed())?;
        if attempt.situation.kind == Kind::Strip
            && let Some(casts) = terms.affordable_rolls
        {
            self.trace.note(|| Note::CanPayFor {
                who: attempt.character.name.clone(),
                casts,
                action: self.cells.action_label(key.situation_index).to_owned(),
            });
            let inputs = key.inputs.with(Input::Casts, casts);
            return self.find_or_prepare_cell(attempt, CellKey { inputs, ..key });
        }
        Ok(index)
    }
}

fn spends_willpower_point(situation: &Situation) -> bool {
    situation
        .active_modifier_ids()
        .iter()
        .any(|id| id == WILLPOWER_POINT)
}

/// Fails if the situation names effects, and the action can strip none of them.
fn check_removes_some_effect(
    rules: &ActionRules,
    situation: &Situation,
    trace: &mut Trace,
) -> Result<(), EligibilityReason> {
    if !situation.effects.is_empty()
        && let Some(strip_rules) = rules.strip_rules()
    {
        let removes = *strip_rules.removes.read(trace);
        let mut effects = situation.effects.iter();
        if !effects.any(|effect| removes.covers(effect.harmful, effect.mental)) {
            return Err(EligibilityReason::RemovesOnly(removes));
        }
    }
    Ok(())
}

/// Says why an action that hinders the caster's roll is shown as a bare roll.
fn explain_missing_caster(choice: &mut ActionChoice, threat: &ResolvedThreat) {
    if threat.is_asked_as_unrolled {
        choice.verdict.reason = EligibilityReason::NothingToHinder;
    } else if threat.question.situation.scales {
        // The game's text lets it be used against any Discipline, so only its effect is in doubt.
        choice.remark = Some(ChoiceRemark::NotRolled);
    } else {
        choice.remark = Some(ChoiceRemark::NeedsCaster);
    }
}

/// Finds the best verdict on an action against any of a threat's powers. Where the threat joins
/// several powers, it also gives the index of that one.
pub(super) fn best_verdict(
    sheet: &CharacterSheet,
    action: &Action,
    threat: &ResolvedThreat,
    modifier_ids: &[String],
    trace: &mut Trace,
) -> (Option<usize>, EligibilityVerdict) {
    struct VerdictAgainstPower {
        power_index: usize,
        verdict: EligibilityVerdict,
        extra_cost: u32,
    }

    let kind = threat.kind();
    let Some(magic) = &threat.magic else {
        return (
            None,
            sheet.check_eligibility(action, kind, None, modifier_ids, trace),
        );
    };
    let mut verdicts = Vec::new();
    for (power_index, &power) in magic.powers.iter().enumerate() {
        let against = Some((power, threat.level()));
        let verdict = sheet.check_eligibility(action, kind, against, modifier_ids, trace);
        let extra_cost = match sheet.book.rule_against(action, kind, power, trace) {
            Ok(Some(rule)) => rule.cost.peek().total(),
            Ok(None) | Err(_) => 0,
        };
        verdicts.push(VerdictAgainstPower {
            power_index,
            verdict,
            extra_cost,
        });
    }
    let best = verdicts
        .into_iter()
        .min_by_key(|power| {
            (
                power.verdict.allowed(),
                power.verdict.has_half_dice,
                power.extra_cost,
            )
        })
        .expect("named magic has a power");
    let power_index = if magic.powers.len() > 1 {
        Some(best.power_index)
    } else {
        None
    };
    (power_index, best.verdict)
}
