//! What a preprocessing number means as an integer or a floating constant (C17 6.4.4.1, 6.4.4.2).
//!
//! `#if` and the checker both read numbers here. Choosing a type, and rounding to it, is left to them.

use std::borrow::Cow;
use std::fmt;

use rcc_dialect::{Dialect, Standard};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Number<'a> {
    Integer(Integer),
    Floating(Floating<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Radix {
    Binary = 2,
    Octal = 8,
    Decimal = 10,
    Hexadecimal = 16,
}

/// The shortest type that an integer's suffix allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Length {
    Int,
    /// `l`
    Long,
    /// `ll`
    LongLong,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Integer {
    pub value: u128,
    pub radix: Radix,
    pub length: Length,
    /// `u`
    pub is_unsigned: bool,
    /// GNU's `i` or `j`
    pub is_imaginary: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatSuffix {
    /// `double`
    None,
    /// `float`
    F,
    /// `long double`
    L,
    F32,
    F64,
    F128,
    F32x,
    F64x,
    /// `__float128`
    Q,
    /// `__float80`
    W,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Floating<'a> {
    /// All but the suffix and the digit separators: `1.5e-3`, `.5`, `1.`, `0x1.8p3`.
    pub digits: Cow<'a, str>,
    pub suffix: FloatSuffix,
    /// GNU's `i` or `j`
    pub is_imaginary: bool,
}

/// Why a preprocessing number is no constant. Its `Display` is the message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NumberError {
    BadDigit(char, Radix),
    NoDigits,
    NoExponentDigits,
    NoBinaryExponent,
    BinaryFraction,
    SecondPoint,
    MisplacedSeparator,
    TooLarge,
    IntegerSuffix(String),
    FloatingSuffix(String),
    /// Asks for a type that rcc lacks, which is named.
    MissingType(&'static str),
}

impl fmt::Display for NumberError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadDigit(digit, Radix::Binary) => write!(f, "`{digit}` is not a binary digit"),
            Self::BadDigit(digit, _) => {
                write!(f, "`{digit}` is not an octal digit; a leading `0` makes a number octal")
            }
            Self::NoDigits => f.write_str("this number has no digits after its prefix"),
            Self::NoExponentDigits => f.write_str("this number's exponent has no digits"),
            Self::NoBinaryExponent => f.write_str("a hexadecimal floating constant needs an exponent, such as `p0`"),
            Self::BinaryFraction => f.write_str("a floating constant cannot be written in binary"),
            Self::SecondPoint => f.write_str("this number has more than one decimal point"),
            Self::MisplacedSeparator => f.write_str("a digit separator must stand between two digits"),
            Self::TooLarge => f.write_str("this integer constant is too large for any type"),
            Self::IntegerSuffix(suffix) => write!(f, "`{suffix}` is not a suffix of an integer constant"),
            Self::FloatingSuffix(suffix) => write!(f, "`{suffix}` is not a suffix of a floating constant"),
            Self::MissingType(name) => write!(f, "a constant of {name} is not supported"),
        }
    }
}

/// Reads the spelling of a [`PpKind::Number`](crate::PpKind::Number).
pub fn read(spelling: &str) -> Result<Number<'_>, NumberError> {
    let (radix, prefix) = match spelling.as_bytes() {
        [b'0', b'x' | b'X', ..] => (Radix::Hexadecimal, 2),
        [b'0', b'b' | b'B', ..] => (Radix::Binary, 2),
        _ => (Radix::Decimal, 0),
    };
    let (whole, rest) = split_digits(&spelling[prefix..], radix)?;
    if rest.starts_with('.') || after_exponent_letter(rest, radix).is_some() {
        return floating(spelling, whole, rest, radix).map(Number::Floating);
    }
    let radix = if radix == Radix::Decimal && whole.starts_with('0') { Radix::Octal } else { radix };
    integer(whole, rest, radix).map(Number::Integer)
}

/// Takes a user-defined literal such as `12_km` or `1.5s` apart into a number and a suffix ([lex.ext]).
///
/// `2i` is one from C++14 on, for `<complex>`. Where no operator has that suffix, [`read`] still gives GNU's meaning.
pub fn split_user_suffix(spelling: &str, dialect: Dialect) -> Option<(&str, &str)> {
    if !dialect.has(Standard::Cxx11) || spelling.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let length = match read(spelling) {
        Err(NumberError::IntegerSuffix(suffix) | NumberError::FloatingSuffix(suffix)) => suffix.len(),
        Ok(_) if dialect.has(Standard::Cxx14) => {
            let is_bare = |number: &str| !number.ends_with(['l', 'L', 'u', 'U', 'f', 'F']);
            ["i", "if", "il"].iter().find(|suffix| spelling.strip_suffix(*suffix).is_some_and(is_bare))?.len()
        }
        _ => return None,
    };
    let (number, suffix) = spelling.split_at(spelling.len() - length);
    (!suffix.contains(['.', '+', '-', '\''])).then_some((number, suffix))
}

