//! The functions that a call's arguments bring with them ([basic.lookup.argdep]).

use std::rc::Rc;

use foldhash::HashSet;
use rcc_source::Span;
use rcc_tree::*;

use crate::Checker;

/// Where the functions that go with a type may be.
#[derive(Debug, Default)]
pub(super) struct Associated {
    /// None is inline: each stands for its inline namespaces too.
    namespaces: Vec<NamespaceId>,
    classes: Vec<RecordId>,
    /// The same, to tell quickly what is new.
    has_class: HashSet<RecordId>,
    /// The classes whose bases and template arguments have been added.
    explored: HashSet<RecordId>,
    /// An incomplete class may yet get bases.
    may_grow: bool,
}

impl Checker<'_> {
    /// Adds the functions and templates that are not yet in `functions`.
    pub fn look_up_by_arguments(&mut self, name: Unqualified, arguments: &[ExprId], functions: &mut Vec<Entity>) {
        let name = self.key(name);
        let mut all = smallvec::SmallVec::<[Rc<Associated>; 4]>::new();
        for &argument in arguments {
            let Expr { kind, ty, span, .. } = self.tree[argument];
            match kind {
                ExprKind::Overloads { name, .. } => all.push(Rc::new(self.associated_with_overloads(name, span))),
                _ if self.tree.is_arithmetic(ty) && self.tree.enum_of(ty).is_none() => {}
                _ => all.push(self.associated_with(ty, span)),
            }
        }
        let is_associated =
            |&&home: &&NamespaceId| all.iter().any(|it| it.namespaces.contains(&self.outermost_inline(home)));
        let homes = self.likely_homes(name, all.iter().flat_map(|it| it.namespaces.iter().copied()));
        let homes = homes.iter().filter(is_associated);
        let members = homes.map(|&home| self.members_named(Owner::Namespace(home), name));
        let friends =
            all.iter().flat_map(|it| &it.classes).map(|&class| self.hidden_members(Owner::Class(class), name));
        for list in members.chain(friends) {
            let earlier = functions.len();
            for denotation in &self.tree[list] {
                if self.tree.function_of(denotation.entity).is_some()
                    && !functions[..earlier].contains(&denotation.entity)
                {
                    functions.push(denotation.entity);
                }
            }
        }
    }

    fn associated_with(&mut self, ty: Type, span: Span) -> Rc<Associated> {
        let ty = self.tree.types.canonical(ty).unqualified();
        if let Some(known) = self.members.associated.get(&ty) {
            return Rc::clone(known);
        }
        let mut associated = Associated::default();
        self.associate_type(&mut associated, ty, span);
        let associated = Rc::new(associated);
        if !associated.may_grow {
            self.members.associated.insert(ty, Rc::clone(&associated));
        }
        associated
    }

    fn associated_with_overloads(&mut self, name: WrittenNameId, span: Span) -> Associated {
        let (mut associated, WrittenName { found, arguments, .. }) = (Associated::default(), self.tree[name]);
        for denotation in self.copy_of(found.entities) {
            if let Some(function) = self.tree.function_of(denotation.entity) {
                self.associate_type(&mut associated, self.tree[function].ty, span);
            }
        }
        self.associate_arguments(&mut associated, arguments.unwrap_or(Arguments::EMPTY), span);
        associated
    }

    fn associate_type(&mut self, all: &mut Associated, ty: Type, span: Span) {
        match self.tree.kind(ty) {
            TypeKind::Record(_) | TypeKind::Enum(_) if self.tree.is_dependent(ty) => {}
            TypeKind::Pointer(inner) | TypeKind::Reference(inner, _) | TypeKind::Array(inner, _) => {
                self.associate_type(all, inner, span);
            }
            TypeKind::MemberPointer { class, member } => {
                self.associate_type(all, class, span);
                self.associate_type(all, member, span);
            }
            TypeKind::Function(signature) => {
                for part in self.tree.types.parameters(signature).to_vec().into_iter().chain([signature.result]) {
                    self.associate_type(all, part, span);
                }
            }
            TypeKind::Enum(enumeration) => self.associate_owner(all, self.tree[enumeration].owner),
            TypeKind::Record(class) if all.explored.insert(class) => {
                all.may_grow |= !self.complete(ty, span);
                self.associate_with_bases(all, class);
                self.associate_owner(all, self.tree[class].owner);
                if let Some(specialization) = self.tree[class].identity.specialization {
                    self.associate_arguments(all, specialization.arguments, span);
                }
            }
            _ => {}
        }
    }

    fn associate_with_bases(&self, all: &mut Associated, class: RecordId) {
        let mut line = vec![class];
        let mut next = 0;
        while let Some(&class) = line.get(next) {
            next += 1;
            self.associate_owner(all, Owner::Class(class));
            for (_, base) in self.tree.base_classes(class) {
                if !line.contains(&base) {
                    line.push(base);
                }
            }
        }
    }

    fn associate_arguments(&mut self, all: &mut Associated, arguments: Arguments, span: Span) {
        for argument in self.copy_of(arguments) {
            match argument {
                Argument::Type(ty) => self.associate_type(all, ty, span),
                Argument::Template(TemplateName::Template(id)) => self.associate_owner(all, self.tree[id].owner),
                Argument::Pack(elements) => self.associate_arguments(all, elements, span),
                _ => {}
            }
        }
    }

    fn associate_owner(&self, all: &mut Associated, owner: Owner) {
        let namespace = self.outermost_inline(self.tree.namespace_around(owner));
        if !all.namespaces.contains(&namespace) {
            all.namespaces.push(namespace);
        }
        all.classes.extend(owner.class().filter(|&class| all.has_class.insert(class)));
    }
}
