//! `--help`, `--version` and shell completions, which clap writes from the table of flags.

use std::fmt::Display;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, value_parser};
use clap_complete::Shell;

use crate::command::{CommandName, ShortValue, Syntax};
use crate::error::{Result, bad_input};
use crate::question::{Arity, Flag, Input, Kind};
use crate::text::phrase::capitalised;

const EXAMPLES: &[(&str, &str)] = &[
    ("What are the odds on six dice at difficulty 8?", "roll 6 8"),
    ("Throw them, and see the faces", "roll 6 8 --throw"),
    (
        "Can six dice stop a 3-success spell, and is mana worth it?",
        "counter 6 vs 3 --mana 0..3",
    ),
    (
        "The answer as plain lines, to paste into Discord or a MUSH",
        "counter 6 vs 3 --format chat",
    ),
    ("Start a roster of your party", "example roster > party.csv"),
    (
        "She uses Dominate 3: who can stop it?",
        "options --roster party.csv --against \"Dominate 3\"",
    ),
    (
        "Write the odds page, the GM screens and all the charts into reports/",
        "report",
    ),
];

/// Tells whether a line asks about the program itself, and not for any odds.
pub fn is_asked_for(words: &[String]) -> bool {
    let Some(first) = words.first() else {
        return true;
    };
    let is_about_program = ["help", "completions", "--version", "-V"].contains(&first.as_str());
    let is_rules_help = words.starts_with(&["rules".into(), "help".into()]);
    let mut flags = words.iter().take_while(|word| *word != "--");
    is_about_program || is_rules_help || flags.any(|word| word == "--help" || word == "-h")
}

/// Gives the help, version or completion script that a line asks for.
pub fn text(words: &[String]) -> Result<String> {
    let mut program = program();
    // The parser takes a command in any letter case, so its help does too.
    let words = words.iter().map(|word| {
        if word.starts_with('-') {
            word.clone()
        } else {
            word.to_lowercase()
        }
    });
    let args = ["spellodds".to_owned()].into_iter().chain(words);
    let matches = match program.try_get_matches_from_mut(args) {
        Ok(matches) => matches,
        // clap hands back help and the version as errors that are meant for standard output.
        Err(help) if !help.use_stderr() => return Ok(help.render().to_string()),
        Err(error) => {
            let message = error.render().to_string();
            bad_input!("{}", message.trim_start_matches("error: ").trim_end());
        }
    };
    let completions = matches.subcommand_matches("completions");
    let Some(&shell) = completions.and_then(|matches| matches.get_one::<Shell>("shell")) else {
        return Ok(program.render_help().to_string());
    };
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, "spellodds", &mut script);
    Ok(String::from_utf8_lossy(&script).into())
}

fn program() -> clap::Command {
    let shell = Arg::new("shell")
        .value_name("SHELL")
        .required(true)
        .ignore_case(true)
        .value_parser(value_parser!(Shell));
    let completions = with_examples(
        "completions",
        "Print a script that lets your shell complete commands and flags",
        &[(
            "Save the script for Bash",
            "completions bash > spellodds.bash",
        )],
    );
    with_examples(
        "spellodds",
        "Odds of dispelling and counterspelling with d10 dice pools",
        EXAMPLES,
    )
    .bin_name("spellodds")
    .version(env!("CARGO_PKG_VERSION"))
    .after_help("Every command has examples of its own: spellodds counter --help")
    .subcommands(CommandName::top_level().into_iter().map(top_level_command))
    .subcommand(completions.arg(shell))
}

/// Starts a command whose help opens with examples: each a wish in game words, and what to type.
fn with_examples(
    name: &'static str,
    about: &'static str,
    examples: &[(&str, impl Display)],
) -> clap::Command {
    // The template is never wrapped, so an example can be copied whole.
    let mut template = String::from("{about}\n\nExamples:\n");
    for (wish, line) in examples {
        template += &format!("  # {wish}\n  spellodds {line}\n");
    }
    template += "\n{usage-heading} {usage}\n\n{all-args}{after-help}";
    clap::Command::new(name)
        .about(about)
        .help_template(template)
}

fn top_level_command(name: CommandName) -> clap::Command {
    let syntax = name.syntax();
    let outer_args: Vec<Arg> = syntax
        .outer_flags
        .iter()
        .map(|&flag| flag_arg(flag, name, &syntax))
        .collect();
    let mut command = subject_command(name).args(&outer_args);
    // The outer command's flags may stand before the nested one or after it.
    for &nested in &syntax.nested {
        command = command.subcommand(subject_command(nested).args(&outer_args));
    }
    if syntax
        .nested
        .iter()
        .any(|nested| nested.question_kind().is_some())
    {
        command = command
            .subcommand_value_name("QUESTION")
            .subcommand_help_heading("Questions")
            .disable_help_subcommand(true);
    }
    command.subcommand_required(syntax.needs_nested)
}

