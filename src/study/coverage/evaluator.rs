//! Working out one character's figure for a threat, from the choices that `options` gives them.

use rustc_hash::FxHashMap;

use super::chance_cache::ChanceCache;
use super::weighted_threat::WeightedThreat;
use crate::engine::{Progress, Runner};
use crate::error::Result;
use crate::mechanic::Resource;
use crate::party::{Allowed, Character, CharacterSheet, EligibilityVerdict};
use crate::question::{Input, Kind, ThreatList};
use crate::rulebook::{Action, ActionRules, Rulebook, Trace};
use crate::study::options::{ActionChoice, ChoiceBuilder, ChoiceRemark};

/// Chances that differ by less than this are equal in truth.
pub const CHANCE_TOLERANCE: f64 = 1e-12;

/// The cache of cells is emptied when it holds this many, so that memory stays small.
const MAX_CACHED_CELLS: usize = 10_000;

/// What a line may change about how everyone meets the threats.
#[derive(Clone, Debug, Default)]
pub struct CoverageTerms {
    /// The most that anyone spends on a roll. Without it, they spend as much as helps.
    pub max_spend: Option<u16>,
    /// What `--with` asks for: modifiers, and any action that hinders a caster, as anti-magick
    /// does. Such an action is otherwise left out.
    pub with: Vec<String>,
}

/// The best that one character can do about one threat.
#[derive(Default)]
pub struct ThreatFigure<'a> {
    /// The chance to notice and stop it, given that it was cast, or to remove it if it is standing.
    /// It is 0 unless the character plainly may try.
    pub chance: f64,
    /// The action that gives the chance, or else the one that comes nearest to being allowed.
    pub action: Option<&'a Action>,
    /// The verdict on that action. It is `None` if the character has no action to judge.
    pub verdict: Option<EligibilityVerdict>,
    /// What they spend on each roll for that chance.
    pub spend: u16,
    /// The name of a number that an allowed action needs, and that the sheet lacks.
    pub missing_number: Option<String>,
    /// The points that could be spent, and that the sheet does not give.
    pub unknown_resources: Vec<Resource>,
}

impl ThreatFigure<'_> {
    pub fn allowed(&self) -> Allowed {
        self.verdict
            .as_ref()
            .map_or(Allowed::No, EligibilityVerdict::allowed)
    }
}

/// A character's best chances against one threat, before their chance to notice it is counted.
#[derive(Clone, Copy, Default)]
pub struct UnnoticedOdds {
    /// The best of the choices for which the spell must be noticed.
    once_noticed: f64,
    /// The best of the rest.
    regardless: f64,
}

impl UnnoticedOdds {
    pub fn figure(self, notice_chance: f64) -> f64 {
        self.regardless.max(notice_chance * self.once_noticed)
    }
}

/// Gives the figures of any character against one list under one rulebook. They are always exact.
///
/// It keeps what it has worked out, so one evaluator should serve all the characters of a run.
pub struct CoverageEvaluator<'a> {
    pub rulebook: &'a Rulebook,
    pub threats: Vec<WeightedThreat<'a>>,
    /// The actions that hinder a caster, and that were not asked for.
    pub left_out_actions: Vec<&'a Action>,
    builder: ChoiceBuilder<'a>,
    chances: ChanceCache,
    notice_chances_by_pool: FxHashMap<u16, f64>,
}

