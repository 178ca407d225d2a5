//! Labels become blocks, on their first mention.

use rcc_ir::{BlockId, Function, SymbolId, Value};
use rcc_tree::{LabelId, LabelKind};

use crate::function::Lowerer;

#[derive(Default)]
pub struct Labels {
    pub blocks: hashbrown::HashMap<LabelId, BlockId>,
    addressed: Vec<LabelId>,
}

impl Lowerer<'_> {
    /// Tells the objects that hold the addresses of labels where in the finished function those are.
    pub fn place_addressed_labels(&mut self, symbol: SymbolId, function: &Function) {
        for label in std::mem::take(&mut self.labels.addressed) {
            let block = self.label_block(label);
            self.symbols.labels.insert(label, (symbol, function.number_of(block)));
        }
    }

    pub fn label_block(&mut self, label: LabelId) -> BlockId {
        let purpose = match self.tree[label].kind {
            LabelKind::Named { .. } => "label",
            LabelKind::Case { .. } => "switch.case",
            LabelKind::Default => "switch.default",
        };
        *self.labels.blocks.entry(label).or_insert_with(|| self.b.new_block(purpose))
    }

    /// `&&label`, for code or for data.
    pub fn label_address(&mut self, label: LabelId) -> Value {
        let block = self.label_block(label);
        self.labels.addressed.push(label);
        self.b.block_address(block)
    }

    pub fn label(&mut self, label: LabelId) {
        let block = self.label_block(label);
        self.b.enter(block);
        // The address may stand only in an object's initializer, which no code evaluates.
        if let LabelKind::Named { is_address_taken: true, .. } = self.tree[label].kind {
            self.label_address(label);
        }
    }
}
