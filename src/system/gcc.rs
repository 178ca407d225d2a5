//! The parts of an installed GCC that programs need: libgcc, and libstdc++ with its headers.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

/// One version of GCC, which may be incomplete: its folder can outlive its package, or hold only Fortran's files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Installation {
    prefix: PathBuf,
    /// Such as `x86_64-linux-gnu`.
    target: String,
    version: String,
    /// `PREFIX/lib/gcc/TARGET/VERSION`
    pub folder: PathBuf,
}

impl Installation {
    /// Those under `prefix` that make programs for this machine, the newest first.
    pub fn all_under(prefix: &Path) -> Vec<Installation> {
        let is_ours = |target: &str| {
            target.starts_with("x86_64-") && (target.ends_with("-linux-gnu") || target.ends_with("-linux"))
        };
        let mut all = Vec::new();
        for (target, versions) in ["lib/gcc", "lib64/gcc"].iter().flat_map(|gcc| entries(&prefix.join(gcc))) {
            for (version, folder) in if is_ours(&target) { entries(&versions) } else { Vec::new() } {
                all.push(Installation { prefix: prefix.into(), target: target.clone(), version, folder });
            }
        }
        all.sort_by_cached_key(|it| (Reverse(it.version_numbers()), it.folder.clone()));
        all
    }

    fn version_numbers(&self) -> Option<Vec<u32>> {
        self.version.split('.').map(|part| part.parse().ok()).collect()
    }

    pub fn has_libgcc(&self) -> bool {
        self.folder.join("crtbeginS.o").exists()
    }

    /// The folders of libstdc++'s headers: the common ones, the target's and the outdated ones.
    pub fn cxx_header_folders(&self) -> Option<Vec<PathBuf>> {
        let Installation { prefix, target, version, folder } = self;
        let versioned = Path::new("c++").join(version);
        let homes = [
            prefix.join("include").join(&versioned),
            prefix.join(target).join("include").join(&versioned),
            folder.join("include/c++"),
        ];
        let home = homes.into_iter().find(|home| home.join("cstddef").exists())?;
        let (debian, usual) = (prefix.join("include").join(target).join(&versioned), home.join(target));
        let backward = home.join("backward");
        Some(vec![home, if debian.is_dir() { debian } else { usual }, backward])
    }

    /// Where its libraries may be.
    pub fn library_folders(&self) -> [PathBuf; 3] {
        [self.folder.clone(), self.prefix.join("lib64"), self.prefix.join("lib")]
    }
}

/// The name and the path of each thing in `folder`.
fn entries(folder: &Path) -> Vec<(String, PathBuf)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry.path()))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn installations_for_this_machine_come_newest_first() {
        let prefix = tempfile::tempdir().unwrap();
        for folder in ["x86_64-linux-gnu/9", "x86_64-linux-gnu/10.2.1", "x86_64-w64-mingw32/14", "x86_64-suse-linux/11"]
        {
            fs::create_dir_all(prefix.path().join("lib/gcc").join(folder)).unwrap();
        }
        let versions: Vec<_> = Installation::all_under(prefix.path()).into_iter().map(|it| it.version).collect();
        assert_eq!(versions, ["11", "10.2.1", "9"]);
    }
}
