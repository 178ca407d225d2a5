//! The `pp-tokens` view.

use rcc_source::{File, FileId, Span};
use rcc_unit::Unit;
use rcc_view::{Folding, Role, Row, Shape, Stage, Style, View, ViewBuilder, ViewInfo};

use crate::{Flags, PpKind, PpToken};

pub static PP_TOKENS: ViewInfo = ViewInfo {
    name: "pp-tokens",
    stage: Stage::Lex,
    shape: Shape::Listing,
    summary: "preprocessing tokens with their kinds, and comments becoming a space",
    when_empty: "There are no tokens.",
};

pub static VIEWS: &[&ViewInfo] = &[&PP_TOKENS];

/// One thing that a lexer passed.
#[derive(Clone, Copy, Debug)]
pub enum Lexeme {
    Token(PpToken),
    Comment(Span),
    /// Lines that a conditional directive leaves out.
    Skipped(Span),
}

pub fn pp_tokens_view(files: &[(FileId, Vec<Lexeme>)], folding: Folding, unit: &Unit) -> View {
    let mut view = ViewBuilder::new(&PP_TOKENS, unit.id, folding);
    for (file, lexemes) in files {
        let file = &unit.sources[*file];
        let mut shown_line = None;
        for &lexeme in lexemes {
            let (Lexeme::Token(PpToken { span, .. }) | Lexeme::Comment(span) | Lexeme::Skipped(span)) = lexeme;
            let is_token = matches!(lexeme, Lexeme::Token(_));
            let is_folded = if is_token {
                view.folds(&unit.sources, span.start, 0, "token")
            } else {
                folding == Folding::Folded && unit.sources.is_system(span.start)
            };
            if is_folded {
                continue;
            }
            if shown_line.is_none() {
                view.push(Row::new(0).role(Role::Heading).text(Style::Name, &file.name).at(file.start.span()));
            }
            let line = file.physical_line(span.start);
            let label = if shown_line.replace(line) == Some(line) { String::new() } else { format!("line {line}") };
            view.push(describe(lexeme, Row::new(1).column(Style::Faint, label).at(span), file, unit));
        }
    }
    view.finish()
}

fn describe(lexeme: Lexeme, row: Row, file: &File, unit: &Unit) -> Row {
    match lexeme {
        Lexeme::Token(token) => {
            let (kind, style) = kind_name(token.kind);
            let row = row.column(Style::Keyword, kind).column(style, token.text(&unit.names));
            match token.kind {
                PpKind::Punct(punct) if token.flags.contains(Flags::ALTERNATIVE) => {
                    row.because(format!("another spelling of {punct}"))
                }
                _ => row,
            }
        }
        Lexeme::Comment(span) => {
            let row = row.column(Style::Faint, "comment").column(Style::Faint, abridge(unit.sources.text(span)));
            row.because("becomes one space")
        }
        Lexeme::Skipped(span) => {
            let row = row.column(Style::Bad, "skipped").column(Style::Faint, abridge(unit.sources.text(span)));
            row.because(format!("a conditional leaves this out, through line {}", file.physical_line(span.end)))
        }
    }
}

/// The names of C17 6.4p1.
fn kind_name(kind: PpKind) -> (&'static str, Style) {
    match kind {
        PpKind::Identifier => ("identifier", Style::Name),
        PpKind::Number => ("pp-number", Style::Value),
        PpKind::Character => ("character-constant", Style::Value),
        PpKind::String => ("string-literal", Style::Value),
        PpKind::HeaderName => ("header-name", Style::Name),
        PpKind::Punct(_) => ("punctuator", Style::Plain),
        PpKind::Other | PpKind::PragmaStart | PpKind::PragmaEnd | PpKind::End => ("other", Style::Bad),
    }
}

fn abridge(text: &str) -> String {
    const LONGEST: usize = 30;
    let start: String = text.chars().take_while(|&character| character != '\n').take(LONGEST).collect();
    if start.len() == text.len() { start.trim_end().to_owned() } else { format!("{} ...", start.trim_end()) }
}
