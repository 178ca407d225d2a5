//! Complex arithmetic, on pairs of real values (C17 Annex G).

use rcc_ir::{Arity, Value};
use rcc_tree::BinaryOp::{self, Add, Divide, Equal, Multiply, Or, Subtract};
use rcc_tree::{FloatFormat, Scalar, Type};

use crate::function::Lowerer;
use crate::operand::Operand::{self, Complex};
use crate::operand::Typed;

impl Lowerer<'_> {
    /// `+`, `-`, `*` or `/`. A real operand has no imaginary part, not even a zero, which would turn an infinity
    /// into a NaN and lose the signs of zeros (C17 G.5).
    pub fn complex_binary(&mut self, op: BinaryOp, left: Typed, right: Typed, ty: Type) -> Operand {
        let part = self.part_of(ty);
        let mut apply = |a, b| self.operate(op, part, a, b);
        match (op, left.operand, right.operand) {
            (Add | Subtract, Complex(a, b), Complex(c, d)) => Complex(apply(a, c), apply(b, d)),
            (Add | Subtract, Complex(a, b), Operand::Scalar(c)) => Complex(apply(a, c), b),
            (Add, Operand::Scalar(a), Complex(c, d)) => Complex(apply(a, c), d),
            (Subtract, Operand::Scalar(a), Complex(c, d)) => Complex(apply(a, c), self.negate(part, d)),
            (Multiply | Divide, Complex(a, b), Operand::Scalar(c)) => Complex(apply(a, c), apply(b, c)),
            (Multiply, Operand::Scalar(a), Complex(c, d)) => Complex(apply(a, c), apply(a, d)),
            _ => {
                let ([a, b], [c, d]) = (self.parts(left), self.parts(right));
                match part {
                    Scalar::Float(format) => self.call_libgcc(op, format, [a, b, c, d], ty),
                    _ if op == Multiply => self.integer_product(part, [a, b, c, d]),
                    _ => self.integer_quotient(part, [a, b, c, d]),
                }
            }
        }
    }

    /// `__muldc3` and its kin take care over infinities and overflow.
    fn call_libgcc(&mut self, op: BinaryOp, format: FloatFormat, parts: [Value; 4], ty: Type) -> Operand {
        let mode = match format {
            FloatFormat::Single => "sc",
            FloatFormat::Double => "dc",
            FloatFormat::Extended => "xc",
            FloatFormat::Quad => "tc",
        };
        let callee = self.runtime_function(&format!("__{}{mode}3", if op == Multiply { "mul" } else { "div" }));
        let part = self.tree.complex_part(ty).expect("the result is complex");
        self.emit_call(
            callee,
            &parts.map(|value| Typed::scalar(value, part)),
            ty,
            Arity::Fixed,
            rcc_ir::Unwinding::Never,
            None,
        )
    }

    /// (a + bi)(c + di) = (ac − bd) + (ad + bc)i
    fn integer_product(&mut self, part: Scalar, [a, b, c, d]: [Value; 4]) -> Operand {
        Complex(self.combine_products(Subtract, part, [a, c], [b, d]), self.combine_products(Add, part, [a, d], [b, c]))
    }

    /// (a + bi)/(c + di) = ((ac + bd) + (bc − ad)i)/(c² + d²), with the parts promoted so that small ones have room.
    fn integer_quotient(&mut self, narrow: Scalar, parts: [Value; 4]) -> Operand {
        let part = if narrow.bytes() < 4 { self.scalar_of(Type::INT) } else { narrow };
        let [a, b, c, d] = parts.map(|value| self.convert_real(value, narrow, part));
        let real = self.combine_products(Add, part, [a, c], [b, d]);
        let imaginary = self.combine_products(Subtract, part, [b, c], [a, d]);
        let norm = self.combine_products(Add, part, [c, c], [d, d]);
        let [real, imaginary] = [real, imaginary].map(|dividend| {
            let quotient = self.operate(Divide, part, dividend, norm);
            self.convert_real(quotient, part, narrow)
        });
        Complex(real, imaginary)
    }

    fn combine_products(&mut self, op: BinaryOp, part: Scalar, first: [Value; 2], second: [Value; 2]) -> Value {
        let [first, second] = [first, second].map(|[x, y]| self.operate(Multiply, part, x, y));
        self.operate(op, part, first, second)
    }

    /// `==` or `!=`, as an `I32`.
    pub fn compare_complex(&mut self, op: BinaryOp, left: Typed, right: Typed) -> Value {
        let (part, [a, b], [c, d]) = (self.part_of(left.ty), self.parts(left), self.parts(right));
        let (real, imaginary) = (self.operate(op, part, a, c), self.operate(op, part, b, d));
        self.operate(if op == Equal { BinaryOp::And } else { Or }, self.scalar_of(Type::INT), real, imaginary)
    }

    /// C17 6.3.1.6, 6.3.1.7p1
    pub fn convert_to_complex(&mut self, value: Typed, ty: Type) -> Operand {
        let (from, to) = (self.part_of(value.ty), self.part_of(ty));
        let [real, imaginary] = self.parts(value).map(|part| self.convert_real(part, from, to));
        Complex(real, imaginary)
    }

    fn parts(&mut self, value: Typed) -> [Value; 2] {
        match value.operand {
            Complex(real, imaginary) => [real, imaginary],
            real => [real.scalar(), self.constant(self.scalar_of(value.ty), 0)],
        }
    }
}
