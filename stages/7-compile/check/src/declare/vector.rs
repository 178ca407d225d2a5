//! GNU C's vector types, as far as system headers need them.
//!
//! `<link.h>` has them as members of structures. There, one stands as a structure of the right size with no members, so
//! no operator applies to it, and passing it is refused. Anywhere else, the type itself is refused.

use rcc_source::Span;
use rcc_tree::{ExprId, Layout, RecordKind, Type};

use crate::{Checker, TagKind};

impl Checker<'_> {
    pub(super) fn vector_type(&mut self, bytes: ExprId) -> Type {
        let span = self.span_of(bytes);
        if !self.unit.sources.is_system(span.start) {
            self.refuse(span, "a vector type (`vector_size`)");
            return Type::ERROR;
        }
        let ty = self.new_tag(TagKind::Record(RecordKind::Struct), None, span);
        let (Some(record), Some(size)) = (self.tree.record_of(ty), self.alignment(bytes)) else { return Type::ERROR };
        let record = &mut self.tree.records[record];
        (record.layout, record.has_vector) = (Some(Layout { size: size.bytes(), align: size }), true);
        ty
    }

    pub(crate) fn has_vector(&self, ty: Type) -> bool {
        self.tree.record_of(self.tree.innermost_element(ty)).is_some_and(|record| self.tree[record].has_vector)
    }

    /// Reports `what` if a value of its type cannot be passed to a function, or returned from one.
    pub(crate) fn require_passable(&mut self, ty: Type, span: Span, what: &str) -> bool {
        if self.has_vector(ty) {
            self.refuse(span, "passing a vector");
            return false;
        }
        self.require_complete(ty, span, what)
    }
}
