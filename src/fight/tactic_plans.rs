//! The candidates for `--best-tactics`: every order and subset of one combatant's tactics, with
//! each `spend` and `least` that is worth trying.

use indexmap::IndexSet;

use super::encounter::Encounter;
use super::keys::TACTIC_SPEC;
use super::read::{EncounterFile, list_combatants, number_or_default};
use super::tactic::{Tactic, TacticKind};
use crate::error::{Diagnostic, Result};
use crate::question::{Flag, InputError};
use crate::rulebook::Rulebook;
use crate::text::names::{describe_unknown, same_name};
use crate::text::phrase::format_thousands;
use crate::toml_tree::{Node, Value};

const MAX_PLANS: usize = 20_000;

/// The index among the candidates of the plan that the file has.
pub const PRESENT_PLAN: usize = 0;

/// The values that are tried for each tactic, besides the ones that it has in the file.
///
/// The first part lists the values of `least`. The second is `Some(true)` to try every spend,
/// `Some(false)` to try only none and the most, and `None` to try no other spend.
pub type SearchDetail = (&'static [u16], Option<bool>);

/// The search takes the first of these that keeps it within [`MAX_PLANS`].
const SEARCH_DETAILS: [SearchDetail; 6] = [
    (&[1, 2, 3, 4, 5], Some(true)),
    (&[1, 2, 3], Some(true)),
    (&[1, 3], Some(true)),
    (&[1, 3], Some(false)),
    (&[], Some(false)),
    (&[], None),
];

/// One tactic of the file, with one choice of `spend` and `least`.
pub struct TacticVariant {
    /// The tactic as a file would have it.
    pub node: Node,
    pub spend: u16,
    /// The tactic as it is played. A hold is followed by its last resort.
    pub tactics: Vec<Tactic>,
}

/// One of the tactics in a plan.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PlannedTactic {
    /// Its index among the combatant's tactics in the file.
    tactic: usize,
    /// Its index among that tactic's variants, of which the first is as the file has it.
    variant: usize,
}

/// A list of tactics that a combatant could follow, in order.
pub type TacticPlan = Vec<PlannedTactic>;

/// Every plan that is to be tried for one combatant.
pub struct TacticPlans<'a> {
    file: &'a EncounterFile,
    /// The encounter as the file has it.
    pub encounter: Encounter,
    /// The index of the combatant.
    pub combatant: usize,
    /// The variants of each of its tactics.
    variants: Vec<Vec<TacticVariant>>,
    /// The first is the present plan, and the rest go from the simplest up.
    pub candidates: Vec<TacticPlan>,
    pub search_detail: SearchDetail,
}

/// The two numbers of a tactic that the search changes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TacticNumbers {
    spend: u16,
    least: u16,
}

/// The plans that one level of detail comes to.
struct PlanSearchSpace {
    detail: SearchDetail,
    /// For each tactic, the numbers of each of its variants.
    numbers: Vec<IndexSet<TacticNumbers>>,
    plans: Vec<TacticPlan>,
}

