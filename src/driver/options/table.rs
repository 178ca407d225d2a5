//! Tables of flags, and the reading of words against one.
//!
//! GCC's spellings follow no one syntax: `-std=c17` has one dash, `-Idir` and `-I dir` are the same, `-O a.c` is
//! not `-Oa.c`, and `-Wl,-s` is no warning. The longest spelling that fits a word decides what it is.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

use super::Options;
use crate::error::{Error, Result};

type Setter = fn(&mut Options, &OsStr) -> Result<()>;

#[derive(Clone, Copy)]
pub enum Effect {
    /// The flag stands alone.
    Switch(fn(&mut Options)),
    /// The rest of the word is its value.
    Joined(&'static str, Setter),
    /// The next word is its value.
    Separate(&'static str, Setter),
    /// The rest of the word is its value, or the next word if there is no rest.
    Value(&'static str, Setter),
    /// What follows an `=` is its value, or else the next word.
    Assigned(&'static str, Setter),
}

/// A spelling, a line for `--help` (or none), and what the flag does.
pub struct Flag(pub &'static str, pub &'static str, pub Effect);

/// A heading for `--help`, and the flags under it.
pub struct Section(pub &'static str, pub &'static [Flag]);

pub struct Table {
    /// For messages: "unknown `noun`".
    pub noun: &'static str,
    pub sections: &'static [Section],
    /// Spellings, separated by white space, that cannot change what a program does. A final `*` stands for any rest.
    pub ignored: &'static str,
    /// Spellings that could, and that rcc lacks.
    pub lacking: &'static str,
}

enum Meaning {
    Flag(&'static Flag),
    Ignored,
    Lacking,
}

impl Table {
    pub fn knows(&self, word: &OsStr) -> bool {
        self.meaning_of(word.as_bytes()).is_some()
    }

    /// Obeys the flag `word`, which the user wrote as `typed`. Its value may be the first of `following`.
    pub fn obey(
        &self,
        word: &OsStr,
        typed: &OsStr,
        following: &mut dyn Iterator<Item = OsString>,
        options: &mut Options,
    ) -> Result<()> {
        let &Flag(spelling, _, effect) = match self.meaning_of(word.as_bytes()) {
            Some(Meaning::Flag(flag)) => flag,
            Some(Meaning::Ignored) => return Ok(()),
            Some(Meaning::Lacking) => {
                return Err(Error::unsupported(format_args!("the {} `{}`", self.noun, typed.display())));
            }
            None => return Err(self.unknown(&word.to_string_lossy(), typed)),
        };
        let rest = OsStr::from_bytes(&word.as_bytes()[spelling.len()..]);
        match effect {
            Effect::Switch(set) => set(options),
            Effect::Separate(value, set) | Effect::Value(value, set) | Effect::Assigned(value, set)
                if rest.is_empty() =>
            {
                let unmet = || Error::new(format!("`{spelling}` must be followed by {value}"));
                set(options, &following.next().ok_or_else(unmet)?)?;
            }
            Effect::Assigned(_, set) => set(options, OsStr::from_bytes(&rest.as_bytes()[1..]))?,
            Effect::Joined(_, set) | Effect::Separate(_, set) | Effect::Value(_, set) => set(options, rest)?,
        }
        Ok(())
    }

    fn meaning_of(&self, word: &[u8]) -> Option<Meaning> {
        let fit = |spelling: &str, takes_rest: bool| {
            let rest = word.strip_prefix(spelling.as_bytes())?;
            (takes_rest || rest.is_empty()).then_some(spelling.len())
        };
        let flags = self.flags().filter_map(|flag| {
            let takes_rest = match flag.2 {
                Effect::Joined(..) | Effect::Value(..) => true,
                Effect::Assigned(..) => word.get(flag.0.len()) == Some(&b'='),
                Effect::Switch(_) | Effect::Separate(..) => false,
            };
            Some((fit(flag.0, takes_rest)?, Meaning::Flag(flag)))
        });
        let listed = |list: &'static str| {
            list.split_ascii_whitespace().filter_map(|entry| fit(entry.trim_end_matches('*'), entry.ends_with('*')))
        };
        let ignored = listed(self.ignored).map(|length| (length, Meaning::Ignored));
        let lacking = listed(self.lacking).map(|length| (length, Meaning::Lacking));
        flags.chain(ignored).chain(lacking).max_by_key(|&(length, _)| length).map(|(_, meaning)| meaning)
    }

    pub fn unknown(&self, word: &str, typed: &OsStr) -> Error {
        let ignored = self.ignored.split_ascii_whitespace().map(|entry| entry.trim_end_matches('*'));
        let name = word.split_inclusive('=').next().unwrap_or(word);
        Error::new(format!("unknown {} `{}`", self.noun, typed.display()))
            .help("`rcc --help` lists the flags")
            .suggest(name, self.flags().map(|flag| flag.0).chain(ignored))
    }

    fn flags(&self) -> impl Iterator<Item = &'static Flag> {
        self.sections.iter().flat_map(|section| section.1)
    }
}
