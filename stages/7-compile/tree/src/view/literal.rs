//! Constants written out for a reader.

use rcc_encode::{Encoding, spell_character, spell_string};
use rcc_source::SourceMap;

use crate::{Expr, FloatFormat, Scalar, Tree, Type, TypeKind};

/// A longer string is cut short.
const LONGEST_STRING: usize = 48;

pub fn integer(tree: &Tree, value: i128, ty: Type) -> String {
    match tree.scalar(ty) {
        Some(scalar) if scalar.is_signed() => scalar.wrap(value).to_string(),
        Some(scalar) => (scalar.wrap(value) as u128).to_string(),
        None => value.to_string(),
    }
}

/// The formats that Rust lacks are shown as they were written.
pub fn float(tree: &Tree, bits: u128, constant: &Expr, sources: &SourceMap) -> String {
    match tree.scalar(constant.ty) {
        Some(Scalar::Float(FloatFormat::Single)) => format!("{:?}", f32::from_bits(bits as u32)),
        Some(Scalar::Float(FloatFormat::Double)) => format!("{:?}", f64::from_bits(bits as u64)),
        _ if bits == 0 => "0.0".to_owned(),
        _ => sources.text(constant.span).to_owned(),
    }
}

/// An ASCII character in quotes.
pub fn character(value: u64) -> Option<String> {
    u8::try_from(value).ok().filter(u8::is_ascii).map(|ascii| spell_character(ascii.into()))
}

/// The array `bytes` of type `ty`, without its terminator.
pub fn string(tree: &Tree, bytes: &[u8], ty: Type) -> String {
    let element = if let TypeKind::Array(element, _) = tree.kind(ty) { tree.scalar(element) } else { None };
    let encoding = match element {
        Some(Scalar::Unsigned { bytes: 2 }) => Encoding::Utf16,
        Some(Scalar::Unsigned { bytes: 4 }) => Encoding::Utf32,
        Some(Scalar::Signed { bytes: 4 }) => Encoding::Wide,
        _ => Encoding::Plain,
    };
    spell_string(bytes, encoding, LONGEST_STRING)
}
