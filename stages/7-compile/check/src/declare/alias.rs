//! GNU C's other names for a symbol: the `alias` and `weakref` attributes, and `#pragma weak`.
//!
//! The target may be defined further down, so aliases are resolved at the end of the unit.

use std::collections::HashMap;

use rcc_tree::{Definition, Global, GlobalId, Linkage, Traits};
use serde::{Deserialize, Serialize};

use crate::{Attributes, Checker, Identifier, kinds};

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Aliases {
    /// Each alias, with the name of its target.
    pending: Vec<(GlobalId, Identifier)>,
    /// From `#pragma weak`: a name, and perhaps what it is an alias of.
    pub weak_names: Vec<(Identifier, Option<Identifier>)>,
}

impl Checker<'_> {
    pub(super) fn note_alias(&mut self, id: GlobalId, attributes: &Attributes, name: Identifier) {
        let global = &mut self.tree.globals[id];
        match attributes.alias {
            Some(target) if attributes.traits.contains(Traits::WEAK_REFERENCE) => {
                global.label = Some(target.name);
                global.traits |= Traits::WEAK;
            }
            Some(target) => self.file.aliases.pending.push((id, target)),
            None => self.check_weak(id, name),
        }
    }

    fn check_weak(&mut self, global: GlobalId, name: Identifier) {
        if self.tree[global].traits.contains(Traits::WEAK) && self.tree[global].linkage != Linkage::External {
            self.report(kinds::BAD_ATTRIBUTE.at(name.span, "only a name with external linkage can be weak"));
        }
    }

    pub(super) fn resolve_aliases(&mut self) {
        for (name, target) in std::mem::take(&mut self.file.aliases.weak_names) {
            self.make_weak(name, target);
        }
        let pending = std::mem::take(&mut self.file.aliases.pending);
        if pending.is_empty() {
            return;
        }
        // An alias names its target by its symbol.
        let labelled = self.tree.globals.iter().filter(|(_, global)| global.is_defined());
        let by_label: HashMap<_, _> = labelled.filter_map(|(id, global)| Some((global.label?, id))).collect();
        let find = |target: Identifier| by_label.get(&target.name).copied().or(self.scopes.linked(target.name));
        let mut targets: HashMap<_, _> =
            pending.iter().filter_map(|&(alias, target)| Some((alias, find(target)?))).collect();
        for (alias, target) in pending {
            // Each link of a chain is followed once, which also ends a cycle.
            let mut chain = vec![alias];
            while let Some(next) = chain.last().and_then(|last| targets.remove(last)) {
                chain.push(next);
            }
            self.define_aliases(&chain, target);
        }
    }

    fn make_weak(&mut self, name: Identifier, target: Option<Identifier>) {
        let like_target = target.and_then(|target| self.scopes.linked(target.name)).map(|target| self.tree[target]);
        let declare = |it: Global| {
            self.tree.globals.push(Global::new(Some(name.name), it.ty, name.span, it.kind, Linkage::External))
        };
        if let Some(global) = self.scopes.linked(name.name).or_else(|| like_target.map(declare)) {
            self.tree.globals[global].traits |= Traits::WEAK;
            self.check_weak(global, name);
            self.file.aliases.pending.extend(target.map(|target| (global, target)));
        }
    }

    /// Makes all of `chain` but its last into aliases of the definition that it ends in.
    fn define_aliases(&mut self, chain: &[GlobalId], written: Identifier) {
        let Some((&last, aliases)) = chain.split_last() else { return };
        let original = match self.tree[last].definition {
            Definition::Alias(original) => original,
            Definition::None => {
                let message = format!("an alias needs `{}` to be defined in this file", self.text(written.name));
                return self.report(kinds::BAD_ATTRIBUTE.at(written.span, message));
            }
            _ => last,
        };
        for &alias in aliases {
            if matches!(self.tree[alias].definition, Definition::Object { .. } | Definition::Function(_)) {
                self.redefined(alias, written.span);
            } else if self.tree[alias].kind != self.tree[original].kind {
                self.report(
                    kinds::BAD_ATTRIBUTE
                        .at(written.span, "an alias and its target must be of one kind, such as two functions"),
                );
            }
            self.tree.globals[alias].definition = Definition::Alias(original);
            // A common symbol has no place in the object for the alias to share.
            self.tree.globals[original].traits |= rcc_tree::Traits::NOT_COMMON;
        }
    }
}
