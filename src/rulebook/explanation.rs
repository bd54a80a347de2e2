//! The notes and the working that explain an answer, as types. The views put them into words.

use crate::dice::Roll;
use crate::mechanic::counter::OpposingSpell;
use crate::mechanic::paying::PaidRoll;
use crate::mechanic::retry::RetryAfter;
use crate::mechanic::strip::Removes;
use crate::mechanic::{
    Cost, CounterRule, LateSpend, Metric, PreliminaryRoll, Resource, SuccessSharing, TimeUnit,
    TurnRate,
};
use crate::question::{Flag, Input};

/// Something that a reader should know in order to understand an answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Note {
    /// Generation would limit the spending of this resource, and none was given.
    NoGeneration(Resource),
    /// The pool of this action would be capped by a Willpower that was not given.
    Uncapped(String),
    /// These effects stay, because the action removes only some sorts of effect.
    EffectsStay {
        effects: Vec<String>,
        removes: Removes,
    },
    /// These effects on an ally were not marked as harmful, and so count as helpful.
    TakenAsHelpful(Vec<String>),
    /// Every effect is harmful, and its bearer is an enemy.
    OnlyHarmsAnEnemy,
    /// The Willpower points in hand don't last for every roll.
    WillpowerRunsOut,
    /// The flag was given, and changes nothing.
    Unused(Flag),
    /// The spend makes no difference to the roll.
    SpendBuysNothing,
    /// Points are spent after the roll, and there is no known spell whose strength they could meet.
    LateSpendLeftOut,
    /// The roll has too many dice for its botches to be listed by their 1s.
    OnesUncounted,
    /// Retries are taken to be harder only for the lead.
    RetriesOnlyForLead,
    /// Each helper is one extra die, whatever their own pool or spend.
    HelperIsOneDie,
    /// An action is cast with too little of a resource, at this change in difficulty.
    CastShort {
        action: String,
        resource: Resource,
        change: i32,
    },
    /// This action may spend, and has no resource to pay with.
    SpendIsFree(String),
    /// This modifier changes no roll and no cost.
    UnusedModifier(String),
    /// A key of `--set` or `--vary` that the answer doesn't rest on.
    UnusedOverride(Flag, String),
    /// One value of a varied key, and the rule that it makes.
    Varied(String, String),
    /// A note that is already in words, such as what was guessed about a roster.
    Text(String),
    /// Only some of the actions can take this modifier, and the rest go without.
    ModifierLeftOut(String),
    /// A character's points pay for only so many casts of an action.
    CanPayFor {
        who: String,
        casts: u16,
        action: String,
    },
    /// A key of a fight's spell or combatant that nothing in the fight uses.
    UnusedInFight { owner: String, key: &'static str },
    /// This combatant has no Wits, and so cannot turn a held action to anything else.
    NoWits(String),
    /// A combatant has a spell that costs a resource which the fight's file doesn't give them.
    NoPoints(String, Resource),
    /// As `NoPoints`, for a counter or a dispel. It pays what it must, and nothing optional.
    UnknownPoints(String, Resource),
    /// A search tried only the values of this input that were given.
    Narrowed(Input),
    /// This modifier was named more often than the most times that it counts, which follows.
    NamedTooOften(String, u16),
    /// This power was named with no level.
    NoLevel(String),
    /// This action wears effects down, and was given several.
    OneKindOfMagic(String),
    /// The points in hand pay for only so many casts, which is fewer than were asked for.
    CastsPaidFor(u16),
    /// A spend that is paid once was paid with a roll already made.
    SpendAlreadyPaid,
    /// The question named no game, and this other one could have answered it.
    OtherGame(String),
    /// The tables show only some of the metrics.
    OtherMetrics,
}

