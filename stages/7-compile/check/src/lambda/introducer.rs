//! What stands between a lambda's brackets ([expr.prim.lambda.capture]).

use rcc_source::{Name, Span};
use rcc_tree::*;
use serde::{Deserialize, Serialize};

use super::OpenLambda;
use super::{CaptureMode, Captured};
use crate::{Checker, Description, Purpose, kinds};

/// One item between a lambda's brackets.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct WrittenCapture {
    pub mode: CaptureMode,
    pub taken: Taken,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Taken {
    This,
    /// In a template this may be a pack.
    Named(Entity),
    /// `name = value`
    Value(Name, Initializer),
}

impl Checker<'_> {
    /// Gives the variable that the capture declares, if it does.
    pub(super) fn explicit_capture(
        &mut self,
        closure: RecordId,
        &WrittenCapture { mode, taken, span }: &WrittenCapture,
    ) -> Option<LocalId> {
        let captured = match taken {
            Taken::Value(name, initializer) => return Some(self.value_capture(closure, name, mode, initializer, span)),
            Taken::This if self.context.this.is_some() => Captured::This,
            Taken::This => return self.refuse_capture(span, "there is no `this` here to capture"),
            Taken::Named(Entity::Local(local)) => Captured::Variable(local),
            Taken::Named(Entity::Alias(_)) if self.is_in_template() => return self.note_named_capture(taken, span),
            Taken::Named(Entity::Alias(alias)) if let Some((Entity::Local(local), _)) = self.tree[alias].part => {
                let is_known =
                    self.lambdas.closures[&closure].captures.iter().any(|it| it.captured == Captured::Variable(local));
                return (!is_known).then(|| self.add_capture(closure, Captured::Variable(local), mode, span)).and(None);
            }
            Taken::Named(_) => {
                return self
                    .refuse_capture(span, "only a local variable can be captured; a member is reached through `this`");
            }
        };
        let known = &self.lambdas.closures[&closure];
        if known.captures.iter().any(|it| it.captured == captured)
            || (captured != Captured::This && known.default == Some(mode))
        {
            return self.refuse_capture(span, "this is already captured");
        }
        self.add_capture(closure, captured, mode, span);
        self.note_named_capture(taken, span)
    }

    /// The lambdas around this one must have what it captures.
    fn note_named_capture(&mut self, taken: Taken, span: Span) -> Option<LocalId> {
        self.note_wanted(if let Taken::Named(entity) = taken { Some(entity) } else { None }, span);
        None
    }

    pub(super) fn refuse_capture(&mut self, span: Span, message: &str) -> Option<LocalId> {
        self.report(kinds::BAD_CAPTURE.at(span, message));
        None
    }

    /// `name = value` is `auto name = value`, for a variable that lives in the closure.
    fn value_capture(
        &mut self,
        closure: RecordId,
        name: Name,
        mode: CaptureMode,
        initializer: Initializer,
        span: Span,
    ) -> LocalId {
        let declared = if mode == CaptureMode::Copy {
            Type::AUTO
        } else {
            self.tree.types.reference(Type::AUTO, ReferenceKind::Lvalue)
        };
        if self.is_in_template() {
            return self.tree.locals.push(Local { is_dependent: true, ..Local::new(Some(name), declared, span) });
        }
        let ty = self.deduce_placeholder(declared, initializer, span);
        let (local, value) = (
            self.tree.locals.push(Local::new(Some(name), ty, span)),
            self.initialize(ty, initializer, Purpose::Initializer, span),
        );
        self.add_capture(closure, Captured::Variable(local), mode, span);
        if let Some(capture) = self.lambdas.closures.get_mut(&closure).and_then(|it| it.captures.last_mut()) {
            capture.value = Some(value);
        }
        local
    }

    /// [expr.prim.lambda.capture]
    pub(super) fn check_parameters_against_captures(&mut self, lambda: &OpenLambda, description: &Description) {
        let captured = |capture: &WrittenCapture| match capture.taken {
            Taken::Value(name, _) => Some(name),
            Taken::Named(Entity::Local(local)) => self.tree[local].name,
            _ => None,
        };
        let mut parameters = self.tree[description.function.formals].iter().map(|formal| self.tree[formal.local]);
        if let Some(clash) =
            parameters.find(|it| it.name.is_some() && lambda.captures.iter().any(|c| captured(c) == it.name))
        {
            self.report(
                kinds::BAD_CAPTURE.at(clash.span, "this parameter has the name of one of the lambda's captures"),
            );
        }
    }
}
