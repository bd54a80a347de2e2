//! Turning one cell of a question into a mechanic, or into the rule that forbids it.

use super::action::Use;
use super::book::Rulebook;
use super::plan::{Plan, refuse};
use super::trace::Trace;
use crate::dice::Roll;
use crate::error::{Result, bad_input};
use crate::mechanic::counter::{Counter, Hinder, Opposed, successes_to_stop};
use crate::mechanic::strip::{Standing, Strip};
use crate::mechanic::unweave::{Step, Unweave};
use crate::mechanic::{
    Check, Cost, Mechanic, Metric, PlainRoll, Resource, Strength, Suppress, TimeUnit,
};
use crate::question::{Ask, Input, Inputs, Kind};
use crate::text::phrase::{counted, dice, list, successes};

pub struct Resolved {
    pub mechanic: Box<dyn Mechanic>,
    /// The action's roll, or its first.
    pub roll: Roll,
    pub cost: Cost,
}

impl Rulebook {
    /// Resolves a question whose names are spelt out. Defaults are put into `inputs`.
    pub(crate) fn resolve(
        &self,
        ask: &Ask,
        inputs: &mut Inputs,
        trace: &mut Trace,
    ) -> Result<Resolved> {
        if let Some(rating) =
            inputs[Input::Rating].filter(|&rating| Some(rating) < inputs[Input::Level])
        {
            bad_input!(
                "--rating {rating} is below --level: nobody can use a power above their rating"
            );
        }
        let plan = self.plan(ask, inputs, trace)?;
        if ask.kind != Kind::Unweave {
            plan.check_generation(inputs[Input::Generation], false, trace)?;
        }
        let (mut roll, cost) = (plan.roll(plan.spend), plan.cost(plan.spend));
        let thresholds = |most: u16| match ask.thresholds.as_slice() {
            [] => (1..=most).collect(),
            chosen => chosen.to_vec(),
        };
        let mechanic: Box<dyn Mechanic> = match (ask.kind, plan.rule) {
            (Kind::Roll, _) | (_, None) => Box::new(PlainRoll { roll, thresholds: thresholds(5) }),
            (Kind::Strip, Some(rule)) => Box::new(self.strip(ask, &plan, rule, inputs, trace)?),
            (Kind::Counter, Some(rule)) if rule.raises_difficulty => {
                Box::new(self.hinder(&plan, rule, inputs, trace)?)
            }
            (Kind::Counter, Some(_)) => Box::new(self.counter(&plan, inputs, trace)),
            (Kind::Suppress, Some(&Use { rate, .. })) => {
                trace.touch("suppress");
                if self.suppress.immune.contains(&ask.item) {
                    refuse!("A {} item is immune: it cannot be suppressed", ask.item);
                }
                let seconds_per_turn = self.suppress.seconds_per_turn;
                trace.explain(|| {
                    let (turns, per) = (counted(rate.turns, "turn", "turns"), successes(rate.per_successes));
                    format!("Duration: {turns} of {seconds_per_turn} seconds for every {per}, rounded up")
                });
                let thresholds = thresholds(rate.turns(roll.most()).clamp(5, 100));
                Box::new(Suppress { roll, cost, rate, seconds_per_turn, thresholds })
            }
            (Kind::Unweave, Some(_)) => {
                let unweave = plan.unweave(inputs, trace)?;
                roll = unweave.steps.first().map_or(roll, |step| step.roll);
                Box::new(unweave)
            }
        };
        Ok(Resolved { mechanic, roll, cost })
    }

    /// A roll that no action or modifier touches: a caster's, or Awareness.
    pub(crate) fn plain_roll(&self, pool: u16, difficulty: u16) -> Roll {
        self.dice.plain.roll(pool, difficulty.into())
    }

    pub(crate) fn awareness_check(&self, pool: u16) -> Check {
        let roll = self.plain_roll(pool, self.counter.awareness_difficulty);
        Check { roll, needs: self.counter.awareness_needs }
    }

    /// The Wits roll that frees a held action, if the rulebook has the `fallback` action for it.
    pub(crate) fn fallback_check(
        &self,
        fallback: Option<&str>,
        wits: u16,
        trace: &mut Trace,
    ) -> Option<Check> {
        let ask = Ask::new(Kind::Roll, Some(fallback?));
        let plan =
            self.plan(&ask, &mut Inputs::of(&[(Input::Pool, wits)]), &mut Trace::default()).ok()?;
        trace.touch(&plan.rule?.path);
        trace.touch("strip.fallback-needs");
        Some(Check { roll: plan.roll(0), needs: self.strip.fallback_needs })
    }

    /// A caster's roll at each step by which its difficulty can be raised, starting from none.
    pub(crate) fn hindered_rolls(&self, pool: u16, difficulty: u16) -> Vec<Roll> {
        let unhindered = self.plain_roll(pool, difficulty);
        let raised = unhindered.difficulty() + 1..=self.dice.plain.max_difficulty;
        [unhindered]
            .into_iter()
            .chain(raised.map(|raised| self.plain_roll(pool, raised.into())))
            .collect()
    }

