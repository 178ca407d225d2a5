//! Which class a class head or an elaborated name means, and when it makes a new one ([dcl.type.elab], [class.name]).

use rcc_source::{Name, Span};
use rcc_tree::*;
use serde::{Deserialize, Serialize};

use crate::{Attributes, Checker, Identifier, Pattern, Preamble, ScopeKind, Sought, TagUse, kinds};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClassKey {
    Struct,
    Class,
    Union,
}

/// `key [attributes] [name] [final]`
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ClassHead {
    pub preamble: Preamble,
    pub key: ClassKey,
    /// Its `found` is filled only if it has template arguments, and is then the template.
    pub name: Option<WrittenName>,
    pub attributes: Attributes,
    pub is_final: bool,
    pub span: Span,
}

impl ClassKey {
    pub fn record_kind(self) -> RecordKind {
        if self == ClassKey::Union { RecordKind::Union } else { RecordKind::Struct }
    }
}

impl Checker<'_> {
    /// What a class head with no `friend` names or declares, by [dcl.type.elab] and [basic.scope.pdecl]. With a
    /// preamble it goes to `declare_class_template`. For a definition, the record is one that `begin_class` can take.
    /// In a template, a declaration that is no definition is remembered here.
    pub fn declare_class(&mut self, head: &ClassHead, usage: TagUse) -> (Type, Option<RecordId>) {
        if !matches!(head.preamble, Preamble::None) {
            return self.declare_class_template(head, usage);
        }
        let class = match (head.name, usage) {
            (None, _) => Some(self.new_class(head, self.scopes.owner())),
            (Some(name), TagUse::Reference) => {
                let ty = self.elaborated_class(head, &name).unwrap_or_else(|| self.declare_class_in_passing(head));
                return (ty, self.tree.record_of(ty));
            }
            (Some(name), _) if name.arguments.is_some() => {
                let message = "a specialization of a class template must start with `template<>`";
                self.report(kinds::BAD_CLASS.at(name.span, message));
                None
            }
            (Some(WrittenName { qualifier: Some(qualifier), span, .. }), _) => {
                self.class_declared_in(qualifier, head, usage, span)
            }
            (Some(name), _) => self.class_of_this_scope(head, name.span),
        };
        let class = match usage {
            TagUse::Definition => Some(self.definable_class(class, head)),
            _ => class,
        };
        if let Some(class) = class.filter(|_| usage == TagUse::Declaration) {
            self.remember_class(class, head, usage, &Attributes::default());
        }
        (class.map_or(Type::ERROR, |class| self.tree[class].ty), class)
    }

    pub(super) fn remember_class(&mut self, class: RecordId, head: &ClassHead, usage: TagUse, trailing: &Attributes) {
        if self.is_pattern_class(class) {
            self.remember(Pattern::Class((*head).into(), usage, class, *trailing), head.span);
        }
    }

    #[inline]
    pub(crate) fn is_pattern_class(&self, class: RecordId) -> bool {
        self.tree[class].identity.provenance == Provenance::Pattern
    }

    /// Whether what is declared now in `owner` is written there, is part of a template, or is an instance of that.
    pub fn provenance_in(&self, owner: Owner) -> Provenance {
        let outer = match owner {
            Owner::Namespace(_) => return Provenance::Written,
            _ if self.is_in_template() => return Provenance::Pattern,
            Owner::Class(class) => self.tree[class].identity,
            Owner::Enum(id) => self.tree[id].identity,
            Owner::Function(id) | Owner::Variable(id) => self.tree[id].identity,
        };
        if outer.provenance == Provenance::Written { Provenance::Written } else { Provenance::Instantiated }
    }

    /// A class that no scope knows yet.
    pub(super) fn new_class(&mut self, head: &ClassHead, owner: Owner) -> RecordId {
        let identity = Identity { abi_tags: head.attributes.abi_tags, ..self.new_identity(owner, tag_of(head)) };
        let span = head.name.map_or(head.span, |name| name.span);
        self.tree.add_record(head.key.record_kind(), tag_of(head), owner, identity, span)
    }

    /// The class in sight that `struct name` refers to. `None` if the name is a plain one that nothing has.
    pub(super) fn elaborated_class(&mut self, head: &ClassHead, name: &WrittenName) -> Option<Type> {
        let (tag, span) = (tag_of(head)?, name.span);
        let unknown_scope = match name.qualifier {
            Some(Qualifier::Type(scope)) if self.tree.is_dependent(scope) || self.tree.is_error(scope) => Some(scope),
            _ => None,
        };
        let ty = match (name.arguments, unknown_scope) {
            (Some(arguments), _) => {
                let template = match unknown_scope {
                    Some(scope) => self.member_template(scope, tag, span),
                    None => self.tree.only(name.found).and_then(|entity| self.template_named(entity)),
                };
                template.map_or(Type::ERROR, |template| self.template_type(template, arguments, span))
            }
            (None, Some(scope)) => self.member_type(scope, tag, span),
            (None, None) => {
                let found = match name.qualifier {
                    Some(scope) => self.look_up_in(scope, name.name, Sought::Type, span),
                    None => Some(self.look_up(name.name, Sought::Type)).filter(|found| !found.is_empty())?,
                };
                self.class_found(&WrittenName { found, ..*name })
            }
        };
        match self.tree.record_of(ty) {
            Some(class) => self.check_class_key(class, head),
            None if self.tree.is_dependent(ty) || self.tree.is_error(ty) => {}
            None => return Some(self.fail_type(kinds::BAD_CLASS.at(span, format!("{} is no class", self.quoted(ty))))),
        }
        Some(ty)
    }

    fn class_found(&mut self, name: &WrittenName) -> Type {
        if !self.require_found(name, name.qualifier) {
            return Type::ERROR;
        }
        let found = self.tree[name.found.entities][0];
        self.check_access(name.found.place, found, None, name.span);
        let problem = match found.entity {
            Entity::Record(class) => return self.tree[class].ty,
            Entity::Template(_) => "is a template, and needs its arguments here",
            Entity::Typedef(_) => "is a typedef name, so `struct`, `class` or `union` cannot stand before it",
            Entity::Parameter(_) => "is a template parameter, so `struct`, `class` or `union` cannot stand before it",
            _ => "is no class",
        };
        let wrong = kinds::BAD_CLASS.at(name.span, format!("`{}` {problem}", self.unqualified_text(name.name)));
        self.fail_type(wrong.note(self.tree.span_of(found.entity), "declared here"))
    }

    /// [dcl.type.elab]: `struct` and `class` can stand for each other, but not for `union`.
    pub fn check_class_key(&mut self, class: RecordId, head: &ClassHead) {
        let Record { kind, ty, span, .. } = self.tree[class];
        if kind != head.key.record_kind() {
            let message =
                format!("{} is {}a union", self.quoted(ty), if kind == RecordKind::Union { "" } else { "not " });
            self.report(kinds::CONFLICT.at(head.span, message).note(span, "declared here"));
        }
    }

    /// [basic.scope.pdecl]: `struct s *p` declares `s` in the nearest namespace or block, and never in a class.
    fn declare_class_in_passing(&mut self, head: &ClassHead) -> Type {
        let class = if self.scopes.is_in_block() && self.scopes.kind() != ScopeKind::Prototype {
            return self.declare_class(head, TagUse::Declaration).0;
        } else {
            self.unseen_class(head, self.nearest_non_class())
        };
        if let Record { tag: Some(tag), owner, .. } = self.tree[class] {
            self.add_member(owner, tag, Entity::Record(class), Access::Public);
        }
        self.tree[class].ty
    }

    /// The innermost namespace or function.
    pub(super) fn nearest_non_class(&self) -> Owner {
        let holds_classes = |owner: &Owner| match *owner {
            Owner::Function(function) => self.tree[function].identity.provenance != Provenance::Pattern,
            owner => matches!(owner, Owner::Namespace(_)),
        };
        self.tree.owners(self.scopes.owner()).find(holds_classes).unwrap_or(Owner::GLOBAL)
    }

    /// The class of `owner` that only a friend declaration has mentioned so far, or else a new one.
    pub(super) fn unseen_class(&mut self, head: &ClassHead, owner: Owner) -> RecordId {
        let as_class = |entity| if let Entity::Record(class) = entity { Some(class) } else { None };
        let earlier = tag_of(head).and_then(|tag| {
            let hidden = self.tree[self.hidden_members(owner, tag)].iter().map(|it| it.entity);
            hidden.chain(self.member_tag(owner, tag)).find_map(as_class)
        });
        earlier.inspect(|&class| self.check_class_key(class, head)).unwrap_or_else(|| self.new_class(head, owner))
    }

    fn class_of_this_scope(&mut self, head: &ClassHead, span: Span) -> Option<RecordId> {
        let (name, owner) = (tag_of(head)?, self.scopes.owner());
        if let (_, Some(Entity::Record(class))) = self.declared_in_scope(name)
            && self.tree[class].owner == owner
        {
            self.check_class_key(class, head);
            self.check_same_access(class, name, span);
            return Some(class);
        }
        let class = self.unseen_class(head, owner);
        self.declare_name(Identifier { name, span }, Entity::Record(class));
        Some(class)
    }

    /// [class.access.spec]: a nested class keeps the access with which it was first declared.
    fn check_same_access(&mut self, class: RecordId, name: Name, span: Span) {
        let Some(outer) = self.tree[class].owner.class() else { return };
        let found = self.look_up_member(outer, Unqualified::Identifier(name), Sought::Type);
        if self.tree[found.entities].iter().any(|earlier| earlier.access != self.current_access()) {
            let message = format!("`{}` was first declared with another access", self.text(name));
            self.report(kinds::CONFLICT.at(span, message).note(self.tree[class].span, "declared here"));
        }
    }

    /// [class]: a qualified head defines a class that its scope has already declared.
    fn class_declared_in(&mut self, scope: Qualifier, head: &ClassHead, usage: TagUse, span: Span) -> Option<RecordId> {
        let (name, owner) = (tag_of(head)?, self.qualifying_owner(scope, span)?);
        let inline_member = |checker: &mut Self| {
            let found = checker.redeclarable(owner, Unqualified::Identifier(name));
            checker.tree.only(found)
        };
        let class = match self.member_tag(owner, name).or_else(|| inline_member(self)) {
            Some(Entity::Record(class)) if Owner::Class(class) != owner => class,
            _ => {
                let message = format!("this scope declares no class named `{}`", self.text(name));
                self.report(kinds::BAD_CLASS.at(span, message));
                return None;
            }
        };
        self.check_class_key(class, head);
        if usage == TagUse::Definition {
            self.check_encloses(owner, span);
        }
        Some(class)
    }

    /// [dcl.meaning]: a member of `owner` can be defined only in a namespace around it.
    pub(crate) fn check_encloses(&mut self, owner: Owner, span: Span) {
        let here = self.scopes.owner();
        if !self.tree.owners(owner).any(|outer| outer == here) {
            let message = "a member can be defined only in a scope around the one that it belongs to";
            self.report(kinds::BAD_DECLARATOR.at(span, message));
        }
    }

    /// `class` if it has no definition yet, and otherwise a stand-in that takes the members.
    fn definable_class(&mut self, class: Option<RecordId>, head: &ClassHead) -> RecordId {
        let Some(class) = class else { return self.new_class(head, self.scopes.owner()) };
        let Record { layout, ty, span, owner, .. } = self.tree[class];
        if layout.is_none() && !self.tree.class_is(class, ClassFlags::BEING_DEFINED) {
            return class;
        }
        let message = format!("{} is already defined", self.quoted(ty));
        self.report(kinds::REDEFINITION.at(head.span, message).note(span, "first defined here"));
        self.new_class(head, owner)
    }
}

pub(super) fn tag_of(head: &ClassHead) -> Option<Name> {
    if let Unqualified::Identifier(name) = head.name?.name { Some(name) } else { None }
}
