//! An action's own roll and cost: the base difficulty, its changes, modifiers and the spend.

use super::action::{Action, Use};
use super::book::{Rulebook, SPECIALTY, WILLPOWER_POINT};
use super::trace::Trace;
use crate::dice::{DiceRules, Roll};
use crate::error::{Error, Result, bad_input};
use crate::mechanic::{Cost, Resource};
use crate::question::{Ask, Input, Inputs, Kind};
use crate::text::phrase::{counted, dice, list};

/// Returns early with the rule that forbids the question.
macro_rules! refuse {
    ($($rule:tt)*) => {
        return Err($crate::error::Error::Forbidden(format!($($rule)*)))
    };
}
pub(super) use refuse;

/// An action's roll, ready for any spend up to the one asked for.
#[derive(Clone, Debug)]
pub struct Plan<'a> {
    pub(super) book: &'a Rulebook,
    /// `None` for a plain roll.
    pub rule: Option<&'a Use>,
    pub spend: u16,
    pub spends: Option<Resource>,
    /// What every roll costs before any spend.
    pub compulsory: Cost,
    dice: DiceRules,
    pool: u16,
    /// Base and modifiers, not yet bounded.
    difficulty: i32,
    has_willpower_point: bool,
}

impl Rulebook {
    /// Works out the roll for a question whose names are spelt out. Defaults are put into `inputs`.
    pub(crate) fn plan(
        &self,
        ask: &Ask,
        inputs: &mut Inputs,
        trace: &mut Trace,
    ) -> Result<Plan<'_>> {
        let spend = inputs.or(Input::Spend, 0);
        let (action, rule) = self.choose_action(ask)?.unzip();
        let Some(pool) = inputs[Input::Pool] else {
            bad_input!("--pool is needed: the number of dice, as in --pool 6")
        };
        trace.touch("dice.botch");

        let mut base = rule.and_then(|rule| rule.difficulty).unwrap_or(self.dice.difficulty);
        let mut working = Working::new(trace);
        if rule.is_some_and(|rule| rule.add_level) && inputs[Input::Difficulty].is_none() {
            let level = inputs.or(Input::Level, 1);
            working.difficulty(|| format!("{} base (level {level} + {base})", base + level));
            base += level;
        } else {
            working.difficulty(|| format!("{} base", inputs[Input::Difficulty].unwrap_or(base)));
        }
        let mut plan = Plan {
            book: self,
            rule,
            spend,
            spends: action.and_then(|action| action.spends),
            compulsory: rule.map(|rule| rule.cost).unwrap_or_default(),
            dice: self.dice.plain,
            pool,
            difficulty: inputs.or(Input::Difficulty, base).into(),
            has_willpower_point: false,
        };
        working.pool(|| dice(pool));
        if let (Some(action), Some(rule)) = (action, rule) {
            trace.touch(&rule.path);
            trace.touch(&format!("action.{}.cost", action.id));
            plan.difficulty += rule.difficulty_change;
            working.change(rule.difficulty_change, 0, &action.label);
            if inputs[Input::Willpower].is_some() {
                trace.touch(&format!("action.{}.pool-cap", action.id));
            }
            if let Some(cap) =
                inputs[Input::Willpower].filter(|&cap| action.capped_by_willpower && cap < pool)
            {
                plan.pool = cap;
                trace.note("Willpower caps the pool");
                working.pool(|| format!("capped at Willpower {cap}"));
            }
        }
        plan.apply_modifiers(ask, action, trace, &mut working)?;
        plan.check_spend(action)?;
        plan.explain(working, trace);
        Ok(plan)
    }

    fn choose_action(&self, ask: &Ask) -> Result<Option<(&Action, &Use)>> {
        if ask.action.is_none() && ask.kind == Kind::Roll {
            return Ok(None);
        }
        if self.actions.is_empty() {
            refuse!(
                "{} holds only dice, and no action that can {}. A house-rules file gets a game's \
                 actions from a line such as extends = \"modern-nights\"",
                self.name,
                ask.kind.entry().deed
            );
        }
        let Some(id) = &ask.action else {
            refuse!("No action of {} can {}", self.name, ask.kind.entry().deed);
        };
        let Some(action) = self.action(id) else { refuse!("{} has no action {id}", self.name) };
        let rule =
            action.use_for(ask.kind).ok_or_else(|| Error::Forbidden(action.refusal(ask.kind)))?;
        Ok(Some((action, rule)))
    }
}

