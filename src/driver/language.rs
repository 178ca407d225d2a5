//! What an input file is written in.

use std::path::Path;

use crate::error::{Error, Result};

/// The languages that a C compiler's driver is expected to tell apart. Any other file is for the linker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    /// C that has been through `-E`.
    Preprocessed,
    Header,
    Cxx,
    PreprocessedCxx,
    CxxHeader,
    Precompiled,
    Assembly,
    /// Assembly that goes through the preprocessor first.
    AssemblyWithDirectives,
    /// rcc's own intermediate representation.
    Ir,
}

/// Each language, its names for `-x`, and its suffixes.
const LANGUAGES: [(Language, &[&str], &[&str]); 10] = [
    (Language::C, &["c"], &["c"]),
    (Language::Preprocessed, &["cpp-output"], &["i"]),
    (Language::Header, &["c-header"], &["h"]),
    (Language::Cxx, &["c++"], &["cpp", "cc", "cxx", "c++", "cp", "C", "CPP"]),
    (Language::PreprocessedCxx, &["c++-cpp-output"], &["ii"]),
    (Language::CxxHeader, &["c++-header"], &["hpp", "hh", "hxx", "h++", "H", "HPP", "tcc"]),
    (Language::Precompiled, &["precompiled-header"], &["pch", "gch"]),
    (Language::Assembly, &["assembler"], &["s"]),
    (Language::AssemblyWithDirectives, &["assembler-with-cpp"], &["S", "sx"]),
    (Language::Ir, &["ir"], &["ir"]),
];

impl Language {
    pub fn is_cxx(self) -> bool {
        matches!(self, Language::Cxx | Language::PreprocessedCxx | Language::CxxHeader)
    }

    pub fn is_header(self) -> bool {
        matches!(self, Language::Header | Language::CxxHeader)
    }

    pub fn of_file(path: &Path) -> Option<Language> {
        let suffix = path.extension()?.to_str()?;
        LANGUAGES.iter().find(|(_, _, suffixes)| suffixes.contains(&suffix)).map(|&(language, ..)| language)
    }

    /// Those that `-x` takes.
    pub fn names() -> impl Iterator<Item = &'static str> {
        LANGUAGES.iter().flat_map(|(_, names, _)| names.iter().copied()).chain(["none"])
    }

    /// What `-x` names. `none` goes back to judging by the suffix.
    pub fn named(name: &str) -> Result<Option<Language>> {
        match LANGUAGES.iter().find(|(_, names, _)| names.contains(&name)) {
            Some(&(language, ..)) => Ok(Some(language)),
            None if name == "none" => Ok(None),
            None => {
                Err(Error::unsupported(format_args!("the language `{name}`"))
                    .help("`-x c` selects C, and `-x c++` C++"))
            }
        }
    }
}
