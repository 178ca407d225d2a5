//! What the declarations of one function must agree on, and what a later one adds ([basic.link], [dcl.fct.spec]).

use rcc_dialect::Language;
use rcc_source::Span;
use rcc_tree::*;

use crate::{Checker, Description, Sequel, StorageClass, kinds};

impl Checker<'_> {
    /// Checks another declaration of a function against it, and takes over what it adds: default arguments, `inline`,
    /// a definition's formals. The caller has found that the parameters are the same.
    pub fn merge_function(&mut self, function: GlobalId, description: &Description) {
        let span = description.span;
        self.check_function_specifiers(function, description);
        self.check_same_result(function, description);
        self.check_same_exceptions(function, description);
        if let Some(problem) = self.disagreement(function, description) {
            self.conflicts_with_earlier(function, problem, span);
        }
        self.merge_default_arguments(function, description);
        if description.sequel.defines_function() {
            self.note_definition(function, description);
        }
        self.take_over_specifiers(function, description);
        let Global { owner, identity, .. } = self.tree[function];
        if description.sequel == Sequel::Default && self.check_defaultable(function, span) {
            self.tree.globals[function].function.flags |= FunctionFlags::DEFAULTED;
            if identity.provenance != Provenance::Pattern && self.check_late_default(function, span) {
                self.synthesize_body(function);
            }
        }
        if let Some(class) = owner.class().filter(|&class| self.tree[class].class.key_function == Some(function)) {
            self.need_vtable(class, span);
        }
    }

    pub(super) fn conflicts_with_earlier(&mut self, function: GlobalId, problem: &str, span: Span) {
        let message = format!("{} {problem}", self.quoted_entity(Entity::Global(function)));
        self.report(
            kinds::CONFLICT.at(span, message).note(self.tree[function].span, "the earlier declaration is here"),
        );
    }

    pub(super) fn check_same_result(&mut self, function: GlobalId, description: &Description) {
        let Global { ty, function: details, identity, .. } = self.tree[function];
        let (Some(earlier), Some(later)) = (self.tree.signature(ty), self.tree.signature(description.ty)) else {
            return;
        };
        let (earlier, later) = (details.placeholder.unwrap_or(earlier.result), later.result);
        // Two ways to write one member of a dependent class may not be the same type until instantiation.
        let is_known = |ty| {
            let inner = |&ty: &Type| self.tree.pointee(ty).or(self.tree.referee(ty));
            let core = std::iter::successors(Some(ty), inner).last().unwrap_or(ty);
            matches!(self.tree.kind(core), TypeKind::Parameter(_))
                || !(self.tree.is_error(core) || self.tree.is_dependent(core))
        };
        let are_comparable = is_known(earlier) && is_known(later) && identity.specialization.is_none();
        if are_comparable && !self.tree.are_same(earlier, later) {
            let (earlier, later) = (self.quoted(earlier), self.quoted(later));
            let problem = format!("returns {later} here, but {earlier} in its earlier declaration");
            self.conflicts_with_earlier(function, &problem, description.span);
        }
    }

    fn disagreement(&self, function: GlobalId, description: &Description) -> Option<&'static str> {
        let Global { owner, linkage, language, function: details, identity, traits, .. } = self.tree[function];
        let said = description.said;
        let is_ordinary = identity.specialization.is_none() && identity.provenance != Provenance::Pattern;
        let has_language = matches!(owner, Owner::Namespace(_)) && linkage == Linkage::External && is_ordinary;
        let asks_for_c = self.context.linkage_language == Some(Language::C)
            && details.role == FunctionRole::Ordinary
            && said.friend.is_none()
            && !self.scopes.is_in_block();
        let asks_for_cxx =
            self.context.linkage_language == Some(Language::Cxx) && !self.is_in_library(description.span);
        let is_specialized = identity.specialization.is_some()
            || owner.class().is_some_and(|it| self.tree[it].identity.specialization.is_some());
        let was_defined_as_ordinary = details.is(FunctionFlags::DEFINED) && !traits.contains(Traits::INLINE);
        Some(if said.is(StorageClass::Static) && owner.class().is_none() && linkage == Linkage::External {
            "is `static` here, but its earlier declaration is not"
        } else if has_language && asks_for_c && language == Language::Cxx {
            "has C's linkage here, but was declared with C++'s"
        } else if has_language
            && asks_for_cxx
            && language == Language::C
            && !self.is_main_function(&self.tree[function])
        {
            "has C++'s linkage here, but was declared with C's"
        } else if said.constexpr.is_some() != details.is(FunctionFlags::CONSTEXPR)
            && !is_specialized
            && !self.scopes.is_in_block()
        {
            "must be `constexpr` in all its declarations or in none"
        } else if description.sequel == Sequel::Delete && !is_specialized {
            "can be deleted only where it is first declared"
        } else if said.inline.is_some() && was_defined_as_ordinary && !description.sequel.defines_function() {
            "is declared `inline` after its definition"
        } else {
            return None;
        })
    }

    fn note_definition(&mut self, function: GlobalId, description: &Description) {
        let Global { function: details, span: first, traits, .. } = self.tree[function];
        // In GNU C++, a real definition may follow one that is only for inlining.
        if details.is(FunctionFlags::DEFINED) && !traits.contains(Traits::GNU_INLINE) {
            let message = format!("{} is already defined", self.quoted_entity(Entity::Global(function)));
            self.report(kinds::REDEFINITION.at(description.span, message).note(first, "first defined here"));
        }
        let row = &mut self.tree.globals[function];
        if details.is(FunctionFlags::DEFINED) {
            row.traits -= Traits::GNU_INLINE | Traits::INLINE;
        }
        row.span = description.span;
        row.function.flags |= FunctionFlags::DEFINED;
        row.function.flags.set(FunctionFlags::DELETED, description.sequel == Sequel::Delete);
    }
}
