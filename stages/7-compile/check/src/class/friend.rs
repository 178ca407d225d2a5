//! A class's friends ([class.friend]).

use rcc_source::Span;
use rcc_tree::*;

use super::head::tag_of;
use crate::{Checker, ClassHead, Pattern, Preamble, Sought, kinds};

impl Checker<'_> {
    /// `friend class C;`, and the same after `template<...>`. Remembered in a template.
    pub fn befriend_class(&mut self, head: &ClassHead) {
        if !self.require_befriending_class(head.span) {
            return;
        }
        if self.is_in_pattern_class() {
            // [dcl.type.elab]: a template parameter is an error here, which its instances could no longer see.
            if let (Preamble::None, Some(name @ WrittenName { qualifier: None, arguments: None, .. })) =
                (head.preamble, head.name)
            {
                self.elaborated_class(head, &name);
            }
            return self.remember(Pattern::FriendClass((*head).into()), head.span);
        }
        let friend = match head.preamble {
            Preamble::None => self.friend_class(head),
            _ => self.friend_class_template(head).map(Entity::Template),
        };
        if let Some(friend) = friend {
            self.add_friend(friend);
        }
    }

    /// [namespace.memdef]: a plain name is sought no further than the nearest namespace or function. If it is not
    /// found, it declares a class there, which stays hidden until it is declared again.
    fn friend_class(&mut self, head: &ClassHead) -> Option<Entity> {
        let (name, tag, home) = (head.name?, tag_of(head)?, self.nearest_non_class());
        if name.qualifier.is_none() && name.arguments.is_none() && !self.is_declared_within(name.name, home) {
            let class = Entity::Record(self.unseen_class(head, home));
            self.add_hidden_member(home, tag, class);
            return Some(class);
        }
        let ty = self.elaborated_class(head, &name)?;
        match self.tree.kind(ty) {
            // `template<class T> friend struct A<T>::B;`
            TypeKind::Member(scope, member) => {
                let pattern = self.class_declared(scope)?;
                self.member_tag(Owner::Class(pattern), member)
            }
            _ => self.tree.record_of(ty).map(Entity::Record),
        }
    }

    /// Whether lookup finds a type called `name` before it leaves `home`.
    fn is_declared_within(&mut self, name: Unqualified, home: Owner) -> bool {
        let found = self.look_up(name, Sought::Type);
        match (found.place, home) {
            _ if found.is_empty() => false,
            (FoundIn::Namespace, Owner::Namespace(home)) => {
                !self.look_up_in(Qualifier::Namespace(home), name, Sought::Type, Span::NONE).is_empty()
            }
            // As GCC does, a local class may befriend a class outside its function.
            _ => true,
        }
    }

    /// `friend T;`, which means nothing unless `T` is a class. Remembered in a template.
    pub fn befriend_type(&mut self, ty: Type, span: Span) {
        if !self.require_befriending_class(span) {
            return;
        }
        if self.is_in_pattern_class() {
            self.remember(Pattern::FriendType(ty), span);
        } else if let Some(class) = self.tree.record_of(ty) {
            self.add_friend(Entity::Record(class));
        }
    }

    pub(crate) fn require_befriending_class(&mut self, span: Span) -> bool {
        let is_in_class = self.innermost_open_class().is_some() && !self.scopes.is_in_block();
        if !is_in_class {
            self.report(kinds::BAD_FRIEND.at(span, "a friend can be declared only inside a class"));
        }
        is_in_class
    }

    /// Makes a function, a class or a template of either a friend of the class being defined.
    pub fn add_friend(&mut self, friend: Entity) {
        if let Some(class) = self.innermost_open_class() {
            self.classes.friends.entry(class).or_default().push(friend);
        }
    }

    pub(super) fn friends_of(&self, class: RecordId) -> &[Entity] {
        self.classes.friends.get(&class).map_or(&[], Vec::as_slice)
    }

    /// Whether `class` has named as its friend the function or class `place`, or something around it.
    pub(super) fn befriends(&self, class: RecordId, place: Owner) -> bool {
        let friends = self.friends_of(class);
        self.tree.owners(place).any(|owner| friends.iter().any(|&friend| self.stands_for(friend, owner)))
    }

    /// A template stands for each of its specializations, and a member of a template for that member of each.
    fn stands_for(&self, friend: Entity, owner: Owner) -> bool {
        match (friend, owner) {
            (Entity::Template(template), _) => self.is_made_from(owner, template),
            (Entity::Record(a), Owner::Class(b)) => {
                a == b
                    || (self.tree[a].tag == self.tree[b].tag
                        && self.is_pattern_of(self.tree[a].owner, self.tree[b].owner))
            }
            (Entity::Global(a), Owner::Function(b)) => {
                a == b
                    || (self.tree[a].name == self.tree[b].name
                        && self.is_pattern_of(self.tree[a].owner, self.tree[b].owner))
            }
            _ => false,
        }
    }

    fn is_pattern_of(&self, pattern: Owner, instance: Owner) -> bool {
        let Some(pattern) = pattern.class().filter(|&it| self.is_pattern_class(it)) else { return false };
        match self.tree.kind(self.tree[pattern].ty) {
            TypeKind::Specialization(TemplateName::Template(template), _) => self.is_made_from(instance, template),
            _ => self.stands_for(Entity::Record(pattern), instance),
        }
    }

    /// Whether `owner` is the pattern of `template`, or one of its specializations.
    fn is_made_from(&self, owner: Owner, template: TemplateId) -> bool {
        let Template { pattern, name, owner: home, .. } = self.tree[template];
        let identity = match (owner, pattern) {
            (Owner::Function(function), Templated::Function(pattern)) if function == pattern => return true,
            (Owner::Function(function), Templated::Function(_)) => self.tree[function].identity,
            (Owner::Class(class), Templated::Class(_)) => match self.tree.kind(self.tree[class].ty) {
                TypeKind::Specialization(named, _) => return named == TemplateName::Template(template),
                _ => self.tree[class].identity,
            },
            _ => return false,
        };
        identity.specialization.is_some_and(|Specialization { template: source, .. }| {
            source == template || (self.tree[source].name == name && self.is_pattern_of(home, self.tree[source].owner))
        })
    }
}
