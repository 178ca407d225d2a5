//! Constants and string literals (C17 6.4.4, 6.4.5).

use rcc_concat::StringLiteral;
use rcc_dialect::Standard;
use rcc_encode::{CharacterConstant, Encoding};
use rcc_evaluate::float;
use rcc_lex::number::{self, FloatSuffix, Floating, Integer, Length, Number, Radix};
use rcc_source::{Name, Span};
use rcc_tree::{ArrayLength, Cause, ExprId, ExprKind, FloatKind, IntegerKind, IntegerSource, Qualifiers, Type};

use crate::{Checker, kinds};

impl Checker<'_> {
    pub fn number(&mut self, spelling: Name, span: Span) -> ExprId {
        if self.is_cxx()
            && let Some(call) = self.user_defined_number(spelling, span)
        {
            return call;
        }
        let (real, is_imaginary) = match number::read(self.text(spelling)) {
            Ok(Number::Integer(integer)) => (self.integer_literal(integer, span), integer.is_imaginary),
            Ok(Number::Floating(Floating { digits, suffix, is_imaginary, .. })) => {
                let kind = float_kind(suffix);
                let (bits, range) = float::parse(&digits, kind.format());
                self.check_float_range(range, kind, span);
                (self.float_constant(bits, kind, span), is_imaginary)
            }
            Err(error) => return self.fail(kinds::BAD_NUMBER.at(span, error.to_string())),
        };
        if is_imaginary { self.imaginary(real, span) } else { real }
    }

    /// C17 6.4.4.1p5: the first type that holds the value, among those that the suffix and the radix allow.
    fn integer_literal(&mut self, integer: Integer, span: Span) -> ExprId {
        use IntegerKind::*;
        let Ok(value) = u64::try_from(integer.value) else {
            return self.fail(kinds::BAD_NUMBER.at(span, "this integer constant is too large for any type"));
        };
        if integer.radix == Radix::Binary {
            self.since(Standard::C23, span, "a binary constant");
        }
        let candidates: &[IntegerKind] = match integer.length {
            Length::Int => &[Int, UnsignedInt, Long, UnsignedLong],
            Length::Long => &[Long, UnsignedLong],
            Length::LongLong => &[LongLong, UnsignedLongLong],
        };
        let suits = |&kind: &IntegerKind| {
            let scalar = self.tree.integer_scalar(kind);
            let is_allowed = match scalar.is_signed() {
                true => !integer.is_unsigned,
                false => integer.is_unsigned || integer.radix != Radix::Decimal,
            };
            is_allowed && scalar.wrap(value.into()) == value.into()
        };
        let kind = candidates.iter().copied().find(suits);
        let literal = ExprKind::Integer(value, IntegerSource::Literal);
        let literal = self.rvalue(literal, Type::integer(kind.unwrap_or(UnsignedLong)), span);
        if kind.is_some() {
            return literal;
        }
        let too_large = kinds::OVERFLOW.at(span, "this integer constant is too large for `long long`");
        self.report(too_large.help("a `u` suffix makes it unsigned; without one, it has type `__int128`"));
        self.convert(literal, Type::integer(Int128), Cause::Cast)
    }

    fn check_float_range(&mut self, range: float::Range, kind: FloatKind, span: Span) {
        let (diagnostic, size, result) = match range {
            float::Range::Fits => return,
            float::Range::TooLarge => (kinds::OVERFLOW, "large", "infinity"),
            float::Range::TooSmall => (kinds::UNDERFLOW, "small", "zero"),
        };
        self.report(
            diagnostic.at(span, format!("this constant is too {size} for `{}`, and becomes {result}", kind.name())),
        );
    }

    pub(crate) fn float_constant(&mut self, bits: u128, kind: FloatKind, span: Span) -> ExprId {
        let constant = self.tree.floats.push(bits);
        self.rvalue(ExprKind::Float(constant), Type::float(kind), span)
    }

    fn imaginary(&mut self, imaginary: ExprId, span: Span) -> ExprId {
        self.extension(span, "an imaginary constant");
        let part = self.type_of(imaginary);
        let zero = self.zero(span);
        let real = self.convert(zero, part, Cause::CommonType);
        let ty = self.tree.types.complex(part);
        self.rvalue(ExprKind::Complex { real, imaginary }, ty, span)
    }

    pub fn character(&mut self, constant: CharacterConstant, span: Span) -> ExprId {
        let is_int = constant.encoding == Encoding::Plain && (constant.is_multicharacter || !self.is_cxx());
        let ty = if is_int { Type::INT } else { self.code_unit(constant.encoding) };
        let value = self.rvalue(ExprKind::Integer(constant.value as u64, IntegerSource::Character), ty, span);
        constant.suffix.map_or(value, |suffix| self.user_defined_literal(value, suffix, span))
    }

    pub fn string(&mut self, literal: StringLiteral, span: Span) -> ExprId {
        let qualifiers = if self.is_cxx() { Qualifiers::CONST } else { Qualifiers::empty() };
        let element = self.tree.types.qualify(self.code_unit(literal.encoding), qualifiers);
        let value = self.string_of(element, literal.bytes, span);
        literal.suffix.map_or(value, |suffix| self.user_defined_literal(value, suffix, span))
    }

    /// An array of `element` that holds `bytes`.
    pub(crate) fn string_of(&mut self, element: Type, bytes: &[u8], span: Span) -> ExprId {
        let length = ArrayLength::Fixed(bytes.len() as u64 / self.tree.size(element));
        let ty = self.tree.types.array(element, length);
        let bytes = self.tree.bytes.add(bytes.iter().copied());
        self.lvalue(ExprKind::String(bytes), ty, span)
    }

    fn code_unit(&self, encoding: Encoding) -> Type {
        Type::integer(match encoding {
            Encoding::Utf8 if self.has(Standard::C23) => IntegerKind::UnsignedChar,
            Encoding::Plain | Encoding::Utf8 => IntegerKind::Char,
            Encoding::Utf16 if self.is_cxx() => IntegerKind::Char16,
            Encoding::Utf32 if self.is_cxx() => IntegerKind::Char32,
            Encoding::Wide if self.is_cxx() => IntegerKind::Wchar,
            Encoding::Utf16 => IntegerKind::UnsignedShort,
            Encoding::Utf32 => IntegerKind::UnsignedInt,
            Encoding::Wide => IntegerKind::Int,
        })
    }

    /// The text of a plain string literal, also behind a cast or an array's decay.
    pub(crate) fn string_text(&self, mut expr: ExprId) -> Option<String> {
        while let ExprKind::Convert(_, operand) = self.tree[expr].kind {
            expr = operand;
        }
        let ExprKind::String(bytes) = self.tree[expr].kind else { return None };
        if self.tree.size(self.tree.innermost_element(self.type_of(expr))) != 1 {
            return None;
        }
        Some(String::from_utf8_lossy(self.tree[bytes].split(|&byte| byte == 0).next()?).into_owned())
    }

    /// C23's `true` and `false`.
    pub fn boolean(&mut self, value: bool, span: Span) -> ExprId {
        self.rvalue(ExprKind::Integer(value.into(), IntegerSource::Literal), Type::BOOL, span)
    }

    pub fn null_pointer(&mut self, span: Span) -> ExprId {
        self.rvalue(ExprKind::NullPointer, Type::NULL_POINTER, span)
    }
}

fn float_kind(suffix: FloatSuffix) -> FloatKind {
    match suffix {
        FloatSuffix::None => FloatKind::Double,
        FloatSuffix::F => FloatKind::Float,
        FloatSuffix::L | FloatSuffix::W => FloatKind::LongDouble,
        FloatSuffix::F32 => FloatKind::Float32,
        FloatSuffix::F32x => FloatKind::Float32x,
        FloatSuffix::F64 => FloatKind::Float64,
        FloatSuffix::F64x => FloatKind::Float64x,
        FloatSuffix::F128 | FloatSuffix::Q => FloatKind::Float128,
    }
}
