//! What each command takes, with the words and examples of its help.

use super::name::CommandName;
use super::short_line::ShortLine;
use super::threats::LIST_FLAGS;
use crate::engine::Engine;
use crate::question::{Flag, Input, Kind, Threat};

const RULES_FLAGS: &[Flag] = &[Flag::Rules, Flag::Set];
const ENGINE_FLAGS: &[Flag] = &[
    Flag::Engine,
    Flag::Trials,
    Flag::Precision,
    Flag::Seed,
    Flag::Threads,
];
const TABLE_FLAGS: &[Flag] = &[Flag::Format, Flag::Title, Flag::Out];
const CHART_FLAGS: &[Flag] = &[Flag::Chart, Flag::Metric, Flag::Axis, Flag::Lines];

/// What may follow a command's name.
pub struct Syntax {
    pub help: CommandHelp,
    /// The arguments that must be given, in this order and with no flag in front of them.
    pub positionals: &'static [Flag],
    /// The values that may also be given with no flag, as in `roll 6 8`.
    pub short_line: Option<ShortLine>,
    /// The flags that say what is asked. It takes them even when it is nested in another
    /// command, as `roll` takes `--pool` in `solve … roll --pool 6`.
    pub subject_flags: Vec<Flag>,
    /// The flags that it takes only when it begins the line.
    pub outer_flags: Vec<Flag>,
    /// The commands that may stand after it.
    pub nested: Vec<CommandName>,
    pub needs_nested: bool,
    /// The engine that answers unless `--engine` or the shell chooses another.
    pub engine: Engine,
}

/// What `--help` says of a command.
#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, reason = "only the terminal prints help")
)]
pub struct CommandHelp {
    pub about: &'static str,
    /// Each is what a user wants to know, and the line that asks it.
    pub examples: &'static [(&'static str, &'static str)],
    /// Words for the flags that mean something more particular here than in the table of flags.
    pub flags: &'static [(Flag, &'static str)],
}

impl Syntax {
    /// Starts the syntax of a command that takes nothing.
    fn new(help: CommandHelp) -> Syntax {
        Syntax {
            help,
            positionals: &[],
            short_line: None,
            subject_flags: Vec::new(),
            outer_flags: Vec::new(),
            nested: Vec::new(),
            needs_nested: false,
            engine: Engine::Exact,
        }
    }
}

impl CommandName {
    pub fn syntax(self) -> Syntax {
        match self {
            CommandName::Report => report(),
            CommandName::Question(kind) => question(kind),
            CommandName::Options => options(),
            CommandName::Xp => xp(),
            CommandName::Compare => compare(),
            CommandName::Solve => solve(),
            CommandName::Parity => parity(),
            CommandName::Sensitivity => sensitivity(),
            CommandName::Audit => audit(),
            CommandName::Tune => tune(),
            CommandName::Encounter => encounter(),
            CommandName::Rules => rules(),
            CommandName::RulesList => rules_list(),
            CommandName::RulesShow => rules_show(),
            CommandName::RulesCheck => rules_check(),
            CommandName::Example => example(),
        }
    }
}

fn report() -> Syntax {
    let help = CommandHelp {
        about: "Write the odds page, the GM screens, and all the tables and charts",
        examples: &[
            ("Everything for both games, into reports/", "report"),
            (
                "For my table: my house rules, and a card for each character",
                "report --rules house.toml --roster party.csv --out my-table",
            ),
            (
                "For the game's wiki",
                "report --rules house.toml --format mediawiki --out wiki",
            ),
        ],
        flags: &[
            (Flag::Out, "The folder to write into [default: reports]"),
            (
                Flag::Roster,
                "Add a printable card for each character of this roster",
            ),
            (
                Flag::Trials,
                "How many rolls to simulate for each case, as in 50000, 1e7 or 10M [default: 10M]",
            ),
            (
                Flag::Format,
                "Also print the whole report ready to paste, and write it as report.md or \
                 report.wiki, with PNG pictures",
            ),
        ],
    };
    let own_flags = &[Flag::Out, Flag::Roster, Flag::Png, Flag::Format];
    Syntax {
        outer_flags: [own_flags, RULES_FLAGS, ENGINE_FLAGS].concat(),
        engine: Engine::Both,
        ..Syntax::new(help)
    }
}

