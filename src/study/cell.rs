//! One combination of a question's numbers: posed under a rulebook, and then answered.

use std::sync::Arc;

use crate::engine::{Odds, Runner};
use crate::error::{Error, Result};
use crate::mechanic::{Cost, Mechanic, Metric, Strength};
use crate::question::{Ask, Input, Inputs};
use crate::rulebook::{Basis, Resolved, Rulebook, Trace};
use crate::stats::{Estimate, Figure};
use crate::text::names::same;

/// Cells are answered in lots, so that memory doesn't grow with a sweep. A lot shares its dice.
const CELLS_PER_LOT: usize = 512;
const MOVES_PER_LOT: usize = 2_000_000;

/// What the cells of one sweep have in common.
#[derive(Debug)]
pub struct Context {
    pub rules: String,
    /// The `--set` overrides.
    pub set: String,
    pub ask: Ask,
    /// The action in words, or nothing for a plain roll.
    pub label: String,
}

/// A question's action and modifiers under one rulebook, ready for any numbers.
pub struct Subject<'a> {
    pub book: &'a Rulebook,
    pub context: Arc<Context>,
}

impl<'a> Subject<'a> {
    pub fn new(book: &'a Rulebook, ask: &Ask) -> Result<Subject<'a>> {
        Ok(Subject::spelt(book, book.spell_out(ask, &[])?))
    }

    /// For a question whose names are already the rulebook's own.
    pub fn spelt(book: &'a Rulebook, ask: Ask) -> Subject<'a> {
        let label = ask
            .action
            .as_ref()
            .map(|id| book.action(id).map_or(id, |action| &action.label).clone());
        let (rules, set) = (book.name.clone(), book.settings.join("; "));
        Subject {
            book,
            context: Arc::new(Context { rules, set, label: label.unwrap_or_default(), ask }),
        }
    }

    pub fn pose(&self, mut inputs: Inputs, trace: &mut Trace) -> Posed {
        let resolved = self.book.resolve(&self.context.ask, &mut inputs, trace);
        Posed { context: self.context.clone(), inputs, resolved }
    }
}

pub struct Posed {
    context: Arc<Context>,
    pub inputs: Inputs,
    pub resolved: Result<Resolved>,
}

impl Posed {
    pub fn mechanic(&self) -> Option<&dyn Mechanic> {
        self.resolved.as_ref().ok().map(|resolved| &*resolved.mechanic)
    }

    pub fn size(&self) -> usize {
        self.mechanic().map_or(0, Mechanic::size)
    }

    /// Takes the next of `odds` if the rules allow this cell.
    pub fn answered(self, odds: &mut impl Iterator<Item = Odds>) -> Cell {
        let (difficulty, cost) =
            self.resolved.as_ref().ok().map(|it| (it.roll.difficulty(), it.cost)).unzip();
        let odds = self.resolved.map(|_| odds.next().expect("one answer for each mechanic"));
        Cell {
            context: self.context,
            inputs: self.inputs,
            difficulty,
            cost: cost.unwrap_or_default(),
            odds,
        }
    }
}

/// Moves what is kept to new memory. Shrinking in place leaves holes that later cells never fill.
pub fn keep_only<T>(items: &mut Vec<T>, is_wanted: impl Fn(&T) -> bool) {
    items.retain(is_wanted);
    let mut kept = Vec::with_capacity(items.len());
    kept.append(items);
    *items = kept;
}

/// Splits work into lots of bounded size.
pub fn lots<T>(
    items: impl IntoIterator<Item = T>,
    size: impl Fn(&T) -> usize,
) -> impl Iterator<Item = Vec<T>> {
    let mut items = items.into_iter();
    std::iter::from_fn(move || {
        let (mut lot, mut moves) = (Vec::new(), 0);
        while lot.len() < CELLS_PER_LOT
            && moves < MOVES_PER_LOT
            && let Some(item) = items.next()
        {
            moves += size(&item);
            lot.push(item);
        }
        (!lot.is_empty()).then_some(lot)
    })
}

pub fn answer_lot(runner: &Runner, lot: Vec<Posed>) -> Result<Vec<Cell>> {
    let mechanics: Vec<_> = lot.iter().filter_map(Posed::mechanic).collect();
    let mut odds = runner.odds(&mechanics)?.into_iter();
    Ok(lot.into_iter().map(|posed| posed.answered(&mut odds)).collect())
}

/// Answers cells of any questions, in order.
pub fn answer_all(runner: &Runner, posed: Vec<Posed>) -> Result<Vec<Cell>> {
    runner.settings.check(posed.len())?;
    runner.progress.start(posed.iter().map(Posed::size).sum::<usize>() as f64);
    let mut cells = Vec::with_capacity(posed.len());
    for lot in lots(posed, Posed::size) {
        cells.extend(answer_lot(runner, lot)?);
    }
    runner.progress.finish();
    Ok(cells)
}

/// Answers a few cells exactly, whatever the runner's engine.
pub fn answer_exactly(runner: &Runner, posed: Vec<Posed>) -> Vec<Cell> {
    let mechanics: Vec<_> = posed.iter().filter_map(Posed::mechanic).collect();
    let mut odds = runner.exact_odds(&mechanics).into_iter();
    posed.into_iter().map(|posed| posed.answered(&mut odds)).collect()
}

/// One combination of a question's numbers, with its figures or the rule that forbids it.
#[derive(Clone, Debug)]
pub struct Cell {
    pub(crate) context: Arc<Context>,
    pub(crate) inputs: Inputs,
    pub(crate) difficulty: Option<u8>,
    /// What one roll of the action costs.
    pub(crate) cost: Cost,
    pub(crate) odds: Result<Odds>,
}

impl Cell {
    /// The number that this cell was given, or took by default.
    pub fn input(&self, input: Input) -> Option<u16> {
        self.inputs[input]
    }

    /// The difficulty actually rolled.
    pub fn effective_difficulty(&self) -> Option<u8> {
        self.difficulty
    }

    /// Why the cell has no figures, if it has none.
    pub fn refusal(&self) -> Option<&Error> {
        self.odds.as_ref().err()
    }

    /// How many trials were simulated.
    pub fn trials(&self) -> Option<u64> {
        self.odds.as_ref().ok()?.trials
    }

    /// A figure by its name, such as `botch` or `at_least[3]`.
    pub fn value(&self, metric: &str) -> Option<f64> {
        self.named(metric)?.estimate.value
    }

    /// The 95% interval of a simulated figure.
    pub fn interval(&self, metric: &str) -> Option<(f64, f64)> {
        self.named(metric)?.estimate.interval
    }

    /// The exact value of a figure, unless the engine only simulated.
    pub fn exact(&self, metric: &str) -> Option<f64> {
        self.named(metric)?.exact
    }

    fn named(&self, metric: &str) -> Option<&Figure> {
        self.figures().iter().find(|figure| same(&figure.metric.key(), metric))
    }

    pub(crate) fn figures(&self) -> &[Figure] {
        self.odds.as_ref().map_or(&[], |odds| &odds.figures)
    }

    /// A metric's estimate. One of a series that this cell is too small to list is 0.
    pub(crate) fn estimate(&self, metric: &Metric) -> Option<Estimate> {
        let listed = self.odds.as_ref().ok()?.figure(metric).map(|figure| figure.estimate);
        let is_nil = matches!(
            metric,
            Metric::Exactly(_)
                | Metric::Remaining(_)
                | Metric::TurnsAtLeast(_)
                | Metric::MeanCost(_)
        );
        let nil = Estimate {
            value: Some(0.0),
            interval: None,
            is_chance: metric.is_chance(),
            is_certain: true,
        };
        listed.or(is_nil.then_some(nil))
    }

    pub(crate) fn number(&self, metric: &Metric) -> Option<f64> {
        self.estimate(metric)?.value
    }

    /// Drops the figures that won't be shown, so that a large sweep stays small.
    pub(crate) fn keep(&mut self, is_wanted: impl Fn(&Metric) -> bool) {
        if let Ok(odds) = &mut self.odds {
            keep_only(&mut odds.figures, |figure| is_wanted(&figure.metric));
        }
    }
}

/// The one figure that best says whether the action did its job.
pub fn headline(cell: &Cell) -> Option<Metric> {
    let ask = &cell.context.ask;
    let metrics = || cell.figures().iter().map(|figure| &figure.metric);
    let wanted =
        ask.effects.iter().enumerate().filter(|(_, effect)| ask.target.wants_gone(effect.harmful));
    let first_wanted = wanted.map(|(index, _)| index).next().unwrap_or(0);
    let is_main = |metric: &&Metric| match metric {
        Metric::Tier(tier) => *tier == Strength::Cast(3),
        Metric::Stripped(index, _) => *index == first_wanted,
        _ => matches!(
            metric,
            Metric::AtLeast(_) | Metric::Stopped | Metric::TurnsAtLeast(_) | Metric::Success
        ),
    };
    metrics().find(is_main).or(metrics().next()).cloned()
}

impl Basis {
    pub fn count_cells<'a>(&mut self, cells: impl IntoIterator<Item = &'a Cell>) {
        cells.into_iter().flat_map(|cell| &cell.odds).for_each(|odds| self.count(odds));
    }
}
