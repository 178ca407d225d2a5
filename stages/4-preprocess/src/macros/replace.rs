//! One use of a macro, from its name to the tokens that stand in for it.

use rcc_diagnostics::Diagnostic;
use rcc_diagnostics::limits::NESTING;
use rcc_lex::{Flags, PpKind, PpToken, Punct};
use rcc_source::Span;
use rcc_unit::Unit;

use super::arguments::Buffers;
use super::cost::Cost;
use super::rescan::Producer;
use super::substitute::Call;
use super::table::MacroKind;
use super::{Macro, MacroId};
use crate::directives::Obeyed;
use crate::views::Step;
use crate::{Preprocessor, kinds};

impl Preprocessor {
    /// Replaces the macro whose name is at `span`. `None` if the replacement now waits to be rescanned; otherwise the
    /// one token that takes the place of the name, which may be itself.
    pub(crate) fn replace(&mut self, id: MacroId, span: Span, flags: Flags, unit: &mut Unit) -> Option<PpToken> {
        let definition = self.state.macros.definitions[id];
        let name = PpToken { kind: PpKind::Identifier, flags, spelling: definition.name, span };
        let depth = self.rescan.depth();
        if self.rescan.is_idle() && self.rescan.nesting == 0 {
            (self.rescan.site, self.rescan.cost, self.rescan.forecast_at) = (name.span, Cost::default(), 0);
        }
        if definition.takes_arguments() && !self.parenthesis_follows(unit) {
            self.trace(depth, name.span, Step::NoArguments(name), unit);
            return Some(name);
        }
        if self.rescan.nesting == NESTING {
            return Some(stand_in(name, too_deep(self.rescan.site), unit));
        }
        self.rescan.nesting += 1;
        if let MacroKind::Builtin(builtin) = definition.kind {
            let value = self.builtin(builtin, name, depth, unit);
            self.rescan.nesting -= 1;
            return value.unwrap_or_else(|error| Some(stand_in(name, *error, unit)));
        }
        let mut buffers = self.scratch.spare_buffers.pop().unwrap_or_default();
        let outcome = self.call(name, &definition, depth, &mut buffers, unit);
        self.scratch.spare_buffers.push(buffers);
        self.rescan.nesting -= 1;
        outcome.err().map(|error| stand_in(name, *error, unit))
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
        definition: &Macro,
        depth: usize,
        buffers: &mut Buffers,
        unit: &mut Unit,
    ) -> Obeyed {
        let Buffers { arguments, result } = buffers;
        arguments.clear();
        result.clear();
        let span = if definition.takes_arguments() {
            self.collect_arguments(name, definition, arguments, unit)?
        } else {
            name.span
        };
        let written = self.written_span(definition);
        let place = |written: Span| {
            let start = unit.sources.add_expansion(definition.name, written, span);
            start
                .map(|start| Span { start, end: start + (written.end.0 - written.start.0) })
                .ok_or_else(|| out_of_positions(span))
        };
        let expansion = written.map(place).transpose()?.unwrap_or(span);
        self.trace(depth, span, Step::Use { name, arguments: arguments.as_written(), definition, expansion }, unit);
        let (consumed, before) = (1 + arguments.as_written().len(), self.rescan.cost.tokens);
        self.charge(consumed)?;

        if let Some(written) = written {
            let shift = expansion.start.0.wrapping_sub(written.start.0);
            let mut call = Call { definition, arguments, span, shift, depth: depth + 1 };
            self.substitute(&mut call, 0..definition.body.len(), result, unit)?;
        }
        self.trace(depth + 1, expansion, Step::Substituted(result), unit);

        self.state.macros.binding_mut(definition.name).is_active = true;
        self.rescan.push(Producer::Macro(definition.name), result, name.flags, depth + 1);
        self.grow_to(before.saturating_sub(consumed) + result.len())
    }

    /// The part of a definition that gets new positions at each use, which lead both to it and to the use. That is
    /// the body, and for the `macros` view, which quotes the whole definition, the name too.
    #[inline]
    fn written_span(&self, definition: &Macro) -> Option<Span> {
        let body = &self.state.macros.bodies[definition.body];
        let body = body.first().zip(body.last()).map(|(first, last)| first.token.span.to(last.token.span));
        if self.record.macros.is_none() {
            return body;
        }
        Some(body.map_or(definition.defined_at, |body| definition.defined_at.to(body)))
    }

    /// The next token that waits to be rescanned. The name of an active macro is marked, and so is never replaced,
    /// even when it is scanned again after the macro has ended (C17 6.10.3.4p2).
    #[inline(always)]
    pub(crate) fn reread(&mut self, unit: &Unit) -> Option<PpToken> {
        let mut token = self.rescan.pop(&mut self.state.macros)?;
        if self.state.macros.invoked_by(token).is_some() && self.state.macros.binding(token.spelling).is_active {
            token.flags |= Flags::NO_EXPAND;
            self.trace(self.rescan.depth(), token.span, Step::Painted(token), unit);
        }
        Some(token)
    }

    #[inline]
    pub(super) fn trace(&mut self, depth: usize, span: Span, step: Step<'_>, unit: &Unit) {
        if let Some(trace) = &mut self.record.macros {
            trace.step(depth, span, step, &self.state.macros, unit);
        }
    }
}

/// Reports why the macro `name` cannot be replaced. A zero fits almost anywhere, and so spares a second error.
#[cold]
fn stand_in(name: PpToken, error: Diagnostic, unit: &mut Unit) -> PpToken {
    unit.report(error);
    PpToken::new(PpKind::Number, unit.names.intern("0"), name.span).spaced(name.flags)
}

pub(super) fn too_deep(site: Span) -> Diagnostic {
    kinds::LIMIT.at(site, format!("the arguments of this macro are nested deeper than the limit of {NESTING}"))
}

fn out_of_positions(span: Span) -> Diagnostic {
    kinds::LIMIT.at(span, "the macro expansions of this unit are larger than the limit of 2 GiB in all")
}
