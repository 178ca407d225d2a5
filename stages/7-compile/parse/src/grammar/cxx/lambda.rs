//! Lambdas ([expr.prim.lambda]).

use rcc_check::{CaptureMode, Declarator, LambdaSpecifiers, OpenLambda, Sought, Taken, WrittenCapture};
use rcc_dialect::Keyword;
use rcc_lex::Punct;
use rcc_tree::*;

use super::deferred::Lazily;
use crate::parser::{Parse, Parser, Reported};
use crate::token::Kind;

impl Parser<'_, '_> {
    /// `'[' [lambda-capture] ']' [lambda-declarator] compound-statement`
    pub(super) fn lambda_expression(&mut self) -> Parse<ExprId> {
        let start = self.mark();
        let (default, captures) = self.bracketed(|parser| {
            let default = parser.capture_default()?;
            Ok((default, parser.list_until(Punct::RightBracket, Self::capture)?))
        })?;
        let introducer = self.matched("lambda-introducer", start);
        if self.at(Punct::Less) {
            self.checker.refuse(self.token().span, "a list of template parameters for a lambda, which is C++20,");
            return Err(Reported);
        }
        let mut lambda = self.checker.begin_lambda(default, &captures, introducer);
        let function = self.lambda_declarator(&mut lambda)?;
        if !self.at(Punct::LeftBrace) {
            return Err(self.expected("the lambda's body"));
        }
        let classes = (std::mem::take(&mut self.open_classes), std::mem::take(&mut self.pending));
        let body = self.function_body(function);
        (self.open_classes, self.pending) = classes;
        body?;
        let span = self.matched("lambda-expression", start);
        Ok(self.checker.end_lambda(lambda, span))
    }

    /// `[& | =] [,]`
    fn capture_default(&mut self) -> Parse<Option<CaptureMode>> {
        let is_alone = matches!(self.peek().kind, Kind::Punct(Punct::Comma | Punct::RightBracket));
        let mode = match self.token().kind {
            Kind::Punct(Punct::Equal) => CaptureMode::Copy,
            Kind::Punct(Punct::Amp) if is_alone => CaptureMode::Reference,
            _ => return Ok(None),
        };
        self.bump();
        if !self.at(Punct::RightBracket) {
            self.expect(Punct::Comma)?;
        }
        Ok(Some(mode))
    }

    /// `[*] this`, `[&] name [...]` or `[&] name initializer`
    fn capture(&mut self) -> Parse<WrittenCapture> {
        let start = self.mark();
        let is_copied_object = self.eat(Punct::Star);
        let (mode, taken) = if self.eat(Keyword::This) {
            (if is_copied_object { CaptureMode::Copy } else { CaptureMode::Reference }, Taken::This)
        } else if is_copied_object {
            return Err(self.expected("`this`"));
        } else {
            (if self.eat(Punct::Amp) { CaptureMode::Reference } else { CaptureMode::Copy }, self.captured_name()?)
        };
        Ok(WrittenCapture { mode, taken, span: self.matched("capture", start) })
    }

    fn captured_name(&mut self) -> Parse<Taken> {
        if matches!(self.peek().kind, Kind::Punct(Punct::Equal | Punct::LeftParen | Punct::LeftBrace)) {
            return Ok(Taken::Value(self.identifier()?.name, self.initializer_after_declarator()?));
        }
        let name = self.qualified_identifier(Sought::Anything)?;
        self.eat(Punct::Ellipsis);
        let is_found = self.checker.require_found(&name, None);
        self.checker.tree[name.found.entities]
            .first()
            .filter(|_| is_found)
            .map(|it| Taken::Named(it.entity))
            .ok_or(Reported)
    }

    /// `[( parameters ) {mutable | constexpr} [noexcept-specifier] [attributes] [-> type-id]]`
    fn lambda_declarator(&mut self, lambda: &mut OpenLambda) -> Parse<GlobalId> {
        let (start, mut specifiers, mut declarator) = (self.mark(), LambdaSpecifiers::default(), Declarator::default());
        let mut list = self.checker.begin_parameters(self.token().span);
        if self.at(Punct::LeftParen) {
            self.parenthesized(|parser| parser.parameter_clause(&mut list, Lazily::Now, Some(lambda)))?;
            loop {
                self.attributes(&mut declarator.attributes)?;
                match self.token().kind {
                    Kind::Keyword(Keyword::Mutable) => specifiers.is_mutable = true,
                    Kind::Keyword(Keyword::Constexpr) => specifiers.constexpr = Some(self.token().span),
                    _ => break,
                }
                self.bump();
            }
            self.function_tail(&mut list, &mut declarator, Lazily::Now)?;
            self.matched("lambda-declarator", start);
        }
        self.checker.scopes.close();
        let description = self.checker.describe_call_operator(lambda, &list, specifiers, declarator.attributes);
        Ok(self.checker.declare_call_operator(lambda, &description))
    }
}
