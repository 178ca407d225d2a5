//! Addresses: how much of a sum fits into `base + index * scale + displacement`, and how each kind of symbol is reached.

use rcc_ir::{BinaryOp, Op, Reach, SymbolRef, Type, Value};
use rcc_x86::{Alu, Base, Inst, Mem, Modifier, Opcode, Operand, Reg, RegSet, Size, Target};

use super::Selector;
use crate::{Referent, SlotPlace};

/// Leaves room in a 32-bit displacement for the offsets within one access.
const FURTHEST_OFFSET: u64 = (1 << 31) - 4096;
/// A symbol plus this much is still within 2 GiB of the code (psABI 3.5.1, the small code model).
const FURTHEST_FROM_SYMBOL: u64 = 1 << 24;

impl Selector<'_> {
    /// What a load or a store works on: memory, or the register of a `register` variable.
    #[inline]
    pub(super) fn location(&mut self, base: Value, offset: i32) -> Operand {
        if let Op::SlotAddress(slot) = self.ir[base].op
            && let SlotPlace::Register(reg) = self.frame.slots[slot]
        {
            return reg.into();
        }
        self.address(base, offset).into()
    }

    pub(super) fn address(&mut self, base: Value, offset: i32) -> Mem {
        let memory = match self.on_demand(base) {
            Some(Op::Binary(BinaryOp::Add, left, right)) => self.at(base, |this| this.sum(left, right)),
            op => op.and_then(|op| self.named_memory(op)).unwrap_or_else(|| Mem::at(self.register(base), 0)),
        };
        let total = i64::from(memory.displacement) + i64::from(offset);
        if total.unsigned_abs() <= if memory.base == Base::Rip { FURTHEST_FROM_SYMBOL } else { FURTHEST_OFFSET } {
            return memory.plus(offset);
        }
        let pointer = self.emit_new(Opcode::Lea, Type::POINTER, memory);
        self.emit(Opcode::Alu(Alu::Add), Size::Qword, pointer, i64::from(offset));
        Mem::at(pointer, 0)
    }

    /// The memory of a slot, a symbol or a block, if an operand can name it with no further instruction.
    #[inline]
    fn named_memory(&mut self, op: Op) -> Option<Mem> {
        match op {
            Op::SlotAddress(slot) => match self.frame.slots[slot] {
                SlotPlace::Frame(offset) => Some(Mem::at(Reg::RBP, offset)),
                _ => None,
            },
            Op::SymbolAddress(symbol) if symbol.reach == Reach::Direct => Some(self.relative(symbol, Modifier::None)),
            Op::BlockAddress(block) => Some(Mem::rip_relative(Target::Label(self.label_of(block)))),
            _ => None,
        }
    }

    pub(super) fn sum(&mut self, left: Value, right: Value) -> Mem {
        let is_index = |value| self.scaled(value).is_some() || self.ir.constant(value).is_some();
        let (base, index) = if is_index(left) && !is_index(right) { (right, left) } else { (left, right) };
        if let Some(offset) = self.ir.constant(index).and_then(|number| i32::try_from(number).ok()) {
            return self.address(base, offset);
        }
        let mut memory = self.address(base, 0);
        if memory.index.is_some() || memory.base == Base::Rip {
            memory = Mem::at(self.emit_new(Opcode::Lea, Type::POINTER, memory), 0);
        }
        let (index, scale) = self.scaled(index).unwrap_or((index, 1));
        Mem { index: Some(self.register(index)), scale, ..memory }
    }

    /// Whether `lea` does this sum in fewer instructions than `add`.
    pub(super) fn is_address_sum(&self, left: Value, right: Value) -> bool {
        matches!(self.ir[left].op, Op::SlotAddress(_) | Op::SymbolAddress(_)) || self.scaled(right).is_some()
    }

    /// The value and the factor, if `product` is one that an address can scale by.
    fn scaled(&self, product: Value) -> Option<(Value, u8)> {
        let Op::Binary(op, value, by) = self.on_demand(product)? else { return None };
        match (op, self.ir.constant(by)?) {
            (BinaryOp::Mul, factor @ (2 | 4 | 8)) => Some((value, factor as u8)),
            (BinaryOp::ShiftLeft, count @ 1..=3) => Some((value, 1 << count)),
            _ => None,
        }
    }

    /// The address of a slot, a symbol or a block, in a new register.
    pub(super) fn fixed_address(&mut self, op: Op) -> Reg {
        if let Some(memory) = self.named_memory(op) {
            return self.emit_new(Opcode::Lea, Type::POINTER, memory);
        }
        match op {
            Op::SymbolAddress(symbol) => self.loaded_address(symbol),
            Op::SlotAddress(slot) if let SlotPlace::Realigned(offset) = self.frame.slots[slot] => {
                let pointer = self.emit_new(Opcode::Lea, Type::POINTER, Mem::at(Reg::RBP, offset));
                self.emit(Opcode::Alu(Alu::And), Size::Qword, pointer, -i64::from(self.ir.slots[slot].align));
                pointer
            }
            _ => unreachable!("{op:?} has no address"),
        }
    }

    fn target(&mut self, symbol: SymbolRef, modifier: Modifier) -> Target {
        Target::Symbol(self.symbol(Referent::Symbol(symbol.id)), modifier)
    }

    fn relative(&mut self, symbol: SymbolRef, modifier: Modifier) -> Mem {
        Mem::rip_relative(self.target(symbol, modifier))
    }

    /// The sequences for thread-local objects are those that linkers recognise and shorten ("ELF Handling For
    /// Thread-Local Storage", sections 4 and 5.5).
    fn loaded_address(&mut self, symbol: SymbolRef) -> Reg {
        match symbol.reach {
            Reach::Direct | Reach::Got => {
                let slot = self.relative(symbol, Modifier::GotPcRel);
                self.copy(Type::POINTER, slot)
            }
            Reach::LocalExec => {
                let thread = self.copy(Type::POINTER, Mem::THREAD_POINTER);
                let object = Mem { target: Some(self.target(symbol, Modifier::TpOff)), ..Mem::at(thread, 0) };
                self.emit_new(Opcode::Lea, Type::POINTER, object)
            }
            Reach::InitialExec => {
                let (pointer, slot) =
                    (self.copy(Type::POINTER, Mem::THREAD_POINTER), self.relative(symbol, Modifier::GotTpOff));
                self.emit(Opcode::Alu(Alu::Add), Size::Qword, pointer, slot);
                pointer
            }
            Reach::GeneralDynamic => {
                let (argument, routine) = (self.relative(symbol, Modifier::TlsGd), self.routine("__tls_get_addr"));
                self.emit_bare(Opcode::Padding(0x66));
                self.emit(Opcode::Lea, Size::Qword, Reg::RDI, argument);
                [0x66, 0x66, 0x48].into_iter().for_each(|prefix| self.emit_bare(Opcode::Padding(prefix)));
                self.emit_passing(Inst::unary(Opcode::Call, Size::Qword, routine), RegSet::of(Reg::RDI));
                self.copy(Type::POINTER, Reg::RAX)
            }
        }
    }
}