fn question(kind: Kind) -> Syntax {
    let help = CommandHelp {
        about: kind.info().about,
        examples: kind.info().examples,
        flags: &[(
            Flag::Seed,
            "The same seed gives the same dice [default: 1, but a fresh one for each --throw]",
        )],
    };
    Syntax {
        short_line: Some(ShortLine::of(kind)),
        subject_flags: kind.flags(),
        outer_flags: [
            &[Flag::Throw],
            RULES_FLAGS,
            ENGINE_FLAGS,
            TABLE_FLAGS,
            CHART_FLAGS,
            &[Flag::Only, Flag::Explain],
        ]
        .concat(),
        engine: Engine::Simulate,
        ..Syntax::new(help)
    }
}

fn options() -> Syntax {
    let help = CommandHelp {
        about: "Who in the party can stop this, and with what odds",
        examples: &[
            ("Start a roster of your party", "example roster > party.csv"),
            (
                "She uses Dominate 3: who can stop it?",
                "options --roster party.csv --against \"Dominate 3\"",
            ),
            (
                "It scored 2 successes, and is aimed at a friend",
                "options --roster party.csv --against \"Forces 2\" --spell 2 --with for-other",
            ),
            (
                "It is aimed at the Warlock, and everyone joins in",
                "options --roster party.csv --against \"Forces 2\" --spell 4 --victim Warlock --together",
            ),
            (
                "The curse is already in place: who can unweave it?",
                "options --roster party.csv --against \"Fortune 3\" --standing",
            ),
            (
                "How do the rest fare against each of the Warlock's powers?",
                "options --roster party.csv --caster Warlock --spell 2",
            ),
            (
                "In Scarterra, who can free an ally of a charm?",
                "options --roster party.csv --effect Charm:3:harmful:mental --target ally",
            ),
            (
                "How much of a whole mix of threats do they stop, and where are the gaps?",
                "options --roster party.csv --threats usual",
            ),
        ],
        flags: &[
            (
                Flag::Number(Input::Level),
                "The power's level, where --against gives none",
            ),
            (
                Flag::With,
                "A modifier for everyone's roll, such as for-other or harder=2",
            ),
            (
                Flag::Number(Input::Spend),
                "With --threats, one number: the most that anyone spends on a roll",
            ),
        ],
    };
    Syntax {
        subject_flags: [
            &[Flag::Roster],
            Threat::FLAGS,
            &[Flag::Threats, Input::Spend.into(), Flag::Vary],
        ]
        .concat(),
        outer_flags: [
            RULES_FLAGS,
            ENGINE_FLAGS,
            TABLE_FLAGS,
            &[Flag::Chart, Flag::Explain],
        ]
        .concat(),
        ..Syntax::new(help)
    }
}

fn xp() -> Syntax {
    let help = CommandHelp {
        about: "What experience should buy, and whether the prices are fair",
        examples: &[
            ("Start a list of threats", "example threats > threats.csv"),
            (
                "What should the Adept buy next, and what with 20 xp?",
                "xp --roster party.csv --threats threats.csv --who Adept --xp 20",
            ),
            (
                "Are the prices fair, for typical characters?",
                "xp --chart prices.svg",
            ),
        ],
        flags: &[
            (
                Flag::Roster,
                "The party [default: the rulebook's typical characters]",
            ),
            (
                Flag::With,
                "A modifier for everyone's roll, or anti-magick to count that too",
            ),
            (
                Flag::Number(Input::Spend),
                "One number: the most that anyone spends on a roll",
            ),
            (Flag::Engine, "The figures are always exact"),
        ],
    };
    Syntax {
        subject_flags: [LIST_FLAGS, &[Flag::Xp, Flag::Buy, Flag::Vary]].concat(),
        outer_flags: [RULES_FLAGS, ENGINE_FLAGS, TABLE_FLAGS, &[Flag::Chart]].concat(),
        ..Syntax::new(help)
    }
}

