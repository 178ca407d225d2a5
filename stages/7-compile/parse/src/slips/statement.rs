//! Slips in the heads and the braces of statements.

use rcc_diagnostics::Diagnostic;
use rcc_dialect::Keyword;
use rcc_lex::Punct;

use super::{Scene, error, head_and_inside, unclosed};
use crate::token::{Kind, Token};

impl Scene<'_> {
    /// `for (i = 0, i < n, i++)`
    pub(super) fn commas_in_for(&self, _: Token) -> Option<Diagnostic> {
        let (_, inside) = head_and_inside(self.before).filter(|it| it.0.is(Keyword::For))?;
        let is_outermost = |index| unclosed(&inside[..index], Punct::LeftParen, Punct::RightParen).is_none();
        let comma = (0..inside.len()).rev().find(|&it| inside[it].is(Punct::Comma)).filter(|&it| is_outermost(it))?;
        let has_too_few = inside.iter().filter(|it| it.is(Punct::Semicolon)).count() < 2;
        (has_too_few && (self.here.is(Punct::RightParen) || !inside.iter().any(|it| it.is(Punct::Semicolon)))).then(
            || {
                error(inside[comma].span, "expected `;` between the three parts of a `for`, and not `,`")
                    .help("write `for (i = 0; i < n; i++)`")
            },
        )
    }

    /// `if n > 0 {`
    pub(super) fn bare_condition(&self, last: Token) -> Option<Diagnostic> {
        matches!(last.kind, Kind::Keyword(Keyword::If | Keyword::While | Keyword::Switch | Keyword::For)).then(|| {
            let keyword = self.text(last);
            error(self.here.span, format!("expected `(` after `{keyword}`"))
                .help(format!("all that controls the statement goes in parentheses: `{keyword} (...)`"))
        })
    }

    /// `else (n > 0) {`, `elif (n > 0) {`
    pub(super) fn condition_of_no_statement(&self, last: Token) -> Option<Diagnostic> {
        let (head, _) =
            head_and_inside(&self.before[..self.before.len() - 1]).filter(|_| last.is(Punct::RightParen))?;
        let message = match self.text(head) {
            "else" if self.here.is(Punct::LeftBrace) => "`else` takes no condition".to_owned(),
            word @ ("elif" | "elsif" | "elseif") => format!("`{word}` is no keyword"),
            _ => return None,
        };
        Some(error(head.span, message).help("to test another condition, write `else if`").fix(head.span, "else if"))
    }

    /// `if (a) && (b)`. GNU C takes `&&` for the address of a label, and so fails a token later.
    pub(super) fn condition_in_two_parts(&self, last: Token) -> Option<Diagnostic> {
        let joins = |it: Token| it.is(Punct::AmpAmp) || it.is(Punct::PipePipe);
        let (operator, before) = match joins(last) {
            true => (last, self.before.split_last()?.1),
            false => (Some(self.here).filter(|&it| joins(it))?, self.before),
        };
        let (close, inside) = before.split_last().filter(|it| it.0.is(Punct::RightParen))?;
        let (head, _) = head_and_inside(inside).filter(|it| it.0.is(Keyword::If) || it.0.is(Keyword::While))?;
        let message = format!("the condition has ended before this `{}`", self.text(operator));
        let cure = format!("one pair of parentheses goes round all of it: `{} ((a) && (b))`", self.text(head));
        Some(error(operator.span, message).help(cure).note(close.span, "it ends here"))
    }

    /// `case 1, 2:`, `case > 5:`
    pub(super) fn case_of_many_values(&self, last: Token) -> Option<Diagnostic> {
        use Punct::*;
        let cure = match self.here.kind {
            Kind::Punct(Comma) if self.back(1)?.is(Keyword::Case) => "give each its own label: `case 1: case 2:`",
            Kind::Punct(Less | Greater | LessEqual | GreaterEqual) if last.is(Keyword::Case) => {
                "to test for a range, use `if` and `else if`"
            }
            _ => return None,
        };
        Some(error(self.here.span, "a `case` takes one constant").help(cure))
    }

    /// Says why the `else` that is here has no `if`.
    pub fn stray_else(&self) -> Diagnostic {
        let stray = error(self.here.span, "this `else` has no `if`");
        let block =
            unclosed(self.before, Punct::LeftBrace, Punct::RightBrace).map_or(self.before, |it| &self.before[it + 1..]);
        let (mut depth, mut parentheses) = (0, 0);
        let last_if = block.iter().rposition(|token| {
            depth += i32::from(token.is(Punct::RightBrace)) - i32::from(token.is(Punct::LeftBrace));
            depth == 0 && token.is(Keyword::If)
        });
        let Some(last_if) = last_if else { return stray };
        let mut body = block[last_if + 1..].iter().skip_while(|token| {
            parentheses += i32::from(token.is(Punct::LeftParen)) - i32::from(token.is(Punct::RightParen));
            parentheses > 0
        });
        match body.nth(1) {
            Some(end) if end.is(Punct::Semicolon) => stray.note(end.span, "this `;` has ended the `if`").fix(end.span, ""),
            _ => stray.note(block[last_if].span, "this `if` has ended").help(
                "an `if` governs one statement, which `else` must follow at once: put several in braces, with no `;` after",
            ),
        }
    }

    /// Adds the first `{` whose `}` starts a line further left than its own line starts.
    pub fn with_unclosed_brace(&self, error: Diagnostic) -> Diagnostic {
        let (mut open, mut line, mut indentation) = (Vec::new(), None, 0);
        for token in self.before {
            let Some(place) = self.unit.sources.location(token.span.start) else { continue };
            let starts_line = line.replace(place.line) != Some(place.line);
            indentation = if starts_line { place.column } else { indentation };
            if token.is(Punct::LeftBrace) {
                open.push((token.span, indentation));
            } else if token.is(Punct::RightBrace)
                && let Some((brace, _)) = open.pop().filter(|it| starts_line && indentation < it.1)
            {
                return error.note(brace, "by the indentation, it is this `{` that is not closed");
            }
        }
        open.last().into_iter().fold(error, |error, &(brace, _)| error.note(brace, "this `{` is not closed"))
    }
}
