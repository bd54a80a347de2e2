//! What a form's fields are filled in with, and the flags that they come to.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::field::ON;
use crate::command::RawArgs;
use crate::mechanic::strip::Target;
use crate::question::{Arity, Effect, Flag, Helper, Item};
use crate::rulebook::Rulebook;
use crate::text::keyword_enum::Word;
use crate::text::names::same_name;

/// One row of a field that has several, by the name of each of its columns.
pub type FieldRow = IndexMap<String, String>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum FieldValue {
    Text(String),
    Rows(Vec<FieldRow>),
}

/// The value of each field, by its name. A modifier's field is called `with:ID`.
pub type FormValues = IndexMap<String, FieldValue>;

/// Gives the text of a field, unless it has rows or no value.
pub fn text_of<'a>(values: &'a FormValues, name: &str) -> Option<&'a str> {
    match values.get(name)? {
        FieldValue::Text(text) => Some(text),
        FieldValue::Rows(_) => None,
    }
}

/// Splits a modifier as it is typed into its id and its count, if one is written.
pub fn split_modifier<'a>(rulebook: &'a Rulebook, text: &'a str) -> (&'a str, Option<&'a str>) {
    let (name, count) = match text.rsplit_once('=') {
        Some((name, count)) if rulebook.modifier(text).is_none() => (name, Some(count)),
        _ => (text, None),
    };
    let id = rulebook.modifier_ids().find(|id| same_name(id, name));
    (id.unwrap_or(name), count)
}

/// Tells whether a flag is shown as rows of bare text.
pub fn is_text_list(flag: Flag, args: &RawArgs) -> bool {
    match flag {
        Flag::Set | Flag::Vary => true,
        Flag::Who if args.has(Flag::Together) => true,
        Flag::Against | Flag::Who => args.all(flag).count() > 1,
        _ => false,
    }
}

pub fn values_from_args(args: &RawArgs, rulebook: &Rulebook) -> FormValues {
    let mut values = FormValues::new();
    for (flag, text) in args.iter() {
        let name = flag.name().to_owned();
        if matches!(flag, Flag::With | Flag::CasterWith | Flag::RivalWith) {
            add_modifier(&mut values, flag, text, rulebook);
        } else if matches!(flag, Flag::Effect | Flag::Helper) || is_text_list(flag, args) {
            let field = values.entry(name).or_insert(FieldValue::Rows(Vec::new()));
            if let FieldValue::Rows(rows) = field {
                rows.push(row_from_text(flag, text));
            }
        } else {
            values.insert(
                name,
                FieldValue::Text(canonical_text(flag, text, rulebook).into()),
            );
        }
    }
    values
}

/// Spells a value as its field's menu or switch does.
fn canonical_text<'a>(flag: Flag, text: &'a str, rulebook: &'a Rulebook) -> &'a str {
    match flag {
        Flag::Action => rulebook.action(text).map_or(text, |action| &action.id),
        Flag::Item => Item::parse_sort_or_example(text).map_or(text, |item| item.word()),
        Flag::Target => Target::parse(text, "target").map_or(text, |target| target.word()),
        Flag::Rules if same_name(text, &rulebook.name) && !text.contains('.') => &rulebook.name,
        _ if flag.info().arity == Arity::Nothing => ON,
        _ => text,
    }
}

/// Fills in a modifier's field. The counts of one that is given twice add up.
fn add_modifier(values: &mut FormValues, flag: Flag, text: &str, rulebook: &Rulebook) {
    let (id, count) = split_modifier(rulebook, text);
    let name = format!("{}:{id}", flag.name());
    let stacks = rulebook
        .modifier(id)
        .is_some_and(|modifier| *modifier.max_count.peek() > 1);
    let mut value = count.unwrap_or(if stacks { "1" } else { ON }).to_owned();
    if let Some(FieldValue::Text(earlier)) = values.get(&name)
        && let Ok(earlier) = earlier.parse::<u32>()
        && let Ok(more) = count.unwrap_or("1").parse()
    {
        value = earlier.saturating_add(more).to_string();
    }
    values.insert(name, FieldValue::Text(value));
}

/// Text that cannot be read is kept whole in its first column, so that it can be put right.
fn row_from_text(flag: Flag, text: &str) -> FieldRow {
    let switch = |is_on: bool| if is_on { ON.to_owned() } else { String::new() };
    let columns = match flag {
        Flag::Effect => match Effect::parse(text) {
            Ok(effect) => vec![
                ("name", effect.name),
                ("strength", effect.strength.to_string()),
                ("harmful", switch(effect.harmful)),
                ("mental", switch(effect.mental)),
            ],
            Err(_) => vec![("name", text.into())],
        },
        Flag::Helper => match Helper::parse(text) {
            Ok(helper) => vec![
                ("action", helper.action.unwrap_or_default()),
                ("pool", helper.pool.to_string()),
                ("spend", helper.spend.to_string()),
            ],
            Err(_) => vec![("pool", text.into())],
        },
        _ => vec![("text", text.into())],
    };
    columns
        .into_iter()
        .map(|(name, text)| (name.into(), text))
        .collect()
}

/// `number` counts the rows from 1, and names an effect that has been given no name.
fn text_from_row(flag: Flag, number: usize, row: &FieldRow) -> String {
    let column = |name: &str| row.get(name).map_or("", |text| text.trim());
    let word_if_on = |name: &'static str| if column(name).is_empty() { "" } else { name };
    let unnamed = match number {
        1 => "spell".to_owned(),
        _ => format!("spell {number}"),
    };
    let mut parts = match flag {
        Flag::Effect => {
            let name = if column("name").is_empty() {
                &unnamed
            } else {
                column("name")
            };
            vec![
                name,
                column("strength"),
                word_if_on("harmful"),
                word_if_on("mental"),
            ]
        }
        Flag::Helper => {
            let spend = if column("spend") == "0" {
                ""
            } else {
                column("spend")
            };
            vec![column("action"), column("pool"), spend]
        }
        _ => vec![column("text")],
    };
    parts.retain(|part| !part.is_empty());
    parts.join(":")
}

/// Reads the fields that belong to one of `flags`. The rest, and the empty ones, are dropped.
pub fn args_from_values(values: &FormValues, flags: &[Flag]) -> RawArgs {
    let mut args = RawArgs::default();
    for (name, value) in values {
        let (flag_name, modifier) = match name.split_once(':') {
            Some((flag_name, id)) => (flag_name, Some(id)),
            None => (name.as_str(), None),
        };
        let Some(&flag) = flags.iter().find(|flag| flag.name() == flag_name) else {
            continue;
        };
        let texts = match (value, modifier) {
            (FieldValue::Rows(rows), _) => rows
                .iter()
                .zip(1..)
                .map(|(row, number)| text_from_row(flag, number, row))
                .collect(),
            (FieldValue::Text(count), Some(id)) => match count.trim() {
                "" | "0" => Vec::new(),
                ON => vec![id.into()],
                count => vec![format!("{id}={count}")],
            },
            (FieldValue::Text(text), None) => vec![text.trim().to_owned()],
        };
        for text in texts {
            if !text.is_empty() {
                args.push(flag, text);
            }
        }
    }
    args
}
