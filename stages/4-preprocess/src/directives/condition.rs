//! The constant expression of `#if` (C17 6.10.1p4), after macros and `defined` are replaced.

use rcc_diagnostics::limits::NESTING;
use rcc_dialect::{CharSign, Standard};
use rcc_encode::{CharacterConstant, Encoding, character_constant};
use rcc_lex::number::{self, Number, Radix};
use rcc_lex::{PpKind, PpToken, Punct};
use rcc_source::Span;
use rcc_unit::Unit;

use super::value::{Fault, Value};
use super::{Obeyed, expected};
use crate::kinds;

/// `end` is the place after the last token.
pub fn evaluate(tokens: &[PpToken], end: Span, unit: &mut Unit) -> Obeyed<Value> {
    let mut parser = Parser { tokens, end, unit, depth: 0, is_evaluated: true };
    let value = parser.expression()?;
    match parser.next() {
        end if end.is_end() => Ok(value),
        assignment if assignment.is(Punct::Equal) => {
            let error = kinds::BAD_CONDITION.at(assignment.span, "a condition cannot assign");
            Err(error.help("`==` compares").fix(assignment.span, "==").into())
        }
        other => Err(expected("an operator", other, unit)),
    }
}

struct Parser<'a> {
    tokens: &'a [PpToken],
    end: Span,
    unit: &'a mut Unit,
    depth: usize,
    /// False in an operand that `&&`, `||` or `?:` passes over, where dividing by zero is no error.
    is_evaluated: bool,
}

/// Whether an operator uses the value of an operand.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Operand {
    Needed,
    PassedOver,
}

/// How tightly a binary operator binds (C17 6.5.5 to 6.5.14).
fn precedence(operator: Punct) -> Option<u8> {
    use Punct::*;
    Some(match operator {
        Star | Slash | Percent => 10,
        Plus | Minus => 9,
        LessLess | GreaterGreater => 8,
        Less | Greater | LessEqual | GreaterEqual => 7,
        EqualEqual | BangEqual => 6,
        Amp => 5,
        Caret => 4,
        Pipe => 3,
        AmpAmp => 2,
        PipePipe => 1,
        _ => return None,
    })
}

