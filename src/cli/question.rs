//! The five questions: their flags, which other commands borrow, and answering one.

use clap::{Arg, ArgAction, Command};

use super::console::Status;
use super::delivery::{Delivery, output_flags};
use super::flags::*;
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::mechanic::Metric;
use crate::mechanic::strip::Target;
use crate::question::{Ask, Effect, Input, Item, Kind, Pick, Question};
use crate::rulebook::Rulebook;
use crate::study::Sweep;
use crate::text::numbers::{range, whole};
use crate::text::words::Word;
use crate::view;
use crate::view::tidy::Tidy;

const GAME_NUMBERS: &str = "Game numbers (each takes 6, 4,6,8 or 1..10)";

/// The five, each with the flags that say what is asked and no others.
pub fn commands() -> impl Iterator<Item = Command> {
    Kind::ALL.iter().map(|&kind| {
        let action = flag(
            "action",
            "ID",
            "Who does it, or with which spell. `spellodds rules list` has them all",
        );
        let own = match kind {
            Kind::Roll => vec![threshold_flag("The numbers of successes to show [default: 1..5]")],
            Kind::Strip => {
                let tiers =
                    threshold_flag("With no --effect, the strengths to show [default: 1..8]");
                vec![effect_flag(), target_flag(), tiers]
            }
            Kind::Suppress => vec![item_flag(), threshold_flag("The numbers of turns to show")],
            Kind::Counter | Kind::Unweave => Vec::new(),
        };
        blank(kind)
            .args([action, with_flag()])
            .args(own)
            .args(kind.inputs().into_iter().map(input_flag))
    })
}

fn blank(kind: Kind) -> Command {
    let (about, examples): (_, &[_]) = match kind {
        Kind::Roll => (
            "One roll: botches, successes and both averages",
            &[
                ("Six dice at difficulty 8", "roll --pool 6 --difficulty 8"),
                ("What does each point of mana buy?", "roll --pool 6 --difficulty 8 --spend 0..3"),
                (
                    "Chart the botch rate",
                    "roll --pool 1..10 --difficulty 4..9 --metric botch --chart botch.svg",
                ),
            ],
        ),
        Kind::Strip => (
            "Dispel standing effects from an enemy or an ally",
            &[
                ("What can six dice strip?", "strip --pool 6"),
                (
                    "Will it take his Stone Skin, or only our Hex?",
                    "strip --pool 6 --effect \"Stone Skin:6\" --effect Hex:area:harmful",
                ),
                (
                    "Wear an effect down over three casts",
                    "strip --action purge --pool 6 --casts 1..3 --effect Invisibility:5",
                ),
            ],
        ),
        Kind::Counter => (
            "Counter a spell as it is cast",
            &[
                (
                    "A sorcerer against a 4-success spell, with and without mana",
                    "counter --pool 6 --spell 4 --spend 0..3",
                ),
                (
                    "A mage against a caster who has yet to roll",
                    "counter --action mage --pool 3 --caster-pool 5",
                ),
                (
                    "Against a level 1 power of a vampire with 4 dots",
                    "counter --pool 6 --level 1 --rating 4",
                ),
            ],
        ),
        Kind::Suppress => (
            "Make a magic item inert for some turns",
            &[
                ("How long does Dispel Magic silence a sword?", "suppress --pool 6"),
                (
                    "Greater Dispel on a wand",
                    "suppress --action greater-dispel --pool 4..10 --item charged",
                ),
            ],
        ),
        Kind::Unweave => (
            "Undo a standing effect over several rolls",
            &[
                (
                    "Unweave Majesty, with 1 point imbued in it",
                    "unweave --pool 6 --willpower 5 --level 5 --imbued 1",
                ),
                (
                    "A 5-success spell, with only 6 mana in hand",
                    "unweave --pool 6 --willpower 6 --spell 5 --spend 0..3 --budget 6",
                ),
            ],
        ),
    };
    described(kind.word(), about, examples)
}

pub fn input_flag(input: Input) -> Arg {
    let help = match input {
        Input::Pool => "Dice rolled",
        Input::Difficulty => "Replaces the base difficulty; modifiers and the spend still apply",
        Input::Spend => "Points spent on each roll to lower its difficulty [default: 0]",
        Input::Level => "The level of the opposed power [default: 1]",
        Input::Generation => "A vampire's generation, which limits vitae per turn",
        Input::Willpower => "The Willpower rating",
        Input::Casts => "The most casts to make [default: 1]",
        Input::HeldWits => "The Wits of someone who held the action, rolled before each cast",
        Input::Spell => "The successes with which the spell was cast",
        Input::Rating => "For an unrolled power, its user's dots [default: the level]",
        Input::CasterPool => "The dice of a caster who has yet to roll",
        Input::CasterDifficulty => "That caster's difficulty [default: 6]",
        Input::Awareness => "The pool for noticing the spell first",
        Input::Imbued => "Points imbued in the effect, to be matched by a sacrifice [default: 0]",
        Input::Budget => "Points in hand for the whole attempt",
    };
    flag(input.word(), "N", help)
        .value_parser(move |text: &str| range(text, &input.range()))
        .help_heading(GAME_NUMBERS)
}

