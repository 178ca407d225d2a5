//! Floating values in the target's four formats, held as their encodings and computed in software.

use std::num::FpCategory;

use rcc_tree::{BinaryOp, FloatFormat, Scalar};
use rustc_apfloat::ieee::{Double, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Category, Float, FloatConvert, Round, Status, StatusAnd};

use crate::{Accuracy, Number, Outcome, Reason};

/// Evaluates `$body` with `$F` naming the type that computes in `$format`.
macro_rules! in_format {
    ($format:expr, $F:ident => $body:expr) => {
        in_format!(@each $format, $F, $body, Single Single, Double Double, Extended X87DoubleExtended, Quad Quad)
    };
    (@each $format:expr, $F:ident, $body:expr, $($variant:ident $type:ty),*) => {
        match $format {
            $(FloatFormat::$variant => {
                type $F = $type;
                $body
            })*
        }
    };
}

/// Whether a floating constant lies within its format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Range {
    Fits,
    /// It became infinity.
    TooLarge,
    /// It became zero.
    TooSmall,
}

/// The number halfway between two `_Float128`s never has this many significant digits, so later ones can only
/// break a tie.
const DECISIVE_DIGITS: usize = 12_000;
/// Far outside every format, whatever the decisive digits are.
const LARGEST_EXPONENT: i64 = 100_000;

/// The value nearest to a well-formed decimal or hexadecimal constant that has no suffix and no separators.
pub fn parse(text: &str, format: FloatFormat) -> (u128, Range) {
    let (prefix, text, letter, step) = match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
        Some(rest) => ("0x", rest, 'p', 4),
        None => ("", text, 'e', 1),
    };
    let (significand, exponent) = text.split_once([letter, letter.to_ascii_uppercase()]).unwrap_or((text, "0"));
    let (whole, fraction) = significand.split_once('.').unwrap_or((significand, ""));
    let mut digits = whole.chars().chain(fraction.chars()).skip_while(|&digit| digit == '0');
    let mut kept: String = digits.by_ref().take(DECISIVE_DIGITS).collect();
    if kept.is_empty() {
        return (0, Range::Fits);
    }
    let dropped = digits.clone().count() as i64;
    let mut scale = dropped - fraction.len() as i64;
    if digits.any(|digit| digit != '0') {
        kept.push('1');
        scale -= 1;
    }
    let huge = if exponent.starts_with('-') { i64::MIN } else { i64::MAX };
    let exponent = exponent.parse().unwrap_or(huge).saturating_add(scale * step);
    let exponent = exponent.clamp(-LARGEST_EXPONENT, LARGEST_EXPONENT);
    let text = format!("{prefix}{kept}{letter}{exponent}");
    let bits = in_format!(format, F => text.parse::<F>().expect("the constant is well-formed").to_bits());
    match bits {
        0 => (bits, Range::TooSmall),
        _ if bits == infinity(format) => (bits, Range::TooLarge),
        _ => (bits, Range::Fits),
    }
}

pub fn infinity(format: FloatFormat) -> u128 {
    in_format!(format, F => F::INFINITY.to_bits())
}

pub fn quiet_nan(format: FloatFormat, payload: u128) -> u128 {
    in_format!(format, F => F::qnan(Some(payload)).to_bits())
}

pub fn signaling_nan(format: FloatFormat, payload: u128) -> u128 {
    in_format!(format, F => F::snan(Some(payload)).to_bits())
}

fn outcome(result: StatusAnd<impl Float>, format: FloatFormat) -> Outcome {
    Number::float(format, result.value.to_bits()).with(match result.status {
        Status::OK => Accuracy::Exact,
        Status::INEXACT => Accuracy::Inexact,
        _ => Accuracy::Exceptional,
    })
}

pub(crate) fn arithmetic(op: BinaryOp, format: FloatFormat, a: u128, b: u128) -> Result<Outcome, Reason> {
    in_format!(format, F => {
        let (a, b) = (F::from_bits(a), F::from_bits(b));
        // As in GCC, a NaN that arises from `*` or `/` has the sign that a number would have had.
        let is_negative = a.is_negative() != b.is_negative() && !a.is_nan() && !b.is_nan();
        let signed = |value: F| if value.is_nan() && is_negative { -value } else { value };
        let result = match op {
            BinaryOp::Add => a + b,
            BinaryOp::Subtract => a - b,
            BinaryOp::Multiply => (a * b).map(signed),
            BinaryOp::Divide => (a / b).map(signed),
            _ => return Err(Reason::NotAnInteger),
        };
        Ok(outcome(result, format))
    })
}

