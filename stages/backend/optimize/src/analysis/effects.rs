//! What a call or an instruction may do, apart from giving its result.

use rcc_ir::{Access, Argument, BinaryOp, Function, Op, Parameter, Purity, Terminator, Value};

use super::alias::{Aliases, Root};
use super::{goes_back, instructions};
use crate::context::Context;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effects {
    /// It looks at memory that the caller can change.
    pub reads: bool,
    /// It changes memory that the caller can see, or does something else that must happen.
    pub writes: bool,
    pub throws: bool,
    /// It neither loops nor stops the program.
    pub always_returns: bool,
    pub never_returns: bool,
    /// A bit for each of the first arguments of which no copy outlives the call.
    borrowed: u32,
}

impl Effects {
    pub const NONE: Effects =
        Effects { reads: false, writes: false, throws: false, always_returns: true, never_returns: false, borrowed: 0 };
    pub const ONLY_READS: Effects = Effects { reads: true, ..Effects::NONE };
    pub const ONLY_WRITES_AND_READS: Effects = Effects { writes: true, ..Effects::ONLY_READS };
    pub const UNKNOWN: Effects = Effects { throws: true, always_returns: false, ..Effects::ONLY_WRITES_AND_READS };

    pub fn promised_by(purity: Purity) -> Option<Effects> {
        let reads = purity == Purity::Pure;
        (purity != Purity::Unknown).then_some(Effects { reads, throws: true, ..Effects::NONE })
    }

    /// For a call that has been promised not to throw.
    pub fn without_throwing(self) -> Effects {
        Effects { throws: false, ..self }
    }

    /// Whether a call whose result is not needed need not be made.
    pub fn is_harmless(self) -> bool {
        !self.writes && !self.throws && self.always_returns
    }

    pub fn only_borrows(self, argument: usize) -> bool {
        self.borrowed.unbounded_shr(argument as u32) & 1 != 0
    }

    /// Those of calling `f`.
    pub fn of(f: &Function, cx: &Context) -> Effects {
        let aliases = Aliases::of(f, cx);
        let mut all = Effects { never_returns: true, borrowed: borrowed_parameters(f, &aliases), ..Effects::NONE };
        let is_own = |pointer| matches!(aliases.root(pointer), Root::Slot(_));
        for value in instructions(f) {
            match f[value].op {
                Op::Call(call) => {
                    // A call to itself does nothing that the rest does not.
                    let is_recursive = cx.callee(f, call) == Some(f.symbol);
                    let callee = if is_recursive { Effects::NONE } else { cx.effects_of_call(f, call) };
                    let is_copied = |it: &Argument| matches!(it, Argument::Memory { .. });
                    all.reads |= callee.reads || f.arguments[f.calls[call].arguments].iter().any(is_copied);
                    all.writes |= callee.writes;
                    all.throws |= callee.throws;
                    all.always_returns &= callee.always_returns && !is_recursive;
                }
                Op::Load { base, access: Access::Plain, .. } => all.reads |= !is_own(base),
                Op::Store { base: to, access: Access::Plain, .. } | Op::Zero { to, .. } => all.writes |= !is_own(to),
                Op::Copy { to, from, .. } => {
                    all.reads |= !is_own(from);
                    all.writes |= !is_own(to);
                }
                op => all.writes |= op.has_effect() || op == Op::FrameAddress,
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

fn borrowed_parameters(f: &Function, aliases: &Aliases) -> u32 {
    let is_borrowed = |it: &Parameter| matches!(*it, Parameter::Value(value) if !aliases.is_kept(value));
    f.parameters.iter().zip(0..u32::BITS).map(|(parameter, bit)| u32::from(is_borrowed(parameter)) << bit).sum()
}

/// For arithmetic, whether it is sure not to trap. `None` for anything else.
pub fn cannot_trap(f: &Function, value: Value) -> Option<bool> {
    use BinaryOp::{Div, Rem, UnsignedDiv, UnsignedRem};
    match f[value].op {
        Op::Binary(Div | Rem | UnsignedDiv | UnsignedRem, _, divisor) => {
            Some(f.constant(divisor).is_some_and(|it| it > 0))
        }
        op => op.is_arithmetic().then_some(true),
    }
}
