//! Primary expressions (C17 6.5.1), with the GNU builtins that take a type and so need grammar of their own.

use rcc_check::{Association, Checker, Token};
use rcc_concat::StringLiteral;
use rcc_dialect::{Keyword, Standard};
use rcc_lex::{PpKind, Punct};
use rcc_tree::ExprId;

use crate::parser::{Parse, Parser, Reported};
use crate::token::Kind;

impl Parser<'_, '_> {
    /// `identifier`, `constant`, `string-literal`, `( expression )` or `generic-selection`
    pub fn primary(&mut self) -> Parse<ExprId> {
        match self.token().kind {
            Kind::Identifier => self.name(),
            Kind::Punct(Punct::LeftParen) => self.parenthesized_expression(),
            Kind::Keyword(Keyword::Generic) => self.generic_selection(),
            Kind::Keyword(Keyword::VaArg) => self.va_arg(),
            Kind::Keyword(Keyword::Offsetof) => self.offsetof(),
            Kind::Keyword(Keyword::ChooseExpr) => self.choose_expr(),
            Kind::Keyword(Keyword::TypesCompatible) => self.types_compatible(),
            _ => self.literal(),
        }
    }

    /// The primary expressions that C and C++ read alike.
    #[inline]
    pub(super) fn literal(&mut self) -> Parse<ExprId> {
        let token = self.token();
        let value = match token.kind {
            Kind::String => return self.string_literal(),
            Kind::Keyword(Keyword::ConvertVector) => return self.convert_vector(),
            Kind::Number => self.checker.number(token.spelling, token.span),
            Kind::Character => {
                let constant = rcc_encode::character_constant(token.as_literal(PpKind::Character), self.checker.unit);
                self.checker.character(constant, token.span)
            }
            Kind::Keyword(Keyword::True | Keyword::False) => self.checker.boolean(token.is(Keyword::True), token.span),
            Kind::Keyword(Keyword::Nullptr) => self.checker.null_pointer(token.span),
            Kind::Keyword(Keyword::Null) => self.checker.gnu_null(token.span),
            Kind::Keyword(Keyword::FunctionName) => self.checker.function_name(token.span),
            _ => return Err(self.expected("an expression")),
        };
        self.bump();
        Ok(value)
    }

    /// A name just before `(` may be a builtin, or undeclared, so its call is read along with it.
    fn name(&mut self) -> Parse<ExprId> {
        let (start, name) = (self.mark(), self.word());
        if !self.at(Punct::LeftParen) {
            return Ok(self.checker.name(name));
        }
        let callee = self.checker.callee(name);
        self.call(callee, start)
    }

    pub fn string_literal(&mut self) -> Parse<ExprId> {
        if !self.at(Kind::String) {
            return Err(self.expected("a string literal"));
        }
        let token = self.bump();
        Ok(self.with_string(token, |checker, string| checker.string(string, token.span)))
    }

    pub(super) fn with_string<T>(&mut self, token: Token, work: impl FnOnce(&mut Checker, StringLiteral) -> T) -> T {
        match &self.cursor.source {
            Some(source) => work(self.checker, source.string(token.as_literal(PpKind::String))),
            None => self.checker.with_kept_string(token.spelling, work),
        }
    }

    /// `( expression )`, or in GNU C `( compound-statement )`
    fn parenthesized_expression(&mut self) -> Parse<ExprId> {
        let start = self.mark();
        let inner = self.parenthesized(|parser| match parser.at(Punct::LeftBrace) {
            true => parser.statement_expression(),
            false => parser.expression(),
        })?;
        let span = self.matched("primary-expression", start);
        Ok(self.checker.parenthesized(inner, span))
    }

    pub(super) fn statement_expression(&mut self) -> Parse<ExprId> {
        let block = self.checker.open_statement_expression(self.token().span).ok_or(Reported)?;
        let span = self.block_items()?;
        Ok(self.checker.close_statement_expression(block, span))
    }

