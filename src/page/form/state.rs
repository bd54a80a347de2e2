//! What a form holds: a line, with the flags that make several fields taken apart.

use crate::command::{CommandLine, CommandName, RawArgs, World, parity_kind};
use crate::error::Result;
use crate::page::world::PageWorld;
use crate::question::{Flag, Input, Kind, RulesChoice, Situation};
use crate::rulebook::{Action, Rulebook};
use crate::study::parity::Parity;
use crate::text::keyword_enum::Word;

#[derive(Clone, Debug)]
pub struct FormState {
    /// The command that begins the line, unless that is itself a question or `options`.
    pub study: Option<CommandName>,
    /// The question, `options`, or whatever else follows the study.
    pub subject: Option<CommandName>,
    /// `--goal` is held as a metric, a bound and an amount, and `--to` as an action and a pool.
    pub args: RawArgs,
    /// The number that is to give the opposed spell's strength, where that was chosen in the form.
    /// It outlasts an empty field, which a line would not.
    pub chosen_strength: Option<Input>,
    /// The question that is put to the party, where that was chosen by its tab.
    pub chosen_threat: Option<Kind>,
}

/// Tells whether a command is a question, put to one roller or to the party.
pub fn is_question(command: CommandName) -> bool {
    matches!(command, CommandName::Question(_) | CommandName::Options)
}

impl FormState {
    /// Starts an empty form for a command.
    pub fn new(command: CommandName) -> FormState {
        let (study, subject) = if is_question(command) {
            (None, Some(command))
        } else {
            (Some(command), None)
        };
        FormState {
            study,
            subject,
            args: RawArgs::default(),
            chosen_strength: None,
            chosen_threat: None,
        }
    }

    pub fn from_line(line: &CommandLine, world: &PageWorld) -> FormState {
        let mut state = FormState::new(line.command);
        state.args = line.args.clone();
        match (line.command, line.nested) {
            // One form has every way to study a fight, and its base is just another field.
            (CommandName::Compare, Some(CommandName::Encounter)) => state.study = line.nested,
            (CommandName::Parity, _) => {
                let kind = parity_kind(&line.args, world).unwrap_or(Kind::Counter);
                state.subject = Some(CommandName::Question(kind));
                state.args.remove(Flag::Question);
            }
            (_, Some(nested)) => state.subject = Some(nested),
            (_, None) => {}
        }
        state.split_goal();
        state.split_reference();
        state
    }

    /// Gives the line that the form comes to. It leaves out whatever its commands don't take.
    pub fn to_line(&self) -> CommandLine {
        let mut line = self.bare_line();
        line.args = self.args.clone();
        let flags = self.flags();
        line.args.retain(|flag| flags.contains(&flag));
        match (self.study, self.kind()) {
            (Some(CommandName::Solve), _) => {
                line.args
                    .retain(|flag| ![Flag::Metric, Flag::GoalBound, Flag::Goal].contains(&flag));
                if let Some(goal) = self.joined_goal() {
                    line.args.push(Flag::Goal, goal);
                }
            }
            (Some(CommandName::Parity), Some(kind)) => {
                line.args.0.insert(0, (Flag::Question, kind.word().into()));
                line.args.remove(Flag::ToPool);
                if let Some(action) = self.args.get(Flag::To) {
                    let pool = self.args.get(Flag::ToPool).unwrap_or_default();
                    line.args.set(Flag::To, format!("{action}:{pool}"));
                }
            }
            _ => {}
        }
        line
    }

    /// Gives the line's commands, with no flags.
    fn bare_line(&self) -> CommandLine {
        let (command, nested) = match (self.study, self.subject) {
            (Some(CommandName::Encounter), _) if self.args.has(Flag::Base) => {
                (CommandName::Compare, self.study)
            }
            (Some(CommandName::Parity), _) => (CommandName::Parity, None),
            (Some(study), subject) => (study, subject),
            (None, subject) => (subject.unwrap_or(CommandName::Options), None),
        };
        CommandLine {
            nested,
            ..CommandLine::new(command)
        }
    }

    /// Gives the kind of its question. It is `None` for `options`, and where there is no question.
    pub fn kind(&self) -> Option<Kind> {
        self.subject?.question_kind()
    }

    /// Tells whether its question is put to the party.
    pub fn is_for_party(&self) -> bool {
        self.subject == Some(CommandName::Options)
    }

    /// Tells whether it asks how strong a spell must be, against the party.
    pub fn solves_for_party(&self) -> bool {
        self.study == Some(CommandName::Solve) && self.is_for_party()
    }

    /// Gives the kind of its question, whether that is put to one roller or to the party.
    pub fn asked_kind(&self, rulebook: &Rulebook) -> Option<Kind> {
        if !self.is_for_party() {
            return self.kind();
        }
        let kind = if self.args.has(Flag::Effect) {
            Kind::Strip
        } else if self.args.has(Flag::Item) {
            Kind::Suppress
        } else if let Some(chosen) = self.chosen_threat {
            chosen
        } else if !self.args.has(Flag::Standing) {
            Kind::Counter
        } else if rulebook.magic_questions().contains(&Kind::Unweave) {
            Kind::Unweave
        } else {
            Kind::Strip
        };
        Some(kind)
    }

    /// Tells whether it holds a question, and is not about whole files.
    pub fn asks(&self) -> bool {
        self.subject.is_some_and(is_question)
    }

    /// Gives the command that the form is chiefly of: its question, or else its study.
    pub fn main_command(&self) -> CommandName {
        match (self.study, self.subject) {
            (_, Some(subject)) if self.asks() => subject,
            _ => self.study.unwrap_or(CommandName::Options),
        }
    }

