//! Integer operations against Rust's own, on the values where they tend to go wrong.

use rcc_ir::BinaryOp::*;
use rcc_ir::{Access, AtomicOp, BinaryOp, Condition, Signedness, Type, UnaryOp};

use crate::program::{program, signed, wrap};

pub const WORDS: [Type; 4] = [Type::I8, Type::I16, Type::I32, Type::I64];
pub const INTEGERS: [Type; 5] = [Type::I8, Type::I16, Type::I32, Type::I64, Type::I128];
pub const CONDITIONS: [Condition; 10] = {
    use Condition::*;
    [Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual, Below, BelowOrEqual, Above, AboveOrEqual]
};

fn edges(ty: Type) -> Vec<u128> {
    let (top, half) = (1u128 << (ty.bits() - 1), 1u128 << (ty.bits() / 2));
    let positive =
        [0, 1, 2, 3, 7, 10, 64, 100, 641, half - 1, half, top - 1, top, 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835];
    positive.into_iter().flat_map(|number| [number, number.wrapping_neg()]).map(|number| wrap(ty, number)).collect()
}

/// `None` where the result is undefined.
pub fn evaluate(op: BinaryOp, ty: Type, a: u128, b: u128) -> Option<u128> {
    let (x, y) = (signed(ty, a), signed(ty, b));
    let overflows = y == -1 && a == 1 << (ty.bits() - 1);
    let bits = match op {
        _ if op.is_shift() && b >= ty.bits().into() => return None,
        Div | Rem if overflows => return None,
        Add => a.wrapping_add(b),
        Sub => a.wrapping_sub(b),
        Mul => a.wrapping_mul(b),
        Div => x.checked_div(y)? as u128,
        Rem => x.checked_rem(y)? as u128,
        UnsignedDiv => a.checked_div(b)?,
        UnsignedRem => a.checked_rem(b)?,
        And => a & b,
        Or => a | b,
        Xor => a ^ b,
        ShiftLeft => a << b,
        ShiftRight => (x >> b) as u128,
        UnsignedShiftRight => a >> b,
        RotateLeft => a << b | a.unbounded_shr(ty.bits() - b as u32),
        Min | Max => unreachable!("only floats have these"),
    };
    Some(wrap(ty, bits))
}

pub fn holds(condition: Condition, ty: Type, a: u128, b: u128) -> bool {
    let order = signed(ty, a).cmp(&signed(ty, b));
    let answers =
        [a == b, a != b, order.is_lt(), order.is_le(), order.is_gt(), order.is_ge(), a < b, a <= b, a > b, a >= b];
    answers[condition as usize]
}

/// With the right operand in memory, as a constant, and with both constant, which the builder folds.
fn check_binary(op: BinaryOp, ty: Type) {
    for right in edges(ty) {
        let folded = edges(ty).pop().filter(|&left| evaluate(op, ty, left, right).is_some());
        let code = program(|b, cells| {
            let (x, y, constant) = (cells.get(b, ty, 0), cells.get(b, ty, 1), b.bits(ty, right));
            let known = folded.map_or(x, |left| b.bits(ty, left));
            for (index, (left, right)) in [(x, y), (x, constant), (known, constant)].into_iter().enumerate() {
                let result = b.binary(op, left, right);
                cells.set(b, index, result);
            }
        });
        for left in edges(ty) {
            let Some(wanted) = evaluate(op, ty, left, right) else { continue };
            let known = evaluate(op, ty, folded.unwrap_or(left), right).unwrap();
            assert_eq!(code.run(&[left, right])[..3], [wanted, wanted, known], "{op:?} {ty} {left:#x}, {right:#x}");
        }
    }
}

#[test]
fn binary_operations() {
    for op in [Add, Sub, Mul, And, Or, Xor] {
        INTEGERS.into_iter().for_each(|ty| check_binary(op, ty));
    }
    for op in [Div, UnsignedDiv, Rem, UnsignedRem, ShiftLeft, ShiftRight, UnsignedShiftRight] {
        WORDS.into_iter().for_each(|ty| check_binary(op, ty));
    }
}

#[test]
fn comparisons() {
    for ty in INTEGERS {
        let code = program(|b, cells| {
            for (index, condition) in CONDITIONS.into_iter().enumerate() {
                let (x, y) = (cells.get(b, ty, 0), cells.get(b, ty, 1));
                let answer = b.compare(condition, x, y);
                cells.set(b, index, answer);
            }
        });
        for (a, b) in edges(ty).into_iter().flat_map(|a| edges(ty).into_iter().map(move |b| (a, b))) {
            let wanted = CONDITIONS.map(|condition| u128::from(holds(condition, ty, a, b)));
            assert_eq!(code.run(&[a, b])[..10], wanted, "{ty} {a:#x}, {b:#x}");
        }
    }
}

#[test]
fn unary_operations() {
    use UnaryOp::*;
    type Model = fn(u128, u32) -> u128;
    let cases: [(UnaryOp, &[Type], Model); 6] = [
        (Negate, &INTEGERS, |x, _| x.wrapping_neg()),
        (Not, &INTEGERS, |x, _| !x),
        (SwapBytes, &INTEGERS[1..], |x, bits| x.swap_bytes() >> (128 - bits)),
        (LeadingZeros, &WORDS[2..], |x, bits| (x.leading_zeros() - (128 - bits)).into()),
        (TrailingZeros, &WORDS[2..], |x, _| x.trailing_zeros().into()),
        (CountOnes, &WORDS[2..], |x, _| x.count_ones().into()),
    ];
    for (op, types, model) in cases {
        for &ty in types {
            let code = program(|b, cells| {
                let x = cells.get(b, ty, 0);
                let result = b.unary(op, x);
                cells.set(b, 0, result);
            });
            for x in edges(ty).into_iter().filter(|&x| x != 0) {
                assert_eq!(code.run(&[x])[0], wrap(ty, model(x, ty.bits())), "{op:?} {ty} {x:#x}");
            }
        }
    }
}

#[test]
fn conversions_between_integers() {
    for (from, to) in INTEGERS.into_iter().flat_map(|from| INTEGERS.map(|to| (from, to))) {
        let code = program(|b, cells| {
            for (index, signedness) in [Signedness::Signed, Signedness::Unsigned].into_iter().enumerate() {
                let x = cells.get(b, from, 0);
                let result = b.convert(to, x, signedness);
                cells.set(b, index, result);
            }
        });
        for x in edges(from) {
            assert_eq!(code.run(&[x])[..2], [wrap(to, signed(from, x) as u128), wrap(to, x)], "{from} {x:#x} to {to}");
        }
    }
}

#[test]
fn atomic_updates_give_the_old_value() {
    for ty in WORDS {
        let code = program(|b, cells| {
            let (cell, [five, seven, nine]) = (cells.output(0), [5, 7, 9].map(|number| b.integer(ty, number)));
            b.store(cell, five, Access::Atomic);
            let olds = [
                b.atomic(AtomicOp::Add, cell, seven),
                b.atomic(AtomicOp::Exchange, cell, seven),
                b.compare_exchange(cell, five, nine),
                b.compare_exchange(cell, seven, nine),
            ];
            olds.into_iter().enumerate().for_each(|(index, old)| cells.set(b, index + 1, old));
        });
        assert_eq!(code.run(&[])[..5], [9, 5, 12, 7, 7], "{ty}");
    }
}