fn compare() -> Syntax {
    let help = CommandHelp {
        about: "What a house rule changes: two rulebooks side by side",
        examples: &[
            (
                "What did my house rules change?",
                "compare modern-nights house.toml",
            ),
            (
                "Tell the game's wiki, with a table and a chart",
                "compare modern-nights house.toml --patch-note --format mediawiki --out note",
            ),
            (
                "What did the fix do to a vampire?",
                "compare books-as-quoted modern-nights counter --action vampire --pool 2..10 --spell 3",
            ),
            (
                "What do they do to my typical characters?",
                "compare modern-nights house.toml options --roster party.csv --against \"Forces 3\" --spell 2",
            ),
            (
                "Try one change without a file",
                "compare scarterra scarterra --set dice.again=10 strip --pool 6",
            ),
            (
                "What does it do to a whole fight?",
                "compare scarterra scarterra --set strip.area-strength=2 encounter fight.toml --trials 50k",
            ),
        ],
        flags: &[
            (Flag::Rules, "The rulebook after"),
            (Flag::Set, "Change one key of VARIANT, as in dice.again=10"),
        ],
    };
    let mut nested: Vec<CommandName> = CommandName::questions().collect();
    nested.extend([
        CommandName::Options,
        CommandName::Xp,
        CommandName::Encounter,
    ]);
    Syntax {
        positionals: &[Flag::Base, Flag::Rules],
        outer_flags: [
            &[Flag::Set, Flag::PatchNote],
            ENGINE_FLAGS,
            TABLE_FLAGS,
            CHART_FLAGS,
            &[Flag::Only, Flag::Explain],
        ]
        .concat(),
        nested,
        ..Syntax::new(help)
    }
}

fn solve() -> Syntax {
    let help = CommandHelp {
        about: "How many dice, how much mana or how weak a spell it takes to reach a chance",
        examples: &[
            (
                "How many dice stop a 2-success spell three times in four?",
                "solve --for pool --goal 75% counter --spell 2",
            ),
            (
                "How hard may it be, if six dice should score 3 half the time?",
                "solve --for difficulty --goal \"at_least[3]>=50%\" roll --pool 6",
            ),
            (
                "How strong must a ward be, to be unwoven one time in five at most?",
                "solve --for spell --goal \"success<=20%\" unweave --pool 7 --willpower 6 --against \"Ward 3\"",
            ),
            (
                "And to hold against my whole party, seven times in ten?",
                "solve --for spell --goal \"success<=30%\" options --roster party.csv --against \"Ward 3\" --standing --together",
            ),
        ],
        flags: &[],
    };
    let own_flags = &[Flag::For, Flag::Goal];
    Syntax {
        outer_flags: [
            own_flags,
            RULES_FLAGS,
            ENGINE_FLAGS,
            TABLE_FLAGS,
            &[Flag::Chart, Flag::Explain],
        ]
        .concat(),
        nested: CommandName::questions()
            .chain([CommandName::Options])
            .collect(),
        needs_nested: true,
        ..Syntax::new(help)
    }
}

