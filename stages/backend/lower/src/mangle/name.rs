//! The names of entities, with the scopes around them (5.1.2 to 5.1.8).

use rcc_dialect::Language;
use rcc_source::Name;
use rcc_tree::*;

use super::{Component, Mangler, Variant};

#[derive(Clone, Copy)]
pub(super) enum Named {
    /// A namespace, a class or an enumeration.
    Scope(Owner),
    Global(GlobalId, Variant),
    Field(FieldId),
    Template(TemplateId),
    /// With arguments that are dependent.
    Specialization(TemplateId, Arguments),
}

impl<'a> Mangler<'a> {
    /// The symbol of what is not mangled: whatever C can name, `main`, and the global namespace's plain variables.
    pub(super) fn plain_name(&mut self, id: GlobalId) -> Option<Name> {
        let global = &self.tree[id];
        let is_plain = global.language == Language::C
            || global.owner == Owner::GLOBAL
                && global.identity.specialization.is_none()
                && match global.kind {
                    GlobalKind::Function => global.name.is_some_and(|name| &self.names[name] == "main"),
                    _ => global.linkage == Linkage::External && self.tags_of_global(id).is_empty(),
                };
        global.label.or(global.name.filter(|_| is_plain))
    }

    /// `name [[result] parameters]`. A specialization has its template's types, and only it has its result.
    pub(super) fn encoding(&mut self, id: GlobalId, variant: Variant) {
        let tree = self.tree;
        self.is_internal |= tree[id].linkage == Linkage::Internal;
        self.name(Named::Global(id, variant));
        let declared = self.as_declared(id);
        let Some(signature) = tree.signature(declared.ty) else { return };
        let names_result = matches!(
            declared.function.role,
            FunctionRole::Constructor | FunctionRole::Destructor | FunctionRole::Conversion
        );
        if tree[id].identity.specialization.is_some() && !names_result {
            self.result(signature, declared.function.placeholder.unwrap_or(signature.result));
        }
        self.parameters(signature);
    }

