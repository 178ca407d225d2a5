//! Random programs that keep many values alive across calls, branches and instructions with fixed registers.

use proptest::prelude::*;
use rcc_emit::Options;
use rcc_ir::BinaryOp::*;
use rcc_ir::{Access, Argument, Arity, BinaryOp, Builder, Signedness, Type, Value};

use crate::arithmetic::{CONDITIONS, INTEGERS, evaluate, holds};
use crate::program::{Source, allocators, signed, wrap};

const INPUTS: usize = 4;

/// What to do, in which type, and to which earlier values.
#[derive(Clone, Copy, Debug)]
struct Move {
    kind: usize,
    ty: usize,
    left: usize,
    right: usize,
}

/// A value, and the bits that it should have.
type Known = (Value, u128);

fn convert(b: &mut Builder, (value, bits): Known, to: Type) -> Known {
    (b.convert(to, value, Signedness::Signed), wrap(to, signed(b.type_of(value), bits) as u128))
}

fn binary(b: &mut Builder, op: BinaryOp, left: Known, right: Known) -> Known {
    (b.binary(op, left.0, right.0), evaluate(op, b.type_of(left.0), left.1, right.1).unwrap())
}

fn with(b: &mut Builder, op: BinaryOp, left: Known, right: u128) -> Known {
    let constant = b.bits(b.type_of(left.0), right);
    binary(b, op, left, (constant, right))
}

/// `left < right ? left + right : right`, or with another condition.
fn choose(b: &mut Builder, kind: usize, left: Known, right: Known) -> Known {
    let (ty, condition) = (b.type_of(left.0), CONDITIONS[kind % CONDITIONS.len()]);
    let (test, then, join) = (b.compare(condition, left.0, right.0), b.new_block("then"), b.new_block("join"));
    let otherwise = if kind.is_multiple_of(3) { b.current_block() } else { b.new_block("else") };
    if otherwise == b.current_block() {
        b.branch(test, then, join);
    } else {
        b.branch(test, then, otherwise);
        b.switch_to(otherwise);
        b.jump(join);
    }
    b.switch_to(then);
    let sum = binary(b, Add, left, right);
    b.enter(join);
    (
        b.phi(ty, &[(then, sum.0), (otherwise, right.0)]),
        if holds(condition, ty, left.1, right.1) { sum.1 } else { right.1 },
    )
}

fn play(b: &mut Builder, subtract: Value, variable: &mut Known, step: Move, known: &[Known]) -> Known {
    let ty = INTEGERS[step.ty % if step.kind < 9 { 5 } else { 4 }];
    let [left, right] = [step.left, step.right].map(|back| convert(b, known[known.len() - 1 - back % known.len()], ty));
    match step.kind {
        0..6 => binary(b, [Add, Sub, Mul, And, Or, Xor][step.kind], left, right),
        6..9 => choose(b, step.left + step.right, left, right),
        9..12 => {
            let count = with(b, And, right, 7);
            binary(b, [ShiftLeft, ShiftRight, UnsignedShiftRight][step.kind - 9], left, count)
        }
        12 | 13 => {
            let small = with(b, And, right, 63);
            let divisor = with(b, Add, small, 1);
            binary(b, [Div, UnsignedRem][step.kind - 12], left, divisor)
        }
        14 => with(b, Rem, left, 7),
        15 => {
            let (old, new) = ((b.load(Type::I64, variable.0, Access::Plain), variable.1), convert(b, left, Type::I64));
            b.store(variable.0, new.0, Access::Plain);
            variable.1 = new.1;
            old
        }
        _ => {
            let [left, right] = [left, right].map(|known| convert(b, known, Type::I64));
            let [result, _] =
                b.call(subtract, &[Argument::Value(left.0), Argument::Value(right.0)], &[Type::I64], Arity::Fixed);
            (result.unwrap(), wrap(Type::I64, left.1.wrapping_sub(right.1)))
        }
    }
}

fn check(moves: &[Move], inputs: [u128; INPUTS], options: Options) {
    let mut source = Source::default();
    let subtract = source.define("subtract", Arity::Fixed, |b, _| {
        let (left, right) = (b.parameter(Type::I64), b.parameter(Type::I64));
        let difference = b.binary(Sub, left, right);
        b.ret(&[difference]);
    });
    let mut wanted = Vec::new();
    let source = source.main(|b, module, cells| {
        let (subtract, slot) = (b.symbol_address(module.reference(subtract)), b.slot(None, 8, 8));
        if moves.len().is_multiple_of(2) {
            b.prefer_register(slot);
        }
        let (mut variable, zero) = ((b.slot_address(slot), 0), b.integer(Type::I64, 0));
        b.store(variable.0, zero, Access::Plain);
        let mut known: Vec<Known> = (0..INPUTS).map(|index| (cells.get(b, Type::I128, index), inputs[index])).collect();
        for &step in moves {
            let next = play(b, subtract, &mut variable, step, &known);
            known.push(next);
        }
        for (index, &(value, bits)) in known.iter().rev().step_by(4).enumerate() {
            cells.set(b, index, value);
            wanted.push(bits);
        }
    });
    assert_eq!(source.load(options).run(&inputs)[..wanted.len()], wanted);
}

fn any_move() -> impl Strategy<Value = Move> {
    let back = || prop_oneof![0..2usize, 0..30usize];
    (0..17usize, 0..20usize, back(), back()).prop_map(|(kind, ty, left, right)| Move { kind, ty, left, right })
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_number_of_registers_gives_the_same_results(moves in prop::collection::vec(any_move(), 1..120), inputs: [u128; INPUTS]) {
        for options in allocators() {
            check(&moves, inputs, options);
        }
    }
}
