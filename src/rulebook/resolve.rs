//! Turning one cell of a question into a mechanic, or into the rule that forbids it.

use super::action::{Manner, Strips, Suppresses};
use super::book::Rulebook;
use super::fault::{Fault, Refusal};
use super::plan::{Case, Plan};
use super::trace::Trace;
use super::working::{Note, Purpose, Rolled, Working};
use crate::dice::{BotchRule, Roll};
use crate::mechanic::counter::{Counter, Hinder, Opposed, successes_to_stop};
use crate::mechanic::paying::{Step, Tariff};
use crate::mechanic::strip::{Standing, Strip};
use crate::mechanic::team::Team;
use crate::mechanic::unweave::Unweave;
use crate::mechanic::{
    Cost, Machine, Mechanic, Metric, PlainRoll, Purse, Resource, Strength, Suppress, TimeUnit,
};
use crate::question::{Ask, Input, InputSet, Kind, Mistake, Part};

/// A team has a state for every running total, and past this would take gigabytes.
const MOST_MOVES: usize = 200_000_000;

/// What a cell comes to at the table, apart from its odds.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    /// The action's roll, or its first.
    pub rolled: Rolled,
    /// What one roll costs, with all that was asked for.
    pub cost: Cost,
    /// What each success that is used costs on top.
    pub per_success: Cost,
    /// What is paid on top if the attempt succeeds.
    pub sacrifice: Cost,
    /// What each later roll costs, where only the first pays the spend.
    pub later: Option<Cost>,
    /// The rolls that can be paid for, if that is fewer than were asked for.
    pub paid_for: Option<u16>,
    pub used: InputSet,
}

impl Terms {
    /// The least in hand with which the attempt can be made as asked.
    pub fn outlay(&self) -> Cost {
        self.cost + self.per_success + self.sacrifice
    }
}

pub struct Resolved {
    pub mechanic: Box<dyn Mechanic>,
    pub terms: Terms,
}

/// A plan on its way to becoming a mechanic.
struct Resolver<'a, 'c, 't> {
    book: &'a Rulebook,
    ask: &'a Ask,
    plan: Plan<'a>,
    case: &'c mut Case<'t>,
    terms: Terms,
    helpers: Vec<Roll>,
}

impl Rulebook {
    /// Resolves a question whose names are spelt out.
    pub(crate) fn resolve(&self, ask: &Ask, case: &mut Case) -> Result<Resolved, Fault> {
        if let (Some(rating), Some(level)) = (case.inputs[Input::Rating], case.inputs[Input::Level])
            && rating < level
        {
            return Err(Mistake::RatingBelowLevel { rating, level }.into());
        }
        let given = case.inputs;
        for [part, whole] in
            [[Input::Rolled, Input::Willpower], [Input::WillpowerPoints, Input::Willpower]]
        {
            if let Some((some, all)) =
                given[part].zip(given[whole]).filter(|(some, all)| some > all)
            {
                return Err(Mistake::Exceeds([(part, some), (whole, all)]).into());
            }
        }
        let plan = self.plan(ask, case)?;
        if !ask.helpers.is_empty() {
            plan.takes_helpers(ask.kind, case.trace)?;
        }
        let helpers = self.helpers_rolls(ask, given, case.trace)?;
        let (way, nothing) = (plan.price.in_full(), Cost::default());
        if way.cost.points(Resource::Willpower) > 0 {
            let held = case.input(Input::WillpowerPoints).or_else(|| case.input(Input::Willpower));
            case.purse = case.purse.at_most(Resource::Willpower, held);
        }
        let terms = Terms {
            rolled: plan.roll(&way, case.trace),
            cost: way.cost,
            per_success: nothing,
            sacrifice: nothing,
            later: None,
            paid_for: None,
            used: InputSet::default(),
        };
        let mut resolver = Resolver { book: self, ask, plan, case, terms, helpers };
        let mechanic = resolver.mechanic()?;
        Ok(Resolved { mechanic, terms: Terms { used: resolver.case.used, ..resolver.terms } })
    }
}

