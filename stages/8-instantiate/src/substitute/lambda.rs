//! Lambdas in templates ([expr.prim.lambda]). Each instance has a closure type of its own.

use rcc_check::{Bound, LambdaPattern, OpenLambda, Taken, WrittenCapture};
use rcc_source::Span;
use rcc_tree::*;

use super::Substitution;

impl Substitution<'_, '_> {
    pub(super) fn lambda(&mut self, lambda: LambdaId, span: Span) -> ExprId {
        if self.checker.is_in_template() {
            return self.checker.build(Form::Lambda(lambda), span);
        }
        let pattern = self.checker.lambdas.patterns[lambda].clone();
        let captures: Vec<_> = pattern.captures.iter().flat_map(|&it| self.captures(it)).collect();
        let mut open = self.checker.begin_lambda(pattern.default, &captures, pattern.description.span);
        // An expansion around the lambda makes several, each with its own variables.
        let environment = self.checker.templates.environments.nested(self.environment, self.element);
        Substitution::new(self.checker, environment, span).call_operator(&mut open, &pattern);
        self.checker.end_lambda(open, span)
    }

    /// A pack gives one capture for each of its elements.
    fn captures(&mut self, capture: WrittenCapture) -> Vec<WrittenCapture> {
        let taken = match capture.taken {
            Taken::This => vec![Taken::This],
            Taken::Named(entity) => self.variables_for(entity).into_iter().map(Taken::Named).collect(),
            Taken::Value(name, initializer) => vec![Taken::Value(name, self.initializer(initializer))],
        };
        taken.into_iter().map(|taken| WrittenCapture { taken, ..capture }).collect()
    }

    fn variables_for(&self, pattern: Entity) -> Vec<Entity> {
        let environments = &self.checker.templates.environments;
        match environments.bound(self.environment, pattern) {
            Some(Bound::Pack(locals)) => environments.packs[locals].iter().map(|&it| Entity::Local(it)).collect(),
            Some(Bound::One(instance)) => vec![instance],
            None => vec![pattern],
        }
    }

    /// A plain lambda's body is instantiated now. A generic one's stays a template, which has this environment.
    fn call_operator(&mut self, open: &mut OpenLambda, pattern: &LambdaPattern) {
        for (&written, &instance) in pattern.values.iter().zip(&open.values) {
            self.bind(Entity::Local(written), Entity::Local(instance));
        }
        match pattern.operator {
            Entity::Global(written) => {
                let description = self.description(&pattern.description);
                let function = self.checker.declare_call_operator(open, &description);
                self.define_function(function, written);
            }
            Entity::Template(written) => {
                let template = self.copy_template(written, Owner::Class(open.closure));
                self.checker.prepare_template(template);
                self.checker.adopt_call_operator(open, &pattern.description, Entity::Template(template));
                for &(wanted, span) in pattern.wanted.iter() {
                    match wanted {
                        Some(entity) => self
                            .variables_for(entity)
                            .into_iter()
                            .for_each(|it| self.checker.note_wanted(Some(it), span)),
                        None => self.checker.note_wanted(None, span),
                    }
                }
            }
            _ => {}
        }
    }
}
