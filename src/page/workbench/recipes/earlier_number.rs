//! A comment in a designer's file that keeps a number as it was before a recipe lowered it.
//!
//! An action that the designer added has no base rulebook to say what its numbers were. Without
//! the comment, nothing would show that the recipe is applied, or what taking it out should restore.

use crate::question::key_path;
use crate::rulebook::Rulebook;

const COMMENT_START: &str = "# Before a recipe lowered it: ";

/// One number of an action, and the value that it had before a recipe took 1 off it.
pub struct EarlierNumber<'a> {
    pub key: &'a str,
    pub value: i32,
}

impl<'a> EarlierNumber<'a> {
    /// Gives the number that a `KEY = VALUE` was lowered from. It gives `None` for an action that
    /// the base rulebook has, since that holds the number.
    pub fn before(setting: &'a str, base: &Rulebook) -> Option<EarlierNumber<'a>> {
        let ["action", action, ..] = key_path(setting)[..] else {
            return None;
        };
        if base.action(action).is_some() {
            return None;
        }
        let (key, lowered) = setting.rsplit_once(" = ")?;
        let value = lowered.parse::<i32>().ok()? + 1;
        Some(EarlierNumber { key, value })
    }

    fn comment(&self) -> String {
        format!("{COMMENT_START}{} = {}", self.key, self.value)
    }

    pub fn is_noted_in(&self, file_text: &str) -> bool {
        let comment = self.comment();
        file_text.lines().any(|line| line == comment)
    }

    /// Adds the comment at the end of a file, in place of any other about the same key.
    pub fn note_in(&self, file_text: &mut String) {
        self.erase_from(file_text);
        if !file_text.ends_with('\n') {
            file_text.push('\n');
        }
        file_text.push_str(&self.comment());
        file_text.push('\n');
    }

    pub fn erase_from(&self, file_text: &mut String) {
        let start = format!("{COMMENT_START}{} = ", self.key);
        let lines = file_text.split_inclusive('\n');
        *file_text = lines.filter(|line| !line.starts_with(&start)).collect();
    }
}
