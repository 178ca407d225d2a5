//! Names, with their qualifiers and template arguments ([expr.prim.id], [temp.names]).

use rcc_check::{Identifier, Sought};
use rcc_dialect::Keyword;
use rcc_lex::Punct;
use rcc_source::{Name, Span};
use rcc_tree::*;

use crate::annotation::{Annotations, Readings};
use crate::cursor::Mark;
use crate::kinds;
use crate::parser::{Parse, Parser};
use crate::token::Kind;

/// What a name before `::`, or an unqualified one, is looked up in besides the scopes around.
#[derive(Clone, Copy)]
pub enum Object {
    None,
    /// After `.` or `->`, with the object's class if that is known.
    Of(Option<Type>),
}

impl Parser<'_, '_> {
    /// Reads from here by `rule`, unless that has been done.
    pub(super) fn once<T: Copy>(
        &mut self,
        table: fn(&mut Annotations) -> &mut Readings<T>,
        rule: impl FnOnce(&mut Self) -> Parse<T>,
    ) -> Parse<T> {
        let start = self.mark();
        if let Some(&(known, end)) = table(&mut self.cursor.annotations).get(&start) {
            self.cursor.rewind(end);
            return Ok(known);
        }
        let result = rule(self)?;
        let end = self.mark();
        table(&mut self.cursor.annotations).insert(start, (result, end));
        Ok(result)
    }

    pub(super) fn once_type(&mut self, rule: impl FnOnce(&mut Self) -> Parse<Type>) -> Parse<Type> {
        self.once(|it| &mut it.types, rule)
    }

    /// `[::] {namespace-name :: | type-name :: | [template] template-id ::}`, where `decltype` may come first.
    #[inline]
    pub fn qualifier(&mut self, object: Object) -> Parse<Option<Qualifier>> {
        let may_start = match self.token().kind {
            Kind::Identifier => matches!(self.peek().kind, Kind::Punct(Punct::ColonColon | Punct::Less)),
            Kind::Punct(Punct::ColonColon) => {
                !matches!(self.peek().kind, Kind::Keyword(Keyword::New | Keyword::Delete))
            }
            Kind::Keyword(Keyword::Template) => matches!(object, Object::Of(_)),
            kind => kind == Keyword::Decltype.into(),
        };
        if may_start { self.once(|it| &mut it.qualifiers, |parser| parser.qualifier_parts(object)) } else { Ok(None) }
    }

    fn qualifier_parts(&mut self, object: Object) -> Parse<Option<Qualifier>> {
        let mut qualifier = self.eat(Punct::ColonColon).then_some(Qualifier::Namespace(NamespaceId::GLOBAL));
        loop {
            let start = self.mark();
            match self.qualifier_part(qualifier, object)? {
                Some(next) if self.eat(Punct::ColonColon) => qualifier = Some(self.as_scope(next, start)),
                _ => {
                    self.cursor.rewind(start);
                    return Ok(qualifier);
                }
            }
        }
    }

    /// What the next name would be as a scope. It has no effects unless `::` does follow.
    fn qualifier_part(&mut self, outer: Option<Qualifier>, object: Object) -> Parse<Option<Qualifier>> {
        if self.at(Keyword::Decltype) && outer.is_none() {
            return self.decltype_specifier().map(|ty| Some(Qualifier::Type(ty)));
        }
        let is_announced = self.eat(Keyword::Template);
        if !self.at(Kind::Identifier) {
            return Ok(None);
        }
        let (start, name) = (self.mark(), self.word());
        if self.at(Punct::ColonColon) {
            return Ok(Some(self.scope_named(outer, object, name)));
        }
        let template = if self.at(Punct::Less) { self.type_template(outer, object, name, is_announced) } else { None };
        let Some(template) = template else { return Ok(None) };
        self.template_arguments()?;
        if !self.at(Punct::ColonColon) {
            return Ok(None);
        }
        self.cursor.rewind(start);
        self.template_id(template).map(|ty| Some(Qualifier::Type(ty)))
    }

    /// Only a class or an enumeration has members. Any type has a destructor to name.
    fn as_scope(&mut self, qualifier: Qualifier, start: Mark) -> Qualifier {
        let (Qualifier::Type(ty), tree) = (qualifier, &self.checker.tree) else { return qualifier };
        if matches!(tree.kind(ty), TypeKind::Record(_) | TypeKind::Enum(_))
            || tree.is_dependent(ty)
            || self.at(Punct::Tilde)
        {
            return Qualifier::Type(ty.unqualified());
        }
        if !tree.is_error(ty) {
            let message = format!("{} is not a class, so it has no members", self.checker.quoted(ty));
            self.checker.report(kinds::SYNTAX.at(self.cursor.span_from(start), message));
        }
        Qualifier::Type(Type::ERROR)
    }

    /// Looks a name up after its qualifier, or else in the object's class and then in the scopes around.
    pub(super) fn find(
        &mut self,
        outer: Option<Qualifier>,
        object: Object,
        name: Unqualified,
        sought: Sought,
        span: Span,
    ) -> Found {
        if let Some(outer) = outer {
            return self.checker.look_up_in(outer, name, sought, span);
        }
        let in_class = if let Object::Of(Some(class)) = object {
            self.checker.look_up_in(Qualifier::Type(class), name, sought, span)
        } else {
            Found::default()
        };
        if in_class.is_empty() { self.checker.look_up(name, sought) } else { in_class }
    }

    /// The type before `::`, if it is dependent.
    pub(super) fn dependent(&self, qualifier: Option<Qualifier>) -> Option<Type> {
        if let Some(Qualifier::Type(ty)) = qualifier { self.checker.tree.is_dependent(ty).then_some(ty) } else { None }
    }

