//! Phase 7: constant evaluation.
//!
//! Takes an expression of the typed tree and gives its value, or the place and the [`Reason`] that keep it from
//! being a constant. One walk over the operators serves two worlds. The functions that take a [`Tree`] fold what GNU C
//! folds, which is more than the standard asks, but never an expression that has a side effect. Those that take a
//! [`Program`] run C++'s `constexpr` functions. The arithmetic is the target's, whatever the host's is, and [`Number`]
//! offers it on its own to stages that fold as they go.

mod address;
mod bounds;
mod complex;
mod evaluator;
pub mod float;
mod folding;
mod initializer;
mod intrinsic;
mod machine;
mod memory;
mod number;
mod object;
mod reason;
mod strict;
mod value;
mod vector;

pub use bounds::{Bounds, Enclosure, bounds, pointer_variable};
pub use machine::{
    Constants, MethodEntry, Program, ScalarValue, Strictness, initialize_local, scalar_value, static_image,
};
pub use number::{Accuracy, Number, Outcome};
use rcc_tree::{Cause, Conversion, ExprId, ExprKind, Image, Tree};
pub use reason::{NotConstant, Reason};
pub use strict::is_integer_constant_expression;

use crate::folding::Folding;

/// The value of an integer expression, or of a pointer that is a plain number, as [`rcc_tree::Scalar::wrap`] has it.
pub fn integer(tree: &Tree, expr: ExprId) -> Result<i128, NotConstant> {
    let number = number(tree, expr)?;
    if number.is_float() { Err(Reason::NotAnInteger.at(tree[expr].span)) } else { Ok(number.bits) }
}

/// The value of a real expression, or of a pointer that is a plain number.
pub fn number(tree: &Tree, expr: ExprId) -> Result<Number, NotConstant> {
    Folding::start(tree).number(expr)
}

/// Whether a scalar differs from zero.
pub fn truth(tree: &Tree, expr: ExprId) -> Result<bool, NotConstant> {
    Folding::start(tree).truth(expr)
}

/// Whether `expr` is a constant whose evaluation leaves the range of a signed type (C17 6.6p4).
pub fn overflows(tree: &Tree, expr: ExprId) -> bool {
    let mut evaluator = Folding::start(tree);
    evaluator.value(expr).is_ok() && evaluator.accuracy == Accuracy::Overflow
}

/// False if `expr` is an implicit conversion that changes the value of a constant (C23 6.7.2p6).
pub fn is_exact(tree: &Tree, expr: ExprId) -> bool {
    match tree[expr].kind {
        ExprKind::Convert(Conversion::Value(cause), operand) if cause != Cause::Cast => {
            let mut evaluator = Folding::start(tree);
            let Ok(value) = evaluator.value(operand) else { return true };
            evaluator.accuracy = Accuracy::Exact;
            evaluator.convert(value, tree[expr].ty).is_err() || evaluator.accuracy == Accuracy::Exact
        }
        _ => true,
    }
}

/// The contents of a static object that has the type and the value of `initializer`.
pub fn image(tree: &mut Tree, initializer: ExprId) -> Result<Image, NotConstant> {
    let span = tree[initializer].span;
    Folding::start(tree).initialize(initializer)?.into_image(tree, span)
}
