//! A student's folder: a copy of each exercise's files, and a note of how far the student has come.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde::{Deserialize, Serialize};

use super::{Catalog, Exercise, Files};
use crate::error::{Error, Result};

/// Its presence marks a folder as a course.
const BOOKMARK: &str = ".tutor.json";
/// Where an instructor's own exercises lie.
const EXTRA: &str = "extra";
const WORK: &str = "exercises";
const KEPT: &str = "kept";

pub struct Course {
    pub root: PathBuf,
    pub catalog: Catalog,
}

/// Holds no verdicts: those come only from checking the files.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Bookmark {
    /// The exercise that was watched last.
    pub current: Option<String>,
    pub hints_seen: BTreeMap<String, usize>,
}

impl Course {
    /// The course that the current folder is in. `extra` stands in for the course's own folder of that name.
    pub fn find(extra: Option<&Path>) -> Result<Course> {
        let here = here()?;
        let root = here.ancestors().find(|folder| folder.join(BOOKMARK).exists()).ok_or_else(|| {
            Error::new("this folder is not in a course").help("make one with `rcc tutor init course`, then `cd course`")
        })?;
        Course::at(root, extra)
    }

    pub fn at(root: &Path, extra: Option<&Path>) -> Result<Course> {
        let own_extra = Some(root.join(EXTRA)).filter(|folder| folder.is_dir());
        let catalog =
            extra.or(own_extra.as_deref()).into_iter().try_fold(Catalog::built_in()?, Catalog::with_folder)?;
        Ok(Course { root: root.into(), catalog })
    }

    /// Writes whatever is missing, and says how many files that was.
    pub fn lay_out(&self) -> Result<usize> {
        let mut common = Files::built_in().without(WORK);
        common.insert(BOOKMARK, "{}\n");
        let mut added = common.add_to(&self.root)?;
        for exercise in self.catalog.iter() {
            added += exercise.handout.add_to(&self.folder_of(exercise))?;
        }
        Ok(added)
    }

    pub fn folder_of(&self, exercise: &Exercise) -> PathBuf {
        self.root.join(WORK).join(&exercise.folder)
    }

    /// The exercise whose folder the student is in.
    pub fn visited(&self) -> Option<&Exercise> {
        let here = here().ok()?;
        self.catalog.iter().find(|exercise| here.starts_with(self.folder_of(exercise)))
    }

    /// Those of the handout that are there, and are not as they were handed out.
    pub fn changed_files<'a>(&self, exercise: &'a Exercise) -> impl Iterator<Item = &'a Path> + use<'a> {
        let work = self.folder_of(exercise);
        exercise.handout.iter().filter_map(move |(name, original)| {
            let path = work.join(name);
            let is_untouched = path.is_file() && fs::read(&path).is_ok_and(|bytes| bytes == original);
            (path.exists() && !is_untouched).then_some(name)
        })
    }

    /// Moves the files that differ from the handout to a new folder, which it gives, and hands them out afresh.
    pub fn reset(&self, exercise: &Exercise) -> Result<Option<PathBuf>> {
        let work = self.folder_of(exercise);
        let kept = (1..).map(|number| self.root.join(KEPT).join(format!("{}-{number}", exercise.name)));
        let kept = kept.into_iter().find(|folder| !folder.exists()).expect("a folder has only so many entries");
        for name in self.changed_files(exercise) {
            let (from, to) = (work.join(name), kept.join(name));
            let moved = fs::create_dir_all(to.parent().unwrap_or(&kept)).and_then(|()| fs::rename(&from, &to));
            moved.map_err(|error| Error::io("keep a copy of", &from, error))?;
        }
        exercise.handout.add_to(&work)?;
        Ok(kept.exists().then_some(kept))
    }

    /// A damaged bookmark costs the student nothing but the place, so it counts as a new one.
    pub fn bookmark(&self) -> Bookmark {
        let bytes = fs::read(self.root.join(BOOKMARK)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    pub fn note<R>(&self, change: impl FnOnce(&mut Bookmark) -> R) -> Result<R> {
        let (mut bookmark, path) = (self.bookmark(), self.root.join(BOOKMARK));
        let result = change(&mut bookmark);
        let text = serde_json::to_string_pretty(&bookmark).expect("names and numbers are always JSON");
        fs::write(&path, text + "\n").map_err(|error| Error::io("write", &path, error))?;
        Ok(result)
    }

    /// The hints seen so far, and one more.
    pub fn next_hints<'a>(&self, exercise: &'a Exercise) -> Result<&'a [String]> {
        let hints = &exercise.manifest.hints;
        self.note(|bookmark| {
            let seen = bookmark.hints_seen.entry(exercise.name.clone()).or_default();
            *seen = hints.len().min(seen.saturating_add(1));
            &hints[..*seen]
        })
    }
}

/// `path` as the student would type it: from the current folder, if it is below that.
pub fn shown(path: &Path) -> String {
    let below = here().ok().and_then(|here| path.strip_prefix(here).ok());
    let path = below.map_or(path, |below| if below.as_os_str().is_empty() { Path::new(".") } else { below });
    path.display().to_string()
}

fn here() -> Result<PathBuf> {
    env::current_dir().map_err(|error| Error::io("find", Path::new("."), error))
}
