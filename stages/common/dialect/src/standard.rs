//! The editions of C and C++.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    C,
    Cxx,
}

impl std::fmt::Display for Language {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Language::C => "C",
            Language::Cxx => "C++",
        })
    }
}

/// Editions of one language are ordered by age. One of C is neither older nor newer than one of C++.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standard {
    C89,
    C99,
    C11,
    #[default]
    C17,
    C23,
    /// With the corrections of 2003.
    Cxx98,
    Cxx11,
    Cxx14,
    Cxx17,
}

impl Standard {
    #[inline]
    pub fn language(self) -> Language {
        if (self as u8) < Standard::Cxx98 as u8 { Language::C } else { Language::Cxx }
    }

    /// The value of `__STDC_VERSION__`, which C89 lacks, or of `__cplusplus`.
    pub fn version(self) -> Option<u32> {
        match self {
            Standard::C89 => None,
            Standard::C99 => Some(199901),
            Standard::C11 => Some(201112),
            Standard::C17 => Some(201710),
            Standard::C23 => Some(202311),
            Standard::Cxx98 => Some(199711),
            Standard::Cxx11 => Some(201103),
            Standard::Cxx14 => Some(201402),
            Standard::Cxx17 => Some(201703),
        }
    }
}

impl PartialOrd for Standard {
    #[inline]
    fn partial_cmp(&self, other: &Standard) -> Option<std::cmp::Ordering> {
        (self.language() == other.language()).then(|| (*self as u8).cmp(&(*other as u8)))
    }
}

impl std::fmt::Display for Standard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&format!("{self:?}").replace("xx", "++"))
    }
}
