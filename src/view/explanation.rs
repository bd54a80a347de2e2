//! The wording of each line of `--explain`, which shows how a roll was put together.

use super::phrases::{describe_late_spend, describe_roll, describe_turn_rate};
use crate::mechanic::counter::OpposingSpell;
use crate::mechanic::paying::PaidRoll;
use crate::mechanic::retry::RetryAfter;
use crate::mechanic::{
    Cancelling, Cost, CounterRule, PreliminaryRoll, Resource, successes_to_stop,
};
use crate::rulebook::keys::describe_sharing;
use crate::rulebook::{ChangeCause, CheckPurpose, ResolvedRoll, WorkingStep};
use crate::text::phrase::{format_count, format_dice, format_list, format_successes};

/// Puts one step of the working on a line.
pub fn describe_step(step: &WorkingStep) -> String {
    match step {
        WorkingStep::Pool {
            given,
            changes,
            rolled,
        } => describe_pool(*given, changes, *rolled),
        WorkingStep::Difficulty {
            base,
            level,
            changes,
            rolled,
        } => describe_difficulty_sum(*base, *level, changes, rolled),
        WorkingStep::Cost {
            compulsory,
            has_willpower: has_point,
            spend,
            spend_resource: spends,
            total,
        } => describe_cost(*compulsory, *has_point, *spend, *spends, *total),
        WorkingStep::Generation {
            generation,
            points,
            limit,
            resource,
        } => {
            format!("Generation {generation}: {points} of {limit} {resource} a turn")
        }
        WorkingStep::Duration { rate, seconds } => {
            let rate = describe_turn_rate(*rate);
            format!("Duration: {rate}, rounded up; a turn is {seconds} seconds")
        }
        WorkingStep::ToStrip {
            effect,
            strength,
            wears_down,
        } => {
            let successes = format_successes(*strength);
            let casts = if *wears_down {
                "over all casts"
            } else {
                "on one cast"
            };
            format!("Needed for {}: {successes} {casts}", effect.qualifier())
        }
        WorkingStep::Check(purpose, check) => describe_check(*purpose, check),
        WorkingStep::ToCounter(spell, rule) => {
            describe_needed_to_counter(spell, rule.cancelling) + &describe_consequences(*rule)
        }
        WorkingStep::Sharing(sharing) => format!("Each cast {}", describe_sharing(*sharing)),
        WorkingStep::LateSpend(late_spend) => format!(
            "After the roll: {}, at {} a point, only if that finishes the job",
            describe_late_spend(*late_spend),
            format_successes(late_spend.successes_per_point)
        ),
        WorkingStep::Retried(added) => format!("The rolls already made add {added} to that"),
        WorkingStep::Rival(rolled) => format!("Rival: {}", describe_roll(*rolled)),
        WorkingStep::Retries(change, after) => {
            let mut line = format!("Retries: {change:+} difficulty for each earlier roll");
            if *after == RetryAfter::Failure {
                line += " that scored nothing";
            }
            line
        }
        WorkingStep::Hindrance { steps, cost, from } => format!(
            "Each success, up to {steps}, costs {cost} and adds 1 to the caster's difficulty \
             of {from}"
        ),
        WorkingStep::ToUnweave {
            spell_successes: own,
            level,
            unrolled,
            needed,
        } => describe_needed_to_unweave(*own, *level, *unrolled, *needed),
        WorkingStep::CasterSetsStrength(roll) => format!(
            "Strength: what the caster scores with {} at difficulty {}, given that it is at least 1",
            format_dice(roll.pool),
            roll.difficulty()
        ),
        WorkingStep::Rolls {
            max: most,
            each: (count, unit),
        } => {
            let duration = unit.format_duration(*count);
            format!("Rolls: at most {most}, taking {duration} each")
        }
        WorkingStep::AddedSuccesses(successes, can_be_cancelled) => {
            let successes = format_successes(*successes);
            let order = if *can_be_cancelled { "before" } else { "after" };
            format!("Added: {successes}, {order} any 1s cancel")
        }
        WorkingStep::CharacterAndAction(who, action) => {
            format!("This is the advised roll: {who}, with {action}")
        }
        WorkingStep::Helper(action_label, rolled) if action_label.is_empty() => {
            format!("Helper: {}", describe_roll(*rolled))
        }
        WorkingStep::Helper(action_label, rolled) => {
            format!("Helper, as {action_label}: {}", describe_roll(*rolled))
        }
        WorkingStep::UnderWay { done, needed } => {
            let remaining = needed - done;
            format!("Still to get: {needed} less the {done} so far: {remaining}")
        }
        WorkingStep::Sacrifice(cost) => format!("Sacrifice: {cost}, on success"),
        WorkingStep::PaidFor(rolls) => describe_paid_rolls(rolls),
    }
}

/// Names the trait that is rolled before a counter can be tried.
pub fn check_name(purpose: CheckPurpose) -> &'static str {
    match purpose {
        CheckPurpose::Awareness => "Awareness",
        CheckPurpose::Wits => "Wits",
    }
}

/// Gives, for example, ", +1 for wounds, -2 for mana".
fn describe_changes(changes: &[(i32, ChangeCause)]) -> String {
    let mut text = String::new();
    for (change, cause) in changes {
        text += &format!(", {change:+} for {}", describe_cause(cause));
    }
    text
}

fn describe_cause(cause: &ChangeCause) -> String {
    match cause {
        ChangeCause::Named(label) => label.clone(),
        ChangeCause::Specialty => "a specialty".into(),
        ChangeCause::WillpowerPoint => "a Willpower point".into(),
        ChangeCause::Wounds => "wounds".into(),
        ChangeCause::Helpers => "helpers".into(),
        ChangeCause::TooLittle(resource) => format!("too little {resource}"),
        ChangeCause::WillpowerCap => "the cap at Willpower".into(),
        ChangeCause::Spend(Some(resource)) => resource.to_string(),
        ChangeCause::Spend(None) => "the spend".into(),
    }
}

