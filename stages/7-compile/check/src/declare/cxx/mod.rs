//! The declarations whose rules are C++'s own, but for functions, classes and templates ([dcl.dcl], [dcl.decl]).

mod bare;
mod binding;
mod compound;
mod definition;
mod describe;
mod description;
mod entity;
mod enumeration;
mod namespace;
mod storage;
mod typedef;

pub use description::*;
pub use enumeration::{EnumHead, OpenEnum};
pub use namespace::NamespaceHead;
pub(crate) use storage::Counted;
