//! Directives: the lines that start with `#` (C17 6.10).

mod condition;
mod conditional;
mod embed;
mod include;
mod line;
mod pragma;
mod value;

pub use conditional::Conditional;
pub use embed::{Availability, Embedding};
use rcc_diagnostics::{Diagnostic, Kind};
use rcc_dialect::Standard;
use rcc_lex::{PpKind, PpToken, Punct, Reach};
use rcc_source::Span;
use rcc_unit::Unit;

use crate::files::Start;
use crate::preprocessor::span_of;
use crate::printer::spell;
use crate::{Form, Preprocessor, kinds};

/// After an error, the rest of the directive is dropped.
pub type Obeyed<T = ()> = Result<T, Box<Diagnostic>>;

/// How a conditional directive decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Condition,
    Defined,
    Undefined,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Directive {
    If(Test),
    Elif(Test),
    Else,
    Endif,
    Define,
    Undef,
    Include,
    IncludeNext,
    Embed,
    Line,
    Error,
    Warning,
    Pragma,
    Ident,
}

/// The commonest come first.
const DIRECTIVES: [(&str, Directive); 18] = [
    ("define", Directive::Define),
    ("endif", Directive::Endif),
    ("if", Directive::If(Test::Condition)),
    ("ifdef", Directive::If(Test::Defined)),
    ("ifndef", Directive::If(Test::Undefined)),
    ("else", Directive::Else),
    ("include", Directive::Include),
    ("undef", Directive::Undef),
    ("elif", Directive::Elif(Test::Condition)),
    ("elifdef", Directive::Elif(Test::Defined)),
    ("elifndef", Directive::Elif(Test::Undefined)),
    ("include_next", Directive::IncludeNext),
    ("embed", Directive::Embed),
    ("line", Directive::Line),
    ("error", Directive::Error),
    ("warning", Directive::Warning),
    ("pragma", Directive::Pragma),
    ("ident", Directive::Ident),
];

impl Directive {
    fn named(name: PpToken, unit: &Unit) -> Option<Directive> {
        let spelling = &unit.names[name.identifier()?];
        let &(_, directive) = DIRECTIVES.iter().find(|&&(known, _)| known == spelling)?;
        // A strict program from before C23 may have `#elifdef` in a skipped group, where it must mean nothing.
        let is_hidden = matches!(directive, Directive::Elif(Test::Defined | Test::Undefined))
            && !unit.dialect.is_gnu()
            && !unit.dialect.has(Standard::C23);
        (!is_hidden).then_some(directive)
    }

    /// Says why the unit's standard lacks the directive, if it does.
    fn pedantic_objection(self, unit: &Unit) -> Option<&'static str> {
        match self {
            Directive::IncludeNext | Directive::Ident => Some("is a GNU extension"),
            Directive::Embed | Directive::Warning | Directive::Elif(Test::Defined | Test::Undefined) => (!unit
                .dialect
                .has(Standard::C23))
            .then_some(if unit.dialect.is_cxx() { "is not part of C++17" } else { "is new in C23" }),
            _ => None,
        }
    }
}

impl Preprocessor {
    /// Obeys the directive whose `#` is at `hash`.
    pub(crate) fn directive(&mut self, hash: Span, unit: &mut Unit) {
        self.reach = Reach::Line;
        self.rescan.take_spacing();
        let name = self.on_line(unit);
        if let Err(error) = self.obey(name, hash.to(name.span), unit) {
            unit.report(*error);
            self.drop_line(unit);
        }
        self.reach = Reach::File;
    }

    /// Reads the directive to the end of its line, unless there is an error.
    fn obey(&mut self, name: PpToken, span: Span, unit: &mut Unit) -> Obeyed {
        let directive = match (Directive::named(name, unit), name.kind) {
            (Some(directive), _) => directive,
            (None, PpKind::End) => return Ok(()),
            (None, _) if self.form == Form::Assembly => {
                self.drop_line(unit);
                return Ok(());
            }
            (None, PpKind::Number) => return self.linemarker(name, unit),
            (None, _) => return Err(unknown_directive(name, unit).into()),
        };
        if let Some(objection) = directive.pedantic_objection(unit) {
            unit.report(kinds::EXTENSION.at(span, format!("`#{}` {objection}", name.text(&unit.names))));
        }
        match directive {
            Directive::If(test) => self.open_conditional(test, span, unit),
            Directive::Elif(_) | Directive::Else | Directive::Endif => {
                return self.end_taken_group(directive, span, unit);
            }
            Directive::Define | Directive::Undef if self.form == Form::Preprocessed => self.drop_line(unit),
            Directive::Define => self.define(unit)?,
            Directive::Undef => self.undefine(unit)?,
            Directive::Include => self.include_directive(Start::Usual, unit)?,
            Directive::IncludeNext => self.include_next(span, unit)?,
            Directive::Embed => self.embed(unit)?,
            Directive::Line => self.line(unit)?,
            Directive::Error => self.message(kinds::ERROR_DIRECTIVE, name, span, unit),
            Directive::Warning => self.message(kinds::WARNING_DIRECTIVE, name, span, unit),
            Directive::Pragma => {
                let tokens = self.collect(Self::on_line, unit);
                self.pragma(tokens, span, unit)?;
            }
            Directive::Ident => self.ident(unit)?,
        }
        Ok(())
    }

