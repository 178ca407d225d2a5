//! The System V ABI for x86-64: how values of C's types travel between functions.
//!
//! The [`Classifier`] cuts a type into register-sized pieces or sends it to memory. The caller's side is in `call`, the
//! callee's in `entry` and `result`, and `va_arg` in `variadic`. The code generator then only hands out registers in order.

mod call;
mod classify;
mod entry;
mod piece;
mod result;
mod variadic;

use rcc_ir::Arity;
use rcc_tree::{Align, Prototype, Signature, Tree, Type};

pub use call::{Order, Values, unwinding_of};
pub use classify::Classifier;
pub use result::Returning;

/// The alignment of a variable. An array of 16 bytes or more is aligned to 16 (psABI 3.1.2).
pub fn variable_align(tree: &Tree, ty: Type, declared: Option<Align>) -> u32 {
    let is_large_array = tree.is_array(ty) && (tree.size(ty) >= 16 || tree.has_variable_size(ty));
    let least = if is_large_array { Align::FUNDAMENTAL } else { Align::BYTE };
    declared.unwrap_or_else(|| tree.align(ty).max(least)).bytes() as u32
}

pub fn arity_of_definition(signature: Signature) -> Arity {
    if signature.prototype == Prototype::Variadic { Arity::Variadic } else { Arity::Fixed }
}

/// With no prototype in sight, the callee may be variadic (psABI 3.5.7).
fn arity_of_call(signature: Signature) -> Arity {
    if signature.prototype == Prototype::Fixed { Arity::Fixed } else { Arity::Variadic }
}

/// The alignment of an argument on the stack, on which a typedef's attributes have no say.
fn stack_align(tree: &Tree, ty: Type) -> u32 {
    tree.align(tree.types.canonical(ty).unqualified()).bytes().max(8) as u32
}
