//! What a unit's meaning depends on, of all that is on the disk.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use foldhash::HashSet;
use rcc_source::Provenance;
use serde::{Deserialize, Serialize};

use super::Identity;
use crate::Purpose;

/// A file on disk that a unit depends on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileRead {
    pub path: PathBuf,
    pub provenance: Provenance,
}

/// Whether a search found a file at some path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    Absent,
    Present,
}

#[derive(Debug, Default)]
pub struct Dependencies {
    read: Vec<FileRead>,
    identities: HashSet<Identity>,
    /// Each path that a search has tried. Only a precompiled header has a use for them.
    probes: Option<BTreeMap<PathBuf, Presence>>,
}

impl Dependencies {
    pub fn new(purpose: Purpose) -> Self {
        Dependencies { probes: (purpose == Purpose::Precompiling).then(BTreeMap::new), ..Dependencies::default() }
    }

    pub fn read(&self) -> &[FileRead] {
        &self.read
    }

    pub fn probes(&self) -> impl Iterator<Item = (&Path, Presence)> {
        self.probes.iter().flatten().map(|(path, &presence)| (path.as_path(), presence))
    }

    pub fn note_read(&mut self, identity: Identity, path: &Path, provenance: Provenance) {
        if matches!(identity, Identity::OnDisk { .. }) && self.identities.insert(identity) {
            self.read.push(FileRead { path: path.to_owned(), provenance });
        }
    }

    /// `-MG`: a header that is yet to be made.
    pub fn note_awaited(&mut self, path: &Path) {
        let file = FileRead { path: path.to_owned(), provenance: Provenance::User };
        if !self.read.contains(&file) {
            self.read.push(file);
        }
    }

    pub fn note_probe(&mut self, path: &Path, presence: Presence) {
        if let Some(probes) = &mut self.probes {
            probes.insert(path.to_owned(), presence);
        }
    }
}
