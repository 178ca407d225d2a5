//! All the exercises of a course, in order.

use std::collections::BTreeSet;
use std::path::Path;

use super::exercise::{Exercise, MANIFEST, unnumbered};
use super::files::Files;
use crate::error::{Error, Result};

/// Sorted by folder. No two have the same name.
#[derive(Debug, Default)]
pub struct Catalog(Vec<Exercise>);

impl Catalog {
    pub(super) fn built_in() -> Result<Catalog> {
        Catalog::default().with(&Files::built_in().under("exercises"), Path::new("tutorials/exercises"))
    }

    /// Adds each folder below `folder` that has an `exercise.toml`.
    pub fn with_folder(self, folder: &Path) -> Result<Catalog> {
        self.with(&Files::read(folder)?, folder)
    }

    fn with(mut self, files: &Files, root: &Path) -> Result<Catalog> {
        for manifest in files.paths().filter(|path| path.ends_with(MANIFEST)) {
            let refusal = |defect| Error::new(format!("cannot use `{}`: {defect}", root.join(manifest).display()));
            let folder = manifest.parent().filter(|folder| folder.file_name().is_some());
            let folder = folder.ok_or_else(|| refusal("name the folder around the exercise's own".into()))?;
            let exercise = Exercise::new(folder, &files.under(folder)).map_err(refusal)?;
            if let Some(other) = self.iter().find(|other| other.name == exercise.name) {
                return Err(refusal(format!("`{}` has the same name", other.folder.display())));
            }
            self.0.push(exercise);
        }
        self.0.sort_by(|a, b| a.folder.cmp(&b.folder));
        Ok(self)
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Exercise> {
        self.0.iter()
    }

    /// Those of the exercises and of their chapters.
    pub(super) fn names(&self) -> BTreeSet<String> {
        self.iter().flat_map(|exercise| [exercise.name.clone(), exercise.chapter()]).collect()
    }

    /// The exercise or the chapter that `typed` names. A folder's path, as a shell completes it, names it too.
    pub fn select(&self, typed: &str) -> Result<Vec<&Exercise>> {
        let name = unnumbered(Path::new(typed));
        let named: Vec<_> = match self.iter().find(|exercise| exercise.name == name) {
            Some(exercise) => vec![exercise],
            None => self.iter().filter(|exercise| exercise.chapter() == name).collect(),
        };
        if named.is_empty() {
            let error = Error::new(format!("there is no exercise or chapter named `{typed}`"));
            return Err(error
                .help("`rcc tutor list` lists them")
                .suggest(&name, self.names().iter().map(String::as_str)));
        }
        Ok(named)
    }
}
