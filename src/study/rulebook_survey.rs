//! Comparing two rulebooks when no question is given, by trying every action and keeping what changed.
//!
//! Wherever two of anything come as an array, the base rules' comes first and the variant's second.

use indexmap::IndexSet;

use super::ability_changes::AbilityChanges;
use super::batches::answer_exactly;
use super::cell::{Cell, PreparedCell, headline_metric};
use super::compare::{CellPair, answer_pairs, distinct_titles};
use super::rank_reversals::{RankReversal, find_rank_reversals};
use super::sample_questions::SampleQuestion;
use crate::engine::Runner;
use crate::error::{Diagnostic, Result};
use crate::mechanic::strip::Target;
use crate::mechanic::{Metric, Strength};
use crate::question::{Effect, Input, Kind};
use crate::rulebook::{Action, AnswerBasis, RuleChange, Rulebook, Trace};
use crate::text::names::normalize_name;

/// The pools of a novice, a professional and a veteran, which are the same on both sides.
const POOLS: [[u16; 2]; 3] = [[3, 3], [6, 6], [10, 10]];

/// The index, among a finding's pairs, of the professional who spends nothing.
pub const TYPICAL_PAIR: usize = 1;

/// The rating that each of those three has in every trait of a pool.
const DOTS: [u16; 3] = [2, 3, 5];

/// The strength of the spell against which a changed pool is shown.
const SPELL_FOR_POOL_CHANGE: u16 = 2;

/// Differences below this are rounding.
const MIN_DIFFERENCE: f64 = 1e-10;

/// How one action fares, in one situation, under both rulebooks.
pub struct SurveyFinding {
    /// This is `None` for a plain roll.
    pub action_label: Option<String>,
    pub sample: SampleQuestion,
    /// The metrics that differ, with the main one first. A new action has only the main one.
    pub metrics: Vec<Metric>,
    pub pairs: Vec<CellPair>,
    /// Where the same dots give different pools, this has the traits that make the pools, and the
    /// rating in those traits for each pair.
    pub dots: Option<(Vec<String>, Vec<u16>)>,
    /// Whether the sample is the action's typical use, and not a variation of it.
    pub is_typical: bool,
    /// The indexes, among the survey's changes, of those that its figures rest on.
    pub causes: Vec<usize>,
}

impl SurveyFinding {
    /// Tells whether only the variant lets the action do this.
    pub fn is_new(&self) -> bool {
        self.pairs.iter().all(|pair| pair.sides[0].odds.is_err())
    }
}

/// A situation that only one of the rulebooks allows.
pub struct PermissionChange {
    /// This is `None` for a plain roll.
    pub action_label: Option<String>,
    pub sample: SampleQuestion,
    /// The variant's refusal. It is `None` if the variant is the one that allows the situation.
    pub refusal: Option<Diagnostic>,
}

/// All that differs between two rulebooks, in their keys and in play.
pub struct RulebookSurvey {
    pub titles: [String; 2],
    pub changes: Vec<RuleChange>,
    /// The old and the new label of each resource and action that both have under other labels.
    pub renames: Vec<[String; 2]>,
    pub findings: Vec<SurveyFinding>,
    pub ability_changes: Vec<AbilityChanges>,
    pub permission_changes: Vec<PermissionChange>,
    pub reversals: Vec<RankReversal>,
    pub basis: AnswerBasis,
}

impl RulebookSurvey {
    pub fn run(rulebooks: [&Rulebook; 2], runner: &Runner) -> Result<RulebookSurvey> {
        let [base, variant] = rulebooks;
        let mut builder = SurveyBuilder::new(rulebooks, runner);
        builder.compare_samples(Kind::Roll, None)?;
        if builder
            .changed_paths
            .iter()
            .any(|path| needs_extended_roll(path))
        {
            builder.compare_samples(Kind::Extended, None)?;
        }
        let mut seen_ids = IndexSet::new();
        for action in variant.actions.iter().chain(base.actions.iter()) {
            if seen_ids.insert(normalize_name(&action.id)) {
                builder.compare_action(action)?;
            }
        }
        builder.survey.basis.notes.clear();
        Ok(builder.survey)
    }
}

/// Lists the labels that differ. A label is no rule, so these are not among the changes.
fn find_renames([base, variant]: [&Rulebook; 2]) -> Vec<[String; 2]> {
    let mut labels = Vec::new();
    for old in base.resources.own() {
        if let Some(new) = variant.resources.own().find(|new| *new == old) {
            labels.push([old.to_string(), new.to_string()]);
        }
    }
    for old in base.actions.iter() {
        if let Some(new) = variant.action(&old.id) {
            labels.push([old.label.clone(), new.label.clone()]);
        }
    }
    labels.retain(|[old, new]| old.to_lowercase() != new.to_lowercase());
    labels
}

