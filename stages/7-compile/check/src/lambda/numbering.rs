//! What tells a closure type from the others, in the same way in every unit (Itanium C++ ABI 5.1.8).
//!
//! A unit reads only the default values that it needs, and in the order of that need. So the lambdas in a default
//! value are counted by themselves, and not with the others of their class.

use rcc_tree::*;

use crate::Checker;
use crate::declare::Counted;

impl Checker<'_> {
    pub(super) fn number_closure(&mut self, closure: RecordId) {
        self.tree.records[closure].identity.ordinal = match self.context.lazy.filter(|_| self.function.is_none()) {
            Some(lazy) => {
                let siblings = self.lambdas.in_defaults.entry(lazy).or_default();
                siblings.push(closure);
                siblings.len() as u32 - 1
            }
            None => self.next_ordinal(self.tree[closure].owner, Counted::Closure),
        };
    }

    /// Tells the closures in `lazy`, which has been read, what it is the default value for.
    pub(crate) fn place_closures(&mut self, lazy: LazyId, place: DefaultFor) {
        for closure in self.lambdas.in_defaults.remove(&lazy).into_iter().flatten() {
            self.tree.records[closure].class.default_for = Some(place);
        }
    }
}
