//! Answers the questions that people and build scripts ask of a compiler.

use std::path::PathBuf;

use super::options::{Options, Query};
use super::{explain, help};
use crate::error::Result;

pub const TARGET: &str = "x86_64-linux-gnu";
pub const NAME: &str = concat!("rcc ", env!("CARGO_PKG_VERSION"));

/// Meson learns which flags a compiler takes by looking here for the name of GCC's publisher.
pub fn version() -> String {
    format!("{NAME}\nTarget: {TARGET}\nTakes the flags of the Free Software Foundation's GCC 12.\n")
}

/// Scripts look for `GNU` here, to learn which options the linker takes.
pub fn linker_version() -> String {
    format!("{NAME} (compatible with GNU linkers)\n")
}

/// What to print in place of building anything, if the command line asks a question.
pub fn answer(options: &Options) -> Option<Result<String>> {
    let own = &options.own;
    Some(match (own.generate, &own.explain, &options.aside.query) {
        _ if own.help => Ok(help::summary()),
        _ if own.version => Ok(version()),
        (Some(file), ..) => Ok(help::generate(file)),
        (_, Some(name), _) => explain::lesson(name),
        (.., Some(query)) => answer_script(query, options),
        _ => return None,
    })
}

/// As with GCC, a file or a program that is not found is answered with its own name.
fn answer_script(query: &Query, options: &Options) -> Result<String> {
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
