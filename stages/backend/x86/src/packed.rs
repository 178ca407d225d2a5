//! SSE2's operations on all the lanes of a register at once.
//!
//! They take no memory here, which the machine would want aligned.

use dynasmrt::dynasm;

use crate::{Encoded, Operand, Reg};

macro_rules! packed {
    (on registers: $($binary:ident $binary_name:ident),*; by a constant: $($shift:ident $shift_name:ident),*;) => {
        /// The last letters tell the lanes: `b`, `w`, `d` and `q` for integers, and `ps` and `pd` for floats.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Packed {
            $($binary,)*
            $($shift,)*
        }

        impl Packed {
            pub const ON_REGISTERS: &[Packed] = &[$(Packed::$binary),*];
            pub const SHIFTS: &[Packed] = &[$(Packed::$shift),*];

            pub(crate) fn mnemonic(self) -> &'static str {
                match self {
                    $(Packed::$binary => stringify!($binary_name),)*
                    $(Packed::$shift => stringify!($shift_name),)*
                }
            }

            pub(crate) fn encode(self, out: &mut Encoded, to: Reg, source: Operand) {
                match (self, source) {
                    $((Packed::$binary, Operand::Reg(from)) => dynasm!(out; .arch x64; $binary_name Rx(to), Rx(from)),)*
                    $((Packed::$shift, Operand::Imm(count)) => dynasm!(out; .arch x64; $shift_name Rx(to), BYTE count as i8),)*
                    _ => unreachable!("{self:?} does not take {source:?}"),
                }
            }
        }
    };
}

packed! {
    on registers:
        Paddb paddb, Paddw paddw, Paddd paddd, Paddq paddq, Psubb psubb, Psubw psubw, Psubd psubd, Psubq psubq,
        Pand pand, Por por, Pxor pxor, Pmullw pmullw, Pmuludq pmuludq,
        Addps addps, Subps subps, Mulps mulps, Divps divps, Minps minps, Maxps maxps,
        Addpd addpd, Subpd subpd, Mulpd mulpd, Divpd divpd, Minpd minpd, Maxpd maxpd;
    by a constant:
        Psllw psllw, Pslld pslld, Psllq psllq, Psrlw psrlw, Psrld psrld, Psrlq psrlq, Psraw psraw, Psrad psrad;
}
