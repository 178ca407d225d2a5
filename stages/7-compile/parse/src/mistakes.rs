//! What to say about a syntax error. Some are common enough to be named, and mended so that parsing can go on.

use rcc_check::Declarator;
use rcc_diagnostics::limits::ERRORS_SHOWN;
use rcc_diagnostics::{Diagnostic, Severity};
use rcc_dialect::Keyword;
use rcc_lex::Punct;
use rcc_source::{Location, Span, Stage};

use crate::cursor::Mark;
use crate::kinds;
use crate::parser::{Parse, Parser, Reported};
use crate::slips::Scene;
use crate::token::{Kind, Token};

/// How many tokens before an error may explain it.
const LONGEST_SCENE: usize = 4000;

impl Parser<'_, '_> {
    /// Reports a syntax error, unless it only follows from one that has been reported.
    #[cold]
    pub fn syntax_error(&mut self, diagnostic: Diagnostic) -> Reported {
        let here = self.token().span;
        let is_repeat = self.last_error.replace(here).is_some_and(|last| last == here || self.at(Kind::End));
        if !is_repeat && !self.follows_lost_token() && !self.follows_misspelt_word() && !self.follows_from_macro() {
            self.checker.report(diagnostic);
        }
        Reported
    }

    #[cold]
    pub fn mistake(&mut self, span: Span, message: &str) -> Reported {
        self.syntax_error(kinds::SYNTAX.at(span, message))
    }

    /// Whether an earlier phase has just reported, and dropped, something on these lines.
    fn follows_lost_token(&self) -> bool {
        let last = self.checker.unit.diagnostics.shown().last();
        let lost = last.filter(|it| it.severity == Severity::Error && it.kind.stage < Stage::Encode);
        let lines = self.line_of(self.cursor.previous())..=self.line_of(self.token().span);
        lost.is_some_and(|lost| lines.contains(&self.line_of(lost.span)))
    }

    /// Whether the name before this has just been reported as a slip for a keyword, as in `retrun 0`.
    fn follows_misspelt_word(&self) -> bool {
        let last = self.checker.unit.diagnostics.shown().last().filter(|it| it.severity == Severity::Error);
        let is_keyword = |word: &str| Keyword::all(self.checker.unit.dialect).any(|it| it.0 == word);
        let mut fixes = last.into_iter().flat_map(|it| &it.fixes);
        fixes.any(|fix| fix.span == self.cursor.previous() && is_keyword(&fix.replacement))
    }

    /// After a `,` in the declaration at `start`: `for (int i = 0, i < n, i++)` does not mean to declare `i` again.
    #[inline]
    pub fn forbid_test_as_declarator(&mut self, start: Mark) -> Parse<()> {
        use Punct::*;
        let name = self.token();
        let sets_it = |it: &[Token]| it[0].is(Kind::Identifier) && it[0].spelling == name.spelling && it[1].is(Equal);
        if name.is(Kind::Identifier)
            && matches!(self.peek().kind, Kind::Punct(Less | Greater | LessEqual | GreaterEqual | BangEqual))
            && self.cursor.since(start).0.windows(2).take(LONGEST_SCENE).any(sets_it)
        {
            self.bump();
            return Err(self.expected("`;`"));
        }
        Ok(())
    }

    /// Whether a `;` in a macro, which has been reported at another use, is in the way again.
    fn follows_from_macro(&mut self) -> bool {
        let Some(semicolon) = self.scene("").semicolon_of_macro() else { return false };
        let unit = &*self.checker.unit;
        let is_about_it = |it: &Diagnostic| unit.sources.spelled_at(it.span.start) == semicolon;
        unit.diagnostics.shown().iter().rev().take(ERRORS_SHOWN).any(|it| it.kind == kinds::SYNTAX && is_about_it(it))
    }

