//! What a precompiled header was made from, and so when it still stands for its header.

use std::path::{self, Path, PathBuf};

use rcc_dialect::Dialect;
use rcc_preprocess::Options;
use rcc_source::Names;
use serde::{Deserialize, Serialize};

use super::disk::Disk;
use super::refusal::Refusal;
use super::settings::{Macros, Setting, settings};
use super::sharing::Sharing;

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    pub dialect: Dialect,
    /// What relative paths are relative to.
    pub folder: PathBuf,
    /// Each `-include`, and then the header itself.
    pub includes: Vec<PathBuf>,
    /// The start of a main file, if it was made from that.
    pub prefix: String,
    pub settings: Vec<Setting>,
    pub macros: Macros,
    pub disk: Disk,
    pub sharing: Sharing,
}

impl Manifest {
    /// A project may be copied or moved with its precompiled header, which is now at `path`. If a folder around that has
    /// its own copy of the header, it takes the place of the one in which the header was compiled.
    pub fn follow_project(&mut self, path: &Path) {
        let has_moved = std::env::current_dir().is_ok_and(|current| current != self.folder);
        let Some(header) = self.disk.first_relative_file().filter(|_| has_moved) else { return };
        let Some(home) = path::absolute(path).ok().and_then(|path| path.parent()?.canonicalize().ok()) else { return };
        let header_in = |folder: &Path| folder.join(header).canonicalize().ok();
        if let Some(nearest) = home.ancestors().find(|folder| header_in(folder).is_some())
            && header_in(nearest) != header_in(&self.folder)
        {
            self.folder = nearest.into();
        }
    }

    pub fn check_settings(&self, dialect: Dialect, options: &Options) -> Result<(), Refusal> {
        match self.settings.iter().zip(settings(dialect, options)).find(|(then, now)| *then != now) {
            Some((then, now)) => Err(Refusal::Setting { then: then.clone(), now }),
            None => Ok(()),
        }
    }

    /// A macro that is given only to the header stays defined. One that is given only now is harmless if the header never
    /// met its name. Those with reserved names stand for flags such as `-O2` and `-march=`, and must agree.
    pub fn check_macros(&self, given: &Macros, met: Option<&Names>) -> Result<(), Refusal> {
        let differs = |name: &&String| match (self.macros.get(*name), given.get(*name)) {
            (Some(then), Some(now)) => then != now,
            _ if name.starts_with("__") && self.macros.contains_key(*name) => true,
            (None, _) => met.is_some_and(|names| names.find(name).is_some()),
            (Some(_), None) => false,
        };
        let Some(name) = self.macros.keys().chain(given.keys()).find(differs) else { return Ok(()) };
        let [then, now] = [&self.macros, given].map(|macros| macros.get(name).cloned());
        Err(Refusal::Macro { name: name.clone(), then, now })
    }

    pub fn check_files(&self) -> Result<(), Refusal> {
        self.disk.check(&self.folder)
    }
}
