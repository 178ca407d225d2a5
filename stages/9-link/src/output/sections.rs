//! Gathers the sections of all objects into the sections of the program: every `.text` into one, and so on.

use std::ops::{Index, IndexMut};

use foldhash::HashMap;
use object::elf::{self, ProgramFlags, SectionFlags, SectionType};
use rcc_source::{Id, Table};

use crate::input::relocatable::Section;
use crate::program::{Program, SectionId};
use crate::{Binding, Options, Product};

rcc_source::id! { pub struct OutputId; }

/// What the running program may do with a section. Sections are laid out in this order, so that those with the same
/// permissions share pages.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// Facts for tools, on the first page, which even a core dump keeps.
    Note,
    ReadOnly,
    Code,
    WritableCode,
    /// The first value of each thread's variables.
    ThreadLocal,
    /// RELRO: the loader writes to it, and then makes it read-only.
    Relro,
    Data,
    /// Takes no room in the file.
    Zeros,
    /// Only for tools such as debuggers.
    Unloaded,
}

impl Rank {
    pub fn flags(self) -> SectionFlags {
        match self {
            Rank::Note | Rank::ReadOnly => elf::SHF_ALLOC,
            Rank::Code => elf::SHF_ALLOC | elf::SHF_EXECINSTR,
            Rank::WritableCode => elf::SHF_ALLOC | elf::SHF_WRITE | elf::SHF_EXECINSTR,
            Rank::ThreadLocal => elf::SHF_ALLOC | elf::SHF_WRITE | elf::SHF_TLS,
            Rank::Relro | Rank::Data | Rank::Zeros => elf::SHF_ALLOC | elf::SHF_WRITE,
            Rank::Unloaded => SectionFlags(0),
        }
    }

    pub fn is_writable(self) -> bool {
        self.flags().contains(elf::SHF_WRITE)
    }

    pub fn is_relro(self) -> bool {
        matches!(self, Rank::ThreadLocal | Rank::Relro)
    }

    pub fn permissions(self) -> ProgramFlags {
        let write = if self.is_writable() { elf::PF_W } else { elf::PF_R };
        let execute = if self.flags().contains(elf::SHF_EXECINSTR) { elf::PF_X } else { elf::PF_R };
        elf::PF_R | write | execute
    }

    fn of(section: &Section) -> Rank {
        let has = |flag| section.flags.contains(flag);
        match (has(elf::SHF_ALLOC), has(elf::SHF_WRITE), has(elf::SHF_EXECINSTR)) {
            (false, ..) => Rank::Unloaded,
            _ if has(elf::SHF_TLS) => Rank::ThreadLocal,
            (_, false, false) if section.kind == elf::SHT_NOTE => Rank::Note,
            (_, false, false) => Rank::ReadOnly,
            (_, false, true) => Rank::Code,
            (_, true, true) => Rank::WritableCode,
            (_, true, false) if section.kind == elf::SHT_NOBITS => Rank::Zeros,
            (_, true, false) => Rank::Data,
        }
    }

    /// The rank that allows all that two loaded sections need.
    fn join(self, other: Rank) -> Rank {
        match (self.min(other), self.max(other)) {
            (low, high) if low == high => low,
            (Rank::Code | Rank::WritableCode, _) => Rank::WritableCode,
            (_, Rank::Zeros) => Rank::Data,
            (_, high) => high,
        }
    }
}

macro_rules! standard_sections {
    ($($variant:ident $name:literal $kind:ident $rank:ident $alignment:literal $purpose:literal;)*) => {
        /// The sections that every program has, unless they come out empty. Within a rank, they lie in this order.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Standard { $($variant),* }

        impl Standard {
            pub const ALL: &[Standard] = &[$(Standard::$variant),*];

            fn output(self) -> Output<'static> {
                match self {
                    $(Standard::$variant => Output::new($name.as_bytes(), elf::$kind, Rank::$rank, $alignment)),*
                }
            }

            pub fn purpose(self) -> &'static str {
                match self { $(Standard::$variant => $purpose),* }
            }
        }
    };
}

