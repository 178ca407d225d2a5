//! Explicit specialization: `template<>` ([temp.expl.spec]).

use rcc_source::Span;
use rcc_tree::*;
use smallvec::SmallVec;

use crate::{Checker, Description, Evidence, Ordering, Preamble, Sequel, Source, kinds};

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

    /// The function or static member that an explicit specialization or instantiation is about.
    pub(super) fn global_specialized(&mut self, description: &Description) -> Option<GlobalId> {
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
        if self.tree.owners(home).all(|around| around != self.scopes.owner()) {
            let message = "this must be declared in the template's own scope, or in a namespace around that";
            self.report(kinds::BAD_SPECIALIZATION.at(span, message));
        }
    }

    /// Reports a specialization that comes after the template has been used in its place.
    fn is_in_time(&mut self, entity: Entity, span: Span) -> bool {
        let is_late = self.templates.instances.has_begun(entity)
            || matches!(entity, Entity::Global(id) if self.stands_on_its_template(id));
        if is_late {
            let message = format!("{} is specialized here, after it has been instantiated", self.quoted_entity(entity));
            self.report(
                kinds::BAD_SPECIALIZATION.at(span, message).help("declare the specialization before its first use"),
            );
        }
        !is_late
    }

    /// A function has been called, or a variable template's specialization has been named, which gave it its type.
    fn stands_on_its_template(&self, id: GlobalId) -> bool {
        let Global { kind, traits, identity, .. } = self.tree[id];
        if kind == GlobalKind::Function { traits.contains(Traits::NEEDED) } else { identity.specialization.is_some() }
    }

    pub(super) fn may_specialize_here(&mut self, span: Span) -> bool {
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
            if !self.is_in_time(Entity::Record(class), span) {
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
            self.is_in_time(Entity::Global(global), span).then_some(())?;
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
            self.templates.instances.sources.get(&Entity::Global(member))
        else {
            return;
        };
        if self.templates.patterns.variables.get(&pattern).is_some_and(|it| it.declaration.is_some()) {
            self.require_definition(member, span);
        }
    }

    fn specialize_variable_explicitly(&mut self, description: &Description) -> Option<GlobalId> {
        let (template, span) = (self.variable_template_named(description)?, description.span);
        let wanted = self.variable_specialization(template, description.arguments?, span)?;
        self.check_specialization_scope(self.tree[template].owner, span);
        if let Some(&entity @ Entity::Global(earlier)) = self.templates.instances.specializations.get(&wanted) {
            let is_implicit = self.tree[earlier].identity.provenance != Provenance::Written;
            (!is_implicit || self.is_in_time(entity, span)).then_some(())?;
            self.merge_variable(earlier, description);
            return Some(earlier);
        }
        let variable = self.new_variable(description, self.tree[template].owner);
        self.tree.globals[variable].identity.specialization = Some(wanted);
        self.templates.instances.specializations.insert(wanted, Entity::Global(variable));
        Some(variable)
    }
}
