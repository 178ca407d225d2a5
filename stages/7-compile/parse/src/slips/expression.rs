//! Slips in operators, calls and numbers.

use rcc_diagnostics::Diagnostic;
use rcc_lex::Punct;
use rcc_source::Span;

use super::{Scene, error, head_and_inside, is_type};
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

fn is_operand(token: Token) -> bool {
    matches!(token.kind, Kind::Identifier | Kind::Number | Kind::Character | Kind::String)
}

impl Scene<'_> {
    /// `a => b`, `a < = b`, `a and b`
    pub(super) fn misspelt_operator(&self, last: Token) -> Option<Diagnostic> {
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
    pub(super) fn half_a_comparison(&self, last: Token) -> Option<Diagnostic> {
        use Punct::*;
        let compares =
            matches!(self.here.kind, Kind::Punct(Less | Greater | LessEqual | GreaterEqual | EqualEqual | BangEqual));
        (compares && (last.is(AmpAmp) || last.is(PipePipe))).then(|| {
            error(self.here.span, format!("this `{}` has nothing on its left", self.text(self.here)))
                .help("each comparison names both its sides, as in `n > 1 && n < 9`")
        })
    }

    /// `add(int x, int y)`, where a value is needed.
    pub(super) fn type_in_call(&self, last: Token) -> Option<Diagnostic> {
        let starts_argument = last.is(Punct::LeftParen) || last.is(Punct::Comma);
        head_and_inside(self.before).filter(|it| it.0.is(Kind::Identifier))?;
        (starts_argument && is_type(self.here) && self.next.is(Kind::Identifier)).then(|| {
            let ty = Span { end: self.next.span.start, ..self.here.span };
            error(self.here.span, format!("expected a value, but `{}` is a type", self.text(self.here)))
                .help("only a declaration gives the types of the parameters: a call gives just the values")
                .fix(ty, "")
        })
    }

    /// `sum(marks[], 3)`
    pub(super) fn brackets_in_call(&self, last: Token) -> Option<Diagnostic> {
        (last.is(Punct::LeftBracket) && self.here.is(Punct::RightBracket)).then(|| {
            let brackets = last.span.to(self.here.span);
            error(brackets, "expected an index between these brackets")
                .help("only a declaration has empty brackets: the whole array is named without them")
                .fix(brackets, "")
        })
    }

    /// `marks = {1, 2, 3};`, in C.
    pub(super) fn list_assigned(&self, last: Token) -> Option<Diagnostic> {
        (last.is(Punct::Equal) && self.here.is(Punct::LeftBrace) && !self.unit.dialect.is_cxx()).then(|| {
            error(self.here.span, "expected a value, but a list in braces can stand only in a declaration")
                .help("give the list where the variable is declared, or assign one element at a time")
        })
    }

    /// `1,000`, `3,14`
    pub(super) fn comma_in_number(&self, last: Token) -> Option<Diagnostic> {
        let whole = self.back(1).filter(|it| it.is(Kind::Number) && it.span.end == last.span.start)?;
        (last.is(Punct::Comma) && self.here.is(Kind::Number) && last.span.end == self.here.span.start).then(|| {
            error(whole.span.to(self.here.span), "a number has no `,` in it")
                .help("write its digits together, with `.` before a fraction")
        })
    }

    /// `printf("%d" n)`, `cout << "n is " n`, `puts("say "no" twice")`
    pub(super) fn operands_side_by_side(&self, last: Token) -> Option<Diagnostic> {
        let (gap, earlier) = (last.span.end.span(), self.back(1)?);
        if !is_operand(last) || !is_operand(self.here) || !self.is_on_one_line(last, self.here) {
            return None;
        }
        if last.is(Kind::String) && self.next.is(Kind::String) && self.here.span.end == self.next.span.start {
            let early = error(last.span, "this string ends at its second `\"`");
            return Some(early.help("a quotation mark inside a string is written `\\\"`"));
        }
        let is_call = head_and_inside(self.before).is_some_and(|it| it.0.is(Kind::Identifier));
        let (missing, parted) = match earlier.kind {
            Kind::Punct(Punct::LeftBrace | Punct::Comma) if self.wanted == "`}`" => (",", "the items of a list"),
            Kind::Punct(Punct::LessLess) => (" <<", "the things that are written"),
            Kind::Punct(Punct::LeftParen | Punct::Comma) if is_call && !last.is(Kind::Identifier) => (",", "arguments"),
            _ => return None,
        };
        Some(error(gap, format!("expected `{}` between {parted}", missing.trim())).fix(gap, missing))
    }
}