/// The digits at the start of `text`, and the rest. Every decimal digit counts, so that a wrong one can be named.
fn split_digits(text: &str, radix: Radix) -> Result<(&str, &str), NumberError> {
    let is_digit = |byte: u8| byte.is_ascii_digit() || (radix == Radix::Hexadecimal && byte.is_ascii_hexdigit());
    let (digits, rest) = text.split_at(text.bytes().take_while(|&byte| is_digit(byte) || byte == b'\'').count());
    if digits.starts_with('\'') || digits.ends_with('\'') {
        return Err(NumberError::MisplacedSeparator);
    }
    Ok((digits, rest))
}

fn after_exponent_letter(text: &str, radix: Radix) -> Option<&str> {
    text.strip_prefix(if radix == Radix::Hexadecimal { ['p', 'P'] } else { ['e', 'E'] })
}

fn integer(digits: &str, suffix: &str, radix: Radix) -> Result<Integer, NumberError> {
    if digits.is_empty() {
        return Err(NumberError::NoDigits);
    }
    let form = integer_suffix(suffix, radix)?;
    let value = digits.chars().filter(|&digit| digit != '\'').try_fold(0u128, |value, digit| {
        let digit = digit.to_digit(radix as u32).ok_or(NumberError::BadDigit(digit, radix))?;
        value.checked_mul(radix as u128).and_then(|value| value.checked_add(digit.into())).ok_or(NumberError::TooLarge)
    })?;
    Ok(Integer { value, ..form })
}

/// Zero, written with `suffix`.
fn integer_suffix(suffix: &str, radix: Radix) -> Result<Integer, NumberError> {
    let mut integer = Integer { value: 0, radix, length: Length::Int, is_unsigned: false, is_imaginary: false };
    let mut rest = suffix.as_bytes();
    loop {
        rest = match rest {
            [] => return Ok(integer),
            [b'u' | b'U', rest @ ..] if !integer.is_unsigned => {
                integer.is_unsigned = true;
                rest
            }
            [b'i' | b'I' | b'j' | b'J', rest @ ..] if !integer.is_imaginary => {
                integer.is_imaginary = true;
                rest
            }
            [b'l', b'l', rest @ ..] | [b'L', b'L', rest @ ..] if integer.length == Length::Int => {
                integer.length = Length::LongLong;
                rest
            }
            [b'l' | b'L', rest @ ..] if integer.length == Length::Int => {
                integer.length = Length::Long;
                rest
            }
            b"wb" | b"WB" | b"wbu" | b"WBU" => return Err(NumberError::MissingType("type `_BitInt`")),
            _ => return Err(NumberError::IntegerSuffix(suffix.to_owned())),
        };
    }
}

/// `rest` follows the `whole` part of `spelling`, and starts with the point or the exponent.
fn floating<'a>(spelling: &'a str, whole: &str, rest: &str, radix: Radix) -> Result<Floating<'a>, NumberError> {
    if radix == Radix::Binary {
        return Err(NumberError::BinaryFraction);
    }
    let (fraction, rest) = rest.strip_prefix('.').map_or(Ok(("", rest)), |rest| split_digits(rest, radix))?;
    if whole.is_empty() && fraction.is_empty() {
        return Err(NumberError::NoDigits);
    }
    let suffix = match after_exponent_letter(rest, radix) {
        Some(exponent) => match split_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent), Radix::Decimal)? {
            ("", _) => return Err(NumberError::NoExponentDigits),
            (_, suffix) => suffix,
        },
        None if rest.starts_with('.') => return Err(NumberError::SecondPoint),
        None if radix == Radix::Hexadecimal => return Err(NumberError::NoBinaryExponent),
        None => rest,
    };
    let digits = &spelling[..spelling.len() - suffix.len()];
    let digits = if digits.contains('\'') { digits.replace('\'', "").into() } else { digits.into() };
    let (suffix, is_imaginary) = floating_suffix(suffix)?;
    Ok(Floating { digits, suffix, is_imaginary })
}

fn floating_suffix(written: &str) -> Result<(FloatSuffix, bool), NumberError> {
    const IMAGINARY: [char; 4] = ['i', 'I', 'j', 'J'];
    let real = written.strip_prefix(IMAGINARY).or_else(|| written.strip_suffix(IMAGINARY));
    let suffix = match real.unwrap_or(written) {
        "" | "d" | "D" => FloatSuffix::None,
        "f" | "F" => FloatSuffix::F,
        "l" | "L" => FloatSuffix::L,
        "f32" | "F32" => FloatSuffix::F32,
        "f64" | "F64" => FloatSuffix::F64,
        "f128" | "F128" => FloatSuffix::F128,
        "f32x" | "F32x" => FloatSuffix::F32x,
        "f64x" | "F64x" => FloatSuffix::F64x,
        "q" | "Q" => FloatSuffix::Q,
        "w" | "W" => FloatSuffix::W,
        "f16" | "F16" => return Err(NumberError::MissingType("type `_Float16`")),
        "df" | "DF" | "dd" | "DD" | "dl" | "DL" => return Err(NumberError::MissingType("a decimal floating type")),
        _ => return Err(NumberError::FloatingSuffix(written.to_owned())),
    };
    Ok((suffix, real.is_some()))
}
