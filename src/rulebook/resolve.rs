//! Turns one cell of a question into a mechanic, or into the rule that forbids it.
//!
//! This file holds the steps that all questions share, the choice of mechanic, and the questions
//! of a single roll. The other `resolve_*` files hold the rest.

use super::action::ActionRules;
use super::book::Rulebook;
use super::cell_context::CellContext;
use super::explanation::{Note, ResolvedRoll, WorkingStep};
use super::refusal::Refusal;
use super::roll_plan::RollPlan;
use crate::dice::Roll;
use crate::error::Result;
use crate::mechanic::contest::Contest;
use crate::mechanic::paying::{PaidRoll, Payment};
use crate::mechanic::retry::RetryAfter;
use crate::mechanic::{
    Cost, LateSpend, Mechanic, PlainRoll, PointBudget, Resource, Suppress, TimeUnit,
};
use crate::question::{Input, InputError, InputSet, Inputs, Kind, Situation};

/// Rolls, retries and effects multiply the states of an attempt, which past this would take gigabytes.
const MAX_MOVES: usize = 200_000_000;

/// What a player rolls and pays in one cell, apart from the odds.
#[derive(Clone, Copy, Debug)]
pub struct AttemptTerms {
    /// The action's roll, or its first if it makes several.
    pub rolled: ResolvedRoll,
    /// What one roll costs, with all that was asked for.
    pub cost: Cost,
    /// The part of `cost` that is paid only after a roll, and only if it finishes the job.
    pub late_spend: LateSpend,
    /// What each success that is used costs on top.
    pub per_success: Cost,
    /// What is paid on top if the attempt succeeds.
    pub sacrifice: Cost,
    /// What each later roll costs, where only the first pays the spend.
    pub later_cost: Option<Cost>,
    /// The resource of which the first roll has too little, if it is cast short.
    pub short_of: Option<Resource>,
    /// The number of rolls that can be paid for, if that is fewer than were asked for.
    pub affordable_rolls: Option<u16>,
    /// The roll of a caster or a rival who has yet to roll, before anything hinders it.
    pub opponent_roll: Option<Roll>,
    /// The successes that stop a spell whose strength is known.
    pub successes_to_stop: Option<u16>,
    /// How long each roll takes, where the rules say.
    pub time_per_roll: Option<(u16, TimeUnit)>,
    /// Whether several effects share a dispel's successes, and so don't fall in order of strength.
    pub shares_successes: bool,
    /// Where an effect's strength is unknown, `time_per_roll` is for the weakest that it can be.
    pub time_per_roll_if_strongest: Option<(u16, TimeUnit)>,
    /// The rolls of an unweaving that its Willpower and any time limit still allow.
    pub max_rolls: Option<u16>,
    /// The inputs that the answer depends on.
    pub used_inputs: InputSet,
}

impl AttemptTerms {
    /// What is paid for a roll whatever it comes to.
    pub fn cost_before_roll(&self) -> Cost {
        self.late_spend.left_out_of(self.cost)
    }

    /// Puts what the first roll really costs in place of what was asked for.
    pub(super) fn take_payment_of(&mut self, first: &PaidRoll) {
        self.late_spend = self.late_spend.up_to(first.late_points);
        self.cost = first.cost + self.late_spend.cost(first.late_points);
    }

    /// The fewest points in hand with which the attempt can be made as asked.
    pub fn min_points_needed(&self) -> Cost {
        self.cost + self.per_success + self.sacrifice
    }
}

/// One cell of a question, ready for an engine.
pub struct ResolvedCell {
    pub mechanic: Box<dyn Mechanic>,
    pub terms: AttemptTerms,
}

/// Builds the mechanic of one cell, once the action's roll has been planned.
pub(super) struct MechanicBuilder<'a, 'c, 't> {
    pub book: &'a Rulebook,
    pub situation: &'a Situation,
    pub plan: RollPlan<'a>,
    pub cell: &'c mut CellContext<'t>,
    /// The payment of all that was asked for, and the roll that it buys.
    pub asked: (Payment, ResolvedRoll),
    /// These start as the terms of one plain roll, and each question adds its own.
    pub terms: AttemptTerms,
    pub helper_rolls: Vec<Roll>,
}

