//! The value of a character constant (C17 6.4.4.4), for `#if` and for the checker.

use rcc_diagnostics::Diagnostic;
use rcc_dialect::{CharSign, Dialect};
use rcc_lex::PpToken;
use rcc_source::Name;
use rcc_unit::Unit;

use crate::{Encoding, Literal, encode, kinds};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CharacterConstant {
    /// Within the range of the constant's type, so `'\xff'` is -1 where `char` is signed.
    pub value: i64,
    /// Decides the type. In C it is `int` for `Plain` and `Wide`, else the unsigned type of the code unit's size. In
    /// C++ it is `char` for `Plain` and `Utf8`, else `char16_t`, `char32_t` or `wchar_t` ([lex.ccon]).
    pub encoding: Encoding,
    /// `'ab'`, which is an `int` in C++ too.
    pub is_multicharacter: bool,
    /// That of a user-defined literal.
    pub suffix: Option<Name>,
}

/// Reads a [`PpKind::Character`](rcc_lex::PpKind::Character), and reports what is wrong with it.
pub fn character_constant(token: PpToken, unit: &mut Unit) -> CharacterConstant {
    let Literal { encoding, suffix, .. } = Literal::new(&unit.names[token.spelling]);
    let suffix = (!suffix.is_empty()).then(|| suffix.to_owned()).map(|suffix| unit.names.intern(&suffix));
    let mut bytes = Vec::new();
    let faults = encode(token, encoding, &mut bytes, unit);
    let count_fault = faults.is_empty().then(|| count_fault(token, encoding, bytes.len(), unit)).flatten();
    faults.into_iter().chain(count_fault).for_each(|fault| unit.report(fault));
    let is_multicharacter = encoding == Encoding::Plain && bytes.len() > 1;
    CharacterConstant { value: value(&bytes, encoding, unit.dialect), encoding, is_multicharacter, suffix }
}

/// As in GCC, several `char`s are the digits of a number in base 256, and of several wide units the last one counts.
pub(crate) fn value(bytes: &[u8], encoding: Encoding, dialect: Dialect) -> i64 {
    let shift_in = |value: u32, &byte: &u8| value << 8 | u32::from(byte);
    let last_unit = bytes.iter().rev().take(encoding.unit_size()).fold(0, shift_in);
    match encoding {
        Encoding::Plain if bytes.len() > 1 => bytes.iter().fold(0, shift_in).cast_signed().into(),
        Encoding::Utf8 if !dialect.is_cxx() => last_unit.into(),
        Encoding::Plain | Encoding::Utf8 if dialect.char_sign == CharSign::Signed => (last_unit as i8).into(),
        Encoding::Wide => last_unit.cast_signed().into(),
        _ => last_unit.into(),
    }
}

fn count_fault(token: PpToken, encoding: Encoding, bytes: usize, unit: &Unit) -> Option<Diagnostic> {
    let units = bytes / encoding.unit_size();
    if units == 1 {
        return None;
    }
    if units == 0 {
        let empty = kinds::BAD_CHARACTER_CONSTANT.at(token.span, "this character constant is empty");
        return Some(empty.help("the null character is `'\\0'`, and the empty string is `\"\"`"));
    }
    let (kind, message) = match encoding {
        Encoding::Plain if units <= size_of::<i32>() => (kinds::MULTICHAR, format!("holds {units} `char`s, not one")),
        Encoding::Plain | Encoding::Wide => (kinds::MULTICHAR, "is too long for its type".to_owned()),
        _ => (
            kinds::BAD_CHARACTER_CONSTANT,
            format!("needs {units} code units of {}, not one", encoding.form(unit.dialect.execution_charset)),
        ),
    };
    let cure = if unit.names[token.spelling].is_ascii() {
        "a string is written between double quotes"
    } else {
        "a character outside ASCII takes several bytes: put it in a string, or in a wide constant such as `L'é'`"
    };
    Some(kind.at(token.span, format!("this character constant {message}")).help(cure))
}
