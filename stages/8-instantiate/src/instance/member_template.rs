//! The templates that an instantiated class has as members and friends ([temp.mem], [temp.friend]).
//!
//! Each is a new template that shares the pattern's parameters and body, and keeps the class's arguments beside them.

use rcc_check::{Checker, ClassHead, Description, Details, FunctionSource, Identifier};
use rcc_tree::*;

use crate::substitute::{Substitution, surroundings_of};

impl Substitution<'_, '_> {
    /// The instance's own copy of a template that is declared in the pattern of the class being defined.
    pub fn copy_template(&mut self, origin: TemplateId, owner: Owner) -> TemplateId {
        let (mut template, class) = (Template { owner, ..self.checker.tree[origin] }, self.checker.scopes.owner());
        let surroundings = surroundings_of(self.checker, self.checker.templates.details[origin].surroundings, class);
        let mut details = Details {
            outer: self.environment,
            origin: Some(origin),
            surroundings,
            ..self.checker.templates.details[origin]
        };
        if let Templated::Function(pattern) = template.pattern {
            let mut row = Global { owner, definition: Definition::None, ..self.checker.tree[pattern] };
            let id = self.checker.tree.templates.next_id();
            row.identity.specialization = row.identity.specialization.map(|it| Specialization { template: id, ..it });
            template.pattern = Templated::Function(self.checker.tree.globals.push(row));
            let depth = self.checker.tree.depth_of(template.parameters);
            (details.definition, details.is_unprepared) =
                (Some(FunctionSource { pattern, outer: self.environment, depth }), true);
        }
        let instance = self.checker.add_template(template, details);
        self.bind(Entity::Template(origin), Entity::Template(instance));
        instance
    }

    /// A function, an alias or a variable.
    pub fn member_template(&mut self, origin: TemplateId, description: &Description) {
        let Template { name, owner: home, pattern, span, .. } = self.checker.tree[origin];
        if description.function.is_deduction_guide {
            return self.member_guide(origin);
        }
        if description.said.friend.is_some() {
            let (friend, mut description) = (self.copy_template(origin, home), *description);
            description.qualifier = description.qualifier.map(|qualifier| self.qualifier(qualifier));
            self.checker.befriend_function_template(friend, &description);
            return;
        }
        let instance = self.copy_template(origin, self.checker.scopes.owner());
        if let Templated::Function(_) = pattern {
            if !self.checker.is_in_library(span) {
                self.checker.prepare_template(instance);
            }
            self.checker.add_method(Entity::Template(instance), description);
        } else {
            self.checker.declare_name(Identifier { name, span }, Entity::Template(instance));
        }
    }

    fn member_guide(&mut self, origin: TemplateId) {
        let (guide, owner) = (self.copy_template(origin, self.checker.scopes.owner()), self.checker.scopes.owner());
        let members = self.checker.members_named(owner, self.checker.tree[guide].name);
        if let Some(Entity::Template(class)) = self.checker.tree[members].first().map(|it| it.entity) {
            self.checker.templates.guides.declared.entry(class).or_default().push(Entity::Template(guide));
        }
    }

    /// A partial specialization stays with the pattern's template, where instances look for it.
    pub fn member_class_template(&mut self, head: &ClassHead, pattern: RecordId) {
        let Some(Specialization { template: origin, .. }) = self.checker.tree[pattern].identity.specialization else {
            return;
        };
        if head.name.is_some_and(|name| name.arguments.is_none())
            && self.instance_of(Entity::Template(origin)).is_none()
        {
            let instance = self.copy_template(origin, self.checker.scopes.owner());
            let Template { name, span, .. } = self.checker.tree[instance];
            self.checker.declare_name(Identifier { name, span }, Entity::Template(instance));
        }
    }
}

/// Puts the class's arguments into the type of its member or friend, whose own parameters stay as they are.
pub(crate) fn prepare(checker: &mut Checker, template: TemplateId) {
    checker.templates.details[template].is_unprepared = false;
    let Details { outer, mut surroundings, .. } = checker.templates.details[template];
    let Some(function) = checker.tree.function_of(Entity::Template(template)) else { return };
    let Global { ty, owner, span, function: details, .. } = checker.tree[function];
    surroundings.context.is_in_template = true;
    let (ty, formals) = checker.elsewhere(surroundings, |checker| {
        let mut substitution = Substitution::new(checker, outer, span);
        let (ty, parameters) = substitution.signature(ty, &details, owner);
        (ty, substitution.formals(details.formals, &parameters, owner))
    });
    let row = &mut checker.tree.globals[function];
    (row.ty, row.function.formals) = (ty, formals);
}
