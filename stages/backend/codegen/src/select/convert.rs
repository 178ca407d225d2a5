//! Conversions between any two types.

use rcc_ir::Signedness::{Signed, Unsigned};
use rcc_ir::{Signedness, Type, Value};
use rcc_x86::{Alu, Condition, FloatOp, Opcode, Operand, Reg, Shift};

use super::call::Outgoing;
use super::float::bits_type;
use super::{Held, Selector, size_of};

/// libgcc's routine for a conversion that would take many instructions. Its names call `F32` `sf`, `F64` `df`, `F80`
/// `xf`, `F128` `tf`, `I64` `di` and `I128` `ti`.
fn routine(from: Type, to: Type, signedness: Signedness) -> Option<&'static str> {
    let by_sign = |signed, unsigned| if signedness == Signed { signed } else { unsigned };
    Some(match (from, to) {
        (Type::I128, Type::F32) => by_sign("__floattisf", "__floatuntisf"),
        (Type::I128, Type::F64) => by_sign("__floattidf", "__floatuntidf"),
        (Type::I128, Type::F80) => by_sign("__floattixf", "__floatuntixf"),
        (Type::I128, Type::F128) => by_sign("__floattitf", "__floatuntitf"),
        (Type::F32, Type::I128) => by_sign("__fixsfti", "__fixunssfti"),
        (Type::F64, Type::I128) => by_sign("__fixdfti", "__fixunsdfti"),
        (Type::F80, Type::I128) => by_sign("__fixxfti", "__fixunsxfti"),
        (Type::F128, Type::I128) => by_sign("__fixtfti", "__fixunstfti"),
        (Type::F32, Type::F128) => "__extendsftf2",
        (Type::F64, Type::F128) => "__extenddftf2",
        (Type::F80, Type::F128) => "__extendxftf2",
        (Type::F128, Type::F32) => "__trunctfsf2",
        (Type::F128, Type::F64) => "__trunctfdf2",
        (Type::F128, Type::F80) => "__trunctfxf2",
        (_, Type::F128) => by_sign("__floatditf", "__floatunditf"),
        (Type::F128, _) => by_sign("__fixtfdi", "__fixunstfdi"),
        (Type::F80, Type::I64) if signedness == Unsigned => "__fixunsxfdi",
        _ => return None,
    })
}

/// The bits of `2^exponent` as an `F32` or an `F64`.
fn power_of_two(ty: Type, exponent: i32) -> i64 {
    if ty == Type::F32 { i64::from(127 + exponent) << 23 } else { i64::from(1023 + exponent) << 52 }
}

impl Selector<'_> {
    pub(super) fn convert(&mut self, value: Value, to: Type, signedness: Signedness) -> Held {
        let from = self.ir.type_of(value);
        if from.is_integer() && to.is_integer() {
            return self.resize(value, to, signedness);
        }
        if let Some(routine) = routine(from, to, signedness) {
            let argument = match from.is_word() {
                true => Outgoing::Scalar(Type::I64, self.extended(value, Type::I64, signedness).into()),
                false => self.outgoing(value),
            };
            return self.call_routine(routine, &[argument], to);
        }
        if to == Type::F80 {
            self.convert_to_x87(value, signedness);
            return Held::X87;
        }
        Held::Reg(if from == Type::F80 {
            self.convert_from_x87(value, to)
        } else if from.is_integer() {
            self.integer_to_float(value, to, signedness)
        } else if to.is_integer() {
            self.float_to_integer(value, to, signedness)
        } else {
            let source = self.register(value);
            self.emit_new(Opcode::FloatToFloat(size_of(from)), to, source)
        })
    }

    fn resize(&mut self, value: Value, to: Type, signedness: Signedness) -> Held {
        match self.ir.type_of(value) {
            Type::I128 => Held::Reg(self.owned_pair(value)[0]),
            _ if to == Type::I128 => {
                let low = self.extended(value, Type::I64, signedness);
                let high = if signedness == Signed {
                    self.shifted(Shift::Sar, Type::I64, low, 63)
                } else {
                    self.copy(Type::I64, 0)
                };
                Held::Pair([low, high])
            }
            from if to < from => Held::Reg(self.owned(value)),
            _ => Held::Reg(self.extended(value, to, signedness)),
        }
    }

    /// The instruction keeps the rest of its register. Clearing that first saves waiting for whatever wrote it last.
    fn signed_to_float(&mut self, from: Type, source: impl Into<Operand>, to: Type) -> Reg {
        let result = self.float_zero(to);
        self.emit(Opcode::IntToFloat(size_of(from)), size_of(to), result, source);
        result
    }

    fn integer_to_float(&mut self, value: Value, to: Type, signedness: Signedness) -> Reg {
        let from = self.ir.type_of(value);
        let wide = if from < Type::I32 || from == Type::I32 && signedness == Signed { Type::I32 } else { Type::I64 };
        let number = self.extended(value, wide, signedness);
        if from != Type::I64 || signedness == Signed {
            return self.signed_to_float(wide, number, to);
        }
        // A number with its top bit set is halved, keeping the lost bit for the rounding, and doubled afterwards.
        let (halved, lost) = (self.shifted(Shift::Shr, from, number, 1), self.copy(from, number));
        self.alu(Alu::And, from, lost, 1);
        self.alu(Alu::Or, from, halved, lost);
        let [one, two] = [0, 1].map(|exponent| self.copy(bits_type(to), power_of_two(to, exponent)));
        self.emit(Opcode::Test, size_of(from), number, number);
        self.emit(Opcode::Cmov(Condition::Sign), size_of(from), number, halved);
        self.emit(Opcode::Cmov(Condition::Sign), size_of(from), one, two);
        let (result, factor) = (self.signed_to_float(from, number, to), self.emit_new(Opcode::MovBits, to, one));
        self.emit(Opcode::Float(FloatOp::Mul), size_of(to), result, factor);
        result
    }

    fn float_to_integer(&mut self, value: Value, to: Type, signedness: Signedness) -> Reg {
        let from = self.ir.type_of(value);
        let truncate = Opcode::FloatToInt(size_of(from));
        if to != Type::I64 || signedness == Signed {
            let wide = if to == Type::I32 && signedness == Unsigned { Type::I64 } else { to.max(Type::I32) };
            let source = self.operand(value);
            return self.emit_new(truncate, wide, source);
        }
        // From 2^63 on, the instruction gives just the top bit. The other bits are those of the number less 2^63.
        let (number, top) = (self.owned(value), self.float_constant(from, power_of_two(from, 63) as u128));
        let result = self.emit_new(truncate, to, number);
        self.emit(Opcode::Float(FloatOp::Sub), size_of(from), number, top);
        let (rest, is_large) = (self.emit_new(truncate, to, number), self.shifted(Shift::Sar, to, result, 63));
        self.alu(Alu::And, to, rest, is_large);
        self.alu(Alu::Or, to, result, rest);
        result
    }
}
