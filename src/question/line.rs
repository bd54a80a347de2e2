//! A question as a line of text: what one would type after `spellodds`.

use indexmap::IndexSet;

use super::kind::Kind;
use super::mistake::Mistake;
use super::part::{Part, Takes};
use super::threat::Threat;
use super::whole::Question;
use crate::text::names::{same, unknown};
use crate::text::words::Word;

impl Question {
    pub(crate) fn from_line(line: &str) -> Result<Question, Mistake> {
        let (command, words) = split(line)?;
        let kind = Kind::parse(&command, "question").map_err(Mistake::Garbled)?;
        let mut question = Question::new(kind);
        read(words, &kind.parts(), kind.bare_parts(), |part, text| question.take(part, text))?;
        Ok(question)
    }
}

impl Threat {
    pub(crate) fn from_line(line: &str) -> Result<Threat, Mistake> {
        let (command, words) = split(line)?;
        if !same(&command, "options") {
            return Err(Mistake::Garbled(unknown("question", &command, ["options"])));
        }
        let mut threat = Threat::default();
        read(words, Threat::PARTS, &[], |part, text| threat.take(part, text))?;
        Ok(threat)
    }
}

/// The command, and the words after it.
fn split(line: &str) -> Result<(String, impl Iterator<Item = String>), Mistake> {
    // Chat programs and word processors curl the quotes that were typed.
    let Some(words) = shlex::split(&line.replace(['“', '”'], "\"")) else {
        return Err(Mistake::Garbled("a quote is opened and never closed".into()));
    };
    let mut words = words.into_iter().skip_while(|word| word == "spellodds");
    Ok((words.next().unwrap_or_default(), words))
}

fn read(
    mut words: impl Iterator<Item = String>,
    parts: &[Part],
    bare: &[Part],
    mut take: impl FnMut(Part, &str) -> Result<(), Mistake>,
) -> Result<(), Mistake> {
    let (parts, mut seen) = ([parts, &Part::RULES].concat(), IndexSet::new());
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
        take(part, &value)?;
    }
    Ok(())
}
