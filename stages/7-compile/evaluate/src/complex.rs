//! Complex arithmetic (C17 annex G).

use rcc_tree::{BinaryOp, Scalar, UnaryOp};
use rustc_apfloat::Float;
use rustc_apfloat::ieee::Quad;

use crate::value::Value;
use crate::{Number, Reason, float};

#[derive(Clone, Copy, Debug)]
pub struct Complex {
    pub real: Number,
    pub imaginary: Number,
}

impl Complex {
    /// A real value has an imaginary part of zero (C17 6.3.1.7p1).
    pub fn of(value: &Value) -> Result<Complex, Reason> {
        match value {
            Value::Complex(complex) => Ok(*complex),
            _ => value.number().map(|real| Complex { real, imaginary: Number::zero(real.scalar) }),
        }
    }

    /// `~` gives the conjugate.
    pub fn unary(self, op: UnaryOp) -> Complex {
        let negated = |part: Number| part.unary(UnaryOp::Negate).number;
        match op {
            UnaryOp::Negate => Complex { real: negated(self.real), imaginary: negated(self.imaginary) },
            UnaryOp::Complement => Complex { imaginary: negated(self.imaginary), ..self },
            _ => self,
        }
    }
}

/// A binary operation that has a complex operand. If the other is real it has no imaginary part at all, which keeps
/// signed zeros and infinities as they are (C17 G.5).
pub fn binary(op: BinaryOp, left: &Value, right: &Value) -> Result<Value, Reason> {
    use BinaryOp::{Add, Divide, Equal, Multiply, NotEqual, Subtract};
    let apply = |op, x: Number, y| x.binary(op, y).map(|outcome| outcome.number);
    let (Complex { real: a, imaginary: b }, Complex { real: c, imaginary: d }) =
        (Complex::of(left)?, Complex::of(right)?);
    let (real, imaginary) = match (op, left, right, a.scalar) {
        (Equal | NotEqual, ..) => {
            let are_equal = apply(Equal, a, c)?.is_true() && apply(Equal, b, d)?.is_true();
            return Ok(Value::of_truth(are_equal == (op == Equal)));
        }
        (Add | Subtract, _, Value::Number(_), _) => (apply(op, a, c)?, b),
        (Add, Value::Number(_), ..) => (apply(op, a, c)?, d),
        (Subtract, Value::Number(_), ..) => (apply(op, a, c)?, d.unary(UnaryOp::Negate).number),
        (Add | Subtract, ..) => (apply(op, a, c)?, apply(op, b, d)?),
        (_, _, Value::Number(_), _) => (apply(op, a, c)?, apply(op, b, c)?),
        (Multiply, Value::Number(_), ..) => (apply(op, a, c)?, apply(op, a, d)?),
        (.., Scalar::Float(format)) => {
            let [a, b, c, d] = [a, b, c, d].map(float::widen);
            let (real, imaginary) = if op == Multiply { product((a, b), (c, d)) } else { quotient((a, b), (c, d)) };
            (float::narrow(real, format).number, float::narrow(imaginary, format).number)
        }
        _ => {
            let products = |op, [p, q, r, s]: [Number; 4]| apply(op, apply(Multiply, p, q)?, apply(Multiply, r, s)?);
            if op == Multiply {
                (products(Subtract, [a, c, b, d])?, products(Add, [a, d, b, c])?)
            } else {
                let norm = products(Add, [c, c, d, d])?;
                let (real, imaginary) = (products(Add, [a, c, b, d])?, products(Subtract, [b, c, a, d])?);
                (apply(Divide, real, norm)?, apply(Divide, imaginary, norm)?)
            }
        }
    };
    Ok(Value::Complex(Complex { real, imaginary }))
}

/// The two parts in the widest format, so that those of a narrower one are in effect rounded only once.
type Parts = (Quad, Quad);

fn plain_product((a, b): Parts, (c, d): Parts) -> Parts {
    (((a * c).value - (b * d).value).value, ((a * d).value + (b * c).value).value)
}

fn each((real, imaginary): Parts, change: impl Fn(Quad) -> Quad) -> Parts {
    (change(real), change(imaginary))
}

fn is_infinite((real, imaginary): Parts) -> bool {
    real.is_infinite() || imaginary.is_infinite()
}

fn is_lost((real, imaginary): Parts) -> bool {
    real.is_nan() && imaginary.is_nan()
}

/// A finite number that points the same way as `parts`, even if those are infinite.
fn direction(parts: Parts) -> Parts {
    each(parts, |part| match is_infinite(parts) || part.is_nan() {
        true => Quad::from_u128(part.is_infinite().into()).value.copy_sign(part),
        false => part,
    })
}

/// C17 G.5.1p4: an infinite operand gives an infinite result, even where the formula gives two NaNs.
fn product(left: Parts, right: Parts) -> Parts {
    let result = plain_product(left, right);
    if is_lost(result) && (is_infinite(left) || is_infinite(right)) {
        return each(plain_product(direction(left), direction(right)), |part| (part * Quad::INFINITY).value);
    }
    result
}

/// Multiplies by the divisor's conjugate, scaled by a power of two so that its squares cannot overflow.
fn quotient(left: Parts, (c, d): Parts) -> Parts {
    let largest = c.abs().max(d.abs());
    let scale = if largest.is_finite_non_zero() { -largest.ilogb() } else { 0 };
    let conjugate = each((c, -d), |part| part.scalbn(scale));
    let (norm, _) = plain_product(conjugate, (conjugate.0, -conjugate.1));
    let result = each(plain_product(left, conjugate), |part| (part / norm).value.scalbn(scale));
    let is_finite = |(real, imaginary): Parts| real.is_finite() && imaginary.is_finite();
    let (limit, factor) = match is_lost(result) {
        true if norm.is_zero() => (left, Quad::INFINITY.copy_sign(c)),
        true if is_infinite(left) && is_finite(conjugate) => {
            (plain_product(direction(left), conjugate), Quad::INFINITY)
        }
        true if is_finite(left) && is_infinite(conjugate) => (plain_product(left, direction(conjugate)), Quad::ZERO),
        _ => return result,
    };
    each(limit, |part| (part * factor).value)
}
