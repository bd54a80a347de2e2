//! Writes the report's text as the odds page, as a README, or as markup to paste elsewhere.

use std::io::Read;

use base64::prelude::*;
use flate2::Compression;
use flate2::read::GzEncoder;
use maud::{Markup, PreEscaped, html};

use super::base91;
use super::chapter::WrittenChapter;
use super::chapter_html::render_chapter;
use super::sampling::ReportSampling;
use crate::party::CharacterRecord;
use crate::render::html::{anchor, render_page_with_head};
use crate::render::{Block, Document, SIGNATURE, markdown};
use crate::rulebook::{AnswerBasis, PackedRulebook};
use crate::view::footer::{describe_engine_agreement, source_caption};

pub const ODDS_PAGE_FILE: &str = "index.html";
pub const README_FILE: &str = "README.md";

const TITLE: &str = "Odds of spells and dice";
const CSV_NOTE: &str =
    "The CSV files give each figure in full, with its 95% interval if it was simulated.";

/// The names and bytes of the files that let a page on a web host be installed, and work offline.
const HOSTING_FILES: [(&str, &[u8]); 2] = [
    (
        "spellodds.webmanifest",
        include_bytes!("../../web/src/spellodds.webmanifest"),
    ),
    (
        "spellodds-offline.js",
        include_bytes!("../../web/built/offline.js"),
    ),
];

/// The icon for an iPhone's home screen. It is within the page, which may be hosted alone.
const HOME_SCREEN_ICON: &[u8] = include_bytes!("../../web/src/report/icon-180.png");

/// Hides what is written for a reader with no script, before that is ever drawn. A browser that
/// lacks these two cannot start the engine, and may not even parse the page's script.
const MARK_AS_SCRIPTED: &str = "if (window.WebAssembly && window.DecompressionStream) \
    document.documentElement.classList.add('scripted')";

/// Has a browser that will run the app take the report for plain text, which it parses five times as
/// fast. The script writes the start tag, so that the report is shown however scripts are blocked.
const SKIP_REPORT: &str = "if (document.documentElement.classList.contains('scripted')) \
    document.write('<noscript id=written-report>')";

/// The engine is written in pieces of this many characters, which a browser parses faster than one
/// long text. Each can be decoded alone.
const ENGINE_PIECE_LENGTH: usize = 8192 * base91::DIGITS_IN_GROUP;

/// More character references than this, as for rules in another alphabet, would take too much room.
const MAX_CHARACTER_REFERENCES: usize = 3000;

/// The size that the odds page keeps to, so that it can be sent in a chat and opens quickly.
const MAX_PAGE_BYTES: usize = 3_500_000;

/// The code that makes the odds page run. A page that writes another page hands over its own.
#[derive(Clone, Default, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PageScripts {
    /// The WebAssembly, gzipped and in base 91.
    engine: String,
    worker: String,
    app: String,
    style: String,
    /// The game that a page is published for. The command's report has none, and its page is known
    /// by its address.
    #[serde(default)]
    #[cfg_attr(test, ts(optional))]
    game_id: Option<String>,
    #[serde(default)]
    #[cfg_attr(test, ts(optional))]
    game_name: Option<String>,
    /// When the game was published, in milliseconds since 1970.
    #[serde(default)]
    #[cfg_attr(test, ts(optional))]
    published_at: Option<u64>,
    /// The name and bytes of each file that goes beside the page in a report's folder.
    #[serde(skip)]
    pub(super) hosting_files: &'static [(&'static str, &'static [u8])],
}

impl PageScripts {
    /// Gives the scripts in `web/built`, which are embedded in this program.
    pub fn built() -> PageScripts {
        PageScripts {
            engine: base91::encode(include_bytes!("../../web/built/engine.wasm.gz")),
            worker: include_str!("../../web/built/worker.js").into(),
            app: include_str!("../../web/built/app.js").into(),
            style: include_str!("../../web/built/app.css").into(),
            game_id: None,
            game_name: None,
            published_at: None,
            hosting_files: &HOSTING_FILES,
        }
    }
}

/// A GM screen, or the character cards.
pub struct PrintablePage {
    pub title: String,
    pub file: String,
    pub html: String,
}

