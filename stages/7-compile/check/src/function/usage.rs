//! What it takes to use a function, and what becomes of its definition ([basic.def.odr], [dcl.fct.def.delete]).

use rcc_diagnostics::Diagnostic;
use rcc_source::Span;
use rcc_tree::*;

use crate::class::Special;
use crate::{Checker, kinds};

impl Checker<'_> {
    /// Naming `function` here chooses it: reports it if it is deleted or deprecated, gives its type a deduced result,
    /// and marks it as used. False after an error. Access is checked separately.
    pub fn use_function(&mut self, function: GlobalId, span: Span) -> bool {
        let Global { function: Function { flags, role, placeholder, .. }, .. } = self.tree[function];
        if flags.contains(FunctionFlags::DELETED) {
            self.report_deleted(function, span);
            return false;
        }
        self.check_deprecation(Entity::Global(function), span);
        if self.is_main_function(&self.tree[function]) {
            self.extension(span, "a program to use `main`");
        }
        if placeholder.is_some() && !self.has_deduced_result(function, span) {
            return false;
        }
        // Nothing can ask for the type of a constructor or a destructor, so `may_throw` is early enough for those.
        let can_wait =
            self.context.is_unevaluated && matches!(role, FunctionRole::Constructor | FunctionRole::Destructor);
        if flags.contains(FunctionFlags::NOEXCEPT_PENDING) && !can_wait {
            self.is_noexcept(function, span);
        }
        self.mark_used(function, span);
        true
    }

    fn report_deleted(&mut self, function: GlobalId, span: Span) {
        if self.is_mute() {
            return self.report(kinds::DELETED_FUNCTION.at(span, ""));
        }
        let message = format!("this needs {}, which is deleted", self.quoted_entity(Entity::Global(function)));
        let report = match (self.special_kind(function), self.tree[function].owner.class()) {
            (Some(Special::CopyConstructor), Some(class)) => self.uncopyable(class, "constructor", span),
            (Some(Special::CopyAssignment), Some(class)) => self.uncopyable(class, "assignment", span),
            _ => kinds::DELETED_FUNCTION.at(span, message),
        };
        let report = self.with_reason_for_deletion(report, function);
        self.report(report);
    }

    fn uncopyable(&mut self, class: RecordId, operation: &str, span: Span) -> Diagnostic {
        let ty = self.tree[class].ty;
        let message = format!("{} cannot be copied: its copy {operation} is deleted", self.quoted(ty));
        let report = kinds::DELETED_FUNCTION.at(span, message);
        let expiring = self.tree.types.reference(ty, ReferenceKind::Rvalue);
        let expiring = self.invented(expiring, span);
        match self.can_be_moved(expiring, ty) {
            true => report.help(self.cure_for_copy(ty)),
            false => report,
        }
    }

    /// [dcl.spec.auto]: only the body can tell what `auto` stands for.
    fn has_deduced_result(&mut self, function: GlobalId, span: Span) -> bool {
        if self.tree.has_placeholder(self.tree[function].ty) {
            self.require_definition(function, span);
        }
        let is_deduced = !self.tree.has_placeholder(self.tree[function].ty);
        if !is_deduced {
            let name = self.quoted_entity(Entity::Global(function));
            let report = kinds::BAD_FUNCTION.at(span, format!("{name} is used before its result has been deduced"));
            self.report(report.note(self.tree[function].span, "declared here"));
        }
        is_deduced
    }

    /// At the end of the unit, for a function that has a definition. `None` leaves it to C's rules.
    pub(crate) fn function_emission(&mut self, function: GlobalId) -> Option<Emission> {
        let Global { traits, linkage, identity, span, constructor, destructor, .. } = self.tree[function];
        if identity.provenance == Provenance::Pattern {
            return Some(Emission::Never);
        }
        // The body must know whether an exception may leave it.
        self.is_noexcept(function, span);
        let is_inline = traits.contains(Traits::INLINE);
        let is_wanted = traits.contains(Traits::USED) || constructor.or(destructor).is_some();
        Some(match identity.provenance {
            _ if linkage != Linkage::External => return None,
            Provenance::Written if !is_inline || traits.contains(Traits::GNU_INLINE) => return None,
            Provenance::InstantiatedElsewhere if !is_inline => Emission::Never,
            Provenance::ExplicitlyInstantiated => Emission::AlwaysShared,
            _ if is_wanted => Emission::AlwaysShared,
            _ => Emission::Shared,
        })
    }
}
