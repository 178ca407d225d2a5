//! One function for each rule of the grammar (C23 annex A.2), with the rule above it. In the rules, `[x]` is optional
//! and `{x}` may repeat; literal brackets and braces are quoted.

mod assembly;
mod attribute;
mod control;
mod cxx;
mod declaration;
mod declarator;
mod expression;
mod initializer;
mod operator;
mod primary;
mod specifier;
mod statement;
mod tag;

pub use cxx::{Pending, READER};
pub use specifier::names_a_type;
