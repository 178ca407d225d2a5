//! Lambdas that use the variable length arrays of the function around them, as GCC lets them.
//!
//! The length of such an array is in a hidden variable, which its type names. The closure takes a copy of that, and
//! its `operator()` starts by declaring the same variable again, so that the type has a meaning there too.

use rcc_source::Span;
use rcc_tree::*;
use smallvec::SmallVec;

use super::{CaptureMode, Captured};
use crate::{Checker, kinds};

impl Checker<'_> {
    /// The code here uses `ty`, whose lengths may belong to another function.
    #[inline]
    pub(crate) fn require_lengths(&mut self, ty: Type, span: Span) {
        if !self.tree.is_variably_modified(ty) || self.is_in_template() {
            return;
        }
        let has_own = |length: &LocalId| self.tree[*length].function == self.enclosing_function();
        match self.current_closure() {
            _ if self.function.is_none() || self.lengths_in(ty).iter().all(has_own) => {}
            Some(closure) if self.tree[closure].layout.is_none() => self.capture_lengths(closure, ty, span),
            Some(closure) if self.lengths_in(ty).iter().all(|it| has_own(it) || self.has_length(closure, *it)) => {}
            _ => {
                let message = "this has an array whose length only the function around this one knows";
                self.report(kinds::BAD_CAPTURE.at(span, message));
            }
        }
    }

    fn lengths_in(&self, ty: Type) -> SmallVec<[LocalId; 2]> {
        let inner = |&ty: &Type| match self.tree.kind(ty) {
            TypeKind::Array(inner, _) | TypeKind::Pointer(inner) | TypeKind::Reference(inner, _) => Some(inner),
            _ => self.tree.signature(ty).map(|it| it.result),
        };
        let length = |ty| match self.tree.kind(ty) {
            TypeKind::Array(_, ArrayLength::Variable(length)) => Some(length),
            _ => None,
        };
        std::iter::successors(Some(ty), inner).filter_map(length).collect()
    }

    fn has_length(&self, closure: RecordId, length: LocalId) -> bool {
        self.lambdas.closures[&closure].lengths.contains(&length)
    }

    pub(super) fn capture_lengths(&mut self, closure: RecordId, ty: Type, span: Span) {
        for length in self.lengths_in(ty) {
            let is_own = self.tree[length].function.is_some_and(|it| self.tree[it].owner == Owner::Class(closure));
            if !is_own && !self.has_length(closure, length) {
                self.lambdas.closures.entry(closure).or_default().lengths.push(length);
                self.add_capture(closure, Captured::Variable(length), CaptureMode::Copy, span);
            }
        }
    }

    /// The statements with which the current function must start, if it is a closure's `operator()`.
    pub(crate) fn length_declarations(&mut self, span: Span) -> Vec<StmtId> {
        let closure = self.current_closure().filter(|_| !self.is_in_template());
        let lengths = closure.map(|it| self.lambdas.closures[&it].lengths.clone()).unwrap_or_default();
        let declare = |length| {
            let member = self.captured_member(Captured::Variable(length), span)?;
            let value = self.value(member);
            Some(self.statement(StmtKind::Declare(length, Some(value)), span))
        };
        lengths.into_iter().filter_map(declare).collect()
    }
}
