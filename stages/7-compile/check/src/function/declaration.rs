//! Which function a declaration declares: a new one, or one that some scope already has ([over.dcl], [dcl.link]).

use rcc_dialect::Language;
use rcc_source::{List, Name};
use rcc_tree::*;

use crate::{Checker, Description, Identifier, Sequel, kinds};

impl Checker<'_> {
    /// Any function that is no template, and no specialization of one: free, member, friend or in a block, qualified or
    /// not, new or declared before. A friend with template arguments goes to `find_specialization`.
    pub fn declare_cxx_function(&mut self, description: &Description) -> Option<GlobalId> {
        let (name, span) = (description.name?, description.span);
        self.tree.signature(description.ty)?;
        if description.said.friend.is_some() {
            let friend = self.declare_friend_function(description, name)?;
            self.add_friend(Entity::Global(friend));
            return Some(friend);
        }
        if description.arguments.is_some() {
            let message = "a specialization of a function template must start with `template<>`";
            self.report(kinds::BAD_FUNCTION.at(span, message));
            return None;
        }
        if let Some(qualifier) = description.qualifier {
            return self.define_declared_function(description, qualifier, name);
        }
        let (owner, key) = (self.scopes.owner(), self.key(name));
        let function = match owner {
            _ if self.scopes.is_in_block() => {
                let function = self.declare_block_function(description, key);
                self.tree.globals[function].function.flags |= FunctionFlags::DECLARED_IN_BLOCK;
                function
            }
            Owner::Class(_) => {
                let identity = Identity { provenance: self.provenance_in(owner), ..Identity::default() };
                let method = self.new_function(description, owner, identity);
                self.add_method(Entity::Global(method), description);
                return Some(method);
            }
            _ => self.function_of_namespace(description, key),
        };
        let (declared, _) = self.declared_in_scope(key);
        if self.namesakes_like(declared, Entity::Global(function)).all(|it| it != Entity::Global(function)) {
            self.declare_name(Identifier { name: key, span }, Entity::Global(function));
        }
        Some(function)
    }

    pub(crate) fn nearest_namespace(&self) -> Owner {
        Owner::Namespace(self.tree.namespace_around(self.scopes.owner()))
    }

    /// A function that only instances of the template around it will really declare.
    pub(super) fn function_in_pattern(&mut self, description: &Description, owner: Owner) -> GlobalId {
        self.new_function(description, owner, Identity { provenance: Provenance::Pattern, ..Identity::default() })
    }

    /// The function of the nearest namespace that `description` declares, which is new if there is none.
    pub(super) fn function_of_namespace(&mut self, description: &Description, key: Name) -> GlobalId {
        if let Some(earlier) = self.earlier_in_namespace(description, key) {
            self.merge_function(earlier, description);
            return earlier;
        }
        let function = self.new_function(description, self.nearest_namespace(), Identity::default());
        if self.tree[function].language == Language::C {
            self.claim_c_name(function, key);
        }
        function
    }

    fn earlier_in_namespace(&mut self, description: &Description, key: Name) -> Option<GlobalId> {
        let owner = self.nearest_namespace();
        let lists = [self.members_named(owner, key), self.hidden_members(owner, key)];
        let is_c = self.context.linkage_language == Some(Language::C);
        // [dcl.link]: all namespaces share the functions with C's linkage.
        let shared = self.scopes.linked(key).filter(|&it| is_c && self.is_declared_by(it, description));
        let earlier = lists.into_iter().find_map(|list| self.function_declared_by(list, description));
        let Some(earlier) = earlier else { return shared };
        if self.tree[earlier].owner == owner || (self.tree[earlier].language == Language::C && is_c) {
            return Some(earlier);
        }
        // [namespace.udecl]
        if description.said.friend.is_none() && !self.scopes.is_in_block() {
            let message = format!(
                "this conflicts with {}, which `using` brought here",
                self.quoted_entity(Entity::Global(earlier))
            );
            self.report(kinds::CONFLICT.at(description.span, message).note(self.tree[earlier].span, "declared here"));
        }
        (description.said.friend.is_some() && description.sequel == Sequel::Nothing).then_some(earlier)
    }

    /// [dcl.link]: a name with C's linkage cannot be overloaded.
    fn claim_c_name(&mut self, function: GlobalId, name: Name) {
        match self.scopes.linked(name) {
            Some(earlier) if self.tree[earlier].owner == self.tree[function].owner => {
                let message = format!("`{}` cannot be overloaded, since its symbol is its plain name", self.text(name));
                let conflict = kinds::CONFLICT.at(self.tree[function].span, message);
                self.report(conflict.note(self.tree[earlier].span, "the other is declared here"));
            }
            Some(_) => {}
            None => self.scopes.link(name, function),
        }
    }

    /// [basic.link]: it belongs to the nearest namespace, but is seen only in the block.
    fn declare_block_function(&mut self, description: &Description, key: Name) -> GlobalId {
        let owner = self.nearest_namespace();
        self.forbid(&[description.said.inline, description.said.constexpr], "a function that is declared in a block");
        if let Some((crate::StorageClass::Static, span)) = description.said.storage {
            self.forbid(&[Some(span)], "a function that is declared in a block");
        }
        if self.is_in_template() {
            return self.function_in_pattern(description, owner);
        }
        let (in_block, _) = self.declared_in_scope(key);
        let formals = description.function.formals;
        if let Some(earlier) = self.function_declared_by(in_block, description) {
            self.merge_function(earlier, description);
            return earlier;
        }
        let plain: Vec<Formal> = self.tree[formals].iter().map(|&it| Formal { default: None, ..it }).collect();
        let mut shared = *description;
        shared.function.formals = self.tree.formals.add(plain);
        let function = self.function_of_namespace(&shared, key);
        self.add_hidden_member(owner, key, Entity::Global(function));
        let has_defaults =
            [formals, self.tree[function].function.formals].into_iter().any(|it| self.has_default_arguments(it));
        if has_defaults { self.with_own_default_arguments(function, description) } else { function }
    }

    /// [dcl.fct.default]: a block's default arguments hold only there, so they go in a second row for the same symbol.
    fn with_own_default_arguments(&mut self, function: GlobalId, description: &Description) -> GlobalId {
        self.mark_used(function, description.span);
        self.tree.globals[function].traits |= Traits::USED;
        let mut row = Global { definition: Definition::None, traits: Traits::empty(), ..self.tree[function] };
        row.function.formals = description.function.formals;
        let local = self.tree.globals.push(row);
        self.check_default_arguments(local, description.span);
        local
    }

    /// [dcl.meaning], [class.mfct]: a qualified name defines what its scope has declared.
    fn define_declared_function(
        &mut self,
        description: &Description,
        scope: Qualifier,
        name: Unqualified,
    ) -> Option<GlobalId> {
        let (span, owner) = (description.span, self.qualifying_owner(scope, description.span)?);
        if self.scopes.owner().class().is_some() {
            self.report(kinds::BAD_FUNCTION.at(span, "inside a class, only a friend can have a qualified name"));
            return None;
        }
        let found = self.redeclarable(owner, name);
        let is_own = |&function: &GlobalId| owner.class().is_none() || self.tree[function].owner == owner;
        let Some(function) = self.function_declared_by(found.entities, description).filter(is_own) else {
            return self.no_such_declaration(description, found);
        };
        self.check_encloses(owner, span);
        if self.tree[function].function.is(FunctionFlags::IMPLICIT) {
            let message = "the class does not declare this function, so the compiler has defined it";
            self.report(kinds::BAD_FUNCTION.at(span, message));
            return None;
        }
        if description.sequel == Sequel::Nothing && owner.class().is_some() {
            let message = "outside its class, a declaration of a member must be a definition";
            self.report(kinds::BAD_FUNCTION.at(span, message).note(self.tree[function].span, "first declared here"));
        }
        self.merge_function(function, description);
        Some(function)
    }

    pub(super) fn no_such_declaration(&mut self, description: &Description, found: Found) -> Option<GlobalId> {
        let name = self.unqualified_text(description.name?);
        let message = format!("this matches no declaration of `{name}` in its class or namespace");
        let is_written = |it: &&Denotation| {
            self.tree.function_of(it.entity).is_none_or(|it| !self.tree[it].function.is(FunctionFlags::IMPLICIT))
        };
        let others = self.tree[found.entities].iter().filter(is_written).take(3);
        let report = others.fold(kinds::BAD_FUNCTION.at(description.span, message), |report, other| {
            report.note(self.tree.span_of(other.entity), format!("there is {}", self.quoted_entity(other.entity)))
        });
        self.report(report);
        None
    }

    /// The function among `candidates`, templates apart, that has the parameters of `description`.
    pub fn function_declared_by(&self, candidates: List<Denotation>, description: &Description) -> Option<GlobalId> {
        self.overloads_like(candidates, description.ty).find_map(|candidate| match candidate {
            Entity::Global(function) if self.is_declared_by(function, description) => Some(function),
            _ => None,
        })
    }

    fn is_declared_by(&self, function: GlobalId, description: &Description) -> bool {
        let Global { ty, function: details, .. } = &self.tree[function];
        let role = if details.placeholder.is_some() { FunctionRole::Ordinary } else { details.role };
        self.have_same_parameters(*ty, description.ty, role)
            && (self.have_same_object(*ty, description.ty) || self.is_implicitly_const(description, details))
    }

    /// Whether two function types have the same parameters or, for conversion functions, the same result.
    pub fn have_same_parameters(&self, a: Type, b: Type, role: FunctionRole) -> bool {
        let signature = |ty| self.tree.signature(self.tree.types.canonical(ty));
        signature(a).zip(signature(b)).is_some_and(|(a, b)| {
            a.prototype == b.prototype
                && self.tree.types.parameters(a) == self.tree.types.parameters(b)
                && (role != FunctionRole::Conversion || a.result == b.result)
        })
    }

    /// Whether two function types say the same about the object that they are called on.
    pub fn have_same_object(&self, a: Type, b: Type) -> bool {
        let object =
            |ty| self.tree.signature(ty).map(|it| (it.suffix.qualifiers - Qualifiers::RESTRICT, it.suffix.reference));
        object(a) == object(b)
    }
}
