//! Questions about storage: `sizeof`, `_Alignof` and `offsetof` (C17 6.5.3.4, 7.19).

use rcc_source::Span;
use rcc_tree::{Align, Category, Cause, ExprId, ExprKind, IntegerSource, SizeQuery, Type, TypeKind};

use crate::{Checker, TypeName, kinds};

impl Checker<'_> {
    pub fn measure_type(&mut self, query: SizeQuery, operand: TypeName, span: Span) -> ExprId {
        self.measure(query, operand.ty, operand.lengths, None, span)
    }

    pub fn measure_expression(&mut self, query: SizeQuery, operand: ExprId, span: Span) -> ExprId {
        if self.tree.bit_field(operand).is_some() {
            return self.fail(kinds::BAD_OPERAND.at(span, "a bit-field has no size or alignment in bytes"));
        }
        if query == SizeQuery::Size {
            self.check_measured_parameter(operand, span);
        }
        let ty = self.type_of(operand);
        let effects = self.tree.has_variable_size(ty).then(|| self.for_effects(operand));
        let align = match self.tree[operand].kind {
            ExprKind::Local(local) => self.tree[local].align,
            ExprKind::Global(global) => self.tree[global].align,
            ExprKind::Member { field, .. } => Some(self.tree[field].align),
            _ => None,
        };
        self.measure(query, ty, effects, align, span)
    }

    /// An rvalue that evaluates `operand` but does not read it.
    pub(crate) fn for_effects(&mut self, operand: ExprId) -> ExprId {
        let is_lvalue = self.tree[operand].category == Category::Lvalue;
        if is_lvalue { self.address(operand, self.span_of(operand)) } else { operand }
    }

    /// The `effects` happen only if the size is variable.
    fn measure(
        &mut self,
        query: SizeQuery,
        ty: Type,
        effects: Option<ExprId>,
        align: Option<Align>,
        span: Span,
    ) -> ExprId {
        match self.tree.kind(ty) {
            TypeKind::Error => return self.error_node(span),
            TypeKind::Void | TypeKind::Function(_) => {
                self.takes_size_as_one(span, "`void` or a function to be measured")
            }
            _ if !self.require_complete(ty, span, "what is measured here") => return self.error_node(span),
            _ => {}
        }
        let kind = match query {
            SizeQuery::Size if self.tree.has_variable_size(ty) => {
                let size = self.rvalue(ExprKind::VariableSize(ty), Type::SIZE, span);
                return self.after(effects, size);
            }
            SizeQuery::Size => ExprKind::Integer(self.tree.size(ty), IntegerSource::SizeOf),
            SizeQuery::Alignment => {
                ExprKind::Integer(align.unwrap_or(self.tree.align(ty)).bytes(), IntegerSource::AlignOf)
            }
        };
        self.rvalue(kind, Type::SIZE, span)
    }

    /// An imagined object at address 0, whose members' addresses are their offsets.
    pub fn offsetof_base(&mut self, record: TypeName) -> ExprId {
        let (zero, pointer) = (self.zero(record.span), self.tree.types.pointer(record.ty));
        let null = self.convert(zero, pointer, Cause::Cast);
        self.dereference(null, record.span)
    }

    /// The offset of `member`, which is part of an [`offsetof_base`](Self::offsetof_base).
    pub fn offsetof(&mut self, member: ExprId, span: Span) -> ExprId {
        let address = self.address_of(member, span);
        let offset = self.convert(address, Type::SIZE, Cause::Cast);
        match rcc_evaluate::integer(&self.tree, offset) {
            Ok(offset) => self.rvalue(ExprKind::Integer(offset as u64, IntegerSource::OffsetOf), Type::SIZE, span),
            Err(_) => offset,
        }
    }
}
