//! A folder's files, held in memory.

use std::collections::BTreeMap;
use std::env;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use rcc_charset::{Charset, Trigraphs};
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use crate::error::{Error, Result};

static TUTORIALS: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/tutorials.rs"));

/// Each path is relative to the folder.
#[derive(Clone, Debug, Default)]
pub struct Files(BTreeMap<PathBuf, Vec<u8>>);

impl Files {
    /// The repository's `tutorials/`, as it was when rcc was built.
    pub(super) fn built_in() -> Files {
        TUTORIALS.iter().map(|&(path, bytes)| (path.into(), bytes.into())).collect()
    }

    /// Leaves out hidden files.
    pub fn read(folder: &Path) -> Result<Files> {
        let mut files = Files::default();
        for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_shown) {
            let entry = entry.map_err(|error| Error::io("read", folder, error.into()))?;
            if let (true, Ok(name)) = (entry.file_type().is_file(), entry.path().strip_prefix(folder)) {
                files.insert(name, fs::read(entry.path()).map_err(|error| Error::io("read", entry.path(), error))?);
            }
        }
        Ok(files)
    }

    pub(super) fn get(&self, path: impl AsRef<Path>) -> Option<&[u8]> {
        self.0.get(path.as_ref()).map(Vec::as_slice)
    }

    pub(super) fn insert(&mut self, path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), bytes.into());
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.0.iter().map(|(path, bytes)| (path.as_path(), bytes.as_slice()))
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.keys().map(PathBuf::as_path)
    }

    /// The files in a subfolder, named from there.
    pub(super) fn under(&self, folder: impl AsRef<Path>) -> Files {
        let inside = |(path, bytes): (&Path, &[u8])| Some((path.strip_prefix(&folder).ok()?.into(), bytes.into()));
        self.iter().filter_map(inside).collect()
    }

    pub(super) fn without(&self, path: &str) -> Files {
        self.0.clone().into_iter().filter(|(own, _)| !own.starts_with(path)).collect()
    }

    /// A new folder that holds them, and is removed when it is dropped.
    pub fn in_scratch_folder(&self) -> Result<TempDir> {
        let folder = tempfile::tempdir().map_err(|error| Error::io("make a folder in", &env::temp_dir(), error))?;
        self.add_to(folder.path())?;
        Ok(folder)
    }

    /// Writes those that `folder` lacks, and says how many that was. What is there already stays as it is.
    pub fn add_to(&self, folder: &Path) -> Result<usize> {
        let mut added = 0;
        for (name, bytes) in self.iter() {
            let path = folder.join(name);
            let parent = path.parent().unwrap_or(folder);
            fs::create_dir_all(parent).map_err(|error| Error::io("create", parent, error))?;
            match File::create_new(&path).and_then(|mut file| file.write_all(bytes)) {
                Ok(()) => added += 1,
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(Error::io("write", &path, error)),
            }
        }
        Ok(added)
    }
}

impl FromIterator<(PathBuf, Vec<u8>)> for Files {
    fn from_iter<I: IntoIterator<Item = (PathBuf, Vec<u8>)>>(files: I) -> Files {
        Files(files.into_iter().collect())
    }
}

/// Hidden files belong to editors and version control.
pub(super) fn is_shown(entry: &DirEntry) -> bool {
    entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// Reads text as phase 1 does, so that it does not matter which editor saved it.
pub(super) fn text_of(bytes: &[u8]) -> io::Result<String> {
    let decoded = rcc_charset::decode(bytes.into(), Charset::default(), Trigraphs::Kept);
    decoded.map(|(text, _)| text).map_err(|_| io::Error::other("it is not a text file"))
}
