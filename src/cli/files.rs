//! Writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::error::{Error, Result};
use crate::render::SIGNATURE;

pub fn failure(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::Output(format!(
        "cannot write {}: {cause}. Choose a folder that exists, has room and may be written to.",
        path.display()
    ))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn check_folder_exists(path: &Path) -> Result<()> {
    fs::metadata(folder_of(path)).map(drop).map_err(|cause| failure(path, cause))
}

/// Checks that `path` can be written. Gives a nameless file in its folder, or in the nearest that
/// exists yet, so that an interrupted run leaves no trace.
pub fn reserve(path: &Path) -> Result<File> {
    check_replaceable(path)?;
    let folder = path.ancestors().map(folder_of).find(|folder| folder.exists());
    tempfile::tempfile_in(folder.unwrap_or(path)).map_err(|cause| failure(path, cause.kind()))
}

/// A README or a page may well be the user's own, so only ours are written over.
fn check_replaceable(path: &Path) -> Result<()> {
    let is_page = path
        .extension()
        .is_some_and(|ending| ["md", "html", "wiki"].iter().any(|own| ending == *own));
    let is_ours = || {
        let mut start = Vec::new();
        let read = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start));
        read.is_ok() && String::from_utf8_lossy(&start).contains(SIGNATURE)
    };
    let obstacle = match fs::metadata(path) {
        Ok(found) if !found.is_file() => "is not a file",
        Ok(_) if is_page && !is_ours() => "was not written by spellodds",
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(failure(path, cause)),
        _ => return Ok(()),
    };
    Err(Error::Output(format!(
        "{} is already there and {obstacle}. Move it, or choose another place to write to.",
        path.display()
    )))
}

/// Files written under other names, to be put in place together once all are whole.
#[derive(Default)]
pub struct Staged(Vec<(TempPath, PathBuf)>);

impl Staged {
    pub fn add(&mut self, path: PathBuf, mut content: impl Read) -> Result<()> {
        check_replaceable(&path)?;
        fs::create_dir_all(folder_of(&path)).map_err(|cause| failure(&path, cause))?;
        // Creating the file ourselves gives it ordinary permissions, not a temporary file's.
        let staged = tempfile::Builder::new()
            .prefix(".spellodds-")
            .make_in(folder_of(&path), |path| File::create_new(path))
            .and_then(|mut file| io::copy(&mut content, file.as_file_mut()).map(|_| file))
            .map_err(|cause| failure(&path, cause.kind()))?;
        self.0.push((staged.into_temp_path(), path));
        Ok(())
    }

    /// Gives the number of files.
    pub fn put_in_place(self) -> Result<usize> {
        let count = self.0.len();
        for (staged, path) in self.0 {
            staged.persist(&path).map_err(|cause| failure(&path, cause.error))?;
        }
        Ok(count)
    }
}