/// What changed a difficulty or a pool.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ChangeCause {
    /// An action or a modifier, by its label.
    Named(String),
    Specialty,
    WillpowerPoint,
    /// The action rolls no more dice than the character's Willpower.
    WillpowerCap,
    Wounds,
    Helpers,
    /// The action is cast with too little of this resource.
    TooLittle(Resource),
    /// Points were spent, of this resource if the action has one.
    Spend(Option<Resource>),
}

/// What a roll that comes before the action's own is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CheckPurpose {
    /// It notices the spell.
    Awareness,
    /// It frees a held action.
    Wits,
}

/// One line of `--explain`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WorkingStep {
    /// How the pool that was given becomes the dice that are rolled. That is 0 for a chance die.
    Pool {
        given: u16,
        changes: Vec<(i32, ChangeCause)>,
        rolled: u16,
    },
    /// How the difficulty comes about. `level` is the part of the base that is the power's level.
    Difficulty {
        base: u16,
        level: Option<u16>,
        changes: Vec<(i32, ChangeCause)>,
        rolled: ResolvedRoll,
    },
    /// How the cost of one roll comes about.
    Cost {
        compulsory: Cost,
        has_willpower: bool,
        spend: u16,
        spend_resource: Option<Resource>,
        total: Cost,
    },
    /// The points that a roll takes, beside the generation's limit for a turn.
    Generation {
        generation: u16,
        points: u32,
        limit: u32,
        resource: Resource,
    },
    /// How successes become turns of suppression, and the seconds in a turn.
    Duration { rate: TurnRate, seconds: u16 },
    /// The successes that strip one effect.
    ToStrip {
        effect: Metric,
        strength: u16,
        wears_down: bool,
    },
    /// A roll that must succeed before the action's own is made.
    Check(CheckPurpose, PreliminaryRoll),
    /// The spell that is countered, and how successes are set against it.
    ToCounter(OpposingSpell, CounterRule),
    /// How several effects share a dispel's successes.
    Sharing(SuccessSharing),
    /// What may be bought once the roll has been seen.
    LateSpend(LateSpend),
    /// How many steps the caster's difficulty can be raised by, at what cost each, and from what.
    Hindrance { steps: usize, cost: Cost, from: u8 },
    /// The successes needed to unweave: those of the spell itself, and more for its level. An
    /// unrolled power has the lowest rating at which it works, and its user's.
    ToUnweave {
        spell_successes: u16,
        level: u16,
        unrolled: Option<[u16; 2]>,
        needed: u16,
    },
    /// The roll of the caster whose successes are a standing effect's strength.
    CasterSetsStrength(Roll),
    /// The most rolls that an unweaving can make, and how long each takes.
    Rolls { max: u16, each: (u16, TimeUnit) },
    /// What an unweaving pays on success.
    Sacrifice(Cost),
    /// Successes that modifiers add, and whether 1s can cancel them.
    AddedSuccesses(u16, bool),
    /// A helper's roll, with the label of their action.
    Helper(String, ResolvedRoll),
    /// The rival's roll in a contest.
    Rival(ResolvedRoll),
    /// What the rolls already made add to the difficulty.
    Retried(i32),
    /// What each retry adds to the difficulty, and which rolls cause one.
    Retries(i32, RetryAfter),
    /// The character and the action that the next steps are about.
    CharacterAndAction(String, String),
    /// The successes that an attempt already has, and those that it needs in all.
    UnderWay { done: u16, needed: u16 },
    /// The rolls that the points in hand pay for.
    PaidFor(Vec<PaidRoll>),
}

/// A roll as it is made at the table, with what the rules' bounds did to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ResolvedRoll {
    pub roll: Roll,
    /// The sum of base, modifiers and spend, before it is bounded.
    pub unbounded_difficulty: i32,
    /// The part of the change that was left out of that sum, as more than a difficulty may change.
    pub excess_change: i32,
    /// The successes taken off for a difficulty above the maximum.
    pub successes_lost: u16,
    pub is_chance_die: bool,
    /// Whether the game keeps the word "difficulty" for the successes needed.
    pub is_fixed_target: bool,
}