    fn scope_named(
        &mut self,
        outer: Option<Qualifier>,
        object: Object,
        Identifier { name, span }: Identifier,
    ) -> Qualifier {
        if let Some(ty) = self.dependent(outer) {
            return Qualifier::Type(self.checker.member_type(ty, name, span));
        }
        let found = self.find(outer, object, Unqualified::Identifier(name), Sought::Scope, span);
        let written =
            WrittenName { qualifier: outer, name: Unqualified::Identifier(name), arguments: None, found, span };
        match (self.checker.tree.only(found), object) {
            (Some(Entity::Namespace(namespace)), _) => Qualifier::Namespace(namespace),
            (None, Object::Of(Some(class))) if outer.is_none() && self.checker.tree.is_dependent(class) => {
                Qualifier::Type(self.checker.member_type(class, name, span))
            }
            _ => Qualifier::Type(self.checker.required_type(&written)),
        }
    }

    /// The template of classes that `name` is, if it is one.
    pub(super) fn type_template(
        &mut self,
        outer: Option<Qualifier>,
        object: Object,
        name: Identifier,
        is_announced: bool,
    ) -> Option<TemplateName> {
        let (key, mut dependent) = (Unqualified::Identifier(name.name), self.dependent(outer));
        let mut found = self.find(outer, object, key, Sought::Anything, name.span);
        if let (true, None, Object::Of(Some(class))) = (found.is_empty(), outer, object) {
            dependent = self.checker.tree.is_dependent(class).then_some(class);
        }
        match dependent.filter(|_| found.is_empty()) {
            Some(ty) if is_announced => return Some(TemplateName::Member(ty, name.name)),
            // `A<T>::B<U>::f` needs no `template` where it is being declared.
            Some(ty)
                if self.is_outermost_in_declaration()
                    && let Some(class) = self.checker.class_declared(ty) =>
            {
                found = self.checker.look_up_member(class, key, Sought::Anything);
            }
            _ => {}
        }
        self.checker.type_template_found(found, name.span)
    }

    fn is_outermost_in_declaration(&self) -> bool {
        self.greater_is_operator && matches!(self.checker.scopes.owner(), Owner::Namespace(_))
    }

    /// `name < arguments >`, for a class or an alias.
    pub(super) fn template_id(&mut self, template: TemplateName) -> Parse<Type> {
        self.once_type(|parser| {
            let start = parser.mark();
            parser.bump();
            let arguments = parser.template_arguments()?;
            let span = parser.matched("simple-template-id", start);
            Ok(parser.checker.template_type(template, arguments, span))
        })
    }

    /// `decltype ( expression )` or `decltype ( auto )`
    pub(super) fn decltype_specifier(&mut self) -> Parse<Type> {
        self.once_type(|parser| {
            let start = parser.mark();
            parser.bump();
            let ty = parser.parenthesized(|parser| {
                if parser.eat(Keyword::Auto) {
                    return Ok(parser.checker.tree.types.intern(TypeKind::Placeholder(Placeholder::DecltypeAuto)));
                }
                parser.unevaluated(|parser| parser.expression().map(|operand| parser.checker.decltype(operand)))
            })?;
            parser.matched("decltype-specifier", start);
            Ok(ty)
        })
    }

    /// The name of the class that `ty` is, or is a specialization of.
    pub(super) fn class_name(&mut self, ty: Type) -> Option<Name> {
        let tree = &self.checker.tree;
        match tree.kind(ty) {
            TypeKind::Record(class) => tree[class].tag,
            TypeKind::Specialization(TemplateName::Template(template), _) => Some(tree[template].name),
            TypeKind::Specialization(TemplateName::Member(_, name), _) | TypeKind::Member(_, name) => Some(name),
            _ => None,
        }
    }

    /// `[qualifier] [template] unqualified-id [< arguments >]`, looked up unless it is a plain name after `.` or `->`.
    pub(super) fn id_expression(&mut self, object: Object) -> Parse<WrittenName> {
        let start = self.mark();
        let qualifier = self.qualifier(object)?;
        let is_member = qualifier.is_none() && matches!(object, Object::Of(_));
        let is_announced = (qualifier.is_some() || is_member) && self.eat(Keyword::Template);
        let name = self.unqualified_name(qualifier, object)?;
        let span = self.cursor.span_from(start);
        let found = match object {
            _ if !is_member => self.find(qualifier, Object::None, name, Sought::Anything, span),
            Object::Of(Some(class)) if self.at(Punct::Less) => {
                self.checker.look_up_in(Qualifier::Type(class), name, Sought::Anything, span)
            }
            _ => Found::default(),
        };
        let has_arguments = self.at(Punct::Less) && (is_announced || self.has_template(found));
        let arguments = if has_arguments { Some(self.template_arguments()?) } else { None };
        let span = if self.mark().0 > start.0 + 1 { self.matched("id-expression", start) } else { span };
        Ok(WrittenName { qualifier, name, arguments, found: if is_member { Found::default() } else { found }, span })
    }

    pub(super) fn has_template(&self, found: Found) -> bool {
        self.checker.tree[found.entities].iter().any(|it| matches!(it.entity, Entity::Template(_)))
    }

    /// `[qualifier] identifier`, looked up for what is `sought`.
    pub(super) fn qualified_identifier(&mut self, sought: Sought) -> Parse<WrittenName> {
        let (start, qualifier) = (self.mark(), self.qualifier(Object::None)?);
        let name = Unqualified::Identifier(self.identifier()?.name);
        let span = self.cursor.span_from(start);
        Ok(WrittenName {
            qualifier,
            name,
            arguments: None,
            found: self.find(qualifier, Object::None, name, sought, span),
            span,
        })
    }
}
