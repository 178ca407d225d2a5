//! Fields that wait for an address. Once all is laid out, each gets its value, or a relocation for the linker.

use object::elf;
use rcc_source::Span;

use crate::Outcome;
use crate::assembler::Assembler;
use crate::expression::{Expr, Modifier, Value};
use crate::section::{Position, SectionId};
use crate::symbol::{Meaning, SymbolId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Data,
    /// The processor extends its sign to 64 bits.
    SignExtended,
    /// The distance that a jump or a call goes, from the end of the field.
    Branch,
    /// A distance from the end of the instruction, which lies `to_end` bytes after the start of the field.
    FromRip {
        to_end: u8,
        got_relocation: elf::RelocationType,
    },
}

pub struct Fixup {
    pub at: Position,
    pub size: u8,
    pub value: Expr,
    pub used: Use,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub enum Target {
    Symbol(SymbolId),
    Section(SectionId),
}

pub struct Relocation {
    pub offset: u64,
    pub kind: elf::RelocationType,
    pub target: Target,
    pub addend: i64,
}

/// Whether a field of `size` bytes holds `number`, as a signed or as an unsigned one.
pub fn fits(number: i64, size: u8) -> bool {
    size >= 8 || matches!(number >> (8 * size - 1), -1..=1)
}

impl Assembler<'_> {
    /// Appends a number of `size` bytes.
    pub fn append_value(&mut self, value: Expr, size: u8) -> Outcome {
        let number = match value {
            Expr::Number(number) if fits(number, size) => number,
            _ => {
                let at = self.sections.here();
                self.await_value(at, size, value, Use::Data);
                0
            }
        };
        self.append(&number.to_le_bytes()[..size.into()])
    }

    pub fn append(&mut self, bytes: &[u8]) -> Outcome {
        if bytes.iter().any(|&byte| byte != 0) {
            self.require_bytes()?;
        }
        self.sections.append(bytes);
        Ok(())
    }

    /// Refuses a section that takes no room in the file, such as `.bss`.
    pub fn require_bytes(&mut self) -> Outcome {
        let section = self.sections.section();
        match section.kind {
            elf::SHT_NOBITS => Err(format!("the section `{}` can hold only zeros", section.name.name)),
            _ => Ok(()),
        }
    }

    pub fn await_value(&mut self, at: Position, size: u8, value: Expr, used: Use) {
        self.sections.table[at.section].fixups.push(Fixup { at, size, value, used, span: self.span });
    }

    pub fn apply_fixups(&mut self) {
        for id in self.sections.table.ids() {
            for fixup in std::mem::take(&mut self.sections.table[id].fixups) {
                if let Err(message) = self.apply(&fixup) {
                    self.fail(fixup.span, message);
                }
            }
            self.sections.table[id].relocations.sort_by_key(|relocation| relocation.offset);
        }
    }

    fn apply(&mut self, fixup: &Fixup) -> Outcome {
        let (mut value, offset) = (self.evaluate(&fixup.value)?, self.sections.offset_of(fixup.at));
        let is_near = |symbol| self.place_of(symbol).filter(|(label, _)| label.section == fixup.at.section);
        let near_offset =
            |symbol| is_near(symbol).map(|(label, after)| self.sections.offset_of(label).wrapping_add(after));
        // Where a relative field is counted from.
        let origin = match (fixup.used, value.minus) {
            (Use::Data | Use::SignExtended, None) => None,
            (Use::Branch, None) => Some(offset + i64::from(fixup.size)),
            (Use::FromRip { to_end, .. }, None) => value.plus.map(|_| offset + i64::from(to_end)),
            (Use::Data | Use::SignExtended, Some(minus)) if let Some(origin) = near_offset(minus) => Some(origin),
            _ => return Err("an address can be subtracted only from one in its section, or in its own section".into()),
        };
        let is_fixed =
            |&symbol: &_| !self.symbols[symbol].is_visible() && self.symbols[symbol].kind != elf::STT_GNU_IFUNC;
        let near = value.plus.filter(is_fixed).filter(|_| matches!(value.modifier, Modifier::None | Modifier::Plt));
        match (value.plus, origin, near.and_then(near_offset)) {
            (_, Some(origin), Some(target)) => {
                self.patch(fixup, target.wrapping_add(value.number).wrapping_sub(origin))
            }
            (None, None, _) => self.patch(fixup, value.number),
            (None, Some(_), _) => Err("this needs a label, and not a number".into()),
            (Some(symbol), ..) => {
                value.number = value.number.wrapping_add(origin.map_or(0, |origin| offset - origin));
                let kind = relocation_type(fixup, value.modifier, origin.is_some())
                    .ok_or_else(|| format!("the linker cannot put this address in a field of {} bytes", fixup.size))?;
                self.relocate(fixup, kind, symbol, value)
            }
        }
    }