    /// `# error text` or `# warning text`
    fn message(&mut self, kind: &'static Kind, name: PpToken, span: Span, unit: &mut Unit) {
        let tokens = self.collect(Self::on_line, unit);
        let text = spell(std::iter::once(name).chain(tokens.iter().copied()), &unit.names);
        unit.report(kind.at(span.to(span_of(&tokens, span)), format!("#{text}")));
    }

    /// `# ident string`, a remark that changes nothing in the program.
    fn ident(&mut self, unit: &mut Unit) -> Obeyed {
        let remark = self.expanded_out_of_line(unit);
        if remark.kind != PpKind::String {
            return Err(expected("a string", remark, unit));
        }
        self.expect_line_end(kinds::EXTRA_TOKENS, unit);
        Ok(())
    }

    pub(crate) fn expect(&mut self, punct: Punct, unit: &mut Unit) -> Obeyed {
        let token = self.expanded_out_of_line(unit);
        if token.is(punct) { Ok(()) } else { Err(expected(&format!("`{punct}`"), token, unit)) }
    }

    pub(crate) fn expect_line_end(&mut self, kind: &'static Kind, unit: &mut Unit) {
        let extra = self.collect(Self::unexpanded_out_of_line, unit);
        report_extra(&extra, kind, unit);
    }

    fn drop_line(&mut self, unit: &mut Unit) {
        while self.rescan.pop(&mut self.state.macros).is_some_and(|token| !token.is_end()) {}
        while !self.on_line(unit).is_end() {}
    }
}

fn report_extra(extra: &[PpToken], kind: &'static Kind, unit: &mut Unit) {
    if !extra.is_empty() {
        unit.report(kind.at(span_of(extra, Span::NONE), "the directive has ended, so this is ignored"));
    }
}

fn unknown_directive(name: PpToken, unit: &Unit) -> Diagnostic {
    let spelling = name.text(&unit.names);
    if matches!(spelling, "assert" | "unassert" | "import" | "sccs") {
        return kinds::BAD_DIRECTIVE.at(name.span, format!("the obsolete directive `#{spelling}` is not supported"));
    }
    let error = kinds::BAD_DIRECTIVE.at(name.span, format!("there is no directive `#{spelling}`"));
    let distances = DIRECTIVES.iter().map(|&(known, _)| (strsim::osa_distance(known, &spelling.to_lowercase()), known));
    match distances.min() {
        Some((_, known)) if known == spelling => error.help("it is new in C23: use -std=c23"),
        Some((distance, known)) if distance <= known.len().div_ceil(3) => {
            error.help(format!("did you mean `#{known}`?")).fix(name.span, known)
        }
        _ => error,
    }
}

/// The error for finding `token` where `what` should be.
pub fn expected(what: &str, token: PpToken, unit: &Unit) -> Box<Diagnostic> {
    if token.kind == PpKind::Other {
        return rcc_lex::stray::error(token, unit).into();
    }
    let found =
        if token.is_end() { "the line ends here".to_owned() } else { format!("found `{}`", token.text(&unit.names)) };
    kinds::BAD_DIRECTIVE.at(token.span, format!("expected {what}, but {found}")).into()
}

/// How many more parentheses are open after `token` than before it.
pub fn nesting_change(token: PpToken) -> isize {
    isize::from(token.is(Punct::LeftParen)) - isize::from(token.is(Punct::RightParen))
}

/// The index of the partner of the `(` that `tokens` start with.
pub fn closing_parenthesis(tokens: impl Iterator<Item = PpToken>) -> Option<usize> {
    let mut depth = 0;
    let closing = tokens.into_iter().position(|token| {
        depth += nesting_change(token);
        depth <= 0
    });
    closing.filter(|&index| index > 0)
}
