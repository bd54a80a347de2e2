//! The designer's files, which name each other as they would in one folder on a disk.

use std::path::Path;

use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};

use super::design_file::{
    DesignFile, DesignFileKind, MAX_STEM_CHARS, base_name, file_name_from_title, file_stem,
};
use crate::error::{Diagnostic, Result, bad_input};
use crate::rulebook::Rulebook;
use crate::text::file::check_size;

const MAX_FILES: usize = 100;

/// A set of files. Looking one up ignores case, and any folders in its name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DesignFolder(pub Vec<DesignFile>);

impl DesignFolder {
    fn index_of(&self, name: &str) -> Option<usize> {
        let name = base_name(name).to_lowercase();
        self.0
            .iter()
            .position(|file| file.name.to_lowercase() == name)
    }

    pub fn get(&self, name: &str) -> Option<&DesignFile> {
        let index = self.index_of(name)?;
        Some(&self.0[index])
    }

    /// Finds a file, or fails with a message for the user.
    pub fn require(&self, name: &str) -> Result<&DesignFile> {
        self.get(name).ok_or_else(|| missing_file_error(name))
    }

    pub fn require_mut(&mut self, name: &str) -> Result<&mut DesignFile> {
        let index = self
            .index_of(name)
            .ok_or_else(|| missing_file_error(name))?;
        Ok(&mut self.0[index])
    }

    pub fn of_kind(&self, kind: DesignFileKind) -> impl Iterator<Item = &DesignFile> {
        self.0.iter().filter(move |file| file.kind == kind)
    }

    /// Gives the text of a file that a rulebook extends, in the form that the rulebook reader wants.
    pub fn import(&self, path: &Path) -> Result<Option<String>> {
        let file = self.get(&path.to_string_lossy());
        Ok(file.map(|file| file.text.clone()))
    }

    /// Checks the number, names and sizes of the files, but not what they say.
    pub fn check(&self) -> Result<()> {
        if self.0.len() > MAX_FILES {
            bad_input!("The limit is {MAX_FILES} files. Save some, and remove them from the page.");
        }
        for (index, file) in self.0.iter().enumerate() {
            // A name with a folder in it fails this too, as the lookup strips the folder.
            let is_unique = self.index_of(&file.name) == Some(index);
            let stem_chars = file_stem(&file.name).chars().count();
            if !is_unique || !(1..=MAX_STEM_CHARS).contains(&stem_chars) {
                bad_input!(
                    "Each file needs a name of its own, of 1 to {MAX_STEM_CHARS} characters, with no folder."
                );
            }
            check_size(&file.name, file.text.len())?;
        }
        Ok(())
    }

    /// Lists the named files that are here, and then every file that they refer to, however indirectly.
    pub fn with_dependencies<'a>(
        &self,
        names: impl IntoIterator<Item = &'a str>,
    ) -> Vec<&DesignFile> {
        let mut indices: IndexSet<usize> = names
            .into_iter()
            .filter_map(|name| self.index_of(name))
            .collect();
        let mut visited_count = 0;
        while let Some(&index) = indices.get_index(visited_count) {
            for reference in self.0[index].references() {
                indices.extend(
                    reference
                        .words
                        .iter()
                        .filter_map(|word| self.index_of(word)),
                );
            }
            visited_count += 1;
        }
        indices.into_iter().map(|index| &self.0[index]).collect()
    }

    /// Gives `name` if no file has it, or else the first numbered form of it that is free.
    pub fn free_name(&self, name: &str) -> String {
        let plain_name = file_name_from_title(name);
        let mut candidate = name.to_owned();
        let mut number = 1;
        while self.get(&candidate).is_some() {
            number += 1;
            candidate = format!("{}-{number}.toml", file_stem(&plain_name));
        }
        candidate
    }

    /// Adds files without replacing any, and gives the name that each has here.
    pub fn merge(&mut self, incoming: DesignFolder) -> Result<Vec<String>> {
        incoming.check()?;
        let renames = self.rename_clashing_files(&incoming);
        let mut names = Vec::new();
        for mut file in incoming.0 {
            file.update_references(&renames)?;
            if let Some(new_name) = renames.get(&file.name.to_lowercase()) {
                file.name = new_name.clone();
            }
            if let Some(index) = self.index_of(&file.name) {
                names.push(self.0[index].name.clone());
                self.0[index].merge_extras_from(file);
            } else {
                names.push(file.name.clone());
                self.0.push(file);
            }
        }
        self.check()?;
        Ok(names)
    }

    /// Chooses a new name for each incoming file whose name is taken here by a different file, or
    /// by a built-in rulebook.
    ///
    /// Equal texts still differ in meaning if a file that they refer to differs. The result is keyed
    /// by the old name in lower case.
    fn rename_clashing_files(&self, incoming: &DesignFolder) -> IndexMap<String, String> {
        let mut renames = IndexMap::new();
        let mut taken = self.clone();
        taken.0.extend_from_slice(&incoming.0);
        for file in &incoming.0 {
            let is_taken = if self.get(&file.name).is_some() {
                let needed = incoming.with_dependencies([file.name.as_str()]);
                needed.iter().any(|file| self.has_other_text_for(file))
            } else {
                // It would become the rules of every game that plays the built-in ones.
                Rulebook::find_built_in(&file.name).is_some()
            };
            if is_taken {
                let new_name = taken.free_name(&file.name);
                taken.0.push(DesignFile::new(&new_name, file.kind, ""));
                renames.insert(file.name.to_lowercase(), new_name);
            }
        }
        renames
    }

    fn has_other_text_for(&self, file: &DesignFile) -> bool {
        self.get(&file.name)
            .is_some_and(|existing| existing.text != file.text)
    }
}

fn missing_file_error(name: &str) -> Diagnostic {
    Diagnostic::input(format!(
        "This page holds no file {name}. Open it under Design."
    ))
}
