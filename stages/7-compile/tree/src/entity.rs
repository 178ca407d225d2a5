//! What a name can denote, and what that belongs to.

use rcc_source::{List, Name, Span};
use serde::{Deserialize, Serialize};

use crate::*;

rcc_source::id! {
    #[derive(Serialize, Deserialize)]
    pub struct NamespaceId;
}

rcc_source::id! {
    #[derive(Serialize, Deserialize)]
    pub struct AliasId;
}

impl NamespaceId {
    /// Also C's file scope.
    pub const GLOBAL: NamespaceId = NamespaceId::at(0);
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Namespace {
    /// `None` for the global namespace, which has no parent, and for an unnamed one.
    pub name: Option<Name>,
    pub parent: Option<NamespaceId>,
    pub is_inline: bool,
    pub abi_tags: List<Name>,
    pub span: Span,
}

/// What a declaration is a member of. In C that is always the global namespace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Owner {
    Namespace(NamespaceId),
    Class(RecordId),
    Enum(EnumId),
    /// It is declared in the function's body.
    Function(GlobalId),
    /// A closure type in the initializer of a variable outside any function.
    Variable(GlobalId),
}

impl Owner {
    pub const GLOBAL: Owner = Owner::Namespace(NamespaceId::GLOBAL);

    pub fn class(self) -> Option<RecordId> {
        if let Owner::Class(class) = self { Some(class) } else { None }
    }
}

/// [class.access]. The stricter is the greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Access {
    #[default]
    Public,
    Protected,
    Private,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Entity {
    Local(LocalId),
    /// A function of any kind, or a variable with static or thread storage.
    Global(GlobalId),
    Typedef(TypedefId),
    Enumerator(EnumeratorId),
    Record(RecordId),
    Enum(EnumId),
    Field(FieldId),
    Namespace(NamespaceId),
    Template(TemplateId),
    Parameter(TemplateParameterId),
    Alias(AliasId),
    /// Whatever a using-declaration will find in a dependent class.
    Dependent(WrittenNameId),
}

/// A name for part of a variable that has none: a structured binding, or a member of an anonymous union that is
/// outside any class.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Alias {
    pub name: Name,
    /// What `decltype` gives.
    pub ty: Type,
    /// The variable, and which part of it. `None` in a template, and after an error.
    pub part: Option<(Entity, Subobject)>,
    pub span: Span,
}

/// One meaning that a scope gives to a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Denotation {
    pub entity: Entity,
    /// As a member of the class in which the name was found, which a using-declaration can change.
    pub access: Access,
    /// Declarations are numbered in the order in which they are met.
    pub sequence: u32,
}

/// The result of looking a name up. Only functions and function templates come several at a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Found {
    pub entities: List<Denotation>,
    pub place: FoundIn,
    /// Several scopes have the name, and the entities are all that they offer.
    pub is_ambiguous: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum FoundIn {
    #[default]
    Namespace,
    /// Also among a template's parameters.
    Block,
    /// The search began in `naming`, and ended there or in its base `declaring` ([class.access.base]).
    Class { naming: RecordId, declaring: RecordId },
}

impl Found {
    pub fn is_empty(self) -> bool {
        self.entities.is_empty()
    }
}

impl Tree {
    /// What `owner` is itself a member of. The global namespace has nothing around it.
    pub fn parent(&self, owner: Owner) -> Option<Owner> {
        Some(match owner {
            Owner::Namespace(id) => Owner::Namespace(self[id].parent?),
            Owner::Class(id) => self[id].owner,
            Owner::Enum(id) => self[id].owner,
            Owner::Function(id) | Owner::Variable(id) => self[id].owner,
        })
    }

    /// `owner` and all that is around it, innermost first.
    pub fn owners(&self, owner: Owner) -> impl Iterator<Item = Owner> {
        std::iter::successors(Some(owner), |&inner| self.parent(inner))
    }

    /// Whether `owner` is a function, or is inside one.
    pub fn is_in_function(&self, owner: Owner) -> bool {
        self.owners(owner).any(|it| matches!(it, Owner::Function(_)))
    }

    /// The innermost namespace that is or holds `owner`.
    pub fn namespace_around(&self, owner: Owner) -> NamespaceId {
        let namespace = |owner| if let Owner::Namespace(id) = owner { Some(id) } else { None };
        self.owners(owner).find_map(namespace).unwrap_or(NamespaceId::GLOBAL)
    }

    /// The one entity in `found`, if there is exactly one.
    pub fn only(&self, found: Found) -> Option<Entity> {
        if let [only] = self[found.entities] { Some(only.entity) } else { None }
    }

    /// The function that `entity` is or, for a function template, is the pattern of.
    pub fn function_of(&self, entity: Entity) -> Option<GlobalId> {
        match entity {
            Entity::Global(id) if self[id].kind == GlobalKind::Function => Some(id),
            Entity::Template(id) if let Templated::Function(pattern) = self[id].pattern => Some(pattern),
            _ => None,
        }
    }

    /// Where `entity` is declared.
    pub fn span_of(&self, entity: Entity) -> Span {
        match entity {
            Entity::Local(id) => self[id].span,
            Entity::Global(id) => self[id].span,
            Entity::Typedef(id) => self[id].span,
            Entity::Enumerator(id) => self[id].span,
            Entity::Record(id) => self[id].span,
            Entity::Enum(id) => self[id].span,
            Entity::Field(id) => self[id].span,
            Entity::Namespace(id) => self[id].span,
            Entity::Template(id) => self[id].span,
            Entity::Parameter(id) => self[id].span,
            Entity::Alias(id) => self[id].span,
            Entity::Dependent(id) => self[id].span,
        }
    }
}
