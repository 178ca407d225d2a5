//! Decides which section each function and object goes in, and where. The object file and the assembly text both
//! follow this plan.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use object::elf;
use rcc_codegen::Referent;
use rcc_diagnostics::{Diagnostic, limits};
use rcc_ir::{Binding, Data, Definition, Hook, Module, Mutability, Relocation, Symbol, SymbolId, SymbolKind};
use rcc_source::Span;

use crate::exception_table::ExceptionTable;
use crate::{Code, OwnSections};

rcc_diagnostics::kinds! {
    Backend:
    TOO_MUCH_DATA = Error "too-much-data";
    SECTION_CONFLICT = Error "section-conflict";
}

/// Holds the IR for `-flto`, and is no part of the program.
pub const IR_SECTION: &str = ".rcc.ir";

/// The half of the address space that a program may use.
const ADDRESS_SPACE: u64 = 1 << 47;

#[derive(Clone, Copy)]
pub(crate) enum Content<'a> {
    Code(&'a Code),
    /// The bytes go on as zeros, up to the item's size.
    Data {
        symbol: SymbolId,
        bytes: &'a [u8],
        relocations: &'a [Relocation],
    },
    JumpTable(&'a Code, usize),
    /// The address of a constructor or a destructor.
    Hook(SymbolId),
    ExceptionTable(&'a Code, &'a ExceptionTable),
    /// The address of a personality routine or a `std::type_info`, which the read-only tables cannot hold themselves.
    Pointer(Referent),
}

pub(crate) struct Item<'a> {
    pub content: Content<'a>,
    pub offset: u64,
    pub size: u64,
    pub align: u32,
    pub span: Span,
}

pub(crate) struct Section<'a> {
    pub name: Cow<'a, str>,
    /// The name of its COMDAT group.
    pub group: Option<&'a str>,
    pub kind: elf::SectionType,
    pub flags: elf::SectionFlags,
    pub size: u64,
    pub align: u32,
    pub items: Vec<Item<'a>>,
}

impl Item<'_> {
    pub fn symbol(&self) -> Option<SymbolId> {
        match self.content {
            Content::Code(code) => Some(code.symbol),
            Content::Data { symbol, .. } => Some(symbol),
            Content::JumpTable(..) | Content::Hook(_) | Content::ExceptionTable(..) | Content::Pointer(_) => None,
        }
    }

    fn is_all_zero(&self) -> bool {
        matches!(self.content, Content::Data { bytes, relocations: [], .. } if bytes.iter().all(|&byte| byte == 0))
    }
}

/// The size of a symbol that is left for the linker to place.
pub(crate) fn common_size(symbol: &Symbol) -> Option<u64> {
    match symbol.definition {
        Definition::Common { size } if symbol.binding == Binding::Global && symbol.kind == SymbolKind::Object => {
            Some(size)
        }
        _ => None,
    }
}

pub(crate) fn name_of(module: &Module, pointee: Referent) -> &str {
    match pointee {
        Referent::Symbol(id) => module[id].name(),
        Referent::Routine(name) => name,
        Referent::JumpTable(_) => unreachable!("only its own function refers to a jump table"),
    }
}

