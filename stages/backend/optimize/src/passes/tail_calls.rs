//! Tail calls: a call whose result is returned at once needs no frame to come back to. One to the function itself
//! becomes a loop, and any other a jump.
//!
//! `return n * f(n - 1)` is nearly such a call. Integers can be multiplied or added in any order, so the loop gathers
//! the factors in an *accumulator* on its way down.

use rcc_ir::{Argument, Arity, BinaryOp, Block, BlockId, CallId, Function, Op, Parameter, Terminator, Type, Value};

use crate::analysis::alias::Aliases;
use crate::analysis::{input_from, instructions};
use crate::context::{Context, Subject};
use crate::edit::{Code, add_temporary, graph, promote, retain};

const MOST_RETURN_INPUTS: usize = 256;

/// A call that ends its block, and whose results are what the function then returns.
struct TailCall {
    block: BlockId,
    value: Value,
    call: CallId,
    returned: [Option<Value>; 2],
    /// The one operation that comes between, and its other operand.
    pending: Option<(BinaryOp, Value)>,
}

fn find(f: &Function, cx: &Context) -> Vec<TailCall> {
    let calls: Vec<_> = f.layout.iter().filter_map(|&block| tail_call(f, block)).collect();
    let uses_frame = |value: Value| matches!(f[value].op, Op::Alloca { .. } | Op::FrameAddress | Op::VaStart(_));
    let is_blocked = || instructions(f).any(uses_frame) || !Aliases::of(f, cx).are_all_slots_private();
    if calls.is_empty() || is_blocked() { Vec::new() } else { calls }
}

fn tail_call(f: &Function, block: BlockId) -> Option<TailCall> {
    let last = *f.insts_of(block).last()?;
    let before = f.insts_of(block).iter().nth_back(1).copied();
    let (value, pending) = match f[last].op {
        Op::SecondResult(first) => (first, None),
        Op::Binary(op, a, b) if op.is_commutative() && f.type_of(last).is_word() && a != b => {
            let value = before.filter(|it| [a, b].contains(it))?;
            (value, Some((op, if value == a { b } else { a })))
        }
        _ => (last, None),
    };
    let Op::Call(call) = f[value].op else { return None };
    let returned = match f.blocks[block].terminator {
        Terminator::Return(values) => values,
        Terminator::Jump(exit) if let Terminator::Return(values) = f.blocks[exit].terminator => {
            let phis = Some(f.insts_of(exit)).filter(|insts| insts.len() <= 2 && *insts == f.phis_of(exit))?;
            let arriving = |it| if phis.contains(&it) { input_from(f, it, block) } else { it };
            phis.iter()
                .all(|&phi| f.inputs_of(phi).len() <= MOST_RETURN_INPUTS)
                .then(|| values.map(|it| it.map(arriving)))?
        }
        _ => return None,
    };
    let results = [f[value].ty.map(|_| if pending.is_some() { last } else { value }), f.calls[call].second_result];
    // A `long double` that nobody wants must still be taken off the x87's stack.
    let is_ignored = returned[0].is_none() && results.iter().flatten().all(|&it| f.type_of(it) != Type::F80);
    (returned == results || is_ignored && pending.is_none()).then_some(TailCall {
        block,
        value,
        call,
        returned,
        pending,
    })
}

/// Marks the calls that the code generator may turn into jumps.
pub fn mark(f: &mut Function, cx: &Context) {
    let calls = find(f, cx);
    for &TailCall { block, value, call, returned, pending } in &calls {
        if pending.is_none() && !cx.is_assembly(f, call) {
            cx.because(Subject::Value(value), "nothing is left to do after it, so the callee can return to our caller");
            (f.calls[call].is_tail, f.blocks[block].terminator) = (true, Terminator::Return(returned));
        }
    }
    if !calls.is_empty() {
        graph::settle(f);
    }
}

