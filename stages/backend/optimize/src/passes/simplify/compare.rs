//! Comparisons, and the branches and selects that read them.

use rcc_ir::BinaryOp::{And, Rem, Sub, Xor};
use rcc_ir::Condition::{self, *};
use rcc_ir::{Binding, BlockId, Forecast, Op, Promise, Signedness, Terminator, Type, UnaryOp, Value};

use super::{Rewrite, Simplifier, into, to};
use crate::analysis::are_same;
use crate::analysis::bits::{is_boolean, is_never_negative, mask_of, may_be_set};
use crate::analysis::counters::with_offset;
use crate::analysis::fold::{bits_of, to_float};
use crate::context::Subject;

impl Simplifier<'_> {
    pub(super) fn compare(&mut self, condition: Condition, a: Value, b: Value) -> Rewrite {
        if self.f.constant(a).is_some() {
            return into(Op::Compare(condition.swapped(), b, a), "a constant goes on the right");
        }
        let ((left, first), (right, second)) = (with_offset(self.f, a), with_offset(self.f, b));
        if are_same(self.f, left, right) {
            let is_signed = matches!(condition, Less | LessOrEqual | Greater | GreaterOrEqual);
            let is_exact = |sum, base| sum == base || self.never_overflows(sum);
            if first == second || matches!(condition, Equal | NotEqual) {
                return self.answer(condition.holds(first, second), "both sides start from the same value");
            } else if is_signed && is_exact(a, left) && is_exact(b, right) {
                let reason = "only an overflow could change the answer, and signed overflow is undefined behaviour";
                return self.answer(condition.holds(first, second), reason);
            }
        }
        let number = self.f.constant(b)?;
        self.by_range(condition, a, number).or_else(|| match condition {
            Equal | NotEqual => self.equality(condition, a, number),
            Above | BelowOrEqual if number == 0 => into(
                Op::Compare(if condition == Above { NotEqual } else { Equal }, a, b),
                "no unsigned number is below zero",
            ),
            _ => None,
        })
    }

    pub(super) fn float_compare(&mut self, condition: Condition, a: Value, b: Value) -> Rewrite {
        let number = |value| bits_of(self.f, value).map(|bits| to_float(self.f.type_of(value), bits));
        match (condition, self.f[a].op) {
            _ if [a, b].into_iter().filter_map(number).any(f64::is_nan) => self.answer(
                matches!(condition, NotEqual | Unordered),
                "a NaN is neither less than, equal to nor greater than anything",
            ),
            (Less, Op::Unary(UnaryOp::Abs, _)) if number(b) == Some(0.0) => {
                self.answer(false, "a magnitude is never negative")
            }
            _ => None,
        }
    }

    fn answer(&mut self, holds: bool, reason: &'static str) -> Rewrite {
        to(self.constant(Type::I32, holds.into()), reason)
    }

    /// An order that holds at both ends of the range that `a` can have holds throughout.
    fn by_range(&mut self, condition: Condition, a: Value, number: i64) -> Rewrite {
        let (ty, bits) = (self.f.type_of(a), may_be_set(self.f, a));
        let largest = ty.extend(bits as i64, Signedness::Signed);
        let is_decided = match condition {
            Equal | NotEqual => number as u64 & mask_of(ty) & !bits != 0,
            Less | LessOrEqual | Greater | GreaterOrEqual if !is_never_negative(self.f, a) => false,
            _ => condition.holds(0, number) == condition.holds(largest, number),
        };
        is_decided.then(|| {
            self.answer(condition.holds(0, number), "the answer is the same for every value that it can have")
        })?
    }

    fn equality(&mut self, condition: Condition, a: Value, number: i64) -> Rewrite {
        let (op, ty, asks_if_true) = (self.f[a].op, self.f.type_of(a), (condition == NotEqual) == (number == 0));
        match op {
            Op::Compare(..) if asks_if_true => to(a, "a comparison is already 0 or 1"),
            Op::Compare(..) => into(self.negated(a)?, "the opposite comparison says the same"),
            _ if number == 0 && self.is_address(a) => {
                self.answer(condition == NotEqual, "no object lies at address zero")
            }
            _ if number == 0
                && let Some(inner) = self.same_truth(a) =>
            {
                into(
                    Op::Compare(condition, inner, self.constant(self.f.type_of(inner), 0)),
                    "a simpler value is zero exactly when this one is",
                )
            }
            _ if number == 1 && is_boolean(self.f, a) => {
                into(Op::Compare(condition.opposite(), a, self.constant(ty, 0)), "it can only be 0 or 1")
            }
            Op::Binary(Sub | Xor, x, y) if number == 0 && self.is_used_once(a) => {
                into(Op::Compare(condition, x, y), "only equal values have no difference")
            }
            Op::Select { condition: chooser, then, otherwise } => {
                let [then, otherwise] =
                    [then, otherwise].map(|arm| self.f.constant(arm).map(|it| condition.holds(it, number)));
                let (test, zero) = (if then? { NotEqual } else { Equal }, self.constant(self.f.type_of(chooser), 0));
                (then != Some(otherwise?))
                    .then(|| into(Op::Compare(test, chooser, zero), "it only asks which constant was chosen"))?
            }
            _ => None,
        }
    }

    /// A weak symbol may be missing, and then its address is zero.
    fn is_address(&self, value: Value) -> bool {
        match self.f[value].op {
            Op::SymbolAddress(symbol) => self.cx.facts.module[symbol.id].binding != Binding::Weak,
            op => matches!(op, Op::SlotAddress(_)),
        }
    }

    /// The comparison that is true when the comparison `value` is false.
    pub(super) fn negated(&self, value: Value) -> Option<Op> {
        let Op::Compare(condition, a, b) = self.f[value].op else { return None };
        (self.f.type_of(a).is_integer() || matches!(condition, Equal | NotEqual))
            .then(|| Op::Compare(condition.opposite(), a, b))
    }

    /// A simpler value that is zero exactly when `value` is.
    fn same_truth(&mut self, value: Value) -> Option<Value> {
        if let Some((x, divisor @ 1..)) = self.as_with_constant(value, Rem).filter(|it| it.1.count_ones() == 1) {
            let low_bits = self.with_constant(And, x, divisor - 1);
            return Some(self.emit(low_bits, self.f.type_of(x), Promise::None));
        }
        let Op::Convert(_, inner) = self.f[value].op else { return None };
        let (from, to) = (self.f.type_of(inner), self.f.type_of(value));
        let keeps_truth = from.is_word() && to.is_word() && may_be_set(self.f, inner) & !mask_of(to) == 0;
        // To look past the extension of a load that others use would keep both alive.
        (keeps_truth && (self.is_used_once(value) || is_boolean(self.f, inner))).then_some(inner)
    }

    /// A condition that needs one step less, and whether it is the opposite.
    fn simpler_condition(&mut self, condition: Value) -> Option<(Value, bool)> {
        match self.f[condition].op {
            Op::Compare(test @ (Equal | NotEqual), inner, zero) if self.f.constant(zero) == Some(0) => {
                Some((inner, test == Equal))
            }
            Op::Binary(Xor, inner, one) if self.f.constant(one) == Some(1) && is_boolean(self.f, inner) => {
                Some((inner, true))
            }
            Op::Binary(Sub, a, b) if self.is_used_once(condition) && self.f.type_of(a).is_word() => {
                Some((self.emit(Op::Compare(NotEqual, a, b), Type::I32, Promise::None), false))
            }
            _ if self.is_address(condition) => Some((self.constant(Type::I32, 1), false)),
            _ => Some((self.same_truth(condition)?, false)),
        }
    }

    pub(super) fn branch(&mut self, block: BlockId) {
        self.rewrites_left = super::MOST_REWRITES;
        while let Terminator::Branch { condition, then, otherwise } = self.f.blocks[block].terminator
            && let Some((condition, is_opposite)) = self.simpler_condition(condition)
        {
            self.cx.because(Subject::Terminator(block), "a branch itself tests for zero");
            let (block, (then, otherwise)) =
                (&mut self.f.blocks[block], if is_opposite { (otherwise, then) } else { (then, otherwise) });
            block.terminator = Terminator::Branch { condition, then, otherwise };
            block.forecast = block
                .forecast
                .map(|it| Forecast { percent: if is_opposite { 100 - it.percent } else { it.percent }, ..it });
        }
    }

    pub(super) fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Rewrite {
        let (ty, arms) = (self.f.type_of(then), [then, otherwise].map(|arm| self.f.constant(arm)));
        match (self.f.constant(condition), arms) {
            (Some(number), _) => to(if number != 0 { then } else { otherwise }, "its condition is constant"),
            _ if are_same(self.f, then, otherwise) => to(then, "both choices are the same"),
            (_, [Some(1), Some(0)] | [Some(0), Some(1)]) => {
                let (test, zero) =
                    (if arms[0] == Some(1) { NotEqual } else { Equal }, self.constant(self.f.type_of(condition), 0));
                let truth = self.emit(Op::Compare(test, condition, zero), Type::I32, Promise::None);
                to(self.resized(truth, ty, Signedness::Unsigned), "a comparison gives 0 or 1 by itself")
            }
            _ => {
                let (condition, is_opposite) = self.simpler_condition(condition)?;
                let (then, otherwise) = if is_opposite { (otherwise, then) } else { (then, otherwise) };
                into(Op::Select { condition, then, otherwise }, "a select itself tests for zero")
            }
        }
    }
}
