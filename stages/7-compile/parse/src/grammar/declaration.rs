//! Declarations and function definitions (C17 6.7, 6.9).

use rcc_check::{Declarator, FunctionHead, Identifier, Specifiers};
use rcc_dialect::{Keyword, Standard};
use rcc_lex::Punct;

use super::declarator::Naming;
use crate::cursor::Mark;
use crate::kinds;
use crate::parser::{Parse, Parser, Reported};
use crate::token::Kind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    File,
    Block,
}

impl Parser<'_, '_> {
    /// `{external-declaration}`
    pub fn translation_unit(&mut self) {
        if self.at(Kind::End) && !self.is_cxx {
            self.checker.extension(self.token().span, "a file with no declarations");
        }
        while !self.is_finished() {
            self.cursor.release();
            if self.at(Punct::RightBrace) {
                self.syntax_error(kinds::SYNTAX.at(self.token().span, "this `}` closes nothing"));
                self.bump();
            } else if self.is_cxx {
                self.namespace_member();
            } else {
                self.recovering(Self::external_declaration);
            }
        }
    }

    /// `function-definition` or `declaration`. Old C lets either start with no specifiers.
    fn external_declaration(&mut self) -> Parse<()> {
        match self.token().kind {
            Kind::Keyword(Keyword::Extension) => self.extended(Self::external_declaration),
            Kind::Keyword(Keyword::Asm) => self.assembly_definition(),
            Kind::Punct(Punct::Semicolon) => self.extra_semicolon(),
            Kind::Identifier if self.mend_missing_hash() => Ok(()),
            Kind::Identifier | Kind::Punct(Punct::Star | Punct::LeftParen) => self.declaration(Place::File),
            _ if self.at_declaration() => self.declaration(Place::File),
            _ => Err(self.expected_declaration()),
        }
    }

    pub fn extra_semicolon(&mut self) -> Parse<()> {
        let semicolon = self.bump().span;
        self.checker.extension(semicolon, "an extra `;` here");
        Ok(())
    }

    #[inline]
    pub fn at_declaration(&mut self) -> bool {
        self.at(Keyword::StaticAssert) || self.at_specifiers()
    }

    /// `specifiers [init-declarator {, init-declarator}] ;` or `static-assertion`
    pub fn declaration(&mut self, place: Place) -> Parse<()> {
        if self.at(Keyword::StaticAssert) {
            return self.static_assertion();
        }
        let start = self.mark();
        let mut specifiers = self.specifiers()?;
        if self.at(Punct::Semicolon) {
            self.checker.empty_declaration(&specifiers);
        } else {
            let (name, declarator) = self.named_declarator()?;
            if place == Place::File {
                self.mend_missing_body_brace(&declarator);
            }
            if self.at_function_body(&declarator) {
                return self.function_definition(specifiers, name, declarator, place, start);
            }
            self.init_declarator(&mut specifiers, name, &declarator)?;
            while self.eat(Punct::Comma) {
                self.forbid_test_as_declarator(start)?;
                let (name, declarator) = self.named_declarator()?;
                self.init_declarator(&mut specifiers, name, &declarator)?;
            }
        }
        self.expect(Punct::Semicolon)?;
        self.matched("declaration", start);
        Ok(())
    }

    /// `declarator [asm ( string-literal )] [attributes]`
    fn named_declarator(&mut self) -> Parse<(Identifier, Declarator)> {
        let mut declarator = self.declarator(Naming::Named)?;
        self.label_and_attributes(&mut declarator)?;
        Ok((declarator.name.ok_or(Reported)?, declarator))
    }

    /// `[asm ( string-literal )] [attributes]`
    #[inline]
    pub(super) fn label_and_attributes(&mut self, declarator: &mut Declarator) -> Parse<()> {
        if self.eat(Keyword::Asm) {
            let label = self.parenthesized(Self::string_literal)?;
            self.checker.assembler_label(&mut declarator.attributes, label);
        }
        self.attributes(&mut declarator.attributes)
    }

    /// `[= initializer]`, after a declarator.
    fn init_declarator(&mut self, specifiers: &mut Specifiers, name: Identifier, declarator: &Declarator) -> Parse<()> {
        if !self.eat(Punct::Equal) {
            self.checker.declare(specifiers, name, declarator);
        } else if specifiers.is_inferred() && declarator.derivations.is_empty() {
            let value = self.assignment()?;
            self.checker.declare_inferred(specifiers, name, declarator, value);
        } else {
            let declaration = self.checker.declare_initialized(specifiers, name, declarator);
            let start = self.token().span;
            let initializer = self.initializer(declaration.initialized);
            let value = initializer.as_ref().copied().unwrap_or_else(|_| self.checker.error_node(start));
            self.checker.define(declaration, value);
            initializer?;
        }
        Ok(())
    }

    /// `_Static_assert ( constant-expression [, string-literal] ) ;`
    pub fn static_assertion(&mut self) -> Parse<()> {
        let (start, keyword) = (self.mark(), self.bump());
        self.checker.since(Standard::C11, keyword.span, "a static assertion");
        let (condition, message) = self.parenthesized(|parser| {
            let condition = parser.conditional()?;
            Ok((condition, if parser.eat(Punct::Comma) { Some(parser.string_literal()?) } else { None }))
        })?;
        self.expect(Punct::Semicolon)?;
        let span = self.matched("static-assertion", start);
        self.checker.static_assertion(condition, message, span);
        Ok(())
    }

    fn at_function_body(&mut self, declarator: &Declarator) -> bool {
        declarator
            .parameters()
            .is_some_and(|list| self.at(Punct::LeftBrace) || (list.is_old_style() && self.at_specifiers()))
    }

    /// `specifiers declarator {declaration} compound-statement`, after the declarator.
    fn function_definition(
        &mut self,
        mut specifiers: Specifiers,
        name: Identifier,
        declarator: Declarator,
        place: Place,
        start: Mark,
    ) -> Parse<()> {
        if place == Place::Block {
            if self.mend_missing_closing_brace(start) {
                return Ok(());
            }
            self.checker.nested_function(&mut specifiers, name, &declarator);
            return Err(Reported);
        }
        let mut head = self.checker.function_head(specifiers, name, declarator).ok_or(Reported)?;
        while !self.at(Punct::LeftBrace) {
            self.old_style_declaration(&mut head)?;
        }
        let block = self.checker.begin_body(&mut head);
        let braces = self.block_items()?;
        self.matched("function-definition", start);
        self.checker.end_function(head, block, braces, self.cursor.previous());
        Ok(())
    }

    /// `specifiers declarator {, declarator} ;`
    fn old_style_declaration(&mut self, head: &mut FunctionHead) -> Parse<()> {
        let (start, mut specifiers) = (self.mark(), self.required_specifiers("`{`")?);
        loop {
            let (_, declarator) = self.named_declarator()?;
            self.checker.old_style_parameter(head, &mut specifiers, &declarator);
            if !self.eat(Punct::Comma) {
                break;
            }
        }
        self.expect(Punct::Semicolon)?;
        self.matched("declaration", start);
        Ok(())
    }
}
