//! Calls to the standard library, whose meaning is fixed (C17 7.1.3): a few become instructions, and of others it is
//! known that they change nothing.

use rcc_ir::{Argument, Block, BlockId, Condition, Function, Heuristic, Op, Terminator, Type, UnaryOp, Value};

use crate::analysis::effects::Effects;
use crate::analysis::{for_blocks, instructions};
use crate::context::{Context, Subject};
use crate::edit::{Code, Replacements, graph, rewrite_each};
use crate::passes::simplify::constant_at;

/// Beyond this size the library's own code is quicker.
const MOST_BYTES_IN_LINE: i64 = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Routine {
    Copy,
    Move,
    Fill,
    Length,
    Magnitude,
    SquareRoot,
    Allocate,
    /// Any other that only reads memory.
    Inspect,
}

impl Routine {
    pub fn named(name: &str) -> Option<Routine> {
        Some(match name {
            "memcpy" => Routine::Copy,
            "memmove" => Routine::Move,
            "memset" => Routine::Fill,
            "strlen" => Routine::Length,
            "abs" | "labs" | "llabs" => Routine::Magnitude,
            "sqrt" | "sqrtf" => Routine::SquareRoot,
            "malloc" | "calloc" => Routine::Allocate,
            "memcmp" | "memchr" | "strcmp" | "strncmp" | "strchr" | "strrchr" | "strstr" | "strspn" | "strcspn"
            | "strpbrk" | "floor" | "ceil" | "trunc" | "round" | "fmin" | "fmax" => Routine::Inspect,
            _ => return None,
        })
    }

    pub fn effects(self) -> Effects {
        match self {
            Routine::Length | Routine::Magnitude | Routine::Inspect => Effects::ONLY_READS,
            _ => Effects { writes: true, ..Effects::ONLY_READS },
        }
    }
}

pub fn run(f: &mut Function, cx: &Context) {
    if !instructions(f).any(|value| cx.routine(f, value).is_some()) {
        return;
    }
    let mut replacements = Replacements::default();
    rewrite_each(f, |f, code, call| match expand(f, cx, code, call) {
        Some((result, reason)) => {
            cx.because(Subject::Value(call), reason);
            replacements.set(call, result);
        }
        None => code.insts.push(call),
    });
    replacements.apply(f);
    drop_lost_unwind_edges(f);
}

/// The arguments, if all are values and the call has no second result.
fn arguments(f: &Function, call: Value) -> Option<Vec<Value>> {
    let Op::Call(call) = f[call].op else { return None };
    let value = |argument: &Argument| if let Argument::Value(value) = *argument { Some(value) } else { None };
    f.arguments[f.calls[call].arguments]
        .iter()
        .map(value)
        .collect::<Option<_>>()
        .filter(|_| f.calls[call].second_result.is_none())
}

/// Emits what a call comes to, and gives its result. A program may have declared the function with other types.
fn expand(f: &mut Function, cx: &Context, code: &mut Code, call: Value) -> Option<(Value, &'static str)> {
    let (routine, arguments, ty) = (cx.routine(f, call)?, arguments(f, call)?, f[call].ty?);
    let is_wide = |value: Value| f[value].ty == Some(Type::I64) && ty == Type::I64;
    let is_short =
        |size| is_wide(size) && f.constant(size).is_some_and(|size| (0..=MOST_BYTES_IN_LINE).contains(&size));
    match (routine, &arguments[..]) {
        (Routine::Copy, &[to, from, size]) if is_wide(to) && is_wide(from) && is_short(size) => {
            code.perform(f, Op::Copy { to, from, size });
            Some((to, "`memcpy` of a few bytes needs no call"))
        }
        (Routine::Move, &[to, from, size]) if is_wide(to) && is_wide(from) && is_short(size) => {
            let whole = Type::integer(f.constant(size)? as u64)?;
            let value = code.load(f, whole, from, 0);
            code.store(f, to, 0, value);
            Some((to, "one load and one store do what `memmove` does"))
        }
        (Routine::Fill, &[to, byte, size]) if is_wide(to) && f.constant(byte) == Some(0) && is_short(size) => {
            code.perform(f, Op::Zero { to, size });
            Some((to, "`memset` of a few bytes needs no call"))
        }
        (Routine::Length, &[text]) if is_wide(text) => {
            let (data, start) = constant_at(f, cx, text, 0).filter(|(data, _)| data.relocations.is_empty())?;
            let length = (start..data.size).position(|at| data.bytes.get(at as usize).is_none_or(|&byte| byte == 0))?;
            Some((f.add_constant(ty, length as i64), "the string is constant, so its length is known"))
        }
        (Routine::Magnitude, &[number]) if f[number].ty == Some(ty) && ty.is_word() => {
            let (zero, then) = (f.add_constant(ty, 0), code.emit(f, Op::Unary(UnaryOp::Negate, number), ty));
            let condition = code.emit(f, Op::Compare(Condition::Less, number, zero), Type::I32);
            Some((code.emit(f, Op::Select { condition, then, otherwise: number }, ty), "`abs` needs no call"))
        }
        _ => None,
    }
}

