//! Syntax errors that the tokens around them explain better than "expected" does.
//!
//! The grammar knows nothing of these. Once it has failed, each pattern here is tried on the tokens of the declaration.

use rcc_diagnostics::Diagnostic;
use rcc_dialect::Keyword;
use rcc_lex::Punct;
use rcc_source::Span;
use rcc_unit::Unit;

use crate::grammar::names_a_type;
use crate::kinds;
use crate::token::{Kind, Token};

/// What is written in other languages or by a slip of the fingers, and what C has for it.
const MISSPELT_OPERATORS: [(&str, &str); 9] = [
    ("=>", ">="),
    ("=<", "<="),
    ("<>", "!="),
    ("===", "=="),
    ("!==", "!="),
    (">=", ">="),
    ("<=", "<="),
    ("==", "=="),
    (":=", "="),
];

/// The token at which the grammar has failed, and those before it.
pub struct Scene<'a> {
    pub before: &'a [Token],
    pub here: Token,
    pub next: Token,
    pub unit: &'a Unit,
}

fn error(span: Span, message: impl Into<String>) -> Diagnostic {
    kinds::SYNTAX.at(span, message)
}

/// The index of the innermost `open` that is not closed by the end of `tokens`.
fn unclosed(tokens: &[Token], open: Punct, close: Punct) -> Option<usize> {
    let mut depth = 0;
    tokens.iter().rposition(|token| {
        depth += i32::from(token.is(close)) - i32::from(token.is(open));
        depth < 0
    })
}

/// The token before the innermost open parenthesis, and those after that parenthesis.
fn head_and_inside(tokens: &[Token]) -> Option<(Token, &[Token])> {
    let open = unclosed(tokens, Punct::LeftParen, Punct::RightParen)?;
    Some((*tokens[..open].last()?, &tokens[open + 1..]))
}

impl Scene<'_> {
    pub fn slip(&self) -> Option<Diagnostic> {
        let patterns = [
            Self::misspelt_operator,
            Self::half_a_comparison,
            Self::commas_in_for,
            Self::bare_condition,
            Self::condition_of_no_statement,
            Self::type_in_call,
            Self::brackets_before_name,
        ];
        patterns.iter().find_map(|pattern| pattern(self, *self.before.last()?))
    }

    fn text(&self, token: Token) -> &str {
        token.text(self.unit)
    }

    /// `a => b`, `a < = b`, `a and b`
    fn misspelt_operator(&self, last: Token) -> Option<Diagnostic> {
        if let word @ ("and" | "or") = self.text(self.here) {
            let meant = if word == "and" { "&&" } else { "||" };
            return Some(error(self.here.span, format!("C writes `{word}` as `{meant}`")).fix(self.here.span, meant));
        }
        [(last, self.here), (self.here, self.next)].into_iter().find_map(|(first, second)| {
            let (joined, span) = ([self.text(first), self.text(second)].concat(), first.span.to(second.span));
            let &(_, meant) = MISSPELT_OPERATORS.iter().find(|it| it.0 == joined)?;
            let is_written = !first.span.start.is_in_expansion() && !second.span.start.is_in_expansion();
            let message = format!("`{}` is no operator", self.unit.sources.text(span));
            is_written.then(|| error(span, message).help(format!("did you mean `{meant}`?")).fix(span, meant))
        })
    }

    /// `n > 1 && < 9`
    fn half_a_comparison(&self, last: Token) -> Option<Diagnostic> {
        use Punct::*;
        let compares =
            matches!(self.here.kind, Kind::Punct(Less | Greater | LessEqual | GreaterEqual | EqualEqual | BangEqual));
        (compares && (last.is(AmpAmp) || last.is(PipePipe))).then(|| {
            error(self.here.span, format!("this `{}` has nothing on its left", self.text(self.here)))
                .help("each comparison names both its sides, as in `n > 1 && n < 9`")
        })
    }

    /// `for (i = 0, i < n, i++)`
    fn commas_in_for(&self, _: Token) -> Option<Diagnostic> {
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
    fn bare_condition(&self, last: Token) -> Option<Diagnostic> {
        matches!(last.kind, Kind::Keyword(Keyword::If | Keyword::While | Keyword::Switch | Keyword::For)).then(|| {
            let keyword = self.text(last);
            error(self.here.span, format!("expected `(` after `{keyword}`"))
                .help(format!("all that controls the statement goes in parentheses: `{keyword} (...)`"))
        })
    }

    /// `else (n > 0) {`, `elif (n > 0) {`
    fn condition_of_no_statement(&self, last: Token) -> Option<Diagnostic> {
        let (head, _) =
            head_and_inside(&self.before[..self.before.len() - 1]).filter(|_| last.is(Punct::RightParen))?;
        let message = match self.text(head) {
            "else" if self.here.is(Punct::LeftBrace) => "`else` takes no condition".to_owned(),
            word @ ("elif" | "elsif" | "elseif") => format!("`{word}` is no keyword"),
            _ => return None,
        };
        Some(error(head.span, message).help("to test another condition, write `else if`").fix(head.span, "else if"))
    }

    /// `add(int x, int y)`, where a value is needed.
    fn type_in_call(&self, last: Token) -> Option<Diagnostic> {
        let is_type = |it: Token| matches!(it.kind, Kind::Keyword(keyword) if names_a_type(keyword));
        let starts_argument = last.is(Punct::LeftParen) || last.is(Punct::Comma);
        head_and_inside(self.before).filter(|it| it.0.is(Kind::Identifier))?;
        (starts_argument && is_type(self.here) && self.next.is(Kind::Identifier)).then(|| {
            let ty = Span { end: self.next.span.start, ..self.here.span };
            error(self.here.span, format!("expected a value, but `{}` is a type", self.text(self.here)))
                .help("only a declaration gives the types of the parameters: a call gives just the values")
                .fix(ty, "")
        })
    }

    /// `int[] marks`
    fn brackets_before_name(&self, last: Token) -> Option<Diagnostic> {
        let is_type = matches!(last.kind, Kind::Keyword(keyword) if names_a_type(keyword));
        (is_type && self.here.is(Punct::LeftBracket)).then(|| {
            error(self.here.span, "expected a name before `[`: an array's brackets go after its name")
                .help(format!("write `{} name[]`", self.text(last)))
        })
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
