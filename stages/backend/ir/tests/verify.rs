//! The builder keeps the IR's promises, and the verifier notices when they are broken.

use proptest::prelude::*;
use rcc_ir::{
    Access, Arity, BinaryOp, Builder, Case, Condition, Function, Module, Op, Reach, SymbolId, SymbolKind, Terminator,
    Type, Value, verify,
};
use rcc_source::Span;

/// A function of one `I32` parameter.
fn build(body: impl FnOnce(&mut Builder, Value)) -> Function {
    let mut b = Builder::default();
    b.begin(SymbolId::at(0), "f", Arity::Fixed, Span::NONE);
    let x = b.parameter(Type::I32);
    body(&mut b, x);
    b.finish()
}

#[track_caller]
fn assert_flaw(problem: &str, body: impl FnOnce(&mut Builder, Value)) {
    let flaw = verify(&build(body)).unwrap_err();
    assert!(flaw.problem.contains(problem), "{flaw}");
}

#[test]
fn wrong_types_are_flaws() {
    assert_flaw("types", |b, x| {
        let wide = b.integer(Type::I64, 2);
        b.binary(BinaryOp::Add, x, wide);
    });
    assert_flaw("types", |b, x| _ = b.load(Type::I8, x, Access::Plain));
    assert_flaw("types", |b, x| _ = b.compare(Condition::Unordered, x, x));
    assert_flaw("types", |b, x| _ = b.bitcast(Type::F64, x));
    assert_flaw("float", |b, x| {
        let (float, next) = (b.bitcast(Type::F32, x), b.new_block("next"));
        b.branch(float, next, next);
    });
}

#[test]
fn a_use_that_its_definition_does_not_dominate_is_a_flaw() {
    assert_flaw("every path", |b, x| {
        let (then, join) = (b.new_block("then"), b.new_block("join"));
        b.branch(x, then, join);
        b.switch_to(then);
        let double = b.binary(BinaryOp::Add, x, x);
        b.enter(join);
        b.ret(&[double]);
    });
}

const NODES: usize = 10;

proptest! {
    /// Block `n` branches to the two blocks in `edges[n]`, and the entry leads to block 0.
    #[test]
    fn a_use_is_a_flaw_just_when_a_path_avoids_its_definition(edges in prop::array::uniform::<_, NODES>([0..NODES, 0..NODES])) {
        for (definer, user) in (0..NODES).flat_map(|definer| (0..NODES).map(move |user| (definer, user))) {
            let function = build(|b, x| {
                let blocks = [(); NODES].map(|()| b.new_block("node"));
                b.enter(blocks[0]);
                b.switch_to(blocks[definer]);
                let double = b.binary(BinaryOp::Add, x, x);
                for (node, [then, otherwise]) in edges.into_iter().enumerate() {
                    b.switch_to(blocks[node]);
                    b.branch(if node == user { double } else { x }, blocks[then], blocks[otherwise]);
                }
            });
            let (mut is_reached_without, mut pending) = ([false; NODES], vec![0]);
            while let Some(node) = pending.pop() {
                if node != definer && !std::mem::replace(&mut is_reached_without[node], true) {
                    pending.extend(edges[node]);
                }
            }
            prop_assert_eq!(verify(&function).is_err(), is_reached_without[user], "{} in {}", definer, user);
        }
    }
}

#[test]
fn a_phi_needs_an_input_from_each_predecessor() {
    assert_flaw("each predecessor", |b, x| {
        let (then, join) = (b.new_block("then"), b.new_block("join"));
        b.branch(x, then, join);
        b.switch_to(then);
        b.enter(join);
        b.phi(Type::I32, &[(then, x)]);
    });
}

#[test]
fn overlapping_cases_and_jumps_to_the_entry_are_flaws() {
    assert_flaw("overlap", |b, x| {
        let target = b.new_block("case");
        b.switch(x, &[Case { low: 1, high: 5, target }, Case { low: 5, high: 5, target }], target);
    });
    assert_flaw("first block", |b, _| b.jump(Function::ENTRY));
}