pub(crate) fn plan<'a>(
    module: &'a Module,
    functions: &'a [Code],
    own_sections: OwnSections,
) -> Result<Vec<Section<'a>>, Diagnostic> {
    let mut planner = Planner { own_sections, ..Planner::default() };
    for code in functions {
        let symbol = &module[code.symbol];
        let item = Item {
            content: Content::Code(code),
            offset: 0,
            size: code.bytes.len() as u64,
            align: symbol.align,
            span: code.span,
        };
        planner.add(Destination::of(symbol, ".text", own_sections), elf::SHF_EXECINSTR, item)?;
    }
    for (id, symbol) in module.symbols().iter() {
        match symbol.definition {
            Definition::Data(Data { size, ref bytes, ref relocations, mutability }) => {
                planner.add_object(symbol, Content::Data { symbol: id, bytes, relocations }, size, mutability)?
            }
            Definition::Common { size } if common_size(symbol).is_none() => planner.add_object(
                symbol,
                Content::Data { symbol: id, bytes: &[], relocations: &[] },
                size,
                Mutability::Writable,
            )?,
            _ => {}
        }
    }
    for code in functions {
        for (index, table) in code.jump_tables.iter().enumerate() {
            let item = Item {
                content: Content::JumpTable(code, index),
                offset: 0,
                size: 4 * table.len() as u64,
                align: 4,
                span: code.span,
            };
            planner.add(Destination::beside(&module[code.symbol], ".rodata", own_sections), READ_ONLY, item)?;
        }
    }
    planner.add_exception_tables(functions)?;
    for (array, hooks) in [(".init_array", &module.constructors), (".fini_array", &module.destructors)] {
        for &Hook { function, priority } in hooks {
            // The linker sorts these sections by the number in their names.
            let name = priority.map_or(array.into(), |priority| format!("{array}.{priority:05}").into());
            let item =
                Item { content: Content::Hook(function), offset: 0, size: 8, align: 8, span: module[function].span };
            planner.add(Destination { name, group: None }, elf::SHF_WRITE, item)?;
        }
    }
    Ok(planner.sections)
}

const READ_ONLY: elf::SectionFlags = elf::SectionFlags(0);
const WRITABLE_CODE: u64 = elf::SHF_WRITE.0 | elf::SHF_EXECINSTR.0;

/// What tells one section from another.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Destination<'a> {
    name: Cow<'a, str>,
    group: Option<&'a str>,
}

impl<'a> Destination<'a> {
    fn shared(name: &'a str) -> Self {
        Destination { name: name.into(), group: None }
    }

    /// For the definition of `symbol`, which normally goes in `usual`.
    fn of(symbol: &'a Symbol, usual: &'a str, own_sections: OwnSections) -> Self {
        match &symbol.section {
            Some(name) => Destination { name: (&**name).into(), group: symbol.signature() },
            None => Destination::beside(symbol, usual, own_sections),
        }
    }

    /// For what the linker must keep or drop along with `symbol`.
    fn beside(symbol: &'a Symbol, usual: &'a str, own_sections: OwnSections) -> Self {
        let is_alone = if symbol.kind == SymbolKind::Function { own_sections.functions } else { own_sections.data };
        match symbol.signature() {
            None if !is_alone => Destination::shared(usual),
            group => Destination { name: [usual, symbol.name()].join(".").into(), group },
        }
    }
}

#[derive(Default)]
struct Planner<'a> {
    sections: Vec<Section<'a>>,
    by_name: HashMap<Destination<'a>, usize>,
    /// The section that was used last, which is nearly always the next one too.
    recent: usize,
    initialized: u64,
    own_sections: OwnSections,
}

impl<'a> Planner<'a> {
    fn add_object(
        &mut self,
        symbol: &'a Symbol,
        content: Content<'a>,
        size: u64,
        mutability: Mutability,
    ) -> Result<(), Diagnostic> {
        let item = Item { content, offset: 0, size, align: symbol.align, span: symbol.span };
        let (name, flags) = match (symbol.kind, mutability) {
            (SymbolKind::ThreadLocal, _) => {
                (if item.is_all_zero() { ".tbss" } else { ".tdata" }, elf::SHF_WRITE | elf::SHF_TLS)
            }
            (_, Mutability::Writable) => (if item.is_all_zero() { ".bss" } else { ".data" }, elf::SHF_WRITE),
            _ if matches!(content, Content::Data { relocations: [], .. }) => (".rodata", READ_ONLY),
            // The loader must write the addresses, and then takes the right to write away.
            _ => (".data.rel.ro", elf::SHF_WRITE),
        };
        self.add(Destination::of(symbol, name, self.own_sections), flags, item)
    }

