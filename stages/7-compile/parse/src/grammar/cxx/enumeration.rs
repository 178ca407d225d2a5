//! Enumerations ([dcl.enum]).

use rcc_check::{Attributes, Declarator, EnumHead, OpenEnum, Preamble, TagUse};
use rcc_dialect::Keyword;
use rcc_lex::Punct;
use rcc_tree::*;

use super::name::Object;
use super::specifier::Specified;
use crate::parser::{Parse, Parser};
use crate::token::Kind;

impl Parser<'_, '_> {
    /// `enum [class] [name] [: type-specifiers] ['{' [enumerator {, enumerator} [,]] '}']`
    pub(super) fn cxx_enum_specifier(&mut self, specified: Specified) -> Parse<Type> {
        let (start, mut head) = (self.mark(), self.enum_head(specified)?);
        let usage = match (specified, self.token().kind, head.name) {
            (Specified::Declaration(_), Kind::Punct(Punct::LeftBrace), _) => TagUse::Definition,
            (_, _, None) => return Err(self.expected("a name or `{`")),
            (Specified::Declaration(_), Kind::Punct(Punct::Semicolon), _) if head.is_scoped || head.base.is_some() => {
                TagUse::Declaration
            }
            _ if head.is_scoped || head.base.is_some() => return Err(self.expected("`{` or `;`")),
            (_, _, Some(name)) => {
                let (word, found) = (Unqualified::Identifier(name.name), Found::default());
                return Ok(self.checker.elaborated_enum(WrittenName {
                    qualifier: head.qualifier,
                    name: word,
                    arguments: None,
                    found,
                    span: name.span,
                }));
            }
        };
        if let Specified::Declaration(heads) = specified {
            head.preamble = self.checker.preamble(&heads.lists, head.qualifier, head.span);
        }
        let enumeration = self.checker.declare_enum(&head, usage);
        if usage == TagUse::Definition {
            let mut open = self.checker.begin_enumerators(enumeration);
            self.braced(|parser| parser.enumerator_list(&mut open))?;
            self.gnu_attributes(&mut head.attributes)?;
            self.checker.end_enumerators(open, &head);
            self.end_of_cxx_definition();
        }
        self.matched("enum-specifier", start);
        Ok(self.checker.tree[enumeration].ty)
    }

    fn enum_head(&mut self, specified: Specified) -> Parse<EnumHead> {
        let (start, mut attributes) = (self.mark(), Attributes::default());
        self.bump();
        let is_scoped = self.eat(Keyword::Class) || self.eat(Keyword::Struct);
        self.attributes(&mut attributes)?;
        let qualifier = self.qualifier(Object::None)?;
        let name = self.at(Kind::Identifier).then(|| self.word());
        let span = self.cursor.span_from(start);
        // A colon before anything but a type begins a bit-field's width.
        let has_base = matches!(specified, Specified::Declaration(_))
            && self.at(Punct::Colon)
            && self.look_ahead(|parser| {
                parser.bump();
                is_scoped
                    || parser.at_type_id()
                    || matches!(parser.simple_type(), Ok(Some(_)))
                    || matches!(parser.token().kind, Kind::Keyword(it) if it != Keyword::Sizeof)
            });
        let base = if has_base && self.eat(Punct::Colon) {
            let specifiers = self.cxx_specifiers(Specified::Use)?;
            Some(self.checker.type_name(specifiers, &Declarator { span: specifiers.span, ..Declarator::default() }).ty)
        } else {
            None
        };
        Ok(EnumHead { preamble: Preamble::None, qualifier, name, is_scoped, base, attributes, span })
    }

    /// `[enumerator {, enumerator} [,]]`, where `enumerator` is `name [= constant-expression]`
    fn enumerator_list(&mut self, open: &mut OpenEnum) -> Parse<()> {
        while !self.at(Punct::RightBrace) {
            let (start, name) = (self.mark(), self.identifier()?);
            self.enumerator_attributes(name)?;
            let value = if self.eat(Punct::Equal) { Some(self.conditional()?) } else { None };
            self.matched("enumerator", start);
            self.checker.cxx_enumerator(open, name, value);
            if !self.eat(Punct::Comma) {
                break;
            }
        }
        Ok(())
    }
}
