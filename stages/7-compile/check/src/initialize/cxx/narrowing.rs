//! The conversions that braces forbid, because they may lose part of the value ([dcl.init.list]p7).

use rcc_dialect::Standard;
use rcc_evaluate::{Accuracy, Number};
use rcc_tree::*;

use crate::{Checker, kinds};

impl Checker<'_> {
    /// Reports it if `converted`, which initialization has made from `source`, narrows that. As in GCC, it is an error
    /// for a constant, and otherwise a warning.
    pub(crate) fn check_narrowing(&mut self, source: ExprId, mut converted: ExprId) {
        while converted != source
            && let ExprKind::AddressOf(inner) | ExprKind::Materialize(inner, _) = self.tree[converted].kind
        {
            converted = inner;
        }
        let Expr { kind: ExprKind::Convert(Conversion::Value(_), value), ty: to, span, .. } = self.tree[converted]
        else {
            return;
        };
        let from = self.type_of(value);
        let (Some(wide), Some(narrow)) = (self.tree.scalar(from), self.tree.scalar(to)) else { return };
        if converted == source
            || !self.tree.is_real(to)
            || self.tree.kind(from) == TypeKind::NullPointer
            || self.predates(Standard::Cxx11)
            || self.always_fits(value, wide, narrow)
        {
            return;
        }
        let constant = self.tree.is_real(from).then(|| self.known_number(value)).flatten();
        if constant.is_some_and(|number| survives(number, narrow)) {
            return;
        }
        let (from, to) = (self.quoted(from), self.quoted(to));
        let narrowing = match constant {
            Some(_) => kinds::NARROWED_CONSTANT
                .at(span, format!("braces do not allow narrowing this constant from {from} to {to}")),
            None => kinds::NARROWING.at(
                span,
                format!("braces do not allow narrowing from {from} to {to}, which may lose part of the value"),
            ),
        };
        self.report(narrowing.help("write a `static_cast` if that is what you mean"));
    }

    fn always_fits(&self, value: ExprId, from: Scalar, to: Scalar) -> bool {
        match (from, to) {
            (_, Scalar::Float(format)) if let TypeKind::Float(kind) = self.tree.kind(self.type_of(value)) => {
                FloatKind::ALL.iter().any(|it| it.format() == format && *it >= kind)
            }
            (Scalar::Float(_) | Scalar::Pointer, _) | (_, Scalar::Float(_)) => false,
            _ => self.extreme_values(value, from).into_iter().all(|number| survives(number, to)),
        }
    }

    /// The least and the greatest that an integer expression can be.
    fn extreme_values(&self, value: ExprId, scalar: Scalar) -> [Number; 2] {
        let open = self.tree.enum_of(self.type_of(value)).filter(|&id| !self.tree[id].has_fixed_base);
        let width = self.bit_field_behind(value).map_or(8 * scalar.bytes(), |bits| bits.width.max(1));
        let extremes = match open {
            Some(id) => {
                let values = self.tree[self.tree[id].enumerators].iter().map(|&it| self.tree[it].value);
                [values.clone().min().unwrap_or(0), values.max().unwrap_or(0)]
            }
            None if scalar.is_signed() => [i128::MIN >> (128 - width), i128::MAX >> (128 - width)],
            None => [0, (u128::MAX >> (128 - width)) as i128],
        };
        extremes.map(|extreme| Number::integer(scalar, extreme))
    }
}

/// A floating constant may be rounded, but an integer must keep its very value.
fn survives(number: Number, to: Scalar) -> bool {
    let outcome = number.convert(to);
    match (number.scalar, to) {
        (Scalar::Float(_), Scalar::Float(_)) => outcome.accuracy <= Accuracy::Inexact || !outcome.number.is_true(),
        (Scalar::Float(_), _) => false,
        (_, Scalar::Float(_)) => outcome.accuracy == Accuracy::Exact,
        _ => outcome.number.bits == number.bits && (number.bits >= 0 || number.scalar.is_signed() == to.is_signed()),
    }
}
