//! The operators that ask an object for its type ([expr.dynamic.cast], [expr.typeid]).

use rcc_source::Span;
use rcc_tree::*;

use super::cast::Cast;
use crate::convert::keeps_qualifiers;
use crate::{Checker, kinds};

impl Checker<'_> {
    pub(super) fn dynamic_cast(&mut self, cast: Cast) -> Option<ExprId> {
        let Cast { to, span, .. } = cast;
        let (operand, from, target, category) = match self.tree.kind(to) {
            TypeKind::Pointer(target) => {
                let pointer = self.value(cast.operand);
                (pointer, self.tree.pointee(self.type_of(pointer))?, target, Category::Rvalue)
            }
            TypeKind::Reference(target, kind) if !self.tree.is_void(target) => {
                let binds_rvalues = kind == ReferenceKind::Rvalue;
                (binds_rvalues || self.tree[cast.operand].category == Category::Lvalue).then_some(())?;
                let object = self.materialize(cast.operand);
                (object, self.type_of(object), target, self.category_of_reference(target, kind))
            }
            _ => return Some(self.impossible_cast(cast, Some("it gives only a pointer or a reference to a class"))),
        };
        let class = self.tree.record_of(from)?;
        let is_to_whole_object = self.tree.is_void(target);
        (is_to_whole_object || self.tree.record_of(target).is_some()).then_some(())?;
        if !self.require_complete(from, span, "the operand of `dynamic_cast`")
            || !(is_to_whole_object || self.require_complete(target, span, "the result of `dynamic_cast`"))
        {
            return Some(self.error_node(span));
        }
        if !keeps_qualifiers(from, target) {
            return Some(self.casts_away_qualifiers(cast));
        }
        if self.tree.types.are_alike(from, target) || self.is_derived_class(from, target, span) {
            return Some(self.cxx_cast(CastKind::Static, to, operand, span));
        }
        if !self.tree.class_is(class, ClassFlags::POLYMORPHIC) {
            let why = "the class has no virtual function, so its objects do not know their types";
            return Some(self.impossible_cast(cast, Some(why)));
        }
        if !is_to_whole_object && !self.require_rtti("`dynamic_cast`", span) {
            return Some(self.error_node(span));
        }
        let ty = if category == Category::Rvalue { to.unqualified() } else { target };
        Some(self.tree.expressions.push(Expr { kind: ExprKind::DynamicCast(operand), ty, category, span }))
    }

    pub(super) fn type_id(&mut self, operand: TypeOrExpression, span: Span) -> ExprId {
        let Some(info) = self.standard_entity("type_info").and_then(|entity| self.type_named(entity)) else {
            return self
                .fail(kinds::UNKNOWN_TYPE.at(span, "`typeid` needs `std::type_info`").help("include <typeinfo>"));
        };
        let (ty, object) = match operand {
            TypeOrExpression::Type(ty) => (self.tree.without_reference(ty), None),
            TypeOrExpression::Expression(operand) => {
                let operand = self.with_a_type(operand);
                (self.type_of(operand), (self.tree[operand].category != Category::Rvalue).then_some(operand))
            }
        };
        let class = self.tree.record_of(ty);
        if self.tree.is_error(ty)
            || !self.require_rtti("`typeid`", span)
            || (class.is_some() && !self.require_complete(ty, span, "the operand of `typeid`"))
        {
            return self.error_node(span);
        }
        let is_qualified = |it: Signature| !it.suffix.qualifiers.is_empty() || it.suffix.reference.is_some();
        if self.tree.is_variably_modified(ty) || self.tree.signature(ty).is_some_and(is_qualified) {
            return self.fail(kinds::BAD_OPERAND.at(span, format!("`typeid` cannot describe {}", self.quoted(ty))));
        }
        let kind = match object.filter(|_| class.is_some_and(|it| self.tree.class_is(it, ClassFlags::POLYMORPHIC))) {
            Some(object) => ExprKind::DynamicTypeInfo(object),
            None => ExprKind::TypeInfo(self.tree.types.requalify(ty, Qualifiers::empty())),
        };
        let info = self.tree.types.qualify(info, Qualifiers::CONST);
        self.lvalue(kind, info, span)
    }

    fn require_rtti(&mut self, what: &str, span: Span) -> bool {
        if !self.unit.dialect.has_rtti() {
            self.report(kinds::TURNED_OFF.at(span, format!("{what} cannot be used under `-fno-rtti`")));
        }
        self.unit.dialect.has_rtti()
    }
}