/// A game number that cannot be swept.
pub fn single_flag(input: Input) -> Arg {
    let single = move |text: &str| whole(text, &input.range()).map(|value| vec![value]);
    input_flag(input).value_parser(single).help_heading(None)
}

fn threshold_flag(help: &'static str) -> Arg {
    flag("threshold", "N", help).value_parser(|text: &str| range(text, &Input::Spell.range()))
}

pub fn with_flag() -> Arg {
    flag(
        "with",
        "MODIFIER",
        "specialty, willpower-point, favored-sphere, for-other, or your own. Repeatable",
    )
    .action(ArgAction::Append)
}

pub fn effect_flag() -> Arg {
    flag(
        "effect",
        "NAME:STRENGTH",
        "An effect: its successes, `stored` or `area`, then :harmful or :mental if so. Repeatable",
    )
    .action(ArgAction::Append)
    .value_parser(str::parse::<Effect>)
}

pub fn target_flag() -> Arg {
    choosing(flag("target", "WHO", "Who bears the effects [default: enemy]"), Target::ALL)
}

pub fn item_flag() -> Arg {
    choosing(flag("item", "KIND", "The sort of magic item"), Item::ALL)
}

pub fn standalone(question: Command) -> Command {
    question
        .args(rules_flags())
        .args(engine_flags(Engine::Simulate))
        .args(output_flags())
        .args([metric_flag(), explain_flag()])
}

/// Nests the five in `outer`. The `shared` flags may stand before the question or after it.
pub fn nesting(outer: Command, shared: &[Arg]) -> Command {
    outer
        .args(shared)
        .subcommands(commands().map(|question| question.args(shared)))
        .subcommand_value_name("QUESTION")
        .subcommand_help_heading("Questions")
        .disable_help_subcommand(true)
}

/// The question that the innermost command asks.
pub fn read(flags: &Flags) -> Result<Question> {
    Ok(read_as(Kind::parse(flags.command, "question").map_err(Error::Input)?, flags))
}

pub fn read_as(kind: Kind, flags: &Flags) -> Question {
    let usual = Ask::new(kind, None);
    let ask = Ask {
        kind,
        action: flags.get("action"),
        with: flags.all("with"),
        effects: flags.all("effect"),
        target: flags.get("target").unwrap_or(usual.target),
        item: flags.get("item").unwrap_or(usual.item),
        thresholds: flags.get("threshold").unwrap_or_default(),
    };
    let axes = Input::ALL.iter().filter_map(|&input| Some((input, flags.get(input.word())?)));
    let question = Question { ask, axes: axes.collect() };
    flags.get::<Pick>("metric").iter().fold(question, Question::reporting)
}

/// The question and the rulebook that it is asked of.
pub fn read_with_rules(flags: &Flags) -> Result<(Question, Rulebook)> {
    let question = read(flags)?;
    let book = flags.rulebook(|| Rulebook::default_for(&question.ask))?;
    Ok((question, book))
}

/// The metrics that `--metric` picks from those `known`.
pub fn picked(flags: &Flags, known: &indexmap::IndexSet<Metric>) -> Result<Option<Vec<Metric>>> {
    flags.get::<Pick>("metric").map(|pick| pick.among(known, "--metric")).transpose()
}

pub fn run(flags: &Flags) -> Result<Status> {
    let (question, book) = read_with_rules(flags)?;
    let runner = flags.runner(Engine::Simulate)?;
    let sweep = Sweep::plan(&book, &question, &runner, flags.is_set("explain"))?;
    let picked = picked(flags, &sweep.outlook.metrics)?;
    let shown = picked.clone().unwrap_or_else(|| {
        view::answer::usual(&question.ask, &sweep.outlook.metrics, question.swept().len())
    });

    let tidy = Tidy::new(&[question.ask.kind], runner.settings.seed);
    let mut delivery = Delivery::open(flags, flags.command)?;
    delivery.start_rows(&tidy.columns())?;
    let answer = sweep.run(&runner, |lot| {
        for cell in lot.iter_mut() {
            if delivery.wants_rows() {
                delivery.write_rows(&tidy.cell_fields(cell), tidy.figure_rows(cell))?;
            }
            if delivery.wants_document() {
                cell.keep(|metric| shown.contains(metric));
            }
        }
        lot.retain(|_| delivery.wants_document());
        Ok(())
    })?;
    delivery.finish(|| view::answer::document(&answer, picked.as_deref()), &answer.basis)?;
    Ok(Status::Answered)
}
