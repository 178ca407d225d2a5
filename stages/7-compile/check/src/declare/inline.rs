//! Which `inline` functions have a definition in this object file (C17 6.7.4).

use rcc_dialect::InlineRules;
use rcc_source::Span;
use rcc_tree::{Emission, Global, GlobalId, Linkage, Traits};

use super::linkage::Defines;
use super::specifiers::StorageClass;
use super::variable::Named;
use crate::{Checker, kinds};

impl Checker<'_> {
    /// C17 6.7.4p7: a definition is only an inline one while every declaration says `inline` and none says `extern`.
    /// Under GNU C's older rules, it is only an inline one if it says both.
    pub(super) fn track_inline(&mut self, global: GlobalId, named: &Named, defines: Defines) {
        let is_inline = named.specifiers.said.inline.is_some();
        let is_extern = named.specifiers.storage() == Some(StorageClass::Extern);
        let has_gnu_rules = self.has_gnu_inline_rules(self.tree[global].traits);
        let traits = &mut self.tree.globals[global].traits;
        if has_gnu_rules {
            if is_inline && !traits.contains(Traits::INLINE) {
                traits.remove(Traits::NOT_ONLY_INLINE);
            }
            if (is_inline && !is_extern) || (!is_inline && defines == Defines::Yes) {
                traits.insert(Traits::NOT_ONLY_INLINE);
            }
        } else if !is_inline || is_extern {
            traits.insert(Traits::NOT_ONLY_INLINE);
        }
        if is_inline {
            traits.insert(Traits::INLINE);
        }
    }

    fn has_gnu_inline_rules(&self, traits: Traits) -> bool {
        self.unit.dialect.inline_rules == InlineRules::Gnu89 || traits.contains(Traits::GNU_INLINE)
    }

    /// In GNU C, a real definition may follow an `extern inline` one.
    pub(super) fn is_replaceable(&self, traits: Traits) -> bool {
        self.has_gnu_inline_rules(traits)
            && traits.contains(Traits::INLINE)
            && !traits.contains(Traits::NOT_ONLY_INLINE)
    }

    /// Notes that the current function names or defines something `static`, in case it is an inline definition.
    pub(crate) fn note_static(&mut self, span: Span) {
        if let Some(function) = &mut self.function {
            function.first_static.get_or_insert(span);
        }
    }

    pub(super) fn check_undefined_inline(&mut self, global: GlobalId) {
        let Global { traits, linkage, span, .. } = self.tree[global];
        if linkage == Linkage::External && traits.contains(Traits::INLINE) && !self.has_gnu_inline_rules(traits) {
            self.report(kinds::NEVER_DEFINED.at(span, "this function is `inline`, but this file never defines it"));
        }
    }

    /// What becomes of a definition, if it is only an inline one. Only the optimizer inlines, so a function that must be
    /// inlined gets a private copy.
    pub(super) fn inline_emission(&mut self, id: GlobalId) -> Option<Emission> {
        let Global { traits, linkage, span, .. } = self.tree[id];
        let is_only_inline =
            linkage == Linkage::External && traits & (Traits::INLINE | Traits::NOT_ONLY_INLINE) == Traits::INLINE;
        let is_wrapper = traits.contains(Traits::WRAPPER);
        if is_wrapper && !(is_only_inline && self.unit.sources.is_system(span.start)) {
            self.refuse(span, "`__builtin_va_arg_pack` outside the system's inline wrappers");
        }
        if !is_only_inline {
            return None;
        }
        if let Some(&Some(use_of_static)) = self.file.first_static_in_body.get(id) {
            let message =
                "an inline definition stands for one in another file, so it cannot use what is `static` in this one";
            self.report(kinds::STATIC_IN_INLINE.at(use_of_static, message).help("make the function `static inline`"));
        }
        Some(if traits.contains(Traits::ALWAYS_INLINE) && !is_wrapper { Emission::IfUsed } else { Emission::Never })
    }
}
