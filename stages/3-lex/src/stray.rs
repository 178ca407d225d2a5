//! Tokens that phase 3 had to allow, but that mean nothing in C (C17 6.4p2).

use rcc_diagnostics::Diagnostic;
use rcc_source::Span;
use rcc_unit::Unit;

use crate::characters::lookalike;
use crate::{PpKind, PpToken, kinds, single_token};

/// What a word processor makes of an operator with several characters.
const SIGNS: [(char, &str); 5] = [('≤', "<="), ('≥', ">="), ('≠', "!="), ('→', "->"), ('…', "...")];

/// Reports a [`PpKind::Other`] that is left after preprocessing. Returns the token that its author most likely
/// meant, if there is one, so that the parser finds no second error.
#[cold]
pub fn report(token: PpToken, unit: &mut Unit) -> Option<PpToken> {
    let with_next_word = Span { end: token.span.end + 4, ..token.span };
    if !token.span.start.is_in_expansion() && unit.sources.text(with_next_word) == "\\rtf1" {
        let error = kinds::RICH_TEXT.at(token.span, "this file is rich text (RTF), which holds fonts as well as words");
        unit.report(error.help("save it as plain text, or write it in a programmer's editor"));
        return None;
    }
    let (diagnostic, meant) = diagnose(&unit.names[token.spelling], token.span);
    unit.report(diagnostic);
    single_token(&meant?, token.span, unit)
}

/// What [`report`] would report.
pub fn error(token: PpToken, unit: &Unit) -> Diagnostic {
    diagnose(&unit.names[token.spelling], token.span).0
}

/// The quote of the literal that a [`PpKind::Other`] opens and does not close.
pub fn open_quote(token: PpToken, unit: &Unit) -> Option<char> {
    (token.kind == PpKind::Other).then(|| quote_of(&unit.names[token.spelling]))?
}

fn quote_of(written: &str) -> Option<char> {
    written.trim_start_matches(['L', 'u', 'U', '8']).chars().next().filter(|quote| matches!(quote, '"' | '\''))
}

pub(crate) fn invalid_bytes(span: Span) -> Diagnostic {
    let message = "there are bytes here that are not valid in the file's encoding, which is UTF-8 by default";
    let cure = "save the file as UTF-8, or name its encoding, as in -finput-charset=windows-1252";
    kinds::INVALID_BYTES.at(span, message).help(cure)
}

fn diagnose(written: &str, span: Span) -> (Diagnostic, Option<String>) {
    if let Some(quote) = quote_of(written) {
        let what = if quote == '"' { "string" } else { "character constant" };
        let message = format!("this {what} has no closing `{quote}` on its line");
        let curly = written.chars().rfind(|&it| lookalike(it).is_some_and(|it| it.0 == quote));
        let help =
            curly.map(|it| format!("`{it}` is a typographic quotation mark, which does not close it: type it again"));
        return (kinds::UNTERMINATED_LITERAL.at(span, message).help_if_any(help), Some(format!("{quote} {quote}")));
    }
    let first = written.chars().next().unwrap_or_default();
    let stray = |message| kinds::STRAY_CHARACTER.at(span, message);
    let code = format!("U+{:04X}", u32::from(first));
    if let Some((ascii, what)) = lookalike(first) {
        let meant = straighten(written, ascii);
        let diagnostic = stray(format!("`{first}` is {what} ({code}), not the `{ascii}` of C")).fix(span, &meant);
        return (diagnostic.help("word processors, slides and input methods put these in; type it again"), Some(meant));
    }
    if let Some(&(_, meant)) = SIGNS.iter().find(|it| it.0 == first) {
        let diagnostic = stray(format!("`{first}` ({code}) is written `{meant}` in C")).fix(span, meant);
        return (diagnostic, Some(meant.to_owned()));
    }
    let diagnostic = match first {
        '`' if written.len() > 1 => {
            stray("this line marks code in Markdown, and is no part of the program".into()).fix(span, "")
        }
        char::REPLACEMENT_CHARACTER => invalid_bytes(span),
        '\\' if written.len() > 1 => stray(format!("`{written}` names a character that cannot stand here")),
        '\\' => stray("stray `\\` in the program".into()).help("outside a literal, a backslash can only end a line"),
        _ if first.is_ascii_graphic() => stray(format!("stray `{first}` in the program")),
        _ if first.escape_debug().len() == 1 => stray(format!("stray `{first}` ({code}) in the program")),
        _ => stray(format!("stray invisible character {code} in the program")),
    };
    (diagnostic, None)
}

/// `written` with `ascii` in place of its first character and, for a literal, its last.
fn straighten(written: &str, ascii: char) -> String {
    let mut inside = written.chars();
    inside.next();
    if inside.next_back().is_some() { format!("{ascii}{}{ascii}", inside.as_str()) } else { ascii.to_string() }
}
