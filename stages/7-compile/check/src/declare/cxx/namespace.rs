//! Namespaces, and the three ways to bring their names elsewhere ([basic.namespace]).

use rcc_source::{List, Span};
use rcc_tree::*;

use crate::{Attributes, Checker, Identifier, Pattern, Sought, kinds};

/// `[inline] namespace [attributes] [name]`
pub struct NamespaceHead {
    pub name: Option<Identifier>,
    pub is_inline: bool,
    pub attributes: Attributes,
    pub span: Span,
}

impl Checker<'_> {
    /// Enters a namespace, new or not ([namespace.def]).
    pub fn enter_namespace(&mut self, head: &NamespaceHead) {
        let parent = self.tree.namespace_around(self.scopes.owner());
        let key = head.name.map_or_else(|| self.unit.names.intern("<unnamed>"), |it| it.name);
        let earlier = match head.name {
            Some(_) => self.redeclarable(Owner::Namespace(parent), Unqualified::Identifier(key)).entities,
            None => self.members_named(Owner::Namespace(parent), key),
        };
        let namespace = match self.tree[earlier].first().map(|it| it.entity) {
            Some(Entity::Namespace(id)) if self.tree[id].name == head.name.map(|it| it.name) => id,
            _ => {
                let name = head.name.map(|it| it.name);
                let new = Namespace {
                    name,
                    parent: Some(parent),
                    is_inline: head.is_inline,
                    abi_tags: List::EMPTY,
                    span: head.span,
                };
                let id = self.tree.namespaces.push(new);
                self.declare_name(Identifier { name: key, span: head.span }, Entity::Namespace(id));
                if head.is_inline || name.is_none() {
                    self.nominate(parent, id);
                }
                id
            }
        };
        if head.is_inline && !self.tree[namespace].is_inline {
            let late = kinds::CONFLICT.at(head.span, "a namespace is `inline` only if it was so from the start");
            self.report(late.note(self.tree[namespace].span, "it starts here"));
        }
        if !head.attributes.abi_tags.is_empty() {
            self.tree.namespaces[namespace].abi_tags = head.attributes.abi_tags;
        }
        *self.file.pragmas.of_namespaces.entry(namespace) = head.attributes.visibility.unwrap_or_default();
        self.enter_qualified(Owner::Namespace(namespace));
    }

    /// The namespace that `name` must denote, which was looked up as one.
    pub fn namespace_named(&mut self, name: &WrittenName) -> Option<NamespaceId> {
        match self.tree.only(name.found) {
            Some(Entity::Namespace(namespace)) => return Some(namespace),
            _ if name.found.is_ambiguous => drop(self.require_found(name, name.qualifier)),
            _ => {
                let text = self.unqualified_text(name.name);
                let unknown = kinds::UNDECLARED.at(name.span, format!("`{text}` is not the name of a namespace"));
                let newer = if self.is_in_trial() { None } else { self.newer_by_header(&text, name.span) };
                self.report(newer.unwrap_or(unknown));
            }
        }
        None
    }

    /// [namespace.udir]
    pub fn using_directive(&mut self, nominated: NamespaceId, span: Span) {
        match self.scopes.owner() {
            _ if self.scopes.is_in_block() => self.scopes.enter_directive(nominated),
            Owner::Namespace(namespace) => self.nominate(namespace, nominated),
            _ => self.report(kinds::MISPLACED_STATEMENT.at(span, "`using namespace` cannot stand in a class")),
        }
        if self.is_in_template() {
            self.remember(Pattern::Directive(nominated), span);
        }
    }

    /// `using typename Q::name;`, where `Q` is dependent. Until it is instantiated it is a typedef name.
    pub fn using_typename(&mut self, name: WrittenName) {
        let (Some(Qualifier::Type(qualifier)), Unqualified::Identifier(word)) = (name.qualifier, name.name) else {
            return;
        };
        let ty = self.tree.types.intern(TypeKind::Member(qualifier, word));
        let typedef = self.tree.typedefs.push(Typedef {
            name: word,
            ty,
            span: name.span,
            align: None,
            owner: self.scopes.owner(),
        });
        self.declare_name(Identifier { name: word, span: name.span }, Entity::Typedef(typedef));
        self.remember(Pattern::Using(name, None), name.span);
    }

    /// [namespace.udecl]. Gives what stands for the name if its qualifier is dependent.
    pub fn using_declaration(&mut self, name: WrittenName) -> Option<Entity> {
        let Some(qualifier) = name.qualifier.filter(|_| name.arguments.is_none()) else {
            self.report(
                kinds::BAD_DECLARATOR.at(name.span, "`using` needs a qualified name with no template arguments"),
            );
            return None;
        };
        let is_dependent = matches!(qualifier, Qualifier::Type(ty) if self.tree.is_dependent(ty));
        let stand_in = (is_dependent && name.name != Unqualified::Constructor).then(|| {
            let entity = Entity::Dependent(self.tree.written_names.push(name));
            let key = self.key(name.name);
            self.declare_name_with(Identifier { name: key, span: name.span }, entity, self.current_access());
            entity
        });
        if self.is_in_template() {
            self.remember(Pattern::Using(name, stand_in), name.span);
        }
        if !is_dependent {
            self.bring_in(name, qualifier);
        }
        stand_in
    }

    fn bring_in(&mut self, name: WrittenName, qualifier: Qualifier) {
        let source = if let Qualifier::Type(ty) = qualifier { self.tree.record_of(ty) } else { None };
        if qualifier == Qualifier::Type(Type::ERROR) || !self.may_use_from(source, name.span) {
            return;
        }
        if let (Some(base), Unqualified::Constructor) = (source, name.name) {
            return if !self.is_in_template() {
                self.inherit_constructors(base, name.span)
            };
        }
        let found = self.look_up_in(qualifier, name.name, Sought::Anything, name.span);
        if !self.require_found(&WrittenName { found, ..name }, Some(qualifier)) {
            return;
        }
        let tag = self.look_up_in(qualifier, name.name, Sought::Type, name.span);
        let tag = self.tree[tag.entities]
            .first()
            .copied()
            .filter(|it| matches!(it.entity, Entity::Record(_) | Entity::Enum(_)));
        let identifier = Identifier { name: self.key(name.name), span: name.span };
        let tag = tag.filter(|tag| self.tree[found.entities].iter().all(|it| it.entity != tag.entity));
        for member in self.copy_of(found.entities).into_iter().chain(tag) {
            match member.entity {
                Entity::Namespace(_) | Entity::Enumerator(_) if !self.may_be_used(member.entity, qualifier) => {
                    let message = "a namespace or a scoped enumerator cannot be brought in by `using`";
                    return self.report(kinds::BAD_DECLARATOR.at(name.span, message));
                }
                _ if source.is_some() && self.is_hidden_by_member(identifier, member.entity) => {}
                entity if let Some(earlier) = self.clash_with_using(identifier, entity) => {
                    let message = format!("{} conflicts with an earlier declaration here", self.quoted_entity(entity));
                    return self.report(
                        kinds::CONFLICT.at(name.span, message).note(self.tree.span_of(earlier), "declared here"),
                    );
                }
                entity => {
                    if let Some(class) = self.scopes.owner().class() {
                        self.check_member_name(class, identifier, entity);
                    }
                    self.check_access(found.place, member, None, name.span);
                    self.declare_name_with(identifier, entity, self.current_access());
                }
            }
        }
    }

    /// [namespace.udecl]: a class takes a data member or a type only once, and a namespace takes no function that has
    /// the parameters of one of its own.
    fn clash_with_using(&self, name: Identifier, entity: Entity) -> Option<Entity> {
        let (owner, (ordinary, _)) = (self.scopes.owner(), self.declared_in_scope(name.name));
        self.tree[ordinary].iter().map(|it| it.entity).find(|&earlier| match (earlier, entity) {
            _ if owner.class().is_some() => earlier == entity && self.tree.function_of(entity).is_none(),
            (Entity::Global(own), Entity::Global(other)) => {
                let (row, theirs) = (&self.tree[own], &self.tree[other]);
                own != other && row.owner == owner && self.have_same_parameters(row.ty, theirs.ty, row.function.role)
            }
            _ => false,
        })
    }

    fn may_be_used(&self, entity: Entity, qualifier: Qualifier) -> bool {
        let is_scoped = matches!(qualifier, Qualifier::Type(ty) if self.tree.is_scoped_enumeration(ty));
        matches!(entity, Entity::Enumerator(_)) && !is_scoped
    }

    /// A class takes members only from its bases, and nothing else takes any.
    fn may_use_from(&mut self, source: Option<RecordId>, span: Span) -> bool {
        let message = match (self.scopes.owner().class(), source) {
            (None, None) => return true,
            (Some(class), Some(base)) if self.is_in_template() || self.tree.is_base_of(base, class) => return true,
            (Some(_), _) => "in a class, `using` must name a member of a base",
            (None, Some(_)) => "only a derived class can take a class's member by `using`",
        };
        self.report(kinds::BAD_DECLARATOR.at(span, message));
        false
    }

    /// A base's function stays out if the class already has one with the same parameters.
    fn is_hidden_by_member(&mut self, name: Identifier, inherited: Entity) -> bool {
        let owner = self.scopes.owner();
        self.copy_of(self.members_named(owner, name.name)).into_iter().any(|own| {
            self.tree.function_of(own.entity).is_some_and(|it| self.tree[it].owner == owner)
                && self.hides_inherited(own.entity, inherited)
        })
    }
}
