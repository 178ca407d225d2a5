//! Constants written out for a reader.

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
    let character = u8::try_from(value).ok().filter(u8::is_ascii)?;
    Some(format!("'{}'", escape(Ok(character.into()), '\'')))
}

/// The array `bytes` of type `ty`, without its terminator.
pub fn string(tree: &Tree, bytes: &[u8], ty: Type) -> String {
    let width = if let TypeKind::Array(element, _) = tree.kind(ty) { tree.size(element).max(1) as usize } else { 1 };
    let content = &bytes[..bytes.len().saturating_sub(width)];
    let characters: Box<dyn Iterator<Item = Result<char, u32>>> = if width == 1 {
        Box::new(content.utf8_chunks().flat_map(|chunk| {
            chunk.valid().chars().map(Ok).chain(chunk.invalid().iter().map(|&byte| Err(byte.into())))
        }))
    } else {
        let units = content.chunks(width).map(|unit| unit.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte)));
        Box::new(units.map(|unit| char::from_u32(unit).ok_or(unit)))
    };
    let mut escaped = characters.map(|character| escape(character, '"'));
    let shown: String = escaped.by_ref().take(LONGEST_STRING).collect();
    format!("\"{shown}\"{}", if escaped.next().is_some() { "…" } else { "" })
}

/// A character, or a code unit that is none, as it stands between two of `quote`.
fn escape(character: Result<char, u32>, quote: char) -> String {
    match character {
        Ok(special) if special == quote || "\\\n\r\t".contains(special) => special.escape_default().to_string(),
        Ok(control) if control.is_ascii_control() => format!("\\{:03o}", u32::from(control)),
        Ok(character) => character.to_string(),
        Err(unit) => format!("\\x{unit:x}"),
    }
}
