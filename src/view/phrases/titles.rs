//! Titles that say what all the cells of an answer have in common.

use indexmap::IndexSet;

use super::circumstances::{describe_circumstances, describe_effects, describe_opposition};
use crate::question::{Input, Inputs, Kind, Situation};
use crate::rulebook::ResolvedRoll;
use crate::study::Cell;
use crate::text::keyword_enum::Word;
use crate::text::phrase::{capitalised, format_dice, format_successes};

/// Does as [`describe_cells`], and names the rules, since the choice of game may have been a
/// default.
pub fn describe_cells_and_rules<'a>(cells: impl Iterator<Item = &'a Cell> + Clone) -> String {
    let Some(first) = cells.clone().next() else {
        return String::new();
    };
    let rules = &first.context.rulebook_title;
    format!("{}, under {rules}", describe_cells(cells))
}

/// Says on one line what the cells are doing, and with which dice and numbers.
pub fn describe_cells<'a>(cells: impl Iterator<Item = &'a Cell> + Clone) -> String {
    let Some(situation) = shared_situation(cells.clone()) else {
        return String::new();
    };
    let action_label = match cells.clone().next() {
        Some(first) if situation.action.is_some() => first.context.action_label.as_str(),
        _ => "",
    };
    let activity = describe_activity(&situation, action_label);
    let details = describe_shared_details(cells);
    if details.is_empty() {
        activity
    } else {
        format!("{activity}: {details}")
    }
}

/// The inputs whose part in an attempt its headline tells.
const INPUTS_IN_HEADLINE: [Input; 12] = [
    Input::Spend,
    Input::Casts,
    Input::HeldWits,
    Input::Awareness,
    Input::Hunger,
    Input::Needed,
    Input::Rolls,
    Input::Done,
    Input::Rolled,
    Input::CasterDifficulty,
    Input::RivalPool,
    Input::RivalDifficulty,
];

/// Says what a cell's headline leaves out: who acts, against what, with what help,
/// and under which rules.
pub fn describe_setting(cell: &Cell) -> String {
    let context = &cell.context;
    let situation = &context.situation;
    let mut inputs = cell.inputs.with(Input::CasterPool, None);
    for input in INPUTS_IN_HEADLINE {
        inputs[input] = None;
    }

    let mut opening = context.action_label.clone();
    let opposition = describe_opposition(situation, inputs, uses_level(std::iter::once(cell)));
    if situation.kind == Kind::Suppress {
        opening += &format!(" on a {} item", situation.item);
    } else if situation.kind == Kind::Strip && !situation.effects.is_empty() {
        let effects = describe_effects(&situation.effects);
        opening += &format!(" on an {} who has {effects}", situation.target);
    } else if !opposition.is_empty() {
        opening += &format!(" against {opposition}");
    }

    if !opening.is_empty() {
        opening.push(',');
    }
    let rules = &context.rulebook_title;
    let mut text = capitalised(format!("{opening} under {rules}.").trim_start());

    let mut phrases = Vec::from_iter(describe_pool_as_asked(cell));
    phrases.extend(describe_circumstances(situation, inputs, |id| {
        modifier_label(cell, id)
    }));
    if !phrases.is_empty() {
        text += &format!(" {}.", capitalised(&phrases.join(", ")));
    }
    if let Some(difficulty) = difficulty_before_limit(cell) {
        text += &format!(" The difficulty would be {difficulty} but for the limit.");
    }
    text
}

/// Gives the pool as it was asked, if the roll that is made has another.
fn describe_pool_as_asked(cell: &Cell) -> Option<String> {
    let rolled = cell.rolled()?;
    let pool = cell.inputs[Input::Pool]?;
    let has_changed = pool != rolled.roll.pool || rolled.is_chance_die;
    has_changed.then(|| format!("from a pool of {pool}"))
}

