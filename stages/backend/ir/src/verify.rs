//! Checks the promises that the IR makes to the code generator.

use std::cell::OnceCell;

use rcc_source::{Span, Table};

use crate::dominance::{Dominance, Edges};
use crate::{Access, Argument, Arity, BinaryOp, BlockId, Condition, Function, Op, Terminator, Type, UnaryOp, Value};

/// A broken promise. It is a bug in whatever built the function, never in the user's program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub block: BlockId,
    pub span: Span,
    /// The instruction or terminator.
    pub culprit: String,
    pub problem: &'static str,
}

impl std::fmt::Display for Flaw {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "bad IR in {:?}, at {}: {}", self.block, self.culprit, self.problem)
    }
}

type Checked = Result<(), &'static str>;

fn need(holds: bool, problem: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(problem) }
}

/// Finds the first flaw, if there is one.
pub fn verify(function: &Function) -> Result<(), Flaw> {
    let verifier = Verifier::new(function);
    for &block in &function.layout {
        for (position, &value) in function.insts_of(block).iter().enumerate() {
            let inst = function[value];
            verifier.instruction(block, position, value).map_err(|problem| {
                let mut operands = Vec::new();
                function.for_each_operand(inst.op, |operand| operands.push(function[operand].ty));
                let culprit = format!("{:?} on {operands:?} giving {:?}", inst.op, inst.ty);
                Flaw { block, span: inst.span, culprit, problem }
            })?;
        }
        let (terminator, span) = (function.blocks[block].terminator, function.blocks[block].span);
        let flaw = |problem| Flaw { block, span, culprit: format!("{terminator:?}"), problem };
        verifier.terminator(block, terminator).map_err(flaw)?;
    }
    Ok(())
}

/// The position of a terminator, after all of its block's instructions.
const AT_END: usize = usize::MAX;

struct Verifier<'a> {
    function: &'a Function,
    /// Most functions use no value outside its block, and never need it.
    dominance: OnceCell<Dominance>,
    places: Table<Value, Option<(BlockId, usize)>>,
    /// Those that name the block: sorted, with no repeats.
    predecessors: Table<BlockId, Vec<BlockId>>,
    is_indirect_target: Table<BlockId, bool>,
}

impl<'a> Verifier<'a> {
    fn new(function: &'a Function) -> Self {
        let mut places: Table<Value, _> = vec![None; function.insts.len()].into();
        let mut predecessors: Table<BlockId, _> = vec![Vec::new(); function.blocks.len()].into();
        let mut is_indirect_target: Table<BlockId, _> = vec![false; function.blocks.len()].into();
        function.indirect_targets.iter().for_each(|&block| is_indirect_target[block] = true);
        for block in function.blocks.ids().filter(|&block| function.can_run(block)) {
            for (position, &value) in function.insts_of(block).iter().enumerate() {
                places[value] = Some((block, position));
            }
            for next in function.direct_successors(block) {
                if predecessors[next].last() != Some(&block) {
                    predecessors[next].push(block);
                }
            }
        }
        Verifier { function, dominance: OnceCell::new(), places, predecessors, is_indirect_target }
    }

    fn available(&self, operand: Value, block: BlockId, position: usize) -> Checked {
        let inst = self.function[operand];
        need(inst.ty.is_some(), "an operand computes no value")?;
        let dominance = || self.dominance.get_or_init(|| Dominance::of(self.function, Edges::Named));
        let is_defined = match self.places[operand] {
            Some((home, at)) if home == block => at < position,
            Some((home, _)) => match self.pad_that_lacks(operand) {
                Some(pad) if dominance().dominates(pad, block) => false,
                _ => dominance().dominates(home, block),
            },
            None => inst.op.is_floating() || !dominance().reaches(block),
        };
        need(is_defined, "an operand is not defined on every path to its use")
    }

    /// If `value` is the result of a call with an unwind edge, the landing pad, which it never reaches.
    fn pad_that_lacks(&self, value: Value) -> Option<BlockId> {
        let (call, pad) = self.function.unwind_edge(self.places[value]?.0)?;
        (value == call || self.function[value].op == Op::SecondResult(call)).then_some(pad)
    }