/// Whether the report is many files or one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReportPackaging {
    /// The charts, and the files that a web host needs, lie beside the odds page.
    Folder,
    /// Only the odds page is wanted.
    OneFile,
}

/// What the odds page holds: the report, and the rules and party with which its app starts.
pub struct OddsPage<'a> {
    pub chapters: &'a [WrittenChapter],
    pub basis: &'a AnswerBasis,
    pub rulebooks: Vec<PackedRulebook>,
    pub party: Vec<CharacterRecord>,
    pub printable_pages: &'a [PrintablePage],
}

impl OddsPage<'_> {
    /// Writes the page with as many printable pages as there is room for. Those are for readers
    /// with no script, since the app makes its own.
    pub fn render(&self, scripts: &PageScripts) -> String {
        let mut embedded = self.printable_pages;
        loop {
            let page = self.render_with(scripts, embedded);
            match embedded.split_last() {
                Some((_, fewer)) if page.len() > MAX_PAGE_BYTES => embedded = fewer,
                _ => return page,
            }
        }
    }

    fn render_with(&self, scripts: &PageScripts, embedded: &[PrintablePage]) -> String {
        let start_request = self.packed_start_request(scripts);
        let icon = BASE64_STANDARD.encode(HOME_SCREEN_ICON);
        let head = html! {
            link rel="apple-touch-icon" href={ "data:image/png;base64," (icon) };
            meta name="apple-mobile-web-app-title" content="Spell odds";
            script { (PreEscaped(MARK_AS_SCRIPTED)) }
        };
        let report = html! {
            (self.render_contents(embedded))
            (self.render_chapters())
        };
        // The app's script comes last, so that it finds all the rest when it runs.
        let content = html! {
            main {
                div #app { (render_no_script_message()) }
                script { (PreEscaped(SKIP_REPORT)) }
                div #report { (as_ascii(report)) }
                // A browser ignores this if the start tag was not written.
                (PreEscaped("</noscript>"))
                script #built-in type="application/gzip" { (PreEscaped(start_request)) }
                (render_engine(&scripts.engine))
                script #worker type="text/plain" { (PreEscaped(&scripts.worker)) }
                script #script { (PreEscaped(&scripts.app)) }
            }
            footer { p.note { (SIGNATURE) ", an unofficial fan tool." } }
        };
        render_page_with_head(TITLE, &scripts.style, head, content)
    }

    /// Gives the request that hands the engine its rules and party, as gzipped JSON in base 64.
    fn packed_start_request(&self, scripts: &PageScripts) -> String {
        let request = serde_json::json!({
            "op": "start",
            "books": self.rulebooks,
            "party": self.party,
            "game_id": scripts.game_id,
            "game_name": scripts.game_name,
            "published_at": scripts.published_at,
        });
        let json = request.to_string();
        let mut gzipped = Vec::new();
        GzEncoder::new(json.as_bytes(), Compression::best())
            .read_to_end(&mut gzipped)
            .expect("packing in memory cannot fail");
        BASE64_STANDARD.encode(gzipped)
    }

    /// Gives the chapters in runs, each of which has one heading.
    fn headed_chapters(&self) -> impl Iterator<Item = &[WrittenChapter]> {
        self.chapters.chunk_by(WrittenChapter::shares_heading_with)
    }

    /// Writes links to the chapters, and the printable pages.
    fn render_contents(&self, embedded: &[PrintablePage]) -> Markup {
        html! {
            h2 #contents { "The report" }
            nav.links aria-label="Contents" {
                @for run in self.headed_chapters() {
                    a href={ "#" (anchor(&run[0].title)) } { (run[0].title) } " "
                }
            }
            p.note { (describe_sources(self.basis)) }
            @for page in embedded {
                details {
                    summary { (page.title) }
                    iframe title=(page.title) loading="lazy" srcdoc=(page.html) {}
                }
            }
        }
    }

    fn render_chapters(&self) -> Markup {
        let sampling = ReportSampling::of(&self.basis.settings);
        html! {
            @for run in self.headed_chapters() {
                h2 id=(anchor(&run[0].title)) { (run[0].title) }
                @for chapter in run { (render_chapter(chapter, &sampling)) }
            }
        }
    }
}

