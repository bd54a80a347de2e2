//! Seeded random lines of every command. Some are forbidden by the rules, and some are mistyped.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

const QUESTIONS: [&str; 7] = [
    "roll", "strip", "counter", "suppress", "unweave", "contest", "extended",
];

/// Each is added to a sound line, which it usually spoils.
const MISTAKES: [&str; 17] = [
    "--pool 0..200",
    "--pol 6",
    "--set dice.agin=10",
    "--rules scartera",
    "--with specality",
    "--metric bocth",
    "--top 0",
    "--precision 80%",
    "--question roll",
    "--vary dice.again",
    "--axis level",
    "--done 50",
    "--against 'Dominat 3'",
    "stray",
    "--throw",
    "7 vs 2 9",
    "vs",
];

pub struct RandomLines(Xoshiro256PlusPlus);

impl RandomLines {
    pub fn new(seed: u64) -> RandomLines {
        RandomLines(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Makes a line that begins with `command`. It says which engine to use, since shells differ
    /// in their default.
    pub fn line(&mut self, command: &str) -> String {
        if QUESTIONS.contains(&command) && self.below(4) == 0 {
            return self.throw(command);
        }
        let rest = match command {
            "options" => format!(
                "{} {}",
                self.threat(),
                self.sometimes(&["--rules house.toml", "--vary spend.max=1..2", "--explain"])
            ),
            "xp" => self.buys(),
            "compare" => self.comparison(),
            "solve" => self.goal(),
            "parity" => self.parity(),
            "sensitivity" => self.any_question(),
            "audit" => format!(
                "{} {}",
                self.pick(&["claims.toml", "targets.toml", "fight-claims.toml"]),
                self.sometimes(&["--set spend.max=2", "--rules house.toml"])
            ),
            "tune" => self.tuning(),
            "encounter" => format!("fight.toml {}", self.fight_study()),
            "rules" => {
                return format!(
                    "rules {}",
                    self.pick(&[
                        "list",
                        "show v5",
                        "show house.toml",
                        "show scarterra --full",
                        "check house.toml",
                        "check v20 --set dice.again=9",
                        "check lost.toml",
                        "show"
                    ])
                );
            }
            "example" => {
                return format!(
                    "example {}",
                    self.pick(&["roster", "claims", "Encounter", "house-rules", "rooster"])
                );
            }
            "report" => {
                return format!(
                    "report {} --format markdown --engine exact",
                    self.pick(&[
                        "--rules v5",
                        "--rules revised --set dice.again=9",
                        "--rules v21"
                    ])
                );
            }
            question => format!(
                "{} {}",
                self.question_flags(question),
                self.sometimes(&[
                    "--vary dice.again=9,10",
                    "--metric botch",
                    "--only botch",
                    "--explain",
                    "--set dice.botch=net-negative",
                    "--rules house.toml"
                ])
            ),
        };
        let engine = self.engine(&format!("{command} {rest}"));
        let mistake = if self.below(4) == 0 {
            self.pick(&MISTAKES)
        } else {
            ""
        };
        format!("{command} {rest} {engine} --format csv {mistake}")
    }

    fn throw(&mut self, question: &str) -> String {
        let flags = self.question_flags(question);
        let rules = self.sometimes(&["--rules house.toml", "--set dice.again=9"]);
        let seed = self.below(1000);
        format!("{question} {flags} {rules} --throw --seed {seed} --format csv")
    }

    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.below(choices.len())]
    }

