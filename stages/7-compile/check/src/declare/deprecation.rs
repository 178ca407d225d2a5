//! The `deprecated` attribute (C23 6.7.13.5, [dcl.attr.deprecated]).

use std::collections::{BTreeMap, BTreeSet};

use rcc_source::{Name, Pos, Span};
use rcc_tree::{Entity, GlobalId, Owner, Traits};
use serde::{Deserialize, Serialize};

use crate::{Attributes, Checker, kinds};

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Deprecations {
    /// The types, members and constants, by the places of their names, which their instances share. Each may have a reason.
    declared_at: BTreeMap<Pos, Option<Name>>,
    /// Functions and variables have a trait, and so only their reasons are here.
    reasons: BTreeMap<GlobalId, Name>,
    /// The parser may read a name twice.
    reported: BTreeSet<Pos>,
    /// The attribute has been read, and the name that it is for has not: such a declaration may use its like.
    is_pending: bool,
}

impl Checker<'_> {
    pub(super) fn meet_deprecation(&mut self, all: &mut Attributes, reason: Option<Name>, span: Span) {
        all.traits |= Traits::DEPRECATED;
        all.deprecation_reason = reason;
        self.file.deprecations.is_pending = !self.is_in_library(span);
    }

    /// For anything but a function or a variable. `declared` is the span that its row has.
    pub fn note_deprecation(&mut self, all: &Attributes, declared: Span) {
        if all.traits.contains(Traits::DEPRECATED) {
            self.file.deprecations.declared_at.insert(declared.start, all.deprecation_reason);
            self.file.deprecations.is_pending = false;
        }
    }

    pub(super) fn note_deprecated_global(&mut self, all: &Attributes, global: GlobalId) {
        if all.traits.contains(Traits::DEPRECATED) {
            self.file.deprecations.reasons.extend(all.deprecation_reason.map(|reason| (global, reason)));
            self.file.deprecations.is_pending = false;
        }
    }

    /// The name at `span` uses `entity`.
    #[inline]
    pub fn check_deprecation(&mut self, entity: Entity, span: Span) {
        if self.is_deprecated(entity) {
            self.report_deprecation(entity, span);
        }
    }

    #[inline]
    fn is_deprecated(&self, entity: Entity) -> bool {
        let declared_at = &self.file.deprecations.declared_at;
        match entity {
            Entity::Global(global) => self.tree[global].traits.contains(Traits::DEPRECATED),
            _ => !declared_at.is_empty() && declared_at.contains_key(&self.tree.span_of(entity).start),
        }
    }

    #[cold]
    fn report_deprecation(&mut self, entity: Entity, span: Span) {
        let function = self.function.as_ref().and_then(|it| it.global).map(Entity::Global);
        let classes = self.tree.owners(self.scopes.owner()).filter_map(Owner::class).map(Entity::Record);
        let is_excused = function.into_iter().chain(classes).any(|it| self.is_deprecated(it));
        if is_excused
            || self.file.deprecations.is_pending
            || self.is_in_trial()
            || self.is_in_library(span)
            || !self.file.deprecations.reported.insert(span.start)
        {
            return;
        }
        let (deprecations, declared) = (&self.file.deprecations, self.tree.span_of(entity));
        let reason = match entity {
            Entity::Global(global) => deprecations.reasons.get(&global).copied(),
            _ => deprecations.declared_at.get(&declared.start).copied().flatten(),
        };
        let name =
            if self.is_cxx() { self.quoted_entity(entity) } else { format!("`{}`", self.unit.sources.text(span)) };
        let reason = reason.map_or(String::new(), |it| format!(": {}", self.text(it)));
        self.report(
            kinds::DEPRECATED.at(span, format!("{name} is deprecated{reason}")).note(declared, "declared here"),
        );
    }
}
