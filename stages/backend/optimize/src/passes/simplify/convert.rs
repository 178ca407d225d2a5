//! Extensions and truncations.

use rcc_ir::Signedness::{self, Signed, Unsigned};
use rcc_ir::{BinaryOp, Op, Promise, Type, Value};

use super::{Change, Rewrite, Simplifier, into, to};
use crate::analysis::bits::{is_never_negative, mask_of, may_be_set};

impl Simplifier<'_> {
    pub(super) fn convert(&mut self, signedness: Signedness, a: Value, ty: Type) -> Rewrite {
        let from = self.f.type_of(a);
        match self.f[a].op {
            _ if from.is_float() || ty.is_float() => None,
            Op::Convert(first, x) if self.f.type_of(x).is_integer() && ty < from => {
                to(self.resized(x, ty, first), "the bits that are kept all come from the step before")
            }
            _ if ty < from => {
                let simpler = self.without_needless_bits(a, mask_of(ty)).filter(|_| from.is_word())?;
                into(Op::Convert(signedness, simpler), "whatever the step before changed is cut off")
            }
            _ => self.extend(signedness, a, ty),
        }
    }

    fn extend(&mut self, signedness: Signedness, a: Value, ty: Type) -> Rewrite {
        let from = self.f.type_of(a);
        match self.f[a].op {
            Op::Convert(first, x) if self.f.type_of(x) < from && (first == signedness || first == Unsigned) => {
                into(Op::Convert(first, x), "two extensions are one")
            }
            _ if signedness == Signed && is_never_negative(self.f, a) => {
                into(Op::Convert(Unsigned, a), "its operand cannot be negative")
            }
            Op::Convert(_, x)
                if signedness == Unsigned
                    && self.f.type_of(x).is_word()
                    && may_be_set(self.f, x) & !mask_of(from) == 0
                    && self.f.type_of(x) > from =>
            {
                to(self.resized(x, ty, Unsigned), "the bits that were cut off were zero")
            }
            _ if signedness == Signed && ty == Type::I64 && self.never_overflows(a) && self.is_used_once(a) => {
                let (x, number) = self.as_with_constant(a, BinaryOp::Add)?;
                let wide = self.resized(x, ty, Signed);
                let reason = "the constant can be added after widening, as signed overflow is undefined behaviour";
                Some((Change::Into(self.with_constant(BinaryOp::Add, wide, number), Promise::NoOverflow), reason))
            }
            _ => None,
        }
    }

    pub(super) fn resized(&mut self, value: Value, ty: Type, signedness: Signedness) -> Value {
        if self.f.type_of(value) == ty { value } else { self.emit(Op::Convert(signedness, value), ty, Promise::None) }
    }
}
