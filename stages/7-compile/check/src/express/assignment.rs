//! The operators that change an object (C17 6.5.2.4, 6.5.3.1, 6.5.16).

use rcc_source::Span;
use rcc_tree::{BinaryOp, Category, Direction, Expr, ExprId, ExprKind, Qualifiers, Type, TypeKind, Yields};

use crate::convert::Purpose;
use crate::{Checker, kinds};

impl Checker<'_> {
    pub fn assign(&mut self, target: ExprId, value: ExprId) -> ExprId {
        let span = self.span_of(target).to(self.span_of(value));
        let Some(ty) = self.modifiable(target) else { return self.error_node(span) };
        let value = self.assigned(value, ty, Purpose::Assignment);
        self.rvalue(ExprKind::Assign { target, value }, ty, span)
    }

    /// `target op= value`, where `at` is the operator.
    pub fn update(&mut self, op: BinaryOp, target: ExprId, value: ExprId, at: Span) -> ExprId {
        let span = self.span_of(target).to(self.span_of(value));
        let Some(ty) = self.modifiable(target) else { return self.error_node(span) };
        let value = self.value(value);
        let operands = match self.takes_numbers(op, ty, self.type_of(value)) {
            true if op.is_shift() => Some((self.promoted_type_of(target), self.promote(value))),
            true => {
                let (common, precision) = self.usual_conversions(target, value);
                let value = self.balance(value, common);
                Some((common, self.wrapped(value, precision)))
            }
            false if self.tree.vector(ty).is_some() => self.vector_operand(op, ty, value).map(|it| (ty, it)),
            false if matches!(op, BinaryOp::Add | BinaryOp::Subtract) => {
                self.index(target, value, span).map(|it| (ty, it))
            }
            false => None,
        };
        match operands {
            Some((computed_in, value)) => self.rvalue(ExprKind::Update { op, target, value, computed_in }, ty, span),
            None => self.bad_operands(&format!("{}=", op.spelling()), target, value, at),
        }
    }

    /// `++` and `--`
    pub fn step(&mut self, direction: Direction, yields: Yields, target: ExprId, span: Span) -> ExprId {
        let Some(ty) = self.modifiable(target) else { return self.error_node(span) };
        match self.tree.kind(ty) {
            TypeKind::Pointer(element) => self.check_stride(element, span),
            TypeKind::Complex(_) => self.extension(span, "`++` or `--` on a complex value"),
            TypeKind::Vector(_) => {}
            _ if self.tree.is_real(ty) => {}
            _ => return self.bad_operand(direction.spelling(), "a number or a pointer", target, span),
        }
        self.rvalue(ExprKind::Step { direction, yields, target }, ty, span)
    }

    /// C17 6.3.2.1p1: the unqualified type of `target`, if it is a modifiable lvalue.
    pub(crate) fn modifiable(&mut self, target: ExprId) -> Option<Type> {
        let Expr { ty, category, span, .. } = self.tree[target];
        let complaint = match self.tree.kind(ty) {
            TypeKind::Error => return None,
            _ if category != Category::Lvalue => "is a value and not an object, so it cannot be changed",
            _ if self.is_cxx() && self.may_choose_bits(target) => {
                "is one of several bit-fields, which cannot be changed so"
            }
            TypeKind::Array(..) => "is an array, which can only be changed an element at a time",
            TypeKind::Function(_) => "is a function, so it cannot be changed",
            _ if ty.is(Qualifiers::CONST) => "is read-only",
            _ if self.has_const_member(ty) => "has a read-only member",
            _ => return self.require_complete(ty, span, "what is assigned to").then_some(ty.unqualified()),
        };
        let (name, declared) = match self.tree[target].kind {
            ExprKind::Local(local) => (self.tree[local].name, self.tree[local].span),
            ExprKind::Global(global) => (self.tree[global].name, self.tree[global].span),
            ExprKind::Member { field, .. } => (self.tree[field].name, self.tree[field].span),
            ExprKind::Enumerator(enumerator) => (Some(self.tree[enumerator].name), self.tree[enumerator].span),
            _ => (None, Span::NONE),
        };
        let subject = name.map_or("this".to_owned(), |name| format!("`{}`", self.text(name)));
        let refusal = kinds::NOT_ASSIGNABLE.at(span, format!("{subject} {complaint}")).note(declared, "declared here");
        self.report(if self.tree.is_array(ty) {
            refusal.help(self.cure_for_whole_array(target))
        } else if category != Category::Lvalue && self.text_after(span).is_some_and(|it| it.starts_with('=')) {
            refusal.help("`=` stores into what is on its left; to compare, write `==`")
        } else if self.is_captured_copy(target) {
            refusal
                .help("a lambda cannot change its copies: capture by reference with `&`, or make the lambda `mutable`")
        } else {
            refusal
        });
        None
    }

    /// Whether `target` is read-only just for being a member of a closure.
    fn is_captured_copy(&self, target: ExprId) -> bool {
        let ExprKind::Member { field, .. } = self.tree[target].kind else { return false };
        self.tree.class_is(self.tree[field].record, rcc_tree::ClassFlags::CLOSURE)
            && !self.tree[field].ty.is(Qualifiers::CONST)
    }

    fn has_const_member(&self, ty: Type) -> bool {
        match self.tree.kind(ty) {
            TypeKind::Array(element, _) => self.has_const_member(element),
            TypeKind::Record(record) => self.tree[record].has_const_member,
            _ => false,
        }
    }

    /// Whether an object of this type cannot be assigned as a whole.
    pub(crate) fn is_partly_const(&self, ty: Type) -> bool {
        ty.is(Qualifiers::CONST) || self.has_const_member(ty)
    }
}
