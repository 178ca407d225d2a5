//! Declarators (C17 6.7.6).

use rcc_check::{ArraySuffix, Attributes, Checker, Declarator, Derivation, ParameterList, WrittenLength};
use rcc_dialect::Keyword;
use rcc_lex::Punct;
use rcc_tree::Qualifiers;

use crate::parser::{Parse, Parser};
use crate::token::Kind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    Named,
    /// In a type name.
    Abstract,
    /// In a parameter.
    Either,
}

impl Parser<'_> {
    pub fn declarator(&mut self, naming: Naming) -> Parse<Declarator> {
        let (start, nesting, mut declarator) = (self.mark(), self.nesting, Declarator::default());
        self.pointer_declarator(&mut declarator, naming)?;
        self.nesting = nesting;
        let is_empty = self.mark() == start;
        declarator.span = if is_empty { self.cursor.previous() } else { self.matched("declarator", start) };
        Ok(declarator)
    }

    /// `* {type-qualifier} declarator` or `direct-declarator`
    ///
    /// Suffixes bind more tightly than `*`, so the pointer is added after all that follows it.
    fn pointer_declarator(&mut self, declarator: &mut Declarator, naming: Naming) -> Parse<()> {
        self.attributes(&mut declarator.attributes)?;
        if !self.at(Punct::Star) {
            return self.direct_declarator(declarator, naming);
        }
        self.deepen()?;
        let star = self.bump().span;
        let qualifiers = self.qualifiers(&mut declarator.attributes)?;
        self.pointer_declarator(declarator, naming)?;
        declarator.derivations.push(Derivation::Pointer(qualifiers, star));
        Ok(())
    }

    /// `{ type-qualifier | attributes }`
    fn qualifiers(&mut self, attributes: &mut Attributes) -> Parse<Qualifiers> {
        let mut qualifiers = Qualifiers::empty();
        loop {
            self.attributes(attributes)?;
            let Kind::Keyword(keyword) = self.token().kind else { return Ok(qualifiers) };
            let Some(qualifier) = Checker::qualifier(keyword) else { return Ok(qualifiers) };
            qualifiers |= qualifier;
            self.bump();
        }
    }

    /// `[name | ( declarator )] { array-suffix | ( parameter-list ) }`
    fn direct_declarator(&mut self, declarator: &mut Declarator, naming: Naming) -> Parse<()> {
        match self.token().kind {
            Kind::Identifier if naming != Naming::Abstract => declarator.name = Some(self.word()),
            Kind::Punct(Punct::LeftParen) if naming == Naming::Named || !self.at_parameter_list() => {
                self.parenthesized(|parser| parser.pointer_declarator(declarator, naming))?;
            }
            _ if naming == Naming::Named => return Err(self.expected("a name")),
            _ => {}
        }
        loop {
            let derivation = match self.token().kind {
                Kind::Punct(Punct::LeftBracket) if self.at_bracketed_attribute() => {
                    self.attribute_specifier(&mut declarator.attributes)?;
                    continue;
                }
                Kind::Punct(Punct::LeftBracket) => self.array_suffix()?,
                Kind::Punct(Punct::LeftParen) => self.function_suffix()?,
                _ => return Ok(()),
            };
            declarator.derivations.push(derivation);
            self.deepen()?;
        }
    }

    /// C17 6.7.6.3p11: where the name may be left out, `(` begins a parameter list if it can.
    fn at_parameter_list(&mut self) -> bool {
        self.look_ahead(|parser| {
            parser.bump();
            parser.skip_attributes();
            parser.starts_specifiers(parser.token()) || parser.at(Punct::RightParen) || parser.at(Punct::Ellipsis)
        })
    }

    /// `'[' [static] {type-qualifier} [static] [assignment-expression | *] ']'`
    fn array_suffix(&mut self) -> Parse<Derivation> {
        let start = self.mark();
        let (is_static, qualifiers, length) = self.bracketed(|parser| {
            let is_static = parser.eat(Keyword::Static);
            let qualifiers = parser.qualifiers(&mut Attributes::default())?;
            let is_static = is_static || parser.eat(Keyword::Static);
            let length = match parser.token().kind {
                Kind::Punct(Punct::RightBracket) if !is_static => WrittenLength::Missing,
                Kind::Punct(Punct::Star) if !is_static && parser.peek().is(Punct::RightBracket) => {
                    parser.bump();
                    WrittenLength::Star
                }
                _ => WrittenLength::Given(parser.assignment()?),
            };
            Ok((is_static, qualifiers, length))
        })?;
        Ok(Derivation::Array(ArraySuffix { length, qualifiers, is_static, span: self.cursor.span_from(start) }))
    }

    /// `( [parameter-list | identifier-list] )`
    fn function_suffix(&mut self) -> Parse<Derivation> {
        let start = self.mark();
        let mut list = self.checker.begin_parameters(self.token().span);
        self.parenthesized(|parser| match parser.token().kind {
            Kind::Punct(Punct::RightParen) => Ok(()),
            Kind::Identifier if !parser.at_specifiers() => parser.identifier_list(&mut list),
            _ => parser.parameter_list(&mut list),
        })?;
        let span = self.matched("parameter-list", start);
        Ok(self.checker.end_parameters(list, span))
    }

    /// `name {, name}`
    fn identifier_list(&mut self, list: &mut ParameterList) -> Parse<()> {
        loop {
            if self.starts_specifiers(self.token()) {
                return Err(self.expected("a parameter's name alone, like the ones before it,"));
            }
            let name = self.identifier()?;
            self.checker.parameter_name(list, name);
            if !self.eat(Punct::Comma) {
                return Ok(());
            }
        }
    }

    /// `parameter-declaration {, parameter-declaration} [, ...]` or `...`
    fn parameter_list(&mut self, list: &mut ParameterList) -> Parse<()> {
        loop {
            if self.at(Punct::Ellipsis) {
                let ellipsis = self.bump().span;
                self.checker.variadic_parameters(list, ellipsis);
                return Ok(());
            }
            let (start, specifiers) = (self.mark(), self.required_specifiers("a parameter")?);
            let mut declarator = self.declarator(Naming::Either)?;
            self.attributes(&mut declarator.attributes)?;
            self.matched("parameter-declaration", start);
            self.checker.parameter(list, specifiers, &declarator);
            if !self.eat(Punct::Comma) {
                return Ok(());
            }
        }
    }
}
