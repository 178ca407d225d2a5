//! The names of values and blocks in the text.

use rcc_source::Table;

use crate::{BlockId, Function, Value};

/// The numbers by which the text names values and blocks.
#[derive(Clone, Default)]
pub struct Numbering {
    values: Table<Value, Option<u32>>,
    blocks: Table<BlockId, Option<u32>>,
    value_count: u32,
    block_count: u32,
}

impl Numbering {
    pub fn of(function: &Function) -> Numbering {
        let mut numbering = Numbering::default();
        numbering.extend(function);
        numbering
    }

    /// Numbers what is new in a function that has changed, so that all else keeps its name.
    pub fn extend(&mut self, function: &Function) {
        let next = |count: &mut u32| std::mem::replace(count, *count + 1);
        for &block in &function.layout {
            self.blocks.entry(block).get_or_insert_with(|| next(&mut self.block_count));
            for &value in function.insts_of(block).iter().filter(|&&value| function[value].ty.is_some()) {
                self.values.entry(value).get_or_insert_with(|| next(&mut self.value_count));
            }
        }
    }

    /// Follows values to their `new` ids.
    pub fn translate(&mut self, new: &Table<Value, Option<Value>>) {
        for (old, &number) in std::mem::take(&mut self.values).iter() {
            new[old].into_iter().for_each(|new| *self.values.entry(new) = number);
        }
    }

    /// `b3`
    pub fn block(&self, block: BlockId) -> String {
        format!("b{}", self.blocks[block].expect("the block has been in the layout"))
    }

    /// `%7`. Only code that cannot run may use a value that stands in no block.
    pub fn value(&self, value: Value) -> String {
        self.values.get(value).copied().flatten().map_or("undefined".into(), |number| format!("%{number}"))
    }
}
