//! Names for the parts of a variable that has none: structured bindings ([dcl.struct.bind]), and the members of an
//! anonymous union outside a class ([class.union.anon]).

use std::rc::Rc;

use rcc_source::Span;
use rcc_tree::*;

use crate::{Checker, Defines, Description, Identifier, Pattern, Purpose, Sought, StorageClass, kinds};

impl Checker<'_> {
    /// Declares the unnamed variable that `description` describes, and gives the aliases of its parts. Its type is
    /// `auto`, or else is an anonymous union whose members are the `names`.
    pub fn structured_binding(
        &mut self,
        description: &Description,
        names: &[Identifier],
        initializer: Initializer,
    ) -> Vec<AliasId> {
        let alias = |it: &Identifier| Alias { name: it.name, ty: Type::UNRESOLVED, part: None, span: it.span };
        let aliases: Vec<AliasId> = names.iter().map(|name| self.tree.aliases.push(alias(name))).collect();
        if self.is_in_template() {
            let named = names.iter().copied().zip(aliases.iter().copied()).collect();
            self.remember(Pattern::Bindings(Rc::new(*description), named, initializer), description.span);
        } else {
            let variable = self.unnamed_variable(description, initializer);
            let whole = self.variable_value(variable, description.span);
            match self.tree.has_placeholder(description.ty) {
                _ if self.is_faulty(whole) => {}
                true => self.bind_parts(variable, whole, &aliases, description),
                false => self.bind_union_members(variable, whole, &aliases),
            }
        }
        names.iter().zip(&aliases).for_each(|(&name, &alias)| self.declare_name(name, Entity::Alias(alias)));
        aliases
    }

    /// `union { ... };` in a block or a namespace.
    pub fn anonymous_union(&mut self, description: &Description, union: RecordId) {
        let is_named = |it: NamespaceId| self.tree[it].name.is_some() || it == NamespaceId::GLOBAL;
        let is_in_named_namespace = matches!(self.scopes.owner(), Owner::Namespace(it) if is_named(it));
        if is_in_named_namespace && !description.said.is(StorageClass::Static) {
            self.report(
                kinds::BAD_SPECIFIER.at(description.span, "an anonymous union in a namespace must be `static`"),
            );
        }
        self.check_anonymous(union);
        let names = self.named_members(union);
        self.structured_binding(description, &names, Initializer::Default);
    }

    fn unnamed_variable(&mut self, description: &Description, initializer: Initializer) -> Entity {
        let (span, is_copy) = (description.span, self.tree.types.are_alike(description.ty, Type::AUTO));
        let array = match initializer {
            Initializer::Copy(source) if is_copy && self.tree.is_array(self.type_of(source)) => Some(source),
            _ => None,
        };
        let ty = array.map_or(description.ty, |source| {
            self.tree.types.qualify(self.type_of(source), description.ty.qualifiers())
        });
        let variable = self.new_block_variable(&Description { ty, name: None, ..*description });
        match (variable, array.map(|source| self.initialize_copy(ty, source, span))) {
            (_, Some(copy)) => self.start_unnamed(variable, copy, span),
            (Entity::Global(global), None) => self.initialize_global(global, initializer, Defines::Yes, span),
            (Entity::Local(local), None) => self.initialize_local(local, description, initializer),
            _ => {}
        }
        variable
    }

    fn start_unnamed(&mut self, variable: Entity, value: ExprId, span: Span) {
        match variable {
            Entity::Local(local) => self.bring_to_life(local, value),
            Entity::Global(global) => {
                self.extend_temporaries(value, Some(global));
                self.define_with(global, value, Defines::Yes, span);
            }
            _ => {}
        }
    }

    fn variable_value(&mut self, variable: Entity, span: Span) -> ExprId {
        match variable {
            Entity::Local(local) => self.local_variable(local, span),
            Entity::Global(global) => {
                let variable = self.lvalue(ExprKind::Global(global), self.tree[global].ty, span);
                self.through_reference(variable)
            }
            _ => self.error_node(span),
        }
    }

    /// The lvalue that a structured binding or a member of an anonymous union means here.
    pub fn alias_value(&mut self, alias: AliasId, span: Span) -> ExprId {
        let Some((variable, part)) = self.tree[alias].part else { return self.error_node(span) };
        let whole = self.variable_value(variable, span);
        match part {
            Subobject::Field(field) => {
                let named = |&it: &RecordId| self.tree[it].class.held_by.is_none();
                let mut holders =
                    std::iter::successors(Some(self.tree[field].record), |&it| self.tree[it].owner.class());
                let holder = holders.find(named).filter(|&it| self.tree.record_of(self.type_of(whole)) != Some(it));
                let object = holder.map_or(whole, |base| self.to_base(whole, base));
                self.field_of(object, field, span)
            }
            Subobject::Element(index) => {
                let index = self.rvalue(ExprKind::Integer(index, IntegerSource::Implied), Type::LONG, span);
                self.subscript(whole, index, span)
            }
            _ => whole,
        }
    }

    fn bind_union_members(&mut self, variable: Entity, whole: ExprId, aliases: &[AliasId]) {
        let Some(union) = self.tree.record_of(self.type_of(whole)) else { return };
        for &alias in aliases {
            let found = self.look_up_member(union, Unqualified::Identifier(self.tree[alias].name), Sought::Anything);
            if let Some(Entity::Field(field)) = self.tree.only(found) {
                self.bind_alias(alias, self.tree[field].ty, variable, Subobject::Field(field));
            }
        }
    }

    fn bind_alias(&mut self, alias: AliasId, ty: Type, variable: Entity, part: Subobject) {
        self.tree.aliases[alias] = Alias { ty, part: Some((variable, part)), ..self.tree[alias] };
    }

    /// An array has its elements, a class that works like a tuple has what `get` gives, and any other has its members.
    fn bind_parts(&mut self, variable: Entity, whole: ExprId, aliases: &[AliasId], description: &Description) {
        let (ty, span) = (self.type_of(whole), description.span);
        match self.tree.kind(ty) {
            TypeKind::Array(element, ArrayLength::Fixed(length))
                if self.has_parts(ty, length as usize, aliases, span) =>
            {
                (0..)
                    .zip(aliases)
                    .for_each(|(index, &it)| self.bind_alias(it, element, variable, Subobject::Element(index)));
            }
            TypeKind::Array(_, ArrayLength::Fixed(_)) => {}
            TypeKind::Record(class) if self.require_complete(ty, span, "this value") => match self.tuple_size(ty, span)
            {
                Some(size) if self.has_parts(ty, size, aliases, span) => {
                    aliases
                        .iter()
                        .enumerate()
                        .for_each(|(index, &it)| self.bind_by_get(it, index, variable, description));
                }
                Some(_) => {}
                None => self.bind_members(variable, class, ty, aliases, span),
            },
            _ => self
                .report(kinds::BAD_INITIALIZER.at(span, format!("{} has no parts to bind names to", self.quoted(ty)))),
        }
    }

    fn has_parts(&mut self, ty: Type, parts: usize, aliases: &[AliasId], span: Span) -> bool {
        if parts != aliases.len() {
            let (parts, names) = (rcc_view::counted(parts, "part"), rcc_view::counted(aliases.len(), "name"));
            self.report(
                kinds::BAD_INITIALIZER.at(span, format!("{} has {parts}, but is given {names}", self.quoted(ty))),
            );
        }
        parts == aliases.len()
    }

    fn bind_members(&mut self, variable: Entity, class: RecordId, ty: Type, aliases: &[AliasId], span: Span) {
        let (mut classes, mut fields) = (vec![class], Vec::new());
        while let Some(next) = classes.pop() {
            fields.extend(self.tree[self.tree[next].fields].iter().copied().filter(|&it| !self.tree[it].is_padding()));
            classes.extend(self.tree.base_classes(next).map(|(_, base)| base));
        }
        let declaring = fields.first().map_or(class, |&it| self.tree[it].record);
        let is_regular = |&it: &FieldId| self.tree[it].record == declaring && self.tree[it].name.is_some();
        if self.tree[class].kind == RecordKind::Union || !fields.iter().all(is_regular) {
            let message = format!(
                "names can be bound to the members of {} only if all are named members of one class",
                self.quoted(ty)
            );
            return self.report(kinds::BAD_INITIALIZER.at(span, message));
        }
        if self.has_parts(ty, fields.len(), aliases, span) && self.check_base(class, declaring, span) {
            for (&alias, field) in aliases.iter().zip(fields) {
                let member = Denotation { entity: Entity::Field(field), access: self.tree[field].access, sequence: 0 };
                self.check_access(
                    FoundIn::Class { naming: class, declaring },
                    member,
                    Some(class),
                    self.tree[alias].span,
                );
                let added =
                    if self.tree[field].is_mutable { ty.qualifiers() - Qualifiers::CONST } else { ty.qualifiers() };
                let part = self.tree.types.qualify(self.tree[field].ty, added);
                self.bind_alias(alias, part, variable, Subobject::Field(field));
            }
        }
    }

    fn standard_specialization(&mut self, name: &str, arguments: &[Argument], span: Span) -> Option<Type> {
        let template = self.standard_entity(name).and_then(|it| self.template_named(it))?;
        let arguments = self.tree.types.arguments(arguments);
        Some(self.template_type(template, arguments, span))
    }

    /// `std::tuple_size<ty>::value`, if that class is complete.
    fn tuple_size(&mut self, ty: Type, span: Span) -> Option<usize> {
        let size = self.standard_specialization("tuple_size", &[Argument::Type(ty)], span)?;
        let (qualifier, name) = (Qualifier::Type(size), Unqualified::Identifier(self.unit.names.intern("value")));
        let found = Some(self.look_up_in(qualifier, name, Sought::Anything, span)).filter(|it| !it.is_empty())?;
        let name = self.tree.written_names.push(WrittenName {
            qualifier: Some(qualifier),
            name,
            arguments: None,
            found,
            span,
        });
        let value = self.build(Form::Name(name), span);
        self.integer_constant(value, "the size of a tuple").map(|it| it as usize)
    }

    /// The name stands for a reference, which `get<index>` initializes.
    fn bind_by_get(&mut self, alias: AliasId, index: usize, variable: Entity, description: &Description) {
        let span = self.tree[alias].span;
        let whole = self.variable_value(variable, span);
        let index = self.rvalue(ExprKind::Integer(index as u64, IntegerSource::Implied), Type::SIZE, span);
        let (ty, index) = (self.type_of(whole), Argument::Expression(self.term(index)));
        let Some(element) = self.standard_specialization("tuple_element", &[index, Argument::Type(ty)], span) else {
            return self.report(kinds::BAD_INITIALIZER.at(span, "`std::tuple_element` is not declared"));
        };
        let member = self.unit.names.intern("type");
        let element = self.member_type(element, member, span);
        let declared = match variable {
            Entity::Local(local) => self.tree[local].ty,
            Entity::Global(global) => self.tree[global].ty,
            _ => ty,
        };
        let is_lvalue = matches!(self.tree.kind(declared), TypeKind::Reference(_, ReferenceKind::Lvalue));
        let whole = if is_lvalue { whole } else { self.expiring(whole) };
        let (name, arguments) =
            (Unqualified::Identifier(self.unit.names.intern("get")), Some(self.tree.types.arguments(&[index])));
        let get = WrittenName { qualifier: None, name, arguments, found: Found::default(), span };
        let members = self.look_up_in(Qualifier::Type(ty), name, Sought::Anything, span);
        let value = match self.tree[members.entities].iter().any(|it| matches!(it.entity, Entity::Template(_))) {
            true => self.call_named(get, Some(whole), &[]),
            false => self.call_named(get, None, &[whole]),
        };
        let kind =
            if self.tree[value].category == Category::Lvalue { ReferenceKind::Lvalue } else { ReferenceKind::Rvalue };
        let ty = self.reference_to(element, kind, span);
        let reference = self.new_block_variable(&Description { ty, name: None, span, ..*description });
        let bound = self.initialize(ty, Initializer::Copy(value), Purpose::Initializer, span);
        self.start_unnamed(reference, bound, span);
        self.bind_alias(alias, element, reference, Subobject::Whole);
    }
}
