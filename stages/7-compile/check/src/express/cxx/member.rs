//! `.` and `->` ([expr.ref], [expr.pseudo]).

use rcc_source::Span;
use rcc_tree::*;
use smallvec::SmallVec;

use crate::{Checker, Operation, Sought, kinds};

/// `operator->` may return another class that has one, and a template can make the chain endless.
const LONGEST_ARROW_CHAIN: usize = 256;

impl Checker<'_> {
    pub(super) fn member_access(
        &mut self,
        object: ExprId,
        access: MemberAccess,
        name: WrittenNameId,
        span: Span,
    ) -> ExprId {
        let object = self.with_a_type(object);
        let object = if access == MemberAccess::Arrow { self.behind_arrow(object, span) } else { object };
        if self.is_faulty(object) {
            return self.error_node(span);
        }
        let Some(class) = self.tree.record_of(self.type_of(object)) else {
            return self.member_of_no_class(object, self.tree[name], span);
        };
        let Some(name) = self.member_name(class, name) else { return self.error_node(span) };
        let object = self.materialize(object);
        match self.only_value(name.found) {
            _ if self.is_faulty(object) => self.error_node(span),
            None => {
                let name = self.tree.written_names.push(name);
                self.overload_set(name, Some(object), OverloadUse::Plain, span)
            }
            Some(member) if let Entity::Field(field) = member.entity => {
                self.data_member(object, &name, member, field, span)
            }
            Some(member) => {
                let value = self.free_value(&name, member, span);
                if self.is_plain_designator(object) {
                    return value;
                }
                let (declared, value) = (self.declared_type(value), self.sequenced(object, value, span));
                self.declared_as(value, declared, span)
            }
        }
    }

    /// Whether evaluating the glvalue surely does nothing.
    fn is_plain_designator(&self, mut expr: ExprId) -> bool {
        loop {
            expr = match self.tree[expr].kind {
                ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::This => return true,
                ExprKind::Dereference(inner) | ExprKind::Member { record: inner, .. } => inner,
                ExprKind::Convert(Conversion::Load, inner) if !self.type_of(inner).is(Qualifiers::VOLATILE) => inner,
                _ => return false,
            };
        }
    }

    /// [over.ref]: the object that `->` leads to.
    fn behind_arrow(&mut self, mut pointer: ExprId, span: Span) -> ExprId {
        let mut classes: SmallVec<[Type; 2]> = SmallVec::new();
        while self.has_class_type(pointer) {
            let class = self.tree.types.canonical(self.type_of(pointer));
            if classes.contains(&class) || classes.len() == LONGEST_ARROW_CHAIN {
                let message = format!("the `operator->` of {} never leads to a pointer", self.quoted(classes[0]));
                return self.fail(kinds::BAD_OPERAND.at(span, message));
            }
            classes.push(class);
            match self.overloaded_operator(Operator::Arrow, pointer, None, span) {
                Operation::Overloaded(next) => pointer = next,
                Operation::BuiltIn(..) => {
                    let message = format!("{} is not a pointer, and has no `operator->`", self.quoted(class));
                    return self.fail(kinds::BAD_OPERAND.at(span, message).help("its members are reached with `.`"));
                }
            }
        }
        let pointer = self.value(pointer);
        match self.tree.pointee(self.type_of(pointer)) {
            Some(pointee) => self.lvalue(ExprKind::Dereference(pointer), pointee, self.span_of(pointer)),
            None => self.bad_operand("->", "a pointer to a class", pointer, span),
        }
    }

    /// [basic.lookup.classref]: the name after the dot, with what it means in `class`. `None` after an error.
    fn member_name(&mut self, class: RecordId, id: WrittenNameId) -> Option<WrittenName> {
        let (mut name, ty) = (self.tree[id], self.tree[class].ty);
        if !self.tree.class_is(class, ClassFlags::BEING_DEFINED)
            && !self.require_complete(ty, name.span, "the object of this member")
        {
            return None;
        }
        let scope = match name.qualifier {
            None => class,
            Some(Qualifier::Type(scope)) if self.tree.is_error(scope) => return None,
            Some(Qualifier::Type(scope)) if self.tree.enum_of(scope).is_some() => {
                return self.looked_up(id).map(|id| self.tree[id]);
            }
            Some(Qualifier::Type(scope))
                if let Some(scope) = self.tree.record_of(scope)
                    && (scope == class || self.tree.is_base_of(scope, class)) =>
            {
                scope
            }
            Some(_) => {
                let message = format!("what stands before `::` is neither {} nor a base of it", self.quoted(ty));
                self.report(kinds::NO_SUCH_MEMBER.at(name.span, message));
                return None;
            }
        };
        let qualifier = Qualifier::Type(self.tree[scope].ty);
        name.found = match name.name {
            Unqualified::Destructor(_) | Unqualified::DestructorNamed(_) => {
                let destroyed = self.destroyed_class(scope, &name)?;
                name.name = Unqualified::Destructor(self.tree[destroyed].ty);
                self.look_up_member(destroyed, name.name, Sought::Anything)
            }
            Unqualified::Constructor => {
                self.report(kinds::BAD_CALL.at(name.span, "a constructor cannot be called on an object"));
                return None;
            }
            Unqualified::Conversion(_) => self.look_up_in(qualifier, name.name, Sought::Anything, name.span),
            _ => self.look_up_member(scope, name.name, Sought::Anything),
        };
        let is_found = !name.found.is_empty() && !name.found.is_ambiguous;
        (is_found || self.require_found(&name, Some(qualifier))).then_some(name)
    }

    /// [class.dtor]: the class that `~name` means, which must be `class` or a base of it.
    fn destroyed_class(&mut self, class: RecordId, name: &WrittenName) -> Option<RecordId> {
        let named = match name.name {
            Unqualified::DestructorNamed(word) => {
                let found = self.look_up_member(class, Unqualified::Identifier(word), Sought::Type);
                self.tree.only(found).and_then(|entity| self.type_named(entity))
            }
            Unqualified::Destructor(ty) if self.tree.is_error(ty) => return None,
            Unqualified::Destructor(ty) => Some(ty),
            _ => None,
        };
        let destroyed = named.and_then(|ty| self.tree.record_of(ty)).filter(|&named| named == class);
        if destroyed.is_none() {
            self.not_its_destructor(self.tree[class].ty, name);
        }
        destroyed
    }

    fn not_its_destructor(&mut self, ty: Type, name: &WrittenName) -> ExprId {
        let message = format!("`{}` is not the destructor of {}", self.unqualified_text(name.name), self.quoted(ty));
        self.fail(kinds::NO_SUCH_MEMBER.at(name.span, message))
    }

    /// Only a destructor can be named so, which lets a template destroy any type.
    fn member_of_no_class(&mut self, object: ExprId, name: WrittenName, span: Span) -> ExprId {
        let ty = self.type_of(object);
        let is_it = |other| self.tree.types.are_alike(other, ty);
        let is_qualified_well = name.qualifier.is_none_or(|it| !matches!(it, Qualifier::Type(scope) if !is_it(scope)));
        match name.name {
            Unqualified::Destructor(named) if self.tree.is_scalar(ty) && is_it(named) && is_qualified_well => {
                self.rvalue(ExprKind::PseudoDestructor(object), Type::UNRESOLVED, span)
            }
            Unqualified::Destructor(_) | Unqualified::DestructorNamed(_) => self.not_its_destructor(ty, &name),
            _ if self.tree.pointee(ty).is_some_and(|pointee| self.tree.record_of(pointee).is_some()) => {
                let message = format!("{} is a pointer, so its members are reached with `->`", self.quoted(ty));
                self.fail(kinds::BAD_OPERAND.at(span, message))
            }
            _ if self.tree.signature(ty).is_some() => {
                let message = format!("this is a function, so it has no member `{}`", self.unqualified_text(name.name));
                let help = "`T name();` declares a function: for an object, write `T name;`";
                self.fail(kinds::NO_SUCH_MEMBER.at(self.span_of(object), message).help(help))
            }
            _ => {
                let (ty, member) = (self.quoted(ty), self.unqualified_text(name.name));
                let error = kinds::NO_SUCH_MEMBER.at(name.span, format!("{ty} is no class, so it has no `{member}`"));
                self.fail(error.help_if_any(self.cure_for_postfix(".", self.type_of(object))))
            }
        }
    }

    /// `object.field`, where lookup has found the field as `denotation`.
    pub(super) fn data_member(
        &mut self,
        mut object: ExprId,
        name: &WrittenName,
        denotation: Denotation,
        field: FieldId,
        span: Span,
    ) -> ExprId {
        let Some(class) = self.tree.record_of(self.type_of(object)) else { return self.error_node(span) };
        if name.arguments.is_some() {
            return self.names_no_value(name, denotation.entity, span);
        }
        self.check_access(name.found.place, denotation, Some(class), name.span);
        self.check_deprecation(denotation.entity, name.span);
        let holder = self.class_holding(field);
        // [class.access.base]: the way to the naming class must be open, and the rest of it only unambiguous.
        if let FoundIn::Class { naming, declaring } = name.found.place {
            if naming != class && self.tree.is_base_of(naming, class) {
                self.check_base(class, naming, span);
            }
            for step in [naming, declaring] {
                object = self.subobject_on_the_way(object, step, span);
            }
        }
        let object = self.subobject_on_the_way(object, holder, span);
        if self.is_faulty(object) {
            return object;
        }
        let member = self.field_of(object, field, span);
        self.declared_as(member, self.tree[field].ty, span)
    }

    /// The part of `object` that is a `base`, or `object` if it has none.
    pub(crate) fn subobject_on_the_way(&mut self, object: ExprId, base: RecordId, span: Span) -> ExprId {
        let Some(class) = self.tree.record_of(self.type_of(object)).filter(|&class| class != base) else {
            return object;
        };
        match self.tree.derivation(class, base) {
            Derivation::Unrelated => object,
            Derivation::Unique(_) => self.to_base(object, base),
            Derivation::Ambiguous => {
                self.check_base(class, base, span);
                self.error_node(span)
            }
        }
    }

    /// The class whose member `field` is, looking through anonymous unions and structures.
    pub(crate) fn class_holding(&self, field: FieldId) -> RecordId {
        let record = self.tree[field].record;
        self.tree[record].class.held_by.map_or(record, |outer| self.class_holding(outer))
    }

    /// `object.field`, where the object is a glvalue of the class that holds the field or its anonymous union. It
    /// checks nothing, and goes through a reference.
    pub fn field_of(&mut self, mut object: ExprId, field: FieldId, span: Span) -> ExprId {
        let Field { ty, record, is_mutable, .. } = self.tree[field];
        if let Some(anonymous) = self.tree[record].class.held_by
            && self.tree.record_of(self.type_of(object)) != Some(record)
        {
            object = self.field_of(object, anonymous, span);
        }
        let Expr { ty: whole, category, .. } = self.tree[object];
        let inherited = whole.qualifiers() - if is_mutable { Qualifiers::CONST } else { Qualifiers::empty() };
        let ty = self.tree.types.qualify(ty, inherited);
        let member = Expr { kind: ExprKind::Member { record: object, field }, ty, category, span };
        let member = self.tree.expressions.push(member);
        self.through_reference(member)
    }

    /// `offsetof`, where `member` is part of an object at address zero.
    pub(super) fn member_offset(&mut self, member: ExprId, span: Span) -> ExprId {
        match self.tree[member].kind {
            ExprKind::Member { .. } | ExprKind::Subscript { .. } | ExprKind::Error => self.offsetof(member, span),
            _ => self.fail(
                kinds::BAD_OPERAND.at(span, "only a data member that is neither static nor a reference has an offset"),
            ),
        }
    }
}