impl<'a> CoverageEvaluator<'a> {
    /// Fails, naming the row, if the rulebook cannot make a question of some threat.
    pub fn new(
        rulebook: &'a Rulebook,
        list: &ThreatList,
        terms: &CoverageTerms,
        runner: &Runner,
        mut trace: Trace,
    ) -> Result<CoverageEvaluator<'a>> {
        let mut left_out_actions = Vec::new();
        for action in rulebook.actions.iter() {
            if hinders_caster(action, &mut trace) {
                left_out_actions.push(action);
            }
        }
        let mut modifiers = Vec::new();
        for name in &terms.with {
            match hindering_action(rulebook, name) {
                Some(asked) => left_out_actions.retain(|action| action.id != asked.id),
                None => modifiers.push(name.as_str()),
            }
        }
        let mut threats = WeightedThreat::resolve_all(rulebook, list, &modifiers, &mut trace)?;
        for form in threats.iter_mut().flat_map(|threat| &mut threat.forms) {
            form.max_spend = terms.max_spend;
        }
        Ok(CoverageEvaluator {
            rulebook,
            threats,
            left_out_actions,
            builder: ChoiceBuilder::new(rulebook, trace, None),
            chances: ChanceCache::new(runner),
            notice_chances_by_pool: FxHashMap::default(),
        })
    }

    /// Gives the record of every key that the figures so far have read.
    pub fn trace(&mut self) -> &mut Trace {
        &mut self.builder.trace
    }

    pub fn sheet<'s>(&mut self, character: &'s Character) -> CharacterSheet<'s>
    where
        'a: 's,
    {
        CharacterSheet::new(self.rulebook, character, self.trace())
    }

    pub fn is_left_out(&self, action: &Action, kind: Kind) -> bool {
        let mut left_out = self.left_out_actions.iter();
        kind == Kind::Counter && left_out.any(|left_out| left_out.id == action.id)
    }

    /// Gives a character's figure for each threat, in the list's order. Progress advances by 1 for
    /// each threat.
    pub fn figures(&mut self, character: &Character, progress: &Progress) -> Vec<ThreatFigure<'a>> {
        let sheet = self.sheet(character);
        let mut figures = Vec::with_capacity(self.threats.len());
        for index in 0..self.threats.len() {
            figures.push(self.figure(&sheet, index));
            progress.advance(1.0);
        }
        figures
    }

    fn figure(&mut self, sheet: &CharacterSheet, threat_index: usize) -> ThreatFigure<'a> {
        let mut best = ThreatFigure::default();
        for choice in self.choices(sheet, threat_index) {
            let (chance, spend) = self.best_spend(&choice);
            let chance = chance * choice.notice_chance().unwrap_or(1.0);
            let allowed = choice.verdict.allowed();
            if allowed == Allowed::Yes {
                best.missing_number = missing_number(&choice).or(best.missing_number);
                best.unknown_resources.extend(&choice.unknown_resources);
            }
            let is_better = allowed < best.allowed() || chance > best.chance + CHANCE_TOLERANCE;
            if is_better || best.verdict.is_none() {
                best.chance = chance;
                best.spend = spend;
                best.action = choice
                    .action
                    .and_then(|action| self.rulebook.action(&action.id));
                best.verdict = Some(choice.verdict);
            }
        }
        best
    }

    /// Gives the same figure in two parts, so that it serves for any pool of Awareness.
    pub fn unnoticed_odds(&mut self, sheet: &CharacterSheet, threat_index: usize) -> UnnoticedOdds {
        let mut odds = UnnoticedOdds::default();
        for choice in self.choices(sheet, threat_index) {
            let (chance, _) = self.best_spend(&choice);
            let best = match choice.notice_chance() {
                Some(_) => &mut odds.once_noticed,
                None => &mut odds.regardless,
            };
            *best = chance.max(*best);
        }
        odds
    }

    pub fn notice_chance(&mut self, pool: u16) -> f64 {
        *self.notice_chances_by_pool.entry(pool).or_insert_with(|| {
            let check = self.rulebook.awareness_check(pool, &mut self.builder.trace);
            check.chance()
        })
    }

    /// Gives the most points of Willpower that one roll of a character's against a threat could use.
    pub fn most_willpower_used(&mut self, sheet: &CharacterSheet, threat_index: usize) -> u32 {
        let mut most = 0;
        for choice in self.choices(sheet, threat_index) {
            let cells = choice.cells.iter();
            for terms in cells.flat_map(|&index| self.builder.cells.terms(index)) {
                let spends = choice.action.and_then(|action| *action.spends.peek());
                if spends == Some(Resource::Willpower)
                    || terms.per_success.points(Resource::Willpower) > 0
                {
                    return u32::MAX;
                }
                most = most.max(terms.min_points_needed().points(Resource::Willpower));
            }
        }
        most
    }

    /// Lists a character's choices against a threat. Their cells last until the next call.
    fn choices<'s>(
        &mut self,
        sheet: &CharacterSheet<'s>,
        threat_index: usize,
    ) -> Vec<ActionChoice<'s>> {
        if self.builder.cells.cell_count() >= MAX_CACHED_CELLS {
            self.builder.cells.clear();
            self.chances.forget_cells();
        }
        let mut choices = Vec::new();
        for form in &self.threats[threat_index].forms {
            for choice in self.builder.build_choices(sheet, form) {
                if !choice
                    .action
                    .is_some_and(|action| self.is_left_out(action, form.kind()))
                {
                    choices.push(choice);
                }
            }
        }
        choices
    }

    /// Gives the best chance of one choice once the spell is noticed, and the least spend for it.
    fn best_spend(&mut self, choice: &ActionChoice) -> (f64, u16) {
        let mut best_chance = 0.0;
        let mut best_spend = 0;
        if choice.verdict.allowed() == Allowed::Yes {
            for &index in &choice.cells {
                let cells = &mut self.builder.cells;
                let chance = self.chances.of_cell(index, cells);
                if chance > best_chance + CHANCE_TOLERANCE {
                    best_chance = chance;
                    best_spend = cells.key(index).inputs[Input::Spend].unwrap_or(0);
                }
            }
        }
        (best_chance, best_spend)
    }
}

fn missing_number(choice: &ActionChoice) -> Option<String> {
    match choice.remark? {
        ChoiceRemark::FillIn(name) => Some(name.into()),
        ChoiceRemark::FillInPool(_) => Some("casting pool".into()),
        _ => None,
    }
}

fn hinders_caster(action: &Action, trace: &mut Trace) -> bool {
    let Some(rules) = action
        .rules_for(Kind::Counter)
        .and_then(ActionRules::counter_rules)
    else {
        return false;
    };
    *rules.raises_difficulty.read_if(trace, |_| false)
}

/// Finds the action of this name that hinders a caster. A built-in rulebook's counts too, so that
/// one line can be put to rules that have the action and to rules that lack it.
fn hindering_action<'a>(rulebook: &'a Rulebook, name: &str) -> Option<&'a Action> {
    if rulebook.modifier(name).is_some() {
        return None;
    }
    let is_hindering = |action: &&Action| hinders_caster(action, &mut Trace::disabled());
    let own = rulebook.action(name).filter(is_hindering);
    own.or_else(|| Rulebook::games().find_map(|game| game.action(name).filter(is_hindering)))
}
