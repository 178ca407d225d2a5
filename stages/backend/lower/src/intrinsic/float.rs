//! Questions about floating values (C17 7.12.3, 7.12.14), answered from their bits and by comparisons.

use rcc_ir::BinaryOp::{And, Mul, Or, UnsignedShiftRight};
use rcc_ir::{self as ir, Access, Condition, Signedness, UnaryOp, Value};
use rcc_tree::FloatTest;

use crate::function::Lowerer;

/// Where the fields of a floating type lie.
struct Encoding {
    /// The exponent runs from here up to the sign.
    exponent: u32,
    sign: u32,
    /// The x87 stores the leading 1 that the other formats imply.
    leading_one: u128,
}

impl Encoding {
    fn of(ty: ir::Type) -> Encoding {
        match ty {
            ir::Type::F32 => Encoding { exponent: 23, sign: 31, leading_one: 0 },
            ir::Type::F64 => Encoding { exponent: 52, sign: 63, leading_one: 0 },
            ir::Type::F80 => Encoding { exponent: 64, sign: 79, leading_one: 1 << 63 },
            _ => Encoding { exponent: 112, sign: 127, leading_one: 0 },
        }
    }

    fn infinity(&self) -> u128 {
        ((1 << self.sign) - (1 << self.exponent)) | self.leading_one
    }

    fn smallest_normal(&self) -> u128 {
        1 << self.exponent | self.leading_one
    }
}

impl Lowerer<'_> {
    pub(super) fn test_float(&mut self, test: FloatTest, x: Value) -> Value {
        let encoding = Encoding::of(self.b.type_of(x));
        match test {
            FloatTest::IsNan => self.b.compare(Condition::Unordered, x, x),
            FloatTest::IsFinite => self.compare_magnitude(x, Condition::Less, encoding.infinity()),
            FloatTest::IsNormal => {
                let is_finite = self.test_float(FloatTest::IsFinite, x);
                let is_large = self.compare_magnitude(x, Condition::GreaterOrEqual, encoding.smallest_normal());
                self.b.binary(And, is_finite, is_large)
            }
            FloatTest::InfinitySign => {
                let is_infinite = self.compare_magnitude(x, Condition::Equal, encoding.infinity());
                let is_negative = self.test_float(FloatTest::SignBit, x);
                let minus = self.b.unary(UnaryOp::Negate, is_negative);
                let sign = self.b.binary_with(Or, minus, 1);
                self.b.binary(Mul, is_infinite, sign)
            }
            FloatTest::SignBit => {
                let top = self.spill(x).plus((encoding.sign / 8).into());
                let top = self.b.load(ir::Type::I8, top, Access::Plain);
                let top = self.b.convert(ir::Type::I32, top, Signedness::Unsigned);
                self.b.binary_with(UnsignedShiftRight, top, 7)
            }
        }
    }

    /// `fpclassify`
    pub(super) fn classify_float(&mut self, x: Value, [nan, infinite, normal, subnormal, zero]: [Value; 5]) -> Value {
        let encoding = Encoding::of(self.b.type_of(x));
        let rising = [
            (Condition::GreaterOrEqual, 0, zero),
            (Condition::Greater, 0, subnormal),
            (Condition::GreaterOrEqual, encoding.smallest_normal(), normal),
            (Condition::Equal, encoding.infinity(), infinite),
        ];
        rising.into_iter().fold(nan, |lower, (condition, bound, class)| {
            let reaches = self.compare_magnitude(x, condition, bound);
            self.select(reaches, class, lower)
        })
    }

    pub(super) fn less_or_greater(&mut self, x: Value, y: Value) -> Value {
        let [less, greater] = [Condition::Less, Condition::Greater].map(|condition| self.b.compare(condition, x, y));
        self.b.binary(Or, less, greater)
    }

    pub(super) fn copy_sign(&mut self, x: Value, y: Value) -> Value {
        let positive = self.b.unary(UnaryOp::Abs, x);
        let negative = self.b.unary(UnaryOp::Negate, positive);
        let is_negative = self.test_float(FloatTest::SignBit, y);
        self.select(is_negative, negative, positive)
    }

    fn compare_magnitude(&mut self, x: Value, condition: Condition, bits: u128) -> Value {
        let (magnitude, bound) = (self.b.unary(UnaryOp::Abs, x), self.b.bits(self.b.type_of(x), bits));
        self.b.compare(condition, magnitude, bound)
    }
}
