//! The conditional operator ([expr.cond]).

use rcc_source::Span;
use rcc_tree::*;

use crate::convert::keeps_qualifiers;
use crate::{Checker, Purpose, kinds};

type Branches = [ExprId; 2];

impl Checker<'_> {
    pub(super) fn cxx_conditional(
        &mut self,
        condition: ExprId,
        then: Option<ExprId>,
        otherwise: ExprId,
        span: Span,
    ) -> ExprId {
        let Some(then) = then else { return self.or_else(condition, otherwise, span) };
        let condition = self.contextual_bool(condition);
        let written = [then, otherwise].map(|branch| self.with_a_type(branch));
        if [condition, written[0], written[1]].iter().any(|&operand| self.is_faulty(operand)) {
            return self.error_node(span);
        }
        let Some([then, otherwise]) = self.matched_branches(written, span) else {
            return self.bad_operands("?:", written[0], written[1], span);
        };
        if self.is_faulty(then) || self.is_faulty(otherwise) {
            return self.error_node(span);
        }
        let like = if self.is_throw(then) { otherwise } else { then };
        let kind = ExprKind::Conditional { condition, then, otherwise };
        self.tree.expressions.push(Expr { kind, span, ..self.tree[like] })
    }

    /// GNU's `first ?: second`
    fn or_else(&mut self, first: ExprId, second: ExprId, span: Span) -> ExprId {
        self.extension(span, "the middle of `?:` to be left out");
        let (first, second) = (self.with_a_type(first), self.with_a_type(second));
        if self.is_faulty(first) {
            return self.error_node(span);
        }
        let are_objects = [first, second].iter().all(|&it| self.tree[it].category != Category::Rvalue);
        if self.has_class_type(first) || (are_objects && self.function.is_some() && !self.is_bit_field_object(first)) {
            let (evaluated, again) = self.named_twice(first);
            return self.cxx_conditional(evaluated, Some(again), second, span);
        }
        let written = [first, second].map(|branch| self.value(branch));
        let is_condition = |tree: &Tree, ty| tree.is_arithmetic(ty) || tree.scalar(ty).is_some();
        match self.prvalue_branches(written, span).filter(|&[first, _]| is_condition(&self.tree, self.type_of(first))) {
            Some([first, second]) => self.rvalue(ExprKind::OrElse(first, second), self.type_of(first), span),
            None => self.bad_operands("?:", first, second, span),
        }
    }

    /// Two glvalues for the object of `operand`: one that evaluates it, and one for after that.
    pub(super) fn named_twice(&mut self, operand: ExprId) -> (ExprId, ExprId) {
        let is_temporary = self.tree[operand].category == Category::Rvalue;
        let object = if is_temporary { self.materialize(operand) } else { operand };
        let Expr { ty, category, span, .. } = self.tree[object];
        let pointer = self.tree.types.pointer(ty);
        let address = self.rvalue(ExprKind::AddressOf(object), pointer, span);
        let (saved, assignment) = self.save(address);
        let first = self.read_local(saved, span);
        let (first, again) = (self.after(Some(assignment), first), self.read_local(saved, span));
        let mut at = |it| self.tree.expressions.push(Expr { kind: ExprKind::Dereference(it), ty, category, span });
        (at(first), at(again))
    }

    pub(super) fn is_throw(&self, expr: ExprId) -> bool {
        matches!(self.tree[expr].kind, ExprKind::Throw(_))
    }

    /// The branches with one type and category, unless one throws.
    fn matched_branches(&mut self, mut branches: Branches, span: Span) -> Option<Branches> {
        let are_void = branches.map(|branch| self.tree.is_void(self.type_of(branch)));
        if are_void.contains(&true) {
            return (are_void == [true, true] || branches.iter().any(|&it| self.is_throw(it))).then_some(branches);
        }
        let [a, b] = branches.map(|branch| self.tree[branch]);
        if !self.tree.are_same(a.ty, b.ty) {
            match (self.target_to_match(branches[0], b), self.target_to_match(branches[1], a)) {
                (Some(_), Some(_)) => {
                    let (a, b) = (self.quoted(a.ty), self.quoted(b.ty));
                    let message = format!("`?:` is ambiguous: {a} and {b} each convert to the other");
                    return Some([self.fail(kinds::BAD_OPERAND.at(span, message)); 2]);
                }
                (Some(target), None) => branches[0] = self.branch_as(branches[0], target),
                (None, Some(target)) => branches[1] = self.branch_as(branches[1], target),
                (None, None) => {}
            }
        }
        let [a, b] = branches.map(|branch| self.tree[branch]);
        let are_like_glvalues = a.category != Category::Rvalue && a.category == b.category;
        if (are_like_glvalues && self.tree.are_same(a.ty, b.ty)) || branches.iter().any(|&it| self.is_faulty(it)) {
            return Some(branches);
        }
        self.prvalue_branches(branches, span)
    }

    /// [expr.cond]p4: the type to which `branch` converts, to be like `other`.
    fn target_to_match(&mut self, branch: ExprId, other: Expr) -> Option<Type> {
        let Expr { ty, category, span, .. } = self.tree[branch];
        let is_class = self.has_class_type(branch);
        let is_related = self.differ_only_in_qualifiers(ty, other.ty) || self.is_derived_class(ty, other.ty, span);
        if other.category != Category::Rvalue {
            let kind = if other.category == Category::Lvalue { ReferenceKind::Lvalue } else { ReferenceKind::Rvalue };
            let reference = self.tree.types.reference(other.ty, kind);
            let binds = match is_related {
                true => category == other.category && keeps_qualifiers(ty, other.ty),
                false => is_class && self.binds_without_temporary(branch, reference),
            };
            if binds {
                return Some(reference);
            }
        }
        if !is_class && self.tree.record_of(other.ty).is_none() {
            return None;
        }
        if is_related || self.is_derived_class(other.ty, ty, span) {
            return (is_related && keeps_qualifiers(ty, other.ty)).then_some(other.ty);
        }
        let target = if self.tree.record_of(other.ty).is_some() { other.ty } else { self.type_of_value(other.ty) };
        self.is_convertible(branch, target).then_some(target)
    }

    /// Whether a conversion function of `object` gives a glvalue for `reference` to bind.
    fn binds_without_temporary(&mut self, object: ExprId, reference: Type) -> bool {
        let bound = self
            .is_convertible(object, reference)
            .then(|| self.unevaluated(|checker| checker.trial(|checker| checker.branch_as(object, reference))));
        let Some(Ok(mut bound)) = bound else { return false };
        while let ExprKind::Convert(Conversion::Relabel | Conversion::ToBase, inner) = self.tree[bound].kind {
            bound = inner;
        }
        !matches!(self.tree[bound].kind, ExprKind::Materialize(..))
    }

    fn branch_as(&mut self, branch: ExprId, target: Type) -> ExprId {
        let converted = self.initialize(target, Initializer::Copy(branch), Purpose::Initializer, self.span_of(branch));
        let converted = self.through_reference(converted);
        if self.tree.record_of(target).is_some() { self.retyped(converted, target) } else { converted }
    }

    /// [expr.cond]p6, p7
    fn prvalue_branches(&mut self, branches: Branches, span: Span) -> Option<Branches> {
        let [a, b] = branches.map(|branch| self.type_of(branch));
        if self.has_class_type(branches[0]) && self.tree.types.are_alike(a, b) {
            let common = self.tree.types.qualify(a, b.qualifiers());
            return Some(branches.map(|branch| self.branch_as(branch, common)));
        }
        // A class must stand for one of the types that the built-in operator takes ([over.built]).
        let scalars = branches.map(|branch| match self.has_class_type(branch) {
            true => [Tree::is_scalar, Tree::is_arithmetic]
                .into_iter()
                .find_map(|suits| self.trial(|checker| checker.contextual_value(branch, suits)).ok()),
            false => Some(self.value(branch)),
        });
        let [first, second] = [scalars[0]?, scalars[1]?];
        let [a, b] = [first, second].map(|branch| self.type_of(branch));
        let is_number = |ty| self.tree.is_arithmetic(ty) && !self.tree.is_scoped_enumeration(ty);
        if self.tree.types.are_alike(a, b) {
            Some([first, second])
        } else if is_number(a) && is_number(b) {
            let common = self.common_type(first, second);
            Some([first, second].map(|branch| self.convert(branch, common, Cause::CommonType)))
        } else {
            self.in_composite_pointer_type(first, second, span)
        }
    }
}