fn parity() -> Syntax {
    let help = CommandHelp {
        about: "How many dice one caster needs to counter, dispel or unweave as well as another",
        examples: &[
            (
                "How many dice make a vampire the equal of Arete 3?",
                "parity vampire --to mage:3",
            ),
            (
                "And before the fix?",
                "parity vampire --to mage:3 --rules books-as-quoted",
            ),
            (
                "And at unweaving?",
                "parity vampire --to sorcerer:6 --question unweave",
            ),
            (
                "At dispelling, what matches a Greater Dispel?",
                "parity dispel --to greater-dispel:6 --question strip",
            ),
        ],
        flags: &[
            (Flag::Action, "The action whose pool is to be found"),
            (
                Flag::Number(Input::Pool),
                "The pools to try [default: 1..100]",
            ),
            (
                Flag::Number(Input::Spend),
                "The spends to try [default: all that the action allows]",
            ),
        ],
    };
    let numbers = [
        Input::Pool,
        Input::Spend,
        Input::Level,
        Input::Generation,
        Input::Willpower,
        Input::Spell,
        Input::Casts,
    ];
    let mut subject_flags = vec![Flag::Effect, Flag::Target];
    subject_flags.extend(numbers.map(Flag::Number));
    let own_flags = &[Flag::To, Flag::Question];
    Syntax {
        positionals: &[Flag::Action],
        subject_flags,
        outer_flags: [
            own_flags,
            RULES_FLAGS,
            ENGINE_FLAGS,
            TABLE_FLAGS,
            &[Flag::Chart],
        ]
        .concat(),
        ..Syntax::new(help)
    }
}

fn sensitivity() -> Syntax {
    let help = CommandHelp {
        about: "What changes the odds most: a die, a point, a modifier or a ruling",
        examples: &[
            (
                "What matters most to an unweaving?",
                "sensitivity --metric success unweave --pool 6 --willpower 10 --spell 5",
            ),
            (
                "Draw what moves a counter",
                "sensitivity --metric stopped counter --pool 6 --spell 3 --chart levers.svg",
            ),
        ],
        flags: &[(
            Flag::Metric,
            "The figure to move [default: the question's main one]",
        )],
    };
    let own_flags = &[Flag::Chart, Flag::Metric, Flag::Explain];
    Syntax {
        outer_flags: [RULES_FLAGS, ENGINE_FLAGS, TABLE_FLAGS, own_flags].concat(),
        nested: CommandName::questions().collect(),
        needs_nested: true,
        ..Syntax::new(help)
    }
}

fn audit() -> Syntax {
    let help = CommandHelp {
        about: "Check a file of claims and balance targets; exits 1 if any fails",
        examples: &[
            ("Start a file of claims", "example claims > claims.toml"),
            ("Do they hold?", "audit claims.toml"),
            (
                "Would they hold if spending were capped at 2?",
                "audit claims.toml --set spend.max=2",
            ),
        ],
        flags: &[(Flag::File, "The claims")],
    };
    Syntax {
        positionals: &[Flag::File],
        outer_flags: [RULES_FLAGS, ENGINE_FLAGS, TABLE_FLAGS].concat(),
        ..Syntax::new(help)
    }
}

fn tune() -> Syntax {
    let help = CommandHelp {
        about: "Find the smallest house rule that meets a file of claims; exits 1 if none does",
        examples: &[
            ("Start a file of targets", "example targets > targets.toml"),
            (
                "Which keys do the failing ones depend on?",
                "tune targets.toml",
            ),
            (
                "Find the smallest change that meets them all, and keep it",
                "tune targets.toml --vary action.mage.counter.difficulty=4..8 --vary \
                 action.sorcerer.counter.difficulty=5..9 --vary \
                 action.vampire.counter.difficulty=6..9 --save tuned.toml",
            ),
        ],
        flags: &[
            (Flag::File, "The claims"),
            (
                Flag::Vary,
                "A key that may change, and its values, as in spend.max=1..3",
            ),
            (
                Flag::Engine,
                "The search is always exact, and fights are always rolled",
            ),
            (
                Flag::Trials,
                "How often to play each fight that a claim is about [default: 1M]",
            ),
        ],
    };
    let own_flags = &[Flag::Vary, Flag::Save, Flag::Top];
    Syntax {
        positionals: &[Flag::File],
        outer_flags: [own_flags, RULES_FLAGS, ENGINE_FLAGS, TABLE_FLAGS].concat(),
        ..Syntax::new(help)
    }
}

