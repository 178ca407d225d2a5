//! A function: its blocks, its stack slots and the tables that its instructions point into.

use std::ops::Index;

use rcc_source::{CopyId, List, Name, Pool, Span, Table};
use serde::{Deserialize, Serialize};

use crate::{
    Argument, Arity, Call, CallId, Case, Clause, Forecast, Inst, Op, SymbolId, Terminator, Type, Value, WideId,
};

rcc_source::id! {
    #[derive(Serialize, Deserialize)]
    pub struct BlockId;
}

rcc_source::id! {
    /// A block's position in its function's layout, by which the views and the assembly name it.
    #[derive(Serialize, Deserialize)]
    pub struct BlockNumber;
}

rcc_source::id! {
    #[derive(Serialize, Deserialize)]
    pub struct SlotId;
}

/// Instructions that run from the first to the terminator, with no way in but the top.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Block {
    /// What the block is for, such as `while.body`.
    #[serde(skip)]
    pub purpose: &'static str,
    /// `None` if the block cannot run.
    pub number: Option<BlockNumber>,
    pub insts: List<Value>,
    pub terminator: Terminator,
    /// The terminator's.
    #[serde(skip)]
    pub span: Span,
    /// Whether the terminator is a statement of its own, such as `break`. Unoptimized code keeps it for a debugger to stop at.
    #[serde(skip)]
    pub is_statement: bool,
    /// Which way the terminator is expected to go, if it is a branch.
    pub forecast: Option<Forecast>,
    /// How often the block is expected to run for each call of the function.
    pub frequency: f32,
}

impl Block {
    pub fn new(purpose: &'static str, span: Span) -> Block {
        let (insts, terminator) = (List::EMPTY, Terminator::Unreachable);
        Block { purpose, number: None, insts, terminator, span, is_statement: false, forecast: None, frequency: 1.0 }
    }
}

/// Memory that lives as long as one call of the function.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slot {
    /// `None` for a temporary.
    #[serde(skip)]
    pub name: Option<Name>,
    pub size: u64,
    pub align: u32,
    pub kind: SlotKind,
    #[serde(skip)]
    pub span: Span,
    /// Its id as lowered, by which a debugger's tables know it. `None` if a pass has made it, or has left out a store to it.
    #[serde(skip)]
    pub origin: Option<SlotId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SlotKind {
    Local,
    /// A local that was declared `register`. It gets one if it is only ever loaded and stored whole.
    Register,
    /// An argument that the caller has copied to the stack.
    Incoming,
}

/// When a function gets a canary in its frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Protector {
    #[default]
    None,
    /// `-fstack-protector`: if it has `alloca`, or a buffer of at least 8 bytes.
    Buffers,
    /// `-fstack-protector-strong`: if it has a buffer of any size.
    Strong,
    All,
}

