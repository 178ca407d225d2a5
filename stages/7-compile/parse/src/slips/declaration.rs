//! Slips in declarations, many of them the habits of other languages.

use rcc_diagnostics::Diagnostic;
use rcc_dialect::Keyword;
use rcc_lex::Punct;

use super::{Scene, error, is_type};
use crate::token::{Kind, Token};

impl Scene<'_> {
    /// `int[] marks`
    pub(super) fn brackets_before_name(&self, last: Token) -> Option<Diagnostic> {
        (is_type(last) && self.here.is(Punct::LeftBracket)).then(|| {
            error(self.here.span, "expected a name before `[`: an array's brackets go after its name")
                .help(format!("write `{} name[]`", self.text(last)))
        })
    }

    /// `int 2nd`, `int first name`, `int first-name`
    pub(super) fn impossible_name(&self, last: Token) -> Option<Diagnostic> {
        const RULE: &str = "a name is made of letters, digits and `_`";
        if is_type(last) && self.here.is(Kind::Number) {
            return Some(error(self.here.span, "expected a name, which cannot begin with a digit"));
        }
        if !last.is(Kind::Identifier) || !is_type(self.back(1)?) || !self.is_on_one_line(last, self.here) {
            return None;
        }
        match (self.here.kind, self.next.kind) {
            (Kind::Punct(Punct::Minus), Kind::Identifier) => {
                Some(error(self.here.span, "a name cannot have `-` in it").help(RULE).fix(self.here.span, "_"))
            }
            (Kind::Identifier, Kind::Punct(Punct::Equal | Punct::Semicolon)) => Some(
                error(last.span.to(self.here.span), "expected one name, but here are two words")
                    .help(format!("{RULE}, and `,` goes between two names")),
            ),
            _ => None,
        }
    }

    /// `int add(int a int b)`, `int add(int a; int b)`
    pub(super) fn parameters_without_comma(&self, last: Token) -> Option<Diagnostic> {
        let place = match self.here.is(Punct::Semicolon) {
            true => {
                is_type(self.next).then_some(self.here.span).filter(|_| self.is_on_one_line(self.here, self.next))?
            }
            false => {
                is_type(self.here).then_some(last.span.end.span()).filter(|_| self.is_on_one_line(last, self.here))?
            }
        };
        (self.wanted == "`)`" && last.is(Kind::Identifier) && is_type(self.back(1)?))
            .then(|| error(place, "expected `,` between parameters").fix(place, ","))
    }

    /// `int main {`
    pub(super) fn body_without_parameters(&self, last: Token) -> Option<Diagnostic> {
        (last.is(Kind::Identifier) && self.here.is(Punct::LeftBrace) && is_type(self.back(1)?)).then(|| {
            let gap = last.span.end.span();
            error(gap, "expected `(`: a function has parentheses, even with no parameters").fix(gap, "(void)")
        })
    }

    /// `void swap(int &a, int &b)`, in C.
    pub(super) fn reference_in_c(&self, last: Token) -> Option<Diagnostic> {
        (is_type(last) && self.here.is(Punct::Amp) && !self.unit.dialect.is_cxx()).then(|| {
            error(self.here.span, "this `&` would declare a reference, which C does not have")
                .help("declare a pointer with `*`, and give it an address with `&`; or name the file `.cpp`")
        })
    }

    /// `public int size;`
    pub(super) fn access_of_one_member(&self, last: Token) -> Option<Diagnostic> {
        let is_access = matches!(last.kind, Kind::Keyword(Keyword::Public | Keyword::Protected | Keyword::Private));
        (is_access && self.wanted == "`:`").then(|| {
            let gap = last.span.end.span();
            error(gap, format!("expected `:` after `{}`", self.text(last)))
                .help("it is a label, which holds for all the members after it")
                .fix(gap, ":")
        })
    }

    /// `puts("done");`, where only a declaration can stand.
    pub(super) fn call_outside_function(&self, last: Token) -> Option<Diagnostic> {
        let is_value = matches!(self.here.kind, Kind::Number | Kind::Character | Kind::String);
        let name = self.back(1).filter(|it| it.is(Kind::Identifier))?;
        let is_first = self.back(2).is_none_or(|it| it.is(Punct::Semicolon) || it.is(Punct::RightBrace));
        (matches!(self.wanted, "a parameter" | "a type") && is_value && last.is(Punct::LeftParen) && is_first).then(
            || {
                error(name.span, "a call can stand only in a function")
                    .help("move it into one; or is there one `}` too many above?")
            },
        )
    }

    /// `std::vector<int> marks(10);`, in a class.
    pub(super) fn member_with_parentheses(&self, last: Token) -> Option<Diagnostic> {
        let is_value = matches!(self.here.kind, Kind::Number | Kind::Character | Kind::String);
        (self.wanted == "a type" && is_value && last.is(Punct::LeftParen)).then(|| {
            error(self.here.span, "expected the type of a parameter, since these parentheses declare a function")
                .help("a member gets its first value with `= value`, or after a constructor's `:`")
        })
    }
}
