//! What moves one figure: each number by a step, each modifier, and each other ruling.

use super::cell::{Cell, Posed, Subject, headline};
use super::compare::answer_pairs;
use super::sweep::Sweep;
use crate::engine::Runner;
use crate::error::{Result, bad_input};
use crate::mechanic::Metric;
use crate::question::{Input, Inputs, Pick, Question};
use crate::rulebook::{Basis, Rulebook, Trace};
use crate::stats::Estimate;

const STEPS: [(Input, &str, &str); 4] = [
    (Input::Pool, "one more die", "one die fewer"),
    (Input::Difficulty, "difficulty 1 higher", "difficulty 1 lower"),
    (Input::Spend, "one more point spent", "one point less spent"),
    (Input::Willpower, "Willpower 1 higher", "Willpower 1 lower"),
];

pub struct Lever {
    pub name: String,
    pub cell: Cell,
    pub change: Estimate,
}

pub struct Sensitivity {
    pub metric: Metric,
    pub base: Cell,
    /// Largest change first.
    pub levers: Vec<Lever>,
    pub basis: Basis,
}

impl Sensitivity {
    pub fn measure(
        book: &Rulebook,
        question: &Question,
        pick: Option<&Pick>,
        runner: &Runner,
        explains: bool,
    ) -> Result<Sensitivity> {
        let question = pick.into_iter().fold(question.checked()?, Question::reporting);
        if let Some(input) = question.swept().first() {
            bad_input!("sensitivity looks at one cell, so give --{input} a single value");
        }
        let sweep = Sweep::plan(book, &question, runner, explains)?;
        let picked =
            pick.map(|pick| pick.one_among(&sweep.outlook.metrics, "--metric")).transpose()?;
        let mut answer = sweep.run(runner, |_| Ok(()))?;
        let base = answer.cells.remove(0);
        let Some(metric) = picked.or_else(|| headline(&base)) else {
            bad_input!("--metric is needed")
        };

        let given = question.cells().next().unwrap_or_default();
        let subject = Subject { book, context: answer.context };
        let (names, posed): (Vec<_>, Vec<_>) =
            levers(&subject, given, base.inputs, &mut answer.basis)
                .into_iter()
                .map(|(name, moved)| (name, [subject.pose(given, &mut Trace::default()), moved]))
                .unzip();
        let mut levers = Vec::new();
        for (name, pair) in names.into_iter().zip(answer_pairs(runner, posed)?) {
            answer.basis.count_cells(&pair.sides[1..]);
            match (pair.change(&metric).filter(|change| change.value.is_some()), pair.sides) {
                (Some(change), [_, cell]) => levers.push(Lever { name, cell, change }),
                (None, [_, cell]) => {
                    let why = cell
                        .refusal()
                        .map_or("the figure is then undefined".into(), ToString::to_string);
                    answer.basis.notes.insert(format!("\"{name}\" is left out: {why}"));
                }
            }
        }
        // Rounded, so that levers which are equal in truth keep their order.
        let reach = |lever: &Lever| (lever.change.value.unwrap_or(0.0).abs() * 1e12).round();
        levers.sort_by(|a, b| reach(b).total_cmp(&reach(a)));
        Ok(Sensitivity { metric, base, levers, basis: answer.basis })
    }
}

/// `given` is the cell as asked, and `filled` the same with the rulebook's defaults.
fn levers(
    subject: &Subject,
    given: Inputs,
    filled: Inputs,
    basis: &mut Basis,
) -> Vec<(String, Posed)> {
    let (book, ask) = (subject.book, &subject.context.ask);
    let (mut levers, mut trace) = (Vec::new(), Trace::default());
    for (input, up, down) in STEPS {
        let Some(now) = filled[input] else { continue };
        for (name, value) in [(up, now.checked_add(1)), (down, now.checked_sub(1))] {
            // A difficulty past the flag's range still has a meaning once spend and modifiers apply.
            if let Some(value) =
                value.filter(|value| input == Input::Difficulty || input.range().contains(value))
            {
                levers.push((name.into(), subject.pose(given.with(input, value), &mut trace)));
            }
        }
    }
    for id in book.modifiers_for(ask.action.as_ref().and_then(|id| book.action(id)), ask.kind) {
        let mut toggled = ask.clone();
        toggled.with.retain(|modifier| modifier != id);
        let is_added = toggled.with.len() == ask.with.len();
        toggled.with.extend(is_added.then(|| id.into()));
        let name = format!("{} {id}", if is_added { "with" } else { "without" });
        levers.push((name, Subject::spelt(book, toggled).pose(given, &mut trace)));
    }
    let mut own_trace = Trace::default();
    subject.pose(given, &mut own_trace);
    for ruling in book.assumptions_for(&own_trace) {
        for alternative in &ruling.alternatives {
            let name = format!("{}={}", ruling.key, alternative.trim_matches('"'));
            match book.set(&[format!("{}={alternative}", ruling.key)]) {
                Ok(other) => {
                    levers.push((name, Subject::spelt(&other, ask.clone()).pose(given, &mut trace)))
                }
                Err(why) => drop(basis.notes.insert(format!("\"{name}\" is left out: {why}"))),
            }
        }
    }
    levers
}
