//! Qualified names and template arguments. Inline namespaces and default arguments are left out.

use rcc_source::Name;

use super::{Typedefs, Writer};
use crate::*;

impl Writer<'_> {
    pub(super) fn entity(&mut self, entity: Entity) {
        let tree = self.tree;
        match entity {
            Entity::Global(id) => self.global(id),
            Entity::Template(id) if let Templated::Function(pattern) = tree[id].pattern => self.global(pattern),
            Entity::Template(id) => self.qualified(tree[id].owner, Some(tree[id].name)),
            Entity::Record(id) => self.class(id),
            Entity::Enum(id) => self.qualified(tree[id].owner, tree[id].tag.or(tree[id].identity.linkage_name)),
            Entity::Typedef(id) if tree.is_dependent(tree[id].ty) => self.name(Some(tree[id].name)),
            Entity::Typedef(id) => self.qualified(tree[id].owner, Some(tree[id].name)),
            Entity::Enumerator(id) => {
                let enumeration = tree.enum_of(tree[id].ty);
                let owner = enumeration.map(|it| if tree[it].is_scoped { Owner::Enum(it) } else { tree[it].owner });
                self.qualified(owner.unwrap_or(Owner::GLOBAL), Some(tree[id].name));
            }
            Entity::Field(id) => self.qualified(Owner::Class(tree[id].record), tree[id].name),
            Entity::Namespace(id) => match tree[id].parent {
                Some(parent) if self.is_exact() && tree[id].name.is_none() => {
                    self.scope(Owner::Namespace(parent));
                    self.put("(anonymous namespace)");
                }
                Some(parent) => self.qualified(Owner::Namespace(parent), tree[id].name),
                None => self.put("::"),
            },
            Entity::Local(id) => self.name(tree[id].name),
            Entity::Parameter(id) => self.name(tree[id].name),
            Entity::Alias(id) => self.name(Some(tree[id].name)),
            Entity::Dependent(id) => self.written_name(id),
        }
    }

    pub(super) fn unscoped(&mut self, entity: Entity) {
        match entity {
            Entity::Global(id) => self.unscoped_global(id),
            Entity::Record(id) => {
                self.name(self.tree[id].tag);
                self.specialization(self.tree[id].identity);
            }
            _ => self.entity(entity),
        }
    }

    pub(super) fn name(&mut self, name: Option<Name>) {
        self.put(name.map_or("<unnamed>", |name| &self.names[name]));
    }

    fn qualified(&mut self, owner: Owner, name: Option<Name>) {
        self.scope(owner);
        self.name(name);
    }

    /// `owner::`, unless a program would not write that.
    fn scope(&mut self, owner: Owner) {
        let entity = match self.tree.owner_past(owner, |it| !self.is_exact() && is_unspoken(it)) {
            Owner::GLOBAL | Owner::Function(_) | Owner::Variable(_) => return,
            Owner::Namespace(id) => Entity::Namespace(id),
            Owner::Class(id) => Entity::Record(id),
            Owner::Enum(id) => Entity::Enum(id),
        };
        self.entity(entity);
        self.put("::");
    }

    fn class(&mut self, id: RecordId) {
        let record = &self.tree[id];
        if let TypeKind::Specialization(..) = self.tree.kind(record.ty) {
            return self.ty(record.ty);
        }
        if matches!(self.typedefs, Typedefs::Kept | Typedefs::Resolved)
            && let Some(typedef) = record.customary_name.map(|it| &self.tree[it])
        {
            return self.qualified(typedef.owner, Some(typedef.name));
        }
        if record.class.flags.contains(ClassFlags::CLOSURE) {
            return self.put("<lambda>");
        }
        self.qualified(record.owner, record.tag.or(record.identity.linkage_name));
        self.specialization(record.identity);
    }

    fn global(&mut self, id: GlobalId) {
        self.global_name(id);
        if let Some(signature) = self.tree.signature(self.tree[id].ty).filter(|_| self.is_cxx()) {
            self.parameters(signature);
        }
    }

    pub(super) fn global_name(&mut self, id: GlobalId) {
        self.scope(self.tree[id].owner);
        self.unscoped_global(id);
    }

    fn unscoped_global(&mut self, id: GlobalId) {
        let global = &self.tree[id];
        let signature = self.tree.signature(global.ty).filter(|_| self.is_cxx());
        let class = global.owner.class().and_then(|it| self.tree[it].tag.or(self.tree[it].identity.linkage_name));
        match (global.function.role, signature) {
            (FunctionRole::Constructor, _) => self.name(class),
            (FunctionRole::Destructor, _) => {
                self.put("~");
                self.name(class);
            }
            (FunctionRole::Conversion, Some(signature)) => self.unqualified(Unqualified::Conversion(signature.result)),
            _ => self.name(global.name),
        }
        if global.function.role != FunctionRole::Conversion {
            self.put(if self.text.ends_with('<') && global.identity.specialization.is_some() { " " } else { "" });
            match global.identity.specialization {
                Some(Specialization { template, arguments })
                    if !self.tree.types.dependence_of(arguments).is_empty() =>
                {
                    self.parameter_names(template)
                }
                _ => self.specialization(global.identity),
            }
        }
    }

    /// `<T, Rest...>`, without those that have defaults, which mostly only switch the template on or off.
    fn parameter_names(&mut self, template: TemplateId) {
        let tree = self.tree;
        let parameters = tree[tree[template].parameters].iter().map(|&id| tree[id]).filter(|it| it.default.is_none());
        self.put("<");
        self.with_commas(parameters, |writer, parameter| {
            writer.name(parameter.name);
            writer.put(if parameter.position.is_pack { "..." } else { "" });
        });
        self.put(">");
    }

    pub(super) fn signature_of(&mut self, id: GlobalId) {
        let (tree, Global { ty, owner, function, identity, .. }) = (self.tree, self.tree[id]);
        let is_static = owner.class().is_some() && !function.is(FunctionFlags::TAKES_THIS);
        self.put(if function.is(FunctionFlags::VIRTUAL) {
            "virtual "
        } else if is_static {
            "static "
        } else {
            ""
        });
        if let Some(signature) = tree.signature(ty)
            && !matches!(function.role, FunctionRole::Constructor | FunctionRole::Destructor | FunctionRole::Conversion)
        {
            self.ty(signature.result);
            self.word("");
        }
        self.global(id);
        let classes = tree.owners(owner).filter_map(|it| tree[it.class()?].identity.specialization);
        let levels = identity.specialization.into_iter().chain(classes);
        let values = levels.flat_map(|it| tree[tree[it.template].parameters].iter().zip(&tree[it.arguments]));
        let mut separator = " [with ";
        for (&parameter, &argument) in values {
            self.put(std::mem::replace(&mut separator, "; "));
            self.name(tree[parameter].name);
            self.put(" = ");
            self.argument(argument);
        }
        self.put(if separator == "; " { "]" } else { "" });
    }

    fn specialization(&mut self, identity: Identity) {
        if let Some(Specialization { template, arguments }) = identity.specialization {
            self.arguments_without_defaults(TemplateName::Template(template), arguments);
        }
    }

    pub(super) fn template_name(&mut self, name: TemplateName) {
        match name {
            TemplateName::Template(id) => self.qualified(self.tree[id].owner, Some(self.tree[id].name)),
            TemplateName::Parameter(position) => self.position(position),
            TemplateName::Member(qualifier, name) => self.member_of(qualifier, name),
        }
    }

    pub(super) fn member_of(&mut self, qualifier: Type, name: Name) {
        self.ty(qualifier);
        self.put("::");
        self.name(Some(name));
    }

    /// A template's parameter whose name has been forgotten.
    pub(super) fn position(&mut self, position: Position) {
        self.put(&format!("T{}{}", position.index + 1, "'".repeat(position.depth.into())));
    }

    pub(super) fn arguments_without_defaults(&mut self, template: TemplateName, arguments: Arguments) {
        let (tree, all) = (self.tree, &self.tree[arguments]);
        let parameters = if let TemplateName::Template(id) = template { &tree[tree[id].parameters] } else { &[][..] };
        let is_default = |index: usize| {
            let default = parameters.get(index).and_then(|&parameter| tree[parameter].default);
            !self.is_exact() && default.is_some_and(|default| tree.gives_argument(default, all, all[index]))
        };
        self.arguments(&all[..(0..all.len()).rfind(|&index| !is_default(index)).map_or(0, |last| last + 1)]);
    }

    pub(super) fn arguments(&mut self, arguments: &[Argument]) {
        self.put("<");
        self.argument_list(arguments);
        // GDB reads names as C++98 did, where `>>` is a shift.
        self.put(if self.is_exact() && self.text.ends_with('>') { " >" } else { ">" });
    }

    pub(super) fn argument_list(&mut self, arguments: &[Argument]) {
        let present = arguments.iter().copied().filter(|&argument| argument != Argument::Pack(Arguments::EMPTY));
        self.with_commas(present, Self::argument);
    }

    pub(super) fn argument(&mut self, argument: Argument) {
        match argument {
            Argument::Type(ty) => self.ty(ty),
            Argument::Value(ty, ArgumentValue::Integer(value)) => self.integer(ty, value),
            Argument::Value(_, ArgumentValue::Null) => self.put("nullptr"),
            Argument::Value(ty, ArgumentValue::Global(id)) => {
                self.put(if self.tree.referee(ty).is_some() { "" } else { "&" });
                self.qualified(self.tree[id].owner, self.tree[id].name);
            }
            Argument::Value(_, ArgumentValue::Field(id)) => {
                self.put("&");
                self.entity(Entity::Field(id));
            }
            Argument::Expression(term) => self.expression(term.written),
            Argument::Template(name) => self.template_name(name),
            Argument::TemplateExpansion(name) => {
                self.template_name(name);
                self.put("...");
            }
            Argument::Pack(elements) => self.argument_list(&self.tree[elements]),
        }
    }

    pub(super) fn integer(&mut self, ty: Type, value: i128) {
        let tree = self.tree;
        let enumerators = tree.enum_of(ty).map_or(&[][..], |id| &tree[tree[id].enumerators]);
        match enumerators.iter().find(|&&id| tree[id].value == value) {
            Some(&id) => self.entity(Entity::Enumerator(id)),
            None if tree.types.are_alike(ty, Type::BOOL) => self.put(if value == 0 { "false" } else { "true" }),
            None => self.put(&tree.scalar(ty).map_or(value, |scalar| scalar.wrap(value)).to_string()),
        }
    }
}

