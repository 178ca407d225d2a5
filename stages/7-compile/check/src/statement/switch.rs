//! `switch` and its labels (C17 6.8.4.2).

use rcc_source::Span;
use rcc_tree::{ExprId, Label, LabelId, LabelKind, Scalar, StmtId, StmtKind, Tree, Type};

use super::Breakable;
use super::jump::BarrierId;
use crate::{Checker, Pattern, kinds};

pub struct Switch {
    /// `None` if the value is faulty.
    scalar: Option<Scalar>,
    /// What C++ converts each `case` to.
    ty: Type,
    barrier: Option<BarrierId>,
    default: Option<LabelId>,
    cases: Vec<Case>,
}

/// The ends are [`in_order`].
struct Case {
    low: i128,
    high: i128,
    label: LabelId,
}

/// A key that sorts as the value does, even for an `unsigned __int128`, whose upper half reads as negative.
fn in_order(value: i128, scalar: Scalar) -> i128 {
    if scalar.is_signed() { value } else { value ^ i128::MIN }
}

impl Checker<'_> {
    /// Gives the promoted value.
    pub fn begin_switch(&mut self, value: ExprId) -> ExprId {
        let (value, ty) = match self.is_cxx() {
            true if self.is_in_template() => (self.kept_as_written(value), Type::UNRESOLVED),
            true => {
                let value = self.contextual_value(value, Tree::is_integer);
                self.switched(value)
            }
            false => self.switched(value),
        };
        let scalar = self.tree.scalar(self.type_of(value));
        let function = self.current_function();
        let switch = Switch { scalar, ty, barrier: function.barriers.innermost, default: None, cases: Vec::new() };
        function.enclosing.push(Breakable::Switch(switch));
        value
    }

    /// The promoted value, and the type of the cases: a scoped enumeration's are its own.
    fn switched(&mut self, value: ExprId) -> (ExprId, Type) {
        let value = self.value(value);
        let (ty, span) = (self.type_of(value), self.span_of(value));
        if !self.tree.is_integer(ty) {
            if let Some(cure) = self.cure_for_switch(ty) {
                let message =
                    format!("the value in a `switch` must be an integer, but this has type {}", self.quoted(ty));
                self.report(kinds::BAD_OPERAND.at(span, message).help(cure));
            }
            return (self.error_node(span), Type::ERROR);
        }
        let scoped = self.tree.enum_of(ty).filter(|&it| self.tree[it].is_scoped);
        let number = scoped.map_or(value, |it| {
            self.convert(value, Type::integer(self.tree[it].base), rcc_tree::Cause::IntegerPromotion)
        });
        let promoted = self.promote(number);
        (promoted, if scoped.is_some() { ty } else { self.type_of(promoted) })
    }

    fn case_value(&mut self, expr: ExprId) -> Option<i128> {
        let (what, ty) = ("the value of a `case`", self.innermost_switch()?.ty);
        if ty == Type::ERROR {
            return None;
        }
        if !self.is_cxx() {
            return self.integer_constant(expr, what);
        }
        if let rcc_tree::ArgumentValue::Integer(value) = self.converted_constant(expr, ty, what)? {
            Some(value)
        } else {
            None
        }
    }

    fn innermost_switch(&mut self) -> Option<&mut Switch> {
        let mut enclosing = self.current_function().enclosing.iter_mut().rev();
        enclosing.find_map(|it| if let Breakable::Switch(switch) = it { Some(switch) } else { None })
    }

    /// Checks that a label has a `switch` that can jump to it.
    fn is_in_switch(&mut self, keyword: &str, span: Span) -> bool {
        let Some(from) = self.innermost_switch().map(|switch| switch.barrier) else {
            self.report(kinds::MISPLACED_STATEMENT.at(span, format!("`{keyword}` can stand only in a `switch`")));
            return false;
        };
        let to = self.current_function().barriers.innermost;
        self.check_route(from, to, span);
        true
    }

    /// `case low:`, or GNU C's `case low ... high:`
    pub fn case_label(&mut self, low: ExprId, high: Option<ExprId>, span: Span) -> StmtId {
        if self.is_in_template() && self.is_in_switch("case", span) {
            return self.pattern_statement(Pattern::Case(low, high), span);
        }
        let kind = self.case(low, high, span).map_or(StmtKind::Empty, StmtKind::Label);
        self.statement(kind, span)
    }

    fn case(&mut self, low: ExprId, high: Option<ExprId>, span: Span) -> Option<LabelId> {
        self.is_in_switch("case", span).then_some(())?;
        let low = self.case_value(low)?;
        let high = high.map_or(Some(low), |high| {
            self.extension(span, "a range of values in a `case`");
            self.case_value(high)
        })?;
        let scalar = self.innermost_switch()?.scalar?;
        let (low, high) = (scalar.wrap(low), scalar.wrap(high));
        if in_order(low, scalar) > in_order(high, scalar) {
            self.report(kinds::EMPTY_CASE.at(span, "this range is empty"));
            return None;
        }
        let label = self.tree.labels.push(Label { kind: LabelKind::Case { low, high }, span });
        self.innermost_switch()?.cases.push(Case { low: in_order(low, scalar), high: in_order(high, scalar), label });
        Some(label)
    }

    pub fn default_label(&mut self, span: Span) -> StmtId {
        let label = self.tree.labels.push(Label { kind: LabelKind::Default, span });
        if self.is_in_switch("default", span)
            && let Some(earlier) = self.innermost_switch().and_then(|switch| switch.default.replace(label))
        {
            let twice = kinds::BAD_CASE.at(span, "this `switch` already has a `default`");
            self.report(twice.note(self.tree[earlier].span, "it is here"));
        }
        self.statement(StmtKind::Label(label), span)
    }

    pub fn end_switch(&mut self, value: ExprId, body: StmtId, span: Span) -> StmtId {
        let Some(Breakable::Switch(mut switch)) = self.current_function().enclosing.pop() else { return body };
        switch.cases.sort_by_key(|case| case.low);
        for pair in switch.cases.windows(2).filter(|pair| pair[1].low <= pair[0].high) {
            let (earlier, later) = (pair[0].label.min(pair[1].label), pair[0].label.max(pair[1].label));
            let twice = kinds::BAD_CASE.at(self.tree[later].span, "this `switch` already has a `case` with this value");
            self.report(twice.note(self.tree[earlier].span, "it is here"));
        }
        let labels =
            self.tree.label_lists.add(switch.default.into_iter().chain(switch.cases.iter().map(|case| case.label)));
        self.statement(StmtKind::Switch { value, body, labels }, span)
    }
}
