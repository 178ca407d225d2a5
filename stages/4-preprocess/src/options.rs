//! What the command line says to the preprocessor.

use std::path::PathBuf;

use rcc_charset::Charset;
use serde::{Deserialize, Serialize};

/// The main file of a unit.
#[derive(Clone, Debug)]
pub enum Input {
    Path(PathBuf),
    /// Standard input, or text that a program holds. Quoted includes are looked for beside `name`.
    Bytes {
        name: String,
        bytes: Vec<u8>,
    },
}

/// Where headers are looked for, in this order. Folders that do not exist, and repeated ones, are dropped.
#[derive(Clone, Debug, Default)]
pub struct SearchFolders {
    /// `-iquote`, for `#include "..."` only
    pub quote: Vec<PathBuf>,
    /// `-I`
    pub user: Vec<PathBuf>,
    /// `-isystem`
    pub system: Vec<PathBuf>,
    /// For C++ units only. Its `stdlib.h` and the like wrap those of the folders after it.
    pub cxx_library: Vec<PathBuf>,
    pub own_headers: OwnHeaders,
    /// The machine's own, such as `/usr/include`.
    pub standard: Vec<PathBuf>,
    /// `-idirafter`
    pub after: Vec<PathBuf>,
}

/// Whether the headers that rcc carries (`stddef.h` and the like) can be found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum OwnHeaders {
    #[default]
    Searched,
    /// `-nostdinc`
    Hidden,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MacroOption {
    /// What follows `-D`: `NAME`, `NAME=BODY` or `NAME(PARAMETERS)=BODY`.
    Define(String),
    /// What follows `-U`.
    Undefine(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    #[default]
    Source,
    /// A `.i` file: its linemarkers and pragmas are obeyed, and no macro is replaced.
    Preprocessed,
    /// A `.S` file, in which a `#` that starts no directive starts a comment, and no name starts with `$`.
    Assembly,
    /// A `.s` file, which is only opened.
    PlainAssembly,
    /// A `.ir` file, likewise.
    Ir,
}

/// What `__PIC__` and `__PIE__` say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum PicLevel {
    /// `-fno-pic`
    None,
    /// `-fPIE`
    #[default]
    Executable,
    /// `-fPIC`
    Library,
}

/// What `__STDC_HOSTED__` says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Environment {
    #[default]
    Hosted,
    /// `-ffreestanding`
    Freestanding,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    Compiling,
    /// What is read will stand at the start of other units, in other runs.
    Precompiling,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub folders: SearchFolders,
    /// In command-line order.
    pub macros: Vec<MacroOption>,
    /// `-include`
    pub forced_includes: Vec<PathBuf>,
    /// The forced headers that a precompiled header stands for.
    pub precompiled_includes: Vec<PathBuf>,
    pub modules: crate::ModuleOptions,
    /// `--embed-dir`
    pub embed_folders: Vec<PathBuf>,
    pub form: Form,
    pub purpose: Purpose,
    /// `-finput-charset`
    pub charset: Charset,
    pub pic: PicLevel,
    pub environment: Environment,
    /// `-MG`: a header that is not found counts as read, and as empty.
    pub awaits_generated_headers: bool,
    /// `-fmacro-prefix-map`: what `__FILE__` gives in place of each start of a path. The last that fits is used.
    pub path_prefixes: Vec<(String, String)>,
}

/// What [`Preprocessor::print`](crate::Preprocessor::print) writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// `-E`
    WithLinemarkers,
    /// `-E -P`
    Plain,
    /// `-E -dM`
    Definitions,
}

/// A file's name as the program and its object are to see it, given [`Options::path_prefixes`].
pub fn public_name<'a>(name: &'a str, prefixes: &[(String, String)]) -> std::borrow::Cow<'a, str> {
    let replaced = prefixes.iter().rev().find_map(|(old, new)| Some(format!("{new}{}", name.strip_prefix(old)?)));
    replaced.map_or(name.into(), Into::into)
}
