//! What a call may do, apart from giving its result.

use rcc_ir::{Access, Function, Op, Terminator, Unwinding};

use super::alias::{Aliases, Root};
use super::{goes_back, instructions};
use crate::context::Context;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effects {
    /// It changes memory that the caller can see, or does something else that must happen.
    pub writes: bool,
    pub throws: bool,
    /// It neither loops nor stops the program.
    pub always_returns: bool,
    pub never_returns: bool,
}

impl Effects {
    pub const UNKNOWN: Effects = Effects { writes: true, throws: true, always_returns: false, never_returns: false };
    pub const ONLY_READS: Effects =
        Effects { writes: false, throws: false, always_returns: true, never_returns: false };

    /// Whether a call whose result is not needed need not be made.
    pub fn is_harmless(self) -> bool {
        self == Effects::ONLY_READS
    }

    /// Those of calling `f`.
    pub fn of(f: &Function, cx: &Context) -> Effects {
        let (mut all, aliases) = (Effects { never_returns: true, ..Effects::ONLY_READS }, Aliases::of(f, cx));
        let is_own = |pointer| matches!(aliases.root(pointer), Root::Slot(_));
        for value in instructions(f) {
            match f[value].op {
                Op::Call(call) => {
                    let callee = cx.effects_of_call(f, call);
                    all.writes |= callee.writes;
                    all.throws |= callee.throws && f.calls[call].unwinding == Unwinding::Possible;
                    all.always_returns &= callee.always_returns;
                }
                Op::Store { base: to, access: Access::Plain, .. } | Op::Copy { to, .. } | Op::Zero { to, .. } => {
                    all.writes |= !is_own(to)
                }
                op => all.writes |= op.has_effect(),
            }
        }
        for &block in &f.layout {
            match f.blocks[block].terminator {
                Terminator::Return(_) => all.never_returns = false,
                Terminator::Trap | Terminator::Resume { .. } => all.always_returns = false,
                _ => all.always_returns &= !f.successors(block).any(|next| goes_back(f, block, next)),
            }
        }
        all
    }
}
