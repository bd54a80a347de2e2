//! Reading a user's file as text, within the size limit.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::error::{Result, bad_input};

const LARGEST_FILE: u64 = 4 << 20;

pub fn read(path: &Path) -> Result<String> {
    let name = path.display();
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
    if let Err(cause) = read {
        bad_input!("cannot read {name}: {cause}. Check the file's name and folder.");
    }
    if bytes.len() as u64 > LARGEST_FILE {
        bad_input!("{name} is larger than the limit of 4 MiB. Split it, or remove what is unused.");
    }
    match std::str::from_utf8(&bytes) {
        Ok(text) => Ok(text.trim_start_matches('\u{feff}').to_owned()),
        Err(cause) => {
            let line = 1 + bytes[..cause.valid_up_to()].iter().filter(|&&b| b == b'\n').count();
            bad_input!(
                "{name}, line {line}: this is not UTF-8 text. Save the file again as UTF-8 \
                 (\"CSV UTF-8\" in a spreadsheet, \"Encoding: UTF-8\" in Notepad)."
            )
        }
    }
}