    /// `_Generic ( assignment-expression , generic-association {, generic-association} )`
    fn generic_selection(&mut self) -> Parse<ExprId> {
        let (start, keyword) = (self.mark(), self.bump());
        self.checker.since(Standard::C11, keyword.span, "`_Generic`");
        let (controlling, associations) = self.parenthesized(|parser| {
            let controlling = parser.unevaluated(Self::assignment)?;
            let mut associations = vec![parser.after_comma(Self::generic_association)?];
            while parser.eat(Punct::Comma) {
                associations.push(parser.generic_association()?);
            }
            Ok((controlling, associations))
        })?;
        let span = self.matched("generic-selection", start);
        Ok(self.checker.generic_selection(controlling, &associations, span))
    }

    /// `type-name : assignment-expression` or `default : assignment-expression`
    fn generic_association(&mut self) -> Parse<Association> {
        let start = self.mark();
        let ty = if self.eat(Keyword::Default) { None } else { Some(self.type_name()?.ty) };
        let span = self.cursor.span_from(start);
        self.expect(Punct::Colon)?;
        let result = self.assignment()?;
        self.matched("generic-association", start);
        Ok(Association { ty, span, result })
    }

    /// `, rule`
    pub(super) fn after_comma<T>(&mut self, rule: fn(&mut Self) -> Parse<T>) -> Parse<T> {
        self.expect(Punct::Comma)?;
        rule(self)
    }

    /// `keyword ( operands )`, with its span.
    fn builtin<T>(&mut self, operands: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<(T, rcc_source::Span)> {
        let start = self.mark();
        self.bump();
        let operands = self.parenthesized(operands)?;
        Ok((operands, self.matched("primary-expression", start)))
    }

    /// `__builtin_va_arg ( assignment-expression , type-name )`
    fn va_arg(&mut self) -> Parse<ExprId> {
        let ((list, ty), span) = self.builtin(Self::value_and_type)?;
        Ok(self.checker.va_arg(list, ty, span))
    }

    /// `__builtin_convertvector ( assignment-expression , type-name )`
    fn convert_vector(&mut self) -> Parse<ExprId> {
        let ((vector, ty), span) = self.builtin(Self::value_and_type)?;
        Ok(self.checker.convert_vector(vector, ty, span))
    }

    pub(super) fn value_and_type(&mut self) -> Parse<(ExprId, rcc_check::TypeName)> {
        Ok((self.assignment()?, self.after_comma(Self::type_name)?))
    }

    /// `__builtin_offsetof ( type-name , name { . name | '[' expression ']' } )`
    fn offsetof(&mut self) -> Parse<ExprId> {
        let (member, span) = self.builtin(|parser| {
            let record = parser.type_name()?;
            let (comma, start) = (parser.expect(Punct::Comma)?, parser.mark());
            let (base, name) = (parser.checker.offsetof_base(record), parser.identifier()?);
            let mut member = parser.checker.member(base, comma, name);
            let nesting = parser.nesting;
            while let Kind::Punct(punct @ (Punct::Dot | Punct::LeftBracket)) = parser.token().kind {
                member = parser.postfix_operator(punct, member, start)?;
                parser.deepen()?;
            }
            parser.nesting = nesting;
            Ok(member)
        })?;
        Ok(self.checker.offsetof(member, span))
    }

    /// `__builtin_choose_expr ( constant-expression , assignment-expression , assignment-expression )`
    fn choose_expr(&mut self) -> Parse<ExprId> {
        let ((condition, then, otherwise), span) = self.builtin(|parser| {
            Ok((parser.assignment()?, parser.after_comma(Self::assignment)?, parser.after_comma(Self::assignment)?))
        })?;
        Ok(self.checker.choose(condition, then, otherwise, span))
    }

    /// `__builtin_types_compatible_p ( type-name , type-name )`
    fn types_compatible(&mut self) -> Parse<ExprId> {
        let ((a, b), span) = self.builtin(|parser| Ok((parser.type_name()?, parser.after_comma(Self::type_name)?)))?;
        Ok(self.checker.types_compatible(a, b, span))
    }
}
