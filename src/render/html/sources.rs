//! The source files that a page shows, and places in them as its script counts.

use std::collections::HashMap;

use rcc_source::{Origin, Provenance};
use rcc_view::Folding;
use serde::Serialize;

use crate::render::printable::is_unprintable;
use crate::render::{Units, printable};
use crate::views::{Extent, Trace};

/// A file's place in [`Sources::files`], and a start and an end in its text.
#[derive(Serialize)]
pub struct PageExtent(usize, usize, usize);

#[derive(Serialize)]
pub struct SourceFile {
    name: String,
    text: String,
    /// The places on the command line of the units that read it.
    units: Vec<usize>,
    /// For each character outside ASCII: the offset of its end in bytes, and in the UTF-16 units that a script counts.
    #[serde(skip)]
    wide_ends: Vec<(usize, usize)>,
}

pub struct Sources<'a> {
    pub files: Vec<SourceFile>,
    by_name: HashMap<&'a str, usize>,
    units: &'a Units<'a>,
}

impl<'a> Sources<'a> {
    /// Each of the user's files once, and the system's too if the views unfold them.
    pub fn of(units: &'a Units, folding: Folding) -> Self {
        let mut sources = Sources { files: Vec::new(), by_name: HashMap::new(), units };
        for (number, unit) in units.iter().enumerate() {
            let read = unit.sources.files().rows().iter();
            for file in read.filter(|file| file.provenance == Provenance::User || folding == Folding::Unfolded) {
                let index = *sources.by_name.entry(&file.name).or_insert_with(|| {
                    sources.files.push(SourceFile::new(&file.name, file.text.physical()));
                    sources.files.len() - 1
                });
                let readers = &mut sources.files[index].units;
                readers.extend((readers.last() != Some(&number)).then_some(number));
            }
        }
        sources
    }

    /// The [`Trace`] of `origin`, place of use first, as far as it lies in the page's files.
    pub fn trace(&self, origin: Option<Origin>) -> Vec<PageExtent> {
        let trace = origin.and_then(|Origin { unit, span }| Trace::of(span, self.units.sources(unit)));
        let Some(trace) = trace.filter(|trace| self.by_name.contains_key(&*trace.used.file)) else { return Vec::new() };
        trace.extents().filter_map(|extent| self.on_page(extent)).collect()
    }

    fn on_page(&self, extent: &Extent) -> Option<PageExtent> {
        let index = *self.by_name.get(&*extent.file)?;
        let start = self.files[index].offset_in_script(extent.bytes.start);
        Some(PageExtent(index, start, self.files[index].offset_in_script(extent.bytes.end).max(start + 1)))
    }
}

impl SourceFile {
    fn new(name: &str, text: &str) -> SourceFile {
        let mut surplus = 0;
        let ends = |(start, character): (usize, char)| {
            surplus += character.len_utf8() - character.len_utf16();
            (start + character.len_utf8(), start + character.len_utf8() - surplus)
        };
        // Every unprintable character is one UTF-16 unit, as its stand-in is.
        let visible = |c| if is_unprintable(c) && c != '\t' && c != '\n' { char::REPLACEMENT_CHARACTER } else { c };
        SourceFile {
            name: printable(name).into_owned(),
            text: text.chars().map(visible).collect(),
            units: Vec::new(),
            wide_ends: text.char_indices().filter(|(_, character)| !character.is_ascii()).map(ends).collect(),
        }
    }

    /// `byte` is between two characters, or else the second byte of one, which counts as its second unit.
    fn offset_in_script(&self, byte: usize) -> usize {
        let before = &self.wide_ends[..self.wide_ends.partition_point(|&(end, _)| end <= byte)];
        before.last().map_or(byte, |&(in_bytes, in_script)| in_script + (byte - in_bytes))
    }
}
