//! Explicit specialization ([temp.expl.spec]) and explicit instantiation ([temp.explicit]).

use rcc_source::Span;
use rcc_tree::*;
use smallvec::SmallVec;

use crate::{Checker, Description, Evidence, Ordering, Pattern, Preamble, Progress, Sequel, Source, kinds};

fn provenance_of(preamble: Preamble) -> Provenance {
    match preamble {
        Preamble::ExternInstantiation => Provenance::InstantiatedElsewhere,
        _ => Provenance::ExplicitlyInstantiated,
    }
}

impl Checker<'_> {
    /// The specialization among the templates in `found` that a declaration with no list of its own names, as in
    /// `friend void f<>(int)`. It reports nothing.
    pub fn find_specialization(&mut self, found: Found, description: &Description) -> Option<GlobalId> {
        let mut matches = SmallVec::<[(TemplateId, GlobalId); 2]>::new();
        for index in 0..found.entities.len() {
            let entity = self.tree[found.entities][index].entity;
            if let (Entity::Template(template), Some(_)) = (entity, self.tree.function_of(entity))
                && let Ok(function) =
                    self.deduce(template, description.arguments, Evidence::Type(description.ty), description.span)
            {
                matches.push((template, function));
            }
        }
        let mut beats = |a, b| a == b || self.compare_templates(a, b, Ordering::Type, description.span).is_gt();
        matches.iter().find(|a| matches.iter().all(|b| beats(a.0, b.0))).map(|&(_, function)| function)
    }

    /// [temp.friend]: `friend void f<>(int)` only names a specialization of a template that is in sight.
    pub(crate) fn check_friend_specialization(&mut self, description: &Description) {
        let has_default = self.tree[description.function.formals].iter().any(|formal| formal.default.is_some());
        if has_default || description.said.inline.is_some() {
            let message = "a friend that is a specialization can be neither `inline` nor given default arguments";
            self.report(kinds::BAD_FRIEND.at(description.span, message));
        }
    }

    /// The function or static member that an explicit specialization or instantiation is about.
    fn global_specialized(&mut self, description: &Description) -> Option<GlobalId> {
        let (name, span) = (description.name?, description.span);
        let owner = match description.qualifier {
            Some(qualifier) => self.qualifying_owner(qualifier, span)?,
            None => self.scopes.owner(),
        };
        let found = self.redeclarable(owner, name);
        let is_member_only = matches!(description.preamble, Preamble::MemberSpecialization(None));
        let is_template_only = description.arguments.is_some()
            || matches!(description.preamble, Preamble::MemberSpecialization(Some(_)) | Preamble::Template(_));
        let wanted = self.without_throws(description.ty);
        let member = (0..found.entities.len()).filter(|_| !is_template_only).find_map(|index| {
            let Entity::Global(member) = self.tree[found.entities][index].entity else { return None };
            let row = self.tree[member];
            let mut has = self.without_throws(row.ty);
            if let (Some(result), Some(signature)) = (row.function.placeholder, self.tree.signature(has)) {
                has = self.tree.types.with_signature(Signature { result, ..signature });
            }
            let is_it =
                row.owner.class().is_some() && (row.kind != GlobalKind::Function || self.tree.are_same(has, wanted));
            (is_it && !row.function.is(FunctionFlags::IMPLICIT)).then_some(member)
        });
        let global = member.or_else(|| self.find_specialization(found, description).filter(|_| !is_member_only));
        if global.is_none() {
            let message = format!("no one template called `{}` can give this declaration", self.unqualified_text(name));
            self.report(kinds::BAD_SPECIALIZATION.at(span, message));
        }
        global
    }

    /// A specialization is declared where its template could be defined.
    pub(super) fn check_specialization_scope(&mut self, home: Owner, span: Span) {
        let mut here = self.scopes.entered();
        let is_inside = here.any(|it| self.tree.owners(home).any(|around| around == it) && it == self.scopes.owner());
        drop(here);
        if !is_inside {
            let message = "this must be declared in the template's own scope, or in a namespace around that";
            self.report(kinds::BAD_SPECIALIZATION.at(span, message));
        }
    }

    /// Reports a specialization that comes after the template has been used in its place.
    fn is_in_time(&mut self, entity: Entity, is_used: bool, span: Span) -> bool {
        let is_late = is_used || self.templates.has_begun(entity);
        if is_late {
            let message = format!("{} is specialized here, after it has been instantiated", self.quoted_entity(entity));
            self.report(
                kinds::BAD_SPECIALIZATION.at(span, message).help("declare the specialization before its first use"),
            );
        }
        !is_late
    }

    fn may_specialize_here(&mut self, span: Span) -> bool {
        let is_in_class =
            self.scopes.owner().class().is_some_and(|it| self.tree.class_is(it, ClassFlags::BEING_DEFINED));
        if is_in_class {
            self.report(kinds::BAD_SPECIALIZATION.at(span, "this can stand only in a namespace, not in a class"));
        }
        !is_in_class
    }

    pub(super) fn specialize_class_explicitly(&mut self, class: RecordId, span: Span) -> bool {
        if !self.may_specialize_here(span) {
            return false;
        }
        self.check_specialization_scope(self.tree[class].owner, span);
        if self.tree[class].identity.provenance != Provenance::Written {
            if !self.is_in_time(Entity::Record(class), false, span) {
                return false;
            }
            (self.tree.records[class].identity.provenance, self.tree.records[class].span) = (Provenance::Written, span);
        }
        true
    }

    pub(super) fn specialize_explicitly(&mut self, description: &Description) -> Option<GlobalId> {
        let span = description.span;
        self.may_specialize_here(span).then_some(())?;
        if description.arguments.is_some() && self.tree.signature(description.ty).is_none() {
            return self.specialize_variable_explicitly(description);
        }
        let global = self.global_specialized(description)?;
        let row = self.tree[global];
        self.check_specialization_scope(row.owner, span);
        if self.tree[description.function.formals].iter().any(|formal| formal.default.is_some()) {
            let message = "a specialization has the default arguments of its template, and none of its own";
            self.report(kinds::BAD_SPECIALIZATION.at(span, message));
            return None;
        }
        if row.identity.provenance != Provenance::Written {
            let is_used = row.traits.contains(Traits::NEEDED) && row.kind == GlobalKind::Function;
            self.is_in_time(Entity::Global(global), is_used, span).then_some(())?;
            self.detach_from_template(global, description);
        }
        match row.kind {
            GlobalKind::Function => self.merge_function(global, description),
            _ => self.merge_variable(global, description),
        }
        Some(global)
    }

    /// A specialization is `inline`, `constexpr` or deleted only if it says so itself.
    fn detach_from_template(&mut self, global: GlobalId, description: &Description) {
        if self.tree[global].kind != GlobalKind::Function && description.sequel == Sequel::Nothing {
            self.require_value(global, description.span);
        }
        let row = &mut self.tree.globals[global];
        (row.identity.provenance, row.span) = (Provenance::Written, description.span);
        row.traits.remove(Traits::INLINE | Traits::ALWAYS_INLINE);
        row.function.flags.remove(FunctionFlags::DEFINED | FunctionFlags::DEFAULTED);
        row.function.flags.set(FunctionFlags::DELETED, description.sequel == Sequel::Delete);
        row.function.flags.set(FunctionFlags::CONSTEXPR, description.said.constexpr.is_some());
    }

    /// Instantiates the initializer that a static member has inside its class.
    fn require_value(&mut self, member: GlobalId, span: Span) {
        let Some(&Source { pattern: Entity::Global(pattern), .. }) =
            self.templates.sources.get(&Entity::Global(member))
        else {
            return;
        };
        if self.templates.variables.get(&pattern).is_some_and(|it| it.declaration.is_some()) {
            self.require_definition(member, span);
        }
    }

    fn specialize_variable_explicitly(&mut self, description: &Description) -> Option<GlobalId> {
        let (template, span) = (self.variable_template_named(description)?, description.span);
        let wanted = self.variable_specialization(template, description.arguments?, span)?;
        self.check_specialization_scope(self.tree[template].owner, span);
        if let Some(&entity @ Entity::Global(earlier)) = self.templates.specializations.get(&wanted) {
            let is_implicit = self.tree[earlier].identity.provenance != Provenance::Written;
            (!is_implicit || self.is_in_time(entity, true, span)).then_some(())?;
            self.merge_variable(earlier, description);
            return Some(earlier);
        }
        let variable = self.new_variable(description, self.tree[template].owner);
        self.tree.globals[variable].identity.specialization = Some(wanted);
        self.templates.specializations.insert(wanted, Entity::Global(variable));
        Some(variable)
    }

    pub(super) fn instantiate_explicitly(&mut self, description: &Description) -> Option<()> {
        let span = description.span;
        self.may_specialize_here(span).then_some(())?;
        let said = description.said;
        if description.sequel != Sequel::Nothing
            || said.inline.or(said.constexpr).or(said.friend).is_some()
            || said.storage.is_some()
        {
            let wrong =
                kinds::BAD_SPECIALIZATION.at(span, "an explicit instantiation only names what is to be instantiated");
            self.report(wrong.help("a specialization starts with `template<>`"));
            return None;
        }
        let global = match (description.arguments, self.tree.signature(description.ty)) {
            (Some(written), None) => {
                let template = self.variable_template_named(description)?;
                self.template_variable(template, written, span)?
            }
            _ => self.global_specialized(description)?,
        };
        let row = self.tree[global];
        self.check_specialization_scope(row.owner, span);
        self.check_function_role(global, description);
        let is_from_template = self.tree.owners(Owner::Function(global)).any(|it| match it {
            Owner::Class(class) => self.tree[class].identity.specialization.is_some(),
            _ => row.identity.specialization.is_some(),
        });
        if !is_from_template {
            let message = format!("{} does not come from a template", self.quoted_entity(Entity::Global(global)));
            self.report(kinds::BAD_SPECIALIZATION.at(span, message));
        }
        self.is_first_instantiation(Entity::Global(global), row.identity.provenance, description.preamble, span)
            .then_some(())?;
        self.instantiate_global_explicitly(global, provenance_of(description.preamble), span);
        if self.tree[global].identity.provenance == Provenance::ExplicitlyInstantiated {
            self.templates.demands.promised.push((global, span));
        }
        Some(())
    }

    fn is_first_instantiation(&mut self, entity: Entity, earlier: Provenance, preamble: Preamble, span: Span) -> bool {
        if earlier == Provenance::ExplicitlyInstantiated && matches!(preamble, Preamble::Instantiation) {
            let message = format!("{} has already been explicitly instantiated", self.quoted_entity(entity));
            self.report(kinds::REDEFINITION.at(span, message));
        }
        !matches!(earlier, Provenance::ExplicitlyInstantiated | Provenance::Written)
    }

    fn instantiate_global_explicitly(&mut self, global: GlobalId, provenance: Provenance, span: Span) {
        let row = &mut self.tree.globals[global];
        // Another unit need not have a copy of these.
        let is_made_here = row.function.is(FunctionFlags::DEFAULTED | FunctionFlags::DELETED)
            || row.traits.contains(Traits::ALWAYS_INLINE);
        if matches!(row.identity.provenance, Provenance::Written | Provenance::ExplicitlyInstantiated) || is_made_here {
            return;
        }
        row.identity.provenance = provenance;
        if provenance == Provenance::ExplicitlyInstantiated {
            self.demand(global, span);
        }
    }

    pub(super) fn instantiate_class_explicitly(&mut self, class: RecordId, preamble: Preamble, span: Span) {
        self.check_specialization_scope(self.tree[class].owner, span);
        if self.may_specialize_here(span)
            && self.is_first_instantiation(Entity::Record(class), self.tree[class].identity.provenance, preamble, span)
        {
            // Most classes that the library instantiates elsewhere are never used, so this waits until one is.
            self.tree.records[class].identity.provenance = provenance_of(preamble);
            let can_wait = matches!(preamble, Preamble::ExternInstantiation) && self.is_in_library(span);
            if self.tree[class].layout.is_some() {
                self.pass_on_instantiation(class, span);
            } else if !can_wait {
                self.require_complete(self.tree[class].ty, span, "a class that is explicitly instantiated");
            }
        }
    }

    /// The explicit instantiation of a class, which is complete, is that of its members but for the templates.
    pub fn pass_on_instantiation(&mut self, class: RecordId, span: Span) {
        let provenance = self.tree[class].identity.provenance;
        let Progress::From(pattern, environment) = self.templates.progress_of(class) else {
            return;
        };
        let Some(members) = self.templates.classes.get(&pattern).map(|it| it.members.clone()) else { return };
        for &(member, _) in members.iter() {
            let member = match self.templates.patterns[member] {
                Pattern::Declarator(ref description, Some(entity), _) if description.said.friend.is_none() => entity,
                Pattern::Class(_, _, nested, _) => Entity::Record(nested),
                _ => continue,
            };
            match self.templates.environments.instance(environment, member) {
                Some(Entity::Global(global)) => self.instantiate_global_explicitly(global, provenance, span),
                Some(Entity::Record(nested)) if self.tree[nested].owner == Owner::Class(class) => {
                    if matches!(
                        self.tree[nested].identity.provenance,
                        Provenance::Written | Provenance::ExplicitlyInstantiated
                    ) {
                        continue;
                    }
                    self.tree.records[nested].identity.provenance = provenance;
                    if self.tree[nested].layout.is_some() {
                        self.pass_on_instantiation(nested, span);
                    } else if provenance == Provenance::ExplicitlyInstantiated {
                        self.complete(self.tree[nested].ty, span);
                    }
                }
                _ => {}
            }
        }
        let is_dynamic = self.tree.class_is(class, ClassFlags::POLYMORPHIC | ClassFlags::HAS_VIRTUAL_BASE);
        if provenance == Provenance::ExplicitlyInstantiated && is_dynamic {
            self.need_vtable(class, span);
        }
    }
}
