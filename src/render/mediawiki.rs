//! Writes documents as MediaWiki markup, ready to paste into a game's wiki.

use super::document::{Block, Document, ladder_table};
use super::table::Table;
use crate::text::phrase::sanitize_line;

/// Writes a document. `chart_extension` is that of the charts' files, if they are to be uploaded
/// with the text. Without it the charts are left out.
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
        Block::Heading(level, text) => {
            let marks = "=".repeat(level + 1);
            format!("{marks} {} {marks}", escape(text))
        }
        Block::Headline(headline) => headline.to_markup("'''", escape),
        Block::Text(text) => escape(text),
        Block::Note(text) => format!("''{}''", escape(text)),
        Block::List(items) => {
            let lines: Vec<String> = items
                .iter()
                .map(|item| format!("* {}", escape(item)))
                .collect();
            lines.join("\n")
        }
        Block::Dice(dice) => escape(&dice.to_text()),
        Block::Ladder(bars) => render_table(&ladder_table(bars)),
        Block::Table(table) => render_table(table),
        Block::Chart(name, chart) => {
            let extension = chart_extension?;
            let title = escape(&chart.title);
            let name = escape(name);
            format!("[[File:{name}.{extension}|frameless|upright=2.5|alt={title}]]")
        }
        Block::Links(_) => return None,
    };
    Some(markup)
}

fn render_table(table: &Table) -> String {
    let mut lines = vec![r#"{| class="wikitable""#.to_owned()];
    if !table.title.is_empty() {
        lines.push(format!("|+ {}", escape(&table.title)));
    }
    let headings: Vec<String> = table.headings().map(|heading| escape(heading)).collect();
    lines.push(format!("! {}", headings.join(" !! ")));
    for row in table.row_texts() {
        let cells: Vec<String> = row.iter().map(|text| escape(text)).collect();
        lines.push("|-".into());
        lines.push(format!("| {}", cells.join(" || ")));
    }
    lines.push("|}".into());
    lines.join("\n")
}

/// Writes as an entity each character that the wiki would act on where it stands.
fn escape(text: &str) -> String {
    let text = sanitize_line(text);
    let mut escaped = String::new();
    for (offset, character) in text.char_indices() {
        let following = &text[offset + character.len_utf8()..];
        match character {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            _ if is_markup(character, offset == 0, following) => {
                escaped += &format!("&#{};", u32::from(character));
            }
            _ => escaped.push(character),
        }
    }
    escaped
}

/// Some characters are markup anywhere, and others only when doubled, in a URL, or at a line's
/// start.
fn is_markup(character: char, starts_line: bool, following: &str) -> bool {
    match character {
        '[' | ']' | '{' | '}' | '|' | '~' | '!' => true,
        '\'' | '_' | '-' if following.starts_with(character) => true,
        ':' if following.starts_with("//") => true,
        '=' | '*' | '#' | ':' | ';' | ' ' | '\'' => starts_line,
        _ => false,
    }
}
