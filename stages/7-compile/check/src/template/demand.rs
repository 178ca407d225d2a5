//! When things are instantiated ([temp.inst], [temp.point]), and the record of what asked for each.
//!
//! A class is instantiated when it must be complete. A body waits for the end of the unit, unless a constant
//! expression or a deduced result needs it sooner.

use rcc_diagnostics::{Class, Diagnostic, Note};
use rcc_source::{PagedTable, Span};
use rcc_tree::*;
use serde::{Deserialize, Serialize};

use crate::{Checker, kinds};

/// How many links of a chain a message shows.
const LINKS_SHOWN: usize = 3;

rcc_source::id! {
    #[derive(Serialize, Deserialize)]
    pub struct StepId;
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Activity {
    Class(RecordId),
    /// A function's body or a variable's initializer.
    Definition(GlobalId),
    /// Into the declaration of a template. The arguments may lack some that have defaults.
    Substitution(Specialization),
    /// A default argument, a default member initializer or the operand of `noexcept`.
    Value,
}

impl Activity {
    /// In a report of times.
    fn heading(self) -> &'static str {
        match self {
            Activity::Class(_) => "instantiate a class",
            Activity::Definition(_) => "instantiate a definition",
            Activity::Substitution(_) => "substitute into a declaration",
            Activity::Value => "instantiate a value",
        }
    }
}

/// Whether an optimizer follows. For its sake, `extern template` does not hold back inline functions ([temp.explicit]).
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Inlining {
    Wanted,
    Unwanted,
}

/// One piece of work, with the place that asked for it and the work that that place was part of.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Step {
    pub activity: Activity,
    pub span: Span,
    pub parent: Option<StepId>,
    depth: u32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Demands {
    pub steps: PagedTable<StepId, Step>,
    current: Option<StepId>,
    /// How many steps are really under way. A chain of `parent`s also runs through work that waited.
    under_way: u32,
    waiting: Vec<(GlobalId, Span, Option<StepId>)>,
    /// What an explicit instantiation has named by itself, which must have a definition by the end.
    pub(super) promised: Vec<(GlobalId, Span)>,
}

