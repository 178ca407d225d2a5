//! The relocation types of the x86-64 psABI. Each is the same sum, with different terms: an operand, plus the
//! relocation's addend, minus a base.

use object::elf::{self, RelocationType};

use crate::output::indirection::Holds;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operand {
    /// The symbol's address.
    Symbol,
    /// The address of its stub in the PLT.
    Stub,
    /// The address of its slot in the GOT.
    Slot(Holds),
    /// The address of the GOT.
    Got,
    Size,
    /// A thread-local's distance from the thread pointer.
    ThreadOffset,
    OffsetInBlock,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Base {
    Zero,
    /// The address of the field itself.
    Place,
    Got,
}

/// The bytes that take the value, and how the processor will widen them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Bits8,
    Bits16,
    Signed8,
    Signed16,
    Signed32,
    Unsigned32,
    Bits64,
}

#[derive(Clone, Copy)]
pub struct Formula {
    pub operand: Operand,
    pub base: Base,
    pub field: Field,
}

impl Formula {
    #[inline]
    pub fn of(kind: RelocationType) -> Option<Formula> {
        use Field::*;
        use Operand::*;
        let (operand, base, field) = match kind {
            elf::R_X86_64_64 => (Symbol, Base::Zero, Bits64),
            elf::R_X86_64_32 => (Symbol, Base::Zero, Unsigned32),
            elf::R_X86_64_32S => (Symbol, Base::Zero, Signed32),
            elf::R_X86_64_16 => (Symbol, Base::Zero, Bits16),
            elf::R_X86_64_8 => (Symbol, Base::Zero, Bits8),
            elf::R_X86_64_PC64 => (Symbol, Base::Place, Bits64),
            elf::R_X86_64_PC32 => (Symbol, Base::Place, Signed32),
            elf::R_X86_64_PC16 => (Symbol, Base::Place, Signed16),
            elf::R_X86_64_PC8 => (Symbol, Base::Place, Signed8),
            elf::R_X86_64_GOTOFF64 => (Symbol, Base::Got, Bits64),
            elf::R_X86_64_PLT32 => (Stub, Base::Place, Signed32),
            elf::R_X86_64_PLTOFF64 => (Stub, Base::Got, Bits64),
            elf::R_X86_64_GOTPCREL | elf::R_X86_64_GOTPCRELX | elf::R_X86_64_REX_GOTPCRELX => {
                (Slot(Holds::Address), Base::Place, Signed32)
            }
            elf::R_X86_64_GOTPCREL64 => (Slot(Holds::Address), Base::Place, Bits64),
            elf::R_X86_64_GOT32 => (Slot(Holds::Address), Base::Got, Signed32),
            elf::R_X86_64_GOT64 | elf::R_X86_64_GOTPLT64 => (Slot(Holds::Address), Base::Got, Bits64),
            elf::R_X86_64_GOTPC32 => (Got, Base::Place, Signed32),
            elf::R_X86_64_GOTPC64 => (Got, Base::Place, Bits64),
            elf::R_X86_64_SIZE32 => (Size, Base::Zero, Unsigned32),
            elf::R_X86_64_SIZE64 => (Size, Base::Zero, Bits64),
            elf::R_X86_64_TLSGD | elf::R_X86_64_TLSLD => (Slot(Holds::Module), Base::Place, Signed32),
            elf::R_X86_64_GOTPC32_TLSDESC => (Slot(Holds::Descriptor), Base::Place, Signed32),
            elf::R_X86_64_GOTTPOFF => (Slot(Holds::ThreadOffset), Base::Place, Signed32),
            elf::R_X86_64_DTPOFF32 => (OffsetInBlock, Base::Zero, Signed32),
            elf::R_X86_64_DTPOFF64 => (OffsetInBlock, Base::Zero, Bits64),
            elf::R_X86_64_TPOFF32 => (ThreadOffset, Base::Zero, Signed32),
            elf::R_X86_64_TPOFF64 => (ThreadOffset, Base::Zero, Bits64),
            _ => return None,
        };
        Some(Formula { operand, base, field })
    }
}

impl Operand {
    /// Whether the symbol must be thread-local or must not be. `None` if either will do.
    pub fn wants_thread_local(self) -> Option<bool> {
        match self {
            Operand::Got | Operand::Size => None,
            Operand::Symbol | Operand::Stub | Operand::Slot(Holds::Address) => Some(false),
            Operand::Slot(_) | Operand::ThreadOffset | Operand::OffsetInBlock => Some(true),
        }
    }
}

impl Field {
    #[inline]
    pub fn size(self) -> usize {
        match self {
            Field::Bits8 | Field::Signed8 => 1,
            Field::Bits16 | Field::Signed16 => 2,
            Field::Signed32 | Field::Unsigned32 => 4,
            Field::Bits64 => 8,
        }
    }

    #[inline]
    pub fn holds(self, value: i64) -> bool {
        match self {
            Field::Bits8 => i8::try_from(value).is_ok() || u8::try_from(value).is_ok(),
            Field::Bits16 => i16::try_from(value).is_ok() || u16::try_from(value).is_ok(),
            Field::Signed8 => i8::try_from(value).is_ok(),
            Field::Signed16 => i16::try_from(value).is_ok(),
            Field::Signed32 => i32::try_from(value).is_ok(),
            Field::Unsigned32 => u32::try_from(value).is_ok(),
            Field::Bits64 => true,
        }
    }
}

/// Such as `R_X86_64_PC32`.
pub fn name_of(kind: RelocationType) -> String {
    elf::NAMES_R_X86_64.name(kind).map_or_else(|| format!("number {}", kind.0), str::to_owned)
}