standard_sections! {
    BuildId        ".note.gnu.build-id" SHT_NOTE         Note        4  "a hash that tells this build from others";
    Interp         ".interp"           SHT_PROGBITS      ReadOnly    1  "the loader's path";
    GnuHash        ".gnu.hash"         SHT_GNU_HASH      ReadOnly    8  "finds an exported symbol by name";
    DynSym         ".dynsym"           SHT_DYNSYM        ReadOnly    8  "imported and exported symbols";
    DynStr         ".dynstr"           SHT_STRTAB        ReadOnly    1  "their names";
    Versions       ".gnu.version"      SHT_GNU_VERSYM    ReadOnly    2  "their versions";
    VersionDefs    ".gnu.version_d"    SHT_GNU_VERDEF    ReadOnly    8  "the versions that this file has";
    VersionNeeds   ".gnu.version_r"    SHT_GNU_VERNEED   ReadOnly    8  "the versions that each library must have";
    RelaDyn        ".rela.dyn"         SHT_RELA          ReadOnly    8  "addresses that the loader fills in";
    RelaPlt        ".rela.plt"         SHT_RELA          ReadOnly    8  "the function for each slot of .got.plt";
    Rodata         ".rodata"           SHT_PROGBITS      ReadOnly    1  "constants and string literals";
    EhFrameHdr     ".eh_frame_hdr"     SHT_PROGBITS      ReadOnly    4  "a sorted index of .eh_frame";
    EhFrame        ".eh_frame"         SHT_PROGBITS      ReadOnly    8  "how to unwind each function's frame";
    ExceptTable    ".gcc_except_table" SHT_PROGBITS      ReadOnly    1  "handlers and cleanups";
    Init           ".init"             SHT_PROGBITS      Code        1  "runs before main";
    Plt            ".plt"              SHT_PROGBITS      Code        16 "a stub for each imported function";
    Text           ".text"             SHT_PROGBITS      Code        1  "functions";
    Fini           ".fini"             SHT_PROGBITS      Code        1  "runs at exit";
    ThreadData     ".tdata"            SHT_PROGBITS      ThreadLocal 1  "copied for each thread";
    ThreadZeros    ".tbss"             SHT_NOBITS        ThreadLocal 1  "zeroed for each thread";
    PreinitArray   ".preinit_array"    SHT_PREINIT_ARRAY Relro       8  "functions to call before any library's";
    InitArray      ".init_array"       SHT_INIT_ARRAY    Relro       8  "functions to call before main";
    FiniArray      ".fini_array"       SHT_FINI_ARRAY    Relro       8  "functions to call at exit";
    DataRelro      ".data.rel.ro"      SHT_PROGBITS      Relro       1  "constants that hold addresses";
    Dynamic        ".dynamic"          SHT_DYNAMIC       Relro       8  "the loader's table of contents";
    Got            ".got"              SHT_PROGBITS      Relro       8  "addresses that code looks up";
    GotPlt         ".got.plt"          SHT_PROGBITS      Data        8  "where each stub jumps";
    Data           ".data"             SHT_PROGBITS      Data        1  "initialized variables";
    Bss            ".bss"              SHT_NOBITS        Zeros       1  "zeroed variables, with no bytes in the file";
}

impl Standard {
    pub fn id(self) -> OutputId {
        OutputId::at(self as usize)
    }

    pub fn with_id(id: OutputId) -> Option<Standard> {
        Standard::ALL.get(id.index()).copied()
    }

    /// Where an input goes, by its name and provided that it asks for no more than that section allows.
    pub fn of(section: &Section) -> Option<Standard> {
        use Standard::*;
        let is = |family: &str| suffix(section.name, family).is_some();
        Some(match (Rank::of(section), section.kind) {
            (Rank::Unloaded, _) => return None,
            (Rank::ThreadLocal, elf::SHT_NOBITS) => ThreadZeros,
            (Rank::ThreadLocal, _) => ThreadData,
            (_, kind) if kind == elf::SHT_PREINIT_ARRAY || is(".preinit_array") => PreinitArray,
            (_, kind) if kind == elf::SHT_INIT_ARRAY || is(".init_array") || is(".ctors") => InitArray,
            (_, kind) if kind == elf::SHT_FINI_ARRAY || is(".fini_array") || is(".dtors") => FiniArray,
            _ if section.name == b".eh_frame" => EhFrame,
            (Rank::Code, _) if section.name == b".init" => Init,
            (Rank::Code, _) if section.name == b".fini" => Fini,
            (Rank::Code, _) if is(".text") => Text,
            (Rank::ReadOnly, _) if is(".rodata") => Rodata,
            (Rank::ReadOnly, _) if is(".gcc_except_table") => ExceptTable,
            (Rank::Data | Rank::Zeros, _) if is(".data.rel.ro") => DataRelro,
            (Rank::Data | Rank::Zeros, _) if is(".data") => Data,
            (Rank::Zeros, _) if is(".bss") => Bss,
            _ => return None,
        })
    }
}

