//! The `strings` view.

use rcc_encode::{Encoding, Literal, hex_bytes};
use rcc_lex::PpToken;
use rcc_unit::Unit;
use rcc_view::{Folding, Row, Shape, Stage, Style, View, ViewBuilder, ViewInfo};

use crate::StringLiteral;
use crate::strings::Strings;

pub static STRINGS: ViewInfo = ViewInfo {
    name: "strings",
    stage: Stage::Concat,
    shape: Shape::Listing,
    summary: "adjacent string literals joined, and the resulting prefix",
    when_empty: "No string literals stand side by side, so none are joined.",
};

pub static VIEWS: &[&ViewInfo] = &[&STRINGS];

/// Two or more literals that became one.
pub struct Joined {
    pub parts: Vec<PpToken>,
    pub result: PpToken,
}

const BYTES_IN_A_ROW: usize = 16;

pub fn strings_view(joins: &[Joined], strings: &Strings, folding: Folding, unit: &Unit) -> View {
    let mut view = ViewBuilder::new(&STRINGS, unit.id, folding);
    for Joined { parts, result } in joins {
        if view.folds(&unit.sources, result.span.start, 0, "joined string") {
            continue;
        }
        let string = strings.get(*result);
        let units = string.bytes.len() / string.encoding.unit_size();
        let size = format!("{units} {} units with the terminator", string.encoding.form());
        view.push(Row::new(0).text(Style::Value, spell(string)).because(size).at(result.span));
        for part in parts {
            let spelling = &unit.names[part.spelling];
            let row = Row::new(1).column(Style::Faint, "part").column(Style::Value, spelling).at(part.span);
            let sets_prefix = Literal::new(spelling).encoding != Encoding::Plain;
            view.push(if sets_prefix { row.because("its prefix counts for the whole string") } else { row });
        }
        for (index, bytes) in string.bytes.chunks(BYTES_IN_A_ROW).enumerate() {
            let label = if index == 0 { "bytes" } else { "" };
            view.push(Row::new(1).column(Style::Faint, label).column(Style::Value, hex_bytes(bytes)).at(result.span));
        }
    }
    view.finish()
}

/// One literal that has the value of `string`.
fn spell(StringLiteral { encoding, bytes }: StringLiteral<'_>) -> String {
    let content = &bytes[..bytes.len() - encoding.unit_size()];
    let units = content
        .chunks(encoding.unit_size())
        .map(|unit| unit.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte)));
    let characters: Vec<Result<char, u32>> = match encoding {
        Encoding::Plain | Encoding::Utf8 => content
            .utf8_chunks()
            .flat_map(|chunk| chunk.valid().chars().map(Ok).chain(chunk.invalid().iter().map(|&byte| Err(byte.into()))))
            .collect(),
        Encoding::Utf16 => char::decode_utf16(units.map(|unit| unit as u16))
            .map(|character| character.map_err(|error| error.unpaired_surrogate().into()))
            .collect(),
        Encoding::Utf32 | Encoding::Wide => units.map(|unit| char::from_u32(unit).ok_or(unit)).collect(),
    };
    format!("{}\"{}\"", encoding.prefix(), characters.into_iter().map(escape).collect::<String>())
}

/// An octal escape ends after three digits, so it cannot run into the character that follows.
fn escape(character: Result<char, u32>) -> String {
    match character {
        Ok(special @ ('"' | '\\' | '\n' | '\r' | '\t')) => special.escape_default().to_string(),
        Ok(control) if control.is_ascii_control() => format!("\\{:03o}", u32::from(control)),
        Ok(character) => character.to_string(),
        Err(unit @ ..=0o777) => format!("\\{unit:03o}"),
        Err(unit) => format!("\\x{unit:x}\"\""),
    }
}
