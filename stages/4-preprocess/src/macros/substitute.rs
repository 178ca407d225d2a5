//! Putting the arguments into a macro's body (C17 6.10.3.1 to 6.10.3.3, C23 6.10.5.1).
//!
//! ```text
//! body:    operand, or operand ## body
//! operand: token | parameter | __VA_OPT__ ( body ) | # parameter | # __VA_OPT__ ( body )
//! ```
//!
//! Every operand gives at least one token: a placemarker, if it has no other.

use std::ops::Range;

use rcc_lex::{Flags, PpToken, Punct};
use rcc_source::{Id, Pos, Span};
use rcc_unit::Unit;

use super::Macro;
use super::arguments::Arguments;
use super::cost::Cost;
use super::define::parenthesized;
use super::placemarker::{is_placemarker, placemarker};
use super::table::{BodyToken, ParameterId};
use crate::Preprocessor;
use crate::directives::Obeyed;
use crate::views::Step;

/// A use of a macro whose body is being filled in.
pub struct Call<'a> {
    pub definition: &'a Macro,
    pub arguments: &'a mut Arguments,
    pub span: Span,
    /// From a position in the body to the same one in this expansion.
    pub shift: u32,
    /// Of its steps, in the `macros` view.
    pub depth: usize,
}

/// Which form of an argument replaces its parameter.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// For an operand of `#` or `##`.
    AsWritten,
    Expanded,
}

impl Preprocessor {
    /// Appends `part` of the body to `result`.
    pub(super) fn substitute(
        &mut self,
        call: &mut Call<'_>,
        part: Range<usize>,
        result: &mut Vec<PpToken>,
        unit: &mut Unit,
    ) -> Obeyed {
        let (mut index, mut paste) = (part.start, None);
        while index < part.end {
            let item = self.body_token(call, index);
            if item.token.is(Punct::HashHash) {
                (index, paste) = (index + 1, Some(item.token.span));
                continue;
            }
            let right = result.len();
            match paste.take() {
                Some(_) if is_comma_before_rest(call, item, result) => {
                    self.append_after_comma(call, item, result)?;
                    index += 1;
                }
                Some(operator) => {
                    index = self.append_operand(call, index, Form::AsWritten, result, unit)?;
                    self.paste(result, right, operator, call.depth, unit)?;
                }
                None if self.stands_for_itself(item) => {
                    result.push(item.token);
                    index += 1;
                }
                None => {
                    let is_pasted = index + 1 < part.end && self.body_token(call, index + 1).token.is(Punct::HashHash);
                    let form = if is_pasted { Form::AsWritten } else { Form::Expanded };
                    index = self.append_operand(call, index, form, result, unit)?;
                }
            }
        }
        self.charge(part.len())
    }

    /// A shortcut for the commonest operand.
    #[inline]
    fn stands_for_itself(&self, BodyToken { token, parameter }: BodyToken) -> bool {
        parameter.is_none() && !token.is(Punct::Hash) && token.identifier() != Some(self.words.va_opt)
    }

    #[inline]
    fn body_token(&self, call: &Call<'_>, index: usize) -> BodyToken {
        let mut item = self.state.macros.bodies[call.definition.body][index];
        let shifted = |pos: Pos| Pos(pos.0.wrapping_add(call.shift));
        item.token.span = Span { start: shifted(item.token.span.start), end: shifted(item.token.span.end) };
        item
    }

    /// Appends the operand that starts at `index`, and returns where it ends.
    #[inline]
    fn append_operand(
        &mut self,
        call: &mut Call<'_>,
        index: usize,
        form: Form,
        result: &mut Vec<PpToken>,
        unit: &mut Unit,
    ) -> Obeyed<usize> {
        let BodyToken { token, parameter } = self.body_token(call, index);
        let start = result.len();
        let end = match (parameter, call.definition.rest()) {
            (Some(parameter), _) => {
                self.append_argument(call, parameter, form, result, unit)?;
                index + 1
            }
            (None, Some(rest)) if token.identifier() == Some(self.words.va_opt) => {
                self.append_optional(call, index, rest, result, unit)?
            }
            _ if token.is(Punct::Hash) && call.definition.takes_arguments() => {
                self.append_string(call, index, result, unit)?
            }
            _ => {
                result.push(token);
                return Ok(index + 1);
            }
        };
        if result.len() == start {
            result.push(placemarker(token.span));
        }
        // The space before an argument is not part of it, but the space after a macro that came to nothing is.
        let is_rewritten =
            form == Form::Expanded && parameter.is_some_and(|parameter| call.arguments.is_rewritten(parameter));
        let own_spacing = if is_rewritten { result[start].flags } else { Flags::empty() };
        result[start] = result[start].spaced(token.flags | own_spacing);
        Ok(end)
    }