impl Checker<'_> {
    /// Does `work` as one more link in the chain of instantiations. `None` if that is too long.
    pub fn instantiating<T>(&mut self, activity: Activity, span: Span, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let demands = &mut self.templates.demands;
        let parent = demands.current;
        let depth = parent.map_or(0, |parent| demands.steps[parent].depth) + 1;
        let limit = self.unit.limits.template_depth;
        if self.unit.diagnostics.has_stopped() {
            return None;
        }
        if depth.max(demands.under_way) > limit {
            let message = format!("instantiations are nested more than {limit} deep here");
            let help = "a template that uses itself needs a case that ends it; `-ftemplate-depth=N` raises the limit";
            self.report(kinds::TEMPLATE_DEPTH.at(span, message).help(help));
            return None;
        }
        demands.current = Some(demands.steps.push(Step { activity, span, parent, depth }));
        demands.under_way += 1;
        let (started, result) = (self.unit.timeline.start(), work(self));
        self.unit.timeline.end(started, activity.heading(), || self.activity_text(activity));
        self.templates.demands.under_way -= 1;
        self.templates.demands.current = parent;
        Some(result)
    }

    /// Instantiates the class that `ty` is or is an array of, if that can be done and has not been, and says whether
    /// `ty` is then complete. A dependent type counts as complete.
    #[inline]
    pub fn complete(&mut self, ty: Type, span: Span) -> bool {
        if !self.is_cxx() {
            return self.tree.is_complete(ty);
        }
        if self.tree.is_dependent(ty) {
            return true;
        }
        let element = self.tree.innermost_element(ty);
        if let Some(class) = self.tree.record_of(element)
            && self.tree[class].layout.is_none()
            && self.tree[class].identity.provenance != Provenance::Written
            && !self.templates.instances.has_begun(Entity::Record(class))
        {
            self.hooks.instantiator.instantiate_class(self, class, span);
        }
        self.tree.is_complete(ty) && self.tree.is_complete(element)
    }

    /// [basic.def.odr]: unless the context is unevaluated, discarded or a template, sets `Traits::NEEDED` and sees to it
    /// that `require_definition` is called before the unit ends.
    pub fn mark_used(&mut self, global: GlobalId, span: Span) {
        let context = &self.context;
        let is_use = !(context.is_unevaluated || context.is_discarded || context.is_in_template);
        if is_use && !self.tree[global].traits.contains(Traits::NEEDED) {
            self.demand(global, span);
        }
    }

    pub(super) fn demand(&mut self, global: GlobalId, span: Span) {
        self.tree.globals[global].traits |= Traits::NEEDED;
        let demands = &mut self.templates.demands;
        demands.waiting.push((global, span, demands.current));
    }

    /// Defines all that has been used, and all that that uses in turn. It goes depth first, so that a recursion with no
    /// end meets the limit at once, however it branches.
    pub fn meet_demands(&mut self, inlining: Inlining) {
        let mut stack = Vec::new();
        loop {
            stack.extend(self.templates.demands.waiting.drain(..).rev());
            let Some((global, span, asker)) = stack.pop() else { break };
            let Global { identity, traits, .. } = &self.tree[global];
            let may_be_inlined = inlining == Inlining::Wanted && traits.contains(Traits::INLINE);
            if identity.provenance != Provenance::InstantiatedElsewhere || may_be_inlined || self.is_synthesized(global)
            {
                self.templates.demands.current = asker;
                self.require_definition(global, span);
            }
        }
        self.templates.demands.current = None;
        for (global, span) in std::mem::take(&mut self.templates.demands.promised) {
            if !self.tree[global].is_defined() && !self.templates.instances.begun.contains(&global) {
                let message = format!(
                    "{} cannot be instantiated, as its template is never defined",
                    self.quoted_entity(Entity::Global(global))
                );
                self.report(kinds::BAD_SPECIALIZATION.at(span, message));
            }
        }
    }

    /// The same before the unit has ended. What has no definition yet may still get one, and so waits again.
    pub fn meet_demands_early(&mut self) {
        self.meet_demands(Inlining::Unwanted);
        for global in self.tree.globals.ids() {
            if self.tree[global].traits.contains(Traits::NEEDED) && !self.tree[global].is_defined() {
                self.demand(global, self.tree[global].span);
            }
        }
    }

    /// Reads, synthesizes or instantiates now the body of a function or the initializer of a variable, if one is waiting.
    pub fn require_definition(&mut self, global: GlobalId, span: Span) {
        let row = &self.tree[global];
        if row.is_defined() || row.identity.provenance == Provenance::Pattern {
            return;
        }
        if self.is_pointer_conversion(global) {
            self.define_pointer_conversion(global);
        } else if self.is_synthesized(global) || self.deferred.has_body(global) {
            self.instantiating(Activity::Definition(global), span, |checker| {
                checker.read_body(global) || checker.synthesize_body(global)
            });
        } else if row.identity.provenance != Provenance::Written {
            self.hooks.instantiator.instantiate_definition(self, global, span);
        }
    }

    fn is_synthesized(&self, global: GlobalId) -> bool {
        let function = &self.tree[global].function;
        function.is(FunctionFlags::DEFAULTED) || function.inherits.is_some()
    }

    /// What a step does, to follow "while".
    pub fn activity_text(&self, activity: Activity) -> String {
        let name = |entity| self.tree.entity_name(entity, &self.unit.names);
        match activity {
            Activity::Class(class) => {
                format!("instantiating `{}`", self.tree.type_name(self.tree[class].ty, &self.unit.names))
            }
            Activity::Definition(global) if self.tree[global].identity.provenance == Provenance::Written => {
                format!("defining `{}`", name(Entity::Global(global)))
            }
            Activity::Definition(global) => format!("instantiating `{}`", name(Entity::Global(global))),
            Activity::Substitution(Specialization { template, .. }) => {
                format!("substituting arguments into `{}`", name(Entity::Template(template)))
            }
            Activity::Value => "instantiating a default value or a `noexcept`".to_owned(),
        }
    }

    /// `diagnostic`, leading with the user's line and followed by a short chain, if it arises in an instantiation.
    /// `None` if it is one more consequence, inside the library, of a line that already has its error.
    pub(crate) fn with_instantiations(&self, mut diagnostic: Diagnostic) -> Option<Diagnostic> {
        let steps = &self.templates.demands.steps;
        let chain = std::iter::successors(self.templates.demands.current, |&id| steps[id].parent).map(|id| steps[id]);
        let mut chain = chain.filter(|step| !step.span.is_none() && !self.is_in_library(step.span)).peekable();
        let Some(&first) = chain.peek() else { return Some(diagnostic) };
        diagnostic.stage = rcc_source::Stage::Instantiate;
        if self.is_in_library(diagnostic.span) {
            if !matches!(diagnostic.kind.class, Class::Error | Class::Fatal) {
                return Some(diagnostic);
            }
            if diagnostic.kind.class == Class::Error
                && self.unit.diagnostics.shown().iter().any(|it| it.span == first.span)
            {
                return None;
            }
            let inside = format!("this is where it fails, while {}", self.activity_text(first.activity));
            diagnostic.notes.truncate(1);
            diagnostic.notes.insert(0, Note::At(std::mem::replace(&mut diagnostic.span, first.span), inside));
            diagnostic.fixes.clear();
            chain.next();
        }
        let mut links: Vec<Step> = chain.collect();
        links.dedup_by_key(|step| step.span);
        // The outermost link is where the whole began, so it always stays.
        if links.len() > LINKS_SHOWN {
            links.drain(LINKS_SHOWN - 1..links.len() - 1);
        }
        let noted = |diagnostic: Diagnostic, step: &Step| {
            diagnostic.note(step.span, format!("while {}, which is needed here", self.activity_text(step.activity)))
        };
        Some(links.iter().fold(diagnostic, noted))
    }
}
