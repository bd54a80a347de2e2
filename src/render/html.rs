//! Self-contained HTML pages.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::document::{Block, Document, ladder_table};
use super::table::Table;

/// Marks a page as this tool's own, and so as safe to write over.
pub const SIGNATURE: &str = "Written by spellodds";

pub const STYLE: &str = include_str!("page.css");

/// A whole page. Its policy lets it load nothing, so it behaves the same offline.
pub fn page(title: &str, style: &str, body: Markup) -> String {
    let policy =
        "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="generator" content=(SIGNATURE);
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(policy);
                link rel="icon" href="data:,";
                title { (title) }
                style { (PreEscaped(style)) }
            }
            body { (body) }
        }
    };
    page.into_string() + "\n"
}

/// The `id` of a heading.
pub fn anchor(heading: &str) -> String {
    let words = heading.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

pub fn blocks(document: &Document) -> Markup {
    let follows_chart =
        |index: usize| index > 0 && matches!(document.0[index - 1], Block::Chart(..));
    html! {
        @for (index, block) in document.0.iter().enumerate() {
            "\n"
            @match block {
                Block::Heading(1, text) => h1 { (text) },
                Block::Heading(2, text) => h2 id=(anchor(text)) { (text) },
                Block::Heading(_, text) => h3 { (text) },
                Block::Text(text) => p { (text) },
                Block::Note(text) => p.note { (text) },
                Block::List(items) => ul { @for item in items { li { (item) } } },
                Block::Ladder(bars) => (scrolling(&ladder_table(bars))),
                Block::Table(grid) if follows_chart(index) => details { summary { "The same as a table" } (scrolling(grid)) },
                Block::Table(grid) => (scrolling(grid)),
                // The chart's own text is escaped as it is drawn.
                Block::Chart(_, chart) => div.scroll.chart role="img" aria-label=(chart.title) tabindex="0" { (PreEscaped(chart.svg())) },
                Block::Links(links) => p.links { @for (text, file) in links { a href=(file) { (text) } " " } },
            }
        }
    }
}

fn scrolling(grid: &Table) -> Markup {
    html! { div.scroll tabindex="0" { (table(grid)) } }
}

pub fn table(table: &Table) -> Markup {
    let wordy = table.wordy();
    let class = |column: usize| wordy[column].then_some("w");
    html! {
        table {
            @if !table.title.is_empty() { caption { (table.title) } }
            thead { tr { @for (column, heading) in table.headings().enumerate() { th scope="col" class=[class(column)] { (heading) } } } }
            tbody {
                @for row in table.texts() {
                    tr {
                        @for (column, text) in row.iter().enumerate() {
                            @if column < table.down.len() { th scope="row" class=[class(column)] { (text) } }
                            @else { td class=[class(column)] { (text) } }
                        }
                    }
                }
            }
        }
    }
}