    fn append_argument(
        &mut self,
        call: &mut Call<'_>,
        parameter: ParameterId,
        form: Form,
        result: &mut Vec<PpToken>,
        unit: &mut Unit,
    ) -> Obeyed {
        let tokens = match form {
            Form::AsWritten => call.arguments.written(parameter),
            Form::Expanded => self.expanded_argument(call, parameter, unit),
        };
        Cost { tokens: result.len() + tokens.len(), steps: 0 }.check(self.rescan.site)?;
        result.extend_from_slice(tokens);
        self.charge(tokens.len())
    }

    fn expanded_argument<'a>(
        &mut self,
        call: &'a mut Call<'_>,
        parameter: ParameterId,
        unit: &mut Unit,
    ) -> &'a [PpToken] {
        if self.record.macros.is_some() && !call.arguments.is_expanded(parameter) {
            let name = self.state.macros.parameters[call.definition.parameters][parameter.index()];
            self.trace(call.depth, call.span, Step::Argument { name, tokens: call.arguments.written(parameter) }, unit);
        }
        self.expand_argument(call.arguments, parameter, call.depth + 1, unit)
    }

    /// `__VA_OPT__ ( body )`: the body if the variable arguments expand to something, and else nothing.
    fn append_optional(
        &mut self,
        call: &mut Call<'_>,
        index: usize,
        rest: ParameterId,
        result: &mut Vec<PpToken>,
        unit: &mut Unit,
    ) -> Obeyed<usize> {
        let length = parenthesized(&self.state.macros.bodies[call.definition.body][index + 1..]).map_or(0, <[_]>::len);
        let inside = index + 2..index + 2 + length;
        let is_kept = self.expanded_argument(call, rest, unit).iter().any(|&token| !is_placemarker(token));
        self.trace(call.depth, call.span, Step::Optional { is_kept }, unit);
        if is_kept {
            self.substitute(call, inside.clone(), result, unit)?;
        }
        Ok(inside.end + 1)
    }

    /// `# operand`
    fn append_string(
        &mut self,
        call: &mut Call<'_>,
        index: usize,
        result: &mut Vec<PpToken>,
        unit: &mut Unit,
    ) -> Obeyed<usize> {
        let start = result.len();
        let end = self.append_operand(call, index + 1, Form::AsWritten, result, unit)?;
        let span = self.body_token(call, index).token.span.to(self.body_token(call, end - 1).token.span);
        let string = self.stringize(&result[start..], span, unit)?;
        self.trace(call.depth, span, Step::Stringized { operand: &result[start..], string }, unit);
        result.truncate(start);
        result.push(string);
        Ok(end)
    }

    /// GNU's `, ## __VA_ARGS__` pastes nothing, but takes the comma away if there are no variable arguments.
    fn append_after_comma(&mut self, call: &Call<'_>, rest: BodyToken, result: &mut Vec<PpToken>) -> Obeyed {
        let tokens = rest.parameter.map_or(&[][..], |rest| call.arguments.written(rest));
        if call.arguments.omits_rest {
            result.pop();
        }
        if tokens.is_empty() {
            result.push(placemarker(rest.token.span));
        }
        result.extend_from_slice(tokens);
        self.charge(tokens.len())
    }
}

fn is_comma_before_rest(call: &Call<'_>, item: BodyToken, result: &[PpToken]) -> bool {
    item.parameter.is_some()
        && item.parameter == call.definition.rest()
        && result.last().is_some_and(|last| last.is(Punct::Comma))
}
