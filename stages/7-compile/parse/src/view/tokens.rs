//! The `tokens` view: what each preprocessing token became.

use rcc_lex::number::{self, Number};
use rcc_unit::Unit;
use rcc_view::{Folding, Row, Shape, Stage, Style, View, ViewBuilder, ViewInfo};

use crate::token::{Kind, Token};

pub static TOKENS: ViewInfo = ViewInfo {
    name: "tokens",
    stage: Stage::Compile,
    shape: Shape::Listing,
    summary: "preprocessing tokens as the language's tokens: keywords, identifiers, constants",
    when_empty: "No tokens are left after preprocessing.",
};

pub fn tokens(read: &[Token], unit: &Unit, folding: Folding) -> View {
    let mut view = ViewBuilder::new(&TOKENS, unit.id, folding);
    let mut last_file = None;
    for &token in read {
        let Some(place) = unit.sources.location(token.span.start) else { continue };
        if view.folds(&unit.sources, token.span.start, 0, "token") {
            continue;
        }
        if last_file.replace(place.file) != Some(place.file) {
            view.push(Row::new(0).role(rcc_view::Role::Heading).text(Style::Name, place.file));
        }
        let row = Row::new(1)
            .at(token.span)
            .column(Style::Faint, format_args!("{}:{}", place.line, place.column))
            .column(style(token), token.text(unit))
            .column(Style::Plain, category(token, unit));
        view.push(match unit.sources.expansion_at(token.span.start) {
            Some(expansion) => row.because(format_args!("from the macro {}", &unit.names[expansion.name])),
            None => row,
        });
    }
    view.finish()
}

pub(super) fn style(token: Token) -> Style {
    match token.kind {
        Kind::Keyword(_) => Style::Keyword,
        Kind::Identifier => Style::Name,
        Kind::Number | Kind::Character | Kind::String => Style::Value,
        Kind::Punct(_) | Kind::SecondAngle | Kind::End => Style::Plain,
    }
}

/// C17 6.4p1
fn category(token: Token, unit: &Unit) -> String {
    match token.kind {
        Kind::Keyword(_) => "keyword".to_owned(),
        Kind::Identifier => "identifier".to_owned(),
        Kind::Number => match number::read(token.text(unit)) {
            Ok(Number::Integer(integer)) if integer.value.to_string() == token.text(unit) => {
                "integer constant".to_owned()
            }
            Ok(Number::Integer(integer)) => format!("integer constant, {}", integer.value),
            Ok(Number::Floating(_)) => "floating constant".to_owned(),
            Err(_) => "not a constant".to_owned(),
        },
        Kind::Character => "character constant".to_owned(),
        Kind::String => "string literal".to_owned(),
        Kind::Punct(_) | Kind::SecondAngle => "punctuator".to_owned(),
        Kind::End => "end of the file".to_owned(),
    }
}
