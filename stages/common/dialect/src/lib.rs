//! Which language a unit is written in.
//!
//! Gives the [`Dialect`] that selects each stage's rules, and the tables of keywords, builtins and attributes that
//! the preprocessor's `__has_*` tests and the checker share, so that the two cannot disagree.

mod attribute;
mod builtin;
mod charset;
pub mod cxx20;
mod float;

mod keyword;
mod library;
mod options;
mod processor;
mod standard;
mod type_trait;

pub use attribute::{Attribute, has_attribute, has_c_attribute, without_underscores};
pub use builtin::*;
pub use charset::Charset;
pub use float::{FloatFormat, FloatKind};
pub use keyword::Keyword;
pub use library::{LibraryFunction, LibraryType};
pub use options::{CharSign, Dialect, Feature, Flavour, InlineRules, Library};
pub use processor::{Extensions, Processor, Tuning};
pub use standard::{Language, Standard};
pub use type_trait::{Arity, TypeTrait};
