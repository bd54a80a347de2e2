//! The keys of the dice, and of whatever adjusts a roll.

use indexmap::IndexMap;

use super::spec::KeyShape::{ByFace, Flag, Table, Whole, WholeOrNever, Word};
use super::spec::{KeyDefault, KeySpec, SentenceParts, plain_key, rule_key};
use crate::dice::{AboveMax, BelowOneDie, BotchRule, RerollRule, RollTwice, WillpowerRule};
use crate::mechanic::retry::RetryAfter;
use crate::mechanic::unweave::UnweaveBotch;
use crate::text::keyword_enum::{Word as _, words};
use crate::text::phrase::{format_count, format_dice, format_list, format_successes};

const WHILE_ONES_STAND: &str = "while a 1 can stand: see `reroll`";

/// The sentence for `worth`, in which faces of the same worth are listed together.
fn describe_worth(key: &SentenceParts) -> String {
    let mut faces_by_worth = IndexMap::<i32, Vec<String>>::new();
    for (face, worth) in key.get::<Vec<(Vec<u16>, i32)>>() {
        let faces = faces_by_worth.entry(worth).or_default();
        faces.push(face[0].to_string());
    }
    if faces_by_worth.is_empty() {
        return "a hit below 10 is worth 1 success".into();
    }
    let mut clauses = Vec::new();
    for (worth, faces) in faces_by_worth {
        let faces = format_list(faces, "or");
        let successes = format_successes(worth.unsigned_abs() as u16);
        if worth > 0 {
            clauses.push(format!("a hit showing {faces} is worth {successes}"));
        } else {
            clauses.push(format!(
                "each {faces} is no hit, counts as a 1 and cancels {successes}"
            ));
        }
    }
    format_list(clauses, "and")
}

