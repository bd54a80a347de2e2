//! The checksums of the files that runs have put in a folder, by which a later run knows what is its to replace.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use flate2::CrcReader;

use super::marks::Marks;
use crate::render::SIGNATURE;

pub const LEDGER: &str = "spellodds.checksums";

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

impl Ledger {
    /// `main` is the one file that the command always writes.
    pub fn of(folder: &Path, command: &str, main: &str) -> Ledger {
        let text = fs::read_to_string(folder.join(LEDGER)).unwrap_or_default();
        let entry = |line: &str| {
            let mut words = line.splitn(3, ' ').map(String::from);
            let (sum, command) = (words.next()?, words.next()?);
            Some((words.next()?, (sum, command)))
        };
        let mut entries: BTreeMap<_, _> =
            text.lines().filter(|line| !line.starts_with('#')).filter_map(entry).collect();
        let (marks, is_unlisted) = (Marks(folder), !entries.contains_key(main));
        let is_older = is_unlisted && marks.are_on(main);
        // Listing the older files lets a run name those that it leaves stale, and replace them later.
        for name in if is_older { marks.files_of(command) } else { Vec::new() } {
            if let Some(sum) = checksum_of(&folder.join(&name)) {
                entries.entry(name).or_insert((sum, command.into()));
            }
        }
        Ledger { folder: folder.into(), command: command.into(), entries, is_older }
    }

    /// Whether the file of this name is just as a run left it.
    pub fn vouches_for(&self, name: &str) -> bool {
        match self.entries.get(name) {
            Some((sum, _)) => checksum_of(&self.folder.join(name)).as_ref() == Some(sum),
            None if name == LEDGER => fs::read_to_string(self.folder.join(name))
                .is_ok_and(|text| text.starts_with(heading().trim_end())),
            None => self.is_older && Marks(&self.folder).are_on(name),
        }
    }

    /// Takes in this run's files, each a name and a checksum. Gives its own text, and the files of earlier runs that are now stale.
    pub fn renewed(mut self, written: Vec<(String, String)>) -> (String, Vec<String>) {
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
