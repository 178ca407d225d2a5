//! Which registers an instruction reads and writes.

use crate::{Alu, Base, Inst, Mem, Opcode, Operand, Reg, RegSet, Size};

/// What happens to an operand that is a register. The registers in a memory operand are only read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Read,
    Write,
    /// Read and then written: the result is tied to the register of an input.
    Tied,
}

/// The registers that an instruction uses without naming them.
#[derive(Clone, Copy, Debug)]
pub struct Implicit {
    pub reads: RegSet,
    pub writes: RegSet,
}

impl Inst {
    #[inline]
    pub fn roles(&self) -> [Role; 2] {
        use Opcode::*;
        use Role::*;
        match self.opcode {
            Popcnt | Lzcnt | Tzcnt if self.operands[0] == self.operands[1] => [Tied, Read],
            Mov | Movzx(_) | Movsx(_) | Lea | Set(_) | Bsf | Bsr | Popcnt | Lzcnt | Tzcnt | Pop => [Write, Read],
            MovFloat | MovBits | FloatToInt(_) | FloatToFloat(_) | Movhlps => [Write, Read],
            // Zero, whatever the register held.
            Xorps if self.operands[0] == self.operands[1] => [Write, Write],
            Alu(self::Alu::Cmp) => [Read, Read],
            Imul if matches!(self.operands[1], Operand::None) => [Read, Read],
            Alu(_) | Shift(_) | ShiftBy(_) | Neg | Not | Imul | Cmov(_) | Bswap => [Tied, Read],
            Float(_) | Sqrt | IntToFloat(_) | Andps | Xorps | Movlhps | Packed(_) => [Tied, Read],
            Xchg | LockXadd => [Read, Tied],
            _ => [Read, Read],
        }
    }

    /// A call also reads its arguments, which only its maker knows.
    #[inline]
    pub fn implicit(&self) -> Implicit {
        let (a, c, d) = (RegSet::of(Reg::RAX), RegSet::of(Reg::RCX), RegSet::of(Reg::RDX));
        let (si, di) = (RegSet::of(Reg::RSI), RegSet::of(Reg::RDI));
        let (reads, writes) = match self.opcode {
            Opcode::Imul | Opcode::Mul if matches!(self.operands[1], Operand::None) => (a, a | d),
            Opcode::Idiv | Opcode::Div => (a | d, a | d),
            Opcode::SpreadSign => (a, d),
            Opcode::RepMovsb => (di | si | c, di | si | c),
            Opcode::RepStosb => (di | a | c, di | c),
            Opcode::LockCmpxchg => (a, a),
            Opcode::Call => (RegSet::EMPTY, RegSet::CALLER_SAVED),
            _ => (RegSet::EMPTY, RegSet::EMPTY),
        };
        Implicit { reads, writes }
    }

    /// The real registers that the instruction uses, named or not, and the number of the virtual one that it writes.
    #[inline]
    pub fn survey(mut self) -> (Implicit, Option<(usize, Role)>) {
        let (mut real, mut result) = (self.implicit(), None);
        self.visit_registers(|&mut reg, role| match (reg.virtual_number(), role) {
            (Some(_), Role::Read) => {}
            (Some(value), _) => result = Some((value, role)),
            (None, _) => {
                real.reads |= if role == Role::Write { RegSet::EMPTY } else { RegSet::of(reg) };
                real.writes |= if role == Role::Read { RegSet::EMPTY } else { RegSet::of(reg) };
            }
        });
        (real, result)
    }

    /// Whether the instruction has a form that takes memory of `size` in place of the register `reg`. What it wrote
    /// there would have to fill the memory, as writing part of a register clears the rest.
    pub fn may_be_memory(&self, reg: Reg, size: Size) -> bool {
        use Opcode::*;
        let position = match self.operands {
            [Operand::Mem(_), _] | [_, Operand::Mem(_)] => return false,
            [_, Operand::Imm(number)] if i32::try_from(number).is_err() => return false,
            [first, second] if first == second => return false,
            [first, _] => usize::from(first != Operand::Reg(reg)),
        };
        let has_form = match self.opcode {
            Mov | MovFloat => return true,
            Alu(_) => true,
            Imul => position == usize::from(self.operands[1] != Operand::None),
            Test | Shift(_) | Neg | Not | Mul | Div | Idiv | Call | Jmp => position == 0,
            Movzx(_) | Movsx(_) | Cmov(_) | Bsf | Bsr | Popcnt | Lzcnt | Tzcnt => position == 1,
            Float(_) | Ucomis | IntToFloat(_) | FloatToInt(_) | FloatToFloat(_) => position == 1,
            _ => false,
        };
        has_form && (self.roles()[position] == Role::Read || self.size == size)
    }

    /// Replaces `reg` by `memory` of `size`, where [`may_be_memory`](Inst::may_be_memory) allows.
    pub fn use_memory(&mut self, reg: Reg, size: Size, memory: Mem) {
        let position = usize::from(self.operands[0] != Operand::Reg(reg));
        self.operands[position] = memory.into();
        if matches!(self.opcode, Opcode::Mov | Opcode::MovFloat) {
            self.size = if position == 0 { size } else { self.size.min(size) };
        }
    }

    /// The destination and the source of a plain move between registers. No later instruction relies on what such
    /// a move does to the bytes beyond its size, so it can go if both are the same register.
    #[inline]
    pub fn as_copy(&self) -> Option<(Reg, Reg)> {
        match (self.opcode, &self.operands) {
            (Opcode::Mov | Opcode::MovFloat, &[Operand::Reg(to), Operand::Reg(from)]) => Some((to, from)),
            _ => None,
        }
    }

    /// Calls `visit` on each register that the instruction names, those of the source first.
    #[inline]
    pub fn visit_registers(&mut self, mut visit: impl FnMut(&mut Reg, Role)) {
        let [first, second] = self.roles();
        self.operands[1].visit_registers(second, &mut visit);
        self.operands[0].visit_registers(first, &mut visit);
    }
}

impl Operand {
    #[inline]
    fn visit_registers(&mut self, role: Role, visit: &mut impl FnMut(&mut Reg, Role)) {
        match self {
            Operand::Reg(reg) => visit(reg, role),
            Operand::Mem(memory) => {
                if let Base::Reg(base) = &mut memory.base {
                    visit(base, Role::Read);
                }
                if let Some(index) = &mut memory.index {
                    visit(index, Role::Read);
                }
            }
            _ => {}
        }
    }
}