/// The entry keeps the parameters, and the rest of it becomes the header of a loop, with a phi for each.
pub fn turn_into_loops(f: &mut Function, cx: &Context) {
    let is_recursive = |value| matches!(f[value].op, Op::Call(call) if cx.callee(f, call) == Some(f.symbol));
    if !cx.facts[f.symbol].is_final || f.arity == Arity::Variadic || !instructions(f).any(is_recursive) {
        return;
    }
    let calls = find(f, cx).into_iter().filter(|it| is_recursive(it.value));
    let mut calls: Vec<_> = calls.filter_map(|it| Some((arguments(f, it.call)?, it))).collect();
    let gathering = calls.iter().find_map(|(_, it)| Some((it.pending?.0, f.type_of(it.value))));
    calls.retain(|(_, it)| it.pending.is_none_or(|(op, _)| gathering == Some((op, f.type_of(it.value)))));
    if calls.is_empty() {
        return;
    }
    f.restarts = true;
    let header = f.blocks.push(Block { purpose: "recursion", number: None, ..f.blocks[Function::ENTRY] });
    let moved = |block| if block == Function::ENTRY { header } else { block };
    f.layout.clone().into_iter().for_each(|block| graph::rename_sources(f, block, moved));
    for (_, TailCall { block, value, pending, .. }) in &calls {
        let reason = match pending {
            Some(_) => "what is left to do after it can be done first, so it can start this call afresh",
            None => "nothing is left to do after it, so it can start this call afresh",
        };
        cx.because(Subject::Value(*value), reason);
        let mut is_reached = false;
        retain(f, moved(*block), |_, it| {
            is_reached |= it == *value;
            !is_reached
        });
        f.blocks[moved(*block)].terminator = Terminator::Jump(header);
    }
    retain(f, header, |f, it| f[it].op != Op::Parameter);
    let (mut phis, mut arrivals) = (Vec::new(), Vec::new());
    for index in 0..f.parameters.len() {
        let Parameter::Value(phi) = f.parameters[index] else { unreachable!("no argument is in memory") };
        let arrival = f.insts.push(f[phi]);
        let again = calls.iter().map(|(arguments, call)| (moved(call.block), arguments[index]));
        f.set_phi_inputs(phi, [(Function::ENTRY, arrival)].into_iter().chain(again));
        f.parameters[index] = Parameter::Value(arrival);
        phis.push(phi);
        arrivals.push(arrival);
    }
    phis.extend(f.insts_of(header));
    f.set_insts(header, phis);
    f.set_insts(Function::ENTRY, arrivals);
    f.blocks[Function::ENTRY].terminator = Terminator::Jump(header);
    let first_slot = f.slots.next_id();
    if let Some((op, ty)) = gathering {
        accumulate(f, op, ty, calls.iter().filter_map(|(_, it)| Some((moved(it.block), it.pending?.1))));
    }
    graph::settle(f);
    promote::slots_from(f, first_slot);
}

/// Gathers each operand at the end of its block, and combines what is returned with all that has been gathered.
fn accumulate(f: &mut Function, op: BinaryOp, ty: Type, operands: impl Iterator<Item = (BlockId, Value)>) {
    let mut code = Code::at(f.span);
    let (accumulator, neutral) =
        (add_temporary(f, ty, f.span), f.add_constant(ty, op.identity().expect("it is commutative")));
    code.store(f, accumulator, 0, neutral);
    code.append_to(f, Function::ENTRY);
    let combine = |f: &mut Function, code: &mut Code, block: BlockId, operand| {
        code.span = f.blocks[block].span;
        let gathered = code.load(f, ty, accumulator, 0);
        code.emit(f, Op::Binary(op, gathered, operand), ty)
    };
    for (block, operand) in operands {
        let combined = combine(f, &mut code, block, operand);
        code.store(f, accumulator, 0, combined);
        code.append_to(f, block);
    }
    for block in f.layout.clone() {
        if let Terminator::Return([Some(result), None]) = f.blocks[block].terminator
            && f.type_of(result) == ty
        {
            f.blocks[block].terminator = Terminator::Return([Some(combine(f, &mut code, block, result)), None]);
            code.append_to(f, block);
        }
    }
}

/// The arguments of a recursive call, if each is a value of its parameter's type.
fn arguments(f: &Function, call: CallId) -> Option<Vec<Value>> {
    let arguments = Some(&f.arguments[f.calls[call].arguments]).filter(|it| it.len() == f.parameters.len())?;
    let matching = |pair| match pair {
        (&Argument::Value(argument), &Parameter::Value(parameter)) if f[argument].ty == f[parameter].ty => {
            Some(argument)
        }
        _ => None,
    };
    arguments.iter().zip(&f.parameters).map(matching).collect()
}
