//! One character's coverage, for any ratings of the traits that they could buy.
//!
//! A figure depends on a handful of traits. Threats that depend on the same ones make a group, whose
//! figures are worked out once for each combination of those traits' ratings.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use super::buyable::BuyableTraits;
use super::needs::{TraitNeed, needs_of_action};
use crate::mechanic::Resource;
use crate::party::{Character, CharacterSheet, number_role};
use crate::question::Kind;
use crate::rulebook::{ColumnRole, Trace};
use crate::study::coverage::{CoverageEvaluator, UnnoticedOdds};
use crate::text::keyword_enum::Word;

/// The indices of the traits that a threat's figure can depend on.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct ThreatScope {
    /// Those that decide the odds once the spell is noticed.
    odds: BTreeSet<usize>,
    needs_noticing: bool,
}

pub struct ThreatGroup {
    /// The index of every trait that the group's figures, or those traits' ceilings, depend on.
    pub traits: Vec<usize>,
    odds_traits: Vec<usize>,
    threats: Vec<usize>,
    /// The odds against each of `threats`, by the ratings of `odds_traits`.
    odds: FxHashMap<Vec<u16>, Vec<UnnoticedOdds>>,
}

pub struct GainTable<'e, 'a> {
    pub evaluator: &'e mut CoverageEvaluator<'a>,
    pub buyable: BuyableTraits<'a>,
    pub groups: Vec<ThreatGroup>,
    /// The indices of Perception and Awareness, if the sheet gives them apart.
    noticing_traits: Vec<usize>,
    /// This spares an allocation in each look-up.
    key_buffer: Vec<u16>,
}

impl<'e, 'a> GainTable<'e, 'a> {
    pub fn new(
        evaluator: &'e mut CoverageEvaluator<'a>,
        character: &Character,
    ) -> GainTable<'e, 'a> {
        let sheet = evaluator.sheet(character);
        let mut table = GainTable {
            buyable: BuyableTraits::new(evaluator.rulebook, character),
            evaluator,
            groups: Vec::new(),
            noticing_traits: Vec::new(),
            key_buffer: Vec::new(),
        };
        let mut scopes: Vec<ThreatScope> = (0..table.evaluator.threats.len())
            .map(|index| table.scope_of(&sheet, index))
            .collect();
        table.add_other_traits(&sheet);
        table.add_willpower_costs(&sheet, &mut scopes);

        let mut threats_by_scope = IndexMap::<ThreatScope, Vec<usize>>::new();
        for (index, scope) in scopes.into_iter().enumerate() {
            threats_by_scope.entry(scope).or_default().push(index);
        }
        for (scope, threats) in threats_by_scope {
            table.add_group(scope, threats);
        }
        table
    }

    fn add_column(&mut self, role: ColumnRole, sheet: &CharacterSheet) -> usize {
        let need = TraitNeed::Rolled(role.word().into());
        self.buyable.add(&need, sheet, self.evaluator.trace())
    }

    fn scope_of(&mut self, sheet: &CharacterSheet, threat_index: usize) -> ThreatScope {
        let mut trace = std::mem::take(self.evaluator.trace());
        let mut scope = ThreatScope::default();
        let mut needs = Vec::new();
        for form in &self.evaluator.threats[threat_index].forms {
            let kind = form.kind();
            let asked = &form.question.situation.modifiers;
            let powers: Vec<_> = match &form.magic {
                Some(magic) => magic
                    .powers
                    .iter()
                    .map(|&power| Some((power, form.level())))
                    .collect(),
                None => vec![None],
            };
            for action in sheet.candidate_actions(kind, &mut trace) {
                if self.evaluator.is_left_out(action, kind) {
                    continue;
                }
                let count_before = needs.len();
                for &against in &powers {
                    needs.extend(needs_of_action(
                        sheet, action, kind, against, asked, &mut trace,
                    ));
                }
                if needs.len() == count_before {
                    continue;
                }
                if kind == Kind::Counter {
                    let condition = sheet.book.awareness_condition(action, &[], &mut trace);
                    scope.needs_noticing |= condition.is_some();
                }
                if kind == Kind::Unweave || action.pool_cap.read_if(&mut trace, |_| false).is_some()
                {
                    needs.push(TraitNeed::Rolled(ColumnRole::Willpower.word().into()));
                }
            }
        }
        for need in &needs {
            scope.odds.insert(self.buyable.add(need, sheet, &mut trace));
        }
        *self.evaluator.trace() = trace;

        let pool_index = self
            .buyable
            .traits
            .get_index_of(ColumnRole::Awareness.word());
        let rolls_awareness = pool_index.is_some_and(|index| scope.odds.contains(&index));
        if (scope.needs_noticing || rolls_awareness) && self.buyable.awareness_ability().is_some() {
            let roles = [ColumnRole::Perception, ColumnRole::Awareness];
            self.noticing_traits = roles.map(|role| self.add_column(role, sheet)).into();
        }
        if rolls_awareness {
            scope.odds.extend(&self.noticing_traits);
        }
        scope
    }

