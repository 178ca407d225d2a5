//! C++'s classes ([class], [class.derived], [class.access], [special]).
//!
//! The closing brace works out only what is cheap: the layout, and facts that follow from the same facts about the
//! bases and members. Whatever needs overload resolution waits until someone looks a special member up.

mod access;
mod bases;
mod defaulted;
mod definition;
mod deletion;
mod field;
mod friend;
mod head;
mod implicit;
mod inherited;
mod initializers;
mod method;
mod overriding;
mod part;
mod properties;
mod special;
mod synthesis;
mod traits;
mod vtable;

use std::collections::HashMap;

pub use access::DelayedAccess;
pub use head::{ClassHead, ClassKey};
pub use initializers::{InitializerTarget, MemberInitializer};
use rcc_source::{Seeded, Table};
use rcc_tree::*;
use serde::{Deserialize, Serialize};
pub(crate) use special::Special;

use crate::function::WaitingCheck;

/// What the checker keeps about classes beside the tree.
#[derive(Default, Serialize, Deserialize)]
pub struct Classes {
    /// Those whose closing braces are still to come, innermost last.
    open: Vec<definition::OpenClass>,
    specials: Table<RecordId, special::Specials>,
    friends: HashMap<RecordId, Vec<Entity>, Seeded>,
    /// The direct bases whose constructors a class inherits.
    constructor_sources: HashMap<RecordId, Vec<RecordId>, Seeded>,
    /// The constructor of a class that stands for one that it inherits.
    inheriting: HashMap<(RecordId, GlobalId), GlobalId, Seeded>,
    /// Which function of a class does a special member's work, given the qualifiers of its source and its object.
    #[serde(skip)]
    choices: HashMap<defaulted::Question, Result<crate::Chosen, crate::NoChoice>, Seeded>,
    has_vtable_here: Table<RecordId, bool>,
    delayed: Vec<access::Attempt>,
    pub(crate) waiting: Vec<WaitingCheck>,
}