fn drop_lost_unwind_edges(f: &mut Function) {
    for block in f.layout.clone() {
        if let (Terminator::Unwind { next, .. }, None) = (f.blocks[block].terminator, f.unwind_edge(block)) {
            f.blocks[block].terminator = Terminator::Jump(next);
        }
    }
    graph::settle(f);
}

/// The machine takes a square root in one instruction, but only the library sets `errno` for a negative number. So the
/// call stays, for that case. This is done once, after inlining, as each time would add another test.
pub fn guard_square_roots(f: &mut Function, cx: &Context) {
    let operand = |f: &Function, call| match cx
        .routine(f, call)
        .filter(|&it| it == Routine::SquareRoot)
        .and_then(|_| arguments(f, call))?[..]
    {
        [operand] if f[operand].ty == f[call].ty && matches!(f.type_of(operand), Type::F32 | Type::F64) => {
            Some(operand)
        }
        _ => None,
    };
    let (mut ends, changes) = (for_blocks(f, None), cx.changes());
    for block in f.layout.clone() {
        let (mut current, unwinding) = (block, f.unwind_edge(block).map(|(call, _)| call));
        if !f.insts_of(block).iter().any(|&value| operand(f, value).is_some()) {
            continue;
        }
        let mut code = Code::default();
        for value in f.insts_of(block).to_vec() {
            if let Some(operand) = operand(f, value).filter(|_| Some(value) != unwinding) {
                cx.because(Subject::Value(value), "one instruction does it, unless the number is negative");
                current = guard(f, &mut code, current, value, operand);
                ends[block] = Some(current);
            }
            code.insts.push(value);
        }
        code.finish(f, current);
    }
    if cx.changes() > changes {
        f.layout.clone().into_iter().for_each(|block| {
            graph::rename_sources(f, block, |from| ends.get(from).copied().flatten().unwrap_or(from))
        });
        graph::settle(f);
    }
}

/// Ends `block` with the test, and turns `call` into the phi that starts the block which it gives.
fn guard(f: &mut Function, code: &mut Code, block: BlockId, call: Value, operand: Value) -> BlockId {
    let (ty, span) = (f.type_of(call), f[call].span);
    code.span = span;
    let (zero, root) = (f.add_constant(ty, 0), code.emit(f, Op::Unary(UnaryOp::SquareRoot, operand), ty));
    let condition = code.emit(f, Op::Compare(Condition::Less, operand, zero), Type::I32);
    code.finish(f, block);
    let rest = f.blocks.push(Block { purpose: "sqrt.end", number: None, ..f.blocks[block] });
    let (negative, slow) = (f.add_block("sqrt.negative", Terminator::Jump(rest), span), f.insts.push(f[call]));
    f.set_insts(negative, [slow]);
    f.set_phi_inputs(call, [(block, root), (negative, slow)]);
    let head = &mut f.blocks[block];
    (head.terminator, head.span) = (Terminator::Branch { condition, then: negative, otherwise: rest }, span);
    head.forecast = Some(Heuristic::Expect.forecast(false));
    rest
}
