//! Changing a finished function, as the optimizer does.
//!
//! Lists in the pools are never resized. A changed one is added anew, and the old one is left behind.

use rcc_source::Span;

use crate::{Argument, Block, BlockId, Function, Inst, Op, Promise, Signedness, Terminator, Type, Value};

impl Function {
    /// A new instruction, which stands in no block yet.
    #[inline]
    pub fn add_inst(&mut self, op: Op, ty: Option<Type>, span: Span) -> Value {
        self.insts.push(Inst { op, ty, promise: Promise::None, span })
    }

    /// A constant of any type, from the low bits of `bits` with its sign extended.
    pub fn add_constant(&mut self, ty: Type, bits: i64) -> Value {
        let op = match ty.size() {
            16 => Op::WideConstant(self.wide_constants.push(i128::from(bits) as u128)),
            _ => Op::Constant(ty.extend(bits, Signedness::Signed)),
        };
        self.add_inst(op, Some(ty), Span::NONE)
    }

    /// A new empty block that ends in `terminator`. It is not in the layout yet.
    pub fn add_block(&mut self, purpose: &'static str, terminator: Terminator, span: Span) -> BlockId {
        self.blocks.push(Block { terminator, ..Block::new(purpose, span) })
    }

    #[inline]
    pub fn set_insts(&mut self, block: BlockId, insts: impl IntoIterator<Item = Value>) {
        self.blocks[block].insts = self.block_insts.add(insts);
    }

    pub fn set_phi_inputs(&mut self, phi: Value, inputs: impl IntoIterator<Item = (BlockId, Value)>) {
        self.insts[phi].op = Op::Phi(self.phi_inputs.add(inputs));
    }

    /// Replaces each operand of `value`, and the call that a second result names.
    #[inline]
    pub fn map_operands(&mut self, value: Value, mut map: impl FnMut(Value) -> Value) {
        let mut change = |operand: &mut Value| *operand = map(*operand);
        match &mut self.insts[value].op {
            Op::Constant(_) | Op::WideConstant(_) | Op::SlotAddress(_) | Op::SymbolAddress(_) => {}
            Op::BlockAddress(_) | Op::Parameter | Op::Fence | Op::Barrier | Op::StackSave | Op::FrameAddress => {}
            Op::LandingPad(_) | Op::Selector | Op::SelectorOf(_) => {}
            Op::Unary(_, a) | Op::Convert(_, a) | Op::Bitcast(a) | Op::VaStart(a) | Op::StackRestore(a) => change(a),
            Op::Load { base: a, .. } | Op::Splat(a) | Op::Alloca { size: a, .. } | Op::SecondResult(a) => change(a),
            Op::Binary(_, a, b)
            | Op::Compare(_, a, b)
            | Op::Lanes(_, _, a, b)
            | Op::Store { base: a, value: b, .. }
            | Op::Zero { to: a, size: b }
            | Op::Atomic { address: a, value: b, .. } => [a, b].into_iter().for_each(change),
            Op::Select { condition: a, then: b, otherwise: c }
            | Op::Copy { to: a, from: b, size: c }
            | Op::CompareExchange { address: a, expected: b, desired: c } => [a, b, c].into_iter().for_each(change),
            Op::Phi(inputs) => self.phi_inputs[*inputs].iter_mut().for_each(|(_, input)| change(input)),
            Op::Call(call) => {
                let call = &mut self.calls[*call];
                change(&mut call.callee);
                for argument in &mut self.arguments[call.arguments] {
                    let (Argument::Value(value) | Argument::Memory { address: value, .. }) = argument;
                    change(value);
                }
            }
        }
    }

    #[inline]
    pub fn map_terminator_operands(&mut self, block: BlockId, mut map: impl FnMut(Value) -> Value) {
        let mut change = |operand: &mut Value| *operand = map(*operand);
        match &mut self.blocks[block].terminator {
            Terminator::Branch { condition: value, .. }
            | Terminator::Switch { value, .. }
            | Terminator::IndirectJump(value) => change(value),
            Terminator::Return(values) => values.iter_mut().flatten().for_each(change),
            Terminator::Resume { exception, selector } => [exception, selector].into_iter().for_each(change),
            Terminator::Jump(_) | Terminator::Unwind { .. } | Terminator::Trap | Terminator::Unreachable => {}
        }
    }

    /// Replaces each block that the terminator of `block` names.
    #[inline]
    pub fn map_targets(&mut self, block: BlockId, mut map: impl FnMut(BlockId) -> BlockId) {
        let mut change = |target: &mut BlockId| *target = map(*target);
        match &mut self.blocks[block].terminator {
            Terminator::Jump(target) => change(target),
            Terminator::Branch { then: a, otherwise: b, .. } | Terminator::Unwind { next: a, pad: b } => {
                [a, b].into_iter().for_each(change)
            }
            Terminator::Switch { cases, default, .. } => {
                self.cases[*cases].iter_mut().map(|case| &mut case.target).chain([default]).for_each(change)
            }
            _ => {}
        }
    }
}
