//! What a function must be like to be declared `constexpr` ([dcl.constexpr]).

use rcc_dialect::Language;
use rcc_source::Span;
use rcc_tree::*;

use crate::{Checker, kinds};

impl Checker<'_> {
    /// A constant expression must be able to hold the parameters and the result.
    pub(super) fn check_constexpr_signature(&mut self, function: GlobalId, span: Span) {
        let Global { ty, owner, function: details, .. } = self.tree[function];
        let Some(signature) = self.tree.signature(ty).filter(|_| !details.is(FunctionFlags::DELETED)) else { return };
        if let Some(class) = owner.class().filter(|_| details.is(FunctionFlags::DEFAULTED)) {
            // Looking it up works out whether it can be `constexpr`.
            let is_constructor = details.role == FunctionRole::Constructor;
            let name = if is_constructor { Unqualified::Constructor } else { Unqualified::Operator(Operator::Assign) };
            return self.declare_implicit_members(class, name);
        }
        let mut types = self.tree.types.parameters(signature).iter().copied().chain([signature.result]);
        let has_virtual_base = owner.class().is_some_and(|it| self.tree.class_is(it, ClassFlags::HAS_VIRTUAL_BASE));
        let message = match types.find(|&ty| self.tree.is_complete(ty) && !self.is_literal_type(ty)) {
            Some(ty) => {
                format!("a `constexpr` function cannot take or return {}, which is no literal type", self.quoted(ty))
            }
            None if details.role == FunctionRole::Constructor && has_virtual_base => {
                "a class with a virtual base cannot have a `constexpr` constructor".to_owned()
            }
            None => return,
        };
        self.report(kinds::BAD_FUNCTION.at(span, message));
    }

    /// An instance or a lambda that has `what` only fails to be constant when it is called.
    pub(crate) fn forbid_in_constexpr(&mut self, span: Span, what: &str) {
        if self.is_in_constexpr_function() {
            self.report(kinds::NOT_CONSTANT.at(span, format!("a `constexpr` function cannot have {what}")));
        }
    }

    /// Whether the author of the current function has promised that it is `constexpr`.
    fn is_in_constexpr_function(&self) -> bool {
        self.enclosing_function().is_some_and(|id| {
            let Global { function, identity, .. } = &self.tree[id];
            function.is(FunctionFlags::CONSTEXPR)
                && !function.is(FunctionFlags::DEFAULTED)
                && !self.is_in_lambda()
                && matches!(identity.provenance, Provenance::Written | Provenance::Pattern)
        })
    }

    /// Some call of the current function must be constant. None is, if `body` calls a function that is not `constexpr`
    /// before it has made any choice.
    pub(crate) fn check_can_be_constant(&mut self, body: StmtId) {
        let Stmt { kind: StmtKind::Block(statements), span } = self.tree[body] else { return };
        let is_template = |it: GlobalId| self.is_in_template() || self.tree[it].identity.specialization.is_some();
        if !self.is_in_constexpr_function()
            || self.enclosing_function().is_some_and(is_template)
            || self.is_in_library(span)
        {
            return;
        }
        for statement in self.copy_of(statements) {
            let Stmt { kind, span } = self.tree[statement];
            let (StmtKind::Expression(value) | StmtKind::Declare(_, Some(value)) | StmtKind::Return(Some(value))) =
                kind
            else {
                return;
            };
            if let Some(callee) = self.certain_callees(value).find(|&it| self.is_never_constant(it)) {
                let name = self.quoted_entity(Entity::Global(callee));
                let message = format!("this `constexpr` function always calls {name}, which is not `constexpr`");
                return self
                    .report(kinds::NOT_CONSTANT.at(span, message).note(self.tree[callee].span, "declared here"));
            }
            if matches!(kind, StmtKind::Return(_)) {
                return;
            }
        }
    }

    /// The evaluator knows some of C's library by heart, and what the compiler defines may yet turn out `constexpr`.
    fn is_never_constant(&self, function: GlobalId) -> bool {
        let Global { language, function, .. } = &self.tree[function];
        let is_candidate = FunctionFlags::CONSTEXPR | FunctionFlags::IMPLICIT | FunctionFlags::DEFAULTED;
        *language == Language::Cxx && !function.flags.intersects(is_candidate)
    }
}
