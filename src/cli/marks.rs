//! Telling our own files by their marks, in a folder from a release that kept no checksums.

use std::fs;
use std::path::Path;

use crate::render::SIGNATURE;
use crate::report::{PAGE, README};

/// The first column of each tidy CSV, and another that it has.
const TIDY: [[&str; 2]; 7] = [
    ["rules", "metric"],
    ["character", "allowed"],
    ["lever", "difference"],
    ["claim", "verdict"],
    ["rank", "claims_held"],
    ["rank", "tied"],
    ["trial", "event"],
];

pub struct Marks<'a>(pub &'a Path);

/// Only the letters and digits outside any `open` and `close`.
fn letters(text: &str, [open, close]: [&str; 2]) -> String {
    let mut parts = text.split(open);
    let first = parts.next().into_iter();
    let outside: String = first
        .chain(parts.map(|part| part.split_once(close).map_or(part, |(_, rest)| rest)))
        .collect();
    outside.replace("&quot;", "").chars().filter(|c| c.is_alphanumeric()).collect()
}

fn is_signed(text: &str) -> bool {
    text.starts_with(&format!("<!-- {SIGNATURE} -->"))
}

impl Marks<'_> {
    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap_or_default()
    }

    /// The headings of a CSV file, if it has several and every row is as wide.
    fn headings(&self, name: &str) -> Option<csv::StringRecord> {
        let mut reader = csv::Reader::from_path(self.0.join(name)).ok()?;
        let headings = reader.headers().ok()?.clone();
        (headings.len() > 1 && reader.byte_records().all(|row| row.is_ok())).then_some(headings)
    }

    fn is_tidy(&self, name: &str) -> bool {
        self.headings(name).is_some_and(|headings| {
            let has = |column: &str| headings.iter().any(|own| own == column);
            TIDY.iter().any(|[first, other]| &headings[0] == *first && has(other))
        })
    }

    /// A pivoted table has no marks but its name, which starts with its tidy file's.
    fn is_pivoted(&self, name: &str) -> bool {
        let mut stems = name.match_indices('-').map(|(end, _)| &name[..end]);
        self.headings(name).is_some() && stems.any(|stem| self.is_tidy(&format!("{stem}.csv")))
    }

    /// The page has the same words, so a sentence that it lacks was added or changed.
    fn is_as_the_page(&self, readme: &str) -> bool {
        let page = letters(&self.text(PAGE), ["<", ">"]);
        let (signature, link) = (format!("{SIGNATURE} report."), format!("]({PAGE})"));
        readme.lines().all(|line| {
            let line = line.strip_prefix(&signature).unwrap_or(line);
            let line = line.split_once(&link).map_or(line, |(_, rest)| rest);
            line.split(". ").all(|sentence| page.contains(&letters(sentence, ["](", ")"])))
        })
    }

    pub fn are_on(&self, name: &str) -> bool {
        let (stem, ending) = name.rsplit_once('.').unwrap_or_default();
        let own = || self.text(name);
        match ending {
            "csv" => self.is_tidy(name) || self.is_pivoted(name),
            "html" => {
                own().contains(&format!("<meta name=\"generator\" content=\"{SIGNATURE}\">"))
                    && own().trim_end().ends_with("</html>")
            }
            "md" => is_signed(&own()) && self.is_as_the_page(&own()),
            "wiki" => is_signed(&own()),
            "svg" => own().starts_with("<svg width="),
            "png" => self.are_on(&format!("{stem}.svg")),
            // What makes the page an app bears our name.
            _ => name.starts_with("spellodds"),
        }
    }

    /// The marked files of a command: those that bear its name, or that a report links to.
    pub fn files_of(&self, command: &str) -> Vec<String> {
        let (readme, prefix) = (self.text(README), format!("{command}-"));
        let is_its = |name: &String| match command {
            "report" => readme.contains(&format!("]({})", name.replace(".png", ".svg"))),
            // A second tidy file is another command's.
            _ => name.starts_with(&prefix) && !self.is_tidy(name),
        };
        let names = fs::read_dir(self.0).into_iter().flatten().flatten();
        let names = names.filter_map(|entry| entry.file_name().into_string().ok());
        let is_named = |name: &String| name.split('.').next() == Some(command);
        names.filter(|name| (is_named(name) || is_its(name)) && self.are_on(name)).collect()
    }
}
