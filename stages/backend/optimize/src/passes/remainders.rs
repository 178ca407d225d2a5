//! Where a block wants both `a / b` and `a % b`, one division will do: the remainder is `a - a / b * b`.

use hashbrown::HashSet;
use rcc_ir::{BinaryOp, Function, Op, Value};

use crate::analysis::instructions;
use crate::context::{Context, Subject};
use crate::edit::Code;

/// Gives each such remainder a quotient of its own, which `gvn` then finds to be there twice.
pub fn run(f: &mut Function, cx: &Context) {
    if !instructions(f).any(|value| quotient_for(f, value).is_some()) {
        return;
    }
    for block in f.layout.clone() {
        let insts = f.insts_of(block).to_vec();
        let (present, mut code): (HashSet<Op>, _) = (insts.iter().map(|&it| f[it].op).collect(), Code::default());
        for value in insts {
            if let Some(division @ Op::Binary(_, a, b)) = quotient_for(f, value).filter(|it| present.contains(it)) {
                cx.because(Subject::Value(value), "the quotient is needed too, and tells the remainder");
                code.span = f[value].span;
                let quotient = code.emit(f, division, f.type_of(value));
                let product = code.emit(f, Op::Binary(BinaryOp::Mul, quotient, b), f.type_of(value));
                f.insts[value].op = Op::Binary(BinaryOp::Sub, a, product);
            }
            code.insts.push(value);
        }
        code.finish(f, block);
    }
}

fn quotient_for(f: &Function, remainder: Value) -> Option<Op> {
    match f[remainder].op {
        Op::Binary(BinaryOp::Rem, a, b) => Some(Op::Binary(BinaryOp::Div, a, b)),
        Op::Binary(BinaryOp::UnsignedRem, a, b) => Some(Op::Binary(BinaryOp::UnsignedDiv, a, b)),
        _ => None,
    }
}
