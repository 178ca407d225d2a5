//! Declaration specifiers ([dcl.spec]).

use rcc_check::{Sought, SpecifierList, Specifiers, TypeName};
use rcc_dialect::{Keyword, cxx20};
use rcc_lex::Punct;
use rcc_tree::*;

use super::Heads;
use super::name::Object;
use crate::parser::{Parse, Parser};
use crate::token::Kind;

/// What a list of specifiers is the start of.
#[derive(Clone, Copy)]
pub enum Specified<'a> {
    /// It may define a class, or be a constructor's, which has no type.
    Declaration(&'a Heads),
    /// A parameter or a type-id, where a `{` or a `:` after `struct name` belongs to what is around.
    Use,
}

impl Parser<'_, '_> {
    /// `{decl-specifier}`
    pub(super) fn cxx_specifiers(&mut self, specified: Specified) -> Parse<Specifiers> {
        let (start, mut list) = (self.mark(), SpecifierList::default());
        while self.cxx_specifier(&mut list, specified)? {}
        if matches!(specified, Specified::Use) && !list.has_type() {
            let ty = self.required_type_name(Sought::Anything)?;
            self.checker.type_specifier(&mut list, TypeName::plain(ty, self.cursor.previous()));
            while self.cxx_specifier(&mut list, specified)? {}
        }
        let span = if self.mark() == start { self.token().span } else { self.matched("decl-specifier-seq", start) };
        Ok(self.checker.finish_specifiers(list, span))
    }

    /// Reads one specifier, if there is one.
    fn cxx_specifier(&mut self, list: &mut SpecifierList, specified: Specified) -> Parse<bool> {
        let (start, token) = (self.mark(), self.token());
        let ty = match token.kind {
            Kind::Identifier | Kind::Punct(Punct::ColonColon) | Kind::Keyword(Keyword::Decltype) => {
                if list.has_type() || (matches!(specified, Specified::Declaration(_)) && self.at_constructor(list)?) {
                    return Ok(false);
                }
                match self.simple_type()? {
                    Some(ty) => ty,
                    None if self.at_mistaken_type(Some(specified)) => self.required_type_name(Sought::Anything)?,
                    None => return Ok(false),
                }
            }
            Kind::Keyword(Keyword::Class | Keyword::Struct | Keyword::Union) => {
                list.said.has_tag = true;
                self.class_specifier(list, specified)?
            }
            Kind::Keyword(Keyword::Enum) => {
                list.said.has_tag = true;
                self.cxx_enum_specifier(specified)?
            }
            Kind::Keyword(Keyword::Typename | Keyword::Typeof | Keyword::UnderlyingType) => {
                self.simple_type()?.unwrap_or(Type::ERROR)
            }
            _ if self.at_attribute() => return self.attribute_specifier(&mut list.attributes).map(|()| true),
            Kind::Keyword(keyword) if self.checker.keyword_specifier(list, keyword, token.span) => {
                list.said.is_gnu_thread |= keyword == Keyword::ThreadLocal && self.text(token) == "__thread";
                self.bump();
                return Ok(true);
            }
            _ => return Ok(false),
        };
        self.checker.type_specifier(list, TypeName::plain(ty, self.cursor.span_from(start)));
        Ok(true)
    }

    /// [class.ctor], [class.qual]: `C(` in its class and `C::C` name a constructor, and `T(...) ->` a deduction guide.
    fn at_constructor(&mut self, list: &SpecifierList) -> Parse<bool> {
        if !matches!(self.peek().kind, Kind::Punct(Punct::LeftParen | Punct::ColonColon | Punct::Less))
            && self.at(Kind::Identifier)
        {
            return Ok(false);
        }
        let start = self.mark();
        let qualifier = self.qualifier(Object::None)?;
        let name = self.at(Kind::Identifier).then(|| self.word());
        let answer = match (qualifier, name) {
            (Some(Qualifier::Type(class)), Some(name)) => {
                self.class_name(class) == Some(name.name) && self.is_before_parameters()?
            }
            (None, Some(name)) if list.said.friend.is_none() && self.own_class_name() == Some(name.name) => {
                self.is_before_parameters()? && self.could_be_parameters()
            }
            (None, Some(name)) if self.at(Punct::LeftParen) && !self.checker.scopes.is_in_block() => {
                self.skip_brackets();
                self.at(Punct::Arrow) && self.type_template(None, Object::None, name, false).is_some()
            }
            _ => false,
        };
        self.cursor.rewind(start);
        Ok(answer)
    }

    fn is_before_parameters(&mut self) -> Parse<bool> {
        if self.at(Punct::Less) {
            self.template_arguments()?;
        }
        Ok(self.at(Punct::LeftParen))
    }

    /// That of the class whose members are being declared.
    pub(super) fn own_class_name(&self) -> Option<rcc_source::Name> {
        self.checker.tree[self.checker.scopes.owner().class()?].tag
    }

    /// Whether a name that is no type is followed by what only a declarator can be, as in `Nod *next` or `strng s`. Where
    /// an expression may stand, `known * name` is one.
    pub(super) fn at_mistaken_type(&mut self, specified: Option<Specified>) -> bool {
        let is_name = self.look_ahead(|parser| parser.qualifier(Object::None).is_ok() && parser.at(Kind::Identifier));
        is_name
            && self.look_ahead(|parser| {
                let Ok(name) = parser.qualified_identifier(Sought::Anything) else { return false };
                let is_unknown = name.found.is_empty() && parser.dependent(name.qualifier).is_none();
                match parser.token().kind {
                    Kind::Identifier | Kind::Keyword(Keyword::Operator | Keyword::Const) => true,
                    Kind::Punct(Punct::Star | Punct::Amp | Punct::AmpAmp) => {
                        specified.is_some() || (is_unknown && parser.checker.scopes.is_in_block())
                    }
                    Kind::Punct(Punct::LeftParen) => {
                        is_unknown
                            && specified.is_some()
                            && cxx20::is_keyword(parser.cursor.last().text(parser.checker.unit))
                    }
                    Kind::Keyword(_) => is_unknown && specified.is_some(),
                    Kind::Punct(Punct::Less) => is_unknown,
                    _ => false,
                }
            })
    }
}
