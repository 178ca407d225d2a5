//! Builds one function at a time.

mod amend;
mod arithmetic;
mod control;
mod memory;

use rcc_source::{Span, Table};

pub use amend::Bookmark;
pub use memory::Address;

use crate::{
    Arity, Block, BlockId, BlockNumber, Function, Inst, Op, Promise, SlotId, SymbolId, Terminator, Type, Value,
};

/// A block that is being filled. Its instructions are a linked list, so blocks can grow in any order.
#[derive(Clone, Copy, Default)]
struct Draft {
    first: Option<Value>,
    last: Option<Value>,
    is_laid_out: bool,
    is_terminated: bool,
    is_indirect_target: bool,
    is_reachable: bool,
    /// Only an exception leads to it.
    is_exceptional: bool,
}

/// Appends instructions to the current block. Keep one for all of a unit's functions, as it reuses its memory.
///
/// - Code may follow a terminator: it goes to a fresh block, and [`finish`](Builder::finish) drops every block that
///   cannot run, so what only dead code mentions is never referred to.
/// - A value may be used in any block that its definition dominates. Constants and the addresses of slots, symbols
///   and blocks may be used anywhere.
/// - Arithmetic and branches on integer constants are folded.
pub struct Builder {
    pub(crate) function: Function,
    drafts: Table<BlockId, Draft>,
    next_in_block: Table<Value, Option<Value>>,
    slot_addresses: Table<SlotId, Value>,
    /// `None` after a terminator.
    current: Option<BlockId>,
    span: Span,
}

impl Default for Builder {
    fn default() -> Builder {
        let (drafts, next_in_block, slot_addresses) = Default::default();
        Builder {
            function: Function::empty(SymbolId::at(0)),
            drafts,
            next_in_block,
            slot_addresses,
            current: None,
            span: Span::NONE,
        }
    }
}

impl Builder {
    /// Starts a function, in its entry block. `span` is that of its name.
    pub fn begin(&mut self, symbol: SymbolId, name: &str, arity: Arity, span: Span) {
        let f = &mut self.function;
        (f.symbol, f.arity, f.span, f.calls_returns_twice) = (symbol, arity, span, false);
        name.clone_into(&mut f.name);
        f.parameters.clear();
        f.layout.clear();
        f.indirect_targets.clear();
        f.blocks.clear();
        f.insts.clear();
        f.slots.clear();
        f.calls.clear();
        f.wide_constants.clear();
        f.block_insts.clear();
        f.arguments.clear();
        f.phi_inputs.clear();
        f.cases.clear();
        f.clauses.clear();
        self.drafts.clear();
        self.next_in_block.clear();
        self.slot_addresses.clear();
        self.span = span;
        let entry = self.new_block("entry");
        self.switch_to(entry);
    }

    /// Says where the instructions from now on come from.
    #[inline]
    pub fn at(&mut self, span: Span) -> &mut Builder {
        self.span = span;
        self
    }

    pub fn span(&self) -> Span {
        self.span
    }

    #[inline]
    pub fn type_of(&self, value: Value) -> Type {
        self.function.type_of(value)
    }

    /// The number that `value` is, if it is a constant integer of up to 64 bits, read as signed.
    #[inline]
    pub fn constant(&self, value: Value) -> Option<i64> {
        self.function.constant(value)
    }

    /// Lets `build` add instructions, and gives the last of them a promise.
    #[inline]
    pub fn promising<T>(&mut self, promise: Promise, build: impl FnOnce(&mut Builder) -> T) -> T {
        let (first, result) = (self.function.insts.next_id(), build(self));
        if let Some(last) = self.function.insts.ids().next_back().filter(|&last| last >= first) {
            self.function.insts[last].promise = promise;
        }
        result
    }

    /// A block to fill later. `purpose`, such as `if.then`, is for the views.
    pub fn new_block(&mut self, purpose: &'static str) -> BlockId {
        self.drafts.push(Draft::default());
        self.function.blocks.push(Block::new(purpose, self.span))
    }

