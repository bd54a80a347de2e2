//! What reading a roster guessed, ignored and doubted, and telling it briefly.

use indexmap::{IndexMap, IndexSet};

use crate::text::names::{fold, same};
use crate::text::phrase::{excerpt, inert, list};

const MOST_WARNINGS: usize = 20;
const MOST_LISTED: usize = 30;

#[derive(Default)]
pub struct Findings {
    /// What was typed, and what it was read as.
    pub guessed: IndexSet<(String, String)>,
    pub ignored_columns: IndexSet<String>,
    pub ignored: IndexSet<String>,
    /// Powers that have no rating, and so one dot.
    pub unrated: IndexSet<String>,
    /// Readings that are kept though another may have been meant.
    pub doubts: IndexSet<String>,
    /// Keyed by what is complained of, so that each is told once.
    warnings: IndexMap<String, String>,
}

fn some(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().checked_sub(MOST_LISTED + 1).map(|more| format!("{} more", more + 1));
    list(items.take(MOST_LISTED).chain(more), "and")
}

impl Findings {
    pub fn guess(&mut self, typed: &str, meant: &str) {
        if !same(typed, meant) {
            self.guessed.insert((excerpt(typed), meant.into()));
        }
    }

    pub fn warn(&mut self, about: &str, warning: impl FnOnce() -> String) {
        self.warnings.entry(fold(about)).or_insert_with(warning);
    }

    /// The one note, and the warnings.
    pub fn told(self, source: &str) -> (Option<String>, Vec<String>) {
        let quoted =
            |names: IndexSet<String>| some(names.into_iter().map(|name| format!("\"{name}\"")));
        let columns = if self.ignored_columns.len() == 1 {
            "Ignored the column"
        } else {
            "Ignored the columns"
        };
        let parts = [
            (
                "Read",
                some(self.guessed.into_iter().map(|(typed, meant)| format!("{typed} as {meant}"))),
            ),
            ("Took one dot, for want of a rating, in", some(self.unrated.into_iter())),
            (columns, quoted(self.ignored_columns)),
            ("Ignored as unknown:", quoted(self.ignored)),
        ];
        let parts = parts
            .into_iter()
            .filter(|(_, names)| !names.is_empty())
            .map(|(lead, names)| format!("{lead} {names}."));
        let note =
            parts.chain(self.doubts.into_iter().take(MOST_WARNINGS)).collect::<Vec<_>>().join(" ");
        let untold = self.warnings.len().saturating_sub(MOST_WARNINGS);
        let mut warnings: Vec<String> = self.warnings.into_values().take(MOST_WARNINGS).collect();
        warnings.extend((untold > 0).then(|| format!("{source}: and {untold} more like these")));
        ((!note.is_empty()).then(|| format!("{source}: {}", inert(&note))), warnings)
    }
}
