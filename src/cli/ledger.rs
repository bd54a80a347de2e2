//! The checksums of the files that runs have put in a folder, by which a later run knows what is its to replace.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

use flate2::CrcReader;

use crate::render::SIGNATURE;

pub const LEDGER: &str = "spellodds.checksums";

const OPTIONAL: [&str; 3] = ["cards.html", "report.md", "report.wiki"];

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

pub fn checksum(content: impl Read, copy: &mut impl io::Write) -> io::Result<String> {
    let mut reader = CrcReader::new(content);
    let length = io::copy(&mut reader, copy)?;
    Ok(format!("{:08x}-{length}", reader.crc().sum()))
}

fn checksum_of(path: &Path) -> Option<String> {
    checksum(File::open(path).ok()?, &mut io::sink()).ok()
}

fn heading() -> String {
    format!(
        "# {SIGNATURE}, which replaces only the files that still match: checksum, command, name.\n"
    )
}

pub struct Ledger {
    pub folder: PathBuf,
    command: String,
    /// By name: the checksum, and the command that wrote it.
    entries: BTreeMap<String, (String, String)>,
    /// Whether the command's files here are from a release that kept no checksums.
    is_older: bool,
}

/// Only the letters and digits outside any `open` and `close`.
fn letters(text: &str, [open, close]: [&str; 2]) -> String {
    let mut parts = text.split(open);
    let first = parts.next().into_iter();
    let outside: String = first
        .chain(parts.map(|part| part.split_once(close).map_or(part, |(_, rest)| rest)))
        .collect();
    outside.replace("&quot;", "").chars().filter(|c| c.is_alphanumeric()).collect()
}

impl Ledger {
    /// `main` is the one file that the command always writes.
    pub fn of(folder: &Path, command: &str, main: &str) -> Ledger {
        let text = fs::read_to_string(folder.join(LEDGER)).unwrap_or_default();
        let entry = |line: &str| {
            let mut words = line.splitn(3, ' ').map(String::from);
            let (sum, command) = (words.next()?, words.next()?);
            Some((words.next()?, (sum, command)))
        };
        let entries: BTreeMap<_, _> =
            text.lines().filter(|line| !line.starts_with('#')).filter_map(entry).collect();
        let mut ledger =
            Ledger { folder: folder.into(), command: command.into(), entries, is_older: false };
        ledger.is_older = !ledger.entries.contains_key(main) && ledger.looks_ours(main);
        ledger
    }

    /// Whether a file has the marks that this tool leaves, where its kind has any.
    fn looks_ours(&self, name: &str) -> bool {
        let text = |name: &str| fs::read_to_string(self.folder.join(name)).unwrap_or_default();
        let is_signed = |own: &str| own.starts_with(&format!("<!-- {SIGNATURE} -->"));
        match name.rsplit_once('.').map_or("", |(_, ending)| ending) {
            "csv" => {
                let first = File::open(self.folder.join(name))
                    .ok()
                    .and_then(|file| io::BufReader::new(file.take(4096)).lines().next()?.ok());
                let columns: Vec<&str> = first.iter().flat_map(|line| line.split(',')).collect();
                TIDY.iter()
                    .any(|[first, other]| columns.first() == Some(first) && columns.contains(other))
            }
            "html" => {
                let own = text(name);
                own.contains(&format!("<meta name=\"generator\" content=\"{SIGNATURE}\">"))
                    && own.trim_end().ends_with("</html>")
            }
            // The page has the same words, so a line that it lacks was added.
            "md" => {
                let (own, page) = (text(name), letters(&text("index.html"), ["<", ">"]));
                let body = own.lines().skip_while(|line| !line.starts_with("## "));
                let opening = own
                    .lines()
                    .take_while(|line| !line.starts_with("## "))
                    .filter(|line| !line.is_empty());
                is_signed(&own)
                    && opening.count() <= 4
                    && body.map(|line| letters(line, ["](", ")"])).all(|line| page.contains(&line))
            }
            "wiki" => is_signed(&text(name)),
            "svg" => text(name).starts_with("<svg width="),
            _ => true,
        }
    }

    /// Whether the file of this name is just as a run left it.
    pub fn vouches_for(&self, name: &str) -> bool {
        match self.entries.get(name) {
            Some((sum, _)) => checksum_of(&self.folder.join(name)).as_ref() == Some(sum),
            None if name == LEDGER => fs::read_to_string(self.folder.join(name))
                .is_ok_and(|text| text.starts_with(heading().trim_end())),
            // A pivoted table has no marks.
            None => self.is_older && (name.ends_with(".csv") || self.looks_ours(name)),
        }
    }

    /// Takes in this run's files, each a name and a checksum. Gives its own text, and the files of earlier runs that are now stale.
    pub fn renewed(mut self, written: Vec<(String, String)>) -> (String, Vec<String>) {
        let pictures = written
            .iter()
            .filter_map(|(name, _)| Some(format!("{}.png", name.strip_suffix(".svg")?)));
        // A report's other pages are written only on request.
        let pages = OPTIONAL
            .into_iter()
            .filter(|name| self.is_older && self.command == "report" && self.looks_ours(name));
        let older: Vec<String> =
            pictures.chain(pages.map(String::from)).filter(|_| self.is_older).collect();
        for name in older {
            self.entries.extend(
                checksum_of(&self.folder.join(&name))
                    .map(|sum| (name, (sum, self.command.clone()))),
            );
        }
        self.entries.retain(|name, _| {
            self.folder.join(name).exists() && written.iter().all(|(own, _)| own != name)
        });
        let is_stale =
            |name: &&String| self.entries[*name].1 == self.command && self.vouches_for(name);
        let stale = self.entries.keys().filter(is_stale).cloned().collect();
        self.entries
            .extend(written.into_iter().map(|(name, sum)| (name, (sum, self.command.clone()))));
        let lines =
            self.entries.iter().map(|(name, (sum, command))| format!("{sum} {command} {name}\n"));
        (heading() + &lines.collect::<String>(), stale)
    }
}
