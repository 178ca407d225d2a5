//! What phase 8 shows of its work.

mod deduction;
mod instantiations;

pub use deduction::DEDUCTION;
pub(crate) use deduction::deduction;
pub use instantiations::INSTANTIATIONS;
pub(crate) use instantiations::instantiations;
