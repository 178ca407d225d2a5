//! `#define` and `#undef`.

use rcc_diagnostics::Diagnostic;
use rcc_dialect::Standard;
use rcc_lex::{Flags, PpKind, PpToken, Punct, stray};
use rcc_source::{Id, Name, Span};
use rcc_unit::Unit;

use super::table::{Ban, BodyToken, MacroKind, ParameterId};
use super::{Macro, Words};
use crate::directives::{Obeyed, expected};
use crate::{Preprocessor, kinds};

impl Preprocessor {
    /// `# define identifier replacement-list` or `# define identifier( parameters ) replacement-list`
    pub(crate) fn define(&mut self, unit: &mut Unit) -> Obeyed {
        let name = self.definable_name(unit)?;
        self.scratch.parameters.clear();
        let kind = self.signature_and_body(unit);
        for &parameter in &self.scratch.parameters {
            self.scratch.parameter_ids[parameter] = None;
        }
        let kind = kind?;
        check_operators(&self.scratch.body, kind, self.words, unit)?;

        let macros = &mut self.state.macros;
        let parameters = macros.parameters.add(self.scratch.parameters.iter().copied());
        let body = macros.bodies.add(self.scratch.body.iter().copied());
        let definition = Macro { name: name.spelling, defined_at: name.span, kind, parameters, body };
        if let Some(earlier) = macros.get(name.spelling).filter(|earlier| !macros.are_identical(earlier, &definition)) {
            unit.report(redefinition(&earlier, name, unit));
        }
        macros.define(definition);
        Ok(())
    }

    /// `# undef identifier`
    pub(crate) fn undefine(&mut self, unit: &mut Unit) -> Obeyed {
        let name = self.definable_name(unit)?;
        let earlier = self.state.macros.get(name.spelling);
        if earlier.is_some_and(|earlier| is_the_implementations(&earlier, unit)) {
            let message = format!("`{}` is built in, and should not be undefined", name.text(&unit.names));
            unit.report(kinds::BUILTIN_REDEFINED.at(name.span, message));
        }
        self.state.macros.undefine(name.spelling);
        self.expect_line_end(kinds::EXTRA_TOKENS, unit);
        Ok(())
    }

    pub(crate) fn macro_name(&mut self, unit: &mut Unit) -> Obeyed<PpToken> {
        let name = self.unexpanded_out_of_line(unit);
        if name.kind == PpKind::Identifier { Ok(name) } else { Err(expected("the name of a macro", name, unit)) }
    }

    fn definable_name(&mut self, unit: &mut Unit) -> Obeyed<PpToken> {
        let name = self.macro_name(unit)?;
        if name.spelling == self.words.defined {
            return Err(kinds::BAD_DEFINITION
                .at(name.span, "`defined` is an operator, and cannot name a macro")
                .into());
        }
        Ok(name)
    }

    /// Reads the rest of a `#define` into the scratch lists.
    fn signature_and_body(&mut self, unit: &mut Unit) -> Obeyed<MacroKind> {
        let mut token = self.on_line(unit);
        let mut kind = MacroKind::Object;
        if token.is(Punct::LeftParen) && !token.has_space_before() {
            kind = self.parameters(unit)?;
            token = self.on_line(unit);
        } else if !token.is_end() && !token.has_space_before() && !unit.dialect.predates(Standard::C99) {
            unit.report(kinds::SLOPPY_DEFINITION.at(token.span, "a macro's name must be followed by a space"));
        }
        self.scratch.body.clear();
        token = token.spaced(Flags::empty());
        while !token.is_end() {
            let parameter = token.identifier().and_then(|name| *self.scratch.parameter_ids.get(name)?);
            if parameter.is_none() && !(kind == MacroKind::Variadic && token.identifier() == Some(self.words.va_opt)) {
                self.check_usable(token, unit);
            }
            if let Some(quote) = stray::open_quote(token, unit) {
                unit.report(
                    kinds::SLOPPY_DEFINITION.at(token.span, format!("there is no closing `{quote}` on this line")),
                );
            }
            self.scratch.body.push(BodyToken { token, parameter });
            token = self.on_line(unit);
        }
        Ok(kind)
    }

    /// `)`, `a, b )`, `a, ... )` or GNU's `a, rest... )`
    fn parameters(&mut self, unit: &mut Unit) -> Obeyed<MacroKind> {
        loop {
            let token = self.on_line(unit);
            match token.kind {
                PpKind::Punct(Punct::RightParen) if self.scratch.parameters.is_empty() => {
                    return Ok(MacroKind::Function);
                }
                PpKind::Punct(Punct::Ellipsis) => {
                    if unit.dialect.predates(Standard::C99) || unit.dialect.predates(Standard::Cxx11) {
                        let message = format!("{} has no variadic macros", unit.dialect.standard);
                        unit.report(kinds::VARIADIC_EXTENSION.at(token.span, message));
                    }
                    self.add_parameter(self.words.va_args, token.span, unit)?;
                    break;
                }
                PpKind::Identifier => {
                    self.check_usable(token, unit);
                    self.add_parameter(token.spelling, token.span, unit)?;
                }
                _ => return Err(expected("the name of a parameter", token, unit)),
            }
            let separator = self.on_line(unit);
            match separator.kind {
                PpKind::Punct(Punct::Comma) => {}
                PpKind::Punct(Punct::RightParen) => return Ok(MacroKind::Function),
                PpKind::Punct(Punct::Ellipsis) => {
                    unit.report(
                        kinds::VARIADIC_EXTENSION.at(token.span, "naming the variable arguments is a GNU extension"),
                    );
                    break;
                }
                _ => return Err(expected("`,` or `)`", separator, unit)),
            }
        }
        let closing = self.on_line(unit);
        if closing.is(Punct::RightParen) {
            Ok(MacroKind::Variadic)
        } else {
            Err(expected("`)` after `...`", closing, unit))
        }
    }

