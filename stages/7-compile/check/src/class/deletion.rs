//! Why the compiler cannot write a special member, and the notes that say so.

use rcc_diagnostics::Diagnostic;
use rcc_tree::*;

use super::Special;
use super::part::Part;
use crate::Checker;

/// Why a defaulted function is deleted.
#[derive(Clone, Copy)]
pub(super) enum Obstacle {
    DeclaresMove,
    Closure,
    Uninitialized(Part),
    Unassignable(Part),
    RvalueReference(Part),
    SecondReceiver(Part),
    Missing(Part, Special),
    Ambiguous(Part, Special),
    Inaccessible(Part, GlobalId),
    Deleted(Part, GlobalId),
    NontrivialVariant(Part, GlobalId),
}

impl Checker<'_> {
    /// `report`, with notes that say why `function` is deleted, down to the first cause.
    pub(crate) fn with_reason_for_deletion(&mut self, mut report: Diagnostic, mut function: GlobalId) -> Diagnostic {
        loop {
            if let Some(whole) = self.missing_hash(function, report.span) {
                return whole;
            }
            let Global { function: details, span, .. } = self.tree[function];
            let is_computed = details.is(FunctionFlags::DEFAULTED | FunctionFlags::IMPLICIT);
            let job = self.job_of(function).filter(|_| is_computed);
            let Some(Err(obstacle)) = job.map(|job| self.examine(function, job)) else {
                return report.note(span, format!("{} is deleted here", self.quoted_entity(Entity::Global(function))));
            };
            // The steps through a library's private classes say nothing to its user.
            if let Obstacle::Deleted(part, callee) = obstacle
                && self.is_in_library(part.span)
                && let Some(tag) = self.tree[callee].owner.class().and_then(|class| self.tree[class].tag)
                && self.text(tag).starts_with('_')
            {
                function = callee;
                continue;
            }
            let (part, reason) = self.describe_obstacle(obstacle);
            report = match part {
                Some(part) => report.note(part.span, format!("{} {reason}", self.quoted_part(part))),
                None => report.note(span, reason),
            };
            match obstacle {
                Obstacle::Deleted(_, callee) if report.notes.len() < 4 => function = callee,
                _ => return report,
            }
        }
    }

    fn describe_obstacle(&self, obstacle: Obstacle) -> (Option<Part>, String) {
        let verb = |special| match special {
            Special::DefaultConstructor => "constructed with no arguments",
            Special::CopyConstructor => "copied",
            Special::MoveConstructor => "moved",
            Special::CopyAssignment | Special::MoveAssignment => "assigned",
            Special::Destructor => "destroyed",
        };
        let needs = |function, why| format!("needs {}, which is {why}", self.quoted_entity(Entity::Global(function)));
        let (part, reason) = match obstacle {
            Obstacle::DeclaresMove => return (None, "a class that declares a move gets no implicit copy".into()),
            Obstacle::Closure => return (None, "a lambda cannot be assigned".into()),
            Obstacle::Uninitialized(part) => (part, "must have a value, but has no initializer".into()),
            Obstacle::Unassignable(part) => (part, "is `const` or a reference, so it cannot be assigned".into()),
            Obstacle::RvalueReference(part) => (part, "is an rvalue reference, so it cannot be copied".into()),
            Obstacle::SecondReceiver(part) => (part, "gives a constructor that another base gives too".into()),
            Obstacle::Missing(part, special) => (part, format!("cannot be {}", verb(special))),
            Obstacle::Ambiguous(part, special) => (part, format!("can be {} in more than one way", verb(special))),
            Obstacle::Inaccessible(part, function) => (part, needs(function, "inaccessible")),
            Obstacle::Deleted(part, function) => (part, needs(function, "deleted")),
            Obstacle::NontrivialVariant(part, function) => (part, needs(function, "not called in a union")),
        };
        (Some(part), reason)
    }
}
