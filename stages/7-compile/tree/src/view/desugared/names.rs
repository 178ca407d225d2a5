//! Names for the variables that have none in the source.

use std::collections::BTreeMap;

use super::Listing;
use crate::*;

/// For each unnamed variable of a structured binding or an anonymous union, the names that stand for its parts.
pub struct Bindings(BTreeMap<LocalId, Vec<Alias>>);

impl Bindings {
    pub fn of(tree: &Tree) -> Bindings {
        let mut bindings: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for &alias in tree.aliases.rows() {
            if let Some((Entity::Local(variable), _)) = alias.part {
                bindings.entry(variable).or_default().push(alias);
            }
        }
        Bindings(bindings)
    }
}

impl Listing<'_> {
    /// `int x`. If `local` has no name, it gets one that says what `kind` of thing it is.
    pub(super) fn local_declaration(&mut self, local: LocalId, kind: &str) -> String {
        let Local { name, ty, .. } = self.tree[local];
        if name.is_none() {
            let made_up = match self.bindings.0.get(&local).map(Vec::as_slice) {
                Some(&[Alias { name, part: Some((_, Subobject::Whole)), .. }]) => self.unit.names[name].to_owned(),
                _ => format!("__{kind}{}", self.unnamed.len() + 1),
            };
            self.unnamed.insert(local, made_up);
        }
        self.tree.declaration_text(ty, self.local_name(local), &self.unit.names)
    }

    pub(super) fn local_name(&self, local: LocalId) -> &str {
        self.unnamed.get(&local).map_or(self.name(self.tree[local].name), String::as_str)
    }

    /// [dcl.struct.bind]: a comment for each name that stands for a part of `local`.
    pub(super) fn explain_bindings(&mut self, local: LocalId) {
        for alias in self.bindings.0.get(&local).into_iter().flatten() {
            let part = match alias.part {
                Some((_, Subobject::Field(field))) => format!(".{}", self.name(self.tree[field].name)),
                Some((_, Subobject::Element(index))) => format!("[{index}]"),
                _ => continue,
            };
            let text = format!("// {} means {}{part}", &self.unit.names[alias.name], self.local_name(local));
            self.line(alias.span, text);
        }
    }
}
