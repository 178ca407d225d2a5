//! Phase 7, the meaning: the rules of the language.
//!
//! The parser calls the [`Checker`] as it recognises each construct. The checker resolves names, works out types,
//! makes implicit conversions explicit and builds the typed tree. What breaks a rule is reported once and becomes an
//! error node, which every other rule accepts, so one mistake gives one message.

mod builtin;
mod checker;
mod class;
mod context;
mod convert;
mod cure;
mod declare;
mod deferred;
mod express;
mod function;
mod initialize;
pub mod kinds;
mod lambda;
mod lookup;
mod overload;
mod statement;
mod template;
mod trial;

pub use checker::{Checker, Hooks, Identifier, State};
pub use class::*;
pub use context::{Context, Surroundings};
pub use convert::Purpose;
pub use declare::*;
pub use deferred::*;
pub use express::{Association, Callee};
pub use initialize::{Initialized, InitializerList};
pub use lambda::*;
pub use lookup::{RegionId, SCOPES, ScopeKind, Sought};
pub use overload::*;
pub use statement::*;
pub use template::*;
pub use trial::Failure;