impl Plan<'_> {
    pub fn roll(&self, spend: u16) -> Roll {
        let roll = self.dice.roll(self.pool, self.unbounded(spend));
        if self.has_willpower_point { self.dice.with_willpower(roll) } else { roll }
    }

    pub fn cost(&self, spend: u16) -> Cost {
        self.compulsory
            + self.spends.map(|resource| Cost::of(resource, spend.into())).unwrap_or_default()
    }

    pub fn most_spend(&self) -> u16 {
        self.rule.map_or(self.book.most_spend, |rule| rule.max_spend)
    }

    pub fn unbounded(&self, spend: u16) -> i32 {
        self.difficulty - i32::from(spend) * self.book.spend_lowers_by
    }

    fn apply_modifiers(
        &mut self,
        ask: &Ask,
        action: Option<&Action>,
        trace: &mut Trace,
        working: &mut Working,
    ) -> Result<()> {
        let (book, mut pool) = (self.book, i32::from(self.pool));
        for id in &ask.with {
            let (adjustment, label) = if id == WILLPOWER_POINT {
                trace.touch("dice.willpower");
                self.has_willpower_point = true;
                self.compulsory = self.compulsory + Cost::of(Resource::Willpower, 1);
                continue;
            } else if id == SPECIALTY {
                trace.touch("dice.specialty");
                self.dice = book.dice.specialty;
                (book.dice.specialty_adjustment, "a specialty")
            } else {
                let Some(modifier) = book.modifier(id) else {
                    refuse!("{} has no modifier {id}", book.name)
                };
                if !modifier.fits(action, self.rule.map_or(ask.kind, |rule| rule.kind)) {
                    let questions = modifier.questions.iter().map(|kind| kind.to_string());
                    let scope = [list(&modifier.actions, "and"), list(questions, "and")];
                    let scope: Vec<_> = scope.into_iter().filter(|part| !part.is_empty()).collect();
                    refuse!("{id} applies only to {}", scope.join(", and only to "));
                }
                trace.touch(&format!("modifier.{id}"));
                if let Some(action) = action {
                    trace.touch(&format!("action.{}.with.{id}", action.id));
                }
                let tailoring = action.and_then(|action| action.tailoring(id));
                (tailoring.map_or(modifier.adjustment, |own| own.adjustment), &*modifier.label)
            };
            self.difficulty += adjustment.difficulty;
            self.compulsory = self.compulsory + adjustment.cost;
            pool += adjustment.dice;
            working.change(adjustment.difficulty, adjustment.dice, label);
        }
        self.pool = pool.clamp(1, 200) as u16;
        Ok(())
    }

    fn check_spend(&self, action: Option<&Action>) -> Result<()> {
        let who = action.map_or("A roll", |action| &action.label);
        match (self.most_spend(), self.spends) {
            (most, _) if self.spend <= most => Ok(()),
            (0, _) => refuse!("{who} cannot spend to lower the difficulty"),
            (most, Some(resource)) => {
                refuse!("{who} can spend at most {most} {resource} on a roll")
            }
            (most, None) => refuse!("{who} can spend at most {}", counted(most, "point", "points")),
        }
    }

    /// Refuses a roll that takes more in one turn than the generation allows.
    pub fn check_generation(
        &self,
        generation: Option<u16>,
        is_slow: bool,
        trace: &mut Trace,
    ) -> Result<()> {
        let Some(rules) = &self.book.generation else { return Ok(()) };
        let (resource, cost) = (rules.resource, self.cost(self.spend));
        if !cost.resources().any(|used| used == resource) {
            return Ok(());
        }
        let Some(generation) = generation else {
            trace.note(format!("no generation was given, so {resource} per turn is unlimited"));
            return Ok(());
        };
        let Some(limit) = rules.limit(generation) else {
            let lowest = rules.per_turn.first().map_or(0, |(lowest, _)| *lowest);
            bad_input!("--generation {generation}: this rulebook's generations start at {lowest}")
        };
        if is_slow {
            trace.touch("generation.binds-slow-rolls");
            if !rules.binds_slow_rolls {
                return Ok(());
            }
        }
        trace.touch("generation.per-turn");
        let points = cost.points(resource);
        trace.explain(|| format!("Generation {generation}: {points} of {limit} {resource} a turn"));
        if points > limit {
            refuse!(
                "Generation {generation} can spend only {limit} {resource} a turn, and this takes {points}"
            );
        }
        Ok(())
    }

    fn explain(&self, mut working: Working, trace: &mut Trace) {
        let (roll, unbounded) = (self.roll(self.spend), self.unbounded(self.spend));
        if self.spend > 0 {
            trace.touch("spend");
            let what = self.spends.map_or("the spend".into(), |resource| resource.to_string());
            working.change(unbounded - self.difficulty, 0, &what);
        }
        let rolled = i32::from(roll.difficulty());
        if unbounded < rolled || rolled == 2 {
            trace.touch("dice.min-difficulty");
        } else if unbounded > rolled {
            trace.touch("dice.above-max");
        }
        let Some((difficulty, mut pool)) = working.0 else { return };
        if roll.pool > self.pool {
            pool.push(format!("+{} for Willpower", roll.pool - self.pool));
        }
        if pool.len() > 1 {
            trace.explain(|| format!("Pool: {}: {}", pool.join(", "), dice(roll.pool)));
        }
        let bound = match self.dice.roll(1, unbounded).scoring.shift {
            _ if unbounded == rolled => String::new(),
            0 => format!(", which is out of bounds, so {rolled}"),
            lost => format!(", rolled at {rolled} with {} taken off the successes", -lost),
        };
        trace.explain(|| format!("Difficulty: {}: {unbounded}{bound}", difficulty.join(", ")));
        if self.cost(self.spend).resources().next().is_some() {
            trace.explain(|| match (self.compulsory.total(), self.spend) {
                (0, _) | (_, 0) => format!("Cost of a roll: {}", self.cost(self.spend)),
                (_, spend) => format!(
                    "Cost of a roll: {} compulsory, {spend} spent: {}",
                    self.compulsory,
                    self.cost(spend)
                ),
            });
        }
    }
}

/// The terms of the difficulty and of the pool, gathered only for `--explain`.
struct Working(Option<(Vec<String>, Vec<String>)>);

impl Working {
    fn new(trace: &Trace) -> Working {
        Working(trace.working.as_ref().map(|_| Default::default()))
    }

    fn difficulty(&mut self, term: impl FnOnce() -> String) {
        if let Some((terms, _)) = &mut self.0 {
            terms.push(term());
        }
    }

    fn pool(&mut self, term: impl FnOnce() -> String) {
        if let Some((_, terms)) = &mut self.0 {
            terms.push(term());
        }
    }

    fn change(&mut self, difficulty: i32, dice: i32, cause: &str) {
        if difficulty != 0 {
            self.difficulty(|| format!("{difficulty:+} for {cause}"));
        }
        if dice != 0 {
            self.pool(|| format!("{dice:+} for {cause}"));
        }
    }
}