    fn strip(
        &self,
        ask: &Ask,
        plan: &Plan,
        rule: &Use,
        inputs: &mut Inputs,
        trace: &mut Trace,
    ) -> Result<Strip> {
        let mut standing = |metric: Metric, strength: Strength, harmful: bool, is_open: bool| {
            if !matches!(strength, Strength::Cast(_)) {
                trace.touch(&format!("strip.{strength}-strength"));
            }
            Standing { metric, strength: self.strip.needs(strength), harmful, is_open }
        };
        let effects: Vec<Standing> = if ask.effects.is_empty() {
            let numbered =
                if ask.thresholds.is_empty() { (1..=8).collect() } else { ask.thresholds.clone() };
            let tiers = [Strength::Area, Strength::Stored]
                .into_iter()
                .chain(numbered.into_iter().map(Strength::Cast));
            tiers.map(|tier| standing(Metric::Tier(tier), tier, false, true)).collect()
        } else {
            ask.effects
                .iter()
                .enumerate()
                .map(|(index, e)| {
                    standing(
                        Metric::Stripped(index, e.name.as_str().into()),
                        e.strength,
                        e.harmful,
                        rule.removes.covers(e.harmful, e.mental),
                    )
                })
                .collect()
        };
        for effect in &effects {
            if !effect.is_open {
                trace.note(format!(
                    "{} stays, as this action removes {}",
                    effect.metric.of(),
                    rule.removes.phrase()
                ));
            } else if !matches!(effect.metric, Metric::Tier(Strength::Cast(_))) {
                let in_all = if rule.wears_down { "over all casts" } else { "on one cast" };
                trace.explain(|| {
                    format!(
                        "Needed for {}: {} {in_all}",
                        effect.metric.of(),
                        successes(effect.strength)
                    )
                });
            }
        }
        let fallback = match inputs[Input::HeldWits] {
            None => None,
            Some(wits) => match self.fallback_check(self.strip.fallback.as_deref(), wits, trace) {
                Some(check) => Some(check),
                None => refuse!("{} has no Wits roll for a held action", self.name),
            },
        };
        explain_check("Wits, before each cast", fallback, trace);
        Ok(Strip {
            roll: plan.roll(plan.spend),
            cost: plan.cost(plan.spend),
            casts: inputs.or(Input::Casts, 1) as u8,
            wears_down: rule.wears_down,
            fallback,
            effects,
            target: (!ask.effects.is_empty()).then_some(ask.target),
        })
    }

    fn counter(&self, plan: &Plan, inputs: &mut Inputs, trace: &mut Trace) -> Counter {
        let level = inputs.or(Input::Level, 1);
        let spell = match (inputs[Input::Spell], inputs[Input::CasterPool]) {
            (Some(strength), _) => Opposed::Known(strength),
            (_, Some(pool)) => {
                Opposed::Rolled(self.plain_roll(pool, self.caster_difficulty(inputs, trace)))
            }
            _ => Opposed::Unrolled { level, rating: inputs.or(Input::Rating, level) },
        };
        trace.explain(|| match spell {
            Opposed::Known(strength) => format!("Needed: the spell's {}", successes(strength)),
            Opposed::Rolled(caster) => format!(
                "Needed: as many successes as the caster's {} score at difficulty {}",
                dice(caster.pool),
                caster.difficulty()
            ),
            Opposed::Unrolled { level, rating } => {
                format!(
                    "Needed: rating {rating} - level {level} + 1: {}",
                    successes_to_stop(level, rating)
                )
            }
        });
        let (key, cancelling) = match spell {
            Opposed::Unrolled { .. } => ("counter.unrolled", self.counter.against_unrolled),
            _ => ("counter.cancels", self.counter.against_rolled),
        };
        trace.touch(key);
        let awareness = inputs[Input::Awareness].map(|pool| {
            trace.touch("counter.awareness-difficulty");
            trace.touch("counter.awareness-needs");
            self.awareness_check(pool)
        });
        explain_check("Awareness", awareness, trace);
        Counter {
            roll: plan.roll(plan.spend),
            cost: plan.cost(plan.spend),
            spell,
            cancelling,
            awareness,
        }
    }

    fn caster_difficulty(&self, inputs: &mut Inputs, trace: &mut Trace) -> u16 {
        trace.touch("counter.caster-difficulty");
        inputs.or(Input::CasterDifficulty, self.counter.caster_difficulty)
    }

