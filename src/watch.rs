//! Notices that a file has been saved.
//!
//! It looks at each file's metadata, which works however an editor saves and on any file system.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

const INTERVAL: Duration = Duration::from_millis(8);
/// The clock that stamps files runs behind the system's by up to a tick of the kernel.
const TICK: Duration = Duration::from_millis(10);

/// `None` for a file that is missing.
type Stamp = Option<(SystemTime, u64, u64)>;

pub struct Watch {
    stamps: BTreeMap<PathBuf, Stamp>,
    last_look: Instant,
    /// When the files were last handed to the compiler.
    last_report: SystemTime,
    is_changing: bool,
}

impl Watch {
    pub fn new() -> Watch {
        Watch { stamps: BTreeMap::new(), last_look: Instant::now(), last_report: SystemTime::now(), is_changing: false }
    }

    /// Watches these paths from now on. One that is new here may have been saved since the compiler read it.
    pub fn follow(&mut self, paths: &[PathBuf]) {
        let known = std::mem::take(&mut self.stamps);
        let recently = self.last_report - TICK..=SystemTime::now();
        for path in paths {
            let stamp = known.get(path).copied().unwrap_or_else(|| {
                stamp_of(path).inspect(|(modified, ..)| self.is_changing |= recently.contains(modified))
            });
            self.stamps.insert(path.clone(), stamp);
        }
    }

    /// Whether files have changed and then stayed still, so that one in the middle of being saved is not compiled.
    pub fn has_news(&mut self) -> bool {
        if self.last_look.elapsed() < INTERVAL {
            return false;
        }
        self.last_look = Instant::now();
        let was_changing = std::mem::take(&mut self.is_changing);
        for (path, stamp) in &mut self.stamps {
            self.is_changing |= std::mem::replace(stamp, stamp_of(path)) != *stamp;
        }
        let has_news = was_changing && !self.is_changing;
        if has_news {
            self.last_report = SystemTime::now();
        }
        has_news
    }
}

fn stamp_of(path: &Path) -> Stamp {
    let file = path.metadata().ok()?;
    Some((file.modified().ok()?, file.len(), file.ino()))
}
