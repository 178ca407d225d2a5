//! Sequentially consistent operations on objects of any type (C17 7.17).
//!
//! The machine does them on *words* of 1, 2, 4 or 8 bytes, whatever type those hold. Objects of other sizes go to
//! libatomic, by address, as they do with GCC.

use rcc_ir::{self as ir, Access, Address, Argument, Arity, Condition, Value};
use rcc_tree::{BinaryOp, Scalar, Type, Yields};

use crate::assignment::Change;
use crate::function::Lowerer;
use crate::operand::{Operand, Typed, machine_type};
use crate::place::Place;

/// `memory_order_seq_cst`
const SEQUENTIALLY_CONSISTENT: i64 = 5;

impl Lowerer<'_> {
    pub fn atomic_load(&mut self, object: Address, ty: Type) -> Operand {
        let Some(word) = self.word_for(ty) else {
            let result = self.temporary(ty);
            self.call_libatomic(Routine::Load, ty, &[object, result]);
            return self.load(Place::plain(result, ty));
        };
        let word = self.b.load(word, object, Access::Atomic);
        self.unpack_word(word, ty)
    }

    pub fn atomic_store(&mut self, object: Address, value: Typed) {
        if let Some(word) = self.word_for(value.ty) {
            let word = self.pack_word(value, word);
            self.b.store(object, word, Access::Atomic);
        } else {
            let source = self.in_memory(value);
            self.call_libatomic(Routine::Store, value.ty, &[object, source]);
        }
    }

    /// Gives the old value.
    pub fn atomic_exchange(&mut self, object: Address, value: Typed) -> Operand {
        let Some(word) = self.word_for(value.ty) else {
            let (source, result) = (self.in_memory(value), self.temporary(value.ty));
            self.call_libatomic(Routine::Exchange, value.ty, &[object, source, result]);
            return self.load(Place::plain(result, value.ty));
        };
        let new = self.pack_word(value, word);
        let old = self.b.atomic(ir::AtomicOp::Exchange, object, new);
        self.unpack_word(old, value.ty)
    }

    /// Stores `desired` if the object has the bytes at `expected`, and otherwise copies its bytes there. Gives 1 or 0.
    pub fn compare_exchange(&mut self, object: Address, expected: Address, desired: Typed) -> Value {
        let Some(word) = self.word_for(desired.ty) else {
            let source = self.in_memory(desired);
            let succeeded = self.call_libatomic(Routine::CompareExchange, desired.ty, &[object, expected, source]);
            return succeeded.expect("the routine has a result");
        };
        let (guess, desired) = (self.b.load(word, expected, Access::Plain), self.pack_word(desired, word));
        let found = self.b.compare_exchange(object, guess, desired);
        let succeeded = self.b.compare(Condition::Equal, found, guess);
        let (failed, end) = (self.b.new_block("exchange.failed"), self.b.new_block("exchange.end"));
        self.b.branch(succeeded, end, failed);
        self.b.switch_to(failed);
        self.b.store(expected, found, Access::Plain);
        self.b.enter(end);
        succeeded
    }

    /// `op=`, `++` or `--` on an atomic object (C17 6.5.16.2p3).
    pub fn atomic_change(&mut self, object: Address, ty: Type, change: Change, yields: Yields) -> Operand {
        let tree = self.tree;
        let wraps = |ty| matches!(tree.scalar(ty), Some(Scalar::Signed { .. } | Scalar::Unsigned { .. }));
        let is_sum = matches!(change.op, BinaryOp::Add | BinaryOp::Subtract) && wraps(ty) && wraps(change.computed_in);
        if is_sum && wraps(change.operand.ty) && self.word_for(ty).is_some() {
            let amount = self.convert(change.operand, ty).scalar();
            return self.atomic_add(object, self.scalar_of(ty), change.op, amount, yields);
        }
        self.atomic_loop(object, ty, yields, |this, old| this.changed(Typed { operand: old, ty }, change))
    }

    /// Adds to a word or subtracts from it, which takes one instruction.
    pub fn atomic_add(
        &mut self,
        object: Address,
        scalar: Scalar,
        op: BinaryOp,
        amount: Value,
        yields: Yields,
    ) -> Operand {
        let addend = if op == BinaryOp::Add { amount } else { self.negate(scalar, amount) };
        let old = self.b.atomic(ir::AtomicOp::Add, object, addend);
        Operand::Scalar(match yields {
            Yields::Old => old,
            Yields::New => self.b.binary(ir::BinaryOp::Add, old, addend),
        })
    }

    /// Computes the new value from the old, again and again until no other thread has come in between.
    pub fn atomic_loop(
        &mut self,
        object: Address,
        ty: Type,
        yields: Yields,
        new_value: impl FnOnce(&mut Self, Operand) -> Operand,
    ) -> Operand {
        let expected = Place::plain(self.temporary(ty), ty);
        let first_guess = self.atomic_load(object, ty);
        self.store(expected, first_guess);
        let (retry, end) = (self.b.new_block("atomic.retry"), self.b.new_block("atomic.end"));
        self.b.enter(retry);
        let old = self.load(expected);
        let new = new_value(self, old);
        let succeeded = self.compare_exchange(object, expected.address, Typed { operand: new, ty });
        self.b.branch(succeeded, end, retry);
        self.b.switch_to(end);
        match yields {
            Yields::Old => old,
            Yields::New => new,
        }
    }

    /// The word that holds an object of type `ty`, if one does.
    pub fn word_for(&self, ty: Type) -> Option<ir::Type> {
        ir::Type::integer(self.tree.size(ty)).filter(|word| word.is_word())
    }

    fn pack_word(&mut self, value: Typed, word: ir::Type) -> Value {
        if let Operand::Scalar(scalar) = value.operand {
            return self.b.bitcast(word, scalar);
        }
        let address = self.in_memory(value);
        self.b.load(word, address, Access::Plain)
    }

    fn unpack_word(&mut self, word: Value, ty: Type) -> Operand {
        if let Some(scalar) = self.tree.scalar(ty) {
            return Operand::Scalar(self.b.bitcast(machine_type(scalar), word));
        }
        let address = self.spill(word);
        self.load(Place::plain(address, ty))
    }

    /// Each routine takes the size, then addresses, and then a memory order for each way that it can end.
    fn call_libatomic(&mut self, routine: Routine, ty: Type, addresses: &[Address]) -> Option<Value> {
        let (name, orders, results): (_, _, &[ir::Type]) = match routine {
            Routine::Load => ("__atomic_load", 1, &[]),
            Routine::Store => ("__atomic_store", 1, &[]),
            Routine::Exchange => ("__atomic_exchange", 1, &[]),
            Routine::CompareExchange => ("__atomic_compare_exchange", 2, &[ir::Type::I8]),
        };
        let mut arguments = vec![Argument::Value(self.size_constant(self.tree.size(ty)))];
        arguments.extend(addresses.iter().map(|&address| Argument::Value(self.b.pointer(address))));
        let order = self.b.integer(ir::Type::I32, SEQUENTIALLY_CONSISTENT);
        arguments.extend(std::iter::repeat_n(Argument::Value(order), orders));
        let callee = self.runtime_function(name);
        self.b.call(callee, &arguments, results, Arity::Fixed)[0]
    }
}

#[derive(Clone, Copy)]
enum Routine {
    Load,
    Store,
    Exchange,
    CompareExchange,
}