impl Resolver<'_, '_, '_> {
    fn mechanic(&mut self) -> Result<Box<dyn Mechanic>, Fault> {
        let (ask, roll) = (self.ask, self.terms.rolled.roll);
        let manner =
            self.plan.action.map(|(_, rule)| &rule.manner).filter(|_| ask.kind != Kind::Roll);
        if let Some(Manner::Unweave) = manner.filter(|_| !ask.is_bare_roll) {
            let lead = self.unweave()?;
            return self.helped(lead);
        }
        let mut hinders = None;
        if let Some(Manner::Counter(rule)) = manner {
            hinders = rule.hinders(self.case.trace);
            self.terms.per_success = hinders.unwrap_or_default();
        }
        self.book.check_generation(self.terms.cost, false, self.case)?;
        // Casts go on for as long as they can be paid for, which may be not at all.
        if !matches!(manner, Some(Manner::Strip(_))) || ask.is_bare_roll {
            afford(self.case.purse, self.terms.outlay())?;
        }
        Ok(match manner.filter(|_| !ask.is_bare_roll) {
            Some(Manner::Strip(rule)) => Box::new(self.strip(rule)?),
            Some(Manner::Counter(_)) if hinders.is_some() => Box::new(self.hinder()?),
            Some(Manner::Counter(_)) => {
                let lead = self.counter()?;
                self.helped(lead)?
            }
            Some(Manner::Suppress(rule)) => Box::new(self.suppress(rule)?),
            Some(Manner::Roll | Manner::Unweave) | None => {
                let most = self.helpers.iter().chain([&roll]).map(Roll::most).sum();
                let lead = PlainRoll { roll, thresholds: self.thresholds(5), most };
                self.helped(lead)?
            }
        })
    }

    fn helped(&mut self, lead: impl Machine + 'static) -> Result<Box<dyn Mechanic>, Fault> {
        if self.helpers.is_empty() {
            return Ok(Box::new(lead));
        }
        let team = Team {
            lead,
            helpers: std::mem::take(&mut self.helpers),
            on_botch: *self.book.team_botch.read(self.case.trace),
        };
        if Machine::size(&team) > MOST_MOVES {
            Err(Mistake::TooLarge.into())
        } else {
            Ok(Box::new(team))
        }
    }

    fn thresholds(&self, most: u16) -> Vec<u16> {
        if self.ask.thresholds.is_empty() {
            (1..=most).collect()
        } else {
            self.ask.thresholds.clone()
        }
    }

    /// Up to `count` rolls, for as long as the points in hand pay for them.
    fn steps(&mut self, tariff: &Tariff, count: u16) -> Vec<Step> {
        let (plan, Case { purse, trace, .. }) = (&self.plan, &mut *self.case);
        let (mut first, mut lacks_point, mut is_as_asked) = (None, false, true);
        let steps = tariff.steps(*purse, self.terms.sacrifice.into(), count, |way| {
            lacks_point |= way.has_point != plan.price.wants_point;
            is_as_asked &= !lacks_point && way.spend == plan.price.spend;
            let rolled = plan.roll(way, trace);
            first.get_or_insert(rolled);
            rolled.roll
        });
        self.terms.rolled = first.unwrap_or(self.terms.rolled);
        self.terms.paid_for = Some(steps.len() as u16).filter(|&paid| paid < count);
        if lacks_point {
            trace.note(|| Note::WillpowerRunsOut);
        }
        if !is_as_asked || self.terms.paid_for.is_some() || self.terms.later.is_some() {
            trace.explain(|| Working::PaidFor(steps.clone()));
        }
        steps
    }

    fn strip(&mut self, rule: &Strips) -> Result<Strip, Refusal> {
        let (book, ask) = (self.book, self.ask);
        let casts = self.case.input_or(Input::Casts, 1);

        if self.terms.cost.resources().any(|paid| paid == self.plan.currency()) {
            self.case.purse =
                self.case.purse.at_most(self.plan.currency(), self.case.input(Input::Budget));
        }
        let steps = self.steps(&Tariff::series(&self.plan.price, false), casts);
        if let Some(paid_for) = self.terms.paid_for.filter(|_| !self.case.is_characters) {
            self.case.trace.note(|| Note::CastsPaidFor(paid_for));
        }
        let (wits, tiers) = (self.case.input(Input::HeldWits), self.thresholds(8));
        let Case { trace, is_characters, .. } = &mut *self.case;
        let wears_down = *rule.wears_down.read_if(trace, |_| casts > 1 || !ask.effects.is_empty());
        if let Some((action, _)) = self.plan.action.filter(|_| wears_down && ask.effects.len() > 1)
        {
            trace.note(|| Note::OneKindOfMagic(action.label.clone()));
        }
        let mut effects = Vec::new();
        for (index, effect) in ask.effects.iter().enumerate() {
            let removes = *rule.removes.read(trace);
            let is_open = removes.covers(effect.harmful, effect.mental);
            let (metric, strength) = (
                Metric::Stripped(index, effect.name.as_str().into()),
                book.strip.needs(effect.strength, trace),
            );
            effects.push(Standing { metric, strength, harmful: effect.harmful, is_open });
        }
        let staying = ask
            .effects
            .iter()
            .zip(&effects)
            .filter(|(_, standing)| !standing.is_open)
            .map(|(effect, _)| effect.name.clone());
        if staying.clone().next().is_some() && !*is_characters {
            trace
                .note(|| Note::Stays { effects: staying.collect(), removes: *rule.removes.peek() });
        }
        if effects.is_empty() {
            for tier in [Strength::Area, Strength::Stored]
                .into_iter()
                .chain(tiers.into_iter().map(Strength::Cast))
            {
                let strength = book.strip.needs(tier, trace);
                effects.push(Standing {
                    metric: Metric::Tier(tier),
                    strength,
                    harmful: false,
                    is_open: true,
                });
            }
        }
        for Standing { metric, strength, is_open, .. } in &effects {
            if *is_open && !matches!(metric, Metric::Tier(Strength::Cast(_))) {
                trace.explain(|| Working::ToStrip {
                    effect: metric.clone(),
                    strength: *strength,
                    wears_down,
                });
            }
        }
        let fallback = wits.map(|wits| {
            let check = book.fallback_check(&book.strip.fallback, wits, trace);
            check.ok_or_else(|| Refusal::NoFallback { book: book.name.clone() })
        });
        let fallback = fallback.transpose()?;
        fallback.inspect(|&check| trace.explain(|| Working::Check(Purpose::Wits, check)));
        let target = (!ask.effects.is_empty()).then_some(ask.target);
        Ok(Strip { steps, casts, cost: self.terms.cost, wears_down, fallback, effects, target })
    }

    fn caster(&mut self, pool: u16, is_hindered: bool) -> Result<Vec<Roll>, Fault> {
        let given = self.case.input(Input::CasterDifficulty);
        let difficulty =
            given.unwrap_or_else(|| *self.book.counter.caster_difficulty.read(self.case.trace));
        let difficulty = self.case.inputs.or(Input::CasterDifficulty, difficulty);
        self.book.caster_rolls(
            [pool, difficulty],
            &self.ask.caster_with,
            is_hindered,
            self.case.trace,
        )
    }

    /// The least rating at which an unrolled power still works, and its user's rating.
    fn unrolled(&mut self) -> [u16; 2] {
        let level = self.case.input_or(Input::Level, 1);
        let rating = self.case.input_or(Input::Rating, level);
        [if self.ask.scales && rating == level { 1 } else { level }, rating]
    }

    fn counter(&mut self) -> Result<Counter, Fault> {
        let book = self.book;
        self.case.inputs.or(Input::Level, 1);
        let spell = match (self.case.input(Input::Spell), self.case.input(Input::CasterPool)) {
            (Some(strength), _) => Opposed::Known(strength),
            (_, Some(pool)) => Opposed::Rolled(self.caster(pool, false)?[0]),
            _ => {
                let [level, rating] = self.unrolled();
                Opposed::Unrolled { level, rating }
            }
        };
        let watcher = self.case.input(Input::Awareness);
        let trace = &mut *self.case.trace;
        trace.explain(|| Working::ToCounter(spell));
        let cancelling = book.counter.cancelling(matches!(spell, Opposed::Unrolled { .. }), trace);
        let is_spared = |trace: &mut Trace| {
            self.plan.action.is_some_and(|(action, _)| {
                book.spares_awareness(action, &self.ask.modifiers(), trace)
            })
        };
        let awareness =
            watcher.filter(|_| !is_spared(trace)).map(|pool| book.awareness_check(pool, trace));
        awareness.inspect(|&check| trace.explain(|| Working::Check(Purpose::Awareness, check)));
        Ok(Counter {
            roll: self.terms.rolled.roll,
            cost: self.terms.cost,
            spell,
            cancelling,
            awareness,
        })
    }

    fn hinder(&mut self) -> Result<Hinder, Fault> {
        let pool = self.case.input(Input::CasterPool).ok_or(Refusal::NeedsCaster)?;
        let mut caster = self.caster(pool, true)?;
        let (Terms { rolled, cost, per_success, .. }, mut purse) = (self.terms, self.case.purse);
        purse.pay(cost.into());
        let steps = purse.pays_for(per_success.into(), 0, caster.len() - 1);
        caster.truncate(steps + 1);
        self.case.trace.explain(|| Working::Hindrance {
            steps,
            cost: per_success,
            from: caster[0].difficulty(),
        });
        Ok(Hinder { roll: rolled.roll, cost, cost_per_step: per_success, caster })
    }

    fn suppress(&mut self, rule: &Suppresses) -> Result<Suppress, Refusal> {
        let (rules, trace) = (&self.book.suppress, &mut *self.case.trace);
        if rules.immune.read(trace).contains(&self.ask.item) {
            return Err(Refusal::Immune(self.ask.item));
        }
        let (rate, seconds) = (rule.rate(trace), *rules.seconds_per_turn.read(trace));
        trace.explain(|| Working::Duration { rate, seconds });
        let (roll, cost) = (self.terms.rolled.roll, self.terms.cost);
        let thresholds = self.thresholds(rate.turns(roll.most()).clamp(5, 100));
        Ok(Suppress { roll, cost, rate, seconds_per_turn: seconds, thresholds })
    }

    fn unweave(&mut self) -> Result<Unweave, Fault> {
        let spell = self.case.input(Input::Spell);
        let unrolled = spell.is_none().then(|| self.unrolled());
        let (rules, case) = (&self.book.unweave, &mut *self.case);
        let willpower =
            case.input(Input::Willpower).ok_or(Mistake::Missing(Part::Number(Input::Willpower)))?;
        let level = case.input_or(Input::Level, 1);
        let own = unrolled.map_or(spell.unwrap_or(0), |[works_from, rating]| {
            successes_to_stop(works_from, rating)
        });
        let needed = own + rules.extra_for(level, case.trace);
        let [done, rolled] =
            [Input::Done, Input::Rolled].map(|input| case.input(input).unwrap_or(0));
        if done >= needed {
            return Err(Mistake::AlreadyDone { done, needed }.into());
        }
        let time_per_roll = rules.time_per_roll(needed, case.trace);
        case.trace.explain(|| Working::ToUnweave { own, level, unrolled, needed });
        if done > 0 {
            case.trace.explain(|| Working::UnderWay { done, needed });
        }
        let most_rolls = willpower - rolled;
        case.trace.explain(|| Working::Rolls { most: most_rolls, each: time_per_roll });
        let mut tariff = self.plan.weaving_tariff(case.trace);
        let unspent = self.plan.price.way(0, self.plan.price.wants_point).cost;
        if tariff.pays_once && rolled > 0 {
            case.trace.note(|| Note::SpendAlreadyPaid);
            (tariff.lasting, self.terms.cost) = (Some(self.plan.price.spend), unspent);
        }
        self.book.check_generation(self.terms.cost, time_per_roll.1 != TimeUnit::Turns, case)?;

        let (resource, imbued) = (self.plan.currency(), case.input_or(Input::Imbued, 0));
        let sacrifice = self.plan.sacrifice(imbued, case.trace);
        if imbued > 0 {
            case.trace.explain(|| Working::Sacrifice(sacrifice));
        }
        case.purse = case.purse.at_most(resource, case.input(Input::Budget));
        if let Some((resource, holds)) = case.purse.lacks(sacrifice) {
            return Err(
                Refusal::Sacrifice { resource, needs: sacrifice.points(resource), holds }.into()
            );
        }
        let held = case.purse.holds(resource).map(|held| held as u16);
        if std::mem::replace(&mut case.inputs[Input::Budget], held) > held {
            case.trace.note(|| Note::Unused(Part::Number(Input::Budget)));
        }
        let dice = [&self.book.dice.plain, &self.book.dice.specialty];
        let can_botch = dice.iter().any(|dice| *dice.botch.peek() != BotchRule::Never);
        let on_botch = *rules.on_botch.read_if(case.trace, |_| can_botch);
        (self.terms.sacrifice, self.terms.later) =
            (sacrifice, (tariff.pays_once && rolled == 0).then_some(unspent));
        let steps = self.steps(&tariff, most_rolls);
        // Listing the roll's resources at 0 keeps their rows when no roll can be afforded.
        let sacrifice = sacrifice + self.terms.cost.times(0);
        Ok(Unweave { needed, done, most_rolls, steps, on_botch, sacrifice, time_per_roll })
    }
}

/// Refuses a cost that the points in hand don't cover.
pub fn afford(purse: Purse, cost: Cost) -> Result<(), Refusal> {
    let short =
        |(resource, holds)| Err(Refusal::Short { resource, needs: cost.points(resource), holds });
    purse.lacks(cost).map_or(Ok(()), short)
}
