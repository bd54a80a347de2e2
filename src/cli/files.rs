//! Writing files all together or not at all, and never over one of the user's.

use std::fs::{self, File};
use std::io::{self, Cursor, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts as signals;
use tempfile::TempPath;

use super::ledger::{LEDGER, Ledger, checksum};
use super::{console, disk};
use crate::error::{Error, Result};
use crate::render::chart::Chart;
use crate::text::phrase::{excerpt, list};

pub fn failure(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::Output(format!(
        "cannot write {}: {cause}. Choose a folder that exists, has room and may be written to.",
        path.display()
    ))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where a path leads, through any links, whether or not it or its folders are there yet.
pub fn real(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let step = |mut so_far: PathBuf, part: Component| {
        match part {
            Component::ParentDir => _ = so_far.pop(),
            _ => so_far.push(part),
        }
        so_far.canonicalize().unwrap_or(so_far)
    };
    let walked = |path: PathBuf| path.components().fold(PathBuf::new(), step);
    let followed = |link: &PathBuf| Some(walked(folder_of(link).join(fs::read_link(link).ok()?)));
    std::iter::successors(std::path::absolute(path).ok().map(walked), followed)
        .take(MOST_LINKS)
        .last()
        .unwrap_or(path.into())
}

/// The picture, with a warning if its font lacks any of its letters.
pub fn png(chart: &Chart) -> Vec<u8> {
    let letters = chart.undrawable();
    if !letters.is_empty() {
        console::warn(&format!(
            "the font of a PNG has no {}, so \"{}\" shows boxes. An SVG uses the reader's own fonts.",
            excerpt(&letters),
            chart.title
        ));
    }
    chart.png()
}

/// Holds back Ctrl-C until `work` is done, so that it leaves no file half replaced or under a passing name.
fn undisturbed<T>(work: impl FnOnce() -> T) -> T {
    static WATCH: LazyLock<(Arc<AtomicBool>, Arc<AtomicUsize>)> = LazyLock::new(|| {
        let (is_free, held) = (Arc::<AtomicBool>::default(), Arc::<AtomicUsize>::default());
        for signal in [
            signals::SIGINT,
            signals::SIGTERM,
            #[cfg(unix)]
            signals::SIGHUP,
        ] {
            _ = signal_hook::flag::register_conditional_default(signal, is_free.clone());
            _ = signal_hook::flag::register_usize(signal, held.clone(), signal as usize);
        }
        (is_free, held)
    });
    WATCH.0.store(false, Ordering::SeqCst);
    let done = work();
    WATCH.0.store(true, Ordering::SeqCst);
    if let signal @ 1.. = WATCH.1.swap(0, Ordering::SeqCst) {
        _ = signal_hook::low_level::emulate_default_handler(signal as i32);
    }
    done
}

/// The files of one run. None has a name on disk until all are put in place.
#[derive(Default)]
pub struct Staged {
    /// Of the folder that `--out` names.
    ledger: Option<Ledger>,
    /// Each with whether the user chose its very name.
    files: Vec<(PathBuf, bool, Box<dyn Read + Send>)>,
}

impl Staged {
    /// Checks, before any long work, that `main` and the folder's checksums can be written.
    pub fn in_folder(folder: &Path, command: &str, main: &str) -> Result<Staged> {
        let staged =
            Staged { ledger: Some(Ledger::of(&real(folder), command, main)), files: Vec::new() };
        [main, LEDGER]
            .into_iter()
            .try_for_each(|name| staged.reserve(&folder.join(name), false).map(drop))?;
        Ok(staged)
    }

    /// Its name, if it lies in the folder.
    fn name_of(&self, path: &Path) -> Option<String> {
        let is_there = self.ledger.as_ref()?.folder == real(folder_of(path));
        Some(path.file_name().filter(|_| is_there)?.to_string_lossy().into())
    }

    fn check(&self, path: &Path, is_chosen: bool) -> Result<()> {
        let is_ours = || {
            self.ledger
                .as_ref()
                .zip(self.name_of(path))
                .is_some_and(|(ledger, name)| ledger.vouches_for(&name))
        };
        let real = real(path);
        let obstacle = match fs::metadata(&real) {
            Ok(found) if !found.is_file() => "is not a file",
            Ok(_) if disk::was_read(&real) => "is one of the files being read",
            Ok(_) if !is_chosen && !is_ours() => {
                "was not written by spellodds, or has been changed since"
            }
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                return Err(failure(path, cause));
            }
            _ => return Ok(()),
        };
        Err(Error::Output(format!(
            "{} is already there and {obstacle}. Nothing was written. Move it, or choose another place to write to.",
            path.display()
        )))
    }

    /// Checks that `path` can be written. Gives a nameless file in its folder, or in the nearest that exists yet.
    pub fn reserve(&self, path: &Path, is_chosen: bool) -> Result<File> {
        self.check(path, is_chosen)?;
        let real = real(path);
        if !self.ledger.as_ref().is_some_and(|ledger| real.starts_with(&ledger.folder)) {
            fs::metadata(folder_of(&real)).map_err(|cause| failure(path, cause))?;
        }
        let folder = real.ancestors().map(folder_of).find(|folder| folder.exists());
        tempfile::tempfile_in(folder.unwrap_or(path)).map_err(|cause| failure(path, cause.kind()))
    }

    /// A file whose name the tool chose.
    pub fn add(&mut self, path: PathBuf, content: impl Read + Send + 'static) {
        self.files.push((path, false, Box::new(content)));
    }

    /// A file whose name the user chose.
    pub fn add_chosen(&mut self, path: PathBuf, bytes: Vec<u8>) {
        self.files.retain(|(other, ..)| real(other) != real(&path));
        self.files.push((path, true, Box::new(Cursor::new(bytes))));
    }

    /// Gives the number of files, less the checksums.
    pub fn put_in_place(self) -> Result<usize> {
        self.files.iter().try_for_each(|(path, is_chosen, _)| self.check(path, *is_chosen))?;
        let count = self.files.len();
        let stale = if count == 0 { Vec::new() } else { undisturbed(|| self.write())? };
        if !stale.is_empty() {
            console::warn(&format!(
                "left from an earlier run, and not brought up to date: {}.",
                list(stale, "and")
            ));
        }
        Ok(count)
    }

    /// Gives the files that are now stale.
    fn write(mut self) -> Result<Vec<String>> {
        let (mut whole, mut sums) = (Vec::new(), Vec::new());
        for (path, _, content) in std::mem::take(&mut self.files) {
            let (sum, file) = beside(&path, content)?;
            sums.extend(self.name_of(&path).map(|name| (name, sum)));
            whole.push((file, path));
        }
        let Some(ledger) = self.ledger else { return swap_in(whole).map(|()| Vec::new()) };
        let path = ledger.folder.join(LEDGER);
        let (text, stale) = ledger.renewed(sums);
        whole.push((beside(&path, text.as_bytes())?.1, path));
        swap_in(whole).map(|()| stale)
    }
}

/// Writes a file under a passing name, next to where `path` leads. Gives its checksum too.
fn beside(path: &Path, content: impl Read) -> Result<(String, TempPath)> {
    let real = real(path);
    fs::create_dir_all(folder_of(&real)).map_err(|cause| failure(path, cause))?;
    let write = || {
        // Creating the file ourselves gives it ordinary permissions, not a temporary file's.
        let mut file = tempfile::Builder::new()
            .prefix(".spellodds-")
            .make_in(folder_of(&real), |path| File::create_new(path))?;
        let sum = checksum(content, file.as_file_mut())?;
        fs::metadata(&real)
            .map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
        io::Result::Ok((sum, file.into_temp_path()))
    };
    write().map_err(|cause| failure(path, cause.kind()))
}

/// Each old file is set aside until all the new ones are in, and comes back if one cannot be.
fn swap_in(whole: Vec<(TempPath, PathBuf)>) -> Result<()> {
    let mut done: Vec<(PathBuf, Option<PathBuf>)> = Vec::new();
    for (new, path) in whole {
        let real = real(&path);
        let aside = real.exists().then(|| new.with_extension("old"));
        let moved = aside.iter().try_for_each(|aside| fs::rename(&real, aside));
        done.extend(moved.is_ok().then(|| (real.clone(), aside)));
        let Err(cause) = moved.and_then(|()| new.persist(&real).map_err(|cause| cause.error))
        else {
            continue;
        };
        let is_stuck = |(real, aside): &&(PathBuf, Option<PathBuf>)| match aside {
            Some(aside) => fs::rename(aside, real).is_err(),
            None => fs::remove_file(real).is_err() && real.exists(),
        };
        let state = match list(done.iter().filter(is_stuck).map(|(real, _)| real.display()), "and")
        {
            stuck if stuck.is_empty() => "Every file is as it was".into(),
            stuck => format!("These could not be put back as they were: {stuck}"),
        };
        return Err(Error::Output(format!(
            "cannot replace {}: {cause}. Close any program that has it open. {state}.",
            path.display()
        )));
    }
    done.into_iter().filter_map(|(_, aside)| aside).for_each(|aside| _ = fs::remove_file(aside));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn if_one_file_cannot_be_replaced_the_others_come_back() {
        let folder = tempfile::tempdir().unwrap();
        let [old, new, stuck] = ["old", "new", "stuck"].map(|name| folder.path().join(name));
        [&old, &stuck].into_iter().for_each(|path| fs::write(path, "before").unwrap());
        let whole =
            [&old, &new, &stuck].map(|path| (beside(path, &b"after"[..]).unwrap().1, path.clone()));
        fs::remove_file(&whole[2].0).unwrap();
        assert!(
            swap_in(whole.into()).unwrap_err().to_string().ends_with("Every file is as it was.")
        );
        assert_eq!([old, stuck].map(|path| fs::read_to_string(path).unwrap()), ["before"; 2]);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}
