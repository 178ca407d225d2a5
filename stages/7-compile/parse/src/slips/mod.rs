//! Syntax errors that the tokens around them explain better than "expected" does.
//!
//! The grammar knows nothing of these. Once it has failed, each pattern here is tried on the tokens of the declaration.

mod declaration;
mod expression;
mod statement;

use rcc_diagnostics::Diagnostic;
use rcc_lex::Punct;
use rcc_source::{Pos, Span};
use rcc_unit::Unit;

use crate::grammar::names_a_type;
use crate::kinds;
use crate::token::{Kind, Token};

/// The token at which the grammar has failed, and those before it.
pub struct Scene<'a> {
    pub before: &'a [Token],
    pub here: Token,
    pub next: Token,
    /// What the grammar would have taken, in words.
    pub wanted: &'a str,
    pub unit: &'a Unit,
}

fn error(span: Span, message: impl Into<String>) -> Diagnostic {
    kinds::SYNTAX.at(span, message)
}

fn is_type(token: Token) -> bool {
    matches!(token.kind, Kind::Keyword(keyword) if names_a_type(keyword))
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
            Self::brackets_in_call,
            Self::list_assigned,
            Self::comma_in_number,
            Self::condition_in_two_parts,
            Self::case_of_many_values,
            Self::impossible_name,
            Self::parameters_without_comma,
            Self::body_without_parameters,
            Self::reference_in_c,
            Self::access_of_one_member,
            Self::call_outside_function,
            Self::member_with_parentheses,
            Self::operands_side_by_side,
        ];
        self.foreign_line().or_else(|| patterns.iter().find_map(|pattern| pattern(self, *self.before.last()?)))
    }

    fn text(&self, token: Token) -> &str {
        token.text(self.unit)
    }

    /// What a tool has put at the start of a line: the number in a listing, or the mark of a merge that failed.
    fn foreign_line(&self) -> Option<Diagnostic> {
        let (sources, span) = (&self.unit.sources, self.here.span);
        let file = &sources[sources.file_at(span.start)?];
        let line = file.text.line(file.physical_line(sources.used_at(span.start)));
        if ["<<<<<<< ", "=======", ">>>>>>> "].iter().any(|it| line.starts_with(it)) {
            let cure = "keep the lines that you want from the two versions, and delete the marks";
            return Some(error(span, "this line marks a conflict in version control").help(cure));
        }
        let is_numbered = self.here.is(Kind::Number) && line.trim_start().starts_with(self.text(self.here));
        (is_numbered && self.wanted == "a declaration").then(|| {
            error(span, "expected a declaration, but this line begins with a number")
                .help("if the numbers of a listing were copied with it, take them away")
        })
    }

    /// The token that stands `count` places before the last one that was read.
    fn back(&self, count: usize) -> Option<Token> {
        self.before.iter().rev().nth(count).copied()
    }

    fn is_on_one_line(&self, first: Token, second: Token) -> bool {
        !self.unit.sources.text(first.span.to(second.span)).contains('\n')
    }

    /// Where a macro's definition has the `;` that is here, or has come just before, or stands in open parentheses.
    pub fn semicolon_of_macro(&self) -> Option<Pos> {
        let inside = head_and_inside(self.before).map_or(&[][..], |it| it.1);
        let mut suspects = [&self.here].into_iter().chain(self.before.last()).chain(inside);
        let semicolon = suspects.find(|it| it.is(Punct::Semicolon) && it.span.start.is_in_expansion())?;
        Some(self.unit.sources.spelled_at(semicolon.span.start))
    }
}
