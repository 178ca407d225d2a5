//! Constants of the x87's 80 bits, which the host may lack, and logarithms to the last bit.

use rcc_ir::{Function, Op, Type, Value};
use rustc_apfloat::ieee::{Double, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert};

pub type Extended = X87DoubleExtended;

fn converted<To: Float>(number: impl FloatConvert<To>) -> To {
    number.convert(&mut false).value
}

/// The finite floating constant that `value` is, if it has no more than 80 bits.
pub fn number_of(f: &Function, value: Value) -> Option<Extended> {
    let number = match (f[value].op, f[value].ty?) {
        (Op::Constant(bits), Type::F32) => converted(Single::from_bits((bits as u32).into())),
        (Op::Constant(bits), Type::F64) => converted(Double::from_bits((bits as u64).into())),
        (Op::WideConstant(id), Type::F80) => Extended::from_bits(f.wide_constants[id]),
        _ => return None,
    };
    number.is_finite().then_some(number)
}

/// `number`, rounded to a constant of type `ty`. An overflow also raises a flag, and so is left to the machine.
pub fn add_rounded(f: &mut Function, ty: Type, number: impl FloatConvert<Quad>) -> Option<Value> {
    fn bits<To: Float>(number: impl FloatConvert<To>) -> Option<u128> {
        Some(converted(number)).filter(|rounded| rounded.is_finite()).map(To::to_bits)
    }
    let exact: Quad = converted(number);
    match ty {
        Type::F32 => Some(f.add_constant(ty, bits::<Single>(exact)? as i64)),
        Type::F64 => Some(f.add_constant(ty, bits::<Double>(exact)? as i64)),
        Type::F80 => {
            let id = f.wide_constants.push(bits::<Extended>(exact)?);
            Some(f.add_inst(Op::WideConstant(id), Some(ty), rcc_source::Span::NONE))
        }
        _ => None,
    }
}

/// With 113 bits, so that it rounds rightly to any narrower type. ln(m · 2ᵏ) = ln m + k ln 2, for an m near 1.
pub fn logarithm(number: Extended) -> Option<Quad> {
    let (number, whole) = (converted::<Quad>(number), |it: i32| Quad::from_i128(it.into()).value);
    if number <= Quad::ZERO {
        return None;
    }
    let exponent = (number * (whole(4) / whole(3)).value).value.ilogb();
    let near_one = |m: Quad| {
        // ln m = 2 (z + z³/3 + z⁵/5 + ...) for z = (m − 1)/(m + 1), and each term gains over three bits.
        let z = ((m - whole(1)).value / (m + whole(1)).value).value;
        let add_term = |sum: Quad, n| sum.mul_add((z * z).value, (whole(2) / whole(2 * n + 1)).value).value;
        ((0..40).rev().fold(Quad::ZERO, add_term) * z).value
    };
    Some(whole(exponent).mul_add(near_one(whole(2)), near_one(number.scalbn(-exponent))).value)
}
