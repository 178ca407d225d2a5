//! Phase 7, the meaning: the rules of the language.
//!
//! The parser calls the [`Checker`] as it recognises each construct. The checker resolves names, works out types,
//! makes implicit conversions explicit and builds the typed tree. What breaks a rule is reported once and becomes an
//! error node, which every other rule accepts, so one mistake gives one message.

mod builtin;
mod checker;
mod convert;
mod declare;
mod express;
mod initialize;
mod kinds;
mod lookup;
mod statement;

pub use checker::{Checker, Context, Identifier, State};
pub use declare::*;
pub use express::{Association, Callee, SizeQuery};
pub use initialize::{Initialized, InitializerList};
pub use lookup::{SCOPES, ScopeKind};
pub use statement::{Block, Checkpoint};