/// The dice keys that a specialty may change too.
const FACES: &[KeySpec] = &[
    rule_key(
        "one-cancels",
        Whole(0, 3),
        "the number of successes that a 1 cancels",
        |key| match key.number() {
            0 => "a 1 cancels nothing".into(),
            1 => "each 1 cancels a success".into(),
            count => format!("each 1 cancels {count} successes"),
        },
    )
    .usual()
    .found_by("ones subtract, remove or eat successes")
    .matters_when(WHILE_ONES_STAND),
    rule_key(
        "ten-counts",
        Whole(1, 3),
        "the number of successes that a 10 is worth",
        |key| format!("a 10 is worth {}", format_successes(key.number())),
    )
    .usual()
    .found_by("double 10s count twice, criticals"),
    rule_key(
        "again",
        WholeOrNever(8, 10),
        "the lowest face that adds a die",
        |key| match key.get::<Option<u8>>() {
            None => "no face adds a die".into(),
            Some(10) => "each 10 adds a die (10-again)".into(),
            Some(face) => format!("each hit of {face} or more adds a die ({face}-again)"),
        },
    )
    .usual()
    .found_by("exploding 10s explode, 10-again, 9-again, 8-again, open-ended"),
    rule_key(
        "rerolled-ones-cancel",
        Flag,
        "whether 1s on added dice cancel",
        |key| {
            format!(
                "1s on added dice cancel {}",
                if key.get() { "too" } else { "nothing" }
            )
        },
    )
    .matters_when("with `again`, and with `one-cancels` above 0 or a `worth` below 0"),
    rule_key("botch", Word(BotchRule::words), "what a botch is", |key| {
        match key.get() {
            BotchRule::NoHits => "a 1 with no hit is a botch",
            BotchRule::NetNegative => "a roll botches if its 1s cancel more than it scores",
            BotchRule::Never => "no ordinary roll botches",
        }
        .into()
    })
    .usual()
    .found_by("fumble, critical or dramatic failure")
    .matters_when(WHILE_ONES_STAND),
    rule_key(
        "min-difficulty",
        Whole(2, 10),
        "the lowest difficulty",
        |key| format!("difficulty goes no lower than {}", key.number()),
    )
    .found_by("minimum floor"),
    rule_key(
        "max-difficulty",
        Whole(2, 10),
        "the highest difficulty",
        |key| format!("difficulty goes no higher than {}", key.number()),
    )
    .found_by("maximum cap"),
    rule_key(
        "above-max",
        Word(AboveMax::words),
        "a difficulty above the highest",
        |key| {
            match key.get() {
                AboveMax::Clamp => "a difficulty above the maximum is rolled at the maximum",
                AboveMax::Threshold => {
                    "each point of difficulty above the maximum takes off a success"
                }
            }
            .into()
        },
    ),
    rule_key(
        "willpower",
        Word(WillpowerRule::words),
        "what a Willpower point buys",
        |key| {
            let gain = match key.get() {
                WillpowerRule::Reroll => {
                    return "a Willpower point rerolls up to 3 failures, lowest first".into();
                }
                WillpowerRule::Success => "one success that nothing cancels",
                WillpowerRule::Cancellable => "one success that can be cancelled",
                WillpowerRule::ThreeDice => "three dice",
            };
            format!("a Willpower point adds {gain}, and rules out a botch")
        },
    )
    .usual()
    .found_by("WP"),
    rule_key(
        "worth",
        ByFace,
        "what other faces are worth",
        describe_worth,
    )
    .found_by("double 9s, 8s or 7s")
    .optional(),
    rule_key(
        "pair-of-tens",
        Whole(0, 3),
        "the number of successes that a pair of 10s adds",
        |key| match key.number() {
            0 => "a pair of 10s adds nothing".into(),
            more => format!(
                "each pair of 10s adds {}",
                format_count(more, "further success", "further successes")
            ),
        },
    )
    .found_by("criticals, messy")
    .with_default(KeyDefault::Whole(0)),
    rule_key("tens-cancel-ones", Flag, "whether 10s take out 1s", |key| {
        if key.get() {
            "each 10 also takes a 1 out of the roll"
        } else {
            "10s leave the 1s as they are"
        }
        .into()
    })
    .with_default(KeyDefault::Flag(false))
    .matters_when("where 1s cancel: see `one-cancels` and `reroll`"),
    rule_key(
        "reroll",
        Word(RerollRule::words),
        "which dice are thrown again",
        |key| {
            match key.get() {
                RerollRule::Never => "no die is rerolled",
                RerollRule::Failures => "dice that fail are rerolled once",
                RerollRule::Ones => "1s are rerolled once",
                RerollRule::OnesUntilGone => "1s are rerolled until they are gone",
            }
            .into()
        },
    )
    .usual()
    .found_by("rote action or quality, reroll failures, failed dice or 1s")
    .with_default(KeyDefault::Word("never")),
    rule_key(
        "reroll-limit",
        Whole(1, 100),
        "the most dice that are rerolled",
        |key| match key.get::<Option<u16>>() {
            Some(max) => format!("a reroll takes at most {}, lowest first", format_dice(max)),
            None => "a reroll takes any number of dice".into(),
        },
    )
    .optional()
    .matters_when("with `reroll`"),
    rule_key(
        "roll-twice",
        Word(RollTwice::words),
        "whether the roll is made twice",
        |key| {
            match key.get() {
                RollTwice::Never => "each roll is made once",
                RollTwice::Best => "the whole roll is made twice, and the better one is kept",
                RollTwice::Worst => "the whole roll is made twice, and the worse one is kept",
            }
            .into()
        },
    )
    .found_by("advantage, disadvantage, blessed, blighted, lucky, cursed, best of two")
    .with_default(KeyDefault::Word("never")),
    rule_key(
        "max-change",
        Whole(0, 10),
        "the most that a difficulty can change",
        |key| match key.get::<Option<u16>>() {
            Some(0) => "nothing changes a difficulty from its base".into(),
            Some(max) => format!("all changes together move a difficulty by at most {max}"),
            None => "changes to a difficulty have no limit of their own".into(),
        },
    )
    .found_by("cap on modifiers")
    .optional(),
    rule_key(
        "below-one-die",
        Word(BelowOneDie::words),
        "a pool of no dice",
        |key| {
            match key.get() {
                BelowOneDie::OneDie => "a pool is never cut below one die",
                BelowOneDie::ChanceDie => {
                    "a pool under 1 rolls a chance die, on which only a 10 succeeds and a 1 botches"
                }
            }
            .into()
        },
    )
    .found_by("chance die, zero dice")
    .with_default(KeyDefault::Word("one-die")),
];

/// What a modifier, a specialty or an action's override of a modifier adds to a roll.
pub const ADJUSTMENT: &[KeySpec] = &[
    rule_key(
        "difficulty-change",
        Whole(-20, 20),
        "the change in difficulty",
        |key| match key.get::<i32>() {
            0 => format!(
                "{} has no change in difficulty for {}",
                key.subject, key.topic
            ),
            change => format!(
                "{} has {change:+} difficulty for {}",
                key.subject, key.topic
            ),
        },
    )
    .usual()
    .found_by("bonus, penalty, easier, harder")
    .with_default(KeyDefault::Whole(0)),
    rule_key(
        "extra-dice",
        Whole(-20, 20),
        "the change in dice",
        |key| match key.get::<i32>() {
            0 => format!("{} has no more dice for {}", key.subject, key.topic),
            more @ 1.. => format!(
                "{} gains {} for {}",
                key.subject,
                format_dice(more.unsigned_abs()),
                key.topic
            ),
            fewer => format!(
                "{} loses {} for {}",
                key.subject,
                format_dice(fewer.unsigned_abs()),
                key.topic
            ),
        },
    )
    .usual()
    .found_by("bonus dice, penalty")
    .with_default(KeyDefault::Whole(0)),
];

/// The dice keys that a specialty may not change.
const BASE: &[KeySpec] = &[
    rule_key("difficulty", Whole(2, 15), "the base difficulty", |key| {
        format!("the base difficulty is {}", key.number())
    })
    .usual()
    .found_by("target number, TN, DC"),
    rule_key(
        "extra-successes-cancel",
        Flag,
        "whether 1s cancel added successes",
        |key| {
            format!(
                "added successes {} be cancelled",
                if key.get() { "can" } else { "cannot" }
            )
        },
    )
    .matters_when("with `spend.adds-successes`, or a modifier that has `extra-successes`"),
];

