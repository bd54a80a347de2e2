//! The report's two front doors: the odds page, and a README for browsing a repository.

use maud::{PreEscaped, html};

use crate::render::{Block, Document, SIGNATURE, html as page, markdown};
use crate::rulebook::Basis;
use crate::view::footer::{agreement, caption};

pub const PAGE: &str = "index.html";
pub const README: &str = "README.md";

const TITLE: &str = "Odds of dispelling and counterspelling";
const KEY: &str = "A dash marks what cannot happen, and n/a what the rules forbid. \
    The CSV files give each figure in full, with its 95% interval if it was simulated.";

fn provenance(basis: &Basis) -> String {
    [Some(caption(basis)), agreement(basis), Some(KEY.into())]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}

/// `sheets` are the printable pages: words, and the file's name.
pub fn odds_page(
    lookup: &serde_json::Value,
    sheets: &[(String, String)],
    body: &Document,
    basis: &Basis,
) -> String {
    let chapters = body.0.iter().filter_map(|block| match block {
        Block::Heading(2, title) => Some(title),
        _ => None,
    });
    // With no "<" left, nothing in a user's names can end the script.
    let lookup = lookup.to_string().replace('<', "\\u003c");
    let content = html! {
        main {
            h1 { "Spell odds" }
            (PreEscaped(include_str!("lookup/form.html")))
            nav.links aria-label="Contents" {
                @for title in chapters { a href={ "#" (page::anchor(title)) } { (title) } " " }
                @for (text, file) in sheets { a href=(file) { (text) } " " }
            }
            p.note { (provenance(basis)) }
            (page::blocks(body))
        }
        footer { p.note { (SIGNATURE) ", an unofficial fan tool." } }
        script #odds type="application/json" { (PreEscaped(lookup)) }
        script type="module" { (PreEscaped(include_str!("lookup/lookup.js"))) }
    };
    page::page(TITLE, &[page::STYLE, include_str!("lookup/lookup.css")].concat(), content)
}

pub fn readme(sheets: &[(String, String)], body: &Document, basis: &Basis) -> String {
    let mut document = Document::titled(TITLE);
    document.text(format!("{SIGNATURE} report. {}", provenance(basis)));
    let front = [("The odds page, with a lookup (open it in a browser)".into(), PAGE.into())];
    document.0.push(Block::Links([&front, sheets].concat()));
    document.0.extend(body.0.iter().cloned());
    format!("<!-- {SIGNATURE} -->\n\n{}", markdown::render(&document, true))
}
