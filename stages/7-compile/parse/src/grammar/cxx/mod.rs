//! The rules that are C++'s own ([gram]). Operators, blocks, attributes and `asm` are shared with C.

mod allocation;
mod ambiguity;
mod class;
mod declaration;
mod declarator;
mod deferred;
mod enumeration;
mod expression;
mod function;
mod lambda;
mod name;
mod namespace;
mod primary;
mod specifier;
mod statement;
mod template;
mod type_name;
mod unqualified;

pub use deferred::{Pending, READER};
pub use template::Heads;
