//! Finds the file that an input names.

use std::ffi::OsStr;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use foldhash::HashMap;

use crate::Options;
use crate::input::storage::Storage;
use crate::message::{Fallible, MISSING_INPUT, Message, shown, shown_path};
use crate::program::{File, Owner};

/// What `-l` may find.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Preference {
    Shared,
    ArchivesOnly,
}

pub struct Opened<'a> {
    pub file: File,
    pub bytes: &'a [u8],
}

pub struct Search<'a> {
    options: &'a Options,
    storage: &'a Storage,
    from_scripts: Vec<PathBuf>,
    /// Every path tried so far, with `None` if there is no such file. The system's libraries are named repeatedly.
    tried: HashMap<PathBuf, Option<&'a [u8]>>,
}

impl<'a> Search<'a> {
    pub fn new(options: &'a Options, storage: &'a Storage) -> Self {
        Search { options, storage, from_scripts: Vec::new(), tried: HashMap::default() }
    }

    pub fn add_folders(&mut self, folders: Vec<PathBuf>) {
        self.from_scripts.extend(folders);
    }

    /// A file that the command line names or, if there is one, `script`. That may mean a file beside itself or in
    /// any folder of libraries.
    pub fn file(&mut self, path: &Path, script: Option<&File>) -> Fallible<Opened<'a>> {
        let Some(script) = script else {
            let missing = || Message::new(MISSING_INPUT, format!("there is no file `{}`", shown_path(path))).into();
            return self.open(path.to_owned())?.ok_or_else(missing);
        };
        let root = self.options.system_root.as_ref().filter(|root| script.path.starts_with(root));
        let rooted = root.zip(path.strip_prefix("/").ok()).map(|(root, path)| root.join(path));
        let mut found = self.open(rooted.unwrap_or_else(|| script.folder().join(path)))?;
        if found.is_none() && script.owner == Owner::User {
            found = self.open(path.to_owned())?;
        }
        if found.is_none() {
            found = self.in_folders(&[path.to_owned()])?;
        }
        let mut opened = found.ok_or_else(|| {
            let text = format!("cannot find `{}`, which the script `{}` names", shown_path(path), script.name());
            Message::new(MISSING_INPUT, text)
        })?;
        if script.owner == Owner::System {
            opened.file.owner = Owner::System;
        }
        Ok(opened)
    }

    /// `-lNAME`: the first folder that has either kind of library wins.
    pub fn library(&mut self, name: &OsStr, preference: Preference) -> Fallible<Opened<'a>> {
        let name = name.as_bytes();
        let with_suffix = |suffix: &[u8]| PathBuf::from(OsStr::from_bytes(&[b"lib", name, suffix].concat()));
        let files = match (name.strip_prefix(b":"), preference) {
            (Some(exact), _) => vec![OsStr::from_bytes(exact).into()],
            (None, Preference::Shared) => vec![with_suffix(b".so"), with_suffix(b".a")],
            (None, Preference::ArchivesOnly) => vec![with_suffix(b".a")],
        };
        self.in_folders(&files)?.ok_or_else(|| {
            let files: Vec<String> = files.iter().map(|file| format!("`{}`", shown_path(file))).collect();
            let help = format!("no folder searched has {}; `-L FOLDER` adds one, and the system's libraries come in packages that end in \
                 `-dev` or `-devel`", files.join(" or "));
            Message::new(MISSING_INPUT, format!("cannot find the library `-l{}`", shown(name))).help(help).into()
        })
    }

    fn in_folders(&mut self, files: &[PathBuf]) -> Fallible<Option<Opened<'a>>> {
        let from_scripts = self.from_scripts.clone();
        for folder in self.options.library_folders.iter().chain(&self.options.system_folders).chain(&from_scripts) {
            for file in files {
                if let Some(opened) = self.open(folder.join(file))? {
                    return Ok(Some(opened));
                }
            }
        }
        Ok(None)
    }

    pub fn open(&mut self, path: PathBuf) -> Fallible<Option<Opened<'a>>> {
        let bytes = match self.tried.get(&path) {
            Some(&bytes) => bytes,
            None => {
                let bytes = self.read(&path)?;
                self.tried.insert(path.clone(), bytes);
                bytes
            }
        };
        Ok(bytes.map(|bytes| Opened { file: File { owner: self.owner_of(&path), path }, bytes }))
    }

    fn read(&self, path: &Path) -> Fallible<Option<&'a [u8]>> {
        match self.storage.open(path) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => Ok(None),
            Err(error) => {
                Err(Message::new(MISSING_INPUT, format!("cannot read `{}`: {error}", shown_path(path))).into())
            }
        }
    }

    fn owner_of(&self, path: &Path) -> Owner {
        let is_system = self.options.system_folders.iter().any(|folder| path.parent() == Some(folder));
        if is_system { Owner::System } else { Owner::User }
    }
}
