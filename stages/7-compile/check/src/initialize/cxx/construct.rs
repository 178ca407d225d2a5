//! Initializing an object of a class by one of its constructors.

use rcc_source::Span;
use rcc_tree::*;

use super::Destination;
use crate::convert::{Latitude, Purpose, Route};
use crate::overload::{CallStyle, Constructors, Contest, Subject, Verdict};
use crate::{Checker, Sought};

impl Checker<'_> {
    pub(crate) fn construct(
        &mut self,
        to: Destination,
        class: RecordId,
        arguments: &[ExprId],
        which: Constructors,
    ) -> ExprId {
        if arguments.iter().any(|&it| self.is_faulty(it)) || !self.require_complete(to.ty, to.span, "this object") {
            return self.error_node(to.span);
        }
        if let &[only] = arguments
            && self.is_recipe_for(only, class)
        {
            return only;
        }
        let mut contest = Contest::new(arguments, to.span);
        self.enter_constructors(&mut contest, class, which);
        match self.decide(&contest, Subject::Constructor(to.ty)) {
            Some(index) => self.construct_by(class, &contest, index),
            None => self.error_node(to.span),
        }
    }

    /// [dcl.init]p17.6.1: a prvalue of the class initializes the object itself, and nothing is copied. A base is laid out
    /// unlike a whole object, so for that the prvalue must be a constructor's.
    pub(super) fn is_recipe_for(&self, source: ExprId, class: RecordId) -> bool {
        let Expr { kind, ty, category, .. } = self.tree[source];
        category == Category::Rvalue
            && self.tree.record_of(ty) == Some(class)
            && (self.context.base_subobject != Some(class) || matches!(kind, ExprKind::Construct { .. }))
    }

    /// Calls the winner. As in GCC, a conversion function's result is not copied or moved (core issue 2327).
    pub(super) fn construct_by(&mut self, class: RecordId, contest: &Contest, index: usize) -> ExprId {
        let is_base = self.context.base_subobject == Some(class);
        if let ([sequence], &[source], false) = (&contest.viable[index].sequences[..], &contest.operands[..], is_base)
            && let Route::User(converter) = sequence.route
            && self.tree.record_of(sequence.standard.to) == Some(class)
            && let Some(signature) = self.tree.signature(self.tree[converter.chosen.function].ty)
            && self.tree.record_of(signature.result) == Some(class)
            && self.type_of(source) != Type::UNRESOLVED
        {
            return self.user_converted(sequence, source);
        }
        self.invoke_winner(contest, index, CallStyle::Plain)
    }

    /// [dcl.init]p8: value-initialization starts from zeros, unless the user has provided the default constructor.
    pub(super) fn zeroed_first(&mut self, constructed: ExprId) -> ExprId {
        let Expr { kind, ty, span, .. } = self.tree[constructed];
        match kind {
            ExprKind::Uninitialized => self.rvalue(ExprKind::Zero(None), ty, span),
            ExprKind::Construct { constructor, .. } if !self.is_users_constructor(constructor) => {
                self.rvalue(ExprKind::Zero(Some(constructed)), ty, span)
            }
            _ => constructed,
        }
    }

    fn is_users_constructor(&self, constructor: GlobalId) -> bool {
        let details = &self.tree[constructor].function;
        details.is(FunctionFlags::USER_PROVIDED) || !details.is(FunctionFlags::DEFAULTED) || details.inherits.is_some()
    }

    /// [class.copy.elision]: copy-initializes `ty` from `value`, which names a local variable that may be moved from.
    pub fn initialize_by_move(&mut self, ty: Type, value: ExprId, purpose: Purpose) -> ExprId {
        let span = self.span_of(value);
        let mut source = value;
        if let Some(class) = self.tree.record_of(ty)
            && self.complete(ty, span)
        {
            let expiring = self.expiring(value);
            if self.converting_constructor(class, expiring).is_some_and(|it| self.takes_rvalue_reference(it)) {
                source = expiring;
            }
        }
        self.initialize(ty, Initializer::Copy(source), purpose, span)
    }

    /// The function with which copy-initialization would make `class` from `source`.
    fn converting_constructor(&mut self, class: RecordId, source: ExprId) -> Option<GlobalId> {
        let Expr { ty, span, .. } = self.tree[source];
        if !self.is_kind_of(ty, class, span) {
            let Route::User(selected) = self.sequence(source, self.tree[class].ty, Latitude::Implicit)?.route else {
                return None;
            };
            return Some(selected.chosen.function);
        }
        let mut contest = Contest::new(&[source], span);
        self.enter_constructors(&mut contest, class, Constructors::Converting);
        let Verdict::Winner(index) = self.verdict(&contest) else { return None };
        Some(contest.viable[index].selected()?.chosen.function)
    }

    fn takes_rvalue_reference(&self, function: GlobalId) -> bool {
        let first = self.tree.signature(self.tree[function].ty).and_then(|it| self.tree.types.parameters(it).first());
        first.is_some_and(|&first| matches!(self.tree.kind(first), TypeKind::Reference(_, ReferenceKind::Rvalue)))
    }
}
