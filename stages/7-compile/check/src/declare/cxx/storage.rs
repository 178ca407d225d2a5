//! Where a C++ variable lives, and which declarations name the same one ([basic.stc], [basic.link]).

use rcc_dialect::{Language, Standard};
use rcc_tree::*;

use crate::declare::attributes::Site;
use crate::{Checker, Description, Identifier, Preamble, Sequel, StorageClass, kinds};

impl Checker<'_> {
    pub(crate) fn declare_variable(&mut self, description: &Description) -> Option<Entity> {
        let (name, said, owner) = (description.identifier()?, description.said, self.scopes.owner());
        let misplaced = said.storage.filter(|&(class, _)| match class {
            StorageClass::Register | StorageClass::Auto => !self.scopes.is_in_block(),
            StorageClass::Static | StorageClass::Extern => {
                description.qualifier.is_some_and(|it| matches!(it, Qualifier::Type(_)))
            }
            _ => true,
        });
        self.forbid(&[misplaced.map(|it| it.1), said.inline.filter(|_| self.scopes.is_in_block())], "this variable");
        if let Some(qualifier) = description.qualifier {
            return self.declare_qualified_variable(description, qualifier).map(Entity::Global);
        }
        let entity = match owner {
            _ if self.scopes.is_in_block() && said.is(StorageClass::Extern) => {
                Entity::Global(self.declare_extern_in_block(description, name))
            }
            _ if self.scopes.is_in_block() => self.new_block_variable(description),
            Owner::Class(class) => Entity::Global(self.declare_static_member(description, class)),
            _ => Entity::Global(self.declare_in_namespace(description, owner, name)),
        };
        self.declare_name(name, entity);
        Some(entity)
    }

    /// A variable in a block, or an unnamed one anywhere, which no scope knows yet.
    pub(crate) fn new_block_variable(&mut self, description: &Description) -> Entity {
        let Description { said, ty, span, attributes, .. } = *description;
        if said.is(StorageClass::Static) || said.thread_local.is_some() || self.function.is_none() {
            self.forbid_in_constexpr(span, "a `static` or `thread_local` variable");
            return Entity::Global(self.new_variable(description, self.scopes.owner()));
        }
        self.check_site(&attributes, Site::Automatic, span);
        let is_dependent = self.is_in_template() && (self.tree.is_dependent(ty) || self.tree.has_placeholder(ty));
        let local = Local::new(description.identifier().map(|it| it.name), ty, span);
        Entity::Local(self.tree.locals.push(Local {
            align: attributes.align,
            function: self.enclosing_function(),
            is_dependent,
            ..local
        }))
    }

    /// [class.static.data]
    fn declare_static_member(&mut self, description: &Description, class: RecordId) -> GlobalId {
        let is_local = self.tree.is_in_function(Owner::Class(class));
        let lacks_value = description.said.constexpr.is_some() && description.sequel != Sequel::Initializer;
        let complaints = [
            (is_local, "a class inside a function cannot have a static data member"),
            (description.width.is_some(), "a static member cannot be a bit-field"),
            (self.tree.is_void(description.ty), "a member cannot have type `void`"),
            (lacks_value, "a `constexpr` static member needs its initializer in the class"),
        ];
        if let Some((_, message)) = complaints.into_iter().find(|&(applies, _)| applies) {
            self.report(kinds::BAD_MEMBER.at(description.span, message));
        }
        self.new_variable(description, Owner::Class(class))
    }

    /// The variable with linkage that `owner` has by this name, in sight or not.
    fn linked_variable(&self, owner: Owner, name: Identifier) -> Option<GlobalId> {
        let lists = [self.members_named(owner, name.name), self.hidden_members(owner, name.name)];
        let own = lists.into_iter().flat_map(|list| &self.tree[list]).find_map(|it| match it.entity {
            Entity::Global(id) if self.tree[id].owner == owner || self.tree[id].language == Language::C => Some(id),
            _ => None,
        });
        let in_c = self.scopes.linked(name.name).filter(|_| self.context.linkage_language == Some(Language::C));
        own.or(in_c).filter(|&it| self.tree[it].kind != GlobalKind::Function)
    }

    fn declare_in_namespace(&mut self, description: &Description, owner: Owner, name: Identifier) -> GlobalId {
        if owner == Owner::GLOBAL && self.text(name.name) == "main" {
            self.report(kinds::BAD_DECLARATOR.at(name.span, "a global variable cannot be called `main`"));
        }
        if description.said.constexpr.is_some()
            && description.said.is(StorageClass::Extern)
            && description.sequel == Sequel::Nothing
        {
            self.report(kinds::BAD_INITIALIZER.at(name.span, "a `constexpr` variable needs an initializer"));
        }
        if let Some(earlier) = self.linked_variable(owner, name) {
            self.merge_variable(earlier, description);
            return earlier;
        }
        let variable = self.new_variable(description, owner);
        if self.tree[variable].language == Language::C {
            self.scopes.link(name.name, variable);
        }
        variable
    }

    /// [basic.link]: it belongs to the namespace around, where it is not visible until it is declared there.
    fn declare_extern_in_block(&mut self, description: &Description, name: Identifier) -> GlobalId {
        let namespace = self.nearest_namespace();
        if description.sequel == Sequel::Initializer {
            self.report(
                kinds::BAD_INITIALIZER.at(name.span, "an `extern` variable in a block cannot have an initializer"),
            );
        }
        if self.is_in_template() {
            return self.new_variable(description, self.scopes.owner());
        }
        let variable = self.declare_in_namespace(description, namespace, name);
        self.add_hidden_member(namespace, name.name, Entity::Global(variable));
        variable
    }

    fn declare_qualified_variable(&mut self, description: &Description, qualifier: Qualifier) -> Option<GlobalId> {
        let (name, span) = (description.name?, description.span);
        let owner = self.qualifying_owner(qualifier, span)?;
        let found = self.redeclarable(owner, name);
        let message = match self.tree.only(found) {
            _ if !matches!(self.scopes.owner(), Owner::Namespace(_))
                || !self.tree.owners(owner).any(|it| it == self.scopes.owner()) =>
            {
                "can be defined only in a namespace around its declaration"
            }
            Some(Entity::Global(variable))
                if self.tree[variable].kind != GlobalKind::Function
                    && (owner.class().is_none() || self.tree[variable].owner == owner) =>
            {
                self.merge_variable(variable, description);
                return Some(variable);
            }
            Some(Entity::Field(_)) => "is not static, so it is defined only in its class",
            _ => "is not declared there as a static variable",
        };
        self.report(kinds::BAD_DECLARATOR.at(span, format!("`{}` {message}", self.unqualified_text(name))));
        None
    }

    /// The row for a variable with static or thread storage, which no scope knows yet.
    pub fn new_variable(&mut self, description: &Description, owner: Owner) -> GlobalId {
        let Description { said, ty, span, .. } = *description;
        let name = description.identifier();
        let is_inline =
            said.inline.is_some() || (owner.class().is_some() && said.constexpr.is_some() && self.has(Standard::Cxx17));
        let is_private_constant = ty.qualifiers() & (Qualifiers::CONST | Qualifiers::VOLATILE) == Qualifiers::CONST
            && !said.is(StorageClass::Extern)
            && !is_inline
            && matches!(description.preamble, Preamble::None);
        let linkage = match owner {
            Owner::Class(_) => Linkage::External,
            Owner::Namespace(_) if name.is_none() => Linkage::None,
            Owner::Namespace(_) if said.is(StorageClass::Static) || is_private_constant => Linkage::Internal,
            Owner::Namespace(_) => Linkage::External,
            _ => Linkage::None,
        };
        let kind = if said.thread_local.is_some() { GlobalKind::ThreadLocal } else { GlobalKind::Object };
        let may_be_c = matches!(owner, Owner::Namespace(_)) && linkage == Linkage::External;
        let identity = self.new_identity(owner, name.map(|it| it.name));
        let variable = self.tree.globals.push(Global {
            language: self.context.linkage_language.filter(|_| may_be_c).unwrap_or(Language::Cxx),
            owner,
            identity,
            access: self.current_access(),
            visibility: self.visibility_in(owner),
            ..Global::new(name.map(|it| it.name), ty, span, kind, linkage)
        });
        self.tree.globals[variable].traits.set(Traits::INLINE, is_inline);
        self.take_variable_details(variable, description);
        variable
    }

    fn take_variable_details(&mut self, variable: GlobalId, description: &Description) {
        if description.said.constexpr.is_some() {
            self.tree.globals[variable].traits |= Traits::CONSTEXPR;
        }
        if description.said.is_gnu_thread {
            self.tree.globals[variable].traits |= Traits::PLAIN_THREAD_LOCAL;
        }
        if let Some(name) = description.identifier() {
            self.apply_attributes(variable, &description.attributes, name);
        }
    }

    /// Checks another declaration of a variable against it, and takes over what it adds.
    pub fn merge_variable(&mut self, variable: GlobalId, description: &Description) {
        let (earlier, Description { said, ty, span, .. }) = (self.tree[variable], *description);
        let agrees = match (self.tree.kind(earlier.ty), self.tree.kind(ty)) {
            (TypeKind::Array(a, ArrayLength::Unknown), TypeKind::Array(b, _)) if self.tree.are_same(a, b) => {
                self.tree.globals[variable].ty = ty;
                true
            }
            (TypeKind::Array(a, _), TypeKind::Array(b, ArrayLength::Unknown)) => self.tree.are_same(a, b),
            // Outside its class a constant member is named through the template, which makes it look dependent.
            (TypeKind::Array(a, ArrayLength::Fixed(_)), TypeKind::Array(b, ArrayLength::Dependent(_))) => {
                self.tree.are_same(a, b)
            }
            (TypeKind::Error, _) | (_, TypeKind::Error) => true,
            _ => {
                self.tree.are_same(earlier.ty, ty)
                    || self.tree.has_placeholder(ty)
                    || self.tree.has_placeholder(earlier.ty)
            }
        };
        let complaint = match self.context.linkage_language {
            _ if !agrees => {
                format!("has type {} here, but was declared as {}", self.quoted(ty), self.quoted(earlier.ty))
            }
            _ if said.is(StorageClass::Static)
                && earlier.linkage == Linkage::External
                && earlier.owner.class().is_none() =>
            {
                "is `static` here, but its earlier declaration is not".to_owned()
            }
            _ if said.thread_local.is_some() != (earlier.kind == GlobalKind::ThreadLocal) => {
                "is thread-local in only one of its declarations".to_owned()
            }
            Some(Language::C)
                if earlier.language != Language::C
                    && earlier.linkage == Linkage::External
                    && earlier.owner.class().is_none() =>
            {
                "is `extern \"C\"` here, but its earlier declaration is not".to_owned()
            }
            _ => {
                if said.inline.is_some() {
                    self.tree.globals[variable].traits |= Traits::INLINE;
                }
                return self.take_variable_details(variable, description);
            }
        };
        let message = format!("{} {complaint}", self.quoted_entity(Entity::Global(variable)));
        self.report(kinds::CONFLICT.at(span, message).note(earlier.span, "declared here"));
    }

    /// That of a new variable, class or enumeration of `owner`.
    pub fn new_identity(&mut self, owner: Owner, name: Option<rcc_source::Name>) -> Identity {
        let is_counted = name.is_none() || matches!(owner, Owner::Function(_));
        let ordinal = if is_counted { self.next_ordinal(owner, Counted::Named(name)) } else { 0 };
        Identity { provenance: self.provenance_in(owner), ordinal, ..Identity::default() }
    }

    pub(crate) fn next_ordinal(&mut self, owner: Owner, counted: Counted) -> u32 {
        let count = self.file.ordinals.entry((owner, counted)).or_default();
        *count += 1;
        *count - 1
    }
}

/// What an [`Identity::ordinal`] counts.
#[derive(Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub(crate) enum Counted {
    Named(Option<rcc_source::Name>),
    /// All together, whatever their parameters, as in the version of GCC's ABI that `__GXX_ABI_VERSION` names.
    Closure,
}
