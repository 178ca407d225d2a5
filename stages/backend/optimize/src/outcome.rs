//! What the optimizer leaves to be done once the last function is finished.

use hashbrown::HashMap;
use rcc_ir::{BlockNumber, Definition, Module, SymbolId, Target};
use rcc_source::Table;
use rcc_unit::Unit;
use rcc_view::{Request, View};

use crate::views::{self, Record};

/// Optimized functions start at a multiple of this, so that their first instructions are fetched together.
const FUNCTION_ALIGN: u32 = 16;

pub struct Outcome {
    pub(crate) is_needed: Table<SymbolId, bool>,
    /// The new number of each block whose address is taken.
    pub(crate) labels: HashMap<(SymbolId, BlockNumber), BlockNumber>,
    pub(crate) records: Vec<Record>,
}

impl Outcome {
    /// Drops the definitions that are no longer needed, and lets data point to where labels have gone.
    pub fn update(&self, module: &mut Module) {
        for id in module.symbols().ids() {
            let symbol = &mut module[id];
            match &mut symbol.definition {
                definition if !self.is_needed[id] => *definition = Definition::External,
                Definition::Code => symbol.align = symbol.align.max(FUNCTION_ALIGN),
                Definition::Data(data) => {
                    for relocation in &mut data.relocations {
                        if let Target::Block { function, block } = &mut relocation.target {
                            *block = self.labels[&(*function, *block)];
                        }
                    }
                }
                _ => {}
            }
        }
    }

    /// Those of the `ir`, `ssa` and `passes` views that are requested.
    pub fn views(&self, module: &Module, unit: &Unit, request: &Request) -> Vec<View> {
        views::build(&self.records, &self.is_needed, module, unit, request)
    }
}