impl Rulebook {
    /// Resolves one cell. The situation must have been through [`Rulebook::resolve_names`] or
    /// [`Rulebook::expand`].
    pub(crate) fn resolve(
        &self,
        situation: &Situation,
        cell: &mut CellContext,
    ) -> Result<ResolvedCell> {
        // Planning fills defaults into the cell, so the inputs are copied first.
        let given = cell.inputs;
        check_inputs_agree(situation.kind, &given)?;

        let mut plan = self.plan_roll(situation, cell)?;
        plan.difficulty_change += self.penalty_for_earlier_rolls(&given, cell);
        if !situation.helpers.is_empty() {
            plan.check_helpers_allowed(situation.kind, cell.trace)?;
        }
        let helper_rolls = self.helper_rolls(situation, given, cell.trace)?;

        let payment = plan.price.payment_from(cell.points);
        if payment.cost.points(Resource::Willpower) > 0 {
            let points_held = cell
                .input(Input::WillpowerPoints)
                .or_else(|| cell.input(Input::Willpower));
            cell.points = cell.points.limited_to(Resource::Willpower, points_held);
        }
        let terms = AttemptTerms {
            rolled: plan.roll(&payment, cell.trace),
            cost: payment.cost,
            late_spend: plan.price.late_spend(),
            per_success: Cost::default(),
            sacrifice: Cost::default(),
            later_cost: None,
            short_of: payment.short_of,
            affordable_rolls: None,
            opponent_roll: None,
            successes_to_stop: None,
            time_per_roll: None,
            shares_successes: false,
            time_per_roll_if_strongest: None,
            max_rolls: None,
            used_inputs: InputSet::default(),
        };

        let mut builder = MechanicBuilder {
            book: self,
            situation,
            plan,
            cell,
            asked: (payment, terms.rolled),
            terms,
            helper_rolls,
        };
        let mechanic = builder.build()?;
        if mechanic.size() > MAX_MOVES {
            return Err(InputError::TooLarge.into());
        }
        let mut terms = builder.terms;
        terms.used_inputs = builder.cell.used_inputs;
        Ok(ResolvedCell { mechanic, terms })
    }

    /// What the rolls that an attempt has already made add to the difficulty of its next.
    fn penalty_for_earlier_rolls(&self, given: &Inputs, cell: &mut CellContext) -> i32 {
        let Some(rolls_made @ 1..) = given[Input::Rolled] else {
            return 0;
        };
        let Some((change, after)) = self.retry.rule(cell.trace) else {
            return 0;
        };
        let retries = match after {
            RetryAfter::Roll => rolls_made,
            RetryAfter::Failure => {
                let fewest_failures = rolls_made.saturating_sub(given[Input::Done].unwrap_or(0));
                cell.input_or(Input::Failed, fewest_failures)
            }
        };
        let penalty = change * i32::from(retries);
        if retries > 0 {
            cell.trace.explain(|| WorkingStep::Retried(penalty));
        }
        penalty
    }
}

/// Rejects numbers that contradict each other, such as more failed rolls than rolls.
fn check_inputs_agree(kind: Kind, given: &Inputs) -> Result<(), InputError> {
    if let Some(rating) = given[Input::Rating]
        && let Some(level) = given[Input::Level]
        && rating < level
    {
        return Err(InputError::RatingBelowLevel { rating, level });
    }
    match kind {
        Kind::Extended => check_at_most(given, Input::Rolled, Input::Rolls)?,
        Kind::Unweave => check_at_most(given, Input::Rolled, Input::Willpower)?,
        // A scene gives a dispel's earlier casts, which nothing limits.
        Kind::Roll | Kind::Strip | Kind::Counter | Kind::Suppress | Kind::Contest => {}
    }
    check_at_most(given, Input::WillpowerPoints, Input::Willpower)?;
    check_at_most(given, Input::Failed, Input::Rolled)
}

fn check_at_most(given: &Inputs, input: Input, limit: Input) -> Result<(), InputError> {
    if let Some(value) = given[input]
        && let Some(max) = given[limit]
        && value > max
    {
        return Err(InputError::Exceeds([(input, value), (limit, max)]));
    }
    Ok(())
}

impl<'a> MechanicBuilder<'a, '_, '_> {
    /// Chooses the mechanic for the kind of question, and builds it.
    fn build(&mut self) -> Result<Box<dyn Mechanic>> {
        let is_bare_roll = self.situation.is_bare_roll;
        match self.situation.kind {
            Kind::Roll => self.build_plain_roll(),
            Kind::Strip | Kind::Suppress | Kind::Unweave if is_bare_roll => self.build_plain_roll(),
            Kind::Contest => {
                self.check_can_pay()?;
                Ok(Box::new(self.contest()?))
            }
            Kind::Extended => {
                self.check_can_pay()?;
                self.with_helpers(|builder| builder.extended())
            }
            Kind::Strip => {
                // Casts go on for as long as they can be paid for, which may be not at all. So
                // too few points are no reason to refuse.
                self.check_generation_limit()?;
                self.against_any_strength(|builder| {
                    let rules = builder.action_rules(ActionRules::strip_rules);
                    Ok(Box::new(builder.strip(rules)?))
                })
            }
            Kind::Counter => self.build_counter(),
            Kind::Suppress => {
                self.check_can_pay()?;
                Ok(Box::new(self.suppress()?))
            }
            // An unweaving checks its own payments, which depend on how long each roll takes.
            Kind::Unweave => {
                self.against_any_strength(|builder| builder.with_helpers(|lead| lead.unweave()))
            }
        }
    }

