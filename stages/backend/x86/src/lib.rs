//! The x86-64 instructions that rcc uses.
//!
//! One typed [`Inst`] serves from instruction selection onward: first with virtual registers, then with real ones.
//! It says which registers it reads and writes, prints itself in AT&T or Intel syntax, and encodes itself.
//!
//! Promises that an instruction's encoding is as long as the one that GNU as makes of its text. Only baseline
//! x86-64 is used, which includes SSE2.

mod effects;
mod encode;
mod instruction;
mod operand;
mod packed;
mod print;
mod register;
mod shorten;

pub use effects::{Implicit, Role};
pub use encode::{JumpForm, encode_jump};
pub use instruction::{Alu, Condition, FloatOp, Inst, Opcode, Shift};
pub use operand::{Base, Label, Mem, Modifier, Operand, Size, Symbol, Target};
pub use packed::Packed;
pub use print::{Names, Syntax, is_intel_keyword};
pub use register::{Class, Reg, RegSet};
pub use shorten::{Encoded, Field};