/// Tells whether a change at this path can show on an extended roll and not on a plain one, which
/// has no costs. The plain roll has shown any other change to an extended roll.
fn needs_extended_roll(path: &[String]) -> bool {
    match path[0].as_str() {
        "extended" | "retry" => true,
        "modifier" => path.iter().any(|part| part == "cost"),
        _ => false,
    }
}

struct SurveyBuilder<'a> {
    survey: RulebookSurvey,
    rulebooks: [&'a Rulebook; 2],
    /// The normalized path of each of the survey's changes.
    changed_paths: Vec<Vec<String>>,
    runner: &'a Runner,
}

impl<'a> SurveyBuilder<'a> {
    fn new(rulebooks: [&'a Rulebook; 2], runner: &'a Runner) -> SurveyBuilder<'a> {
        let [base, variant] = rulebooks;
        let mut basis = AnswerBasis::new(&runner.settings);
        basis.cite(base);
        basis.cite(variant);
        let changes = base.changes_to(variant);
        let mut changed_paths = Vec::new();
        for change in &changes {
            let path = change.key().path();
            changed_paths.push(path.into_iter().map(normalize_name).collect());
        }
        let survey = RulebookSurvey {
            titles: distinct_titles(rulebooks),
            changes,
            renames: find_renames(rulebooks),
            findings: Vec::new(),
            ability_changes: Vec::new(),
            permission_changes: Vec::new(),
            reversals: find_rank_reversals(rulebooks, runner),
            basis,
        };
        SurveyBuilder {
            survey,
            rulebooks,
            changed_paths,
            runner,
        }
    }

    fn compare_action(&mut self, action: &Action) -> Result<()> {
        let ability_changes = AbilityChanges::compare(self.rulebooks, action);
        self.survey.ability_changes.push(ability_changes);

        let [base, variant] = self.rulebooks;
        let can_answer = |rulebook: &Rulebook, kind| {
            let action = rulebook.action(&action.id);
            action.is_some_and(|action| action.stated_rules_for(kind).is_some())
        };
        for &kind in Kind::WITH_OWN_RULES {
            if !can_answer(variant, kind) {
                continue;
            }
            if can_answer(base, kind) {
                self.compare_samples(kind, Some(action))?;
            } else {
                self.add_new_use(kind, action)?;
            }
        }
        self.compare_pools(action)
    }

    /// Adds the typical question if its odds changed, and each variation that shows another change.
    fn compare_samples(&mut self, kind: Kind, action: Option<&Action>) -> Result<()> {
        let action_id = action.map(|action| action.id.as_str());
        let typical = SampleQuestion::typical(&self.rulebooks, kind, action_id);
        let mut shown_changes = IndexSet::new();
        let mut samples = typical.with_variations(&self.rulebooks);
        let shares_successes =
            |path: &Vec<String>| path.last().is_some_and(|key| key == "successes");
        if kind == Kind::Strip && self.changed_paths.iter().any(shares_successes) {
            samples.insert(1, with_unequal_effects(&samples[0], Target::Enemy));
            samples.insert(2, with_unequal_effects(&samples[0], Target::Ally));
        }
        for (sample_index, sample) in samples.into_iter().enumerate() {
            let mut traces = [Trace::new(false), Trace::new(false)];
            let prepared = self.prepare_pairs(&sample, &POOLS, &mut traces);

            let mut reads_new_change = false;
            let mut deciding_changes = Vec::new();
            for (index, path) in self.changed_paths.iter().enumerate() {
                if shown_changes.contains(&index) {
                    continue;
                }
                reads_new_change |= traces.iter().any(|trace| reads_path(trace, path));
                if traces.iter().any(|trace| rests_on_path(trace, path)) {
                    deciding_changes.push(index);
                }
            }
            // A bound that this sample read but never reached is left for a sample that does.
            let is_worth_answering =
                !deciding_changes.is_empty() || (reads_new_change && shown_changes.is_empty());
            if is_worth_answering
                && self.add_if_different(action, sample, sample_index == 0, prepared)?
            {
                shown_changes.extend(deciding_changes);
            }
        }
        Ok(())
    }

