//! The warnings that need no graph of the flow of control, a file for each topic.

mod arithmetic;
mod call;
mod class;
mod comparison;
mod condition;
pub mod declaration;
mod discarded;
mod format;
pub mod headers;
pub mod heap;
mod indentation;
mod logic;
mod loops;
mod memory;
mod slips;
pub mod unused;
