//! Declarations and definitions (C17 6.7, 6.9).

mod attributes;
mod declarator;
mod enumeration;
mod file_scope;
mod function;
mod linkage;
mod parameters;
mod pragma;
mod record;
mod specifiers;
mod tag;
mod variable;

pub use attributes::{AttributeArgument, Attributes};
pub use declarator::{ArraySuffix, Declarator, Derivation, TypeName, WrittenLength};
pub use enumeration::Enumerators;
pub(crate) use file_scope::FileScope;
pub use function::FunctionHead;
pub use parameters::ParameterList;
pub use record::Members;
pub use specifiers::{SpecifierList, Specifiers};
pub use tag::{TagKind, TagUse};
pub use variable::Declaration;
