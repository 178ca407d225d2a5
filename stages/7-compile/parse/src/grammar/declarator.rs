//! Declarators (C17 6.7.6).

use rcc_check::{ArraySuffix, Attributes, Checker, Declarator, Derivation, ParameterList, WrittenLength};
use rcc_dialect::Keyword;
use rcc_lex::Punct;
use rcc_tree::Qualifiers;

use crate::kinds;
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

impl Parser<'_, '_> {
    pub fn declarator(&mut self, naming: Naming) -> Parse<Declarator> {
        let (start, nesting, mut declarator) = (self.mark(), self.nesting, Declarator::default());
        self.attributes(&mut declarator.attributes)?;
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
        if !self.at(Punct::Star) {
            return self.direct_declarator(declarator, naming);
        }
        self.deepen()?;
        let (star, mut attributes) = (self.bump().span, None);
        let qualifiers = self.qualifiers(&mut attributes)?;
        self.inner_declarator(declarator, naming, attributes)?;
        declarator.derivations.push(Derivation::Pointer(qualifiers, star));
        Ok(())
    }

    /// The declarator after a `*` or a `(`, and the `attributes` that stood between.
    #[inline]
    fn inner_declarator(
        &mut self,
        declarator: &mut Declarator,
        naming: Naming,
        attributes: Option<Box<Attributes>>,
    ) -> Parse<()> {
        self.pointer_declarator(declarator, naming)?;
        if let Some(attributes) = attributes {
            declarator.add_inner_attributes(*attributes);
        }
        Ok(())
    }

    /// `[attributes]`, which are rare inside a declarator.
    #[inline]
    fn inner_attributes(&mut self, attributes: &mut Option<Box<Attributes>>) -> Parse<()> {
        if self.at_attribute() { self.attributes(attributes.get_or_insert_default()) } else { Ok(()) }
    }

    /// `{ type-qualifier | attributes }`
    pub(super) fn qualifiers(&mut self, attributes: &mut Option<Box<Attributes>>) -> Parse<Qualifiers> {
        let mut qualifiers = Qualifiers::empty();
        loop {
            self.inner_attributes(attributes)?;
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
                self.parenthesized(|parser| {
                    let mut attributes = None;
                    parser.inner_attributes(&mut attributes)?;
                    parser.inner_declarator(declarator, naming, attributes)
                })?;
            }
            _ if naming == Naming::Named => return Err(self.expected_name()),
            _ => {}
        }
        self.declarator_suffixes(declarator, Self::array_suffix, |parser, _| parser.function_suffix().map(Some))
    }

    /// `{ array-suffix | function-suffix | attributes }`. `function` reads nothing if its `(` starts something else.
    #[inline]
    pub(super) fn declarator_suffixes(
        &mut self,
        declarator: &mut Declarator,
        array: impl Fn(&mut Self) -> Parse<Derivation>,
        function: impl Fn(&mut Self, &mut Declarator) -> Parse<Option<Derivation>>,
    ) -> Parse<()> {
        loop {
            let derivation = match self.token().kind {
                Kind::Punct(Punct::LeftBracket) if self.at_bracketed_attribute() => {
                    self.attribute_specifier(&mut declarator.attributes)?;
                    continue;
                }
                Kind::Punct(Punct::LeftBracket) => array(self)?,
                Kind::Punct(Punct::LeftParen) if let Some(derivation) = function(self, declarator)? => derivation,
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
            let qualifiers = parser.qualifiers(&mut None)?;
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
            let start = self.mark();
            if self.at(Kind::Identifier)
                && !self.at_specifiers()
                && matches!(self.peek().kind, Kind::Punct(Punct::Comma | Punct::RightParen))
            {
                let untyped =
                    kinds::SYNTAX.at(self.token().span, "this is not a type, and each parameter needs its own");
                return Err(self.syntax_error(untyped.help("write `(int a, int b)`, not `(int a, b)`")));
            }
            let specifiers = self.required_specifiers("a parameter")?;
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
