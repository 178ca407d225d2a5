//! Syntax errors: what to say, and where to pick up again so that one mistake gives one message.

use rcc_diagnostics::{Diagnostic, Severity};
use rcc_dialect::Keyword;
use rcc_lex::Punct;
use rcc_source::{Span, Stage};

use crate::cursor::Mark;
use crate::kinds;
use crate::parser::{Parse, Parser, Reported};
use crate::token::Kind;

impl Parser<'_> {
    /// Reports a syntax error, unless it only follows from one that has been reported.
    #[cold]
    pub fn syntax_error(&mut self, diagnostic: Diagnostic) -> Reported {
        let here = self.token().span;
        let is_repeat = self.last_error.replace(here).is_some_and(|last| last == here || self.at(Kind::End));
        if !is_repeat && !self.follows_lost_token() {
            self.checker.unit.report(diagnostic);
        }
        Reported
    }

    /// Whether an earlier phase has just reported, and dropped, something on these lines.
    fn follows_lost_token(&self) -> bool {
        let last = self.checker.unit.diagnostics.shown().last();
        let lost = last.filter(|it| it.severity == Severity::Error && it.kind.stage < Stage::Encode);
        let lines = self.line_of(self.cursor.previous())..=self.line_of(self.token().span);
        lost.is_some_and(|lost| lines.contains(&self.line_of(lost.span)))
    }

    fn line_of(&self, span: Span) -> Option<(&str, u32)> {
        self.checker.unit.sources.location(span.start).map(|location| (location.file, location.line))
    }

    fn starts_a_line(&self) -> bool {
        self.line_of(self.cursor.previous()) != self.line_of(self.token().span)
    }

    /// Says that `what` should have come. Where a line has ended too early, it points at that line's end.
    fn expectation(&self, what: &str) -> Diagnostic {
        let (token, after) = (self.token(), self.cursor.previous().end.span());
        let text = token.text(self.checker.unit);
        match token.kind {
            Kind::End => kinds::SYNTAX.at(after, format!("expected {what} before the end of the file")),
            Kind::String => kinds::SYNTAX.at(token.span, format!("expected {what} before this string")),
            Kind::Keyword(_) if what == "a name" => {
                kinds::SYNTAX.at(token.span, format!("expected a name, but `{text}` is a keyword"))
            }
            _ => kinds::SYNTAX.at(token.span, format!("expected {what} before `{text}`")),
        }
    }

    #[cold]
    pub fn expected(&mut self, what: &str) -> Reported {
        self.syntax_error(self.expectation(what))
    }

    /// A missing `;` at the end of a line is supplied, so that the next line is read as it was meant.
    #[cold]
    pub fn missing(&mut self, punct: Punct) -> Parse<Span> {
        let after = self.cursor.previous().end.span();
        if punct == Punct::Semicolon && (self.starts_a_line() || self.at(Punct::RightBrace)) {
            self.syntax_error(kinds::SYNTAX.at(after, "expected `;` here").fix(after, ";"));
            return Ok(after);
        }
        Err(self.expected(&format!("`{punct}`")))
    }

    #[cold]
    pub fn unclosed(&mut self, opening: Span, close: Punct) -> Reported {
        self.syntax_error(self.expectation(&format!("`{close}`")).note(opening, "to match this"))
    }

    /// Parses one statement or declaration, or after a syntax error skips it.
    #[inline]
    pub fn recovering(&mut self, rule: impl FnOnce(&mut Self) -> Parse<()>) {
        let (start, nesting, checkpoint) = (self.mark(), self.nesting, self.checker.checkpoint());
        if rule(self).is_err() {
            self.nesting = nesting;
            self.checker.restore(checkpoint);
            self.skip_construct(start);
        }
    }

    /// Whether a list in braces has more items. Nothing more is read after a fatal error.
    #[inline]
    pub fn is_before_closing_brace(&self) -> bool {
        !self.at(Punct::RightBrace) && !self.is_finished()
    }

    #[inline]
    pub fn is_finished(&self) -> bool {
        self.at(Kind::End) || self.checker.unit.diagnostics.has_stopped()
    }

    /// Goes to the end of what began at `start`: the first `;` or block, after the error, that is not inside braces.
    #[cold]
    fn skip_construct(&mut self, start: Mark) {
        let error = self.mark();
        self.cursor.rewind(start);
        let (mut braces, mut is_block, mut header_semicolons, mut previous) = (0, false, 0, Kind::End);
        while !self.is_finished() && (braces > 0 || !self.at(Punct::RightBrace)) {
            let kind = self.bump().kind;
            let mut is_end = false;
            match kind {
                Kind::Keyword(Keyword::For) if braces == 0 => header_semicolons = 2,
                Kind::Punct(Punct::Semicolon) if braces == 0 && header_semicolons > 0 => header_semicolons -= 1,
                Kind::Punct(Punct::Semicolon) => is_end = braces == 0,
                Kind::Punct(Punct::LeftBrace) => {
                    let may_be_data = matches!(
                        previous,
                        Kind::Punct(Punct::Equal) | Kind::Keyword(Keyword::Struct | Keyword::Union | Keyword::Enum)
                    );
                    is_block = if braces == 0 { !may_be_data } else { is_block };
                    (braces, header_semicolons) = (braces + 1, 0);
                }
                Kind::Punct(Punct::RightBrace) => {
                    braces -= 1;
                    is_end = braces == 0 && is_block && !self.at(Punct::RightParen);
                }
                _ => {}
            }
            if is_end && self.mark() > error && !self.at(Keyword::Else) {
                break;
            }
            // A tag does not hide the keyword before it.
            previous = if kind == Kind::Identifier && matches!(previous, Kind::Keyword(_)) { previous } else { kind };
        }
        self.cursor.rewind(self.mark().max(error));
    }

    /// Skips from an opening bracket of any kind to the one that closes it.
    pub fn skip_brackets(&mut self) {
        let mut depth = 0usize;
        while !self.at(Kind::End) {
            match self.bump().kind {
                Kind::Punct(Punct::LeftParen | Punct::LeftBracket | Punct::LeftBrace) => depth += 1,
                Kind::Punct(Punct::RightParen | Punct::RightBracket | Punct::RightBrace) => {
                    depth = depth.saturating_sub(1)
                }
                _ => {}
            }
            if depth == 0 {
                break;
            }
        }
    }
}