    fn hinder(
        &self,
        plan: &Plan,
        rule: &Use,
        inputs: &mut Inputs,
        trace: &mut Trace,
    ) -> Result<Hinder> {
        let Some(pool) = inputs[Input::CasterPool] else {
            refuse!(
                "This raises a caster's difficulty, so it needs a rolled caster: give --caster-pool"
            )
        };
        if inputs[Input::Awareness].is_some() {
            trace.note("this is cast before the spell, so Awareness is not rolled");
        }
        let mut caster = self.hindered_rolls(pool, self.caster_difficulty(inputs, trace));
        let cost_per_step = rule.cost_per_success;
        if let Some(steps) = inputs[Input::Budget]
            .and_then(|budget| u32::from(budget).checked_div(cost_per_step.total()))
        {
            caster.truncate(steps as usize + 1);
        }
        trace.explain(|| {
            let (from, steps) = (caster[0].difficulty(), caster.len() - 1);
            format!("Each success, up to {steps}, costs {cost_per_step} and adds 1 to the caster's difficulty of {from}")
        });
        Ok(Hinder {
            roll: plan.roll(plan.spend),
            cost: plan.cost(plan.spend),
            cost_per_step,
            caster,
        })
    }
}

fn explain_check(name: &str, check: Option<Check>, trace: &mut Trace) {
    if let Some(Check { roll, needs }) = check {
        trace.explain(|| {
            format!(
                "{name}: {} at difficulty {}, needing {}",
                dice(roll.pool),
                roll.difficulty(),
                successes(needs)
            )
        });
    }
}

impl Plan<'_> {
    /// The resource in which a budget is counted and a sacrifice paid.
    pub fn purse(&self) -> Resource {
        self.spends.unwrap_or(Resource::Mana)
    }

    pub fn unweave(&self, inputs: &mut Inputs, trace: &mut Trace) -> Result<Unweave> {
        let rules = &self.book.unweave;
        let Some(willpower) = inputs[Input::Willpower] else {
            bad_input!("--willpower is needed, as it caps the rolls: for example --willpower 5")
        };
        let level = inputs.or(Input::Level, 1);
        let own = inputs[Input::Spell]
            .unwrap_or_else(|| successes_to_stop(level, inputs.or(Input::Rating, level)));
        let needed = own + rules.extra_for(level);
        let time_per_roll = rules.time_per_roll(needed);
        trace.explain(|| {
            let source = match inputs[Input::Rating] {
                Some(rating) => format!("to bring rating {rating} below level {level}"),
                None => "for the spell".into(),
            };
            format!("Needed: {own} {source}, +{} for level {level}: {needed}", needed - own)
        });
        trace.explain(|| {
            format!(
                "Rolls: at most {willpower}, taking {} each",
                time_per_roll.1.span(time_per_roll.0)
            )
        });
        ["unweave.on-botch", "unweave.levels-per-success", "unweave.band"]
            .into_iter()
            .for_each(|key| trace.touch(key));
        if self.spend > 0 {
            trace.touch("unweave.spend-per");
        }
        self.check_generation(
            inputs[Input::Generation],
            time_per_roll.1 != TimeUnit::Turns,
            trace,
        )?;

        let (purse, sacrifice) =
            (self.purse(), u32::from(inputs.or(Input::Imbued, 0)) * rules.sacrifice_per_point);
        if inputs[Input::Imbued] > Some(0) {
            trace.touch("unweave.sacrifice-per-point");
            trace.explain(|| format!("Sacrifice: {sacrifice} {purse}, on success"));
        }
        let budget = inputs[Input::Budget].map_or(u32::MAX, u32::from);
        let Some(left) = budget.checked_sub(sacrifice) else {
            refuse!("A budget of {budget} {purse} does not cover the sacrifice of {sacrifice}")
        };
        let steps = self.steps(willpower, left);
        if inputs[Input::Budget].is_some() {
            trace.explain(|| {
                let alike =
                    steps.chunk_by(|a, b| (a.roll, a.cost) == (b.roll, b.cost)).map(|alike| {
                        let (rolls, Step { roll, cost }) =
                            (counted(alike.len() as u64, "roll", "rolls"), alike[0]);
                        format!("{rolls} at difficulty {} for {cost}", roll.difficulty())
                    });
                let made =
                    if steps.is_empty() { "no roll".into() } else { list(alike, "and then") };
                format!(
                    "Budget: with {left} {purse} to pay for them, what is really made is {made}"
                )
            });
        }
        // Listing the roll's resources at 0 keeps their rows when no roll can be afforded.
        let sacrifice = Cost::of(purse, sacrifice) + self.cost(0).times(0);
        Ok(Unweave { needed, willpower, steps, on_botch: rules.on_botch, sacrifice, time_per_roll })
    }

    /// The rolls that `left` points pay for: the compulsory cost first, then what spend remains.
    fn steps(&self, willpower: u16, mut left: u32) -> Vec<Step> {
        let mut steps = Vec::with_capacity(willpower.into());
        let mut lasting = None;
        while steps.len() < willpower.into()
            && let Some(rest) = left.checked_sub(self.compulsory.points(self.purse()))
        {
            let affordable = rest.min(self.spend.into()) as u16;
            let (paid, lowered) = self.book.unweave.spend_per.pay(affordable, &mut lasting);
            left = rest - u32::from(paid);
            steps.push(Step { roll: self.roll(lowered), cost: self.cost(paid) });
        }
        steps
    }
}