    /// Adds the traits that the character's actions read only against what is not on the list.
    /// They are buys too, which add nothing.
    fn add_other_traits(&mut self, sheet: &CharacterSheet) {
        let rulebook = self.evaluator.rulebook;
        let no_trace = &mut Trace::disabled();
        let novice = Character {
            splat: sheet.character.splat_under(rulebook).into(),
            traits: sheet
                .character
                .traits
                .iter()
                .filter(|owned| owned.name == ColumnRole::Pool.word())
                .cloned()
                .collect(),
            ..Character::default()
        };
        let novice_sheet = CharacterSheet::new(rulebook, &novice, no_trace);
        let mut powers: Vec<_> = rulebook
            .powers
            .all()
            .map(|power| Some((power, 1)))
            .collect();
        powers.push(None);
        let mut needs = IndexSet::new();
        for kind in [Kind::Counter, Kind::Unweave, Kind::Strip] {
            for action in sheet.candidate_actions(kind, no_trace) {
                if action.rules_for(kind).is_none() || self.evaluator.is_left_out(action, kind) {
                    continue;
                }
                for &against in &powers {
                    for need in needs_of_action(&novice_sheet, action, kind, against, &[], no_trace)
                    {
                        needs.insert(need);
                    }
                }
                if kind == Kind::Unweave {
                    needs.insert(TraitNeed::Rolled(ColumnRole::Willpower.word().into()));
                }
            }
        }
        for need in &needs {
            self.buyable.add(need, sheet, self.evaluator.trace());
        }
    }

    /// Makes a threat depend on Willpower if some roll against it could use more points than are in
    /// hand. That is tried on a character who has bought everything, to whom every action is open.
    fn add_willpower_costs(&mut self, sheet: &CharacterSheet, scopes: &mut [ThreatScope]) {
        const AMPLE_RATING: u16 = 20;
        let Some(in_hand) = sheet
            .character
            .points_in_hand(sheet.book)
            .available(Resource::Willpower)
        else {
            return;
        };
        let mut ratings = self.buyable.ratings();
        for rating in &mut ratings {
            *rating = AMPLE_RATING.max(*rating);
        }
        let all: Vec<usize> = (0..ratings.len()).collect();
        let mut master = self.buyable.raised(&all, &ratings);
        for owned in &mut master.traits {
            if matches!(
                number_role(&owned.name),
                Some(ColumnRole::Willpower | ColumnRole::WillpowerPoints)
            ) {
                owned.rating = Some(AMPLE_RATING);
            }
        }

        let master_sheet = self.evaluator.sheet(&master);
        for (index, scope) in scopes.iter_mut().enumerate() {
            let willpower = self
                .buyable
                .traits
                .get_index_of(ColumnRole::Willpower.word());
            let is_settled =
                scope.odds.is_empty() || willpower.is_some_and(|index| scope.odds.contains(&index));
            if !is_settled && self.evaluator.most_willpower_used(&master_sheet, index) > in_hand {
                scope
                    .odds
                    .insert(self.add_column(ColumnRole::Willpower, sheet));
            }
        }
    }

    fn add_group(&mut self, scope: ThreatScope, threats: Vec<usize>) {
        let mut traits = scope.odds.clone();
        if scope.needs_noticing {
            traits.extend(&self.noticing_traits);
        }
        // A ceiling may have a ceiling of its own.
        let mut unvisited: Vec<usize> = traits.iter().copied().collect();
        while let Some(index) = unvisited.pop() {
            if let Some(ceiling) = self.buyable.traits[index].ceiling
                && traits.insert(ceiling)
            {
                unvisited.push(ceiling);
            }
        }
        self.groups.push(ThreatGroup {
            traits: traits.into_iter().collect(),
            odds_traits: scope.odds.into_iter().collect(),
            threats,
            odds: FxHashMap::default(),
        });
    }

    /// Gives what one group of threats adds to the coverage, at these ratings of all the traits.
    pub fn covered(&mut self, group_index: usize, ratings: &[u16]) -> f64 {
        let notice_chance = self.notice_chance(ratings);
        let group = &mut self.groups[group_index];
        let key = &mut self.key_buffer;
        key.clear();
        key.extend(group.odds_traits.iter().map(|&index| ratings[index]));
        if !group.odds.contains_key(key) {
            let character = self.buyable.raised(&group.odds_traits, ratings);
            let sheet = self.evaluator.sheet(&character);
            let odds = group
                .threats
                .iter()
                .map(|&index| self.evaluator.unnoticed_odds(&sheet, index));
            group.odds.insert(key.clone(), odds.collect());
        }

        let mut covered = 0.0;
        for (&index, odds) in group.threats.iter().zip(&group.odds[key]) {
            covered += self.evaluator.threats[index].share * odds.figure(notice_chance);
        }
        covered
    }

    fn notice_chance(&mut self, ratings: &[u16]) -> f64 {
        let pool = match self.noticing_traits[..] {
            [perception, awareness] => Some(ratings[perception] + ratings[awareness]),
            _ => self.buyable.character.number(ColumnRole::Awareness.word()),
        };
        pool.map_or(1.0, |pool| self.evaluator.notice_chance(pool))
    }

    /// Gives the rise in coverage from one more dot of a trait. `ratings` are the present ones.
    pub fn gain_of_next_dot(&mut self, index: usize, ratings: &[u16]) -> f64 {
        let mut raised = ratings.to_vec();
        raised[index] += 1;
        let mut gain = 0.0;
        for group_index in 0..self.groups.len() {
            if self.groups[group_index].traits.contains(&index) {
                gain += self.covered(group_index, &raised) - self.covered(group_index, ratings);
            }
        }
        gain
    }
}
