//! Dead code elimination. Whatever has an effect is needed, and so is whatever that uses. All else goes, even a circle
//! of values that only feed each other.

use rcc_ir::{Function, Op, Value};

use crate::analysis::for_values;
use crate::context::{Context, Subject};
use crate::edit::retain;

pub fn run(f: &mut Function, cx: &Context) {
    let (mut is_needed, mut waiting) = (for_values(f, false), Vec::new());
    for &block in &f.layout {
        waiting.extend(f.insts_of(block).iter().filter(|&&value| must_run(f, cx, value)));
        waiting.extend(f.blocks[block].terminator.operands().chain(f.unwind_edge(block).map(|(call, _)| call)));
    }
    while let Some(value) = waiting.pop() {
        if !std::mem::replace(&mut is_needed[value], true) {
            f.for_each_operand(f[value].op, |operand| waiting.extend((!is_needed[operand]).then_some(operand)));
            match f[value].op {
                Op::Call(call) => waiting.extend(f.calls[call].second_result),
                Op::SecondResult(call) => waiting.push(call),
                _ => {}
            }
        }
    }
    for index in 0..f.layout.len() {
        retain(f, f.layout[index], |f, value| {
            match f[value].op {
                _ if is_needed[value] => {}
                Op::Call(_) => {
                    cx.because(Subject::Value(value), "dead: its result is unused, and the callee has no effect")
                }
                _ => cx.because(Subject::Value(value), "dead: its result is unused"),
            }
            is_needed[value]
        });
    }
}

fn must_run(f: &Function, cx: &Context, value: Value) -> bool {
    match f[value].op {
        Op::Call(call) => !cx.effects_of_call(f, call).is_harmless(),
        op => op.has_effect() || op == Op::Parameter,
    }
}
