//! Expressions (C17 6.5). Each builder checks its operands, converts them, and gives one node.

mod assignment;
mod binary;
mod call;
mod cast;
mod conditional;
mod cxx;
mod generic;
mod literal;
mod member;
mod name;
mod size;
mod temporary;
mod unary;
mod vector;

pub use call::Callee;
pub use cxx::DeclaredTypes;
pub use generic::Association;
