//! What an instruction gives when its operands are constants. Constants are the bits of [`Op::Constant`].

use std::cmp::Ordering;

use rcc_ir::Signedness::{Signed, Unsigned};
use rcc_ir::{BinaryOp, BlockId, Condition, Function, Op, Signedness, Terminator, Type, UnaryOp, Value};

pub fn bits_of(f: &Function, value: Value) -> Option<i64> {
    if let Op::Constant(bits) = f[value].op { Some(bits) } else { None }
}

/// `None` if an operand is not `known`, or the result is undefined or a NaN, whose bits the machine must decide.
#[inline]
pub fn evaluate(f: &Function, value: Value, known: impl Fn(Value) -> Option<i64>) -> Option<i64> {
    let ty = f[value].ty.filter(|ty| ty.size() <= 8)?;
    let bits = match f[value].op {
        Op::Unary(op, a) => unary(op, ty, known(a)?)?,
        Op::Binary(op, a, b) if ty.is_integer() => op.fold(ty, known(a)?, known(b)?)?,
        Op::Binary(op, a, b) => float_binary(op, ty, known(a)?, known(b)?)?,
        Op::Compare(condition, a, b) => compare(condition, f.type_of(a), known(a)?, known(b)?).into(),
        Op::Convert(signedness, a) => convert(f.type_of(a), ty, signedness, known(a)?)?,
        Op::Bitcast(a) => known(a)?,
        Op::Select { condition, then, otherwise } => known(if known(condition)? != 0 { then } else { otherwise })?,
        _ => return None,
    };
    Some(ty.extend(bits, Signed))
}

/// Where a branch or a switch goes when its operand is `number`.
pub fn destination(f: &Function, terminator: Terminator, number: i64) -> Option<BlockId> {
    match terminator {
        Terminator::Branch { then, otherwise, .. } => Some(if number != 0 { then } else { otherwise }),
        Terminator::Switch { cases, default, .. } => {
            let cases = &f.cases[cases];
            let next = cases.get(cases.partition_point(|case| case.high < number));
            Some(next.filter(|case| case.low <= number).map_or(default, |case| case.target))
        }
        _ => None,
    }
}

/// The operand that decides where a branch or a switch goes.
pub fn decider(terminator: Terminator) -> Option<Value> {
    match terminator {
        Terminator::Branch { condition: value, .. } | Terminator::Switch { value, .. } => Some(value),
        _ => None,
    }
}

pub fn to_float(ty: Type, bits: i64) -> f64 {
    if ty == Type::F32 { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits as u64) }
}

/// Rounds to `ty`. An `f64` has more than twice the digits of an `f32`, so to round one operation twice does no harm.
pub fn from_float(ty: Type, number: f64) -> Option<i64> {
    let bits = if ty == Type::F32 { (number as f32).to_bits().into() } else { number.to_bits() as i64 };
    (!number.is_nan()).then_some(bits)
}

fn unary(op: UnaryOp, ty: Type, a: i64) -> Option<i64> {
    let (unsigned, unused, sign) = (ty.extend(a, Unsigned), 64 - ty.bits(), 1 << (ty.bits() - 1));
    Some(match op {
        UnaryOp::Negate if ty.is_float() => a ^ sign,
        UnaryOp::Negate => a.wrapping_neg(),
        UnaryOp::Not => !a,
        UnaryOp::Abs => a & !sign,
        UnaryOp::LeadingZeros | UnaryOp::TrailingZeros if a == 0 => return None,
        UnaryOp::LeadingZeros => (unsigned.leading_zeros() - unused).into(),
        UnaryOp::TrailingZeros => a.trailing_zeros().into(),
        UnaryOp::CountOnes => unsigned.count_ones().into(),
        UnaryOp::SwapBytes => a.swap_bytes() >> unused,
        UnaryOp::SquareRoot => from_float(ty, to_float(ty, a).sqrt())?,
    })
}

fn float_binary(op: BinaryOp, ty: Type, a: i64, b: i64) -> Option<i64> {
    let (a, b) = (to_float(ty, a), to_float(ty, b));
    let result = match op {
        BinaryOp::Add => a + b,
        BinaryOp::Sub => a - b,
        BinaryOp::Mul => a * b,
        BinaryOp::Min if a < b => a,
        BinaryOp::Max if a > b => a,
        BinaryOp::Min | BinaryOp::Max => b,
        _ => a / b,
    };
    // An overflow or a division by zero also raises a flag, which the program may test.
    from_float(ty, result).filter(|&bits| to_float(ty, bits).is_finite())
}

fn compare(condition: Condition, ty: Type, a: i64, b: i64) -> bool {
    if ty.is_integer() {
        return condition.holds(a, b);
    }
    match to_float(ty, a).partial_cmp(&to_float(ty, b)) {
        Some(order) => condition.holds(order as i64, Ordering::Equal as i64),
        None => matches!(condition, Condition::NotEqual | Condition::Unordered),
    }
}

fn convert(from: Type, to: Type, signedness: Signedness, a: i64) -> Option<i64> {
    let integer = |bits| match signedness {
        Signed => i128::from(bits),
        Unsigned => i128::from(bits as u64),
    };
    match (from.is_integer(), to) {
        (true, Type::F32) => Some((integer(from.extend(a, signedness)) as f32).to_bits().into()),
        (true, Type::F64) => from_float(to, integer(from.extend(a, signedness)) as f64),
        (true, _) => Some(from.extend(a, signedness)),
        (false, Type::F32 | Type::F64) => from_float(to, to_float(from, a)),
        (false, _) => {
            let whole = Some(to_float(from, a)).filter(|number| number.is_finite())? as i128;
            (integer(to.extend(whole as i64, signedness)) == whole).then_some(whole as i64)
        }
    }
}