/// What follows the dot in a name such as `.text.hot` of the family `.text`, which itself has the empty suffix.
pub fn suffix<'n>(name: &'n [u8], family: &str) -> Option<&'n [u8]> {
    match name.strip_prefix(family.as_bytes())? {
        [] => Some(&[]),
        rest => rest.strip_prefix(b"."),
    }
}

pub struct Output<'a> {
    pub name: &'a [u8],
    pub kind: SectionType,
    pub rank: Rank,
    pub alignment: u64,
    pub pieces: Vec<SectionId>,
    /// If the linker makes the contents itself, their size.
    pub generated_size: u64,
}

impl<'a> Output<'a> {
    fn new(name: &'a [u8], kind: SectionType, rank: Rank, alignment: u64) -> Self {
        Output { name, kind, rank, alignment, pieces: Vec::new(), generated_size: 0 }
    }
}

pub struct Outputs<'a> {
    all: Table<OutputId, Output<'a>>,
    homes: Table<SectionId, OutputId>,
    /// Sections with names of the programmer's own, by name and by whether they are loaded.
    custom: HashMap<(&'a [u8], bool), OutputId>,
    /// Whether every byte of the program will be within a 32-bit distance of every other.
    pub is_compact: bool,
    pub product: Product,
}

impl<'a> Outputs<'a> {
    pub fn gather(program: &Program<'a>, options: &Options) -> Self {
        let all: Vec<Output> = Standard::ALL.iter().map(|standard| standard.output()).collect();
        let room = |total: u64, section: &Section| total.saturating_add(section.size).saturating_add(section.alignment);
        let is_compact = program.sections.rows().iter().fold(0, |total, section| room(total, section)) < 1 << 30;
        let mut outputs = Outputs {
            all: all.into(),
            homes: Table::default(),
            custom: HashMap::default(),
            is_compact,
            product: options.product,
        };
        if options.binding == Binding::Now {
            outputs[Standard::GotPlt.id()].rank = Rank::Relro;
        }
        for section in program.sections.rows() {
            outputs.add(section);
        }
        outputs
    }

    /// Finds a home for the program's next section.
    pub fn add(&mut self, section: &Section<'a>) {
        let id = Standard::of(section).map_or_else(|| self.custom_home(section), Standard::id);
        let output = &mut self.all[id];
        output.alignment = output.alignment.max(section.alignment);
        output.pieces.push(self.homes.push(id));
    }

    fn custom_home(&mut self, section: &Section<'a>) -> OutputId {
        let rank = Rank::of(section);
        let create = || self.all.push(Output::new(section.name, section.kind, rank, 1));
        let id = *self.custom.entry((section.name, rank != Rank::Unloaded)).or_insert_with(create);
        let output = &mut self.all[id];
        output.rank = output.rank.join(rank);
        if output.kind == elf::SHT_NOBITS && output.rank != Rank::Zeros {
            output.kind = elf::SHT_PROGBITS;
        }
        id
    }

    pub fn home_of(&self, section: SectionId) -> OutputId {
        self.homes[section]
    }

    pub fn rank_of(&self, section: SectionId) -> Rank {
        self.all[self.homes[section]].rank
    }

    /// Each thread's block holds `.tdata` and `.tbss`, and is aligned for both.
    pub fn thread_alignment(&self) -> u64 {
        self[Standard::ThreadData.id()].alignment.max(self[Standard::ThreadZeros.id()].alignment)
    }

    pub fn loaded_custom(&self, name: &'a [u8]) -> Option<OutputId> {
        self.custom.get(&(name, true)).copied()
    }

    /// In the order in which they will lie in the file.
    pub fn in_order(&self) -> Vec<OutputId> {
        let mut order: Vec<OutputId> = self.all.ids().collect();
        order.sort_by_key(|&id| self.all[id].rank);
        order
    }
}

impl<'a> Index<OutputId> for Outputs<'a> {
    type Output = Output<'a>;

    fn index(&self, id: OutputId) -> &Output<'a> {
        &self.all[id]
    }
}

impl IndexMut<OutputId> for Outputs<'_> {
    fn index_mut(&mut self, id: OutputId) -> &mut Self::Output {
        &mut self.all[id]
    }
}
