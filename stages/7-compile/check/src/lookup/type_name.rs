//! What the parser must ask about a C++ name before it can go on.

use rcc_source::Span;
use rcc_tree::*;

use crate::{Checker, Operation, Sought, kinds};

impl Checker<'_> {
    /// The type that a name must denote, with its access checked.
    pub fn required_type(&mut self, name: &WrittenName) -> Type {
        let found = match name.qualifier {
            _ if !name.found.is_empty() => name.found,
            Some(scope) => self.look_up_in(scope, name.name, Sought::Anything, name.span),
            None => self.look_up(name.name, Sought::Anything),
        };
        if !self.require_found(&WrittenName { found, ..*name }, name.qualifier) {
            return Type::ERROR;
        }
        let denotation = self.tree[found.entities][0];
        let complaint = match (self.type_named(denotation.entity), denotation.entity) {
            (Some(ty), _) => {
                self.check_access(found.place, denotation, None, name.span);
                return ty;
            }
            (None, entity) if self.is_sought(entity, Sought::Type) => "is a template, and needs its arguments in `<>`",
            _ => "is not a type",
        };
        let wrong = kinds::UNKNOWN_TYPE.at(name.span, format!("`{}` {complaint}", self.unqualified_text(name.name)));
        self.fail_type(wrong.note(self.tree.span_of(denotation.entity), "declared here"))
    }

    /// The template of classes or of aliases that lookup has found, if it has. Several bases may inject its name.
    pub fn type_template_found(&mut self, found: Found, span: Span) -> Option<TemplateName> {
        let &first = self.tree[found.entities].first().filter(|it| self.is_sought(it.entity, Sought::Type))?;
        let template = self.template_named(first.entity)?;
        if self.tree[found.entities].iter().any(|it| self.template_named(it.entity) != Some(template)) {
            let name = self.quoted_entity(first.entity);
            self.report(kinds::AMBIGUOUS_NAME.at(span, format!("this name has other meanings here beside {name}")));
        }
        if let (Entity::Template(_), FoundIn::Class { .. }) = (first.entity, found.place) {
            self.check_access(found.place, first, None, span);
        }
        Some(template)
    }

    /// The class in which the name after `object.` or `object->` is looked up, as far as that can be told.
    pub fn object_class(&mut self, object: ExprId, access: MemberAccess) -> Option<Type> {
        let examine = |checker: &mut Self| {
            let Some(mut object) = checker.example_of(object) else {
                return Some(checker.tree.without_reference(checker.type_of(object)));
            };
            let (span, mut steps) = (checker.span_of(object), 0..rcc_diagnostics::limits::NESTING);
            while access == MemberAccess::Arrow
                && checker.tree.record_of(checker.type_of(object)).is_some()
                && steps.next().is_some()
            {
                let Operation::Overloaded(next) =
                    checker.outside_template(|it| it.overloaded_operator(Operator::Arrow, object, None, span))
                else {
                    return None;
                };
                object = next;
            }
            Some(checker.type_of(object))
        };
        let ty = self.trial(|checker| checker.unevaluated(examine)).ok()??;
        let ty = match (access, self.tree.kind(ty)) {
            (MemberAccess::Dot, _) => ty,
            (MemberAccess::Arrow, TypeKind::Pointer(pointee) | TypeKind::Array(pointee, _)) => pointee,
            (MemberAccess::Arrow, _) => return None,
        };
        (ty != Type::UNRESOLVED && !self.tree.has_placeholder(ty)).then(|| ty.unqualified())
    }

    /// GNU's `typeof(operand)`, which is never a reference.
    pub fn gnu_typeof(&mut self, operand: ExprId) -> Type {
        match self.settled(operand) {
            Some(operand) => {
                let operand = self.outside_template(|checker| checker.resolved(operand));
                self.type_of(operand)
            }
            None => {
                let value = self.build(Form::Typeof(operand), self.span_of(operand));
                self.decltype(value)
            }
        }
    }
}
