//! `=`, `op=`, `++` and `--`.

use rcc_ir::Access;
use rcc_source::Span;
use rcc_tree::{BinaryOp, Conversion, Direction, ExprId, ExprKind, Scalar, Type, Yields};

use crate::function::Lowerer;
use crate::operand::{Operand, Typed};
use crate::place::Place;

/// What `target op= operand` does to the target's old value.
#[derive(Clone, Copy)]
pub struct Change {
    pub op: BinaryOp,
    pub operand: Typed,
    pub computed_in: Type,
}

impl Lowerer<'_> {
    /// The value never goes straight into the target, which it may still be reading, as in `a = f(a)`.
    pub fn assign(&mut self, target: ExprId, value: ExprId, span: Span) -> Operand {
        // An aggregate stays where it was until it is copied, so nothing may be evaluated after it.
        // In C++ it is what a reference would bind to, and so may be changed meanwhile.
        let is_class = self.tree.record_of(self.tree[target].ty).is_some();
        let (object, value) = if is_class && !self.is_cxx {
            (self.expression(target), self.expression(value))
        } else {
            let value = match self.tree[value].kind {
                ExprKind::Convert(Conversion::Load, source) if is_class => self.expression(source),
                _ => self.expression(value),
            };
            (self.expression(target), value)
        };
        self.b.at(span);
        let value = self.assign_to(self.place(target, object), value);
        if self.is_cxx { object } else { value }
    }

    /// Stores, and gives the value that the object then has (C17 6.5.16p3).
    fn assign_to(&mut self, place: Place, value: Operand) -> Operand {
        self.store(place, value);
        match place.bits {
            Some(bits) => Operand::Scalar(self.wrap_to_width(value.scalar(), bits, self.scalar_of(place.ty))),
            None => value,
        }
    }

    /// The right side comes first: a call there is not allowed between the read and the write (C17 6.5.16.2p3).
    pub fn compound_assign(
        &mut self,
        op: BinaryOp,
        target: ExprId,
        value: ExprId,
        computed_in: Type,
        span: Span,
    ) -> Operand {
        let operand = self.typed(value);
        let object = self.expression(target);
        self.b.at(span);
        let value = self.update(self.place(target, object), Change { op, operand, computed_in }, Yields::New);
        if self.is_cxx { object } else { value }
    }

    pub fn step(&mut self, place: Place, direction: Direction, yields: Yields) -> Operand {
        let (computed_in, type_of_one) = match self.tree.scalar(place.ty) {
            Some(Scalar::Pointer) => (place.ty, Type::LONG),
            Some(Scalar::Bool) => (Type::INT, Type::INT),
            _ if let Some(vector) = self.tree.vector(place.ty) => (place.ty, vector.element),
            _ => (place.ty, self.tree.complex_part(place.ty).unwrap_or(place.ty)),
        };
        let one = self.constant(self.scalar_of(Type::INT), 1);
        let mut operand = Typed { operand: self.convert(Typed::scalar(one, Type::INT), type_of_one), ty: type_of_one };
        if self.tree.vector(place.ty).is_some() {
            operand = Typed { operand: self.splat(operand.operand.scalar(), place.ty), ty: place.ty };
        }
        let op = match direction {
            Direction::Up => BinaryOp::Add,
            Direction::Down => BinaryOp::Subtract,
        };
        self.update(place, Change { op, operand, computed_in }, yields)
    }

    fn update(&mut self, place: Place, change: Change, yields: Yields) -> Operand {
        if place.access == Access::Atomic {
            return self.atomic_change(place.address, place.ty, change, yields);
        }
        let old = self.load(place);
        let new = self.changed(Typed { operand: old, ty: place.ty }, change);
        match yields {
            Yields::New => self.assign_to(place, new),
            Yields::Old => {
                self.store(place, new);
                old
            }
        }
    }

    /// The new value for an object that held `old`.
    pub fn changed(&mut self, old: Typed, Change { op, operand, computed_in }: Change) -> Operand {
        if self.tree.pointee(old.ty).is_some() {
            let direction = if op == BinaryOp::Add { Direction::Up } else { Direction::Down };
            return self.offset(old, direction, operand.operand.scalar());
        }
        let left = Typed { operand: self.convert(old, computed_in), ty: computed_in };
        // A real target may be combined with a complex value.
        let ty = if self.tree.complex_part(operand.ty).is_some() { operand.ty } else { computed_in };
        let result = self.binary(op, left, operand, ty);
        self.convert(Typed { operand: result, ty }, old.ty)
    }
}
