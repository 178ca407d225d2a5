//! `__builtin_add_overflow` and its kin, for any mix of integer types.

use rcc_ir::BinaryOp::{Add, And, Mul, Or, Sub, UnsignedDiv, Xor};
use rcc_ir::{self as ir, Access, Condition, Signedness, Value};
use rcc_tree::{BinaryOp, Scalar};

use crate::function::Lowerer;
use crate::operand::{Typed, machine_type, signedness};

/// The number `high`·2ⁿ + `low`, where both have n bits and only `high` is signed. Every operand and result of up to
/// n bits has exactly one such form.
#[derive(Clone, Copy)]
struct Exact {
    high: Value,
    low: Value,
}

impl Lowerer<'_> {
    /// Computes the exact result, wraps it to the result's type, and tells whether that changed it.
    pub(super) fn overflows(&mut self, op: BinaryOp, left: Typed, right: Typed, result: Typed) -> Value {
        let pointee = self.tree.pointee(result.ty);
        let [a, b, target] = [left.ty, right.ty, pointee.unwrap_or(result.ty)].map(|ty| self.scalar_of(ty));
        let product = ir::Type::integer(2 * u64::from(a.bytes().max(b.bytes()))).filter(|_| op == BinaryOp::Multiply);
        let ty = [a, b, target].map(machine_type).into_iter().chain(product).fold(ir::Type::I32, Ord::max);

        let (x, y) = (self.exact(left.operand.scalar(), a, ty), self.exact(right.operand.scalar(), b, ty));
        let exact = match op {
            BinaryOp::Multiply if product.is_some() => {
                let low = self.b.binary(Mul, x.low, y.low);
                self.exact(low, if a.is_signed() { a } else { b }, ty)
            }
            BinaryOp::Multiply => self.widest_product(x, y),
            BinaryOp::Add => self.exact_sum(Add, x, y),
            _ => self.exact_sum(Sub, x, y),
        };
        let wrapped = self.b.convert(machine_type(target), exact.low, Signedness::Unsigned);
        if pointee.is_some() {
            self.b.store(result.operand.scalar(), wrapped, Access::Plain);
        }
        let kept = self.exact(wrapped, target, ty);
        let low_differs = self.b.compare(Condition::NotEqual, kept.low, exact.low);
        let high_differs = self.b.compare(Condition::NotEqual, kept.high, exact.high);
        self.b.binary(Or, low_differs, high_differs)
    }

    /// `value`, which has the sign of `scalar`, in two halves of type `ty`.
    fn exact(&mut self, value: Value, scalar: Scalar, ty: ir::Type) -> Exact {
        let low = self.b.convert(ty, value, signedness(scalar));
        Exact { high: if scalar.is_signed() { self.sign_mask(low) } else { self.b.integer(ty, 0) }, low }
    }

    /// Adds or subtracts, with a carry or a borrow between the halves.
    fn exact_sum(&mut self, op: ir::BinaryOp, x: Exact, y: Exact) -> Exact {
        let low = self.b.binary(op, x.low, y.low);
        let carries = self.b.compare(Condition::Below, if op == Add { low } else { x.low }, y.low);
        let carry = self.b.convert(self.b.type_of(low), carries, Signedness::Unsigned);
        let high = self.b.binary(op, x.high, y.high);
        Exact { high: self.b.binary(op, high, carry), low }
    }

    /// No type is wide enough for the product of 128-bit numbers, so a division checks that of their magnitudes. If
    /// it was too large, the high half is only made to differ from that of any number that fits.
    fn widest_product(&mut self, x: Exact, y: Exact) -> Exact {
        let ty = self.b.type_of(x.low);
        let [a, b] = [x, y].map(|Exact { high: signs, low }| {
            let flipped = self.b.binary(Xor, low, signs);
            self.b.binary(Sub, flipped, signs)
        });
        let (magnitude, zero, one) = (self.b.binary(Mul, a, b), self.b.integer(ty, 0), self.b.integer(ty, 1));
        let has_divisor = self.b.compare(Condition::NotEqual, a, zero);
        let divisor = self.select(has_divisor, a, one);
        let quotient = self.b.binary(UnsignedDiv, magnitude, divisor);
        let is_wrong = self.b.compare(Condition::NotEqual, quotient, b);
        let is_too_large = self.b.binary(And, has_divisor, is_wrong);

        let (signs, is_zero) = (self.b.binary(Xor, x.high, y.high), self.b.compare(Condition::Equal, magnitude, zero));
        let signs = self.select(is_zero, zero, signs);
        Exact { high: self.select(is_too_large, one, signs), low: self.b.binary(Mul, x.low, y.low) }
    }
}
