//! Loads, stores, block moves, atomic updates and the stack pointer.

use rcc_ir::{Access, AtomicOp, Op, Type, Value};
use rcc_x86::{Alu, Mem, Opcode, Operand, Reg, Size};

use super::float::bits_type;
use super::integer::alu_of;
use super::{Held, Selector, fits_immediate, size_of};
use crate::frame::STACK_ALIGN;

/// Up to this size a block moves in words. A wider load would stall on the narrower stores that filled it.
const MOST_IN_WORDS: u64 = 64;
/// Beyond this size, the start-up cost of `rep` pays off.
const MOST_UNROLLED: u64 = 256;

/// The offsets and types of the moves that cover `size` bytes, if they are few enough to spell out.
fn pieces(size: u64) -> Option<impl Iterator<Item = (i32, Type)>> {
    let widest = if size <= MOST_IN_WORDS { 8 } else { 16 };
    let mut done = 0;
    (size <= MOST_UNROLLED).then_some(std::iter::from_fn(move || {
        let width: u64 = 1 << (size - done).min(widest).checked_ilog2()?;
        done += width;
        Some(((done - width) as i32, Type::integer(width).filter(|ty| ty.is_word()).unwrap_or(Type::F128)))
    }))
}

impl Selector<'_> {
    pub(super) fn load(&mut self, ty: Type, from: Operand) -> Held {
        match (ty, from) {
            (Type::I128, Operand::Mem(from)) => Held::Pair([from, from.plus(8)].map(|half| self.copy(Type::I64, half))),
            (Type::F80, _) => {
                self.emit_unary(Opcode::Fld, Size::Tbyte, from);
                Held::X87
            }
            _ => Held::Reg(self.copy(ty, from)),
        }
    }

    pub(super) fn put(&mut self, ty: Type, to: Mem, held: Held) {
        match held {
            Held::Reg(reg) => self.mov(ty, to, reg),
            Held::Pair([low, high]) => {
                self.mov(Type::I64, to, low);
                self.mov(Type::I64, to.plus(8), high);
            }
            Held::X87 => self.emit_unary(Opcode::Fstp, Size::Tbyte, to),
        }
    }

    /// Works out a value of any type and stores it.
    pub(super) fn put_value(&mut self, to: Mem, value: Value) {
        let ty = self.ir.type_of(value);
        if ty.is_word() {
            let source = self.register_or_immediate(value);
            self.mov(ty, to, source);
        } else if let (Op::Constant(bits), true) = (self.ir[value].op, self.is_global()) {
            let source = if fits_immediate(bits) { bits.into() } else { Operand::Reg(self.copy(Type::I64, bits)) };
            self.mov(bits_type(ty), to, source);
        } else {
            let held = self.held(value);
            self.put(ty, to, held);
        }
    }

    pub(super) fn store(&mut self, base: Value, offset: i32, value: Value, access: Access) {
        if access == Access::Atomic {
            // An exchange is also a fence, which a plain store is not.
            self.atomic(AtomicOp::Exchange, base, offset, value);
            return;
        }
        let ty = self.ir.type_of(value);
        if let Some((alu, right)) = self.as_update(base, offset, value) {
            let (source, to) = (self.register_or_immediate(right), self.location(base, offset));
            return self.emit(Opcode::Alu(alu), size_of(ty), to, source);
        }
        match self.location(base, offset) {
            Operand::Mem(to) => self.put_value(to, value),
            variable => {
                let source = self.operand(value);
                self.mov(ty, variable, source);
            }
        }
    }

    /// The operation and its right operand, if `value` is the old value at the address with something done to it.
    fn as_update(&self, base: Value, offset: i32, value: Value) -> Option<(Alu, Value)> {
        let Op::Binary(op, left, right) = self.on_demand(value)? else { return None };
        let is_old = |operand| self.on_demand(operand) == Some(Op::Load { base, offset, access: Access::Plain });
        let (left, right) = if op.is_commutative() && is_old(right) { (right, left) } else { (left, right) };
        (is_old(left) && self.ir.type_of(value).is_word()).then_some((alu_of(op)?, right))
    }

    pub(super) fn copy_memory(&mut self, to: Value, from: Value, size: Value) {
        let (to, from, size) = (self.address(to, 0), self.address(from, 0), self.operand(size));
        self.copy_bytes(to, from, size);
    }

    pub(super) fn copy_bytes(&mut self, to: Mem, from: Mem, size: Operand) {
        if let Operand::Imm(size) = size
            && let Some(pieces) = pieces(size as u64)
        {
            for (offset, ty) in pieces {
                let piece = self.copy(ty, from.plus(offset));
                self.mov(ty, to.plus(offset), piece);
            }
            return;
        }
        self.emit(Opcode::Lea, Size::Qword, Reg::RDI, to);
        self.emit(Opcode::Lea, Size::Qword, Reg::RSI, from);
        self.mov(Type::I64, Reg::RCX, size);
        self.emit_bare(Opcode::RepMovsb);
    }

    pub(super) fn zero_memory(&mut self, to: Value, size: Value) {
        let (to, size) = (self.address(to, 0), self.operand(size));
        if let Operand::Imm(size) = size
            && let Some(pieces) = pieces(size as u64)
        {
            let mut wide_zero = None;
            for (offset, ty) in pieces {
                let zero = if ty.is_word() {
                    0.into()
                } else {
                    Operand::Reg(*wide_zero.get_or_insert_with(|| self.float_zero(ty)))
                };
                self.mov(ty, to.plus(offset), zero);
            }
            return;
        }
        self.emit(Opcode::Lea, Size::Qword, Reg::RDI, to);
        self.mov(Type::I64, Reg::RCX, size);
        self.mov(Type::I32, Reg::RAX, 0);
        self.emit_bare(Opcode::RepStosb);
    }

    pub(super) fn atomic(&mut self, op: AtomicOp, base: Value, offset: i32, value: Value) -> Reg {
        let (memory, reg) = (self.address(base, offset), self.owned(value));
        let opcode = if op == AtomicOp::Add { Opcode::LockXadd } else { Opcode::Xchg };
        self.emit(opcode, size_of(self.ir.type_of(value)), memory, reg);
        reg
    }

    pub(super) fn compare_exchange(&mut self, address: Value, expected: Value, desired: Value) -> Reg {
        let ty = self.ir.type_of(expected);
        let (memory, expected, desired) = (self.address(address, 0), self.operand(expected), self.register(desired));
        self.mov(ty, Reg::RAX, expected);
        self.emit(Opcode::LockCmpxchg, size_of(ty), memory, desired);
        self.copy(ty, Reg::RAX)
    }

    pub(super) fn alloca(&mut self, size: Value, align: u32) -> Reg {
        let size = self.operand(size);
        self.grow_stack(size, align);
        self.copy(Type::POINTER, Reg::RSP)
    }

    /// The stack pointer moves in one step, which is the one that `-fstack-clash-protection` looks for.
    pub(super) fn grow_stack(&mut self, size: Operand, align: u32) {
        let target = self.copy(Type::POINTER, Reg::RSP);
        self.emit(Opcode::Alu(Alu::Sub), Size::Qword, target, size);
        self.emit(Opcode::Alu(Alu::And), Size::Qword, target, -i64::from(align.max(STACK_ALIGN)));
        self.mov(Type::POINTER, Reg::RSP, target);
    }

    pub(super) fn restore_stack(&mut self, saved: Value) {
        let saved = self.operand(saved);
        self.mov(Type::POINTER, Reg::RSP, saved);
    }
}
