//! A rulebook action in one combatant's hands, with every key read beforehand.

use super::set::{Set, set_of};
use super::spell::{Casting, Spell, SpellKind};
use crate::dice::Roll;
use crate::mechanic::counter::Cancelling;
use crate::mechanic::paying::Tariff;
use crate::mechanic::retry::RetryAfter;
use crate::mechanic::strip::StripBotch;
use crate::mechanic::unweave::OnBotch;
use crate::mechanic::{Points, TimeUnit, TurnRate};
use crate::question::{Ask, Input, Inputs, Item, Kind};
use crate::rulebook::keys::Reach;
use crate::rulebook::{Case, Fault, Manner, Plan, Rulebook, Trace};

/// Beyond any time band's limit, so that all greater needs are alike.
const MOST_NEEDED: u16 = 1001;
/// One for each round of the longest fight.
const MOST_RETRIES: usize = 100;

pub struct Tool {
    pub label: String,
    /// For itself, and for another. Each holds only the ways that the generation allows.
    pub tariffs: [Tariff; 2],
    /// By opposed level, then for itself or another, then by way.
    rolls: Vec<[Vec<Roll>; 2]>,
    pub retry_after: RetryAfter,
    /// By opposed level, with a step for each way.
    retried: Vec<Vec<Vec<Roll>>>,
    pub strips: StripTool,
    pub counters: CounterTool,
    pub suppresses: SuppressTool,
    pub unweaves: UnweaveTool,
}

#[derive(Default)]
pub struct StripTool {
    /// The effects that it can remove.
    pub open: Set,
    pub wears_down: bool,
    pub reaches_place: bool,
    pub follows_level: bool,
    pub on_botch: StripBotch,
}

#[derive(Default)]
pub struct CounterTool {
    pub hinders: bool,
    pub cost_per_success: Points,
    pub must_notice: bool,
    pub catches_earlier: bool,
    /// For itself, and for another.
    pub is_reactive: [bool; 2],
    /// By spell.
    pub cancelling: Vec<Cancelling>,
}

#[derive(Default)]
pub struct SuppressTool {
    pub rate: TurnRate,
    pub immune: Vec<Item>,
}

#[derive(Default)]
pub struct UnweaveTool {
    pub on_botch: OnBotch,
    /// By spell: the successes needed on top of its own, and the sacrifice.
    pub spells: Vec<(u16, Points)>,
    /// By the successes needed, the turns that a roll takes. `None` is too slow for a fight.
    turns: Vec<Option<u16>>,
}

impl UnweaveTool {
    pub fn turns(&self, needed: u16) -> Option<u16> {
        self.turns[usize::from(needed.min(MOST_NEEDED))]
    }
}

impl Tool {
    pub fn roll(&self, level: u16, for_another: bool, way: usize) -> &Roll {
        &self.rolls[usize::from(level - 1)][usize::from(for_another)][way]
    }

    /// A later roll of an attempt.
    #[inline(always)]
    pub fn retry(&self, level: u16, way: usize, retries: u8) -> &Roll {
        let harder = self
            .retried
            .get(usize::from(level - 1))
            .and_then(|rolls| rolls.iter().take(retries.into()).next_back());
        harder.map_or_else(|| self.roll(level, false, way), |rolls| &rolls[way])
    }