    /// Picks one of the choices half the time, and otherwise nothing.
    fn sometimes(&mut self, choices: &[&'static str]) -> &'static str {
        if self.below(2) == 0 {
            self.pick(choices)
        } else {
            ""
        }
    }

    fn engine(&mut self, line: &str) -> String {
        let dice = format!(
            "--trials {} --seed {}",
            40 + self.below(60),
            self.below(1000)
        );
        if line.contains("fight") {
            dice
        } else if line.starts_with("tune") || self.below(3) > 0 {
            "--engine exact".into()
        } else {
            format!("--engine {} {dice}", self.pick(&["simulate", "both"]))
        }
    }

    fn any_question(&mut self) -> String {
        let question = self.pick(&QUESTIONS);
        format!("{question} {}", self.question_flags(question))
    }

    fn question_flags(&mut self, question: &str) -> String {
        let pool = self.pick(&["3", "5", "6", "8", "4..6"]);
        let modifier =
            self.sometimes(&["--with specialty", "--with wounded=2", "--with for-other"]);
        if self.below(3) == 0 {
            return format!("{pool} {} {modifier}", self.short_values(question));
        }
        format!("--pool {pool} {} {modifier}", self.own_flags(question))
    }

    /// Picks what follows the dice in a question's short line.
    fn short_values(&mut self, question: &str) -> &'static str {
        let choices: &[&str] = match question {
            "roll" => &["", "8", "at 7"],
            "strip" => &["3", "vs 2 --target ally", "vs stored", "2..4"],
            "counter" => &["3", "vs 2", "vs Celerity 3"],
            "suppress" => &["", "vs wand"],
            "unweave" => &["3 --willpower 4", "vs Majesty --willpower 5"],
            "contest" => &["5", "vs 4"],
            _ => &["6 3", "for 4 in 2"],
        };
        self.pick(choices)
    }

    /// Picks the flags that are particular to a question.
    fn own_flags(&mut self, question: &str) -> &'static str {
        let choices: &[&str] = match question {
            "roll" => &[
                "",
                "--difficulty 8",
                "--spend 0..2",
                "--helper 3",
                "--threshold 2",
            ],
            "strip" => &[
                "--effect Shield:3",
                "--action purge --casts 2 --effect Blur:stored",
                "--target ally --effect Hex:area:harmful",
                "--action mage",
                "--caster-pool 4 --casts 2",
            ],
            "counter" => &[
                "--spell 2",
                "--action vampire --against 'Dominate 3'",
                "--action mage --caster-pool 4",
                "--action anti-magick --spell 2",
                "--spell 3 --spend 9",
            ],
            "suppress" => &["", "--item wand", "--item potion"],
            "unweave" => &[
                "--willpower 4 --spell 3",
                "--willpower 5 --against Majesty",
                "--willpower 5 --spell 4 --done 1 --rolled 1",
                "--spell 2",
                "--willpower 4 --caster-pool 5 --level 4 --within '6 minutes'",
            ],
            "contest" => &["--rival-pool 5", "--rival-pool 4 --rival-with wounded=1"],
            _ => &["--needed 6 --rolls 3", "--needed 4 --rolls 2 --helper 2"],
        };
        self.pick(choices)
    }

    fn threat(&mut self) -> String {
        let faced = self.pick(&[
            "--against 'Dominate 3'",
            "--against 'Forces 2' --spell 2 --with for-other",
            "--against 'Fortune 3' --spell 2 --standing",
            "--caster Warlock --spell 2",
            "--effect Charm:3:harmful:mental --target ally",
            "--item sword --who Abjurer",
            "--against 'Forces 2' --who Nobody",
            "--threats usual --who Warlock --spend 1",
            "--against 'Forces 2' --spell 3 --victim Adept --together",
            "--against 'Fortune 3' --standing --caster-pool 3 --within '2 turns' --together",
        ]);
        format!("--roster party.csv {faced}")
    }

    fn buys(&mut self) -> String {
        let asked = self.pick(&[
            "--who Adept --xp 20",
            "--who Warlock --threats usual --buy Occult --vary xp.ability.per-dot=1..2",
            "--who Mesmerist --rules house.toml --with specialty",
            "--who Abjurer --rules scarterra",
            "--xp 200",
        ]);
        format!("--roster party.csv {asked}")
    }

    fn comparison(&mut self) -> String {
        let rulebooks = self.pick(&[
            "modern-nights house.toml",
            "books-as-quoted modern-nights",
            "scarterra scarterra --set dice.again=10",
            "v20 revised",
        ]);
        let subject = match self.below(8) {
            0 => String::new(),
            1 => "encounter fight.toml".into(),
            2 | 3 => format!("options {}", self.threat()),
            4 => "roll --pool 2..5 --axis pool --metric botch".into(),
            _ => self.any_question(),
        };
        let shape = self.sometimes(&["--patch-note"]);
        format!("{rulebooks} {subject} {shape}")
    }

    fn goal(&mut self) -> String {
        if self.below(4) == 0 {
            return format!("--for spell --goal '<=30%' options {}", self.threat());
        }
        let unknown = self.pick(&["pool", "Dice", "DICE"]);
        let question = self.pick(&QUESTIONS);
        let goal = self.pick(&["50%", "75%", "'botch<=5%'"]);
        format!(
            "--for {unknown} --goal {goal} {question} --pool 1..12 {}",
            self.own_flags(question)
        )
    }

    fn parity(&mut self) -> String {
        let actions = self.pick(&[
            "vampire --to mage:3",
            "sorcerer --to vampire:6",
            "dispel --to greater-dispel:6",
            "mage --to mage",
        ]);
        let question = self.sometimes(&[
            "--question unweave",
            "--question counter",
            "--question strip",
            "--effect Shield:3",
            "--level 2",
        ]);
        format!("{actions} --pool 1..12 {question}")
    }

    fn tuning(&mut self) -> String {
        let claims = self.pick(&["targets.toml", "fight-claims.toml"]);
        let keys = self.pick(&[
            "",
            "--vary dice.again=9,10",
            "--vary dice.difficulty=5..7 --top 2",
            "--vary dice.again=3,lots",
        ]);
        format!("{claims} {keys}")
    }

    fn fight_study(&mut self) -> &'static str {
        self.pick(&[
            "",
            "--log 3",
            "--vary rounds=2..3",
            "--vary Abjurer.greater-dispel=6,8",
            "--versus fight.toml",
            "--versus fight.toml --vary rounds=2..3",
            "--set dice.again=9",
            "--best-tactics Nobody",
            "--log 1 --vary rounds=2",
        ])
    }
}
