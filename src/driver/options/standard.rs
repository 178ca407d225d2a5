//! The names that `-std=` takes.

use std::ffi::OsStr;

use rcc_dialect::{Flavour, Language, Standard};

use super::{Options, text};
use crate::error::{Error, Result};

/// Each edition, and what follows `c` or `gnu` in its names.
const EDITIONS: [(Standard, &[&str]); 9] = [
    (Standard::C89, &["89", "90", "1990"]),
    (Standard::C99, &["99", "9x", "1999"]),
    (Standard::C11, &["11", "1x", "2011"]),
    (Standard::C17, &["17", "18", "2017", "2018"]),
    (Standard::C23, &["23", "2x", "2024"]),
    (Standard::Cxx98, &["++98", "++03"]),
    (Standard::Cxx11, &["++11", "++0x"]),
    (Standard::Cxx14, &["++14", "++1y"]),
    (Standard::Cxx17, &["++17", "++1z"]),
];

/// The usual names of each edition.
pub fn names() -> impl Iterator<Item = String> {
    ["c", "gnu"].into_iter().flat_map(|prefix| EDITIONS.map(|(_, years)| format!("{prefix}{}", years[0])))
}

/// An edition applies to the inputs of its own language, so one command may name one of each.
pub fn named(options: &mut Options, name: &OsStr) -> Result<()> {
    let name = text(name)?;
    for (prefix, flavour) in [("c", Flavour::Iso), ("iso9899:", Flavour::Iso), ("gnu", Flavour::Gnu)] {
        let is_named = |years: &[&str]| name.strip_prefix(prefix).is_some_and(|year| years.contains(&year));
        if let Some(&(standard, _)) = EDITIONS.iter().find(|(_, years)| is_named(years)) {
            set(options, standard, flavour);
            return Ok(());
        }
    }
    let known = if name.contains("++") {
        "rcc has c++98, c++11, c++14, c++17, and gnu++98 to gnu++17"
    } else {
        "rcc has c89, c99, c11, c17, c23, and gnu89 to gnu23"
    };
    Err(Error::unsupported(format_args!("`-std={name}`")).help(known))
}

/// `-ansi`
pub fn oldest(options: &mut Options) {
    set(options, Standard::C89, Flavour::Iso);
    set(options, Standard::Cxx98, Flavour::Iso);
}

fn set(options: &mut Options, standard: Standard, flavour: Flavour) {
    match standard.language() {
        Language::C => (options.compile.dialect.standard, options.compile.dialect.flavour) = (standard, flavour),
        Language::Cxx => options.compile.cxx_edition = Some((standard, flavour)),
    }
}
