//! Attributes, in GNU C's spelling and in C23's (6.7.13).

use rcc_check::{AttributeArgument, Attributes, Identifier};
use rcc_dialect::{Attribute, Keyword, Standard};
use rcc_lex::Punct;
use rcc_tree::{ExprId, Form, SizeQuery, TypeOrExpression};

use crate::parser::{Parse, Parser};
use crate::token::Kind;

/// What an attribute means, if it is known, and how it is written.
type AttributeName = (Option<Attribute>, Identifier);

impl Parser<'_, '_> {
    #[inline]
    pub fn at_attribute(&mut self) -> bool {
        self.at(Keyword::Attribute) || self.at_bracketed_attribute() || (self.at(Keyword::Alignas) && self.is_cxx)
    }

    #[inline]
    pub fn at_bracketed_attribute(&mut self) -> bool {
        self.at(Punct::LeftBracket) && self.peek().is(Punct::LeftBracket)
    }

    /// `{ __attribute__ (( attribute-list )) | '[[' attribute-list ']]' }`
    #[inline]
    pub fn attributes(&mut self, all: &mut Attributes) -> Parse<()> {
        while self.at_attribute() {
            self.attribute_specifier(all)?;
        }
        Ok(())
    }

    pub fn enumerator_attributes(&mut self, name: Identifier) -> Parse<()> {
        let mut all = Attributes::default();
        self.attributes(&mut all)?;
        self.checker.note_deprecation(&all, name.span);
        Ok(())
    }

    /// After a closing brace, only GNU C's spelling applies to the type that it ends.
    pub fn gnu_attributes(&mut self, all: &mut Attributes) -> Parse<()> {
        while self.at(Keyword::Attribute) {
            self.attribute_specifier(all)?;
        }
        Ok(())
    }

    pub fn attribute_specifier(&mut self, all: &mut Attributes) -> Parse<()> {
        let start = self.mark();
        if self.eat(Keyword::Attribute) {
            self.parenthesized(|parser| {
                parser.parenthesized(|parser| parser.attribute_list(all, Self::gnu_attribute))
            })?;
        } else if self.eat(Keyword::Alignas) {
            let alignment = self.parenthesized(Self::alignment)?;
            self.checker.align_to(all, alignment);
        } else {
            self.checker.since(Standard::C23, self.token().span, "an attribute in `[[ ]]`");
            self.bracketed(|parser| parser.bracketed(|parser| parser.bracketed_attributes(all)))?;
        }
        self.matched("attribute-specifier", start);
        Ok(())
    }

    /// `[using prefix :] attribute-list`
    fn bracketed_attributes(&mut self, all: &mut Attributes) -> Parse<()> {
        let common = if self.eat(Keyword::Using) { Some(self.identifier()?) } else { None };
        if let Some(prefix) = common {
            self.checker.since(Standard::Cxx17, prefix.span, "`using` among attributes");
            self.expect(Punct::Colon)?;
        }
        self.attribute_list(all, |parser| parser.bracketed_attribute(common))
    }

    /// `type-id [...]` or `constant-expression [...]`, in C++'s `alignas`.
    fn alignment(&mut self) -> Parse<ExprId> {
        let alignment = if self.at_type_id() {
            let ty = self.type_id()?;
            self.checker.build(Form::Measure(SizeQuery::Alignment, TypeOrExpression::Type(ty.ty)), ty.span)
        } else {
            self.conditional()?
        };
        Ok(self.perhaps_expanded_value(alignment))
    }

    /// Moves past attributes without reading them.
    pub fn skip_attributes(&mut self) {
        while self.at_attribute() {
            let _ = self.eat(Keyword::Attribute) || self.eat(Keyword::Alignas);
            self.skip_brackets();
        }
    }

    /// `[attribute] {, [attribute]}`, where `attribute` is `name [( arguments )]`
    fn attribute_list(&mut self, all: &mut Attributes, name: impl Fn(&mut Self) -> Parse<AttributeName>) -> Parse<()> {
        loop {
            if self.at_word() {
                let (known, written) = name(self)?;
                match self.checker.heeded_attribute(known, written) {
                    Some(Attribute::AbiTag) if self.at(Punct::LeftParen) => {
                        let tags = self.parenthesized(|it| it.list_until(Punct::RightParen, Self::string_literal))?;
                        for tag in tags.into_iter().map(AttributeArgument::Expression) {
                            self.checker.attribute(all, Attribute::AbiTag, tag, written.span);
                        }
                    }
                    Some(attribute @ Attribute::Optimize) if self.at(Punct::LeftParen) => {
                        for item in
                            self.parenthesized(|parser| parser.list_until(Punct::RightParen, Self::assignment))?
                        {
                            self.checker.attribute(all, attribute, AttributeArgument::Expression(item), written.span);
                        }
                    }
                    Some(attribute) => {
                        let argument = self.attribute_argument(attribute)?;
                        self.checker.attribute(all, attribute, argument, written.span);
                    }
                    None if self.at(Punct::LeftParen) => self.skip_brackets(),
                    None => {}
                }
            }
            if !self.eat(Punct::Comma) {
                return Ok(());
            }
        }
    }

    /// An attribute's name may be a keyword, as `const` is.
    fn at_word(&self) -> bool {
        matches!(self.token().kind, Kind::Identifier | Kind::Keyword(_))
    }

    fn gnu_attribute(&mut self) -> Parse<AttributeName> {
        let name = self.word();
        let text = &self.checker.unit.names[name.name];
        Ok((Attribute::gnu(if text == "__const" { "const" } else { text }, self.checker.unit.dialect.language()), name))
    }

    /// `[prefix ::] name`. Before C23, `::` is two tokens.
    fn bracketed_attribute(&mut self, common: Option<Identifier>) -> Parse<AttributeName> {
        let first = self.word();
        let has_prefix = self.at(Punct::ColonColon) || (self.at(Punct::Colon) && self.peek().is(Punct::Colon));
        if has_prefix && self.bump().is(Punct::Colon) {
            self.bump();
        }
        if has_prefix && !self.at_word() {
            return Err(self.expected("the name of an attribute"));
        }
        let (prefix, name) = if has_prefix { (Some(first), self.word()) } else { (common, first) };
        let names = &self.checker.unit.names;
        let known = Attribute::bracketed(
            prefix.map(|prefix| &names[prefix.name]),
            &names[name.name],
            self.checker.unit.dialect.language(),
        );
        Ok((known.map(|(attribute, _)| attribute), name))
    }

    /// `[( [name | assignment-expression | name , position , position] )]`
    fn attribute_argument(&mut self, attribute: Attribute) -> Parse<AttributeArgument> {
        if !self.at(Punct::LeftParen) {
            return Ok(AttributeArgument::None);
        }
        self.parenthesized(|parser| match attribute {
            _ if parser.at(Punct::RightParen) => Ok(AttributeArgument::None),
            Attribute::Mode | Attribute::Cleanup => parser.identifier().map(AttributeArgument::Word),
            Attribute::Format => {
                let family = parser.identifier()?;
                let mut place = || parser.expect(Punct::Comma).and_then(|_| parser.assignment());
                Ok(AttributeArgument::Format(family, [place()?, place()?]))
            }
            _ => parser.assignment().map(AttributeArgument::Expression),
        })
    }
}
