//! Value categories, and the steps from one to another ([basic.lval], [conv.lval]).

use rcc_tree::*;

use crate::Checker;

impl Checker<'_> {
    /// `expr`, or if it is a set of overloads the one function in it.
    #[inline]
    pub(crate) fn with_a_type(&mut self, expr: ExprId) -> ExprId {
        if self.type_of(expr) == Type::UNRESOLVED { self.resolved(expr) } else { expr }
    }

    /// The prvalue for `expr`: an array or a function becomes a pointer, and any other glvalue is read.
    pub(crate) fn cxx_value(&mut self, expr: ExprId) -> ExprId {
        let expr = self.with_a_type(expr);
        let Expr { kind, ty, category, span } = self.tree[expr];
        if category == Category::Rvalue {
            let is_array = self.tree.is_array(ty);
            return if is_array { self.materialized_value(expr) } else { expr };
        }
        if !self.tree.is_scalar(ty) {
            return self.value_of_lvalue(expr);
        }
        // [basic.def.odr]: a constant that is read at once needs no definition and no capture, even inside these.
        let kind = match kind {
            ExprKind::Conditional { condition, then, otherwise } => {
                ExprKind::Conditional { condition, then: self.cxx_value(then), otherwise: self.cxx_value(otherwise) }
            }
            ExprKind::Comma(effects, last) => ExprKind::Comma(effects, self.cxx_value(last)),
            _ if ty.is(Qualifiers::VOLATILE) => return self.value_of_lvalue(expr),
            _ => {
                let read = self.value_of_lvalue(expr);
                return self.constant_in_place_of(read, expr).unwrap_or(read);
            }
        };
        self.rvalue(kind, ty.unqualified(), span)
    }

    fn materialized_value(&mut self, array: ExprId) -> ExprId {
        let temporary = self.materialize(array);
        self.value_of_lvalue(temporary)
    }

    /// [expr.context]: a discarded-value expression, as a prvalue with no class: a temporary is materialized, and only a
    /// volatile is read.
    pub fn discarded(&mut self, expr: ExprId) -> ExprId {
        let expr = self.with_a_type(expr);
        let Expr { kind, ty, category, span } = self.tree[expr];
        let is_designated = !matches!(kind, ExprKind::Assign { .. } | ExprKind::Update { .. } | ExprKind::Step { .. })
            && !matches!(kind, ExprKind::Dereference(it) if self.tree.referee(self.type_of(it)).is_some());
        let operand = match category {
            Category::Rvalue if self.has_class_type(expr) || self.tree.is_array(ty) => self.materialize(expr),
            Category::Rvalue => return expr,
            _ if ty.is(Qualifiers::VOLATILE) && self.tree.is_scalar(ty) && is_designated => self.value(expr),
            _ => expr,
        };
        if self.is_faulty(operand) { operand } else { self.discard(operand, span) }
    }

    /// If `value` has a reference type, the lvalue or xvalue that it refers to. Anything else stays as it is. A variable
    /// or a member is read first, and always gives an lvalue.
    pub fn through_reference(&mut self, value: ExprId) -> ExprId {
        let Expr { kind, ty, category, span } = self.tree[value];
        let TypeKind::Reference(referee, reference) = self.tree.kind(ty) else { return value };
        if category != Category::Rvalue {
            let address = self.rvalue(ExprKind::Convert(Conversion::Load, value), ty, span);
            return self.lvalue(ExprKind::Dereference(address), referee, span);
        }
        let kind = match kind {
            ExprKind::AddressOf(object) => ExprKind::Convert(Conversion::Relabel, object),
            _ => ExprKind::Dereference(value),
        };
        let category = self.category_of_reference(referee, reference);
        self.tree.expressions.push(Expr { kind, ty: referee, category, span })
    }

    /// [expr.call]: a function never expires.
    pub(crate) fn category_of_reference(&self, referee: Type, kind: ReferenceKind) -> Category {
        let is_lvalue = kind == ReferenceKind::Lvalue || self.tree.signature(referee).is_some();
        if is_lvalue { Category::Lvalue } else { Category::Xvalue }
    }

    /// `static_cast<T &&>(glvalue)`
    pub fn expiring(&mut self, glvalue: ExprId) -> ExprId {
        let Expr { ty, span, .. } = self.tree[glvalue];
        let category = self.category_of_reference(ty, ReferenceKind::Rvalue);
        self.tree.expressions.push(Expr { kind: ExprKind::Convert(Conversion::Relabel, glvalue), ty, category, span })
    }

    /// `result`, of any category, after `effects` have been evaluated.
    pub(super) fn sequenced(&mut self, effects: ExprId, result: ExprId, span: rcc_source::Span) -> ExprId {
        let effects = self.discarded(effects);
        self.tree.expressions.push(Expr { kind: ExprKind::Comma(effects, result), span, ..self.tree[result] })
    }

    /// The type that `value` would give an expression of type `ty`.
    pub fn type_of_value(&mut self, ty: Type) -> Type {
        match self.tree.kind(ty) {
            TypeKind::Array(element, _) => self.tree.types.pointer(element),
            TypeKind::Function(_) => self.tree.types.pointer(ty),
            // A typedef name that hides the qualifier would no longer be true.
            _ if !ty.qualifiers().is_empty() => self.tree.types.canonical(ty).unqualified(),
            _ => ty,
        }
    }
}
