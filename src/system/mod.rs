//! Where this machine keeps the libraries of C and C++, their headers, the start files and libgcc.
//!
//! Each list names the places that Debian, Fedora, SUSE and Arch use. The first that holds what is wanted wins.

mod gcc;
mod runtime;

use std::path::{Path, PathBuf};

use rcc_link::Loader;

use self::gcc::Installation;
pub use self::runtime::{Runtime, RuntimeParts};
use crate::error::{Error, Result};

const HEADER_FOLDERS: [&str; 3] = ["usr/local/include", "usr/include/x86_64-linux-gnu", "usr/include"];
const LIBRARY_FOLDERS: [&str; 3] = ["usr/lib/x86_64-linux-gnu", "usr/lib64", "usr/lib"];
const LOCAL_LIBRARY_FOLDERS: [&str; 2] = ["usr/local/lib64", "usr/local/lib"];

/// The packages that hold something, on Debian and Ubuntu, on Fedora and on Arch.
struct Packages([&'static str; 3]);

const FOR_C: Packages = Packages(["build-essential", "gcc", "base-devel"]);
const FOR_CXX: Packages = Packages(["g++", "gcc-c++", "gcc"]);
const FOR_STATIC_C: Packages = Packages(["libc6-dev", "glibc-static", "glibc"]);
const FOR_STATIC_CXX: Packages = Packages(["g++", "libstdc++-static", "gcc"]);

/// Where to look. The default is the machine that rcc runs on.
#[derive(Clone, Debug, Default)]
pub struct System {
    /// `--sysroot`: stands for `/`.
    pub root: Option<PathBuf>,
    /// `--gcc-toolchain`: the prefix of the GCC whose libstdc++ and libgcc are used.
    pub gcc_toolchain: Option<PathBuf>,
}

impl System {
    /// Fails if a flag names a place that cannot be what it is said to be.
    pub fn check(&self) -> Result<()> {
        match (&self.root, &self.gcc_toolchain) {
            (Some(root), _) if !root.is_dir() => {
                Err(Error::new(format!("`--sysroot` names `{}`, which is no folder", root.display())))
            }
            (_, Some(prefix)) if Installation::all_under(prefix).is_empty() => {
                Err(Error::new(format!("`--gcc-toolchain` names `{}`, which holds no GCC", prefix.display()))
                    .help("name the folder that has `lib/gcc` in it"))
            }
            _ => Ok(()),
        }
    }

    /// The folders that `#include <...>` searches by default, in order.
    pub fn header_folders(&self) -> Vec<PathBuf> {
        self.rooted(HEADER_FOLDERS).filter(|folder| folder.is_dir()).collect()
    }

    /// The folders that C++ searches before those.
    pub fn cxx_header_folders(&self) -> Vec<PathBuf> {
        self.chosen_gcc().iter().find_map(Installation::cxx_header_folders).unwrap_or_default()
    }

    /// Fails on a machine without the C library's headers.
    pub fn check_headers(&self) -> Result<()> {
        let is_installed = self.rooted(HEADER_FOLDERS).any(|folder| folder.join("stdio.h").exists());
        if is_installed { Ok(()) } else { Err(self.lacks("C library headers", FOR_C)) }
    }

    /// Fails on a machine without the C++ library, whose headers come with the file to link with.
    pub fn check_cxx_library(&self) -> Result<()> {
        let is_installed = !self.cxx_header_folders().is_empty();
        if is_installed { Ok(()) } else { Err(self.lacks("C++ library to build with", FOR_CXX)) }
    }

    /// Fails on a machine that lacks the archives of those libraries that are to be linked statically.
    pub fn check_archives(&self, parts: RuntimeParts, loader: &Loader) -> Result<()> {
        let (runtime, is_static) = (self.runtime()?, *loader == Loader::None);
        let has_static_libstdcxx = runtime.has_libstdcxx && (is_static || parts.has_static_libstdcxx);
        let wanted = [(is_static, "libc.a", FOR_STATIC_C), (has_static_libstdcxx, "libstdc++.a", FOR_STATIC_CXX)];
        let is_missing = |file| !runtime.folders.iter().any(|folder| folder.join(file).exists());
        match wanted.into_iter().find(|&(is_wanted, file, _)| is_wanted && is_missing(file)) {
            Some((_, file, packages)) => Err(self.lacks(format_args!("`{file}` for a static link"), packages)),
            None => Ok(()),
        }
    }

    pub fn runtime(&self) -> Result<Runtime> {
        let missing = |what| self.lacks(format_args!("{what} to link with"), FOR_C);
        let libc_folders: Vec<_> =
            self.rooted(LIBRARY_FOLDERS).skip_while(|folder| !folder.join("Scrt1.o").exists()).collect();
        let libc = libc_folders.first().cloned().ok_or_else(|| missing("C start file (`Scrt1.o`)"))?;

        // A toolchain may be libstdc++ alone, and a root the C library alone.
        let chosen = self.chosen_gcc();
        let libgcc = chosen.iter().find(|gcc| gcc.has_libgcc()).cloned();
        let libgcc =
            libgcc.or_else(|| Installation::all_under("/usr".as_ref()).into_iter().find(Installation::has_libgcc));
        let libgcc = libgcc.ok_or_else(|| missing("libgcc (`crtbeginS.o`)"))?.folder;

        // The library that goes with the headers comes first. Outside a toolchain, the rest of its prefix is libc's.
        let libstdcxx = chosen.iter().find(|gcc| gcc.cxx_header_folders().is_some());
        let own_folders = if self.gcc_toolchain.is_some() { usize::MAX } else { 1 };
        let mut folders: Vec<_> =
            libstdcxx.into_iter().flat_map(Installation::library_folders).take(own_folders).collect();
        folders.extend([libgcc.clone()].into_iter().chain(libc_folders).chain(self.rooted(LOCAL_LIBRARY_FOLDERS)));
        folders.dedup();
        Ok(Runtime { libc, libgcc, folders, has_libstdcxx: libstdcxx.is_some() })
    }

    fn rooted(&self, folders: impl IntoIterator<Item = &'static str>) -> impl Iterator<Item = PathBuf> {
        folders.into_iter().map(|folder| self.root().join(folder))
    }

    fn root(&self) -> &Path {
        self.root.as_deref().unwrap_or("/".as_ref())
    }

    /// The newest first.
    fn chosen_gcc(&self) -> Vec<Installation> {
        Installation::all_under(&self.gcc_toolchain.clone().unwrap_or_else(|| self.root().join("usr")))
    }

    fn lacks(&self, what: impl std::fmt::Display, Packages([debian, fedora, arch]): Packages) -> Error {
        let place = self.root.as_ref().map_or("this machine".to_owned(), |root| format!("`{}`", root.display()));
        Error::new(format!("{place} has no {what}"))
            .help(format!("install `{debian}` on Debian and Ubuntu, `{fedora}` on Fedora, or `{arch}` on Arch"))
    }
}
