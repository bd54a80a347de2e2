//! What holds for the text of any file that a user writes.

use std::path::Path;

use crate::error::{Result, bad_input};

pub const LARGEST_FILE: usize = 4 << 20;

/// Gives the text of the file at a path, or `None` if there is none. The core opens no file itself.
pub type Importer<'a> = &'a dyn Fn(&Path) -> Result<Option<String>>;

pub const NO_FILES: Importer = &|_| Ok(None);

pub fn check_size(name: &str, bytes: usize) -> Result<()> {
    if bytes > LARGEST_FILE {
        bad_input!("{name} is larger than the limit of 4 MiB. Split it, or remove what is unused.");
    }
    Ok(())
}

/// A file's text within the limit on size, less any byte-order mark.
pub fn checked<'a>(name: &str, text: &'a str) -> Result<&'a str> {
    check_size(name, text.len())?;
    Ok(text.trim_start_matches('\u{feff}'))
}

pub fn decode(name: &str, bytes: &[u8]) -> Result<String> {
    check_size(name, bytes.len())?;
    match std::str::from_utf8(bytes) {
        Ok(text) => Ok(text.to_owned()),
        Err(cause) => {
            let line = 1 + bytes[..cause.valid_up_to()].iter().filter(|&&b| b == b'\n').count();
            bad_input!(
                "{name}, line {line}: this is not UTF-8 text. Save the file again as UTF-8 \
                 (\"CSV UTF-8\" in a spreadsheet, \"Encoding: UTF-8\" in Notepad)."
            )
        }
    }
}

/// The folder against which a file's own paths are read.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}