#[test]
fn what_cannot_run_is_dropped_with_its_phi_inputs() {
    let function = build(|b, x| {
        let (never, then, join) = (b.integer(Type::I32, 0), b.new_block("then"), b.new_block("join"));
        b.branch(never, then, join);
        b.switch_to(then);
        let double = b.binary(BinaryOp::Add, x, x);
        b.enter(join);
        let merged = b.phi(Type::I32, &[(Function::ENTRY, x), (then, double)]);
        b.ret(&[merged]);
        b.fence();
    });
    assert_eq!(verify(&function), Ok(()));
    let [Function::ENTRY, join] = function.layout[..] else { panic!("{:?}", function.layout) };
    let Op::Phi(inputs) = function[function.insts_of(join)[0]].op else { panic!("no phi") };
    assert_eq!(inputs.len(), 1);
}

#[test]
fn a_block_can_be_resumed_after_later_ones() {
    let function = build(|b, x| {
        let later = b.new_block("later");
        b.switch_to(later);
        b.ret(&[x]);
        b.switch_to(Function::ENTRY);
        b.fence();
        b.jump(later);
    });
    assert_eq!(verify(&function), Ok(()));
    assert_eq!(function.insts_of(Function::ENTRY).len(), 2);
    assert_eq!(function.blocks[Function::ENTRY].terminator, Terminator::Jump(function.layout[1]));
}

#[test]
fn a_hundred_thousand_blocks_need_no_deep_stack() {
    let function = build(|b, x| {
        let end = b.new_block("end");
        for _ in 0..100_000 {
            let next = b.new_block("next");
            b.branch(x, end, next);
            b.switch_to(next);
        }
        b.enter(end);
        b.ret(&[x]);
    });
    assert_eq!(verify(&function), Ok(()));
}

#[test]
fn only_what_cannot_be_replaced_is_reached_directly() {
    use rcc_ir::CodeModel::{Executable, Shared};
    use rcc_ir::Definition::{Code, External};
    for (model, kind, definition, reach) in [
        (Executable, SymbolKind::Function, Code, Reach::Direct),
        (Executable, SymbolKind::Function, External, Reach::Got),
        (Executable, SymbolKind::Object, External, Reach::Direct),
        (Executable, SymbolKind::ThreadLocal, External, Reach::InitialExec),
        (Shared, SymbolKind::Function, Code, Reach::Got),
        (Shared, SymbolKind::Object, External, Reach::Got),
        (Shared, SymbolKind::ThreadLocal, External, Reach::GeneralDynamic),
    ] {
        let mut module = Module::new(model);
        let id = module.declare("x", kind);
        module[id].definition = definition;
        assert_eq!(module.reference(id).reach, reach, "{model:?} {kind:?}");
    }
}

/// Calls the function itself, with an unwind edge. Gives the result and the pad, which is still empty.
fn call_with_pad(b: &mut Builder) -> (Value, rcc_ir::BlockId) {
    let callee = b.symbol_address(rcc_ir::SymbolRef { id: SymbolId::at(0), reach: Reach::Direct });
    let ([result, _], pad) = (b.call(callee, &[], &[Type::I32], Arity::Fixed), b.new_block("pad"));
    b.unwind_to(pad);
    (result.unwrap(), pad)
}

#[test]
fn a_landing_pad_never_sees_the_result_of_its_call() {
    assert_flaw("every path", |b, _| {
        let (result, pad) = call_with_pad(b);
        b.switch_to(pad);
        b.landing_pad([rcc_ir::Clause::CatchAll]);
        b.ret(&[result]);
    });
}

#[test]
fn only_unwind_edges_lead_to_landing_pads() {
    assert_flaw("unwind edges", |b, _| _ = call_with_pad(b));
    assert_flaw("unwind edges", |b, _| {
        let pad = b.new_block("pad");
        b.enter(pad);
        b.landing_pad([rcc_ir::Clause::Cleanup]);
    });
}
