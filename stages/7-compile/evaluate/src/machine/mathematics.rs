//! The functions of `<math.h>` whose results have to be rounded, as in `constexpr double pi = std::acos(-1.0)`.
//!
//! They are worked out by the C library that rcc itself runs on, in `double`. That is too narrow for their
//! `long double` forms, so those are never constant.

use rcc_tree::{FloatFormat, Scalar};

use crate::Number;

const DOUBLE: Scalar = Scalar::Float(FloatFormat::Double);

#[derive(Clone, Copy)]
pub(super) enum Mathematical {
    Unary(fn(f64) -> f64),
    Binary(fn(f64, f64) -> f64),
}

impl Mathematical {
    /// By the name of its `double` or its `float` form.
    pub fn named(name: &str) -> Option<Mathematical> {
        use Mathematical::{Binary, Unary};
        Some(match name.strip_suffix('f').unwrap_or(name) {
            "sin" => Unary(f64::sin),
            "cos" => Unary(f64::cos),
            "tan" => Unary(f64::tan),
            "asin" => Unary(f64::asin),
            "acos" => Unary(f64::acos),
            "atan" => Unary(f64::atan),
            "sinh" => Unary(f64::sinh),
            "cosh" => Unary(f64::cosh),
            "tanh" => Unary(f64::tanh),
            "exp" => Unary(f64::exp),
            "exp2" => Unary(f64::exp2),
            "expm1" => Unary(f64::exp_m1),
            "log" => Unary(f64::ln),
            "log2" => Unary(f64::log2),
            "log10" => Unary(f64::log10),
            "log1p" => Unary(f64::ln_1p),
            "cbrt" => Unary(f64::cbrt),
            "pow" => Binary(f64::powf),
            "atan2" => Binary(f64::atan2),
            "hypot" => Binary(f64::hypot),
            "fmod" => Binary(|x, y| x % y),
            "fmin" => Binary(f64::min),
            "fmax" => Binary(f64::max),
            _ => return None,
        })
    }

    /// A `double`. `None` where the library would report an error of domain or range.
    pub fn apply(self, operands: &[Number]) -> Option<Number> {
        let host = |number: Number| f64::from_bits(number.convert(DOUBLE).number.bits as u64);
        let result = match (self, operands) {
            (Mathematical::Unary(function), &[x]) => function(host(x)),
            (Mathematical::Binary(function), &[x, y]) => function(host(x), host(y)),
            _ => return None,
        };
        result.is_finite().then(|| Number { scalar: DOUBLE, bits: result.to_bits().into() })
    }
}
