//! A place in a file, as a user writes it.

use std::fmt;
use std::num::NonZeroU32;
use std::path::{Component, Path};
use std::str::FromStr;

use rcc_source::{Provenance, SourceMap, Span};

use crate::render::Units;

/// `FILE:LINE[:COLUMN]`, numbered as diagnostics number it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    pub line: u32,
    pub column: Option<u32>,
}

impl Place {
    /// Whether `name` is this place's file: the same path, or one that ends in it.
    pub(super) fn is_file(&self, name: &str) -> bool {
        let backwards = |path| Path::new(path).components().rev().filter(|part| *part != Component::CurDir);
        let mut parts = backwards(name);
        backwards(&self.file).all(|part| parts.next() == Some(part))
    }

    /// With a full path into the current folder cut to what the command line would say.
    pub(crate) fn relative(self) -> Place {
        let here = std::env::current_dir().unwrap_or_default();
        let file =
            Path::new(&self.file).strip_prefix(here).map_or(self.file.clone(), |rest| rest.display().to_string());
        Place { file, ..self }
    }

    /// Whether this place is in a system header, which views fold.
    pub(crate) fn is_system(&self, units: &Units) -> bool {
        let mut files = units.iter().flat_map(|unit| unit.sources.files().rows());
        files.any(|file| file.provenance == Provenance::System && self.is_file(&file.name))
    }

    /// Whether `span` starts on this line, and starts at or covers the column if there is one.
    pub(super) fn is_start_of(&self, span: Span, sources: &SourceMap) -> bool {
        let Some(start) = sources.location(span.start) else { return false };
        let ends_after =
            |column| sources.location(span.end).is_some_and(|end| (end.line, end.column) > (self.line, column));
        start.line == self.line
            && self.is_file(start.file)
            && self.column.is_none_or(|column| start.column == column || (start.column < column && ends_after(column)))
    }
}

impl FromStr for Place {
    type Err = &'static str;

    /// A file's name may hold colons, so the numbers are taken from the right.
    fn from_str(text: &str) -> Result<Place, Self::Err> {
        fn last_number(text: &str) -> Option<(&str, u32)> {
            let (rest, number) = text.rsplit_once(':').filter(|(rest, _)| !rest.is_empty())?;
            Some((rest, number.parse::<NonZeroU32>().ok()?.get()))
        }
        let (rest, last) = last_number(text).ok_or("write FILE:LINE or FILE:LINE:COLUMN, counting from 1")?;
        Ok(match last_number(rest) {
            Some((file, line)) => Place { file: file.into(), line, column: Some(last) },
            None => Place { file: rest.into(), line: last, column: None },
        })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)?;
        self.column.map_or(Ok(()), |column| write!(f, ":{column}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_taken_from_the_right() {
        assert_eq!("a:b.c:3".parse(), Ok(Place { file: "a:b.c".into(), line: 3, column: None }));
        assert_eq!("a.c:3:14".parse(), Ok(Place { file: "a.c".into(), line: 3, column: Some(14) }));
        assert!(["a.c", "a.c:", "a.c:0", ":3"].iter().all(|text| text.parse::<Place>().is_err()));
    }

    #[test]
    fn a_file_is_named_by_the_end_of_its_path() {
        let place: Place = "./src/a.c:1".parse().unwrap();
        assert!(place.is_file("src/a.c") && place.is_file("project/src/./a.c"));
        assert!(!place.is_file("a.c") && !place.is_file("my-src/a.c"));
    }
}