    /// Lists every field that the form can have, those of its question first.
    pub fn flags(&self) -> Vec<Flag> {
        let line = self.bare_line();
        let mut flags = Vec::new();
        if let Some(subject) = self.subject {
            flags.extend(subject.syntax().subject_flags);
        }
        flags.extend(line.command.syntax().positionals);
        flags.extend(line.subject().syntax().positionals);
        flags.extend(line.accepted_flags());
        match self.study {
            Some(CommandName::Solve) => flags.extend([Flag::Metric, Flag::GoalBound]),
            Some(CommandName::Parity) => flags.push(Flag::ToPool),
            Some(CommandName::Encounter) => flags.push(Flag::Base),
            _ => {}
        }
        flags.retain(|&flag| self.can_count(flag, &line));
        flags
    }

    /// Rules out the flags that a line could have, but that its study would refuse.
    fn can_count(&self, flag: Flag, line: &CommandLine) -> bool {
        match (self.study, flag) {
            (Some(CommandName::Parity), Flag::Question) => false,
            (Some(CommandName::Parity), Flag::Action | Flag::ToPool) => true,
            (Some(CommandName::Parity), _) => {
                let is_for_another_kind = Parity::KIND_BY_FLAG
                    .iter()
                    .any(|&(listed, kind)| listed == flag && Some(kind) != self.kind());
                line.accepted_flags().contains(&flag) && !is_for_another_kind
            }
            (Some(CommandName::Sensitivity), Flag::Vary) => false,
            (_, Flag::Axis | Flag::Lines | Flag::Only) => self.kind().is_some(),
            (_, Flag::Metric | Flag::Explain) => self.asks(),
            _ => true,
        }
    }

    /// Gives the one action that it names, or else the rulebook's default for its question.
    pub fn action<'a>(&self, rulebook: &'a Rulebook) -> Option<&'a Action> {
        match self.args.get(Flag::Action) {
            Some(id) => rulebook.action(id),
            None => rulebook.peek_default_action(self.kind()?),
        }
    }

    /// Opens the rulebook that the line would be answered under, however unfinished the line is.
    pub fn rulebook(&self, world: &PageWorld) -> Result<Rulebook> {
        let choice = RulesChoice::parse(&self.args);
        match self.kind() {
            Some(kind) => {
                choice.for_question(world, &Situation::new(kind, self.args.get(Flag::Action)))
            }
            None => {
                let names_power = self.args.has(Flag::Against) || self.args.has(Flag::Caster);
                choice.resolve(world, || {
                    Ok(world.rules_in_force()?.for_threat(names_power))
                })
            }
        }
    }

    /// Opens the same rulebook, without the line's `--set`.
    pub fn rulebook_without_overrides(&self, world: &PageWorld) -> Result<Rulebook> {
        let mut plain = self.clone();
        plain.args.remove(Flag::Set);
        plain.rulebook(world)
    }

    /// Opens the nearest rulebook that can be opened. A line with a mistake still has its form, in
    /// which to put the mistake right.
    pub fn nearest_rulebook(&self, world: &PageWorld) -> Rulebook {
        let mut rules_only = self.clone();
        rules_only.args.retain(|flag| flag == Flag::Rules);
        let found = self.rulebook(world).or_else(|_| rules_only.rulebook(world));
        found.unwrap_or_else(|_| world.games_or_defaults().remove(0))
    }

    /// Gives the name by which a line would ask for its rulebook.
    pub fn rules_name(&self, world: &PageWorld) -> String {
        if let Some(name) = self.args.get(Flag::Rules) {
            return name.into();
        }
        match self.rulebook_without_overrides(world) {
            Ok(rulebook) => world.name_in_lines(&rulebook),
            Err(_) => world.party_rules_name(),
        }
    }

    /// Splits a goal such as `stopped>=75%` into its metric, its bound and its amount.
    fn split_goal(&mut self) {
        let goal = self.args.get(Flag::Goal).unwrap_or_default();
        let goal = goal.replace('≥', ">=").replace('≤', "<=");
        let Some(sign) = goal.rfind(['<', '>']) else {
            return;
        };
        let (metric, rest) = goal.split_at(sign);
        let bound_length = if rest[1..].starts_with('=') { 2 } else { 1 };
        let (bound, amount) = rest.split_at(bound_length);
        self.set_unless_blank(Flag::Metric, metric);
        self.set_unless_blank(Flag::GoalBound, bound);
        self.set_unless_blank(Flag::Goal, amount);
    }

    fn joined_goal(&self) -> Option<String> {
        let amount = self.args.get(Flag::Goal);
        let metric = self.args.get(Flag::Metric).unwrap_or_default();
        let bound = self.args.get(Flag::GoalBound).unwrap_or(">=");
        if metric.is_empty() && bound == ">=" {
            return amount.map(String::from);
        }
        Some(format!("{metric}{bound}{}", amount.unwrap_or_default()))
    }

    /// Splits a reference such as `mage:3` into its action and its pool.
    fn split_reference(&mut self) {
        let reference = self.args.get(Flag::To).unwrap_or_default().to_owned();
        if let Some((action, pool)) = reference.rsplit_once(':') {
            self.set_unless_blank(Flag::To, action);
            self.set_unless_blank(Flag::ToPool, pool);
        }
    }

    fn set_unless_blank(&mut self, flag: Flag, text: &str) {
        self.args.remove(flag);
        if !text.trim().is_empty() {
            self.args.push(flag, text.trim());
        }
    }
}