    fn build_plain_roll(&mut self) -> Result<Box<dyn Mechanic>> {
        self.check_can_pay()?;
        self.with_helpers(|builder| builder.plain_roll())
    }

    fn build_counter(&mut self) -> Result<Box<dyn Mechanic>> {
        let rules = self.action_rules(ActionRules::counter_rules);
        let hindering_cost = rules.hindering_cost(self.cell.trace);
        self.terms.per_success = hindering_cost.unwrap_or_default();
        if self.situation.is_bare_roll {
            return self.build_plain_roll();
        }
        self.check_can_pay()?;
        if hindering_cost.is_some() {
            Ok(Box::new(self.hinder()?))
        } else {
            self.with_helpers(|builder| builder.counter())
        }
    }

    /// The action's rules for this question, which must be one that needs an action.
    fn action_rules<T>(&self, select: fn(&ActionRules) -> Option<&T>) -> &'a T {
        let rules = self.plan.action.and_then(|(_, rules)| select(rules));
        rules.expect("planning refuses an action that has no rules for the question")
    }

    /// Refuses a roll that costs more than the generation allows, or than the points in hand.
    fn check_can_pay(&mut self) -> Result<()> {
        self.check_generation_limit()?;
        check_affordable(self.cell.points, self.terms.min_points_needed())?;
        Ok(())
    }

    /// Refuses a roll of one turn that costs more than the generation allows.
    fn check_generation_limit(&mut self) -> Result<()> {
        let is_slow = false;
        self.book
            .check_generation(self.terms.cost, is_slow, self.cell)
    }

    /// The thresholds that were asked for, or else all from 1 to `default_max`.
    pub(super) fn thresholds(&self, default_max: u16) -> Vec<u16> {
        if self.situation.thresholds.is_empty() {
            (1..=default_max).collect()
        } else {
            self.situation.thresholds.clone()
        }
    }

    fn plain_roll(&mut self) -> Result<PlainRoll> {
        let mut roll = self.terms.rolled.roll;
        // The bare roll of another question has no Hunger, and does not list its 1s.
        let is_roll_question = self.situation.kind == Kind::Roll;
        if is_roll_question && let Some(hunger) = self.cell.input(Input::Hunger) {
            if self.helpers_add_successes() {
                return Err(Refusal::HungerWithHelpers.into());
            }
            roll.scoring.hunger = hunger as u8;
            roll.scoring.tracks_hunger_flags = true;
        }

        let mut roll_counting_ones = None;
        if is_roll_question && self.helper_rolls.is_empty() {
            roll_counting_ones = roll.counting_ones();
            if roll_counting_ones.is_none() {
                self.cell.trace.note(|| Note::OnesUncounted);
            }
        }

        let mut max_successes = roll.max_successes();
        if self.helpers_add_successes() {
            max_successes += self.max_helper_successes();
        }
        Ok(PlainRoll {
            roll: roll_counting_ones.unwrap_or(roll),
            thresholds: self.thresholds(5),
            max_successes,
            lists_ones: roll_counting_ones.is_some(),
        })
    }

    fn contest(&mut self) -> Result<Contest> {
        let pool = self.cell.required_input(Input::RivalPool)?;
        let given_difficulty = self.cell.input(Input::RivalDifficulty);
        let modifiers = &self.situation.opponent_modifiers;
        let (rival, base_difficulty) =
            self.book
                .rival_roll(pool, given_difficulty, modifiers, self.cell.trace)?;
        self.cell
            .inputs
            .get_or_insert(Input::RivalDifficulty, base_difficulty);
        self.cell.trace.explain(|| WorkingStep::Rival(rival));
        self.terms.opponent_roll = Some(rival.roll);
        Ok(Contest {
            roll: self.terms.rolled.roll,
            cost: self.terms.cost,
            rival: rival.roll,
        })
    }

    fn suppress(&mut self) -> Result<Suppress, Refusal> {
        let rules = self.action_rules(ActionRules::suppress_rules);
        let section = &self.book.suppress;
        let trace = &mut *self.cell.trace;
        let item = self.situation.item;
        if section.immune.read(trace).contains(&item) {
            return Err(Refusal::Immune(item));
        }
        let rate = rules.rate(trace);
        let seconds = *section.seconds_per_turn.read(trace);
        trace.explain(|| WorkingStep::Duration { rate, seconds });

        let roll = self.terms.rolled.roll;
        let max_turns = rate.turns(roll.max_successes());
        Ok(Suppress {
            roll,
            cost: self.terms.cost,
            rate,
            seconds_per_turn: seconds,
            thresholds: self.thresholds(max_turns.clamp(5, 100)),
        })
    }
}

/// Refuses a cost that the points in hand don't cover.
pub fn check_affordable(points: PointBudget, cost: Cost) -> Result<(), Refusal> {
    match points.find_shortfall(cost) {
        Some((resource, holds)) => Err(Refusal::TooFewPoints {
            resource,
            needs: cost.points(resource),
            holds,
        }),
        None => Ok(()),
    }
}
