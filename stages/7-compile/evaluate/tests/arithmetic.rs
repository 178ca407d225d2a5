//! The target's arithmetic against the host's, where the two must agree, and at the edges where only the rules tell.

use proptest::prelude::*;
use rcc_evaluate::float::{self, Range};
use rcc_evaluate::{Accuracy, Number, Reason};
use rcc_tree::{BinaryOp, FloatFormat, Scalar, UnaryOp};

const INT: Scalar = Scalar::Signed { bytes: 4 };
const UNSIGNED: Scalar = Scalar::Unsigned { bytes: 4 };
const UNSIGNED_128: Scalar = Scalar::Unsigned { bytes: 16 };
const DOUBLE: Scalar = Scalar::Float(FloatFormat::Double);

fn int(value: i32) -> Number {
    Number::integer(INT, value.into())
}

fn double(value: f64) -> Number {
    Number::float(FloatFormat::Double, value.to_bits().into())
}

fn accuracy(left: Number, op: BinaryOp, right: Number) -> Accuracy {
    left.binary(op, right).unwrap().accuracy
}

proptest! {
    #[test]
    fn int_arithmetic_wraps_and_tells(a: i32, b in any::<i32>().prop_filter("a divisor", |&b| b != 0)) {
        for (op, (value, overflowed)) in [
            (BinaryOp::Add, a.overflowing_add(b)),
            (BinaryOp::Subtract, a.overflowing_sub(b)),
            (BinaryOp::Multiply, a.overflowing_mul(b)),
            (BinaryOp::Divide, a.overflowing_div(b)),
            (BinaryOp::Remainder, a.overflowing_rem(b)),
        ] {
            let outcome = int(a).binary(op, int(b)).unwrap();
            prop_assert_eq!((outcome.number, outcome.accuracy == Accuracy::Overflow), (int(value), overflowed));
        }
    }

    #[test]
    fn the_widest_unsigned_type_has_no_sign(a: u128, b in 1..=u128::MAX, count in 0..128) {
        let wide = |value: u128| Number::integer(UNSIGNED_128, value as i128);
        let result = |op, right| wide(a).binary(op, right).unwrap().number;
        prop_assert_eq!(result(BinaryOp::Divide, wide(b)), wide(a / b));
        prop_assert_eq!(result(BinaryOp::Remainder, wide(b)), wide(a % b));
        prop_assert_eq!(result(BinaryOp::Less, wide(b)).is_true(), a < b);
        prop_assert_eq!(result(BinaryOp::ShiftRight, int(count)), wide(a >> count));
        prop_assert_eq!(wide(a).convert(DOUBLE).number, double(a as f64));
    }

    #[test]
    fn doubles_round_as_the_hardware_does(a in prop::num::f64::NORMAL, b in prop::num::f64::NORMAL) {
        use BinaryOp::*;
        for (op, value) in [(Add, a + b), (Subtract, a - b), (Multiply, a * b), (Divide, a / b)] {
            prop_assert_eq!(double(a).binary(op, double(b)).unwrap().number, double(value));
        }
        prop_assert_eq!(double(a).convert(INT).number, int(a as i32));
    }

    #[test]
    fn decimal_constants_round_to_nearest(text in "[0-9]{0,20}\\.[0-9]{1,30}([eE][-+]?[0-9]{1,3})?") {
        prop_assert_eq!(float::parse(&text, FloatFormat::Double).0, text.parse::<f64>().unwrap().to_bits().into());
        prop_assert_eq!(float::parse(&text, FloatFormat::Single).0, text.parse::<f32>().unwrap().to_bits().into());
    }
}

#[test]
fn undefined_operations_are_told_apart() {
    assert_eq!(int(1).binary(BinaryOp::Remainder, int(0)), Err(Reason::DivisionByZero));
    assert_eq!(int(1).binary(BinaryOp::ShiftLeft, int(-1)), Err(Reason::NegativeShift));
    assert_eq!(accuracy(int(i32::MIN), BinaryOp::Remainder, int(-1)), Accuracy::Overflow);
    assert_eq!(accuracy(int(1), BinaryOp::ShiftLeft, int(31)), Accuracy::Exact);
    assert_eq!(accuracy(int(2), BinaryOp::ShiftLeft, int(31)), Accuracy::Overflow);
    assert_eq!(accuracy(double(1.0), BinaryOp::Divide, double(0.0)), Accuracy::Exceptional);
    assert_eq!(int(i32::MIN).unary(UnaryOp::Negate).accuracy, Accuracy::Overflow);
    assert_eq!(double(1e10).convert(INT).accuracy, Accuracy::Overflow);
}

#[test]
fn a_conversion_is_exact_only_if_it_keeps_the_value() {
    assert_eq!(int(-1).convert(UNSIGNED).accuracy, Accuracy::Inexact);
    assert_eq!(int(-1).convert(UNSIGNED_128).accuracy, Accuracy::Inexact);
    assert_eq!(int(2).convert(Scalar::Bool).accuracy, Accuracy::Inexact);
    assert_eq!(int(1).convert(Scalar::Bool).accuracy, Accuracy::Exact);
    assert_eq!(double(0.1).convert(Scalar::Float(FloatFormat::Single)).accuracy, Accuracy::Inexact);
    assert_eq!(double(0.1).convert(Scalar::Float(FloatFormat::Extended)).accuracy, Accuracy::Exact);
}

#[test]
fn a_nan_is_true_and_unequal_to_itself() {
    let nan = Number::float(FloatFormat::Extended, float::quiet_nan(FloatFormat::Extended, 0));
    assert_eq!(nan.bits, 0x7fff_c000_0000_0000_0000);
    assert!(nan.is_true() && !double(-0.0).is_true());
    assert!(nan.binary(BinaryOp::NotEqual, nan).unwrap().number.is_true());
    assert!(!nan.binary(BinaryOp::LessOrEqual, nan).unwrap().number.is_true());
}

#[test]
fn wide_formats_keep_their_digits() {
    assert_eq!(float::parse("0.1", FloatFormat::Extended).0, 0x3ffb_cccc_cccc_cccc_cccd);
    assert_eq!(float::parse("0.1", FloatFormat::Quad).0, 0x3ffb_9999_9999_9999_9999_9999_9999_999a);
    assert_eq!(float::parse("0X.8P-16444", FloatFormat::Extended), (1, Range::Fits));
}

#[test]
fn absurd_constants_are_still_rounded_exactly() {
    let parse = |text: &str| float::parse(text, FloatFormat::Double);
    let (zeros, one) = ("0".repeat(200_000), u128::from(1f64.to_bits()));
    assert_eq!(parse("1e99999999999999999999999"), (float::infinity(FloatFormat::Double), Range::TooLarge));
    assert_eq!(parse("0x1p-99999999999999999999999"), (0, Range::TooSmall));
    assert_eq!(parse("0e99999999999999999999999"), (0, Range::Fits));
    assert_eq!(parse(&format!("0.{zeros}1e200001")), (one, Range::Fits));
    assert_eq!(parse(&format!("1{zeros}e-200000")), (one, Range::Fits));
    let halfway = "1.00000000000000011102230246251565404236316680908203125";
    assert_eq!(parse(&format!("{halfway}{zeros}")).0, one);
    assert_eq!(parse(&format!("{halfway}{zeros}1")).0, one + 1);
}
