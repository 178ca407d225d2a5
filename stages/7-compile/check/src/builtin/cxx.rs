//! The builtins that only C++ has, on which parts of its library are built.

use rcc_dialect::CxxBuiltin;
use rcc_tree::{ExprId, ExprKind, IntegerSource, Type};

use super::Call;
use crate::Checker;

impl Checker<'_> {
    pub(super) fn cxx_builtin(&mut self, builtin: CxxBuiltin, call: Call) -> Option<ExprId> {
        match builtin {
            CxxBuiltin::AddressOf => {
                self.takes(1..=1, call)?;
                let object = self.with_a_type(call.arguments[0]);
                Some(self.built_in_address(object, call.span))
            }
            // No pass assumes that an object keeps its type or its `const` members, so there is nothing to forget.
            CxxBuiltin::Launder => {
                let [pointer] = self.exactly(call)?;
                match self.tree.pointee(self.type_of(pointer)) {
                    Some(_) => Some(pointer),
                    None => self.misuse(call, self.span_of(pointer), "needs a pointer"),
                }
            }
            CxxBuiltin::IsConstantEvaluated => {
                self.takes(0..=0, call)?;
                Some(self.rvalue(ExprKind::Integer(0, IntegerSource::Evaluation), Type::BOOL, call.span))
            }
        }
    }
}
