//! The part of the System V calling convention that both sides of the IR must agree on (psABI 3.2.3).

use serde::{Deserialize, Serialize};

use crate::Type;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arity {
    #[default]
    Fixed,
    /// With `...`. A call with no prototype in sight is made this way too, as it may reach such a function.
    Variadic,
}

/// How many argument registers of each class the arguments so far have taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ArgumentRegisters {
    pub integer: u8,
    pub sse: u8,
}

impl ArgumentRegisters {
    pub const ALL: ArgumentRegisters = ArgumentRegisters { integer: 6, sse: 8 };

    /// Takes registers for all the `parts` of one argument. If they do not all fit it takes none and returns
    /// `false`: the whole argument goes on the stack.
    #[inline]
    pub fn take(&mut self, parts: &[Type]) -> bool {
        let mut taken = *self;
        for part in parts {
            match part {
                Type::F80 => return false,
                Type::F32 | Type::F64 | Type::F128 | Type::V128 => taken.sse += 1,
                Type::I128 => taken.integer += 2,
                _ => taken.integer += 1,
            }
        }
        let fits = taken.integer <= Self::ALL.integer && taken.sse <= Self::ALL.sse;
        if fits {
            *self = taken;
        }
        fits
    }
}
