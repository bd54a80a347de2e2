//! Writes documents as plain lines for one message in Discord or a MUSH.

mod escape;

use super::document::{Block, Document, LadderBar};
use super::number::IMPOSSIBLE;
use super::table::Table;
use crate::text::phrase::format_count;

/// Discord takes 2,000 characters. Bytes are counted, since no way of counting gives more.
const MAX_MESSAGE_BYTES: usize = 1990;
/// The room that is kept for the line which says that others were cut.
const CUT_NOTICE_BYTES: usize = 70;
/// The closing notes may take this much, however long the rest is.
const ROOM_KEPT_FOR_NOTES: usize = 800;
/// A longer line is shortened, so that it cannot crowd out all the others.
const MAX_LINE_BYTES: usize = 900;

/// A comma would touch the percent sign before it, which a MUSH would then swallow.
const SEPARATOR: &str = " / ";

/// Writes a document. Charts and links are left out, and so are lines past the limit of a message.
///
/// The notes at its end say where the figures came from, so other lines are cut before they are.
pub fn render(document: &Document) -> String {
    let blocks = document.0.iter().rev();
    let note_count = blocks
        .take_while(|block| matches!(block, Block::Note(_)))
        .count();
    let (body, notes) = document.0.split_at(document.0.len() - note_count);
    let body = lines_of(body);
    let notes = lines_of(notes);

    let room_for_notes = MAX_MESSAGE_BYTES.saturating_sub(count_bytes(&body));
    let notes = fit_lines(&notes, room_for_notes.max(ROOM_KEPT_FOR_NOTES));
    fit_lines(&body, MAX_MESSAGE_BYTES - notes.len()) + &notes
}

/// Writes lines of text as messages, each of which holds as many of them as a chat will take.
pub fn split_into_messages(texts: &[String]) -> Vec<String> {
    let mut messages: Vec<String> = Vec::new();
    for line in texts.iter().flat_map(|text| escape::safe_lines(text)) {
        let line = shorten(line) + "\n";
        match messages.last_mut() {
            Some(last) if last.len() + line.len() <= MAX_MESSAGE_BYTES => *last += &line,
            _ => messages.push(line),
        }
    }
    messages
}

fn lines_of(blocks: &[Block]) -> Vec<String> {
    let mut lines = Vec::new();
    for text in blocks.iter().flat_map(block_lines) {
        lines.extend(escape::safe_lines(&text).into_iter().map(shorten));
    }
    lines
}

fn count_bytes(lines: &[String]) -> usize {
    lines.iter().map(|line| line.len() + 1).sum()
}

/// Joins as many whole lines as fit in `max_bytes`, and says how many did not.
fn fit_lines(lines: &[String], max_bytes: usize) -> String {
    let room = if count_bytes(lines) <= max_bytes {
        max_bytes
    } else {
        max_bytes.saturating_sub(CUT_NOTICE_BYTES)
    };
    let mut text = String::new();
    for (index, line) in lines.iter().enumerate() {
        if text.len() + line.len() + 1 > room {
            let left_out = format_count((lines.len() - index) as u64, "more line", "more lines");
            text += &format!("(Cut here: {left_out} would not fit in one message.)\n");
            break;
        }
        text += line;
        text.push('\n');
    }
    text
}

fn shorten(line: String) -> String {
    if line.len() <= MAX_LINE_BYTES {
        return line;
    }
    let mut kept = String::new();
    for word in line.split_inclusive(' ') {
        if kept.len() + word.len() > MAX_LINE_BYTES {
            break;
        }
        kept += word;
    }
    kept + "(and more)"
}

fn block_lines(block: &Block) -> Vec<String> {
    match block {
        Block::Heading(_, text) | Block::Text(text) | Block::Note(text) => vec![text.clone()],
        Block::Headline(headline) => {
            let mut lines = vec![headline.to_text(), headline.legend().join(SEPARATOR)];
            lines.extend(headline.hints.iter().cloned());
            lines
        }
        Block::List(items) => items.clone(),
        Block::Dice(dice) => dice.to_text().lines().map(String::from).collect(),
        Block::Ladder(bars) => vec![ladder_line(bars)],
        Block::Table(table) => table_lines(table),
        Block::Chart(..) | Block::Links(_) => Vec::new(),
    }
}

fn ladder_line(bars: &[LadderBar]) -> String {
    let mut parts = Vec::new();
    for bar in bars {
        let figure = if bar.figure == IMPOSSIBLE {
            "never"
        } else {
            &bar.figure
        };
        parts.push(format!("{}: {figure}", bar.label));
    }
    parts.join(SEPARATOR)
}

/// Gives a line for each key row, in which every figure comes with the heading of its column.
fn table_lines(table: &Table) -> Vec<String> {
    let headings: Vec<&String> = table.headings().collect();
    let (label_headings, columns) = headings.split_at(table.label_headings.len());
    let mut lines = vec![table.title.clone()];
    let mut labels_in_force = vec![""; label_headings.len()];
    for (index, (labels, cells)) in table.rows.iter().enumerate() {
        // A table leaves blank the leading labels that repeat the row above.
        let repeated = labels.iter().take_while(|label| label.is_empty()).count();
        for (in_force, label) in labels_in_force.iter_mut().zip(labels).skip(repeated) {
            *in_force = label;
        }
        if !table.key_rows.is_empty() && !table.key_rows.contains(&index) {
            continue;
        }
        let mut figures = Vec::new();
        for (heading, cell) in columns.iter().zip(cells) {
            let text = cell.text_for_sentence();
            if !text.is_empty() {
                figures.push(after_heading(heading, &text));
            }
        }
        let row_name = name_row(label_headings, &labels_in_force);
        let figures = figures.join(SEPARATOR);
        if row_name.is_empty() || figures.is_empty() {
            lines.push(row_name + &figures);
        } else {
            lines.push(format!("{row_name} - {figures}"));
        }
    }
    lines
}

fn after_heading(heading: &str, text: &str) -> String {
    if heading.is_empty() {
        text.into()
    } else {
        format!("{heading}: {text}")
    }
}

/// Joins a row's labels. One with no words in it, such as a number of dice, needs its heading.
fn name_row(headings: &[&String], labels: &[&str]) -> String {
    let mut parts = Vec::new();
    for (heading, &label) in headings.iter().zip(labels) {
        if label.contains(char::is_alphabetic) {
            parts.push(label.to_owned());
        } else if !label.is_empty() && label != IMPOSSIBLE {
            parts.push(format!("{heading} {label}"));
        }
    }
    parts.join(", ")
}
