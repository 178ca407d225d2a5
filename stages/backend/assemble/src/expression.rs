//! Expressions, and the values that they come to: a number, perhaps plus one address and minus another.

use iced_x86::Register;

use crate::Outcome;
use crate::assembler::Assembler;
use crate::symbol::{Meaning, SymbolId};

#[derive(Clone, Debug)]
pub enum Expr {
    Number(i64),
    Symbol(SymbolId, Modifier),
    /// Only in Intel syntax, where an address is written as a sum.
    Register(Register),
    Binary(Operator, Box<[Expr; 2]>),
}

/// What the linker is to compute from a symbol (psABI 4.4.1).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Modifier {
    #[default]
    None,
    Plt,
    GotPcRel,
    GotOff,
    TpOff,
    GotTpOff,
    TlsGd,
    TlsLd,
    DtpOff,
}

impl Modifier {
    pub fn named(name: &str) -> Option<Modifier> {
        use Modifier::*;
        let all = [Plt, GotPcRel, GotOff, TpOff, GotTpOff, TlsGd, TlsLd, DtpOff];
        all.into_iter().find(|modifier| format!("{modifier:?}").eq_ignore_ascii_case(name))
    }

    pub fn is_thread_local(self) -> bool {
        !matches!(self, Modifier::None | Modifier::Plt | Modifier::GotPcRel | Modifier::GotOff)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Xor,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Both,
    Either,
}

impl Operator {
    /// Intel's `a[b]` is a sum with no sign.
    pub fn spelled(text: &str) -> Operator {
        use Operator::*;
        match text {
            "-" => Subtract,
            "*" => Multiply,
            "/" => Divide,
            "%" => Remainder,
            "<<" => ShiftLeft,
            ">>" => ShiftRight,
            "&" => And,
            "|" => Or,
            "^" => Xor,
            "==" => Equal,
            "!=" | "<>" => NotEqual,
            "<" => Less,
            "<=" => LessOrEqual,
            ">" => Greater,
            ">=" => GreaterOrEqual,
            "&&" => Both,
            "||" => Either,
            _ => Add,
        }
    }

    /// A comparison that holds gives -1.
    fn apply(self, a: i64, b: i64) -> Outcome<i64> {
        let count = u32::try_from(b).unwrap_or(u32::MAX);
        Ok(match self {
            Operator::Divide | Operator::Remainder if b == 0 => return Err("this divides by zero".into()),
            Operator::Add => a.wrapping_add(b),
            Operator::Subtract => a.wrapping_sub(b),
            Operator::Multiply => a.wrapping_mul(b),
            Operator::Divide => a.wrapping_div(b),
            Operator::Remainder => a.wrapping_rem(b),
            Operator::ShiftLeft => a.unbounded_shl(count),
            Operator::ShiftRight => (a as u64).unbounded_shr(count) as i64,
            Operator::And => a & b,
            Operator::Or => a | b,
            Operator::Xor => a ^ b,
            Operator::Equal => -i64::from(a == b),
            Operator::NotEqual => -i64::from(a != b),
            Operator::Less => -i64::from(a < b),
            Operator::LessOrEqual => -i64::from(a <= b),
            Operator::Greater => -i64::from(a > b),
            Operator::GreaterOrEqual => -i64::from(a >= b),
            Operator::Both => i64::from(a != 0 && b != 0),
            Operator::Either => i64::from(a != 0 || b != 0),
        })
    }
}

impl Expr {
    pub fn binary(operator: Operator, left: Expr, right: Expr) -> Outcome<Expr> {
        match (&left, &right) {
            (&Expr::Number(a), &Expr::Number(b)) => operator.apply(a, b).map(Expr::Number),
            _ => Ok(Expr::Binary(operator, Box::new([left, right]))),
        }
    }

    pub fn of(symbol: SymbolId) -> Expr {
        Expr::Symbol(symbol, Modifier::None)
    }

