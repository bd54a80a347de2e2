//! The names of the commands.

use std::fmt;

use crate::question::Kind;
use crate::text::keyword_enum::Word;
use crate::text::names::same_name;

/// The word that begins a line, or that stands after another command, as in `solve … counter`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommandName {
    Report,
    Question(Kind),
    Options,
    Xp,
    Compare,
    Solve,
    Parity,
    Sensitivity,
    Audit,
    Tune,
    Encounter,
    Rules,
    RulesList,
    RulesShow,
    RulesCheck,
    Example,
}

impl CommandName {
    pub fn questions() -> impl Iterator<Item = CommandName> {
        Kind::ALL.iter().copied().map(CommandName::Question)
    }

    /// Lists the commands that can begin a line, in the order of the help.
    pub fn top_level() -> Vec<CommandName> {
        let mut names = vec![CommandName::Report];
        names.extend(CommandName::questions());
        names.extend([
            CommandName::Options,
            CommandName::Xp,
            CommandName::Compare,
            CommandName::Solve,
            CommandName::Parity,
            CommandName::Sensitivity,
            CommandName::Audit,
            CommandName::Tune,
            CommandName::Encounter,
            CommandName::Rules,
            CommandName::Example,
        ]);
        names
    }

    pub fn word(self) -> &'static str {
        match self {
            CommandName::Report => "report",
            CommandName::Question(kind) => kind.word(),
            CommandName::Options => "options",
            CommandName::Xp => "xp",
            CommandName::Compare => "compare",
            CommandName::Solve => "solve",
            CommandName::Parity => "parity",
            CommandName::Sensitivity => "sensitivity",
            CommandName::Audit => "audit",
            CommandName::Tune => "tune",
            CommandName::Encounter => "encounter",
            CommandName::Rules => "rules",
            CommandName::RulesList => "list",
            CommandName::RulesShow => "show",
            CommandName::RulesCheck => "check",
            CommandName::Example => "example",
        }
    }

    /// Finds the one of `names` that `word` spells, in any letter case.
    pub fn find(word: &str, names: &[CommandName]) -> Option<CommandName> {
        names
            .iter()
            .copied()
            .find(|name| same_name(name.word(), word))
    }

    pub fn question_kind(self) -> Option<Kind> {
        match self {
            CommandName::Question(kind) => Some(kind),
            _ => None,
        }
    }
}

impl fmt::Display for CommandName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}
