//! From an object to its bases and back. A virtual base's distance differs from one complete class to another, so it
//! is read from the vtable.

use rcc_ir::BinaryOp::Add;
use rcc_ir::{self as ir, Access, Address, Value};
use rcc_tree::{Adjustment, BasePath, Conversion, ExprId, ExprKind, RecordId, Type};

use crate::function::Lowerer;
use crate::operand::Operand;

const OFFSET_TO_TOP: i64 = -16;

impl Lowerer<'_> {
    /// The word at `place` from the address point of the object's vtable.
    pub fn vtable_entry(&mut self, object: impl Into<Address>, place: i64) -> Value {
        let vtable = self.b.load(ir::Type::POINTER, object, Access::Plain);
        self.b.load(ir::Type::I64, Address::from(vtable).plus(place), Access::Plain)
    }

    /// `object`, moved by the distance that its vtable has at `place`, if there is one.
    pub fn moved_by_vtable(&mut self, object: Address, place: Option<i64>) -> Address {
        let Some(place) = place else { return object };
        let object = self.b.pointer(object);
        let distance = self.vtable_entry(object, place);
        self.b.binary(Add, object, distance).into()
    }

    /// The most derived object that a polymorphic one is part of.
    pub fn complete_object(&mut self, object: Value) -> Value {
        self.moved_by_vtable(object.into(), Some(OFFSET_TO_TOP)).base
    }

    pub fn adjustment_to_base(&mut self, derived: RecordId, base: RecordId) -> Adjustment {
        let BasePath { virtual_base, offset } = self.tree.base_path(derived, base);
        let looked_up = virtual_base.map(|base| self.symbols.tables.place_of_base_offset(derived, base));
        Adjustment { fixed: offset as i64, looked_up }
    }

    /// Converts `operand`, to which the expression `from` came. It is an lvalue or a pointer, as the type `to` is.
    pub fn convert_in_hierarchy(
        &mut self,
        conversion: Conversion,
        from: ExprId,
        operand: Operand,
        to: Type,
    ) -> Operand {
        let tree = self.tree;
        let class = |ty| tree.record_of(tree.pointee(ty).unwrap_or(ty)).expect("the conversion is between classes");
        let (source, target) = (class(tree[from].ty), class(to));
        let adjustment = match conversion {
            Conversion::ToBase => self.adjustment_to_base(source, target),
            _ => Adjustment { fixed: -self.adjustment_to_base(target, source).fixed, looked_up: None },
        };
        match operand {
            Operand::Scalar(pointer) if self.may_be_null(from) => {
                Operand::Scalar(self.adjusted_unless_null(pointer, adjustment))
            }
            Operand::Scalar(pointer) => Operand::Scalar(self.adjusted(pointer, adjustment)),
            _ => Operand::Memory(self.moved_by_vtable(operand.address(), adjustment.looked_up).plus(adjustment.fixed)),
        }
    }

    fn may_be_null(&self, mut pointer: ExprId) -> bool {
        while let ExprKind::Convert(Conversion::ToBase | Conversion::ToDerived | Conversion::Value(_), inner) =
            self.tree[pointer].kind
        {
            pointer = inner;
        }
        match self.tree[pointer].kind {
            ExprKind::This => false,
            ExprKind::AddressOf(object) => {
                matches!(self.tree[object].kind, ExprKind::Dereference(it) if self.tree.referee(self.tree[it].ty).is_none())
            }
            _ => true,
        }
    }

    fn adjusted(&mut self, pointer: Value, Adjustment { fixed, looked_up }: Adjustment) -> Value {
        let base = self.moved_by_vtable(pointer.into(), looked_up);
        self.b.pointer(base.plus(fixed))
    }

    pub fn adjusted_unless_null(&mut self, pointer: Value, adjustment: Adjustment) -> Value {
        if adjustment == Adjustment::default() {
            return pointer;
        }
        self.unless_null(pointer, |this| this.adjusted(pointer, adjustment))
    }

    /// What `compute` gives, or null if `pointer` is.
    pub fn unless_null(&mut self, pointer: Value, compute: impl FnOnce(&mut Self) -> Value) -> Value {
        let [valid, end] = ["not-null", "not-null.end"].map(|purpose| self.b.new_block(purpose));
        let null = (self.b.current_block(), Operand::Scalar(self.size_constant(0)));
        self.b.branch(pointer, valid, end);
        self.b.switch_to(valid);
        let computed = Operand::Scalar(compute(self));
        let computed = self.arm(computed, end);
        self.merge(end, null, computed).scalar()
    }
}
