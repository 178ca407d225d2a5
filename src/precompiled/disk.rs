//! What a header met on the disk, and whether that is still so: the files that it read, and the paths that it tried.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, Metadata};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use rcc_preprocess::Presence;
use serde::{Deserialize, Serialize};

use super::refusal::Refusal;
use crate::seal::checksum;

/// An inode's times have a coarse clock, so they prove nothing about one that has changed as recently as this.
const SETTLING_TIME: Duration = Duration::from_secs(2);

#[derive(Serialize, Deserialize)]
pub struct Disk {
    files: Vec<Fingerprint>,
    searches: Vec<Searches>,
}

/// Shows that a file or folder is as it was. It only saves work: where it differs or was not kept, the facts are compared.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct Stamp {
    /// A link may come to lead to another that was made in the same tick.
    inode: u64,
    /// When the inode last changed, which unlike the time of modification cannot be set back.
    changed: SystemTime,
}

#[derive(Serialize, Deserialize)]
struct Fingerprint {
    path: PathBuf,
    size: u64,
    content: u64,
    stamp: Option<Stamp>,
}

/// Paths that were tried. No file can come or go at any of them without a change to the inode of `witness`.
#[derive(Serialize, Deserialize)]
struct Searches {
    witness: PathBuf,
    stamp: Option<Stamp>,
    probes: Vec<(PathBuf, Presence)>,
}

impl Disk {
    /// For a compile that began at `start`.
    pub fn survey<'a>(
        read: &[&Path],
        probes: impl Iterator<Item = (&'a Path, Presence)>,
        start: SystemTime,
    ) -> Result<Disk, Refusal> {
        let (mut by_witness, is_read) = (BTreeMap::<_, Vec<_>>::new(), HashSet::<_>::from_iter(read.iter().copied()));
        for (path, presence) in probes.filter(|(path, _)| !is_read.contains(path)) {
            // As much of the path as exists. A link that leads nowhere counts, and then has no time to vouch with.
            let witness = path.ancestors().find(|it| it.symlink_metadata().is_ok()).unwrap_or(Path::new("."));
            by_witness.entry(witness).or_default().push((path.into(), presence));
        }
        let searches = by_witness.into_iter().map(|(witness, probes)| Searches {
            witness: witness.into(),
            stamp: witness.metadata().ok().and_then(|it| Stamp::of(&it).if_settled(start)),
            probes,
        });
        let files = read.iter().map(|path| Fingerprint::take(path, start)).collect::<Result<_, _>>()?;
        Ok(Disk { files, searches: searches.collect() })
    }

    pub fn forget_times(&mut self) {
        self.files.iter_mut().for_each(|file| file.stamp = None);
        self.searches.iter_mut().for_each(|searches| searches.stamp = None);
    }

    pub fn file_count(&self) -> usize {
        self.files.len()
    }

    /// The first file that was named from the current folder.
    pub fn first_relative_file(&self) -> Option<&Path> {
        self.files.iter().map(|file| file.path.as_path()).find(|path| path.is_relative())
    }

    /// Relative paths start from `folder`.
    pub fn check(&self, folder: &Path) -> Result<(), Refusal> {
        for file in &self.files {
            match file.fits(folder) {
                Ok(true) => {}
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    return Err(Refusal::Vanished(file.path.clone()));
                }
                _ => return Err(Refusal::Changed(file.path.clone())),
            }
        }
        self.searches.iter().try_for_each(|searches| searches.check(folder))
    }
}

impl Fingerprint {
    fn take(path: &Path, start: SystemTime) -> Result<Fingerprint, Refusal> {
        let gone = |_| Refusal::Changed(path.into());
        // A pipe cannot be read again, and so can never be shown to be the same.
        path.metadata().ok().filter(Metadata::is_file).ok_or_else(|| Refusal::Changed(path.into()))?;
        let (bytes, stamp) = (fs::read(path).map_err(gone)?, Stamp::of(&path.metadata().map_err(gone)?));
        if (start..SystemTime::now()).contains(&stamp.changed) {
            return Err(Refusal::Changed(path.into()));
        }
        let (size, content) = (bytes.len() as u64, checksum(&bytes));
        Ok(Fingerprint { path: path.into(), size, content, stamp: stamp.if_settled(start) })
    }

    /// A file that is touched, or saved as it was, still fits.
    fn fits(&self, folder: &Path) -> io::Result<bool> {
        let path = folder.join(&self.path);
        let metadata = path.metadata()?;
        Ok(metadata.len() == self.size
            && (self.stamp == Some(Stamp::of(&metadata)) || checksum(&fs::read(path)?) == self.content))
    }
}

impl Searches {
    fn check(&self, folder: &Path) -> Result<(), Refusal> {
        let is_untouched = |then| folder.join(&self.witness).metadata().is_ok_and(|it| Stamp::of(&it) == then);
        if self.stamp.is_some_and(is_untouched) {
            return Ok(());
        }
        self.probes.iter().try_for_each(|(path, then)| {
            match (then, folder.join(path).metadata().is_ok_and(|it| !it.is_dir())) {
                (Presence::Absent, true) => Err(Refusal::Appeared(path.clone())),
                (Presence::Present, false) => Err(Refusal::Vanished(path.clone())),
                _ => Ok(()),
            }
        })
    }
}

impl Stamp {
    fn of(metadata: &Metadata) -> Stamp {
        let changed =
            SystemTime::UNIX_EPOCH + Duration::new(metadata.ctime().max(0) as u64, metadata.ctime_nsec() as u32);
        Stamp { inode: metadata.ino(), changed }
    }

    fn if_settled(self, start: SystemTime) -> Option<Stamp> {
        (self.changed + SETTLING_TIME < start).then_some(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folders_time_vouches_for_no_path_that_can_change_without_it() {
        for (tried, made) in [("new.h", "new.h"), ("sub/new.h", "sub/new.h"), ("link.h", "other/target.h")] {
            let folder = tempfile::tempdir().unwrap();
            let (tried, made) = (folder.path().join(tried), folder.path().join(made));
            fs::create_dir(folder.path().join("other")).unwrap();
            std::os::unix::fs::symlink("other/target.h", folder.path().join("link.h")).unwrap();
            let later = SystemTime::now() + 2 * SETTLING_TIME;
            let disk = Disk::survey(&[], [(&*tried, Presence::Absent)].into_iter(), later).unwrap();
            assert!(disk.check(folder.path()).is_ok());

            // Past a tick of the kernel's clock.
            std::thread::sleep(Duration::from_millis(20));
            fs::create_dir_all(made.parent().unwrap()).unwrap();
            fs::write(made, "").unwrap();
            assert!(matches!(disk.check(folder.path()), Err(Refusal::Appeared(path)) if path == tried));
        }
    }
}
