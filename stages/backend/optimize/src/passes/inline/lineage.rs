//! Marks inlined code with the call that it stands for, so that a debugger can show the frames that are not there.

use hashbrown::HashMap;
use rcc_ir::{BlockId, Function, InlinedCall, Value};
use rcc_source::{CopyId, Id, Span};

struct Lineage<'a> {
    f: &'a mut Function,
    callee: &'a Function,
    /// What the caller calls each of the copies inside the callee, and with `None` the callee itself.
    renamed: HashMap<Option<CopyId>, CopyId>,
}

/// The values and the blocks of `f`, from these first ones on, are a copy of `callee`, for the call at `call`.
pub fn mark(f: &mut Function, callee: &Function, call: Span, first_value: Value, first_block: BlockId) {
    let whole = f.inlined.push(InlinedCall { callee: callee.symbol, at: call });
    let mut lineage = Lineage { f, callee, renamed: [(None, whole)].into() };
    for value in (first_value.index()..lineage.f.insts.len()).map(Value::at) {
        lineage.f.insts[value].span = lineage.copied(lineage.f.insts[value].span);
    }
    for block in (first_block.index()..lineage.f.blocks.len()).map(BlockId::at) {
        lineage.f.blocks[block].span = lineage.copied(lineage.f.blocks[block].span);
    }
}

impl Lineage<'_> {
    /// A call of which no code is left is never asked about, so the table grows no faster than the code.
    fn copied(&mut self, span: Span) -> Span {
        let inner = span.copy();
        if let Some(inner) = inner.filter(|_| !self.renamed.contains_key(&inner)) {
            let call = self.callee.inlined[inner];
            let at = self.copied(call.at);
            self.renamed.insert(Some(inner), self.f.inlined.push(InlinedCall { at, ..call }));
        }
        span.in_copy(self.renamed[&inner])
    }
}
