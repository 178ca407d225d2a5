//! What phase 7 knows about templates ([temp]): it declares them, and keeps their patterns for phase 8.

mod arguments;
mod class;
mod current;
mod demand;
mod environment;
mod equivalence;
mod example;
mod explicit_instantiation;
mod explicit_specialization;
mod friend;
mod function;
mod guide;
mod head;
mod instance;
mod instantiator;
mod pack;
mod partial;
mod pattern;
mod redeclaration;
mod template_id;
mod variable;
mod written;

use std::collections::HashMap;

pub use arguments::{ArgumentList, Matched};
pub use demand::{Activity, Demands, Inlining, Step, StepId};
pub use environment::{Bound, EnvironmentId, Environments};
pub use guide::{Guide, GuideRank, Guides};
pub use head::TemplateHead;
pub use instance::{Instances, Progress, Source};
pub use instantiator::{Attempt, Attempts, Evidence, Instantiator, Ordering, Sides};
pub use pack::Pack;
pub use partial::Partial;
pub use pattern::{
    ClassPattern, KeptInitializer, Pattern, Patterns, VariablePattern, WrittenEnumerator, WrittenHandler,
};
use rcc_source::{List, Name, PagedTable, Seeded, Span};
use rcc_tree::*;
use serde::{Deserialize, Serialize};

use crate::{Checker, Surroundings};

type Map<K, V> = HashMap<K, V, Seeded>;

#[derive(Default, Serialize, Deserialize)]
pub struct Templates {
    pub details: PagedTable<TemplateId, Details>,
    pub partials: Map<TemplateId, Vec<Partial>>,
    pub guides: Guides,
    pub patterns: Patterns,
    pub instances: Instances,
    pub environments: Environments,
    pub demands: Demands,

    terms: equivalence::Terms,
    /// The parts of the open lambdas that name packs, which only an expansion around a lambda can expand.
    pub(crate) loose_packs: Vec<(Argument, Span)>,
    /// For the `deduction` view.
    #[serde(skip)]
    pub attempts: Option<Attempts>,
}

/// What the checker keeps about a template beside its row in the tree.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Details {
    /// The arguments of the instance that declared it as a member or a friend.
    pub outer: EnvironmentId,
    /// The member of a pattern that it has been instantiated from.
    pub origin: Option<TemplateId>,
    pub surroundings: Surroundings,
    /// Whether its function's type still lacks the arguments in `outer`. Most members of the library's classes are
    /// never looked at, so that waits for [`Checker::prepare_template`].
    pub is_unprepared: bool,
    /// Where a function template's body is, if not in its own pattern.
    pub definition: Option<FunctionSource>,
    /// An alias template that does not use all its parameters, like `void_t`.
    pub drops_arguments: bool,
    pub guide: Option<Guide>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct FunctionSource {
    pub pattern: GlobalId,
    pub outer: EnvironmentId,
    /// Of its own parameters. A friend's are deeper than those of the same template outside the class.
    pub depth: u16,
}

impl Templates {
    pub(crate) fn recording(self, attempts: Option<Attempts>) -> Templates {
        Templates { attempts, ..self }
    }
}

impl Details {
    pub fn new(surroundings: Surroundings) -> Details {
        Details {
            outer: EnvironmentId::EMPTY,
            origin: None,
            surroundings,
            is_unprepared: false,
            definition: None,
            drops_arguments: false,
            guide: None,
        }
    }
}

impl Checker<'_> {
    /// Makes the rows of a template, which no scope knows yet.
    pub fn add_template(&mut self, template: Template, details: Details) -> TemplateId {
        self.templates.details.push(details);
        self.tree.templates.push(template)
    }

    /// As `add_template`, for one that is declared here.
    pub fn new_template(
        &mut self,
        name: Name,
        owner: Owner,
        parameters: List<TemplateParameterId>,
        pattern: Templated,
        span: Span,
    ) -> TemplateId {
        self.add_template(Template { name, owner, parameters, pattern, span }, Details::new(self.surroundings()))
    }

    /// The environment in which the parameters of `template` stand for `arguments`.
    pub fn environment_for(&mut self, template: TemplateId, arguments: Arguments) -> EnvironmentId {
        let (outer, depth) =
            (self.templates.details[template].outer, self.tree.depth_of(self.tree[template].parameters));
        self.templates.environments.level(outer, depth, arguments)
    }

    /// The identity of the pattern of `template`, which is its specialization for its own parameters.
    pub(crate) fn pattern_identity(&mut self, template: TemplateId, parameters: List<TemplateParameterId>) -> Identity {
        let arguments = self.parameters_as_arguments(parameters);
        let specialization = Specialization { template, arguments };
        Identity { specialization: Some(specialization), provenance: Provenance::Pattern, ..Identity::default() }
    }

    #[inline]
    pub fn is_in_library(&self, span: Span) -> bool {
        self.unit.sources.is_system(span.start)
    }
}
