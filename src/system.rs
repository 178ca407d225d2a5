//! Where this machine keeps the C library's headers, its start files and libgcc.
//!
//! Each list names the places that Debian, Fedora, SUSE and Arch use. The first that holds what is wanted wins.

use std::fs;
use std::path::{Path, PathBuf};

use rcc_link::{Input, Switch};

use crate::error::{Error, Result};

const HEADER_FOLDERS: [&str; 3] = ["/usr/local/include", "/usr/include/x86_64-linux-gnu", "/usr/include"];
const LIBRARY_FOLDERS: [&str; 3] = ["/usr/lib/x86_64-linux-gnu", "/usr/lib64", "/usr/lib"];
const LOCAL_LIBRARY_FOLDERS: [&str; 2] = ["/usr/local/lib64", "/usr/local/lib"];
/// Each holds one folder for every installed version of libgcc.
const LIBGCC_FOLDERS: [&str; 4] = [
    "/usr/lib/gcc/x86_64-linux-gnu",
    "/usr/lib/gcc/x86_64-redhat-linux",
    "/usr/lib64/gcc/x86_64-suse-linux",
    "/usr/lib/gcc/x86_64-pc-linux-gnu",
];
const INSTALL: &str =
    "install the C development files: `build-essential` on Debian and Ubuntu, `gcc` on Fedora, `base-devel` on Arch";

/// The folders that `#include <...>` searches by default, in order.
pub fn header_folders() -> Vec<PathBuf> {
    HEADER_FOLDERS.iter().map(PathBuf::from).filter(|folder| folder.is_dir()).collect()
}

/// Fails on a machine without the C library's headers.
pub fn check_headers() -> Result<()> {
    let is_installed = HEADER_FOLDERS.iter().any(|folder| Path::new(folder).join("stdio.h").exists());
    if is_installed { Ok(()) } else { Err(Error::new("this machine has no C library headers").help(INSTALL)) }
}

/// The code that every C program is linked with.
#[derive(Debug)]
pub struct Runtime {
    libc: PathBuf,
    libgcc: PathBuf,
}

impl Runtime {
    pub fn find() -> Result<Runtime> {
        let missing = |what| Error::new(format!("cannot link: this machine has no {what}")).help(INSTALL);
        let libc = LIBRARY_FOLDERS.iter().map(PathBuf::from).find(|folder| folder.join("Scrt1.o").exists());
        let libgcc = LIBGCC_FOLDERS.iter().find_map(|folder| newest_libgcc(Path::new(folder)));
        Ok(Runtime {
            libc: libc.ok_or_else(|| missing("C start file (`Scrt1.o`)"))?,
            libgcc: libgcc.ok_or_else(|| missing("libgcc (`crtbeginS.o`)"))?,
        })
    }

    /// The folders that `-l` searches by default, in order.
    pub fn library_folders(&self) -> Vec<PathBuf> {
        let from_libc = LIBRARY_FOLDERS.into_iter().skip_while(|folder| self.libc != Path::new(folder));
        std::iter::once(self.libgcc.clone()).chain(from_libc.chain(LOCAL_LIBRARY_FOLDERS).map(PathBuf::from)).collect()
    }

    /// The whole link: the start files, `program`, the default libraries and the end files.
    pub fn surround<'a>(&self, program: impl Iterator<Item = Input<'a>>) -> Vec<Input<'a>> {
        let (libc, libgcc) = (|name| Input::File(self.libc.join(name)), |name| Input::File(self.libgcc.join(name)));
        let start = [libc("Scrt1.o"), libc("crti.o"), libgcc("crtbeginS.o")];
        // The default libraries do not inherit the user's switches.
        let switches = [Switch::AsNeeded, Switch::NoWholeArchive, Switch::PreferShared].map(Input::Switch);
        let libraries = ["gcc", "gcc_s", "c"].map(|name| Input::Library(name.into()));
        let end = [libgcc("crtendS.o"), libc("crtn.o")];
        start.into_iter().chain(program).chain(switches).chain(libraries).chain(end).collect()
    }
}

/// A version's folder can outlive its package, or hold only another language's files.
fn newest_libgcc(versions: &Path) -> Option<PathBuf> {
    let folders = fs::read_dir(versions).ok()?.flatten().map(|entry| entry.path());
    let version = |folder: &PathBuf| -> Option<Vec<u32>> {
        folder.file_name()?.to_str()?.split('.').map(|part| part.parse().ok()).collect()
    };
    folders.filter(|folder| folder.join("crtbeginS.o").exists()).max_by_key(version)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_complete_libgcc_is_taken() {
        let versions = tempfile::tempdir().unwrap();
        for (version, file) in [("9", "crtbeginS.o"), ("10.2.1", "crtbeginS.o"), ("11", "libgfortran.a")] {
            fs::create_dir(versions.path().join(version)).unwrap();
            fs::write(versions.path().join(version).join(file), "").unwrap();
        }
        assert_eq!(newest_libgcc(versions.path()), Some(versions.path().join("10.2.1")));
    }
}