    fn add_parameter(&mut self, name: Name, span: Span, unit: &Unit) -> Obeyed {
        let id = ParameterId::from_index(self.scratch.parameters.len());
        self.scratch.parameters.push(name);
        match self.scratch.parameter_ids.entry(name).replace(id) {
            None => Ok(()),
            Some(_) => {
                Err(kinds::BAD_DEFINITION.at(span, format!("two parameters are named `{}`", &unit.names[name])).into())
            }
        }
    }

    /// Reports an identifier that may not be written here.
    #[inline]
    pub(crate) fn check_usable(&self, token: PpToken, unit: &mut Unit) {
        if let Some(ban) = token.identifier().and_then(|name| self.state.macros.binding(name).ban) {
            report_banned(token.spelling, token.span, ban, unit);
        }
    }
}

#[cold]
fn report_banned(name: Name, span: Span, ban: Ban, unit: &mut Unit) {
    let (kind, rule) = match ban {
        Ban::Poisoned => (kinds::POISONED, "is forbidden by `#pragma GCC poison`"),
        Ban::ForVariadicMacros => {
            (kinds::MISPLACED_VARIADIC_NAME, "belongs in the body of a macro whose last parameter is `...`")
        }
    };
    unit.report(kind.at(span, format!("`{}` {rule}", &unit.names[name])));
}

/// C17 6.10.8p2
fn is_the_implementations(definition: &Macro, unit: &Unit) -> bool {
    matches!(definition.kind, MacroKind::Builtin(_))
        || matches!(&unit.names[definition.name], "__STDC__" | "__STDC_VERSION__" | "__STDC_HOSTED__")
}

fn redefinition(earlier: &Macro, name: PpToken, unit: &Unit) -> Diagnostic {
    let spelling = name.text(&unit.names);
    if is_the_implementations(earlier, unit) {
        return kinds::BUILTIN_REDEFINED
            .at(name.span, format!("`{spelling}` is built in, and should not be defined again"));
    }
    kinds::REDEFINED
        .at(name.span, format!("the macro `{spelling}` is defined again, differently"))
        .note(earlier.defined_at, "it was first defined here")
        .help(format!("if that is meant, write `#undef {spelling}` first"))
}

/// C17 6.10.3.2p1, 6.10.3.3p1 and C23 6.10.5.1p3. Substitution relies on all three.
fn check_operators(body: &[BodyToken], kind: MacroKind, words: Words, unit: &mut Unit) -> Obeyed {
    let fault = |item: &BodyToken, message| Err(kinds::BAD_DEFINITION.at(item.token.span, message).into());
    if let Some(paste) = [body.first(), body.last()].into_iter().flatten().find(|end| end.token.is(Punct::HashHash)) {
        return fault(paste, "`##` needs a token on each side");
    }
    if kind == MacroKind::Object {
        return Ok(());
    }
    let is_va_opt = |item: &BodyToken| kind == MacroKind::Variadic && item.token.identifier() == Some(words.va_opt);
    for (index, item) in body.iter().enumerate() {
        let rest = &body[index + 1..];
        if item.token.is(Punct::Hash) && !rest.first().is_some_and(|next| next.parameter.is_some() || is_va_opt(next)) {
            return fault(item, "`#` must be followed by a parameter of the macro");
        }
        if is_va_opt(item) {
            let Some(inside) = parenthesized(rest) else {
                return fault(item, "`__VA_OPT__` needs `(` and a matching `)`");
            };
            if let Some(nested) = inside.iter().find(|item| is_va_opt(item)) {
                return fault(nested, "`__VA_OPT__` cannot stand inside another");
            }
            check_operators(inside, kind, words, unit)?;
            if !unit.dialect.has(Standard::C23) && !unit.dialect.is_gnu() {
                unit.report(kinds::VARIADIC_EXTENSION.at(item.token.span, "`__VA_OPT__` is new in C23 and C++20"));
            }
        }
    }
    Ok(())
}

/// What lies between the `(` that `body` starts with and its partner.
pub fn parenthesized(body: &[BodyToken]) -> Option<&[BodyToken]> {
    crate::directives::closing_parenthesis(body.iter().map(|item| item.token)).map(|closing| &body[1..closing])
}
