//! The initializer of a whole object.

use rcc_dialect::Standard;
use rcc_source::Span;
use rcc_tree::*;

use crate::convert::Purpose;
use crate::{Checker, TypeName, kinds};

/// C17 6.2.4. Thread storage is initialized as static storage is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Duration {
    Automatic,
    Static,
}

/// The object that an initializer is for.
#[derive(Clone, Copy)]
pub struct Initialized {
    pub(crate) ty: Type,
    pub(crate) duration: Duration,
}

impl Checker<'_> {
    /// An initializer with no braces.
    pub fn initializer(&mut self, object: Initialized, expr: ExprId) -> ExprId {
        let span = self.span_of(expr);
        if !self.tree.is_array(object.ty) {
            return self.assigned(expr, object.ty, Purpose::Initializer);
        }
        if matches!(self.tree[expr].kind, ExprKind::String(_)) {
            let mut list = self.begin_initializer(object);
            self.initializer_element(&mut list, expr);
            return self.end_initializer(list, span);
        }
        if let Some(initializer) = self.static_array_literal(expr, object) {
            self.extension(span, "an array to be initialized from a compound literal");
            return initializer;
        }
        if self.is_faulty(expr) {
            return expr;
        }
        self.fail(
            kinds::BAD_INITIALIZER.at(span, "an array's initializer must be a list in braces, or a string literal"),
        )
    }

    /// GNU C takes `static int a[] = (int[]){1, 2}` as if the braces stood alone.
    fn static_array_literal(&self, expr: ExprId, object: Initialized) -> Option<ExprId> {
        let initializer = match self.tree[expr].kind {
            ExprKind::CompoundLiteral { initializer, .. } => initializer,
            ExprKind::Global(global) if self.tree[global].name.is_none() => self.tree[global].constant?.value,
            _ => return None,
        };
        let suits =
            object.duration == Duration::Static && self.are_compatible_unqualified(object.ty, self.type_of(expr));
        suits.then_some(initializer)
    }

    /// The object that a compound literal of this type would be.
    pub fn compound_literal_object(&mut self, name: TypeName) -> Initialized {
        self.since(Standard::C99, name.span, "a compound literal");
        let ty = if self.tree.has_variable_size(name.ty) {
            self.fail_type(kinds::BAD_ARRAY.at(name.span, "a compound literal cannot have a variable length"))
        } else if self.is_flexible_array(name.ty) || self.require_complete(name.ty, name.span, "this compound literal")
        {
            name.ty
        } else {
            Type::ERROR
        };
        let is_static = self.scopes.kind() == crate::ScopeKind::File;
        Initialized { ty, duration: if is_static { Duration::Static } else { Duration::Automatic } }
    }

    pub fn compound_literal(&mut self, name: TypeName, object: Initialized, initializer: ExprId, span: Span) -> ExprId {
        let ty = if self.is_flexible_array(object.ty) { self.type_of(initializer) } else { object.ty };
        let literal = self.unnamed_object(Initialized { ty, ..object }, initializer, span);
        let Some(lengths) = name.lengths else { return literal };
        let address = self.address(literal, span);
        let address = self.after(Some(lengths), address);
        self.dereference(address, span)
    }

    fn unnamed_object(&mut self, Initialized { ty, duration }: Initialized, initializer: ExprId, span: Span) -> ExprId {
        if duration == Duration::Automatic || self.context.is_unevaluated {
            let object = self.unnamed_local(ty, span);
            return self.lvalue(ExprKind::CompoundLiteral { object, initializer }, ty, span);
        }
        let global = self.tree.globals.push(Global::new(None, ty, span, GlobalKind::Object, Linkage::None));
        self.define_object(global, initializer, span);
        self.tree.globals[global].constant = Some(Constant { value: initializer, is_constexpr: false });
        self.lvalue(ExprKind::Global(global), ty, span)
    }

    /// An unnamed union whose `member` holds `value`.
    pub(crate) fn union_holding(&mut self, member: Field, value: ExprId, union: Type, span: Span) -> ExprId {
        let object = self.compound_literal_object(TypeName::plain(union, span));
        let value = member.bits.map_or(PartValue::Value(value), |bits| PartValue::BitField(value, bits));
        let parts = self.tree.parts.add([Part { offset: 0, ty: member.ty, value }]);
        let initializer = self.rvalue(ExprKind::Aggregate(parts), union, span);
        self.unnamed_object(object, initializer, span)
    }

    /// The values that an initializer stores.
    pub(crate) fn values_of(&self, initializer: ExprId) -> impl Iterator<Item = ExprId> {
        let (parts, whole) = match self.tree[initializer].kind {
            ExprKind::Aggregate(parts) => (&self.tree[parts], None),
            _ => (&[][..], Some(initializer)),
        };
        let value = |part: &Part| {
            if let PartValue::Value(it) | PartValue::BitField(it, _) = part.value { Some(it) } else { None }
        };
        parts.iter().filter_map(value).chain(whole)
    }
}