    /// Adds a sample to the survey if the rulebooks differ on it, and tells whether they did.
    fn add_if_different(
        &mut self,
        action: Option<&Action>,
        sample: SampleQuestion,
        is_typical: bool,
        prepared: Vec<[PreparedCell; 2]>,
    ) -> Result<bool> {
        let cells = self.answer_exactly(prepared);
        let base_refusal = cells[0].diagnostic();
        let variant_refusal = cells[1].diagnostic();
        if base_refusal.is_some() && variant_refusal.is_some() {
            return Ok(false);
        }
        if base_refusal.is_some() || variant_refusal.is_some() {
            self.survey.permission_changes.push(PermissionChange {
                action_label: action.map(|action| action.label.clone()),
                sample,
                refusal: variant_refusal.cloned(),
            });
            return Ok(true);
        }
        let metrics = metrics_to_show(&cells);
        if metrics.is_empty() {
            return Ok(false);
        }
        let mut finding = self.make_finding(action, sample, &POOLS, metrics)?;
        finding.is_typical = is_typical;
        self.survey.findings.push(finding);
        Ok(true)
    }

    /// Adds the odds of something that the action cannot do at all under the base rules.
    fn add_new_use(&mut self, kind: Kind, action: &Action) -> Result<()> {
        let sample = SampleQuestion::typical(&self.rulebooks, kind, Some(&action.id));
        let cells = self.answer_untraced(&sample, &POOLS);
        let mut variant_cells = cells.chunks(2).map(|pair| &pair[1]);
        if let Some(metric) = variant_cells.find_map(headline_metric) {
            let finding = self.make_finding(Some(action), sample, &POOLS, vec![metric])?;
            self.survey.findings.push(finding);
        }
        Ok(())
    }

    /// Tries the same character on both sides, if the same dots no longer give the same dice.
    fn compare_pools(&mut self, action: &Action) -> Result<()> {
        let [base, variant] = self.rulebooks;
        let (Some(old), Some(new)) = (base.action(&action.id), variant.action(&action.id)) else {
            return Ok(());
        };
        let pools = DOTS.map(|dots| [pool_for_dots(old, dots), pool_for_dots(new, dots)]);
        if pools
            .iter()
            .all(|[old_pool, new_pool]| old_pool == new_pool)
        {
            return Ok(());
        }
        let mut kinds = new.rules.iter().map(|rules| rules.kind);
        let Some(kind) =
            kinds.find(|&kind| kind != Kind::Roll && old.stated_rules_for(kind).is_some())
        else {
            return Ok(());
        };
        let mut sample = SampleQuestion::typical(&self.rulebooks, kind, Some(&action.id));
        if sample.inputs[Input::Spell].is_some() {
            sample.inputs[Input::Spell] = Some(SPELL_FOR_POOL_CHANGE);
        }
        let metrics = metrics_to_show(&self.answer_untraced(&sample, &pools));
        if metrics.is_empty() {
            return Ok(());
        }

        let mut traits = IndexSet::new();
        traits.extend(old.access.pool(&mut Trace::disabled()));
        traits.extend(new.access.pool(&mut Trace::disabled()));
        let traits = traits.into_iter().map(String::from).collect();
        let mut finding = self.make_finding(Some(action), sample, &pools, metrics)?;
        let dots = DOTS.into_iter().cycle().take(finding.pairs.len()).collect();
        finding.dots = Some((traits, dots));
        self.survey.findings.push(finding);
        Ok(())
    }

    /// Prepares each pair of pools at no spend, and then at the most that each side allows, if
    /// either allows any.
    fn prepare_pairs(
        &self,
        sample: &SampleQuestion,
        pools: &[[u16; 2]],
        [base_trace, variant_trace]: &mut [Trace; 2],
    ) -> Vec<[PreparedCell; 2]> {
        let [base, variant] = self.rulebooks;
        let mut pairs = Vec::new();
        for spends_max in [false, true] {
            for &[base_pool, variant_pool] in pools {
                let pair = [
                    sample.prepare(base, base_pool, spends_max, base_trace),
                    sample.prepare(variant, variant_pool, spends_max, variant_trace),
                ];
                let spends_any = pair.iter().any(|side| side.inputs[Input::Spend] > Some(0));
                if !spends_max || spends_any {
                    pairs.push(pair);
                }
            }
        }
        pairs
    }

    /// Gives the cells of the pairs in one list, in which the two sides alternate.
    fn answer_exactly(&self, pairs: Vec<[PreparedCell; 2]>) -> Vec<Cell> {
        answer_exactly(self.runner, pairs.into_iter().flatten().collect())
    }

    fn answer_untraced(&self, sample: &SampleQuestion, pools: &[[u16; 2]]) -> Vec<Cell> {
        let mut traces = [Trace::disabled(), Trace::disabled()];
        self.answer_exactly(self.prepare_pairs(sample, pools, &mut traces))
    }