    fn as_declared(&self, id: GlobalId) -> &'a Global {
        let tree = self.tree;
        let template = tree[id].identity.specialization.map(|it| Entity::Template(it.template));
        &tree[template.and_then(|template| tree.function_of(template)).unwrap_or(id)]
    }

    fn default_for(&self, named: Named) -> Option<DefaultFor> {
        if let Named::Scope(Owner::Class(closure)) = named { self.tree[closure].class.default_for } else { None }
    }

    fn owner_of(&self, named: Named) -> Owner {
        match named {
            _ if let Some(DefaultFor::Parameter { function, .. }) = self.default_for(named) => {
                Owner::Function(function)
            }
            Named::Scope(scope) => self.tree.parent(scope).unwrap_or(Owner::GLOBAL),
            Named::Global(id, _) => self.tree[id].owner,
            Named::Field(id) => Owner::Class(self.tree[id].record),
            Named::Template(id) | Named::Specialization(id, _) => self.tree[id].owner,
        }
    }

    pub(super) fn identity_of(&self, named: Named) -> Identity {
        match named {
            Named::Scope(Owner::Class(id)) => self.tree[id].identity,
            Named::Scope(Owner::Enum(id)) => self.tree[id].identity,
            Named::Scope(Owner::Variable(id) | Owner::Function(id)) | Named::Global(id, _) => self.tree[id].identity,
            Named::Specialization(template, arguments) => {
                Identity { specialization: Some(Specialization { template, arguments }), ..Identity::default() }
            }
            Named::Scope(Owner::Namespace(id)) => Identity { abi_tags: self.tree[id].abi_tags, ..Identity::default() },
            Named::Field(_) | Named::Template(_) => Identity::default(),
        }
    }

    /// `[Z function E [d parameter _]] (path | N qualifiers path E) [discriminator]`
    pub(super) fn name(&mut self, named: Named) {
        let mut outermost = named;
        loop {
            match self.owner_of(outermost) {
                Owner::GLOBAL => return self.name_in_scope(named),
                Owner::Function(function) => {
                    self.enclosing_function(function, outermost);
                    self.name_in_scope(named);
                    return self.discriminator(outermost);
                }
                scope => outermost = Named::Scope(scope),
            }
        }
    }

    fn name_in_scope(&mut self, named: Named) {
        let owner = self.owner_of(named);
        if owner == Owner::GLOBAL || self.is_std(owner) || matches!(owner, Owner::Function(_)) {
            return self.path(named);
        }
        self.put("N");
        if let Named::Global(id, _) = named
            && let Some(Signature { suffix, .. }) = self.tree.signature(self.tree[id].ty)
        {
            self.qualifiers(suffix.qualifiers).reference_qualifier(suffix.reference);
        }
        self.path(named);
        self.put("E");
    }

    /// What is local to a body is the same in all units only if they all may define that function.
    fn enclosing_function(&mut self, id: GlobalId, local: Named) {
        let function = &self.tree[id];
        self.is_internal |= function.linkage == Linkage::Internal;
        self.put("Z");
        match function.name.filter(|_| function.label.is_none() && self.plain_name(id).is_some()) {
            Some(name) => self.source_name(name),
            None => self.encoding(id, Variant::Unified),
        }
        self.put("E");
        if let Some(DefaultFor::Parameter { position, .. }) = self.default_for(local) {
            let from_last = function.function.formals.len() as u32 - 1 - u32::from(position);
            return self.put("d").ordinal(from_last);
        }
        let is_shared = function.traits.contains(Traits::INLINE) || function.identity.provenance != Provenance::Written;
        self.is_internal |= !is_shared && !matches!(function.emission, Emission::Shared | Emission::AlwaysShared);
    }

    /// Tells apart the entities with one name in one function. Those with no name have their number in that.
    fn discriminator(&mut self, named: Named) {
        match self.identity_of(named).ordinal.checked_sub(1).filter(|_| self.identifier(named).is_some()) {
            None => {}
            Some(number @ ..10) => _ = self.put("_").show(number),
            Some(number) => _ = self.put("__").show(number).put("_"),
        }
    }

    /// The scopes around `named`, as far as a function, and then its own name and its template arguments.
    pub(super) fn path(&mut self, named: Named) {
        let specialization = self.identity_of(named).specialization;
        let template =
            specialization.map(|it| it.template).or(if let Named::Template(id) = named { Some(id) } else { None });
        let write = |this: &mut Self| {
            this.prefix(this.owner_of(named));
            if let Some(DefaultFor::Member(field)) = this.default_for(named) {
                this.unqualified(Named::Field(field));
                this.put("M");
            }
            this.unqualified(named);
        };
        match template.map(|template| (template, self.abbreviated_template(template))) {
            Some((_, Some(abbreviation))) => _ = self.put(abbreviation),
            Some((template, None)) if specialization.is_some() => {
                self.once(Component::Template(TemplateName::Template(template)), write)
            }
            _ => write(self),
        }
        if let Some(it) = specialization {
            self.template_arguments(it.arguments);
        }
    }

    pub(super) fn prefix(&mut self, scope: Owner) {
        match scope {
            Owner::Namespace(NamespaceId::GLOBAL) | Owner::Function(_) => {}
            _ if self.is_std(scope) => _ = self.put("St"),
            _ if let Some(abbreviation) = self.abbreviated_class(scope) => _ = self.put(abbreviation),
            Owner::Variable(id) => {
                let variable = &self.tree[id];
                self.is_internal |= !matches!(variable.emission, Emission::Shared | Emission::AlwaysShared);
                self.once(Component::Scope(scope), |this| this.path(Named::Global(id, Variant::Unified)));
                self.put("M");
            }
            _ => self.once(Component::Scope(scope), |this| this.path(Named::Scope(scope))),
        }
    }

    fn identifier(&self, named: Named) -> Option<Name> {
        let tree = self.tree;
        match named {
            Named::Scope(Owner::Namespace(id)) => tree[id].name,
            Named::Scope(Owner::Class(id)) => tree[id].tag.or(tree[id].identity.linkage_name),
            Named::Scope(Owner::Enum(id)) => tree[id].tag.or(tree[id].identity.linkage_name),
            Named::Scope(Owner::Function(id) | Owner::Variable(id)) | Named::Global(id, _) => tree[id].name,
            Named::Field(id) => tree[id].name,
            Named::Template(id) | Named::Specialization(id, _) => Some(tree[id].name),
        }
    }

    fn unqualified(&mut self, named: Named) {
        let tree = self.tree;
        match (named, self.identifier(named)) {
            (Named::Global(id, variant), _) if tree[id].function.role != FunctionRole::Ordinary => {
                self.special_function(id, variant)
            }
            (Named::Global(id, _), Some(name)) => {
                let is_static = tree[id].linkage == Linkage::Internal && tree[id].identity.specialization.is_none();
                self.put(if is_static && matches!(tree[id].owner, Owner::Namespace(_)) && !self.is_in_unnamed(id) {
                    "L"
                } else {
                    ""
                });
                self.source_name(name);
            }
            (_, Some(name)) => self.source_name(name),
            (Named::Scope(Owner::Namespace(_)), None) => self.put("12_GLOBAL__N_1").is_internal = true,
            (_, None) => self.unnamed(named),
        }
        self.abi_tags(named);
    }

    fn is_in_unnamed(&self, id: GlobalId) -> bool {
        let is_unnamed =
            |owner| matches!(owner, Owner::Namespace(it) if it != NamespaceId::GLOBAL && self.tree[it].name.is_none());
        self.tree.owners(self.tree[id].owner).any(is_unnamed)
    }

    /// `Ul parameters E ordinal` for a closure, and otherwise `Ut ordinal`.
    fn unnamed(&mut self, named: Named) {
        let tree = self.tree;
        self.is_internal |= matches!(self.owner_of(named), Owner::Namespace(_));
        if let Named::Scope(Owner::Class(class)) = named
            && let Some(signature) = tree[class].class.call_operator.and_then(|call| tree.signature(tree[call].ty))
        {
            self.put("Ul").parameters(signature);
            self.put("E");
        } else {
            self.put("Ut");
        }
        self.ordinal(self.identity_of(named).ordinal);
    }

    fn special_function(&mut self, id: GlobalId, variant: Variant) {
        let (tree, declared) = (self.tree, self.as_declared(id));
        let signature = tree.signature(declared.ty).expect("it is a function");
        let digit = match variant {
            Variant::Entry(EntryPoint::Deleting) => "0",
            Variant::Entry(EntryPoint::Complete) => "1",
            Variant::Entry(EntryPoint::Base) => "2",
            Variant::Unified => "4",
            Variant::Group => "5",
        };
        match declared.function.role {
            FunctionRole::Constructor => match tree[id].function.inherits.and_then(|base| tree[base].owner.class()) {
                Some(base) => self.put("CI").put(digit).ty(tree[base].ty),
                None => _ = self.put("C").put(digit),
            },
            FunctionRole::Destructor => _ = self.put("D").put(digit),
            FunctionRole::Conversion => self.put("cv").ty(declared.function.placeholder.unwrap_or(signature.result)),
            FunctionRole::Literal(suffix) => self.put("li").source_name(suffix),
            FunctionRole::Operator(operator) => {
                let operands =
                    signature.parameters.len() + usize::from(declared.function.is(FunctionFlags::TAKES_THIS));
                self.operator(operator, operands);
            }
            FunctionRole::Ordinary | FunctionRole::DeductionGuide => unreachable!("it has a name, or no symbol"),
        }
    }

    fn is_std(&self, scope: Owner) -> bool {
        let Owner::Namespace(id) = scope else { return false };
        self.tree[id].parent == Some(NamespaceId::GLOBAL)
            && self.tree[id].name.is_some_and(|name| &self.names[name] == "std")
    }

    fn name_in_std(&self, template: TemplateId) -> Option<&'a str> {
        let (names, template) = (self.names, &self.tree[template]);
        self.is_std(template.owner).then(|| &names[template.name])
    }

    /// The ABI gives a few of the library's names a short form of their own (5.1.10).
    pub(super) fn abbreviated_template(&self, template: TemplateId) -> Option<&'static str> {
        match self.name_in_std(template)? {
            "allocator" => Some("Sa"),
            "basic_string" => Some("Sb"),
            _ => None,
        }
    }

    pub(super) fn abbreviated_class(&self, scope: Owner) -> Option<&'static str> {
        let tree = self.tree;
        let Specialization { template, arguments } = tree[scope.class()?].identity.specialization?;
        let is_for_char = |argument: Argument, name: &str| {
            let class = if let Argument::Type(ty) = argument { tree.record_of(ty) } else { None };
            class.and_then(|class| tree[class].identity.specialization).is_some_and(|it| {
                self.name_in_std(it.template) == Some(name) && tree[it.arguments] == [Argument::Type(Type::CHAR)]
            })
        };
        let (name, &[Argument::Type(Type::CHAR), traits, ref rest @ ..]) =
            (self.name_in_std(template)?, &tree[arguments])
        else {
            return None;
        };
        let abbreviation = match (name, rest) {
            ("basic_string", &[allocator]) if is_for_char(allocator, "allocator") => "Ss",
            ("basic_istream", []) => "Si",
            ("basic_ostream", []) => "So",
            ("basic_iostream", []) => "Sd",
            _ => return None,
        };
        is_for_char(traits, "char_traits").then_some(abbreviation)
    }
}
