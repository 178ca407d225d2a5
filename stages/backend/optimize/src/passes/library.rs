//! Calls to the standard library that a few instructions, or a constant, can always stand in for.

use rcc_ir::{BinaryOp, Condition, Function, Op, Terminator, Type, UnaryOp, Value};

use crate::analysis::fold::{bits_of, to_float};
use crate::analysis::places::constant_at;
use crate::analysis::routines::{Routine, arguments, results};
use crate::analysis::{extended, instructions};
use crate::context::{Context, Subject};
use crate::edit::{Code, Replacements, graph, rewrite_each};

/// Beyond this size the library's own code is quicker.
const MOST_BYTES_IN_LINE: i64 = 128;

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

/// Emits what a call comes to, and gives its result. A program may have declared the function with other types.
fn expand(f: &mut Function, cx: &Context, code: &mut Code, call: Value) -> Option<(Value, &'static str)> {
    let (routine, arguments, ty) =
        (cx.routine(f, call)?, arguments(f, call)?, f[call].ty.filter(|_| results(f, call).len() == 1)?);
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
        (Routine::Logarithm, &[number]) if f[number].ty == Some(ty) => {
            let logarithm = extended::logarithm(extended::number_of(f, number)?)?;
            Some((extended::add_rounded(f, ty, logarithm)?, "the number is constant, so its logarithm is known"))
        }
        // Whether an overflow sets `errno` is for the implementation to say (C17 7.12.1p5).
        (Routine::Power, &[base, exponent])
            if f[base].ty == Some(ty) && f[exponent].ty == Some(ty) && ty.is_float() =>
        {
            (to_float(ty, bits_of(f, exponent)?) == 2.0)
                .then(|| (code.emit(f, Op::Binary(BinaryOp::Mul, base, base), ty), "a square is one product"))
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