impl<'a> TacticPlans<'a> {
    /// Lists the plans for the combatant with this name.
    pub fn new(file: &'a EncounterFile, book: &Rulebook, name: &str) -> Result<TacticPlans<'a>> {
        let encounter = file.set_up(book)?;
        let listed = list_combatants(&file.root, book)?;
        let Some(combatant) = listed
            .iter()
            .position(|listed| same_name(&listed.name, name))
        else {
            let names = listed.iter().map(|listed| &listed.name);
            return Err(cannot_search(describe_unknown("combatant", name, names)));
        };
        let name = &listed[combatant].name;
        let nodes = listed[combatant].node.list_of("tactics", Ok)?;
        if nodes.is_empty() {
            return Err(cannot_search(format!(
                "{name} has no tactics to choose among. List all that they might do"
            )));
        }

        let reader = TacticVariantReader {
            file,
            book,
            combatant,
        };
        let mut present = Vec::new();
        for node in nodes {
            present.push(reader.read(node.clone())?);
        }
        let max_spends: Vec<u16> = present
            .iter()
            .map(|tactic| reader.max_spend(tactic))
            .collect();
        let Some(space) = finest_search_space(&present, &max_spends) else {
            return Err(cannot_search(format!(
                "the {} tactics of {name} have over {} orders and subsets, which is the limit. \
                 Leave some out: any seven will do",
                present.len(),
                format_thousands(MAX_PLANS as u64)
            )));
        };

        let mut variants = Vec::new();
        for (tactic, numbers) in present.iter().zip(&space.numbers) {
            let changed = numbers
                .iter()
                .map(|&numbers| reader.with_numbers(tactic, numbers));
            variants.push(changed.collect::<Result<_>>()?);
        }
        Ok(TacticPlans {
            file,
            encounter,
            combatant,
            variants,
            candidates: present_then_simplest(space.plans, &present),
            search_detail: space.detail,
        })
    }

    /// Iterates over the tactics of the candidate with this index.
    pub fn variants_in(&self, plan: usize) -> impl Iterator<Item = &TacticVariant> {
        self.candidates[plan]
            .iter()
            .map(|planned| &self.variants[planned.tactic][planned.variant])
    }

    /// Returns the side that the combatant is on.
    pub(super) fn side(&self) -> usize {
        self.encounter.combatants[self.combatant].side
    }

    /// Makes the encounter under one plan by swapping the tactics in. That is quick, but the trace
    /// and the notes stay those of the present plan.
    pub(super) fn patch_encounter(&self, plan: usize) -> Encounter {
        let tactics = self
            .variants_in(plan)
            .flat_map(|variant| variant.tactics.clone());
        let mut encounter = self.encounter.clone();
        encounter.combatants[self.combatant].set_tactics(tactics.collect());
        encounter
    }

    /// Makes the encounter under one plan, exactly as a file with that plan in it would be read.
    pub(super) fn reread_encounter(&self, plan: usize) -> Result<Encounter> {
        let nodes = self.variants_in(plan).map(|variant| variant.node.clone());
        replace_tactics(self.file, self.combatant, nodes.collect()).set_up(&self.encounter.book)
    }
}

impl TacticVariant {
    fn numbers(&self) -> TacticNumbers {
        TacticNumbers {
            spend: self.spend,
            least: self.tactics[0].min_strength,
        }
    }

    fn is_reaction(&self) -> bool {
        matches!(self.tactics[0].kind, TacticKind::React(_))
    }
}

/// Reads a variant by setting up the file with that as the combatant's only tactic, so that it is
/// checked just as a user's tactic is.
struct TacticVariantReader<'a> {
    file: &'a EncounterFile,
    book: &'a Rulebook,
    combatant: usize,
}

impl TacticVariantReader<'_> {
    fn read(&self, node: Node) -> Result<TacticVariant> {
        let file = replace_tactics(self.file, self.combatant, vec![node.clone()]);
        let mut encounter = file.set_up(self.book)?;
        Ok(TacticVariant {
            tactics: encounter.combatants.swap_remove(self.combatant).tactics,
            spend: number_or_default(&node, &TACTIC_SPEC, "spend")?,
            node,
        })
    }

    /// Reads a tactic again with other numbers. Only the keys that differ are written into it.
    fn with_numbers(
        &self,
        tactic: &TacticVariant,
        numbers: TacticNumbers,
    ) -> Result<TacticVariant> {
        let present = tactic.numbers();
        let mut node = tactic.node.clone();
        if numbers.spend != present.spend {
            set_number(&mut node, "spend", numbers.spend)?;
        }
        if numbers.least != present.least {
            set_number(&mut node, "least", numbers.least)?;
        }
        self.read(node)
    }

    /// Finds the most that the rules let a tactic spend, by trying each number from 1 up.
    fn max_spend(&self, tactic: &TacticVariant) -> u16 {
        let mut max_spend = 0;
        while self.can_spend(tactic, max_spend + 1) {
            max_spend += 1;
        }
        max_spend
    }

    fn can_spend(&self, tactic: &TacticVariant, spend: u16) -> bool {
        let mut node = tactic.node.clone();
        set_number(&mut node, "spend", spend).is_ok() && self.read(node).is_ok()
    }
}

fn set_number(tactic: &mut Node, key: &str, number: u16) -> Result<()> {
    tactic.overlay(Node::from_override(
        "--best-tactics",
        &format!("{key}={number}"),
    )?);
    Ok(())
}

