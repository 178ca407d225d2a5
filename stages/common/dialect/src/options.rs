//! The language options.

use serde::{Deserialize, Serialize};

use crate::{Charset, Language, Standard};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Flavour {
    /// `-std=c17`: trigraphs, and no names outside the reserved ones.
    Iso,
    /// `-std=gnu17`
    #[default]
    Gnu,
}

/// The sign of plain `char`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum CharSign {
    #[default]
    Signed,
    Unsigned,
}

/// Which of `inline` and `extern inline` gives a function an external definition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum InlineRules {
    /// `inline` does, as under `-std=gnu89` and `-fgnu89-inline`.
    Gnu89,
    /// `extern inline` does (C17 6.7.4p7).
    #[default]
    C99,
}

/// Whether a function with the name of one of the C library's is taken to be that function.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Library {
    #[default]
    Standard,
    /// `-fno-builtin`
    Unknown,
}

/// A part of C++ that a flag can turn off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Feature {
    #[default]
    Enabled,
    Disabled,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dialect {
    pub standard: Standard,
    pub flavour: Flavour,
    pub char_sign: CharSign,
    /// `-fexec-charset`: that of literals with no prefix.
    pub execution_charset: Charset,
    pub inline_rules: InlineRules,
    pub library: Library,
    /// `-fexceptions` or `-fno-exceptions`. With neither, C++ has them and C does not.
    pub exceptions: Option<Feature>,
    /// `-fno-rtti`
    pub rtti: Feature,
}

impl Dialect {
    #[inline]
    pub fn language(self) -> Language {
        self.standard.language()
    }

    #[inline]
    pub fn is_cxx(self) -> bool {
        self.language() == Language::Cxx
    }

    /// Whether this is `standard` or a later edition of the same language. No C++ has C99, and no C has C++11.
    #[inline]
    pub fn has(self, standard: Standard) -> bool {
        self.standard >= standard
    }

    /// Whether this is an earlier edition of the language of `standard`. No C++ predates C23.
    #[inline]
    pub fn predates(self, standard: Standard) -> bool {
        self.standard < standard
    }

    /// Whether `u`, `U` and `u8` are prefixes of literals.
    pub fn has_unicode_literals(self) -> bool {
        self.has(Standard::Cxx11) || self.has(if self.is_gnu() { Standard::C99 } else { Standard::C11 })
    }

    pub fn has_exceptions(self) -> bool {
        self.exceptions.map_or(self.is_cxx(), |feature| feature == Feature::Enabled)
    }

    /// Whether `typeid` and `dynamic_cast` may ask for an object's type while the program runs.
    pub fn has_rtti(self) -> bool {
        self.is_cxx() && self.rtti == Feature::Enabled
    }

    pub fn is_gnu(self) -> bool {
        self.flavour == Flavour::Gnu
    }
}
