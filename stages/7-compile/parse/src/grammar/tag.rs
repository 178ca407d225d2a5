//! Structures, unions and enumerations (C23 6.7.3.2, 6.7.3.3).

use rcc_check::{Attributes, Declarator, Enumerators, Identifier, Members, Specifiers, TagKind, TagUse, TypeName};
use rcc_dialect::{Keyword, Standard};
use rcc_lex::Punct;
use rcc_source::Span;
use rcc_tree::{RecordKind, Type};

use super::declarator::Naming;
use crate::kinds;
use crate::parser::{Parse, Parser};
use crate::token::Kind;

/// `keyword [attributes] [tag]`
struct Head {
    tag: Option<Identifier>,
    attributes: Attributes,
    span: Span,
}

impl Parser<'_, '_> {
    fn tag_head(&mut self) -> Parse<Head> {
        let (start, mut attributes) = (self.mark(), Attributes::default());
        self.bump();
        self.attributes(&mut attributes)?;
        let tag = self.at(Kind::Identifier).then(|| self.word());
        Ok(Head { tag, attributes, span: self.cursor.span_from(start) })
    }

    /// The token after the head tells what is meant by it.
    fn tagged_type(&mut self, kind: TagKind, head: &Head) -> Parse<Type> {
        let usage = match self.token().kind {
            Kind::Punct(Punct::LeftBrace) => TagUse::Definition,
            _ if head.tag.is_none() => return Err(self.expected("a tag or `{`")),
            Kind::Punct(Punct::Semicolon) => TagUse::Declaration,
            _ => TagUse::Reference,
        };
        Ok(self.checker.tag(kind, head.tag, usage, head.span))
    }

    /// Another type after the closing brace is the start of the next declaration.
    fn end_of_definition(&mut self) {
        if !self.at(Punct::Semicolon) && self.is_before_type() {
            self.left_out(Punct::Semicolon, "after this definition");
        }
    }

    /// `struct [tag] '{' {member-declaration} '}'` or `struct tag`, and the same for `union`
    pub fn record_specifier(&mut self, kind: RecordKind) -> Parse<TypeName> {
        let (start, mut head) = (self.mark(), self.tag_head()?);
        let ty = self.tagged_type(TagKind::Record(kind), &head)?;
        if self.at(Punct::LeftBrace) {
            let mut members = Members::default();
            self.braced(|parser| {
                while parser.is_before_closing_brace() {
                    parser.recovering(|parser| parser.member_declaration(&mut members));
                }
                Ok(())
            })?;
            self.gnu_attributes(&mut head.attributes)?;
            self.checker.complete_record(ty, members, &head.attributes, head.span);
            self.end_of_definition();
        }
        self.matched("struct-or-union-specifier", start);
        Ok(TypeName::plain(ty, head.span))
    }

    /// `specifiers [member-declarator {, member-declarator}] ;` or `static-assertion`
    fn member_declaration(&mut self, members: &mut Members) -> Parse<()> {
        let start = self.mark();
        match self.token().kind {
            Kind::Keyword(Keyword::Extension) => return self.extended(|parser| parser.member_declaration(members)),
            Kind::Keyword(Keyword::StaticAssert) => return self.static_assertion(),
            Kind::Punct(Punct::Semicolon) => return self.extra_semicolon(),
            _ => {}
        }
        let mut specifiers = self.required_specifiers("a member")?;
        if self.at(Punct::Semicolon) {
            self.checker.anonymous_member(members, &mut specifiers);
        } else {
            self.member_declarator(members, &mut specifiers)?;
            while self.eat(Punct::Comma) {
                self.member_declarator(members, &mut specifiers)?;
            }
        }
        if self.at(Punct::RightBrace) {
            let after = self.gap();
            self.checker.unit.report(kinds::LAX_SYNTAX.at(after, "expected `;` after the last member").fix(after, ";"));
        } else {
            self.expect(Punct::Semicolon)?;
        }
        self.matched("member-declaration", start);
        Ok(())
    }

    /// `declarator` or `[declarator] : constant-expression`
    fn member_declarator(&mut self, members: &mut Members, specifiers: &mut Specifiers) -> Parse<()> {
        let mut declarator = match self.at(Punct::Colon) {
            true => Declarator { span: self.token().span, ..Declarator::default() },
            false => self.declarator(Naming::Named)?,
        };
        self.attributes(&mut declarator.attributes)?;
        let width = if self.eat(Punct::Colon) { Some(self.conditional()?) } else { None };
        self.attributes(&mut declarator.attributes)?;
        self.checker.member_declarator(members, specifiers, &declarator, width);
        Ok(())
    }

    /// `enum [tag] [: specifiers] '{' enumerator {, enumerator} [,] '}'` or `enum tag [: specifiers]`
    pub fn enum_specifier(&mut self) -> Parse<TypeName> {
        let (start, mut head) = (self.mark(), self.tag_head()?);
        let base = self.enum_base()?;
        let ty = self.tagged_type(TagKind::Enum, &head)?;
        if let Some(base) = base {
            self.checker.enum_base(ty, base);
        }
        if self.at(Punct::LeftBrace) {
            let enumerators = self.braced(|parser| parser.enumerators(ty))?;
            self.gnu_attributes(&mut head.attributes)?;
            self.checker.complete_enum(ty, enumerators, &head.attributes, head.span);
            self.end_of_definition();
        }
        self.matched("enum-specifier", start);
        Ok(TypeName::plain(ty, head.span))
    }

    /// `[: specifiers]`. A colon before anything else begins a bit-field's width, or ends a `_Generic` type.
    fn enum_base(&mut self) -> Parse<Option<TypeName>> {
        let next = self.at(Punct::Colon).then(|| self.peek());
        if !next.is_some_and(|next| self.starts_specifiers(next)) {
            return Ok(None);
        }
        self.bump();
        let specifiers = self.nested(Self::specifiers)?;
        Ok(Some(self.checker.type_name(specifiers, &Declarator { span: specifiers.span, ..Declarator::default() })))
    }

    /// `enumerator {, enumerator} [,]`, where `enumerator` is `name [= constant-expression]`
    fn enumerators(&mut self, ty: Type) -> Parse<Enumerators> {
        let mut list = Enumerators::default();
        loop {
            let (start, name) = (self.mark(), self.identifier()?);
            self.enumerator_attributes(name)?;
            let value = if self.eat(Punct::Equal) { Some(self.conditional()?) } else { None };
            self.matched("enumerator", start);
            self.checker.enumerator(ty, &mut list, name, value);
            if !self.eat(Punct::Comma) {
                return Ok(list);
            }
            if self.at(Punct::RightBrace) {
                self.checker.since(Standard::C99, self.cursor.previous(), "a comma after the last enumerator");
                return Ok(list);
            }
        }
    }
}
