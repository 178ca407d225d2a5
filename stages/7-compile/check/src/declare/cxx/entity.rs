//! What kind of thing a C++ declarator declares, and the two steps that every one takes.

use std::rc::Rc;

use rcc_source::Span;
use rcc_tree::*;

use crate::{Checker, Defines, Description, Pattern, Preamble, Sequel, Specifiers, StorageClass, kinds};

impl Checker<'_> {
    /// Declares what `description` says in the current scope, or finds it again. `None` after an error.
    pub fn declare_described(&mut self, description: &Description) -> Option<Entity> {
        let said = description.said;
        let is_function = self.tree.signature(description.ty).is_some() && !said.is(StorageClass::Typedef);
        if !is_function && !self.check_non_function(description) {
            return None;
        }
        let is_member = self.scopes.owner().class().is_some() && description.qualifier.is_none();
        match description.preamble {
            Preamble::None if is_function && !description.function.is_deduction_guide => {
                self.declare_cxx_function(description).map(Entity::Global)
            }
            Preamble::None if said.is(StorageClass::Typedef) => self.declare_cxx_typedef(description),
            Preamble::None if is_member && !is_function && !said.is(StorageClass::Static) => {
                self.declare_field(description).map(Entity::Field)
            }
            Preamble::None if !is_function => self.declare_variable(description),
            _ => self.declare_template(description),
        }
    }

    /// Reports what only a function's declaration can have. False if nothing can be declared.
    fn check_non_function(&mut self, description: &Description) -> bool {
        let (said, span) = (description.said, description.span);
        if self.tree.is_error(description.ty) && (description.identifier().is_none() || said.friend.is_some()) {
            return false;
        }
        if !self.tree.is_error(description.ty) {
            self.forbid(&[said.is_virtual, said.explicit, said.friend], "what is not a function");
        }
        let complaint = match description.name {
            Some(Unqualified::Identifier(_)) | None
                if matches!(description.sequel, Sequel::Nothing | Sequel::Initializer) =>
            {
                let is_plain = description.arguments.is_none() || !matches!(description.preamble, Preamble::None);
                (!is_plain).then_some("only a specialization of a template can have template arguments")
            }
            _ if self.tree.is_error(description.ty) => return false,
            _ => Some("only a function can be declared like this"),
        };
        if let Some(message) = complaint {
            self.report(kinds::BAD_DECLARATOR.at(span, message));
        }
        complaint.is_none() && said.friend.is_none()
    }

    /// Ends every declarator, of any kind. A variable gets its initializer. In a template the whole is remembered.
    pub fn finish_declarator(&mut self, description: &Description, entity: Option<Entity>, initializer: Initializer) {
        if self.is_in_template() && (description.qualifier.is_none() || description.said.friend.is_some()) {
            self.remember(Pattern::Declarator(Rc::new(*description), entity, initializer), description.span);
        }
        if let (Initializer::Copy(value) | Initializer::Direct(value), true) = (initializer, self.is_in_template()) {
            self.check_written(value);
        }
        let is_instantiation = matches!(description.preamble, Preamble::Instantiation | Preamble::ExternInstantiation);
        match entity {
            Some(Entity::Local(local)) => self.initialize_local(local, description, initializer),
            Some(entity) if self.is_variable(entity) && !is_instantiation => {
                self.finish_variable(entity, description, initializer)
            }
            Some(entity) if initializer != Initializer::Default => {
                let message =
                    format!("{} is not a variable, and cannot have an initializer", self.quoted_entity(entity));
                self.report(kinds::BAD_INITIALIZER.at(description.span, message));
            }
            Some(Entity::Global(function)) if description.sequel != Sequel::Body => {
                self.note_declared(Declared::Global(function), description.span)
            }
            _ => {}
        }
    }

    /// [dcl.spec.auto]: one `auto` stands for one type, which the declarators before this one have made `earlier`.
    pub fn check_same_deduction(
        &mut self,
        description: &Description,
        entity: Option<Entity>,
        earlier: &mut Option<Type>,
    ) {
        let (mut declared, mut deduced) = match entity {
            _ if !self.tree.has_placeholder(description.ty) => return,
            Some(Entity::Local(local)) => (description.ty, self.tree[local].ty),
            Some(Entity::Global(global)) => (description.ty, self.tree[global].ty),
            _ => return,
        };
        let inner = |ty| self.tree.pointee(ty).or(self.tree.referee(ty));
        while let Some(next) = inner(declared).zip(inner(deduced)) {
            (declared, deduced) = next;
        }
        let is_known = !(self.tree.is_error(deduced) || self.tree.has_placeholder(deduced) || self.is_in_template());
        if !is_known || !matches!(self.tree.kind(declared), TypeKind::Placeholder(_)) {
            return;
        }
        let first = *earlier.get_or_insert(deduced);
        if !self.tree.types.are_alike(first, deduced) {
            let (here, before) = (self.quoted(deduced.unqualified()), self.quoted(first.unqualified()));
            let message = format!("the type is deduced as {here} here, but as {before} earlier in this declaration");
            self.report(kinds::BAD_INITIALIZER.at(description.span, message).help("declare them separately"));
        }
    }

    fn is_variable(&self, entity: Entity) -> bool {
        match entity {
            Entity::Global(global) => self.tree[global].kind != GlobalKind::Function,
            Entity::Template(template) => matches!(self.tree[template].pattern, Templated::Variable(_)),
            _ => false,
        }
    }

    fn finish_variable(&mut self, declared: Entity, description: &Description, initializer: Initializer) {
        let variable = match declared {
            Entity::Global(variable) => Some(variable),
            _ => self.definition_of(declared, description),
        };
        let Some(variable) = variable else { return };
        let defines = self.defines_variable(variable, description, initializer);
        match self.tree[variable] {
            Global {
                identity: Identity { provenance: Provenance::Pattern, .. }, owner: Owner::Function(_), ..
            } => {}
            Global { identity: Identity { provenance: Provenance::Pattern, .. }, .. } => {
                self.keep_initializer(variable, initializer, defines)
            }
            _ if defines == Defines::No && initializer == Initializer::Default => {
                self.note_declared(Declared::Global(variable), description.span)
            }
            _ => self.initialize_global(variable, initializer, defines, description.span),
        }
    }

    /// [basic.def]
    pub fn defines_variable(&self, variable: GlobalId, description: &Description, initializer: Initializer) -> Defines {
        let (is_inline, is_initialized) =
            (self.tree[variable].traits.contains(Traits::INLINE), initializer != Initializer::Default);
        let defines = match (self.tree[variable].owner, description.preamble) {
            (Owner::Class(_), _) if description.qualifier.is_none() => is_inline,
            (_, Preamble::MemberSpecialization(None)) => is_initialized,
            // A `constexpr` member may be declared again outside its class ([depr.static_constexpr]).
            (Owner::Class(_), _) => is_initialized || !is_inline,
            _ => is_initialized || !description.said.is(StorageClass::Extern),
        };
        if defines { Defines::Yes } else { Defines::No }
    }

    /// As `note`, for what stands in a namespace or a block, and is no part of a template.
    pub(crate) fn note_declared(&mut self, declared: Declared, span: Span) {
        let is_in_namespace = matches!(self.scopes.owner(), Owner::Namespace(_)) && self.function.is_none();
        if !self.is_in_template() && (is_in_namespace || (self.function.is_some() && self.scopes.is_in_block())) {
            self.note(declared, span);
        }
    }

    /// Goes into the scope that a declarator's qualifier names, and gives the qualifier as it is seen from there. A
    /// friend may name a class that is not known yet.
    pub fn enter_declared_scope(&mut self, qualifier: Qualifier, specifiers: &Specifiers, span: Span) -> Qualifier {
        let is_unknown_friend =
            specifiers.said.friend.is_some() && matches!(qualifier, Qualifier::Type(ty) if self.tree.is_dependent(ty));
        if is_unknown_friend {
            return qualifier;
        }
        let Some(owner) = self.qualifying_owner(qualifier, span) else { return Qualifier::Type(Type::ERROR) };
        self.enter_qualified(owner);
        owner.class().map_or(qualifier, |class| Qualifier::Type(self.tree[class].ty))
    }

    /// Goes to where the initializer or the body of what has just been declared is read.
    pub fn enter_scope_of(&mut self, description: &Description, declared: Option<Entity>) {
        let global = declared.and_then(|it| match it {
            Entity::Global(global) => Some(global),
            Entity::Template(template)
                if let Templated::Function(it) | Templated::Variable(it) = self.tree[template].pattern =>
            {
                Some(it)
            }
            _ => None,
        });
        let Some(global) = global else { return };
        if description.qualifier.is_some() && description.said.friend.is_none() {
            self.enter_qualified(self.tree[global].owner);
        }
        if description.sequel == Sequel::Initializer
            && !self.is_in_template()
            && self.function.is_none()
            && description.qualifier.is_some() == self.tree[global].owner.class().is_some()
        {
            self.scopes.enter(Owner::Variable(global));
        }
    }

    /// The expression that names what a condition has just declared.
    pub fn declared_name(&mut self, description: &Description, declared: Option<Entity>) -> ExprId {
        let (Some(name), Some(entity), span) = (description.name, declared, description.span) else {
            return self.error_node(description.span);
        };
        let found = self.found_only(entity, FoundIn::Block);
        let name = self.tree.written_names.push(WrittenName { qualifier: None, name, arguments: None, found, span });
        self.build(Form::Name(name), span)
    }
}
