//! Lambdas in templates ([expr.prim.lambda]). Each instance has a closure type of its own.

use rcc_source::Span;
use rcc_tree::*;

use super::Substitution;

impl Substitution<'_, '_> {
    pub(super) fn lambda(&mut self, _lambda: LambdaId, _span: Span) -> ExprId {
        todo!("lead")
    }
}
