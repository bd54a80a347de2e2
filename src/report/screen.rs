//! The printable GM screen: one sheet for a game, which fits both A4 and Letter.

use std::cmp::Reverse;

use indexmap::IndexMap;
use maud::{Markup, html};

use super::exhibit::{asked_of, spends};
use crate::engine::Runner;
use crate::error::Result;
use crate::mechanic::{Metric, Strength};
use crate::question::Input::{Difficulty, Level, Pool, Spell, Spend, Willpower};
use crate::question::{Ask, Kind, Question};
use crate::render::{SIGNATURE, Slot, Table, html as page};
use crate::rulebook::{Basis, Rulebook, Trace};
use crate::study::{Cell, Subject, answer_exactly};
use crate::text::phrase::{capitalised, counted, list, successes};
use crate::view::footer::assumptions;
use crate::view::grid::{rolled, value_of};
use crate::view::options::{heading, rough};
use crate::view::rules::{difficulty, who_rolls_what};

pub const STYLE: &str = include_str!("print.css");
/// What a sheet has room for. The odds page has the rest.
const MOST_ACTIONS: usize = 24;
const MOST_GRIDS: usize = 6;
const MOST_MODIFIERS: usize = 6;
/// A sheet holds about this many lines of about this many characters, before its type must shrink.
const LINES: usize = 68;
const LINE_LENGTH: usize = 130;

struct Screen<'a> {
    book: &'a Rulebook,
    exact: &'a Runner,
    trace: Trace,
}

pub fn page(book: &Rulebook, exact: &Runner) -> Result<String> {
    let mut screen = Screen { book, exact, trace: Trace::default() };
    let mut actions = who_rolls_what(book);
    let unlisted = actions.rows.len().saturating_sub(MOST_ACTIONS);
    actions.rows.truncate(MOST_ACTIONS);
    let grids = screen
        .difficulties()
        .into_iter()
        .map(|difficulty| screen.grid(difficulty))
        .collect::<Vec<_>>();
    let unweaving = screen.unweaving();
    let mut basis = Basis::new(&exact.settings);
    basis.rests_on(book, &screen.trace);

    let (modifiers, assumptions) = (modifiers(book), assumptions(&basis).unwrap_or_default());
    let stripping = book.default_action(Kind::Strip).map(|_| stripping(book));
    let prose = modifiers.iter().map(|(name, effect)| name.len() + effect.len()).sum::<usize>()
        + assumptions.len();
    let lines =
        actions.texts().map(|row| 1 + row.concat().len() / (LINE_LENGTH * 2 / 3)).sum::<usize>()
            + prose / LINE_LENGTH
            + 14 * grids.len().div_ceil(3)
            + unweaving.as_ref().map_or(0, |_| 18)
            + stripping.as_ref().map_or(0, |_| 14)
            + 11;

    let title = format!("{}: GM screen", book.title);
    let body = html! {
        main.sheet style={ "font-size: " (100 * LINES / lines.max(LINES)) "%" } {
            h1 { (title) }
            (page::table(&actions))
            @if unlisted > 0 { p { "The odds page has " (unlisted) " more." } }
            p { @for (name, effect) in &modifiers { b { (name) ": " } (effect) ". " } }
            h2 { "Chance in % of at least so many successes, and of a botch" }
            div.grids { @for grid in &grids { (page::table(grid)) } }
            (countering(book))
            @if let Some(unweaving) = unweaving { (unweaving) }
            @if let Some(stripping) = stripping { (stripping) }
            footer {
                "Exact odds, under " (book.caption()) ". A dash is impossible. "
                (assumptions) " " (SIGNATURE) "."
            }
        }
    };
    Ok(page::page(&title, STYLE, body))
}

/// A whole percentage without its sign, for which there is no room.
pub fn bare(cell: &Cell, metric: &Metric) -> Slot {
    Slot::Short(rough(cell, metric).text().replace('%', ""))
}