impl Parser<'_> {
    /// `conditional , conditional ...`
    fn expression(&mut self) -> Obeyed<Value> {
        let mut value = self.conditional()?;
        while let Some(comma) = self.take(Punct::Comma) {
            if self.is_evaluated {
                self.unit.report(kinds::EXTENSION.at(comma, "a constant expression cannot have a comma operator"));
            }
            value = self.conditional()?;
        }
        Ok(value)
    }

    /// `binary ? expression : binary ? expression : ... binary`
    ///
    /// The first true test chooses the value, but the result is unsigned if any of the choices is.
    fn conditional(&mut self) -> Obeyed<Value> {
        let (outer, mut chosen, mut is_unsigned) = (self.is_evaluated, None, false);
        let mut operand = self.binary(1)?;
        while self.take(Punct::Question).is_some() {
            let role = if operand.is_true() { Operand::Needed } else { Operand::PassedOver };
            let choice = self.nested(role, Self::expression)?;
            self.expect(Punct::Colon)?;
            is_unsigned |= choice.is_unsigned;
            if operand.is_true() && chosen.is_none() {
                (chosen, self.is_evaluated) = (Some(choice), false);
            }
            operand = self.binary(1)?;
        }
        self.is_evaluated = outer;
        Ok(Value { is_unsigned: is_unsigned || operand.is_unsigned, ..chosen.unwrap_or(operand) })
    }

    /// Operands, and the operators between them that bind at least as tightly as `weakest`.
    fn binary(&mut self, weakest: u8) -> Obeyed<Value> {
        let mut left = self.unary()?;
        while let Some(&PpToken { kind: PpKind::Punct(operator), span, .. }) = self.tokens.first()
            && let Some(precedence) = precedence(operator).filter(|&precedence| precedence >= weakest)
        {
            self.next();
            let is_settled = operator == if left.is_true() { Punct::PipePipe } else { Punct::AmpAmp };
            let role = if is_settled { Operand::PassedOver } else { Operand::Needed };
            let right = self.nested(role, |parser| parser.binary(precedence + 1))?;
            left = self.checked(left.apply(operator, right), span)?;
        }
        Ok(left)
    }

    /// `+ unary`, `- unary`, `~ unary`, `! unary`, `( expression )` or a constant
    fn unary(&mut self) -> Obeyed<Value> {
        let token = self.next();
        match token.kind {
            PpKind::Punct(operator @ (Punct::Plus | Punct::Minus | Punct::Tilde | Punct::Bang)) => {
                let operand = self.nested(Operand::Needed, Self::unary)?;
                self.checked(operand.apply_prefix(operator), token.span)
            }
            PpKind::Punct(Punct::LeftParen) => {
                let value = self.nested(Operand::Needed, Self::expression)?;
                self.expect(Punct::RightParen).map(|()| value)
            }
            PpKind::Number => self.integer(token),
            PpKind::Character => self.character(token),
            PpKind::Identifier => self.identifier(token),
            PpKind::String => Err(kinds::BAD_CONDITION
                .at(token.span, "the preprocessor computes with integers only, not strings")
                .into()),
            _ => Err(expected("a value", token, self.unit)),
        }
    }

    /// A name that is no macro is 0, except where `true` is a keyword.
    fn identifier(&mut self, token: PpToken) -> Obeyed<Value> {
        let name = token.text(&self.unit.names);
        if self.tokens.first().is_some_and(|next| next.is(Punct::LeftParen)) {
            let error = kinds::BAD_CONDITION.at(token.span, format!("`{name}` is not a macro that takes arguments"));
            return Err(error.help("the preprocessor knows nothing of functions, types or `sizeof`").into());
        }
        Ok((name == "true" && !self.unit.dialect.predates(Standard::C23)).into())
    }

    fn integer(&mut self, token: PpToken) -> Obeyed<Value> {
        let error = |message: String| Err(kinds::BAD_CONDITION.at(token.span, message).into());
        let integer = match number::read(token.text(&self.unit.names)) {
            Ok(Number::Integer(integer)) if !integer.is_imaginary => integer,
            Ok(_) => return error("the preprocessor computes with integers only".into()),
            Err(fault) => return error(fault.to_string()),
        };
        let Ok(bits) = u64::try_from(integer.value) else {
            return error("this constant does not fit in 64 bits".into());
        };
        let needs_unsigned = i64::try_from(bits).is_err();
        if needs_unsigned && !integer.is_unsigned && integer.radix == Radix::Decimal {
            self.unit.report(kinds::OVERFLOW.at(token.span, "this constant is so large that it is unsigned"));
        }
        Ok(Value { bits, is_unsigned: integer.is_unsigned || needs_unsigned })
    }

    fn character(&mut self, token: PpToken) -> Obeyed<Value> {
        let CharacterConstant { value, encoding, suffix, .. } = character_constant(token, self.unit);
        if suffix.is_some() {
            let message = "the preprocessor cannot call the operator of a user-defined literal";
            return Err(kinds::BAD_CONDITION.at(token.span, message).into());
        }
        let is_unsigned = match encoding {
            Encoding::Utf8 if self.unit.dialect.is_cxx() => self.unit.dialect.char_sign == CharSign::Unsigned,
            Encoding::Plain => self.unit.dialect.char_sign == CharSign::Unsigned && u8::try_from(value).is_ok(),
            Encoding::Wide => false,
            Encoding::Utf8 | Encoding::Utf16 | Encoding::Utf32 => true,
        };
        Ok(Value { bits: value.cast_unsigned(), is_unsigned })
    }

    fn checked(&mut self, (value, fault): (Value, Option<Fault>), operator: Span) -> Obeyed<Value> {
        match fault.filter(|_| self.is_evaluated) {
            Some(Fault::DivisionByZero) => {
                return Err(kinds::BAD_CONDITION.at(operator, "this divides by zero").into());
            }
            Some(Fault::Overflow) => {
                self.unit.report(kinds::OVERFLOW.at(operator, "the result does not fit in `intmax_t`"))
            }
            None => {}
        }
        Ok(value)
    }

    fn nested(&mut self, role: Operand, parse: impl FnOnce(&mut Self) -> Obeyed<Value>) -> Obeyed<Value> {
        if self.depth > NESTING {
            let message = format!("this condition is nested deeper than the limit of {NESTING}");
            return Err(kinds::LIMIT.at(self.next().span, message).into());
        }
        let outer = self.is_evaluated;
        (self.depth, self.is_evaluated) = (self.depth + 1, outer && role == Operand::Needed);
        let value = parse(self);
        (self.depth, self.is_evaluated) = (self.depth - 1, outer);
        value
    }

    fn next(&mut self) -> PpToken {
        self.tokens.split_off_first().copied().unwrap_or(PpToken::unspelled(PpKind::End, self.end))
    }

    fn take(&mut self, punct: Punct) -> Option<Span> {
        self.tokens.first()?.is(punct).then(|| self.next().span)
    }

    fn expect(&mut self, punct: Punct) -> Obeyed {
        let token = self.next();
        if token.is(punct) { Ok(()) } else { Err(expected(&format!("`{punct}`"), token, self.unit)) }
    }
}
