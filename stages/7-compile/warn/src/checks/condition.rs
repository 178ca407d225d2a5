//! Conditions that test something other than they seem to, and a `switch` that misses a value.

use rcc_tree::*;

use crate::inspector::Inspector;
use crate::kinds;
use crate::walk::written;

impl Inspector<'_> {
    /// `opening` is what stands before the condition if it has parentheses of its own.
    pub fn condition(&mut self, condition: ExprId, opening: &str) {
        let Expr { kind, span, .. } = self.tree[written(self.tree, condition)];
        match kind {
            // By custom, such parentheses say that an assignment is meant.
            ExprKind::Assign { target, .. }
                if span.start == self.tree[target].span.start
                    && self
                        .line_before(span.start)
                        .is_some_and(|it| !it.replace([' ', '\t'], "").ends_with(opening)) =>
            {
                let warning = kinds::PARENTHESES.at(span, "this condition assigns with `=`, and does not compare");
                self.report(warning.help("write `==` to compare, or put the assignment in parentheses if it is meant"));
            }
            ExprKind::Global(it)
                if self.tree[it].kind == GlobalKind::Function
                    && !self.tree[it].traits.contains(Traits::WEAK)
                    && !span.is_from_macro()
                    && self.unit.sources.text(span) == self.name(self.tree[it].name) =>
            {
                let warning = kinds::FUNCTION_AS_TRUTH.at(span, "this function is not called, so this is always true");
                self.report(warning.help("to call a function, write `()` after its name"));
            }
            _ => {}
        }
    }

    pub fn switch(&mut self, value: ExprId, labels: &[LabelId]) {
        if let Some(&first) = self.unhandled_enumerators(value, labels).unwrap_or_default().first() {
            let message = format!("this `switch` has no case for `{}`", self.name(Some(self.tree[first].name)));
            self.report(kinds::UNHANDLED_ENUMERATOR.at(self.tree[value].span, message).help("add one, or a `default`"));
        }
    }

    /// For a `switch` with no `default`.
    pub fn has_case_for_each_value(&self, value: ExprId, labels: &[LabelId]) -> bool {
        let is_truth = self.tree.kind(self.tree[written(self.tree, value)].ty) == TypeKind::Integer(IntegerKind::Bool);
        (is_truth && labels.len() > 1) || self.unhandled_enumerators(value, labels).is_some_and(|it| it.is_empty())
    }

    /// `None` unless a `switch` is over an enumeration and has no `default`.
    fn unhandled_enumerators(&self, value: ExprId, labels: &[LabelId]) -> Option<Vec<EnumeratorId>> {
        let tree = self.tree;
        let enumeration = tree.enum_of(tree[written(tree, value)].ty)?;
        let range = |&label: &LabelId| match tree[label].kind {
            LabelKind::Case { low, high } => Some(low..=high),
            _ => None,
        };
        let cases: Vec<_> = labels.iter().map(range).collect::<Option<_>>()?;
        let has_case =
            |value| cases.get(cases.partition_point(|it| *it.end() < value)).is_some_and(|it| it.contains(&value));
        Some(tree[tree[enumeration].enumerators].iter().copied().filter(|&it| !has_case(tree[it].value)).collect())
    }
}
