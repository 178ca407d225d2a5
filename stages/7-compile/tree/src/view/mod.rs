//! The views of a finished tree. They need no recording, as the tree is the record.

mod ast;
mod byte_map;
mod declaration;
mod designator;
mod expression;
mod layout;
mod literal;
mod statement;

pub use ast::{AST, ast};
pub use layout::{LAYOUT, layout};
