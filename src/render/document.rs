//! An answer for people to read, before it is written as terminal text, wiki markup or HTML.

use indexmap::IndexMap;

use super::chart::Chart;
use super::dice::ShownDice;
use super::headline::Headline;
use super::table::Table;
use super::table_cell::{FigureTag, TableCell};

/// One row of a ladder, which is a list of labelled figures with a bar beside each chance.
#[derive(Clone, Debug)]
pub struct LadderBar {
    pub label: String,
    /// The figure, already rounded and formatted.
    pub figure: String,
    /// The length of the bar, from 0 to 1. Only a chance has a bar.
    pub share: Option<f64>,
    /// The figure's margin and its exact value, in words. It may be empty.
    pub accuracy: String,
    pub tag: FigureTag,
    /// Whether a higher figure is worse.
    pub is_risk: bool,
}

/// One part of a document.
#[derive(Clone, Debug)]
pub enum Block {
    /// A heading's level, of which 1 is the top, and its text.
    Heading(usize, String),
    Headline(Headline),
    Text(String),
    List(Vec<String>),
    Ladder(Vec<LadderBar>),
    Dice(ShownDice),
    Table(Table),
    /// The name of the chart's file without its extension, and the chart.
    Chart(String, Chart),
    /// Links to files beside the page. Each is the link's text and the file's name.
    Links(Vec<(String, String)>),
    /// Small print.
    Note(String),
}

/// A series of blocks, in the order in which they are read.
#[derive(Clone, Debug, Default)]
pub struct Document(pub Vec<Block>);

impl Document {
    /// Starts a document with a top-level heading.
    pub fn titled(title: impl Into<String>) -> Document {
        Document(vec![Block::Heading(1, title.into())])
    }

    pub fn add_heading(&mut self, level: usize, text: impl Into<String>) {
        self.0.push(Block::Heading(level, text.into()));
    }

    pub fn add_headline(&mut self, headline: Headline) {
        self.0.push(Block::Headline(headline));
    }

    pub fn add_text(&mut self, text: impl Into<String>) {
        self.0.push(Block::Text(text.into()));
    }

    /// Adds a list under a line that introduces it. An empty list adds nothing.
    pub fn add_list(&mut self, introduction: &str, items: impl IntoIterator<Item = String>) {
        let items: Vec<String> = items.into_iter().collect();
        if !items.is_empty() {
            self.add_text(introduction);
            self.0.push(Block::List(items));
        }
    }

    /// Adds a table, unless it has no rows.
    pub fn add_table(&mut self, table: Table) {
        if !table.rows.is_empty() {
            self.0.push(Block::Table(table));
        }
    }

    /// Adds a chart, whose file will be called `name` and an extension.
    pub fn add_chart(&mut self, name: impl Into<String>, chart: Chart) {
        self.0.push(Block::Chart(name.into(), chart));
    }

    /// Adds links, each of which is its text and the name of a file beside the page.
    pub fn add_links(&mut self, links: Vec<(String, String)>) {
        self.0.push(Block::Links(links));
    }

    pub fn add_note(&mut self, text: impl Into<String>) {
        self.0.push(Block::Note(text.into()));
    }

    /// Puts the user's own title at the top and on each chart. The old title becomes plain text.
    pub fn retitle(&mut self, title: &str) {
        for block in &mut self.0 {
            match block {
                Block::Heading(1, text) => *block = Block::Text(std::mem::take(text)),
                Block::Chart(_, chart) => chart.retitle(title),
                _ => {}
            }
        }
        self.0.insert(0, Block::Heading(1, title.into()));
    }

    /// Shows some column headings by other names in every chart and, if `in_tables`, every table.
    pub fn apply_aliases(&mut self, aliases: &IndexMap<String, String>, in_tables: bool) {
        for block in &mut self.0 {
            match block {
                Block::Table(table) if in_tables => table.aliases.extend(aliases.clone()),
                Block::Chart(_, chart) => chart.apply_aliases(aliases),
                _ => {}
            }
        }
    }

    /// Gives each chart, after the name of its file.
    pub fn charts(&self) -> impl Iterator<Item = (&str, &Chart)> {
        self.0.iter().filter_map(|block| match block {
            Block::Chart(name, chart) => Some((name.as_str(), chart)),
            _ => None,
        })
    }

    /// Drops every chart but the first, and gives that one's file this name.
    #[cfg(feature = "cli")]
    pub fn keep_first_chart_as(&mut self, file_stem: &str) {
        let mut is_first = true;
        self.0.retain_mut(|block| match block {
            Block::Chart(name, _) => {
                *name = file_stem.into();
                std::mem::take(&mut is_first)
            }
            _ => true,
        });
    }

    /// Copies the block at `index`, which is a table, with the charts that draw it: those that have
    /// its title, or else those that stand beside it.
    pub fn table_with_charts(&self, index: usize) -> Document {
        let title = match &self.0[index] {
            Block::Table(table) => table.title.as_str(),
            _ => "",
        };
        let mut same_title = Vec::new();
        let mut beside = Vec::new();
        for (position, block) in self.0.iter().enumerate() {
            let Block::Chart(_, chart) = block else {
                continue;
            };
            if !title.is_empty() && chart.title.starts_with(title) {
                same_title.push(block.clone());
            } else if position.abs_diff(index) == 1 {
                beside.push(block.clone());
            }
        }
        let mut excerpt = Document(vec![self.0[index].clone()]);
        excerpt.0.extend(if same_title.is_empty() {
            beside
        } else {
            same_title
        });
        excerpt
    }

    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.0.iter().filter_map(|block| match block {
            Block::Table(table) => Some(table),
            _ => None,
        })
    }
}

/// Turns a ladder into a table, for the formats that draw no bars.
pub fn ladder_table(bars: &[LadderBar]) -> Table {
    let shows_accuracy = bars.iter().any(|bar| !bar.accuracy.is_empty());
    let mut table = Table::new("", &["Figure"], &["Value"]);
    if shows_accuracy {
        table.columns.push("Accuracy".into());
    }
    for bar in bars {
        let mut cells = vec![TableCell::Short(bar.figure.clone())];
        if shows_accuracy {
            cells.push(TableCell::Prose(bar.accuracy.clone()));
        }
        table.rows.push((vec![bar.label.clone()], cells));
    }
    table
}
