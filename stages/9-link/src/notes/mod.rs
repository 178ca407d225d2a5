//! What a compiler knew and symbols cannot say, kept in an object for the linker's messages.
//!
//! The notes are a section with `SHF_EXCLUDE`, which every linker leaves out of the program. They only add words: an object
//! with none, or with damaged ones, links the same. The section is a stream of `Record`s in postcard's format, so that
//! those of several objects can be joined.

mod attachment;

use std::cell::OnceCell;

use foldhash::HashMap;
use object::LittleEndian as LE;
use object::read::elf::{FileHeader, SectionHeader};
use serde::{Deserialize, Serialize};

use self::attachment::Tail;
use crate::input::Elf;

pub(crate) const SECTION: &[u8] = b".rcc.notes";

/// Objects outlive the compiler that made them, so a new kind of fact goes at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fact<'a> {
    /// The symbol is defined on this line.
    Defined,
    /// The object first uses it on this line.
    Used,
    /// Every unit that uses the function has a definition of it, and this one's tokens have this hash.
    Inline(u64),
    /// The function is defined `inline` here, and so the object does not offer it.
    Withheld,
    /// The vtable goes with the definition of this function, which is only declared here.
    KeyFunction(&'a str),
    /// The subject is no symbol but a template's name, whose body is here and not in a header.
    TemplateBody,
    /// The subject is the name of something with internal linkage, which may have left no symbol.
    Private,
}

#[derive(Serialize, Deserialize)]
enum Record<'a> {
    /// That of the notes that follow.
    File(&'a str),
    Note {
        subject: &'a [u8],
        fact: Fact<'a>,
        line: u32,
    },
}

/// A line of a source file that the linker has not seen.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SourceLine {
    pub file: String,
    pub line: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Note<'a> {
    pub subject: &'a [u8],
    pub fact: Fact<'a>,
    file: &'a str,
    line: u32,
}

impl Note<'_> {
    pub fn place(&self) -> SourceLine {
        SourceLine { file: self.file.to_owned(), line: self.line }
    }
}

/// The notes of an object that has been read.
#[derive(Default)]
pub(crate) struct Notes<'a> {
    bytes: &'a [u8],
    /// Where each symbol is defined or used. Only errors ask for it.
    mentions: OnceCell<HashMap<Box<[u8]>, SourceLine>>,
}

impl<'a> Notes<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Notes { bytes, mentions: OnceCell::new() }
    }

    pub fn iter(&self) -> impl Iterator<Item = Note<'a>> + use<'a> {
        let (mut rest, mut file) = (self.bytes, "");
        std::iter::from_fn(move || {
            loop {
                let record;
                (record, rest) = postcard::take_from_bytes(rest).ok()?;
                match record {
                    Record::File(name) => file = name,
                    Record::Note { subject, fact, line } => return Some(Note { subject, fact, file, line }),
                }
            }
        })
    }

    /// Where the object defines `symbol` or, if it does not, first uses it.
    pub fn place_of(&self, symbol: &[u8]) -> Option<SourceLine> {
        let mentions = self.mentions.get_or_init(|| {
            let mentions = self.iter().filter(|it| matches!(it.fact, Fact::Defined | Fact::Used));
            mentions.map(|it| (it.subject.into(), it.place())).collect()
        });
        mentions.get(symbol).cloned()
    }
}

/// The notes of an object that is being made.
#[derive(Default)]
pub struct Notebook {
    bytes: Vec<u8>,
    file: Option<String>,
}

impl Notebook {
    pub fn add(&mut self, subject: &[u8], fact: Fact, file: &str, line: u32) {
        if self.file.as_deref() != Some(file) {
            self.file = Some(file.to_owned());
            self.write(&Record::File(file));
        }
        self.write(&Record::Note { subject, fact, line });
    }

    /// Takes over the notes of another object.
    pub fn copy_from(&mut self, object: &[u8]) {
        let section = || Elf::parse(object).ok()?.sections(LE, object).ok()?.section_by_name(LE, SECTION);
        self.bytes.extend_from_slice(section().and_then(|(_, it)| it.data(LE, object).ok()).unwrap_or_default());
        self.file = None;
    }

    fn write(&mut self, record: &Record) {
        self.bytes = postcard::to_extend(record, std::mem::take(&mut self.bytes)).expect("a vector takes any record");
    }

    /// Adds the section to a relocatable object, after the others, which keep their numbers.
    pub fn attach_to(&self, object: &mut Vec<u8>) {
        if let Some(tail) = Tail::of(object).filter(|_| !self.bytes.is_empty()) {
            tail.rewrite(object, &self.bytes);
        }
    }
}
