//! Floating point. An `F80` is checked by way of the `F64`s that it holds exactly.

use rcc_ir::Signedness::{Signed, Unsigned};
use rcc_ir::{BinaryOp, Builder, Condition, Type, UnaryOp, Value};

use crate::program::{Cells, program};

const FLOATS: [Type; 3] = [Type::F32, Type::F64, Type::F80];
const SAMPLES: [f64; 7] = [0.0, -0.0, 1.5, -8.0, 0.25, f64::INFINITY, f64::NAN];

fn input(b: &mut Builder, cells: Cells, ty: Type, index: usize) -> Value {
    let double = cells.get(b, Type::F64, index);
    b.convert(ty, double, Signed)
}

fn output(b: &mut Builder, cells: Cells, index: usize, value: Value) {
    let double = b.convert(Type::F64, value, Signed);
    cells.set(b, index, double);
}

fn bits(number: f64) -> u128 {
    number.to_bits().into()
}

#[test]
fn arithmetic_keeps_its_operands_in_order() {
    for ty in FLOATS {
        let code = program(|b, cells| {
            let (x, y) = (input(b, cells, ty, 0), input(b, cells, ty, 1));
            let binary = [BinaryOp::Add, BinaryOp::Sub, BinaryOp::Mul, BinaryOp::Div].map(|op| b.binary(op, x, y));
            let unary = [UnaryOp::Negate, UnaryOp::Abs].map(|op| b.unary(op, y));
            binary.into_iter().chain(unary).enumerate().for_each(|(index, result)| output(b, cells, index, result));
        });
        assert_eq!(code.run(&[bits(3.0), bits(-8.0)])[..6], [-5.0, 11.0, -24.0, -0.375, 8.0, 8.0].map(bits), "{ty}");
        assert_eq!(code.run(&[bits(1.0), bits(0.0)])[4], bits(-0.0), "{ty}");
    }
}

#[test]
fn comparisons_know_about_nan_as_values_and_as_branches() {
    use Condition::*;
    for ty in FLOATS {
        let code = program(|b, cells| {
            let conditions = [Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual, Unordered];
            for (index, condition) in conditions.into_iter().enumerate() {
                let (x, y) = (input(b, cells, ty, 0), input(b, cells, ty, 1));
                let [value, test] = [(); 2].map(|()| b.compare(condition, x, y));
                let (then, next) = (b.new_block("then"), b.new_block("next"));
                b.branch(test, then, next);
                b.switch_to(then);
                let one = b.integer(Type::I32, 1);
                cells.set(b, 7 + index, one);
                b.enter(next);
                cells.set(b, index, value);
            }
        });
        for (x, y) in SAMPLES.into_iter().flat_map(|x| SAMPLES.map(|y| (x, y))) {
            let wanted = [x == y, x != y, x < y, x <= y, x > y, x >= y, x.is_nan() || y.is_nan()].map(u128::from);
            assert_eq!(code.run(&[bits(x), bits(y)])[..14], [wanted, wanted].concat(), "{ty} {x}, {y}");
        }
    }
}

#[test]
fn integers_round_once_on_their_way_to_floats() {
    for ty in FLOATS {
        let code = program(|b, cells| {
            for (index, (from, signedness)) in
                [(Type::I64, Unsigned), (Type::I64, Signed), (Type::I32, Unsigned)].into_iter().enumerate()
            {
                let integer = cells.get(b, from, 0);
                let float = b.convert(ty, integer, signedness);
                output(b, cells, index, float);
            }
        });
        for n in [0, 1, u64::MAX, 1 << 63, (1 << 63) + (1 << 10) + 1, (1 << 63) + (1 << 39) + 1, 0xffff_ff7f] {
            let wanted = match ty {
                Type::F32 => [n as f32, n as i64 as f32, n as u32 as f32].map(f64::from),
                _ => [n as f64, n as i64 as f64, f64::from(n as u32)],
            };
            assert_eq!(code.run(&[n.into()])[..3], wanted.map(bits), "{ty} {n:#x}");
        }
    }
}

#[test]
fn floats_round_toward_zero_on_their_way_to_integers() {
    let cases: [(&[Type], _, _, f64, u64); 6] = [
        (&FLOATS, Type::I32, Signed, -2.75, -2i32 as u32 as u64),
        (&FLOATS, Type::I8, Unsigned, 200.5, 200),
        (&FLOATS, Type::I32, Unsigned, 4_026_531_840.0, 0xf000_0000),
        (&FLOATS, Type::I64, Signed, -1e10, -10_000_000_000i64 as u64),
        (&FLOATS[..2], Type::I64, Unsigned, 7.9, 7),
        (&FLOATS[..2], Type::I64, Unsigned, (0xc001u64 << 48) as f64, 0xc001 << 48),
    ];
    for (types, to, signedness, number, wanted) in cases {
        for &ty in types {
            let code = program(|b, cells| {
                let float = input(b, cells, ty, 0);
                let integer = b.convert(to, float, signedness);
                cells.set(b, 0, integer);
            });
            assert_eq!(code.run(&[bits(number)])[0], wanted.into(), "{ty} {number} to {to}");
        }
    }
}

#[test]
fn constants_of_sixteen_bytes_keep_all_their_bits() {
    let (quad, extended) = (0x4000_921f_b544_42d1_8469_898c_c517_01b8, 0x4000_c90f_daa2_2168_c235);
    let code = program(|b, cells| {
        let (quad, extended) = (b.bits(Type::F128, quad), b.bits(Type::F80, extended));
        let negated = b.unary(UnaryOp::Negate, quad);
        let as_integer = b.bitcast(Type::I128, negated);
        cells.set(b, 0, as_integer);
        cells.set(b, 1, extended);
    });
    assert_eq!(code.run(&[])[..2], [quad | 1 << 127, extended]);
}
