//! When two types agree, and how a value gets from one to another (C17 6.2.7, 6.3).

mod arithmetic;
mod assignment;
mod compatibility;
mod constant;
mod constant_expression;
mod implicit;
mod value;
mod wide_bit_field;

pub use assignment::Purpose;
pub(crate) use constant::CONST_IS_NO_CONSTANT;
pub(crate) use implicit::*;
