//! Appending instructions, and making the registers, labels and symbols that they name.

use rcc_ir::Type;
use rcc_x86::{Class, Inst, Mem, Opcode, Operand, Reg, RegSet, Size, Symbol};

use super::{Selector, size_of};
use crate::machine::VirtualRegister;
use crate::{Line, Referent, Step};

impl Selector<'_> {
    #[inline]
    pub(super) fn emit(&mut self, opcode: Opcode, size: Size, first: impl Into<Operand>, second: impl Into<Operand>) {
        self.emit_passing(Inst::new(opcode, size, first, second), RegSet::EMPTY);
    }

    #[inline]
    pub(super) fn emit_unary(&mut self, opcode: Opcode, size: Size, operand: impl Into<Operand>) {
        self.emit(opcode, size, operand, Operand::None);
    }

    pub(super) fn emit_bare(&mut self, opcode: Opcode) {
        self.emit_passing(Inst::bare(opcode), RegSet::EMPTY);
    }

    #[inline]
    pub(super) fn emit_passing(&mut self, inst: Inst, passes: RegSet) {
        self.code.lines.push(Line { passes, ..Line::new(Step::Inst(inst), self.span) });
    }

    /// Emits an instruction whose first operand is a new register of type `ty`.
    #[inline]
    pub(super) fn emit_new(&mut self, opcode: Opcode, ty: Type, source: impl Into<Operand>) -> Reg {
        let reg = self.new_register(ty);
        self.emit(opcode, size_of(ty), reg, source);
        reg
    }

    #[inline]
    pub(super) fn new_register(&mut self, ty: Type) -> Reg {
        let class = match ty {
            Type::F32 | Type::F64 => Class::Float,
            Type::F128 | Type::V128 => Class::Wide,
            _ => Class::Integer,
        };
        self.code.registers.push(VirtualRegister { class, size: size_of(ty).max(Size::Dword), hint: None });
        Reg::virtual_at(self.code.registers.len() - 1)
    }

    pub(super) fn symbol(&mut self, referent: Referent) -> Symbol {
        self.machine.referents.push(referent)
    }

    /// Sixteen bytes for passing data between the x87 and the other registers.
    pub(super) fn scratch(&mut self) -> Mem {
        *self.scratch.get_or_insert_with(|| Mem::at(Reg::RBP, self.frame.reserve(16, 16)))
    }

    /// Moves a value that fits one register. The bits of a register beyond its value's type mean nothing, so a
    /// narrow value is written to all of it, which is quicker than merging.
    #[inline]
    pub(super) fn mov(&mut self, ty: Type, to: impl Into<Operand>, from: impl Into<Operand>) {
        let (to, from, size) = (to.into(), from.into(), size_of(ty));
        match (to, from) {
            _ if !ty.is_integer() => self.emit(Opcode::MovFloat, size, to, from),
            (Operand::Reg(_), Operand::Mem(_)) if size < Size::Dword => {
                self.emit(Opcode::Movzx(size), Size::Dword, to, from)
            }
            (Operand::Reg(_), Operand::Imm(0..=0x7fff_ffff)) => self.emit(Opcode::Mov, Size::Dword, to, from),
            (Operand::Reg(_), _) => self.emit(Opcode::Mov, size.max(Size::Dword), to, from),
            _ => self.emit(Opcode::Mov, size, to, from),
        }
    }

    /// A new register that holds `from`.
    #[inline]
    pub(super) fn copy(&mut self, ty: Type, from: impl Into<Operand>) -> Reg {
        let (reg, from) = (self.new_register(ty), from.into());
        if let (Operand::Reg(real), Some(new)) = (from, self.code.registers.last_mut()) {
            new.hint = Some(real).filter(|real| real.virtual_number().is_none());
        }
        self.mov(ty, reg, from);
        reg
    }
}
