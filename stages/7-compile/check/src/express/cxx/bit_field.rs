//! Glvalues that designate bit-fields. In C++ a `?:` can be one ([expr.cond]).

use rcc_tree::*;

use crate::Checker;

impl Checker<'_> {
    /// Whether `glvalue` is a bit-field or may turn out to be, so that no pointer or reference can lead to it.
    pub(crate) fn is_bit_field_object(&self, mut glvalue: ExprId) -> bool {
        loop {
            glvalue = match self.tree[glvalue].kind {
                _ if self.tree[glvalue].category == Category::Rvalue => return false,
                ExprKind::Conditional { then, .. } if self.is_bit_field_object(then) => return true,
                ExprKind::Conditional { otherwise: inner, .. }
                | ExprKind::Comma(_, inner)
                | ExprKind::Convert(Conversion::Relabel, inner) => inner,
                _ => return self.tree.bit_field(glvalue).is_some(),
            };
        }
    }

    /// Whether only a condition can tell which bits `glvalue` designates.
    pub(crate) fn may_choose_bits(&self, glvalue: ExprId) -> bool {
        self.is_bit_field_object(glvalue) && self.tree.bit_field(glvalue).is_none()
    }

    /// Applies `change` to `target`. An address cannot say which bits a `?:` has chosen, so a change to a bit-field
    /// goes into each branch.
    pub(super) fn in_each_branch(&mut self, target: ExprId, change: &impl Fn(&mut Self, ExprId) -> ExprId) -> ExprId {
        let Expr { kind, span, .. } = self.tree[target];
        match kind {
            _ if self.is_throw(target) => target,
            _ if !self.may_choose_bits(target) => change(self, target),
            ExprKind::Comma(effects, last) => {
                let changed = self.in_each_branch(last, change);
                self.sequenced(effects, changed, span)
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                let then = self.in_each_branch(then, change);
                let otherwise = if self.is_faulty(then) { then } else { self.in_each_branch(otherwise, change) };
                self.cxx_conditional(condition, Some(then), otherwise, span)
            }
            _ => change(self, target),
        }
    }

    /// As [`in_each_branch`](Self::in_each_branch), for a change with a `value`, which is evaluated first.
    pub(super) fn assigning(
        &mut self,
        target: ExprId,
        value: ExprId,
        change: &impl Fn(&mut Self, ExprId, ExprId) -> ExprId,
    ) -> ExprId {
        if !self.may_choose_bits(target) || !self.tree.is_scalar(self.type_of(value)) {
            return self.in_each_branch(target, &|this, target| change(this, target, value));
        }
        let (value, span) = (self.value(value), self.span_of(value));
        let (saved, assignment) = self.save(value);
        let value = self.read_local(saved, span);
        let changed = self.in_each_branch(target, &|this, target| change(this, target, value));
        self.sequenced(assignment, changed, self.span_of(changed))
    }
}
