//! Turning each character's best roll against a threat into a question of its own.

use super::line::CommandLine;
use super::name::CommandName;
use super::output::Suggestion;
use super::raw_args::RawArgs;
use crate::question::{Flag, Input};
use crate::rulebook::Rulebook;
use crate::study::Cell;
use crate::study::options::{PartyOptions, ResolvedThreat};
use crate::view::options::threat_name;

const MAX_CHARACTERS: usize = 12;

/// Gives a line for each character's best way to meet the first threat. `args` are the flags of
/// the `options` line.
pub fn character_rolls(options: &PartyOptions, args: &RawArgs) -> Vec<Suggestion> {
    let Some((threat, characters)) = options.threats.first() else {
        return Vec::new();
    };
    // A question has no sheets, so it could not stand for a team.
    let characters = &characters[usize::from(threat.is_together)..];
    let characters = &characters[..characters.len().min(MAX_CHARACTERS)];
    let mut choices = options.best_choices(threat, characters, 0);
    choices.dedup_by_key(|choice| std::ptr::from_ref(choice.character));

    let mut suggestions = Vec::new();
    for choice in choices {
        if let Some((_, cell)) = choice.best {
            suggestions.push(Suggestion::CharacterRoll {
                character: choice.character.name.clone(),
                line: line_for(cell, threat, options.rulebook, args),
            });
        }
    }
    suggestions
}

fn line_for(
    cell: &Cell,
    threat: &ResolvedThreat,
    rulebook: &Rulebook,
    args: &RawArgs,
) -> CommandLine {
    let situation = &cell.context.situation;
    let question_flags = situation.kind.flags();
    let mut args = args.clone();
    args.retain(|flag| question_flags.contains(&flag) || [Flag::Rules, Flag::Set].contains(&flag));
    for flag in [Flag::With, Flag::Against, Flag::Action] {
        args.remove(flag);
    }

    if let Some(action) = &situation.action {
        args.push(Flag::Action, action);
    }
    if threat.magic.is_some() && question_flags.contains(&Flag::Against) {
        args.push(Flag::Against, threat_name(threat));
    }
    for modifier in &situation.modifiers {
        args.push(Flag::With, modifier.to_string());
    }

    let mut inputs = cell.inputs;
    inputs[Input::Pool] =
        inputs[Input::Pool].map(|pool| pool.saturating_sub(situation.wounds).max(1));
    inputs[Input::Difficulty] = difficulty_when_short(cell, rulebook);
    for input in situation.kind.inputs() {
        if let Some(value @ 1..) = inputs[input] {
            args.set(input.into(), value.to_string());
        }
    }
    CommandLine {
        args,
        ..CommandLine::new(CommandName::Question(situation.kind))
    }
}

/// Gives the raised difficulty of a character who is short of points. A question has no sheet to
/// be short on, so its difficulty must stand for that.
fn difficulty_when_short(cell: &Cell, rulebook: &Rulebook) -> Option<u16> {
    cell.terms?.short_of?;
    let action = cell
        .context
        .situation
        .action
        .as_ref()
        .and_then(|id| rulebook.action(id));
    let change = action
        .and_then(|action| *action.when_short.peek())
        .unwrap_or(0);
    let base = i32::from(cell.inputs[Input::Difficulty]?);
    let range = Input::Difficulty.range();
    let raised = (base + change).clamp(i32::from(*range.start()), i32::from(*range.end()));
    Some(raised as u16)
}
