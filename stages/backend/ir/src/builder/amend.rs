//! Changes to code that is already built, for what a single pass over the source learns too late.

use rcc_source::Id;

use crate::{Access, BlockId, Builder, Op, Terminator, Value};

/// A place between two instructions.
#[derive(Clone, Copy, Debug)]
pub struct Bookmark {
    block: BlockId,
    after: Option<Value>,
    first_new_block: BlockId,
}

impl Builder {
    /// Where the next instruction will go.
    #[inline]
    pub fn bookmark(&mut self) -> Bookmark {
        let block = self.current_block();
        Bookmark { block, after: self.drafts[block].last, first_new_block: self.function.blocks.next_id() }
    }

    /// Stores a constant in a slot, back at `bookmark`.
    pub fn store_back_at(&mut self, Bookmark { block, after, .. }: Bookmark, slot: Value, value: Value) {
        let store = self.define(Op::Store { base: slot, offset: 0, value, access: Access::Plain }, None);
        let link = after.map_or(&mut self.drafts[block].first, |after| &mut self.next_in_block[after]);
        let next = link.replace(store);
        self.next_in_block[store] = next;
        if next.is_none() {
            self.drafts[block].last = Some(store);
        }
    }

    /// Makes the jumps and branches since `bookmark` go to `new` in place of `old`.
    pub fn redirect(&mut self, bookmark: Bookmark, old: BlockId, new: BlockId) {
        let since = (bookmark.first_new_block.index()..self.function.blocks.len()).map(BlockId::at);
        for block in since.chain([bookmark.block]) {
            let targets = match &mut self.function.blocks[block].terminator {
                Terminator::Jump(target) => [Some(target), None],
                Terminator::Branch { then, otherwise, .. } => [Some(then), Some(otherwise)],
                _ => continue,
            };
            targets.into_iter().flatten().filter(|target| **target == old).for_each(|target| *target = new);
        }
    }
}
