//! The builtins with which glibc's `extern inline` wrappers look at their callers, as under `_FORTIFY_SOURCE`.
//!
//! Such a body is never emitted as a function: lowering puts it in place of each call.

use rcc_evaluate::Enclosure;
use rcc_tree::{ExprId, ExprKind, IntegerSource, Intrinsic, Linkage, Traits, Type};

use super::Call;
use crate::Checker;

impl Checker<'_> {
    pub(super) fn forwarded(&mut self, intrinsic: Intrinsic, call: Call) -> Option<ExprId> {
        match &mut self.function {
            Some(function) => function.is_wrapper = true,
            None => return self.misuse(call, call.span, "can be used only in a function"),
        }
        Some(self.intrinsic(intrinsic, &[], Type::INT, call.span))
    }

    /// Kinds 0 and 1 ask for an upper bound and 2 and 3 for a lower one. The odd kinds stop at a member's end.
    pub(super) fn object_size(&mut self, call: Call) -> Option<ExprId> {
        let [pointer, kind] = self.exactly(call)?;
        let number @ 0..=3 = self.integer_constant(kind, "the kind of size")? else {
            return self.misuse(call, self.span_of(kind), "takes a kind from 0 to 3");
        };
        let is_of_member = number % 2 == 1;
        let size = match rcc_evaluate::bounds(
            &self.tree,
            pointer,
            if is_of_member { Enclosure::Member } else { Enclosure::Object },
        ) {
            bounds if number >= 2 => bounds.filter(|_| !is_of_member).map_or(0, |bounds| bounds.least),
            Some(bounds) => bounds.most,
            None if self.become_wrapper(call) => {
                return Some(self.intrinsic(Intrinsic::ObjectSize { is_of_member }, &[pointer], Type::SIZE, call.span));
            }
            None => u64::MAX,
        };
        Some(self.rvalue(ExprKind::Integer(size, IntegerSource::Builtin), Type::SIZE, call.span))
    }

    fn become_wrapper(&mut self, call: Call) -> bool {
        let Some(function) = &mut self.function else { return false };
        let Some(global) = function.global.map(|global| &self.tree[global]) else { return false };
        let is_inlined = global.traits.contains(Traits::GNU_INLINE | Traits::ALWAYS_INLINE)
            && !global.traits.contains(Traits::NOT_ONLY_INLINE);
        function.is_wrapper |=
            is_inlined && global.linkage == Linkage::External && self.unit.sources.is_system(call.span.start);
        function.is_wrapper
    }
}
