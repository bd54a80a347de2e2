//! The opening of an answer: one large figure, what to do for it, and a bar of how it can end.

use super::table_cell::FigureTag;

/// The characters in a bar that is drawn as text.
const TEXT_BAR_WIDTH: usize = 20;

/// What a player needs of an answer, at a glance.
#[derive(Clone, Debug, Default)]
pub struct Headline {
    /// Whose chance it is. It is empty unless they were chosen from several.
    pub who: String,
    /// The figure, already rounded, with its tag. It is `None` if there are no odds to give.
    pub figure: Option<(String, FigureTag)>,
    /// The words after the figure, such as "to stop the spell". With no figure, they are a whole
    /// sentence but for its full stop.
    pub goal: String,
    /// What to roll and pay, and how long that takes.
    pub instructions: StyledText,
    /// The ways that it can end. No two overlap, and their shares add up to 1. It may be empty.
    pub endings: Vec<Ending>,
    /// Sentences on what would change the picture.
    pub hints: Vec<String>,
}

/// One way that an attempt can end.
#[derive(Clone, Debug)]
pub struct Ending {
    pub label: String,
    /// Its chance, from 0 to 1.
    pub share: f64,
    /// The same chance, already rounded.
    pub figure: String,
    /// It is `None` if no one metric measures this ending.
    pub tag: Option<FigureTag>,
    pub tone: EndingTone,
}

/// How welcome an ending is, from most to least. It decides the ending's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EndingTone {
    Success,
    Partial,
    Failure,
    /// A failure in which the last roll could not even be made.
    NoAttempt,
    Botch,
}

/// Sentences in which some words stand out.
#[derive(Clone, Debug, Default)]
pub struct StyledText {
    /// Each is some text, and whether it is bold.
    pub runs: Vec<(String, bool)>,
}

impl StyledText {
    /// Begins a new sentence with these words.
    pub fn start_sentence(&mut self, text: impl Into<String>) {
        if !self.runs.is_empty() {
            self.add(" ");
        }
        self.add(text);
    }

    pub fn add(&mut self, text: impl Into<String>) {
        self.runs.push((text.into(), false));
    }

    pub fn add_bold(&mut self, text: impl Into<String>) {
        self.runs.push((text.into(), true));
    }

    pub fn to_text(&self) -> String {
        self.runs.iter().map(|(text, _)| text.as_str()).collect()
    }
}

impl Headline {
    /// Gives the first sentence, such as "Warlock: 82% to stop the spell."
    pub fn first_sentence(&self) -> String {
        let mut sentence = String::new();
        if !self.who.is_empty() {
            sentence += &format!("{}: ", self.who);
        }
        if let Some((figure, _)) = &self.figure {
            sentence += &format!("{figure} ");
        }
        format!("{sentence}{}.", self.goal)
    }

    /// Gives the first sentence and the instructions, as one paragraph.
    pub fn to_text(&self) -> String {
        let paragraph = format!("{} {}", self.first_sentence(), self.instructions.to_text());
        paragraph.trim_end().into()
    }

    /// Gives each ending with its chance, as in "Stopped 49%".
    pub fn legend(&self) -> Vec<String> {
        self.endings
            .iter()
            .map(|ending| format!("{} {}", ending.label, ending.figure))
            .collect()
    }

    /// Draws the bar in characters, with the legend after it. It is empty if there are no endings.
    pub fn bar_and_legend(&self) -> String {
        if self.endings.is_empty() {
            return String::new();
        }
        let mut bar = String::new();
        let mut share_so_far = 0.0;
        for ending in &self.endings {
            // Rounding the running total keeps the bar the same width for any shares.
            share_so_far += ending.share;
            let end = (share_so_far * TEXT_BAR_WIDTH as f64).round() as usize;
            while bar.chars().count() < end {
                bar.push(ending.tone.shade());
            }
        }
        format!("{bar}  {}", self.legend().join(", "))
    }

    /// Writes it as paragraphs of wiki markup. `bold` is the mark that goes round bold text.
    pub(super) fn to_markup(&self, bold: &str, escape: fn(&str) -> String) -> String {
        let first_sentence = escape(&self.first_sentence());
        let instructions = escape(&self.instructions.to_text());
        let opening = format!("{bold}{first_sentence}{bold} {instructions}");
        let mut paragraphs = vec![
            opening.trim_end().to_owned(),
            escape(&self.bar_and_legend()),
            escape(&self.hints.join(" ")),
        ];
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        paragraphs.join("\n\n")
    }
}

impl EndingTone {
    fn shade(self) -> char {
        match self {
            EndingTone::Success => '█',
            EndingTone::Partial => '▒',
            EndingTone::Failure => '░',
            EndingTone::NoAttempt => '·',
            EndingTone::Botch => '×',
        }
    }
}
