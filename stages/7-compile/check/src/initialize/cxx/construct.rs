//! Initializing an object of a class by one of its constructors.

use rcc_tree::*;

use super::Destination;
use crate::Checker;
use crate::convert::{Latitude, Purpose, Route};
use crate::overload::{CallStyle, Constructors, Contest, Subject, Verdict};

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

    /// Calls the winner, unless a conversion function can make the object in its place.
    pub(super) fn construct_by(&mut self, class: RecordId, contest: &Contest, index: usize) -> ExprId {
        let winner = &contest.viable[index];
        if self.is_elided(winner)
            && self.context.base_subobject != Some(class)
            && self.type_of(contest.operands[0]) != Type::UNRESOLVED
        {
            return self.user_converted(&winner.sequences[0], contest.operands[0]);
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
        let expiring = if self.tree.record_of(self.type_of(value)).is_some() { self.expiring(value) } else { value };
        let source = if expiring != value && self.can_be_moved(expiring, ty) { expiring } else { value };
        self.initialize(ty, Initializer::Copy(source), purpose, self.span_of(value))
    }

    /// Whether overload resolution finds a way from the xvalue `source` to `ty`. As in GCC, a deleted one does not count.
    pub(crate) fn can_be_moved(&mut self, source: ExprId, ty: Type) -> bool {
        let Expr { ty: from, span, .. } = self.tree[source];
        let selected = match self.tree.record_of(ty).filter(|&class| self.is_kind_of(from, class, span)) {
            Some(class) => {
                let mut contest = Contest::new(&[source], span);
                self.enter_constructors(&mut contest, class, Constructors::Converting);
                if let Verdict::Winner(index) = self.verdict(&contest) {
                    contest.viable[index].selected()
                } else {
                    None
                }
            }
            None => match self.sequence(source, ty, Latitude::Implicit).map(|sequence| sequence.route) {
                Some(Route::User(selected)) => Some(selected),
                _ => None,
            },
        };
        selected.is_some_and(|it| !self.tree[it.chosen.function].function.is(FunctionFlags::DELETED))
    }
}
