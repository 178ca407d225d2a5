//! What rcc has to say about a program.
//!
//! Takes [`Diagnostic`]s from every stage and decides, in one place, which of them the user sees and how severe
//! they are. A diagnostic is data; the driver turns it into text.

mod diagnostic;
pub mod limits;
mod policy;
mod sink;

pub use diagnostic::{Class, Diagnostic, Fix, Kind, Note, Severity, WarningName, warning_names};
#[doc(hidden)]
pub use inventory;
pub use policy::{Pedantry, Policy, Setting};
#[doc(hidden)]
pub use rcc_source::Stage;
pub use sink::{Diagnostics, Pragma};
