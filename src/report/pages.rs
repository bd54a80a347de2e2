//! The report's two front doors: the odds page, and a README for browsing a repository.

use std::io::Read;

use base64::prelude::*;
use flate2::Compression;
use flate2::read::GzEncoder;
use maud::{PreEscaped, html};

use crate::party::Record;
use crate::render::{Block, Document, SIGNATURE, html as page, markdown};
use crate::rulebook::{Basis, PackedBook};
use crate::view::footer::{agreement, caption};

pub const PAGE: &str = "index.html";
pub const README: &str = "README.md";

const TITLE: &str = "Odds of spells and dice";
const KEY: &str = "A dash marks what cannot happen, and n/a what the rules forbid. \
    The CSV files give each figure in full, with its 95% interval if it was simulated.";

fn provenance(basis: &Basis) -> String {
    [Some(caption(basis)), agreement(basis), Some(KEY.into())]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}

/// What lets a page on a web host be installed, and work offline.
pub const HOSTED: [(&str, &str); 2] = [
    ("spellodds.webmanifest", include_str!("../../web/src/spellodds.webmanifest")),
    ("spellodds-offline.js", include_str!("../../web/built/offline.js")),
];

/// `sheets` are the printable pages: words, and the file's name.
pub fn odds_page(
    books: Vec<PackedBook>,
    party: Vec<Record>,
    sheets: &[(String, String)],
    body: &Document,
    basis: &Basis,
) -> String {
    let chapters = body.0.iter().filter_map(|block| match block {
        Block::Heading(2, title) => Some(title),
        _ => None,
    });
    let plain = |block: &Block| {
        if let Block::Table(table) = block {
            Block::Table(table.clone().untagged())
        } else {
            block.clone()
        }
    };
    let start = serde_json::json!({ "op": "start", "books": books, "party": party }).to_string();
    let mut packed = Vec::new();
    GzEncoder::new(start.as_bytes(), Compression::best())
        .read_to_end(&mut packed)
        .expect("packing in memory cannot fail");
    let [built_in, engine] = [&packed, &include_bytes!("../../web/built/engine.wasm.gz")[..]]
        .map(|bytes| BASE64_STANDARD.encode(bytes));
    // The app's script comes before the report, so that it starts without waiting for all the charts.
    let content = html! {
        main {
            h1 { "Spell odds" }
            div #app {
                p.note { "With scripts on, your own questions, party and scene are here. The report below needs none." }
            }
            script #built-in type="application/gzip" { (PreEscaped(built_in)) }
            script #engine type="application/gzip" { (PreEscaped(engine)) }
            script #worker type="text/plain" { (PreEscaped(include_str!("../../web/built/worker.js"))) }
            script { (PreEscaped(include_str!("../../web/built/app.js"))) }
            div #report {
                h2 #contents { "The report" }
                nav.links aria-label="Contents" {
                    @for title in chapters { a href={ "#" (page::anchor(title)) } { (title) } " " }
                    @for (text, file) in sheets { a href=(file) { (text) } " " }
                }
                p.note { (provenance(basis)) }
                (page::blocks(&Document(body.0.iter().map(plain).collect())))
            }
        }
        footer { p.note { (SIGNATURE) ", an unofficial fan tool." } }
    };
    page::page(TITLE, &[page::STYLE, include_str!("../../web/src/app.css")].concat(), content)
}

pub fn readme(sheets: &[(String, String)], body: &Document, basis: &Basis) -> String {
    let mut document = Document::titled(TITLE);
    document.text(format!("{SIGNATURE} report. {}", provenance(basis)));
    let front =
        [("The odds page, for your own questions (open it in a browser)".into(), PAGE.into())];
    document.0.push(Block::Links([&front, sheets].concat()));
    document.0.extend(body.0.iter().cloned());
    format!("<!-- {SIGNATURE} -->\n\n{}", markdown::render(&document, Some("svg")))
}

/// The whole report for a wiki or a post, in the markup that `render` writes, with its charts as PNG.
pub fn to_paste(
    body: &Document,
    basis: &Basis,
    render: fn(&Document, Option<&str>) -> String,
) -> String {
    let mut document = Document::titled(TITLE);
    document.text(provenance(basis));
    document.0.extend(body.0.iter().filter(|block| !matches!(block, Block::Links(_))).cloned());
    format!("<!-- {SIGNATURE} -->\n\n{}", render(&document, Some("png")))
}
