//! The source files that a page shows, and places in them as its script counts.

use std::collections::HashMap;

use rcc_source::{Origin, Provenance};
use rcc_view::Folding;
use serde::Serialize;

use crate::render::{Units, printable};
use crate::views::{Extent, MacroName, Trace};

/// A file's place in [`Sources::files`], and a start and an end in its text.
#[derive(Serialize)]
pub struct PageExtent(usize, usize, usize);

#[derive(Serialize)]
pub struct SourceFile {
    name: String,
    text: String,
    /// The places on the command line of the units that read it.
    units: Vec<usize>,
    /// For each character that is not one byte shown as itself: the offset of its end in bytes, and in the UTF-16 units
    /// of `text`, which a script counts.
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

    pub fn macro_names(&self) -> Vec<[PageExtent; 2]> {
        let names = MacroName::all(self.units.iter().map(|unit| &unit.sources));
        names.iter().filter_map(|one| Some([self.on_page(&one.name)?, self.on_page(&one.whole_use)?])).collect()
    }

    fn on_page(&self, extent: &Extent) -> Option<PageExtent> {
        let index = *self.by_name.get(&*extent.file)?;
        let start = self.files[index].offset_in_script(extent.bytes.start);
        Some(PageExtent(index, start, self.files[index].offset_in_script(extent.bytes.end).max(start + 1)))
    }
}

impl SourceFile {
    fn new(name: &str, text: &str) -> SourceFile {
        let (mut shown, mut length, mut wide_ends) = (String::new(), 0, Vec::new());
        for (start, character) in text.char_indices() {
            let end = start + character.len_utf8();
            let form = match character {
                '\r' if text[end..].starts_with('\n') => "".into(),
                '\t' | '\n' => text[start..end].into(),
                _ => printable(&text[start..end]),
            };
            length += form.encode_utf16().count();
            wide_ends.extend((form.len() != 1).then_some((end, length)));
            shown += &form;
        }
        SourceFile { name: printable(name).into_owned(), text: shown, units: Vec::new(), wide_ends }
    }

    /// `byte` is between two characters, or else the second byte of one, which counts as its second unit.
    fn offset_in_script(&self, byte: usize) -> usize {
        let before = &self.wide_ends[..self.wide_ends.partition_point(|&(end, _)| end <= byte)];
        before.last().map_or(byte, |&(in_bytes, in_script)| in_script + (byte - in_bytes))
    }
}
