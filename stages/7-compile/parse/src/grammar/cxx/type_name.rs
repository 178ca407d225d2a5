//! The names of types ([dcl.type.simple], [temp.res], [dcl.name]).

use rcc_check::{Declarator, Sought, Specifiers, TypeName};
use rcc_dialect::Keyword;
use rcc_lex::Punct;
use rcc_tree::*;

use super::name::Object;
use super::specifier::Specified;
use crate::grammar::declarator::Naming;
use crate::kinds;
use crate::parser::{Parse, Parser};
use crate::token::Kind;

impl Parser<'_, '_> {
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
        let key = Unqualified::Identifier(name.name);
        let found = self.find(qualifier, Object::None, key, sought, name.span);
        let Some(&first) = self.checker.tree[found.entities].first() else { return Ok(None) };
        let named = self.checker.type_named(first.entity);
        // To define a member of a class, or its constructor, is not to use the class.
        if named.is_some() && !self.at(Punct::ColonColon) && (qualifier.is_none() || !self.at(Punct::LeftParen)) {
            self.checker.check_deprecation(first.entity, name.span);
        }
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
        let written = WrittenName { qualifier, name: key, arguments: None, found, span: name.span };
        self.once_type(|parser| Ok(parser.member_type_name(&written, first.entity, sought))).map(Some)
    }

    /// The name of a type that must be checked for access or ambiguity, and which first finds `entity`.
    fn member_type_name(&mut self, written: &WrittenName, entity: Entity, sought: Sought) -> Type {
        self.bump();
        // [class.qual]
        if let (Sought::Anything, Some(Qualifier::Type(class)), Entity::Record(own)) =
            (sought, written.qualifier, entity)
            && self.checker.tree.record_of(class) == Some(own)
        {
            self.mistake(written.span, "after its own class and `::`, this names the constructor and not the class");
        }
        self.checker.required_type(written)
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
