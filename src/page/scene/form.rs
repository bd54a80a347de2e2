//! A form of the scene, which is built one question at a time and then read back.

use std::ops::RangeInclusive;

use indexmap::IndexMap;
use serde::Serialize;

use crate::error::{Diagnostic, Result, bad_input};
use crate::page::form::field::{FormField, ON, Widget};
use crate::text::numbers::parse_whole;

/// The text of some fields, by name.
pub type SceneValues = IndexMap<String, String>;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SceneForm {
    pub title: String,
    pub fields: Vec<FormField>,
    values: SceneValues,
    /// The fields whose answers belong to one power, and are to be emptied when that changes.
    pub reset_by_power: Vec<&'static str>,
    /// The label of the button that takes its subject out of the scene. It is empty if there is none.
    pub removal: String,
}

impl SceneForm {
    /// Starts a form with no fields, in which `changes` have been typed over what is `stored`.
    pub fn new(title: String, mut stored: SceneValues, changes: &SceneValues) -> SceneForm {
        stored.extend(changes.clone());
        SceneForm {
            title,
            values: stored,
            ..SceneForm::default()
        }
    }

    pub fn ask(&mut self, name: &str, label: &str, widget: Widget, default: impl ToString) {
        self.fields
            .push(FormField::new(name, label, widget).with_default(default));
    }

    pub fn ask_number(
        &mut self,
        name: &str,
        label: &str,
        range: RangeInclusive<u16>,
        default: impl ToString,
    ) {
        self.ask(name, label, Widget::number(range), default);
    }

    pub fn ask_switch(&mut self, name: &str, label: &str) {
        self.ask(name, label, Widget::Switch, "");
    }

    fn field(&self, name: &str) -> Option<&FormField> {
        self.fields.iter().find(|field| field.name == name)
    }

    pub fn asks(&self, name: &str) -> bool {
        self.field(name).is_some()
    }

    /// Gives what a field holds, whether or not it is asked.
    pub fn text(&self, name: &str) -> &str {
        self.values.get(name).map_or("", |text| text.trim())
    }

    /// Gives what a field holds or else its default. It is empty if the field is not asked.
    pub fn answer(&self, name: &str) -> &str {
        match (self.field(name), self.text(name)) {
            (None, _) => "",
            (Some(field), "") => &field.default_value,
            (Some(_), text) => text,
        }
    }

    pub fn is_on(&self, name: &str) -> bool {
        !self.answer(name).is_empty()
    }

    /// Reads a number that must be given.
    pub fn number(&self, name: &str) -> Result<u16> {
        let Some(number) = self.optional_number(name)? else {
            let label = self.field(name).map_or("", |field| &field.label);
            bad_input!("{} Fill it in.", end_label(label));
        };
        Ok(number)
    }

    /// Reads a number that may be left empty, or may not be asked at all.
    pub fn optional_number(&self, name: &str) -> Result<Option<u16>> {
        let Some(field) = self.field(name) else {
            return Ok(None);
        };
        let Widget::Number { min, max, .. } = field.widget else {
            return Ok(None);
        };
        if self.answer(name).is_empty() {
            return Ok(None);
        }
        match parse_whole(self.answer(name), &(min as u16..=max as u16)) {
            Ok(number) => Ok(Some(number)),
            Err(problem) => Err(Diagnostic::input(format!(
                "{} {problem}. Correct it.",
                end_label(&field.label)
            ))),
        }
    }
}

/// Puts a colon after a label, unless it is a question.
fn end_label(label: &str) -> String {
    if label.ends_with('?') {
        label.into()
    } else {
        format!("{label}:")
    }
}

pub fn scene_values<const N: usize>(pairs: [(&str, String); N]) -> SceneValues {
    let pairs = pairs.into_iter();
    pairs.map(|(name, text)| (name.into(), text)).collect()
}

/// Gives the value of a switch.
pub fn switch_value(is_on: bool) -> String {
    if is_on { ON } else { "" }.into()
}

pub fn optional_text(number: Option<u16>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}
