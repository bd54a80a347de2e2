//! A table for people: the one shape from which text tables, pivoted CSV and charts are made.

use indexmap::{IndexMap, IndexSet};

use super::number;
use super::records::{Field, Records};
use crate::stats::Estimate;

#[derive(Clone, Debug, PartialEq)]
pub enum Slot {
    Figure(Estimate),
    /// A figure to be shown in whole percentages.
    Rough(Estimate),
    Change(Estimate),
    /// Another slot, with what its figure is.
    Tagged(Box<(Slot, Tag)>),
    /// The rules forbid this cell.
    Refused,
    /// Set to the right, like a number.
    Short(String),
    /// Set to the left, and wrapped.
    Prose(String),
}

/// What a figure is, for programs that read a page.
#[derive(Clone, Debug, PartialEq)]
pub struct Tag {
    pub metric: &'static str,
    pub of: String,
    pub value: Option<f64>,
}

impl Slot {
    pub const BLANK: Slot = Slot::Short(String::new());

    pub fn text(&self) -> String {
        match self {
            Slot::Figure(estimate) => number::figure(estimate),
            Slot::Rough(estimate) => number::figure_to(estimate, 0),
            Slot::Change(estimate) => number::change(estimate),
            Slot::Tagged(inner) => inner.0.text(),
            Slot::Refused => "n/a".into(),
            Slot::Short(text) | Slot::Prose(text) => text.clone(),
        }
    }

    /// As [`Slot::text`], for a sentence, where a dash would say nothing.
    pub fn spoken(&self) -> String {
        match self.estimate() {
            Some(&Estimate { value: Some(0.0), is_chance: true, is_certain: true, .. }) => {
                "0%".into()
            }
            _ => self.text(),
        }
    }

    pub fn estimate(&self) -> Option<&Estimate> {
        match self {
            Slot::Tagged(inner) => inner.0.estimate(),
            Slot::Figure(estimate) | Slot::Rough(estimate) | Slot::Change(estimate) => {
                Some(estimate)
            }
            _ => None,
        }
    }

    #[must_use]
    pub fn untagged(self) -> Slot {
        if let Slot::Tagged(inner) = self { inner.0 } else { self }
    }

    pub fn tag(&self) -> Option<&Tag> {
        if let Slot::Tagged(inner) = self { Some(&inner.1) } else { None }
    }

    pub fn value(&self) -> Option<f64> {
        self.estimate()?.value
    }
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub title: String,
    /// The headings of the columns that label the rows.
    pub down: Vec<String>,
    pub columns: Vec<String>,
    pub rows: Vec<(Vec<String>, Vec<Slot>)>,
    /// Headings that people see by another name. A spreadsheet's columns keep their own.
    pub aliases: IndexMap<String, String>,
}

impl Table {
    pub fn new(title: impl Into<String>, down: &[impl AsRef<str>], columns: &[&str]) -> Table {
        let down = down.iter().map(|text| text.as_ref().into()).collect();
        Table {
            title: title.into(),
            down,
            columns: columns.iter().map(|&text| text.into()).collect(),
            ..Table::default()
        }
    }

    /// Gathers (row labels, column, slot) into a grid, with rows and columns in the order first met.
    pub fn pivot(
        title: impl Into<String>,
        down: &[impl AsRef<str>],
        slots: impl IntoIterator<Item = (Vec<String>, String, Slot)>,
    ) -> Table {
        let (mut columns, mut rows) = (IndexSet::new(), IndexMap::<_, Vec<Slot>>::new());
        for (labels, column, slot) in slots {
            let (place, row) = (columns.insert_full(column).0, rows.entry(labels).or_default());
            row.resize(row.len().max(place + 1), Slot::BLANK);
            row[place] = slot;
        }
        rows.values_mut().for_each(|row| row.resize(columns.len(), Slot::BLANK));
        Table {
            columns: columns.into_iter().collect(),
            rows: rows.into_iter().collect(),
            ..Table::new(title, down, &[])
        }
    }

    /// No more than its first rows and columns.
    pub fn cut(&self, rows: usize, columns: usize) -> Table {
        self.picked(rows, &Vec::from_iter(0..columns.min(self.columns.len())))
    }

    /// Just the columns at these places.
    pub fn only(&self, columns: &[usize]) -> Table {
        self.picked(usize::MAX, columns)
    }

    fn picked(&self, rows: usize, columns: &[usize]) -> Table {
        let row = |(labels, slots): &(Vec<String>, Vec<Slot>)| {
            (
                labels.clone(),
                columns.iter().filter_map(|&column| slots.get(column).cloned()).collect(),
            )
        };
        Table {
            title: self.title.clone(),
            down: self.down.clone(),
            columns: columns.iter().map(|&column| self.columns[column].clone()).collect(),
            rows: self.rows.iter().take(rows).map(row).collect(),
            aliases: self.aliases.clone(),
        }
    }

    /// The same table with no word of what its figures are, for a page that answers no question.
    #[must_use]
    pub fn untagged(mut self) -> Table {
        for slot in self.rows.iter_mut().flat_map(|(_, slots)| slots) {
            *slot = std::mem::replace(slot, Slot::BLANK).untagged();
        }
        self
    }

    /// For a table in which only what the rules forbid has no figure.
    pub fn refuse_blanks(&mut self) {
        let slots = self.rows.iter_mut().flat_map(|(_, slots)| slots);
        slots.filter(|slot| **slot == Slot::BLANK).for_each(|slot| *slot = Slot::Refused);
    }

    pub fn headings(&self) -> impl Iterator<Item = &String> {
        self.down
            .iter()
            .chain(&self.columns)
            .map(|heading| self.aliases.get(heading).unwrap_or(heading))
    }

    /// Each row as text, labels first.
    pub fn texts(&self) -> impl Iterator<Item = Vec<String>> {
        self.rows.iter().map(|(labels, slots)| {
            labels.iter().cloned().chain(slots.iter().map(Slot::text)).collect()
        })
    }

    /// The characters that each column takes, with nothing wrapped.
    pub fn widths(&self) -> Vec<usize> {
        let mut widths: Vec<usize> =
            self.headings().map(|heading| heading.chars().count()).collect();
        for row in self.texts() {
            widths
                .iter_mut()
                .zip(row)
                .for_each(|(width, text)| *width = text.chars().count().max(*width));
        }
        widths
    }

    /// For each of [`Table::headings`], whether its column holds words rather than numbers.
    pub fn wordy(&self) -> Vec<bool> {
        let labels = (0..self.down.len()).map(|index| {
            self.rows.iter().any(|(labels, _)| labels[index].contains(char::is_alphabetic))
        });
        let slots = (0..self.columns.len())
            .map(|index| self.rows.iter().any(|(_, slots)| matches!(slots[index], Slot::Prose(_))));
        labels.chain(slots).collect()
    }

    pub fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.rows.iter().flat_map(|(_, slots)| slots)
    }

    /// The table for a spreadsheet, with its numbers in full.
    pub fn records(&self) -> Records<'_> {
        let row = |(labels, slots): &(Vec<String>, Vec<Slot>)| {
            let slots = slots.iter().map(|slot| match slot {
                Slot::Short(text) | Slot::Prose(text) => text.clone().into(),
                Slot::Tagged(inner) => inner.1.value.into(),
                other => other.value().into(),
            });
            labels.iter().cloned().map(Field::from).chain(slots).collect()
        };
        Records {
            columns: [&self.down[..], &self.columns].concat(),
            rows: Box::new(self.rows.iter().map(row)),
        }
    }
}
