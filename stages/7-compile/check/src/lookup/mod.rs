//! What each name denotes (C17 6.2.1, 6.2.3).

mod resolve;
mod scopes;
mod view;

pub(crate) use resolve::closest;
pub use scopes::ScopeKind;
pub(crate) use scopes::{Binding, Meaning, Namespace, Scopes};
pub use view::SCOPES;
