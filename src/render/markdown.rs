//! Writes documents as Markdown, ready to paste or to browse in a repository.

use super::document::{Block, Document, ladder_table};
use super::table::Table;
use crate::text::phrase::sanitize_line;

/// Writes a document. `chart_extension` is that of the charts' files, if they and the linked files
/// will lie beside the text. Without it the charts and the links are left out.
pub fn render(document: &Document, chart_extension: Option<&str>) -> String {
    let blocks: Vec<String> = document
        .0
        .iter()
        .filter_map(|block| render_block(block, chart_extension))
        .collect();
    blocks.join("\n\n") + "\n"
}

/// Gives `None` for a block that is left out.
fn render_block(block: &Block, chart_extension: Option<&str>) -> Option<String> {
    let markup = match block {
        Block::Heading(level, text) => format!("{} {}", "#".repeat(*level), escape(text)),
        Block::Headline(headline) => headline.to_markup("**", escape),
        Block::Text(text) => escape(text),
        Block::Note(text) => format!("*{}*", escape(text)),
        Block::List(items) => {
            let lines: Vec<String> = items
                .iter()
                .map(|item| format!("- {}", escape(item)))
                .collect();
            lines.join("\n")
        }
        Block::Dice(dice) => escape(&dice.to_text()),
        Block::Ladder(bars) => render_table(&ladder_table(bars)),
        Block::Table(table) => render_table(table),
        Block::Chart(name, chart) => {
            let extension = chart_extension?;
            let address = escape_address(name);
            format!("![{}]({address}.{extension})", escape(&chart.title))
        }
        Block::Links(_) if chart_extension.is_none() => return None,
        Block::Links(links) => {
            let links: Vec<String> = links
                .iter()
                .map(|(text, file)| format!("[{}]({file})", escape(text)))
                .collect();
            links.join(" · ")
        }
    };
    Some(markup)
}

fn render_table(table: &Table) -> String {
    let mut lines = Vec::new();
    if !table.title.is_empty() {
        lines.push(format!("**{}**\n", escape(&table.title)));
    }
    lines.push(render_row(table.headings().map(|heading| escape(heading))));
    lines.push(render_row(
        table.prose_columns().into_iter().map(alignment_mark),
    ));
    for row in table.row_texts() {
        lines.push(render_row(row.iter().map(|text| escape(text))));
    }
    lines.join("\n")
}

fn render_row(cells: impl Iterator<Item = String>) -> String {
    let cells: Vec<String> = cells.collect();
    format!("| {} |", cells.join(" | "))
}

/// Aligns words to the left and numbers to the right.
fn alignment_mark(is_prose: bool) -> String {
    if is_prose { "---".into() } else { "--:".into() }
}

/// Percent-encodes whatever in a file's name would end a link or change its meaning.
fn escape_address(name: &str) -> String {
    let mut address = String::new();
    for character in name.chars() {
        if !character.is_ascii() || character.is_ascii_alphanumeric() || "-_.".contains(character) {
            address.push(character);
        } else {
            address += &format!("%{:02X}", u32::from(character));
        }
    }
    address
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in sanitize_line(text).chars() {
        match character {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '\\' | '*' | '_' | '[' | ']' | '|' | '`' | '#' | '~' | '$' => {
                escaped.push('\\');
                escaped.push(character);
            }
            _ => escaped.push(character),
        }
    }
    escape_line_start(escaped.trim_start())
}

/// Escapes what would begin a list or underline a heading at the start of a line: "- ", "1. ",
/// "==".
fn escape_line_start(text: &str) -> String {
    let rest = text.trim_start_matches(|character: char| character.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    let mark = rest.split(' ').next().unwrap_or_default();
    let is_markup = if digits.is_empty() {
        !mark.is_empty() && mark.chars().all(|character| "-+=".contains(character))
    } else {
        mark == "." || mark == ")"
    };
    if is_markup {
        format!("{digits}\\{rest}")
    } else {
        text.into()
    }
}
