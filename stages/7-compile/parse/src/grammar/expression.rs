//! Operators (C17 6.5.2 to 6.5.17).

use rcc_check::{Callee, TypeName};
use rcc_diagnostics::limits;
use rcc_dialect::{Keyword, Standard};
use rcc_lex::Punct;
use rcc_tree::{Direction, ExprId, Form, SizeQuery, Yields};
use smallvec::SmallVec;

use super::operator::{Infix, Prefix, RULES, infix, prefix, updating};
use crate::cursor::Mark;
use crate::kinds;
use crate::parser::{Parse, Parser};
use crate::token::Kind;

impl Parser<'_, '_> {
    /// `assignment-expression {, assignment-expression}`
    pub fn expression(&mut self) -> Parse<ExprId> {
        let start = self.mark();
        let mut left = self.assignment()?;
        while self.at(Punct::Comma) && (!self.is_cxx || self.is_binary_operator()) {
            let (comma, right) = (self.bump().kind, self.assignment()?);
            self.matched("comma-expression", start);
            left =
                if self.is_cxx { self.cxx_binary(comma, left, right, start) } else { self.checker.comma(left, right) };
        }
        Ok(left)
    }

    /// `conditional-expression [assignment-operator assignment-expression]`
    ///
    /// The standard allows only a unary expression on the left. Anything else is no lvalue, as the checker will say.
    pub fn assignment(&mut self) -> Parse<ExprId> {
        let start = self.mark();
        if self.at(Keyword::Throw) {
            return self.throw_expression();
        }
        let target = self.conditional()?;
        let op = updating(self.token().kind);
        if op.is_none() && !self.at(Punct::Equal) {
            return Ok(target);
        }
        if self.is_cxx {
            return self.cxx_assignment(target, start);
        }
        let operator = self.bump().span;
        let value = self.nested(Self::assignment)?;
        self.matched("assignment-expression", start);
        Ok(match op {
            Some(op) => self.checker.update(op, target, value, operator),
            None => self.checker.assign(target, value),
        })
    }

    /// `logical-OR-expression [? [expression] : conditional-expression]`
    #[inline]
    pub fn conditional(&mut self) -> Parse<ExprId> {
        let start = self.mark();
        let condition = self.binary(0)?;
        if self.at(Punct::Question) { self.branches(condition, start) } else { Ok(condition) }
    }

    /// A chain `a ? b : c ? d : e` is long and not deep, so it has a limit of its own.
    fn branches(&mut self, condition: ExprId, start: Mark) -> Parse<ExprId> {
        let question = self.bump().span;
        self.open_arms += 1;
        if self.open_arms > limits::CONDITIONAL_ARMS {
            let message = format!("this chain of `?:` is too long: the limit is {} arms", limits::CONDITIONAL_ARMS);
            return Err(self.syntax_error(kinds::NESTING.at(question, message)));
        }
        let then = if self.at(Punct::Colon) { None } else { Some(self.nested(Self::expression)?) };
        let colon = self.expect(Punct::Colon)?;
        let otherwise = if self.is_cxx { self.assignment()? } else { self.conditional()? };
        self.open_arms -= 1;
        let span = self.matched("conditional-expression", start);
        if self.is_cxx {
            return Ok(self.checker.build(Form::Conditional(condition, then, otherwise), span));
        }
        Ok(self.checker.conditional(condition, then, otherwise, colon))
    }

    /// `cast-expression {operator cast-expression}`, for operators that bind at least as tightly as `loosest`.
    fn binary(&mut self, loosest: usize) -> Parse<ExprId> {
        let start = self.mark();
        let mut left = if self.is_cxx { self.pm_expression()? } else { self.cast()? };
        while let Some((op, precedence)) = infix(self.token().kind).filter(|&(_, precedence)| precedence >= loosest) {
            if self.is_cxx && !self.is_binary_operator() {
                break;
            }
            let (kind, operator) = (self.token().kind, self.bump_operator());
            let right = self.binary(precedence + 1)?;
            self.matched(RULES[precedence], start);
            left = match op {
                _ if self.is_cxx => self.cxx_binary(kind, left, right, start),
                Infix::Binary(op) => self.checker.binary(op, left, right, operator),
                Infix::Logical(op) => self.checker.logical(op, left, right),
            };
        }
        Ok(left)
    }

    /// `( type-name ) cast-expression` or `unary-expression`
    fn cast(&mut self) -> Parse<ExprId> {
        let start = self.mark();
        let Some(ty) = self.parenthesized_type()? else { return self.unary() };
        if self.at(Punct::LeftBrace) {
            return self.compound_literal(ty, start);
        }
        let operand = self.nested(Self::cast)?;
        let span = self.matched("cast-expression", start);
        Ok(self.checker.cast(ty, operand, span))
    }

    /// `[( type-name )]`. Only the checker knows whether `(x)` holds a type.
    #[inline]
    pub fn parenthesized_type(&mut self) -> Parse<Option<TypeName>> {
        if !self.at(Punct::LeftParen) {
            return Ok(None);
        }
        let next = self.peek();
        if self.starts_specifiers(next) { self.parenthesized(Self::type_name).map(Some) } else { Ok(None) }
    }