    pub fn minus(self, symbol: SymbolId) -> Expr {
        Expr::Binary(Operator::Subtract, Box::new([self, Expr::of(symbol)]))
    }
}

/// `number + plus - minus`, where the symbols are labels or have no definition here.
#[derive(Clone, Copy, Default)]
pub struct Value {
    pub number: i64,
    pub plus: Option<SymbolId>,
    pub minus: Option<SymbolId>,
    pub modifier: Modifier,
}

impl Value {
    pub fn number(self) -> Option<i64> {
        self.plus.or(self.minus).is_none().then_some(self.number)
    }
}

/// Bounds the recursion through symbols that are defined by one another, in a circle perhaps.
const MOST_STEPS: u32 = 4000;

impl Assembler<'_> {
    /// The value as far as it is known by now.
    pub fn evaluate(&self, expr: &Expr) -> Outcome<Value> {
        self.value(expr, &mut { MOST_STEPS })
    }

    fn value(&self, expr: &Expr, steps: &mut u32) -> Outcome<Value> {
        *steps = steps.checked_sub(1).ok_or("this expression depends on itself, or on too many others")?;
        match *expr {
            Expr::Number(number) => Ok(Value { number, ..Value::default() }),
            Expr::Register(_) => Err("a register cannot stand here".into()),
            Expr::Symbol(id, modifier) => match &self.symbols[id].meaning {
                Meaning::Equal(definition) => {
                    let value = self.value(definition, steps)?;
                    let is_label = |it: SymbolId| matches!(self.symbols[it].meaning, Meaning::Label(_));
                    // Another name for a label keeps its own binding.
                    let keeps_name = self.symbols[id].is_visible() && value.plus.is_some_and(is_label);
                    let value = if keeps_name { Value { plus: Some(id), ..Value::default() } } else { value };
                    Ok(if modifier == Modifier::None { value } else { Value { modifier, ..value } })
                }
                _ => Ok(Value { plus: Some(id), modifier, ..Value::default() }),
            },
            Expr::Binary(operator, ref operands) => {
                let (left, right) = (self.value(&operands[0], steps)?, self.value(&operands[1], steps)?);
                let number = operator.apply(left.number, right.number);
                match operator {
                    _ if left.number().and(right.number()).is_some() => Ok(Value { number: number?, ..left }),
                    Operator::Add => self.sum(number?, left, right),
                    Operator::Subtract => {
                        self.sum(number?, left, Value { plus: right.minus, minus: right.plus, ..right })
                    }
                    _ => Err("only `+` and `-` can be applied to an address".into()),
                }
            }
        }
    }

    /// Two addresses cancel where the distance between them is known.
    fn sum(&self, mut number: i64, left: Value, right: Value) -> Outcome<Value> {
        let (mut added, mut subtracted) = ([left.plus, right.plus], [left.minus, right.minus]);
        let modifier = if left.modifier == Modifier::None { right.modifier } else { left.modifier };
        for (a, b) in [(0, 1), (1, 0)].into_iter().filter(|_| modifier == Modifier::None) {
            if let Some(distance) = added[a].zip(subtracted[b]).and_then(|(to, from)| self.distance(from, to)) {
                (number, added[a], subtracted[b]) = (number.wrapping_add(distance), None, None);
            }
        }
        match (added, subtracted) {
            ([Some(_), Some(_)], _) | (_, [Some(_), Some(_)]) => Err("two addresses cannot be added".into()),
            ([a, b], [c, d]) => Ok(Value { number, plus: a.or(b), minus: c.or(d), modifier }),
        }
    }

    fn distance(&self, from: SymbolId, to: SymbolId) -> Option<i64> {
        if from == to {
            return Some(0);
        }
        let [(from, before), (to, after)] = [self.place_of(from)?, self.place_of(to)?];
        Some(self.sections.distance(from, to)?.wrapping_add(after).wrapping_sub(before))
    }

    /// The label that a symbol is or stands for, and how far after that it lies.
    pub fn place_of(&self, symbol: SymbolId) -> Option<(crate::section::Position, i64)> {
        let (label, offset) = match &self.symbols[symbol].meaning {
            Meaning::Equal(expr) => {
                self.evaluate(expr).ok().filter(|it| it.minus.is_none()).map(|it| (it.plus, it.number))?
            }
            _ => (Some(symbol), 0),
        };
        if let Meaning::Label(position) = self.symbols[label?].meaning { Some((position, offset)) } else { None }
    }
}
