//! The language options.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Standard {
    C89,
    C99,
    C11,
    #[default]
    C17,
    C23,
}

impl Standard {
    /// The value of `__STDC_VERSION__`, which C89 lacks.
    pub fn version(self) -> Option<u32> {
        match self {
            Standard::C89 => None,
            Standard::C99 => Some(199901),
            Standard::C11 => Some(201112),
            Standard::C17 => Some(201710),
            Standard::C23 => Some(202311),
        }
    }
}

impl std::fmt::Display for Standard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{self:?}")
    }
}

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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dialect {
    pub standard: Standard,
    pub flavour: Flavour,
    pub char_sign: CharSign,
    pub inline_rules: InlineRules,
    pub library: Library,
}

impl Dialect {
    #[inline]
    pub fn has(self, standard: Standard) -> bool {
        self.standard >= standard
    }

    /// Whether `u`, `U` and `u8` are prefixes of literals.
    pub fn has_unicode_literals(self) -> bool {
        self.has(if self.is_gnu() { Standard::C99 } else { Standard::C11 })
    }

    pub fn is_gnu(self) -> bool {
        self.flavour == Flavour::Gnu
    }
}
