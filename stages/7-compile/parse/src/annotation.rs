//! What has been read of C++'s names, kept beside their tokens.
//!
//! Only lookup can tell whether `<` opens a list of arguments, so even a trial must read a name for real. It does so
//! once, and whoever reads those tokens next gets what it found.

use foldhash::HashMap;
use rcc_tree::{Arguments, Qualifier, Type};

use crate::cursor::Mark;

/// What has been read from each place, and where that ended.
pub type Readings<T> = HashMap<Mark, (T, Mark)>;

#[derive(Default)]
pub struct Annotations {
    pub qualifiers: Readings<Option<Qualifier>>,
    pub types: Readings<Type>,
    pub arguments: Readings<Arguments>,
}

impl Annotations {
    pub fn clear(&mut self) {
        if !self.qualifiers.is_empty() || !self.types.is_empty() || !self.arguments.is_empty() {
            *self = Annotations::default();
        }
    }
}
