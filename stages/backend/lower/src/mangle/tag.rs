//! ABI tags (5.1.3), by which a library changes a type's layout and still keeps old and new objects apart.
//!
//! A function's result and a variable's type are not in their names. So these take on each tag of that type which the
//! name does not already show.

use rcc_source::Name;
use rcc_tree::{Entity, FunctionRole, GlobalId, Owner, Templated, Type};

use super::name::Named;
use super::{Mangler, Variant};

impl Mangler<'_> {
    /// `B name` for each tag, in alphabetical order. A namespace's tags are not written, as its name implies them.
    pub(super) fn abi_tags(&mut self, named: Named) {
        let (tree, identity) = (self.tree, self.identity_of(named));
        let mut tags =
            if let Named::Global(id, _) = named { self.tags_of_global(id) } else { tree[identity.abi_tags].to_vec() };
        match identity.specialization.map(|it| tree[it.template].pattern) {
            Some(Templated::Class(pattern)) => tags.extend(&tree[tree[pattern].identity.abi_tags]),
            Some(Templated::Function(pattern) | Templated::Variable(pattern)) => {
                tags.extend(&tree[tree[pattern].identity.abi_tags])
            }
            _ => {}
        }
        self.tags.extend(&tags);
        if !matches!(named, Named::Scope(Owner::Namespace(_))) {
            tags.sort_unstable_by_key(|&tag| &self.names[tag]);
            tags.dedup();
            tags.into_iter().for_each(|tag| self.put("B").source_name(tag));
        }
    }

    pub(super) fn tags_of_global(&mut self, id: GlobalId) -> Vec<Name> {
        let (tree, global) = (self.tree, &self.tree[id]);
        let mut tags = tree[global.identity.abi_tags].to_vec();
        let unwritten = match tree.signature(global.ty) {
            None => Some(global.ty),
            Some(_) if global.function.role == FunctionRole::Conversion => None,
            Some(_)
                if global
                    .identity
                    .specialization
                    .is_some_and(|it| tree.function_of(Entity::Template(it.template)).is_some()) =>
            {
                None
            }
            Some(signature) => Some(signature.result),
        };
        if let Some(ty) = unwritten.filter(|&ty| !tree.is_arithmetic(ty) || tree.enum_of(ty).is_some()) {
            if !self.implied_tags.contains_key(&id) {
                self.imply_tags(id, tree.types.canonical(ty));
            }
            tags.extend(&self.implied_tags[&id]);
        }
        tags
    }

    /// The type may be local to the function itself, which meanwhile counts as having no tags.
    fn imply_tags(&mut self, id: GlobalId, ty: Type) {
        self.implied_tags.insert(id, Box::default());
        if !self.tags_of_type.contains_key(&ty) {
            let tags = self.tags_in(|this| this.ty(ty));
            self.tags_of_type.insert(ty, tags.into());
        }
        if !self.tags_of_type[&ty].is_empty() {
            let shown = self.tags_in(|this| this.encoding(id, Variant::Unified));
            let hidden = self.tags_of_type[&ty].iter().copied().filter(|tag| !shown.contains(tag));
            self.implied_tags.insert(id, hidden.collect());
        }
    }

    /// The tags that `write` would mention. The name that is being written stays as it is.
    fn tags_in(&mut self, write: impl FnOnce(&mut Self)) -> Vec<Name> {
        let (length, is_internal, candidates) = (self.text.len(), self.is_internal, self.candidates);
        let (substitutions, outer) = (std::mem::take(&mut self.substitutions), std::mem::take(&mut self.tags));
        write(self);
        self.text.truncate(length);
        (self.substitutions, self.is_internal, self.candidates) = (substitutions, is_internal, candidates);
        std::mem::replace(&mut self.tags, outer)
    }
}
