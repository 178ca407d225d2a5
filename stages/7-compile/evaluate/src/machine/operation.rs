//! Operators and conversions, with the checks that make an undefined or a reinterpreting one no constant.

use rcc_source::Span;
use rcc_tree::*;

use super::{Evaluated, Machine, MethodEntry, member_pointer, place};
use crate::address::{Address, Base};
use crate::evaluator::is_member_pointer;
use crate::value::Value;
use crate::{Accuracy, Reason, float};

impl Machine<'_> {
    /// `result`, unless the operation that has just given it left the range of its type ([expr]p4).
    pub(super) fn if_defined(&mut self, result: Value, span: Span) -> Evaluated {
        let is_undefined = match (std::mem::replace(&mut self.accuracy, Accuracy::Exact), &result) {
            (Accuracy::Overflow, _) => true,
            (Accuracy::Exceptional, &Value::Number(number)) => !float::is_finite(number),
            _ => false,
        };
        if is_undefined {
            self.object_to(Reason::Overflow, span)?;
        }
        Ok(result)
    }

    pub(super) fn checked_binary(
        &mut self,
        op: BinaryOp,
        left: Value,
        right: Value,
        ty: Type,
        span: Span,
    ) -> Evaluated {
        let truth = |are_equal| Ok(Value::of_bool(are_equal == (op == BinaryOp::Equal)));
        match (&left, &right) {
            // [expr.shift]
            (Value::Number(value), Value::Number(count))
                if op.is_shift()
                    && (count.magnitude() >= value.width().into()
                        || (op == BinaryOp::ShiftLeft && value.is_negative())) =>
            {
                self.object_to(Reason::Shift, span)?;
            }
            (Value::Aggregate(a), Value::Aggregate(b)) => {
                let [a, b] = [a, b].map(|pair| member_pointer::method_in(pair, self.tree()).ok());
                return truth(a == b || [a, b].iter().all(|it| matches!(it, Some((MethodEntry::Null, _)))));
            }
            (Value::Address(a), Value::Address(b)) if a.base != b.base => {
                let is_string = |address: &Address| matches!(address.base, Base::Static(Target::String(_)));
                let is_info = |address: &Address| matches!(address.base, Base::Static(Target::TypeInfo(_)));
                if !matches!(op, BinaryOp::Equal | BinaryOp::NotEqual) {
                    return Err(Reason::Unrelated.at(span));
                }
                if is_string(a) != is_string(b) || is_info(a) || is_info(b) {
                    return truth(false);
                }
            }
            _ => {}
        }
        let result = self.binary(op, left, right, ty).map_err(|reason| reason.at(span))?;
        self.if_defined(result, span)
    }

    pub(super) fn conversion(
        &mut self,
        conversion: Conversion,
        value: Value,
        from: Type,
        to: Type,
        span: Span,
    ) -> Evaluated {
        let tree = self.tree();
        let is_reinterpreted = match (conversion, tree.pointee(from), tree.pointee(to)) {
            (Conversion::Discard, ..) => return Ok(Value::Void),
            (Conversion::FunctionDecay, ..) => return Ok(value),
            (Conversion::ArrayDecay, ..) => return Ok(self.bounded(value, from)),
            (Conversion::ToBase | Conversion::ToDerived, ..) => {
                return self.within_hierarchy(conversion, value, from, to, span);
            }
            (Conversion::Value(_), ..) if is_member_pointer(tree, from) || is_member_pointer(tree, to) => {
                return self.convert_member_pointer(value, from, to).map_err(|reason| reason.at(span));
            }
            (Conversion::Relabel, ..) => !place::are_similar(tree, from, to),
            (Conversion::Value(_), Some(a), Some(b)) => {
                tree.is_void(a) && !tree.is_void(b) && matches!(value, Value::Address(_))
            }
            _ => conversion == Conversion::Reinterpret,
        };
        if is_reinterpreted {
            self.object_to(Reason::Reinterpret, span)?;
        }
        let value = match value {
            Value::Address(address) if is_reinterpreted => Value::Address(Address { bounds: None, ..address }),
            other => other,
        };
        if conversion == Conversion::Relabel {
            return Ok(value);
        }
        let result = self.convert(value, to).map_err(|reason| reason.at(span))?;
        self.if_defined(result, span)
    }
}
