//! Declaration specifiers, and the names of types ([dcl.spec], [dcl.name]).

use rcc_check::{Declarator, Sought, SpecifierList, Specifiers, TypeName};
use rcc_dialect::Keyword;
use rcc_lex::Punct;
use rcc_tree::*;

use super::Heads;
use super::name::Object;
use crate::grammar::declarator::Naming;
use crate::kinds;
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
                self.class_specifier(list, specified)?
            }
            Kind::Keyword(Keyword::Enum) => self.cxx_enum_specifier(specified)?,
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
                    Kind::Punct(Punct::Less) => is_unknown,
                    _ => false,
                }
            })
    }

    /// A type that is one name, `decltype`, `typeof` or `typename ...`. If there is none here it reads nothing.
    pub(super) fn simple_type(&mut self) -> Parse<Option<Type>> {
        let start = self.mark();
        let ty = match self.token().kind {
            Kind::Keyword(Keyword::Typename) => Some(self.once_type(Self::typename_specifier)?),
            Kind::Keyword(Keyword::Typeof | Keyword::UnderlyingType) => Some(self.once_type(Self::gnu_type)?),
            _ => self.type_if_named(Sought::Anything)?,
        };
        if ty.is_none() {
            self.cursor.rewind(start);
        }
        Ok(ty)
    }

    fn type_if_named(&mut self, sought: Sought) -> Parse<Option<Type>> {
        let qualifier = self.qualifier(Object::None)?;
        if qualifier.is_none() && self.at(Keyword::Decltype) {
            return self.decltype_specifier().map(Some);
        }
        if qualifier.is_some() && self.dependent(qualifier).is_none() {
            self.eat(Keyword::Template);
        }
        if !self.at(Kind::Identifier) {
            return Ok(None);
        }
        let (start, name) = (self.mark(), self.word());
        let found = self.find(qualifier, Object::None, Unqualified::Identifier(name.name), sought, name.span);
        let Some(&first) = self.checker.tree[found.entities].first() else { return Ok(None) };
        let named = self.checker.type_named(first.entity);
        if (named.is_none() || self.at(Punct::Less))
            && let Some(template) = self.checker.type_template_found(found, name.span)
        {
            if !self.at(Punct::Less) {
                return Ok(Some(self.checker.tree.types.intern(TypeKind::Placeholder(Placeholder::Class(template)))));
            }
            self.cursor.rewind(start);
            return self.template_id(template).map(Some);
        }
        if named.is_none()
            || (found.place == FoundIn::Block || found.place == FoundIn::Namespace) && !found.is_ambiguous
        {
            return Ok(named);
        }
        self.cursor.rewind(start);
        let written = WrittenName {
            qualifier,
            name: Unqualified::Identifier(name.name),
            arguments: None,
            found,
            span: name.span,
        };
        // [class.qual]
        let names_constructor = sought == Sought::Anything
            && matches!((qualifier, first.entity), (Some(Qualifier::Type(class)), Entity::Record(own)) if self.checker.tree.record_of(class) == Some(own));
        self.once_type(|parser| {
            parser.bump();
            if names_constructor {
                parser.mistake(name.span, "after its own class and `::`, this names the constructor and not the class");
            }
            Ok(parser.checker.required_type(&written))
        })
        .map(Some)
    }

    /// A name where only a type's can stand, so that a dependent one needs no `typename` if `sought` is a type.
    pub(super) fn required_type_name(&mut self, sought: Sought) -> Parse<Type> {
        let start = self.mark();
        if let Some(ty) = self.type_if_named(sought)? {
            return Ok(ty);
        }
        self.cursor.rewind(start);
        let qualifier = self.qualifier(Object::None)?;
        if let Some(ty) = self.dependent(qualifier) {
            if sought != Sought::Type {
                let before = self.cursor.span_from(start);
                let unknown = kinds::SYNTAX
                    .at(before, "a name that depends on a template parameter is a type only after `typename`");
                self.checker.report(unknown.fix(before.start.span(), "typename "));
            }
            return self.dependent_type(ty);
        }
        if !self.at(Kind::Identifier) {
            return Err(self.expected("a type"));
        }
        self.cursor.rewind(start);
        let name = self.qualified_identifier(sought)?;
        let ty = self.checker.required_type(&name);
        if self.at(Punct::Less) {
            self.skip_angles();
        }
        Ok(ty)
    }

    /// `typename qualifier [template] identifier [< arguments >]`
    fn typename_specifier(&mut self) -> Parse<Type> {
        let start = self.mark();
        self.bump();
        let after = self.mark();
        let qualifier = self.qualifier(Object::None)?;
        let ty = match self.dependent(qualifier) {
            Some(ty) => self.dependent_type(ty)?,
            None if qualifier.is_none() => return Err(self.expected("a qualified name after `typename`,")),
            None => {
                self.cursor.rewind(after);
                self.required_type_name(Sought::Anything)?
            }
        };
        self.matched("typename-specifier", start);
        Ok(ty)
    }

    /// `[template] identifier [< arguments >]`, after a dependent qualifier.
    pub(super) fn dependent_type(&mut self, qualifier: Type) -> Parse<Type> {
        self.eat(Keyword::Template);
        let (start, name) = (self.mark(), self.identifier()?);
        if !self.at(Punct::Less) {
            return Ok(self.checker.member_type(qualifier, name.name, name.span));
        }
        let template = self.checker.member_template(qualifier, name.name, name.span);
        self.cursor.rewind(start);
        self.template_id(template.unwrap_or(TemplateName::Member(qualifier, name.name)))
    }

    /// `__underlying_type ( type-id )`, `typeof ( type-id )` or `typeof unary-expression`
    fn gnu_type(&mut self) -> Parse<Type> {
        let keyword = self.bump();
        if keyword.is(Keyword::UnderlyingType) {
            let operand = self.parenthesized(Self::type_name)?;
            return Ok(self.checker.underlying_type(operand.ty, operand.span));
        }
        Ok(match self.unevaluated(Self::type_or_operand)? {
            TypeOrExpression::Type(ty) => ty,
            TypeOrExpression::Expression(operand) => self.checker.gnu_typeof(operand),
        })
    }

    /// `type-specifiers [abstract-declarator]`
    pub fn type_id(&mut self) -> Parse<TypeName> {
        let start = self.mark();
        let specifiers = self.cxx_specifiers(Specified::Use)?;
        let declarator = self.cxx_declarator(Naming::Abstract, &specifiers)?;
        let span = self.matched("type-id", start);
        Ok(TypeName { span, ..self.checker.type_name(specifiers, &declarator) })
    }

    /// `type-specifiers {ptr-operator}`, as after `operator`.
    pub(super) fn pointer_type_name(&mut self) -> Parse<Type> {
        let (specifiers, declarator) = self.specifiers_and_pointers()?;
        Ok(self.checker.type_name(specifiers, &declarator).ty)
    }

    pub(super) fn specifiers_and_pointers(&mut self) -> Parse<(Specifiers, Declarator)> {
        let specifiers = self.cxx_specifiers(Specified::Use)?;
        let mut declarator = Declarator { span: specifiers.span, ..Declarator::default() };
        while let Some(pointer) = self.pointer_operator(&mut declarator)? {
            declarator.derivations.insert(0, pointer);
        }
        Ok((specifiers, declarator))
    }
}
