//! Typedef names ([dcl.typedef]).

use rcc_source::Name;
use rcc_tree::*;

use crate::declare::Site;
use crate::{Checker, Description, kinds};

impl Checker<'_> {
    /// The row for a typedef name, and the type that it then stands for.
    pub fn new_typedef(&mut self, description: &Description, owner: Owner) -> TypedefId {
        let Description { said, span, mut ty, attributes, .. } = *description;
        self.forbid(&[said.thread_local, said.constexpr, said.inline, said.alignas], "a typedef name");
        self.check_site(&attributes, Site::Typedef, span);
        if self.tree.has_placeholder(ty) {
            ty = self
                .fail_type(kinds::BAD_SPECIFIER.at(span, "a typedef name has no initializer to deduce its type from"));
        }
        let inherited = self.tree.types.typedef(ty).and_then(|typedef| self.tree[typedef].align);
        let name = self.key(description.name.unwrap_or(Unqualified::Constructor));
        let typedef = self.tree.typedefs.push(Typedef { name, ty, span, align: attributes.align.or(inherited), owner });
        *self.members.typedef_types.entry(typedef) = Some(self.tree.types.named(ty, typedef));
        self.tree.offer_name(typedef, &self.unit.names);
        typedef
    }

    pub(super) fn declare_cxx_typedef(&mut self, description: &Description) -> Option<Entity> {
        let (name, owner) = (description.identifier()?, self.scopes.owner());
        if description.qualifier.is_some() {
            self.report(kinds::BAD_DECLARATOR.at(name.span, "a typedef name cannot be qualified"));
        }
        let typedef = self.new_typedef(description, owner);
        if description.said.has_tag {
            self.name_for_linkage(description.ty, name.name);
        }
        let earlier = self.tree[self.members_named(owner, name.name)].first().map(|it| it.entity);
        match earlier {
            Some(earlier @ Entity::Typedef(id)) if owner.class().is_some() && self.tree[id].owner == owner => {
                let twice = kinds::REDEFINITION.at(name.span, "a class can declare a typedef name only once");
                self.report(twice.note(self.tree.span_of(earlier), "first declared here"));
            }
            _ => self.declare_name(name, Entity::Typedef(typedef)),
        }
        self.note_declared(Declared::Typedef(typedef), name.span);
        Some(Entity::Typedef(typedef))
    }

    /// A class or an enumeration with no name takes the first typedef name in the declaration that defines it.
    fn name_for_linkage(&mut self, ty: Type, name: Name) {
        let identity = match self.tree.kind(ty) {
            TypeKind::Record(id) if self.tree[id].ty == ty && self.tree[id].tag.is_none() => {
                &mut self.tree.records[id].identity
            }
            TypeKind::Enum(id) if self.tree[id].ty == ty && self.tree[id].tag.is_none() => {
                &mut self.tree.enums[id].identity
            }
            _ => return,
        };
        identity.linkage_name.get_or_insert(name);
    }
}
