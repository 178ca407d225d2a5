//! Values that nothing takes.

use rcc_source::Span;
use rcc_tree::*;

use crate::inspector::Inspector;
use crate::kinds;
use crate::walk::{called, local, written};

impl Inspector<'_> {
    /// An expression that is a whole statement.
    pub fn discarded_value(&mut self, mut value: ExprId) {
        let tree = self.tree;
        if let ExprKind::Convert(Conversion::Discard, operand) = tree[value].kind
            && tree[operand].span == tree[value].span
        {
            value = operand;
        }
        let Expr { kind, span, ty, .. } = tree[if tree.is_void(tree[value].ty) { value } else { written(tree, value) }];
        let warning = || kinds::UNUSED_VALUE.at(span, "this computes a value, and does nothing with it");
        match kind {
            ExprKind::Assign { target, value } => {
                self.stepped_into_itself(target, value, span);
                if let (ExprKind::Local(local), Some(mentions)) = (tree[target].kind, &mut self.mentions) {
                    mentions.store(local);
                }
            }
            ExprKind::Call { .. } | ExprKind::MemberCall { .. } => self.discarded_result(written(tree, value)),
            ExprKind::Materialize(call, _) | ExprKind::Dereference(call) if called(tree, call).is_some() => {
                self.discarded_result(call);
            }
            _ if !self.wanted.values
                || span.is_from_macro()
                || self.line_before(span.start).is_none_or(|it| it.trim_end().ends_with(['(', ','])) => {}
            ExprKind::Binary(BinaryOp::Equal, ..) => self.report(warning().help("to assign, write `=`")),
            ExprKind::Binary(..) => self.report(warning()),
            ExprKind::Comma(first, last) => self.idle_after_comma(first, written(tree, last)),
            ExprKind::Global(_) if tree.signature(ty).is_some() => {
                self.report(warning().help("to call a function, write `()` after its name"));
            }
            _ => {}
        }
    }

    /// `n = n++;`, which is undefined in C (C17 6.5p2), and in C++17 leaves `n` as it was.
    fn stepped_into_itself(&mut self, target: ExprId, value: ExprId, span: Span) {
        if let ExprKind::Step { target: stepped, yields: Yields::Old, .. } = self.tree[written(self.tree, value)].kind
            && local(self.tree, stepped).is_some_and(|it| local(self.tree, target) == Some(it))
        {
            let warning = kinds::UNSEQUENCED.at(span, "this changes the variable twice, and may undo its own step");
            self.report(warning.help(format!("`{};` is enough", self.text_of(value))));
        }
    }

    /// `cin >> a, b;`
    fn idle_after_comma(&mut self, first: ExprId, last: ExprId) {
        let Expr { kind, span, ty, .. } = self.tree[last];
        if matches!(kind, ExprKind::Local(_)) && !ty.is(Qualifiers::VOLATILE) && self.between(first, last) == "," {
            let warning = kinds::UNUSED_VALUE.at(span, "nothing is done with this: the `,` has ended what came before");
            self.report(warning.help_if_any(self.is_cxx().then_some("a stream takes `<<` or `>>` before each item")));
        }
    }

    /// C23 6.7.13.3, [dcl.attr.nodiscard]
    fn discarded_result(&mut self, call: ExprId) {
        let (tree, Expr { ty, span, .. }) = (self.tree, self.tree[call]);
        let Some(function) = called(tree, call).filter(|_| !tree.is_void(ty)) else { return };
        let declared = tree.record_of(ty).map(|it| tree[it].span).or(tree.enum_of(ty).map(|it| tree[it].span));
        let asker = match declared.filter(|it| tree.not_to_discard.contains(&it.start)) {
            _ if tree[function].traits.contains(Traits::NO_DISCARD) => tree[function].span,
            Some(declared) => declared,
            None => return,
        };
        let message = format!(
            "the result of `{}` is ignored, and is not meant to be",
            tree.function_name(function, &self.unit.names)
        );
        let warning = kinds::UNUSED_RESULT.at(span, message).help("use it, or cast it to `void` if you are sure");
        self.report(warning.note(asker, "its declaration says so"));
    }
}