    fn patch(&mut self, fixup: &Fixup, number: i64) -> Outcome {
        let is_signed = fixup.used != Use::Data && fixup.size < 8;
        if !fits(number, fixup.size) || is_signed && number >> (8 * fixup.size - 1) == 1 {
            return Err(format!("{number} does not fit in {} bits", 8 * fixup.size));
        }
        let (start, size) = (self.sections.offset_of(fixup.at) as usize, fixup.size.into());
        let field = self.sections.table[fixup.at.section].bytes.get_mut(start..start + size);
        field
            .map(|field| field.copy_from_slice(&number.to_le_bytes()[..size]))
            .ok_or("this section can hold only zeros".into())
    }

    /// A local label is given as a distance into its section, so that it needs no entry in the symbol table.
    fn relocate(&mut self, fixup: &Fixup, kind: elf::RelocationType, id: SymbolId, value: Value) -> Outcome {
        self.patch(fixup, 0)?;
        let symbol = &self.symbols[id];
        if symbol.is_temporary() && matches!(symbol.meaning, Meaning::Undefined) {
            let name = if symbol.name.is_empty() { "with this number".into() } else { format!("`{}`", symbol.name) };
            return Err(format!("there is no label {name}"));
        }
        let is_plain = !symbol.is_visible() && value.modifier == Modifier::None && symbol.kind != elf::STT_GNU_IFUNC;
        let (target, after) = match self.place_of(id).filter(|_| is_plain) {
            Some((label, after)) => {
                (Target::Section(label.section), self.sections.offset_of(label).wrapping_add(after))
            }
            None => (Target::Symbol(id), 0),
        };
        let kind =
            if kind == elf::R_X86_64_PLT32 && matches!(target, Target::Section(_)) { elf::R_X86_64_PC32 } else { kind };
        if value.modifier.is_thread_local() {
            self.symbols[id].kind = elf::STT_TLS;
        }
        let (offset, addend) = (self.sections.offset_of(fixup.at) as u64, value.number.wrapping_add(after));
        self.sections.table[fixup.at.section].relocations.push(Relocation { offset, kind, target, addend });
        Ok(())
    }
}

/// psABI table 4.9
fn relocation_type(fixup: &Fixup, modifier: Modifier, is_relative: bool) -> Option<elf::RelocationType> {
    Some(match (modifier, is_relative, fixup.size, fixup.used) {
        (Modifier::None, true, 4, Use::Branch) | (Modifier::Plt, true, 4, _) => elf::R_X86_64_PLT32,
        (Modifier::None, true, 1, _) => elf::R_X86_64_PC8,
        (Modifier::None, true, 2, _) => elf::R_X86_64_PC16,
        (Modifier::None, true, 4, _) => elf::R_X86_64_PC32,
        (Modifier::None, true, 8, _) => elf::R_X86_64_PC64,
        (Modifier::None, false, 1, _) => elf::R_X86_64_8,
        (Modifier::None, false, 2, _) => elf::R_X86_64_16,
        (Modifier::None, false, 4, Use::SignExtended) => elf::R_X86_64_32S,
        (Modifier::None, false, 4, _) => elf::R_X86_64_32,
        (Modifier::None, false, 8, _) => elf::R_X86_64_64,
        (Modifier::GotPcRel, _, 4, Use::FromRip { got_relocation, .. }) => got_relocation,
        (Modifier::GotPcRel, false, 4, Use::Data) => elf::R_X86_64_GOTPCREL,
        (Modifier::GotOff, false, 8, _) => elf::R_X86_64_GOTOFF64,
        (Modifier::TpOff, false, 4, _) => elf::R_X86_64_TPOFF32,
        (Modifier::TpOff, false, 8, _) => elf::R_X86_64_TPOFF64,
        (Modifier::DtpOff, false, 4, _) => elf::R_X86_64_DTPOFF32,
        (Modifier::DtpOff, false, 8, _) => elf::R_X86_64_DTPOFF64,
        (Modifier::GotTpOff, true, 4, _) => elf::R_X86_64_GOTTPOFF,
        (Modifier::TlsGd, true, 4, _) => elf::R_X86_64_TLSGD,
        (Modifier::TlsLd, true, 4, _) => elf::R_X86_64_TLSLD,
        _ => return None,
    })
}
