//! The standard's own, narrower, idea of an integer constant.

use rcc_tree::{Cause, Conversion, ExprId, ExprKind, Tree};
use smallvec::{SmallVec, smallvec};

use crate::object::whole_object;

/// C17 6.6p3 and p6, with C23's `constexpr` objects. As in GCC, a builtin that folds counts as a constant.
pub fn is_integer_constant_expression(tree: &Tree, expr: ExprId) -> bool {
    has_only_constant_operands(tree, expr) && crate::number(tree, expr).is_ok()
}

/// Looks at right operands first, so that a long sum of variables is given up at once.
fn has_only_constant_operands(tree: &Tree, expr: ExprId) -> bool {
    let mut unseen: SmallVec<[ExprId; 16]> = smallvec![expr];
    while let Some(expr) = unseen.pop() {
        match tree[expr].kind {
            _ if !tree.is_integer(tree[expr].ty) => return false,
            ExprKind::Intrinsic(..) => {}
            ExprKind::Convert(Conversion::Value(Cause::Cast), operand) if is_constant(tree, operand) => {}
            ExprKind::Convert(Conversion::Value(_), operand) | ExprKind::Unary(_, operand) => unseen.push(operand),
            ExprKind::Binary(_, left, right)
            | ExprKind::Logical(_, left, right)
            | ExprKind::OrElse(left, right)
            | ExprKind::Comma(left, right) => unseen.extend([left, right]),
            ExprKind::Conditional { condition, then, otherwise } => unseen.extend([condition, then, otherwise]),
            _ if is_constant(tree, expr) => {}
            _ => return false,
        }
    }
    true
}

/// Whether `expr` is an arithmetic constant as it stands, written out or named.
fn is_constant(tree: &Tree, expr: ExprId) -> bool {
    match tree[expr].kind {
        _ if !tree.is_arithmetic(tree[expr].ty) => false,
        ExprKind::Integer(..) | ExprKind::Float(_) | ExprKind::Enumerator(_) => true,
        ExprKind::Convert(Conversion::Load, lvalue) => {
            let constant = match whole_object(tree, lvalue) {
                ExprKind::Local(id) | ExprKind::CompoundLiteral { object: id, .. } => tree[id].constant,
                ExprKind::Global(id) => tree[id].constant,
                _ => None,
            };
            constant.is_some_and(|constant| constant.is_constexpr)
        }
        _ => false,
    }
}
