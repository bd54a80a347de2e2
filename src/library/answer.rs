//! The public methods that put an [`Answer`] into words.

use super::writeup::Writeup;
use crate::study::Answer;
use crate::view;
use crate::view::answer::FigureDetail;
use crate::view::phrases::describe_cells_and_rules;

impl Answer {
    /// What was asked, in the game's words.
    pub fn title(&self) -> String {
        describe_cells_and_rules(self.cells.iter())
    }

    /// The answer as Markdown or a chart, with its explanation and assumptions.
    pub fn writeup(&self) -> Writeup {
        let document = match &self.only {
            Some(only) => view::answer::document(self, Some(only), FigureDetail::NoHeadline),
            None => view::answer::document(self, None, FigureDetail::ForPlay),
        };
        Writeup::new(document, &self.basis)
    }
}
