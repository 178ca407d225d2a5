//! What an expression evaluates to.

use rcc_tree::{Scalar, Tree};

use crate::address::Address;
use crate::complex::Complex;
use crate::memory::Memory;
use crate::{Number, Reason};

/// An lvalue evaluates to its address, so `&`, `*` and the decay of arrays and functions change nothing.
#[derive(Debug)]
pub enum Value {
    Void,
    Number(Number),
    Complex(Complex),
    /// A pointer, or a 64-bit integer made from one.
    Address(Address),
    /// An array, a structure or a union.
    Aggregate(Box<Memory>),
}

impl Value {
    #[inline]
    pub fn number(&self) -> Result<Number, Reason> {
        match self {
            Value::Number(number) => Ok(*number),
            Value::Address(address) => Err(address.why_no_number()),
            _ => Err(Reason::NotAnInteger),
        }
    }

    /// The value as a condition.
    pub fn truth(&self, tree: &Tree) -> Result<bool, Reason> {
        match self {
            Value::Complex(complex) => Ok(complex.real.is_true() || complex.imaginary.is_true()),
            Value::Address(address) => address.truth(tree),
            _ => Ok(self.number()?.is_true()),
        }
    }

    /// The `int` that a comparison gives.
    pub fn of_truth(truth: bool) -> Value {
        Value::Number(Number::int(truth))
    }

    #[inline]
    pub fn of_bool(truth: bool) -> Value {
        Value::Number(Number::integer(Scalar::Bool, truth.into()))
    }

    /// A pointer or an lvalue, `bytes` further on.
    pub fn displaced(self, bytes: i128) -> Result<Value, Reason> {
        Ok(match self {
            Value::Address(address) => {
                Value::Address(Address { offset: address.offset.wrapping_add(bytes as i64), ..address })
            }
            _ => {
                let pointer = self.number()?;
                Value::Number(Number::integer(pointer.scalar, pointer.bits.wrapping_add(bytes)))
            }
        })
    }
}
