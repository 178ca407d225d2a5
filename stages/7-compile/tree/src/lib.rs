//! Phase 7's result: the types, declarations and typed tree of one unit.
//!
//! The checker builds a [`Tree`], and it is all that later stages see. Every implicit conversion is a node, every
//! name is resolved and every record is laid out, so a reader decides nothing. Nodes are flat plain data with typed
//! ids between them. A tree holds error nodes only if an error was reported.

mod allocation;
mod arguments;
mod arithmetic;
mod assembly;
mod class;
mod declaration;
mod entity;
mod expression;
mod form;
mod function;
mod initializer;
mod interning;
mod intrinsic;
mod layout;
mod name;
mod operator;
mod record;
mod statement;
mod template;
mod tree;
mod type_kind;
mod type_queries;
mod types;
pub mod view;
mod waivers;

pub use allocation::*;
pub use arithmetic::{IntegerKind, Scalar};
pub use assembly::*;
pub use class::*;
pub use declaration::*;
pub use entity::*;
pub use expression::*;
pub use form::*;
pub use function::*;
pub use initializer::{Image, Part, PartValue, Relocation, Target};
pub use intrinsic::{FloatTest, Intrinsic};
pub use layout::{Align, Layout, MemberRequest, Packing, Placement, RecordRequest};
pub use operator::Operator;
pub use rcc_dialect::{AtomicOp, FloatFormat, FloatKind};
pub use record::*;
pub use statement::*;
pub use template::*;
pub use tree::Tree;
pub use type_kind::*;
pub use types::{Extent, Qualifiers, Type, Types};
pub use waivers::Waivers;
