//! The table of flags. The line parser, the command's help and the page's forms all draw on it.

use super::input::Input;
use crate::error::{Audience, Location};
use crate::text::keyword_enum::Word;
use crate::text::phrase::capitalised;

/// One thing that a command can be told: a flag or positional argument of a line, and a field of
/// a form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Flag {
    // These say what is asked.
    Action,
    With,
    CasterWith,
    RivalWith,
    Helper,
    Effect,
    Target,
    Item,
    Threshold,
    Number(Input),
    Against,
    Caster,
    Who,
    Standing,
    Victim,
    Together,
    Within,
    Roster,
    Threats,
    Xp,
    Buy,

    // These choose the rules.
    Rules,
    Set,
    Vary,
    /// The rulebook that `compare` starts from. The other one is [`Flag::Rules`].
    Base,

    // These belong to one or two commands each.
    File,
    For,
    Goal,
    To,
    Question,
    Versus,
    Log,
    BestTactics,
    Top,
    Save,
    Png,
    Full,
    PatchNote,
    Starter,

    // These set the engine.
    Throw,
    Engine,
    Trials,
    Precision,
    Seed,
    Threads,

    // These shape the output.
    Format,
    Title,
    Out,
    Chart,
    Metric,
    Only,
    Axis,
    Lines,
    Explain,

    // These are fields of a form alone, and no line has them.
    /// The menu that chooses the command.
    Study,
    /// The `>=` or `<=` of `--goal`.
    GoalBound,
    /// The pool of `--to`.
    ToPool,
}