words! {
    /// What a game's players mean by "difficulty".
    pub enum DifficultyMeans { TargetNumber = "target-number", Successes = "successes" }
}

const DIFFICULTY_MEANS: KeySpec = rule_key(
    "difficulty-means",
    Word(DifficultyMeans::words),
    "what a difficulty is",
    |key| {
        match key.get() {
            DifficultyMeans::TargetNumber => "a difficulty is the number that a die must reach",
            DifficultyMeans::Successes => "a difficulty is the number of successes needed",
        }
        .into()
    },
)
.with_default(KeyDefault::Word("target-number"));

const SPECIALTY: KeySpec = plain_key(
    "specialty",
    Table(&[FACES, ADJUSTMENT]),
    "what a specialty changes",
)
.found_by("speciality");

/// The keys of `[dice]`.
pub const DICE: &[&[KeySpec]] = &[BASE, FACES, &[DIFFICULTY_MEANS, SPECIALTY]];

/// The `dice` table of an action or a modifier.
pub const DICE_OVERRIDE: KeySpec =
    plain_key("dice", Table(&[BASE, FACES]), "what it changes of the dice");

words! {
    /// Whether points are spent before the dice are rolled, or once they have been seen.
    pub enum SpendTiming { Before = "before", After = "after" }
}

/// The keys of `[spend]`.
pub const SPEND: &[KeySpec] = &[
    rule_key(
        "max",
        Whole(0, 100),
        "the most points on a roll",
        |key| match key.number() {
            0 => "nothing can be spent on a roll's difficulty".into(),
            max => format!(
                "at most {} can be spent on a roll",
                format_count(max, "point", "points")
            ),
        },
    )
    .usual()
    .found_by("limit or cap on mana, vitae or blood"),
    rule_key(
        "lowers-by",
        Whole(0, 10),
        "what each point takes off the difficulty",
        |key| match key.number() {
            0 => "points spent leave the difficulty as it is".into(),
            step => format!("each point spent lowers the difficulty by {step}"),
        },
    )
    .usual()
    .matters_when(WITH_SPEND),
    rule_key(
        "adds-dice",
        Whole(0, 3),
        "the number of dice that each point adds",
        |key| match key.number() {
            0 => "points spent add no dice".into(),
            more => format!("each point spent adds {}", format_dice(more)),
        },
    )
    .usual()
    .found_by("buy dice")
    .with_default(KeyDefault::Whole(0))
    .matters_when(WITH_SPEND),
    rule_key(
        "adds-successes",
        Whole(0, 3),
        "the number of successes that each point adds",
        |key| match key.number() {
            0 => "points spent add no successes".into(),
            more => format!(
                "each point spent adds {}{}",
                format_successes(more),
                key.topic
            ),
        },
    )
    .usual()
    .found_by("buy automatic successes")
    .with_default(KeyDefault::Whole(0))
    .matters_when(WITH_SPEND),
    rule_key(
        "when",
        Word(SpendTiming::words),
        "when points are spent",
        |key| {
            match key.get() {
                SpendTiming::Before => "points are spent before the roll",
                SpendTiming::After => {
                    "points are spent after a roll that didn't botch, and only if they stop the \
                     spell or reach the total"
                }
            }
            .into()
        },
    )
    .usual()
    .found_by("after the roll, buy successes, top up")
    .with_default(KeyDefault::Word("before"))
    .matters_when(WITH_SPEND),
];

const WITH_SPEND: &str = "where something can be spent: see `spend.max`";

/// The keys of `[retry]`.
pub const RETRY: &[KeySpec] = &[
    rule_key(
        "difficulty-change",
        Whole(0, 3),
        "what each retry adds to the difficulty",
        |key| match key.number() {
            0 => "a retry is no harder than the first roll".into(),
            step => format!("each retry within an attempt adds {step} to the difficulty"),
        },
    )
    .with_default(KeyDefault::Whole(0)),
    rule_key(
        "after",
        Word(RetryAfter::words),
        "what makes the next roll a retry",
        |key| {
            match key.get() {
                RetryAfter::Failure => {
                    "only a roll that scores nothing makes the later ones harder"
                }
                RetryAfter::Roll => "every roll makes the later ones harder",
            }
            .into()
        },
    )
    .with_default(KeyDefault::Word("failure"))
    .matters_when("with `retry.difficulty-change` above 0"),
];

/// The keys of `[extended]`.
pub const EXTENDED: &[KeySpec] = &[rule_key(
    "on-botch",
    Word(UnweaveBotch::words),
    "what a botch does to an extended roll",
    |key| {
        match key.get() {
            UnweaveBotch::End => "a botch ends an extended roll",
            UnweaveBotch::Reset => "a botch loses an extended roll's progress, and the rolls go on",
            UnweaveBotch::Ignore => "a botch in an extended roll is only a failed roll",
        }
        .into()
    },
)
.matters_when("where a roll can botch: see `dice.botch`")];