impl Screen<'_> {
    fn answer(&mut self, question: &Question) -> Vec<Cell> {
        let subject = Subject::spelt(self.book, question.ask.clone());
        let posed = question.cells().map(|inputs| subject.pose(inputs, &mut self.trace)).collect();
        answer_exactly(self.exact, posed)
    }

    /// The difficulties that the game's actions most often come to, lowest first.
    fn difficulties(&mut self) -> Vec<u8> {
        let (book, mut counts) = (self.book, IndexMap::<u8, usize>::new());
        for (action, rule) in book
            .actions
            .iter()
            .flat_map(|action| action.uses.iter().map(move |rule| (action, rule)))
        {
            let question = asked_of(action, rule.kind)
                .input(Pool, [1])
                .input(Spend, spends(action, rule.kind))
                .input(Level, 1..=5);
            let modifiers = book
                .modifiers_for(Some(action), rule.kind)
                .into_iter()
                .map(|id| vec![id.to_owned()]);
            for with in modifiers.chain([Vec::new()]) {
                let ask = Ask { with, ..question.ask.clone() };
                let plans = question
                    .cells()
                    .filter_map(|mut inputs| book.plan(&ask, &mut inputs, &mut self.trace).ok());
                plans.for_each(|plan| {
                    *counts.entry(plan.roll(plan.spend).difficulty()).or_default() += 1
                });
            }
        }
        counts.sort_by_cached_key(|_, count| Reverse(*count));
        let mut difficulties: Vec<u8> = counts.into_keys().take(MOST_GRIDS).collect();
        difficulties.sort_unstable();
        difficulties
    }

    fn grid(&mut self, difficulty: u8) -> Table {
        let question =
            Question::new(Kind::Roll).input(Pool, 1..=12).input(Difficulty, [difficulty.into()]);
        let cells = self.answer(&question.thresholds(1..=6));
        let slots = cells.iter().flat_map(|cell| {
            let metrics = (1..=6).map(Metric::AtLeast).chain([Metric::Botch]);
            metrics.map(move |metric| {
                (vec![value_of(cell, Pool)], heading(&metric), bare(cell, &metric))
            })
        });
        Table::pivot(format!("Difficulty {difficulty}"), &["Dice"], slots)
    }

    fn unweaving(&mut self) -> Option<Markup> {
        let (action, rules) = (self.book.default_action(Kind::Unweave)?, &self.book.unweave);
        let spends = spends(action, Kind::Unweave).into_iter().take(4);
        let question = asked_of(action, Kind::Unweave)
            .input(Pool, [4, 6, 8])
            .input(Spend, spends)
            .input(Spell, [1, 2, 3, 4, 5, 6, 8, 10, 12]);
        let tables = [5, 8].map(|willpower| {
            let cells = self.answer(&question.clone().input(Willpower, [willpower]));
            let slots = cells.iter().filter(|cell| cell.odds.is_ok()).map(|cell| {
                let row = vec![value_of(cell, Pool), rolled(cell).text()];
                (row, bare(cell, &Metric::Needed).text(), bare(cell, &Metric::Success))
            });
            Table::pivot(
                format!("Willpower {willpower}, by successes needed"),
                &["Dice", "Diff"],
                slots,
            )
        });
        let mut from = 1;
        let bands = rules.bands.iter().map(|&(up_to, (count, unit))| {
            let needs = if up_to == u16::MAX {
                format!("{from} or more")
            } else {
                format!("{from} to {up_to}")
            };
            from = up_to.saturating_add(1);
            format!("{} if {needs} are needed", unit.span(count))
        });
        let bands = list(bands, "and");
        let step = Level.range().find(|&level| rules.extra_for(level) > 0);
        Some(html! {
            h2 { "Unweaving: chance in % to finish" }
            p {
                b { "Needed: " } "what would counter it"
                @if let Some(step) = step { ", plus 1 for every " (counted(step, "level", "levels")) " of the power" } ". "
                b { "Rolls: " } "at most Willpower. " b { "Each takes " } (bands) "."
            }
            div.halves { @for table in &tables { (page::table(table)) } }
        })
    }
}

