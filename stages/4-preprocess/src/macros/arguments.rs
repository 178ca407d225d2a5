//! Collecting the arguments of a macro, and expanding each on its own (C17 6.10.3p11, 6.10.3.1).

use std::ops::Range;

use rcc_diagnostics::limits::NESTING;
use rcc_dialect::Standard;
use rcc_lex::{Flags, PpKind, PpToken, Punct};
use rcc_source::{Name, Span, Table};
use rcc_unit::Unit;

use super::Macro;
use super::placemarker::placemarker;
use super::table::{BodyToken, MacroKind, ParameterId};
use crate::directives::Obeyed;
use crate::{Preprocessor, kinds};

/// Ranges of [`Arguments::tokens`].
#[derive(Clone, Debug)]
struct Argument {
    written: Range<usize>,
    /// Worked out when the body first needs it, as an argument that is only an operand of `#` or `##` never is.
    expanded: Option<Range<usize>>,
}

#[derive(Debug, Default)]
pub struct Arguments {
    /// The call as written from `(` to `)`, and then the expansions.
    tokens: Vec<PpToken>,
    list: Table<ParameterId, Argument>,
    /// Not even an empty argument was given for `...`.
    pub omits_rest: bool,
}

impl Arguments {
    pub fn clear(&mut self) {
        self.tokens.clear();
        self.list.clear();
        self.omits_rest = false;
    }

    /// From `(` to `)`, until an argument is expanded.
    pub fn as_written(&self) -> &[PpToken] {
        &self.tokens
    }

    pub fn written(&self, parameter: ParameterId) -> &[PpToken] {
        &self.tokens[self.list[parameter].written.clone()]
    }

    pub fn is_expanded(&self, parameter: ParameterId) -> bool {
        self.list[parameter].expanded.is_some()
    }

    /// Whether the argument has been expanded, and had a macro in it.
    pub fn is_rewritten(&self, parameter: ParameterId) -> bool {
        let Argument { written, expanded } = &self.list[parameter];
        expanded.as_ref().is_some_and(|expanded| expanded != written)
    }

    fn add(&mut self, written: Range<usize>) {
        self.list.push(Argument { written, expanded: None });
    }
}

/// Buffers that are kept, so that defining or replacing a macro allocates nothing.
#[derive(Debug, Default)]
pub struct Scratch {
    pub(super) parameters: Vec<Name>,
    pub(super) parameter_ids: Table<Name, Option<ParameterId>>,
    pub(super) body: Vec<BodyToken>,
    pub(super) text: String,
    /// One for each level of nesting that has been reached, and is not in use.
    pub(super) spare_buffers: Vec<Buffers>,
}

/// What one call of a macro works in.
#[derive(Debug, Default)]
pub struct Buffers {
    pub arguments: Arguments,
    pub result: Vec<PpToken>,
}

impl Preprocessor {
    /// Reads from `(` to its partner, and returns the span of the whole call.
    pub(super) fn collect_arguments(
        &mut self,
        name: PpToken,
        definition: &Macro,
        arguments: &mut Arguments,
        unit: &mut Unit,
    ) -> Obeyed<Span> {
        let (mut depth, mut start) = (0, 1);
        let closing = loop {
            let mut token = self.unexpanded(unit);
            token.flags -= Flags::LINE_START;
            let end = arguments.tokens.len();
            arguments.tokens.push(token);
            match token.kind {
                PpKind::Punct(Punct::LeftParen) if depth == NESTING => {
                    return Err(super::replace::too_deep(name.span).into());
                }
                PpKind::Punct(Punct::LeftParen) => depth += 1,
                PpKind::Punct(Punct::RightParen) if depth > 1 => depth -= 1,
                PpKind::Punct(Punct::RightParen) => {
                    arguments.add(start..end);
                    break token.span;
                }
                PpKind::Punct(Punct::Comma) if depth == 1 && Some(arguments.list.next_id()) != definition.rest() => {
                    arguments.add(start..end);
                    start = end + 1;
                }
                PpKind::PragmaStart => self.collect_pragma(&mut arguments.tokens, unit),
                PpKind::End => {
                    let message =
                        format!("the arguments of the macro `{}` are not closed by `)`", name.text(&unit.names));
                    return Err(kinds::UNTERMINATED_CALL.at(name.span, message).into());
                }
                _ => {}
            }
        };
        let call = name.span.to(closing);
        match_parameters(definition, arguments, call, unit)?;
        Ok(call)
    }

    /// The commas and parentheses of a `#pragma` among the arguments are not the call's.
    fn collect_pragma(&mut self, tokens: &mut Vec<PpToken>, unit: &mut Unit) {
        while !tokens.last().is_some_and(|last| matches!(last.kind, PpKind::PragmaEnd | PpKind::End)) {
            tokens.push(self.unexpanded_out_of_line(unit));
        }
    }

    /// The argument with its macros replaced, as if it were the rest of the file. It may end in a placemarker.
    pub(super) fn expand_argument<'a>(
        &mut self,
        arguments: &'a mut Arguments,
        parameter: ParameterId,
        depth: usize,
        unit: &mut Unit,
    ) -> &'a [PpToken] {
        let Argument { written, expanded } = arguments.list[parameter].clone();
        let expanded = expanded.unwrap_or_else(|| {
            let tokens = &mut arguments.tokens;
            if tokens[written.clone()].iter().all(|&token| self.state.macros.invoked_by(token).is_none()) {
                return written;
            }
            let start = tokens.len();
            self.rescan.begin_argument(&tokens[written], depth);
            let end = loop {
                match self.expanded_out_of_line(unit) {
                    end if end.is_end() => break end,
                    token => tokens.push(token),
                }
            };
            tokens.extend(end.has_space_before().then(|| placemarker(end.span).spaced(end.flags)));
            self.rescan.end_argument();
            start..tokens.len()
        });
        arguments.list[parameter].expanded = Some(expanded.clone());
        &arguments.tokens[expanded]
    }
}

/// C17 6.10.3p4. Afterwards there is one argument for each parameter.
fn match_parameters(definition: &Macro, arguments: &mut Arguments, call: Span, unit: &mut Unit) -> Obeyed {
    let (given, wanted) = (arguments.list.len(), definition.parameters.len());
    let is_variadic = definition.kind == MacroKind::Variadic;
    let is_empty = arguments.tokens.len() == "()".len();
    if is_variadic && given + 1 == wanted {
        // A system header's macro may count on this.
        if !unit.dialect.has(Standard::C23)
            && unit.diagnostics.is_enabled(kinds::VARIADIC_EXTENSION)
            && !unit.sources.is_system(definition.defined_at.start)
        {
            unit.report(
                kinds::VARIADIC_EXTENSION.at(call, "before C23 and C++20, a macro's `...` needs at least one argument"),
            );
        }
        arguments.add(0..0);
        arguments.omits_rest = true;
    } else if given == wanted || (wanted == 0 && is_empty) {
        // `f()` could also be one empty argument, which is how the standard reads it.
        arguments.omits_rest = is_variadic && is_empty && unit.dialect.is_gnu();
    } else {
        let (bound, wanted) = if is_variadic { ("at least ", wanted - 1) } else { ("", wanted) };
        let (name, plural, given) =
            (&unit.names[definition.name], if wanted == 1 { "" } else { "s" }, if is_empty { 0 } else { given });
        let message = format!("the macro `{name}` takes {bound}{wanted} argument{plural}, but is given {given}");
        return Err(kinds::ARGUMENT_COUNT.at(call, message).note(definition.defined_at, "it is defined here").into());
    }
    Ok(())
}