    fn instruction(&self, block: BlockId, position: usize, value: Value) -> Checked {
        let f = self.function;
        let previous = position.checked_sub(1).map(|position| f.insts_of(block)[position]);
        match f[value].op {
            Op::Phi(inputs) => {
                need(previous.is_none_or(|before| matches!(f[before].op, Op::Phi(_))), "a phi is not at the top")?;
                return self.phi(block, value, &f.phi_inputs[inputs]);
            }
            Op::Parameter => need(block == Function::ENTRY, "a parameter is outside the entry block")?,
            Op::SecondResult(call) => need(previous == Some(call), "a second result is apart from its call")?,
            Op::LandingPad(_) => {
                let is_first = previous.is_none_or(|before| matches!(f[before].op, Op::Phi(_)));
                need(
                    is_first && !self.is_indirect_target[block] && block != Function::ENTRY,
                    "a landing pad is not at the top of a plain block",
                )?
            }
            Op::Selector => {
                need(previous.is_some_and(|pad| matches!(f[pad].op, Op::LandingPad(_))), "a selector has no pad")?
            }
            _ => {}
        }
        let mut operands = Ok(());
        f.for_each_operand(f[value].op, |operand| operands = operands.and(self.available(operand, block, position)));
        operands?;
        need(self.is_well_typed(f[value].op, f[value].ty), "the types do not suit the operation")
    }

    fn phi(&self, block: BlockId, phi: Value, inputs: &[(BlockId, Value)]) -> Checked {
        need(!self.is_indirect_target[block], "a phi is in a block whose address is taken")?;
        let mut sources: Vec<BlockId> = inputs.iter().map(|&(from, _)| from).collect();
        sources.sort_unstable();
        need(sources == self.predecessors[block], "a phi does not have one input for each predecessor")?;
        inputs.iter().try_for_each(|&(from, value)| {
            self.available(value, from, AT_END)?;
            let is_lost =
                self.places[value].is_some_and(|(home, _)| home == from) && self.pad_that_lacks(value) == Some(block);
            need(!is_lost, "a landing pad takes the result of the call that threw")?;
            need(self.function[value].ty == self.function[phi].ty, "a phi's input has another type")
        })
    }

    fn is_well_typed(&self, op: Op, result: Option<Type>) -> bool {
        let f = self.function;
        let ty = |value| f.type_of(value);
        let are_i64 = |values: &[Value]| values.iter().all(|&value| ty(value) == Type::I64);
        let allows = |access, ty: Type| access != Access::Atomic || ty.is_word();
        let mut has_vector = result == Some(Type::V128);
        f.for_each_operand(op, |operand| has_vector |= ty(operand) == Type::V128);
        match op {
            Op::Lanes(op, lane, a, b) => {
                let is_count = f.constant(b).is_some_and(|count| (0..lane.bits().into()).contains(&count));
                op.works_on_lanes_of(lane)
                    && [result, Some(ty(a))] == [Some(Type::V128); 2]
                    && if op.is_shift() { is_count } else { ty(b) == Type::V128 }
            }
            Op::Splat(a) => result == Some(Type::V128) && ty(a).size() <= 8,
            _ if has_vector && !matches!(op, Op::Load { .. } | Op::Store { .. }) => false,
            Op::Binary(BinaryOp::Min | BinaryOp::Max, a, b) => {
                result == Some(ty(a)) && ty(a) == ty(b) && matches!(ty(a), Type::F32 | Type::F64)
            }
            Op::Unary(op, a) => result == Some(ty(a)) && unary_takes(op, ty(a)),
            Op::Binary(BinaryOp::RotateLeft, a, _) if !ty(a).is_word() => false,
            Op::Binary(op, a, b) if op.is_shift() => result == Some(ty(a)) && ty(a).is_integer() && ty(b).is_integer(),
            Op::Binary(op, a, b) => {
                let takes_floats = matches!(op, BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Div);
                result == Some(ty(a)) && ty(a) == ty(b) && (takes_floats || ty(a).is_integer())
            }
            Op::Compare(condition, a, b) => result == Some(Type::I32) && ty(a) == ty(b) && compares(condition, ty(a)),
            Op::Convert(_, a) => result.is_some_and(|to| to != ty(a)),
            Op::Bitcast(a) => result.is_some_and(|to| {
                to.size() == ty(a).size() && to.is_float() != ty(a).is_float() && to != Type::F80 && ty(a) != Type::F80
            }),
            Op::Select { condition, then, otherwise } => {
                ty(condition).is_word() && ty(then).is_word() && result == Some(ty(then)) && ty(then) == ty(otherwise)
            }
            Op::Load { base, access, .. } => are_i64(&[base]) && result.is_some_and(|ty| allows(access, ty)),
            Op::Store { base, value, access, .. } => are_i64(&[base]) && allows(access, ty(value)),
            Op::Copy { to, from, size } => are_i64(&[to, from, size]),
            Op::Zero { to, size } => are_i64(&[to, size]),
            Op::Atomic { address, value, .. } => are_i64(&[address]) && ty(value).is_word(),
            Op::CompareExchange { address, expected, desired } => {
                are_i64(&[address]) && ty(expected).is_word() && ty(expected) == ty(desired)
            }
            Op::Call(call) => {
                let call = f.calls[call];
                let is_sound = |argument: &Argument| match *argument {
                    Argument::Value(_) => true,
                    Argument::Memory { address, align, .. } => are_i64(&[address]) && align.is_power_of_two(),
                };
                are_i64(&[call.callee])
                    && f.arguments[call.arguments].iter().all(is_sound)
                    && results_fit([result, call.second_result.map(ty)])
            }
            Op::VaStart(list) => are_i64(&[list]) && f.arity == Arity::Variadic,
            Op::Alloca { size, align } => are_i64(&[size]) && align.is_power_of_two(),
            Op::StackRestore(saved) => are_i64(&[saved]),
            _ => !op.is_floating(),
        }
    }

