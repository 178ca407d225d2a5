//! What has been made from templates so far. Each fact is worked out once, and found here after that.

use std::collections::HashSet;

use rcc_source::{Seeded, Table};
use rcc_tree::*;
use serde::{Deserialize, Serialize};

use super::{EnvironmentId, Map, Ordering};

#[derive(Default, Serialize, Deserialize)]
pub struct Instances {
    /// The class, function or variable that each specialization is.
    pub specializations: Map<Specialization, Entity>,
    /// The meaning of each specialization of an alias template. Here the arguments may be dependent.
    pub(super) aliases: Map<Specialization, Type>,
    /// What the arguments that were given or deduced came to, with the defaults.
    pub deductions: Map<(TemplateId, Arguments), GlobalId>,
    /// Which of two templates is the more specialized, by the sign.
    pub orderings: Map<(TemplateId, TemplateId, Ordering), i8>,
    /// What each member of an instance, and each variable template's specialization, takes its definition from.
    pub sources: Map<Entity, Source>,
    pub progress: Table<RecordId, Progress>,
    /// The functions whose instantiation has begun, and the variables that have their value.
    pub begun: HashSet<GlobalId, Seeded>,
}

impl Instances {
    #[inline]
    pub fn progress_of(&self, class: RecordId) -> Progress {
        self.progress.get(class).copied().unwrap_or_default()
    }

    /// Whether it is too late to specialize a class, a function or a variable.
    #[inline]
    pub(super) fn has_begun(&self, instance: Entity) -> bool {
        match instance {
            Entity::Record(class) => !matches!(self.progress_of(class), Progress::Waiting),
            Entity::Global(global) => self.begun.contains(&global),
            _ => false,
        }
    }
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
