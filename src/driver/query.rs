//! Answers the questions that build scripts ask of a compiler.

use std::path::PathBuf;

use super::options::{Options, Query};
use crate::error::Result;

pub const TARGET: &str = "x86_64-linux-gnu";
const NAME: &str = concat!("rcc ", env!("CARGO_PKG_VERSION"));

pub fn version() -> String {
    format!("{NAME}\nTarget: {TARGET}\n")
}

/// Scripts look for `GNU` here, to learn which options the linker takes.
pub fn linker_version() -> String {
    format!("{NAME} (compatible with GNU linkers)\n")
}

/// As with GCC, a file or a program that is not found is answered with its own name.
pub fn answer(query: &Query, options: &Options) -> Result<String> {
    let library_folders = || options.system.runtime().map(|runtime| runtime.library_folders());
    let path = match query {
        Query::Fixed(text) => text.into(),
        Query::LinkerVersion => return Ok(linker_version()),
        Query::Program(name) => {
            options.linker.program.as_ref().filter(|_| name == "ld").map_or(name.clone(), PathBuf::from)
        }
        Query::Root => options.system.root.clone().unwrap_or_default(),
        Query::File(name) => {
            library_folders()?.iter().map(|folder| folder.join(name)).find(|path| path.exists()).unwrap_or(name.clone())
        }
        Query::SearchFolders => {
            let folders: Vec<_> = library_folders()?.iter().map(|folder| format!("{}/", folder.display())).collect();
            return Ok(format!("programs: =\nlibraries: ={}\n", folders.join(":")));
        }
    };
    Ok(format!("{}\n", path.display()))
}
