//! Pointers to members (Itanium C++ ABI 2.3).
//!
//! One to a data member is its offset, or -1 for null. One to a function is two words: the function's address, or 1
//! plus its place in the vtable, or 0 for null; and what to add to `this`.

use rcc_ir::BinaryOp::{Add, And, Or, Sub, Xor};
use rcc_ir::{self as ir, Access, Address, Condition, Value};
use rcc_tree::{BinaryOp, FunctionFlags, GlobalId, RecordId, Type, TypeKind};

use crate::function::Lowerer;
use crate::operand::{Operand, Typed};

const NULL_OFFSET: i64 = -1;
const IS_VIRTUAL: i64 = 1;

impl Lowerer<'_> {
    /// The class of a pointer to a member.
    #[inline]
    pub fn member_class(&self, ty: Type) -> Option<RecordId> {
        let TypeKind::MemberPointer { class, .. } = self.tree.kind(ty) else { return None };
        self.tree.record_of(class)
    }

    pub fn null_member_pointer(&mut self, ty: Type) -> Operand {
        if self.tree.scalar(ty).is_some() {
            return Operand::Scalar(self.b.integer(ir::Type::I64, NULL_OFFSET));
        }
        let zero = self.size_constant(0);
        self.pair(ty, [zero, zero])
    }

    pub fn method_pointer(&mut self, method: GlobalId, ty: Type) -> Operand {
        let function = match self.tree[method].function.is(FunctionFlags::VIRTUAL) {
            true => self.b.integer(ir::Type::I64, IS_VIRTUAL + self.symbols.tables.slot_of(method.into())),
            false => self.function_address(method.into()),
        };
        let adjustment = self.size_constant(0);
        self.pair(ty, [function, adjustment])
    }

    fn pair(&mut self, ty: Type, [function, adjustment]: [Value; 2]) -> Operand {
        let address = self.temporary(ty);
        self.b.store(address, function, Access::Plain);
        self.b.store(address.plus(8), adjustment, Access::Plain);
        Operand::Memory(address)
    }

    fn words_of(&mut self, pair: Operand) -> [Value; 2] {
        [0, 8].map(|offset| self.b.load(ir::Type::I64, pair.address().plus(offset), Access::Plain))
    }

    /// A conversion to or from a pointer to a member ([conv.mem], [conv.bool]).
    pub fn convert_member_pointer(&mut self, value: Typed, to: Type) -> Operand {
        let (tree, Some(source)) = (self.tree, self.member_class(value.ty)) else {
            return self.null_member_pointer(to);
        };
        let Some(target) = self.member_class(to) else {
            let truth = self.is_not_null_member(value.operand);
            return if tree.is_void(to) { Operand::Void } else { self.truth_as(truth, to) };
        };
        let distance = match tree.is_base_of(source, target) {
            true => tree.base_path(target, source).offset as i64,
            false => -(tree.base_path(source, target).offset as i64),
        };
        match value.operand {
            _ if distance == 0 => value.operand,
            Operand::Scalar(offset) => {
                let (is_valid, moved) =
                    (self.is_not_null_member(value.operand), self.b.binary_with(Add, offset, distance));
                Operand::Scalar(self.select(is_valid, moved, offset))
            }
            _ => {
                let [function, adjustment] = self.words_of(value.operand);
                let adjustment = self.b.binary_with(Add, adjustment, distance);
                self.pair(to, [function, adjustment])
            }
        }
    }

    fn is_not_null_member(&mut self, pointer: Operand) -> Value {
        let (word, null) = match pointer {
            Operand::Scalar(offset) => (offset, NULL_OFFSET),
            _ => (self.b.load(ir::Type::I64, pointer.address(), Access::Plain), 0),
        };
        let null = self.b.integer(ir::Type::I64, null);
        self.b.compare(Condition::NotEqual, word, null)
    }

    /// `==` or `!=`. Two null pointers are equal, whatever their adjustments.
    pub fn compare_method_pointers(&mut self, op: BinaryOp, left: Operand, right: Operand) -> Value {
        let ([function, adjustment], [other_function, other_adjustment]) = (self.words_of(left), self.words_of(right));
        let zero = self.size_constant(0);
        let [functions_differ, adjustments_differ, is_valid] =
            [(function, other_function), (adjustment, other_adjustment), (function, zero)]
                .map(|(a, b)| self.b.compare(Condition::NotEqual, a, b));
        let objects_differ = self.b.binary(And, adjustments_differ, is_valid);
        let differ = self.b.binary(Or, functions_differ, objects_differ);
        self.b.binary_with(Xor, differ, (op == BinaryOp::Equal).into())
    }

    /// The function that `pointer` gives for `object`, and the `this` to call it with.
    pub fn bind_method_pointer(&mut self, object: Value, pointer: Operand) -> (Value, Value) {
        let [function, adjustment] = self.words_of(pointer);
        let this = self.b.binary(Add, object, adjustment);
        let [lookup, end] = ["method.virtual", "method.found"].map(|purpose| self.b.new_block(purpose));
        let (is_virtual, direct) = (self.b.binary_with(And, function, IS_VIRTUAL), self.b.current_block());
        self.b.branch(is_virtual, lookup, end);
        self.b.switch_to(lookup);
        let (vtable, place) =
            (self.b.load(ir::Type::POINTER, this, Access::Plain), self.b.binary_with(Sub, function, IS_VIRTUAL));
        let slot = Address::from(self.b.binary(Add, vtable, place));
        let found = Operand::Scalar(self.b.load(ir::Type::POINTER, slot, Access::Plain));
        let found = self.arm(found, end);
        (self.merge(end, (direct, Operand::Scalar(function)), found).scalar(), this)
    }
}
