//! Declarations and definitions (C17 6.7, 6.9).

mod alias;
mod array;
mod attributes;
mod builtin_types;
mod constant;
mod cxx;
mod declarator;
mod deprecation;
mod enumeration;
mod file_scope;
mod function;
mod inline;
mod linkage;
mod mode;
mod parameters;
mod pragma;
mod record;
mod specifiers;
mod tag;
mod variable;
mod vector;

pub use array::{ArraySuffix, WrittenLength};
pub(crate) use attributes::Site;
pub use attributes::{AttributeArgument, Attributes};
pub use cxx::*;
pub use declarator::{Declarator, Derivation, TypeName};
pub use enumeration::Enumerators;
pub(crate) use file_scope::FileScope;
pub use function::FunctionHead;
pub use linkage::Defines;
pub use parameters::ParameterList;
pub use record::Members;
pub use specifiers::{Said, SpecifierList, Specifiers, StorageClass};
pub use tag::{TagKind, TagUse};
pub use variable::Declaration;
