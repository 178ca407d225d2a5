//! What each name denotes (C17 6.2.1, 6.2.3).

mod resolve;
mod scopes;
mod unknown;
mod view;

pub use scopes::ScopeKind;
pub(crate) use scopes::{Binding, Meaning, Namespace, Scopes};
pub(crate) use unknown::{Unknowns, closest};
pub use view::SCOPES;