/// Each way to change a roll, and what it does.
fn modifiers(book: &Rulebook) -> Vec<(String, String)> {
    let mut all = Vec::new();
    if book.actions.iter().flat_map(|action| &action.uses).any(|rule| rule.max_spend > 0) {
        all.push(("Each point spent".into(), format!("-{} difficulty", book.spend_lowers_by)));
    }
    for modifier in book.modifiers.iter().take(MOST_MODIFIERS) {
        let change = modifier.adjustment;
        let parts = [
            (change.difficulty != 0).then(|| format!("{:+} difficulty", change.difficulty)),
            (change.dice != 0).then(|| format!("{:+} dice", change.dice)),
            (change.cost.total() > 0).then(|| format!("costs {}", change.cost)),
        ];
        let mut told: Vec<String> = parts.into_iter().flatten().collect();
        let scope =
            modifier.actions.iter().map(|name| capitalised(name.trim_end_matches(['*', '-'])));
        told.extend((!modifier.actions.is_empty()).then(|| format!("for {}", list(scope, "and"))));
        told.extend(
            (!modifier.questions.is_empty())
                .then(|| format!("to {}", list(&modifier.questions, "or"))),
        );
        let tailored = book
            .actions
            .iter()
            .filter_map(|action| Some((action, action.tailoring(&modifier.id)?.adjustment)));
        let exceptions = tailored.filter_map(|(action, own)| match own {
            _ if own.cost != change.cost => Some(format!("; {} pays {}", action.label, own.cost)),
            _ if own.difficulty == change.difficulty => None,
            _ if own.difficulty == 0 => Some(format!("; no change for {}", action.label)),
            _ => Some(format!("; {:+} for {}", own.difficulty, action.label)),
        });
        all.push((
            capitalised(&modifier.id.replace('-', " ")),
            told.join(" ") + &exceptions.collect::<String>(),
        ));
    }
    if let Some(rules) = &book.generation {
        let limits = rules
            .per_turn
            .iter()
            .rev()
            .map(|(generation, points)| format!("{}:\u{a0}{points}", ordinal(*generation)));
        all.push((
            format!("{} a turn, by generation", capitalised(&rules.resource.to_string())),
            limits.collect::<Vec<_>>().join(", "),
        ));
    }
    for action in book.actions_for(Kind::Roll).take(MOST_MODIFIERS) {
        all.extend(action.use_for(Kind::Roll).map(|rule| {
            (action.label.clone(), format!("difficulty {}", difficulty(book, action, rule)))
        }));
    }
    all
}

/// For generations, which stop at 20.
fn ordinal(number: u16) -> String {
    format!("{number}{}", ["th", "st", "nd", "rd"].get(usize::from(number)).unwrap_or(&"th"))
}

fn countering(book: &Rulebook) -> Markup {
    let watchful = book
        .actions_for(Kind::Counter)
        .any(|action| action.uses.iter().any(|rule| rule.awareness.is_some()));
    html! {
        p {
            b { "To stop a spell: " } "match its successes. "
            @if !book.powers.is_empty() { b { "To stop an unrolled power: " } "its user's rating - its level + 1. " }
            @if watchful {
                b { "To notice it first: " } (successes(book.counter.awareness_needs))
                " on Awareness at difficulty " (book.counter.awareness_difficulty) "."
            }
        }
    }
}

fn stripping(book: &Rulebook) -> Markup {
    let mut tiers = Table::new("Successes to strip an effect", &["Effect"], &["Needs"]);
    let needs = |strength| book.strip.needs(strength).to_string();
    let rows = [
        ("Area or multi-target, for this bearer", needs(Strength::Area)),
        ("From a wand, potion or scroll", needs(Strength::Stored)),
        ("Single target", "its own successes".into()),
    ];
    tiers.rows.extend(rows.map(|(effect, needs)| (vec![effect.into()], vec![Slot::Short(needs)])));

    let rates = book
        .actions_for(Kind::Suppress)
        .filter_map(|action| Some(action.use_for(Kind::Suppress)?.rate))
        .take(MOST_ACTIONS);
    let slots = rates.flat_map(|rate| {
        let row = format!(
            "{} per {}",
            counted(rate.turns, "turn", "turns"),
            successes(rate.per_successes)
        );
        (1..=8).map(move |count| {
            (vec![row.clone()], count.to_string(), Slot::Short(rate.turns(count).to_string()))
        })
    });
    let title =
        format!("Turns of {} seconds for which an item is inert", book.suppress.seconds_per_turn);
    let turns = Table::pivot(title, &["Successes"], slots);
    html! {
        div.halves.stripping { (page::table(&tiers)) @if !turns.rows.is_empty() { (page::table(&turns)) } }
        h2 { "Effects in play" }
        table.tracker {
            thead { tr { @for heading in ["Bearer", "Effect", "Strength", "Harmful?", "Bearer", "Effect", "Strength", "Harmful?"] { th { (heading) } } } }
            tbody { @for _ in 0..6 { tr { @for _ in 0..8 { td {} } } } }
        }
    }
}