/// Gives the difficulty that was worked out, if the rules' limit makes the roll have another.
fn difficulty_before_limit(cell: &Cell) -> Option<i32> {
    let rolled = cell.rolled()?;
    let unbounded = rolled.unbounded_difficulty;
    let is_limited = !rolled.is_chance_die && unbounded != i32::from(rolled.roll.difficulty());
    is_limited.then_some(unbounded)
}

/// Says what is being done, as in "Mage, countering". The label may be empty.
pub fn describe_activity(situation: &Situation, action_label: &str) -> String {
    let activity = match situation.kind {
        Kind::Roll => "roll".into(),
        Kind::Contest if action_label.is_empty() => "contest".into(),
        Kind::Extended if action_label.is_empty() => "extended roll".into(),
        Kind::Strip if situation.effects.is_empty() => "removing effects".into(),
        Kind::Strip => format!("removing effects from an {}", situation.target),
        Kind::Suppress => format!("suppressing a {} item", situation.item),
        Kind::Counter | Kind::Unweave | Kind::Contest | Kind::Extended => {
            situation.kind.info().gerund.into()
        }
    };
    if action_label.is_empty() {
        capitalised(&activity)
    } else {
        format!("{action_label}, {activity}")
    }
}

/// Says what all the allowed cells share, as in "6 dice at difficulty 8, against 3 successes".
pub fn describe_shared_details<'a>(cells: impl Iterator<Item = &'a Cell> + Clone) -> String {
    let allowed = cells.filter(|cell| cell.odds.is_ok());
    let Some(situation) = shared_situation(allowed.clone()) else {
        return String::new();
    };
    let Some(rolls) = SharedRoll::of(allowed.clone().filter_map(Cell::rolled)) else {
        return String::new();
    };

    let inputs = shared_inputs_as_rolled(allowed.clone());
    let mut phrases = rolls.describe(inputs);
    let opposition = describe_opposition(&situation, inputs, uses_level(allowed.clone()));
    if !opposition.is_empty() {
        phrases.push(format!("against {opposition}"));
    }
    // Every cell has the shared modifiers, so any one knows their labels.
    if let Some(first) = allowed.clone().next() {
        phrases.extend(describe_circumstances(&situation, inputs, |id| {
            modifier_label(first, id)
        }));
    }
    phrases.join(", ")
}

fn modifier_label(cell: &Cell, id: &str) -> String {
    let mut labels = cell.context.modifier_labels.iter();
    match labels.find(|(known, _)| known == id) {
        Some((_, label)) => label.clone(),
        None => id.into(),
    }
}

/// Does as [`shared_inputs`], but gives a caster or a rival the difficulty that they really roll
/// at, after modifiers and bounds. They get none if that differs from cell to cell.
pub fn shared_inputs_as_rolled<'a>(cells: impl Iterator<Item = &'a Cell> + Clone) -> Inputs {
    let mut difficulties = IndexSet::new();
    for terms in cells.clone().filter_map(|cell| cell.terms) {
        if let Some(roll) = terms.opponent_roll
            && !terms.rolled.is_fixed_target
        {
            difficulties.insert(u16::from(roll.difficulty()));
        }
    }
    let mut shared_difficulty = None;
    if difficulties.len() == 1 {
        shared_difficulty = Some(difficulties[0]);
    }

    let mut inputs = shared_inputs(cells);
    for input in [Input::CasterDifficulty, Input::RivalDifficulty] {
        if inputs[input].is_some() {
            inputs[input] = shared_difficulty;
        }
    }
    inputs
}

/// Tells whether the power's level makes a difference to any of the cells.
fn uses_level<'a>(cells: impl Iterator<Item = &'a Cell>) -> bool {
    cells
        .filter_map(|cell| cell.terms)
        .any(|terms| terms.used_inputs.contains(Input::Level))
}

/// Gives the inputs that have the same value in every cell.
fn shared_inputs<'a>(mut cells: impl Iterator<Item = &'a Cell>) -> Inputs {
    let Some(first) = cells.next() else {
        return Inputs::default();
    };
    let mut shared = first.inputs;
    for cell in cells {
        for &input in Input::ALL {
            if shared[input] != cell.inputs[input] {
                shared = shared.with(input, None);
            }
        }
    }
    shared
}