/// A number in the widest format, which holds the values of all the others exactly.
pub(crate) fn widen(number: Number) -> Quad {
    Quad::from_bits(from_number(number, FloatFormat::Quad).number.bits as u128)
}

pub(crate) fn narrow(value: Quad, format: FloatFormat) -> Outcome {
    Number::float(FloatFormat::Quad, value.to_bits()).convert(Scalar::Float(format))
}

pub(crate) fn from_number(number: Number, to: FloatFormat) -> Outcome {
    in_format!(to, To => outcome(match number.scalar {
        Scalar::Float(from) => in_format!(from, From => {
            FloatConvert::<To>::convert(From::from_bits(number.bits as u128), &mut false)
        }),
        Scalar::Signed { .. } => To::from_i128(number.bits),
        _ => To::from_u128(number.magnitude()),
    }, to))
}

/// Drops the fraction (C17 6.3.1.4p1). As in GCC, a value out of range gives the nearest integer, and a NaN gives 0.
pub(crate) fn to_integer(number: Number, to: Scalar) -> Outcome {
    let (value, width) = (widen(number), 8 * usize::from(to.bytes()));
    let result = match to {
        Scalar::Bool if value.is_zero() || value == Quad::from_u128(1).value => Status::OK.and(number.is_true().into()),
        Scalar::Bool => Status::INEXACT.and(1),
        Scalar::Signed { .. } => value.to_i128(width),
        _ => value.to_u128(width).map(|value| value as i128),
    };
    Number::integer(to, result.value).with(match result.status {
        Status::OK => Accuracy::Exact,
        Status::INEXACT => Accuracy::Inexact,
        _ => Accuracy::Overflow,
    })
}

fn sign_bit(number: Number) -> i128 {
    1 << if number.scalar == Scalar::Float(FloatFormat::Extended) { 79 } else { number.width() - 1 }
}

pub(crate) fn sign(number: Number) -> bool {
    number.bits & sign_bit(number) != 0
}

pub(crate) fn with_sign(number: Number, is_negative: bool) -> Number {
    let bit = sign_bit(number);
    Number { bits: if is_negative { number.bits | bit } else { number.bits & !bit }, ..number }
}

pub(crate) fn category(number: Number) -> Result<FpCategory, Reason> {
    let Scalar::Float(format) = number.scalar else { return Err(Reason::Call) };
    in_format!(format, F => {
        let value = F::from_bits(number.bits as u128);
        Ok(match value.category() {
            Category::NaN => FpCategory::Nan,
            Category::Infinity => FpCategory::Infinite,
            Category::Zero => FpCategory::Zero,
            Category::Normal if value.is_denormal() => FpCategory::Subnormal,
            Category::Normal => FpCategory::Normal,
        })
    })
}

pub(crate) fn is_finite(number: Number) -> bool {
    !matches!(category(number), Ok(FpCategory::Nan | FpCategory::Infinite))
}

/// A function of `<math.h>` whose result is the same in every library. It gives `None` outside its domain.
pub(crate) fn exact_function(name: &str) -> Option<fn(Number) -> Option<Number>> {
    fn rounded(number: Number, round: Round) -> Option<Number> {
        let Scalar::Float(format) = number.scalar else { return None };
        Some(narrow(widen(number).round_to_integral(round).value, format).number)
    }
    Some(match name {
        "floor" | "floorf" | "floorl" => |x| rounded(x, Round::TowardNegative),
        "ceil" | "ceilf" | "ceill" => |x| rounded(x, Round::TowardPositive),
        "trunc" | "truncf" | "truncl" => |x| rounded(x, Round::TowardZero),
        "round" | "roundf" | "roundl" => |x| rounded(x, Round::NearestTiesToAway),
        "fabs" | "fabsf" | "fabsl" => |x| Some(with_sign(x, false)),
        // IEEE 754 defines the square root exactly, so the host's will do.
        "sqrt" => |x| (!sign(x)).then(|| Number { bits: f64::from_bits(x.bits as u64).sqrt().to_bits().into(), ..x }),
        "sqrtf" => |x| (!sign(x)).then(|| Number { bits: f32::from_bits(x.bits as u32).sqrt().to_bits().into(), ..x }),
        _ => return None,
    })
}
