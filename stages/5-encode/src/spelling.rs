//! The way back from bytes to a literal that has their value, for views.

use crate::Encoding;

/// A character, or a code unit that is part of none.
type Decoded = Result<char, u32>;

/// The literal for `bytes`, which end in a terminator. It is cut short after `longest` characters.
pub fn spell_string(bytes: &[u8], encoding: Encoding, longest: usize) -> String {
    let mut characters = decode(&bytes[..bytes.len().saturating_sub(encoding.unit_size())], encoding);
    let shown: String = characters.by_ref().take(longest).map(|character| escape(character, '"')).collect();
    format!("{}\"{shown}\"{}", encoding.prefix(), if characters.next().is_some() { "…" } else { "" })
}

/// `'a'` or `'\n'`
pub fn spell_character(character: char) -> String {
    format!("'{}'", escape(Ok(character), '\''))
}

fn decode(bytes: &[u8], encoding: Encoding) -> Box<dyn Iterator<Item = Decoded> + '_> {
    let units = bytes
        .chunks(encoding.unit_size())
        .map(|unit| unit.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte)));
    match encoding {
        Encoding::Plain | Encoding::Utf8 => Box::new(bytes.utf8_chunks().flat_map(|chunk| {
            chunk.valid().chars().map(Ok).chain(chunk.invalid().iter().map(|&byte| Err(byte.into())))
        })),
        Encoding::Utf16 => Box::new(
            char::decode_utf16(units.map(|unit| unit as u16))
                .map(|character| character.map_err(|error| error.unpaired_surrogate().into())),
        ),
        Encoding::Utf32 | Encoding::Wide => Box::new(units.map(|unit| char::from_u32(unit).ok_or(unit))),
    }
}

/// `character` as it stands between two of `quote`. An octal escape ends after three digits, but a hexadecimal one
/// would run into the character that follows, so the literal is closed and opened again.
fn escape(character: Decoded, quote: char) -> String {
    match character {
        Ok(special) if special == quote || "\\\n\r\t".contains(special) => special.escape_default().to_string(),
        Ok(control) if control.is_ascii_control() => format!("\\{:03o}", u32::from(control)),
        Ok(character) => character.to_string(),
        Err(unit @ ..=0o777) => format!("\\{unit:03o}"),
        Err(unit) => format!("\\x{unit:x}\"\""),
    }
}