/// A program need not write its name.
fn is_unspoken(namespace: &Namespace) -> bool {
    namespace.is_inline || namespace.name.is_none()
}

impl Tree {
    /// Whether a parameter's `default` plainly comes to `actual`, where the template has `all` as its arguments.
    fn gives_argument(&self, default: Argument, all: &[Argument], actual: Argument) -> bool {
        match (default, actual) {
            (Argument::Type(default), Argument::Type(actual)) => self.gives_type(default, all, actual),
            (Argument::Expression(term), Argument::Value(_, ArgumentValue::Integer(value))) => {
                matches!(self[term.written].kind, ExprKind::Integer(written, _) if i128::from(written) == value)
            }
            (Argument::Pack(defaults), Argument::Pack(actual)) => self.gives_arguments(defaults, all, actual),
            _ => self.types.canonical_argument(default) == self.types.canonical_argument(actual),
        }
    }

    fn gives_arguments(&self, defaults: Arguments, all: &[Argument], actual: Arguments) -> bool {
        self[defaults].len() == self[actual].len()
            && self[defaults].iter().zip(&self[actual]).all(|(&default, &it)| self.gives_argument(default, all, it))
    }

    fn gives_type(&self, default: Type, all: &[Argument], actual: Type) -> bool {
        match self.kind(default) {
            TypeKind::Parameter(position) => {
                matches!(all.get(usize::from(position.index)), Some(&Argument::Type(given))
                if self.types.are_alike(given, actual) && given.qualifiers() | default.qualifiers() == actual.qualifiers())
            }
            TypeKind::Specialization(name, defaults) => {
                let actual = match self.kind(actual) {
                    TypeKind::Specialization(name, arguments) => Some((name, arguments)),
                    TypeKind::Record(id) => {
                        self[id].identity.specialization.map(|it| (TemplateName::Template(it.template), it.arguments))
                    }
                    _ => None,
                };
                actual.is_some_and(|(other, actual)| other == name && self.gives_arguments(defaults, all, actual))
            }
            _ => self.are_same(default, actual),
        }
    }
}

