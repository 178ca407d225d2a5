//! Making classes, functions and variables from their templates ([temp.inst]).

mod class;
mod function;
mod member_template;
mod variable;

pub(crate) use class::instantiate_class;
pub(crate) use function::{instantiate_body, specialize_function};
pub(crate) use member_template::prepare;
pub(crate) use variable::{instantiate_variable, specialize_variable};
