//! One use of a macro, from its name to the tokens that stand in for it.

use rcc_diagnostics::Diagnostic;
use rcc_diagnostics::limits::{NESTING, TOKENS_FROM_ONE_MACRO_USE};
use rcc_lex::{Flags, PpKind, PpToken, Punct};
use rcc_source::Span;
use rcc_unit::Unit;

use super::arguments::Arguments;
use super::rescan::{Cost, Producer};
use super::substitute::Call;
use super::table::MacroKind;
use super::{Macro, MacroId};
use crate::directives::Obeyed;
use crate::preprocessor::span_of;
use crate::views::Step;
use crate::{Preprocessor, kinds};

impl Preprocessor {
    /// Replaces the macro that `name` names. `None` if the replacement now waits to be rescanned; otherwise the one
    /// token that takes the place of `name`, which may be itself.
    pub(crate) fn replace(&mut self, name: PpToken, id: MacroId, unit: &mut Unit) -> Option<PpToken> {
        let definition = self.state.macros.definitions[id];
        let depth = self.rescan.depth();
        if self.rescan.is_idle() && self.rescan.nesting == 0 {
            (self.rescan.site, self.rescan.cost) = (name.span, Cost::default());
        }
        if definition.takes_arguments() && !self.parenthesis_follows(unit) {
            self.trace(depth, name.span, Step::NoArguments(name), unit);
            return Some(name);
        }
        self.rescan.nesting += 1;
        let outcome = match definition.kind {
            _ if self.rescan.nesting > NESTING => Err(too_deep(self.rescan.site).into()),
            MacroKind::Builtin(builtin) => self.builtin(builtin, name, depth, unit),
            _ => {
                let (mut arguments, mut result) = self.scratch.calls.pop().unwrap_or_default();
                let outcome = self.call(name, definition, depth, &mut arguments, &mut result, unit);
                self.scratch.calls.push((arguments, result));
                outcome.map(|()| None)
            }
        };
        self.rescan.nesting -= 1;
        // A zero fits almost anywhere, so it spares the parser a second error.
        outcome.unwrap_or_else(|error| {
            unit.report(*error);
            Some(PpToken::new(PpKind::Number, unit.names.intern("0"), name.span).spaced(name.flags))
        })
    }

    /// Looks past the end of replacements, but not past a directive or the end of a file.
    fn parenthesis_follows(&mut self, unit: &mut Unit) -> bool {
        match self.rescan.peek(&mut self.state.macros) {
            Some(next) => next.is(Punct::LeftParen),
            None => self.lexer.peek(self.reach, unit) == Some(b'('),
        }
    }

    fn call(
        &mut self,
        name: PpToken,
        definition: Macro,
        depth: usize,
        arguments: &mut Arguments,
        result: &mut Vec<PpToken>,
        unit: &mut Unit,
    ) -> Obeyed {
        arguments.clear();
        result.clear();
        let span = if definition.takes_arguments() {
            self.collect_arguments(name, &definition, arguments, unit)?
        } else {
            name.span
        };
        self.trace(depth, span, Step::Use { name, arguments: arguments.as_written(), definition: &definition }, unit);
        let (consumed, before) = (1 + arguments.as_written().len(), self.rescan.cost.tokens);
        self.charge(consumed)?;

        let body = &self.state.macros.bodies[definition.body];
        if let Some((first, last)) = body.first().zip(body.last()) {
            let body = span_of(&[first.token, last.token], span);
            let start =
                unit.sources.add_expansion(definition.name, body, span).ok_or_else(|| out_of_positions(span))?;
            let mut call =
                Call { definition, arguments, span, shift: start.0.wrapping_sub(body.start.0), depth: depth + 1 };
            self.substitute(&mut call, 0..definition.body.len(), result, unit)?;
        }
        self.trace(depth + 1, span, Step::Substituted(result), unit);
        self.rescan.cost.tokens = before.saturating_sub(consumed) + result.len();
        self.charge(0)?;

        self.state.macros.binding_mut(definition.name).is_active = true;
        self.rescan.push(Producer::Macro(definition.name), result, name.flags, depth + 1);
        Ok(())
    }

    /// The next token that waits to be rescanned. The name of an active macro is marked, and so is never replaced,
    /// even when it is scanned again after the macro has ended (C17 6.10.3.4p2).
    #[inline]
    pub(crate) fn reread(&mut self, unit: &Unit) -> Option<PpToken> {
        let mut token = self.rescan.pop(&mut self.state.macros)?;
        if self.state.macros.invoked_by(token).is_some() && self.state.macros.binding(token.spelling).is_active {
            token.flags |= Flags::NO_EXPAND;
            self.trace(self.rescan.depth(), token.span, Step::Painted(token), unit);
        }
        Some(token)
    }

    /// Adds to the work that the current use has taken.
    #[inline]
    pub(super) fn charge(&mut self, work: usize) -> Obeyed {
        self.rescan.cost.work += work;
        if self.rescan.cost.is_excessive() { Err(too_large(self.rescan.site).into()) } else { Ok(()) }
    }

    #[inline]
    pub(super) fn trace(&mut self, depth: usize, span: Span, step: Step<'_>, unit: &Unit) {
        if let Some(trace) = &mut self.record.macros {
            trace.step(depth, span, step, &self.state.macros, unit);
        }
    }
}

fn too_large(site: Span) -> Diagnostic {
    let limit = TOKENS_FROM_ONE_MACRO_USE / 1_000_000;
    kinds::LIMIT.at(site, format!("expanding this macro takes more than the limit of {limit} million tokens"))
}

pub(super) fn too_deep(site: Span) -> Diagnostic {
    kinds::LIMIT.at(site, format!("the arguments of this macro are nested deeper than the limit of {NESTING}"))
}

fn out_of_positions(span: Span) -> Diagnostic {
    kinds::LIMIT.at(span, "the macro expansions of this unit are larger than the limit of 2 GiB in all")
}