/// Describes a command with only the arguments that say what is asked.
fn subject_command(name: CommandName) -> clap::Command {
    let syntax = name.syntax();
    let mut command = with_examples(name.word(), syntax.help.about, &examples_of(&syntax));
    for &flag in syntax.positionals {
        let value_name = match (name, flag) {
            (CommandName::Compare, Flag::Rules) => "VARIANT",
            (_, Flag::Action) => "ACTION",
            _ => value_name(flag),
        };
        let arg = Arg::new(flag.name()).value_name(value_name).required(true);
        command = command.arg(with_choices(arg.help(help_of(flag, &syntax)), flag, name));
    }
    if let Some(short_line) = &syntax.short_line {
        command = command.args(short_line.values.iter().map(short_value_arg));
        // This takes words such as "vs", so that any short line can be followed by --help.
        command = command.arg(Arg::new("more words").num_args(0..).hide(true));
    }
    for &flag in &syntax.subject_flags {
        // These questions take helpers only to say why they cannot.
        let is_hidden = flag == Flag::Helper
            && matches!(name.question_kind(), Some(Kind::Strip | Kind::Suppress));
        command = command.arg(flag_arg(flag, name, &syntax).hide(is_hidden));
    }
    command
}

/// Lists a command's examples. A question's begin with its short line, and end with a throw.
fn examples_of(syntax: &Syntax) -> Vec<(&'static str, String)> {
    let mut examples = Vec::new();
    for &(wish, line) in syntax.help.examples {
        examples.push((wish, line.to_owned()));
    }
    if let Some(short_line) = &syntax.short_line {
        let (wish, line) = short_line.example;
        examples.retain(|(_, other)| other != line);
        examples.insert(0, (wish, line.into()));
        let throw = format!("{line} --throw --format chat");
        examples.push(("Throw the dice, to paste into Discord or a MUSH", throw));
    }
    examples
}

fn short_value_arg(value: &ShortValue) -> Arg {
    let name = value.flag.name();
    let mut help = capitalised(value.meaning);
    if let Some(lead_word) = value.lead_words.first() {
        help += &format!(", with or without \"{lead_word}\" in front");
    }
    help += &match value.flag {
        Flag::Effect => ". Short for --effect spell:N".into(),
        Flag::Number(Input::Spell) => {
            format!(". Short for --{name}. A power may follow \"vs\" instead: vs Celerity 4")
        }
        _ => format!(". Short for --{name}"),
    };
    Arg::new(format!("bare {name}"))
        .value_name(name.to_uppercase())
        .help(help)
}

fn flag_arg(flag: Flag, command: CommandName, syntax: &Syntax) -> Arg {
    let arg = Arg::new(flag.name())
        .long(flag.name())
        .visible_aliases(flag.aliases().iter().copied())
        .help(help_of(flag, syntax))
        .help_heading(heading_of(flag))
        .required(matches!(
            (command, flag),
            (CommandName::Options, Flag::Roster) | (_, Flag::To)
        ));
    let arg = match flag.info().arity {
        Arity::Nothing => return arg.action(ArgAction::SetTrue),
        Arity::Several(_) => arg.action(ArgAction::Append),
        Arity::One(_) | Arity::Positional(_) => arg,
    };
    with_choices(
        arg.value_name(value_name(flag))
            .allow_negative_numbers(true),
        flag,
        command,
    )
}

/// Lists the words that a flag takes in the help and the completions, if it takes only some.
fn with_choices(arg: Arg, flag: Flag, command: CommandName) -> Arg {
    let choices = command.choices_for(flag);
    if choices.is_empty() {
        return arg;
    }
    arg.ignore_case(true)
        .value_parser(PossibleValuesParser::new(choices))
}

fn value_name(flag: Flag) -> &'static str {
    match flag.info().arity {
        Arity::Nothing => "",
        Arity::One(name) | Arity::Several(name) | Arity::Positional(name) => name,
    }
}

fn help_of(flag: Flag, syntax: &Syntax) -> String {
    let info = flag.info();
    let particular = syntax.help.flags.iter().find(|(listed, _)| *listed == flag);
    let help = particular.map_or(info.help, |(_, help)| help);
    if flag == Flag::Engine {
        format!("{help} [default: {}]", syntax.engine)
    } else if matches!(info.arity, Arity::Several(_)) {
        format!("{help}. Repeatable")
    } else {
        help.into()
    }
}

fn heading_of(flag: Flag) -> Option<&'static str> {
    match flag {
        Flag::Number(_) => Some("Game numbers (most take 6, 4,6,8 or 1..10)"),
        Flag::Rules | Flag::Set | Flag::Vary => Some("Rules"),
        Flag::Throw | Flag::Seed => Some("Dice"),
        Flag::Engine | Flag::Trials | Flag::Precision | Flag::Threads => Some("Engine"),
        Flag::Format | Flag::Title | Flag::Out | Flag::Chart | Flag::Png => Some("Output"),
        Flag::Metric | Flag::Only | Flag::Axis | Flag::Lines | Flag::Explain => Some("Output"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_table_of_flags_makes_sound_clap_definitions() {
        super::program().debug_assert();
    }
}