/// Copies a file, with other tactics for one combatant.
fn replace_tactics(file: &EncounterFile, combatant: usize, tactics: Vec<Node>) -> EncounterFile {
    let mut file = file.clone();
    if let Some(table) = file.combatant_mut(combatant)
        && let Some(list) = table.get_mut("tactics")
    {
        list.value = Value::List(tactics);
    }
    file
}

fn cannot_search(message: String) -> Diagnostic {
    InputError::BadValue(Flag::BestTactics, message).into()
}

/// Lists the plans at the finest detail that does not make too many. It is `None` if all do.
fn finest_search_space(present: &[TacticVariant], max_spends: &[u16]) -> Option<PlanSearchSpace> {
    for detail in SEARCH_DETAILS {
        let mut numbers = Vec::new();
        for (tactic, &max_spend) in present.iter().zip(max_spends) {
            numbers.push(numbers_to_try(tactic, max_spend, detail));
        }
        let variant_counts: Vec<usize> = numbers.iter().map(IndexSet::len).collect();
        if let Some(plans) = list_plans(present, &variant_counts) {
            return Some(PlanSearchSpace {
                detail,
                numbers,
                plans,
            });
        }
    }
    None
}

/// Lists the numbers to try for a tactic, with its present ones first.
fn numbers_to_try(
    tactic: &TacticVariant,
    max_spend: u16,
    detail: SearchDetail,
) -> IndexSet<TacticNumbers> {
    let (other_leasts, tries_every_spend) = detail;
    let present = tactic.numbers();

    let mut spends = vec![present.spend];
    match tries_every_spend {
        Some(true) => spends.extend(0..=max_spend),
        Some(false) => spends.extend([0, max_spend]),
        None => {}
    }
    let mut leasts = vec![present.least];
    let ignores_least = matches!(
        tactic.tactics[0].kind,
        TacticKind::Cast { .. } | TacticKind::Suppress(_)
    );
    if !ignores_least {
        leasts.extend(other_leasts);
    }

    let mut numbers = IndexSet::new();
    for &spend in &spends {
        for &least in &leasts {
            numbers.insert(TacticNumbers { spend, least });
        }
    }
    numbers
}

/// Lists every order of every subset of the tactics, with each in any of its variants. It returns
/// `None` if that makes too many.
///
/// It makes no difference where a reaction stands among the tactics of one's own turn, so only the
/// orders with the reactions first are listed.
fn list_plans(tactics: &[TacticVariant], variant_counts: &[usize]) -> Option<Vec<TacticPlan>> {
    let mut plans = vec![TacticPlan::new()];
    // This is a breadth-first search, in which `plans` is also the queue.
    let mut next_to_extend = 0;
    while let Some(plan) = plans.get(next_to_extend).cloned() {
        let has_only_reactions = plan
            .iter()
            .all(|planned| tactics[planned.tactic].is_reaction());
        for (tactic, &variant_count) in variant_counts.iter().enumerate() {
            let is_used = plan.iter().any(|planned| planned.tactic == tactic);
            let is_late_reaction = tactics[tactic].is_reaction() && !has_only_reactions;
            if is_used || is_late_reaction {
                continue;
            }
            for variant in 0..variant_count {
                let mut longer = plan.clone();
                longer.push(PlannedTactic { tactic, variant });
                plans.push(longer);
            }
        }
        if plans.len() > MAX_PLANS {
            return None;
        }
        next_to_extend += 1;
    }
    Some(plans)
}

/// Puts the present plan first, and then those with the fewest tactics and the fewest changes.
fn present_then_simplest(mut plans: Vec<TacticPlan>, present: &[TacticVariant]) -> Vec<TacticPlan> {
    let as_written: TacticPlan = (0..present.len())
        .map(|tactic| PlannedTactic { tactic, variant: 0 })
        .collect();
    // The list already has the present plan, but with its reactions first.
    let mut as_listed = as_written.clone();
    as_listed.sort_by_key(|planned| !present[planned.tactic].is_reaction());
    plans.retain(|plan| *plan != as_listed);

    plans.sort_by_key(|plan| {
        let changed_tactics = plan.iter().filter(|planned| planned.variant > 0).count();
        (plan.len(), changed_tactics)
    });
    plans.insert(PRESENT_PLAN, as_written);
    plans
}
