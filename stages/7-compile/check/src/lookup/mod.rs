//! What each name denotes (C17 6.2.1, 6.2.3).

mod argument_dependent;
mod crowd;
mod declaring;
mod inheritance;
mod member_view;
mod members;
mod missing;
mod namespaces;
mod region;
mod resolve;
mod scopes;
mod search;
mod type_name;
mod unknown;
mod view;

pub(crate) use members::MemberTable;
pub use region::{RegionId, Viewpoint};
pub(crate) use scopes::{Binding, Namespace};
pub use scopes::{ScopeKind, Scopes};
pub use search::Sought;
pub(crate) use unknown::{Unknowns, closest};
pub use view::SCOPES;
