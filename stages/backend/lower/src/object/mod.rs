//! How C++'s objects come to life and end.
//!
//! A prvalue of a class is a *recipe*: it has no address, and is followed right where its object is to be
//! ([dcl.init]). `recipe.rs` does that, `temporary.rs` supplies an object where the program names none, and the other
//! files deal with arrays, with `new` and `delete`, and with static storage.

mod allocation;
mod array;
mod recipe;
mod statics;
mod temporary;
mod zero;

use rcc_ir::{Address, Bookmark};
use rcc_tree::LocalId;
pub use zero::NullMembers;

/// The objects that the expression being lowered refers to without naming them.
#[derive(Clone, Copy, Default)]
pub struct Objects {
    /// The variable whose initializer it is.
    variable: Option<LocalId>,
    /// The start of the outermost operator in the full-expression that may skip it.
    conditional: Option<Bookmark>,
    /// The aggregate whose elements are being initialized.
    aggregate: Option<Address>,
    /// What `this` points to in a default member initializer.
    pub this: Option<Address>,
    pub source_element: Option<Address>,
    pub caught: Option<Address>,
}
