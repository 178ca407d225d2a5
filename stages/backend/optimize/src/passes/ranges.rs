//! `low <= x && x <= high` takes one branch: `x - low`, read as unsigned, wraps round to a large number for any `x` below
//! the range.

use rcc_ir::Condition::{self, *};
use rcc_ir::Signedness::{self, Signed, Unsigned};
use rcc_ir::{BinaryOp, BlockId, Function, Op, Terminator, Type, Value};

use crate::analysis::{Predecessors, are_same, input_from, predecessors};
use crate::context::{Context, Subject};
use crate::edit::{Code, graph};

const MOST_PREDECESSORS: usize = 16;

/// `number >= limit` or `number <= limit`
struct Bound {
    number: Value,
    signedness: Signedness,
    is_lower: bool,
    limit: i128,
}

pub fn run(f: &mut Function, cx: &Context) {
    let tests = f.layout.iter().filter(|&&block| bound(f, block, block).is_some());
    if tests.count() < 2 {
        return;
    }
    let (predecessors, changes) = (predecessors(f), cx.changes());
    for head in f.layout.clone() {
        if let Terminator::Branch { then, otherwise, .. } = f.blocks[head].terminator {
            _ = join(f, cx, &predecessors, head, then, otherwise)
                .or_else(|| join(f, cx, &predecessors, head, otherwise, then));
        }
    }
    if cx.changes() > changes {
        graph::settle(f);
    }
}

/// What holds when the branch of `block` does not go to `outside`.
fn bound(f: &Function, block: BlockId, outside: BlockId) -> Option<Bound> {
    let Terminator::Branch { condition, then, .. } = f.blocks[block].terminator else { return None };
    let Op::Compare(test, number, limit) = f[condition].op else { return None };
    let (limit, ty) = (f.constant(limit)?, f.type_of(number));
    let test: Condition = if then == outside { test.opposite() } else { test };
    let (signedness, limit) = match test {
        Less | LessOrEqual | Greater | GreaterOrEqual => (Signed, i128::from(limit)),
        _ => (Unsigned, i128::from(ty.extend(limit, Unsigned) as u64)),
    };
    let (is_lower, limit) = match test {
        Less | Below => (false, limit - 1),
        LessOrEqual | BelowOrEqual => (false, limit),
        Greater | Above => (true, limit + 1),
        GreaterOrEqual | AboveOrEqual => (true, limit),
        Equal | NotEqual | Unordered => return None,
    };
    Some(Bound { number, signedness, is_lower, limit })
}

/// `head` then always goes on to `second`, which tests both bounds.
fn join(
    f: &mut Function,
    cx: &Context,
    predecessors: &Predecessors,
    head: BlockId,
    second: BlockId,
    outside: BlockId,
) -> Option<()> {
    let Terminator::Branch { condition, then, otherwise } = f.blocks[second].terminator else { return None };
    let inside = if then == outside { otherwise } else { then };
    let only_tests = f.insts_of(second) == [condition] && predecessors.of(second) == [head];
    let is_shared = [then, otherwise].contains(&outside) && predecessors.of(outside).len() <= MOST_PREDECESSORS;
    if !only_tests || !is_shared || inside == outside {
        return None;
    }
    let (a, b) = (bound(f, head, outside)?, bound(f, second, outside)?);
    let (low, high) = if a.is_lower { (a.limit, b.limit) } else { (b.limit, a.limit) };
    let agrees = |&phi: &Value| are_same(f, input_from(f, phi, head), input_from(f, phi, second));
    let is_range = (a.number, a.signedness, a.is_lower) == (b.number, b.signedness, !b.is_lower) && low <= high;
    if !is_range || !f.phis_of(outside).iter().all(agrees) {
        return None;
    }
    cx.because(Subject::Terminator(head), "one unsigned comparison tests both ends of the range");
    let mut code = Code::at(f[condition].span);
    let [shift, width] = [-low, high - low].map(|it| f.add_constant(f.type_of(a.number), it as i64));
    let distance = code.emit(f, Op::Binary(BinaryOp::Add, a.number, shift), f.type_of(a.number));
    let condition = code.emit(f, Op::Compare(BelowOrEqual, distance, width), Type::I32);
    code.append_to(f, second);
    f.blocks[head].terminator = Terminator::Jump(second);
    (f.blocks[second].terminator, f.blocks[second].forecast) =
        (Terminator::Branch { condition, then: inside, otherwise: outside }, None);
    Some(())
}
