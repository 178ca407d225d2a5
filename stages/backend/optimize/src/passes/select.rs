//! If-conversion: a branch around a few cheap instructions becomes a `select` between both results, which the processor
//! cannot mispredict.

use rcc_ir::{BinaryOp, BlockId, Condition, Function, Heuristic, Op, Terminator, Type, Value};

use crate::analysis::effects::cannot_trap;
use crate::analysis::{Predecessors, are_same, input_from, predecessors};
use crate::context::{Context, Subject};
use crate::edit::{Code, graph};

/// For both arms and the selects together.
const MOST_INSTRUCTIONS: usize = 5;
const MOST_PREDECESSORS: usize = 16;

pub fn run(f: &mut Function, cx: &Context) {
    let (predecessors, changes) = (predecessors(f), cx.changes());
    for index in (0..f.layout.len()).rev() {
        convert(f, cx, &predecessors, f.layout[index]);
    }
    if cx.changes() > changes {
        graph::settle(f);
    }
}

/// One way from the branch to the join: the block that it passes through, if any.
#[derive(Clone, Copy)]
struct Arm {
    block: Option<BlockId>,
    join: BlockId,
}

fn arm(f: &Function, predecessors: &Predecessors, target: BlockId) -> Arm {
    match f.blocks[target].terminator {
        Terminator::Jump(join) if predecessors.of(target).len() == 1 => Arm { block: Some(target), join },
        _ => Arm { block: None, join: target },
    }
}

fn is_cheap(f: &Function, value: Value) -> bool {
    let is_slow = matches!(
        f[value].op,
        Op::Binary(BinaryOp::Div | BinaryOp::Rem | BinaryOp::UnsignedDiv | BinaryOp::UnsignedRem, ..)
    );
    let mut takes_words = f[value].ty.is_some_and(|ty| ty.is_word());
    f.for_each_operand(f[value].op, |operand| takes_words &= f.type_of(operand).is_word());
    cannot_trap(f, value) == Some(true) && !is_slow && takes_words
}

/// The machine has no conditional move for floats, but it can take the lesser or the greater of two.
fn choice(f: &Function, condition: Value, [then, otherwise]: [Value; 2]) -> Option<Op> {
    if f.type_of(then).is_word() {
        return Some(Op::Select { condition, then, otherwise });
    }
    let Op::Compare(test, a, b) = f[condition].op else { return None };
    let is_pair =
        |a, b| are_same(f, a, then) && are_same(f, b, otherwise) && matches!(f.type_of(a), Type::F32 | Type::F64);
    match if is_pair(a, b) { test } else { is_pair(b, a).then(|| test.swapped())? } {
        Condition::Less => Some(Op::Binary(BinaryOp::Min, then, otherwise)),
        Condition::Greater => Some(Op::Binary(BinaryOp::Max, then, otherwise)),
        _ => None,
    }
}

fn convert(f: &mut Function, cx: &Context, predecessors: &Predecessors, head: BlockId) -> Option<()> {
    let Terminator::Branch { condition, then, otherwise } = f.blocks[head].terminator else { return None };
    let arms = [then, otherwise].map(|target| arm(f, predecessors, target));
    let (join, is_expected) =
        (arms[0].join, f.blocks[head].forecast.is_some_and(|it| it.heuristic == Heuristic::Expect));
    if join != arms[1].join || then == otherwise || is_expected || predecessors.of(join).len() > MOST_PREDECESSORS {
        return None;
    }
    let moved = || arms.iter().filter_map(|arm| arm.block).flat_map(|block| f.insts_of(block)).copied();
    let inputs = |&phi: &Value| (phi, arms.map(|arm| input_from(f, phi, arm.block.unwrap_or(head))));
    let phis: Vec<_> = f.phis_of(join).iter().map(inputs).collect();
    let differing = || phis.iter().map(|&(_, inputs)| inputs).filter(|&[a, b]| !are_same(f, a, b));
    let is_small = moved().take(MOST_INSTRUCTIONS + 1).count() + differing().count() <= MOST_INSTRUCTIONS;
    let can_choose = f.type_of(condition).is_word() && differing().all(|inputs| choice(f, condition, inputs).is_some());
    if !is_small || !can_choose || !moved().all(|value| is_cheap(f, value)) {
        return None;
    }

    cx.because(Subject::Terminator(head), "both ways are so short that it is quicker to take both, and choose after");
    let mut code = Code { insts: moved().collect(), span: f.blocks[head].span };
    let gone = arms.map(|arm| arm.block.unwrap_or(head));
    for (phi, [then, otherwise]) in phis {
        let op = choice(f, condition, [then, otherwise]).filter(|_| !are_same(f, then, otherwise));
        let chosen = op.map_or(then, |op| code.emit(f, op, f.type_of(phi)));
        let others = f.inputs_of(phi).iter().copied().filter(|(from, _)| !gone.contains(from));
        f.set_phi_inputs(phi, others.chain([(head, chosen)]).collect::<Vec<_>>());
    }
    code.append_to(f, head);
    f.blocks[head].terminator = Terminator::Jump(join);
    Some(())
}
