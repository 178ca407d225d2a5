//! The `literals` view.

use rcc_lex::{PpKind, PpToken};
use rcc_unit::Unit;
use rcc_view::{Folding, Row, Shape, Stage, Style, View, ViewBuilder, ViewInfo, hex_bytes};

use crate::encoding::part_of;
use crate::{Element, Encoding, Literal, character};

pub static LITERALS: ViewInfo = ViewInfo {
    name: "literals",
    stage: Stage::Encode,
    shape: Shape::Listing,
    summary: "each literal's escapes, code points and encoded bytes",
    when_empty: "There are no character constants or string literals.",
};

pub static VIEWS: &[&ViewInfo] = &[&LITERALS];

/// A literal that reached phase 5, and the encoding that it was given.
#[derive(Clone, Copy, Debug)]
pub struct Encoded {
    pub token: PpToken,
    pub encoding: Encoding,
}

pub fn literals_view(literals: &[Encoded], folding: Folding, unit: &Unit) -> View {
    let mut view = ViewBuilder::new(&LITERALS, unit.id, folding);
    for &literal in literals {
        if !view.folds(&unit.sources, literal.token.span.start, 0, "literal") {
            show_literal(literal, &mut view, unit);
        }
    }
    view.finish()
}

/// Plain ASCII is shown this many characters to a row, and anything else by itself.
const CHARACTERS_IN_A_ROW: usize = 8;

fn show_literal(Encoded { token, encoding }: Encoded, view: &mut ViewBuilder, unit: &Unit) {
    let (spelling, charset) = (&unit.names[token.spelling], unit.dialect.execution_charset);
    let mut literal = Literal::new(spelling);
    let (mut bytes, mut rows) = (Vec::new(), Vec::new());
    let mut offset = literal.offset;
    for (element, written) in literal.by_ref().flat_map(|(element, written)| rows_of(element, written)) {
        let start = bytes.len();
        encoding.push(element, written, charset, &mut bytes);
        let row = Row::new(1).column(Style::Value, written).column(Style::Name, meaning(element, written));
        let span = part_of(token.span, spelling.len(), offset..offset + written.len());
        rows.push(row.column(Style::Value, hex_bytes(&bytes[start..])).at(span));
        offset += written.len();
    }
    let mut heading =
        Row::new(0).text(Style::Value, spelling).word(Style::Faint, "in").word(Style::Type, encoding.form(charset));
    if token.kind == PpKind::Character {
        let value = character::value(&bytes, encoding, unit.dialect);
        heading = heading.word(Style::Faint, "is").word(Style::Value, value);
    } else if literal.encoding != encoding {
        heading = heading.because(format!("it is joined to a string with the prefix {}", encoding.prefix()));
    }
    for row in [heading.at(token.span)].into_iter().chain(rows) {
        view.push(row);
    }
}

fn rows_of(element: Element, written: &str) -> impl Iterator<Item = (Element, &str)> {
    let mut rest = written;
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let ascii = rest.bytes().take(CHARACTERS_IN_A_ROW).take_while(u8::is_ascii).count();
        let length = if element == Element::Text { ascii.max(first.len_utf8()) } else { rest.len() };
        let (row, after) = rest.split_at(length);
        rest = after;
        Some((element, row))
    })
}

fn meaning(element: Element, written: &str) -> String {
    let character = match element {
        Element::Text if written == " " => return "space".to_owned(),
        Element::Text if written.is_ascii() => return "ASCII".to_owned(),
        Element::Unit(_) => return "code unit".to_owned(),
        Element::Text => written.chars().next(),
        _ => element.character(),
    };
    character.map_or("invalid".to_owned(), |character| format!("U+{:04X}", u32::from(character)))
}
