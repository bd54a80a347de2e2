//! What the cells of a sweep differ in.

use super::ask::{Ask, With};
use super::input::{Input, Inputs};
use super::part::Part;
use crate::text::phrase::capitalised;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Axis {
    /// A rulebook key, by its place among those varied and its name.
    Rule(usize, String),
    Action,
    /// How many times a modifier applies.
    With(String),
    /// The same for the other side's roll, with the part that gives it.
    TheirWith(Part, String),
    Number(Input),
}

impl Axis {
    pub fn part(&self) -> Part {
        match self {
            Axis::Rule(..) => Part::Vary,
            Axis::Action => Part::Action,
            Axis::With(_) => Part::With,
            Axis::TheirWith(part, _) => *part,
            Axis::Number(input) => Part::Number(*input),
        }
    }

    pub fn label(&self) -> String {
        match self {
            Axis::Rule(_, name) => capitalised(name),
            Axis::Action => "Action".into(),
            Axis::With(id) => capitalised(id),
            Axis::TheirWith(part, id) => format!("{} {id}", capitalised(part.whose())),
            Axis::Number(input) => input.label().into(),
        }
    }

    /// Whether its places are things to set side by side, and not amounts.
    pub fn is_choice(&self) -> bool {
        matches!(self, Axis::Action | Axis::Rule(..))
    }

    /// A cell's number along it. A choice has none.
    pub fn number(&self, ask: &Ask, inputs: Inputs) -> Option<u16> {
        let count = |all: &[With], id: &str| all.iter().find(|with| with.id == id).map(With::count);
        match self {
            Axis::Action | Axis::Rule(..) => None,
            Axis::With(id) => count(&ask.with, id),
            Axis::TheirWith(_, id) => count(&ask.their_with, id),
            Axis::Number(input) => inputs[*input],
        }
    }
}

impl From<Input> for Axis {
    fn from(input: Input) -> Axis {
        Axis::Number(input)
    }
}