    /// Goes on in `block`, which has no terminator yet. The current block stays as it is, and can be resumed the
    /// same way. Code is laid out in the order in which blocks first become current.
    pub fn switch_to(&mut self, block: BlockId) {
        debug_assert!(!self.drafts[block].is_terminated, "{block:?} is complete");
        self.lay_out(block);
        self.current = Some(block);
    }

    /// Falls through into `block`, unless the current block has ended, and goes on there.
    pub fn enter(&mut self, block: BlockId) {
        self.jump(block);
        self.switch_to(block);
    }

    /// The block that the next instruction goes to.
    #[inline]
    pub fn current_block(&mut self) -> BlockId {
        self.current.unwrap_or_else(|| {
            let block = self.new_block("dead");
            self.switch_to(block);
            block
        })
    }

    /// Whether the last thing built was a terminator.
    pub fn has_ended(&self) -> bool {
        self.current.is_none()
    }

    fn lay_out(&mut self, block: BlockId) {
        if !std::mem::replace(&mut self.drafts[block].is_laid_out, true) {
            self.function.layout.push(block);
        }
    }

    /// Adds an instruction that stands in no block.
    #[inline]
    fn define(&mut self, op: Op, ty: Option<Type>) -> Value {
        self.next_in_block.push(None);
        self.function.insts.push(Inst { op, ty, promise: Promise::None, span: self.span })
    }

    #[inline]
    pub(crate) fn append(&mut self, op: Op, ty: Option<Type>) -> Value {
        let (block, value) = (self.current_block(), self.define(op, ty));
        match self.drafts[block].last.replace(value) {
            Some(last) => self.next_in_block[last] = Some(value),
            None => self.drafts[block].first = Some(value),
        }
        value
    }

    /// Gives the function. A block that was left open ends in [`Terminator::Unreachable`], and those that only an
    /// exception leads to go last.
    pub fn finish(&mut self) -> Function {
        self.mark_reachable();
        self.function.layout.retain(|&block| self.drafts[block].is_reachable);
        if !self.function.clauses.items().is_empty() {
            self.function.layout.sort_by_key(|&block| self.drafts[block].is_exceptional);
        }
        for position in 0..self.function.layout.len() {
            let block = self.function.layout[position];
            let insts = std::iter::successors(self.drafts[block].first, |&value| self.next_in_block[value]);
            self.function.blocks[block].insts = self.function.block_insts.add(insts);
            self.function.blocks[block].number = Some(BlockNumber::at(position));
            self.prune_phis(block);
        }
        self.function.clone()
    }

    /// A block whose address is taken counts as reachable, since data may point to it.
    fn mark_reachable(&mut self) {
        let mut pending = self.function.indirect_targets.clone();
        pending.push(Function::ENTRY);
        let (mut pads, mut is_exceptional) = (Vec::new(), false);
        while let Some(block) = pending.pop().or_else(|| pads.pop().inspect(|_| is_exceptional = true)) {
            if !std::mem::replace(&mut self.drafts[block].is_reachable, true) {
                self.drafts[block].is_exceptional = is_exceptional;
                self.lay_out(block);
                if let Terminator::Unwind { next, pad } = self.function.blocks[block].terminator {
                    pending.push(next);
                    pads.push(pad);
                } else {
                    pending.extend(self.function.direct_successors(block));
                }
            }
        }
    }

    /// Drops the inputs from blocks that cannot run, or whose branch was folded the other way.
    fn prune_phis(&mut self, block: BlockId) {
        let f = &mut self.function;
        for position in 0..f.blocks[block].insts.len() {
            let phi = f.insts_of(block)[position];
            let Op::Phi(inputs) = f[phi].op else { break };
            let arrives = |&&(from, _): &&(BlockId, Value)| {
                self.drafts[from].is_reachable && f.direct_successors(from).any(|next| next == block)
            };
            if !f.phi_inputs[inputs].iter().all(|input| arrives(&input)) {
                let kept: Vec<_> = f.phi_inputs[inputs].iter().filter(arrives).copied().collect();
                f.insts[phi].op = Op::Phi(f.phi_inputs.add(kept));
            }
        }
    }
}
