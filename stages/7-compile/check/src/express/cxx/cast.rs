//! `static_cast`, and the casts that choose among the named ones ([expr.static.cast], [expr.cast], [expr.type.conv]).

use rcc_source::Span;
use rcc_tree::*;

use crate::convert::keeps_qualifiers;
use crate::{Checker, Purpose, kinds};

/// One cast that is being checked.
#[derive(Clone, Copy)]
pub(super) struct Cast {
    pub kind: CastKind,
    pub operand: ExprId,
    pub to: Type,
    pub span: Span,
}

impl Checker<'_> {
    pub(super) fn cxx_cast(&mut self, kind: CastKind, to: Type, operand: ExprId, span: Span) -> ExprId {
        if self.is_faulty(operand) || self.tree.is_error(to) {
            return self.error_node(span);
        }
        let operand = match self.tree[operand].kind {
            ExprKind::Overloads { .. } if matches!(kind, CastKind::CStyle | CastKind::Static) => {
                match self.tree.record_of(self.tree.without_reference(to)) {
                    // A constructor's parameter may yet choose.
                    Some(_) => operand,
                    None => self.resolved_for(operand, to).unwrap_or_else(|| self.resolved(operand)),
                }
            }
            _ => self.with_a_type(operand),
        };
        let cast = Cast { kind, operand, to, span };
        let result = match kind {
            _ if self.is_faulty(operand) => Some(operand),
            CastKind::Static => self.static_cast(cast),
            CastKind::Const => self.const_cast(cast),
            CastKind::Reinterpret => self.reinterpret_cast(cast),
            CastKind::Dynamic => self.dynamic_cast(cast),
            CastKind::Bits => self.bit_cast(cast),
            CastKind::CStyle => self.const_cast(cast).or_else(|| self.static_cast(cast)).or_else(|| {
                let operand = self.with_a_type(operand);
                if self.is_faulty(operand) { Some(operand) } else { self.reinterpret_cast(Cast { operand, ..cast }) }
            }),
        };
        result.unwrap_or_else(|| self.impossible_cast(cast, None))
    }

    /// `T(values)` and `T{values}`
    pub(super) fn functional_cast(&mut self, mut ty: Type, values: ExprId, span: Span) -> ExprId {
        if self.tree.has_placeholder(ty) {
            ty = self.deduce_placeholder(ty, Initializer::Direct(values), span);
        }
        match self.tree[values].kind {
            ExprKind::Parentheses(list)
                if let [only] = self.tree[list]
                    && !matches!(self.tree[only].kind, ExprKind::Braces(_)) =>
            {
                self.cxx_cast(CastKind::CStyle, ty, only, span)
            }
            ExprKind::Parentheses(list) | ExprKind::Braces(list) if list.is_empty() && self.tree.is_void(ty) => {
                let nothing = self.zero(span);
                self.discard(nothing, span)
            }
            _ if self.tree.is_error(ty) => self.error_node(span),
            _ => self.direct_initialization(ty, values, span),
        }
    }

    fn direct_initialization(&mut self, ty: Type, values: ExprId, span: Span) -> ExprId {
        let is_unbounded = matches!(self.tree.kind(ty), TypeKind::Array(_, ArrayLength::Unknown));
        let what = "the object that is made here";
        if !(is_unbounded || self.require_complete(ty, span, what)) || !self.require_concrete(ty, span, what) {
            return self.error_node(span);
        }
        let value = self.initialize(ty, Initializer::Direct(values), Purpose::Initializer, span);
        let kind = match (self.tree.kind(ty), self.tree[value].kind) {
            _ if self.is_faulty(value) => return value,
            (TypeKind::Reference(..), _) => return self.through_reference(value),
            (TypeKind::Record(_), kind) => return self.rvalue(kind, ty, span),
            (TypeKind::Array(..), _) => return value,
            (_, ExprKind::Convert(Conversion::Value(_), operand)) => {
                ExprKind::Convert(Conversion::Value(Cause::Cast), operand)
            }
            _ => ExprKind::Convert(Conversion::Value(Cause::Cast), value),
        };
        self.rvalue(kind, ty.unqualified(), span)
    }

    /// A prvalue of a class, with other qualifiers.
    pub(super) fn retyped(&mut self, prvalue: ExprId, ty: Type) -> ExprId {
        let node = self.tree[prvalue];
        if node.ty == ty || self.is_faulty(prvalue) { prvalue } else { self.tree.expressions.push(Expr { ty, ..node }) }
    }

    /// `None` if no form of `static_cast` applies, with nothing reported.
    fn static_cast(&mut self, cast: Cast) -> Option<ExprId> {
        let Cast { operand, to, span, .. } = cast;
        match self.tree.kind(to) {
            TypeKind::Void => {
                let effects = self.discarded(operand);
                return Some(self.discard(effects, span));
            }
            TypeKind::Array(..) | TypeKind::Function(_) => return None,
            TypeKind::Reference(referee, kind) => {
                if let Some(result) = self.reference_within_hierarchy(cast, referee, kind) {
                    return Some(result);
                }
                if kind == ReferenceKind::Rvalue && self.is_bit_field_object(operand) {
                    let operand = self.value(operand);
                    return Some(self.initialized_by(Cast { operand, ..cast }));
                }
            }
            TypeKind::Record(_) => {}
            _ if self.has_class_type(operand) => {}
            _ => {
                let operand = self.value(operand);
                if let Some(result) = self.explicit_scalar_conversion(Cast { operand, ..cast }) {
                    return Some(result);
                }
                return self.is_convertible(operand, to).then(|| self.initialized_by(Cast { operand, ..cast }));
            }
        }
        let may_reinterpret = cast.kind == CastKind::CStyle && self.tree.referee(to).is_some();
        if may_reinterpret && !self.is_convertible(operand, to) {
            // Only an explicit conversion function can still serve.
            return self.has_class_type(operand).then(|| self.trial(|checker| checker.initialized_by(cast)).ok())?;
        }
        Some(self.initialized_by(cast))
    }

    /// `T t(operand);`
    fn initialized_by(&mut self, Cast { operand, to, span, .. }: Cast) -> ExprId {
        let values = self.tree.expression_lists.add([operand]);
        let values = self.rvalue(ExprKind::Parentheses(values), Type::UNRESOLVED, span);
        self.direct_initialization(to, values, span)
    }

    /// A glvalue as one of its own type, of a base, or of a derived class.
    fn reference_within_hierarchy(&mut self, cast: Cast, referee: Type, kind: ReferenceKind) -> Option<ExprId> {
        let Expr { ty, category, .. } = self.tree[cast.operand];
        let binds_rvalues = kind == ReferenceKind::Rvalue || referee.qualifiers() == Qualifiers::CONST;
        let is_object = category != Category::Rvalue || self.has_class_type(cast.operand);
        if !is_object || (category != Category::Lvalue && !binds_rvalues) || self.is_bit_field_object(cast.operand) {
            return None;
        }
        let conversion = match self.differ_only_in_qualifiers(ty, referee) {
            true => Conversion::Relabel,
            false => self.hierarchy_conversion(ty, referee, cast.span)?,
        };
        if !self.may_convert_within_hierarchy(cast, conversion, ty, referee) {
            return Some(self.error_node(cast.span));
        }
        let object = self.materialize(cast.operand);
        let kind_of_node = match self.tree.record_of(referee) {
            Some(base) if conversion == Conversion::ToBase => {
                ExprKind::Convert(Conversion::Relabel, self.to_base(object, base))
            }
            _ => ExprKind::Convert(conversion, object),
        };
        let category = self.category_of_reference(referee, kind);
        Some(self.tree.expressions.push(Expr { kind: kind_of_node, ty: referee, category, span: cast.span }))
    }

    fn hierarchy_conversion(&mut self, from: Type, to: Type, span: Span) -> Option<Conversion> {
        match self.is_derived_class(from, to, span) {
            true => Some(Conversion::ToBase),
            false => self.is_derived_class(to, from, span).then_some(Conversion::ToDerived),
        }
    }

    /// Reports what forbids a conversion between the objects `from` and `to`. A cast in C's style ignores qualifiers
    /// and access ([expr.cast]).
    fn may_convert_within_hierarchy(&mut self, cast: Cast, conversion: Conversion, from: Type, to: Type) -> bool {
        if cast.kind != CastKind::CStyle && !keeps_qualifiers(from, to) {
            self.casts_away_qualifiers(cast);
            return false;
        }
        let (derived, base) = if conversion == Conversion::ToDerived { (to, from) } else { (from, to) };
        let (Some(derived), Some(base)) = (self.tree.record_of(derived), self.tree.record_of(base)) else {
            return true;
        };
        if derived == base {
            return true;
        }
        match self.tree.derivation(derived, base) {
            Derivation::Unique(path) if path.virtual_base.is_some() && conversion == Conversion::ToDerived => {
                self.impossible_cast(cast, Some("the base is virtual, so only `dynamic_cast` can find the way back"));
                false
            }
            Derivation::Unique(_) if cast.kind == CastKind::CStyle => true,
            _ => self.check_base(derived, base, cast.span),
        }
    }

    /// The conversions between scalars that need a cast, most of them the inverse of an implicit one.
    fn explicit_scalar_conversion(&mut self, cast: Cast) -> Option<ExprId> {
        let Cast { operand, to, span, .. } = cast;
        let from = self.type_of(operand);
        let mut conversion = Conversion::Value(Cause::Cast);
        let is_allowed = match (self.tree.kind(from), self.tree.kind(to)) {
            (_, TypeKind::Enum(_)) if self.tree.is_real(from) => self.require_complete(to, span, "this cast"),
            _ if self.tree.is_arithmetic(from) && self.tree.is_arithmetic(to) => true,
            (TypeKind::NullPointer, TypeKind::Integer(IntegerKind::Bool)) => true,
            (TypeKind::Pointer(a), TypeKind::Pointer(b)) => {
                let has_function = self.tree.signature(a).or(self.tree.signature(b)).is_some();
                if has_function || !(self.tree.is_void(a) || self.tree.is_void(b)) {
                    conversion = self.hierarchy_conversion(a, b, span)?;
                }
                self.may_convert_within_hierarchy(cast, conversion, a, b)
            }
            (TypeKind::MemberPointer { class: c, member: x }, TypeKind::MemberPointer { class: d, member: y }) => {
                self.differ_only_in_qualifiers(x, y).then_some(())?;
                let (derived, base) =
                    if self.hierarchy_conversion(c, d, span)? == Conversion::ToBase { (c, d) } else { (d, c) };
                // Either way the distance must be fixed, as it must for a cast down.
                self.may_convert_within_hierarchy(cast, Conversion::Relabel, x, y)
                    && self.may_convert_within_hierarchy(cast, Conversion::ToDerived, base, derived)
            }
            _ => return None,
        };
        let kind = match self.tree.pointee(to).and_then(|pointee| self.tree.record_of(pointee)) {
            _ if !is_allowed => return Some(self.error_node(span)),
            Some(base) if conversion == Conversion::ToBase => {
                ExprKind::Convert(Conversion::Value(Cause::Cast), self.to_base(operand, base))
            }
            _ => ExprKind::Convert(conversion, operand),
        };
        Some(self.rvalue(kind, to.unqualified(), span))
    }

    pub(super) fn casts_away_qualifiers(&mut self, cast: Cast) -> ExprId {
        self.impossible_cast(cast, Some("it would lose `const` or `volatile`, which only `const_cast` may take away"))
    }

    pub(super) fn impossible_cast(&mut self, cast: Cast, why: Option<&str>) -> ExprId {
        let (from, to) = (self.quoted(self.type_of(cast.operand)), self.quoted(cast.to));
        let name = match cast.kind {
            CastKind::CStyle => "a cast",
            CastKind::Static => "`static_cast`",
            CastKind::Dynamic => "`dynamic_cast`",
            CastKind::Const => "`const_cast`",
            CastKind::Reinterpret => "`reinterpret_cast`",
            CastKind::Bits => "`__builtin_bit_cast`",
        };
        let why = why.map(|why| format!(": {why}")).unwrap_or_default();
        self.fail(kinds::BAD_CAST.at(cast.span, format!("{name} cannot convert {from} to {to}{why}")))
    }
}
