//! What `<math.h>`, `<complex.h>` and `<tgmath.h>` are made of.

use rcc_dialect::{FloatBuiltin, FloatQuestion};
use rcc_evaluate::float;
use rcc_lex::number::{self, Number};
use rcc_tree::{
    BinaryOp, Cause, ComplexPart, ExprId, ExprKind, FloatKind, FloatTest, Intrinsic, Type, TypeKind, UnaryOp,
};

use super::Call;
use crate::Checker;

/// A floating type's real kind, and whether it is complex.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Domain {
    kind: FloatKind,
    is_complex: bool,
}

impl Checker<'_> {
    pub(super) fn float_builtin(&mut self, what: FloatBuiltin, kind: FloatKind, call: Call) -> Option<ExprId> {
        let ty = Type::float(kind);
        let bits = match what {
            FloatBuiltin::Magnitude => return self.typed_intrinsic(Intrinsic::Magnitude, [ty], ty, call),
            FloatBuiltin::CopySign => return self.typed_intrinsic(Intrinsic::CopySign, [ty, ty], ty, call),
            FloatBuiltin::RealPart | FloatBuiltin::ImaginaryPart | FloatBuiltin::Conjugate => {
                return self.complex_builtin(what, ty, call);
            }
            FloatBuiltin::Infinity => self.exactly::<0>(call).map(|_| float::infinity(kind.format()))?,
            FloatBuiltin::QuietNan => float::quiet_nan(kind.format(), self.nan_payload(call)?),
            FloatBuiltin::SignalingNan => float::signaling_nan(kind.format(), self.nan_payload(call)?),
        };
        Some(self.float_constant(bits, kind, call.span))
    }

    fn complex_builtin(&mut self, what: FloatBuiltin, part: Type, call: Call) -> Option<ExprId> {
        let ([value], complex) = (self.exactly(call)?, self.tree.types.complex(part));
        let value = self.passed_as(value, complex, 0, call);
        let (kind, ty) = match what {
            FloatBuiltin::RealPart => (ExprKind::ComplexPart(ComplexPart::Real, value), part),
            FloatBuiltin::ImaginaryPart => (ExprKind::ComplexPart(ComplexPart::Imaginary, value), part),
            _ => (ExprKind::Unary(UnaryOp::Complement, value), complex),
        };
        Some(self.rvalue(kind, ty, call.span))
    }

    fn nan_payload(&mut self, call: Call) -> Option<u128> {
        let [string] = self.exactly(call)?;
        let text = self.string_text(string).map(|text| if text.is_empty() { "0".to_owned() } else { text });
        match text.as_deref().map(number::read) {
            Some(Ok(Number::Integer(payload))) => Some(payload.value),
            _ => self.misuse(call, self.span_of(string), "needs a string literal that is empty or holds an integer"),
        }
    }

    pub(super) fn float_question(&mut self, question: FloatQuestion, call: Call) -> Option<ExprId> {
        let comparison = |op| move |a, b| ExprKind::Binary(op, a, b);
        let compare = match question {
            FloatQuestion::IsNan => return self.float_test(FloatTest::IsNan, call),
            FloatQuestion::IsInfinite => return self.float_test(FloatTest::InfinitySign, call),
            FloatQuestion::IsFinite => return self.float_test(FloatTest::IsFinite, call),
            FloatQuestion::IsNormal => return self.float_test(FloatTest::IsNormal, call),
            FloatQuestion::SignBit => return self.float_test(FloatTest::SignBit, call),
            FloatQuestion::Classify => return self.classify_float(call),
            FloatQuestion::Unordered => return self.float_relation(Intrinsic::Unordered, call),
            FloatQuestion::LessOrGreater => return self.float_relation(Intrinsic::LessOrGreater, call),
            FloatQuestion::Greater => comparison(BinaryOp::Greater),
            FloatQuestion::GreaterOrEqual => comparison(BinaryOp::GreaterOrEqual),
            FloatQuestion::Less => comparison(BinaryOp::Less),
            FloatQuestion::LessOrEqual => comparison(BinaryOp::LessOrEqual),
        };
        let [a, b] = self.float_pair(call)?;
        Some(self.rvalue(compare(a, b), Type::INT, call.span))
    }

    fn floating(&mut self, value: ExprId, call: Call) -> Option<ExprId> {
        match self.tree.kind(self.type_of(value)) {
            TypeKind::Float(_) => Some(value),
            _ => self.misuse(call, self.span_of(value), "needs a real floating value here"),
        }
    }

    fn float_test(&mut self, test: FloatTest, call: Call) -> Option<ExprId> {
        let [value] = self.exactly(call)?;
        let value = self.floating(value, call)?;
        Some(self.intrinsic(Intrinsic::Test(test), &[value], Type::INT, call.span))
    }

    fn classify_float(&mut self, call: Call) -> Option<ExprId> {
        let value = self.exactly::<6>(call)?[5];
        let ty = self.floating(value, call).map(|value| self.type_of(value))?;
        let int = Type::INT;
        self.typed_intrinsic(Intrinsic::Classify, [int, int, int, int, int, ty], int, call)
    }

    /// Two real arguments in their common type, which must be a floating one.
    fn float_pair(&mut self, call: Call) -> Option<[ExprId; 2]> {
        let [a, b] = self.exactly(call)?;
        if !self.tree.is_real(self.type_of(a)) || !self.tree.is_real(self.type_of(b)) {
            return self.misuse(call, call.span, "needs real floating values");
        }
        let common = self.common_type(a, b);
        let [a, b] = [a, b].map(|value| self.convert(value, common, Cause::CommonType));
        Some([self.floating(a, call)?, b])
    }

    fn float_relation(&mut self, relation: Intrinsic, call: Call) -> Option<ExprId> {
        let pair = self.float_pair(call)?;
        Some(self.intrinsic(relation, &pair, Type::INT, call.span))
    }

    /// `__builtin_complex`
    pub(super) fn make_complex(&mut self, call: Call) -> Option<ExprId> {
        let [real, imaginary] = self.exactly(call)?;
        let part = self.floating(real, call).map(|real| self.type_of(real))?;
        if !self.tree.types.are_alike(part, self.type_of(imaginary)) {
            return self.misuse(call, call.span, "needs two values of one type");
        }
        let ty = self.tree.types.complex(part);
        Some(self.rvalue(ExprKind::Complex { real, imaginary }, ty, call.span))
    }

    /// `__builtin_tgmath(functions..., arguments...)` calls the function that suits the arguments (C17 7.25p3).
    pub(super) fn type_generic_call(&mut self, call: Call) -> Option<ExprId> {
        let parameters_of = |function: ExprId| {
            let ty = self.type_of(function);
            self.tree.signature(self.tree.pointee(ty).unwrap_or(ty)).map(|it| self.tree.types.parameters(it))
        };
        let count = call.arguments.first().and_then(|&first| parameters_of(first)).map_or(0, <[Type]>::len);
        let (functions, arguments) = call.arguments.split_at(call.arguments.len().saturating_sub(count));
        let lists: Option<Vec<&[Type]>> =
            functions.iter().map(|&it| parameters_of(it).filter(|it| it.len() == count)).collect();
        let chosen = lists.and_then(|lists| self.most_suitable(&lists, arguments));
        match chosen {
            Some(index) => Some(self.function_call(functions[index], arguments, call.span)),
            None => self.misuse(call, call.span, "has no function that suits these arguments"),
        }
    }

    /// The generic parameters are those whose types differ between the functions.
    fn most_suitable(&self, functions: &[&[Type]], arguments: &[ExprId]) -> Option<usize> {
        let is_generic =
            |&index: &usize| functions.iter().any(|it| !self.tree.types.are_alike(it[index], functions[0][index]));
        let generic: Vec<usize> = (0..arguments.len()).filter(is_generic).collect();
        let domains: Option<Vec<Domain>> =
            generic.iter().map(|&index| self.domain(self.type_of(arguments[index]))).collect();
        let widest =
            |a: Domain, b: Domain| Domain { kind: a.kind.max(b.kind), is_complex: a.is_complex || b.is_complex };
        let wanted = domains?.into_iter().reduce(widest)?;
        let offers = functions.iter().enumerate().filter_map(|(index, it)| Some((index, self.domain(it[generic[0]])?)));
        let suitable = offers.filter(|&(_, offer)| widest(offer, wanted) == offer);
        suitable.min_by_key(|&(_, offer)| (offer.kind, offer.is_complex)).map(|(index, _)| index)
    }

    /// An integer counts as a `double`.
    fn domain(&self, ty: Type) -> Option<Domain> {
        match self.tree.kind(ty) {
            TypeKind::Float(kind) => Some(Domain { kind, is_complex: false }),
            TypeKind::Complex(part) => Some(Domain { is_complex: true, ..self.domain(part)? }),
            _ => self.tree.is_integer(ty).then_some(Domain { kind: FloatKind::Double, is_complex: false }),
        }
    }
}
