//! Turning a conversion sequence into nodes of the tree, with the checks that overload resolution leaves out.

use rcc_source::Span;
use rcc_tree::*;

use super::{Route, Sequence, Standard, Step};
use crate::convert::Purpose;
use crate::initialize::{Destination, Manner};
use crate::overload::Constructors;
use crate::{Checker, kinds};

impl Checker<'_> {
    /// The prvalue that initializes the destination from `expr`, for which `sequence` has been found.
    pub(crate) fn perform(&mut self, sequence: &Sequence, expr: ExprId, to: Destination) -> ExprId {
        let (source, constructors) = match (self.tree[expr].kind, sequence.route) {
            (ExprKind::Braces(elements), _) => return self.list_initialize(to, expr, elements),
            (_, Route::Ambiguous(functions)) => return self.ambiguous_conversion(expr, to.ty, functions),
            (_, Route::User(_)) => (self.user_converted(sequence, expr), Constructors::AfterConversion),
            (ExprKind::Overloads { .. }, _) => {
                (self.resolved_for(expr, to.ty).unwrap_or_else(|| self.resolved(expr)), Constructors::Converting)
            }
            _ => (expr, Constructors::Converting),
        };
        match self.tree.kind(to.ty) {
            _ if self.is_faulty(source) => source,
            TypeKind::Error => self.error_node(to.span),
            TypeKind::Record(class) => self.construct(to, class, &[source], constructors),
            TypeKind::Reference(referee, _) if sequence.standard.binding.is_some_and(|it| !it.is_direct) => {
                let temporary = match self.tree.record_of(referee) {
                    Some(_) => source,
                    None => self.perform_standard(&sequence.standard, source, referee),
                };
                self.bind_reference(to.ty, temporary)
            }
            TypeKind::Reference(..) => self.bind_reference(to.ty, source),
            _ => self.perform_standard(&sequence.standard, source, to.ty),
        }
    }

    /// `expr` after the user-defined part of `sequence`, if that has one.
    pub(crate) fn user_converted(&mut self, sequence: &Sequence, expr: ExprId) -> ExprId {
        let span = self.span_of(expr);
        match sequence.route {
            Route::User(it) if self.tree[it.chosen.function].function.role == FunctionRole::Constructor => {
                self.call_chosen(it.chosen, it.place, None, &[expr], span)
            }
            Route::User(it) => self.call_chosen(it.chosen, it.place, Some(expr), &[], span),
            Route::Ambiguous(functions) => self.ambiguous_conversion(expr, sequence.standard.to, functions),
            _ => expr,
        }
    }

    fn perform_standard(&mut self, standard: &Standard, source: ExprId, to: Type) -> ExprId {
        let (mut value, span) = (self.value(source), self.span_of(source));
        let class = |checker: &Self, ty: Type| match checker.tree.kind(ty) {
            TypeKind::Pointer(class) | TypeKind::MemberPointer { class, .. } => checker.tree.record_of(class),
            _ => None,
        };
        match (standard.step, class(self, standard.from).zip(class(self, to))) {
            (Step::ToBase, Some((derived, base))) if self.check_base(derived, base, span) => {
                value = self.to_base(value, base)
            }
            (Step::ToDerivedMember, Some((base, derived))) if self.check_member_path(derived, base, span) => {}
            (Step::ToBase | Step::ToDerivedMember, _) => return self.error_node(span),
            (Step::WritableString, _) if self.has(rcc_dialect::Standard::Cxx11) => {
                let message = format!("a string literal is read-only, so {} should not point to it", self.quoted(to));
                self.report(kinds::WRITABLE_STRING.at(span, message).help("point to it with `const char *`"));
            }
            _ => {}
        }
        self.convert(
            value,
            to,
            if standard.step == Step::Promotion { Cause::IntegerPromotion } else { Cause::Assignment },
        )
    }

    /// [conv.mem]: a member's distance from the start of `derived` must be a constant.
    fn check_member_path(&mut self, derived: RecordId, base: RecordId, span: Span) -> bool {
        if let Derivation::Unique(BasePath { virtual_base: Some(through), .. }) = self.tree.derivation(derived, base) {
            let through = self.quoted_entity(Entity::Record(through));
            let message = format!("a pointer to a member cannot be converted through the virtual base {through}");
            self.report(kinds::BAD_CONVERSION.at(span, message));
            return false;
        }
        self.check_base(derived, base, span)
    }

    /// The reference of type `reference` that refers to `source`, or to its base. A prvalue is first given a place.
    pub(crate) fn bind_reference(&mut self, reference: Type, source: ExprId) -> ExprId {
        let (referee, span) = (self.tree.without_reference(reference), self.span_of(source));
        let mut object = source;
        if self.tree[source].category != Category::Rvalue && self.is_bit_field_object(source) {
            let TypeKind::Reference(_, kind) = self.tree.kind(reference) else { return source };
            if !super::reference::takes_rvalues(referee, kind) {
                let message = "a bit-field has no address, so only a reference to `const` can take it, as a copy";
                return self.fail(kinds::BAD_CONVERSION.at(span, message));
            }
            object = self.value(source);
        }
        if self.tree[object].category == Category::Rvalue {
            object = self.materialize(object);
            self.tree.expressions[object].ty = self.tree.types.qualify(self.type_of(object), referee.qualifiers());
        }
        if let (Some(class), Some(base)) = (self.tree.record_of(self.type_of(object)), self.tree.record_of(referee))
            && class != base
        {
            object =
                if self.check_base(class, base, span) { self.to_base(object, base) } else { self.error_node(span) };
        }
        if self.is_faulty(object) {
            self.error_node(span)
        } else {
            self.rvalue(ExprKind::AddressOf(object), reference, span)
        }
    }

    /// [conv.rval]: an xvalue for a prvalue, with its destructor checked. A glvalue stays as it is.
    pub fn materialize(&mut self, expr: ExprId) -> ExprId {
        let Expr { ty, category, span, .. } = self.tree[expr];
        if category != Category::Rvalue || self.tree.is_error(ty) {
            return expr;
        }
        if !self.tree.is_scalar(ty) && !self.require_object(ty, span, "this temporary object") {
            return self.error_node(span);
        }
        let kind = ExprKind::Materialize(expr, Lifetime::FullExpression);
        self.tree.expressions.push(Expr { kind, ty, category: Category::Xvalue, span })
    }

    /// Checks that `what` can be an object of type `ty`, and be destroyed.
    pub(crate) fn require_object(&mut self, ty: Type, span: Span, what: &str) -> bool {
        self.require_complete(ty, span, what)
            && self.require_concrete(ty, span, what)
            && self.require_destructor(ty, span)
    }

    /// A glvalue or a pointer converted to the base class, with the same qualifiers. It checks nothing.
    pub fn to_base(&mut self, expr: ExprId, base: RecordId) -> ExprId {
        let Expr { ty, category, span, .. } = self.tree[expr];
        let pointee = self.tree.pointee(ty);
        let class = pointee.unwrap_or(ty);
        if self.tree.record_of(class).is_none_or(|class| class == base) {
            return expr;
        }
        let base = self.tree.types.qualify(self.tree[base].ty, class.qualifiers());
        let ty = if pointee.is_some() { self.tree.types.pointer(base) } else { base };
        self.tree.expressions.push(Expr { kind: ExprKind::Convert(Conversion::ToBase, expr), ty, category, span })
    }

    /// What a call that returns `ty` would be, like `std::declval` with no `&&` added. It can never be evaluated.
    pub fn invented(&mut self, ty: Type, span: Span) -> ExprId {
        let result = self.returned_operand(ty, span);
        if result.category == Category::Rvalue {
            return self.rvalue(ExprKind::Uninitialized, result.ty, span);
        }
        let reference = self.tree.types.reference(ty, ReferenceKind::Rvalue);
        let kind = ExprKind::Dereference(self.rvalue(ExprKind::Uninitialized, reference, span));
        self.tree.expressions.push(Expr { kind, ty: result.ty, category: result.category, span })
    }

    /// [conv.general]: contextually converted to `bool`.
    pub fn contextual_bool(&mut self, expr: ExprId) -> ExprId {
        let span = self.span_of(expr);
        let expr = if matches!(self.tree[expr].kind, ExprKind::Braces(_)) { self.resolved(expr) } else { expr };
        self.initialize_from(
            Destination { ty: Type::BOOL, manner: Manner::Direct, purpose: Purpose::Condition, span },
            expr,
        )
    }

    /// [conv.general]: the value of `expr`, by the one conversion function to a type that suits if it is of a class.
    pub fn contextual_value(&mut self, expr: ExprId, suits: fn(&Tree, Type) -> bool) -> ExprId {
        let Expr { ty, span, .. } = self.tree[expr];
        let mut targets = self.implicit_conversion_targets(ty, span);
        for target in &mut targets {
            *target = self.tree.types.canonical(self.tree.without_reference(*target)).unqualified();
        }
        targets.retain(|&target| suits(&self.tree, target));
        let Some(&first) = targets.first() else { return self.value(expr) };
        if let Some(&other) = targets.iter().find(|&&other| other != first) {
            let (class, first, other) = (self.quoted(ty), self.quoted(first), self.quoted(other));
            let message = format!("{class} converts both to {first} and to {other}, and either would do here");
            return self.fail(kinds::AMBIGUOUS_CALL.at(span, message).help("choose one with a cast"));
        }
        self.initialize(first, Initializer::Copy(expr), Purpose::Initializer, span)
    }
}
