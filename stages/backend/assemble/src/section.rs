//! Sections as chains of fragments. A fragment is some bytes, and then a *tail* whose size may depend on addresses.

use hashbrown::HashMap;
use object::elf;
use rcc_source::{Span, Table};

use crate::expression::Expr;
use crate::fixup::{Fixup, Relocation};
use crate::leb128::Leb128;

rcc_source::id! {
    pub struct SectionId;
}

#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub section: SectionId,
    pub fragment: usize,
    pub offset: usize,
}

#[derive(Clone)]
pub enum Tail {
    /// `jmp`, or the conditional jump that has this number.
    Jump { condition: Option<u8>, target: Expr },
    /// Pads to a multiple of `to`, unless that takes more than `most` bytes. With no `fill`, code gets `nop`s.
    Align { to: u64, fill: Option<u8>, most: u64 },
    Space {
        count: Expr,
        fill: u8,
        /// `.org`, which shrinks as what lies before it grows.
        has_fixed_end: bool,
    },
    /// A number in as many bytes as it needs (DWARF 5, section 7.6).
    Leb128 { value: Expr, form: Leb128 },
}

#[derive(Default)]
pub struct Fragment {
    /// From the start of the section, by the present sizes of the tails.
    pub offset: u64,
    /// How many tails before it have a size that is still open.
    open_tails: usize,
    pub bytes: Vec<u8>,
    pub tail: Option<(Tail, Span)>,
    pub tail_size: u64,
    /// The round of relaxation in which its tail last changed.
    pub round: u32,
}

/// What tells one section from another.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct SectionName {
    pub name: String,
    /// The signature of its COMDAT group.
    pub group: Option<String>,
}

pub struct Section {
    pub name: SectionName,
    pub kind: elf::SectionType,
    pub flags: elf::SectionFlags,
    pub align: u64,
    pub fragments: Vec<Fragment>,
    pub fixups: Vec<Fixup>,
    /// These two are filled at the end.
    pub bytes: Vec<u8>,
    pub relocations: Vec<Relocation>,
}

impl Section {
    pub fn size(&self) -> u64 {
        self.fragments.last().map_or(0, |last| last.offset + last.bytes.len() as u64)
    }

    pub fn has(&self, flag: elf::SectionFlags) -> bool {
        self.flags.0 & flag.0 != 0
    }
}

pub struct Sections {
    pub table: Table<SectionId, Section>,
    by_name: HashMap<SectionName, SectionId>,
    pub current: SectionId,
    /// For `.previous`.
    pub previous: SectionId,
    /// For `.popsection`.
    pub pushed: Vec<[SectionId; 2]>,
    /// Whether every fragment's offset can be trusted.
    pub is_laid_out: bool,
    /// The bytes that count against the limit on data so far.
    pub filled: u64,
}

impl Sections {
    pub fn new() -> Sections {
        let ((table, by_name, pushed), first) = (Default::default(), SectionId::at(0));
        let mut sections =
            Sections { table, by_name, current: first, previous: first, pushed, is_laid_out: false, filled: 0 };
        sections.switch_to_plain(".text");
        sections
    }

    pub fn switch_to_plain(&mut self, name: &str) -> &mut Section {
        self.switch_to(SectionName { name: name.into(), group: None })
    }

    pub fn switch_to(&mut self, name: SectionName) -> &mut Section {
        let id = *self.by_name.entry(name).or_insert_with_key(|name| {
            let ((kind, flags), (fixups, bytes, relocations)) = (usual_attributes(&name.name), Default::default());
            let fragments = vec![Fragment::default()];
            self.table.push(Section {
                name: name.clone(),
                kind,
                flags,
                align: 1,
                fragments,
                fixups,
                bytes,
                relocations,
            })
        });
        self.previous = std::mem::replace(&mut self.current, id);
        self.section()
    }

    pub fn section(&mut self) -> &mut Section {
        &mut self.table[self.current]
    }

    fn fragment(&mut self) -> &mut Fragment {
        self.section().fragments.last_mut().expect("a section starts with one fragment")
    }

    pub fn here(&mut self) -> Position {
        Position {
            section: self.current,
            fragment: self.section().fragments.len() - 1,
            offset: self.fragment().bytes.len(),
        }
    }

    pub fn append(&mut self, bytes: &[u8]) {
        self.fragment().bytes.extend_from_slice(bytes);
    }

    /// The bytes after `start`, which lies in the present fragment.
    pub fn since(&mut self, start: Position) -> &[u8] {
        &self.fragment().bytes[start.offset..]
    }

    /// Ends the present fragment.
    pub fn append_tail(&mut self, tail: Tail, span: Span) {
        let fragment = self.fragment();
        let end = fragment.offset.saturating_add(fragment.bytes.len() as u64);
        let size = match tail {
            Tail::Space { count: Expr::Number(count), .. } => u64::try_from(count).ok(),
            Tail::Align { to, most, .. } if fragment.open_tails == 0 => Some(padding(end, to, most)),
            _ => None,
        };
        (fragment.tail, fragment.tail_size) = (Some((tail, span)), size.unwrap_or(0));
        let (offset, open_tails) =
            (end.saturating_add(fragment.tail_size), fragment.open_tails + usize::from(size.is_none()));
        self.section().fragments.push(Fragment { offset, open_tails, ..Fragment::default() });
    }

    pub fn offset_of(&self, position: Position) -> i64 {
        self.table[position.section].fragments[position.fragment].offset.wrapping_add(position.offset as u64) as i64
    }

    /// Known before the layout only if no open tail lies between.
    pub fn distance(&self, from: Position, to: Position) -> Option<i64> {
        let open_tails = |it: Position| self.table[it.section].fragments[it.fragment].open_tails;
        let is_known = from.section == to.section && (self.is_laid_out || open_tails(from) == open_tails(to));
        is_known.then(|| self.offset_of(to).wrapping_sub(self.offset_of(from)))
    }
}

pub fn padding(offset: u64, to: u64, most: u64) -> u64 {
    Some(offset.wrapping_neg() % to).filter(|&padding| padding <= most).unwrap_or(0)
}

/// The type and the flags that a section has by its name alone (gABI, "Special Sections").
pub fn usual_attributes(name: &str) -> (elf::SectionType, elf::SectionFlags) {
    let writable = elf::SHF_ALLOC | elf::SHF_WRITE;
    match name.strip_prefix('.').and_then(|name| name.split('.').next()) {
        Some("text" | "init" | "fini") => (elf::SHT_PROGBITS, elf::SHF_ALLOC | elf::SHF_EXECINSTR),
        Some("rodata" | "eh_frame" | "gcc_except_table") => (elf::SHT_PROGBITS, elf::SHF_ALLOC),
        Some("data" | "ctors" | "dtors") => (elf::SHT_PROGBITS, writable),
        Some("tdata") => (elf::SHT_PROGBITS, writable | elf::SHF_TLS),
        Some("bss") => (elf::SHT_NOBITS, writable),
        Some("tbss") => (elf::SHT_NOBITS, writable | elf::SHF_TLS),
        Some("init_array") => (elf::SHT_INIT_ARRAY, writable),
        Some("fini_array") => (elf::SHT_FINI_ARRAY, writable),
        Some("preinit_array") => (elf::SHT_PREINIT_ARRAY, writable),
        Some("note") if name != ".note.GNU-stack" => (elf::SHT_NOTE, elf::SectionFlags(0)),
        _ => (elf::SHT_PROGBITS, elf::SectionFlags(0)),
    }
}