fn describe_pool(given: u16, changes: &[(i32, ChangeCause)], dice_rolled: u16) -> String {
    let dice = if dice_rolled == 0 {
        "a chance die".into()
    } else {
        format_dice(dice_rolled)
    };
    format!("Pool: {given}{}: {dice}", describe_changes(changes))
}

/// Goes from the base difficulty, through each change and bound, to the one that is rolled.
fn describe_difficulty_sum(
    base: u16,
    level: Option<u16>,
    changes: &[(i32, ChangeCause)],
    rolled: &ResolvedRoll,
) -> String {
    let name = if rolled.is_fixed_target {
        "A die hits on"
    } else {
        "Difficulty"
    };
    let mut line = format!("{name}: {base} base");
    if let Some(level) = level {
        line += &format!(" (level {level} + {})", base - level);
    }

    let unbounded = rolled.unbounded_difficulty;
    if !changes.is_empty() {
        line += &describe_changes(changes);
        if rolled.excess_change != 0 {
            line += &format!(", held to {:+} in all", unbounded - i32::from(base));
        }
        line += &format!(": {unbounded}");
    }

    let difficulty = rolled.roll.difficulty();
    if rolled.successes_lost > 0 {
        let lost = format_successes(rolled.successes_lost);
        line += &format!(", rolled at {difficulty} with {lost} taken off");
    } else if i32::from(difficulty) != unbounded {
        line += &format!(", which is out of bounds, so {difficulty}");
    }
    line
}

/// Adds up what one roll costs. A spend that is of no resource is not in the total.
fn describe_cost(
    compulsory: Cost,
    has_willpower_point: bool,
    spend: u16,
    spent_resource: Option<Resource>,
    total: Cost,
) -> String {
    let mut parts = Vec::new();
    if compulsory.total() > 0 {
        parts.push(format!("{compulsory} compulsory"));
    }
    if has_willpower_point {
        parts.push("1 willpower for the Willpower point".into());
    }
    if spend > 0 && spent_resource.is_some() {
        parts.push(format!("{spend} spent"));
    }

    let mut line = String::from("Cost of a roll: ");
    if parts.len() > 1 {
        line += &format!("{}: ", parts.join(", "));
    }
    line += &total.to_string();
    if spend > 0 && spent_resource.is_none() {
        line += &format!(", and {} spent", format_count(spend, "point", "points"));
    }
    line
}

fn describe_check(purpose: CheckPurpose, check: &PreliminaryRoll) -> String {
    let name = check_name(purpose);
    let dice = format_dice(check.roll.pool);
    let difficulty = check.roll.difficulty();
    let successes = format_successes(check.needs);
    format!("{name}, rolled first: {dice} at difficulty {difficulty}, needing {successes}")
}

fn describe_needed_to_counter(spell: &OpposingSpell, cancelling: Cancelling) -> String {
    let must_exceed = cancelling == Cancelling::MustExceed;
    match *spell {
        OpposingSpell::Known(strength) => {
            let more_than = if must_exceed { "more than " } else { "" };
            format!(
                "Needed: {more_than}the spell's {}",
                format_successes(strength)
            )
        }
        OpposingSpell::Rolled(caster_roll) => {
            let amount = if must_exceed {
                "more successes than"
            } else {
                "as many successes as"
            };
            let dice = format_dice(caster_roll.pool);
            let difficulty = caster_roll.difficulty();
            format!("Needed: {amount} the caster scores with {dice} at difficulty {difficulty}")
        }
        OpposingSpell::Unrolled { level, rating } => {
            let successes = format_successes(successes_to_stop(level, rating));
            format!("Needed: {successes}, to bring rating {rating} below {level}")
        }
    }
}

/// Says what else a counter can do to the spell, in clauses that follow what it needs.
fn describe_consequences(rule: CounterRule) -> String {
    let mut text = String::new();
    if let Some(margin) = rule.reflect_margin {
        text += &format!("; {margin} more to reflect it");
    }
    if rule.gain_from_botch() > 0 {
        text += "; a botch adds a success to it";
    }
    text
}

/// For a power that is not rolled, `unrolled` holds the lowest rating at which it works, and the
/// caster's rating.
fn describe_needed_to_unweave(
    for_spell: u16,
    level: u16,
    unrolled: Option<[u16; 2]>,
    needed: u16,
) -> String {
    let purpose = match unrolled {
        Some([min_rating, rating]) => format!("to bring rating {rating} below {min_rating}"),
        None => "for the spell".into(),
    };
    let for_level = needed - for_spell;
    format!("Needed: {for_spell} {purpose}, +{for_level} for level {level}: {needed}")
}

/// Lists the rolls that the points in hand pay for, with one phrase for each run of like rolls.
fn describe_paid_rolls(rolls: &[PaidRoll]) -> String {
    if rolls.is_empty() {
        return "Paying: there is too little for even one roll".into();
    }
    let mut phrases = Vec::new();
    for run in rolls.chunk_by(|a, b| a.roll == b.roll && a.cost == b.cost) {
        let count = format_count(run.len() as u64, "roll", "rolls");
        let difficulty = run[0].roll.difficulty();
        let cost = run[0].cost;
        let each = if run.len() > 1 && cost.total() > 0 {
            " each"
        } else {
            ""
        };
        phrases.push(format!(
            "{count} at difficulty {difficulty} for {cost}{each}"
        ));
    }
    format!("Paying: at most {}", format_list(phrases, "and then"))
}
