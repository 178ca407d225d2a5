//! What instructions work on.

use crate::Reg;

rcc_source::id! {
    /// A place in the same function.
    pub struct Label;
}

rcc_source::id! {
    /// Something whose address only the linker knows. Whoever makes the instruction keeps the table of them.
    pub struct Symbol;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Size {
    Byte,
    Word,
    Dword,
    Qword,
    /// The ten bytes of an x87 number.
    Tbyte,
    /// A whole SSE register.
    Xmmword,
}

/// What the linker is to compute from a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modifier {
    /// Its address.
    None,
    /// Its address, or that of a stub which jumps to it.
    Plt,
    /// The address of the slot that holds its address.
    GotPcRel,
    /// Its distance from the thread pointer.
    TpOff,
    /// The address of the slot that holds its distance from the thread pointer.
    GotTpOff,
    /// The address of the argument that `__tls_get_addr` needs for it.
    TlsGd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Label(Label),
    Symbol(Symbol, Modifier),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    Reg(Reg),
    /// The end of the instruction. It takes no index.
    Rip,
    /// The `fs` segment, which starts at the thread pointer. It takes no index.
    Thread,
}

/// The memory at `base + index * scale + displacement + target`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mem {
    pub base: Base,
    pub index: Option<Reg>,
    /// 1, 2, 4 or 8.
    pub scale: u8,
    pub displacement: i32,
    pub target: Option<Target>,
}

impl Mem {
    pub const THREAD_POINTER: Mem = Mem { base: Base::Thread, ..Mem::at(Reg::RAX, 0) };

    #[inline]
    pub const fn at(base: Reg, displacement: i32) -> Mem {
        Mem { base: Base::Reg(base), index: None, scale: 1, displacement, target: None }
    }

    #[inline]
    pub fn rip_relative(target: Target) -> Mem {
        Mem { base: Base::Rip, target: Some(target), ..Mem::THREAD_POINTER }
    }

    #[inline]
    pub fn plus(self, bytes: i32) -> Mem {
        Mem { displacement: self.displacement + bytes, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    None,
    Reg(Reg),
    /// Sign-extended from the instruction's size. Only a `mov` to a register takes more than 32 bits.
    Imm(i64),
    Mem(Mem),
    /// Where a jump goes.
    Label(Label),
    /// Where a call goes.
    Function(Symbol, Modifier),
}

impl From<Reg> for Operand {
    #[inline]
    fn from(reg: Reg) -> Operand {
        Operand::Reg(reg)
    }
}

impl From<i64> for Operand {
    #[inline]
    fn from(number: i64) -> Operand {
        Operand::Imm(number)
    }
}

impl From<Mem> for Operand {
    #[inline]
    fn from(memory: Mem) -> Operand {
        Operand::Mem(memory)
    }
}

impl From<Label> for Operand {
    #[inline]
    fn from(label: Label) -> Operand {
        Operand::Label(label)
    }
}