    fn place_of(&self, span: Span) -> Option<Location<'_>> {
        self.checker.unit.sources.location(span.start)
    }

    fn line_of(&self, span: Span) -> Option<(&str, u32)> {
        self.place_of(span).map(|place| (place.file, place.line))
    }

    pub fn starts_a_line(&self) -> bool {
        self.line_of(self.cursor.previous()) != self.line_of(self.token().span)
    }

    fn is_indented(&self, span: Span) -> bool {
        self.place_of(span).is_some_and(|place| place.column > 1)
    }

    /// The place just after the last token that was consumed.
    pub fn gap(&self) -> Span {
        self.cursor.previous().end.span()
    }

    fn scene<'s>(&'s mut self, wanted: &'s str) -> Scene<'s> {
        let (here, next) = (self.token(), self.peek());
        let before = self.cursor.since(Mark(0)).0;
        Scene {
            before: &before[before.len().saturating_sub(LONGEST_SCENE)..],
            here,
            next,
            wanted,
            unit: self.checker.unit,
        }
    }

    /// Says that `what` should have come, unless the mistake is a known one.
    fn expectation(&mut self, what: &str) -> Diagnostic {
        if let Some(slip) = self.scene(what).slip() {
            return slip;
        }
        let token = self.token();
        let expected = match token.kind {
            Kind::End => kinds::SYNTAX.at(self.gap(), format!("expected {what} before the end of the file")),
            Kind::String => kinds::SYNTAX.at(token.span, format!("expected {what} before this string")),
            _ => kinds::SYNTAX.at(token.span, format!("expected {what} before `{}`", token.text(self.checker.unit))),
        };
        match token.kind {
            Kind::Punct(punct @ (Punct::Semicolon | Punct::Equal)) if token.span.start.is_in_expansion() => {
                let written = self.checker.unit.sources.spelled_at(token.span.start);
                expected
                    .help(format!("this `{punct}` comes from a macro; `#define NAME value` has no `{punct}`"))
                    .fix(Span { start: written, end: written + 1 }, "")
            }
            _ if let Some(start) = self.scene(what).semicolon_of_macro() => {
                expected.note(Span { start, end: start + 1 }, "a macro has put this `;` before it")
            }
            _ => expected,
        }
    }

    #[cold]
    pub fn expected(&mut self, what: &str) -> Reported {
        let error = self.expectation(what);
        self.syntax_error(error)
    }

    /// After a type, in a C++ expression.
    #[cold]
    pub fn type_for_value(&mut self, ty: rcc_tree::Type) -> Reported {
        let message = format!("{} is a type, but a value is needed here", self.checker.quoted(ty));
        let cure = match self.token().kind {
            Kind::Punct(Punct::Dot | Punct::Arrow) => {
                Some("make an object of it first; a `static` member is named with `::`")
            }
            Kind::Identifier => Some("only a declaration gives a name its type: write just the name"),
            _ => None,
        };
        self.syntax_error(kinds::SYNTAX.at(self.cursor.previous(), message).help_if_any(cure))
    }

    #[cold]
    pub fn stray_else(&mut self) -> Reported {
        let error = self.scene("a statement").stray_else();
        self.syntax_error(error)
    }

    #[cold]
    pub fn expected_name(&mut self) -> Reported {
        let token = self.token();
        let Kind::Keyword(_) = token.kind else { return self.expected("a name") };
        let message = format!("expected a name, but `{}` is a keyword", token.text(self.checker.unit));
        self.syntax_error(kinds::SYNTAX.at(token.span, message))
    }

    #[cold]
    pub fn expected_declaration(&mut self) -> Reported {
        let expected = self.expectation("a declaration");
        self.syntax_error(match self.token().kind {
            Kind::Punct(Punct::LeftBrace) if self.cursor.last().is(Punct::Semicolon) => {
                let end = self.cursor.previous();
                expected.note(end, "if that is a function's body, this `;` has parted it from its head").fix(end, "")
            }
            Kind::Keyword(_) => {
                expected.help("a statement can stand only in a function; is there one `}` too many above?")
            }
            _ => expected,
        })
    }

    /// A missing `;` at the end of a line is supplied, so that the next line is read as it was meant.
    #[cold]
    pub fn missing(&mut self, punct: Punct) -> Parse<Span> {
        if punct == Punct::Semicolon && (self.starts_a_line() || self.at(Punct::RightBrace)) {
            self.left_out(punct, "here");
            return Ok(self.bump().span);
        }
        Err(self.expected(&format!("`{punct}`")))
    }

    /// Reports that `punct` belongs before the current token, and puts it there.
    #[cold]
    pub fn left_out(&mut self, punct: Punct, place: &str) {
        self.syntax_error(
            kinds::SYNTAX.at(self.gap(), format!("expected `{punct}` {place}")).fix(self.gap(), punct.spelling()),
        );
        self.cursor.insert(punct);
    }

    #[cold]
    pub fn unclosed(&mut self, opening: Span, close: Punct) -> Reported {
        let error = self.expectation(&format!("`{close}`"));
        let error = match close {
            Punct::RightBrace if self.at(Kind::End) => self.scene("`}`").with_unclosed_brace(error),
            _ if error.message.starts_with(&format!("expected `{close}`")) => error.note(opening, "to match this"),
            _ => error,
        };
        self.syntax_error(error)
    }

    /// A function's declarator that is followed by an indented line has lost its `{`, and not its `;`.
    #[inline]
    pub fn mend_missing_body_brace(&mut self, declarator: &Declarator) {
        let may_start_a_body = matches!(self.token().kind, Kind::Keyword(_) | Kind::Identifier);
        if may_start_a_body
            && declarator.parameters().is_some_and(|list| !list.is_old_style())
            && self.starts_a_line()
            && self.is_indented(self.token().span)
        {
            self.left_out(Punct::LeftBrace, "to begin this function's body");
        }
    }

    /// A function that begins in the first column, inside another, means that the other has lost a `}`. If so, this
    /// goes back to its `start` and closes one block there.
    #[cold]
    pub fn mend_missing_closing_brace(&mut self, start: Mark) -> bool {
        let body = self.mark();
        self.cursor.rewind(start);
        let is_missing = !self.is_indented(self.token().span);
        if is_missing {
            let unclosed = kinds::SYNTAX.at(self.token().span, "expected `}` before this function");
            let unclosed = self.scene("`}`").with_unclosed_brace(unclosed);
            self.syntax_error(unclosed);
            self.cursor.insert(Punct::RightBrace);
        } else {
            self.cursor.rewind(body);
        }
        is_missing
    }

    /// Reports `include <stdio.h>` with no `#`, and skips its line.
    pub fn mend_missing_hash(&mut self) -> bool {
        let token = self.token();
        let is_missing = token.text(self.checker.unit) == "include"
            && matches!(self.peek().kind, Kind::Punct(Punct::Less) | Kind::String);
        if is_missing {
            let before = token.span.start.span();
            self.syntax_error(kinds::SYNTAX.at(token.span, "a directive begins with `#`").fix(before, "#"));
            self.bump();
            while !self.at(Kind::End) && !self.starts_a_line() {
                self.bump();
            }
        }
        is_missing
    }
}
