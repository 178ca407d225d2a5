//! Changes that several passes make. None needs a list of a value's uses: each notes what it wants, and then one sweep
//! over the function does it all.

pub mod compact;
pub mod copy;
pub mod demote;
pub mod graph;
pub mod normal_form;
pub mod promote;

use rcc_ir::{Access, BlockId, Function, Op, Signedness, Slot, SlotKind, Type, Value};
use rcc_source::{List, Span, Table};

/// Values that others are to stand in for.
#[derive(Default)]
pub struct Replacements(Table<Value, Option<Value>>);

impl Replacements {
    pub fn set(&mut self, old: Value, new: Value) {
        *self.0.entry(old) = Some(self.resolve(new)).filter(|&new| new != old);
    }

    pub fn contains(&self, value: Value) -> bool {
        self.0.get(value).is_some_and(Option::is_some)
    }

    #[inline]
    pub fn resolve(&self, mut value: Value) -> Value {
        while let Some(&Some(new)) = self.0.get(value) {
            value = new;
        }
        value
    }

    /// Rewrites every use, and takes the replaced instructions out of their blocks.
    pub fn apply(&self, f: &mut Function) {
        if self.0.is_empty() {
            return;
        }
        for index in 0..f.layout.len() {
            let block = f.layout[index];
            retain(f, block, |_, value| !self.contains(value));
            for position in 0..f.blocks[block].insts.len() {
                f.map_operands(f.insts_of(block)[position], |operand| self.resolve(operand));
            }
            f.map_terminator_operands(block, |operand| self.resolve(operand));
        }
    }
}

/// Takes the instructions that `keep` rejects out of a block.
#[inline]
pub fn retain(f: &mut Function, block: BlockId, mut keep: impl FnMut(&Function, Value) -> bool) {
    let (list, mut kept) = (f.blocks[block].insts, 0);
    for position in 0..list.len() {
        let value = f.block_insts[list][position];
        if keep(f, value) {
            f.block_insts[list][kept] = value;
            kept += 1;
        }
    }
    f.blocks[block].insts = list.first(kept);
}

/// The new instructions of one block, while it is being rewritten.
#[derive(Default)]
pub struct Code {
    pub insts: Vec<Value>,
    /// That of what is emitted next.
    pub span: Span,
}

impl Code {
    pub fn at(span: Span) -> Code {
        Code { insts: Vec::new(), span }
    }

    pub fn emit(&mut self, f: &mut Function, op: Op, ty: Type) -> Value {
        let value = f.add_inst(op, Some(ty), self.span);
        self.insts.push(value);
        value
    }

    /// Emits an instruction that computes no value.
    pub fn perform(&mut self, f: &mut Function, op: Op) {
        self.insts.push(f.add_inst(op, None, self.span));
    }

    /// A phi whose inputs are yet to be set.
    pub fn phi(&mut self, f: &mut Function, ty: Type) -> Value {
        self.emit(f, Op::Phi(List::EMPTY), ty)
    }

    /// The integer `value` as a `ty`, which it may be already.
    pub fn resize(&mut self, f: &mut Function, value: Value, ty: Type, signedness: Signedness) -> Value {
        if f.type_of(value) == ty { value } else { self.emit(f, Op::Convert(signedness, value), ty) }
    }

    pub fn load(&mut self, f: &mut Function, ty: Type, base: Value, offset: i32) -> Value {
        self.emit(f, Op::Load { base, offset, access: Access::Plain }, ty)
    }

    pub fn store(&mut self, f: &mut Function, base: Value, offset: i32, value: Value) {
        self.perform(f, Op::Store { base, offset, value, access: Access::Plain });
    }

    /// Makes this the code of `block`, and starts afresh.
    pub fn finish(&mut self, f: &mut Function, block: BlockId) {
        f.set_insts(block, self.insts.drain(..));
    }

    /// Adds this to the end of `block`, and starts afresh.
    pub fn append_to(&mut self, f: &mut Function, block: BlockId) {
        if !self.insts.is_empty() {
            self.insts.splice(..0, f.insts_of(block).iter().copied());
            self.finish(f, block);
        }
    }
}

/// Lets `rewrite` emit what is to stand in place of each instruction.
pub fn rewrite_each(f: &mut Function, mut rewrite: impl FnMut(&mut Function, &mut Code, Value)) {
    let mut code = Code::default();
    for index in 0..f.layout.len() {
        let block = f.layout[index];
        for position in 0..f.blocks[block].insts.len() {
            let value = f.insts_of(block)[position];
            code.span = f[value].span;
            rewrite(f, &mut code, value);
        }
        code.finish(f, block);
    }
}

/// The address of a new slot.
pub fn add_slot(f: &mut Function, slot: Slot) -> Value {
    let id = f.slots.push(Slot { origin: None, ..slot });
    f.add_inst(Op::SlotAddress(id), Some(Type::POINTER), slot.span)
}

/// The address of a new slot for one value of type `ty`.
pub fn add_temporary(f: &mut Function, ty: Type, span: Span) -> Value {
    add_slot(
        f,
        Slot { name: None, size: ty.size().into(), align: ty.size(), kind: SlotKind::Local, span, origin: None },
    )
}
