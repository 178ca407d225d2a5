//! Makes object files and archives.

use object::elf::{self, RelocationType};
use object::write::{self, Comdat, Relocation, SectionId, StandardSection, Symbol, SymbolId, SymbolSection};
use object::{
    Architecture, BinaryFormat, ComdatKind, Endianness, RelocationFlags, SectionFlags, SectionKind, SymbolFlags,
    SymbolKind, SymbolScope,
};

/// Some bytes, and perhaps a relocated field after them.
#[derive(Clone)]
pub struct Piece(Vec<u8>, Option<(RelocationType, &'static str, i64)>);

pub fn bytes(bytes: &[u8]) -> Piece {
    Piece(bytes.to_vec(), None)
}

pub fn field(opcode: &[u8], kind: RelocationType, symbol: &'static str, addend: i64) -> Piece {
    Piece(opcode.to_vec(), Some((kind, symbol, addend)))
}

/// An instruction that ends in a distance from its own end.
pub fn relative(opcode: &[u8], kind: RelocationType, symbol: &'static str) -> Piece {
    field(opcode, kind, symbol, -4)
}

/// `mov $value, %eax`
pub fn constant(value: u8) -> Piece {
    bytes(&[0xb8, value, 0, 0, 0])
}

/// `mov symbol(%rip), %eax`
pub fn load(symbol: &'static str) -> Piece {
    relative(&[0x8b, 0x05], elf::R_X86_64_PC32, symbol)
}

/// `mov symbol@GOTPCREL(%rip), %rax`
pub fn address_from_got(symbol: &'static str) -> Piece {
    relative(&[0x48, 0x8b, 0x05], elf::R_X86_64_REX_GOTPCRELX, symbol)
}

pub fn call(symbol: &'static str) -> Piece {
    relative(&[0xe8], elf::R_X86_64_PLT32, symbol)
}

pub fn pointer(symbol: &'static str) -> Piece {
    field(&[], elf::R_X86_64_64, symbol, 0)
}

pub struct Object(write::Object<'static>);

impl Object {
    pub fn new() -> Object {
        Object(write::Object::new(BinaryFormat::Elf, Architecture::X86_64, Endianness::Little))
    }

    /// Calls `main`, and exits with its result.
    pub fn start() -> Object {
        let exit = bytes(&[0x89, 0xc7, 0xb8, 231, 0, 0, 0, 0x0f, 0x05]);
        Object::new().define(".text", SectionKind::Text, "_start", &[call("main"), exit])
    }

    /// Keeps the stack aligned around `body`, and returns.
    pub fn function(self, name: &str, body: &[Piece]) -> Object {
        let (push, pop_and_return) = (bytes(&[0x53]), bytes(&[0x5b, 0xc3]));
        self.define(&format!(".text.{name}"), SectionKind::Text, name, &[&[push], body, &[pop_and_return]].concat())
    }

    pub fn variable(self, name: &str, value: u32) -> Object {
        self.define(".data", SectionKind::Data, name, &[bytes(&value.to_le_bytes())])
    }

    /// Adds a section that `name` spans.
    pub fn define(mut self, section: &str, kind: SectionKind, name: &str, pieces: &[Piece]) -> Object {
        let section = self.section(section, kind, pieces);
        let size = self.0.section(section).data().len() as u64;
        let symbol = self.symbol(name);
        self.0.set_symbol_data(symbol, section, 0, size);
        self.0.symbol_mut(symbol).kind = match kind {
            SectionKind::Text => SymbolKind::Text,
            SectionKind::Tls => SymbolKind::Tls,
            _ => SymbolKind::Data,
        };
        self
    }

    pub fn unnamed(mut self, section: &str, kind: SectionKind, pieces: &[Piece]) -> Object {
        self.section(section, kind, pieces);
        self
    }

    fn section(&mut self, name: &str, kind: SectionKind, pieces: &[Piece]) -> SectionId {
        let section = self.0.add_section(Vec::new(), name.into(), kind);
        self.0.append_section_data(section, &[], 4);
        for Piece(opcode, field) in pieces {
            self.0.append_section_data(section, opcode, 1);
            if let &Some((r_type, symbol, addend)) = field {
                let blank = &[0; 8][..if r_type == elf::R_X86_64_64 { 8 } else { 4 }];
                let (offset, symbol) = (self.0.append_section_data(section, blank, 1), self.symbol(symbol));
                let flags = RelocationFlags::Elf { r_type };
                self.0.add_relocation(section, Relocation { offset, symbol, addend, flags }).unwrap();
            }
        }
        section
    }

    fn symbol(&mut self, name: &str) -> SymbolId {
        self.0.symbol_id(name.as_bytes()).unwrap_or_else(|| {
            self.0.add_symbol(Symbol {
                name: name.into(),
                value: 0,
                size: 0,
                kind: SymbolKind::Data,
                scope: SymbolScope::Dynamic,
                weak: false,
                section: SymbolSection::Undefined,
                flags: SymbolFlags::None,
            })
        })
    }

    fn change(mut self, name: &str, change: impl FnOnce(&mut Symbol)) -> Object {
        let symbol = self.symbol(name);
        change(self.0.symbol_mut(symbol));
        self
    }

    pub fn weak(self, name: &str) -> Object {
        self.change(name, |symbol| symbol.weak = true)
    }

    pub fn hidden(self, name: &str) -> Object {
        self.change(name, |symbol| symbol.scope = SymbolScope::Linkage)
    }

    pub fn local(self, name: &str) -> Object {
        self.change(name, |symbol| symbol.scope = SymbolScope::Compilation)
    }

    pub fn common(self, name: &str, size: u64, alignment: u64) -> Object {
        self.change(name, |symbol| {
            (symbol.section, symbol.size, symbol.value) = (SymbolSection::Common, size, alignment)
        })
    }

    pub fn indirect(self, name: &str) -> Object {
        let st_info = elf::SymbolInfo::new(elf::STB_GLOBAL, elf::STT_GNU_IFUNC);
        self.change(name, |symbol| symbol.flags = SymbolFlags::Elf { st_info, st_other: elf::SymbolOther(0) })
    }

    /// Makes the section of `name` a COMDAT group.
    pub fn group(mut self, name: &str) -> Object {
        let symbol = self.symbol(name);
        let sections = self.0.symbol(symbol).section.id().into_iter().collect();
        self.0.add_comdat(Comdat { kind: ComdatKind::Any, symbol, sections });
        self
    }

    pub fn thread_zeros(mut self, name: &str, size: u64, alignment: u64) -> Object {
        let (section, symbol) = (self.0.section_id(StandardSection::UninitializedTls), self.symbol(name));
        self.0.add_symbol_bss(symbol, section, size, alignment);
        self.change(name, |symbol| symbol.kind = SymbolKind::Tls)
    }

    pub fn executable_stack(mut self) -> Object {
        let section = self.section(".note.GNU-stack", SectionKind::Other, &[]);
        self.0.section_mut(section).flags =
            SectionFlags::Elf { sh_type: elf::SHT_PROGBITS, sh_flags: elf::SHF_EXECINSTR };
        self
    }

    /// One CIE, and an FDE for each function.
    pub fn unwind_table(self, functions: &[&'static str]) -> Object {
        let cie = [16, 0, 0, 0, 0, 0, 0, 0, 1, b'z', b'R', 0, 1, 0x78, 16, 1, 0x1b, 0, 0, 0];
        let mut pieces = vec![bytes(&cie)];
        for (function, back_to_cie) in functions.iter().zip((24..).step_by(20)) {
            pieces.push(field(&[16, 0, 0, 0, back_to_cie, 0, 0, 0], elf::R_X86_64_PC32, function, 0));
            pieces.push(bytes(&[1, 0, 0, 0, 0, 0, 0, 0]));
        }
        self.unnamed(".eh_frame", SectionKind::ReadOnlyData, &pieces)
    }

    pub fn finish(&self) -> Vec<u8> {
        self.0.write().unwrap()
    }
}

/// Each member comes with the symbols that the index lists for it, and is named after the first.
pub fn archive(members: &[(&[&str], Object)]) -> Vec<u8> {
    let entry = |name: &str, contents: &[u8]| {
        let header = format!("{name:<16}{:<12}{:<6}{:<6}{:<8}{:<10}`\n", 0, 0, 0, 644, contents.len());
        [header.as_bytes(), contents, &b"\n"[..contents.len() % 2]].concat()
    };
    let entries: Vec<_> = members.iter().map(|(names, it)| entry(&format!("{}.o/", names[0]), &it.finish())).collect();
    let head = |mut offset: usize| {
        let (mut offsets, mut names) = (Vec::new(), Vec::new());
        for ((symbols, _), entry) in members.iter().zip(&entries) {
            for symbol in *symbols {
                offsets.extend((offset as u32).to_be_bytes());
                names.extend(symbol.bytes().chain([0]));
            }
            offset += entry.len();
        }
        let index = [&(offsets.len() as u32 / 4).to_be_bytes()[..], &offsets, &names].concat();
        [&object::archive::MAGIC[..], &entry("/", &index)].concat()
    };
    [head(head(0).len()), entries.concat()].concat()
}
