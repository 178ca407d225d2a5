//! The names that namespaces, classes and enumerations declare. They outlast their braces, unlike a block's.

use std::collections::HashMap;
use std::rc::Rc;

use rcc_source::special_names::{CONSTRUCTOR, CONVERSION, DESTRUCTOR};
use rcc_source::{List, Name, Seeded, Table};
use rcc_tree::*;
use serde::{Deserialize, Serialize};

use super::argument_dependent::Associated;
use super::crowd::Crowd;
use super::namespaces::Nominations;
use super::scopes::is_tag;
use super::view::Event;
use crate::Checker;

/// What one scope says of one name.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Entry {
    pub ordinary: List<Denotation>,
    /// A class or an enumeration, which an ordinary name hides ([basic.scope.hiding]).
    pub tag: List<Denotation>,
    /// Declared only as a friend or in a block, so that ordinary lookup does not see it ([namespace.memdef]). A class has
    /// here the friends that the lookup by arguments finds through it.
    pub hidden: List<Denotation>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct MemberTable {
    entries: HashMap<(Owner, Name), Entry, Seeded>,
    pub(super) nominations: Table<NamespaceId, Nominations>,
    /// The names under which the functions that have no identifier are kept.
    pub(super) special: Vec<Name>,
    /// The namespaces that declare each name.
    homes: Table<Name, Vec<NamespaceId>>,
    /// What each typedef name stands for, under that name.
    pub(crate) typedef_types: Table<TypedefId, Option<Type>>,
    #[serde(skip)]
    pub(super) crowds: HashMap<List<Denotation>, Crowd, Seeded>,
    #[serde(skip)]
    pub(super) associated: HashMap<Type, Rc<Associated>, Seeded>,
}

impl MemberTable {
    #[inline]
    pub(super) fn entry(&self, owner: Owner, name: Name) -> Option<&Entry> {
        self.entries.get(&(owner, name))
    }

    #[inline]
    pub(crate) fn homes(&self, name: Name) -> &[NamespaceId] {
        self.homes.get(name).map_or(&[], Vec::as_slice)
    }

    pub(super) fn names_in(&self, owners: &[Owner]) -> impl Iterator<Item = Name> {
        self.entries.keys().filter(|(owner, _)| owners.contains(owner)).map(|&(_, name)| name)
    }
}

const SPECIAL_NAMES: [&str; 3] = [CONSTRUCTOR, DESTRUCTOR, CONVERSION];

impl Checker<'_> {
    pub(crate) fn intern_special_names(&mut self) {
        let spellings = SPECIAL_NAMES.into_iter().chain(Operator::ALL.iter().map(|operator| operator.function_name()));
        self.members.special = spellings.map(|spelling| self.unit.names.intern(spelling)).collect();
    }

    /// The name under which scopes keep what `name` declares, which is also its `Global::name`. All the conversion
    /// functions of a class share one.
    pub fn key(&mut self, name: Unqualified) -> Name {
        match name {
            Unqualified::Identifier(name) => name,
            Unqualified::Constructor => self.members.special[0],
            Unqualified::Destructor(_) | Unqualified::DestructorNamed(_) => self.members.special[1],
            Unqualified::Conversion(_) => self.members.special[2],
            Unqualified::Operator(operator) => self.members.special[SPECIAL_NAMES.len() + operator as usize],
            Unqualified::Literal(suffix) => self.unit.names.intern(&format!("operator\"\"{}", self.text(suffix))),
        }
    }

    /// What `owner` itself declares as `name`, or takes by a using-declaration, but for classes and enumerations.
    pub fn members_named(&self, owner: Owner, name: Name) -> List<Denotation> {
        self.members.entry(owner, name).map_or(List::EMPTY, |entry| entry.ordinary)
    }

    /// The class or enumeration that `owner` itself declares as `name`. A class template is an ordinary member.
    pub fn member_tag(&self, owner: Owner, name: Name) -> Option<Entity> {
        self.tree[self.members.entry(owner, name)?.tag].first().map(|tag| tag.entity)
    }

    /// What belongs to `owner` as `name`, but has been declared only as a friend or in a block.
    pub fn hidden_members(&self, owner: Owner, name: Name) -> List<Denotation> {
        self.members.entry(owner, name).map_or(List::EMPTY, |entry| entry.hidden)
    }

    /// Makes `entity` one more meaning of `name` in `owner`, unless it is one. It checks for no conflict.
    pub fn add_member(&mut self, owner: Owner, name: Name, entity: Entity, access: Access) {
        let denotation = Denotation { entity, access, sequence: self.scopes.next_sequence() };
        let entry = self.members.entries.entry((owner, name)).or_default();
        if let (Owner::Namespace(home), true) = (owner, entry.ordinary.is_empty() && entry.tag.is_empty()) {
            self.members.homes.entry(name).push(home);
        }
        let list = if is_tag(entity) { &mut entry.tag } else { &mut entry.ordinary };
        let earlier = *list;
        if earlier.is_empty() {
            *list = self.tree.denotations.add([denotation]);
        } else if self.namesakes_like(earlier, entity).any(|it| it == entity) {
            return;
        } else {
            let longer = self.with_overload(earlier, denotation);
            let entry = self.members.entries.entry((owner, name)).or_default();
            *if is_tag(entity) { &mut entry.tag } else { &mut entry.ordinary } = longer;
        }
        self.scopes.record(|_| Event::Member { owner, name, denotation });
    }

    /// As `add_member`, for what only a later declaration or the lookup by arguments will find.
    pub fn add_hidden_member(&mut self, owner: Owner, name: Name, entity: Entity) {
        if let (Owner::Namespace(_), befriending @ Owner::Class(_)) = (owner, self.scopes.owner()) {
            self.add_hidden_member(befriending, name, entity);
        }
        let denotation = Denotation { entity, access: Access::Public, sequence: self.scopes.next_sequence() };
        let earlier = self.hidden_members(owner, name);
        if self.namesakes_like(earlier, entity).all(|it| it != entity) {
            let longer = self.with_overload(earlier, denotation);
            self.members.entries.entry((owner, name)).or_default().hidden = longer;
        }
    }

    /// Takes away one meaning, as when a member hides what a using-declaration brought from a base ([namespace.udecl]).
    pub fn remove_member(&mut self, owner: Owner, name: Name, entity: Entity) {
        if let Some(entry) = self.members.entries.get_mut(&(owner, name)) {
            let kept: Vec<_> = self.tree[entry.ordinary].iter().copied().filter(|it| it.entity != entity).collect();
            entry.ordinary = self.tree.denotations.add(kept);
        }
    }
}