/// Writes each character outside ASCII as a reference, unless there are very many.
///
/// A single dash makes Chromium hold the engine's text in 16 bits, and parse it more slowly.
fn as_ascii(markup: Markup) -> Markup {
    // A reference to a control character would be read as another character.
    let needs_reference = |character: char| !character.is_ascii() && !character.is_control();
    if markup.0.matches(needs_reference).count() > MAX_CHARACTER_REFERENCES {
        return markup;
    }
    let mut text = String::with_capacity(markup.0.len());
    for character in markup.0.chars() {
        if needs_reference(character) {
            text += &format!("&#{};", u32::from(character));
        } else {
            text.push(character);
        }
    }
    PreEscaped(text)
}

fn render_engine(engine: &str) -> Markup {
    html! {
        div #engine hidden {
            @for piece in engine.as_bytes().chunks(ENGINE_PIECE_LENGTH) {
                script type="application/gzip" { (PreEscaped(String::from_utf8_lossy(piece))) }
            }
        }
    }
}

/// Writes what stands in place of the app where its script does not run.
fn render_no_script_message() -> Markup {
    html! {
        div.no-script {
            h1 { "Spell odds" }
            div.card {
                p {
                    b { "This page's script is not running," }
                    " so you cannot ask your own questions. The tables below need no script."
                }
                p {
                    "An iPhone or iPad runs no script in a downloaded file. Open the page from a "
                    "web address in Safari 16.4 or later instead, then tap Share and Add to Home "
                    "Screen. If you have no such address, ask whoever sent you the file to put it "
                    "on a web host."
                }
                p {
                    "On Android or a computer, open the file in a recent Chrome or Firefox, with "
                    "JavaScript on, and not in a preview."
                }
            }
        }
    }
}

/// Writes the report as Markdown, for browsing in a repository.
pub fn render_readme(
    printable_pages: &[PrintablePage],
    body: &Document,
    basis: &AnswerBasis,
) -> String {
    let mut document = Document::titled(TITLE);
    let sources = describe_sources(basis);
    document.add_text(format!("{SIGNATURE} report. {sources} {CSV_NOTE}"));

    let odds_page_link =
        "The odds page, for your own questions (download it, and open it in a browser)";
    let mut links = vec![(odds_page_link.into(), ODDS_PAGE_FILE.into())];
    for page in printable_pages {
        links.push((page.title.clone(), page.file.clone()));
    }
    document.add_links(links);

    document.0.extend(body.0.iter().cloned());
    with_signature(&markdown::render(&document, Some("svg")))
}

/// Writes the report for a wiki or a post, in the markup that `render` writes, with its charts as
/// PNG.
pub fn render_for_pasting(
    body: &Document,
    basis: &AnswerBasis,
    render: fn(&Document, Option<&str>) -> String,
) -> String {
    let mut document = Document::titled(TITLE);
    document.add_text(describe_sources(basis));
    for block in &body.0 {
        if !matches!(block, Block::Links(_)) {
            document.0.push(block.clone());
        }
    }
    with_signature(&render(&document, Some("png")))
}

/// Puts a comment before some markup, to mark the file as safe for a later report to write over.
fn with_signature(markup: &str) -> String {
    format!("<!-- {SIGNATURE} -->\n\n{markup}")
}

/// Says how the figures were made, and how to read them.
fn describe_sources(basis: &AnswerBasis) -> String {
    let mut sentences = vec![source_caption(basis)];
    if let Some(agreement) = describe_engine_agreement(basis) {
        sentences.push(agreement);
    }
    sentences.push("A dash marks what cannot happen, and n/a what the rules forbid.".into());
    sentences.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_few_characters_outside_ascii_become_references() {
        let written = |text: &str| as_ascii(html! { (text) }).into_string();
        assert_eq!(written("1–2 <🎲\u{85}"), "1&#8211;2 &lt;&#127922;\u{85}");
        let long = "я".repeat(MAX_CHARACTER_REFERENCES + 1);
        assert_eq!(written(&long), long);
    }
}
