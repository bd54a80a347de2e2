//! What the cells of a sweep differ in.

use super::ask::{Ask, With};
use super::input::{Input, Inputs};
use super::part::Part;
use crate::text::phrase::capitalised;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Axis {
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
            Axis::Action => Part::Action,
            Axis::With(_) => Part::With,
            Axis::TheirWith(part, _) => *part,
            Axis::Number(input) => Part::Number(*input),
        }
    }

    pub fn label(&self) -> String {
        match self {
            Axis::Action => "Action".into(),
            Axis::With(id) => capitalised(id),
            Axis::TheirWith(part, id) => format!("{} {id}", capitalised(part.whose())),
            Axis::Number(input) => input.label().into(),
        }
    }

    /// A cell's number along it. An action has none.
    pub fn number(&self, ask: &Ask, inputs: Inputs) -> Option<u16> {
        let count = |all: &[With], id: &str| all.iter().find(|with| with.id == id).map(With::count);
        match self {
            Axis::Action => None,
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