    /// A table holds no address of its function, so it needs no place in the function's group.
    fn add_exception_tables(&mut self, functions: &'a [Code]) -> Result<(), Diagnostic> {
        let mut pointees = HashSet::new();
        for code in functions {
            let Some(table) = &code.exceptions else { continue };
            let item = |content, size, align| Item { content, offset: 0, size, align, span: code.span };
            let whole = item(Content::ExceptionTable(code, table), table.size() as u64, 1);
            self.add(Destination::shared(".gcc_except_table"), READ_ONLY, whole)?;
            for pointee in table.pointees().filter(|&pointee| pointees.insert(pointee)) {
                // GNU ld takes two personality routines for the same if only the addends of their pointers differ.
                let name = match pointee {
                    Referent::Routine(routine) => format!(".data.rel.ro.{routine}").into(),
                    _ => ".data.rel.ro".into(),
                };
                self.add(Destination { name, group: None }, elf::SHF_WRITE, item(Content::Pointer(pointee), 8, 8))?;
            }
        }
        Ok(())
    }

    fn add(&mut self, to: Destination<'a>, flags: elf::SectionFlags, mut item: Item<'a>) -> Result<(), Diagnostic> {
        if self.sections.get(self.recent).is_none_or(|section| section.name != to.name || section.group != to.group) {
            self.recent = *self.by_name.entry(to).or_insert_with_key(|Destination { name, group }| {
                self.sections.push(Section {
                    name: name.clone(),
                    group: *group,
                    kind: kind_of(name),
                    flags,
                    size: 0,
                    align: 1,
                    items: Vec::new(),
                });
                self.sections.len() - 1
            });
        }
        let section = &mut self.sections[self.recent];
        let conflict = |problem| SECTION_CONFLICT.at(item.span, format!("the section `{}` {problem}", section.name));
        if section.flags.0 & elf::SHF_TLS.0 != flags.0 & elf::SHF_TLS.0 {
            return Err(conflict("cannot hold both thread-local and ordinary objects").help("give them a section each"));
        }
        if (section.flags | flags).0 & WRITABLE_CODE == WRITABLE_CODE {
            let problem = "cannot hold both code and data that is written to";
            return Err(conflict(problem).help("give them a section each"));
        }
        if section.kind == elf::SHT_NOBITS && !item.is_all_zero() {
            return Err(conflict("can hold only zeros").help("choose another section"));
        }

        item.offset = section.size.next_multiple_of(item.align.into());
        let end = item.offset.saturating_add(item.size);
        if section.kind != elf::SHT_NOBITS {
            self.initialized = self.initialized.saturating_add(end - section.size);
        }
        if self.initialized > limits::INITIALIZED_DATA {
            let limit = limits::INITIALIZED_DATA >> 30;
            let message = format!("this takes the file's initialized data past the limit of {limit} GiB");
            let help = "leave out its initializer and any `const`, or get its memory from `calloc`";
            return Err(TOO_MUCH_DATA.at(item.span, message).help(help));
        }
        if end > ADDRESS_SPACE {
            return Err(TOO_MUCH_DATA.at(item.span, "this passes the limit of the machine's address space, 128 TiB"));
        }
        (section.size, section.align) = (end, section.align.max(item.align));
        section.flags =
            section.flags | flags | if section.name == IR_SECTION { elf::SHF_EXCLUDE } else { elf::SHF_ALLOC };
        section.items.push(item);
        Ok(())
    }
}

/// The names that have a meaning of their own (gABI, "Special Sections").
fn kind_of(name: &str) -> elf::SectionType {
    match name.strip_prefix('.').and_then(|name| name.split('.').next()) {
        Some("bss" | "tbss") => elf::SHT_NOBITS,
        Some("init_array") => elf::SHT_INIT_ARRAY,
        Some("fini_array") => elf::SHT_FINI_ARRAY,
        Some("preinit_array") => elf::SHT_PREINIT_ARRAY,
        Some("note") => elf::SHT_NOTE,
        _ => elf::SHT_PROGBITS,
    }
}
