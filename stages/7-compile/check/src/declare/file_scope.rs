//! What lasts for the whole unit, and what can be settled only at its end.

use std::collections::HashMap;

use rcc_source::{Name, Seeded, Span, Table};
use rcc_tree::{
    ArrayLength, Definition, Emission, FieldId, Global, GlobalId, Linkage, LocalId, RecordId, Traits, Type, TypeKind,
};
use serde::{Deserialize, Serialize};

use super::alias::Aliases;
use super::pragma::Pragmas;
use crate::lookup::Unknowns;
use crate::{Checker, kinds};

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct FileScope {
    /// For each name in a record, the member that has it or, being anonymous, holds it.
    pub members: HashMap<(RecordId, Name), FieldId, Seeded>,
    pub(super) deprecations: super::deprecation::Deprecations,
    /// The tags whose closing braces are still to come.
    pub being_defined: Vec<Type>,
    /// The functions behind `__builtin_memcpy` and its like, by those names.
    pub library: HashMap<Name, GlobalId, Seeded>,
    /// The structure in `va_list`.
    pub va_list: Option<RecordId>,
    /// Where a `static` function was first used without a definition.
    pub first_early_use: Table<GlobalId, Option<Span>>,
    /// Where a function first names or defines something `static`, which an inline definition may not (C17 6.7.4p3).
    pub first_static_in_body: Table<GlobalId, Option<Span>>,
    /// The variables that are declared as `register long n asm("r10")`.
    pub named_registers: HashMap<LocalId, Name, Seeded>,
    pub unknowns: Unknowns,
    pub aliases: Aliases,
    pub pragmas: Pragmas,
    pub ordinals: HashMap<(rcc_tree::Owner, super::Counted), u32, Seeded>,
    /// In C++ an enumeration can be complete without being defined.
    pub defined_enums: Table<rcc_tree::EnumId, bool>,
}

impl Checker<'_> {
    pub(crate) fn end_of_unit(&mut self) {
        self.resolve_aliases();
        for global in self.tree.globals.ids() {
            match self.tree[global].definition {
                _ if self.is_cxx() => {}
                Definition::None => self.check_undefined(global),
                Definition::Zero => self.complete_tentative(global),
                _ => {}
            }
            if self.tree[global].is_defined() {
                self.tree.globals[global].emission = self.emission(global);
            }
        }
    }

    /// C17 6.9p3
    fn check_undefined(&mut self, global: GlobalId) {
        self.check_undefined_inline(global);
        if let (Some(&Some(used)), Some(name)) = (self.file.first_early_use.get(global), self.tree[global].name)
            && !self.unit.diagnostics.has_errors()
        {
            let message = format!("`{}` is `static` and is used, but this file never defines it", self.text(name));
            self.report(kinds::NEVER_DEFINED.at(self.tree[global].span, message).note(used, "used here"));
        }
    }

    /// C17 6.9.2p2, p5
    fn complete_tentative(&mut self, global: GlobalId) {
        let Global { name: Some(name), ty, span, .. } = self.tree[global] else { return };
        if let TypeKind::Array(element, ArrayLength::Unknown) = self.tree.kind(ty) {
            let message = format!("`{}` is never given a length, so it has one element", self.text(name));
            self.report(kinds::ASSUMED_LENGTH.at(span, message));
            self.tree.globals[global].ty = self.tree.types.array(element, ArrayLength::Fixed(1));
        } else if !self.tree.is_complete(ty) {
            self.require_complete(ty, span, &format!("`{}`", self.text(name)));
        }
    }

    /// As with GCC when it does not optimize, even an unused `static` definition is kept, unless it is `inline` or the
    /// system's.
    fn emission(&mut self, id: GlobalId) -> Emission {
        let is_cxx_function = self.is_cxx() && self.tree[id].kind == rcc_tree::GlobalKind::Function;
        if is_cxx_function && let Some(emission) = self.function_emission(id) {
            return emission;
        }
        if self.is_cxx() && !is_cxx_function {
            return self.variable_emission(id);
        }
        if let Some(emission) = self.inline_emission(id) {
            return emission;
        }
        let Global { name, traits, linkage, span, constructor, destructor, .. } = self.tree[id];
        let is_wanted = traits.contains(Traits::USED) || constructor.or(destructor).is_some();
        let is_users = name.is_some() && !traits.contains(Traits::INLINE) && !self.unit.sources.is_system(span.start);
        match linkage {
            Linkage::External => Emission::Always,
            Linkage::Internal if is_users => Emission::Always,
            _ if is_wanted => Emission::Always,
            _ => Emission::IfUsed,
        }
    }
}
