//! Instantiating a class: its bases, and the declarations of its members, but not their definitions ([temp.inst]).

use rcc_check::{Activity, Checker, ClassHead, Preamble, Progress, Source};
use rcc_source::Span;
use rcc_tree::*;
use smallvec::SmallVec;

use crate::deduce::choose_pattern;
use crate::substitute::{Substitution, surroundings_of};

/// Does nothing if the template has not been defined yet.
pub(crate) fn instantiate_class(checker: &mut Checker, class: RecordId, span: Span) {
    *checker.templates.instances.progress.entry(class) = Progress::Choosing;
    if checker.instantiating(Activity::Class(class), span, |checker| define(checker, class, span)) == Some(None) {
        checker.templates.instances.progress[class] = Progress::Waiting;
    }
}

fn define(checker: &mut Checker, class: RecordId, span: Span) -> Option<()> {
    let Record { identity, owner, .. } = checker.tree[class];
    let Source { pattern, environment } = match identity.specialization {
        Some(wanted) => choose_pattern(checker, wanted, span)?,
        None => {
            let Source { pattern, environment } = *checker.templates.instances.sources.get(&Entity::Record(class))?;
            Source { pattern, environment: checker.templates.environments.nested(environment, None) }
        }
    };
    let Entity::Record(pattern) = pattern else { return None };
    let written = checker.templates.patterns.classes.get(&pattern)?.surroundings;
    let surroundings = surroundings_of(checker, written, owner);
    checker.elsewhere(surroundings, |checker| {
        Substitution::new(checker, environment, span).define_class(class, pattern);
        if checker.tree[class].identity.provenance != Provenance::Instantiated {
            checker.pass_on_instantiation(class, span);
        }
    });
    Some(())
}

impl Substitution<'_, '_> {
    /// Gives `class` all that stands between the braces of `pattern`. The environment is the class's own.
    pub fn define_class(&mut self, class: RecordId, pattern: RecordId) {
        let Some(definition) = self.checker.templates.patterns.classes.get(&pattern).cloned() else { return };
        *self.checker.templates.instances.progress.entry(class) = Progress::From(pattern, self.environment);
        self.bind(Entity::Record(pattern), Entity::Record(class));
        self.span = definition.head.span;
        let name = definition.head.name.map(|name| WrittenName { qualifier: None, arguments: None, ..name });
        let attributes = self.attributes(definition.head.attributes);
        self.checker.begin_class(class, &ClassHead { preamble: Preamble::None, name, attributes, ..*definition.head });
        let bases = self.bases(pattern);
        self.checker.begin_members(&bases);
        for &(member, span) in definition.members.iter() {
            self.replay(member, span);
        }
        let trailing = self.attributes(definition.attributes);
        self.checker.end_class(&trailing, definition.head.span);
    }

    fn bases(&mut self, pattern: RecordId) -> SmallVec<[Base; 2]> {
        let (written, mut bases) = (self.checker.tree[pattern].class.bases, SmallVec::new());
        for index in 0..written.len() {
            let base = self.checker.tree[written][index];
            self.at(base.span, |this| this.types_into(base.ty, |ty| bases.push(Base { ty, ..base })));
        }
        bases
    }
}