fn encounter() -> Syntax {
    let help = CommandHelp {
        about: "Play a whole fight of buffs, hexes, dispels and counters",
        examples: &[
            (
                "Start a fight of your own",
                "example encounter > fight.toml",
            ),
            (
                "Play it 100,000 times",
                "encounter fight.toml --trials 100k",
            ),
            (
                "Follow the seventh of those fights, roll by roll",
                "encounter fight.toml --log 7",
            ),
            (
                "How many dice does the Abjurer need to tip it?",
                "encounter fight.toml --vary Abjurer.greater-dispel=4..12 --trials 20k",
            ),
            (
                "What should the Abjurer do?",
                "encounter fight.toml --best-tactics Abjurer --trials 20k",
            ),
        ],
        flags: &[
            (Flag::File, "The fight"),
            (
                Flag::Vary,
                "Try several values of COMBATANT.NUMBER, COMBATANT.ACTION, spell.NAME.KEY, rounds or a rulebook \
                 key, as in Priest.mana=10..20. With --versus, it finds where the two fights break even",
            ),
        ],
    };
    let own_flags = &[Flag::Log, Flag::Versus, Flag::BestTactics];
    Syntax {
        positionals: &[Flag::File],
        subject_flags: vec![Flag::Vary],
        outer_flags: [
            own_flags,
            RULES_FLAGS,
            ENGINE_FLAGS,
            TABLE_FLAGS,
            &[Flag::Chart],
        ]
        .concat(),
        engine: Engine::Simulate,
        ..Syntax::new(help)
    }
}

const LIST_EXAMPLE: (&str, &str) = ("Which rulebooks and actions are there?", "rules list");
const SHOW_EXAMPLE: (&str, &str) = (
    "Read the Scarterra rules, with their sources",
    "rules show scarterra",
);
const CHECK_EXAMPLE: (&str, &str) = (
    "Is my file right, and what does it change?",
    "rules check house.toml",
);

fn rules() -> Syntax {
    let help = CommandHelp {
        about: "List, show or check rulebooks",
        examples: &[LIST_EXAMPLE, SHOW_EXAMPLE, CHECK_EXAMPLE],
        flags: &[],
    };
    Syntax {
        nested: vec![
            CommandName::RulesList,
            CommandName::RulesShow,
            CommandName::RulesCheck,
        ],
        needs_nested: true,
        ..Syntax::new(help)
    }
}

fn rules_list() -> Syntax {
    Syntax::new(CommandHelp {
        about: "The built-in rulebooks and their actions",
        examples: &[LIST_EXAMPLE],
        flags: &[],
    })
}

fn rules_show() -> Syntax {
    let help = CommandHelp {
        about: "Print a rulebook as TOML. A file is shown with all that it extends",
        examples: &[SHOW_EXAMPLE],
        flags: &[],
    };
    Syntax {
        positionals: &[Flag::Rules],
        subject_flags: vec![Flag::Full, Flag::Set],
        ..Syntax::new(help)
    }
}

fn rules_check() -> Syntax {
    let help = CommandHelp {
        about: "Check a house-rules file, and say what it changes",
        examples: &[CHECK_EXAMPLE],
        flags: &[],
    };
    Syntax {
        positionals: &[Flag::Rules],
        subject_flags: vec![Flag::Set],
        ..Syntax::new(help)
    }
}

fn example() -> Syntax {
    let help = CommandHelp {
        about: "Print a starter file that works as it is",
        examples: &[
            (
                "Start your own house rules",
                "example house-rules > house.toml",
            ),
            (
                "Start a roster, to open in a spreadsheet",
                "example roster > party.csv",
            ),
        ],
        flags: &[],
    };
    Syntax {
        positionals: &[Flag::Starter],
        ..Syntax::new(help)
    }
}
