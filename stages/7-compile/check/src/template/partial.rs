//! Partial specializations of class and variable templates ([temp.class.spec]).

use rcc_source::{List, Span};
use rcc_tree::*;
use serde::{Deserialize, Serialize};

use super::redeclaration::Parameters;
use super::{ArgumentList, Matched};
use crate::{Checker, Surroundings};
use crate::{ClassHead, Identifier, TemplateHead};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Partial {
    pub parameters: List<TemplateParameterId>,
    pub arguments: Arguments,
    pub pattern: Entity,
    pub surroundings: Surroundings,
}

impl Checker<'_> {
    pub(super) fn partial_class(
        &mut self,
        head: &ClassHead,
        name: &WrittenName,
        written: Arguments,
        list: TemplateHead,
    ) -> Option<RecordId> {
        let template = self.template_in_head(name)?;
        let declare = |checker: &mut Self, arguments| {
            let Template { name: tag, owner, .. } = checker.tree[template];
            Entity::Record(checker.new_class_pattern(
                head,
                template,
                arguments,
                Identifier { name: tag, span: name.span },
                owner,
            ))
        };
        let Entity::Record(class) = self.declare_partial(template, list.parameters, written, name.span, declare)?
        else {
            return None;
        };
        Some(class)
    }

    /// The pattern of the partial specialization with these arguments, which `declare` makes if it is new.
    pub(super) fn declare_partial(
        &mut self,
        template: TemplateId,
        parameters: List<TemplateParameterId>,
        written: Arguments,
        span: Span,
        declare: impl FnOnce(&mut Self, Arguments) -> Entity,
    ) -> Option<Entity> {
        self.check_specialization_scope(self.tree[template].owner, span);
        self.require_expanded(Argument::Pack(written), span);
        self.forbid_template_defaults(
            parameters,
            "the parameters of a partial specialization are deduced, so they cannot have defaults",
        );
        let written: ArgumentList = self.tree.flattened(written).collect();
        let (Matched::Fully(arguments) | Matched::NotYet(arguments)) =
            self.match_arguments(template, &written, span)?;
        let canonical = self.tree.types.canonical_arguments(arguments);
        let outer = crate::EnvironmentId::EMPTY;
        let earlier = self.templates.partials.get(&template).into_iter().flatten().copied();
        let earlier: Vec<Partial> =
            earlier.filter(|it| self.tree.types.canonical_arguments(it.arguments) == canonical).collect();
        for partial in earlier {
            if self.are_same_parameters(
                Parameters { list: partial.parameters, outer },
                Parameters { list: parameters, outer },
            ) {
                return Some(partial.pattern);
            }
        }
        let partial =
            Partial { parameters, arguments, pattern: declare(self, arguments), surroundings: self.surroundings() };
        if !self.is_in_library(span) {
            self.hooks.instantiator.check_partial(self, template, partial, span);
        }
        self.templates.partials.entry(template).or_default().push(partial);
        Some(partial.pattern)
    }
}