impl Protector {
    /// As the IR's text says them.
    pub const WORDS: [(Protector, &str); 3] = [
        (Protector::Buffers, "guard large buffers"),
        (Protector::Strong, "guard buffers"),
        (Protector::All, "guard frame"),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Parameter {
    Value(Value),
    Memory(SlotId),
}

/// A call that has been replaced by a copy of its callee.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InlinedCall {
    pub callee: SymbolId,
    /// It may itself lie in a copy, which then comes earlier.
    pub at: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Function {
    pub symbol: SymbolId,
    /// As the source spells it. An `asm` label gives the symbol another.
    pub name: String,
    #[serde(skip)]
    pub span: Span,
    pub arity: Arity,
    pub parameters: Vec<Parameter>,
    /// Whether it calls something like `setjmp`, which comes back a second time by an edge that no graph shows.
    pub calls_returns_twice: bool,
    pub protector: Protector,
    /// The blocks that can run, in the order of their code. The entry is first, and nothing jumps to it.
    pub layout: Vec<BlockId>,
    /// The blocks whose address is taken.
    pub indirect_targets: Vec<BlockId>,
    pub blocks: Table<BlockId, Block>,
    pub insts: Table<Value, Inst>,
    pub slots: Table<SlotId, Slot>,
    pub calls: Table<CallId, Call>,
    pub wide_constants: Table<WideId, u128>,
    pub block_insts: Pool<Value>,
    pub arguments: Pool<Argument>,
    pub phi_inputs: Pool<(BlockId, Value)>,
    pub cases: Pool<Case>,
    pub clauses: Pool<Clause>,
    /// Kept only for a debugger.
    #[serde(skip)]
    pub inlined: Table<CopyId, InlinedCall>,
    /// Whether a call of itself has become a jump, after which the parameters are no longer the arguments that it came with.
    #[serde(skip)]
    pub restarts: bool,
}

impl Function {
    pub const ENTRY: BlockId = BlockId::at(0);

    /// One with no blocks yet.
    pub(crate) fn empty(symbol: SymbolId) -> Function {
        Function {
            symbol,
            name: String::new(),
            span: Span::NONE,
            arity: Arity::Fixed,
            parameters: Vec::new(),
            calls_returns_twice: false,
            restarts: false,
            protector: Protector::None,
            layout: Vec::new(),
            indirect_targets: Vec::new(),
            blocks: Default::default(),
            insts: Default::default(),
            slots: Default::default(),
            calls: Default::default(),
            wide_constants: Default::default(),
            block_insts: Default::default(),
            arguments: Default::default(),
            phi_inputs: Default::default(),
            cases: Default::default(),
            clauses: Default::default(),
            inlined: Default::default(),
        }
    }

    #[inline]
    pub fn insts_of(&self, block: BlockId) -> &[Value] {
        &self.block_insts[self.blocks[block].insts]
    }

    #[inline]
    pub fn can_run(&self, block: BlockId) -> bool {
        self.blocks[block].number.is_some()
    }

    #[inline]
    pub fn number_of(&self, block: BlockId) -> BlockNumber {
        self.blocks[block].number.expect("the block is in the layout")
    }

    /// The type of an instruction that computes a value.
    #[inline]
    pub fn type_of(&self, value: Value) -> Type {
        self[value].ty.expect("an operand computes a value")
    }

    /// The number that `value` is, if it is a constant integer of up to 64 bits, read as signed.
    #[inline]
    pub fn constant(&self, value: Value) -> Option<i64> {
        match self[value] {
            Inst { op: Op::Constant(number), ty: Some(ty), .. } if ty.is_integer() => Some(number),
            _ => None,
        }
    }

    #[inline]
    pub fn for_each_operand(&self, op: Op, mut visit: impl FnMut(Value)) {
        match op {
            Op::Constant(_) | Op::WideConstant(_) | Op::SlotAddress(_) | Op::SymbolAddress(_) => {}
            Op::BlockAddress(_) | Op::Parameter | Op::Fence | Op::Barrier | Op::StackSave | Op::FrameAddress => {}
            Op::LandingPad(_) | Op::Selector | Op::SelectorOf(_) => {}
            // It names its call, but does not read the call's first result.
            Op::SecondResult(_) => {}
            Op::Unary(_, a) | Op::Convert(_, a) | Op::Bitcast(a) | Op::VaStart(a) | Op::StackRestore(a) => visit(a),
            Op::Load { base: a, .. } | Op::Splat(a) | Op::Alloca { size: a, .. } => visit(a),
            Op::Binary(_, a, b)
            | Op::Compare(_, a, b)
            | Op::Lanes(_, _, a, b)
            | Op::Store { base: a, value: b, .. }
            | Op::Zero { to: a, size: b }
            | Op::Atomic { address: a, value: b, .. } => [a, b].into_iter().for_each(visit),
            Op::Select { condition: a, then: b, otherwise: c }
            | Op::Copy { to: a, from: b, size: c }
            | Op::CompareExchange { address: a, expected: b, desired: c } => [a, b, c].into_iter().for_each(visit),
            Op::Phi(inputs) => self.phi_inputs[inputs].iter().for_each(|&(_, value)| visit(value)),
            Op::Call(call) => {
                visit(self.calls[call].callee);
                for argument in &self.arguments[self.calls[call].arguments] {
                    let (Argument::Value(value) | Argument::Memory { address: value, .. }) = *argument;
                    visit(value);
                }
            }
        }
    }

    /// The phis at the top of `block`.
    #[inline]
    pub fn phis_of(&self, block: BlockId) -> &[Value] {
        let insts = self.insts_of(block);
        &insts[..insts.iter().take_while(|&&value| matches!(self[value].op, Op::Phi(_))).count()]
    }

    /// None unless `phi` is one.
    #[inline]
    pub fn inputs_of(&self, phi: Value) -> &[(BlockId, Value)] {
        if let Op::Phi(inputs) = self[phi].op { &self.phi_inputs[inputs] } else { &[] }
    }

    /// The blocks that control can go to from `block`, perhaps with repeats.
    #[inline]
    pub fn successors(&self, block: BlockId) -> impl DoubleEndedIterator<Item = BlockId> {
        let is_indirect = matches!(self.blocks[block].terminator, Terminator::IndirectJump(_));
        self.direct_successors(block).chain(if is_indirect { &self.indirect_targets[..] } else { &[] }.iter().copied())
    }

    /// The blocks that the terminator of `block` names. An indirect jump names none.
    #[inline]
    pub fn direct_successors(&self, block: BlockId) -> impl DoubleEndedIterator<Item = BlockId> {
        let (cases, rest) = match self.blocks[block].terminator {
            Terminator::Jump(target) => (List::EMPTY, [Some(target), None]),
            Terminator::Branch { then, otherwise, .. } => (List::EMPTY, [Some(then), Some(otherwise)]),
            Terminator::Unwind { next, pad } => (List::EMPTY, [Some(next), Some(pad)]),
            Terminator::Switch { cases, default, .. } => (cases, [Some(default), None]),
            _ => (List::EMPTY, [None, None]),
        };
        self.cases[cases].iter().map(|case| case.target).chain(rest.into_iter().flatten())
    }
}

impl Index<Value> for Function {
    type Output = Inst;

    #[inline]
    fn index(&self, value: Value) -> &Inst {
        &self.insts[value]
    }
}
