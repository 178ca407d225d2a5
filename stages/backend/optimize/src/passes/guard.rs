//! Calls to the library that a few instructions can stand in for, in all but a rare case. The call stays, for that case.
//! This is done once, after inlining, as each time would add another test.
//!
//! - Only the library's `sqrt` sets `errno` for a negative number.
//! - Only libgcc's product of complex numbers recovers the infinities that come out as NaNs (C17 G.5.1).

use hashbrown::HashMap;
use rcc_ir::BinaryOp::{Add, Mul, Sub};
use rcc_ir::{Block, BlockId, Condition, Function, Heuristic, Op, Terminator, Type, UnaryOp, Value};

use crate::analysis::for_blocks;
use crate::analysis::routines::{Routine, arguments, results};
use crate::context::{Context, Subject};
use crate::edit::{Code, copy, graph};

/// What a call gives unless `is_rare` holds.
struct Shortcut {
    results: Vec<Value>,
    is_rare: Value,
}

pub fn square_roots(f: &mut Function, cx: &Context) {
    guard_calls(f, cx, Routine::SquareRoot, |f, code, ty, arguments, results| {
        let (&[operand], [call]) = (arguments, results) else { return None };
        cx.because(Subject::Value(*call), "one instruction does it, unless the number is negative");
        let (zero, root) = (f.add_constant(ty, 0), code.emit(f, Op::Unary(UnaryOp::SquareRoot, operand), ty));
        Some(Shortcut {
            results: vec![root],
            is_rare: code.emit(f, Op::Compare(Condition::Less, operand, zero), Type::I32),
        })
    });
}

pub fn complex_products(f: &mut Function, cx: &Context) {
    guard_calls(f, cx, Routine::ComplexProduct, |f, code, ty, arguments, results| {
        let (&[a, b, c, d], [call, _]) = (arguments, results) else { return None };
        cx.because(Subject::Value(*call), "(a + bi)(c + di) is (ac - bd) + (ad + bc)i, unless that has a NaN");
        let [ac, bd, ad, bc] = [(a, c), (b, d), (a, d), (b, c)].map(|(x, y)| code.emit(f, Op::Binary(Mul, x, y), ty));
        let [real, imaginary] = [Op::Binary(Sub, ac, bd), Op::Binary(Add, ad, bc)].map(|op| code.emit(f, op, ty));
        let is_rare = code.emit(f, Op::Compare(Condition::Unordered, real, imaginary), Type::I32);
        Some(Shortcut { results: vec![real, imaginary], is_rare })
    });
}

/// `shortcut` is given each call's arguments and results, if they all have one floating type.
fn guard_calls(
    f: &mut Function,
    cx: &Context,
    routine: Routine,
    shortcut: impl Fn(&mut Function, &mut Code, Type, &[Value], &[Value]) -> Option<Shortcut>,
) {
    let operands = |f: &Function, call| {
        cx.routine(f, call).filter(|&it| it == routine)?;
        let (ty, arguments, results) = (f[call].ty?, arguments(f, call)?, results(f, call));
        let is_uniform = arguments.iter().chain(&results).all(|&it| f[it].ty == Some(ty));
        (is_uniform && matches!(ty, Type::F32 | Type::F64)).then_some((ty, arguments, results))
    };
    let has_call = |&block: &BlockId| f.insts_of(block).iter().any(|&value| operands(f, value).is_some());
    let blocks: Vec<BlockId> = f.layout.iter().copied().filter(has_call).collect();
    if blocks.is_empty() {
        return;
    }
    let mut ends = for_blocks(f, None);
    for block in blocks {
        let (mut current, unwinding, mut code) = (block, f.unwind_edge(block).map(|(call, _)| call), Code::default());
        for value in f.insts_of(block).to_vec() {
            code.span = f[value].span;
            if let Some((ty, arguments, results)) = operands(f, value).filter(|_| Some(value) != unwinding)
                && let Some(shortcut) = shortcut(f, &mut code, ty, &arguments, &results)
            {
                code.finish(f, current);
                current = branch_around(f, current, &results, shortcut);
                ends[block] = Some(current);
            }
            code.insts.push(value);
        }
        code.finish(f, current);
    }
    for block in f.layout.clone() {
        graph::rename_sources(f, block, |from| ends.get(from).copied().flatten().unwrap_or(from));
    }
    graph::settle(f);
}

/// Ends `block` with the test, and turns the `results` of a call into the phis that start the block which it gives.
fn branch_around(f: &mut Function, block: BlockId, results: &[Value], shortcut: Shortcut) -> BlockId {
    let (span, mut copies) = (f[results[0]].span, HashMap::new());
    let rest = f.blocks.push(Block { purpose: "guard.end", number: None, ..f.blocks[block] });
    let rare = f.add_block("guard.rare", Terminator::Jump(rest), span);
    let slow: Vec<Value> = results.iter().map(|&result| copy::duplicate(f, result, &mut copies)).collect();
    for ((&result, quick), &slow) in results.iter().zip(shortcut.results).zip(&slow) {
        f.set_phi_inputs(result, [(block, quick), (rare, slow)]);
    }
    f.set_insts(rare, slow);
    let head = &mut f.blocks[block];
    (head.terminator, head.span) =
        (Terminator::Branch { condition: shortcut.is_rare, then: rare, otherwise: rest }, span);
    head.forecast = Some(Heuristic::Expect.forecast(false));
    rest
}
