//! Slots, addresses and accesses to memory.

use rcc_source::Name;

use crate::{Access, AtomicOp, BinaryOp, Builder, Op, Slot, SlotId, SlotKind, SymbolRef, Type, Value};

/// A pointer plus a constant, which costs no instruction of its own in a load or a store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    pub base: Value,
    pub offset: i64,
}

impl Address {
    #[inline]
    pub fn plus(self, bytes: i64) -> Address {
        Address { base: self.base, offset: self.offset.wrapping_add(bytes) }
    }
}

impl From<Value> for Address {
    #[inline]
    fn from(base: Value) -> Address {
        Address { base, offset: 0 }
    }
}

impl Builder {
    /// A new stack slot. `align` is any power of two. A slot that no code uses takes no room.
    pub fn slot(&mut self, name: Option<Name>, size: u64, align: u32) -> SlotId {
        let origin = Some(self.function.slots.next_id());
        let slot = self.function.slots.push(Slot { name, size, align, kind: SlotKind::Local, span: self.span, origin });
        let address = self.define(Op::SlotAddress(slot), Some(Type::POINTER));
        self.slot_addresses.push(address)
    }

    /// Notes that a local was declared `register`.
    pub fn prefer_register(&mut self, slot: SlotId) {
        let kind = &mut self.function.slots[slot].kind;
        if *kind == SlotKind::Local {
            *kind = SlotKind::Register;
        }
    }

    #[inline]
    pub fn slot_address(&self, slot: SlotId) -> Value {
        self.slot_addresses[slot]
    }

    /// The address of a function, an object, or this thread's copy of a thread-local object.
    pub fn symbol_address(&mut self, symbol: SymbolRef) -> Value {
        self.define(Op::SymbolAddress(symbol), Some(Type::POINTER))
    }

    /// The address as one value.
    pub fn pointer(&mut self, address: impl Into<Address>) -> Value {
        let Address { base, offset } = address.into();
        if offset == 0 { base } else { self.binary_with(BinaryOp::Add, base, offset) }
    }

    #[inline]
    fn base_and_offset(&mut self, address: Address) -> (Value, i32) {
        match i32::try_from(address.offset) {
            Ok(offset) => (address.base, offset),
            Err(_) => (self.pointer(address), 0),
        }
    }

    /// The address need not be aligned, unless the access is atomic.
    pub fn load(&mut self, ty: Type, address: impl Into<Address>, access: Access) -> Value {
        let (base, offset) = self.base_and_offset(address.into());
        self.append(Op::Load { base, offset, access }, Some(ty))
    }

    pub fn store(&mut self, address: impl Into<Address>, value: Value, access: Access) {
        let (base, offset) = self.base_and_offset(address.into());
        self.append(Op::Store { base, offset, value, access }, None);
    }

    /// Copies `size` bytes, an `I64`, between two places that are the same or do not overlap.
    pub fn copy(&mut self, to: impl Into<Address>, from: impl Into<Address>, size: Value) {
        let (to, from) = (self.pointer(to), self.pointer(from));
        self.append(Op::Copy { to, from, size }, None);
    }

    /// Fills `size` bytes, an `I64`, with zeros.
    pub fn zero(&mut self, to: impl Into<Address>, size: Value) {
        let to = self.pointer(to);
        self.append(Op::Zero { to, size }, None);
    }

    /// Updates an `I8` to `I64` and gives its old value. Other updates are loops around
    /// [`compare_exchange`](Builder::compare_exchange).
    pub fn atomic(&mut self, op: AtomicOp, address: impl Into<Address>, value: Value) -> Value {
        let address = self.pointer(address);
        self.append(Op::Atomic { op, address, value }, Some(self.type_of(value)))
    }

    /// Stores `desired`, an `I8` to `I64`, if the old value equals `expected`. Gives the old value either way.
    pub fn compare_exchange(&mut self, address: impl Into<Address>, expected: Value, desired: Value) -> Value {
        let address = self.pointer(address);
        self.append(Op::CompareExchange { address, expected, desired }, Some(self.type_of(expected)))
    }

    /// A sequentially consistent fence.
    pub fn fence(&mut self) {
        self.append(Op::Fence, None);
    }

    /// Keeps the optimizer from moving accesses to memory across this point.
    pub fn barrier(&mut self) {
        self.append(Op::Barrier, None);
    }

    /// Takes `size` bytes, an `I64`, from the stack until the function returns or restores the stack.
    pub fn alloca(&mut self, size: Value, align: u32) -> Value {
        self.append(Op::Alloca { size, align }, Some(Type::POINTER))
    }

    pub fn stack_save(&mut self) -> Value {
        self.append(Op::StackSave, Some(Type::POINTER))
    }

    /// Frees all that [`alloca`](Builder::alloca) took since `saved` came from [`stack_save`](Builder::stack_save).
    pub fn stack_restore(&mut self, saved: Value) {
        self.append(Op::StackRestore(saved), None);
    }

    /// The frame pointer. The caller's frame pointer lies at that address, and the return address 8 bytes above.
    pub fn frame_address(&mut self) -> Value {
        self.append(Op::FrameAddress, Some(Type::POINTER))
    }
}
