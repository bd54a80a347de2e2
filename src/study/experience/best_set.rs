//! The exact best set of buys for a sum.
//!
//! Coverage is a sum over groups of threats, and each group depends on a few traits. The search
//! tries each rating of the trait that most groups share. With that fixed, the groups fall into
//! parts that share no other trait. Each part is searched alone in the same way, and the best ways
//! to spend on each are then combined. No rating is assumed to be better than a lower one.

use super::gains::GainTable;
use crate::engine::Progress;
use crate::error::{Result, bad_input};
use crate::study::coverage::CHANCE_TOLERANCE;

/// The most times that one search may weigh a group of threats.
const MAX_SEARCH_STEPS: f64 = 5e6;

/// A search reports its progress about this many times.
const PROGRESS_REPORTS: f64 = 200.0;

/// A rating that a trait can be brought to, and what all the dots up to it cost.
#[derive(Clone, Copy)]
struct PricedRating {
    rating: u16,
    xp: u32,
}

/// One way to spend on some traits.
#[derive(Clone, Default)]
pub struct Spending {
    pub xp: u32,
    /// What the groups of threats that those traits settle add to the coverage.
    covered: f64,
    /// The index and the new rating of each trait that is raised.
    pub raises: Vec<(usize, u16)>,
}

/// A trait to try each rating of, with what comes after it.
struct SearchBranch {
    trait_index: usize,
    /// The groups whose last open trait this is.
    settled_groups: Vec<usize>,
    /// These share no open trait.
    parts: Vec<SearchBranch>,
}

/// A group of threats, with those of its traits that have yet to be given a rating.
struct OpenGroup {
    index: usize,
    open_traits: Vec<usize>,
}

struct SetSearch<'t, 'e, 'a> {
    table: &'t mut GainTable<'e, 'a>,
    /// For each trait, its present rating and then each that is worth trying.
    choices: Vec<Vec<PricedRating>>,
    ratings: Vec<u16>,
    progress: &'t Progress,
    steps_per_report: usize,
    unreported_steps: usize,
}

/// Finds the spending of at most `budget` that covers most. Of equals it gives the cheapest.
pub fn best_spending(table: &mut GainTable, budget: u32, progress: &Progress) -> Result<Spending> {
    let choices = affordable_ratings(table, budget);
    let mut groups = Vec::new();
    for (index, group) in table.groups.iter().enumerate() {
        let mut open_traits = group.traits.clone();
        open_traits.retain(|&trait_index| choices[trait_index].len() > 1);
        if !open_traits.is_empty() {
            groups.push(OpenGroup { index, open_traits });
        }
    }
    let parts = plan_parts(groups, choices.len());

    let mut ways_by_xp = vec![0.0; budget as usize + 1];
    ways_by_xp[0] = 1.0;
    let step_count = count_steps(&parts, &choices, &ways_by_xp);
    if step_count > MAX_SEARCH_STEPS {
        bad_input!(
            "{} could spend {budget} xp in too many ways to try, as the limit is 5,000,000. Ask \
             about fewer xp, or fewer threats.",
            table.buyable.character.name
        );
    }
    let mut search = SetSearch {
        ratings: table.buyable.ratings(),
        table,
        choices,
        progress,
        steps_per_report: (step_count / PROGRESS_REPORTS) as usize,
        unreported_steps: 0,
    };
    progress.start(step_count);
    let mut spendings = search.spend_on_parts(&parts, budget);
    progress.finish();
    Ok(spendings.pop().unwrap_or_default())
}

fn affordable_ratings(table: &mut GainTable, budget: u32) -> Vec<Vec<PricedRating>> {
    let trace = table.evaluator.trace();
    let mut choices = Vec::new();
    for (index, buyable) in table.buyable.traits.values().enumerate() {
        let mut step = PricedRating {
            rating: buyable.rating(),
            xp: 0,
        };
        let mut steps = vec![step];
        let is_read = table
            .groups
            .iter()
            .any(|group| group.traits.contains(&index));
        while is_read
            && step.rating < buyable.limit(trace)
            && let Some(price) = buyable.price_after(step.rating, trace)
            && step.xp + price <= budget
        {
            step.rating += 1;
            step.xp += price;
            if buyable.may_count(step.rating) {
                steps.push(step);
            }
        }
        choices.push(steps);
    }
    choices
}