    /// `ask` has the rulebook's own names, and `inputs` the pool and the most to spend.
    pub fn new(
        book: &Rulebook,
        ask: &Ask,
        inputs: Inputs,
        spells: &[Spell],
        trace: &mut Trace,
    ) -> Result<Tool, Fault> {
        let asks = [ask.clone(), book.for_another(ask, trace)];
        let plan = book.plan(ask, &mut Case::new(inputs, trace))?;
        let Some((action, rule)) = plan.action else { unreachable!("a tactic names its action") };
        let mut tariff = |ask: &Ask| -> Result<Tariff, Fault> {
            let mut case = Case::new(inputs, trace);
            let plan = book.plan(ask, &mut case)?;
            let mut tariff = match ask.kind {
                Kind::Unweave => plan.weaving_tariff(case.trace),
                _ => Tariff::single(&plan.price),
            };
            tariff.ways.retain(|way| book.check_generation(way.cost, false, &mut case).is_ok());
            Ok(tariff)
        };
        let tariffs = [tariff(&asks[0])?, tariff(&asks[1])?];
        let retry = matches!(ask.kind, Kind::Strip | Kind::Unweave)
            .then(|| book.retry.rule(trace))
            .flatten();
        let (mut rolls, mut retried) = (Vec::new(), Vec::new());
        for level in Input::Level.range() {
            let unkept = &mut Trace::unkept();
            let is_met = level == 1 || spells.iter().any(|spell| spell.level == level);
            let mut case =
                Case::new(inputs.with(Input::Level, level), if is_met { trace } else { unkept });
            let mut each_way = |whose: usize| -> Result<Vec<Roll>, Fault> {
                case.inputs = inputs.with(Input::Level, level);
                let plan = book.plan(&asks[whose], &mut case)?;
                Ok(tariffs[whose].ways.iter().map(|way| plan.roll(way, case.trace).roll).collect())
            };
            rolls.push([each_way(0)?, each_way(1)?]);
            if let Some((change, _)) = retry {
                case.inputs = inputs.with(Input::Level, level);
                retried.push(book.plan(ask, &mut case)?.retried(
                    change,
                    MOST_RETRIES,
                    &tariffs[0].ways,
                    case.trace,
                ));
            }
        }
        let (strips, counters, suppresses, unweaves) = Default::default();
        let mut tool = Tool {
            label: action.label.clone(),
            tariffs,
            rolls,
            retried,
            retry_after: retry.unwrap_or_default().1,
            strips,
            counters,
            suppresses,
            unweaves,
        };
        match &rule.manner {
            Manner::Strip(strips) => {
                let removes = *strips.removes.read(trace);
                let is_open = |&index: &usize| {
                    removes.covers(spells[index].kind == SpellKind::Hex, spells[index].is_mental)
                };
                tool.strips = StripTool {
                    open: set_of((0..spells.len()).filter(is_open)),
                    wears_down: *strips.wears_down.read(trace),
                    reaches_place: *strips.reaches.read(trace) == Reach::Place,
                    follows_level: *rule.add_level.read(trace),
                    on_botch: *book.strip.on_botch.read(trace),
                };
            }
            Manner::Counter(counters) => {
                let hinders = counters.hinders(trace);
                let mut cancelling = |spell: &Spell| match (&spell.casting, hinders) {
                    (Casting::Never, _) | (_, Some(_)) => Cancelling::OneForOne,
                    _ => book.counter.cancelling(spell.is_unrolled, trace),
                };
                tool.counters = CounterTool {
                    cancelling: spells.iter().map(&mut cancelling).collect(),
                    hinders: hinders.is_some(),
                    cost_per_success: hinders.unwrap_or_default().into(),
                    must_notice: book.watch(action, &ask.modifiers(), trace).is_some(),
                    catches_earlier: *counters.catches_earlier.read(trace),
                    is_reactive: asks
                        .each_ref()
                        .map(|ask| action.is_reactive(&ask.modifiers(), trace)),
                };
            }
            Manner::Suppress(suppresses) => {
                let immune = book.suppress.immune.read(trace).clone();
                tool.suppresses = SuppressTool { rate: suppresses.rate(trace), immune };
            }
            Manner::Unweave => tool.unweaves = UnweaveTool::new(book, &plan, spells, trace),
            Manner::Roll => {}
        }
        Ok(tool)
    }
}

impl UnweaveTool {
    fn new(book: &Rulebook, plan: &Plan, spells: &[Spell], trace: &mut Trace) -> UnweaveTool {
        let rules = &book.unweave;
        let terms = |spell: &Spell| {
            (rules.extra_for(spell.level, trace), plan.sacrifice(spell.imbued, trace).into())
        };
        UnweaveTool {
            spells: spells.iter().map(terms).collect(),
            on_botch: *rules.on_botch.read(trace),
            turns: (0..=MOST_NEEDED)
                .map(|needed| rules.time_per_roll(needed, trace))
                .map(|(takes, unit)| (unit == TimeUnit::Turns).then_some(takes))
                .collect(),
        }
    }
}