    /// `unary-operator cast-expression`, `sizeof ...`, `&& label` or `postfix-expression`
    fn unary(&mut self) -> Parse<ExprId> {
        let (start, token) = (self.mark(), self.token());
        match token.kind {
            Kind::Keyword(Keyword::Sizeof) => self.measure(SizeQuery::Size),
            Kind::Keyword(Keyword::Alignof | Keyword::GnuAlignof) => self.measure(SizeQuery::Alignment),
            Kind::Keyword(Keyword::Extension) => self.extended(Self::cast),
            Kind::Punct(Punct::AmpAmp) => self.label_address(),
            kind => match prefix(kind) {
                Some(op) => self.prefixed(op),
                None => {
                    let operand = self.primary()?;
                    self.postfix(operand, start)
                }
            },
        }
    }

    /// `&& label`
    pub(super) fn label_address(&mut self) -> Parse<ExprId> {
        let start = self.mark();
        self.bump();
        let label = self.identifier()?;
        let span = self.matched("unary-expression", start);
        Ok(self.checker.label_address(label, span))
    }

    fn prefixed(&mut self, op: Prefix) -> Parse<ExprId> {
        let start = self.mark();
        self.bump();
        let operand = self.nested(Self::cast)?;
        let span = self.matched("unary-expression", start);
        Ok(match op {
            Prefix::Unary(op) => self.checker.unary(op, operand, span),
            Prefix::Dereference => self.checker.dereference(operand, span),
            Prefix::AddressOf => self.checker.address_of(operand, span),
            Prefix::Step(direction) => self.checker.step(direction, Yields::New, operand, span),
            Prefix::Part(part) => self.checker.complex_part(part, operand, span),
        })
    }

    /// `sizeof ( type-name )` or `sizeof unary-expression`, and the same for `_Alignof`.
    fn measure(&mut self, query: SizeQuery) -> Parse<ExprId> {
        let (start, keyword) = (self.mark(), self.bump());
        if keyword.is(Keyword::Alignof) {
            self.checker.since(Standard::C11, keyword.span, "`_Alignof`");
        }
        let operand_start = self.mark();
        let operand = match self.unevaluated(Self::parenthesized_type)? {
            Some(ty) if self.at(Punct::LeftBrace) => {
                self.unevaluated(|parser| parser.compound_literal(ty, operand_start))?
            }
            Some(ty) => {
                let span = self.matched("unary-expression", start);
                return Ok(self.checker.measure_type(query, ty, span));
            }
            None => self.unevaluated(|parser| parser.nested(Self::unary))?,
        };
        let span = self.matched("unary-expression", start);
        if keyword.is(Keyword::Alignof) {
            self.checker.extension(span, "`_Alignof` on an expression");
        }
        Ok(self.checker.measure_expression(query, operand, span))
    }

    /// `( type-name ) braced-initializer`, after the type name, with any postfix operators.
    fn compound_literal(&mut self, ty: TypeName, start: Mark) -> Parse<ExprId> {
        let object = self.checker.compound_literal_object(ty);
        let initializer = self.braced_initializer(object)?;
        let span = self.matched("compound-literal", start);
        let literal = self.checker.compound_literal(ty, object, initializer, span);
        self.postfix(literal, start)
    }

    /// `{ '[' expression ']' | ( arguments ) | . name | -> name | ++ | -- }` after an operand that began at `start`.
    #[inline]
    fn postfix(&mut self, mut operand: ExprId, start: Mark) -> Parse<ExprId> {
        let nesting = self.nesting;
        while let Kind::Punct(
            punct @ (Punct::LeftBracket
            | Punct::LeftParen
            | Punct::Dot
            | Punct::Arrow
            | Punct::PlusPlus
            | Punct::MinusMinus),
        ) = self.token().kind
        {
            operand = self.postfix_operator(punct, operand, start)?;
            self.deepen()?;
        }
        self.nesting = nesting;
        Ok(operand)
    }

    pub fn postfix_operator(&mut self, punct: Punct, operand: ExprId, start: Mark) -> Parse<ExprId> {
        Ok(match punct {
            Punct::LeftParen => self.call(Callee::Expression(operand), start)?,
            Punct::LeftBracket => {
                let index = self.bracketed(Self::expression)?;
                let span = self.matched("postfix-expression", start);
                self.checker.subscript(operand, index, span)
            }
            Punct::Dot | Punct::Arrow => {
                let (operator, member) = (self.bump().span, self.identifier()?);
                self.matched("postfix-expression", start);
                match punct {
                    Punct::Dot => self.checker.member(operand, operator, member),
                    _ => self.checker.pointer_member(operand, operator, member),
                }
            }
            _ => {
                self.bump();
                let span = self.matched("postfix-expression", start);
                let direction = if punct == Punct::PlusPlus { Direction::Up } else { Direction::Down };
                self.checker.step(direction, Yields::Old, operand, span)
            }
        })
    }

    /// `( [assignment-expression {, assignment-expression}] )`
    pub fn call(&mut self, callee: Callee, start: Mark) -> Parse<ExprId> {
        let mut arguments = SmallVec::<[ExprId; 8]>::new();
        self.parenthesized(|parser| {
            if !parser.at(Punct::RightParen) {
                arguments.push(parser.assignment()?);
                while parser.eat(Punct::Comma) {
                    arguments.push(parser.assignment()?);
                }
            }
            Ok(())
        })?;
        let span = self.matched("postfix-expression", start);
        Ok(self.checker.call(callee, &arguments, span))
    }
}
