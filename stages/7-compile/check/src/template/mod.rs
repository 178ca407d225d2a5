//! What phase 7 knows about templates ([temp]): it declares them, and keeps their patterns for phase 8.

mod arguments;
mod class;
mod current;
mod demand;
mod environment;
mod equivalence;
mod explicit;
mod function;
mod head;
mod instantiator;
mod pack;
mod pattern;
mod redeclaration;
mod template_id;
mod variable;
mod written;

use std::collections::{HashMap, HashSet};

pub use arguments::{ArgumentList, Matched};
pub use demand::{Activity, Demands, Inlining, Step, StepId};
pub use environment::{Bound, EnvironmentId, Environments};
pub use head::TemplateHead;
pub use instantiator::{Attempt, Attempts, Evidence, Instantiator, Ordering, Sides};
pub use pack::Pack;
pub use pattern::{ClassPattern, KeptInitializer, Pattern, VariablePattern, WrittenEnumerator, WrittenHandler};
use rcc_source::{List, Name, PagedTable, Seeded, Span, Table};
use rcc_tree::*;
use serde::{Deserialize, Serialize};

use crate::{Checker, Surroundings};

type Map<K, V> = HashMap<K, V, Seeded>;

#[derive(Default, Serialize, Deserialize)]
pub struct Templates {
    pub details: PagedTable<TemplateId, Details>,
    pub partials: Map<TemplateId, Vec<Partial>>,
    /// The deduction guides that the program declares for each class template.
    pub guides: Map<TemplateId, Vec<Entity>>,
    /// Those that follow from its constructors, once they have been needed.
    pub implicit_guides: Map<TemplateId, Vec<Entity>>,

    pub patterns: PagedTable<PatternId, Pattern>,
    /// What the classes that are being defined have declared so far.
    open_members: Map<RecordId, Vec<(PatternId, Span)>>,
    pub classes: Map<RecordId, ClassPattern>,
    pub enums: Map<EnumId, Pattern>,
    pub variables: Map<GlobalId, VariablePattern>,
    /// Where the body of each function in a template is written.
    pub bodies: PagedTable<GlobalId, Option<Surroundings>>,

    /// The class, function or variable that each specialization is.
    pub specializations: Map<Specialization, Entity>,
    /// The meaning of each specialization of an alias template. Here the arguments may be dependent.
    aliases: Map<Specialization, Type>,
    /// What the arguments that were given or deduced came to, with the defaults.
    pub deductions: Map<(TemplateId, Arguments), GlobalId>,
    pub orderings: Map<(TemplateId, TemplateId, Ordering), i8>,
    /// What each member of an instance, and each variable template's specialization, takes its definition from.
    pub sources: Map<Entity, Source>,
    pub progress: Table<RecordId, Progress>,
    /// The functions whose instantiation has begun, and the variables that have their value.
    pub begun: HashSet<GlobalId, Seeded>,
    pub environments: Environments,
    pub demands: Demands,

    terms: equivalence::Terms,
    /// The parts of the open lambdas that name packs, which only an expansion around a lambda can expand.
    pub(crate) loose_packs: Vec<(Argument, Span)>,
    /// For the `deduction` view.
    #[serde(skip)]
    pub attempts: Option<Attempts>,
}

/// A pattern, with the arguments for the templates around it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Source {
    pub pattern: Entity,
    pub environment: EnvironmentId,
}

/// How far the instantiation of a class has come.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub enum Progress {
    #[default]
    Waiting,
    /// The partial specializations are being tried.
    Choosing,
    /// It has or is getting the members of this pattern, which this environment binds.
    From(RecordId, EnvironmentId),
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

/// A function template that stands for a constructor when a class's arguments are deduced.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Guide {
    pub rank: GuideRank,
    /// How many of its parameters are the class's. With those, `T &&` forwards nothing ([temp.deduct.call]).
    pub class_parameters: u16,
}

/// [over.match.best]: of two guides that are otherwise alike, the greater wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum GuideRank {
    ConstructorTemplate,
    Constructor,
    Copy,
    Declared,
}

/// A partial specialization of a class or a variable template ([temp.class.spec]).
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Partial {
    pub parameters: List<TemplateParameterId>,
    pub arguments: Arguments,
    pub pattern: Entity,
    pub surroundings: Surroundings,
}

impl Templates {
    #[inline]
    pub fn progress_of(&self, class: RecordId) -> Progress {
        self.progress.get(class).copied().unwrap_or_default()
    }

    /// Whether it is too late to specialize a class, a function or a variable.
    #[inline]
    fn has_begun(&self, instance: Entity) -> bool {
        match instance {
            Entity::Record(class) => !matches!(self.progress_of(class), Progress::Waiting),
            Entity::Global(global) => self.begun.contains(&global),
            _ => false,
        }
    }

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
