//! What classes need at run time, by the Itanium C++ ABI. The tree has worked out where everything lies.

mod base;
mod lifecycle;
mod member_pointer;
mod method;
mod rtti;
mod thunk;
mod type_info;
mod vtable;

pub use lifecycle::Receiver;
pub use type_info::is_in_runtime;