/// Gives the first cell's situation, less the action and modifiers that any other cell lacks.
fn shared_situation<'a>(mut cells: impl Iterator<Item = &'a Cell>) -> Option<Situation> {
    let mut shared = cells.next()?.context.situation.clone();
    for cell in cells {
        let situation = &cell.context.situation;
        if shared.action != situation.action {
            shared.action = None;
        }
        shared
            .modifiers
            .retain(|modifier| situation.modifiers.contains(modifier));
        shared
            .opponent_modifiers
            .retain(|modifier| situation.opponent_modifiers.contains(modifier));
    }
    Some(shared)
}

/// The first of several rolls, and the ways in which all the others are like it.
struct SharedRoll {
    first: ResolvedRoll,
    are_all_chance_dice: bool,
    has_same_dice: bool,
    /// Whether the difficulty rolled and the successes lost are both the same.
    has_same_difficulty: bool,
    has_same_unbounded_difficulty: bool,
}

impl SharedRoll {
    /// Gives `None` if there are no rolls.
    fn of(mut rolls: impl Iterator<Item = ResolvedRoll>) -> Option<SharedRoll> {
        let first = rolls.next()?;
        let mut shared = SharedRoll {
            first,
            are_all_chance_dice: first.is_chance_die,
            has_same_dice: true,
            has_same_difficulty: true,
            has_same_unbounded_difficulty: true,
        };
        for rolled in rolls {
            shared.are_all_chance_dice &= rolled.is_chance_die;
            shared.has_same_dice &= rolled.roll.pool == first.roll.pool;
            shared.has_same_difficulty &= rolled.roll.difficulty() == first.roll.difficulty()
                && rolled.successes_lost == first.successes_lost;
            shared.has_same_unbounded_difficulty &=
                rolled.unbounded_difficulty == first.unbounded_difficulty;
        }
        Some(shared)
    }

    /// Gives up to two phrases for the dice and the difficulty. `inputs` are the shared ones.
    fn describe(&self, inputs: Inputs) -> Vec<String> {
        let dice = inputs[Input::Pool].map(|pool| self.describe_dice(pool));
        if !self.has_same_difficulty {
            let mut phrases = Vec::new();
            if let Some(dice) = dice {
                phrases.push(dice);
            }
            if let Some(base) = inputs[Input::Difficulty] {
                phrases.push(format!("base difficulty {base}"));
            }
            return phrases;
        }
        if self.first.is_fixed_target {
            let dice = dice.as_deref().unwrap_or("dice");
            let target = self.first.roll.difficulty();
            return vec![format!("{dice} hitting on {target} or more")];
        }
        let difficulty = self.describe_difficulty();
        match dice {
            Some(dice) => vec![format!("{dice} at {difficulty}")],
            None => vec![difficulty],
        }
    }

    /// `pool` is the pool that was asked about, before modifiers and caps.
    fn describe_dice(&self, pool: u16) -> String {
        let dice_rolled = self.first.roll.pool;
        if self.are_all_chance_dice {
            format!("a chance die (from a pool of {pool})")
        } else if !self.has_same_dice {
            format!("a pool of {pool}")
        } else if dice_rolled == pool {
            format_dice(pool)
        } else {
            format!("{} (from a pool of {pool})", format_dice(dice_rolled))
        }
    }

    fn describe_difficulty(&self) -> String {
        let difficulty = self.first.roll.difficulty();
        let unbounded = self.first.unbounded_difficulty;
        if self.first.successes_lost > 0 {
            let lost = format_successes(self.first.successes_lost);
            format!("difficulty {unbounded} (rolled at {difficulty}, less {lost})")
        } else if unbounded != i32::from(difficulty) && self.has_same_unbounded_difficulty {
            format!("difficulty {difficulty} ({unbounded} is out of bounds)")
        } else {
            format!("difficulty {difficulty}")
        }
    }
}
