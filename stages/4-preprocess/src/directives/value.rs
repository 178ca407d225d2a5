//! Arithmetic in `#if`, where every type is `intmax_t` or `uintmax_t` (C17 6.10.1p4).

use rcc_lex::Punct;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    pub bits: u64,
    pub is_unsigned: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    DivisionByZero,
    Overflow,
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Value { bits: truth.into(), is_unsigned: false }
    }
}

impl Value {
    pub fn is_true(self) -> bool {
        self.bits != 0
    }

    /// The number that the bits stand for.
    pub fn exact(self) -> i128 {
        if self.is_unsigned { self.bits.into() } else { self.bits.cast_signed().into() }
    }

    /// `exact` in the type of `self`. Only a signed type can overflow.
    fn holding(self, exact: i128) -> (Value, Option<Fault>) {
        let overflows = !self.is_unsigned && i64::try_from(exact).is_err();
        (Value { bits: exact as u64, ..self }, overflows.then_some(Fault::Overflow))
    }

    pub fn apply_prefix(self, operator: Punct) -> (Value, Option<Fault>) {
        match operator {
            Punct::Bang => ((!self.is_true()).into(), None),
            Punct::Minus => self.holding(-self.exact()),
            Punct::Tilde => self.holding(!self.exact()),
            _ => (self, None),
        }
    }

    /// Even with a fault there is a value, because an operand that is not evaluated still has a type.
    pub fn apply(self, operator: Punct, right: Value) -> (Value, Option<Fault>) {
        let common = Value { bits: 0, is_unsigned: self.is_unsigned || right.is_unsigned };
        let (a, b) = (Value { bits: self.bits, ..common }.exact(), Value { bits: right.bits, ..common }.exact());
        let truth = |truth: bool| (truth.into(), None);
        match operator {
            Punct::Slash | Punct::Percent if b == 0 => (common, Some(Fault::DivisionByZero)),
            Punct::Slash => common.holding(a / b),
            Punct::Percent => common.holding(a % b),
            Punct::Star => common.holding(a.wrapping_mul(b)),
            Punct::Plus => common.holding(a + b),
            Punct::Minus => common.holding(a - b),
            Punct::Amp => common.holding(a & b),
            Punct::Caret => common.holding(a ^ b),
            Punct::Pipe => common.holding(a | b),
            Punct::LessLess => self.shifted_left(right.exact()),
            Punct::GreaterGreater => self.shifted_left(-right.exact()),
            Punct::Less => truth(a < b),
            Punct::Greater => truth(a > b),
            Punct::LessEqual => truth(a <= b),
            Punct::GreaterEqual => truth(a >= b),
            Punct::EqualEqual => truth(a == b),
            Punct::BangEqual => truth(a != b),
            Punct::AmpAmp => truth(a != 0 && b != 0),
            Punct::PipePipe => truth(a != 0 || b != 0),
            _ => unreachable!("`{operator}` has no precedence, so the parser does not take it"),
        }
    }

    /// As in GCC, a negative count shifts the other way.
    fn shifted_left(self, count: i128) -> (Value, Option<Fault>) {
        let distance = count.unsigned_abs().min(u64::BITS.into());
        self.holding(if count < 0 { self.exact() >> distance } else { self.exact() << distance })
    }
}
