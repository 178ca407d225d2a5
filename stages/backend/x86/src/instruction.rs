//! The instruction, and its opcodes.

use crate::{Operand, Packed, Size};

/// What the flags can say, in the order of the encodings. A condition and its opposite differ in the lowest bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Overflow,
    NoOverflow,
    Below,
    AboveOrEqual,
    Equal,
    NotEqual,
    BelowOrEqual,
    Above,
    Sign,
    NoSign,
    Parity,
    NoParity,
    Less,
    GreaterOrEqual,
    LessOrEqual,
    Greater,
}

impl Condition {
    pub const ALL: [Condition; 16] = {
        use Condition::*;
        [
            Overflow,
            NoOverflow,
            Below,
            AboveOrEqual,
            Equal,
            NotEqual,
            BelowOrEqual,
            Above,
            Sign,
            NoSign,
            Parity,
            NoParity,
            Less,
            GreaterOrEqual,
            LessOrEqual,
            Greater,
        ]
    };

    #[inline]
    pub fn opposite(self) -> Condition {
        Condition::ALL[self as usize ^ 1]
    }
}

/// The eight operations that share all their forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alu {
    Add,
    Or,
    Adc,
    Sbb,
    And,
    Sub,
    Xor,
    Cmp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shift {
    Rol,
    Shl,
    Shr,
    Sar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatOp {
    Add,
    Sub,
    Mul,
    Div,
    /// This and the next are not for the x87.
    Min,
    Max,
}

/// An opcode that carries a [`Size`] converts, and that is the size of its source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opcode {
    Mov,
    Movzx(Size),
    Movsx(Size),
    Lea,
    Cmov(Condition),
    Set(Condition),
    Alu(Alu),
    Test,
    /// By a constant, or by `cl`.
    Shift(Shift),
    /// `shlx`, `shrx` or `sarx`, of a register by any other.
    ShiftBy(Shift),
    Neg,
    Not,
    /// With two operands it keeps the product's low half. With one it gives `rdx:rax`, as `Mul` does.
    Imul,
    Mul,
    Idiv,
    Div,
    /// `cdq` or `cqo`: fills `rdx` with the sign of `rax`.
    SpreadSign,
    Bsf,
    Bsr,
    Popcnt,
    Lzcnt,
    Tzcnt,
    Bswap,
    RepMovsb,
    RepStosb,

    Xchg,
    LockXadd,
    LockCmpxchg,
    Mfence,

    Jmp,
    J(Condition),
    Call,
    /// A `jmp` to another function, which returns to this one's caller.
    TailCall,
    Push,
    Pop,
    Leave,
    Ret,
    Ud2,
    /// Does nothing, but is where an indirect branch may land.
    Endbr64,
    /// A prefix that changes nothing, and makes room for the linker to rewrite the instruction.
    Padding(u8),

    /// `movss`, `movsd` or `movups`.
    MovFloat,
    /// `movd` or `movq`, between a general and an SSE register.
    MovBits,
    Float(FloatOp),
    Sqrt,
    Ucomis,
    /// `cvtsi2ss` or `cvtsi2sd`. It leaves the rest of the register as it was.
    IntToFloat(Size),
    /// `cvttss2si` or `cvttsd2si`.
    FloatToInt(Size),
    /// `cvtss2sd` or `cvtsd2ss`.
    FloatToFloat(Size),
    Andps,
    Xorps,
    /// Copies the source's low half to the destination's high half.
    Movlhps,
    /// Copies the source's high half to the destination's low half.
    Movhlps,
    Packed(Packed),

    Fld,
    Fild,
    Fstp,
    Fistp,
    /// `st(1) = st(1) op st(0)`, and pops.
    X87(FloatOp),
    Fchs,
    Fabs,
    /// Compares `st(0)` with `st(1)`, and pops.
    Fucomip,
    /// `fstp st(0)`
    Fpop,
    Fnstcw,
    Fldcw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inst {
    pub opcode: Opcode,
    /// That of the first operand.
    pub size: Size,
    /// The destination comes first, as in Intel's manuals.
    pub operands: [Operand; 2],
}

impl Inst {
    #[inline]
    pub fn new(opcode: Opcode, size: Size, first: impl Into<Operand>, second: impl Into<Operand>) -> Inst {
        Inst { opcode, size, operands: [first.into(), second.into()] }
    }

    #[inline]
    pub fn unary(opcode: Opcode, size: Size, operand: impl Into<Operand>) -> Inst {
        Inst::new(opcode, size, operand, Operand::None)
    }

    #[inline]
    pub fn bare(opcode: Opcode) -> Inst {
        Inst::unary(opcode, Size::Qword, Operand::None)
    }

    #[inline]
    pub fn operand_sizes(&self) -> [Size; 2] {
        use Opcode::*;
        match self.opcode {
            Movzx(from) | Movsx(from) | IntToFloat(from) | FloatToInt(from) | FloatToFloat(from) => [self.size, from],
            Shift(_) => [self.size, Size::Byte],
            _ => [self.size; 2],
        }
    }
}