    fn terminator(&self, block: BlockId, terminator: Terminator) -> Checked {
        let f = self.function;
        terminator.operands().try_for_each(|operand| self.available(operand, block, AT_END))?;
        for next in f.direct_successors(block) {
            need(next != Function::ENTRY, "nothing may jump to the first block, so a loop needs a block before it")?;
            need(f.can_run(next), "a target is not in the layout")?;
            let is_unwind_edge = matches!(terminator, Terminator::Unwind { pad, .. } if pad == next);
            need(f.clauses_of(next).is_some() == is_unwind_edge, "unwind edges, and no others, lead to landing pads")?;
        }
        match terminator {
            Terminator::Unwind { next, pad } => {
                need(next != pad && f.unwind_edge(block).is_some(), "an unwind edge does not follow a call")
            }
            Terminator::Resume { exception, selector } => need(
                [exception, selector].map(|it| f.type_of(it)) == [Type::POINTER, Type::I32],
                "no exception is resumed",
            ),
            Terminator::Branch { condition, .. } => need(f.type_of(condition).is_integer(), "a condition is a float"),
            Terminator::Switch { value, cases, .. } => {
                need(f.type_of(value).is_word(), "a switch is not on an integer of up to 64 bits")?;
                need(f.cases[cases].is_sorted_by(|a, b| a.high < b.low), "cases overlap")
            }
            Terminator::IndirectJump(address) => need(f.type_of(address) == Type::POINTER, "a target is no pointer"),
            Terminator::Return(values) => {
                need(results_fit(values.map(|value| Some(f.type_of(value?)))), "the results do not fit the registers")
            }
            Terminator::Jump(_) | Terminator::Trap | Terminator::Unreachable => Ok(()),
        }
    }
}

fn unary_takes(op: UnaryOp, ty: Type) -> bool {
    match op {
        UnaryOp::Negate => true,
        UnaryOp::Not => ty.is_integer(),
        UnaryOp::Abs => ty.is_float(),
        UnaryOp::SquareRoot => matches!(ty, Type::F32 | Type::F64),
        UnaryOp::LeadingZeros | UnaryOp::TrailingZeros | UnaryOp::CountOnes => matches!(ty, Type::I32 | Type::I64),
        UnaryOp::SwapBytes => ty.is_integer() && ty != Type::I8,
    }
}

fn compares(condition: Condition, ty: Type) -> bool {
    match condition {
        Condition::Below | Condition::BelowOrEqual | Condition::Above | Condition::AboveOrEqual => ty.is_integer(),
        Condition::Unordered => ty.is_float(),
        _ => true,
    }
}

fn results_fit(results: [Option<Type>; 2]) -> bool {
    match results {
        _ if results.contains(&Some(Type::V128)) => false,
        [Some(first), Some(second)] => first != Type::I128 && second != Type::I128,
        [first, second] => first.is_some() || second.is_none(),
    }
}