/// How many values a flag takes, with the word that stands for a value in the help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    Nothing,
    One(&'static str),
    /// The flag may be repeated.
    Several(&'static str),

    /// One value, which is typed with no flag in front of it.
    Positional(&'static str),
}

/// A flag's row of the table.
pub struct FlagInfo {
    /// The flag without its dashes, which is also the name of its field.
    pub name: &'static str,
    pub arity: Arity,
    pub help: &'static str,
}

impl Flag {
    pub fn info(self) -> FlagInfo {
        let (name, arity, help) = match self {
            Flag::Action => (
                "action",
                Arity::One("ID"),
                "Who does it, or with which spell: one, A,B or all. `spellodds rules list` has them",
            ),
            Flag::With => (
                "with",
                Arity::Several("MODIFIER"),
                "specialty, willpower-point, for-other, wounded=2, harder=0..3, or any that `rules list` has",
            ),
            Flag::CasterWith => (
                "caster-with",
                Arity::Several("MODIFIER"),
                "As --with, for the roll of --caster-pool",
            ),
            Flag::RivalWith => (
                "rival-with",
                Arity::Several("MODIFIER"),
                "As --with, for the rival's roll",
            ),
            Flag::Helper => (
                "helper",
                Arity::Several("[ACTION:]POOL[:SPEND]"),
                "Someone who rolls too, where the rules allow it, as in mage:3",
            ),
            Flag::Effect => (
                "effect",
                Arity::Several("NAME:STRENGTH"),
                "An effect: its successes, `stored` (or potion, scroll, wand) or `area`, then :harmful or :mental if so",
            ),
            Flag::Target => (
                "target",
                Arity::One("WHO"),
                "Who the effects are on [default: enemy]",
            ),
            Flag::Item => (
                "item",
                Arity::One("KIND"),
                "permanent, charged or single-use, or what it is: sword, wand, potion [default: permanent]",
            ),
            Flag::Threshold => (
                "threshold",
                Arity::One("N"),
                "The successes, strengths or turns to show a chance for",
            ),
            Flag::Number(input) => (input.word(), Arity::One("N"), input.help()),
            Flag::Against => (
                "against",
                Arity::Several("POWER LEVEL"),
                "The power being used, as in \"Dominate 3\", Majesty or \"Forces 3, Prime 2\"",
            ),
            Flag::Caster => (
                "caster",
                Arity::One("NAME"),
                "Someone on the roster, each of whose powers the rest are to face",
            ),
            Flag::Who => (
                "who",
                Arity::Several("NAME"),
                "Ask only about this character",
            ),
            Flag::Standing => (
                "standing",
                Arity::Nothing,
                "The effect is already in place, so ask about unweaving",
            ),
            Flag::Victim => (
                "victim",
                Arity::One("NAME"),
                "Whom the spell is aimed at. Everyone else counters for another",
            ),
            Flag::Together => (
                "together",
                Arity::Nothing,
                "Everyone who may takes part: find the best lead, with the others helping",
            ),
            Flag::Within => (
                "within",
                Arity::One("TIME"),
                "The time that there is to unweave it, as in \"3 turns\" or \"30 minutes\"",
            ),
            Flag::Roster => (
                "roster",
                Arity::One("FILE"),
                "The party, as a CSV file, a workbook or a text file of stat blocks",
            ),
            Flag::Threats => (
                "threats",
                Arity::One("FILE"),
                "A weighted list of threats: a file, `foes` for their sheets, or `usual` for the rulebook's own",
            ),
            Flag::Xp => (
                "xp",
                Arity::One("N"),
                "Also find the best set of buys for this much experience, up to 100",
            ),
            Flag::Buy => (
                "buy",
                Arity::One("NAME"),
                "Ask only about this buy, as in Occult or \"Counterspell Pattern Magic\"",
            ),
            Flag::Rules => (
                "rules",
                Arity::One("NAME_OR_FILE"),
                "A built-in rulebook or a house-rules file",
            ),
            Flag::Set => (
                "set",
                Arity::Several("KEY=VALUE"),
                "Change one rulebook key for this run, as in dice.again=10",
            ),
            Flag::Vary => (
                "vary",
                Arity::Several("KEY=VALUES"),
                "Put values of a rulebook key side by side, as in dice.again=9,10,never",
            ),
            Flag::Base => (
                "base",
                Arity::Positional("BASE"),
                "The rulebook before: a name or a file",
            ),
            Flag::File => (
                "file",
                Arity::Positional("FILE"),
                "A file of claims, or a fight",
            ),
            Flag::For => (
                "for",
                Arity::One("NUMBER"),
                "The number to find. Give it a range in the question to narrow the search",
            ),
            Flag::Goal => (
                "goal",
                Arity::One("METRIC>=X"),
                "What must hold: 50% of the main figure, or in quotes \"stopped>=75%\" or \"botch<=5%\"",
            ),
            Flag::To => (
                "to",
                Arity::One("ACTION:POOL"),
                "What it should match, as in mage:3",
            ),
            Flag::Question => (
                "question",
                Arity::One("QUESTION"),
                "What to match them at [default: the first that both can do]",
            ),
            Flag::Versus => (
                "versus",
                Arity::One("FILE"),
                "Play this other fight on the same dice, and show what differs",
            ),
            Flag::Log => (
                "log",
                Arity::One("N"),
                "Tell fight number N round by round, with its dice",
            ),
            Flag::BestTactics => (
                "best-tactics",
                Arity::One("COMBATANT"),
                "Search the orders and subsets of their tactics, with each spend and least: up to \
                 20,000 candidates, and 100k --trials unless given",
            ),
            Flag::Top => (
                "top",
                Arity::One("N"),
                "How many candidates to show [default: 5]",
            ),
            Flag::Save => (
                "save",
                Arity::One("FILE"),
                "Write the winner as a house-rules file",
            ),
            Flag::Png => (
                "png",
                Arity::Nothing,
                "Also write each chart as a PNG picture",
            ),
            Flag::Full => (
                "full",
                Arity::Nothing,
                "Include every key that a built-in rulebook inherits",
            ),
            Flag::PatchNote => (
                "patch-note",
                Arity::Nothing,
                "Write a post of under 300 words: what changed, one table and one chart",
            ),
            Flag::Starter => ("starter", Arity::Positional("STARTER"), "Which file"),
            Flag::Throw => (
                "throw",
                Arity::Nothing,
                "Throw real dice once and show their faces, in place of the odds",
            ),
            Flag::Engine => (
                "engine",
                Arity::One("ENGINE"),
                "Simulate many rolls, work the odds out exactly, or do both",
            ),
            Flag::Trials => (
                "trials",
                Arity::One("N"),
                "How many rolls to simulate for each case, as in 50000, 1e7 or 10M [default: 1M]",
            ),
            Flag::Precision => (
                "precision",
                Arity::One("P"),
                "Instead of --trials: roll until every chance is within ± this, as in 0.05%",
            ),
            Flag::Seed => (
                "seed",
                Arity::One("N"),
                "The same seed gives the same dice [default: 1]",
            ),
            Flag::Threads => (
                "threads",
                Arity::One("N"),
                "Changes the speed, never the figures [default: all cores]",
            ),
            Flag::Format => (
                "format",
                Arity::One("FORMAT"),
                "How to print the answer. chat is plain lines for Discord or a MUSH [default: table]",
            ),
            Flag::Title => (
                "title",
                Arity::One("TEXT"),
                "Your own heading for the tables and the chart",
            ),
            Flag::Out => (
                "out",
                Arity::One("DIR"),
                "Also write the CSV files and charts into this folder",
            ),
            Flag::Chart => (
                "chart",
                Arity::One("FILE"),
                "Draw the answer as FILE.svg or FILE.png",
            ),
            Flag::Metric => (
                "metric",
                Arity::One("NAME"),
                "The figure to chart or tabulate, as in botch or at_least[3]",
            ),
            Flag::Only => (
                "only",
                Arity::One("METRICS"),
                "Work out and write only these figures, as in botch,mean. A large sweep is then faster",
            ),
            Flag::Axis => (
                "axis",
                Arity::One("FLAG"),
                "Which of the flags with several values the chart runs along, as in pool or with:wounded",
            ),
            Flag::Lines => (
                "lines",
                Arity::One("FLAG"),
                "With --axis, the flag that gets a line for each of its values",
            ),
            Flag::Explain => (
                "explain",
                Arity::Nothing,
                "Show how the difficulty, the successes needed and the cost came about",
            ),
            Flag::Study => ("study", Arity::One("COMMAND"), "What to find"),
            Flag::GoalBound => ("bound", Arity::One("SIGN"), "At least, or at most"),
            Flag::ToPool => (
                "to-pool",
                Arity::One("N"),
                "The dice of the action to match",
            ),
        };
        FlagInfo { name, arity, help }
    }

    pub fn name(self) -> &'static str {
        self.info().name
    }

    /// Gives the label of its field on a form.
    pub fn label(self) -> String {
        let label = match self {
            Flag::Number(input) => input.label(),
            Flag::With => "Modifiers",
            Flag::CasterWith => "Caster's modifiers",
            Flag::RivalWith => "Rival's modifiers",
            Flag::Helper => "Helpers",
            Flag::Effect => "Effects",
            Flag::Target => "Bearer",
            Flag::Threshold => "Thresholds",
            Flag::Against => "Power",
            Flag::Caster => "Villain",
            Flag::Standing => "Already in place",
            Flag::Victim => "Aimed at",
            Flag::Together => "Working together",
            Flag::Within => "Time limit",
            Flag::Xp => "Experience to spend",
            Flag::Set => "Rule changes",
            Flag::Vary => "Rules side by side",
            Flag::Throw => "Roll it",
            Flag::Study => "Find",
            Flag::For => "The number to find",
            Flag::Metric => "Figure",
            Flag::Only => "Only these figures",
            Flag::Goal => "Goal, as in 75%",
            Flag::Axis => "Along the chart",
            Flag::Lines => "A line for each",
            Flag::Base => "Rules before",
            Flag::To => "The action to match",
            Flag::ToPool => "Its dice",
            Flag::Versus => "Compare with",
            Flag::PatchNote => "As a patch note",
            Flag::Log => "Fight number",
            Flag::BestTactics => "Best tactics for",
            other => return capitalised(other.name()),
        };
        label.into()
    }

    /// Says whose roll `--caster-with` or `--rival-with` is for.
    pub fn opponent_name(self) -> &'static str {
        if self == Flag::RivalWith {
            "rival"
        } else {
            "caster"
        }
    }

    /// Gives the other names by which it may be typed.
    pub fn aliases(self) -> &'static [&'static str] {
        match self {
            Flag::Number(Input::Pool) => &["dice"],
            Flag::Number(Input::Spend) => &["mana", "vitae"],
            _ => &[],
        }
    }

    /// Tells whether `name` is its name or one of its aliases.
    pub fn is_called(self, name: &str) -> bool {
        self.name() == name || self.aliases().contains(&name)
    }
}

impl Audience {
    /// Names a flag as it is typed, or as the field that is filled in.
    pub fn name(self, flag: impl Into<Flag>) -> String {
        let flag = flag.into();
        match (self, flag.info().arity) {
            (Audience::Terminal, Arity::Positional(word)) => word.into(),
            (Audience::Terminal, _) => format!("--{}", flag.name()),
            (Audience::Page, _) => format!("“{}”", flag.label()),
        }
    }
}

impl From<Input> for Flag {
    fn from(input: Input) -> Flag {
        Flag::Number(input)
    }
}

impl From<Flag> for Location {
    fn from(flag: Flag) -> Location {
        Location::Flag {
            terminal: Audience::Terminal.name(flag),
            page: Audience::Page.name(flag),
        }
    }
}