    /// Answers a sample with the runner's own engine, and adds what it rests on to the basis.
    fn make_finding(
        &mut self,
        action: Option<&Action>,
        sample: SampleQuestion,
        pools: &[[u16; 2]],
        metrics: Vec<Metric>,
    ) -> Result<SurveyFinding> {
        let mut traces = [Trace::new(false), Trace::new(false)];
        let prepared = self.prepare_pairs(&sample, pools, &mut traces);
        let pairs = answer_pairs(self.runner, prepared, &|_| true)?;
        let basis = &mut self.survey.basis;
        basis.count_cells(pairs.iter().flat_map(|pair| &pair.sides));
        basis.add_trace(self.rulebooks[1], &traces[1]);
        let mut causes = Vec::new();
        for (index, path) in self.changed_paths.iter().enumerate() {
            if traces.iter().any(|trace| rests_on_path(trace, path)) {
                causes.push(index);
            }
        }
        Ok(SurveyFinding {
            action_label: action.map(|action| action.label.clone()),
            sample,
            metrics,
            pairs,
            dots: None,
            is_typical: true,
            causes,
        })
    }
}

/// Gives a strip three effects to remove, whose strengths differ, so that it shows how one roll's
/// successes are shared out.
fn with_unequal_effects(typical: &SampleQuestion, target: Target) -> SampleQuestion {
    let mut sample = typical.clone();
    sample.situation.target = target;
    for (name, strength) in [
        ("the strongest", 3),
        ("the middle one", 2),
        ("the weakest", 1),
    ] {
        sample.situation.effects.push(Effect {
            name: name.into(),
            strength: Strength::Cast(strength),
            harmful: target == Target::Ally,
            mental: target == Target::Ally,
        });
    }
    sample
}

fn reads_path(trace: &Trace, path: &[String]) -> bool {
    trace.keys_read().any(|key| key.overlaps(path))
}

fn rests_on_path(trace: &Trace, path: &[String]) -> bool {
    trace
        .keys_read()
        .any(|key| trace.rests_on(key) && key.overlaps(path))
}

/// Gives the pool of someone who has this many dots in every trait of an action's pool.
fn pool_for_dots(action: &Action, dots: u16) -> u16 {
    let trace = &mut Trace::disabled();
    let trait_count = action.access.pool(trace).len() as u32;
    action
        .access
        .dice_for_dots(trait_count * u32::from(dots), false, trace)
}

/// Picks the metrics that tell most of how the sides differ: the main one that differs, and every
/// side effect that does. The two sides alternate in `cells`.
fn metrics_to_show(cells: &[Cell]) -> Vec<Metric> {
    let figures = cells.iter().flat_map(Cell::figures);
    let all_metrics: IndexSet<&Metric> = figures.map(|figure| &figure.metric).collect();
    let headline = cells.iter().find_map(headline_metric);

    let mut shown: Vec<Metric> = Vec::new();
    // Of several effects, what matters most is whether they all go.
    let mut candidates = vec![&Metric::Clean];
    candidates.extend(&headline);
    candidates.extend(all_metrics.iter().filter(|metric| has_direction(metric)));
    candidates.extend(&all_metrics);
    if let Some(main) = candidates
        .into_iter()
        .find(|metric| sides_differ(cells, metric))
    {
        shown.push(main.clone());
    }
    let is_time = |metric: &Metric| matches!(metric, Metric::MeanTime(_));
    for metric in all_metrics {
        let is_side_effect = matches!(
            metric,
            Metric::Botch
                | Metric::Botched
                | Metric::Reflected
                | Metric::MeanCost(_)
                | Metric::MeanTime(_)
        );
        // Whatever its unit on each side, the time is one figure.
        let is_shown = shown.contains(metric) || (is_time(metric) && shown.iter().any(is_time));
        if is_side_effect && !is_shown && sides_differ(cells, metric) {
            shown.push(metric.clone());
        }
    }
    shown
}

/// Tells whether more of a metric is plainly better or worse. A middling outcome, such as a spell
/// that is only weakened, may grow at the cost of a better one or of a worse.
pub fn has_direction(metric: &Metric) -> bool {
    !matches!(
        metric,
        Metric::Fail
            | Metric::Exactly(_)
            | Metric::Weakened
            | Metric::Remaining(_)
            | Metric::BotchOnes(_)
            | Metric::Tie
            | Metric::Margin(_)
    )
}

/// Tells whether a metric differs in any pair that both sides allow.
fn sides_differ(cells: &[Cell], metric: &Metric) -> bool {
    let (pairs, _) = cells.as_chunks::<2>();
    pairs.iter().any(|[base, variant]| {
        if base.odds.is_err() || variant.odds.is_err() {
            return false;
        }
        match (base.number(metric), variant.number(metric)) {
            (Some(old), Some(new)) => (old - new).abs() > MIN_DIFFERENCE,
            (old, new) => old.is_some() != new.is_some(),
        }
    })
}