/// Splits groups into parts that share no open trait, and plans the search of each.
fn plan_parts(mut groups: Vec<OpenGroup>, trait_count: usize) -> Vec<SearchBranch> {
    let mut branches = Vec::new();
    while let Some(first) = groups.pop() {
        let mut uses_by_trait = vec![0; trait_count];
        let mut part = Vec::new();
        let mut joining = vec![first];
        while !joining.is_empty() {
            for &trait_index in joining.iter().flat_map(|group| &group.open_traits) {
                uses_by_trait[trait_index] += 1;
            }
            part.append(&mut joining);
            let shares_trait = |group: &mut OpenGroup| {
                group
                    .open_traits
                    .iter()
                    .any(|&index| uses_by_trait[index] > 0)
            };
            joining.extend(groups.extract_if(.., shares_trait));
        }

        let most_shared = (0..trait_count)
            .rev()
            .max_by_key(|&index| uses_by_trait[index]);
        let trait_index = most_shared.expect("an open group has a trait");
        for group in &mut part {
            group.open_traits.retain(|&open| open != trait_index);
        }
        let settled = part.extract_if(.., |group| group.open_traits.is_empty());
        branches.push(SearchBranch {
            trait_index,
            settled_groups: settled.map(|group| group.index).collect(),
            parts: plan_parts(part, trait_count),
        });
    }
    branches
}

/// Counts the work of a search, given in how many ways it reaches these parts with each sum spent.
fn count_steps(parts: &[SearchBranch], choices: &[Vec<PricedRating>], ways_by_xp: &[f64]) -> f64 {
    let mut steps = 0.0;
    for branch in parts {
        let mut ways_after = vec![0.0; ways_by_xp.len()];
        for choice in &choices[branch.trait_index] {
            for (after, before) in ways_after[choice.xp as usize..].iter_mut().zip(ways_by_xp) {
                *after += before;
            }
        }
        steps += ways_after.iter().sum::<f64>() * branch.settled_groups.len().max(1) as f64;
        steps += count_steps(&branch.parts, choices, &ways_after);
    }
    steps
}

// Each of these gives the ways to spend that cover more than every cheaper one, cheapest first.
impl SetSearch<'_, '_, '_> {
    fn spend_on_parts(&mut self, parts: &[SearchBranch], budget: u32) -> Vec<Spending> {
        let mut spendings = vec![Spending::default()];
        for part in parts {
            let on_part = self.spend_on_branch(part, budget);
            spendings = combine(&spendings, &on_part, budget);
        }
        spendings
    }

    fn spend_on_branch(&mut self, branch: &SearchBranch, budget: u32) -> Vec<Spending> {
        let index = branch.trait_index;
        let present_rating = self.ratings[index];
        let mut spendings = Vec::new();
        for choice in self.choices[index].clone() {
            if choice.xp > budget {
                break;
            }
            self.ratings[index] = choice.rating;
            self.report_steps(branch.settled_groups.len().max(1));
            let Some(covered) = self.cover_settled_groups(branch) else {
                continue;
            };
            for mut spending in self.spend_on_parts(&branch.parts, budget - choice.xp) {
                spending.xp += choice.xp;
                spending.covered += covered;
                if choice.rating != present_rating {
                    spending.raises.push((index, choice.rating));
                }
                spendings.push(spending);
            }
        }
        self.ratings[index] = present_rating;

        spendings.sort_by_key(|spending| spending.xp);
        let mut best: Vec<Spending> = Vec::new();
        for spending in spendings {
            if best
                .last()
                .is_none_or(|last| spending.covered > last.covered + CHANCE_TOLERANCE)
            {
                best.pop_if(|last| last.xp == spending.xp);
                best.push(spending);
            }
        }
        best
    }

    fn report_steps(&mut self, count: usize) {
        self.unreported_steps += count;
        if self.unreported_steps > self.steps_per_report {
            self.progress.advance(self.unreported_steps as f64);
            self.unreported_steps = 0;
        }
    }

    /// Gives `None` if the ratings put some trait above its ceiling.
    fn cover_settled_groups(&mut self, branch: &SearchBranch) -> Option<f64> {
        let mut covered = 0.0;
        for &group_index in &branch.settled_groups {
            let mut traits = self.table.groups[group_index].traits.iter();
            if !traits.all(|&index| self.table.buyable.is_within_ceiling(index, &self.ratings)) {
                return None;
            }
            covered += self.table.covered(group_index, &self.ratings);
        }
        Some(covered)
    }
}

/// Gives the best ways to spend on two parts together.
fn combine(first: &[Spending], second: &[Spending], budget: u32) -> Vec<Spending> {
    let mut best_by_xp: Vec<Option<(f64, &Spending, &Spending)>> = vec![None; budget as usize + 1];
    for one in first {
        for other in second
            .iter()
            .take_while(|other| one.xp + other.xp <= budget)
        {
            let covered = one.covered + other.covered;
            let best = &mut best_by_xp[(one.xp + other.xp) as usize];
            if best.is_none_or(|(most, ..)| covered > most + CHANCE_TOLERANCE) {
                *best = Some((covered, one, other));
            }
        }
    }
    let mut combined: Vec<Spending> = Vec::new();
    for (covered, one, other) in best_by_xp.into_iter().flatten() {
        if combined
            .last()
            .is_none_or(|last| covered > last.covered + CHANCE_TOLERANCE)
        {
            combined.push(Spending {
                xp: one.xp + other.xp,
                covered,
                raises: [one.raises.as_slice(), &other.raises].concat(),
            });
        }
    }
    combined
}