impl Tree {
    /// The nearest of `owner` and those around it that is neither an anonymous union nor a namespace to be left out.
    fn owner_past(&self, owner: Owner, is_left_out: impl Fn(&Namespace) -> bool) -> Owner {
        let is_transparent = |&owner: &Owner| match owner {
            Owner::Namespace(id) => is_left_out(&self[id]),
            Owner::Class(id) => self[id].class.held_by.is_some(),
            _ => false,
        };
        self.owners(owner).find(|owner| !is_transparent(owner)).unwrap_or(Owner::GLOBAL)
    }

    /// Makes a new typedef name the one that its class is printed by, if it is the public name that a library gives to a
    /// specialization of its own template: `string` in the same namespace or, if the template's name is reserved,
    /// `iterator` in the class for which it was made.
    pub fn offer_name(&mut self, typedef: TypedefId, names: &rcc_source::Names) {
        let Typedef { name, ty, owner, .. } = self[typedef];
        let Some(id) = self.record_of(ty).filter(|_| ty.qualifiers().is_empty()) else { return };
        let (record, is_public) =
            (&self[id], |name: Option<Name>| name.is_some_and(|name| !names[name].starts_with('_')));
        if record.identity.specialization.is_none() || record.customary_name.is_some() || !is_public(Some(name)) {
            return;
        }
        let home = self.owner_past(record.owner, is_unspoken);
        let is_fitting = match self.owner_past(owner, is_unspoken) {
            Owner::Class(class) => class < id && is_public(self[class].tag) && !is_public(record.tag),
            owner => owner == home,
        };
        if is_fitting && matches!(home, Owner::Namespace(_)) && home != Owner::GLOBAL {
            self.records[id].customary_name = Some(typedef);
        }
    }
}
