//! Explicit instantiation: `template class C<int>;`, and its `extern` form ([temp.explicit]).

use rcc_source::Span;
use rcc_tree::*;

use crate::{Checker, Description, Pattern, Preamble, Progress, Sequel, kinds};

fn provenance_of(preamble: Preamble) -> Provenance {
    match preamble {
        Preamble::ExternInstantiation => Provenance::InstantiatedElsewhere,
        _ => Provenance::ExplicitlyInstantiated,
    }
}

impl Checker<'_> {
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
        let Progress::From(pattern, environment) = self.templates.instances.progress_of(class) else {
            return;
        };
        let Some(members) = self.templates.patterns.classes.get(&pattern).map(|it| it.members.clone()) else { return };
        for &(member, _) in members.iter() {
            let member = match self.templates.patterns.rows[member] {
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
