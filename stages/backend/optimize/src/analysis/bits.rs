//! Which bits of an integer of up to 64 bits can be set, as far as the few instructions before it show.

use rcc_ir::{BinaryOp, Function, Op, Signedness, Type, UnaryOp, Value};

const DEEPEST_LOOK: u8 = 5;
const MOST_PHI_INPUTS: usize = 4;

/// All the bits of `ty`.
pub fn mask_of(ty: Type) -> u64 {
    u64::MAX >> (64 - ty.bits().min(64))
}

pub fn may_be_set(f: &Function, value: Value) -> u64 {
    look(f, value, DEEPEST_LOOK)
}

pub fn is_never_negative(f: &Function, value: Value) -> bool {
    f.type_of(value).is_word() && may_be_set(f, value) <= mask_of(f.type_of(value)) >> 1
}

/// Whether `value` is 0 or 1.
pub fn is_boolean(f: &Function, value: Value) -> bool {
    f.type_of(value).is_word() && may_be_set(f, value) <= 1
}

/// `bits`, and all those below its highest.
fn filled(bits: u64) -> u64 {
    u64::MAX.unbounded_shr(bits.leading_zeros())
}

fn look(f: &Function, value: Value, depth: u8) -> u64 {
    let all = mask_of(f.type_of(value));
    let of = |operand| look(f, operand, depth - 1);
    all & match f[value].op {
        Op::Constant(bits) => bits as u64,
        Op::Compare(..) => 1,
        Op::Unary(UnaryOp::CountOnes, _) => 127,
        _ if depth == 0 => all,
        Op::Convert(signedness, from) if f.type_of(from).is_word() => {
            let (bits, narrow) = (of(from), mask_of(f.type_of(from)));
            if signedness == Signedness::Signed && bits > narrow >> 1 { bits | !narrow } else { bits }
        }
        Op::Binary(op, a, b) => match (op, f.constant(b)) {
            (BinaryOp::And, _) => of(a) & of(b),
            (BinaryOp::Or | BinaryOp::Xor, _) => of(a) | of(b),
            (BinaryOp::Add, _) => of(b).checked_add(of(a)).map_or(all, filled),
            (BinaryOp::ShiftLeft, Some(count @ 0..64)) => of(a) << count,
            (BinaryOp::UnsignedShiftRight, Some(count @ 0..64)) => of(a) >> count,
            (BinaryOp::UnsignedShiftRight | BinaryOp::UnsignedDiv, _) => filled(of(a)),
            (BinaryOp::UnsignedRem, _) => filled(of(b)),
            _ => all,
        },
        Op::Select { then, otherwise, .. } => of(then) | of(otherwise),
        Op::Phi(inputs) if inputs.len() <= MOST_PHI_INPUTS => {
            f.phi_inputs[inputs].iter().fold(0, |bits, &(_, input)| bits | look(f, input, depth / 3))
        }
        _ => all,
    }
}
