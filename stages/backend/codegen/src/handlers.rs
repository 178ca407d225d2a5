//! What the unwinder must be told of a function's landing pads.

use std::collections::{BTreeMap, HashMap};

use rcc_ir::{Clause, SymbolId};
use rcc_x86::Label;

/// The number by which the personality routine tells a pad which clause has matched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeSelector(pub u32);

impl TypeSelector {
    pub const CLEANUP: TypeSelector = TypeSelector(0);
}

#[derive(Clone, Debug, Default)]
pub struct Handlers {
    /// The `std::type_info` of each selector, from 1 on. `None` catches everything.
    pub types: Vec<Option<SymbolId>>,
    /// The clauses of each place where the unwinder may land.
    pub pads: BTreeMap<Label, Vec<TypeSelector>>,
    selectors: HashMap<Clause, TypeSelector>,
}

impl Handlers {
    pub(crate) fn clear(&mut self) {
        self.types.clear();
        self.pads.clear();
        self.selectors.clear();
    }

    pub(crate) fn selector(&mut self, clause: Clause) -> TypeSelector {
        let caught = match clause {
            Clause::Catch(type_info) => Some(type_info),
            Clause::CatchAll => None,
            Clause::Cleanup => return TypeSelector::CLEANUP,
        };
        *self.selectors.entry(clause).or_insert_with(|| {
            self.types.push(caught);
            TypeSelector(self.types.len() as u32)
        })
    }

    pub(crate) fn add_pad(&mut self, label: Label, clauses: &[Clause]) {
        if !self.pads.contains_key(&label) {
            let selectors = clauses.iter().map(|&clause| self.selector(clause)).collect();
            self.pads.insert(label, selectors);
        }
    }
}
