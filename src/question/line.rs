//! A question as a line of text: what one would type after `spellodds`.

use std::fmt;

use indexmap::IndexSet;

use super::kind::Kind;
use super::mistake::Mistake;
use super::part::{Part, Takes};
use super::threat::Threat;
use super::whole::Question;
use crate::text::names::{same, unknown};
use crate::text::words::Word;

/// A question or a threat as it was typed, part by part.
#[derive(Clone, Debug, Default)]
pub struct Typed {
    /// `None` for `options`.
    pub kind: Option<Kind>,
    pub parts: Vec<(Part, String)>,
}

pub const OPTIONS: &str = "options";

impl Typed {
    pub fn command(name: &str) -> Result<Option<Kind>, Mistake> {
        let known = || Kind::words().into_iter().chain([OPTIONS]);
        let kind = Kind::parse(name, "question")
            .map_err(|_| Mistake::Garbled(unknown("question", name, known())));
        if same(name, OPTIONS) { Ok(None) } else { kind.map(Some) }
    }

    /// All that its command takes.
    pub fn takes(&self) -> Vec<Part> {
        [&self.kind.map_or(Threat::PARTS.into(), Kind::parts), &Part::RULES[..]].concat()
    }

    /// `shell` is the further flags that the caller reads itself.
    pub fn read(line: &str, shell: &[Part]) -> Result<Typed, Mistake> {
        let (command, words) = split(line)?;
        Typed::from_words(&command, words, shell)
    }

    pub fn from_words(
        command: &str,
        words: impl Iterator<Item = String>,
        shell: &[Part],
    ) -> Result<Typed, Mistake> {
        let mut typed = Typed { kind: Typed::command(command)?, parts: Vec::new() };
        let (parts, bare) =
            ([&typed.takes(), shell].concat(), typed.kind.map_or(&[][..], Kind::bare_parts));
        typed.parts = read_parts(words, &parts, bare)?;
        Ok(typed)
    }

    /// The file of a line that begins with `encounter`.
    pub const FILE: Part = Part::Shell("file");

    /// `None` for a line that is not about a fight.
    pub fn read_fight(line: &str) -> Result<Option<Typed>, Mistake> {
        let (command, words) = split(line)?;
        if !same(&command, "encounter") {
            return Ok(None);
        }
        let parts = read_parts(words, &[Typed::FILE, Part::Rules, Part::Set], &[Typed::FILE])?;
        match parts.iter().any(|(part, _)| *part == Typed::FILE) {
            true => Ok(Some(Typed { kind: None, parts })),
            false => {
                Err(Mistake::Garbled("name the fight's file, as in encounter fight.toml".into()))
            }
        }
    }

    pub fn all(&self, part: Part) -> impl Iterator<Item = &str> {
        self.parts.iter().filter(move |(own, _)| *own == part).map(|(_, text)| &**text)
    }

    pub fn get(&self, part: Part) -> Option<&str> {
        self.all(part).last()
    }

    /// Gives a part this one value, or none.
    pub fn put(&mut self, part: Part, text: Option<String>) {
        self.parts.retain(|(own, _)| *own != part);
        self.parts.extend(text.map(|text| (part, text)));
    }

    fn give(&self, mut take: impl FnMut(Part, &str) -> Result<(), Mistake>) -> Result<(), Mistake> {
        self.parts
            .iter()
            .filter(|(part, _)| !matches!(part, Part::Shell(_)))
            .try_for_each(|(part, text)| take(*part, text))
    }

    pub fn question(&self) -> Result<Question, Mistake> {
        let mut question = Question::new(
            self.kind
                .ok_or_else(|| Mistake::Garbled(unknown("question", OPTIONS, Kind::words())))?,
        );
        self.give(|part, text| question.take(part, text)).map(|()| question)
    }

    pub fn threat(&self) -> Result<Threat, Mistake> {
        if let Some(kind) = self.kind {
            return Err(Mistake::Garbled(format!(
                "{kind} is one character's question. Begin the line with {OPTIONS}"
            )));
        }
        let mut threat = Threat::default();
        self.give(|part, text| threat.take(part, text)).map(|()| threat)
    }
}

/// One word of a line.
pub fn quoted(text: &str) -> String {
    let is_plain =
        !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "-_.,:=%".contains(c));
    if is_plain { text.into() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// A part as a line has it, after a space.
pub fn flagged(part: Part, text: &str) -> String {
    match part.listing().takes {
        Takes::Nothing => format!(" --{}", part.name()),
        _ => format!(
            " --{}{}{}",
            part.name(),
            if text.starts_with("--") { '=' } else { ' ' },
            quoted(text)
        ),
    }
}

/// Writes the line that reads as it again.
impl fmt::Display for Typed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind.map_or(OPTIONS, Kind::word))?;
        self.parts.iter().try_for_each(|(part, text)| f.write_str(&flagged(*part, text)))
    }
}

impl Question {
    pub(crate) fn from_line(line: &str) -> Result<Question, Mistake> {
        Typed::read(line, &[])?.question()
    }
}

impl Threat {
    pub(crate) fn from_line(line: &str) -> Result<Threat, Mistake> {
        Typed::read(line, &[])?.threat()
    }
}

/// The command, and the words after it.
pub fn split(line: &str) -> Result<(String, impl Iterator<Item = String>), Mistake> {
    // Chat programs and word processors curl the quotes that were typed.
    let Some(words) = shlex::split(&line.replace(['“', '”'], "\"")) else {
        return Err(Mistake::Garbled("a quote is opened and never closed".into()));
    };
    let mut words = words.into_iter().skip_while(|word| word == "spellodds");
    Ok((words.next().unwrap_or_default(), words))
}

pub fn read_parts(
    mut words: impl Iterator<Item = String>,
    parts: &[Part],
    bare: &[Part],
) -> Result<Vec<(Part, String)>, Mistake> {
    let (mut found, mut seen) = (Vec::new(), IndexSet::new());
    let mut bare = bare.iter();
    while let Some(word) = words.next() {
        let (flag, joined) = word.split_once('=').map_or((&*word, None), |(a, b)| (a, Some(b)));
        let (name, joined) = match flag.strip_prefix("--") {
            None => (bare.next().map(|part| part.name()), Some(&*word)),
            name => (name, joined),
        };
        let is_it = |part: &&Part| {
            name.is_some_and(|name| part.name() == name || part.other_names().contains(&name))
        };
        let Some(&part) = parts.iter().find(is_it) else {
            let flags = parts.iter().map(|part| format!("--{}", part.name()));
            return Err(Mistake::Garbled(unknown("flag", flag, flags)));
        };
        let wrong = |why: &str| Err(Mistake::Unreadable(part, why.into()));
        let takes = part.listing().takes;
        if !seen.insert(part) && !matches!(takes, Takes::Several(_)) {
            return wrong("this is given twice. Keep one");
        }
        let value = match (takes, joined) {
            (Takes::Nothing, Some(_)) => return wrong("this takes no value"),
            (Takes::Nothing, None) => String::new(),
            (_, Some(value)) => value.into(),
            (_, None) => match words.next().filter(|value| !value.starts_with("--")) {
                Some(value) => value,
                None => return wrong("give it a value"),
            },
        };
        found.push((part, value));
    }
    Ok(found)
}
